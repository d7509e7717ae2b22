//! All that a simulation found, in whole numbers that add up exactly.

use std::collections::BTreeMap;

use playsheet_report::balance::{Case, Ending, Run, Study};
use playsheet_report::statistics::Paired;
use playsheet_sim::{Mismatch, Tally};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(crate) struct Record {
    pub(crate) identity: Identity,
    /// Whether it was interrupted. Its last cases are then short or missing.
    pub(super) partial: bool,
    pub(super) seconds: f64,
    pub(super) cases: Vec<Counts>,
}

/// What settles the games and what is counted in them. The engine and the threads do not.
#[derive(Serialize, Deserialize)]
pub(crate) struct Identity {
    /// Of Playsheet, since another may roll its dice in another order.
    pub(super) version: String,
    /// The ruleset, and then the one that it is compared with.
    pub(super) rules: Vec<Rules>,
    /// As text, because many readers of JSON round a large number.
    pub(super) seed: String,
    /// For each case, in all the shards together.
    pub(super) games: u64,
    /// Those that are not random, by side.
    pub(super) bots: BTreeMap<String, String>,
    pub(super) varied: Vec<String>,
    /// What those are in each case.
    pub(super) values: Vec<Vec<String>>,
    pub(crate) detailed: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Rules {
    pub(super) fingerprint: String,
    /// Those that do not vary, with their values.
    pub(super) options: Vec<(String, String)>,
    pub(super) title: String,
    pub(super) has_sequence: bool,
    /// Only for show: each machine may keep the rules somewhere else.
    pub(super) file: String,
}

/// The games of one case.
#[derive(Serialize, Deserialize)]
pub(super) struct Counts {
    /// One for each ruleset.
    pub(super) tallies: Vec<Tally>,
    /// For each ruleset, a command that plays the same games.
    pub(super) commands: Vec<String>,
    /// For each of the [`compared`] endings, the seeds that gave it under the first ruleset alone,
    /// and under the second alone.
    pub(super) only: Vec<[u64; 2]>,
}

/// The endings that two rulesets can both have. Sides are matched by name, not by their order.
pub(super) fn compared(one: &Tally, other: &Tally) -> Vec<Ending> {
    let sides = one.sides.iter().filter(|side| other.sides.iter().any(|it| it.name == side.name));
    sides.map(|side| Ending::Won(side.name.clone())).chain(Ending::UNWON).collect()
}

impl Counts {
    pub(super) fn merge(&mut self, other: &Self) -> Result<(), Mismatch> {
        for (only, other) in self.only.iter_mut().flatten().zip(other.only.iter().flatten()) {
            *only += other;
        }
        self.tallies.iter_mut().zip(&other.tallies).try_for_each(|(own, other)| own.merge(other))
    }

    fn into_case(self, values: Vec<String>) -> Option<Case> {
        let endings = match &self.tallies[..] {
            [one, other] => compared(one, other),
            _ => Vec::new(),
        };
        let runs = self.tallies.into_iter().zip(self.commands);
        let mut runs = runs.map(|(tally, command)| Run { tally, command });
        let run = runs.next().filter(|run| run.games() > 0)?;
        let paired = |[gained, lost]: [u64; 2]| Paired { pairs: run.games(), gained, lost };
        let pairs = endings.into_iter().zip(self.only.into_iter().map(paired)).collect();
        Some(Case { values, run, against: runs.next(), pairs })
    }
}

impl Record {
    /// Adds other games of the same run.
    pub(crate) fn merge(&mut self, other: &Self) -> Result<(), Mismatch> {
        self.seconds += other.seconds;
        self.cases.iter_mut().zip(&other.cases).try_for_each(|(own, other)| own.merge(other))
    }

    pub(super) fn drop_details(&mut self) {
        let tallies = self.cases.iter_mut().flat_map(|case| &mut case.tallies);
        tallies.for_each(|tally| tally.details = None);
    }

    /// What there is to show, unless no game was finished.
    pub(super) fn into_study(self) -> Option<Study> {
        let Identity { rules, seed, games, bots, varied, values, .. } = self.identity;
        let cases = self.cases.into_iter().zip(values);
        let cases: Vec<_> = cases.filter_map(|(counts, values)| counts.into_case(values)).collect();
        let has_sequence = rules.iter().all(|rules| rules.has_sequence);
        let mut rules = rules.into_iter();
        let Rules { title, file, options, .. } = rules.next()?;
        let other = rules.next();
        (!cases.is_empty()).then(|| Study {
            title,
            file,
            against: other.as_ref().map(|other| other.file.clone()),
            seed,
            games,
            partial: self.partial,
            has_sequence,
            bots: bots.into_iter().collect(),
            options,
            options_before: other.map(|other| other.options).unwrap_or_default(),
            varied,
            cases,
        })
    }
}
