//! Lists what a ruleset declares. It reads the tree, so that a mistake hides nothing that parsed.

use std::collections::BTreeMap;

use playsheet_ir::Type;
use playsheet_source::{Sources, Span};
use playsheet_syntax::ast::{self, Decl, DeclKind, Labelled, Name, Ranks, Roster, RosterCell};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Definition, Role};
use crate::checker::{Checker, unlabelled};
use crate::declare::name_of;
use crate::stmt::inner_blocks;

struct Listing<'s> {
    sources: &'s Sources,
    all: Vec<Definition>,
    taken: FxHashSet<Span>,
    /// One step may stand in several places, and the first declares it.
    steps: FxHashSet<String>,
    /// The names of the columns that were declared, which header cells may only refer to.
    columns: FxHashSet<Span>,
    details: FxHashMap<Span, String>,
}

/// The word that opens a declaration with a name, its role, and its label.
fn heading(decl: &Decl) -> Option<(&'static str, Role, Option<&String>)> {
    Some(match &decl.kind {
        DeclKind::Kind { .. } => ("kind", Role::Type, None),
        DeclKind::Die { .. } => ("die", Role::Die, None),
        DeclKind::Pieces { name, .. } => ("pieces", Role::Type, name.label.as_ref()),
        DeclKind::Deck(deck) => ("deck", Role::Type, deck.name.label.as_ref()),
        DeclKind::Map(map) => ("map", Role::Type, map.name.label.as_ref()),
        DeclKind::Place { name, .. } => ("place", Role::Constant, name.label.as_ref()),
        DeclKind::Area { name, .. } => ("area", Role::Constant, name.label.as_ref()),
        DeclKind::Option(option) => ("option", Role::Constant, option.label.as_ref()),
        DeclKind::State(state) => ("state", Role::State, state.name.label.as_ref()),
        DeclKind::Pile(pile) => ("pile", Role::State, pile.name.label.as_ref()),
        DeclKind::Rule(_) => ("rule", Role::Routine, None),
        DeclKind::Action(_) => ("action", Role::Routine, None),
        DeclKind::Table(_) => ("table", Role::Routine, None),
        DeclKind::Modifiers(_) => ("modifiers", Role::Routine, None),
        DeclKind::Priorities(_) => ("priorities", Role::Routine, None),
        DeclKind::Phase(phase) => ("phase", Role::Period, phase.name.label.as_ref()),
        _ => return None,
    })
}

impl Checker<'_> {
    pub(super) fn definitions(
        &self,
        decls: &[Decl],
        locals: BTreeMap<Span, (String, Option<Type>)>,
    ) -> Vec<Definition> {
        let mut listing = Listing {
            sources: &self.program.sources,
            all: Vec::new(),
            taken: FxHashSet::default(),
            steps: FxHashSet::default(),
            columns: self.names.column_spans(|_| true),
            details: self.details(),
        };
        decls.iter().for_each(|decl| listing.declaration(decl));
        for about in self.program.choices.values().map(|choice| &choice.about) {
            let name = Name { text: about.name.clone(), span: about.span };
            listing.leaf(&Labelled { name, label: about.label.clone() }, Role::Choice, None);
        }
        for (span, (text, ty)) in locals {
            let typed = ty.map(|ty| (span, format!("{text}: {}", self.type_name(&ty))));
            listing.details.extend(typed);
            listing.leaf(&unlabelled(&Name { text, span }), Role::Local, None);
        }
        listing.all
    }
}

