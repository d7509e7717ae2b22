//! Counts over many games.
//!
//! They are whole numbers and names, so they do not depend on the engine or on the order of the
//! games, tallies of parts add up to exactly the tally of the whole, and memory does not grow with
//! the number of games. A total stops at its type's limit, since one read from a file may be
//! anything.

use crate::{Games, Histogram};

/// How a run of games went. Everything is listed in the order of the rules.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Tally {
    /// The games that were played. A run that was stopped lacks some of its plan's.
    pub played: Games,
    /// How each side did.
    pub sides: Vec<SideTally>,
    /// How many parts of a score make a whole point.
    pub score_scale: i64,
    /// The games that several sides won together.
    pub shared: u64,
    /// The games that nobody won.
    pub draws: u64,
    /// The games that ran out of budget.
    pub unfinished: u64,
    /// The faults that ended games, in the order of their first games.
    pub faults: Vec<FaultTally>,
    /// The decisions of all the games.
    pub decisions: u64,
    /// The steps of all the games.
    pub steps: u64,
    /// The phases, if the game has any.
    pub phases: Vec<PhaseTally>,
    /// The games that came to prose, which only people can carry out.
    pub with_prose: u64,
    /// More, if the plan asked for it.
    pub details: Option<Details>,
}

/// One side, over a run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SideTally {
    /// Its name.
    pub name: String,
    /// The games that it won, alone or with others.
    pub wins: u64,
    /// The sum of its final scores, in parts of [`Tally::score_scale`], if the game keeps any.
    pub score: Option<i128>,
}

/// One fault, over a run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct FaultTally {
    /// What went wrong, and on which line.
    pub message: String,
    /// The games that it ended.
    pub games: u64,
    /// The lowest number among them.
    pub first_game: u64,
}

/// One phase, over a run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PhaseTally {
    /// Its name.
    pub name: String,
    /// The games that reached it.
    pub games: u64,
}

/// What takes time to count.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Details {
    /// When games ended.
    pub length: Timing,
    /// When each of [`Tally::phases`] first began, in the games that reached it.
    pub phase_starts: Vec<Timing>,
    /// Each card of each deck whose cards are chosen or resolved.
    pub cards: Vec<CardTally>,
    /// Each piece of each roster.
    pub pieces: Vec<PieceTally>,
}

/// How far games had gone when something happened.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Timing {
    /// By the decisions made.
    pub decisions: Histogram,
    /// By the steps played to their end.
    pub steps: Histogram,
}

/// One card, over a run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CardTally {
    /// The name of its deck.
    pub deck: String,
    /// Its name.
    pub name: String,
    /// One count for each of [`Tally::phases`], or just one if the game has no phases.
    pub by_phase: Vec<CardCount>,
}

/// How often a card came up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CardCount {
    /// The times that a side chose it.
    pub chosen: u64,
    /// The times that it was resolved.
    pub resolved: u64,
    /// Those of them when its effect skipped an action, whose piece was out of play, and took
    /// no piece out of play itself.
    pub wasted: u64,
}

/// One piece, over a run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PieceTally {
    /// The name of its roster.
    pub roster: String,
    /// Its name.
    pub name: String,
    /// The games at whose end it was in play.
    pub survived: u64,
}

impl Tally {
    /// How many games were played.
    pub fn games(&self) -> u64 {
        self.played.count()
    }

    /// The games that any fault ended.
    pub fn faulted(&self) -> u64 {
        self.faults.iter().fold(0, |sum, fault| sum.saturating_add(fault.games))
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
        let totals = self.sides.iter().filter_map(|side| side.score);
        totals.map(|total| self.mean(total) / self.score_scale as f64)
    }

    fn mean(&self, total: i128) -> f64 {
        total as f64 / self.games().max(1) as f64
    }
}
