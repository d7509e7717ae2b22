//! The writer's words as rustdoc.
//!
//! They stay text: whatever Markdown would read as code, a link, HTML or a list is escaped, so a
//! ruleset from a stranger can never add a doctest.

use playsheet_ir::{About, Program, Span};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

const WIDTH: usize = 92;

/// Stands for a space at which no line breaks, until the lines are made.
const UNBROKEN: char = '\0';

/// Paragraphs of Markdown, which become doc attributes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Doc(Vec<String>);

impl Doc {
    /// One paragraph of our own Markdown.
    pub(crate) fn new(markdown: impl Into<String>) -> Self {
        Doc::default().and(markdown)
    }

    /// What the writer said of something, or else its name.
    pub(crate) fn of(about: &About) -> Self {
        Doc::said(about).or(Doc::new(code(&about.name)))
    }

    /// The label and the comment, which may both be missing.
    pub(crate) fn said(about: &About) -> Self {
        let paragraphs = about.label.as_deref().into_iter().chain(about.doc.split("\n\n"));
        paragraphs.map(escape).fold(Doc::default(), Doc::and)
    }

    /// Adds a paragraph of our own Markdown, unless it is empty.
    pub(crate) fn and(mut self, markdown: impl Into<String>) -> Self {
        self.0.extend(Some(markdown.into()).filter(|markdown| !markdown.is_empty()));
        self
    }

    /// This, or another if this is empty.
    pub(crate) fn or(self, other: Doc) -> Self {
        if self.0.is_empty() { other } else { self }
    }

    /// Adds the paragraphs of another.
    pub(crate) fn then(mut self, other: Doc) -> Self {
        self.0.extend(other.0);
        self
    }

    /// Adds where in the rules it comes from, unless the compiler made it from nothing.
    pub(crate) fn at(self, program: &Program, span: Span) -> Self {
        if span == Span::default() {
            return self;
        }
        let (file, line) = (code(file_name(program, span)), program.sources.line(span));
        self.and(format!("From {file}, line {line}."))
    }

    /// The wrapped lines, with an empty one between paragraphs.
    pub(crate) fn lines(&self) -> Vec<String> {
        let paragraphs: Vec<_> = self.0.iter().map(|paragraph| wrap(paragraph)).collect();
        paragraphs.join(&String::new())
    }

    /// As the documentation of the enclosing module.
    pub(crate) fn inner(&self) -> TokenStream {
        let lines = self.lines().into_iter().map(|line| indent(&line));
        quote!(#(#![doc = #lines])*)
    }
}

impl ToTokens for Doc {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let lines = self.lines().into_iter().map(|line| indent(&line));
        tokens.extend(quote!(#(#[doc = #lines])*));
    }
}

/// The file without its folder, so that the output is the same wherever the rules lie.
pub(crate) fn file_name(program: &Program, span: Span) -> &str {
    let path = &program.sources.file(span.file).name;
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// Any text as a Markdown code span.
pub(crate) fn code(text: &str) -> String {
    // No line may break inside it, where a word could start a block.
    let text = plain_words(&text.replace('`', "'")).join(&UNBROKEN.to_string());
    if text.is_empty() { text } else { format!("`{text}`") }
}

/// Any text as one line of Markdown that shows just that text.
pub(crate) fn escape(text: &str) -> String {
    let words: Vec<_> = plain_words(text).iter().map(|word| escaped(word)).collect();
    words.join(" ")
}

/// The words, without the characters that steer a terminal or reorder what an editor shows.
pub(crate) fn plain_words(text: &str) -> Vec<String> {
    let steers = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let words = text.split(|c: char| c.is_whitespace() || c.is_control() || steers(c));
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

fn escaped(word: &str) -> String {
    if word.contains("://") {
        return code(word);
    }
    // One word in backticks is code, and can do no harm.
    if let ["", quoted, "" | "." | "," | ":" | ";"] = word.split('`').collect::<Vec<_>>()[..]
        && !quoted.is_empty()
    {
        return word.to_owned();
    }
    let mut escaped = String::new();
    for (at, c) in word.char_indices() {
        let (before, after) = (&word[..at], &word[at + c.len_utf8()..]);
        let is_markup = match c {
            '_' => {
                !before.ends_with(char::is_alphanumeric)
                    || !after.starts_with(char::is_alphanumeric)
            }
            '<' | '&' => !matches!(after, "" | "="),
            _ => "\\`*[]~|".contains(c),
        };
        escaped.extend(is_markup.then_some('\\'));
        escaped.push(c);
    }
    escaped
}

fn wrap(paragraph: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in paragraph.split(' ') {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < WIDTH => {
                line.extend([" ", word])
            }
            _ => lines.push(opening(word)),
        }
    }
    lines.iter().map(|line| line.replace(UNBROKEN, " ")).collect()
}

/// A word that opens a line, where it must not start a list, a quotation or a heading.
fn opening(word: &str) -> String {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &word[..word.len() - rest.len()];
    if digits.is_empty() && rest.starts_with(['-', '+', '=', '>', '#']) || matches!(rest, "." | ")")
    {
        format!("{digits}\\{rest}")
    } else {
        word.to_owned()
    }
}

pub(crate) fn indent(line: &str) -> String {
    if line.is_empty() { String::new() } else { format!(" {line}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(doc: &str) -> Vec<String> {
        Doc::said(&About { doc: doc.into(), ..About::default() }).lines()
    }

    #[test]
    fn markdown_stays_text() {
        assert_eq!(lines("```\npanic!()\n```"), [r"\`\`\` panic!() \`\`\`"]);
        assert_eq!(lines("a\n\n    indented"), ["a", "", "indented"]);
        assert_eq!(lines("<b>[x](y) _a_b_"), [r"\<b>\[x\](y) \_a_b\_"]);
        assert_eq!(lines("- one\n\n2. two"), [r"\- one", "", r"2\. two"]);
        assert_eq!(lines("see https://a.example/`x"), ["see `https://a.example/'x`"]);
    }

    #[test]
    fn control_characters_are_dropped() {
        assert_eq!(lines("a\u{1b}[2J\u{202e}b\r\tc"), [r"a \[2J b c"]);
    }
}
