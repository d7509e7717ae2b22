//! Decides which line breaks end something.
//!
//! One inside brackets does not. Nor does one after a token that cannot end a line, or before one
//! that cannot start a line, unless what follows is plainly something new: a line that was left
//! unfinished must not take the next one down with it.

use super::{Kind, Layout, Scanner, Token};
use crate::explain::Context;

const OPERATORS: &[&str] = &[
    "+", "-", "*", "/", "<", ">", "<=", ">=", "..", "=", "+=", "-=", "and", "or", "is", "in",
    "mod", "shifted", "else",
];
const NEVER_LAST: &[&str] = &[",", ":", "not", "then", "where"];
/// Words that start a line when another word, a number or a string follows them.
const FRESH_STARTS: &[&str] = &[
    "suits",
    "ranks",
    "reshuffle",
    "seen",
    "assumed",
    "allow",
    "given",
    "next",
    "choose",
    "play",
    "expect",
    "let",
    "say",
    "step",
    "remove",
    "resolve",
    "cards",
];

/// Whether a value must stand on both sides of this token.
pub(crate) fn is_operator(token: &Token) -> bool {
    token.is_any(OPERATORS)
}

/// A line without each `assumed "why"` and `allow some-code "why"` at its end.
fn before_notes<'t, 'a>(mut line: &'t [Token<'a>]) -> &'t [Token<'a>] {
    while let [head @ .., word, reason] = line
        && reason.kind == Kind::String
    {
        let mut rest = head;
        while let [shorter @ .., _, dash] = rest
            && dash.is("-")
        {
            rest = shorter;
        }
        line = match rest {
            _ if word.is("assumed") => head,
            [before @ .., allow] if allow.is("allow") => before,
            _ => break,
        };
    }
    line
}

impl Scanner<'_> {
    pub(super) fn join_lines(&mut self, layout: Layout) {
        let mut brackets = 0;
        let mut line = 0;
        for index in 0..self.tokens.len() {
            let token = self.tokens[index];
            if token.opens_line && index > 0 {
                if layout == Layout::OneLine || brackets > 0 || self.continues(index, line) {
                    self.tokens[index].opens_line = false;
                } else {
                    line = index;
                }
            }
            if !token.is_any(&["{", "}"]) {
                brackets += token.nesting();
            }
        }
    }

    /// Whether the token at `index` carries on the logical line that starts at `line`.
    fn continues(&self, index: usize, line: usize) -> bool {
        let token = &self.tokens[index];
        if self.cannot_open_line(index) {
            return !self.tokens[index - 1].is("{");
        }
        let fresh = token.is_any(&["|", "}"])
            || (token.is_any(FRESH_STARTS) && self.is_keyword(index))
            || self.starts_declaration(index);
        !fresh && self.is_unfinished(&self.tokens[line..index])
    }

    fn is_unfinished(&self, line: &[Token]) -> bool {
        match line {
            [.., dot, _] if dot.is(".") => false,
            [.., before, last] if last.is("where") && is_operator(before) => false,
            // A cell that means none, and `count 4+` or `explode 5+`.
            [.., bar, dash] if bar.is("|") && dash.is("-") => false,
            [.., word, _, plus] if plus.is("+") && word.is_any(&["count", "explode", "reroll"]) => {
                false
            }
            [first, .., last]
                if last.kind == Kind::String && first.is_any(&["rule", "replace"]) =>
            {
                before_notes(line).last().is_some_and(|last| last.is("="))
            }
            [.., last] if last.kind == Kind::Spoiled => ["&&", "|", "=="].contains(&last.text),
            [.., last] => is_operator(last) || last.is_any(NEVER_LAST),
            [] => false,
        }
    }

    /// None of these words is reserved, so what follows must show that it is not a name.
    fn cannot_open_line(&self, index: usize) -> bool {
        let token = &self.tokens[index];
        let next = self.next_on_line(index);
        let before = |words| next.is_some_and(|next| next.is_any(words));
        match token.text {
            "{" => token.is("{"),
            "then" | "else" | "otherwise" | "and" | "or" => !self.is_used_as_name(index),
            "where" => {
                next.is_some_and(|next| !token.touches(next)) && !self.is_used_as_name(index)
            }
            "with" => before(&["least", "most"]),
            "ties" => before(&["first", "random", "none", "chosen"]),
            "stopping" => before(&["within"]),
            _ => false,
        }
    }

    fn is_used_as_name(&self, index: usize) -> bool {
        self.next_on_line(index).is_some_and(|next| next.is_any(&["=", "+=", "-=", ":", ".", ","]))
    }

    /// Whether a word is followed by something that could not follow a name.
    fn is_keyword(&self, index: usize) -> bool {
        self.next_on_line(index).is_some_and(|next| {
            matches!(next.kind, Kind::Word | Kind::Number | Kind::String | Kind::Spoiled)
                && !is_operator(next)
                && !next.is_any(&["not", "then", "win", "wins", "round", "count", "from"])
        })
    }

    fn is_labelled_column(&self, index: usize) -> bool {
        self.next_on_line(index).is_some_and(|next| next.kind == Kind::String)
            && self.next_on_line(index + 1).is_some_and(|next| next.is(":"))
    }

    /// Whether a line opens at the file's margin with what can only be a declaration.
    pub(super) fn starts_declaration(&self, index: usize) -> bool {
        let token = &self.tokens[index];
        if !token.opens_line || token.indent > self.tokens[0].indent || token.kind != Kind::Word {
            return false;
        }
        match token.text {
            "end" => self.is_at(index + 1, &["when"]),
            "when" => !self.is_used_as_name(index),
            "setup" | "sequence" => self.is_at(index + 1, &["{", "once"]),
            // A column with a label, such as `action "Has it acted?": Flag`.
            word if word != "always" && self.is_labelled_column(index) => false,
            word => Context::Declaration.opens_with(word) && self.is_keyword(index),
        }
    }
}
