//! A game of either back end, seen only as text.
//!
//! The two back ends share no types, so they are compared by what they display. Hiding the type
//! also means that the comparison is compiled once, and not once for each engine.

use std::fmt::{self, Write};

use playsheet_runtime::{Budget, Element, Game, Outcome, Seeded, Turn};

use super::BUDGET;
use super::transcript::Transcript;

/// Plays one game at random.
pub(super) trait Player {
    /// Makes the decision that is waiting, or else plays to the next pause. Writes what happened.
    fn play(&mut self, out: &mut String);

    /// Deals again what the side with this number cannot see, if there is such a side.
    fn resample(&mut self, side: usize);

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
            let mut log = Transcript::default();
            let turn = game.step(budget, dice, &mut log);
            *out += &log.to_string();
            assert_eq!(turn, game.turn(), "`step` and `turn` disagree");
            let deciding = matches!(turn, Some(Turn::Decide(_)));
            assert_eq!(deciding, game.count_actions() > 0, "only a decision has actions");
        }
    }

    fn resample(&mut self, side: usize) {
        if let Some(side) = self.game.sides().nth(side) {
            self.game.resample(side, &mut self.dice);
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
