//! A game that keeps its own [`Save`].
//!
//! A save may end between two dice, where an engine cannot pause. As for
//! [`Explicit`](crate::Explicit), the game then stays at its last pause, beside a tape of what
//! chance has given since. The next advance plays the tape again with the log shut.

mod error;
mod options;

use alloc::boxed::Box;
use alloc::string::ToString;
use alloc::vec::Vec;
use core::cell::Cell;

pub use self::error::OpenError;
use crate::explicit::Gate;
use crate::support::naming::{Noting, is_of_other_game};
use crate::support::query::{Query, Source};
use crate::{Budget, Chance, Entry, IllegalAction, Log, Recordable, Save, Seeded, Turn};

/// A game, and the record of all that was chosen, rolled and drawn in it.
///
/// ```
/// use playsheet_runtime::{Recordable, Recording, Seeded, Turn};
///
/// fn play_and_replay<G: Recordable>(options: G::Options) {
///     let (mut played, mut dice) = (Recording::<G>::new(options), Seeded::new(7));
///     while let Turn::Decide(_) = played.advance(&mut dice, &mut ()) {
///         let action = played.game().random_action(&mut dice).unwrap();
///         played.apply(action).unwrap();
///     }
///     let replayed = Recording::<G>::open(played.save(), &mut ()).unwrap();
///     assert!(replayed.game() == played.game());
/// }
/// ```
///
/// The whole game has one default [`Budget`], as it has wherever else a save is opened.
#[derive(Clone, Debug)]
pub struct Recording<G> {
    game: G,
    budget: Budget,
    save: Save,
    /// The tickets and answers since the last pause, if the record ends at a chance event. The log
    /// has then heard all that comes before that event.
    tape: Option<Vec<i64>>,
}

impl<G: Recordable> Recording<G> {
    /// A game that is about to be set up. An option outside its bounds counts as the nearest
    /// inside.
    pub fn new(options: G::Options) -> Self {
        let (options, mut save) = (G::clamp_options(options), Save::default());
        (save.game, save.rules) = (G::TITLE.into(), G::FINGERPRINT.into());
        (save.options, save.settles_turns) = (options::write::<G>(options), true);
        Self { game: G::start(options), budget: Budget::default(), save, tape: None }
    }

    /// Plays a saved game from its start until its record runs out, and tells the log what happens.
    /// [`advance`](Self::advance) goes on from there.
    ///
    /// It does not mind if the rules have changed, which they have if [`Save::rules`] is not
    /// [`G::FINGERPRINT`](Recordable::FINGERPRINT).
    ///
    /// # Errors
    /// If the save is of another game, or has an option or a step that these rules do not allow.
    pub fn open(save: &Save, log: &mut impl Log<G::Event>) -> Result<Self, OpenError<G>> {
        if is_of_other_game(save, G::TITLE, G::FINGERPRINT) {
            return Err(OpenError::OtherGame { title: save.game.clone() });
        }
        let mut recording = Self::new(options::read(&save.options)?);
        if !save.settles_turns {
            recording.game.notice_turns_late();
            recording.save.settles_turns = false;
        }
        let mut rest = Rest(&save.steps);
        while recording.follow(&mut rest, log) {}

        let refused = rest.peek().cloned();
        let index = save.steps.len() - rest.0.len();
        (recording.save.steps, recording.save.bots) =
            (save.steps[..index].into(), save.bots.clone());
        recording.save.umpire = save.umpire;
        match refused {
            None => Ok(recording),
            Some(step) => Err(OpenError::IllegalStep { index, step, so_far: Box::new(recording) }),
        }
    }

    /// The game, for its legal actions, views and scores. If a save ended at a die or a draw, then
    /// until the next [`advance`](Self::advance) it is as it was after the last decision or step.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The record so far. It holds every secret.
    pub fn save(&self) -> &Save {
        &self.save
    }

    /// Plays until a side must decide or the game is over. If that is so already, nothing happens.
    pub fn advance(
        &mut self,
        chance: &mut impl Chance<G::Drawn>,
        log: &mut impl Log<G::Event>,
    ) -> Turn<G::Side, G::Fault> {
        let open = &Cell::new(self.tape.is_none());
        let mut tape = self.tape.take().into_iter().flatten();
        let mut noting = Noting(chance, &mut self.save.steps);
        let mut settle = |query: Query<'_, G::Drawn>| {
            tape.next().unwrap_or_else(|| {
                open.set(true);
                query.put_to(&mut noting)
            })
        };
        let (source, gate) = (&mut Source(&mut settle), &mut Gate { log, open });
        self.game.advance_within(&mut self.budget, source, gate)
    }

    /// Makes the decision. The next [`advance`](Self::advance) logs it and carries it out.
    ///
    /// # Errors
    /// If the action is not legal now. The game and its record are then unchanged.
    pub fn apply(&mut self, action: G::Action) -> Result<(), IllegalAction> {
        let Some(Turn::Decide(side)) = self.game.turn() else { return Err(IllegalAction) };
        self.game.apply(action.clone())?;
        let (side, action) = (self.game.side_name(side).into(), action.to_string());
        self.save.steps.push(Entry::Choice { side, action });
        Ok(())
    }

    /// Goes on to the next pause as a record says, and gives whether it could.
    fn follow(&mut self, rest: &mut Rest<'_>, log: &mut impl Log<G::Event>) -> bool {
        match self.game.turn() {
            None => self.follow_chance(rest, log),
            Some(Turn::Decide(asked)) => {
                let chosen = rest.take(|step| match step {
                    Entry::Choice { side, action } if side == self.game.side_name(asked) => {
                        self.game.legal_actions().find(|legal| legal.to_string() == *action)
                    }
                    _ => None,
                });
                chosen.is_some_and(|action| self.game.apply(action).is_ok())
            }
            Some(Turn::Over(_)) => false,
        }
    }

    /// Runs a copy of the game, which is kept only if the record settles all its chance.
    fn follow_chance(&mut self, rest: &mut Rest<'_>, log: &mut impl Log<G::Event>) -> bool {
        let (mut game, mut budget) = (self.game.clone(), self.budget);
        // The filler takes a copy that is lost to its pause. One ticket might never leave a loop.
        let (open, mut tape, mut filler) = (&Cell::new(true), Vec::new(), Seeded::new(0));
        let mut settle = |query: Query<'_, G::Drawn>| {
            let given = if open.get() { rest.take(|step| query.read(step)) } else { None };
            open.set(given.is_some());
            tape.extend(given);
            given.unwrap_or_else(|| query.put_to(&mut filler))
        };
        game.step(&mut budget, &mut Source(&mut settle), &mut Gate { log, open });
        if open.get() {
            (self.game, self.budget) = (game, budget);
        } else {
            self.tape = Some(tape);
        }
        open.get()
    }
}

/// The steps of a record that are still to be played.
struct Rest<'a>(&'a [Entry]);

impl<'a> Rest<'a> {
    /// The next step that is not prose, at which an engine never stops.
    fn peek(&mut self) -> Option<&'a Entry> {
        while let [Entry::Prose(_), later @ ..] = self.0 {
            self.0 = later;
        }
        self.0.first()
    }

    /// Takes that step, if something can be made of it.
    fn take<T>(&mut self, read: impl FnOnce(&Entry) -> Option<T>) -> Option<T> {
        read(self.peek()?).inspect(|_| self.0 = &self.0[1..])
    }
}
