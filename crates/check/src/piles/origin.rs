//! Which pile a card is in, as far as the text shows.
//!
//! Copies of a card are alike, so `move c to discards` has to know where this `c` came from. A name
//! keeps the pile that it was chosen from until it is moved. After a move that may or may not have
//! happened, or an action that may have moved it, nothing is known.

use playsheet_ir::{Expr, LocalId};
use playsheet_syntax::ast::{self, BinaryOp};
use rustc_hash::FxHashMap;

use super::PileRef;
use crate::body::{Binding, Body, as_local};
use crate::names::Symbol;

type Known = FxHashMap<LocalId, PileRef>;

#[derive(Default)]
pub(crate) struct Origins {
    known: Known,
    /// For each open block: what was known on entry, and what the blocks inside its current
    /// statement have changed.
    blocks: Vec<(Known, Vec<LocalId>)>,
}

impl Origins {
    pub(crate) fn enter_block(&mut self) {
        self.blocks.push((self.known.clone(), Vec::new()));
    }

    /// Goes back to what was known before the block, which still holds for its `else`.
    pub(crate) fn leave_block(&mut self) {
        let Some((before, _)) = self.blocks.pop() else { return };
        if let Some((_, changed)) = self.blocks.last_mut() {
            changed.extend(before.keys().filter(|it| self.known.get(it) != before.get(it)));
        }
        self.known = before;
    }

    /// Forgets what the statement's blocks changed, since they may or may not have run.
    pub(crate) fn end_statement(&mut self) {
        for local in self.blocks.last_mut().into_iter().flat_map(|(_, changed)| changed.drain(..)) {
            self.known.remove(&local);
        }
    }

    pub(crate) fn get(&self, local: LocalId) -> Option<&PileRef> {
        self.known.get(&local)
    }

    pub(crate) fn set(&mut self, local: LocalId, pile: Option<PileRef>) {
        match pile {
            Some(pile) => self.known.insert(local, pile),
            None => self.known.remove(&local),
        };
    }

    /// Notes where the card that a value reads has gone, if the value is a local.
    pub(crate) fn moved(&mut self, value: &Expr, to: Option<PileRef>) {
        if let Some(local) = as_local(value) {
            self.set(local, to);
        }
    }
}

impl Body<'_, '_> {
    /// Notes that a local holds cards from wherever an expression takes them.
    pub(crate) fn note_origin(&mut self, local: LocalId, source: &ast::Expr) {
        let ty = self.locals[local].ty.required();
        if self.cx.deck_of(ty.element().unwrap_or(ty)).is_some() && !self.is_mutable(local) {
            let origin = self.origin(source);
            self.origins.set(local, origin);
        }
    }

    /// The pile that an expression, which has been checked, takes its cards from.
    pub(crate) fn origin(&mut self, written: &ast::Expr) -> Option<PileRef> {
        use ast::ExprKind::{Binary, Draw, Field, Index, Name, Random, The, Those};
        match &written.kind {
            Draw(pile) => {
                let deck = self.origin(pile).and_then(|pile| self.cx.piles.get(&pile.var))?.deck;
                Some(PileRef::whole(self.cx.decks.get(&deck)?.drawn))
            }
            Random { from, .. } | Binary(BinaryOp::Subtract, from, _) => self.origin(from),
            Field(pile, name) if name.text.eq_ignore_ascii_case("top") => self.origin(pile),
            Those(binder) => self.origin(&binder.source),
            The(the) => self.origin(&the.binder.source),
            Name(name) if let Some((binding, _)) = self.lookup(self.spelling(name)) => {
                match binding {
                    Binding::Fixed(local) => self.origins.get(local).cloned(),
                    _ => None,
                }
            }
            Name(_) | Index(..) => {
                let owner = if let Index(owner, _) = &written.kind { owner } else { written };
                self.symbol_of(owner).filter(|it| !matches!(it, Symbol::Routine(_)))?;
                // The indices are read again where the card is moved, so they must stand alone.
                let (before, value) = self.capture(|body| body.expr(written, None));
                self.as_pile(&value.ok()?).filter(|_| before.is_empty())
            }
            _ => None,
        }
    }

    /// An origin, ready to be used at this point.
    pub(crate) fn recall(&mut self, mut origin: PileRef) -> PileRef {
        origin.indices.iter_mut().for_each(|index| index.renew_locals(&mut self.locals));
        self.pinned(origin)
    }
}
