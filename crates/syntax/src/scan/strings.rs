//! Strings, and the ways in which their quotes go wrong.
//!
//! One wrong quote turns the rest of its line inside out, and shows only at the last quote. So the
//! blame goes back to the earlier string on the line that looks cut short or overrun.

use playsheet_source::{Code, Diagnostic, Span};

use super::lex::Line;
use super::{Kind, Scanner, Token};

impl Scanner<'_> {
    pub(super) fn lex_string(&mut self, at: usize, quote: char, line: &Line) -> usize {
        let inside = at + quote.len_utf8();
        let rest = &self.source[inside..line.end];
        let length = match quote {
            '"' => find_unescaped(rest, b"\"").map(|length| length + 1),
            _ => curly_length(rest, quote),
        };
        if let Some(length) = length {
            return self.push(Kind::String, at, inside + length, line);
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
            let end = earlier[index].range().end;
            let mark = self.source.floor_char_boundary(end - 1);
            let start = self.take_back(line.first + index);
            self.errors.push(inch_mark(self.span(mark..end)));
            // Each later quote would search the rest of the line again.
            let end = if rest.contains('“') { self.likely_end(at, line) } else { inside };
            return self.push(Kind::Spoiled, start, end, line);
        }
        // Half of the pair was typed again, in another editor.
        if let Some(length) = curly_length(rest, '“').filter(|_| quote == '"') {
            return self.push(Kind::String, at, inside + length, line);
        }
        self.errors.push(self.unclosed_string(at));
        let end = self.end_on_next_line(line).unwrap_or_else(|| self.likely_end(at, line));
        self.push(Kind::Spoiled, at, end, line)
    }

    /// A string as another language would write it. An apostrophe would end it, so it is refused.
    pub(super) fn lex_single_quotes(&mut self, at: usize, quote: char, line: &Line) -> usize {
        let inside = at + quote.len_utf8();
        let rest = &self.source[inside..line.end];
        let closer = rest
            .match_indices(['\'', '’'])
            .map(|(offset, closer)| offset + closer.len())
            .find(|&end| !rest[end..].starts_with(char::is_alphanumeric));
        let end = closer.map_or_else(|| self.likely_end(at, line), |length| inside + length);
        let error = self.wrong_quote(at, quote);
        let words = closer.map(|length| &rest[..rest.floor_char_boundary(length - 1)]);
        self.errors.push(match words.filter(|words| !words.contains('"')) {
            Some(words) => {
                error.fix("Use double quotes", self.span(at..end), format!("\"{words}\""))
            }
            None => error,
        });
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
        let quote = self.span(at..self.source.ceil_char_boundary(at + 1));
        Diagnostic::error(Code::UnclosedText, quote, "this text is never closed")
            .label("it opens here")
            .help("end it with `\"` on the same line")
    }

    fn wrong_quote(&self, at: usize, quote: char) -> Diagnostic {
        let span = self.span(at..at + quote.len_utf8());
        Diagnostic::error(Code::WrongQuotes, span, format!("`{quote}` cannot stand around text"))
            .help("use double quotes at both ends: `\"The left wing advances.\"`")
    }
}

pub(crate) fn inch_mark(span: Span) -> Diagnostic {
    Diagnostic::error(Code::InchMarkInText, span, "this inch mark ends the text early")
        .fix("Put a backslash before it", Span { end: span.start, ..span }, "\\")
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

/// The length of a string after its opening `quote`, which is not a straight one. Each language has
/// its own pair. A quotation inside English quotes is part of the text.
fn curly_length(text: &str, quote: char) -> Option<usize> {
    let closers = if matches!(quote, '«' | '»') { "«»\"" } else { "”“\"" };
    let (mut escaped, mut inner, mut last) = (false, 0_usize, quote);
    text.char_indices().find_map(|(at, c)| {
        let is_quote = closers.contains(c) && !escaped;
        let opens = is_quote && quote == '“' && c == '“' && matches!(last, ' ' | '(' | '“');
        (escaped, last) = (c == '\\' && !escaped, c);
        if is_quote && !opens && (inner == 0 || c == '"') {
            return Some(at + c.len_utf8());
        }
        inner = if opens { inner + 1 } else { inner - usize::from(is_quote) };
        None
    })
}

/// Whether a string ends at what looks like the opening quote of the next: `"Books, Spades "`.
fn is_overrun(token: &Token) -> bool {
    token.kind == Kind::String && token.text.ends_with(" \"")
}

impl Token<'_> {
    /// Whether it is a string whose closing quote touches a digit.
    pub(crate) fn ends_at_inch_mark(&self) -> bool {
        let words = self.text.strip_suffix(['"', '”', '“']).unwrap_or_default();
        self.kind == Kind::String && words.ends_with(|c: char| c.is_ascii_digit())
    }
}
