//! A slow condition is tested again only when something that it reads has been written.
//!
//! The game settles before every decision, and mostly nothing has changed. So each slow condition
//! of a trigger, an ending or a phase gets a [memo](Program::memos), which every store to a
//! variable that it reads empties.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::{replace, take};

use playsheet_ir::{
    About, Arena, Expr, ExprKind, Function, FunctionId, FunctionRole, Place, Program, Source, Stmt,
    StmtKind, Type, VarId, Visibility, expand_stmts, walk_stmts,
};

use crate::memos::Memo;
use crate::terms::{edit_each, played};

/// A condition that may visit fewer values than this is quicker to test than to keep track of.
const WORTHWHILE: u64 = 24;
/// Each memo adds a statement to every store that concerns it.
const MOST_MEMOS: usize = 16;

pub(crate) fn remember(program: &mut Program) {
    let (effort, pure) = (Effort::new(program), needed_pure(program));
    let mut readers: BTreeMap<VarId, Vec<Stmt>> = BTreeMap::new();
    edit_each(program, |program, summary, id, function| {
        if function.role != FunctionRole::Internal
            || !function.params.is_empty()
            || pure.contains(&id)
        {
            return;
        }
        for mut stmt in take(&mut function.body) {
            if let StmtKind::Let(_, value) | StmtKind::If(value, ..) = &mut stmt.kind
                && matches!(value.ty, Type::Flag | Type::Set(_))
                && program.memos.len() < MOST_MEMOS
                && effort.of_expr(program, value) >= WORTHWHILE
                && value.free_locals().is_empty()
            {
                let (owner, span) = (&function.about, stmt.span);
                let doc =
                    format!("What `{}` found, until something that it reads changes.", owner.name);
                let (memo, at) =
                    (Memo::add(program, owner, doc, &value.ty), |kind| Stmt { kind, span });
                for var in summary.of_expr(value).reads.iter() {
                    readers.entry(var).or_default().push(at(memo.forget()));
                }
                let fill = at(memo.fill(replace(value, memo.value())));
                let refresh = program.functions.push(refresher(function, fill));
                let call = at(StmtKind::Call { into: None, function: refresh, args: Vec::new() });
                function.body.push(at(StmtKind::If(memo.is_empty(), vec![call], Vec::new())));
            }
            function.body.push(stmt);
        }
    });
    for function in program.functions.values_mut() {
        expand_stmts(&mut function.body, &|stmt| {
            let forgets = stored_var(&stmt).and_then(|var| readers.get(&var)).into_iter().flatten();
            let span = stmt.span;
            [stmt].into_iter().chain(forgets.map(|it| Stmt { span, ..it.clone() })).collect()
        });
    }
}

/// A function of its own for the slow part, so that an engine can keep it out of the usual way.
fn refresher(owner: &Function, fill: Stmt) -> Function {
    let (name, span) = (&owner.about.name, owner.about.span);
    let doc = format!("Works out again what `{name}` wants to know.");
    Function {
        about: About { name: format!("refresh {name}"), label: None, doc, span },
        role: FunctionRole::Internal,
        params: Vec::new(),
        result: None,
        locals: owner.locals.clone(),
        body: vec![fill],
    }
}

fn stored_var(stmt: &Stmt) -> Option<VarId> {
    if let Place::Cell(var, _) = stmt.stored()? { Some(*var) } else { None }
}

/// The functions that must not write, since an expression, a rule or the engine itself calls them.
fn needed_pure(program: &Program) -> BTreeSet<FunctionId> {
    let mut roots: Vec<_> = program.validate.into_iter().collect();
    let mut note = |expr: &Expr| roots.extend(expr.callee());
    for function in program.functions.values() {
        walk_stmts(&function.body, &mut |stmt| stmt.exprs(&mut |expr| expr.walk(&mut note)));
    }
    program.vars.values().flat_map(|var| &var.initial).for_each(|cell| cell.walk(&mut note));
    roots.extend(program.vars.values().filter_map(|var| match var.visibility {
        Visibility::Some(seers) => Some(seers),
        Visibility::All => None,
    }));
    roots.extend(program.functions.ids().filter(|&id| {
        let role = program.functions[id].role;
        matches!(role, FunctionRole::Rule | FunctionRole::Table | FunctionRole::Chart)
    }));
    program.callees_first(roots).into_iter().collect()
}

/// A rough count of the values that each function visits.
struct Effort(Arena<FunctionId, u64>);

impl Effort {
    fn new(program: &Program) -> Self {
        let mut effort = Effort(program.functions.values().map(|_| 0).collect());
        for id in played(program) {
            let mut total = 0_u64;
            walk_stmts(&program.functions[id].body, &mut |stmt| {
                stmt.exprs(&mut |expr| total = total.saturating_add(effort.of_expr(program, expr)));
            });
            effort.0[id] = total;
        }
        effort
    }

    fn of_expr(&self, program: &Program, expr: &Expr) -> u64 {
        let mut inner = 0_u64;
        expr.exprs(&mut |part| inner = inner.saturating_add(self.of_expr(program, part)));
        match &expr.kind {
            ExprKind::Call(function, _) => inner.saturating_add(self.0[*function]),
            ExprKind::Reach(_) => inner.saturating_add(WORTHWHILE),
            ExprKind::Fold(fold) => inner.saturating_add(1).saturating_mul(match &fold.source {
                Source::Items(Expr { ty: Type::Set(element), .. }) => program.capacity(element),
                Source::Items(_) | Source::Range(..) => WORTHWHILE / 4,
                Source::Points { .. } => WORTHWHILE,
            }),
            _ => inner,
        }
    }
}
