//! What is said at a fork: a card, some dice, an answer or a choice.

use playsheet_interp::{Drawn, Event, Game, Query};
use playsheet_ir::{Range, Type, Value};
use playsheet_runtime::Chance;
use smallvec::SmallVec;

/// Faces in the order in which they are thrown, with rerolls and explosions.
pub(super) type Faces = SmallVec<[i64; 3]>;

/// One way on from a fork.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Reply {
    /// What is drawn, picked at random, or said by the umpire.
    Value(i64),
    /// The last face stands for any more that the throw needs, and those to spare are ignored. So
    /// any faces of the die are an outcome that can happen.
    Dice(Faces),
    /// The legal action at a position.
    Action(usize),
}

impl Reply {
    /// Gives the reply, which must be one that the fork allows. Returns the faces that were thrown.
    pub(super) fn give<'m>(&self, game: &mut Game<'m>, log: Option<&mut Vec<Event<'m>>>) -> Faces {
        match self {
            Reply::Value(value) => game.answer(&Value::Scalar(*value)),
            Reply::Action(position) => game.make_nth(*position),
            Reply::Dice(faces) => {
                let mut dice = Loaded { faces, thrown: Faces::new() };
                match log {
                    Some(log) => game.settle(&mut dice, log),
                    None => game.draw(&mut dice),
                }
                return dice.thrown;
            }
        }
        Faces::new()
    }

    /// Whether the fork at which a game waits allows it.
    pub(super) fn fits(&self, game: &Game<'_>) -> bool {
        match (self, Fork::of(game)) {
            (Reply::Value(value), Fork::Among(values)) => values.contains(value),
            (Reply::Value(value), Fork::Within(range)) => range.contains(*value),
            (Reply::Dice(_), Fork::Dice(_)) => true,
            (Reply::Action(position), Fork::Actions(count)) => *position < count,
            _ => false,
        }
    }
}

/// The replies that a fork allows. There is at least one.
pub(super) enum Fork<'m> {
    /// One for each ticket, in rising order.
    Among(Vec<i64>),
    Within(Range),
    Dice(playsheet_runtime::support::Throw<'m>),
    Actions(usize),
}

impl<'m> Fork<'m> {
    pub(super) fn of(game: &Game<'m>) -> Self {
        let bounds = |ty: &Type| game.machine().program().bounds(ty);
        match game.query() {
            None => Fork::Actions(playsheet_runtime::Game::count_actions(game)),
            Some((Query::Roll(throw, _), _)) => Fork::Dice(throw),
            Some((Query::Pick(tickets), _)) => Fork::Among(tickets),
            // Chance has only so many tickets, and never gives the rest of a wider range.
            Some((Query::Uniform(Range { min, max }), _)) => {
                Fork::Within(Range::new(min, max.min(min.saturating_add(i64::from(u32::MAX - 1)))))
            }
            Some((Query::Umpire(_, default), ty)) => {
                Fork::Within(bounds(ty).unwrap_or(Range::only(default)))
            }
        }
    }

    /// A reply that tends to lead to little: low dice, and the last action, which is often a pass.
    pub(super) fn plainest(&self) -> Reply {
        match self {
            Fork::Among(values) => Reply::Value(values[0]),
            Fork::Within(range) => Reply::Value(range.min),
            Fork::Dice(throw) => Reply::Dice(Faces::from_slice(&throw.faces[..1])),
            Fork::Actions(count) => Reply::Action(count - 1),
        }
    }
}

/// Dice that show what they are told to.
struct Loaded<'a> {
    faces: &'a [i64],
    thrown: Faces,
}

impl<'m> Chance<Drawn<'m>> for Loaded<'_> {
    fn pick(&mut self, tickets: u32, outcome: impl Fn(u32) -> Drawn<'m>) -> u32 {
        let wanted = self.faces.get(self.thrown.len()).or(self.faces.last()).copied();
        let shows = |ticket: &u32| Some(outcome(*ticket).value) == wanted;
        // Most dice count up from their first face, and some have very many.
        let guess = wanted.and_then(|face| u32::try_from(face - outcome(0).value).ok());
        let guess = guess.filter(|&ticket| ticket < tickets);
        let ticket = guess.into_iter().chain(0..tickets).find(shows).unwrap_or(0);
        self.thrown.push(outcome(ticket).value);
        ticket
    }
}
