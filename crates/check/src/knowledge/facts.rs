//! What is true of the program whatever turns out to be secret.

use std::collections::BTreeMap;

use playsheet_ir::{
    Expr, ExprKind, FunctionId, LocalId, Place, Program, Stmt, StmtKind, Summary, Value, VarId,
    Vars, any_stmt, walk_stmts,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::plan::Named;
use super::reads::measured;
use super::signs::Signs;
use super::told::{Told, plain};
use crate::checker::Checker;

pub(super) struct Facts {
    pub summary: Summary,
    pub signs: Signs,
    pub told: Told,
    /// Every variable that has a secret behind it.
    secrets: Vars,
    /// The lists and sets that make up piles.
    piles: Vars,
    /// The rules that read a secret.
    readers: FxHashSet<FunctionId>,
    /// The parameters that are given more than one constant.
    pub varied: FxHashSet<(FunctionId, usize)>,
    /// What each test that is made at every settling reads, if it reads a secret.
    pub watched: Vec<Vars>,
    /// The results of `random` that nothing looks at until after a pause.
    pub unread: FxHashSet<Named>,
}

impl Facts {
    pub(super) fn new(cx: &Checker<'_>, functions: &[FunctionId]) -> Self {
        let (program, summary) = (&cx.program, Summary::new(&cx.program));
        let (mut secrets, mut piles) = (Vars::default(), Vars::default());
        secrets.extend(program.vars.ids().filter(|&var| cx.secret_behind(var).is_some()));
        piles.extend(program.vars.ids().filter(|&var| cx.program.pile_behind(var).is_some()));
        let mut facts = Facts {
            signs: Signs::new(cx),
            told: Told::new(cx, &summary),
            unread: unread_picks(program, &summary, functions),
            varied: varied_params(program, functions),
            readers: FxHashSet::default(),
            watched: Vec::new(),
            summary,
            secrets,
            piles,
        };
        for &id in functions {
            let reads = any_stmt(&program.functions[id].body, |stmt| {
                let mut reads = matches!(stmt.kind, StmtKind::Call { function, .. } if facts.is_reader(function));
                stmt.exprs(&mut |expr| reads |= facts.reads_secret(expr));
                reads
            });
            facts.readers.extend(reads.then_some(id));
        }
        for &watcher in &cx.knowledge.watchers {
            let mut tests = Vec::new();
            tests_in(&program.functions[watcher].body, &mut tests);
            if tests.iter().any(|test| facts.reads_secret(test)) {
                let mut reads = Vars::default();
                tests.iter().for_each(|test| reads.include(&facts.summary.of_expr(test).reads));
                facts.watched.push(reads);
            }
        }
        facts
    }

    pub(super) fn is_reader(&self, rule: FunctionId) -> bool {
        self.readers.contains(&rule)
    }

    /// The indices, if an expression reads a whole pile or its order.
    pub(super) fn pile_indices<'e>(&self, expr: &'e Expr) -> Option<&'e [Expr]> {
        let ExprKind::Read(Place::Cell(var, indices)) = &expr.kind else { return None };
        self.piles.contains(*var).then_some(indices)
    }

    /// Whether an expression reads a secret cell, other than for the size of a pile.
    pub(super) fn reads_secret(&self, expr: &Expr) -> bool {
        if let Some(indices) = measured(expr).and_then(|set| self.pile_indices(set)) {
            return indices.iter().any(|index| self.reads_secret(index));
        }
        let mut reads = match &expr.kind {
            ExprKind::Read(Place::Cell(var, _)) | ExprKind::Where(var, _) => {
                self.secrets.contains(*var)
            }
            _ => expr.callee().is_some_and(|rule| self.is_reader(rule)),
        };
        expr.exprs(&mut |operand| reads = reads || self.reads_secret(operand));
        reads
    }

    /// Whether a statement, or one inside it, can pause.
    pub(super) fn pauses(&self, stmt: &Stmt) -> bool {
        pauses(&self.summary, stmt)
    }
}

