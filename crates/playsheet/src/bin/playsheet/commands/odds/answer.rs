//! The answer for one case, in a form that no longer needs the program.

use std::collections::{BTreeMap, HashMap, HashSet};

use num_traits::One;
use playsheet_interp::Machine;
use playsheet_ir::{Value, VarId};
use playsheet_odds::{
    self as odds, BigRational, Crossed, Distribution, Estimate, Limits, Subject, TooLarge,
};

use super::figures::{Figure, approximate};
use super::game::{self, Total};
use super::words::{Kind, Outcome, unit_of};

#[derive(Clone, Copy)]
pub(super) struct Sampling {
    pub(super) samples: u64,
    pub(super) seed: u64,
}

pub(super) struct Answer {
    /// Those that are possible, in order.
    pub(super) outcomes: Vec<(Outcome, Figure)>,
    /// Of the value; or, for a whole game, of the scores and the decisions.
    pub(super) means: Vec<Mean>,
    /// Empty unless it is about a whole game.
    pub(super) totals: Vec<Total>,
    pub(super) crossed: Crossed,
    /// How many were taken, if it is an estimate.
    pub(super) samples: Option<u64>,
}

pub(super) struct Mean {
    /// What follows the word "mean", with a space before it if there is anything.
    pub(super) of: String,
    pub(super) figure: Figure,
    /// Empty for a plain number.
    pub(super) unit: &'static str,
    /// Whether it is of only some of the outcomes, because the others are not amounts.
    pub(super) partial: bool,
}

/// Exact odds or an estimate, in one form.
pub(super) struct Found {
    pub(super) chances: Vec<(odds::Outcome, BigRational)>,
    pub(super) mean_decisions: Option<Figure>,
    pub(super) samples: Option<u64>,
    crossed: Crossed,
}

impl From<Distribution> for Found {
    fn from(Distribution { outcomes, mean_decisions, crossed, .. }: Distribution) -> Self {
        let mean_decisions = mean_decisions.map(|value| Figure { value, error: None });
        Found { chances: outcomes, mean_decisions, samples: None, crossed }
    }
}

impl From<Estimate> for Found {
    fn from(Estimate { counts, samples, mean_decisions, crossed }: Estimate) -> Self {
        let share = |count: u64| BigRational::new(count.into(), samples.into());
        let chances = counts.into_iter().map(|(it, count)| (it, share(count))).collect();
        let mean_decisions =
            mean_decisions.map(|mean| Figure { value: mean.value, error: Some(mean.error) });
        Found { chances, mean_decisions, samples: Some(samples), crossed }
    }
}

impl Answer {
    pub(super) fn find(
        machine: &Machine,
        options: &[(VarId, Value)],
        subject: Subject,
        sampling: Option<Sampling>,
    ) -> Result<Answer, TooLarge> {
        let found: Found = match sampling {
            Some(Sampling { samples, seed }) => {
                odds::sample(machine, options, subject, samples, seed).into()
            }
            None => odds::exact(machine, options, subject, &Limits::default())?.into(),
        };
        let program = machine.program();
        let (ty, (mut means, totals)) = match subject {
            Subject::Function(it) => (program.functions[it].result.as_ref(), Default::default()),
            Subject::Game => (None, game::summary(program, &found)),
        };
        let Found { chances, samples, crossed, .. } = found;
        let worded =
            chances.into_iter().map(|(it, chance)| (Outcome::new(program, ty, it), chance));
        let chances = merged(worded);
        let amounts = chances.iter().filter_map(|(it, chance)| Some((it.amount.clone()?, chance)));
        means.extend(ty.and_then(|ty| Mean::new(amounts.collect(), samples, unit_of(program, ty))));
        let outcomes = chances.into_iter().map(|(it, odds)| (it, Figure::chance(odds, samples)));
        Ok(Answer { outcomes: outcomes.collect(), means, totals, crossed, samples })
    }

    pub(super) fn is_of_game(&self) -> bool {
        !self.totals.is_empty()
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

    /// Its mean that can be set beside one of another answer, if it has one.
    pub(super) fn mean_like(&self, other: &Mean) -> Option<&Figure> {
        self.means.iter().find(|mean| mean.key() == other.key()).map(|mean| &mean.figure)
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
    let mut by_label: BTreeMap<String, (Outcome, Vec<BigRational>)> = BTreeMap::new();
    for (outcome, chance) in found {
        by_label.entry(outcome.label.clone()).or_insert((outcome, Vec::new())).1.push(chance);
    }
    let total = |mut chances: Vec<_>| match chances.len() {
        1 => chances.remove(0),
        _ => sum(chances.into_iter()),
    };
    let mut outcomes: Vec<_> = by_label.into_values().map(|(it, all)| (it, total(all))).collect();
    outcomes.sort();
    outcomes
}

impl Mean {
    /// The mean of some amounts with their chances, if there are any.
    pub(super) fn new(
        amounts: Vec<(BigRational, &BigRational)>,
        samples: Option<u64>,
        unit: &'static str,
    ) -> Option<Mean> {
        amounts.first()?;
        let share = sum(amounts.iter().map(|&(_, chance)| chance.clone()));
        let product = |(a, b): &(BigRational, &BigRational)| {
            BigRational::new_raw(a.numer() * b.numer(), a.denom() * b.denom())
        };
        let (total, partial) = (sum(amounts.iter().map(product)), !share.is_one());
        let value = if partial { total / &share } else { total };
        let error = samples.map(|samples| {
            let square = |(amount, chance): &(BigRational, &BigRational)| {
                approximate(&(amount - &value)).powi(2) * approximate(chance)
            };
            let variance = amounts.iter().map(square).sum::<f64>() / approximate(&share);
            (variance / (samples as f64 * approximate(&share))).sqrt()
        });
        Some(Mean { of: String::new(), figure: Figure { value, error }, unit, partial })
    }

    /// What means must have in common to be compared.
    pub(super) fn key(&self) -> (&str, &str) {
        (&self.of, self.unit)
    }
}

/// Adds fractions that may be huge. Their denominators have nearly all their factors in common, so
/// the running one seldom grows, and only the total is reduced.
pub(super) fn sum(fractions: impl Iterator<Item = BigRational>) -> BigRational {
    let (mut above, mut below) = BigRational::ZERO.into_raw();
    for fraction in fractions {
        let rest = &below % fraction.denom();
        let (_, growth) = BigRational::new(rest, fraction.denom().clone()).into_raw();
        below *= &growth;
        above = above * growth + &below / fraction.denom() * fraction.numer();
    }
    BigRational::new(above, below)
}
