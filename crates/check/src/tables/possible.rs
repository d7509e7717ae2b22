//! The values that a number or a length can have, where that is fewer than its bounds allow.
//!
//! A d66 has no 17, and `2 * roll d6` no odd number, so neither needs a row. The answer may hold
//! too many values but never too few: whatever is not understood, or is too scattered to list,
//! counts as all that its bounds allow.

use playsheet_ir::{Expr, ExprKind, Op, Place, Range, Reading, Roll};

use super::axis::shared;
use crate::body::Body;
use crate::patterns::merged;

/// The most pairs of ranges that one operation may combine.
const MAX_PAIRS: usize = 4096;

impl Body<'_, '_> {
    /// Gives nothing unless the value is a number or a length.
    pub(super) fn possible(&self, value: &Expr) -> Option<Vec<Range>> {
        let bounds = [value.ty.range()?];
        Some(self.traced(value).map_or(bounds.to_vec(), |values| shared(&values, &bounds)))
    }

    fn traced(&self, value: &Expr) -> Option<Vec<Range>> {
        match &value.kind {
            ExprKind::Read(Place::Local(local)) if !self.is_mutable(*local) => {
                totals(self.rolls.get(local)?)
            }
            ExprKind::Apply(Op::Cast, operands) => self.possible(&operands[0]),
            ExprKind::Apply(op @ (Op::Add | Op::Subtract | Op::Multiply), operands) => {
                let (a, b) = (self.possible(&operands[0])?, self.possible(&operands[1])?);
                match op {
                    Op::Add => sums(&a, &b),
                    Op::Subtract => pairs(&a, &b, |x, y| Range::new(x.min - y.max, x.max - y.min)),
                    _ => pairs(&singles(&a)?, &singles(&b)?, |x, y| Range::only(x.min * y.min)),
                }
            }
            _ => None,
        }
    }
}

/// What a throw can add up to.
fn totals(roll: &Roll) -> Option<Vec<Range>> {
    let all = roll.count.as_scalar().filter(|_| roll.reading == Reading::Total)?;
    let kept = roll.keep.as_ref().map_or(Some(all), |keep| keep.count.as_scalar())?.min(all);
    let faces = |explodes: bool| {
        let faces = roll.die.faces.iter().filter(|face| roll.explode.contains(face) == explodes);
        merged(faces.map(|face| Range::only(*face)))
    };
    let (plain, exploding) = (faces(false), faces(true));
    let last_throw = merged(plain.iter().chain(&exploding).copied());
    let one = (0..roll.explosions).try_fold(last_throw, |later, _| {
        Some(merged(sums(&exploding, &later)?.into_iter().chain(plain.iter().copied())))
    })?;
    (0..kept).try_fold(vec![Range::only(0)], |total, _| sums(&total, &one))
}

fn sums(a: &[Range], b: &[Range]) -> Option<Vec<Range>> {
    pairs(a, b, |x, y| Range::new(x.min + y.min, x.max + y.max))
}

fn pairs(a: &[Range], b: &[Range], combine: fn(Range, Range) -> Range) -> Option<Vec<Range>> {
    let all = a.iter().flat_map(|&x| b.iter().map(move |&y| combine(x, y)));
    (a.len() * b.len() <= MAX_PAIRS).then(|| merged(all))
}

/// A range for each value.
fn singles(ranges: &[Range]) -> Option<Vec<Range>> {
    let values = ranges.iter().flat_map(|range| range.min..=range.max).map(Range::only);
    Some(values.take(MAX_PAIRS + 1).collect::<Vec<_>>()).filter(|it| it.len() <= MAX_PAIRS)
}
