//! Moves the secret locals that outlast a pause into the state, where resampling can reach them.
//!
//! Each is copied to its variable when it is introduced, and read from there afterwards. The variable
//! is blank outside the local's scope, so that equal positions stay equal. A caller takes back the
//! argument that its callee held, since that may have been dealt again.

use playsheet_ir::{
    Block, Expr, ExprKind, FunctionId, Local, LocalId, LoopId, Op, Overflow, Place, Span, Stmt,
    StmtKind, VarId, runs_on,
};

use super::plan::{FACETS, Shadow};
use super::reads::Locals;
use super::track::Store;
use crate::checker::Checker;

impl Checker<'_> {
    pub(super) fn hold_secret_locals(&mut self, functions: &[FunctionId], store: &Store) {
        for &id in functions.iter().filter(|_| !store.held.is_empty()) {
            let function = &mut self.program.functions[id];
            let params: Vec<_> = function.params.iter().map(|it| it.local).collect();
            let (body, locals) =
                (std::mem::take(&mut function.body), std::mem::take(&mut function.locals));
            let (span, scope, loops) = (function.about.span, Vec::new(), Vec::new());
            let mut holder = Holder { cx: self, store, id, locals, span, scope, loops, params: 0 };
            let mut start = Block::new();
            params.into_iter().for_each(|param| holder.introduce(param, &mut start));
            holder.params = holder.scope.len();
            start.extend(holder.block(body, &[]));
            let locals = holder.locals;
            let function = &mut self.program.functions[id];
            (function.body, function.locals) = (start, locals);
        }
    }
}

struct Holder<'h, 'a> {
    cx: &'h Checker<'a>,
    store: &'h Store,
    id: FunctionId,
    locals: Locals,
    span: Span,
    /// The held locals that are in scope. The first are parameters, which the caller clears.
    scope: Vec<(LocalId, VarId)>,
    params: usize,
    /// The enclosing loops, each with how many held locals were in scope when it began.
    loops: Vec<(LoopId, usize)>,
}

impl Holder<'_, '_> {
    fn set(&self, var: VarId, value: Expr) -> Stmt {
        Stmt { kind: StmtKind::Assign(Place::Cell(var, Vec::new()), value), span: self.span }
    }

    fn clear(&self, var: VarId) -> Stmt {
        self.set(var, self.cx.blank(&self.cx.program.vars[var].ty))
    }

    fn introduce(&mut self, local: LocalId, out: &mut Block) {
        if let Some(&var) = self.store.held.get(&(self.id, local)) {
            out.push(self.set(var, Expr::read(Place::Local(local), self.locals[local].ty.clone())));
            self.scope.push((local, var));
        }
    }

    /// Clears the locals in scope from a position onward, with their shadows.
    fn release(&self, from: usize, out: &mut Block) {
        for &(local, var) in &self.scope[from..] {
            let shadows = FACETS.map(|facet| Shadow::Local((self.id, local), facet));
            let shadows = shadows.iter().filter_map(|it| self.store.vars.get(it));
            out.extend(shadows.chain([&var]).map(|&var| self.clear(var)));
        }
    }

    fn relocate(&self, place: &mut Place) {
        if let Some((_, var)) = self.scope.iter().find(|(it, _)| *place == Place::Local(*it)) {
            *place = Place::Cell(*var, Vec::new());
        }
    }

    fn block(&mut self, block: Block, bound: &[LocalId]) -> Block {
        let (outer, mut out) = (self.scope.len(), Block::new());
        bound.iter().for_each(|&local| self.introduce(local, &mut out));
        block.into_iter().for_each(|stmt| self.stmt(stmt, &mut out));
        if self.scope.len() > outer && runs_on(&out) {
            self.release(outer, &mut out);
        }
        self.scope.truncate(outer);
        out
    }

    fn stmt(&mut self, mut stmt: Stmt, out: &mut Block) {
        self.span = stmt.span;
        let after = self.after_call(&stmt);
        stmt.exprs_mut(&mut |expr| {
            expr.walk_mut(&mut |part| {
                if let ExprKind::Read(place) = &mut part.kind {
                    self.relocate(place);
                }
            });
        });
        self.loops.extend(stmt.label().map(|label| (label, self.scope.len())));
        let inner = |it: &mut Self, block: &mut Block, bound: &[LocalId]| {
            *block = it.block(std::mem::take(block), bound);
        };
        match &mut stmt.kind {
            StmtKind::Assign(place, _) => self.relocate(place),
            StmtKind::Change(change) => self.relocate(&mut change.place),
            StmtKind::Break(label) => {
                let left = self.loops.iter().rfind(|(it, _)| it == label);
                self.release(left.map_or(self.scope.len(), |it| it.1), out);
            }
            StmtKind::Return(result) if self.scope.len() > self.params => {
                if let Some(value) = result {
                    let local =
                        self.locals.push(Local { name: "result".into(), ty: value.ty.clone() });
                    let read = Expr::read(Place::Local(local), value.ty.clone());
                    let kind = StmtKind::Let(local, std::mem::replace(value, read));
                    out.push(Stmt { kind, span: self.span });
                }
                self.release(self.params, out);
            }
            StmtKind::For { binder, body, .. } => inner(self, body, &[*binder]),
            StmtKind::Match(_, arms) => {
                for arm in arms {
                    let fields: Vec<_> = arm.binders().collect();
                    inner(self, &mut arm.body, &fields);
                }
            }
            StmtKind::Ask(ask) => {
                for offer in &mut ask.offers {
                    let args: Vec<_> = offer.args.iter().map(|(local, _)| *local).collect();
                    inner(self, &mut offer.body, &args);
                }
                inner(self, &mut ask.otherwise, &[]);
            }
            _ => stmt.blocks_mut(&mut |block| inner(self, block, &[])),
        }
        let introduced = stmt.introduced();
        out.push(stmt);
        out.extend(after);
        introduced.into_iter().for_each(|local| self.introduce(local, out));
    }

    /// What takes back and clears the parameters that a callee held.
    fn after_call(&self, stmt: &Stmt) -> Block {
        let mut after = Block::new();
        let StmtKind::Call { function, args, .. } = &stmt.kind else { return after };
        for (arg, param) in args.iter().zip(self.store.params.get(function).into_iter().flatten()) {
            let Some(&var) = self.store.held.get(&(*function, param.0)) else { continue };
            let own = self.scope.iter().find(|(local, _)| arg.as_local() == Some(*local));
            if let Some(&(_, own)) = own.filter(|_| param.1) {
                let [given, wanted] = [var, own].map(|it| self.cx.program.vars[it].ty.clone());
                let value = Expr::read(Place::Cell(var, Vec::new()), given);
                if wanted.accepts(&value.ty) {
                    after.push(self.set(own, value));
                } else if wanted.range().is_some() {
                    after.push(self.set(own, Expr::apply(Op::Fit(Overflow::Cap), [value], wanted)));
                }
            }
            after.push(self.clear(var));
        }
        after
    }
}
