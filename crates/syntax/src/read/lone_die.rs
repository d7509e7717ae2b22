//! Whether `d6` or `D6` alone is a die or a name.
//!
//! Outside a table's results it is always a name. Inside them `D4` may still be a square or a
//! member, and the formatter must tell which without the checker. So with its capital it is a die
//! only where no member could stand: as a whole result that is an amount, or in arithmetic.

use std::collections::HashSet;
use std::ops::Range;

use super::Reader;
use crate::ast::{ExprKind, Roll, Signature, Type, TypeKind};
use crate::scan::{Token, is_dice};
use crate::tree::Node;

const ARITHMETIC: &[&str] = &["+", "-", "*", "/", "mod", "shifted"];

/// What a column of results holds, as far as its written type shows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Gives {
    Amounts,
    /// These are added and subtracted too.
    Sets,
    Others,
}

/// One result of a table.
pub(super) struct ResultCell {
    /// The names of the table's keys.
    keys: HashSet<String>,
    range: Range<usize>,
    gives: Gives,
}

impl ResultCell {
    /// Before the first result of a table.
    pub(super) fn new(table: &Signature) -> Self {
        let keys = table.params.iter().map(|key| key.name.text.clone()).collect();
        Self { keys, range: 0..0, gives: Gives::Others }
    }

    /// Goes on to a cell, in a column that may be without a type.
    pub(super) fn enter(&mut self, cell: Node, ty: Option<&Type>) {
        self.range = cell.range();
        self.gives = match ty.map(|ty| &ty.kind) {
            Some(TypeKind::Named(name)) if !name.text.eq_ignore_ascii_case("Length") => {
                Gives::Others
            }
            Some(TypeKind::Set(_)) => Gives::Sets,
            _ => Gives::Amounts,
        };
    }

    /// Whether a key is spelt like this die, with either `d`.
    pub(super) fn has_key_like(&self, die: &str) -> bool {
        [die.to_lowercase(), die.to_uppercase()].iter().any(|name| self.keys.contains(name))
    }
}

impl Reader<'_> {
    /// The roll that a name stands for, if it does.
    pub(super) fn lone_die(&mut self, node: Node) -> Option<ExprKind> {
        let word = node.text();
        let result = self.result.as_ref().filter(|it| is_dice(word) && !it.keys.contains(word))?;
        let is_die = word.starts_with('d') || self.needs_amount(node, result);
        is_die.then(|| ExprKind::Roll(Roll::plain(self.die(node))))
    }

    fn needs_amount(&self, node: Node, result: &ResultCell) -> bool {
        let before = self.scanned.tokens(result.range.start..node.range().start).last();
        let after = self.scanned.tokens(node.range().end..result.range.end).first();
        let is_any = |token: Option<&Token>, texts| token.is_some_and(|it| it.is_any(texts));
        if before.or(after).is_none() {
            return result.gives == Gives::Amounts;
        }
        result.gives != Gives::Sets
            && !is_any(after, &[".", "(", "[", "shifted"])
            && (is_any(before, ARITHMETIC) || is_any(after, ARITHMETIC))
    }
}
