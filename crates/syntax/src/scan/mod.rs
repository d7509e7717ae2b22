//! Prepares text for the grammar, which cannot count, look at indentation, or go on after a stray
//! quote.
//!
//! What comes out has no comments, one line break for each logical line, brackets that pair, and
//! bounded nesting. Each token keeps its place, so that spans need no translation unless a missing
//! brace was supplied. A token that has been reported is *spoiled*: it becomes bytes that no rule
//! matches, and the line that fails on it gets no second message.

mod braces;
mod brackets;
mod depth;
mod lex;
mod lines;
mod size;
mod sketch;
mod slips;
mod strings;

use std::cell::OnceCell;
use std::ops::Range;

pub(crate) use depth::{too_deep, too_long};
pub(crate) use lex::{is_dice, is_letter};
pub(crate) use lines::is_operator;
use playsheet_source::{Diagnostic, Span};
pub use size::WordCount;
pub(crate) use sketch::{Sketched, sketch};
pub(crate) use strings::{find_unescaped, inch_mark};

use crate::plain::Plain;

/// A word, a number, a string or a mark.
#[derive(Clone, Copy)]
pub(crate) struct Token<'a> {
    pub(crate) kind: Kind,
    pub(crate) text: &'a str,
    start: u32,
    /// Whether it is the first of its line: of its logical line, once lines are joined.
    pub(crate) opens_line: bool,
    /// The width of the space that opens the line that it is written on.
    pub(crate) indent: u16,
}

/// What a [`Token`] is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Word,
    /// Digits, and any letters or inch mark that touch them.
    Number,
    String,
    Mark,
    /// A brace that the writer left out.
    Supplied,
    /// A mistake that has been reported.
    Spoiled,
}

impl Token<'_> {
    pub(crate) fn is(&self, text: &str) -> bool {
        self.text == text && self.kind != Kind::Spoiled
    }

    pub(crate) fn is_any(&self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.is(text))
    }

    pub(crate) fn range(&self) -> Range<usize> {
        self.start as usize..self.start as usize + self.text.len()
    }

    pub(crate) fn touches(&self, next: &Token) -> bool {
        self.range().end == next.range().start
    }

    /// What it adds to the number of open brackets.
    pub(crate) fn nesting(&self) -> isize {
        match self.text.as_bytes() {
            _ if self.kind == Kind::Spoiled => 0,
            b"(" | b"[" | b"{" => 1,
            b")" | b"]" | b"}" => -1,
            _ => 0,
        }
    }
}

/// A `#` comment.
pub(crate) struct Comment<'a> {
    /// What follows the `#`.
    pub(crate) text: &'a str,
    pub(crate) span: Span,
    /// Whether it has its line to itself.
    pub(crate) alone: bool,
}

/// Text that is ready for the grammar.
pub(crate) struct Scanned<'a> {
    pub(crate) text: String,
    pub(crate) comments: Vec<Comment<'a>>,
    /// Placed by their positions in `text`.
    tokens: Vec<Token<'a>>,
    /// Where in `text` the supplied braces are.
    supplied: Vec<usize>,
    pub(crate) plain: &'a Plain<'a>,
    with_points: OnceCell<String>,
}

impl<'a> Scanned<'a> {
    /// Where part of `text` came from.
    pub(crate) fn span(&self, range: Range<usize>) -> Span {
        let written = |at| at - self.supplied.partition_point(|&brace| brace < at);
        self.plain.span(written(range.start)..written(range.end))
    }

    /// `text` with a point for each comma, in which to read a number that has a decimal comma.
    pub(crate) fn with_points(&self) -> &str {
        self.with_points.get_or_init(|| self.text.replace(',', "."))
    }

    /// The tokens that start in part of `text`.
    pub(crate) fn tokens(&self, range: Range<usize>) -> &[Token<'a>] {
        let index = |at| self.tokens.partition_point(|token| token.range().start < at);
        &self.tokens[index(range.start)..index(range.end)]
    }
}

/// What the text is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    File,
    /// One expression, in which a line break means nothing.
    OneLine,
}

pub(crate) fn scan<'a>(plain: &'a Plain<'a>, layout: Layout) -> (Scanned<'a>, Vec<Diagnostic>) {
    let mut scanner = Scanner::new(&plain.text, Some(plain));
    scanner.lex();
    scanner.limit_size();
    scanner.spoil_slips();
    scanner.pair_brackets();
    scanner.join_lines(layout);
    scanner.pair_braces();
    scanner.limit_depth();
    scanner.lay_out(plain)
}

struct Scanner<'a> {
    source: &'a str,
    /// `None` for a sketch, whose messages nobody reads.
    plain: Option<&'a Plain<'a>>,
    tokens: Vec<Token<'a>>,
    comments: Vec<Comment<'a>>,
    errors: Vec<Diagnostic>,
    /// What counts toward the limit on words.
    words: usize,
}

impl<'a> Scanner<'a> {
    fn new(source: &'a str, plain: Option<&'a Plain<'a>>) -> Self {
        let (tokens, comments, errors) = Default::default();
        Self { source, plain, tokens, comments, errors, words: 0 }
    }

    fn span(&self, range: Range<usize>) -> Span {
        self.plain.map(|plain| plain.span(range)).unwrap_or_default()
    }

    fn span_of(&self, index: usize) -> Span {
        self.span(self.tokens[index].range())
    }

    fn is_at(&self, index: usize, texts: &[&str]) -> bool {
        self.tokens.get(index).is_some_and(|token| token.is_any(texts))
    }

    /// The token after the one at `index`, if it is on the same line.
    fn next_on_line(&self, index: usize) -> Option<&Token<'a>> {
        self.tokens.get(index + 1).filter(|next| !next.opens_line)
    }

    fn spoil(&mut self, index: usize) {
        self.tokens[index].kind = Kind::Spoiled;
    }

    fn lay_out(mut self, plain: &'a Plain<'a>) -> (Scanned<'a>, Vec<Diagnostic>) {
        let mut text = String::with_capacity(self.source.len());
        let mut supplied = Vec::new();
        for token in &mut self.tokens {
            if token.opens_line && !text.is_empty() {
                text.push('\n');
            }
            let start = token.range().start + supplied.len();
            text.extend(std::iter::repeat_n(' ', start - text.len()));
            token.start = start as u32;
            match token.kind {
                Kind::Spoiled => text.push_str(&spoiled(token.text.len())),
                _ => text.push_str(token.text),
            }
            if token.kind == Kind::Supplied {
                supplied.push(start);
            }
        }
        let Self { tokens, comments, errors, .. } = self;
        (Scanned { text, comments, tokens, supplied, plain, with_points: OnceCell::new() }, errors)
    }
}

/// So many bytes that no rule matches. Most of a long run is a string, which pest skips fastest.
fn spoiled(length: usize) -> String {
    match length.checked_sub(3) {
        Some(inside) => format!("?\"{}\"", "?".repeat(inside)),
        None => "?".repeat(length),
    }
}
