//! What running a piece of code can do, through every call that it makes.

use crate::{
    Arena, Expr, ExprKind, FunctionId, FunctionRole, Op, Overflow, Place, Program, Stmt, StmtKind,
    VarId, VarRole, Vars, walk_stmts,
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

impl Op {
    /// Whether it can end the game with a fault.
    pub fn faults(self) -> bool {
        matches!(self, Op::Fit(Overflow::Fault(_)) | Op::Unwrap(Some(_)))
    }
}

/// The [`Effects`] of every function of a program.
#[derive(Clone, Debug)]
pub struct Summary {
    functions: Arena<FunctionId, Effects>,
    announced: Vars,
    /// The options, and the variables whose first values read them.
    set_by_options: Vars,
    written: Vars,
}

impl Summary {
    /// Sums up a program.
    pub fn new(program: &Program) -> Self {
        let mut summary = Summary {
            functions: program.functions.values().map(|_| Effects::default()).collect(),
            announced: Vars::default(),
            set_by_options: Vars::default(),
            written: Vars::default(),
        };
        for (id, var) in program.vars.iter() {
            let is_literal = var.initial.iter().all(|cell| cell.as_literal().is_some());
            summary.announced.extend(var.announce.map(|_| id));
            summary
                .set_by_options
                .extend((var.role == VarRole::Option || !is_literal).then_some(id));
        }
        summary.written.extend(program.late_turns);
        for id in program.callees_first(program.functions.ids()) {
            summary.sum_up(program, id);
        }
        summary
    }

    /// Sums up the functions that have been added, and then one that has been changed. Its callers
    /// keep the effects that they had.
    pub fn update(&mut self, program: &Program, changed: FunctionId) {
        while self.functions.len() < program.functions.len() {
            let added = self.functions.push(Effects::default());
            self.sum_up(program, added);
        }
        self.sum_up(program, changed);
    }

    fn sum_up(&mut self, program: &Program, id: FunctionId) {
        let function = &program.functions[id];
        self.functions[id] = self.of_block(&function.body);
        if function.role != FunctionRole::Script {
            self.written.include(&self.functions[id].writes);
        }
    }

    /// Whether nothing in the game writes a variable. An example still may.
    pub fn is_constant(&self, var: VarId) -> bool {
        !self.written.contains(var)
    }

    /// Whether a variable is constant, and the same whatever the options.
    pub fn is_fixed(&self, var: VarId) -> bool {
        self.is_constant(var) && !self.set_by_options.contains(var)
    }

    /// Whether an expression can fault, or use up the budget. It is quicker than
    /// [`of_expr`](Self::of_expr), which gathers the variables of every function that is called.
    pub fn faults(&self, expr: &Expr) -> bool {
        let fails = |callee: &Effects| callee.faults || callee.ticks;
        expr.has(|part| {
            matches!(part.kind, ExprKind::Apply(op, _) if op.faults())
                || part.callee().is_some_and(|callee| fails(&self.functions[callee]))
        })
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
            ExprKind::Apply(op, _) => effects.faults |= op.faults(),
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
            effects.logs |= self.announced.contains(*var);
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
