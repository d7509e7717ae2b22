//! The lint against the truth, on small random games.
//!
//! Where some game comes to prose, the truth is only a pair of bounds. A card may be called reached
//! only if a game comes to it before any prose, and unreachable only if it is dead in every twin,
//! where the prose has become a real effect. Such games are left out of the count of dead cards.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};

use playsheet_check::Purpose;
use playsheet_interp::Machine;
use playsheet_ir::LandmarkKind;
use playsheet_lint::{Method, Report, Settings, Verdict, lint};

use crate::generated::{Entry, PROSE, SmallGame, small_game};
use crate::truth::{Truth, truth};
use crate::{compile, on_all_cores};

/// The seeds of the published figures. A few of their games are too large to search.
pub const SEEDS: Range<u64> = 0..2100;
const MOST_POSITIONS: usize = 5_000;

/// How the lint did on one game.
#[derive(Debug, Default)]
pub struct Trial {
    /// The seed of the game.
    pub seed: u64,
    /// Whether it has too many positions to be judged.
    pub too_large: bool,
    /// Whether some game comes to prose.
    pub meets_prose: bool,
    /// How many cards have a verdict.
    pub cards: usize,
    /// Where each dead card is.
    pub dead: Vec<&'static str>,
    /// The dead cards that were not proved dead without exhaustive search.
    pub unproved: Vec<String>,
    /// How many cards were unknown, without exhaustive search and with it.
    pub unknown: [usize; 2],
    /// What the lint got wrong.
    pub wrong: Vec<String>,
}

/// How the lint did on many games.
pub struct Trials(pub Vec<Trial>);

/// Tries the lint on the game of each seed.
pub fn try_seeds(seeds: Range<u64>) -> Trials {
    Trials(on_all_cores(&seeds.collect::<Vec<_>>(), |&seed| {
        let game = small_game(seed);
        let mut trial = Trial { seed, ..Trial::default() };
        if panic::catch_unwind(AssertUnwindSafe(|| trial.run(&game))).is_err() {
            trial.wrong.push("it caused a panic".to_owned());
        }
        trial
    }))
}

impl Trial {
    fn run(&mut self, game: &SmallGame) {
        let search = |text: &String| truth(&compile(text, Purpose::Play), MOST_POSITIONS);
        let Some(sure) = search(&game.text) else {
            self.too_large = true;
            return;
        };
        let twins = game.twins.iter().filter(|_| sure.meets_prose).map(search);
        let Some(twins) = twins.collect::<Option<Vec<_>>>() else {
            self.too_large = true;
            return;
        };
        self.meets_prose = sure.meets_prose;

        let machine = compile(&game.text, Purpose::Lint);
        let known = Known { game, machine: &machine, sure: &sure, twins: &twins };
        for exhaustive in [false, true] {
            let report =
                lint(&machine, &Settings { exhaustive, ..Settings::default() }, &mut |_| {});
            let mode = if exhaustive { "with" } else { "without" };
            let mistakes = known.mistakes(&report, exhaustive).into_iter();
            self.wrong.extend(mistakes.map(|it| format!("{mode} exhaustive search, {it}")));
            self.count(&known, &report, exhaustive);
        }
    }

    fn count(&mut self, known: &Known<'_>, report: &Report, exhaustive: bool) {
        self.cards = report.cards.len();
        for card in &report.cards {
            let (entry, verdict) =
                ((card.phase.clone(), card.card.clone()), &report.verdicts[card.effects[0]]);
            self.unknown[usize::from(exhaustive)] +=
                usize::from(matches!(verdict, Verdict::Unknown(_)));
            if !exhaustive && !self.meets_prose && !known.comes_up(known.sure, &entry) {
                self.dead.push(known.place(&entry));
                if verdict.proof().is_none() {
                    self.unproved.push(title(&entry));
                }
            }
        }
    }

    /// The seed and the ruleset, under some findings.
    pub fn show(&self, findings: &[String]) -> String {
        format!("seed {}: {}\n{}", self.seed, findings.join("; "), small_game(self.seed).text)
    }
}

/// What is known of a game without the lint.
struct Known<'a> {
    game: &'a SmallGame,
    machine: &'a Machine,
    sure: &'a Truth,
    twins: &'a [Truth],
}

