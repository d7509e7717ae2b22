//! The answer for one case, in a form that no longer needs the program.

use std::collections::{BTreeMap, HashMap, HashSet};

use num_traits::One;
use playsheet_interp::Machine;
use playsheet_ir::{FunctionId, Value, VarId};
use playsheet_odds::{BigRational, Crossed, Limits, TooLarge};

use super::figures::{Figure, approximate};
use super::words::{Kind, Outcome, unit_of};

#[derive(Clone, Copy)]
pub(super) struct Sampling {
    pub(super) samples: u64,
    pub(super) seed: u64,
}

pub(super) struct Answer {
    /// Those that are possible, in order.
    pub(super) outcomes: Vec<(Outcome, Figure)>,
    pub(super) mean: Option<Mean>,
    pub(super) crossed: Crossed,
    /// How many were taken, if it is an estimate.
    pub(super) samples: Option<u64>,
}

pub(super) struct Mean {
    pub(super) figure: Figure,
    /// Empty for a plain number.
    pub(super) unit: &'static str,
    /// Whether it is of only some of the outcomes, because the others are not amounts.
    pub(super) partial: bool,
}

impl Answer {
    pub(super) fn find(
        machine: &Machine,
        options: &[(VarId, Value)],
        function: FunctionId,
        sampling: Option<Sampling>,
    ) -> Result<Answer, TooLarge> {
        let (found, crossed, samples) = if let Some(Sampling { samples, seed }) = sampling {
            let estimate = playsheet_odds::sample(machine, options, function, samples, seed);
            let share = |count: u64| BigRational::new(count.into(), estimate.samples.into());
            let shares = estimate.counts.into_iter().map(|(it, count)| (it, share(count)));
            (shares.collect(), estimate.crossed, Some(estimate.samples))
        } else {
            let odds = playsheet_odds::exact(machine, options, function, &Limits::default())?;
            (odds.outcomes, odds.crossed, None)
        };
        let program = machine.program();
        let ty = program.functions[function].result.as_ref();
        let found = found.into_iter().map(|(it, chance)| (Outcome::new(program, ty, it), chance));
        let chances = merged(found);
        let unit = ty.map_or("", |ty| unit_of(program, ty));
        let mean = mean(&chances, samples, unit);
        let figure = |value: BigRational| {
            let share = approximate(&value);
            let error = samples.map(|samples| (share * (1.0 - share) / samples as f64).sqrt());
            Figure { value, error }
        };
        let outcomes = chances.into_iter().map(|(it, chance)| (it, figure(chance))).collect();
        Ok(Answer { outcomes, mean, crossed, samples })
    }

    pub(super) fn has(&self, kind: Kind) -> bool {
        self.outcomes.iter().any(|(outcome, _)| outcome.kind == kind)
    }

    /// Its chance of each of some outcomes, which may be those of other answers.
    pub(super) fn chances(&self, outcomes: &[&Outcome]) -> Vec<Figure> {
        let own: HashMap<_, _> = self.outcomes.iter().map(|(it, odds)| (&it.label, odds)).collect();
        let chance = |it: &&Outcome| own.get(&it.label).copied().cloned().unwrap_or_default();
        outcomes.iter().map(chance).collect()
    }

    /// Its mean, if it has one that can be set beside others in a unit.
    pub(super) fn mean_in(&self, unit: Option<&str>) -> Option<&Figure> {
        self.mean.as_ref().filter(|mean| Some(mean.unit) == unit).map(|mean| &mean.figure)
    }
}

/// Every outcome that any of some answers has, in order.
pub(super) fn outcomes_of<'a>(answers: impl Iterator<Item = &'a Answer>) -> Vec<&'a Outcome> {
    let all = answers.flat_map(|answer| &answer.outcomes).map(|(outcome, _)| outcome);
    let mut seen = HashSet::new();
    let mut outcomes: Vec<_> = all.filter(|outcome| seen.insert(&outcome.label)).collect();
    outcomes.sort();
    outcomes
}

/// Outcomes in order, with those that read alike as one.
fn merged(found: impl Iterator<Item = (Outcome, BigRational)>) -> Vec<(Outcome, BigRational)> {
    let mut by_label: BTreeMap<String, (Outcome, BigRational)> = BTreeMap::new();
    for (outcome, chance) in found {
        let entry = by_label.entry(outcome.label.clone());
        entry.and_modify(|(_, sum)| *sum += &chance).or_insert((outcome, chance));
    }
    let mut outcomes: Vec<_> = by_label.into_values().collect();
    outcomes.sort();
    outcomes
}

fn mean(
    chances: &[(Outcome, BigRational)],
    samples: Option<u64>,
    unit: &'static str,
) -> Option<Mean> {
    let amounts = || chances.iter().filter_map(|(it, chance)| Some((it.amount.as_ref()?, chance)));
    amounts().next()?;
    let share = sum(amounts().map(|(_, chance)| chance.clone()));
    let product = |(a, b): (&BigRational, &BigRational)| {
        BigRational::new_raw(a.numer() * b.numer(), a.denom() * b.denom())
    };
    let value = sum(amounts().map(product)) / &share;
    let error = samples.map(|samples| {
        let square =
            |(amount, chance)| approximate(&(amount - &value)).powi(2) * approximate(chance);
        let variance = amounts().map(square).sum::<f64>() / approximate(&share);
        (variance / (samples as f64 * approximate(&share))).sqrt()
    });
    Some(Mean { figure: Figure { value, error }, unit, partial: !share.is_one() })
}

/// Adds fractions that may be huge. Their denominators have nearly all their factors in common, so
/// the running one seldom grows, and only the total is reduced.
fn sum(fractions: impl Iterator<Item = BigRational>) -> BigRational {
    let (mut above, mut below) = BigRational::ZERO.into_raw();
    for fraction in fractions {
        let rest = &below % fraction.denom();
        let (_, growth) = BigRational::new(rest, fraction.denom().clone()).into_raw();
        below *= &growth;
        above = above * growth + &below / fraction.denom() * fraction.numer();
    }
    BigRational::new(above, below)
}
