//! Who knows each value as the game is played. Logs, undo and resampling all read this one account.
//!
//! A variable says who sees it. For every other value, such as an argument, a `let` or what a delay
//! remembers, the program itself keeps a *shadow*: the set of viewers from whom the value is hidden.
//! A value is hidden from whoever cannot see a part of it, and from whoever does not know a test
//! that chose it. It stops being hidden when it is revealed, or stored where it can be seen.
//!
//! | File | Does |
//! |---|---|
//! | [`signs`], [`told`] | Find what some code does in the open, and which values it is sure to show |
//! | [`plan`] | Decides which shadows are worth keeping, from a survey by [`track`] |
//! | [`prepare`], [`gather`], [`merge`] | Give each secret one local, so that it can be dealt again |
//! | [`track`] | Adds the shadows, and keeps each line of the log from those who must not read it |
//! | [`hold`] | Moves the secret locals that outlast a pause into the state |
//! | [`memory`] | Keeps what each side has learnt about the hidden piles |
//! | [`resample`] | Deals again all that a side does not know |
//!
//! What a rule does in the open, such as ending the game, moving a card or asking, is never hidden,
//! even when a secret decided it. `leaks` proves that no list of choices depends on a secret.

mod facts;
mod gather;
mod hold;
mod memory;
mod merge;
mod piles;
mod plan;
mod prepare;
mod reads;
mod resample;
mod signs;
mod source;
mod told;
mod track;
mod viewers;

use std::collections::BTreeMap;

use playsheet_ir::{DomainId, EventId, FunctionId, LocalId, Summary, VarId};
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use piles::{Marker, Passage};
pub(crate) use signs::{Signs, is_sentence};
pub(crate) use told::{Patience, Told};
pub(crate) use viewers::Viewers;

use crate::checker::Checker;
use facts::{Facts, unread_picks};
use memory::Memory;
use track::Store;

/// What lowering notes for these passes, and what they share.
#[derive(Default)]
pub(crate) struct Knowledge {
    /// Whose knowledge is followed.
    pub viewers: Viewers,
    /// The empty functions whose calls mark what happens to hidden piles.
    pub markers: FxHashMap<FunctionId, Marker>,
    /// The tests that are made whenever the game settles: of triggers, endings and phases.
    pub watchers: Vec<FunctionId>,
    /// For each trigger: its test, what it has fired for, and what it is due for.
    pub triggers: Vec<(FunctionId, VarId, VarId)>,
    /// The events that name a card as it changes pile.
    pub moves: FxHashSet<EventId>,
    /// The locals that get a pick, or a callee's, which ends up in a secret.
    pub secret_picks: FxHashSet<(FunctionId, LocalId)>,
    memories: BTreeMap<DomainId, Memory>,
}

impl Checker<'_> {
    /// Adds the shadows, the memories and the function that resamples.
    pub(crate) fn follow_knowledge(&mut self) {
        if self.knowledge.viewers != Viewers::Nobody && !self.has_errors() {
            let game = self.program.setup.into_iter().chain(self.program.sequence);
            let (functions, summary) =
                (self.program.callees_first(game), Summary::new(&self.program));
            let hides = self.program.has_secrets()
                || !unread_picks(&self.program, &summary, &functions).is_empty();
            let store = if hides { self.add_shadows(&functions) } else { Store::default() };
            self.assemble_resampling(&store);
        }
        let markers = std::mem::take(&mut self.knowledge.markers);
        self.drop_if_empty(markers.into_keys());
    }

    fn add_shadows(&mut self, functions: &[FunctionId]) -> Store {
        // A survey needs to know which tests may be secret, which only an earlier survey can say.
        let facts = Facts::new(self, functions);
        let rough = self.survey(functions, &facts, None);
        self.prepare_secret_locals(functions, &facts, &rough);
        let facts = Facts::new(self, functions);
        let rough = self.survey(functions, &facts, None);
        let plan = self.survey(functions, &facts, Some(&rough));
        plan.decks.iter().for_each(|&deck| self.add_memory(deck));
        let store = self.track(functions, &facts, &rough, &plan);
        self.hold_secret_locals(functions, &store);
        self.note_memories_before_branches();
        store
    }
}
