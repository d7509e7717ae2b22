//! Taking a choice back, without letting that show a secret.
//!
//! Dice and draws are made afresh after an undo, so where nothing is hidden any choice can be taken
//! back. Where something is, what followed the choice may have told its maker about it. The rules log
//! a disclosure wherever they act on a value, with the sides that it was hidden from. The choice can be
//! taken back only if there has been none for its maker, and nothing has been rolled, drawn or chosen.

use playsheet_interp::{Pause, Side};
use playsheet_runtime::{Outcome, Turn};
use playsheet_source::Refusal;

use crate::Session;
use crate::position::Mover;

impl<'m> Session<'m> {
    /// Goes back to just before the last choice of one of these sides, or in umpire mode before
    /// the last thing that was entered. Whatever bots have done since goes too.
    pub fn undo(&mut self, sides: &[Side]) -> Result<(), Refusal> {
        if self.seats.umpire && !self.ahead.is_empty() && self.is_in_mid_throw() {
            self.undo_in_throw();
            return Ok(());
        }
        let is_persons = |by| match by {
            Mover::Side(side) => self.seats.bot(side).is_none(),
            Mover::Table => self.seats.umpire,
            Mover::Fate | Mover::Time => false,
        };
        let pause = self.at.passed.iter().rposition(|mark| is_persons(mark.by));
        let pause = pause.ok_or_else(|| Refusal::new("there is nothing to undo", "play on"))?;
        if let Mover::Side(side) = self.at.passed[pause].by
            && !self.seats.umpire
        {
            if !sides.contains(&side) {
                return Err(Refusal::new(
                    "the last choice was another player's",
                    "only they can take it back",
                ));
            }
            if self.may_have_learnt(side, pause) {
                let help = "in a game with secrets, a choice stands once anything has come of it";
                return Err(Refusal::new("that choice cannot be taken back", help));
            }
        }
        self.rewind(pause);
        self.ahead.clear();
        Ok(())
    }

    /// Takes back the dice of an unfinished throw, or a correction that was made after them.
    fn undo_in_throw(&mut self) {
        let dice = std::mem::take(&mut self.ahead);
        if self.corrections_in_throw > 0 {
            self.corrections_in_throw -= 1;
            self.rewind(self.at.passed.len() - 1);
            self.ahead = dice;
        }
    }

    fn may_have_learnt(&self, side: Side, pause: usize) -> bool {
        let (mark, journal) = (self.at.passed[pause], &self.at.journal);
        let hides = self.at.book.program().has_secrets() || journal.was_in_branch(mark.logged);
        let has_gone_on = self.at.played.len() > mark.played + 1
            || journal.has_branched_since(mark.logged)
            || matches!(self.at.pause, Pause::Turn(Turn::Over(Outcome::Fault(_))));
        (hides && has_gone_on) || journal.has_disclosed_since(mark.logged, side)
    }
}
