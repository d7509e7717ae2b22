//! From whom the cells that an expression reads are hidden.
//!
//! Only the cells that it comes to count, so `u.side is me and u.strength > 2` reads no strength of
//! the enemy's. The size of a pile is no secret. Locals are left to their shadows.

use playsheet_ir::{
    Arena, Block, Change, Comparison, Expr, ExprKind, Fold, FunctionId, FunctionRole, Id, Local,
    LocalId, Op, Param, Place, Reduce, Stmt, StmtKind, Type, Value, VarId, Visibility,
};

use super::facts::Facts;
use super::viewers::union;
use crate::body::combine;
use crate::checker::{Checker, made_up};

pub(super) type Locals = Arena<LocalId, Local>;

/// The set or list of which an expression reads only the size, or the optional of which it reads
/// only whether it is there.
pub(super) fn measured(expr: &Expr) -> Option<&Expr> {
    let is_blank = |it: &Expr| match it.as_literal() {
        Some(Value::Set(items)) => items.is_empty(),
        Some(Value::List(items)) => items.is_empty(),
        other => other == Some(&Value::None),
    };
    match &expr.kind {
        ExprKind::Apply(Op::Count, set) => Some(&set[0]),
        ExprKind::Apply(Op::Compare(Comparison::Equal | Comparison::NotEqual), sides) => {
            is_blank(&sides[1]).then(|| &sides[0])
        }
        _ => None,
    }
}

/// A copy of an expression that can stand beside it.
pub(super) fn copied(expr: &Expr, locals: &mut Locals) -> Expr {
    let mut copy = expr.clone();
    copy.renew_locals(locals);
    copy
}

impl Checker<'_> {
    /// The secret that a variable is, or holds the order or the old value of.
    pub(super) fn secret_behind(&self, var: VarId) -> Option<VarId> {
        let owner =
            self.program.pile_behind(var).or_else(|| self.clock.overridden_by(var)).unwrap_or(var);
        (self.program.vars[owner].visibility != Visibility::All).then_some(owner)
    }

    /// Those who do not see a cell of a secret.
    pub(super) fn blind_to(&mut self, var: VarId, indices: Vec<Expr>) -> Expr {
        let about = &self.program.vars[var].about;
        let doc = format!("Those who do not see `{}`.", about.name);
        let about = made_up(format!("who is blind to {}", about.name), doc, about.span);
        let function = self.helper(("blind to", var.index()), about, |body| {
            let at = body.index_params(var);
            let seers = body.seers(var, &at).map(|it| body.cx.as_viewers(it));
            let mut blind = seers.map_or(body.cx.no_viewers(), |it| body.cx.all_but(it));
            if let Some(&shown) = body.cx.program.shown_to_all.get(&var) {
                let is_private = body.is_empty(body.cell(shown, at));
                blind = is_private.choose(blind, body.cx.no_viewers(), body.cx.viewers_type());
            }
            body.emit(StmtKind::Return(Some(blind)));
            Some(body.cx.viewers_type())
        });
        self.viewers_from(function, indices)
    }

    /// Those who are blind to any cell of a secret.
    pub(super) fn blind_to_any(&mut self, var: VarId) -> Expr {
        let about = &self.program.vars[var].about;
        let doc = format!("Those who do not see all of `{}`.", about.name);
        let about = made_up(format!("who is blind to some {}", about.name), doc, about.span);
        let function = self.helper(("blind to some", var.index()), about, |body| {
            let blind = body.store_mutable("blind", body.cx.viewers_type(), body.cx.no_viewers());
            body.for_each_cell(var, &mut |body, at| {
                let those = body.cx.blind_to(var, at);
                body.change_set(Place::Local(blind), false, those);
            });
            body.emit(StmtKind::Return(Some(body.get(blind))));
            Some(body.cx.viewers_type())
        });
        self.viewers_from(function, Vec::new())
    }
}

/// Makes the expressions, for one function.
pub(super) struct Reads<'r, 'a> {
    pub cx: &'r mut Checker<'a>,
    pub facts: &'r Facts,
    pub locals: &'r mut Locals,
}

impl Reads<'_, '_> {
    /// The viewers from whom something that the expression reads is hidden, if there can be any.
    pub(super) fn hidden(&mut self, expr: &Expr) -> Option<Expr> {
        if !self.facts.reads_secret(expr) {
            return None;
        }
        if let Some(indices) = measured(expr).and_then(|set| self.facts.pile_indices(set)) {
            return self.hidden_in(indices);
        }
        let parts = match &expr.kind {
            ExprKind::Read(Place::Cell(var, at)) => [self.hidden_in(at), self.cell(*var, at)],
            ExprKind::And(a, b) => [self.hidden(a), self.either(a, Some(b), None)],
            ExprKind::Or(a, b) => [self.hidden(a), self.either(a, None, Some(b))],
            ExprKind::If(test, a, b) => [self.hidden(test), self.either(test, Some(a), Some(b))],
            ExprKind::Let(local, value, rest) => {
                [self.hidden(value), self.with(*local, value, rest)]
            }
            ExprKind::Call(function, args) => [self.hidden_in(args), self.call(*function, args)],
            ExprKind::Apply(_, operands) => return self.hidden_in(operands),
            // `any` stops at the first, so those after it must not be tried if they can fault.
            ExprKind::Fold(fold)
                if fold.reduce != Reduce::Any || !self.facts.summary.faults(expr) =>
            {
                return self.fold(fold);
            }
            ExprKind::Fold(_) | ExprKind::Where(..) | ExprKind::Reach(_) => {
                let secrets = self.cx.secrets_among(&self.facts.summary.of_expr(expr).reads);
                return union(secrets.into_iter().map(|var| self.cx.blind_to_any(var)));
            }
            ExprKind::Literal(_) | ExprKind::Read(Place::Local(_)) => return None,
        };
        union(parts.into_iter().flatten())
    }

