//! The values that the options may take.

use playsheet_interp::Machine;
use playsheet_ir::{Program, Range, Type, Value, VarId, VarRole};
use playsheet_runtime::Seeded;

use super::style::{any_in, one_in, one_of};

/// The options that are not pinned and differ from their defaults, in the order of declaration.
pub(super) type Changes = Vec<(VarId, Value)>;

/// A length that is chosen at random is a whole number of these, so that it reads well.
const MILLIMETRE: i64 = 1000;

pub(super) struct Options<'m> {
    program: &'m Program,
    pinned: Vec<(VarId, Value)>,
    /// Those that are not pinned, and that something reads.
    free: Vec<VarId>,
}

impl<'m> Options<'m> {
    pub(super) fn new(machine: &'m Machine, pinned: &[(VarId, Value)]) -> Self {
        let (program, summary) = (machine.program(), machine.summary());
        let mut effects = playsheet_ir::Effects::default();
        program.functions.ids().for_each(|id| effects.include(summary.of_function(id)));
        let firsts = program.vars.values().flat_map(|var| &var.initial);
        firsts.for_each(|first| effects.include(&summary.of_expr(first)));
        let is_free = |id: &VarId| {
            program.vars[*id].role == VarRole::Option && pinned.iter().all(|(var, _)| var != id)
        };
        let free = effects.reads.iter().filter(is_free).collect();
        Options { program, pinned: pinned.to_vec(), free }
    }

    pub(super) fn are_free(&self) -> bool {
        !self.free.is_empty()
    }

    /// Every option that differs from its default, pinned or not.
    pub(super) fn with(&self, changes: &Changes) -> Vec<(VarId, Value)> {
        let mut all: Vec<_> = self.pinned.iter().chain(changes).cloned().collect();
        all.retain(|(var, value)| value != self.default(*var));
        all.sort_by_key(|(var, _)| *var);
        all
    }

    /// Gives one option another value: any, or one that is `step` away.
    pub(super) fn vary(&self, changes: &mut Changes, step: Option<i64>, random: &mut Seeded) {
        let Some(&var) = one_of(&self.free, random) else { return };
        let ty = &self.program.vars[var].ty;
        let old = changes.iter().find(|change| change.0 == var);
        let old = old.map_or(self.default(var), |change| &change.1);
        let new = match (old, step, self.program.bounds(ty.required())) {
            (&Value::Scalar(old), Some(step), Some(bounds)) => {
                Value::Scalar(old.saturating_add(step).clamp(bounds.min, bounds.max))
            }
            _ => self.any(ty, random),
        };
        changes.retain(|change| change.0 != var);
        changes.extend((new != *self.default(var)).then_some((var, new)));
        changes.sort_by_key(|(var, _)| *var);
    }

    /// Every combination, those with the fewest changes first, unless there are more than `most`.
    pub(super) fn every(&self, most: usize) -> Option<Vec<Changes>> {
        let each = self.free.iter().map(|&var| self.values(&self.program.vars[var].ty, most));
        let changes = |values: Vec<Value>| -> Changes {
            let pairs = self.free.iter().copied().zip(values);
            pairs.filter(|(var, value)| value != self.default(*var)).collect()
        };
        let mut all: Vec<_> = product(each, most)?.into_iter().map(changes).collect();
        all.sort_by_key(Vec::len);
        Some(all)
    }

    fn default(&self, var: VarId) -> &'m Value {
        self.program.vars[var].initial[0].as_literal().unwrap_or(&Value::None)
    }

    fn bounds(&self, ty: &Type) -> Range {
        self.program.bounds(ty).unwrap_or(Range::only(0))
    }

    fn any(&self, ty: &Type, random: &mut Seeded) -> Value {
        let length = |range: Range, random: &mut Seeded| {
            (any_in(range, random) / MILLIMETRE * MILLIMETRE).clamp(range.min, range.max)
        };
        match ty {
            Type::Flag | Type::Number { .. } | Type::Member(_) => {
                Value::Scalar(any_in(self.bounds(ty), random))
            }
            Type::Length(range) => Value::Scalar(length(*range, random)),
            Type::Point => {
                let (x, y) = self.program.field.unwrap_or((1000 * MILLIMETRE, 1000 * MILLIMETRE));
                Value::Point(length(Range::new(0, x), random), length(Range::new(0, y), random))
            }
            Type::Optional(_) if one_in(4, random) => Value::None,
            Type::Optional(inner) => self.any(inner, random),
            Type::Set(element) => {
                let (Range { min, max }, quarters) = (self.bounds(element), random.below(5));
                let held = |&value: &i64| {
                    self.program.copies(element, value) > 0 && random.below(4) < quarters
                };
                Value::Set((min..=max).filter(held).collect())
            }
            Type::List(item, capacity) => Value::List(
                (0..random.below(capacity + 1)).map(|_| self.any(item, random)).collect(),
            ),
            Type::Record(record) => {
                let cases = &self.program.records[*record].cases;
                let case = random.below(cases.len() as u32);
                let fields = cases[case as usize].fields.iter();
                Value::Record(case, fields.map(|field| self.any(&field.ty, random)).collect())
            }
        }
    }

    /// Every value of a type, unless there are more than about `most`.
    fn values(&self, ty: &Type, most: usize) -> Option<Vec<Value>> {
        Some(match ty {
            Type::Flag | Type::Number { .. } | Type::Length(_) | Type::Member(_) => {
                let bounds =
                    Some(self.bounds(ty)).filter(|bounds| bounds.count() <= most as u64)?;
                (bounds.min..=bounds.max).map(Value::Scalar).collect()
            }
            Type::Point | Type::List(..) => return None,
            Type::Optional(inner) => [vec![Value::None], self.values(inner, most)?].concat(),
            Type::Set(element) => {
                let Range { min, max } = self.bounds(element);
                let runs = (min..=max).map(|value| {
                    Some(
                        (0..=self.program.copies(element, value))
                            .map(|n| vec![value; n as usize])
                            .collect(),
                    )
                });
                product(runs, most)?.into_iter().map(|runs| Value::Set(runs.concat())).collect()
            }
            Type::Record(record) => {
                let mut all = Vec::new();
                for (case, number) in self.program.records[*record].cases.iter().zip(0..) {
                    let fields = case.fields.iter().map(|field| self.values(&field.ty, most));
                    let each = product(fields, most.checked_sub(all.len())?)?;
                    all.extend(each.into_iter().map(|fields| Value::Record(number, fields)));
                }
                all
            }
        })
    }
}

/// Every way to take one item from each list, if all are known and there are at most `most` ways.
fn product<T: Clone>(
    mut lists: impl Iterator<Item = Option<Vec<T>>>,
    most: usize,
) -> Option<Vec<Vec<T>>> {
    lists.try_fold(vec![Vec::new()], |ways: Vec<Vec<T>>, list| {
        let list = list.filter(|list| ways.len().saturating_mul(list.len()) <= most)?;
        let longer = |way: &Vec<T>, item: &T| [way, std::slice::from_ref(item)].concat();
        Some(ways.iter().flat_map(|way| list.iter().map(move |item| longer(way, item))).collect())
    })
}
