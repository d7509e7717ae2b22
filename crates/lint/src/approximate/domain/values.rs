//! The values that something of any type can have.

use std::rc::Rc;

use playsheet_ir::Range;

use super::ints::{overlap, widened};
use super::{Area, Bag, Ints};

/// A set of values of one type. Two that are combined are of the same type, but for its bounds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Values {
    /// None at all: play does not come here. No other variant is empty.
    #[default]
    Never,
    Ints(Ints),
    Points(Area),
    /// Whether it can be `none`, and what else it can be.
    Optional(bool, Rc<Values>),
    Set(Rc<Bag>),
    /// What any item can be, and how many there are.
    List(Rc<Values>, Range),
    /// The fields of each case that it can be.
    Record(Rc<[Option<Vec<Values>>]>),
}

impl From<Ints> for Values {
    fn from(ints: Ints) -> Self {
        if ints.is_empty() { Values::Never } else { Values::Ints(ints) }
    }
}

impl From<Option<Bag>> for Values {
    fn from(bag: Option<Bag>) -> Self {
        bag.map_or(Values::Never, |bag| Values::Set(Rc::new(bag)))
    }
}

impl Values {
    pub(crate) fn only(value: i64) -> Self {
        Values::Ints(Ints::only(value))
    }

    /// A flag, given whether it can be `yes` and whether it can be `no`.
    pub(crate) fn flag(yes: bool, no: bool) -> Self {
        Ints::between((!no).into(), yes.into()).into()
    }

    pub(crate) fn optional(none: bool, present: Values) -> Self {
        if none || !present.is_never() { Values::Optional(none, Rc::new(present)) } else { present }
    }

    pub(crate) fn list(items: Values, length: Range) -> Self {
        let most = if items.is_never() { 0 } else { length.max };
        match overlap(length, Range::new(0, most)) {
            None => Values::Never,
            Some(length) if length.max == 0 => Values::List(Rc::default(), length),
            Some(length) => Values::List(Rc::new(items), length),
        }
    }

    /// One case of a record that has so many.
    pub(crate) fn case(case: usize, cases: usize, fields: Vec<Values>) -> Self {
        let mut all = vec![None; cases];
        all[case] = Some(fields);
        Values::record(all)
    }

    pub(crate) fn record(cases: impl IntoIterator<Item = Option<Vec<Values>>>) -> Self {
        let possible = |fields: &Vec<Values>| !fields.iter().any(Values::is_never);
        let cases: Rc<[_]> = cases.into_iter().map(|case| case.filter(possible)).collect();
        if cases.iter().all(Option::is_none) { Values::Never } else { Values::Record(cases) }
    }

    pub(crate) fn is_never(&self) -> bool {
        matches!(self, Values::Never)
    }

    /// Its scalars. Anything else has none.
    pub(crate) fn ints(&self) -> Ints {
        if let Values::Ints(ints) = self { ints.clone() } else { Ints::default() }
    }

    /// The scalar, if it is just one.
    pub(crate) fn exact(&self) -> Option<i64> {
        if let Values::Ints(ints) = self { ints.exact() } else { None }
    }

    pub(crate) fn bag(&self) -> Option<&Bag> {
        if let Values::Set(bag) = self { Some(bag) } else { None }
    }

    /// Whether a flag can be this.
    pub(crate) fn can_be(&self, flag: bool) -> bool {
        matches!(self, Values::Ints(ints) if ints.contains(flag.into()))
    }

    /// Whether it is just one value.
    pub(crate) fn is_exact(&self) -> bool {
        match self {
            Values::Never => false,
            Values::Ints(ints) => ints.exact().is_some(),
            Values::Points(area) => area.exact().is_some(),
            Values::Optional(none, present) => {
                if *none {
                    present.is_never()
                } else {
                    present.is_exact()
                }
            }
            Values::Set(bag) => bag.is_exact(),
            Values::List(items, length) => {
                length.max == 0 || (length.count() == 1 && items.is_exact())
            }
            Values::Record(cases) => {
                let mut cases = cases.iter().flatten();
                cases.next().is_some_and(|it| it.iter().all(Values::is_exact))
                    && cases.next().is_none()
            }
        }
    }

    /// Whether it is always `no`, 0 or empty.
    pub(crate) fn is_nothing(&self) -> bool {
        self.exact() == Some(0) || self.bag().is_some_and(|bag| bag.size.max == 0)
    }

    pub(crate) fn covers(&self, other: &Values) -> bool {
        match (self, other) {
            (_, Values::Never) => true,
            (Values::Ints(a), Values::Ints(b)) => a.covers(b),
            (Values::Points(a), Values::Points(b)) => a.covers(*b),
            (Values::Optional(a, x), Values::Optional(b, y)) => a >= b && x.covers(y),
            (Values::Set(a), Values::Set(b)) => Rc::ptr_eq(a, b) || a.covers(b),
            (Values::List(x, a), Values::List(y, b)) => a.covers(*b) && x.covers(y),
            (Values::Record(a), Values::Record(b)) => a.iter().zip(&**b).all(|cases| match cases {
                (Some(a), Some(b)) => a.iter().zip(b).all(|(a, b)| a.covers(b)),
                (_, b) => b.is_none(),
            }),
            _ => false,
        }
    }

