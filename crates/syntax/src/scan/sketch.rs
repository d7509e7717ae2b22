//! A first look at text as it was typed, from which `plain` works out how to respell it.

use std::ops::Range;

use super::{Kind, Layout, Scanner, Token};
use crate::plain::{other_case, plain_mark};

/// A token of text that has yet to be respelt.
pub(crate) struct Sketched<'a> {
    /// As it would be if every word that could be a keyword were one, and every mark were plain.
    pub(crate) token: Token<'a>,
    /// Where it is written.
    pub(crate) range: Range<usize>,
    pub(crate) opens_written_line: bool,
    /// The keyword that it spells with other capitals, as `Draw` does.
    pub(crate) keyword: Option<&'static str>,
}

pub(crate) fn sketch(written: &str) -> Vec<Sketched<'_>> {
    let mut scanner = Scanner::new(written, None);
    scanner.lex();
    let mut as_written = Vec::with_capacity(scanner.tokens.len());
    for token in &mut scanner.tokens {
        let keyword = (token.kind == Kind::Word).then(|| other_case(token.text)).flatten();
        as_written.push((token.range(), token.opens_line, keyword));
        token.text = keyword.or_else(|| plain_mark(token.text)).unwrap_or(token.text);
    }
    scanner.pair_brackets();
    scanner.join_lines(Layout::File);
    let sketched = |(token, (range, opens_written_line, keyword))| Sketched {
        token,
        range,
        opens_written_line,
        keyword,
    };
    scanner.tokens.into_iter().zip(as_written).map(sketched).collect()
}
