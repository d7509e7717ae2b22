//! Types, and the values that belong to them.

use super::{Verdict, Verifier};
use crate::{Range, Type, Value};

pub(super) fn is_quantity(ty: &Type) -> bool {
    ty.range().is_some()
}

pub(super) fn is_whole(ty: &Type) -> bool {
    matches!(ty, Type::Number { scale: 1, .. })
}

pub(super) fn is_length(ty: &Type) -> bool {
    matches!(ty, Type::Length(_))
}

pub(super) fn is_scalar(ty: &Type) -> bool {
    is_quantity(ty) || matches!(ty, Type::Flag | Type::Member(_))
}

pub(super) fn is_index(ty: &Type) -> bool {
    is_scalar(ty) && !is_length(ty)
}

/// Whether two types differ in nothing but the bounds of a number or length.
pub(super) fn alike(a: &Type, b: &Type) -> bool {
    match (a, b) {
        (Type::Optional(a), Type::Optional(b)) => alike(a, b),
        _ => a.with_range(Range::LENGTH) == b.with_range(Range::LENGTH),
    }
}

impl Verifier<'_> {
    /// Checks that a `given` type may stand where another is `wanted`.
    pub(super) fn accepts(&self, wanted: &Type, given: &Type) -> Verdict {
        ensure!(
            wanted.accepts(given),
            "expected {}, found {}",
            self.program.type_name(wanted),
            self.program.type_name(given)
        );
        Ok(())
    }

    /// Checks as [`Self::accepts`] does, pair by pair.
    pub(super) fn accepts_each<'t>(
        &self,
        wanted: impl ExactSizeIterator<Item = &'t Type>,
        given: impl ExactSizeIterator<Item = &'t Type>,
    ) -> Verdict {
        let (expected, found) = (wanted.len(), given.len());
        ensure!(expected == found, "expected {expected} values, found {found}");
        wanted.zip(given).try_for_each(|(wanted, given)| self.accepts(wanted, given))
    }

    pub(super) fn ty(&self, ty: &Type) -> Verdict {
        ensure!(well_formed(ty), "{} is not a well-formed type", self.program.type_name(ty));
        Ok(())
    }

    pub(super) fn value(&self, value: &Value, ty: &Type) -> Verdict {
        ensure!(self.holds(ty, value), "{value:?} is not in {}", self.program.type_name(ty));
        Ok(())
    }

    fn holds(&self, ty: &Type, value: &Value) -> bool {
        match (ty, value) {
            (Type::Optional(inner), _) => *value == Value::None || self.holds(inner, value),
            (_, Value::Scalar(raw)) => self.program.bounds(ty).is_some_and(|b| b.contains(*raw)),
            (Type::Point, Value::Point(x, y)) => {
                Range::LENGTH.contains(*x) && Range::LENGTH.contains(*y)
            }
            (Type::Set(element), Value::Set(raws)) => {
                raws.is_sorted()
                    && raws.chunk_by(i64::eq).all(|copies| {
                        self.holds(element, &Value::Scalar(copies[0]))
                            && copies.len() <= self.program.copies(element, copies[0]) as usize
                    })
            }
            (Type::List(item, capacity), Value::List(items)) => {
                items.len() <= *capacity as usize && items.iter().all(|one| self.holds(item, one))
            }
            (Type::Record(record), Value::Record(case, values)) => {
                self.program.records[*record].cases.get(*case as usize).is_some_and(|case| {
                    case.fields.len() == values.len()
                        && case.fields.iter().zip(values).all(|(f, one)| self.holds(&f.ty, one))
                })
            }
            _ => false,
        }
    }
}

fn well_formed(ty: &Type) -> bool {
    match ty {
        Type::Flag | Type::Point | Type::Member(_) | Type::Record(_) => true,
        Type::Number { range, scale } => range.min <= range.max && *scale > 0,
        Type::Length(range) => range.min <= range.max,
        Type::Optional(inner) => !matches!(**inner, Type::Optional(_)) && well_formed(inner),
        Type::Set(element) => is_index(element) && well_formed(element),
        Type::List(item, _) => (is_scalar(item) || **item == Type::Point) && well_formed(item),
    }
}
