//! Strings, and the ways in which their quotes go wrong.
//!
//! One wrong quote turns the rest of its line inside out, and shows only at the last quote. So the
//! blame goes back to the earlier string on the line that looks cut short or overrun.

use playsheet_source::{Code, Diagnostic, Span};

use super::lex::Line;
use super::{Kind, Scanner, Token};

impl Scanner<'_> {
    pub(super) fn lex_string(&mut self, at: usize, line: &Line) -> usize {
        if let Some(length) = find_unescaped(&self.source[at + 1..line.end], b"\"") {
            return self.push(Kind::String, at, at + length + 2, line);
        }
        let earlier = &self.tokens[line.first..];
        if let Some(index) = earlier.iter().position(is_overrun) {
            let start = self.take_back(line.first + index);
            self.errors.push(self.unclosed_string(start));
            return self.push(Kind::Spoiled, start, self.likely_end(start, line), line);
        }
        let looks_like_closer = !self.source[..at].ends_with(' ');
        if let Some(index) =
            earlier.iter().position(Token::ends_at_inch_mark).filter(|_| looks_like_closer)
        {
            let mark = earlier[index].range().end - 1;
            let start = self.take_back(line.first + index);
            self.errors.push(inch_mark(self.span(mark..mark + 1)));
            return self.push(Kind::Spoiled, start, at + 1, line);
        }
        self.errors.push(self.unclosed_string(at));
        let end = self.end_on_next_line(line).unwrap_or_else(|| self.likely_end(at, line));
        self.push(Kind::Spoiled, at, end, line)
    }

    /// A string between quotes that a word processor or another language would use.
    pub(super) fn lex_wrong_quotes(&mut self, at: usize, quote: char, line: &Line) -> usize {
        let inside = at + quote.len_utf8();
        let closers: &[char] = match quote {
            '\'' | '‘' => &['\'', '’'],
            _ => &['”', '“', '»', '"'],
        };
        let rest = &self.source[inside..line.end];
        let closer = rest
            .match_indices(closers)
            .map(|(offset, closer)| offset + closer.len())
            .find(|&end| !rest[end..].starts_with(char::is_alphanumeric));
        let end = closer.map_or_else(|| self.likely_end(at, line), |length| inside + length);
        self.errors.push(self.wrong_quote(at, quote));
        self.push(Kind::Spoiled, at, end, line)
    }

    /// Forgets the tokens from `index` on, and says where they started.
    fn take_back(&mut self, index: usize) -> usize {
        let start = self.tokens[index].range().start;
        self.tokens.truncate(index);
        let from = self.span(start..start).start;
        self.errors.truncate(self.errors.partition_point(|error| error.span().start < from));
        start
    }

    /// Where a string that starts at `at` was meant to end: at the end of its line, but before any
    /// braces there that belong to a block.
    fn likely_end(&self, at: usize, line: &Line) -> usize {
        let mut text = self.source[at..line.end].trim_end();
        if let Some(before) = text.strip_suffix('{') {
            return at + before.len();
        }
        for _ in text.matches('{').count()..text.matches('}').count() {
            text = text.strip_suffix('}').unwrap_or(text).trim_end();
        }
        at + text.len()
    }

    /// The end of a string that the writer carried on to the next line.
    fn end_on_next_line(&self, line: &Line) -> Option<usize> {
        let start = line.end + 1;
        let next = self.source.get(start..)?.lines().next()?;
        let (words, after) = next.split_once('"')?;
        let closes = !words.ends_with(|c: char| c == ' ' || c.is_ascii_digit());
        (closes && !after.contains('"')).then_some(start + words.len() + 1)
    }

    fn unclosed_string(&self, at: usize) -> Diagnostic {
        let curly = self.source[at..self.line_end(at)].find('”');
        if let Some(offset) = curly {
            return self.wrong_quote(at + offset, '”');
        }
        Diagnostic::error(Code::UnclosedText, self.span(at..at + 1), "this text is never closed")
            .label("it opens here")
            .help("end it with `\"` on the same line")
    }

    fn wrong_quote(&self, at: usize, quote: char) -> Diagnostic {
        let span = self.span(at..at + quote.len_utf8());
        Diagnostic::error(Code::WrongQuotes, span, format!("`{quote}` cannot stand around text"))
            .help("use straight double quotes at both ends: `\"The left wing advances.\"`")
    }
}

pub(crate) fn inch_mark(span: Span) -> Diagnostic {
    Diagnostic::error(Code::InchMarkInText, span, "this inch mark ends the text early")
        .help("inside text, put a backslash before an inch mark: `\"Retire 6\\\" at once.\"`")
}

/// Where the first of `marks` without a backslash is.
pub(crate) fn find_unescaped(text: &str, marks: &[u8]) -> Option<usize> {
    let mut escaped = false;
    text.bytes().position(|byte| {
        let found = marks.contains(&byte) && !escaped;
        escaped = byte == b'\\' && !escaped;
        found
    })
}

/// Whether a string ends at what looks like the opening quote of the next: `"Books, Spades "`.
fn is_overrun(token: &Token) -> bool {
    token.kind == Kind::String && token.text.ends_with(" \"")
}

impl Token<'_> {
    /// Whether it is a string whose closing quote touches a digit.
    pub(crate) fn ends_at_inch_mark(&self) -> bool {
        let words = self.text.strip_suffix('"').unwrap_or_default();
        self.kind == Kind::String && words.ends_with(|c: char| c.is_ascii_digit())
    }
}
