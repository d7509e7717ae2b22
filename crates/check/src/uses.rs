//! Tells the lint what is declared and where it is used, and which warnings are allowed.
//!
//! A use is noted wherever a name is resolved, and wherever a column or a pile serves without being
//! named. A declaration is known by the span of its name.

use playsheet_ir::{Allowance, Declaration, DeclarationKind as Kind, Type};
use playsheet_source::{Code, Span};
use playsheet_syntax::ast::{self, Decl, DeclKind, Name, Roster};
use rustc_hash::FxHashMap;

use crate::checker::Checker;
use crate::declare::name_of;
use crate::names::Column;
use crate::spelling::is_heading;

fn kind_of(decl: &Decl) -> Option<Kind> {
    Some(match decl.kind {
        DeclKind::Option(_) => Kind::Option,
        DeclKind::State(_) => Kind::State,
        DeclKind::Pile(_) => Kind::Pile,
        DeclKind::Rule(_) => Kind::Rule,
        DeclKind::Priorities(_) => Kind::Priorities,
        DeclKind::Action(_) => Kind::Action,
        DeclKind::Table(_) => Kind::Table,
        DeclKind::Modifiers(_) => Kind::Chart,
        DeclKind::Kind { .. } => Kind::Kind,
        DeclKind::Die { .. } => Kind::Die,
        DeclKind::Place { .. } => Kind::Place,
        DeclKind::Area { .. } => Kind::Area,
        DeclKind::Deck(_) => Kind::Deck,
        DeclKind::Pieces { .. } => Kind::Roster,
        DeclKind::Example(_) => Kind::Example,
        _ => return None,
    })
}

fn rosters_of(decl: &Decl) -> Vec<&Roster> {
    match &decl.kind {
        DeclKind::Pieces { roster, .. } => vec![roster],
        DeclKind::Deck(deck) => vec![&deck.roster],
        DeclKind::Map(map) => [&map.spaces].into_iter().chain(&map.edges).collect(),
        _ => Vec::new(),
    }
}

impl Checker<'_> {
    /// Notes that the text at `at` uses what is declared at `declared`.
    pub(crate) fn note_use(&self, declared: Span, at: Span) {
        if self.landmarks.is_some() {
            self.uses.borrow_mut().insert((declared, at));
        }
    }

    /// Notes the use of a name that the whole ruleset shares.
    pub(crate) fn note_name(&self, name: &Name) {
        if let Some(declared) = self.names.declared_at(&name.text) {
            self.note_use(declared, name.span);
            self.note_reference(name, declared);
        }
    }

    /// To name a member is to use its kind, roster or deck.
    pub(crate) fn note_member(&self, ty: &Type, at: Span) {
        match *ty {
            Type::Member(domain) => self.note_use(self.program.domains[domain].about.span, at),
            Type::Record(record) => self.note_use(self.program.records[record].about.span, at),
            _ => {}
        }
    }

    /// Gives the program its declarations, once everything has been lowered.
    pub(crate) fn list_declarations(&mut self, decls: &[Decl]) {
        if self.landmarks.is_none() {
            return;
        }
        let mut uses: FxHashMap<Span, Vec<Span>> = FxHashMap::default();
        for (declared, at) in self.uses.take() {
            uses.entry(declared).or_default().push(at);
        }
        let mut all = Vec::new();
        let mut add = |kind, name: Option<&Name>, extent| {
            let (name, span) =
                name.map_or((String::new(), extent), |it| (it.text.clone(), it.span));
            let uses = uses.remove(&span).unwrap_or_default();
            all.push(Declaration { kind, name, span, extent, uses });
        };
        let is_column = self.names.column_spans(|it| !matches!(it, Column::Text));
        for decl in decls {
            if let Some(kind) = kind_of(decl) {
                add(kind, name_of(decl), decl.span);
            }
            for roster in rosters_of(decl) {
                let is_filled = |it: &ast::Column| {
                    let name = &it.name.name.text;
                    roster.header.iter().any(|cell| is_heading(cell, name))
                };
                for column in roster.columns.iter().chain(&roster.header) {
                    if is_column.contains(&column.name.name.span) {
                        let kind = Kind::Column { filled: is_filled(column) };
                        add(kind, Some(&column.name.name), column.span);
                    }
                }
            }
        }
        all.sort_by_key(|declaration| declaration.extent);
        self.program.declarations = all;
    }

    /// Records each `allow`, in file order.
    pub(crate) fn allow(&mut self, allowances: &[ast::Allow]) {
        let lints = || Code::ALL.iter().filter(|code| code.is_lint());
        for &ast::Allow { ref code, subject, span } in allowances {
            if let Some(&code) = lints().find(|lint| lint.name().eq_ignore_ascii_case(&code.text)) {
                self.program.allowances.push(Allowance { code, subject, span });
            } else if Code::ALL.iter().any(|other| other.name() == code.text) {
                let message = format!("`{}` is not a lint, so it cannot be allowed", code.text);
                let help = "remove the `allow`, and mend what `playsheet check` reports";
                self.error(Code::UnknownName, code.span, message, help);
            } else {
                let help = "copy the code that a warning shows in brackets, such as `idle-card`";
                self.unknown("lint", code, |_| lints().map(|it| it.name().into()).collect(), help);
            }
        }
        self.program.allowances.sort_by_key(|allowance| allowance.span);
    }
}
