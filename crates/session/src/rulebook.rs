//! Checked rules, made ready for people to play.

use std::cell::RefCell;

use playsheet_interp::Machine;
use playsheet_ir::{
    About, EventRole, Expr, Function, FunctionRole, Local, Place, Program, Stmt, StmtKind, Type,
    expand_stmts,
};

use crate::announce::{Tests, announce_tests};
use crate::cells::correctable;

/// The question that stands for a pause at prose. No text in a ruleset can hold it.
pub(crate) const PROSE: &str = "\0";

/// What the sessions of one ruleset share.
#[derive(Debug)]
pub struct Rulebook {
    pub(crate) machine: Machine,
    pub(crate) fingerprint: String,
    pub(crate) tests: Tests,
    pub(crate) has_umpire: bool,
}

impl Rulebook {
    /// With an umpire, play can stop at prose and anything can be corrected. So nothing is constant,
    /// the rules cannot be optimised, and bots are slower. Rules that only draw cards always have one.
    pub fn new(mut program: Program, fingerprint: String, has_umpire: bool) -> Self {
        let has_umpire = has_umpire || program.only_draws;
        let tests = announce_tests(&mut program);
        if has_umpire {
            pause_at_prose(&mut program);
            admit_corrections(&mut program);
            debug_assert!(playsheet_ir::verify(&program).is_ok());
        } else {
            program = playsheet_optimise::optimise(program);
        }
        Self { machine: Machine::new(program), fingerprint, tests, has_umpire }
    }

    /// The rules.
    pub fn program(&self) -> &Program {
        self.machine.program()
    }

    /// What a save of them holds, to tell whether they have changed.
    pub fn fingerprint(&self) -> &str {
        &self.fingerprint
    }

    /// Whether one side can ever know what another does not.
    pub fn has_secrets(&self) -> bool {
        self.program().has_secrets() || self.program().in_branch.is_some()
    }

    /// The interpreter of them.
    pub fn machine(&self) -> &Machine {
        &self.machine
    }
}

/// Puts a question after each prose, so that what the players do about it can be entered before
/// the rules go on.
fn pause_at_prose(program: &mut Program) {
    let Program { functions, events, .. } = program;
    for Function { body, locals, .. } in functions.values_mut() {
        let locals = RefCell::new(locals);
        expand_stmts(body, &|stmt| match stmt.kind {
            StmtKind::Emit(event, ..) if events[event].role == EventRole::Prose => {
                let into = locals.borrow_mut().push(Local { name: "done".into(), ty: Type::Flag });
                let (question, default) = (PROSE.into(), Expr::flag(true));
                let pause = Stmt { kind: StmtKind::Umpire { into, question, default }, ..stmt };
                vec![stmt, pause]
            }
            _ => vec![stmt],
        });
    }
}

/// Adds a function that writes whatever an umpire may. Nothing calls it, but a variable that no
/// function writes is kept outside the game.
fn admit_corrections(program: &mut Program) {
    let rewrite = |id| {
        let var = &program.vars[id];
        let first = program.cells(id).next()?;
        let indices = first.iter().zip(&var.indices).map(|(&at, ty)| Expr::scalar(at, ty));
        let cell = Place::Cell(id, indices.collect());
        let kind = StmtKind::Assign(cell.clone(), Expr::read(cell, var.ty.clone()));
        Some(Stmt { kind, span: var.about.span })
    };
    let body = correctable(program).filter_map(rewrite).collect();
    program.functions.push(Function {
        about: About { name: "corrections".into(), ..About::default() },
        role: FunctionRole::Internal,
        params: Vec::new(),
        result: None,
        locals: Default::default(),
        body,
    });
}
