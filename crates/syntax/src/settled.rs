//! A file in its plain spelling, as tokens. The formatter prints these, and the essence lists them.

use playsheet_source::{FileId, Sources, Span};

use crate::plain::{Edit, Holds, Names, Plain, apply, could_be_name};
use crate::scan::{Layout, Scanned, Token, scan};

/// A file's text after its edits.
pub(crate) struct Settled<'a> {
    text: &'a str,
    pub(crate) scanned: Scanned<'a>,
}

impl<'a> Settled<'a> {
    /// Makes the edits, and hands the result to `read`.
    pub(crate) fn with<T>(
        written: &str,
        edits: &[Edit],
        names: &Names,
        read: impl FnOnce(&Settled) -> T,
    ) -> T {
        let (text, _) = apply(written, edits);
        let all = Span { file: FileId::default(), start: 0, end: text.len() as u32 };
        let plain = Plain::new(&text, all, Holds::Declarations, names);
        read(&Settled { text: &text, scanned: scan(&plain, Layout::File).0 })
    }

    pub(crate) fn text(&self) -> &'a str {
        self.text
    }

    pub(crate) fn tokens(&self) -> &[Token<'a>] {
        self.scanned.tokens(0..self.scanned.text.len())
    }

    /// Where a token is in the text.
    pub(crate) fn range(&self, token: &Token) -> std::ops::Range<usize> {
        let span = self.scanned.span(token.range());
        span.start as usize..span.end as usize
    }

    /// A token with the capitals that it has kept, and with its accents composed.
    pub(crate) fn spelt(&self, token: &Token) -> std::borrow::Cow<'a, str> {
        crate::read::composed(&self.text[self.range(token)])
    }
}

/// An expression as the writer typed it, but in plain spelling and on one line.
pub fn plain_text(sources: &Sources, span: Span) -> String {
    let read = |names| crate::read::lone_expr(sources, span, 0, &names);
    let sound = Some(read(Names::default())).filter(|read| read.errors.is_empty());
    let mut edits = sound.unwrap_or_else(|| read(Names::unbounded())).edits;
    edits.retain(|edit| !(edit.is_keyword && could_be_name(&edit.text)));
    let start = span.start as usize;
    edits.iter_mut().for_each(|it| it.range = it.range.start - start..it.range.end - start);
    let (text, _) = apply(sources.text(span), &edits);
    crate::read::composed(&text).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether a token is the `cm` of `18 cm`.
pub(crate) fn is_unit_of(number: &Token, token: &Token) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    number.text.starts_with(is_digit)
        && number.text.ends_with(is_digit)
        && token.is_any(&["cm", "mm"])
        && !token.opens_line
}

/// Whether the tokens of a line are the `|---|---|` under a Markdown header.
pub(crate) fn is_ruled_line(line: &[Token]) -> bool {
    let [bar, cells @ ..] = line else { return false };
    let cells = cells.split_last().filter(|(last, _)| last.is("|")).map_or(cells, |(_, rest)| rest);
    let is_ruled = |cell: &[Token]| {
        cell.len() > 1
            && cell.iter().any(|token| token.is("-"))
            && cell.iter().all(|token| token.is_any(&["-", ":"]))
            && cell.is_sorted_by(Token::touches)
    };
    bar.is("|") && cells.split(|token| token.is("|")).all(is_ruled)
}
