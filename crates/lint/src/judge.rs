//! Decides what to try, and in what order.

use playsheet_interp::Machine;
use playsheet_ir::{Arena, LandmarkId, Program};

use crate::search::{Search, Wanted};
use crate::{Progress, Settings, Verdict};

/// All that the lints go by.
pub(crate) struct Evidence<'m> {
    pub machine: &'m Machine,
    pub program: &'m Program,
    pub verdicts: Arena<LandmarkId, Verdict>,
    pub search: Search<'m>,
}

pub(crate) fn judge<'m>(
    machine: &'m Machine,
    settings: &Settings,
    progress: &mut dyn FnMut(Progress),
) -> Evidence<'m> {
    let program = machine.program();
    let mut search = Search::new(machine, &settings.pinned);
    let wanted = Wanted {
        landmarks: program.landmarks.ids().collect(),
        faults: program.faults.ids().collect(),
    };
    let total = program.landmarks.len();
    let mut tell = |decided| progress(Progress { doing: "looking for games", decided, total });
    search.sample(settings.effort, &mut tell);
    search.steer(&wanted, settings.effort, &mut tell);
    let exhausted = settings.exhaustive && search.exhaust(settings.effort, &mut tell).is_some();
    let verdict = |id| match search.witness(id) {
        Some(witness) => Verdict::Reached(witness),
        None if exhausted => Verdict::Unreachable(crate::Proof {
            reason: "no game comes to it".into(),
            causes: Vec::new(),
            method: crate::Method::Exhaustion,
            follows: false,
        }),
        None => Verdict::Unknown(search.tried()),
    };
    let verdicts = program.landmarks.ids().map(verdict).collect();
    Evidence { machine, program, verdicts, search }
}
