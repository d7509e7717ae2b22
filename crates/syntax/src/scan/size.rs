//! Refuses a text that says too much, and a word that is too long.
//!
//! Every later stage spends microseconds and hundreds of bytes on each token, so a limit on bytes
//! alone would let a file take a minute and several gigabytes. A name is copied into the names and
//! messages of all that it holds.

use playsheet_source::{Code, Diagnostic, FileId, Sources, Span};

use super::{Kind, Scanner, is_letter};

/// The most words, numbers, texts and marks in a ruleset.
const MAX_WORDS: usize = 750_000;
const MAX_LETTERS: usize = 256;
/// No byte of a text counts for so many words.
const WORDS_IN_A_BYTE: usize = 8;

/// The words in all the files of a ruleset. A short one is not even cut into words to count them.
#[derive(Default)]
pub struct WordCount {
    bytes: usize,
    words: usize,
    uncounted: Vec<FileId>,
}

impl WordCount {
    /// Adds a file that is about to be parsed.
    ///
    /// # Errors
    /// Refuses it, at `used_at`, if the ruleset is then too long.
    pub fn add(
        &mut self,
        sources: &Sources,
        file: FileId,
        used_at: Span,
    ) -> Result<(), Diagnostic> {
        self.bytes += sources.file(file).text.len();
        self.uncounted.push(file);
        if self.bytes > MAX_WORDS / WORDS_IN_A_BYTE {
            for file in self.uncounted.drain(..) {
                let mut scanner = Scanner::new(&sources.file(file).text, None);
                scanner.lex();
                self.words += scanner.words;
            }
        }
        if self.words > MAX_WORDS { Err(too_many_words(used_at)) } else { Ok(()) }
    }
}

/// What a token counts for. The values in a sentence are cut later, and counted now.
pub(super) fn words_in(kind: Kind, token: &str) -> usize {
    if !matches!(kind, Kind::String | Kind::Spoiled) {
        return 1;
    }
    let values = token.split('{').skip(1).map(|rest| rest.split('}').next().unwrap_or(rest));
    1 + values.map(|it| 2 + it.split(|c| !is_letter(c)).count()).sum::<usize>()
}

fn too_many_words(span: Span) -> Diagnostic {
    let message = format!("the ruleset is too long: the limit is {MAX_WORDS} words and marks");
    Diagnostic::error(Code::Limit, span, message)
        .help("say what repeats once, with a `rule`, an `action` or a range in a key")
}

impl Scanner<'_> {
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
