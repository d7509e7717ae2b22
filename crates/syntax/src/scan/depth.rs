//! Refuses deep nesting before pest, which recurses, can meet it.
//!
//! The grammar recurses at each bracket, and at each form that opens with a word and runs to the
//! right. The two are counted apart. Whatever is past a limit is spoiled to the end of its line or
//! its brackets.

use playsheet_source::{Code, Diagnostic, Span};

use super::{Kind, Scanner, Token};

const MAX_NESTING: usize = 128;
/// Far more than the tallest tree allowed can hold in a row. It spares pest a hopeless chain.
const MAX_RUN: usize = 4_000;

/// What has been seen, inside one pair of brackets, since the last separator.
#[derive(Clone, Copy, Default)]
struct Run {
    forms: usize,
    tokens: usize,
}

pub(crate) fn too_deep(span: Span) -> Diagnostic {
    let message = format!("this is nested too deeply: the limit is {MAX_NESTING} levels");
    Diagnostic::error(Code::Limit, span, message)
        .help("move the inner part into a `rule`, an `action` or a `table` of its own")
}

pub(crate) fn too_long(span: Span, limit: usize) -> Diagnostic {
    let message = format!("this chain is too long: the limit is {limit} operations on one value");
    Diagnostic::error(Code::Limit, span, message)
        .help("name parts of it with `let` or `rule`, or use `sum`, `any` or a `table`")
}

impl<'a> Scanner<'a> {
    pub(super) fn limit_depth(&mut self) {
        let mut outer: Vec<Run> = Vec::new();
        let mut outer_forms = 0;
        let mut run = Run::default();
        let mut reported = false;
        let mut kept = Vec::with_capacity(self.tokens.len());
        let mut index = 0;
        while let Some(&token) = self.tokens.get(index) {
            reported &= !(token.opens_line && outer.is_empty());
            if token.opens_line || self.separates(index) {
                run = Run::default();
            }
            run.tokens += 1;
            run.forms += usize::from(self.opens_form(index));
            let nesting = token.nesting();
            let deep = outer_forms + run.forms > MAX_NESTING
                || (nesting > 0 && outer.len() == MAX_NESTING);
            if nesting >= 0 && (deep || run.tokens > MAX_RUN) {
                if !std::mem::replace(&mut reported, true) {
                    let span = self.span_of(index);
                    let limit = crate::read::MAX_HEIGHT;
                    self.errors.push(if deep { too_deep(span) } else { too_long(span, limit) });
                }
                let (rest, next) = self.rest_as_one(index);
                kept.push(rest);
                index = next;
                continue;
            }
            if nesting > 0 {
                outer_forms += run.forms;
                outer.push(std::mem::take(&mut run));
            } else if nesting < 0 {
                run = outer.pop().unwrap_or_default();
                outer_forms -= run.forms;
            }
            kept.push(token);
            index += 1;
        }
        self.tokens = kept;
    }

    /// Whether every form that was open ends here. A comma inside a form does not end it.
    fn separates(&self, index: usize) -> bool {
        self.is_at(index, &[";", "|", "{"])
            || (self.is_at(index, &[","]) && !self.is_at(index + 2, &["in", "always", "never"]))
    }

    fn opens_form(&self, index: usize) -> bool {
        let token = &self.tokens[index];
        if token.kind != Kind::Word || self.is_at(index.wrapping_sub(1), &["."]) {
            return false;
        }
        match token.text {
            "if" | "those" | "any" | "all" | "the" | "random" | "umpire" | "within" => true,
            "count" => self.is_at(index + 1, &["<", ">", "<=", ">=", "is", "in"]),
            "set" => self.is_at(index + 1, &["of"]),
            _ => false,
        }
    }

    /// One spoiled token for all from `start` to the end of its line or its brackets, and the index
    /// of the token after it.
    fn rest_as_one(&self, start: usize) -> (Token<'a>, usize) {
        let first = self.tokens[start];
        let mut depth = first.nesting();
        let rest = self.tokens[start + 1..].iter().take_while(|token| {
            let inside = depth > 0 || !(token.opens_line || token.nesting() < 0);
            depth += token.nesting();
            inside
        });
        let next = start + 1 + rest.count();
        let written = self.tokens[start..next].iter().rfind(|token| token.kind != Kind::Supplied);
        let from = first.range().start;
        let text = &self.source[from..written.map_or(from, |last| last.range().end)];
        (Token { kind: Kind::Spoiled, text, ..first }, next)
    }
}
