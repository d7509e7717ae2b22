//! What an editor needs to know of the text: what is declared, and what each name refers to.
//!
//! It must serve a file that has mistakes, so it never needs the finished program. References are
//! noted as names are resolved, and a definition is known by the span of its name.

mod definitions;
mod details;
mod respell;

use std::collections::BTreeMap;

use playsheet_ir::{Expr, Range, Type};
use playsheet_source::{Span, same_letters};
use playsheet_syntax::ast::{self, ExprKind, Name};
use rustc_hash::FxHashMap;

use crate::checker::Checker;
use crate::load::Ruleset;

/// The names of a ruleset and their uses, as far as they could be worked out.
#[derive(Debug, Default)]
pub struct Index {
    /// Each comes after its parent. Locals and choices come last.
    pub definitions: Vec<Definition>,
    /// Each name in the text, with the position of its definition. A definition refers to itself.
    pub references: BTreeMap<Span, usize>,
    /// The definitions that some rule uses without naming them, such as the pile `discards`.
    pub implied: Vec<usize>,
    /// Each name, column, index and call that gives a value.
    pub operands: BTreeMap<Span, Operand>,
    /// Each `roll`.
    pub rolls: Vec<Span>,
    /// The names that could stand where [`Index::CURSOR`] does, the likeliest first.
    pub candidates: Option<Vec<String>>,
    /// Whether any value could stand there.
    pub wants_value: bool,
    /// How the names that have no definition are spelt, such as `turn`; and some others.
    spellings: BTreeMap<Span, String>,
}

impl Index {
    /// A name to put in the text, so as to learn what could stand there. It has a capital so that
    /// it can also be the rank of a card.
    pub const CURSOR: &str = "Zzcursor";
}

/// Something that is declared.
#[derive(Clone, Debug)]
pub struct Definition {
    /// Its name; or for a [`Role::Section`], how it opens.
    pub name: String,
    /// What it is.
    pub role: Role,
    /// Its name where it is declared.
    pub span: Span,
    /// All of its declaration.
    pub extent: Span,
    /// The position of the definition that it is part of.
    pub parent: Option<usize>,
    /// Its name and type, as the language writes them.
    pub detail: String,
    /// Its label and its comment.
    pub doc: String,
}

/// What a [`Definition`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A kind, a roster, a deck or a map.
    Type,
    /// A declared die.
    Die,
    /// One of a type's values; a suit or a rank; a side.
    Member,
    /// A column, a result of a table, or what a member holds.
    Column,
    /// State or a pile.
    State,
    /// An option, a place or an area.
    Constant,
    /// Whatever can be called.
    Routine,
    /// A phase or a step.
    Period,
    /// What an `ask` offers.
    Choice,
    /// An input, a `let`, or the name in a `for`.
    Local,
    /// A declaration without a name, such as the sequence.
    Section,
}

/// What is known of a value before play.
#[derive(Clone, Debug)]
pub struct Operand {
    /// Its type, as the language writes it.
    pub ty: String,
    /// Its bounds, if it is a whole number.
    pub bounds: Option<Range>,
}

/// The index while it is being gathered.
#[derive(Default)]
pub(crate) struct Notes {
    index: Index,
    /// For each place, the name that is meant there and where it is declared.
    references: FxHashMap<Span, Name>,
    locals: BTreeMap<Span, (String, Option<Type>)>,
    implied: Vec<Span>,
}

