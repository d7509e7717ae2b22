//! Words a failure of the grammar for someone who has never seen the grammar.
//!
//! `words` and `values` know the likely mistakes by their tokens. Any other gets what was wanted at
//! that spot, and from `forms` the right way to write the thing that it is part of.

mod forms;
mod spelling;
mod values;
mod wanted;
mod words;

use std::ops::Range;

pub(crate) use forms::Context;
use playsheet_grammar::Rule;
use playsheet_source::{Code, Diagnostic, Sources, Span, nearest};
pub(crate) use values::{braced_set, missing_roll};
pub(crate) use wanted::word_of;

use crate::scan::{Kind, Scanned, Token};

/// The likely mistakes. The first that applies is used.
const HINTS: &[fn(&Site) -> Option<Diagnostic>] = &[
    values::inch_mark,
    spelling::name_or_keyword,
    words::unquoted_words,
    spelling::decimal_comma,
    words::misplaced,
    words::incomplete_allow,
    words::wrong_opening,
    values::then_for_block,
    words::reserved_word,
    values::dice_without_roll,
    values::equals_sign,
    values::set_in_braces,
    values::is_before_in,
    values::missing_type,
    values::missing_operand,
    words::misspelt_keyword,
    values::incomplete_if,
    values::unknown_unit,
    values::dash_in_type,
    words::two_on_a_line,
];

/// A line or a cell that did not parse.
pub(crate) struct Site<'s> {
    pub(crate) sources: &'s Sources,
    pub(crate) scanned: &'s Scanned<'s>,
    pub(crate) range: Range<usize>,
    /// Its tokens, without those inside braces.
    pub(crate) tokens: &'s [Token<'s>],
    /// The index of the token that the grammar could not pass; past the end if the text ran out.
    pub(crate) at: usize,
    pub(crate) expected: &'s [Rule],
    pub(crate) context: Context,
}

impl<'s> Site<'s> {
    pub(crate) fn found(&self) -> Option<&'s Token<'s>> {
        self.tokens.get(self.at)
    }

    /// The token so many places before the one that was found.
    pub(crate) fn back(&self, places: usize) -> Option<&'s Token<'s>> {
        self.tokens.get(self.at.checked_sub(places)?)
    }

    fn found_any(&self, texts: &[&str]) -> bool {
        self.found().is_some_and(|token| token.is_any(texts))
    }

    fn back_any(&self, places: usize, texts: &[&str]) -> bool {
        self.back(places).is_some_and(|token| token.is_any(texts))
    }

    fn expects(&self, rule: Rule) -> bool {
        self.expected.contains(&rule)
    }

    /// Whether the line or the cell could have ended where it failed.
    fn is_complete(&self) -> bool {
        self.expects(Rule::line_end) || self.expects(Rule::EOI)
    }

    /// Whether all that was read is a keyword, which could also have been a name.
    fn follows_opening_word(&self) -> bool {
        self.at == 1 && self.context.opens_with(self.tokens[0].text)
    }

    fn span(&self, token: &Token) -> Span {
        self.scanned.span(token.range())
    }

    /// An error at the token that was found, or else at the last one.
    fn error(&self, code: Code, message: impl Into<String>) -> Diagnostic {
        let range = self.found().or(self.back(1)).map_or(self.range.clone(), Token::range);
        Diagnostic::error(code, self.scanned.span(range), message)
    }

    /// The tokens of the statement that failed, which in an effect need not be the first.
    fn statement(&self) -> &'s [Token<'s>] {
        let before = &self.tokens[..self.at];
        let start = before.iter().rposition(|token| token.is(";")).map_or(0, |index| index + 1);
        match &self.tokens[start..] {
            [caption, rest @ ..] if caption.kind == Kind::String && start < self.at => rest,
            tokens => tokens,
        }
    }

    /// How to write the innermost thing that the failure is part of.
    fn form(&self) -> &'static str {
        let mut depth = 0;
        for token in self.tokens[..self.at].iter().rev() {
            depth = (depth - token.nesting()).max(0);
            if token.is_any(&["}", ";"]) {
                break;
            }
            let form = forms::VALUES.iter().find(|(word, _)| token.is(word));
            let is_open = depth == 0 && !self.expects(Rule::block) && !self.tokens[0].is("next");
            if let Some((_, form)) = form.filter(|_| is_open && !self.tokens[0].is("as")) {
                return form;
            }
        }
        if self.expects(Rule::comma) && self.expects(Rule::arithmetic) && !self.is_complete() {
            return "put commas between values, as in `max(hits, 2)`, or join them, as in `hits + 2`";
        }
        if self.statement().first().is_some_and(|first| first.is("as")) {
            return "to do what the card does in another phase, write `as in Assault`";
        }
        let first = self.statement().iter().find(|token| !token.is("replace"));
        let form = self.context.forms().find(|(word, _)| first.is_some_and(|first| first.is(word)));
        form.map_or(self.context.form(), |(_, form)| form)
    }
}

/// The keyword that a line opens with, or the one that its first word is a slip for.
pub(crate) fn opening_word(tokens: &[Token], context: Context) -> Option<&'static str> {
    let first = match tokens {
        [skipped, next, ..] if skipped.is("replace") || skipped.kind == Kind::String => next,
        _ => tokens.first()?,
    };
    let words = context.forms().map(|(word, _)| word);
    let is_assigned = tokens.get(1).is_some_and(|next| next.is_any(&["=", "+=", "-=", ".", ":"]));
    let exact = words.clone().find(|word| first.is(word));
    exact
        .or_else(|| nearest(first.text, words).filter(|_| first.kind == Kind::Word && !is_assigned))
}

pub(crate) fn explain(site: &Site) -> Diagnostic {
    HINTS.iter().find_map(|hint| hint(site)).unwrap_or_else(|| unexpected(site))
}

fn unexpected(site: &Site) -> Diagnostic {
    let wanted = match site.at {
        0 => Some(site.context.noun().to_owned()),
        _ if site.is_complete() && !site.follows_opening_word() => None,
        _ => wanted::wanted(site.expected),
    };
    let message = match (wanted, site.found().map(quoted), site.back(1).map(quoted)) {
        (Some(wanted), Some(found), _) => format!("expected {wanted}, but found {found}"),
        (Some(wanted), None, Some(last)) => format!("expected {wanted} after {last}"),
        (None, Some(found), Some(last)) => format!("{found} cannot follow {last}"),
        (Some(wanted), None, None) => format!("expected {wanted}, but there is nothing here"),
        (None, ..) => "this is not finished".to_owned(),
    };
    site.error(Code::Syntax, message).help(site.form())
}

/// A token as a message shows it.
fn quoted(token: &Token) -> String {
    const LONGEST: usize = 30;
    match (token.kind, token.text.chars().next()) {
        (Kind::String, _) => "text in quotes".to_owned(),
        (Kind::Mark, Some(c)) if !c.is_ascii_graphic() => {
            format!("the character U+{:04X}", u32::from(c))
        }
        _ => match token.text.char_indices().nth(LONGEST) {
            Some((end, _)) => format!("`{}...`", &token.text[..end]),
            None => format!("`{}`", token.text),
        },
    }
}
