//! Refuses a text that says too much, and a word that is too long.
//!
//! Every later stage spends microseconds and hundreds of bytes on each token, so a limit on bytes
//! alone would let a file take a minute and several gigabytes. A name is copied into the names and
//! messages of all that it holds.

use playsheet_source::{Code, Diagnostic, Span};

use super::{Kind, Scanner, is_letter};

/// The most words, numbers, texts and marks in a ruleset.
pub const MAX_WORDS: usize = 1_000_000;
const MAX_LETTERS: usize = 256;

/// How much of [`MAX_WORDS`] a text takes. Counting stops just past the limit.
pub fn count_words(text: &str) -> usize {
    let mut scanner = Scanner::new(text, None);
    scanner.lex();
    scanner.words
}

/// The refusal of a ruleset that has more than [`MAX_WORDS`].
pub fn too_many_words(span: Span) -> Diagnostic {
    let message = format!("the ruleset is too long: the limit is {MAX_WORDS} words and marks");
    Diagnostic::error(Code::Limit, span, message)
        .help("say what repeats once, with a `rule`, an `action` or a range in a key")
}

impl Scanner<'_> {
    /// Counts what has just been cut. The values in a sentence are cut later, and counted now.
    pub(super) fn count(&mut self, text: &str) {
        let is_text = !text.starts_with('{');
        let values = text.split('{').skip(1).filter(|_| is_text);
        let values = values.map(|rest| rest.split('}').next().unwrap_or(rest));
        self.words += 1 + values.map(|it| 2 + it.split(|c| !is_letter(c)).count()).sum::<usize>();
    }

    pub(super) fn is_full(&self) -> bool {
        self.words > MAX_WORDS
    }

    /// Leaves nothing to read of a text that is too long.
    pub(super) fn limit_size(&mut self) {
        if self.is_full() {
            (self.tokens, self.comments) = Default::default();
            self.errors = vec![too_many_words(self.span(0..0))];
        }
        for index in 0..self.tokens.len() {
            let token = &self.tokens[index];
            let is_long = token.text.len() > MAX_LETTERS && token.kind == Kind::Word;
            if is_long && token.text.chars().count() > MAX_LETTERS {
                let message = format!("this name is too long: the limit is {MAX_LETTERS} letters");
                let error = Diagnostic::error(Code::Limit, self.span_of(index), message);
                self.errors.push(error.help("shorten it, and put the rest in a label"));
                self.spoil(index);
            }
        }
    }
}
