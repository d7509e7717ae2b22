//! Which values some code is sure to show to everyone before anyone next decides.
//!
//! Such a value is as good as open already. So `Play(c from hand) { move c to table }` is logged
//! with its card, and so is a sentence that names the card before it is moved.

use playsheet_ir::{
    Audience, Change, EventRole, Expr, ExprKind, FunctionId, LocalId, Op, Overflow, Place, Program,
    Source, Stmt, StmtKind, Summary, VarRole, Visibility, any_stmt,
};
use rustc_hash::FxHashSet;

use super::facts::pauses;
use super::signs::{escapes, is_sentence, is_waste_check};
use crate::checker::Checker;

/// How far ahead in a block it looks, which keeps a long body from taking quadratic time.
const MAX_AHEAD: usize = 200;

/// What becomes of a card that is resolved.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Patience {
    /// It counts as shown only if it is moved or revealed before anyone decides.
    None,
    /// It may be moved or revealed once it has been resolved, whatever that asks.
    Waits,
    /// Resolving it shows it.
    Resolves,
}

/// The local that an expression gives unchanged, or as the only member of a set.
pub(super) fn plain(expr: &Expr) -> Option<LocalId> {
    match &expr.kind {
        ExprKind::Apply(
            Op::Present | Op::Unwrap(_) | Op::Cast | Op::Collect | Op::Fit(Overflow::Fault(_)),
            operands,
        ) if operands.len() == 1 => plain(&operands[0]),
        _ => expr.as_local(),
    }
}

/// What a store shows to those who see its cell: the indices, and the value unless it is capped.
pub(super) fn shown_by_store(stmt: &Stmt) -> Vec<&Expr> {
    match &stmt.kind {
        StmtKind::Assign(Place::Cell(_, at), value) => at.iter().chain([value]).collect(),
        StmtKind::Change(Change { place: Place::Cell(_, at), amount, overflow, .. }) => {
            at.iter().chain((*overflow != Some(Overflow::Cap)).then_some(amount)).collect()
        }
        _ => Vec::new(),
    }
}

/// The parameters that each function is sure to show.
pub(crate) struct Told {
    params: FxHashSet<(FunctionId, usize, Patience)>,
}

impl Told {
    pub(crate) fn new(cx: &Checker<'_>, summary: &Summary) -> Self {
        let (program, movers) = (&cx.program, cx.movers());
        let mut told = Told { params: FxHashSet::default() };
        for id in program.callees_first(program.functions.ids()) {
            let function = &program.functions[id];
            let is_open = |&var| program.vars[var].visibility == Visibility::All;
            for (position, param) in function.params.iter().enumerate() {
                let is_moved =
                    position + 1 == function.params.len() && movers.get(&id).is_some_and(is_open);
                for patience in [Patience::None, Patience::Waits, Patience::Resolves] {
                    if is_moved
                        || told.shows(program, summary, &function.body, param.local, patience)
                    {
                        told.params.insert((id, position, patience));
                    }
                }
            }
        }
        told
    }

    pub(super) fn shows_param(&self, function: FunctionId, position: usize) -> bool {
        self.params.contains(&(function, position, Patience::None))
    }

    /// Whether a block is sure to show what a local holds when the block begins.
    pub(crate) fn shows(
        &self,
        program: &Program,
        summary: &Summary,
        block: &[Stmt],
        local: LocalId,
        patience: Patience,
    ) -> bool {
        Search { told: self, program, summary, patience }.block(block, vec![local])
    }

    /// Whether a function resolves a card that it is given.
    pub(super) fn resolves(&self, function: FunctionId, position: usize) -> bool {
        self.params.contains(&(function, position, Patience::Resolves))
            && !self.shows_param(function, position)
    }
}

struct Search<'s> {
    told: &'s Told,
    program: &'s Program,
    summary: &'s Summary,
    patience: Patience,
}

impl Search<'_> {
    /// `names` are the locals that hold the value.
    fn block(&self, block: &[Stmt], mut names: Vec<LocalId>) -> bool {
        for stmt in block.iter().take(MAX_AHEAD) {
            if self.stmt(stmt, &names) {
                return true;
            }
            match &stmt.kind {
                StmtKind::Let(copy, value) if is_among(value, &names) => names.push(*copy),
                StmtKind::Call { function, args, .. }
                    if self.patience == Patience::Waits
                        && self.passes(*function, args, &names, Patience::Resolves) => {}
                _ if is_waste_check(self.program, stmt) => {}
                _ if self.interrupts(stmt, &names) => return false,
                _ => {}
            }
        }
        false
    }

    fn interrupts(&self, stmt: &Stmt, names: &[LocalId]) -> bool {
        let block = std::slice::from_ref(stmt);
        let changes =
            |it: &Stmt| matches!(it.stored(), Some(Place::Local(it)) if names.contains(it));
        escapes(stmt) || pauses(self.summary, stmt) || any_stmt(block, changes)
    }

    fn passes(&self, to: FunctionId, args: &[Expr], names: &[LocalId], how: Patience) -> bool {
        let is_shown =
            |(at, arg)| is_among(arg, names) && self.told.params.contains(&(to, at, how));
        args.iter().enumerate().any(is_shown)
    }

    fn stmt(&self, stmt: &Stmt, names: &[LocalId]) -> bool {
        let program = self.program;
        match &stmt.kind {
            StmtKind::Emit(event, args, Audience::All) => {
                let is_resolved = program.events[*event].role == EventRole::Card;
                let counts = !is_resolved || self.patience == Patience::Resolves;
                counts && !is_sentence(program, *event) && args.iter().any(|it| is_among(it, names))
            }
            StmtKind::Assign(Place::Cell(var, _), _)
            | StmtKind::Change(Change { place: Place::Cell(var, _), .. }) => {
                let var = &program.vars[*var];
                (var.visibility == Visibility::All && var.role != VarRole::Internal)
                    && shown_by_store(stmt).into_iter().any(|it| is_among(it, names))
            }
            StmtKind::Call { function, args, .. } => {
                self.passes(*function, args, names, self.patience)
            }
            StmtKind::For { binder, source: Source::Items(set), body, .. } => {
                is_among(set, names) && self.block(body, vec![*binder])
            }
            StmtKind::If(..) | StmtKind::Match(..) => {
                let mut each = true;
                stmt.blocks(&mut |arm| each = each && self.block(arm, names.to_vec()));
                each
            }
            _ => false,
        }
    }
}

fn is_among(expr: &Expr, names: &[LocalId]) -> bool {
    plain(expr).is_some_and(|local| names.contains(&local))
}
