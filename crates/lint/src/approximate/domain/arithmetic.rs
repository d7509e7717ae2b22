//! Sums and comparisons of sets of numbers.

use playsheet_ir::{Comparison, Op, Range, Rounding};
use playsheet_runtime::support;

use super::Ints;

/// With no more pairs than this, an operation is done on each, so that gaps are kept.
const MOST_PAIRS: u64 = 256;

/// What an operation on two numbers or lengths can give.
pub(crate) fn arithmetic(op: Op, a: &Ints, b: &Ints) -> Ints {
    let apply: fn(i64, i64) -> i64 = match op {
        Op::Add => i64::saturating_add,
        Op::Subtract => i64::saturating_sub,
        Op::Multiply => i64::saturating_mul,
        Op::Divide(Rounding::Down) => support::divide_down,
        Op::Divide(Rounding::Up) => support::divide_up,
        Op::Divide(Rounding::Nearest) => support::divide_nearest,
        Op::Remainder => support::remainder,
        Op::Min => i64::min,
        Op::Max => i64::max,
        _ => unreachable!("{op:?} is not arithmetic"),
    };
    let mut b = b.clone();
    if (a.ranges().len() * b.ranges().len()) as u64 > MOST_PAIRS {
        return arithmetic(op, &Ints::within(a.hull()), &Ints::within(b.hull()));
    } else if let Op::Divide(_) | Op::Remainder = op {
        b = b.outside(&[Range::only(0)]);
    }
    let leaves_gaps = matches!(op, Op::Multiply | Op::Divide(_) | Op::Remainder);
    if leaves_gaps && a.count().saturating_mul(b.count()) <= MOST_PAIRS {
        return a.iter().flat_map(|x| b.iter().map(move |y| apply(x, y))).collect();
    } else if op == Op::Remainder {
        return Ints::between(0, b.hull().max - 1);
    }
    // Each of the rest is monotone in either operand, so its extremes are at the corners.
    let extremes = |x: &Range, y: &Range| {
        let corners = [(x.min, y.min), (x.min, y.max), (x.max, y.min), (x.max, y.max)];
        let [first, rest @ ..] = corners.map(|(x, y)| Range::only(apply(x, y)));
        rest.into_iter().fold(first, Range::join)
    };
    Ints::of_ranges(a.ranges().iter().flat_map(|x| b.ranges().iter().map(|y| extremes(x, y))))
}

/// Those of `a` that compare like this with some of `b`, which is not empty.
pub(crate) fn narrow(a: &Ints, comparison: Comparison, b: &Ints) -> Ints {
    let Range { min, max } = b.hull();
    match comparison {
        Comparison::Equal => a.meet(b),
        Comparison::NotEqual if min == max => a.outside(b.ranges()),
        Comparison::NotEqual => a.clone(),
        Comparison::Less => a.among(&[Range::new(i64::MIN, max - 1)]),
        Comparison::AtMost => a.among(&[Range::new(i64::MIN, max)]),
        Comparison::Greater => a.among(&[Range::new(min + 1, i64::MAX)]),
        Comparison::AtLeast => a.among(&[Range::new(min, i64::MAX)]),
    }
}
