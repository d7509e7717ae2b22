//! Taking a choice back, without letting that show a secret.
//!
//! Dice and draws are made afresh after an undo, so where nothing is hidden any choice can be taken
//! back. Where something is, what followed the choice may have told its maker about it. The choice
//! can then be taken back only if nothing has been rolled, drawn or chosen since, and its maker
//! would have seen just the same however the secrets had been dealt.

use playsheet_interp::{Action, Game, Pause, Side, View, Viewer};
use playsheet_runtime::{Budget, Entry, Game as _, Seeded, Turn};
use playsheet_source::Refusal;

use crate::Session;
use crate::cells::hides_state;
use crate::journal::{Journal, Told};
use crate::position::Mover;

/// How many deals of the secrets must all look the same. They depend on the side's view alone, so
/// a refusal tells it nothing either.
const DEALS: usize = 256;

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
        let (mark, program) = (self.at.passed[pause], self.at.book.program());
        let mut before = Session::new(self.at.book, self.options.clone(), Default::default(), 0);
        before.ahead = self.at.played[..mark.played].iter().cloned().collect();
        before.rewind(pause);
        let before = before.game();

        let hides_state = hides_state(program);
        let has_secrets = self.at.journal.has_secrets();
        if !(hides_state || has_secrets || before.in_branch()) {
            return false;
        }
        let [Entry::Choice { action, .. }] = &self.at.played[mark.played..] else { return true };
        if self.at.decider() != Some(side) || self.at.journal.has_branched_since(mark.logged) {
            return true;
        }
        if !hides_state {
            // A secret that is in no variable cannot be dealt again. A branch shows nothing of others.
            return has_secrets;
        }
        let (real, mut dice) = (sequel(before.clone(), side, action), Seeded::new(0));
        real.is_none()
            || (0..DEALS).any(|_| {
                let mut other = before.clone();
                other.resample(side, &mut dice);
                sequel(other, side, action) != real
            })
    }
}

/// All that a side knows after making a choice, if it must then choose again.
fn sequel<'m>(
    mut game: Game<'m>,
    side: Side,
    action: &str,
) -> Option<(View<'m>, Vec<Told<'m>>, Vec<Action<'m>>)> {
    let action = game.legal_actions().find(|legal| legal.to_string() == action)?;
    game.apply(action).ok()?;
    let (mut journal, mut budget) = (Journal::default(), Budget::default());
    let mut pause = Pause::Boundary;
    while pause == Pause::Boundary {
        pause = game.run(&mut budget, &mut journal);
    }
    let known = journal.known_to(game.machine().program(), Viewer::Side(side), 0);
    (pause == Pause::Turn(Turn::Decide(side))).then(|| {
        (game.view(side), known.into_iter().cloned().collect(), game.legal_actions().collect())
    })
}
