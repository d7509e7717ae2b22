//! A game, its players, its dice, and what is left of the record that it is following.

use std::collections::VecDeque;

use playsheet_interp::{Action, Game, Pause, Side, Viewer};
use playsheet_ir::{Value, VarId};
use playsheet_runtime::support::naming::clause;
use playsheet_runtime::{Element, Entry, Game as _, Save, Seeded, Turn};
use playsheet_sim::BotKind;

use crate::feed::Lack;
use crate::journal::{Line, lines};
use crate::pacing::pick;
use crate::position::{Mover, Position};
use crate::{Objection, Prompt, Rulebook, file, objection};

/// Who moves a game on, once its record has run out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Seats {
    /// The bot of each side, by its number. A side with none is played by a person.
    pub bots: Vec<Option<BotKind>>,
    /// Whether chance, questions and prose wait for a person.
    pub umpire: bool,
}

impl Seats {
    /// Seats at which nothing happens but what the record says.
    pub const WATCHING: Self = Self { bots: Vec::new(), umpire: true };

    /// The bot that plays a side, if one does.
    pub fn bot(&self, side: Side) -> Option<BotKind> {
        self.bots.get(side.index()).copied().flatten()
    }
}

/// One game.
pub struct Session<'m> {
    /// Who plays. It may be changed at any time.
    pub seats: Seats,
    pub(crate) at: Position<'m>,
    pub(crate) options: Vec<(VarId, Value)>,
    /// The steps of a save that are still to come, those that were stepped back over, or the first
    /// dice of a throw.
    pub(crate) ahead: VecDeque<Entry>,
    /// How many steps the save had, by which a bad one is numbered.
    saved: usize,
    /// They are not wound back by undo, so taking a choice back foretells nothing.
    pub(crate) dice: Seeded,
}

impl<'m> Session<'m> {
    /// A new game, at its first pause.
    pub fn new(book: &'m Rulebook, options: Vec<(VarId, Value)>, seats: Seats, seed: u64) -> Self {
        let (at, dice) = (Position::new(book, &options), Seeded::new(seed));
        Self { seats, at, options, ahead: VecDeque::new(), saved: 0, dice }
    }

    /// A saved game, at its start. [`proceed`](Self::proceed) plays its record.
    pub fn open(
        book: &'m Rulebook,
        save: &Save,
        seats: Seats,
        seed: u64,
    ) -> Result<Self, Objection> {
        // The seed that began the game must not give its opening dice again.
        let seed = seed.wrapping_add((save.steps.len() as u64) << 32);
        let new = Self::new(book, file::options_of(book, save)?, seats, seed);
        Ok(Self { ahead: save.steps.iter().cloned().collect(), saved: save.steps.len(), ..new })
    }

    /// The whole record, with any part that has been stepped back over.
    pub fn save(&self) -> Save {
        let mut save =
            file::blank_save(self.at.book.program(), &self.at.book.fingerprint, &self.options);
        for side in self.game().sides() {
            let name = || self.game().side_name(side).to_owned();
            save.bots.extend(self.seats.bot(side).map(|bot| (name(), bot.to_string())));
        }
        save.steps = self.at.played.iter().chain(&self.ahead).cloned().collect();
        save
    }

