//! Types. All are finite, so the state has a fixed size.

use crate::{About, DomainId, RecordId};

/// The bounds of a whole number, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Range {
    /// The least value.
    pub min: i64,
    /// The greatest value.
    pub max: i64,
}

impl Range {
    /// What a plain `Length` and each coordinate of a point can hold: a kilometre either way.
    pub const LENGTH: Range = Range::new(-1_000_000_000, 1_000_000_000);

    /// The range `min..=max`.
    pub const fn new(min: i64, max: i64) -> Self {
        Self { min, max }
    }

    /// The range that holds one value.
    pub const fn only(value: i64) -> Self {
        Self::new(value, value)
    }

    /// Whether `value` is inside.
    pub fn contains(self, value: i64) -> bool {
        self.min <= value && value <= self.max
    }

    /// Whether all of `other` is inside.
    pub fn covers(self, other: Range) -> bool {
        self.min <= other.min && other.max <= self.max
    }

    /// The least range that covers both.
    #[must_use]
    pub fn join(self, other: Range) -> Range {
        Range::new(self.min.min(other.min), self.max.max(other.max))
    }

    /// How many values are inside.
    pub fn count(self) -> u64 {
        if self.max < self.min { 0 } else { self.max.abs_diff(self.min).saturating_add(1) }
    }
}

/// The type of a value.
///
/// A *scalar* is a flag (0 or 1), a number, a length or a member (its position in its domain).
/// An *index* is a scalar that is not a length. The bounds of a number or a length are a promise:
/// no run can produce a value outside them, so arithmetic never overflows an `i64`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// `yes` or `no`.
    Flag,
    /// A count of `1/scale` units: with a scale of 2, the value 5 is shown as `2.5`.
    Number {
        /// The bounds, in units.
        range: Range,
        /// Units in a whole one.
        scale: i64,
    },
    /// Micrometres.
    Length(Range),
    /// Two lengths within [`Range::LENGTH`]: a place on the field, or an offset.
    Point,
    /// One member of a domain.
    Member(DomainId),
    /// A value or `none`. Never nested.
    Optional(Box<Type>),
    /// Some of the values of an index type. It may hold a member as many times as the member has
    /// [copies](crate::Member::copies); counting, iterating and picking see each copy.
    Set(Box<Type>),
    /// Up to so many scalars or points, in order.
    List(Box<Type>, u32),
    /// One case of a record, with its fields.
    Record(RecordId),
}

impl Type {
    /// The whole numbers `min..=max`.
    pub const fn whole(min: i64, max: i64) -> Type {
        Type::Number { range: Range::new(min, max), scale: 1 }
    }

    /// Sets of a domain's members.
    pub fn set_of(domain: DomainId) -> Type {
        Type::Set(Box::new(Type::Member(domain)))
    }

    /// This type, or `none`.
    #[must_use]
    pub fn or_none(self) -> Type {
        if matches!(self, Type::Optional(_)) { self } else { Type::Optional(Box::new(self)) }
    }

    /// This type without `none`.
    pub fn required(&self) -> &Type {
        if let Type::Optional(inner) = self { inner } else { self }
    }

    /// What a set or a list holds.
    pub fn element(&self) -> Option<&Type> {
        if let Type::Set(element) | Type::List(element, _) = self { Some(element) } else { None }
    }

    /// The bounds of a number or a length.
    pub fn range(&self) -> Option<Range> {
        if let Type::Number { range, .. } | Type::Length(range) = self {
            Some(*range)
        } else {
            None
        }
    }

    /// The same kind of number or length with other bounds. Other types are unchanged.
    #[must_use]
    pub fn with_range(&self, bounds: Range) -> Type {
        let mut ty = self.clone();
        if let Type::Number { range, .. } | Type::Length(range) = &mut ty {
            *range = bounds;
        }
        ty
    }

    /// Whether a value of type `other` may stand where this type is wanted, with no conversion.
    /// Only the bounds of a number or length, optional or not, may differ.
    pub fn accepts(&self, other: &Type) -> bool {
        match (self, other) {
            (Type::Optional(wanted), Type::Optional(given)) => wanted.accepts(given),
            _ => match (self.range(), other.range()) {
                (Some(wanted), Some(given)) => {
                    wanted.covers(given) && other.with_range(wanted) == *self
                }
                _ => self == other,
            },
        }
    }
}

/// A type made of named fields.
#[derive(Clone, Debug)]
pub struct Record {
    /// Its name and documentation.
    pub about: About,
    /// Where it comes from.
    pub role: RecordRole,
    /// Its alternatives. Only a [`RecordRole::Kind`] has more than one.
    pub cases: Vec<Case>,
}

/// Where a [`Record`] comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordRole {
    /// A `kind` whose members hold values.
    Kind,
    /// Fields that go together, such as the results in a table's row.
    Fields,
    /// What a modifier chart gives: the total, then each row's amount under the row's label.
    Itemised,
}

/// One alternative of a [`Record`].
#[derive(Clone, Debug)]
pub struct Case {
    /// Its name and documentation.
    pub about: About,
    /// What it holds.
    pub fields: Vec<Field>,
}

/// A named value in a record, a choice or an event.
#[derive(Clone, Debug)]
pub struct Field {
    /// Its name and documentation.
    pub about: About,
    /// Its type.
    pub ty: Type,
}
