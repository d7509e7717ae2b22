//! Keeps evaluation left to right, and lazy where it should be, although effects are hoisted.

use playsheet_ir::{Block, Expr, ExprKind, LocalId, Place, Source, Stmt, StmtKind, Type};

use super::{Body, Power};
use crate::checker::Lowered;

/// A value, and the statements that must run just before it is read.
pub(crate) struct Deferred {
    pub before: Block,
    pub value: Expr,
}

impl From<Expr> for Deferred {
    fn from(value: Expr) -> Self {
        Deferred { before: Block::new(), value }
    }
}

impl Deferred {
    fn is_pure(&self) -> bool {
        self.before.iter().all(|stmt| matches!(stmt.kind, StmtKind::Let(..)))
    }

    /// One expression for the whole, which must be pure.
    fn seal(self) -> Expr {
        self.before.into_iter().rev().fold(self.value, |rest, stmt| match stmt.kind {
            StmtKind::Let(local, value) => {
                let ty = rest.ty.clone();
                Expr { kind: ExprKind::Let(local, Box::new(value), Box::new(rest)), ty }
            }
            _ => rest,
        })
    }
}

impl Body<'_, '_> {
    /// Lowers a value that may or may not be needed.
    pub(crate) fn defer(
        &mut self,
        lower: impl FnOnce(&mut Self) -> Lowered<Expr>,
    ) -> Lowered<Deferred> {
        let (before, value) = self.capture(|body| body.scoped(lower));
        Ok(Deferred { before, value: value? })
    }

    /// Goes on lowering a deferred value.
    pub(crate) fn resume(
        &mut self,
        deferred: Deferred,
        lower: impl FnOnce(&mut Self, Expr) -> Lowered<Expr>,
    ) -> Lowered<Deferred> {
        self.defer(|body| {
            body.append(deferred.before);
            lower(body, deferred.value)
        })
    }

    /// Lowers a value that may only read, to one expression. `what` names it in messages.
    pub(crate) fn sealed(
        &mut self,
        what: &'static str,
        lower: impl FnOnce(&mut Self) -> Lowered<Expr>,
    ) -> Lowered<Expr> {
        let outer = self.power;
        if outer == Power::Acts {
            self.power = Power::Reads(what);
        }
        let value = self.defer(lower);
        self.power = outer;
        Ok(value?.seal())
    }

    /// Moves `let`s into the operands of a source, giving each operand locals of its own.
    pub(crate) fn enclose(&mut self, before: Block, source: &mut Source) {
        let mut first = true;
        source.exprs_mut(&mut |operand| {
            if operand.as_literal().is_none() {
                *operand = Deferred { before: before.clone(), value: operand.clone() }.seal();
                if !std::mem::take(&mut first) {
                    operand.renew_locals(&mut self.locals);
                }
            }
        });
    }

    /// One of two values, of which only the chosen one is worked out. `ty` accepts both.
    pub(crate) fn select(&mut self, condition: Expr, a: Deferred, b: Deferred, ty: Type) -> Expr {
        if a.is_pure() && b.is_pure() {
            let (a, b) = (a.seal(), b.seal());
            return match (ty == Type::Flag, a.as_scalar(), b.as_scalar()) {
                (true, Some(1), _) => condition.or(b),
                (true, _, Some(0)) => condition.and(a),
                _ => condition.choose(a, b, ty),
            };
        }
        let result = self.store_mutable("result", ty.clone(), self.cx.blank(&ty));
        // The blank is never read.
        self.definitions.define(result, Vec::new());
        let [a, b] = [a, b].map(|Deferred { before, value }| {
            self.nested(|body| {
                body.append(before);
                body.emit(StmtKind::Assign(Place::Local(result), value));
            })
        });
        self.branch(condition, a, b);
        self.get(result)
    }

    /// The place in the current block that the next statement will take.
    pub(crate) fn mark(&self) -> usize {
        self.out.len()
    }

    /// The local that a value reads, if the last statement made it just to hold that value.
    pub(crate) fn adopt(&self, value: &Expr) -> Option<LocalId> {
        let made = match &self.out.last()?.kind {
            StmtKind::Roll(roll) => roll.into,
            StmtKind::Pick(into, _) | StmtKind::Call { into: Some(into), .. } => *into,
            _ => return None,
        };
        let is_new = self.out.last()?.span == self.span;
        (is_new && value.kind == ExprKind::Read(Place::Local(made))).then_some(made)
    }

    /// Reads at `mark` a value that was lowered there, if what came after it could change it.
    /// Several values must be held from the last to the first.
    pub(crate) fn hold(&mut self, value: Expr, mark: usize) -> Expr {
        let harmless = |stmt: &Stmt| {
            matches!(stmt.kind, StmtKind::Let(..) | StmtKind::Roll(_) | StmtKind::Pick(..))
        };
        if self.is_stable(&value) || self.out[mark..].iter().all(harmless) {
            return value;
        }
        let local = self.local("earlier", value.ty.clone());
        self.definitions.define(local, vec![value.clone()]);
        self.out.insert(mark, Stmt { kind: StmtKind::Let(local, value), span: self.span });
        self.get(local)
    }

    /// Lowers several values from left to right.
    pub(crate) fn in_order<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut lower: impl FnMut(&mut Self, T) -> Lowered<Expr>,
    ) -> Lowered<Vec<Expr>> {
        let lowered: Vec<_> = items.into_iter().map(|it| (lower(self, it), self.mark())).collect();
        let held = lowered.into_iter().rev().map(|(value, mark)| Ok(self.hold(value?, mark)));
        let mut values = held.collect::<Lowered<Vec<_>>>()?;
        values.reverse();
        Ok(values)
    }

    /// Like [`Self::in_order`], for two values.
    pub(crate) fn both(
        &mut self,
        a: impl FnOnce(&mut Self) -> Lowered<Expr>,
        b: impl FnOnce(&mut Self) -> Lowered<Expr>,
    ) -> Lowered<(Expr, Expr)> {
        let a = a(self);
        let mark = self.mark();
        let b = b(self);
        Ok((self.hold(a?, mark), b?))
    }
}
