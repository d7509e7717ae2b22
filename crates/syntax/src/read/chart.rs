//! Charts of modifiers and of priorities.

use playsheet_grammar::Rule;
use playsheet_source::{Code, Diagnostic, Span};

use super::row::{Row, is_blank};
use super::{Reader, broken, text};
use crate::ast::{Expr, Modifier, ModifierKind, Modifiers, Priorities, Priority, PriorityKind};
use crate::explain::Context;
use crate::tree::Node;

const WIDTH: usize = 3;

impl Reader<'_> {
    pub(super) fn modifiers(&mut self, node: Node) -> Modifiers {
        let signature = self.signature_in(node);
        Modifiers { signature, rows: self.modifier_rows(node.last(), self.span(node)) }
    }

    pub(super) fn modifier_rows(&mut self, body: Node, owner: Span) -> Vec<Modifier> {
        let lines = self.lines(body, owner);
        let rows = lines.into_iter().filter_map(|line| {
            let (kind, span) = match line.rule() {
                Rule::row => self.row(line).map(|row| (self.modifier(&row), row.span))?,
                Rule::include => (Some(self.include(line, None)), self.span(line)),
                _ => {
                    self.recover(line, Context::Modifier);
                    (None, self.span(line))
                }
            };
            Some(Modifier { kind: kind.unwrap_or(ModifierKind::Broken), span })
        });
        rows.collect()
    }

    fn modifier(&mut self, row: &Row) -> Option<ModifierKind> {
        if !self.check_width(row, WIDTH, Context::Modifier.form()) {
            return None;
        }
        let (middle, label) = match row.cells[1..] {
            [label] if label.text().starts_with('"') => (None, Some(label)),
            _ => (row.cells.get(1).copied(), row.cells.get(2).copied()),
        };
        let amount = self.cell(row.cells[0], Context::Amount);
        let applies = middle.filter(|&cell| !is_blank(cell)).map(|cell| self.applies(cell));
        let label = self.row_label(label);
        let (amount, (per, condition)) = (amount?, applies.unwrap_or(Some((None, None)))?);
        let amount = amount.root();
        if amount.rule() != Rule::include {
            return Some(ModifierKind::Amount { amount: self.expr(amount), per, condition, label });
        }
        if per.is_some() || (condition.is_some() && amount.has(Rule::IF)) {
            let message = "an `include` takes one `if`, and no `per`";
            let error = Diagnostic::error(Code::Syntax, self.span(middle?), message);
            self.errors.push(error.help("write `include terrain(unit) if near and seen`"));
            return None;
        }
        Some(self.include(amount, condition))
    }

    /// The `per` and the `if` of a modifier.
    fn applies(&mut self, cell: Node) -> Option<(Option<Expr>, Option<Expr>)> {
        let tree = self.cell(cell, Context::Applies)?;
        Some((self.expr_after(tree.root(), Rule::PER), self.expr_after(tree.root(), Rule::IF)))
    }

    fn include(&mut self, node: Node, condition: Option<Expr>) -> ModifierKind {
        let call = self.expr(node.get(Rule::term));
        ModifierKind::Include { call, condition: self.expr_after(node, Rule::IF).or(condition) }
    }

    fn row_label(&mut self, cell: Option<Node>) -> Option<String> {
        let tree = self.cell(cell.filter(|&cell| !is_blank(cell))?, Context::Label)?;
        Some(text::string(tree.root()))
    }

    pub(super) fn priorities(&mut self, node: Node) -> Priorities {
        let signature = self.signature_in(node);
        Priorities { signature, rows: self.priority_rows(node.last(), self.span(node)) }
    }

    pub(super) fn priority_rows(&mut self, body: Node, owner: Span) -> Vec<Priority> {
        let (written, dropped) = self.rows(body, owner);
        let unread =
            |span| Priority { kind: PriorityKind::Must, value: broken(span), label: None, span };
        let rows = written.iter().map(|row| self.priority(row).unwrap_or(unread(row.span)));
        rows.chain(dropped.then(|| unread(owner))).collect()
    }

    fn priority(&mut self, row: &Row) -> Option<Priority> {
        if row.cells.len() < 2 {
            self.wrong_width(row, row.span, WIDTH, Context::Priority.form());
            return None;
        }
        if !self.check_width(row, WIDTH, Context::Priority.form()) {
            return None;
        }
        let kind = self.cell(row.cells[0], Context::Priority)?;
        let value = self.value(row.cells[1], Context::Value);
        let label = self.row_label(row.cells.get(2).copied());
        let kind = match kind.root().rule() {
            Rule::MUST => PriorityKind::Must,
            Rule::PREFER => PriorityKind::Prefer,
            Rule::MOST => PriorityKind::Most,
            _ => PriorityKind::Least,
        };
        Some(Priority { kind, value, label, span: row.span })
    }
}
