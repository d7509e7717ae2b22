//! Finds games that come to landmarks, faults and endless play.

use playsheet_interp::Machine;
use playsheet_ir::{FaultId, LandmarkId, Value, VarId};

/// A game, from its start to something that happens in it.
#[derive(Clone, Debug)]
pub struct Witness {}

impl Witness {
    /// Its options, draws, rolls and choices, on one line.
    pub fn summary(&self, _machine: &Machine) -> String {
        String::new()
    }

    /// What happens in it, a sentence to a line.
    pub fn story(&self, _machine: &Machine) -> Vec<String> {
        Vec::new()
    }
}

/// What has not been proved impossible.
pub(crate) struct Wanted {
    pub landmarks: Vec<LandmarkId>,
    pub faults: Vec<FaultId>,
}

/// All that has been found so far. Each method may be called several times, and goes on from what
/// the others found. `tell` is called often, with the number of landmarks that have been seen.
pub(crate) struct Search<'m> {
    _machine: &'m Machine,
}

impl<'m> Search<'m> {
    pub(crate) fn new(machine: &'m Machine, _pinned: &[(VarId, Value)]) -> Self {
        Search { _machine: machine }
    }

    /// Plays cheaply, for as long as that keeps finding landmarks.
    pub(crate) fn sample(&mut self, _effort: u64, _tell: &mut dyn FnMut(usize)) {}

    /// Steers games toward what is wanted and has not been seen.
    pub(crate) fn steer(&mut self, _wanted: &Wanted, _effort: u64, _tell: &mut dyn FnMut(usize)) {}

    /// Tries every game under every option that is not pinned. Gives the number of positions if it
    /// saw them all and none led to prose, so that what it has not seen cannot happen.
    pub(crate) fn exhaust(&mut self, _effort: u64, _tell: &mut dyn FnMut(usize)) -> Option<u64> {
        None
    }

    /// Whether some game has come to a landmark.
    pub(crate) fn has_seen(&self, _landmark: LandmarkId) -> bool {
        false
    }

    /// A short game that comes to a landmark, which has been replayed from the start.
    pub(crate) fn witness(&self, _landmark: LandmarkId) -> Option<Witness> {
        None
    }

    /// What has been tried, as the end of "no game was found in …".
    pub(crate) fn tried(&self) -> String {
        String::new()
    }
}
