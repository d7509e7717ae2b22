//! What a side is asked.

use playsheet_ir::Type;
use playsheet_syntax::ast::{Ask, Offer, OfferArg, Subset};

use super::english::listed;
use super::outline::Point;
use super::writer::{Writer, called};

impl Writer<'_, '_> {
    pub(super) fn ask(&mut self, ask: &Ask) -> Vec<Point> {
        // `may` and `must` read the same whether the side is one person or an army.
        let (verb, secretly) =
            (if ask.may { "may" } else { "must" }, if ask.secretly { " secretly" } else { "" });
        let asked = format!("{} {verb}{secretly}", self.operand(&ask.side));
        let menu = match &ask.offers[..] {
            [offer] => self.scoped(|it| {
                let head = match it.picks(offer) {
                    Some(picks) if offer.in_any_order => {
                        format!("{asked} pick, in any order, {picks}")
                    }
                    Some(picks) => format!("{asked} pick {picks}"),
                    None => format!("{asked} choose “{}”", called(&offer.name)),
                };
                let guard = offer
                    .guard
                    .as_ref()
                    .map(|test| format!(", provided that {}", it.clause(test, true)));
                Point::leading(head + &guard.unwrap_or_default(), it.block(&offer.body))
            }),
            offers => {
                let parts = offers.iter().map(|offer| self.scoped(|it| it.offer(offer))).collect();
                Point { parts, governs: true, ..format!("{asked} choose one:").into() }
            }
        };
        let otherwise = ask.otherwise.as_ref().map(|block| {
            let head = if ask.may { "if nothing is chosen" } else { "if nothing can be chosen" };
            Point::governing(head.into(), self.block(block))
        });
        [menu].into_iter().chain(otherwise).collect()
    }

    fn offer(&mut self, offer: &Offer) -> Point {
        let picks = self.picks(offer);
        let guard = offer.guard.as_ref().map(|test| self.clause(test, true));
        let head = match (picks, guard) {
            (Some(picks), Some(guard)) => Some(format!("pick {picks}, provided that {guard}")),
            (Some(picks), None) => Some(format!("pick {picks}")),
            (None, guard) => guard.map(|guard| format!("only if {guard}")),
        };
        let mut points: Vec<Point> = head.into_iter().map(Point::from).collect();
        points.extend(self.block(&offer.body));
        if points.is_empty() {
            points.push("nothing more happens".to_owned().into());
        }
        Point::named(called(&offer.name), points)
    }

    /// What an offer has the side pick, with the names bound.
    fn picks(&mut self, offer: &Offer) -> Option<String> {
        let picks: Vec<_> =
            offer.args.iter().map(|arg| self.pick(arg, offer.in_any_order)).collect();
        (!picks.is_empty()).then(|| listed(&picks, "and"))
    }

    fn pick(&mut self, arg: &OfferArg, each: bool) -> String {
        let (name, ty) = (&arg.name.text, self.element(&arg.source));
        let count = match &arg.subset {
            None => {
                let noun = self.scoped(|it| it.introduce(name, ty.as_ref()));
                let member = self.among(&noun, &arg.source, false);
                self.introduce(name, ty.as_ref());
                return format!("{} {member}", if each { "each" } else { "one" });
            }
            Some(Subset::Some) => "any number of".into(),
            Some(Subset::Exactly(count)) => self.operand(count),
            Some(Subset::UpTo(count)) => format!("at most {}", self.operand(count)),
        };
        let members = self.several_of(&arg.source);
        let noun = self.introduce(name, ty.map(|it| Type::Set(Box::new(it))).as_ref());
        format!("{count} {members} (the {noun})")
    }
}
