//! An `explode` that cannot change its `count`.
//!
//! An exploding die is still one die. Whoever writes `5d10 explode 10 count >= 8` expects another.

use playsheet_ir::{Comparison, Expr, Range, Roll, Type, Value};
use playsheet_source::{Code, Diagnostic, Span};
use playsheet_syntax::ast;

use super::arithmetic::bounds;
use crate::body::Body;
use crate::checker::Lowered;

/// What a `count` asks of each die.
pub(super) struct Counting<'e> {
    pub test: Test<'e>,
    pub modifier: &'e Expr,
    /// The totals that always and never pass.
    pub naturals: (Option<i64>, Option<i64>),
}

pub(super) enum Test<'e> {
    Compare(Comparison, &'e Expr),
    In(&'e Expr),
}

impl Counting<'_> {
    /// Whether a die that shows a face may pass and yet fail on one of its totals, or the reverse.
    fn tells_apart(&self, face: i64, totals: Range) -> bool {
        let (modifier, (always, never)) = (bounds(self.modifier), self.naturals);
        let passes = |total, test: &dyn Fn(i64) -> bool| {
            Some(total) != never && (Some(total) == always || test(total))
        };
        // A test changes only beside a value that it names, so those stand for all the rest.
        let differs = |named: &[i64], test: &dyn Fn(i64) -> bool| {
            let named =
                named.iter().copied().chain([totals.min, totals.max]).chain(always).chain(never);
            beside(named, totals).any(|total| passes(total, test) != passes(face, test))
        };
        match self.test {
            Test::Compare(comparison, target) => {
                let target = bounds(target);
                let needs = Range::new(target.min - modifier.max, target.max - modifier.min);
                let named = [face, totals.min, totals.max].into_iter().chain(always).chain(never);
                beside(named, needs).any(|need| differs(&[need], &|it| comparison.holds(it, need)))
            }
            Test::In(set) => match (whole_numbers(set), self.modifier.as_scalar()) {
                (Some(set), Some(modifier)) => {
                    let named: Vec<_> = set.iter().map(|it| it - modifier).collect();
                    differs(&named, &|it| named.binary_search(&it).is_ok())
                }
                _ => true,
            },
        }
    }
}

/// Each value and its neighbours, brought within a range.
fn beside(values: impl Iterator<Item = i64>, range: Range) -> impl Iterator<Item = i64> {
    values.flat_map(|it| it - 1..=it + 1).map(move |it| it.clamp(range.min, range.max))
}

/// The members of a set or a list that is written out, in rising order.
fn whole_numbers(set: &Expr) -> Option<Vec<i64>> {
    let mut members = match set.as_literal()? {
        Value::Set(members) => members.clone(),
        Value::List(items) => {
            let scalar = |it: &Value| if let Value::Scalar(it) = it { Some(*it) } else { None };
            items.iter().filter_map(scalar).collect()
        }
        _ => return None,
    };
    members.sort_unstable();
    matches!(set.ty.element()?, Type::Number { scale: 1, .. }).then_some(members)
}

fn is_idle(roll: &Roll, counting: &Counting<'_>) -> bool {
    let Some(Range { min, max }) = roll.die.ty.range() else { return false };
    let times = i64::from(roll.explosions);
    let extra = Range::new(min.min(min * times), max.max(max * times));
    // A low face that explodes can change which dice are kept.
    let stays_on_top = |face: i64| {
        min >= 0 && roll.die.faces.iter().all(|it| *it <= face || roll.explode.contains(it))
    };
    !roll.explode.is_empty()
        && roll.explode.iter().all(|&face| {
            (roll.keep.is_none() || stays_on_top(face))
                && !counting.tells_apart(face, Range::new(face + extra.min, face + extra.max))
        })
}

impl Body<'_, '_> {
    /// A question is refused, since its answer would mislead. A ruleset must still open, and gets
    /// a warning.
    pub(super) fn refuse_idle_explosion(
        &mut self,
        (written, roll): (&ast::Roll, &Roll),
        counting: &Counting<'_>,
        span: Span,
    ) -> Lowered<()> {
        let Some(explode) = written.explode.as_ref().filter(|_| is_idle(roll, counting)) else {
            return Ok(());
        };
        let message =
            "this `explode` cannot change the count: a die that explodes is still one die";
        let help = format!(
            "take it out; or, to add a die each time, write `{}`",
            self.adding_dice(written, roll, span)
        );
        if self.cx.question == Some(span.file) {
            return Err(self.cx.error(Code::InvalidDice, explode.faces.span, message, help));
        }
        self.cx
            .report(Diagnostic::warning(Code::InvalidDice, explode.faces.span, message).help(help));
        Ok(())
    }

    /// Statements that throw another die for each that explodes, and count them all.
    fn adding_dice(&self, written: &ast::Roll, roll: &Roll, span: Span) -> String {
        let first =
            written.count.as_ref().map_or("1".into(), |it| self.cx.quote(it.span).to_string());
        let die = match &written.die {
            ast::Die::Sides(sides) => format!("d{sides}"),
            ast::Die::Named(name) => format!(" {}", name.text),
        };
        // The count comes last.
        let text = self.cx.program.sources.text(span);
        let test =
            &text[text.find(" each ").or_else(|| text.find(" count ")).unwrap_or(0)..].trim_start();
        let again = match roll.explode[..] {
            [face] => format!("is {face}"),
            _ => format!("in {:?}", roll.explode),
        };
        format!(
            "let dice: 0..{} = {first}; let hits: 0..99 capped = 0; repeat while dice > 0 {{ \
             let pool = roll (dice){die} sorted; hits += pool {test}; dice = pool count {again} }}; hits",
            bounds(&roll.count).max
        )
    }
}
