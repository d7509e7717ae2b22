//! Cuts any text into words and marks, for questions about lines that do not parse.

use std::ops::Range;

const OPENING_QUOTES: [char; 5] = ['"', '“', '”', '„', '«'];
const CLOSING_QUOTES: [char; 4] = ['"', '“', '”', '»'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A name, a keyword or a number; also in the braces of a sentence.
    Word,
    /// Any other character, or a line break.
    Mark,
    Comment,
    /// Text in quotes, up to a brace or the closing quote. It is cut off if it reaches neither.
    Prose {
        cut_off: bool,
    },
}

#[derive(Clone, Copy)]
pub(crate) struct Token<'t> {
    pub kind: Kind,
    pub text: &'t str,
    pub start: usize,
    /// Whether it is in the braces of a sentence, or opens them.
    pub in_sentence: bool,
}

impl Token<'_> {
    pub(crate) fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub(crate) fn is(&self, marks: &str) -> bool {
        self.kind == Kind::Mark && marks.contains(self.text)
    }
}

pub(crate) fn is_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || ('\u{300}'..='\u{36f}').contains(&letter)
}

/// The word that touches an offset. It is empty if there is none.
pub(crate) fn word_at(text: &str, offset: usize) -> Range<usize> {
    let after = text[offset..].trim_start_matches(is_letter).len();
    text[..offset].trim_end_matches(is_letter).len()..text.len() - after
}

/// Whether some text opens with a straight quote that has its partner on the same line.
fn is_between_straight_quotes(text: &str) -> bool {
    let inside = text.strip_prefix('"').unwrap_or_default();
    inside.chars().find(|it| matches!(it, '"' | '\n')) == Some('"')
}

/// How far some prose runs from the mark that opens it, and the character that stops it. Between
/// straight quotes, curly ones are part of the text.
fn prose(text: &str, is_straight: bool) -> (usize, Option<char>) {
    let closers = if is_straight { &['"'][..] } else { &CLOSING_QUOTES };
    let mut letters = text.char_indices().skip(1);
    while let Some((at, letter)) = letters.next() {
        match letter {
            '\n' => return (at, None),
            '\\' if !text[at..].starts_with("\\\n") => drop(letters.next()),
            _ if letter == '{' || closers.contains(&letter) => {
                return (at + letter.len_utf8(), Some(letter));
            }
            _ => {}
        }
    }
    (text.len(), None)
}

pub(crate) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let (mut at, mut in_sentence, mut is_straight) = (0, false, false);
    std::iter::from_fn(move || {
        let is_blank = |it: char| it != '\n' && (it.is_whitespace() || it == '\u{feff}');
        let rest = text[at..].trim_start_matches(is_blank);
        let (start, first) = (text.len() - rest.len(), rest.chars().next()?);
        let is_inches = text[..start].ends_with(|it: char| it.is_ascii_digit());
        let opens =
            if in_sentence { first == '}' } else { OPENING_QUOTES.contains(&first) && !is_inches };
        in_sentence &= first != '\n';
        let (kind, length) = match first {
            _ if opens => {
                if !in_sentence {
                    is_straight = is_between_straight_quotes(rest);
                }
                let (length, end) = prose(rest, is_straight);
                in_sentence = end == Some('{');
                (Kind::Prose { cut_off: end.is_none() }, length)
            }
            '#' => (Kind::Comment, rest.find('\n').unwrap_or(rest.len())),
            _ if is_letter(first) => (Kind::Word, word_at(rest, 0).end),
            _ => (Kind::Mark, first.len_utf8()),
        };
        at = start + length;
        Some(Token { kind, text: &rest[..length], start, in_sentence })
    })
}

/// Where the code on a line ends, before any comment.
pub(crate) fn code_end(line: &str) -> usize {
    let code = tokens(line).filter(|token| token.kind != Kind::Comment);
    code.last().map_or(0, |token| token.range().end)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_ends_at_the_quote_that_the_parser_takes() {
        for code in ["say \"Go 6” # {a} “on\"", "say “a # b”", "say \"a # b”"] {
            assert_eq!(code_end(&format!("{code}  # Why.")), code.len(), "{code}");
        }
    }
}
