//! Adds the tallies of different games of one ruleset.

use crate::{Details, FaultTally, Tally, Timing};

/// Why two tallies cannot be added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mismatch {
    /// Some game is in both.
    Overlap,
    /// They have different sides, phases, cards or pieces, or only one has details.
    Shape,
}

impl Tally {
    /// Adds other games, so that this is the tally of one run that played them all.
    ///
    /// # Errors
    /// If the two do not fit together. This one is then unchanged.
    pub fn merge(&mut self, other: &Self) -> Result<(), Mismatch> {
        if self.shape() != other.shape() {
            return Err(Mismatch::Shape);
        }
        self.played = self.played.joined(&other.played).ok_or(Mismatch::Overlap)?;
        self.absorb(other);
        Ok(())
    }

    /// All that does not depend on the games.
    fn shape(&self) -> impl Eq {
        fn each<'a, T, S>(items: &'a [T], shape: impl Fn(&'a T) -> S) -> Vec<S> {
            items.iter().map(shape).collect()
        }
        let details = self.details.as_ref().map(|details| {
            let cards = each(&details.cards, |card| (&card.deck, &card.name, card.by_phase.len()));
            let pieces = each(&details.pieces, |piece| (&piece.roster, &piece.name));
            (details.phase_starts.len(), cards, pieces)
        });
        let sides = each(&self.sides, |side| (&side.name, side.score.is_some()));
        (sides, self.score_scale, each(&self.phases, |phase| &phase.name), details)
    }

    /// Adds every count of a tally of the same shape.
    pub(crate) fn absorb(&mut self, other: &Self) {
        for (side, other) in self.sides.iter_mut().zip(&other.sides) {
            add(&mut side.wins, other.wins);
            if let (Some(total), Some(other)) = (&mut side.score, other.score) {
                *total = total.saturating_add(other);
            }
        }
        add(&mut self.shared, other.shared);
        add(&mut self.draws, other.draws);
        add(&mut self.unfinished, other.unfinished);
        add(&mut self.decisions, other.decisions);
        add(&mut self.steps, other.steps);
        add(&mut self.with_prose, other.with_prose);
        other.faults.iter().for_each(|fault| self.add_fault(fault));
        for (phase, other) in self.phases.iter_mut().zip(&other.phases) {
            add(&mut phase.games, other.games);
        }
        if let (Some(details), Some(other)) = (&mut self.details, &other.details) {
            details.absorb(other);
        }
    }

    /// Faults that read alike count as one, since only some engines can tell them apart.
    pub(crate) fn add_fault(&mut self, fault: &FaultTally) {
        match self.faults.iter_mut().find(|seen| seen.message == fault.message) {
            Some(seen) => {
                add(&mut seen.games, fault.games);
                seen.first_game = seen.first_game.min(fault.first_game);
            }
            None => self.faults.push(fault.clone()),
        }
        self.faults.sort_by_key(|fault| fault.first_game);
    }
}

impl Details {
    fn absorb(&mut self, other: &Self) {
        self.length.absorb(&other.length);
        for (start, other) in self.phase_starts.iter_mut().zip(&other.phase_starts) {
            start.absorb(other);
        }
        for (card, other) in self.cards.iter_mut().zip(&other.cards) {
            for (count, other) in card.by_phase.iter_mut().zip(&other.by_phase) {
                add(&mut count.chosen, other.chosen);
                add(&mut count.resolved, other.resolved);
                add(&mut count.wasted, other.wasted);
            }
        }
        for (piece, other) in self.pieces.iter_mut().zip(&other.pieces) {
            add(&mut piece.survived, other.survived);
        }
    }
}

impl Timing {
    fn absorb(&mut self, other: &Self) {
        self.decisions.merge(&other.decisions);
        self.steps.merge(&other.steps);
    }
}

fn add(total: &mut u64, more: u64) {
    *total = total.saturating_add(more);
}
