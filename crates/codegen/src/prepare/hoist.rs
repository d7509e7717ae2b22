//! Moves operands into `Let`s before their statements.
//!
//! Some need it because Rust would work them out in another order, or while something is borrowed.
//! A loop that pauses needs it to keep its position.

use std::mem::{replace, take};

use playsheet_ir::{
    Arena, Block, Expr, ExprKind, FunctionId, Local, LocalId, LoopId, Place, Range, Source, Stmt,
    StmtKind, Type, Value,
};

use super::{Prepared, defaulting, is_atom};

pub(super) fn hoist(prepared: &mut Prepared, id: FunctionId) {
    let function = &mut prepared.program.functions[id];
    let (mut body, locals) = (take(&mut function.body), take(&mut function.locals));
    let can_pause = prepared.can_pause(id);
    let mut hoister = Hoister { prepared, can_pause, locals, before: vec![], last: vec![] };
    hoister.block(&mut body);
    let Hoister { locals, last, .. } = hoister;
    prepared.counters.extend(last.into_iter().map(|(label, local)| (id, label, local)));
    let function = &mut prepared.program.functions[id];
    (function.body, function.locals) = (body, locals);
}

struct Hoister<'a> {
    prepared: &'a Prepared,
    can_pause: bool,
    locals: Arena<LocalId, Local>,
    before: Vec<StmtKind>,
    last: Vec<(LoopId, LocalId)>,
}

impl Hoister<'_> {
    fn block(&mut self, block: &mut Block) {
        for mut stmt in take(block) {
            stmt.blocks_mut(&mut |inner| self.block(inner));
            self.stmt(&mut stmt);
            block.extend(self.before.drain(..).map(|kind| Stmt { kind, span: stmt.span }));
            block.push(stmt);
        }
    }

    fn stmt(&mut self, stmt: &mut Stmt) {
        let pauses = self.can_pause && self.prepared.pauses(stmt);
        if let StmtKind::Roll(_) = stmt.kind {
            // A throw is written as a struct, whose fields come in another order.
            stmt.exprs_mut(&mut |operand| self.hoist_fault(operand, "operand"));
        } else if let StmtKind::Ask(ask) = &mut stmt.kind {
            self.hoist_fault(&mut ask.side, "side");
        } else if let StmtKind::Assign(place, value) = &mut stmt.kind {
            self.indices(place);
            self.unnest(value);
        } else if let StmtKind::Change(change) = &mut stmt.kind {
            self.indices(&mut change.place);
        } else if let StmtKind::For { label, binder, source, .. } = &mut stmt.kind
            && pauses
        {
            self.cursor(*label, *binder, source);
        } else if let StmtKind::Let(_, value)
        | StmtKind::If(value, ..)
        | StmtKind::Return(Some(value)) = &mut stmt.kind
        {
            self.unnest(value);
        }
    }

    /// Rust works out an index after the value, and while the variable is borrowed.
    fn indices(&mut self, place: &mut Place) {
        place.exprs_mut(&mut |index| {
            if !is_atom(index) {
                let domains = &self.prepared.program.domains;
                let name = if let Type::Member(domain) = index.ty {
                    domains[domain].about.name.as_str()
                } else {
                    "index"
                };
                self.hoist(index, name, index.ty.clone());
            }
        });
    }

    fn cursor(&mut self, label: LoopId, binder: LocalId, source: &mut Source) {
        match source {
            Source::Items(items) => self.hoist(items, "rest", items.ty.clone()),
            Source::Range(first, last, step) => {
                let bounds = first.ty.range().zip(last.ty.range());
                let bounds = bounds.map(|(a, b)| a.join(Range::only(b.max.saturating_add(*step))));
                let ty = bounds.map_or(first.ty.clone(), |bounds| first.ty.with_range(bounds));
                self.hoist(first, &format!("next {}", self.locals[binder].name), ty);
                self.hoist_unless_literal(last, "last");
            }
            Source::Points { centre, within, .. } => {
                self.hoist_unless_literal(centre, "centre");
                self.hoist_unless_literal(within, "within");
                let ty = Type::Point.or_none();
                let last = self.locals.push(Local { name: "last".into(), ty: ty.clone() });
                self.before.push(StmtKind::Let(last, Expr::literal(Value::None, ty)));
                self.last.push((label, last));
            }
        }
    }

    fn unnest(&mut self, expr: &mut Expr) {
        while defaulting(expr).is_none()
            && let ExprKind::Let(local, value, body) = &mut expr.kind
        {
            self.before.push(StmtKind::Let(*local, replace(value, Expr::flag(false))));
            *expr = replace(body, Expr::flag(false));
        }
    }

    fn hoist_fault(&mut self, expr: &mut Expr, name: &str) {
        if self.prepared.summary.faults(expr) {
            self.hoist(expr, name, expr.ty.clone());
        }
    }

    fn hoist_unless_literal(&mut self, expr: &mut Expr, name: &str) {
        if expr.as_literal().is_none() {
            self.hoist(expr, name, expr.ty.clone());
        }
    }

    fn hoist(&mut self, expr: &mut Expr, name: &str, ty: Type) {
        let local = self.locals.push(Local { name: name.into(), ty: ty.clone() });
        let value = replace(expr, Expr::read(Place::Local(local), ty));
        self.before.push(StmtKind::Let(local, value));
    }
}
