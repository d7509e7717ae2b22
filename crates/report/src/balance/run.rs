//! The games of one ruleset with one value of each option.

use playsheet_sim::{CardCount, FaultTally, Tally, Timing};

use crate::statistics::{Estimate, share};

/// Many games under the same rules and options.
#[derive(Clone, Debug)]
pub struct Run {
    /// How they went.
    pub tally: Tally,
    /// A command that plays the same games.
    pub command: String,
}

/// A way for a game to end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// This side won, alone or with others.
    Won(String),
    /// Several sides won.
    Shared,
    /// Nobody won.
    Drawn,
    /// It was cut off.
    Unfinished,
    /// A fault ended it.
    Fault,
}

impl Ending {
    /// Those that name no side.
    pub const UNWON: [Self; 4] = [Self::Shared, Self::Drawn, Self::Unfinished, Self::Fault];
}

/// A card, in one phase if the game has phases.
#[derive(Clone, Copy, Debug)]
pub struct Card<'a> {
    /// Its deck.
    pub deck: &'a str,
    /// The phase.
    pub phase: Option<&'a str>,
    /// Its name.
    pub name: &'a str,
    /// How many times a side chose it, in all the games.
    pub chosen: u64,
    /// How many times it was resolved, in all the games.
    pub times: u64,
    /// How many of those times it was wasted on a piece out of play.
    pub wasted: u64,
}

impl Card<'_> {
    /// What a reader must know if some card was neither chosen nor resolved.
    pub const UNCOUNTED: &'static str = "A card that is neither chosen nor resolved may still be read \
        where it lies. `playsheet lint` says which cards can never come into play.";

    /// How many times it was chosen or resolved.
    pub fn uses(&self) -> u64 {
        self.chosen.saturating_add(self.times)
    }

    /// The share of its times that were wasted.
    pub fn waste(&self) -> f64 {
        self.wasted as f64 / self.times.max(1) as f64
    }
}

impl Run {
    /// How many games were played.
    pub fn games(&self) -> u64 {
        self.tally.games()
    }

    /// Each side, and the games that it won.
    pub fn wins(&self) -> impl Iterator<Item = (&str, u64)> {
        self.tally.sides.iter().map(|side| (side.name.as_str(), side.wins))
    }

    /// Each side and its average score, if one is kept.
    pub fn mean_scores(&self) -> impl Iterator<Item = (&str, f64)> {
        self.wins().map(|(side, _)| side).zip(self.tally.mean_scores())
    }

    /// Every way that its games could end.
    pub fn endings(&self) -> impl Iterator<Item = Ending> {
        self.wins().map(|(side, _)| Ending::Won(side.into())).chain(Ending::UNWON)
    }

    /// The games that ended so. There is no count for a side that these rules do not have.
    pub fn count(&self, ending: &Ending) -> Option<u64> {
        match ending {
            Ending::Won(side) => self.wins().find(|it| it.0 == side).map(|it| it.1),
            Ending::Shared => Some(self.tally.shared),
            Ending::Drawn => Some(self.tally.draws),
            Ending::Unfinished => Some(self.tally.unfinished),
            Ending::Fault => Some(self.tally.faulted()),
        }
    }

    /// The share of the games that ended so.
    pub fn share(&self, ending: &Ending) -> Option<Estimate> {
        self.count(ending).map(|count| share(count, self.games()))
    }

    /// A count over all the games, for an average one.
    pub fn per_game(&self, count: u64) -> f64 {
        count as f64 / self.games().max(1) as f64
    }

    /// The command that shows a game which a fault ended.
    pub fn replay(&self, fault: &FaultTally) -> String {
        format!("{} --game {}", self.command, fault.first_game)
    }

    /// Each phase and when it began, if details were gathered.
    pub fn phases(&self) -> impl Iterator<Item = (&str, &Timing)> {
        let starts = self.tally.details.iter().flat_map(|details| &details.phase_starts);
        self.tally.phases.iter().map(|phase| phase.name.as_str()).zip(starts)
    }

    /// The cards, by deck and then by phase. A deck is left out of a phase that never used it.
    pub fn cards(&self) -> Vec<Card<'_>> {
        let all = self.tally.details.as_ref().map_or(&[][..], |details| &details.cards);
        let mut cards = Vec::new();
        for deck in all.chunk_by(|a, b| a.deck == b.deck) {
            let is_used =
                |&at: &usize| deck.iter().any(|card| card.by_phase[at] != CardCount::default());
            for at in (0..deck[0].by_phase.len()).filter(is_used) {
                cards.extend(deck.iter().map(|card| Card {
                    deck: &card.deck,
                    phase: self.tally.phases.get(at).map(|phase| phase.name.as_str()),
                    name: &card.name,
                    chosen: card.by_phase[at].chosen,
                    times: card.by_phase[at].resolved,
                    wasted: card.by_phase[at].wasted,
                }));
            }
        }
        cards
    }
}
