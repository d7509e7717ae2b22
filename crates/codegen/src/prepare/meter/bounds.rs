//! How much work some code can be, going by its types alone.

use std::collections::HashMap;

use playsheet_ir::{Expr, ExprKind, FunctionId, Op, Place, Program, Range, Source, Summary, Type};

/// The most times that each function can be called.
pub(super) type Calls = HashMap<FunctionId, u64>;

pub(super) fn add_calls(calls: &mut Calls, more: impl IntoIterator<Item = (FunctionId, u64)>) {
    for (callee, runs) in more {
        let total = calls.entry(callee).or_default();
        *total = total.saturating_add(runs);
    }
}

/// The operations of one run of some code.
#[derive(Clone, Copy, Default)]
pub(super) struct Work {
    /// What it is sure to do.
    pub(super) least: u64,
    pub(super) most: u64,
    /// What it is sure to add to that if there is a log, or `None` if it logs nothing.
    pub(super) logged: Option<u64>,
}

impl Work {
    pub(super) fn exactly(operations: u64) -> Self {
        Work { least: operations, most: operations, logged: None }
    }

    pub(super) fn logging(operations: u64) -> Self {
        Work { logged: Some(operations), ..Work::default() }
    }

    pub(super) fn then(self, next: Work) -> Self {
        Work {
            least: self.least.saturating_add(next.least),
            most: self.most.saturating_add(next.most),
            logged: self.logged.into_iter().chain(next.logged).reduce(u64::saturating_add),
        }
    }

    pub(super) fn or(self, other: Work) -> Self {
        // `None` is the least of all, and so wins `min` and loses `max`.
        let logged = self.logged.min(other.logged).or(self.logged.max(other.logged).and(Some(0)));
        Work { least: self.least.min(other.least), most: self.most.max(other.most), logged }
    }

    /// The work of running it any number of times, up to so many.
    pub(super) fn at_most(self, times: u64) -> Self {
        Work { least: 0, most: self.most.saturating_mul(times), logged: self.logged.and(Some(0)) }
    }
}

/// The most values that a source can have.
pub(super) fn most_values(program: &Program, summary: &Summary, source: &Source) -> u64 {
    let bounds = |ty: &Type| program.bounds(ty).unwrap_or(Range::LENGTH);
    match source {
        Source::Items(items) => match &items.ty {
            Type::List(_, most) => u64::from(*most),
            set => set.element().map_or(0, |element| program.capacity(element)),
        },
        Source::Range(first, last, step) => {
            let widest = Range::new(bounds(&first.ty).min, bounds(&last.ty).max);
            let count = longest_slice(program, summary, first, last).unwrap_or(widest.count());
            count.div_ceil(step.unsigned_abs())
        }
        Source::Points { within, every, .. } => {
            let across = bounds(&within.ty).max.max(0).saturating_mul(2);
            let points = |side: i64| (across.min(side) / every).unsigned_abs() + 1;
            let (width, depth) = program.field.unwrap_or((across, across));
            points(width).saturating_mul(points(depth))
        }
    }
}

/// The most numbers in `start[i]..=stop[i] - 1`, if those are constant tables. The edges of a space
/// are found so, and their types alone would allow for every edge of the map.
fn longest_slice(program: &Program, summary: &Summary, first: &Expr, last: &Expr) -> Option<u64> {
    let ExprKind::Apply(Op::Subtract, operands) = &last.kind else { return None };
    let (ExprKind::Read(Place::Cell(start, at)), ExprKind::Read(Place::Cell(stop, same))) =
        (&first.kind, &operands[0].kind)
    else {
        return None;
    };
    let (starts, stops) = (&program.vars[*start].initial, &program.vars[*stop].initial);
    let are_tables = summary.is_fixed(*start) && summary.is_fixed(*stop);
    if !are_tables || at != same || starts.len() != stops.len() {
        return None;
    }
    starts.iter().zip(stops).try_fold(0, |longest: u64, (start, stop)| {
        let slice = Range::new(start.as_scalar()?, stop.as_scalar()? - operands[1].as_scalar()?);
        Some(longest.max(slice.count()))
    })
}
