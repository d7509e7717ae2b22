//! The sequence of play and its steps.

use playsheet_ir::{
    DomainRole, EventRole, Expr, LandmarkKind, StmtKind, Type, VarId, VarRole, expand_stmts,
};
use playsheet_source::{Code, Span};
use playsheet_syntax::ast::{self, Decl, DeclKind, Labelled};
use rustc_hash::FxHashSet;

use super::delay::Hooks;
use crate::body::{Body, present};
use crate::checker::{Checker, Lowered, made_up, unlabelled};
use crate::names::Symbol;
use crate::stmt::inner_blocks;

/// The steps in a block, at any depth.
fn find_steps<'s>(block: &'s ast::Block, found: &mut Vec<(&'s Labelled, Span)>) {
    for stmt in &block.stmts {
        if let ast::StmtKind::Step { name, .. } = &stmt.kind {
            found.push((name, stmt.span));
        }
        inner_blocks(stmt, &mut |inner| find_steps(inner, found));
    }
}

fn has_steps(block: &ast::Block) -> bool {
    let mut found = Vec::new();
    find_steps(block, &mut found);
    !found.is_empty()
}

/// Whether the last statement is a step, or holds one.
fn ends_in_a_step(block: &ast::Block) -> bool {
    block.stmts.last().is_some_and(|last| {
        let mut is_step = matches!(last.kind, ast::StmtKind::Step { .. });
        inner_blocks(last, &mut |inner| is_step |= has_steps(inner));
        is_step
    })
}

impl Checker<'_> {
    pub(super) fn declare_steps(&mut self, decls: &[Decl]) {
        let mut found = Vec::new();
        for decl in decls {
            if let DeclKind::Sequence { body, .. } = &decl.kind {
                find_steps(body, &mut found);
            }
        }
        // One step may stand in several places.
        let mut seen = FxHashSet::default();
        found.retain(|(name, _)| seen.insert(&name.name.text));
        let members = self.members_of(found.iter().map(|&(name, span)| (name, "", span)));
        let Some(span) = members.first().map(|first| first.about.span) else { return };
        let domain = self.add_domain(
            made_up("Step", "The steps of the sequence.", span),
            DomainRole::Steps,
            members,
            true,
        );
        self.names.supply("Step", Symbol::Domain(domain));
        let about = made_up("step", "The step that was last entered.", span);
        self.clock.steps = Some(domain);
        self.program.step =
            Some(self.add_var(about, VarRole::State, Vec::new(), Type::Member(domain).or_none()));
    }

    pub(crate) fn step_var(&mut self, span: Span) -> Lowered<VarId> {
        self.program
            .step
            .ok_or_else(|| self.undeclared("sequence", "sequence { step Move { } }", span))
    }

    pub(super) fn lower_sequence(&mut self, decl: &Decl, once: bool, block: &ast::Block) {
        let name = ast::Name { text: "sequence".into(), span: decl.span };
        let mut about = self.about(&unlabelled(&name), &decl.doc, decl.span);
        about.label = Some("The sequence of play.".into());
        self.program.sequence = Some(self.function(about, |body| {
            body.in_sequence = true;
            if let Some(phase) = body.cx.program.phase {
                body.log_phase(body.cell(phase, []));
            }
            // Without steps, each pass counts as one.
            let pass = |body: &mut Body<'_, '_>| {
                let _ = if has_steps(block) {
                    body.statements(block, false)
                } else {
                    body.step_body(block, None)
                };
            };
            if once {
                pass(body);
                if has_steps(block) && !ends_in_a_step(block) && body.is_reachable() {
                    body.settle();
                }
                body.end_by_score();
            } else {
                body.forever(|body, _| {
                    let sure_to_step =
                        block.stmts.iter().any(|it| matches!(it.kind, ast::StmtKind::Step { .. }));
                    if has_steps(block) && !sure_to_step {
                        body.emit(StmtKind::Tick);
                    }
                    pass(body);
                });
            }
            None
        }));
    }
}

impl Body<'_, '_> {
    pub(crate) fn step(&mut self, name: &Labelled, block: &ast::Block) -> Lowered<()> {
        if !self.in_sequence {
            let (message, help) = (
                "a step can stand only in the sequence",
                "move it into `sequence { }`, and call this from there",
            );
            return Err(self.cx.error(Code::Misplaced, name.name.span, message, help));
        }
        let var = self.cx.step_var(name.name.span)?;
        let ty = self.cx.declared_type(var).ty.required().clone();
        let position = self.cx.member(&name.name, &ty)?;
        let step = Expr::scalar(position.into(), &ty);
        self.pass_new(LandmarkKind::Step, &name.name.text, [name.name.span, self.span]);
        self.set(var, [], present(step.clone()));
        // The name of the only step would tell a reader nothing.
        if self.cx.program.capacity(&ty) > 1 {
            let about = made_up("step began", "The sequence has entered a step.", self.span);
            let event =
                self.cx.shared_event(("step", 0), about, EventRole::Step, "Step: {}.", &[ty]);
            self.log(event, [step]);
        }
        let outer = std::mem::replace(&mut self.name, name.name.text.clone());
        let hooks = self.cx.hooks(&name.name, position, self.acting_side.is_some());
        let lowered = self.step_body(block, Some(hooks));
        self.name = outer;
        lowered
    }

    /// The body of a step, with what was delayed to it, and the settling that follows an
    /// innermost one.
    fn step_body(&mut self, written: &ast::Block, hooks: Option<Hooks>) -> Lowered<()> {
        let side: Vec<Expr> = self.acting_side.iter().map(|side| self.get(*side)).collect();
        self.emit(StmtKind::Tick);
        hooks.iter().for_each(|hooks| self.run(hooks.enter, side.clone()));
        let mut block = self.block(written, false)?;
        let ending = self.nested(|body| {
            hooks.iter().for_each(|hooks| body.run(hooks.leave, side.clone()));
            if !has_steps(written) {
                body.run(body.cx.clock.finish_step, []);
                body.emit(StmtKind::Boundary);
            }
        });
        // `stop repeating` may leave the step, which must still be finished.
        let outer = self.repeats.clone();
        expand_stmts(&mut block, &|stmt| match stmt.kind {
            StmtKind::Break(label) if outer.contains(&label) => {
                [ending.as_slice(), &[stmt]].concat()
            }
            _ => vec![stmt],
        });
        self.append(block);
        self.append(ending);
        Ok(())
    }
}
