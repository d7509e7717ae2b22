//! Finds the declared names that are spelt like keywords, such as a choice called `Draw`.
//!
//! The grammar cannot run until they are known, so they are told from their neighbours alone. That
//! works because no keyword can stand where a name is declared.

use std::borrow::Cow;
use std::collections::HashSet;

use playsheet_source::Sources;

use super::{Holds, keyword};
use crate::explain::Context;
use crate::scan::{Kind, Sketched, Token, sketch};

/// The names in a ruleset that differ from a keyword only in their capitals.
#[derive(Clone, Debug, Default)]
pub struct Names {
    all: HashSet<String>,
    suits: HashSet<String>,
    /// Whether every such word is taken to be declared.
    unbounded: bool,
}

impl Names {
    /// Those that any of the files declares.
    pub fn of(sources: &Sources) -> Self {
        let mut names = Self::default();
        for file in sources.iter() {
            names.add(&survey(&sketch(&file.text), &file.text, Holds::Declarations).names);
        }
        names
    }

    /// Whether there are none, so that each file can be read alone.
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// For part of a ruleset, where any word may be declared in another part.
    pub(crate) fn unbounded() -> Self {
        Self { unbounded: true, ..Self::default() }
    }

    pub(super) fn has(&self, word: &str) -> bool {
        self.all.contains(word) || (self.unbounded && keyword(word) != Some(word))
    }

    pub(super) fn has_suit(&self, word: &str) -> bool {
        self.suits.contains(word)
    }

    pub(super) fn with(&self, more: &Self) -> Cow<'_, Self> {
        let mut names = Cow::Borrowed(self);
        if !more.all.is_subset(&self.all) || !more.suits.is_subset(&self.suits) {
            names.to_mut().add(more);
        }
        names
    }

    fn add(&mut self, more: &Self) {
        self.all.extend(more.all.iter().cloned());
        self.suits.extend(more.suits.iter().cloned());
    }
}

/// What a word's place says of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// It is declared here.
    Name,
    /// It opens a declaration.
    Keyword,
    Either,
}

pub(super) struct Survey {
    pub(super) names: Names,
    /// One for each token. Only a word that spells a keyword with other capitals is judged.
    pub(super) roles: Vec<Role>,
}

/// What stands between a pair of braces, or outside them all.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Body {
    File,
    /// The members of a kind, or the faces of a die.
    Members,
    /// Rows that each declare what their first cell names.
    Roster,
    Menu,
    Other,
}

/// The words after which a declaration's name comes.
const NAMING: &[&str] = &[
    "option",
    "kind",
    "die",
    "place",
    "area",
    "pieces",
    "deck",
    "state",
    "pile",
    "rule",
    "action",
    "table",
    "modifiers",
    "priorities",
    "phase",
];

struct Walk<'w> {
    words: &'w [Sketched<'w>],
    /// For each opening bracket, the index after its partner.
    ends: Vec<usize>,
    body: Body,
    /// The first token of the line, after any `replace`.
    head: usize,
    /// How many `(` and `[` are open.
    brackets: usize,
    /// Where the choices of the last `ask` start.
    offered: Option<usize>,
}

pub(super) fn survey(words: &[Sketched], written: &str, holds: Holds) -> Survey {
    let body = if holds == Holds::Declarations { Body::File } else { Body::Other };
    let mut walk = Walk { words, ends: ends(words), body, head: 0, brackets: 0, offered: None };
    let mut survey = Survey { names: Names::default(), roles: Vec::with_capacity(words.len()) };
    let mut outer = Vec::new();
    for (index, Sketched { token, range, keyword, .. }) in words.iter().enumerate() {
        let replaces = walk.body == Body::File && walk.is(walk.head, &["replace"]);
        if token.opens_line || walk.follows(index, &["{", ";"]) || replaces {
            walk.head = index;
        }
        let role = if keyword.is_some() { walk.role(index) } else { Role::Either };
        survey.roles.push(role);
        if role == Role::Name {
            let spelt = &written[range.clone()];
            survey.names.all.insert(spelt.to_owned());
            if walk.is(walk.head, &["suits"]) {
                survey.names.suits.insert(spelt.to_owned());
            }
        } else if token.is("ask") {
            walk.offered = walk.after_side(index + 1);
        } else if token.is("{") {
            outer.push((walk.body, walk.head));
            (walk.body, walk.brackets) = (walk.opened(index), 0);
        } else if token.is("}") {
            (walk.body, walk.head) = outer.pop().unwrap_or((body, index));
        } else {
            walk.brackets = walk.brackets.saturating_add_signed(token.nesting());
        }
    }
    survey
}

