//! What a simulation needs of a program to count its cards.

use std::collections::BTreeSet;

use crate::{
    About, Arena, Audience, Change, ChoiceId, Domain, DomainId, DomainRole, Event, EventId,
    EventRole, Expr, Function, FunctionId, Place, Program, Stmt, StmtKind, Type, VarRole, any_stmt,
    expand_stmts,
};

impl Program {
    /// The position of each argument of a choice that is a card, and its deck.
    pub fn card_fields(&self, choice: ChoiceId) -> impl Iterator<Item = (usize, DomainId)> {
        self.choices[choice].fields.iter().enumerate().filter_map(|(at, field)| match field.ty {
            Type::Member(deck) if self.domains[deck].role == DomainRole::Cards => Some((at, deck)),
            _ => None,
        })
    }

    /// The decks whose cards the log tells of as they are chosen or resolved.
    pub fn played_decks(&self) -> impl Iterator<Item = (DomainId, &Domain)> {
        let offered = self.choices.ids().flat_map(|it| self.card_fields(it)).map(|(_, deck)| deck);
        let decks: BTreeSet<_> =
            self.events.values().filter_map(Event::deck).chain(offered).collect();
        decks.into_iter().map(|deck| (deck, &self.domains[deck]))
    }

    /// The same game, with the events that tell whether a card is wasted, if one can be: the end of
    /// each effect, and each removal of a piece. Their audience is empty.
    #[must_use]
    pub fn watching_for_waste(mut self) -> Program {
        let resolves = |function: &Function| {
            any_stmt(
                &function.body,
                |stmt| matches!(stmt.kind, StmtKind::Emit(event, ..) if self.events[event].deck().is_some()),
            )
        };
        let resolves: Arena<FunctionId, _> = self.functions.values().map(resolves).collect();
        let can_skip = self.events.values().any(|event| event.role == EventRole::Wasted);
        if !can_skip || !resolves.values().any(|&it| it) {
            return self;
        }
        let done = self.wordless_event("card done");
        let removed = self.wordless_event("piece removed");
        (self.card_done, self.piece_removed) = (Some(done), Some(removed));
        let everyone =
            Expr::literal(self.every(&Type::Member(self.sides)), Type::set_of(self.sides));
        let follow = |stmt: Stmt| {
            let event =
                match stmt.kind {
                    StmtKind::Call { function, .. } if resolves[function] => done,
                    StmtKind::Change(Change {
                        place: Place::Cell(var, _), subtract: true, ..
                    }) if self.vars[var].role == VarRole::InPlay => removed,
                    _ => return vec![stmt],
                };
            let kind = StmtKind::Emit(event, Vec::new(), Audience::Others(everyone.clone()));
            let span = stmt.span;
            vec![stmt, Stmt { kind, span }]
        };
        self.functions.values_mut().for_each(|it| expand_stmts(&mut it.body, &follow));
        self
    }

    fn wordless_event(&mut self, name: &str) -> EventId {
        let about = About { name: name.into(), span: self.about.span, ..About::default() };
        self.events.push(Event {
            about,
            role: EventRole::Story,
            fields: Vec::new(),
            sentence: Vec::new(),
        })
    }
}
