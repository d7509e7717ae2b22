//! Counts over many games.
//!
//! Totals are whole numbers, so they do not depend on the order of the games, and memory does not
//! grow with their number. Means are worked out only when they are asked for.

use std::ops::Range;

use playsheet_runtime::{Audience, Element, Game, Log, Outcome, Playout};

use crate::{game_seed, play_at_random};

/// How a run of games went. Sides and phases are listed by their numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OldTally<F> {
    /// The games played.
    pub games: u64,
    /// The games that each side won, alone or with others.
    pub wins: Vec<u64>,
    /// The games that several sides won together.
    pub shared: u64,
    /// The games that nobody won.
    pub draws: u64,
    /// The games that ran out of budget.
    pub unfinished: u64,
    /// The faults that ended games, in the order in which they first came up.
    pub faults: Vec<FaultCount<F>>,
    /// The games that reached each phase.
    pub phases: Vec<u64>,
    /// The games that came to prose, which only people can carry out.
    pub with_prose: u64,
    decisions: u64,
    steps: u64,
    /// Empty if the game keeps no score.
    scores: Vec<i128>,
    score_scale: i64,
}

/// One fault, over a run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FaultCount<F> {
    /// What went wrong.
    pub fault: F,
    /// The games that it ended.
    pub games: u64,
    /// The number of the first of them.
    pub first_game: u64,
}

/// Plays the games with these `numbers` from `start`, with every choice made at random.
pub fn simulate<G: Game>(
    start: &G,
    seed: u64,
    numbers: Range<u64>,
    is_prose: impl Fn(&G::Event) -> bool,
) -> OldTally<G::Fault> {
    let mut tally = OldTally::new(start);
    let mut reached = vec![false; tally.phases.len()];
    for number in numbers {
        let (mut game, mut prose) = (start.clone(), false);
        // The first phase opens the game.
        reached.iter_mut().enumerate().for_each(|(phase, reached)| *reached = phase == 0);
        let mut watch = Watch(|event: G::Event| match G::phase_begun(&event) {
            Some(phase) => reached[phase] = true,
            None => prose |= is_prose(&event),
        });
        let playout = play_at_random(&mut game, game_seed(seed, number), &mut watch);

        tally.add(number, &game, &playout);
        tally.with_prose += u64::from(prose);
        for (games, &reached) in tally.phases.iter_mut().zip(&reached) {
            *games += u64::from(reached);
        }
    }
    tally
}

/// A log that looks at each event and keeps none.
struct Watch<W>(W);

impl<E, W: FnMut(E)> Log<E> for Watch<W> {
    fn record(&mut self, event: E, _: Audience) {
        self.0(event);
    }
}

impl<F: Copy + Eq> OldTally<F> {
    fn new<G: Game<Fault = F>>(start: &G) -> Self {
        Self {
            games: 0,
            wins: vec![0; start.sides().len()],
            shared: 0,
            draws: 0,
            unfinished: 0,
            faults: Vec::new(),
            phases: vec![0; start.phase_names().count()],
            with_prose: 0,
            decisions: 0,
            steps: 0,
            scores: start.sides().iter().filter_map(|side| start.score(side)).map(|_| 0).collect(),
            score_scale: start.score_scale(),
        }
    }

    fn add<G: Game<Fault = F>>(&mut self, number: u64, end: &G, playout: &Playout<G::Side, F>) {
        self.games += 1;
        self.decisions += playout.decisions;
        self.steps += playout.steps;
        for side in playout.outcome.winners().iter() {
            self.wins[side.index()] += 1;
        }
        for (total, side) in self.scores.iter_mut().zip(end.sides().iter()) {
            *total += i128::from(end.score(side).unwrap_or_default());
        }
        match playout.outcome {
            Outcome::Won(_) => {}
            Outcome::Shared(_) => self.shared += 1,
            Outcome::Draw => self.draws += 1,
            Outcome::Unfinished => self.unfinished += 1,
            Outcome::Fault(fault) => {
                match self.faults.iter_mut().find(|seen| seen.fault == fault) {
                    Some(seen) => seen.games += 1,
                    None => self.faults.push(FaultCount { fault, games: 1, first_game: number }),
                }
            }
        }
    }

    /// The games that any fault ended.
    pub fn faulted(&self) -> u64 {
        self.faults.iter().map(|count| count.games).sum()
    }

    /// The decisions in an average game.
    pub fn mean_decisions(&self) -> f64 {
        self.mean(self.decisions.into())
    }

    /// The steps in an average game.
    pub fn mean_steps(&self) -> f64 {
        self.mean(self.steps.into())
    }

    /// Each side's score at the end of an average game, or nothing if no score is kept.
    pub fn mean_scores(&self) -> impl Iterator<Item = f64> {
        self.scores.iter().map(|&total| self.mean(total) / self.score_scale as f64)
    }

    fn mean(&self, total: i128) -> f64 {
        total as f64 / self.games.max(1) as f64
    }
}
