//! Gives each secret one local, so that it can be dealt again.
//!
//! A `let` that only renames a secret is replaced by the first name. A loop that pauses, and goes
//! through something secret, keeps what is left of that in a local and not in the back end.

use playsheet_ir::{
    Block, Change, Comparison, Expr, FunctionId, Local, LocalId, LoopId, Op, Overflow, Place,
    Range, Source, Span, Stmt, StmtKind, Type, walk_stmts, walk_stmts_mut,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::facts::Facts;
use super::merge::Merger;
use super::plan::{Facet, Plan, Shadow};
use super::reads::Locals;
use crate::body::{first, is_none, single, unwrap};
use crate::checker::Checker;

/// The locals that a body assigns after introducing them.
pub(super) fn reassigned(body: &[Stmt]) -> FxHashSet<LocalId> {
    let mut locals = FxHashSet::default();
    walk_stmts(body, &mut |stmt| {
        if let Some(Place::Local(local)) = stmt.stored() {
            locals.insert(*local);
        }
    });
    locals
}

impl Checker<'_> {
    pub(super) fn prepare_secret_locals(
        &mut self,
        functions: &[FunctionId],
        facts: &Facts,
        plan: &Plan,
    ) {
        for &id in functions {
            let is_secret = |local| plan.is_possible(Shadow::Local((id, local), Facet::Value));
            let function = &mut self.program.functions[id];
            let (mut body, mut locals) =
                (std::mem::take(&mut function.body), std::mem::take(&mut function.locals));
            let is_hidden =
                |it: &Expr| facts.reads_secret(it) || it.free_locals().into_iter().any(is_secret);
            let unreachable = &mut |span| self.fault(span, "there is nothing to choose");
            let (locals_now, numbers) = (&mut locals, Vec::new());
            Merger { locals: locals_now, is_secret: &is_hidden, unreachable, numbers }
                .block(&mut body);
            drop_aliases(&mut body, &locals, &is_secret);
            self.open_loops(&mut body, &mut locals, &|stmt| {
                let StmtKind::For { binder, body, .. } = &stmt.kind else { return false };
                let effects = || facts.summary.of_block(body);
                is_secret(*binder) && (effects().asks || effects().steps)
            });
            let function = &mut self.program.functions[id];
            (function.body, function.locals) = (body, locals);
        }
    }

    fn open_loops(&self, block: &mut Block, locals: &mut Locals, test: &dyn Fn(&Stmt) -> bool) {
        for mut stmt in std::mem::take(block) {
            let is_opened = test(&stmt);
            stmt.blocks_mut(&mut |inner| self.open_loops(inner, locals, test));
            match stmt.kind {
                StmtKind::For { label, binder, source, body }
                    if is_opened && !matches!(source, Source::Points { .. }) =>
                {
                    let mut open = Opened { cx: self, locals, span: stmt.span, block, label };
                    let head = open.head(binder, source);
                    open.push(StmtKind::Loop(label, [head, body].concat()));
                }
                _ => block.push(stmt),
            }
        }
    }
}

fn drop_aliases(body: &mut Block, locals: &Locals, is_secret: &dyn Fn(LocalId) -> bool) {
    let (changing, mut firsts) = (reassigned(body), FxHashMap::default());
    walk_stmts(body, &mut |stmt| {
        if let StmtKind::Let(alias, value) = &stmt.kind
            && let Some(first) = value.as_local()
            && is_secret(first)
            && locals[first].ty == locals[*alias].ty
            && !(changing.contains(alias) || changing.contains(&first))
        {
            firsts.insert(*alias, firsts.get(&first).copied().unwrap_or(first));
        }
    });
    let is_alias = |it: &Stmt| matches!(it.kind, StmtKind::Let(it, _) if firsts.contains_key(&it));
    playsheet_ir::expand_stmts(body, &|stmt| Vec::from_iter((!is_alias(&stmt)).then_some(stmt)));
    walk_stmts_mut(body, &mut |stmt| {
        stmt.exprs_mut(&mut |expr| {
            expr.walk_mut(&mut |part| {
                if let Some(&first) = part.as_local().and_then(|it| firsts.get(&it)) {
                    *part = Expr::read(Place::Local(first), part.ty.clone());
                }
            });
        });
    });
}

/// A `For` that is being written as a `Loop`.
struct Opened<'o, 'a> {
    cx: &'o Checker<'a>,
    locals: &'o mut Locals,
    span: Span,
    /// The block that the loop stands in.
    block: &'o mut Block,
    label: LoopId,
}

impl Opened<'_, '_> {
    fn push(&mut self, kind: StmtKind) {
        self.block.push(Stmt { kind, span: self.span });
    }

    /// Introduces a local before the loop, and reads it.
    fn keep(&mut self, name: &str, ty: Type, value: Expr) -> (Place, Expr) {
        let local = self.locals.push(Local { name: name.into(), ty: ty.clone() });
        self.push(StmtKind::Let(local, value));
        (Place::Local(local), Expr::read(Place::Local(local), ty))
    }

    /// Sets the loop up, and gives the statements that begin each round.
    fn head(&mut self, binder: LocalId, source: Source) -> Block {
        let ty = self.locals[binder].ty.clone();
        let (is_over, next, place, amount) = match source {
            Source::Items(set @ Expr { ty: Type::Set(_), .. }) => {
                let (place, rest) = self.keep("rest", set.ty.clone(), set);
                let mut taken = single(Expr::read(Place::Local(binder), ty));
                taken.ty = rest.ty.clone();
                (rest.clone().equals(self.cx.blank(&rest.ty)), unwrap(first(rest)), place, taken)
            }
            Source::Items(list) => {
                let Type::List(item, most) = list.ty.clone() else { unreachable!("it is no set") };
                let (_, list) = self.keep("items", list.ty.clone(), list);
                let (place, at) =
                    self.keep("position", Type::whole(0, most.into()), Expr::whole(0));
                let item = Expr::apply(Op::Item, [list, at], item.or_none());
                (is_none(item.clone()), unwrap(item), place, Expr::whole(1))
            }
            Source::Range(from, to, step) => {
                let [low, high] = [&from, &to].map(|it| it.ty.range().unwrap_or(Range::only(0)));
                let wide = from.ty.with_range(Range::new(low.min, low.max.max(high.max) + step));
                let (place, next) = self.keep("next", wide.clone(), from);
                let (_, last) = self.keep("last", to.ty.clone(), to);
                let value = Expr::apply(Op::Fit(Overflow::Cap), [next.clone()], ty);
                (next.compare(Comparison::Greater, last), value, place, Expr::scalar(step, &wide))
            }
            Source::Points { .. } => unreachable!("a loop over points is left as it is"),
        };
        let subtract = matches!(amount.ty, Type::Set(_));
        let overflow = (!subtract).then_some(Overflow::Cap);
        let stmt = |kind| Stmt { kind, span: self.span };
        vec![
            stmt(StmtKind::If(is_over, vec![stmt(StmtKind::Break(self.label))], Block::new())),
            stmt(StmtKind::Let(binder, next)),
            stmt(StmtKind::Change(Change { place, subtract, amount, overflow })),
        ]
    }
}
