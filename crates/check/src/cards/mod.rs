//! Decks, drawing, and the tables that say what cards do.

mod coverage;
mod deck;
mod draw;
mod named;
mod resolve;
mod table;

use playsheet_ir::{DomainId, LandmarkId, Type, VarId};
use playsheet_source::Span;
use playsheet_syntax::ast;
use rustc_hash::FxHashMap;

pub(crate) use named::COPIES;

use crate::checker::Checker;
use crate::routine::RoutineId;

/// What is known of one deck.
#[derive(Clone)]
pub(crate) struct Deck<'a> {
    /// The draw pile.
    pub stock: VarId,
    /// Cards that have been drawn and have not gone anywhere yet.
    pub drawn: VarId,
    pub discards: VarId,
    /// The piles that it was given without the writer's asking.
    pub own_piles: [VarId; 2],
    /// Whether the discards become the draw pile when it runs out.
    pub reshuffles: bool,
    /// Whether a drawn card can still be held aside when its step ends.
    pub lingers: bool,
    /// Set by a row that ends by resolving another card of this deck, if any does.
    pub again: Option<VarId>,
    /// The names of the suits, if it has any. A card's position is `suit * ranks + rank`.
    pub suits: Vec<String>,
    /// The names of the ranks; or of the cards, if it has neither suits nor ranks.
    pub ranks: Vec<String>,
    /// Where each of the suits is declared, and each of the ranks.
    pub declared: [Vec<Span>; 2],
    /// The position of each suit by its name, and of each rank.
    pub positions: [FxHashMap<String, usize>; 2],
    pub tables: Vec<CardTable<'a>>,
    /// Carries out one of its cards.
    pub routine: RoutineId,
    /// Whether it is a table of named cards.
    pub is_named: bool,
    /// For the lint: the landmark of each card, by the phase whose table has its row, if any.
    pub landmarks: FxHashMap<(Option<u32>, u32), LandmarkId>,
}

/// One `cards` table.
#[derive(Clone, Copy)]
pub(crate) struct CardTable<'a> {
    /// The phase that it is in, by position and name. Without one it holds in every phase.
    pub phase: Option<(u32, &'a ast::Name)>,
    pub written: &'a ast::Cards,
}

impl Checker<'_> {
    /// The deck, if a type is that of a card.
    pub(crate) fn deck_of(&self, ty: &Type) -> Option<DomainId> {
        let &Type::Member(domain) = ty else { return None };
        self.decks.contains_key(&domain).then_some(domain)
    }
}
