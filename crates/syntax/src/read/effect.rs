//! The rows of card tables and of `results`.
//!
//! They have no header, and a bar may close a row, so `| Hearts | Q |` could be a key with an effect
//! or two keys with none. The width that most rows have settles it.

use std::collections::BTreeMap;

use playsheet_grammar::Rule;
use playsheet_source::Span;

use super::Reader;
use super::row::{Row, is_blank};
use crate::ast::{Block, Effect, EffectKind, EffectRow, Rows};
use crate::explain::Context;
use crate::tree::Node;

const ROW_FORM: &str = "a row has its keys, then one cell for all that happens: \
    `| 1-2 | \"They charge.\" advance(unit); fire(unit)`";

/// The commonest width, and of equally common ones the greatest.
fn usual_width(rows: &[Row]) -> usize {
    let mut counts = BTreeMap::new();
    for row in rows {
        *counts.entry(row.cells.len()).or_insert(0usize) += 1;
    }
    counts.into_iter().max_by_key(|&(_, count)| count).map_or(0, |(width, _)| width)
}

impl Reader<'_> {
    /// The rows that end a node.
    pub(super) fn rows_in(&mut self, node: Node) -> Rows {
        self.effect_rows(node.last(), self.span(node))
    }

    pub(super) fn effect_rows(&mut self, body: Node, owner: Span) -> Rows {
        let (written, dropped) = self.rows(body, owner);
        let width = usual_width(&written).max(2);
        self.height += 1;
        let rows: Vec<_> = written.iter().filter_map(|row| self.effect_row(row, width)).collect();
        self.height -= 1;
        Rows { broken: dropped || rows.len() < written.len(), rows, span: self.span(body) }
    }

    fn effect_row(&mut self, row: &Row, width: usize) -> Option<EffectRow> {
        let (&last, keys) = row.cells.split_last()?;
        let span = row.span;
        let lacks_key = row.cells.len() < width || keys.iter().copied().all(is_blank);
        if keys.is_empty() || (lacks_key && self.looks_like_key(last)) {
            if keys.is_empty() && !is_blank(last) && !self.fits(last, Context::Key) {
                self.wrong_width(row, span, width, ROW_FORM);
                return None;
            }
            let effect = Effect { kind: EffectKind::Blank, span: row.end() };
            return Some(EffectRow { keys: self.patterns(&row.cells), effect, span });
        }
        // A sentence is no key, however many rows give it a cell of its own.
        let sentence = keys.iter().skip(1).position(|cell| cell.text().starts_with('"'));
        let width = sentence.map_or(width, |at| at + 2);
        let is_key = |&cell: &Node| is_blank(cell) || self.looks_like_key(cell);
        if !keys.iter().skip(width - 1).all(is_key) && !self.check_width(row, width, ROW_FORM) {
            return None;
        }
        // A short row whose effect opens like a key has lost the bar between the two.
        let opens_like_key = last.text().starts_with(|c: char| c.is_uppercase() || c.is_numeric());
        if row.cells.len() < width && opens_like_key && !self.fits(last, Context::Effect) {
            self.wrong_width(row, span, width, ROW_FORM);
            return None;
        }
        Some(EffectRow { keys: self.patterns(keys), effect: self.effect(last), span })
    }

    /// A bare call is a pattern too, but actions are named in lower case and keys are not.
    fn looks_like_key(&self, cell: Node) -> bool {
        let text = cell.text();
        let is_call = text.starts_with(char::is_lowercase) || text.contains('(');
        (!is_call || matches!(text, "any" | "else")) && self.fits(cell, Context::Key)
    }

    pub(super) fn effect(&mut self, cell: Node) -> Effect {
        let kind = if is_blank(cell) {
            EffectKind::Blank
        } else {
            let tree = self.cell(cell, Context::Effect);
            tree.map_or(EffectKind::Broken, |tree| self.effect_kind(tree.root()))
        };
        Effect { kind, span: self.cell_span(cell) }
    }

    fn effect_kind(&mut self, node: Node) -> EffectKind {
        if node.has(Rule::AS) {
            return EffectKind::AsIn(self.name_in(node));
        }
        let span = self.span(node);
        let sentence = node.find(Rule::caption).map(|caption| self.sentence(caption));
        if node.has(Rule::block) {
            return EffectKind::Run { sentence, body: self.block_in(node) };
        }
        let lines = self.lines(node, span).into_iter().filter(|line| line.rule() != Rule::caption);
        let stmts = lines.map(|line| self.stmt(line, Context::Statement)).collect();
        EffectKind::Run { sentence, body: Block { stmts, span } }
    }
}