fn ends(words: &[Sketched]) -> Vec<usize> {
    let (mut ends, mut open) = (vec![words.len(); words.len()], Vec::new());
    for (index, word) in words.iter().enumerate() {
        if word.token.is_any(&["(", "["]) {
            open.push(index);
        } else if let Some(opener) = open.pop_if(|_| word.token.is_any(&[")", "]"])) {
            ends[opener] = index + 1;
        }
    }
    ends
}

impl Walk<'_> {
    fn token(&self, index: usize) -> Option<&Token<'_>> {
        self.words.get(index).map(|word| &word.token)
    }

    fn is(&self, index: usize, texts: &[&str]) -> bool {
        self.token(index).is_some_and(|token| token.is_any(texts))
    }

    fn is_a(&self, index: usize, kind: Kind) -> bool {
        self.token(index).is_some_and(|token| token.kind == kind)
    }

    fn follows(&self, index: usize, texts: &[&str]) -> bool {
        self.is(index.wrapping_sub(1), texts)
    }

    fn role(&self, index: usize) -> Role {
        if self.body == Body::File && index == self.head {
            let word = self.words[index].token.text;
            let opens = word == "replace" || Context::Declaration.opens_with(word);
            return if opens { Role::Keyword } else { Role::Either };
        }
        let is_declared = self.is_titled(index) || self.is_listed(index) || self.is_bound(index);
        if is_declared { Role::Name } else { Role::Either }
    }

    /// Whether it is the name of a declaration, a step or a lone choice.
    fn is_titled(&self, index: usize) -> bool {
        let before = |words| self.is(index + 1, words) || self.is_a(index + 1, Kind::String);
        self.offered == Some(index)
            || index == self.head + 1
                && match (self.body, self.words[self.head].token.text) {
                    (Body::File, "map") => before(&["squares", "hexes", "areas"]),
                    (Body::File, word) => NAMING.contains(&word),
                    (Body::Other, "step") => before(&["{", "together", "for"]),
                    _ => false,
                }
    }

    /// Whether it is one of the things that a list or a body declares.
    fn is_listed(&self, index: usize) -> bool {
        let is_note = (self.is(index, &["assumed"]) && self.is_a(index + 1, Kind::String))
            || (self.is(index, &["allow"]) && self.is(index + 2, &["-"]));
        if self.brackets > 0 || is_note {
            return false;
        }
        let in_list = |lists| {
            self.is(self.head, lists) && (index == self.head + 1 || self.follows(index, &[","]))
        };
        let opens_line = self.words[index].opens_written_line;
        match self.body {
            Body::File => in_list(&["sides"]),
            Body::Members => opens_line || self.follows(index, &["{", ",", ";"]),
            Body::Roster => in_list(&["suits", "ranks"]) || self.opens_row(index),
            Body::Menu => {
                let after_note = opens_line && self.is_a(index - 1, Kind::String);
                self.follows(index, &["{", "}", ";"]) || after_note
            }
            Body::Other => false,
        }
    }

    fn opens_row(&self, index: usize) -> bool {
        index == self.head + 1 && self.is(self.head, &["|"])
    }

    /// Whether it is a column, a parameter, or a name that stands for a value.
    fn is_bound(&self, index: usize) -> bool {
        let typed = index + 1 + usize::from(self.is_a(index + 1, Kind::String));
        let in_brackets = self.follows(index, &["(", ","]);
        if self.follows(index, &["let"]) {
            self.is(index + 1, &["=", ":"])
        } else if self.is(typed, &[":"]) {
            in_brackets || index == self.head || self.follows(index, &["|"])
        } else if self.is(index + 1, &["in"]) {
            let aggregates = self.is(index.wrapping_sub(2), &["sum", "min", "max", "count"]);
            let binds = self.follows(index, &["for", "any", "all", "the", "those", ","]);
            (binds || (in_brackets && aggregates)) && !self.is(index + 3, &["order"])
        } else {
            in_brackets && self.is(index + 1, &["from"])
        }
    }

    /// Where the side that starts at `index` ends, with any `secretly`.
    fn after_side(&self, mut index: usize) -> Option<usize> {
        index = if self.is(index, &["("]) { self.ends[index] } else { index + 1 };
        while self.words.get(index - 1)?.range.end == self.words.get(index)?.range.start {
            match self.words[index].token.text {
                "." if !self.is(index + 1, &["ask"]) => index += 2,
                "(" | "[" => index = self.ends[index],
                _ => break,
            }
        }
        Some(index + usize::from(self.is(index, &["secretly"])))
    }

    /// What the brace at `index` opens.
    fn opened(&self, index: usize) -> Body {
        match (self.body, self.words[self.head].token.text) {
            _ if self.offered == Some(index) => Body::Menu,
            (Body::File, "kind" | "die") => Body::Members,
            (Body::File, "pieces" | "deck") => Body::Roster,
            (Body::File, "map") if self.follows(index, &["areas"]) => Body::Roster,
            _ => Body::Other,
        }
    }
}