impl Checker<'_> {
    fn note(&self, write: impl FnOnce(&mut Notes)) {
        if let Some(notes) = &self.notes {
            write(&mut notes.borrow_mut());
        }
    }

    /// The name in an expression that is one, whose span takes in any parentheses and `+` signs.
    pub(crate) fn bare(&self, span: Span) -> Span {
        let is_extra = |it: char| it.is_whitespace() || "(+)".contains(it);
        let rest = self.program.sources.text(span).trim_start_matches(is_extra);
        let start = span.end - rest.len() as u32;
        Span { start, end: start + rest.trim_end_matches(is_extra).len() as u32, ..span }
    }

    /// Notes that a name refers to what is declared at `declared`.
    pub(crate) fn note_reference(&self, name: &Name, declared: Span) {
        self.note(|notes| {
            notes
                .references
                .insert(self.bare(name.span), Name { text: name.text.clone(), span: declared });
        });
    }

    /// Notes how the name at `at` is properly spelt.
    pub(crate) fn note_spelling(&self, text: &str, at: Span) {
        self.note(|notes| drop(notes.index.spellings.insert(self.bare(at), text.to_owned())));
    }

    /// Notes what a name seems to refer to at a glance, which a closer look overrides.
    pub(crate) fn note_glance(&self, text: &str, at: Span) {
        self.note_spelling(text, at);
        let Some(span) = self.names.declared_at(text) else { return };
        self.note(|notes| {
            notes
                .references
                .entry(self.bare(at))
                .or_insert_with(|| Name { text: text.to_owned(), span });
        });
    }

    /// Notes the name of a member. That of a card refers to its suit and to its rank.
    pub(crate) fn note_position(&self, ty: &Type, position: u32, at: Span) {
        if self.notes.is_none() {
            return;
        }
        let (position, at) = (position as usize, self.bare(at));
        let about = match *ty {
            Type::Member(domain) => &self.program.domains[domain].members[position].about,
            Type::Record(record) => &self.program.records[record].cases[position].about,
            _ => return,
        };
        let part = |text: &str, span| Name { text: text.to_owned(), span };
        let deck = self.deck_of(ty).and_then(|deck| self.decks.get(&deck));
        let (Some(deck), Some((suit, rank))) = (deck, about.name.split_once(' ')) else {
            return self.note_reference(&part(&about.name, at), about.span);
        };
        let mut words = self.program.sources.text(at).split_whitespace();
        let [first, last] = [words.next(), words.next()].map(|it| it.map_or(0, str::len) as u32);
        let declared = deck.declared[0][position / deck.ranks.len()];
        self.note_reference(&part(suit, Span { end: at.start + first, ..at }), declared);
        self.note_reference(&part(rank, Span { start: at.end - last, ..at }), about.span);
    }

    pub(crate) fn note_local(&self, name: &Name, ty: Option<&Type>) {
        self.note(|notes| {
            notes.locals.entry(name.span).or_insert_with(|| (name.text.clone(), ty.cloned()));
        });
    }

    /// Notes that a rule uses what is declared at `declared` without naming it.
    pub(crate) fn note_implied(&self, declared: Span) {
        self.note(|notes| notes.implied.push(declared));
    }

    pub(crate) fn note_value(&self, written: &ast::Expr, value: Option<&Expr>) {
        self.note(|notes| match (&written.kind, value) {
            (ExprKind::Roll(_), _) => notes.index.rolls.push(written.span),
            (
                ExprKind::Name(_) | ExprKind::Field(..) | ExprKind::Index(..) | ExprKind::Call(..),
                Some(value),
            ) => {
                let bounds = match *value.ty.required() {
                    Type::Number { range, scale: 1 } => {
                        Some(value.as_scalar().map_or(range, Range::only))
                    }
                    _ => None,
                };
                let operand = Operand { ty: self.type_name(&value.ty), bounds };
                notes.index.operands.insert(written.span, operand);
            }
            _ => {}
        });
    }

    /// If a name is the cursor, notes some more that could stand there.
    pub(crate) fn note_candidates(&self, name: &str, candidates: impl FnOnce() -> Vec<String>) {
        if name.ends_with(Index::CURSOR) {
            self.note(|notes| notes.index.candidates.get_or_insert_default().extend(candidates()));
        }
    }

    /// If a name is the cursor, notes that it stands for a value.
    pub(crate) fn note_value_wanted(&self, name: &str) {
        self.note(|notes| notes.index.wants_value |= name == Index::CURSOR);
    }

    /// The index, if one is wanted, once everything has been lowered.
    pub(crate) fn index(&mut self, ruleset: &Ruleset) -> Option<Index> {
        let Notes { mut index, references, locals, implied } = self.notes.take()?.into_inner();
        index.definitions = self.definitions(&ruleset.decls, locals);
        let named = index.definitions.iter().enumerate().filter(|it| it.1.role != Role::Section);
        let declared: FxHashMap<Span, usize> = named.map(|(at, it)| (it.span, at)).collect();
        let replaced = ruleset.replaced.iter().map(|(old, new)| (*old, new.clone()));
        // What the compiler makes up, such as `Suit`, borrows the span of some other name.
        let resolved = references.into_iter().chain(replaced).filter_map(|(at, name)| {
            let position = *declared.get(&name.span)?;
            same_letters(&index.definitions[position].name, &name.text).then_some((at, position))
        });
        index.references = resolved.chain(declared.clone()).collect();
        index.implied = implied.iter().filter_map(|span| declared.get(span).copied()).collect();
        Some(index)
    }
}
