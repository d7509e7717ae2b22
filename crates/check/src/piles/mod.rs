//! Piles of cards.
//!
//! A pile is a set, in which a card stands once per copy. Order is kept beside it, in lists, and
//! only for a pile whose order some rule can tell: equal hands then make equal positions.

mod given;
mod order;
mod origin;
mod transfer;
mod validate;

use playsheet_ir::{
    About, DomainId, Expr, ExprKind, Place, Summary, Type, VarId, VarRole, Visibility,
};
use playsheet_source::Code;
use playsheet_syntax::ast::{self, Decl, DeclKind, Name};

pub(crate) use origin::Origins;

use crate::body::Body;
use crate::checker::{Checker, Lowered, Reported, all};
use crate::names::Symbol;
use crate::types::MAX_MEMBERS;

/// What is known of a pile, or of one pile per index.
#[derive(Clone)]
pub(crate) struct Pile {
    pub deck: DomainId,
    /// The most cards that fit.
    pub holds: Option<i64>,
    order: order::Order,
}

/// One pile.
#[derive(Clone, PartialEq)]
pub(crate) struct PileRef {
    pub var: VarId,
    pub indices: Vec<Expr>,
}

impl PileRef {
    /// A pile that has no indices.
    pub(crate) fn whole(var: VarId) -> Self {
        PileRef { var, indices: Vec::new() }
    }

    pub(crate) fn place(&self) -> Place {
        Place::Cell(self.var, self.indices.clone())
    }
}

impl<'a> Checker<'a> {
    pub(crate) fn add_pile(
        &mut self,
        about: About,
        deck: DomainId,
        indices: Vec<Type>,
        holds: Option<i64>,
    ) -> Lowered<VarId> {
        let var = self.add_declared(about, VarRole::Pile, indices, Type::set_of(deck).into())?;
        let order = self.new_order(var);
        self.piles.insert(var, Pile { deck, holds, order });
        self.piles_by_deck.entry(deck).or_default().push(var);
        Ok(var)
    }

    pub(crate) fn declare_pile(&mut self, decl: &Decl, pile: &'a ast::Pile) -> Lowered<()> {
        let indices = all(pile.indices.iter().map(|index| self.index_type(index)));
        let most = Type::whole(1, MAX_MEMBERS as i64);
        let holds = pile.holds.as_ref().map(|it| {
            Body::fixed(self, "the size of a pile", it.span).constant_scalar(
                it,
                &most,
                "the size of a pile",
            )
        });
        let deck = self.deck_called(&pile.deck)?;
        let about = self.about(&pile.name, &decl.doc, decl.span);
        let var = self.add_pile(about, deck, indices?, holds.transpose()?)?;
        self.names.define(&pile.name.name, Symbol::Var(var));
        self.note_seen_by(var, pile.seen_by.as_ref());
        Ok(())
    }

    pub(crate) fn deck_called(&mut self, name: &Name) -> Lowered<DomainId> {
        let is_deck = |it: &Symbol| matches!(it, Symbol::Domain(it) if self.decks.contains_key(it));
        let name = &self.declared_as(name, &[], is_deck);
        self.note_name(name);
        match self.names.symbol(&name.text) {
            Some(Symbol::Domain(domain)) if self.decks.contains_key(domain) => Ok(*domain),
            Some(Symbol::Broken) if self.has_errors() => Err(Reported),
            _ => {
                let decks = |cx: &Self| {
                    cx.declared(|it| matches!(it, Symbol::Domain(it) if cx.decks.contains_key(it)))
                };
                let help = format!("declare it, as in `deck {} {{ ranks 1-6 }}`", name.text);
                Err(self.unknown("deck", name, decks, help))
            }
        }
    }

