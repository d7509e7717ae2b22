//! Going through sets, lists and ranges, and reducing them to one value.

use playsheet_ir::{Comparison, Fold, Op, Range, Reduce, Source, Type, VarId};

use super::domain::{Area, Ints, Values, arithmetic};
use super::operate::{comparing, size_of};
use super::plan::local_of;
use super::{Approximation, State};

/// The longest range that is gone through one value at a time.
const LONGEST_RANGE: u64 = 128;

/// What a source gives.
pub(crate) struct Items {
    /// Values, each with how many times it comes.
    pub each: Vec<(Values, Range)>,
    /// Whether those are single values, in their order.
    pub is_listed: bool,
    /// How many come in all.
    pub total: Range,
}

impl Items {
    fn lumped(values: Values, total: Range) -> Self {
        let each = (total.max > 0 && !values.is_never()).then_some((values, total));
        Items { each: each.into_iter().collect(), is_listed: false, total }
    }

    pub(crate) fn any(&self) -> Values {
        self.each.iter().map(|(values, _)| values.clone()).collect()
    }
}

impl Approximation<'_> {
    /// Gives nothing if the source itself has no value.
    pub(crate) fn items(&mut self, source: &Source, state: &mut State) -> Option<Items> {
        let mut eval = |expr| Some(self.eval(expr, state)).filter(|it| !it.is_never());
        Some(match source {
            Source::Items(items) => match eval(items)? {
                Values::List(items, length) => Items::lumped(Values::clone(&items), length),
                set => {
                    let (bag, total) = (set.bag()?, size_of(&set));
                    let held: Vec<_> =
                        bag.iter().map(|(it, times)| (Values::only(it), times)).collect();
                    self.charge(held.len() as u64);
                    if held.len() as u64 > self.precision.listed {
                        return Some(Items::lumped(bag.possible().into(), total));
                    }
                    Items { each: held, is_listed: true, total }
                }
            },
            Source::Range(from, to, step) => {
                let (from, to) = (eval(from)?.ints().hull(), eval(to)?.ints().hull());
                let steps = |from: i64, to: i64| if to < from { 0 } else { (to - from) / step + 1 };
                let total = Range::new(steps(from.max, to.min), steps(from.min, to.max));
                if from.count() > 1 || total.max as u64 > self.precision.listed.min(LONGEST_RANGE) {
                    return Some(Items::lumped(Ints::between(from.min, to.max).into(), total));
                }
                let item = |at: i64| {
                    (Values::only(from.min + at * step), Range::new((at < total.min).into(), 1))
                };
                Items { each: (0..total.max).map(item).collect(), is_listed: true, total }
            }
            Source::Points { centre, within, .. } => {
                let (Values::Points(centre), within) = (eval(centre)?, eval(within)?) else {
                    return None;
                };
                let around =
                    centre.grown(within.ints().hull().max).meet(Area::field(self.program.field));
                let area = around.map_or(centre, |around| around.join(centre));
                Items::lumped(Values::Points(area), Range::new(0, i32::MAX.into()))
            }
        })
    }

    pub(super) fn fold(&mut self, fold: &Fold, ty: &Type, state: &mut State) -> Values {
        let Some(items) = self.items(&fold.source, state) else { return Values::Never };
        let term = match &fold.reduce {
            Reduce::Any => None,
            Reduce::Collect(it) | Reduce::Sum(it) | Reduce::Least(it) | Reduce::Most(it) => {
                Some(it)
            }
        };
        // Each that may pass, how often it does, and its term.
        let mut passed: Vec<(Values, Range, Values)> = Vec::new();
        let mut doubtful = 0_i64;
        self.folding += 1;
        for (item, times) in items.each {
            state.bind(fold.binder, item.clone());
            let passes = fold.filter.as_ref().map_or(Values::only(1), |it| self.eval(it, state));
            let is_sure = passes.exact() == Some(1);
            doubtful = doubtful.saturating_add(if is_sure { 0 } else { times.max });
            if passes.can_be(true) {
                let value = term.map_or(Values::only(0), |term| self.eval(term, state));
                let times = Range::new(if is_sure { times.min } else { 0 }, times.max);
                passed.extend((!value.is_never()).then_some((item, times, value)));
                if fold.reduce == Reduce::Any && times.min > 0 {
                    break;
                }
            }
        }
        self.folding -= 1;
        state.unbind(fold.binder);

        let sum = |end: fn(&Range) -> i64| {
            passed.iter().fold(0, |sum: i64, it| sum.saturating_add(end(&it.1)))
        };
        let most = sum(|times| times.max).min(items.total.max);
        let is_whole = fold.reduce != Reduce::Any || sum(|times| times.min) == 0;
        let least =
            sum(|times| times.min).max(if is_whole { items.total.min - doubtful } else { 0 });
        let total = Range::new(least.min(most), most);
        if !matches!(&fold.reduce, Reduce::Collect(each) if local_of(each) == Some(fold.binder)) {
            let binder = &self.program.functions[self.frame.function].locals[fold.binder];
            passed.iter().for_each(|(item, ..)| self.use_pieces(&binder.ty, item));
        }
        let result = match &fold.reduce {
            Reduce::Any => Values::flag(total.max > 0, total.min == 0),
            Reduce::Collect(each) => {
                let values = passed.into_iter().map(|(_, times, value)| (value, times));
                let collected = self.collect(values, total, ty);
                let is_subset = local_of(each) == Some(fold.binder)
                    && matches!(&fold.source, Source::Items(set) if set.ty == *ty);
                collected
                    .bag()
                    .filter(|_| is_subset)
                    .map_or(collected.clone(), |it| it.with_size(total).into())
            }
            Reduce::Sum(_) => self.total(&passed, total, ty),
            Reduce::Least(_) => best(&passed, false, total),
            Reduce::Most(_) => best(&passed, true, total),
        };
        self.charge(result.weight());
        result
    }

    fn total(&self, terms: &[(Values, Range, Values)], total: Range, ty: &Type) -> Values {
        let Some(bounds) = ty.range() else {
            let sets = terms.iter().filter_map(|(_, times, set)| Some((set.bag()?, times)));
            let each = sets.flat_map(|(set, times)| {
                set.iter().map(|(element, it)| {
                    let [least, most] = [(times.min, it.min), (times.max, it.max)]
                        .map(|(a, b)| a.saturating_mul(b));
                    (Values::only(element), Range::new(least, most))
                })
            });
            return self.collect(each, Range::new(0, i32::MAX.into()), ty);
        };
        let times = |times: Range, term: Range| {
            Ints::within(arithmetic(Op::Multiply, &Ints::within(times), &Ints::within(term)).hull())
        };
        let each = terms.iter().map(|(_, count, term)| times(*count, term.ints().hull()));
        let sum = each.fold(Ints::only(0), |sum, term| arithmetic(Op::Add, &sum, &term));
        let any = terms.iter().map(|(.., term)| term.ints().hull()).reduce(Range::join);
        any.map_or(sum.clone(), |any| sum.meet(&times(total, any))).among(&[bounds]).into()
    }

    /// The indices at which a variable holds a value.
    pub(super) fn holders(&mut self, var: VarId, value: &Values, state: &State) -> Values {
        let index = &self.program.vars[var].indices[0];
        let (Some(bounds), false) = (self.program.bounds(index), value.is_never()) else {
            return Values::Never;
        };
        self.charge(bounds.count());
        let cells = (bounds.min..=bounds.max).zip(self.column(state, var).iter().cycle());
        let each = cells.filter_map(|(at, cell)| {
            let can = |comparison| !comparing(cell, comparison, value).is_never();
            // It may hold every copy of a card, or one.
            let count = Range::new((!can(Comparison::NotEqual)).into(), i64::MAX);
            can(Comparison::Equal).then(|| (Values::only(at), count))
        });
        self.collect(each, Range::new(0, i32::MAX.into()), &Type::Set(Box::new(index.clone())))
    }
}

/// Those that can have the best key: none is beaten by one that is sure to be there.
fn best(keyed: &[(Values, Range, Values)], most: bool, total: Range) -> Values {
    // Turned so that less is better.
    let key = |key: &Values| {
        let Range { min, max } = key.ints().hull();
        if most {
            Range::new(max.saturating_neg(), min.saturating_neg())
        } else {
            Range::new(min, max)
        }
    };
    let sure = keyed.iter().filter(|(_, times, _)| times.min > 0).map(|(.., it)| key(it).max);
    let to_beat = sure.min().unwrap_or(i64::MAX);
    let contenders = keyed.iter().filter(|(.., it)| key(it).min <= to_beat);
    Values::optional(total.min == 0, contenders.map(|(item, ..)| item.clone()).collect())
}
