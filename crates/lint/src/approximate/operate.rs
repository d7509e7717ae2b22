//! The strict operations.

use playsheet_ir::{Comparison, Expr, Op, Overflow, Range, Type};

use super::Approximation;
use super::domain::{Area, Ints, Values, arithmetic, narrow};

/// Those of `a` that compare like this with some of `b`.
pub(crate) fn comparing(a: &Values, comparison: Comparison, b: &Values) -> Values {
    match (a, b) {
        (Values::Ints(a), Values::Ints(b)) => narrow(a, comparison, b).into(),
        _ if comparison == Comparison::Equal => a.meet(b),
        _ => a.unlike(b),
    }
}

/// Whether a set or a list can hold one of some elements, and whether it can lack one.
pub(super) fn membership(collection: &Values, element: &Values) -> Values {
    if let Values::List(items, length) = collection {
        let is_sure = length.min > 0 && items.is_exact() && items.covers(element);
        return Values::flag(!items.meet(element).is_never(), !is_sure);
    }
    let (Some(bag), elements) = (collection.bag(), element.ints()) else { return Values::Never };
    match elements.exact().map(|element| bag.count(element)) {
        Some(count) => Values::flag(count.max > 0, count.min == 0),
        None => Values::flag(
            !bag.possible().meet(&elements).is_empty(),
            !bag.certain().covers(&elements),
        ),
    }
}

impl Approximation<'_> {
    /// No operand is empty. `written` is where they came from.
    pub(super) fn operate(
        &mut self,
        op: Op,
        values: &[Values],
        written: &[Expr],
        ty: &Type,
    ) -> Values {
        self.charge(values.iter().map(Values::weight).sum());
        let result = self.unbounded(op, values, written, ty);
        // The bounds of a type are a promise.
        match (&result, self.program.bounds(ty)) {
            (Values::Ints(ints), Some(bounds)) if !bounds.covers(ints.hull()) => {
                ints.among(&[bounds]).into()
            }
            _ => result,
        }
    }

    fn unbounded(&mut self, op: Op, values: &[Values], written: &[Expr], ty: &Type) -> Values {
        let program = self.program;
        let hull = |at: usize| values[at].ints().hull();
        let area =
            |at: usize| if let Values::Points(area) = values[at] { area } else { Area::EVERYWHERE };
        let present = || {
            if let Values::Optional(_, it) = &values[0] { Values::clone(it) } else { Values::Never }
        };
        match op {
            Op::Not => Values::flag(values[0].can_be(false), values[0].can_be(true)),
            Op::Compare(comparison) => {
                let can = |comparison| !comparing(&values[0], comparison, &values[1]).is_never();
                Values::flag(can(comparison), can(comparison.opposite()))
            }
            Op::Add | Op::Subtract => sum(&values[0], op == Op::Subtract, &values[1]),
            Op::Multiply | Op::Divide(_) | Op::Remainder | Op::Min | Op::Max => {
                arithmetic(op, &values[0].ints(), &values[1].ints()).into()
            }
            Op::Abs => {
                let ints = values[0].ints();
                ints.join(&arithmetic(Op::Subtract, &Ints::only(0), &ints))
                    .among(&[Range::new(0, i64::MAX)])
                    .into()
            }
            Op::Fit(overflow) => self.fit(&values[0], overflow, ty),
            Op::Cast => values[0].clone(),

            Op::Present => Values::optional(false, values[0].clone()),
            Op::Unwrap(fault) => {
                let can_fail = matches!(values[0], Values::Optional(true, _));
                fault.filter(|_| can_fail).into_iter().for_each(|fault| self.may_fault(fault));
                present()
            }

            Op::Collect => {
                let once = Range::only(1);
                self.collect(
                    values.iter().map(|it| (it.clone(), once)),
                    Range::only(values.len() as i64),
                    ty,
                )
            }
            Op::Intersect => {
                values[0].bag().zip(values[1].bag()).and_then(|(a, b)| a.intersect(b)).into()
            }
            Op::Contains => membership(&values[0], &values[1]),
            Op::Count => Ints::within(size_of(&values[0])).into(),
            Op::First => values[0].bag().map_or(Values::Never, |bag| {
                let last = bag.certain().iter().next().unwrap_or(i64::MAX);
                Values::optional(
                    bag.size.min == 0,
                    bag.possible().among(&[Range::new(i64::MIN, last)]).into(),
                )
            }),
            Op::Item | Op::Push | Op::Without => {
                on_list(op, &values[0], &values[1], &written[0].ty)
            }

            Op::Build(case) => {
                let Type::Record(record) = ty else { unreachable!("only a record is built") };
                Values::case(case as usize, program.records[*record].cases.len(), values.to_vec())
            }
            Op::Field(field) => match &values[0] {
                Values::Record(cases) => {
                    cases.iter().flatten().map(|it| it[field as usize].clone()).collect()
                }
                _ => Values::Never,
            },

            Op::Point => Values::Points(Area { x: hull(0), y: hull(1) }.held_in(Area::EVERYWHERE)),
            Op::X => Ints::within(area(0).x).into(),
            Op::Y => Ints::within(area(0).y).into(),
            Op::Distance => Ints::within(area(0).distance(area(1))).into(),
            Op::Bearing => match area(0).exact().zip(area(1).exact()) {
                Some((from, to)) => Values::only(from.bearing(to)),
                None => self.types.any(ty),
            },
            Op::Toward => Values::Points(area(0).toward(area(1), hull(2))),
            Op::StopShort => Values::Points(area(0).stop_short(area(1), area(2), hull(3))),

            Op::Adjacent(map) => self.adjacent(map, &values[0].ints()),
            Op::Links(map) => self.links(map, &values[0].ints(), &values[1].ints(), ty),
            Op::InARow(map) => self.in_a_row(map, &values[0], hull(1)),
        }
    }

    pub(super) fn fit(&mut self, values: &Values, overflow: Overflow, ty: &Type) -> Values {
        let field = Area::field(self.program.field);
        let (inside, nearest) = match (values, ty.range()) {
            (Values::Points(area), _) => {
                (Values::Points(field), Values::Points(area.held_in(field)))
            }
            (Values::Ints(ints), Some(bounds)) => {
                let clamp = |end: i64| end.clamp(bounds.min, bounds.max);
                let clamped =
                    ints.ranges().iter().map(|it| Range::new(clamp(it.min), clamp(it.max)));
                (Ints::within(bounds).into(), Ints::of_ranges(clamped).into())
            }
            _ => return values.clone(),
        };
        match overflow {
            Overflow::Fault(fault) if !inside.covers(values) => {
                self.may_fault(fault);
                values.meet(&inside)
            }
            Overflow::Fault(_) | Overflow::Cap => nearest,
        }
    }

    /// The set or the list of some values, each of which is put in so many times. There are `total`
    /// in all.
    pub(super) fn collect(
        &self,
        each: impl Iterator<Item = (Values, Range)>,
        total: Range,
        ty: &Type,
    ) -> Values {
        if let Type::List(_, capacity) = *ty {
            let length = Range::new(total.min.min(capacity.into()), total.max.min(capacity.into()));
            return Values::list(each.map(|(item, _)| item).collect(), length);
        }
        let each = each.map(|(element, times)| (element.ints(), times));
        self.types.set(ty.element().unwrap_or(ty), each, Range::new(total.min.min(1), total.max))
    }
}