impl Known<'_> {
    fn comes_up(&self, truth: &Truth, (table, card): &Entry) -> bool {
        let has_own_row =
            |phase: &str| self.game.entries.contains(&(Some(phase.into()), card.clone()));
        let mut phases = truth.resolved.iter().filter(|it| it.1 == *card).map(|it| &it.0);
        phases.any(|phase| table.as_ref().map_or_else(|| !has_own_row(phase), |own| own == phase))
    }

    fn place(&self, (table, card): &Entry) -> &'static str {
        match table {
            Some(phase) if !self.sure.phases.contains(phase) => "in a phase that never begins",
            _ if card.ends_with(|last: char| last.is_ascii_digit()) => "in a table that is in use",
            _ if self.game.late.contains(&card.as_str()) => "named, and set aside at the start",
            _ => "named, and in the deck at the start",
        }
    }

    fn mistakes(&self, report: &Report, exhaustive: bool) -> Vec<String> {
        let mut mistakes = Vec::new();
        let mut judge = |name: String, verdict, happens: &dyn Fn(&Truth) -> bool| {
            let mistake = self.mistake(verdict, happens, exhaustive);
            mistakes.extend(mistake.map(|mistake| format!("{name} {mistake}")));
        };
        let mut missing = self.game.entries.clone();
        for card in &report.cards {
            let entry = (card.phase.clone(), card.card.clone());
            let [own, effect] = [card.landmark, card.effects[0]].map(|it| &report.verdicts[it]);
            let comes_up = |truth: &Truth| self.comes_up(truth, &entry);
            judge(format!("the effect of {}", title(&entry)), effect, &comes_up);
            // The log does not show a card being read, so only a proof can be held against it.
            if own.proof().is_some() {
                let is_chosen =
                    |truth: &Truth| entry.0.is_none() && truth.chosen.contains(&entry.1);
                judge(title(&entry), own, &|it| comes_up(it) || is_chosen(it));
            }
            missing.retain(|other| *other != entry);
        }
        for (id, landmark) in self.machine.program().landmarks.iter() {
            if let LandmarkKind::Phase(_) = landmark.kind {
                let begins = |truth: &Truth| truth.phases.contains(&landmark.name);
                judge(format!("phase {}", landmark.name), &report.verdicts[id], &begins);
            }
        }
        mistakes.extend(missing.iter().map(|entry| format!("{} has no verdict", title(entry))));
        mistakes
    }

    fn mistake(
        &self,
        verdict: &Verdict,
        happens: &dyn Fn(&Truth) -> bool,
        exhaustive: bool,
    ) -> Option<String> {
        match verdict {
            Verdict::Reached(_) if !happens(self.sure) => {
                Some("is called reached, but no game comes to it before prose".to_owned())
            }
            Verdict::Reached(witness) if self.sure.meets_prose => {
                let story = witness.story(self.machine);
                let mut after = story.iter().skip_while(|line| !line.contains(PROSE)).skip(1);
                after.next().map(|line| format!("has a witness that goes on after prose: {line}"))
            }
            Verdict::Unreachable(proof) if happens(self.sure) => {
                Some(format!("comes up, but is called unreachable: {}", proof.reason))
            }
            Verdict::Unreachable(proof) if self.twins.iter().any(happens) => Some(format!(
                "can come up after prose, but is called unreachable: {}",
                proof.reason
            )),
            Verdict::Unreachable(proof) if !exhaustive && proof.method == Method::Exhaustion => {
                Some("is proved by trying every game".to_owned())
            }
            Verdict::Reached(_) | Verdict::Unreachable(_) | Verdict::Unknown(_) => None,
        }
    }
}

fn title((phase, card): &Entry) -> String {
    phase.as_ref().map_or_else(|| card.clone(), |phase| format!("{phase} {card}"))
}

impl Trials {
    /// Adds up something over the games.
    pub fn sum(&self, count: impl Fn(&Trial) -> usize) -> usize {
        self.0.iter().map(count).sum()
    }

    /// How many games were small enough to be judged.
    pub fn judged(&self) -> usize {
        self.sum(|trial| usize::from(!trial.too_large))
    }

    /// How many dead cards were proved without exhaustive search, and how many there are.
    pub fn proved(&self) -> (usize, usize) {
        let dead = self.sum(|trial| trial.dead.len());
        (dead - self.sum(|trial| trial.unproved.len()), dead)
    }

    /// How many dead cards are in each sort of place.
    pub fn places(&self) -> BTreeMap<&'static str, usize> {
        let mut places = BTreeMap::new();
        for &place in self.0.iter().flat_map(|trial| &trial.dead) {
            *places.entry(place).or_default() += 1;
        }
        places
    }
}

impl Display for Trials {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (proved, dead) = self.proved();
        writeln!(f, "| Random games | Count |\n|---|---|")?;
        let mut row = |name: &str, count| writeln!(f, "| {name} | {count} |");
        row("Games judged", self.judged())?;
        row("Of those, games that come to prose", self.sum(|it| it.meets_prose.into()))?;
        row("Games too large to judge", self.0.len() - self.judged())?;
        row("Cards", self.sum(|it| it.cards))?;
        row("Wrong verdicts", self.sum(|it| it.wrong.len()))?;
        row("Dead cards", dead)?;
        for (place, count) in self.places() {
            row(&format!("Dead cards {place}"), count)?;
        }
        row("Dead cards proved without exhaustive search", proved)?;
        row("Cards unknown without exhaustive search", self.sum(|it| it.unknown[0]))?;
        row("Cards unknown with it", self.sum(|it| it.unknown[1]))
    }
}
