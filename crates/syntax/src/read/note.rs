//! `assumed` and `allow`, which stand among the lines of any body, and what each is about.

use playsheet_grammar::Rule;
use playsheet_source::{Code, Diagnostic, Span};

use super::{Reader, text};
use crate::ast::{Allow, Assumed};
use crate::tree::Node;

impl Reader<'_> {
    /// The lines of a body. Each `assumed` or `allow` among them is attached to the line before it,
    /// or else to `owner`.
    pub(super) fn lines<'t>(&mut self, body: Node<'t>, owner: Span) -> Vec<Node<'t>> {
        let mut lines: Vec<Node> = Vec::new();
        for node in body.children() {
            match node.rule() {
                Rule::line_end | Rule::comma | Rule::EOI => {}
                Rule::assumed => {
                    let subject = lines.last().map_or(owner, |&line| self.span(line));
                    self.note(node, subject);
                }
                Rule::allow => {
                    // A warning about a phase points at its name, although its trigger is the cause.
                    let line = lines.last().filter(|line| line.rule() != Rule::begins);
                    let subject = line.map_or(self.with_opening(owner), |&line| self.span(line));
                    self.note(node, subject);
                }
                _ => lines.push(node),
            }
        }
        lines
    }

    /// Reads the notes among a node's children, which are about the whole of it.
    pub(super) fn notes_in(&mut self, node: Node) {
        let span = self.span(node);
        node.all(Rule::assumed).for_each(|note| self.note(note, span));
        node.all(Rule::allow).for_each(|note| self.note(note, self.with_opening(span)));
    }

    /// A span from the start of its line, which takes in the name in `step Fire together {`.
    fn with_opening(&self, span: Span) -> Span {
        let line = self.sources.line_span(span.file, self.sources.line(span));
        Span { start: line.start, ..span }
    }

    /// Reads an `assumed` or an `allow`.
    pub(super) fn note(&mut self, node: Node, subject: Span) {
        let (span, reason) = (self.span(node), node.find(Rule::string).map(text::string));
        let Some(code) = node.find(Rule::lint).map(|code| self.name(code)) else {
            let reason = reason.unwrap_or_default();
            return self.assumptions.push((span, Assumed { reason, subject }));
        };
        if reason.is_none_or(|reason| reason.trim().is_empty()) {
            let help = format!("write `allow {} \"Kept for the next scenario.\"`", code.text);
            let error = Diagnostic::error(Code::Syntax, span, "this `allow` does not say why");
            self.errors.push(error.help(help));
        }
        self.allowances.push(Allow { code, subject, span });
    }
}