impl Listing<'_> {
    /// Adds a name, unless the compiler made it up: then its span holds some other text.
    fn add(
        &mut self,
        Labelled { name, label }: &Labelled,
        role: Role,
        parent: Option<usize>,
        (extent, comment): (Span, &str),
    ) -> Option<usize> {
        // A name is held with its accents composed, however they were typed.
        let is_written = !name.text.is_ascii() || self.sources.text(name.span) == name.text;
        if !is_written || !self.taken.insert(name.span) {
            return None;
        }
        let doc = label.as_deref().into_iter().chain([comment]).filter(|it| !it.is_empty());
        self.all.push(Definition {
            name: name.text.clone(),
            role,
            span: name.span,
            extent,
            parent,
            detail: self.details.remove(&name.span).unwrap_or_else(|| name.text.clone()),
            doc: doc.collect::<Vec<_>>().join("\n\n"),
        });
        Some(self.all.len() - 1)
    }

    fn leaf(&mut self, name: &Labelled, role: Role, parent: Option<usize>) -> Option<usize> {
        self.add(name, role, parent, (name.name.span, ""))
    }

    /// Adds something without a name, under the words that open it.
    fn section(&mut self, extent: Span, doc: &str, parent: Option<usize>) -> usize {
        let opening = self.sources.quote(extent);
        let name = opening.split(" {").next().unwrap_or_default().trim_end().to_owned();
        let span = Span { end: extent.start, ..extent };
        let (role, detail, doc) = (Role::Section, String::new(), doc.to_owned());
        self.all.push(Definition { name, role, span, extent, parent, detail, doc });
        self.all.len() - 1
    }

    fn head(&mut self, decl: &Decl) -> usize {
        let phase = if let DeclKind::Phase(it) = &decl.kind { Some(&it.name.name) } else { None };
        let named = name_of(decl).or(phase).zip(heading(decl));
        let added = named.and_then(|(name, (word, role, label))| {
            let name = Labelled { name: name.clone(), label: label.cloned() };
            let at = self.add(&name, role, None, (decl.span, &decl.doc))?;
            let Definition { name, detail, .. } = &mut self.all[at];
            *detail = format!("{word} {}", if role == Role::Period { &*name } else { &*detail });
            Some(at)
        });
        added.unwrap_or_else(|| self.section(decl.span, &decl.doc, None))
    }

    fn declaration(&mut self, decl: &Decl) {
        if let DeclKind::Format(_) | DeclKind::Broken { .. } = decl.kind {
            return;
        }
        let parent = Some(self.head(decl));
        match &decl.kind {
            DeclKind::Sides(sides) => self.members(sides, parent),
            DeclKind::Die { faces, .. } => {
                let mut seen = FxHashSet::default();
                self.members(faces.iter().filter(|it| seen.insert(&it.name.text)), parent);
            }
            DeclKind::Kind { members, .. } => {
                for member in members {
                    self.leaf(&member.name, Role::Member, parent);
                    for ast::Param { name, label, .. } in &member.fields {
                        let name = Labelled { name: name.clone(), label: label.clone() };
                        self.leaf(&name, Role::Column, parent);
                    }
                }
            }
            DeclKind::Pieces { roster, .. } => self.roster(roster, parent),
            DeclKind::Deck(deck) => {
                let ranks = deck.ranks.iter();
                let ranks =
                    ranks.filter_map(|it| if let Ranks::One(it) = it { Some(it) } else { None });
                self.members(deck.suits.iter().chain(ranks), parent);
                self.roster(&deck.roster, parent);
            }
            DeclKind::Map(map) => {
                [&map.spaces].into_iter().chain(&map.edges).for_each(|it| self.roster(it, parent));
            }
            DeclKind::Table(table) => {
                if let Some(ast::Results::Named(named)) =
                    table.header.as_ref().map(|it| &it.results)
                {
                    for (name, _) in named {
                        self.leaf(name, Role::Column, parent);
                    }
                }
            }
            DeclKind::Phase(phase) => {
                for cards in &phase.cards {
                    let at = self.section(cards.deck.span.to(cards.rows.span), "", parent);
                    self.all[at].name = format!("cards {}", cards.deck.text);
                }
            }
            DeclKind::Sequence { body, .. } => self.steps_in(body, parent),
            _ => {}
        }
    }

    fn members<'m>(&mut self, all: impl IntoIterator<Item = &'m Labelled>, parent: Option<usize>) {
        for member in all {
            self.leaf(member, Role::Member, parent);
        }
    }

    fn roster(&mut self, roster: &Roster, parent: Option<usize>) {
        for column in roster.columns.iter().chain(&roster.header) {
            if self.columns.contains(&column.name.name.span) {
                self.add(&column.name, Role::Column, parent, (column.span, &column.doc));
            }
        }
        for row in &roster.rows {
            if let Some(RosterCell::Name(name)) = row.cells.first() {
                self.add(name, Role::Member, parent, (row.span, &row.doc));
            }
        }
    }

    fn steps_in(&mut self, block: &ast::Block, parent: Option<usize>) {
        for stmt in &block.stmts {
            let step = match &stmt.kind {
                ast::StmtKind::Step { name, .. } if self.steps.insert(name.name.text.clone()) => {
                    self.add(name, Role::Period, parent, (stmt.span, ""))
                }
                _ => None,
            };
            inner_blocks(stmt, &mut |inner| self.steps_in(inner, step.or(parent)));
        }
    }
}
