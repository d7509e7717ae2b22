//! What the end of a game is worth to a side, in fixed point.
//!
//! Winning comes first, since in some games a low score is good. Scores stand in for it while no
//! game of a search has had a winner, as when the end is too far off, or nobody ever wins.

use crate::{Element, Game, Outcome};

/// The worth of a sure win.
pub(super) const ONE: u64 = 1 << 16;

/// What one game gave a side, or the sum over several.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Reward {
    /// A win is [`ONE`], and it is divided among those who share it or draw.
    wins: u64,
    /// How far the side's score was above the others', summed over them.
    lead: i128,
}

impl Reward {
    pub(super) fn of<G: Game>(
        side: G::Side,
        end: &G,
        outcome: &Outcome<G::Side, G::Fault>,
    ) -> Self {
        let (winners, others) = (outcome.winners(), end.sides().without(side));
        let wins = match winners.len() as u64 {
            // With nobody to share it with, a draw would be worth as much as a win.
            0 if others.is_empty() => 0,
            0 => ONE / (others.len() as u64 + 1),
            count => u64::from(winners.contains(side)) * ONE / count,
        };
        let score = |side| i128::from(end.score(side).unwrap_or(0));
        let theirs: i128 = others.iter().map(score).sum();
        Self { wins, lead: score(side) * others.len().max(1) as i128 - theirs }
    }

    pub(super) fn add(&mut self, other: Self) {
        self.wins += other.wins;
        self.lead += other.lead;
    }
}

/// Turns rewards into worths from 0 to [`ONE`], by what a search has seen so far.
#[derive(Debug)]
pub(super) struct Scale {
    by_wins: bool,
    ignores_wins: bool,
    /// The lowest and highest lead of each side.
    leads: [Option<(i128, i128)>; 32],
}

impl Scale {
    pub(super) fn new(ignores_wins: bool) -> Self {
        Self { by_wins: false, ignores_wins, leads: [None; 32] }
    }

    pub(super) fn see(&mut self, side: impl Element, reward: Reward, has_winner: bool) {
        self.by_wins |= has_winner && !self.ignores_wins;
        let (low, high) = self.leads[side.index()].get_or_insert((reward.lead, reward.lead));
        (*low, *high) = (reward.lead.min(*low), reward.lead.max(*high));
    }

    /// The mean worth of a side's `games`, at least one, whose rewards add up to `sum`.
    pub(super) fn mean(&self, side: impl Element, sum: Reward, games: u32) -> u64 {
        match self.leads[side.index()] {
            Some((low, high)) if !self.by_wins && low < high => {
                let games = i128::from(games);
                ((sum.lead - low * games) * i128::from(ONE) / ((high - low) * games)) as u64
            }
            _ => sum.wins / u64::from(games),
        }
    }
}
