//! Matches: each arm gets the values that it takes and that no earlier arm has.

use std::collections::BTreeMap;

use playsheet_ir::{Arm, Expr, Pattern};
use smallvec::SmallVec;

use super::domain::Values;
use super::{Approximation, Flow, State};

impl Approximation<'_> {
    pub(super) fn arms(&mut self, subjects: &[Expr], arms: &[Arm], flow: Flow) -> Flow {
        let mut taken = BTreeMap::<usize, Flow>::new();
        for mut state in flow {
            let Some(all) = self.operands(subjects, &mut state) else { continue };
            let mut left = all.clone();
            self.charge(arms.len() as u64 / 16);
            // The arms of a long table are passed over without working out what is left.
            let misses = |arm: &Arm| match (&arm.patterns[0], all[0].exact()) {
                (Pattern::Among(ranges), Some(key)) => !ranges.iter().any(|it| it.contains(key)),
                _ => false,
            };
            for (number, arm) in
                arms.iter().enumerate().filter(|(_, arm)| all.is_empty() || !misses(arm))
            {
                let parts =
                    arm.patterns.iter().zip(&left).map(|(pattern, it)| matching(pattern, it));
                let Some(parts) = parts.collect::<Option<SmallVec<[_; 2]>>>() else {
                    continue;
                };
                let mut chosen = Some(state.clone());
                for (at, (matched, _)) in parts.iter().enumerate() {
                    if *matched != all[at] {
                        chosen =
                            chosen.and_then(|state| self.assume(&subjects[at], matched, state));
                    }
                    chosen
                        .iter_mut()
                        .for_each(|state| bind_fields(&arm.patterns[at], matched, state));
                }
                taken.entry(number).or_default().extend(chosen);
                // What is left is a box only if the arm takes all of every subject but one.
                let mut partial =
                    parts.into_iter().enumerate().filter(|(_, (_, rest))| !rest.is_never());
                match (partial.next(), partial.next()) {
                    (None, _) => break,
                    (Some((at, (_, rest))), None) => left[at] = rest,
                    (Some(_), Some(_)) => {}
                }
            }
        }
        taken.into_iter().flat_map(|(number, flow)| self.block(&arms[number].body, flow)).collect()
    }
}

/// Those of some values that match a pattern, if any do, and those that do not.
pub(crate) fn matching(pattern: &Pattern, values: &Values) -> Option<(Values, Values)> {
    let (matched, rest) = match (pattern, values) {
        (Pattern::Any, _) => (values.clone(), Values::Never),
        (Pattern::None, Values::Optional(none, present)) => (
            Values::optional(*none, Values::Never),
            Values::optional(false, Values::clone(present)),
        ),
        (Pattern::None, _) => return None,
        (Pattern::Among(_) | Pattern::Case(..), Values::Optional(none, present)) => {
            let (matched, rest) = matching(pattern, present)?;
            (Values::optional(false, matched), Values::optional(*none, rest))
        }
        (Pattern::Among(ranges), Values::Ints(ints)) => {
            let matched = Some(ints.among(ranges)).filter(|it| !it.is_empty())?;
            (matched.into(), ints.outside(ranges).into())
        }
        (Pattern::Case(case, _), Values::Record(cases)) => {
            let keep = |is: bool| {
                (0..).zip(&**cases).map(move |(at, it)| it.clone().filter(|_| (at == *case) == is))
            };
            (Values::record(keep(true)), Values::record(keep(false)))
        }
        (Pattern::Among(_) | Pattern::Case(..), _) => return None,
    };
    (!matched.is_never()).then_some((matched, rest))
}

fn bind_fields(pattern: &Pattern, matched: &Values, state: &mut State) {
    match (pattern, matched) {
        (Pattern::Case(..), Values::Optional(_, present)) => bind_fields(pattern, present, state),
        (Pattern::Case(_, locals), Values::Record(cases)) => {
            for (local, field) in locals.iter().zip(cases.iter().flatten().flatten()) {
                local.iter().for_each(|&local| state.bind(local, field.clone()));
            }
        }
        _ => {}
    }
}
