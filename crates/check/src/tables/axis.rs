//! The values of one key, laid along a line so that any choice of them is a list of ranges.
//!
//! A scalar lies at its raw value, a member that holds values at its position in its kind, and
//! `none` just past the last of them.

use playsheet_ir::{Range, RecordRole, Type};
use playsheet_source::{Code, Span, list};

use crate::checker::{Checker, Lowered};
use crate::patterns::{merged, shared};
use crate::types::Declared;

pub(super) struct Axis {
    /// The key's name, unless it is the value of a `results`.
    pub name: Option<String>,
    pub ty: Type,
    /// The values of the type, without `none`.
    pub bounds: Range,
    /// The values that need a row.
    pub needed: Vec<Range>,
}

impl Axis {
    /// Where `none` lies, if the key can be none.
    pub(super) fn none(&self) -> Option<i64> {
        matches!(self.ty, Type::Optional(_)).then_some(self.bounds.max + 1)
    }

    /// Every value of the type.
    pub(super) fn whole(&self) -> Range {
        Range::new(self.bounds.min, self.none().unwrap_or(self.bounds.max))
    }

    /// Joins the ranges that have only impossible values between them.
    pub(super) fn bridged(&self, mut values: Vec<Range>) -> Vec<Range> {
        values.dedup_by(|next, kept| {
            let after = self.needed.partition_point(|range| range.max <= kept.max);
            let joins = self.needed.get(after).is_some_and(|range| range.min == next.min);
            kept.max = if joins { next.max } else { kept.max };
            joins
        });
        values
    }

    pub(super) fn is_length(&self) -> bool {
        matches!(self.ty.required(), Type::Length(_))
    }
}

/// The type of a key. A plain `Length` runs from 0, and anything shorter counts as 0.
pub(super) fn key_type(declared: Declared) -> Declared {
    match *declared.ty.required() {
        Type::Length(Range::LENGTH) => {
            let ty = Type::Length(Range::new(0, Range::LENGTH.max));
            let optional = matches!(declared.ty, Type::Optional(_));
            Declared { ty: if optional { ty.or_none() } else { ty }, capped: true }
        }
        _ => declared,
    }
}

impl Checker<'_> {
    /// The axis on which every value of a type needs a row.
    pub(super) fn axis(&mut self, name: Option<&str>, ty: &Type, span: Span) -> Lowered<Axis> {
        let bounds = match ty.required() {
            Type::Record(record) if self.program.records[*record].role == RecordRole::Kind => {
                Some(Range::new(0, self.program.records[*record].cases.len() as i64 - 1))
            }
            scalar => self.program.bounds(scalar),
        };
        let Some(bounds) = bounds else {
            let message = format!("{} cannot select a row", self.describe(ty));
            let help = "use a number, a length, yes or no, or a member of a kind";
            return Err(self.error(Code::InvalidKey, span, message, help));
        };
        let name = name.map(String::from);
        let axis = Axis { name, ty: ty.clone(), bounds, needed: Vec::new() };
        Ok(Axis { needed: merged([axis.whole()]), ..axis })
    }

    /// Some values as a sentence names them: `size 2-5 and 9`.
    pub(super) fn describe_keys(&self, axis: &Axis, values: &[Range]) -> String {
        let values = list(self.key_runs(axis, values), "and");
        axis.name.iter().fold(values, |values, name| format!("`{name}` {values}"))
    }

    /// Each run of some values, as a key cell would give it if it can.
    pub(super) fn key_runs(&self, axis: &Axis, values: &[Range]) -> Vec<String> {
        let present = shared(values, &[axis.bounds]);
        let runs = present.iter().flat_map(|run| match axis.ty.required() {
            Type::Length(_) => vec![self.band(axis, *run)],
            Type::Number { .. } if run.count() > 1 => vec![self.run(axis, *run)],
            _ if run.count() > 2 => vec![self.run(axis, *run)],
            _ => (run.min..=run.max).map(|value| self.key_text(axis, value)).collect(),
        });
        let none = axis.none().filter(|none| values.iter().any(|run| run.contains(*none)));
        runs.chain(none.map(|_| "none".to_owned())).collect()
    }

    fn key_text(&self, axis: &Axis, value: i64) -> String {
        match axis.ty.required() {
            Type::Record(record) => {
                self.program.records[*record].cases[value as usize].about.name.clone()
            }
            ty => self.show(ty, value),
        }
    }

    fn run(&self, axis: &Axis, run: Range) -> String {
        let joint = if run.min < 0 { ".." } else { "-" };
        [self.key_text(axis, run.min), self.key_text(axis, run.max)].join(joint)
    }

    /// A run of lengths. An end that is a micrometre from a round figure is named by that figure.
    fn band(&self, axis: &Axis, run: Range) -> String {
        let text = |value| self.key_text(axis, value);
        let (above, below) = (run.min.rem_euclid(100) == 1, run.max.rem_euclid(100) == 99);
        let endless = run.max >= Range::LENGTH.max;
        match (above, below) {
            _ if run.min == run.max => text(run.min),
            (true, _) if endless => format!("above {}", text(run.min - 1)),
            (false, _) if endless => format!("{} or more", text(run.min)),
            (true, true) => format!("between {} and {}", text(run.min - 1), text(run.max + 1)),
            (true, false) => format!("above {} up to {}", text(run.min - 1), text(run.max)),
            (false, true) => format!("from {} to below {}", text(run.min), text(run.max + 1)),
            (false, false) => self.run(axis, run),
        }
    }
}
