//! Names, numbers, strings, sentences and comments.

use std::borrow::Cow;
use std::str::FromStr;

use playsheet_grammar::Rule;
use playsheet_source::{Code, Diagnostic, Span};
use unicode_normalization::UnicodeNormalization;

use super::{Read, Reader};
use crate::ast::{Labelled, Literal, Name, Part, Sentence, Unit};
use crate::scan::Comment;
use crate::tree::{Node, Tree};

const ESCAPED: [char; 5] = ['"', '\\', '{', '}', 'n'];

/// A word in NFC, or the two words of a card with one space between them.
pub(super) fn normal(text: &str) -> String {
    match text.split_once(' ') {
        Some((suit, rank)) => format!("{} {}", normal(suit), normal(rank.trim_start())),
        None => composed(text).into_owned(),
    }
}

/// Text in NFC, where an accent and its letter are one character.
pub(crate) fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { Cow::Borrowed(text) } else { text.nfc().collect() }
}

/// The words of a string in which braces mean nothing.
pub(super) fn string(node: Node) -> String {
    unescape(between_quotes(node))
}

/// The string among a node's children, if it has one.
pub(super) fn label(node: Node) -> Option<String> {
    node.find(Rule::string).map(string)
}

/// The string after the value of a cell.
pub(super) fn printed(cell: &Tree<'_>) -> Option<String> {
    cell.roots().skip(1).find(|node| node.rule() == Rule::string).map(string)
}

fn between_quotes(node: Node<'_>) -> &str {
    let text = node.text();
    &text[1..text.len() - 1]
}

/// A backslash that escapes nothing stands for itself.
fn unescape(text: &str) -> String {
    if !text.contains('\\') {
        return composed(text).into_owned();
    }
    let mut chars = text.chars().peekable();
    let next = || {
        let c = chars.next()?;
        let escaped = chars.next_if(|next| c == '\\' && ESCAPED.contains(next));
        Some(escaped.map_or(c, |it| if it == 'n' { '\n' } else { it }))
    };
    std::iter::from_fn(next).nfc().collect()
}

/// Where the first brace without a backslash is.
fn next_brace(text: &str) -> Option<usize> {
    crate::scan::find_unescaped(text, b"{}")
}

pub(super) fn literal(node: Node) -> Literal {
    match node.rule() {
        Rule::length => Literal::Length(node.first().text().to_owned(), unit(node.get(Rule::unit))),
        Rule::odds => Literal::Odds(node.text().to_owned()),
        Rule::YES => Literal::Flag(true),
        Rule::NO => Literal::Flag(false),
        Rule::NONE | Rule::no_value => Literal::None,
        _ => Literal::Number(node.text().to_owned()),
    }
}

pub(super) fn unit(node: Node) -> Unit {
    match node.text() {
        "mm" => Unit::Millimetres,
        "cm" => Unit::Centimetres,
        _ => Unit::Inches,
    }
}

impl Reader<'_> {
    pub(super) fn name(&self, node: Node) -> Name {
        Name { text: self.spelt(node), span: self.span(node) }
    }

    /// The first name among a node's children.
    pub(super) fn name_in(&self, node: Node) -> Name {
        self.name(node.get(Rule::name))
    }

    /// A node that opens with what it names, and may hold a label.
    pub(super) fn labelled(&self, node: Node) -> Labelled {
        Labelled { name: self.name(node.first()), label: label(node) }
    }

    /// A whole number. One that is too large is reported, and read as 1.
    pub(super) fn whole<T: FromStr + From<u8>>(&mut self, digits: &str, node: Node) -> T {
        digits.parse().unwrap_or_else(|_| {
            let limit = u64::MAX >> (64 - 8 * size_of::<T>());
            let message = format!("this number is too large: the limit is {limit}");
            let error = Diagnostic::error(Code::Limit, self.span(node), message);
            self.errors.push(error.help("use a smaller number"));
            T::from(1)
        })
    }

    pub(super) fn sentence(&mut self, node: Node) -> Sentence {
        let (span, scanned) = (self.span(node), self.scanned);
        let mut rest = between_quotes(node);
        let mut parts = Vec::new();
        while let Some(open) = next_brace(rest) {
            let start = node.range().end - 1 - (rest.len() - open);
            let inside = &rest[open + 1..];
            let close = next_brace(inside).filter(|&close| inside[close..].starts_with('}'));
            let Some(close) = close.filter(|_| rest[open..].starts_with('{')) else {
                self.errors.push(lone_brace(scanned.span(start..start + 1), &rest[open..]));
                break;
            };
            parts.extend(words(&rest[..open]));
            let hole = scanned.span(start + 1..start + 1 + close);
            let Read { tree: value, errors, edits } =
                super::lone_expr(self.sources, hole, self.height, &scanned.plain.names);
            // A straight inch mark would end the sentence.
            self.spelling.edits.extend(edits.into_iter().filter(|edit| edit.text != "\""));
            self.errors.extend(errors.into_iter().map(|error| {
                error.help("in a sentence, braces hold a value, as in `\"{unit} retires\"`; for a plain brace write `\\{`")
            }));
            parts.push(Part::Value(value));
            rest = &inside[close + 1..];
        }
        parts.extend(words(rest));
        Sentence { parts, span }
    }

    /// The comment lines directly above `span`, or else the comment that ends its first line.
    pub(super) fn doc(&self, span: Span) -> String {
        let comments = &self.scanned.comments;
        let line = self.sources.line(span);
        let (before, after) = comments.split_at(comments.partition_point(|c| c.span < span));
        let lines_above = (1..line).rev();
        let above = before.iter().rev().zip(lines_above).take_while(|(c, at)| self.fills(c, *at));
        match above.count() {
            0 => prose(after.iter().take(1).filter(|c| self.sources.line(c.span) == line)),
            count => prose(&before[before.len() - count..]),
        }
    }

    /// The comment lines that come before everything else in the file.
    pub(super) fn opening_comment(&self) -> String {
        let text = &self.scanned.text;
        let code = text.len() - text.trim_ascii_start().len();
        let code = self.scanned.span(code..code);
        let opens = |first: &&Comment| text.is_empty() || first.span.start < code.start;
        let Some(first) = self.scanned.comments.first().filter(opens) else { return String::new() };
        let numbered = self.scanned.comments.iter().zip(self.sources.line(first.span)..);
        prose(numbered.take_while(|(c, line)| self.fills(c, *line)).map(|(comment, _)| comment))
    }

    fn fills(&self, comment: &Comment, line: u32) -> bool {
        comment.alone && self.sources.line(comment.span) == line
    }
}

fn prose<'c>(comments: impl IntoIterator<Item = &'c Comment<'c>>) -> String {
    let lines = comments.into_iter().map(|comment| comment.text.trim_start_matches('#').trim());
    composed(lines.collect::<Vec<_>>().join("\n").trim()).into_owned()
}

fn words(text: &str) -> Option<Part> {
    (!text.is_empty()).then(|| Part::Words(unescape(text)))
}

fn lone_brace(span: Span, from_brace: &str) -> Diagnostic {
    let (code, brace, fault) = match from_brace.starts_with('{') {
        true => (Code::UnclosedBracket, '{', "is never closed"),
        false => (Code::UnopenedBracket, '}', "closes nothing"),
    };
    Diagnostic::error(code, span, format!("this `{brace}` {fault}")).help(format!(
        "in a sentence, braces hold a value, as in `\"{{unit}} retires\"`; \
         for a plain brace write `\\{brace}`"
    ))
}