    /// The game, with all its secrets.
    pub fn game(&self) -> &Game<'m> {
        &self.at.game
    }

    /// What it is waiting for.
    pub fn prompt(&self) -> Prompt<'m> {
        self.at.prompt(self.ahead.len())
    }

    /// How many steps of the record have been played, and how many are still to come.
    pub fn progress(&self) -> (usize, usize) {
        (self.at.played.len(), self.ahead.len())
    }

    /// The log as a viewer may read it. `read` counts the events that the caller has had already,
    /// and is moved on past these.
    pub fn log(&self, viewer: Viewer, read: &mut usize) -> Vec<Line> {
        let known = self.at.journal.known_to(self.at.book.program(), viewer);
        let from = std::mem::replace(read, known.len()).min(known.len());
        lines(self.at.book, &known, from)
    }

    /// Plays on as far as the next decision or end of a step that has something to show. Gives
    /// `false` if it could not move, because a person is needed or the game is over. A bot stops
    /// thinking when it no longer `has_time`.
    ///
    /// # Errors
    /// If the next step of the record is not legal. The game waits just before it.
    pub fn proceed(&mut self, has_time: impl Fn() -> bool) -> Result<bool, Objection> {
        let (passed, logged) = (self.at.passed.len(), self.at.journal.len());
        while self.take_one(&has_time)? {
            if self.at.pause != Pause::Chance && self.at.journal.len() > logged {
                break;
            }
        }
        Ok(self.at.passed.len() > passed)
    }

    /// Plays all that is left of the record, and then stops at the first thing that it lacks.
    pub fn catch_up(&mut self) -> Result<(), Objection> {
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

    /// Plays the game again as far as one of the pauses that it has passed.
    pub(crate) fn rewind(&mut self, pause: usize) {
        let start = Position::new(self.at.book, &self.options);
        let played = std::mem::replace(&mut self.at, start).played;
        self.ahead = played.into_iter().chain(self.ahead.drain(..)).collect();
        while self.at.passed.len() < pause {
            assert_eq!(self.take_one(|| true), Ok(true), "a record plays the same way twice");
        }
    }

    /// Makes the decision that is waiting.
    pub fn choose(&mut self, action: &Action<'m>) -> Result<(), Objection> {
        if !self.at.choose(action) {
            return Err(objection(
                format!("`{action}` is not legal now"),
                "pick one that is offered",
            ));
        }
        self.ahead.clear();
        Ok(())
    }

    /// Takes real dice, a real card or an answer. The dice of a throw may come a few at a time.
    pub fn enter(&mut self, text: &str) -> Result<(), Objection> {
        let typed = self.at.read(text)?;
        let earlier = self.ahead.iter().filter(|_| self.is_in_mid_throw());
        let given: Vec<_> = earlier.cloned().chain(typed).collect();
        // One entry fewer must not be enough, or there is a die too many.
        if let Some((_, fewer)) = given.split_last()
            && self.at.lack_in(fewer).is_none()
        {
            return Err(objection("that is too many dice", "enter one face for each die"));
        }
        match self.at.settle(&given, None) {
            Ok(_) => self.ahead.clear(),
            Err(Lack::Short) => self.ahead = given.into(),
            Err(Lack::Misfit(_)) => {
                return Err(objection(
                    format!("`{text}` is not possible here"),
                    "see what is asked",
                ));
            }
        }
        Ok(())
    }

    fn is_in_mid_throw(&self) -> bool {
        self.at.lack_in(&Vec::from(self.ahead.clone())) == Some(Lack::Short)
    }

    /// Goes on without the real table: prose is taken as done, a question gets its default, and
    /// Playsheet rolls or draws.
    pub fn confirm(&mut self) -> Result<(), Objection> {
        if self.at.pause != Pause::Chance {
            return Err(objection("nothing is waiting for the umpire", "see what is asked"));
        }
        if self.at.prose().is_some() {
            self.at.pass();
        } else {
            let earlier = if self.is_in_mid_throw() { &*self.ahead.make_contiguous() } else { &[] };
            self.at.settle(earlier, Some(&mut self.dice)).expect("the dice give what is lacking");
        }
        self.ahead.clear();
        Ok(())
    }

    /// Puts a value in a cell, such as `Guards.hits` or `Guards in play`, and logs that.
    pub fn correct(&mut self, cell: &str, value: &str) -> Result<(), Objection> {
        let is_in_mid_throw = self.is_in_mid_throw();
        self.at.correct(cell, value)?;
        if !is_in_mid_throw {
            self.ahead.clear();
        }
        Ok(())
    }

    /// Passes one pause, by the record if there is one, and else by a bot or the dice.
    fn take_one(&mut self, has_time: impl Fn() -> bool) -> Result<bool, Objection> {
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

    fn think(&mut self, bot: BotKind, has_time: impl Fn() -> bool) -> Option<Action<'m>> {
        pick(bot, self.dice.next_u64(), self.game(), has_time)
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

    fn misfit(&self, ahead: usize, why: &str) -> Objection {
        let number = (self.saved + 1 + ahead).saturating_sub(self.ahead.len());
        let step = clause(&self.ahead[ahead]);
        objection(
            format!("step {number} of {}, in which {step}, is not legal: {why}", self.saved),
            "the game was played as far as the step before; the rest needs the rules that it was saved with",
        )
    }
}