    fn hidden_in<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> Option<Expr> {
        union(exprs.into_iter().filter_map(|it| self.hidden(it)))
    }

    fn cell(&mut self, var: VarId, at: &[Expr]) -> Option<Expr> {
        let secret = self.cx.secret_behind(var)?;
        let indices = |locals: &mut Locals| at.iter().map(|it| copied(it, locals)).collect();
        let blind = self.cx.blind_to(secret, indices(self.locals));
        // What a pile is made of may be known to a side that does not see it.
        let indices: Vec<_> = indices(self.locals);
        Some(match self.cx.who_remembers(var, &indices) {
            Some(those) => combine(Op::Subtract, blind, those),
            None => blind,
        })
    }

    fn either(&mut self, test: &Expr, a: Option<&Expr>, b: Option<&Expr>) -> Option<Expr> {
        let [a, b] = [a, b].map(|it| it.and_then(|it| self.hidden(it)));
        a.as_ref().or(b.as_ref())?;
        let [a, b] = [a, b].map(|it| it.unwrap_or(self.cx.no_viewers()));
        Some(copied(test, self.locals).choose(a, b, self.cx.viewers_type()))
    }

    fn with(&mut self, local: LocalId, value: &Expr, rest: &Expr) -> Option<Expr> {
        let rest = self.hidden(rest)?;
        let kind = ExprKind::Let(local, Box::new(copied(value, self.locals)), Box::new(rest));
        Some(copied(&Expr { kind, ty: self.cx.viewers_type() }, self.locals))
    }

    fn fold(&mut self, fold: &Fold) -> Option<Expr> {
        let each = match &fold.reduce {
            Reduce::Any => None,
            Reduce::Collect(it) | Reduce::Sum(it) | Reduce::Least(it) | Reduce::Most(it) => {
                Some(it)
            }
        };
        let round = match &fold.filter {
            Some(filter) => [self.hidden(filter), self.either(filter, each, None)],
            None => [self.hidden_in(each), None],
        };
        let rounds = union(round.into_iter().flatten()).map(|round| {
            let (source, reduce) = (fold.source.clone(), Reduce::Sum(round));
            let kind = ExprKind::Fold(Box::new(Fold { source, filter: None, reduce, ..*fold }));
            copied(&Expr { kind, ty: self.cx.viewers_type() }, self.locals)
        });
        let mut operands = Vec::new();
        fold.source.exprs(&mut |it| operands.push(it));
        union(self.hidden_in(operands).into_iter().chain(rounds))
    }

    /// Calls a copy of a rule that gives, in place of its result, those from whom that is hidden.
    fn call(&mut self, rule: FunctionId, args: &[Expr]) -> Option<Expr> {
        if !self.facts.is_reader(rule) {
            return None;
        }
        let key = ("hidden in", rule.index());
        let function = self.cx.helpers.get(&key).copied().unwrap_or_else(|| self.copy_of(rule));
        self.cx.helpers.insert(key, function);
        let args = args.iter().map(|it| copied(it, self.locals)).collect();
        Some(self.cx.viewers_from(function, args))
    }

    fn copy_of(&mut self, rule: FunctionId) -> FunctionId {
        let (mut copy, ty) = (self.cx.program.functions[rule].clone(), self.cx.viewers_type());
        let (name, span) = (&copy.about.name, copy.about.span);
        let doc = format!("Those who cannot see something that `{name}` reads.");
        copy.about = made_up(format!("who is blind to {name}"), doc, span);
        (copy.role, copy.result) = (FunctionRole::Internal, Some(ty.clone()));
        let plain = |it: &Param| Param { local: it.local, default: None, capped: false };
        copy.params = copy.params.iter().map(plain).collect();
        let blind = copy.locals.push(Local { name: "blind".into(), ty });
        Reads { cx: self.cx, facts: self.facts, locals: &mut copy.locals }
            .gather(&mut copy.body, blind);
        copy.body.insert(0, Stmt { kind: StmtKind::Let(blind, self.cx.no_viewers()), span });
        self.cx.program.functions.push(copy)
    }

    /// Has each statement add to a local those who cannot see what it reads, and return that.
    fn gather(&mut self, block: &mut Block, blind: LocalId) {
        let ty: Type = self.cx.viewers_type();
        for mut stmt in std::mem::take(block) {
            let mut exprs = Vec::new();
            stmt.exprs(&mut |it| exprs.push(it));
            let mut found = self.hidden_in(exprs);
            if let StmtKind::Call { function, args, .. } = &stmt.kind {
                found = union(found.into_iter().chain(self.call(*function, args)));
            }
            block.extend(found.map(|amount| {
                let place = Place::Local(blind);
                let change = Change { place, subtract: false, amount, overflow: None };
                Stmt { kind: StmtKind::Change(change), span: stmt.span }
            }));
            if let StmtKind::Return(result) = &mut stmt.kind {
                *result = Some(Expr::read(Place::Local(blind), ty.clone()));
            }
            stmt.blocks_mut(&mut |inner| self.gather(inner, blind));
            block.push(stmt);
        }
    }
}