/// How many a set or a list can hold.
pub(super) fn size_of(collection: &Values) -> Range {
    if let Values::List(_, length) = collection {
        return *length;
    }
    collection.bag().map_or(Range::only(0), |bag| bag.size)
}

fn on_list(op: Op, list: &Values, operand: &Values, ty: &Type) -> Values {
    let (Values::List(items, length), &Type::List(_, capacity)) = (list, ty) else {
        return Values::Never;
    };
    let (items, capacity) = (Values::clone(items), i64::from(capacity));
    if op == Op::Item {
        let positions = operand.ints();
        let is_there = !positions.among(&[Range::new(0, length.max - 1)]).is_empty();
        let is_missing = !Ints::between(0, length.min - 1).covers(&positions);
        Values::optional(is_missing, if is_there { items } else { Values::Never })
    } else if op == Op::Push {
        let longer = Range::new(capacity.min(length.min + 1), capacity.min(length.max + 1));
        Values::list(items.join(operand), longer)
    } else {
        let holds = membership(list, operand);
        let (may, must) = (holds.can_be(true), !holds.can_be(false));
        Values::list(items, Range::new(length.min - i64::from(may), length.max - i64::from(must)))
    }
}

/// The sum or the difference of two numbers, lengths, points or sets.
pub(super) fn sum(a: &Values, subtract: bool, b: &Values) -> Values {
    match (a, b) {
        (Values::Points(a), Values::Points(b)) => {
            Values::Points(if subtract { a.minus(*b) } else { a.plus(*b) })
        }
        (Values::Set(a), Values::Set(b)) if subtract => a.minus(b, false).into(),
        (Values::Set(a), Values::Set(b)) => a.plus(b, false).into(),
        _ => arithmetic(if subtract { Op::Subtract } else { Op::Add }, &a.ints(), &b.ints()).into(),
    }
}
