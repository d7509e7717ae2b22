//! Finds games that come to landmarks, faults and endless play.
//!
//! The same rules must give the same findings everywhere, so seeds are fixed and work is counted in
//! instructions. A game is never played past prose.
//!
//! Every search plays through one `player`, which records the shortest game to each goal in a
//! `trail`, and notes `leads`. `steer` plays at random in some `style`, and then follows the leads.
//! `exhaust` tries all the `outcomes` of every fork. Each ends by having `race` and `shorten` cut down
//! what it found, and a `witness` is what is left, played once more from the start.

mod exhaust;
mod leads;
mod options;
mod outcomes;
mod player;
mod race;
mod reply;
mod script;
mod shorten;
mod steer;
mod style;
mod trail;
mod witness;

use playsheet_interp::Machine;
use playsheet_ir::{FaultId, LandmarkId, Value, VarId};

use self::outcomes::Outcomes;
use self::player::{LONGEST_RUN, Player};
use self::style::Improviser;
pub use self::witness::{Goal, Step, Witness};

/// What has not been proved impossible.
pub(crate) struct Wanted {
    pub landmarks: Vec<LandmarkId>,
    pub faults: Vec<FaultId>,
}

/// All that has been found so far. Each method may be called several times, and goes on from what
/// the others found. `tell` is called often, with the number of landmarks that have been seen.
pub(crate) struct Search<'m> {
    player: Player<'m>,
    improviser: Improviser,
    outcomes: Outcomes<'m>,
    /// How many stretches of random play there have been.
    games: u64,
    /// How many positions the last exhaustive search met.
    positions: u64,
    /// Whether every game has been tried, as far as its end or its first prose.
    pub is_complete: bool,
}

impl<'m> Search<'m> {
    pub(crate) fn new(machine: &'m Machine, pinned: &[(VarId, Value)]) -> Self {
        Search {
            player: Player::new(machine, pinned),
            improviser: Improviser::new(),
            outcomes: Outcomes::default(),
            games: 0,
            positions: 0,
            is_complete: false,
        }
    }

    /// Whether some game has come to a landmark.
    pub(crate) fn has_seen(&self, landmark: LandmarkId) -> bool {
        self.player.records.contains_key(&Goal::Landmark(landmark))
    }

    /// Whether some game has come to prose.
    pub(crate) fn has_met_prose(&self) -> bool {
        self.player.has_met_prose
    }

    /// A short game that comes to a landmark, which has been replayed from the start.
    pub(crate) fn witness(&self, landmark: LandmarkId) -> Option<Witness> {
        self.witness_of(Goal::Landmark(landmark))
    }

    /// The same, for any goal.
    pub(crate) fn witness_of(&self, goal: Goal) -> Option<Witness> {
        let Player { machine, options, trail, records, longest_run, .. } = &self.player;
        let (changes, replies) = trail.path(None, records.get(&goal)?.node);
        let game = (options.with(&changes), replies);
        let witness = Witness::replay(machine, game, goal, *longest_run, None);
        debug_assert!(witness.is_some(), "the game on record for {goal:?} does not come to it");
        witness
    }

    /// What has been tried, as the end of "no game was found in …".
    pub(crate) fn tried(&self) -> String {
        let Search { games, positions, .. } = *self;
        if self.player.machine.program().sequence.is_none() {
            return "the set-up, which is all that runs without a `sequence`".into();
        }
        let mut tried = match (self.is_complete, positions) {
            (true, _) => "all the games that there are".into(),
            (false, 0) => format!("{games} random and steered tries"),
            (false, _) => {
                format!("{games} random and steered tries, nor in the first {positions} positions")
            }
        };
        if self.has_met_prose() {
            tried += ", each as far as its first prose";
        }
        tried
    }

    fn prepare(&mut self, effort: u64, is_curious: bool) {
        let longest_run = LONGEST_RUN.saturating_mul(effort).min(u64::MAX / 4);
        self.player.longest_run = self.player.longest_run.max(longest_run);
        self.player.is_curious = is_curious;
    }

    /// What will have been spent after so much more work.
    fn limit(&self, work: u64, effort: u64) -> u64 {
        self.player.spent.saturating_add(work.saturating_mul(effort))
    }
}
