//! Turns keys into the arms of a `Match`.
//!
//! One pattern cannot take both `none` and a value, or two members that hold values. A row with
//! such a key becomes several arms, and is lowered once for each.

use playsheet_ir::{Arm, Expr, Pattern, Range, StmtKind, Type};
use playsheet_source::{Code, Span};
use playsheet_syntax::ast;

use super::axis::Axis;
use super::keys::Key;
use crate::body::{Binding, Body};
use crate::checker::{Lowered, Reported};
use crate::patterns::shared;

/// The most text that may be lowered again. Rows nest, so the copies could multiply.
const MAX_COPIED: u64 = 1 << 20;

/// The patterns that together match a key, with no locals yet.
fn patterns_of(axis: &Axis, key: &Key<'_>) -> Vec<Pattern> {
    if key.yields || (key.values == [axis.whole()] && key.binders.is_empty()) {
        return vec![Pattern::Any];
    }
    let present = shared(&key.values, &[axis.bounds]);
    let none = (present != key.values).then_some(Pattern::None);
    let present: Vec<_> = match axis.ty.required() {
        Type::Record(_) => {
            let cases = present.iter().flat_map(|range: &Range| range.min..=range.max);
            cases.map(|case| Pattern::Case(case as u32, Vec::new())).collect()
        }
        _ if present.is_empty() => Vec::new(),
        _ => vec![Pattern::Among(present)],
    };
    present.into_iter().chain(none).collect()
}

impl Body<'_, '_> {
    /// Lowers the text at `span` once for each arm that some keys need, with their names in scope.
    /// Keys that nothing matches need no arm, but the text is still checked.
    pub(super) fn arms_for<T>(
        &mut self,
        axes: &[Axis],
        keys: &[&Key<'_>],
        span: Span,
        mut lower: impl FnMut(&mut Self) -> Lowered<T>,
    ) -> Lowered<Vec<(Vec<Pattern>, T)>> {
        let choices: Vec<_> = axes.iter().zip(keys).map(|(it, key)| patterns_of(it, key)).collect();
        let count = choices.iter().fold(1_usize, |count, it| count.saturating_mul(it.len()));
        if count == 0 {
            return self.scoped(lower).map(|_| Vec::new());
        }
        self.charge_copies(count as u64 - 1, span)?;
        let arm = |mut number: usize| {
            self.scoped(|body| {
                let mut patterns = Vec::new();
                for ((axis, key), choice) in axes.iter().zip(keys).zip(&choices) {
                    patterns.push(body.with_locals(
                        choice[number % choice.len()].clone(),
                        axis,
                        key,
                    ));
                    number /= choice.len();
                }
                Ok((patterns, lower(body)?))
            })
        };
        (0..count).map(arm).collect()
    }

    fn charge_copies(&mut self, copies: u64, span: Span) -> Lowered<()> {
        let before = self.cx.tables.copied;
        let after =
            before.saturating_add(copies.saturating_mul((span.end - span.start).max(1).into()));
        self.cx.tables.copied = after;
        match (before > MAX_COPIED, after > MAX_COPIED) {
            (true, _) if copies > 0 => Err(Reported),
            (false, true) => {
                let message = "too many rows list `none`, or members that hold values, with others";
                let help = "give those keys rows of their own, or use `else`";
                Err(self.cx.error(Code::Limit, span, message, help))
            }
            _ => Ok(()),
        }
    }

    /// Gives a pattern for a member a local for each value that its key names.
    fn with_locals(&mut self, pattern: Pattern, axis: &Axis, key: &Key<'_>) -> Pattern {
        let (&Pattern::Case(case, _), &Type::Record(record)) = (&pattern, axis.ty.required())
        else {
            return pattern;
        };
        let fields = self.cx.program.records[record].cases[case as usize].fields.clone();
        let locals = fields
            .into_iter()
            .enumerate()
            .map(|(at, field)| key.binders.get(at).map(|name| self.named_local(name, field.ty)));
        Pattern::Case(case, locals.collect())
    }

    /// Checks the text of a row whose keys have a mistake, without faulting the names in them.
    pub(super) fn without_keys<'k, T>(
        &mut self,
        cells: impl Iterator<Item = &'k ast::Pattern>,
        lower: impl FnOnce(&mut Self) -> Lowered<T>,
    ) -> Reported {
        self.scoped(|body| {
            for alternative in cells.flat_map(|cell| &cell.alternatives) {
                if let ast::Alternative::Case(_, names) = alternative {
                    names.iter().for_each(|name| body.bind(name, Binding::Broken));
                }
            }
            let _ = lower(body);
        });
        Reported
    }

    /// Emits the `Match`, whose arms are proved to take every value that the axes need.
    pub(super) fn emit_match(&mut self, axes: &[Axis], subjects: Vec<Expr>, mut arms: Vec<Arm>) {
        // The IR wants an arm for every value of the type, even one that cannot occur.
        if axes.iter().any(|axis| axis.needed != [axis.whole()])
            && let Some(last) = arms.last_mut()
        {
            last.patterns.fill(Pattern::Any);
        }
        self.emit(StmtKind::Match(subjects, arms));
    }
}
