//! Moves a game on without a person, and to and fro in its record.
//!
//! The record comes first; only when it has run out do the bots and the dice play. There is no
//! going backward: the game is played again from its start.

use playsheet_interp::Pause;
use playsheet_runtime::support::naming::clause;
use playsheet_runtime::{Entry, Game as _, Turn};
use playsheet_source::Refusal;

use crate::feed::Lack;
use crate::position::{Mover, Position};
use crate::{Prompt, Seats, Session};

impl Session<'_> {
    /// Plays on as far as the next decision or end of a step that has something to show. Gives
    /// `false` if it could not move, because a person is needed or the game is over. A bot stops
    /// thinking when it no longer `has_time`.
    ///
    /// # Errors
    /// If the next step of the record is not legal. The game waits just before it.
    pub fn proceed(&mut self, has_time: impl Fn() -> bool) -> Result<bool, Refusal> {
        let (passed, logged) = (self.at.passed.len(), self.at.journal.len());
        while self.take_one(&has_time)? {
            if self.at.pause != Pause::Chance && self.at.journal.len() > logged {
                break;
            }
        }
        Ok(self.at.passed.len() > passed)
    }

    /// Whether a side has chosen since so many steps of the record had been played.
    pub fn has_decided_since(&self, steps: usize) -> bool {
        self.at.played[steps..].iter().any(|step| matches!(step, Entry::Choice { .. }))
    }

    /// Plays all that is left of the record, and then stops at the first thing that it lacks.
    pub fn catch_up(&mut self) -> Result<(), Refusal> {
        let seats = std::mem::replace(&mut self.seats, Seats::WATCHING);
        let mut moved = Ok(true);
        while moved == Ok(true) {
            moved = self.take_one(|| true);
        }
        self.seats = seats;
        moved.map(drop)
    }

    /// Forgets the rest of the record, so that play goes on from here.
    pub fn drop_record(&mut self) {
        self.ahead.clear();
    }

    /// Goes back to the last decision or end of a step, and keeps the record, so that
    /// [`proceed`](Self::proceed) plays the same again. Gives `false` at the start.
    pub fn step_back(&mut self) -> bool {
        let logged = self.at.journal.len();
        let is_stop = |by| matches!(by, Mover::Side(_) | Mover::Time);
        let stop = self.at.passed.iter().rposition(|it| is_stop(it.by) && it.logged < logged);
        let has_moved = !self.at.passed.is_empty();
        self.rewind(stop.unwrap_or(0));
        has_moved
    }

    /// Goes back to the start, and keeps the record.
    pub fn restart(&mut self) {
        self.rewind(0);
    }

    /// Plays the game again as far as one of the pauses that it has passed.
    pub(crate) fn rewind(&mut self, pause: usize) {
        let start = Position::new(self.at.book, &self.options);
        let played = std::mem::replace(&mut self.at, start).played;
        self.ahead = played.into_iter().chain(self.ahead.drain(..)).collect();
        self.settled = 0;
        while self.at.passed.len() < pause {
            assert_eq!(self.take_one(|| true), Ok(true), "a record plays the same way twice");
        }
    }

    /// Passes one pause, by the record if there is one, and else by a bot or the dice.
    fn take_one(&mut self, has_time: impl Fn() -> bool) -> Result<bool, Refusal> {
        if self.at.pause == Pause::Boundary {
            self.at.pass();
            return Ok(true);
        }
        let at_prose = self.at.prose().is_some();
        while !at_prose && matches!(self.ahead.front(), Some(Entry::Prose(_))) {
            self.ahead.pop_front();
        }
        let taken = match (self.ahead.front(), self.at.pause) {
            (Some(Entry::Correction { cell, value }), _) => {
                let done = self.at.correct(cell, value);
                done.map_err(|it| self.misfit(0, &it.message))?;
                1
            }
            (None, _) if at_prose && self.seats.umpire => return Ok(false),
            (next, _) if at_prose => {
                self.at.pass();
                usize::from(matches!(next, Some(Entry::Prose(_))))
            }
            (_, Pause::Chance) => {
                let waits = self.seats.umpire && !self.at.is_forced();
                match self
                    .at
                    .settle(self.ahead.make_contiguous(), (!waits).then_some(&mut self.dice))
                {
                    Ok(taken) => taken,
                    Err(Lack::Short) => return Ok(false),
                    Err(Lack::Misfit(at)) => return Err(self.misfit(at, &self.wants())),
                }
            }
            (None, Pause::Turn(Turn::Decide(side))) => {
                let action = self.seats.bot(side).and_then(|bot| self.think(bot, has_time));
                return Ok(action.is_some_and(|action| self.at.choose(&action)));
            }
            (Some(Entry::Choice { side, action }), Pause::Turn(Turn::Decide(asked)))
                if self.game().side_name(asked) == side =>
            {
                let legal = self.game().legal_actions().find(|legal| legal.to_string() == *action);
                let legal = legal.ok_or_else(|| self.misfit(0, "that is not among the choices"))?;
                usize::from(self.at.choose(&legal))
            }
            (Some(_), _) => return Err(self.misfit(0, &self.wants())),
            (None, _) => return Ok(false),
        };
        self.ahead.drain(..taken);
        Ok(true)
    }

    /// What the rules wait for, where the record has something else.
    fn wants(&self) -> String {
        match self.at.prompt(0) {
            Prompt::Decide(side) => format!("{} must choose here", self.game().side_name(side)),
            Prompt::Enter(need) => {
                format!("the rules ask \"{}\", which takes {}", need.question, need.takes)
            }
            Prompt::Over(_) | Prompt::Prose(_) | Prompt::StepEnd => "the game has ended".into(),
        }
    }

    fn misfit(&self, ahead: usize, why: &str) -> Refusal {
        let number = (self.saved + 1 + ahead).saturating_sub(self.ahead.len());
        let step = clause(&self.ahead[ahead]);
        Refusal::new(
            format!("step {number} of {}, in which {step}, is not legal: {why}", self.saved),
            "the game was played as far as the step before; the rest needs the rules that it was saved with",
        )
    }
}
