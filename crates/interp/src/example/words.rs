//! How a failed example tells of the game.

use std::fmt;

use playsheet_ir::{FaultId, MAX_OPERATIONS, Span};
use playsheet_runtime::{Game as _, Outcome, Turn};
use playsheet_source::{Diagnostic, list};

use super::{Runner, Task, failure};
use crate::Action;
use crate::stamina::MAX_ACTIONS;

/// Points at a place in the rules too, unless that is where the failure is already.
pub(super) fn also(failure: Diagnostic, place: Span, note: &str) -> Diagnostic {
    let own = failure.span();
    let overlaps = own.file == place.file && own.start < place.end && place.start < own.end;
    if overlaps || place.start == place.end { failure } else { failure.also(place, note) }
}

impl Runner<'_, '_> {
    /// Where the game stands, as a clause.
    pub(super) fn situation(&self) -> String {
        let name = |side| self.game.side_name(side).to_owned();
        match self.game.turn() {
            None => "the game is going on, and nobody is being asked".to_owned(),
            Some(Turn::Decide(side)) if matches!(self.interrupted, Some(Task::SetUp(_))) => {
                format!("`setup` is waiting for {} to choose", name(side))
            }
            Some(Turn::Decide(side)) => format!("the game is waiting for {} to choose", name(side)),
            Some(Turn::Over(Outcome::Draw)) => "the game has ended with no winner".to_owned(),
            Some(Turn::Over(Outcome::Unfinished)) => "the game was left unfinished".to_owned(),
            Some(Turn::Over(Outcome::Fault(fault))) => {
                format!("the game has stopped on a fault, {fault}")
            }
            Some(Turn::Over(won @ (Outcome::Won(_) | Outcome::Shared(_)))) => {
                format!("the game has been won by {}", list(won.winners().iter().map(name), "and"))
            }
        }
    }

    fn choices(&self) -> String {
        // Only the first few of what may be millions are put into words.
        let quoted = |action| fmt::from_fn(move |f| write!(f, "`{action}`"));
        list(self.game.legal_actions().map(quoted), "or")
    }

    pub(super) fn how_to_choose(&self) -> String {
        format!("before this line, add `choose` with {}", self.choices())
    }

    /// A failure that also points at the decision that is waiting, if one is.
    pub(super) fn at_decision(&self, span: Span, message: String) -> Diagnostic {
        let asked = self.game.waiting().map_or(span, |ask| ask.span);
        also(failure(span, message), asked, "asked here")
    }

    pub(super) fn unanswered(&self) -> Diagnostic {
        let message = format!("this line cannot be played: {}", self.situation());
        self.at_decision(self.line, message).help(self.how_to_choose())
    }

    pub(super) fn illegal(&self, span: Span, action: &Action<'_>) -> Diagnostic {
        let message = format!("`{action}` cannot be chosen at this point");
        self.at_decision(span, message).help(format!(
            "{} from {}",
            self.situation(),
            self.choices()
        ))
    }

    pub(super) fn faulted(&self, fault: FaultId) -> Diagnostic {
        let fault = &self.machine.program.faults[fault];
        let message = format!("the game stops on a fault: {}", fault.message);
        also(failure(self.line, message), fault.span, "the fault is here")
    }

    pub(super) fn setup_faulted(&self, fault: FaultId) -> Diagnostic {
        let fault = &self.machine.program.faults[fault];
        let message = format!("`setup` stops on a fault: {}", fault.message);
        also(failure(self.title, message), fault.span, "the fault is here")
            .help("mend `setup`, which runs before the lines of every example, `given` included")
    }

    pub(super) fn setup_unfinished(&self) -> Diagnostic {
        failure(self.title, "`setup` runs on for too long, and is left unfinished")
            .help("look in it for a `repeat` that never stops, or for loops inside loops")
    }

    pub(super) fn unfinished(&self) -> Diagnostic {
        if self.game.stamina.is_spent() {
            let message = format!(
                "this is too much work: the limit is {MAX_OPERATIONS} operations at a stretch, and {MAX_ACTIONS} choices at once"
            );
            return failure(self.line, message).help(
                "look for loops inside loops, or for rules that each use the next several times",
            );
        }
        if self.machine.program.sequence.is_none() && self.budget.clone().tick() {
            return failure(
                self.line,
                "there is no step to play, because the rules have no `sequence`",
            )
            .help("add a `sequence { step Turn { … } }`, or call an action instead of `play`");
        }
        failure(self.line, "the game runs on for too long, and is left unfinished")
            .help("look for a `repeat` that never stops, or play fewer steps")
    }
}
