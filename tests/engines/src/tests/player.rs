//! A game of either back end, seen only as text.
//!
//! The two back ends share no types, so they are compared by what they display. Hiding the type
//! also means that the comparison is compiled once, and not once for each engine.

use std::fmt::{self, Display, Write};

use playsheet_runtime::{Audience, Budget, Element, Game, Log, Outcome, Seeded, Turn};

use super::BUDGET;

/// Plays one game at random.
pub(super) trait Player {
    /// Makes the decision that is waiting, or else plays to the next pause. Writes what happened.
    fn play(&mut self, out: &mut String);

    /// Writes all that a caller can learn of the position.
    fn describe(&mut self, out: &mut String) -> fmt::Result;

    fn is_over(&self) -> bool;
}

pub(super) fn seat<'a, G: Game + 'a>(game: G, seed: u64) -> Box<dyn Player + 'a> {
    Box::new(Seat { game, dice: Seeded::new(seed), budget: BUDGET, last_view: None })
}

struct Seat<G: Game> {
    game: G,
    dice: Seeded,
    budget: Budget,
    /// With its text. Writing text takes far longer than playing, and views often repeat.
    last_view: Option<(G::View, String)>,
}

impl<G: Game> Player for Seat<G> {
    fn play(&mut self, out: &mut String) {
        let Self { game, dice, budget, .. } = self;
        if let Some(action) = game.random_action(dice) {
            *out += &format!("chosen: {action}\n");
            game.apply(action).expect("a listed action is legal");
        } else {
            let turn = game.step(budget, dice, &mut Transcript(out));
            assert_eq!(turn, game.turn(), "`step` and `turn` disagree");
            let deciding = matches!(turn, Some(Turn::Decide(_)));
            assert_eq!(deciding, game.count_actions() > 0, "only a decision has actions");
        }
    }

    fn describe(&mut self, out: &mut String) -> fmt::Result {
        let game = &self.game;
        match game.turn() {
            None => writeln!(out, "paused"),
            Some(Turn::Decide(side)) => writeln!(out, "deciding: {}", game.side_name(side)),
            Some(Turn::Over(Outcome::Fault(fault))) => writeln!(out, "fault: {fault}"),
            Some(Turn::Over(Outcome::Unfinished)) => writeln!(out, "unfinished"),
            Some(Turn::Over(outcome)) => {
                let winners: Vec<_> = outcome.winners().iter().map(Element::index).collect();
                writeln!(out, "won by: {winners:?}")
            }
        }?;
        game.legal_actions().try_for_each(|action| writeln!(out, "legal: {action}"))?;
        writeln!(out, "counted: {}\nstate:\n{game}", game.count_actions())?;
        for side in game.sides().iter() {
            let (name, score) = (game.side_name(side), game.score(side));
            let view = game.view(side);
            self.last_view.take_if(|(last, _)| *last != view);
            let (_, text) = self.last_view.get_or_insert_with(|| (view.clone(), view.to_string()));
            writeln!(out, "{name}, with score {score:?}, sees:\n{text}")?;
        }
        writeln!(out, "{:?}\n{:?}", self.budget, self.dice)
    }

    fn is_over(&self) -> bool {
        matches!(self.game.turn(), Some(Turn::Over(_)))
    }
}

/// Writes down every call that a game makes to its log.
pub(super) struct Transcript<'a>(pub(super) &'a mut String);

impl<E: Display> Log<E> for Transcript<'_> {
    fn record(&mut self, event: E, audience: Audience) {
        *self.0 += &format!("event for {audience:?}: {event}\n");
    }

    fn branch(&mut self, owner: Option<usize>) {
        *self.0 += &format!("branch of {owner:?}\n");
    }

    fn merge(&mut self) {
        *self.0 += "merge\n";
    }
}
