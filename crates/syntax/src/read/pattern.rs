//! Key cells.

use playsheet_grammar::Rule;

use super::row::is_blank;
use super::{Reader, text};
use crate::ast::{Alternative, Key, KeyKind, Pattern};
use crate::explain::Context;
use crate::tree::Node;

impl Reader<'_> {
    pub(super) fn patterns(&mut self, cells: &[Node]) -> Vec<Pattern> {
        cells.iter().map(|&cell| self.pattern(cell)).collect()
    }

    pub(super) fn pattern(&mut self, cell: Node) -> Pattern {
        let alternatives = if is_blank(cell) {
            Vec::new()
        } else if let Some(tree) = self.cell(cell, Context::Key) {
            tree.root().all(Rule::alternative).map(|node| self.alternative(node)).collect()
        } else {
            vec![Alternative::Broken]
        };
        Pattern { alternatives, span: self.cell_span(cell) }
    }

    pub(super) fn alternative(&self, node: Node) -> Alternative {
        let (first, last) = (node.first(), node.last());
        match (first.rule(), last.rule()) {
            (Rule::ANY_WORD, _) => Alternative::Any,
            (Rule::ELSE, _) => Alternative::Else,
            (Rule::UP, _) => Alternative::UpTo(self.key(last)),
            (Rule::case, _) => {
                let fields = first.all(Rule::name).skip(1).map(|field| self.name(field));
                Alternative::Case(self.name_in(first), fields.collect())
            }
            (_, Rule::or_beyond) if last.has(Rule::LESS) => Alternative::AtMost(self.key(first)),
            (_, Rule::or_beyond | Rule::or_more) => Alternative::AtLeast(self.key(first)),
            _ if node.has(Rule::dash) => Alternative::Between(self.key(first), self.key(last)),
            _ => Alternative::One(self.key(first)),
        }
    }

    fn key(&self, node: Node) -> Key {
        let kind = match node.last().rule() {
            Rule::name | Rule::card => KeyKind::Name(self.spelt(node.last())),
            _ => KeyKind::Literal(text::literal(node.last()), node.text().starts_with('-')),
        };
        Key { kind, span: self.span(node) }
    }
}