    /// Tells each deck where its discards go, once the piles are declared.
    pub(crate) fn link_discards(&mut self, decl: &'a Decl) -> Lowered<()> {
        let DeclKind::Deck(written) = &decl.kind else { return Ok(()) };
        let Some(&Symbol::Domain(domain)) = self.names.symbol(&written.name.name.text) else {
            return Ok(());
        };
        let stock = self.decks.get(&domain).ok_or(Reported)?.stock;
        self.note_seen_by(stock, written.seen_by.as_ref());
        let suits = |cx: &Self, symbol: &Symbol| match symbol {
            Symbol::Var(var) if cx.program.vars[*var].indices.is_empty() => cx
                .piles
                .get(var)
                .filter(|pile| pile.deck == domain && pile.holds.is_none())
                .map(|_| *var),
            _ => None,
        };
        let named = written.reshuffle.as_ref().and_then(|it| it.pile.as_ref());
        let usual = Name { text: "discards".into(), span: decl.span };
        let name = self.declared_as(named.unwrap_or(&usual), &[], |it| suits(self, it).is_some());
        let symbol = self.names.symbol(&name.text);
        match (symbol.and_then(|it| suits(self, it)), named, symbol) {
            (Some(pile), ..) => {
                let declared = self.program.vars[pile].about.span;
                self.note_use(declared, decl.span);
                match named {
                    Some(name) => self.note_reference(name, declared),
                    None => self.note_implied(declared),
                }
                let deck = self.decks.get_mut(&domain).ok_or(Reported)?;
                // The deck's own stays empty, and would mislead whoever reads an engine.
                let own = std::mem::replace(&mut deck.discards, pile);
                self.program.vars[own].role = VarRole::Internal;
            }
            (None, None, _) | (None, _, Some(Symbol::Broken)) => {}
            (None, Some(name), _) => {
                let deck = &written.name.name.text;
                let help =
                    format!("declare `pile {} of {deck}`, with no index and no `holds`", name.text);
                return Err(self.unknown(
                    &format!("discard pile of {deck}"),
                    name,
                    |cx| cx.declared(|it| suits(cx, it).is_some()),
                    help,
                ));
            }
        }
        Ok(())
    }

    /// Keeps out of views and interfaces the piles that a deck was given and never uses.
    pub(crate) fn hide_unused_piles(&mut self, summary: &Summary) {
        let Checker { program, decks, .. } = self;
        let unused: Vec<VarId> = decks
            .values()
            .flat_map(|deck| deck.own_piles)
            .filter(|pile| summary.is_constant(*pile))
            .collect();
        program.piles.retain(|pile| !unused.contains(&pile.cards));
        for pile in unused {
            (program.vars[pile].role, program.vars[pile].visibility) =
                (VarRole::Internal, Visibility::All);
        }
    }

    /// The piles of a deck, in declaration order.
    pub(crate) fn piles_of(&self, deck: DomainId) -> Vec<VarId> {
        self.piles_by_deck.get(&deck).cloned().unwrap_or_default()
    }
}

impl Body<'_, '_> {
    pub(crate) fn cards_in(&self, pile: &PileRef) -> Expr {
        self.cell(pile.var, pile.indices.clone())
    }

    /// The pile that a value reads, if it reads a whole one.
    pub(crate) fn as_pile(&self, value: &Expr) -> Option<PileRef> {
        let ExprKind::Read(Place::Cell(var, indices)) = &value.kind else { return None };
        self.cx.piles.contains_key(var).then(|| PileRef { var: *var, indices: indices.clone() })
    }

    /// A pile whose indices can be copied freely.
    pub(crate) fn pinned(&mut self, PileRef { var, indices }: PileRef) -> PileRef {
        PileRef {
            var,
            indices: indices.into_iter().map(|it| self.share(&self.cx.noun(&it.ty), it)).collect(),
        }
    }

    /// The pile that an expression names, of a given deck if there is one.
    pub(crate) fn pile(&mut self, written: &ast::Expr, deck: Option<DomainId>) -> Lowered<PileRef> {
        let hint = deck.map(Type::set_of);
        let value = self.expr(written, hint.as_ref())?;
        let Some(pile) = self.as_pile(&value) else {
            let message = format!("`{}` is not a deck or a pile", self.cx.quote(written.span));
            let help = "write the name of one; to pick from any other set, write `random`";
            return Err(self.cx.error(Code::TypeMismatch, written.span, message, help));
        };
        if let Some(hint) = hint.filter(|hint| *hint != value.ty) {
            let [held, moved] =
                [&value.ty, &hint].map(|ty| self.cx.type_name(ty.element().unwrap_or(ty)));
            let message = format!("this pile holds cards of {held}, not of {moved}");
            return Err(self.cx.error(
                Code::TypeMismatch,
                written.span,
                message,
                format!("name a pile of {moved}"),
            ));
        }
        Ok(self.pinned(pile))
    }
}