    /// The values of either.
    pub(crate) fn join(&self, other: &Values) -> Values {
        match (self, other) {
            _ if self.covers(other) => self.clone(),
            (Values::Never, _) => other.clone(),
            (Values::Ints(a), Values::Ints(b)) => Values::Ints(a.join(b)),
            (Values::Points(a), Values::Points(b)) => Values::Points(a.join(*b)),
            (Values::Optional(a, x), Values::Optional(b, y)) => Values::optional(a | b, x.join(y)),
            (Values::Set(a), Values::Set(b)) => Some(a.join(b)).into(),
            (Values::List(x, a), Values::List(y, b)) => Values::list(x.join(y), a.join(*b)),
            (Values::Record(a), Values::Record(b)) => {
                Values::record(a.iter().zip(&**b).map(|cases| match cases {
                    (Some(a), Some(b)) => Some(a.iter().zip(b).map(|(a, b)| a.join(b)).collect()),
                    (a, b) => a.clone().or_else(|| b.clone()),
                }))
            }
            _ => unreachable!("{self:?} and {other:?} are not of one type"),
        }
    }

    pub(crate) fn include(&mut self, other: &Values) {
        if !self.covers(other) {
            *self = self.join(other);
        }
    }

    /// The values of both.
    pub(crate) fn meet(&self, other: &Values) -> Values {
        match (self, other) {
            (Values::Never, _) | (_, Values::Never) => Values::Never,
            _ if other.covers(self) => self.clone(),
            (Values::Ints(a), Values::Ints(b)) => a.meet(b).into(),
            (Values::Points(a), Values::Points(b)) => {
                a.meet(*b).map_or(Values::Never, Values::Points)
            }
            (Values::Optional(a, x), Values::Optional(b, y)) => Values::optional(a & b, x.meet(y)),
            (Values::Set(a), Values::Set(b)) => a.meet(b).into(),
            (Values::List(x, a), Values::List(y, b)) => {
                overlap(*a, *b).map_or(Values::Never, |length| Values::list(x.meet(y), length))
            }
            (Values::Record(a), Values::Record(b)) => {
                Values::record(a.iter().zip(&**b).map(|(a, b)| {
                    Some(a.as_ref()?.iter().zip(b.as_ref()?).map(|(a, b)| a.meet(b)).collect())
                }))
            }
            _ => unreachable!("{self:?} and {other:?} are not of one type"),
        }
    }

    /// Those of its values that differ from some value of another.
    pub(crate) fn unlike(&self, other: &Values) -> Values {
        match (self, other) {
            _ if !other.is_exact() => self.clone(),
            _ if self.is_exact() && other.covers(self) => Values::Never,
            (Values::Ints(a), Values::Ints(b)) => a.outside(b.ranges()).into(),
            (Values::Optional(_, x), Values::Optional(true, _)) => {
                Values::optional(false, Values::clone(x))
            }
            (Values::Optional(none, x), Values::Optional(_, y)) => {
                Values::optional(*none, x.unlike(y))
            }
            (Values::Set(a), Values::Set(b)) if b.size.max == 0 => {
                a.with_size(Range::new(1, i64::MAX)).into()
            }
            (Values::List(items, a), Values::List(_, b)) if b.max == 0 => {
                Values::list(Values::clone(items), Range::new(a.min.max(1), a.max))
            }
            _ => self.clone(),
        }
    }

    /// What values that have grown from these are taken to grow into, so that a loop is not
    /// followed a step at a time. `any` is every value of the type.
    pub(crate) fn widened(&self, grown: &Values, any: &Values, stops: &[i64]) -> Values {
        match (self, grown, any) {
            (Values::Never, ..) => grown.clone(),
            _ if self == grown => grown.clone(),
            (Values::Ints(a), Values::Ints(b), Values::Ints(any)) => {
                a.widened(b, any.hull(), stops).into()
            }
            (Values::Points(a), Values::Points(b), _) => Values::Points(a.widened(*b, stops)),
            (Values::Optional(_, x), Values::Optional(none, y), Values::Optional(_, any)) => {
                Values::optional(*none, x.widened(y, any, stops))
            }
            (Values::Set(a), Values::Set(b), _) => Some(a.widened(b, stops)).into(),
            (Values::List(x, a), Values::List(y, b), Values::List(any, most)) => {
                Values::list(x.widened(y, any, &[]), widened(*a, *b, *most, stops))
            }
            _ => any.join(grown),
        }
    }

    /// Roughly what it costs to copy, in words.
    pub(crate) fn weight(&self) -> u64 {
        match self {
            Values::Never | Values::Points(_) => 1,
            Values::Ints(ints) => ints.ranges().len() as u64,
            Values::Optional(_, inner) | Values::List(inner, _) => inner.weight(),
            Values::Set(bag) => 2 + bag.words() as u64 / 2,
            Values::Record(cases) => 1 + cases.iter().flatten().flatten().count() as u64,
        }
    }
}

/// Joins them all.
impl FromIterator<Values> for Values {
    fn from_iter<I: IntoIterator<Item = Values>>(all: I) -> Self {
        all.into_iter().fold(Values::Never, |all, one| all.join(&one))
    }
}
