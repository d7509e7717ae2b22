//! Declarations: gives every name its meaning, before any body is lowered.
//!
//! Declarations may stand in any order, so this goes over them in rounds. Each round needs only
//! the ones before it: names, the members of domains, fixed values, the types of state, and the
//! values that state starts with.

mod computed;
mod header;
mod kind;
mod pieces;
mod place;
mod roster;
mod state;

use playsheet_syntax::ast::{Decl, DeclKind, Name};

pub(crate) use computed::Computed;
pub(crate) use roster::Owners;
pub(crate) use state::Start;

use crate::cards::COPIES;
use crate::checker::Checker;
use crate::load::Ruleset;
use crate::names::Symbol;
use crate::routine::Definition;

/// The name that a declaration adds to the shared namespace.
pub(crate) fn name_of(decl: &Decl) -> Option<&Name> {
    match &decl.kind {
        DeclKind::Kind { name, .. } | DeclKind::Die { name, .. } => Some(name),
        DeclKind::Place { name, .. }
        | DeclKind::Area { name, .. }
        | DeclKind::Pieces { name, .. } => Some(&name.name),
        DeclKind::Option(option) => Some(&option.name),
        DeclKind::Deck(deck) => Some(&deck.name.name),
        DeclKind::Map(map) => Some(&map.name.name),
        DeclKind::State(state) => Some(&state.name.name),
        DeclKind::Pile(pile) => Some(&pile.name.name),
        DeclKind::Rule(rule) => Some(&rule.signature.name),
        DeclKind::Action(action) => Some(&action.signature.name),
        DeclKind::Table(table) => Some(&table.signature.name),
        DeclKind::Modifiers(chart) => Some(&chart.signature.name),
        DeclKind::Priorities(list) => Some(&list.signature.name),
        _ => None,
    }
}

impl<'a> Checker<'a> {
    pub(crate) fn declare(&mut self, ruleset: &'a Ruleset) {
        let decls = &ruleset.decls;
        self.assume(&ruleset.assumptions);
        self.allow(&ruleset.allowances);
        self.names.incomplete = ruleset.incomplete;
        decls.iter().for_each(|decl| self.claim_names(decl));
        self.declare_header(ruleset);
        decls.iter().for_each(|decl| self.declare_members(decl));
        self.name_only_map(decls);
        self.declare_time(decls);
        decls.iter().for_each(|decl| self.declare_fixed(decl));
        decls.iter().for_each(|decl| self.declare_held(decl));
        decls.iter().for_each(|decl| self.declare_option(decl));
        let starts: Vec<_> = decls.iter().flat_map(|decl| self.declare_vars(decl)).collect();
        for decl in decls {
            let _ = self.link_discards(decl);
        }
        self.declare_secrets();
        self.collect_card_tables(decls);
        starts.into_iter().for_each(|start| self.lower_start(start));
    }

    fn claim_names(&mut self, decl: &Decl) {
        if let Some(name) = name_of(decl) {
            self.claim(name);
        }
        if let DeclKind::Broken { keyword, names } = &decl.kind {
            let words = names.iter().map(|name| name.text.clone());
            self.names.doubtful.extend(words.chain(keyword.clone()));
        }
    }

    /// Declares what has members, and what can be called.
    fn declare_members(&mut self, decl: &'a Decl) {
        let definition = match &decl.kind {
            _ if self.has_room().is_err() => return,
            DeclKind::Kind { name, members } => return self.declare_kind(decl, name, members),
            DeclKind::Die { name, faces } => return self.declare_die(decl, name, faces),
            DeclKind::Pieces { name, roster } => return self.declare_pieces(decl, name, roster),
            DeclKind::Deck(deck) => return self.declare_deck(decl, deck),
            DeclKind::Map(map) => return self.declare_map(decl, map),
            DeclKind::Rule(rule) => Definition::Rule(decl, rule),
            DeclKind::Action(action) => Definition::Action(decl, action),
            DeclKind::Table(table) => Definition::Table(decl, table),
            DeclKind::Modifiers(chart) => Definition::Modifiers(decl, chart),
            DeclKind::Priorities(list) => Definition::Priorities(decl, list),
            _ => return,
        };
        if let Some(name) = name_of(decl) {
            let routine = self.routines.add(name.clone(), definition);
            self.names.define(name, Symbol::Routine(routine));
        }
    }

    fn declare_fixed(&mut self, decl: &Decl) {
        let _ = match &decl.kind {
            DeclKind::Place { name, at } => self.declare_place(name, at),
            DeclKind::Area { name, from, to } => self.declare_area(name, from, to),
            _ => Ok(()),
        };
    }

    fn declare_vars(&mut self, decl: &'a Decl) -> Vec<Start<'a>> {
        match &decl.kind {
            _ if self.has_room().is_err() => Vec::new(),
            DeclKind::State(state) => self.declare_state(decl, state).into_iter().collect(),
            DeclKind::Score { ty, initial } => {
                self.declare_score(decl, ty, initial.as_ref()).into_iter().collect()
            }
            DeclKind::Pieces { name, roster } => self.declare_columns(&name.name, roster, None),
            DeclKind::Deck(deck) => {
                self.declare_columns(&deck.name.name, &deck.roster, Some(COPIES))
            }
            DeclKind::Pile(pile) => {
                let _ = self.declare_pile(decl, pile);
                Vec::new()
            }
            DeclKind::Map(map) => self.declare_map_columns(map),
            _ => Vec::new(),
        }
    }
}
