//! What running a piece of code can do, through every call that it makes.

use crate::{
    Arena, Expr, ExprKind, FunctionId, FunctionRole, Op, Overflow, Place, Program, Stmt, StmtKind,
    VarId, Vars, walk_stmts,
};

/// What some code can do. Each flag errs toward `true`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Effects {
    /// The variables that it reads.
    pub reads: Vars,
    /// The variables that it writes.
    pub writes: Vars,
    /// It rolls, picks or asks the umpire.
    pub chance: bool,
    /// It waits for a decision.
    pub asks: bool,
    /// It passes the end of a step.
    pub steps: bool,
    /// It logs something, other than the end of the game.
    pub logs: bool,
    /// It charges the budget, and so can end the game unfinished.
    pub ticks: bool,
    /// It ends the game with a result.
    pub ends: bool,
    /// It ends the game with a fault.
    pub faults: bool,
}

impl Effects {
    /// Adds what other code can do.
    pub fn include(&mut self, other: &Effects) {
        self.reads.include(&other.reads);
        self.writes.include(&other.writes);
        self.chance |= other.chance;
        self.asks |= other.asks;
        self.steps |= other.steps;
        self.logs |= other.logs;
        self.ticks |= other.ticks;
        self.ends |= other.ends;
        self.faults |= other.faults;
    }

    /// Whether it can do nothing but read and fault, and so may stand in an expression.
    pub fn is_pure(&self) -> bool {
        let acts = self.chance || self.asks || self.steps || self.logs || self.ticks || self.ends;
        self.writes.is_empty() && !acts
    }
}

/// The [`Effects`] of every function of a program.
#[derive(Clone, Debug)]
pub struct Summary {
    functions: Arena<FunctionId, Effects>,
    announced: Arena<VarId, bool>,
    written: Vars,
}

impl Summary {
    /// Sums up a program.
    pub fn new(program: &Program) -> Self {
        let mut summary = Summary {
            functions: program.functions.values().map(|_| Effects::default()).collect(),
            announced: program.vars.values().map(|var| var.announce.is_some()).collect(),
            written: Vars::default(),
        };
        for id in program.callees_first(program.functions.ids()) {
            let function = &program.functions[id];
            summary.functions[id] = summary.of_block(&function.body);
            if function.role != FunctionRole::Script {
                summary.written.include(&summary.functions[id].writes);
            }
        }
        summary
    }

    /// Whether nothing in the game writes a variable. An example still may.
    pub fn is_constant(&self, var: VarId) -> bool {
        !self.written.contains(var)
    }

    /// What a function can do.
    pub fn of_function(&self, function: FunctionId) -> &Effects {
        &self.functions[function]
    }

    /// What some statements can do.
    pub fn of_block(&self, block: &[Stmt]) -> Effects {
        let mut effects = Effects::default();
        walk_stmts(block, &mut |stmt| self.add_stmt(stmt, &mut effects));
        effects
    }

    /// What an expression can do.
    pub fn of_expr(&self, expr: &Expr) -> Effects {
        let mut effects = Effects::default();
        self.add_expr(expr, &mut effects);
        effects
    }

    fn add_expr(&self, expr: &Expr, effects: &mut Effects) {
        expr.walk(&mut |expr| match &expr.kind {
            ExprKind::Read(Place::Cell(var, _)) | ExprKind::Where(var, _) => {
                effects.reads.insert(*var);
            }
            ExprKind::Call(function, _) => effects.include(&self.functions[*function]),
            ExprKind::Reach(reach) => effects.include(&self.functions[reach.cost]),
            ExprKind::Apply(op, _) => {
                effects.faults |= matches!(op, Op::Fit(Overflow::Fault(_)) | Op::Unwrap(Some(_)));
            }
            ExprKind::Literal(_)
            | ExprKind::Read(Place::Local(_))
            | ExprKind::And(..)
            | ExprKind::Or(..)
            | ExprKind::If(..)
            | ExprKind::Let(..)
            | ExprKind::Fold(_) => {}
        });
    }

    fn add_write(&self, place: &Place, effects: &mut Effects) {
        if let Place::Cell(var, _) = place {
            effects.writes.insert(*var);
            effects.logs |= self.announced[*var];
        }
    }

    fn add_stmt(&self, stmt: &Stmt, effects: &mut Effects) {
        stmt.exprs(&mut |expr| self.add_expr(expr, effects));
        match &stmt.kind {
            StmtKind::Assign(place, _) => self.add_write(place, effects),
            StmtKind::Change(change) => {
                self.add_write(&change.place, effects);
                if let Place::Cell(var, _) = change.place {
                    effects.reads.insert(var);
                }
                effects.faults |= matches!(change.overflow, Some(Overflow::Fault(_)));
            }
            StmtKind::Call { function, .. } => effects.include(&self.functions[*function]),
            StmtKind::Roll(_) => (effects.chance, effects.logs) = (true, true),
            StmtKind::Pick(..) | StmtKind::Uniform(_) | StmtKind::Umpire { .. } => {
                effects.chance = true;
            }
            StmtKind::Ask(_) => (effects.asks, effects.logs) = (true, true),
            StmtKind::Emit(..) | StmtKind::Branch(_) | StmtKind::Merge => effects.logs = true,
            StmtKind::Tick => effects.ticks = true,
            StmtKind::Boundary => effects.steps = true,
            StmtKind::End(_) => effects.ends = true,
            StmtKind::Fault(_) => effects.faults = true,
            StmtKind::Let(..)
            | StmtKind::If(..)
            | StmtKind::Match(..)
            | StmtKind::For { .. }
            | StmtKind::Loop(..)
            | StmtKind::Break(_)
            | StmtKind::Mark(..)
            | StmtKind::Return(_) => {}
        }
    }
}
