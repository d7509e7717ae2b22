//! Odds columns, and shifts along a kind.
//!
//! No ratio is ever divided out: `attack : defence` reaches the column `3:2` when twice the attack
//! is at least three times the defence.

use playsheet_ir::{Comparison, Expr, Op, Type};
use playsheet_source::Code;
use playsheet_syntax::ast::{self, Name, Rounding};

use crate::body::{Body, cast};
use crate::checker::{Checker, Lowered};
use crate::expr::{compared, fraction};
use crate::types::Declared;

const MAX_COLUMNS: u64 = 100;
/// The most that either term of a column may be, in its smallest units.
const MAX_TERM: i64 = 1_000_000;

#[derive(Clone, Copy)]
struct Ratio {
    attack: i64,
    defence: i64,
}

impl Ratio {
    /// Reads a name such as `3:2`.
    fn parse(name: &str) -> Option<Ratio> {
        let (attack, defence) = name.split_once(':')?;
        let ((a, per_a), (d, per_d)) = (fraction(attack)?, fraction(defence)?);
        let (attack, defence) = (a.checked_mul(per_d)?, d.checked_mul(per_a)?);
        (attack <= MAX_TERM && (1..=MAX_TERM).contains(&defence))
            .then_some(Ratio { attack, defence })
    }

    fn order(self, other: Ratio) -> std::cmp::Ordering {
        (self.attack * other.defence).cmp(&(other.attack * self.defence))
    }

    fn halfway(self, other: Ratio) -> Ratio {
        let attack = self.attack * other.defence + other.attack * self.defence;
        Ratio { attack, defence: 2 * self.defence * other.defence }
    }
}

impl Checker<'_> {
    /// The members of a kind of odds, from the worst for the attacker to the best.
    fn odds_columns(&mut self, kind: &Name) -> Lowered<Vec<(Expr, Ratio)>> {
        let ty = self.named_type(kind)?;
        let names = self.member_names(&ty);
        self.within_limit(names.len() as u64, MAX_COLUMNS, "odds columns", kind.span)?;
        let ratios: Option<Vec<_>> = names.iter().map(|name| Ratio::parse(name)).collect();
        let Some(ratios) = ratios.filter(|it| !it.is_empty() && matches!(ty, Type::Member(_)))
        else {
            let message = format!("the members of `{}` are not all odds", kind.text);
            let help = "use a kind such as `kind Odds { 1:2, 1:1, 3:2, 2:1 }`";
            return Err(self.error(Code::InvalidType, kind.span, message, help));
        };
        let mut columns: Vec<_> = ratios.into_iter().enumerate().collect();
        columns.sort_by(|a, b| a.1.order(b.1));
        if let Some(same) = columns.windows(2).find(|pair| pair[0].1.order(pair[1].1).is_eq()) {
            let message =
                format!("{} and {} are the same odds", names[same[0].0], names[same[1].0]);
            let help = format!("take one of them out of `{}`", kind.text);
            return Err(self.error(Code::InvalidType, kind.span, message, help));
        }
        Ok(columns.into_iter().map(|(at, ratio)| (Expr::scalar(at as i64, &ty), ratio)).collect())
    }
}

impl Body<'_, '_> {
    /// `(attack : defence as Kind round …)`. It stops at the ends, and no defence is the top.
    pub(crate) fn odds_column(
        &mut self,
        [a, d]: [&ast::Expr; 2],
        kind: &Name,
        rounding: Rounding,
    ) -> Lowered<Expr> {
        let span = a.span.to(d.span);
        let columns = self.cx.odds_columns(kind);
        let (attack, defence) = self.operands(a, d, None)?;
        let (attack, defence) = self.cross_multiplied((attack, a.span), (defence, d.span))?;
        let (attack, defence) = (self.numeric(attack, a.span), self.numeric(defence, d.span));
        let (attack, defence) = self.aligned((attack?, a.span), (defence?, d.span))?;
        let (attack, defence) = (self.share("attack", attack), self.share("defence", defence));
        let (columns, like) = (columns?, attack.ty.clone());
        let mut column = columns[0].0.clone();
        for (at, pair) in columns.windows(2).enumerate() {
            let (comparison, edge) = match rounding {
                Rounding::Down => (Comparison::AtLeast, pair[1].1),
                Rounding::Up => (Comparison::Greater, pair[0].1),
                Rounding::Nearest => (Comparison::AtLeast, pair[0].1.halfway(pair[1].1)),
            };
            let ours = self.scaled(attack.clone(), edge.defence, &like, span)?;
            let theirs = self.scaled(defence.clone(), edge.attack, &like, span)?;
            let mut reached = compared(ours, comparison, theirs);
            if at + 2 == columns.len() && defence.ty.range().is_some_and(|it| it.min <= 0) {
                let nothing = Expr::scalar(0, &like);
                reached = compared(defence.clone(), Comparison::AtMost, nothing).or(reached);
            }
            column = reached.choose(pair[1].0.clone(), column, pair[1].0.ty.clone());
        }
        Ok(column)
    }

    /// `member shifted n`: so many places later in its kind, stopping at the ends.
    pub(crate) fn shifted(
        &mut self,
        member: &ast::Expr,
        by: &ast::Expr,
        hint: Option<&Type>,
    ) -> Lowered<Expr> {
        let span = member.span.to(by.span);
        let (value, places) =
            self.both(|body| body.required(member, hint), |body| body.whole_number(by, "a shift"))?;
        let ty = value.ty.clone();
        let (Type::Member(_), Some(bounds)) = (&ty, self.cx.program.bounds(&ty)) else {
            let message = format!("{} cannot be shifted", self.cx.describe(&ty));
            let help =
                "shift a member of a plain kind, such as an odds column; to a number, add with `+`";
            return Err(self.cx.error(Code::TypeMismatch, member.span, message, help));
        };
        let positions = Type::whole(0, bounds.max.max(0));
        let moved = self.compute(Op::Add, cast(value, &positions), places, &positions, span)?;
        let stopped =
            self.convert(moved, &Declared { ty: positions, capped: true }, span, "a shift")?;
        Ok(cast(stopped, &ty))
    }
}
