//! A first look at text as it was typed, from which `plain` works out how to respell it.

use std::ops::Range;

use super::{Kind, Layout, Scanner, Token};
use crate::plain::{keyword, plain_mark};

/// A token of text that has yet to be respelt.
pub(crate) struct Sketched<'a> {
    /// As it would be if every word that could be a keyword were one, and every mark were plain.
    pub(crate) token: Token<'a>,
    /// Where it is written.
    pub(crate) range: Range<usize>,
    pub(crate) opens_written_line: bool,
}

pub(crate) fn sketch(written: &str) -> Vec<Sketched<'_>> {
    let mut scanner = Scanner::new(written, None);
    scanner.lex();
    let places: Vec<_> = scanner.tokens.iter().map(|it| (it.range(), it.opens_line)).collect();
    for token in &mut scanner.tokens {
        let plain = match token.kind {
            Kind::Word => keyword(token.text),
            Kind::Mark => plain_mark(token.text),
            _ => None,
        };
        token.text = plain.unwrap_or(token.text);
    }
    scanner.pair_brackets();
    scanner.join_lines(Layout::File);
    let sketched =
        |(token, (range, opens_written_line))| Sketched { token, range, opens_written_line };
    scanner.tokens.into_iter().zip(places).map(sketched).collect()
}
