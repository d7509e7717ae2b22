//! Gives each secret one local, so that it can be dealt again.
//!
//! A `let` that only renames a secret is replaced by the first name. A loop that pauses, and goes
//! through something secret, keeps what is left of that in a local and not in the back end.

use playsheet_ir::{
    Block, Change, Comparison, Expr, FunctionId, Id, Local, LocalId, LoopId, Op, Overflow, Place,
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
            let mut labels = 0;
            walk_stmts(&body, &mut |it| {
                labels = it.label().map_or(0, |it| it.index() + 1).max(labels)
            });
            let mut labels = (labels..).map(LoopId::new);
            let new_loop = &mut || labels.next().expect("the labels do not run out");
            Merger { locals: locals_now, is_secret: &is_hidden, unreachable, new_loop, numbers }
                .block(&mut body);
            drop_aliases(&mut body, &locals, &is_secret);
            self.open_loops(&mut body, &mut locals, &mut |binder, body| {
                let effects = || facts.summary.of_block(body);
                match skips_unseen(binder, body, &is_hidden) {
                    true => Some(Some(new_loop())),
                    false => {
                        (is_secret(binder) && (effects().asks || effects().steps)).then_some(None)
                    }
                }
            });
            let function = &mut self.program.functions[id];
            (function.body, function.locals) = (body, locals);
        }
    }

    fn open_loops(&self, block: &mut Block, locals: &mut Locals, how: &mut Opening<'_>) {
        for mut stmt in std::mem::take(block) {
            let search = match &stmt.kind {
                StmtKind::For { source: Source::Points { .. }, .. } => None,
                StmtKind::For { binder, body, .. } => how(*binder, body),
                _ => None,
            };
            stmt.blocks_mut(&mut |inner| self.open_loops(inner, locals, how));
            match (stmt.kind, search) {
                (StmtKind::For { label, binder, source, body }, Some(search)) => {
                    let mut open = Opened { cx: self, locals, span: stmt.span, block };
                    let rounds = match search {
                        Some(search) => open.searching([label, search], binder, source, body),
                        None => [open.head(label, binder, source), body].concat(),
                    };
                    open.push(StmtKind::Loop(label, rounds));
                }
                (kind, _) => block.push(Stmt { kind, ..stmt }),
            }
        }
    }
}

/// From a loop's binder and body: whether to open it, and the label of a search for its next round.
type Opening<'o> = dyn FnMut(LocalId, &Block) -> Option<Option<LoopId>> + 'o;

/// Whether a secret decides which rounds of a loop ask, and nothing tells which round it is.
fn skips_unseen(binder: LocalId, body: &Block, is_hidden: &dyn Fn(&Expr) -> bool) -> bool {
    let [Stmt { kind: StmtKind::If(test, then, otherwise), .. }] = &body[..] else { return false };
    let asks =
        |it: &Stmt| matches!(&it.kind, StmtKind::Ask(it) if it.side.as_local() != Some(binder));
    otherwise.is_empty() && then.iter().any(asks) && is_hidden(test)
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

    /// The rounds of a loop whose body is one test. Those that fail it pass in an inner loop, which
    /// hides how far the loop has come from whoever cannot see the test.
    fn searching(
        &mut self,
        [label, search]: [LoopId; 2],
        binder: LocalId,
        source: Source,
        mut body: Block,
    ) -> Block {
        let Some(StmtKind::If(mut test, then, _)) = body.pop().map(|it| it.kind) else {
            unreachable!("the body is one test")
        };
        let (named, span) = (self.locals[binder].clone(), self.span);
        let [each, next] = [(); 2].map(|()| self.locals.push(named.clone()));
        let found = self.locals.push(Local { name: "found".into(), ty: Type::Flag });
        let read = |local, ty: &Type| Expr::read(Place::Local(local), ty.clone());
        test.walk_mut(&mut |part| {
            if part.as_local() == Some(binder) {
                *part = read(each, &part.ty);
            }
        });
        let block = |kinds: Vec<StmtKind>| {
            Block::from_iter(kinds.into_iter().map(|kind| Stmt { kind, span }))
        };
        let note = block(vec![
            StmtKind::Assign(Place::Local(next), read(each, &named.ty)),
            StmtKind::Assign(Place::Local(found), Expr::flag(true)),
            StmtKind::Break(search),
        ]);
        let mut rounds = self.head(search, each, source);
        rounds.extend(block(vec![StmtKind::If(test, note, Block::new())]));
        let leave = block(vec![StmtKind::Break(label)]);
        let head = block(vec![
            StmtKind::Let(next, self.cx.blank(&named.ty)),
            StmtKind::Let(found, Expr::flag(false)),
            StmtKind::Loop(search, rounds),
            StmtKind::If(read(found, &Type::Flag).negated(), leave, Block::new()),
            StmtKind::Let(binder, read(next, &named.ty)),
        ]);
        [head, then].concat()
    }

    /// Sets the loop up, and gives the statements that begin each round.
    fn head(&mut self, label: LoopId, binder: LocalId, source: Source) -> Block {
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
            stmt(StmtKind::If(is_over, vec![stmt(StmtKind::Break(label))], Block::new())),
            stmt(StmtKind::Let(binder, next)),
            stmt(StmtKind::Change(Change { place, subtract, amount, overflow })),
        ]
    }
}
