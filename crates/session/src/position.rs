//! A game at one of its pauses, with the record that led there.
//!
//! It has no dice and no players. Each method moves it past one pause, or changes nothing.

use playsheet_interp::{Action, Game, Pause, Query, Side, tell};
use playsheet_ir::{Value, VarId, Visibility};
use playsheet_runtime::{Audience, Budget, Entry, Game as _, Seeded, Turn};
use playsheet_source::Refusal;

use crate::cells::Cell;
use crate::feed::{Lack, feed};
use crate::journal::Journal;
use crate::rulebook::PROSE;
use crate::{Dice, Rulebook};

pub(crate) struct Position<'m> {
    pub(crate) book: &'m Rulebook,
    pub(crate) game: Game<'m>,
    pub(crate) pause: Pause<'m>,
    pub(crate) journal: Journal<'m>,
    pub(crate) played: Vec<Entry>,
    /// Each pause that it has passed.
    pub(crate) passed: Vec<Mark>,
    budget: Budget,
}

/// A pause that was passed.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub(crate) by: Mover,
    /// How long the record and the journal were, there.
    pub(crate) played: usize,
    pub(crate) logged: usize,
}

/// What took a game past a pause.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mover {
    Side(Side),
    /// Chance or the umpire.
    Table,
    /// Chance that had only one outcome.
    Fate,
    /// Nothing: a step had ended.
    Time,
}

impl<'m> Position<'m> {
    pub(crate) fn new(book: &'m Rulebook, options: &[(VarId, Value)]) -> Self {
        let mut position = Self {
            book,
            game: book.machine.game(options),
            pause: Pause::Boundary,
            journal: Journal::default(),
            played: Vec::new(),
            passed: Vec::new(),
            budget: Budget::default(),
        };
        position.run();
        position
    }

    /// Plays to the next pause. A throw of no dice is none, since no entry could stand for it.
    fn run(&mut self) {
        loop {
            self.pause = self.game.run(&mut self.budget, &mut self.journal);
            match self.query() {
                Some(Query::Roll(throw, _)) if throw.count == 0 => {
                    self.game.settle(&mut Seeded::new(0), &mut self.journal);
                }
                _ => return,
            }
        }
    }

    fn mark(&mut self, by: Mover) {
        self.passed.push(Mark { by, played: self.played.len(), logged: self.journal.len() });
    }

    /// The game may stand before a chance statement without having come to it.
    pub(crate) fn query(&self) -> Option<Query<'m>> {
        self.game.query().filter(|_| self.pause == Pause::Chance).map(|(query, _)| query)
    }

    pub(crate) fn decider(&self) -> Option<Side> {
        if let Pause::Turn(Turn::Decide(side)) = self.pause { Some(side) } else { None }
    }

    /// The words that the players must carry out, if that is what it waits for.
    pub(crate) fn prose(&self) -> Option<String> {
        let is_prose = matches!(self.query(), Some(Query::Umpire(PROSE, _)));
        is_prose.then(|| self.journal.last_event().map(ToString::to_string))?
    }

    /// Whether it waits for a pick that can go only one way.
    pub(crate) fn is_forced(&self) -> bool {
        matches!(self.query(), Some(Query::Pick(values)) if values.first() == values.last())
    }

    /// Goes on from the end of a step, or from prose.
    pub(crate) fn pass(&mut self) {
        let prose = self.prose();
        self.mark(if prose.is_some() { Mover::Table } else { Mover::Time });
        if let Some(words) = prose {
            self.played.push(Entry::Prose(words));
            self.game.answer(&Value::Scalar(1));
        }
        self.run();
    }

    /// Why some entries would not settle the chance that it waits for, if they would not.
    pub(crate) fn lack_in(&self, given: &[Entry]) -> Option<Lack> {
        feed(&mut self.game.clone(), given, None, &mut ()).err()
    }

    /// Settles chance from the entries, and then the dice. Says how many entries it took.
    pub(crate) fn settle(
        &mut self,
        given: &[Entry],
        dice: Option<&mut Dice>,
    ) -> Result<usize, Lack> {
        let (mut game, mut journal) = (self.game.clone(), Journal::default());
        let mut made = feed(&mut game, given, dice, &mut journal)?;
        if let (Some((Query::Umpire(question, _), ty)), [Entry::Answer(answer)]) =
            (self.game.query(), &made[..])
        {
            let program = self.book.program();
            let value = playsheet_interp::parse(program, ty, answer);
            let answer = value.map_or(answer.clone(), |value| tell(program, ty, &value));
            journal.note(format!("{question} The umpire says: {answer}."), Audience::All);
        }
        self.mark(if self.is_forced() { Mover::Fate } else { Mover::Table });
        let taken = made.len().min(given.len());
        self.played.append(&mut made);
        self.journal.append(journal);
        self.game = game;
        self.run();
        Ok(taken)
    }

    /// Whether the action was legal.
    pub(crate) fn choose(&mut self, action: &Action<'m>) -> bool {
        let Some(side) = self.decider() else { return false };
        if self.game.apply(action.clone()).is_err() {
            return false;
        }
        self.mark(Mover::Side(side));
        let side = self.game.side_name(side).to_owned();
        self.played.push(Entry::Choice { side, action: action.to_string() });
        self.run();
        true
    }

    pub(crate) fn correct(&mut self, cell: &str, text: &str) -> Result<(), Refusal> {
        let later =
            |why: &str, help| Err(Refusal::new(format!("nothing can be corrected {why}"), help));
        if !self.book.has_umpire {
            return later("without an umpire", "play in umpire mode");
        } else if matches!(self.pause, Pause::Boundary | Pause::Turn(Turn::Over(_))) {
            return later("now", "correct it while the game waits for a choice, a die or a card");
        } else if self.game.in_branch() {
            return later("while sides act together", "correct it when all of them have finished");
        }
        let (program, cell) = (self.book.program(), Cell::find(self.book.program(), cell)?);
        let (value, sentence) =
            cell.change(program, &self.game.cells(cell.var)[cell.position], text)?;
        self.mark(Mover::Table);
        if program.vars[cell.var].visibility == Visibility::All {
            self.journal.note(sentence, Audience::All);
        } else {
            self.journal.note(sentence, Audience::Only(0));
            self.journal.note(format!("The umpire corrects {}.", cell.name), Audience::Others(0));
        }
        self.game.correct(cell.var, cell.position, &value);
        self.played.push(Entry::Correction { cell: cell.name, value: text.trim().to_owned() });
        self.run();
        Ok(())
    }
}