pub(super) fn pauses(summary: &Summary, stmt: &Stmt) -> bool {
    any_stmt(std::slice::from_ref(stmt), |it| match it.kind {
        StmtKind::Call { function, .. } => summary.of_function(function).asks,
        _ => matches!(it.kind, StmtKind::Ask(_) | StmtKind::Boundary),
    })
}

/// What a watcher works out each time, and not what it does when its test holds.
fn tests_in<'b>(block: &'b [Stmt], tests: &mut Vec<&'b Expr>) {
    for stmt in block {
        stmt.exprs(&mut |expr| tests.push(expr));
        if let StmtKind::For { body, .. } = &stmt.kind {
            tests_in(body, tests);
        }
    }
}

fn varied_params(program: &Program, functions: &[FunctionId]) -> FxHashSet<(FunctionId, usize)> {
    let (mut firsts, mut varied) = (BTreeMap::<_, Value>::new(), FxHashSet::default());
    for &id in functions {
        walk_stmts(&program.functions[id].body, &mut |stmt| {
            let StmtKind::Call { function, args, .. } = &stmt.kind else { return };
            for (position, value) in args.iter().map(Expr::as_literal).enumerate() {
                let Some(value) = value else { continue };
                if firsts.entry((*function, position)).or_insert_with(|| value.clone()) != value {
                    varied.insert((*function, position));
                }
            }
        });
    }
    varied
}

/// A pick is not logged, so nobody knows it until the rules do something with it.
pub(super) fn unread_picks(
    program: &Program,
    summary: &Summary,
    functions: &[FunctionId],
) -> FxHashSet<Named> {
    let mut unread = FxHashSet::default();
    for &id in functions.iter().filter(|&&id| summary.of_function(id).chance) {
        let mut search = Picks { summary, picked: FxHashMap::default() };
        search.block(&program.functions[id].body);
        unread.extend(search.picked.into_iter().filter(|it| it.1).map(|(local, _)| (id, local)));
    }
    unread
}

struct Picks<'p> {
    summary: &'p Summary,
    /// The locals that hold a pick, each with whether a pause comes before it is read.
    picked: FxHashMap<LocalId, bool>,
}

impl Picks<'_> {
    fn block(&mut self, block: &[Stmt]) {
        for (position, stmt) in block.iter().enumerate() {
            let mut is_copy = false;
            stmt.exprs(&mut |it| {
                is_copy = plain(it).is_some_and(|it| self.picked.contains_key(&it))
            });
            match (&stmt.kind, stmt.stored()) {
                (StmtKind::Pick(local, _), _) => self.note(*local, &block[position + 1..]),
                (StmtKind::Let(local, _), _) if is_copy => {
                    self.note(*local, &block[position + 1..])
                }
                (_, Some(Place::Local(local))) if is_copy => {
                    self.picked.insert(*local, false);
                }
                _ => stmt.blocks(&mut |inner| self.block(inner)),
            }
        }
    }

    fn note(&mut self, local: LocalId, rest: &[Stmt]) {
        let reads = |stmt: &Stmt| {
            let mut reads = false;
            stmt.exprs(&mut |expr| reads |= expr.mentions(local));
            reads
        };
        let is_event =
            |it: &&Stmt| pauses(self.summary, it) || any_stmt(std::slice::from_ref(it), reads);
        let waits = rest.iter().find(is_event).is_some_and(|first| match first.kind {
            StmtKind::Ask(_) => !reads(first),
            _ => !any_stmt(std::slice::from_ref(first), reads),
        });
        self.picked.insert(local, waits && any_stmt(rest, reads));
    }
}

impl Checker<'_> {
    /// The secrets behind some variables.
    pub(super) fn secrets_among(&self, vars: &Vars) -> Vec<VarId> {
        vars.iter().filter_map(|var| self.secret_behind(var)).collect()
    }
}
