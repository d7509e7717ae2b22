//! A game, its players, its dice, and what is left of the record that it is following.

use std::collections::VecDeque;

use playsheet_interp::{Action, Event, Game, Pause, Side, Viewer};
use playsheet_ir::{Value, VarId};
use playsheet_runtime::{Element, Entry, Game as _, Save};
use playsheet_sim::BotKind;
use playsheet_source::Refusal;

use crate::feed::Lack;
use crate::journal::{Line, Told, lines};
use crate::position::Position;
use crate::{Dice, Prompt, Rulebook, Seed, file};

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
    /// How many corrections have been made since the last die of an unfinished throw was entered.
    pub(crate) corrections_in_throw: usize,
    /// How many steps the save had, by which a bad one is numbered.
    pub(crate) saved: usize,
    /// They are not wound back by undo, so taking a choice back foretells nothing.
    pub(crate) dice: Dice,
    /// What [`take_settled`](Self::take_settled) will give.
    pub(crate) settled: usize,
    /// The options and bots of the save that these rules have no name for. They stay in the save,
    /// for the day that the rules have them again.
    unknown: Save,
    /// A game keeps the timing that it began with, even while its rules have no use for it.
    settles_turns: bool,
}

impl<'m> Session<'m> {
    /// A new game, at its first pause.
    pub fn new(
        book: &'m Rulebook,
        options: Vec<(VarId, Value)>,
        seats: Seats,
        seed: impl Into<Seed>,
    ) -> Self {
        Self {
            seats,
            at: Position::new(book, &options),
            options,
            ahead: VecDeque::new(),
            corrections_in_throw: 0,
            saved: 0,
            dice: Dice::new(seed.into()),
            settled: 0,
            unknown: Save::default(),
            settles_turns: true,
        }
    }

    /// A saved game, at its start. [`proceed`](Self::proceed) plays its record.
    pub fn open(
        book: &'m Rulebook,
        save: &Save,
        seats: Seats,
        seed: impl Into<Seed>,
    ) -> Result<Self, Refusal> {
        // The seed that began the game must not give its opening dice again.
        let seed = seed.into().map(|seed| seed.wrapping_add((save.steps.len() as u64) << 32));
        let mut new = Self::new(book, file::options_of(book, save)?, seats, seed);
        new.settles_turns = save.settles_turns;
        let (known, game) = (new.save().options, &new.at.game);
        (new.unknown.options, new.unknown.bots) = (save.options.clone(), save.bots.clone());
        new.unknown.options.retain(|name, _| !known.contains_key(name));
        new.unknown.bots.retain(|name, _| game.sides().iter().all(|it| game.side_name(it) != name));
        Ok(Self { ahead: save.steps.iter().cloned().collect(), saved: save.steps.len(), ..new })
    }

    /// The whole record, with any part that has been stepped back over.
    pub fn save(&self) -> Save {
        self.save_after(0)
    }

    /// The save without so many of its first steps, which have been played.
    pub(crate) fn save_after(&self, steps: usize) -> Save {
        let book = self.at.book;
        let mut save = file::blank_save(book.program(), &book.fingerprint, &self.options);
        save.options.extend(self.unknown.options.clone());
        save.bots.clone_from(&self.unknown.bots);
        for side in self.game().sides() {
            let name = || self.game().side_name(side).to_owned();
            save.bots.extend(self.seats.bot(side).map(|bot| (name(), bot.to_string())));
        }
        let is_only_watched = self.seats.umpire && !book.has_umpire;
        save.umpire = (!is_only_watched).then_some(self.seats.umpire);
        save.settles_turns = self.settles_turns;
        save.steps = self.at.played[steps..].iter().chain(&self.ahead).cloned().collect();
        save
    }

    /// How many of the record's first steps are sure to be as they were when this was last asked.
    pub(crate) fn take_settled(&mut self) -> usize {
        std::mem::replace(&mut self.settled, self.at.played.len())
    }

    /// Whether the record has more than chance in it.
    pub fn was_played(&self) -> bool {
        self.at.played.iter().chain(&self.ahead).any(|it| !matches!(it, Entry::Chance(_)))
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
        let logged = self.logged(viewer);
        let from = std::mem::replace(read, logged).min(logged);
        let earlier = from.min(1);
        let known = self.at.journal.known_to(self.at.book.program(), viewer, from - earlier);
        lines(self.at.book, &known, earlier)
    }

    /// How many events [`log`](Self::log) has for a viewer.
    pub fn logged(&self, viewer: Viewer) -> usize {
        self.at.journal.count_known(self.at.book.program(), viewer)
    }

    /// The events that a viewer has learnt of, in the order of learning them.
    pub fn events(&self, viewer: Viewer) -> Vec<&Event<'m>> {
        let known = self.at.journal.known_to(self.at.book.program(), viewer, 0).into_iter();
        known
            .filter_map(|told| if let Told::Event(event) = told { Some(event) } else { None })
            .collect()
    }

    /// Makes the decision that is waiting.
    pub fn choose(&mut self, action: &Action<'m>) -> Result<(), Refusal> {
        if !self.at.choose(action) {
            return Err(Refusal::new(
                format!("`{action}` is not legal now"),
                "pick one that is offered",
            ));
        }
        self.ahead.clear();
        Ok(())
    }

    /// Takes real dice, a real card or an answer. The dice of a throw may come a few at a time.
    pub fn enter(&mut self, text: &str) -> Result<(), Refusal> {
        let typed = self.at.read(text)?;
        let earlier = self.ahead.iter().filter(|_| self.is_in_mid_throw());
        let given: Vec<_> = earlier.cloned().chain(typed).collect();
        // One entry fewer must not be enough, or there is a die too many.
        if let Some((_, fewer)) = given.split_last()
            && self.at.lack_in(fewer).is_none()
        {
            return Err(Refusal::new("that is too many dice", "enter one face for each die"));
        }
        match self.at.settle(&given, None) {
            Ok(_) => self.ahead.clear(),
            Err(Lack::Short) => (self.ahead, self.corrections_in_throw) = (given.into(), 0),
            Err(Lack::Misfit(_)) => {
                return Err(Refusal::new(
                    format!("`{text}` is not possible here"),
                    "see what is asked",
                ));
            }
        }
        Ok(())
    }

    pub(crate) fn is_in_mid_throw(&self) -> bool {
        self.at.lack_in(&Vec::from(self.ahead.clone())) == Some(Lack::Short)
    }

    /// Goes on without the real table: prose is taken as done, a question gets its default, and
    /// Playsheet rolls or draws.
    pub fn confirm(&mut self) -> Result<(), Refusal> {
        if self.at.pause != Pause::Chance {
            return Err(Refusal::new("nothing is waiting for the umpire", "see what is asked"));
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
    pub fn correct(&mut self, cell: &str, value: &str) -> Result<(), Refusal> {
        let is_in_mid_throw = self.is_in_mid_throw();
        self.at.correct(cell, value)?;
        if is_in_mid_throw {
            self.corrections_in_throw += 1;
        } else {
            self.ahead.clear();
        }
        Ok(())
    }
}
