//! The charges for listing the actions of a decision.

use playsheet_ir::{
    Ask, Comparison, Expr, ExprKind, Fold, LocalId, MAX_ACTIONS, Offer, Op, Reduce, Source, Stmt,
    StmtKind, Type,
};

use super::bounds::Work;
use super::charge::{Charger, amounts};

impl Charger<'_> {
    /// A menu cannot fail. So if it could be long or slow, its actions are first counted on the
    /// budget, and the game pauses only if there is enough for that.
    pub(super) fn ask(&mut self, ask: &mut Ask, runs: u64, before: &mut Vec<StmtKind>) -> Work {
        let side = self.first(&mut ask.side, "side", runs, before);
        let sizes = ask.offers.iter().map(|offer| self.most_actions(offer));
        let can_overflow = sizes.fold(0, u64::saturating_add) > MAX_ACTIONS as u64;
        let counts = ask.offers.iter().map(|offer| count_actions(offer, can_overflow));
        let add = |a, b| Expr::apply(Op::Add, [a, b], COUNT);
        let Some(mut count) = counts.reduce(add) else { return side };
        count.renew_locals(&mut self.locals);
        let charges = self.charges;
        let listing = self.expr(&mut count, runs);
        if can_overflow || self.charges > charges {
            self.name(&mut ask.side, "side", before);
            self.name(&mut count, "actions", before);
        }
        if can_overflow {
            let kind = self.spend(amounts(Work::exactly(u64::MAX)));
            let too_many = count.compare(Comparison::Greater, Expr::whole(MAX_ACTIONS as i64));
            let give_up = vec![Stmt { kind, span: ask.offers[0].span }];
            before.push(StmtKind::If(too_many, give_up, Vec::new()));
        }
        side.then(listing.at_most(1))
    }

    fn most_actions(&self, offer: &Offer) -> u64 {
        let values = offer.args.iter().map(|(_, source)| self.most_values(source));
        values.fold(1, u64::saturating_mul)
    }
}

/// The budget runs out long before a count comes near its end.
const COUNT: Type = Type::whole(0, i64::MAX / 2);

/// The number of an offer's legal actions. Unless that `is_wanted`, this only does the work of
/// listing them, in which a last argument without a guard is not gone through.
fn count_actions(offer: &Offer, is_wanted: bool) -> Expr {
    let fold = |(binder, source): &(LocalId, Source), filter, reduce, ty| {
        let fold = Fold { binder: *binder, source: source.clone(), filter, reduce };
        Expr { kind: ExprKind::Fold(Box::new(fold)), ty }
    };
    let one_if = |test: Expr| test.choose(Expr::whole(1), Expr::whole(0), Type::whole(0, 1));
    let mut args = offer.args.iter().rev();
    let innermost = match (args.next(), offer.guard.clone()) {
        (None, guard) => guard.map_or(Expr::whole(1), one_if),
        (Some(last), None) if !is_wanted => one_if(fold(last, None, Reduce::Any, Type::Flag)),
        (Some(last), guard) => fold(last, guard, Reduce::Sum(Expr::whole(1)), COUNT),
    };
    args.fold(innermost, |inner, arg| fold(arg, None, Reduce::Sum(inner), COUNT))
}
