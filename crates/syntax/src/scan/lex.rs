//! Cuts the text into tokens and comments.

use pest::unicode::{XID_CONTINUE, XID_START};
use playsheet_source::{Code, Diagnostic};

use super::size::words_in;
use super::{Comment, Kind, Scanner, Token};
use crate::plain::INCH_MARKS;

const TAB_WIDTH: u16 = 4;
const LONG_MARKS: &[&str] =
    &["===", "!==", "==", "!=", "<>", "=<", "=>", "<=", ">=", "+=", "-=", ":=", "&&", ".."];

/// The line that is being cut.
pub(super) struct Line {
    /// The index that its first token has or will have.
    pub(super) first: usize,
    /// Where its line break is.
    pub(super) end: usize,
    indent: u16,
}

impl Scanner<'_> {
    pub(super) fn lex(&mut self) {
        let mut at = 0;
        while at < self.source.len() && !self.is_full() {
            let blanks = self.source[at..].chars().map_while(|c| match c {
                '\t' => Some(TAB_WIDTH),
                _ => (c != '\n' && is_blank(c)).then_some(1),
            });
            let indent = blanks.fold(0, u16::saturating_add);
            let mut line = Line { first: self.tokens.len(), end: self.line_end(at), indent };
            while at < line.end && !self.is_full() {
                at = self.lex_one(at, &line);
                if at > line.end {
                    line.end = self.line_end(at);
                }
            }
            at += 1;
        }
    }

    pub(super) fn line_end(&self, at: usize) -> usize {
        self.source[at..].find('\n').map_or(self.source.len(), |length| at + length)
    }

    /// Takes whatever starts at `at`, and says where it ends.
    fn lex_one(&mut self, at: usize, line: &Line) -> usize {
        let rest = &self.source[at..line.end];
        let Some(first) = rest.chars().next() else { return line.end };
        let (kind, length) = match first {
            ' ' => return at + rest.bytes().take_while(|&byte| byte == b' ').count(),
            'a'..='z' | 'A'..='Z' | '_' => (Kind::Word, word_length(rest)),
            '|' | ',' | '(' | ')' | '[' | ']' | '{' | '}' => (Kind::Mark, 1),
            _ if is_blank(first) => return at + first.len_utf8(),
            '#' => {
                let (span, alone) = (self.span(at..line.end), self.tokens.len() == line.first);
                self.comments.push(Comment { text: &rest[1..], span, alone });
                return line.end;
            }
            '/' if rest.starts_with("//") => return self.foreign_comment(at, line.end),
            '/' if rest.starts_with("/*") => {
                let close = self.source[at..].find("*/");
                let end = close.map_or(self.source.len(), |length| at + length + 2);
                return self.foreign_comment(at, end);
            }
            '"' | '“' | '”' | '„' | '«' | '»' => return self.lex_string(at, first, line),
            '‘' | '\'' if self.stands_apart(at) => {
                return self.lex_single_quotes(at, first, line);
            }
            '\u{1b}' => return self.colour_code(at, rest),
            '0'..='9' => (Kind::Number, number_length(rest)),
            _ if XID_START(first) => (Kind::Word, word_length(rest)),
            _ => {
                let long = LONG_MARKS.iter().find(|mark| rest.starts_with(**mark));
                (Kind::Mark, long.map_or(first.len_utf8(), |mark| mark.len()))
            }
        };
        self.push(kind, at, at + length, line)
    }

    /// Adds a token, and gives back its end.
    pub(super) fn push(&mut self, kind: Kind, start: usize, end: usize, line: &Line) -> usize {
        self.words += words_in(kind, &self.source[start..end]);
        self.tokens.push(Token {
            kind,
            text: &self.source[start..end],
            start: start as u32,
            opens_line: self.tokens.len() == line.first,
            indent: line.indent,
        });
        end
    }

    /// Whether no word or number touches `at` from the left, as one would an apostrophe.
    fn stands_apart(&self, at: usize) -> bool {
        !self.source[..at].ends_with(is_letter)
    }

    /// Passes over what a terminal would have shown as a colour. Such codes come in runs, so one
    /// message does for a run.
    fn colour_code(&mut self, at: usize, rest: &str) -> usize {
        const MESSAGE: &str = "this is a terminal's colour code";
        let settings = rest[1..].trim_start_matches(|c| matches!(c, '[' | ';' | '0'..='9'));
        let end = at + rest.len() - settings.strip_prefix(['m', 'K']).unwrap_or(settings).len();
        if self.errors.last().is_none_or(|last| last.message != MESSAGE) {
            let error = Diagnostic::error(Code::WrongSymbol, self.span(at..end), MESSAGE);
            self.errors.push(error.help("copy the text again without its colours"));
        }
        end
    }

    fn foreign_comment(&mut self, at: usize, end: usize) -> usize {
        self.words += 1;
        let message = format!("`{}` does not start a comment", &self.source[at..at + 2]);
        let error = Diagnostic::error(Code::WrongComment, self.span(at..at + 2), message);
        let error = if self.source[at..].starts_with("//") { error.write("#") } else { error };
        self.errors.push(error.help("a comment starts with `#` and runs to the end of its line"));
        end
    }
}

/// A space of any width, which may be none.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{2060}')
}

pub(crate) fn is_letter(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || (!c.is_ascii() && XID_CONTINUE(c))
}

/// Whether a word is dice, as `d6` and `2D6` are.
pub(crate) fn is_dice(word: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let sides = word.trim_start_matches(is_digit).strip_prefix(['d', 'D']);
    sides.is_some_and(|sides| !sides.is_empty() && sides.chars().all(is_digit))
}

/// A quote that touches a digit is an inch mark, as in `2d6"`, and belongs to the word.
fn word_length(text: &str) -> usize {
    let length = text.find(|c| !is_letter(c)).unwrap_or(text.len());
    let (word, rest) = text.split_at(length);
    if !word.ends_with(|c: char| c.is_ascii_digit()) {
        return length;
    }
    length + INCH_MARKS.iter().find(|mark| rest.starts_with(**mark)).map_or(0, |mark| mark.len())
}

fn number_length(text: &str) -> usize {
    let whole = word_length(text);
    match text[whole..].strip_prefix('.') {
        Some(rest) if rest.starts_with(|c: char| c.is_ascii_digit()) => {
            whole + 1 + word_length(rest)
        }
        _ => whole,
    }
}
