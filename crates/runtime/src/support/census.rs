//! What a tool that counts over many games needs to know, beyond how to play one.

use crate::Game;

/// A game whose cards and pieces can be counted.
pub trait Census: Game {
    /// Whether any event can be [`Note::Prose`].
    fn has_prose(&self) -> bool;

    /// What an event means to a count, if anything.
    fn note(event: &Self::Event) -> Option<Note>;

    /// If an event tells of a choice, visits each card in it: its deck's number, and its position.
    #[inline]
    fn chosen_cards(_event: &Self::Event, _visit: &mut impl FnMut(usize, usize)) {}

    /// Visits the cards of each deck that the rules offer or resolve, in the order of the rules.
    fn cards(&self, visit: CardVisitor<'_>);

    /// Visits the pieces of each roster, in the order of the rules.
    fn pieces(&self, visit: PieceVisitor<'_>);
}

/// Takes a number that stands for a deck, the deck's name, and the name of one of its cards.
pub type CardVisitor<'a> = &'a mut dyn FnMut(usize, &str, &str);

/// Takes the name of a roster, the name of one of its pieces, and whether that is in play.
pub type PieceVisitor<'a> = &'a mut dyn FnMut(&str, &str, bool);

/// An event that is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Note {
    /// A card is about to be resolved.
    Card {
        /// The number that stands for its deck.
        deck: usize,
        /// Its position in the deck, from 0.
        card: usize,
    },
    /// The effect of the last card that is not yet done has run to its end.
    CardDone,
    /// A piece has left play.
    Removed,
    /// An action was skipped because its piece is out of play.
    Wasted,
    /// There are words for the people at the table to carry out.
    Prose,
}
