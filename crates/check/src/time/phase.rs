//! Phases, and how the game moves between them.

use playsheet_ir::{
    Comparison, DomainRole, EventRole, Expr, FunctionId, LandmarkKind, StmtKind, Type, VarId,
    VarRole,
};
use playsheet_source::{Code, Diagnostic, Span};
use playsheet_syntax::ast::{Decl, DeclKind, Name, Phase};

use crate::body::Body;
use crate::checker::{Checker, Lowered, made_up};
use crate::names::Symbol;

fn phases(decls: &[Decl]) -> impl Iterator<Item = (&Decl, &Phase)> + Clone {
    decls.iter().filter_map(|decl| {
        if let DeclKind::Phase(phase) = &decl.kind { Some((decl, phase)) } else { None }
    })
}

impl Checker<'_> {
    pub(super) fn declare_phases(&mut self, decls: &[Decl]) {
        let members = self
            .members_of(phases(decls).map(|(decl, it)| (&it.name, decl.doc.as_str(), decl.span)));
        let Some(span) = members.first().map(|first| first.about.span) else { return };
        let domain = self.add_domain(
            made_up("Phase", "The phases of the game.", span),
            DomainRole::Phases,
            members,
            false,
        );
        self.names.supply("Phase", Symbol::Domain(domain));
        let about = made_up("phase", "The phase that the game is in.", span);
        self.clock.phases = Some(domain);
        for (position, (decl, phase)) in (0..).zip(phases(decls)) {
            let (kind, name) = (LandmarkKind::Phase(position), &phase.name.name);
            let landmark = (position > 0)
                .then(|| self.landmark(kind, &name.text, [name.span, decl.span], None));
            self.clock.phase_landmarks.push(landmark.flatten());
        }
        self.program.phase =
            Some(self.add_var(about, VarRole::State, Vec::new(), Type::Member(domain)));
    }

    pub(crate) fn phase_var(&mut self, span: Span) -> Lowered<VarId> {
        self.program.phase.ok_or_else(|| self.undeclared("phase", "phase Opening { }", span))
    }

    pub(crate) fn phase_named(&mut self, name: &Name) -> Lowered<u32> {
        let var = self.phase_var(name.span)?;
        self.member(name, &self.program.vars[var].ty.clone())
    }

    /// Makes the function that moves to the last later phase whose trigger holds.
    pub(super) fn lower_phase_changes(&mut self, decls: &[Decl]) -> Option<FunctionId> {
        let var = self.program.phase?;
        let mut triggers: Vec<_> = (0..)
            .zip(phases(decls))
            .filter_map(|(at, (_, it))| Some((at, it, it.begins.as_ref()?)))
            .collect();
        triggers.reverse();
        let about = made_up(
            "change_phase",
            "Moves to the last later phase whose trigger holds.",
            triggers.first()?.2.span,
        );
        Some(self.function(about, |body| {
            for (position, phase, condition) in triggers {
                body.span = condition.span;
                let holds = body.sealed("a phase's trigger", |body| body.flag(condition));
                if position == 0 {
                    let message = format!(
                        "{} opens the game, so its trigger is never looked at",
                        phase.name.name.text
                    );
                    let help =
                        "remove the line; to come back to this phase, write `go to` in a `when`";
                    body.cx.report(
                        Diagnostic::warning(Code::Misplaced, condition.span, message).help(help),
                    );
                } else if let Ok(holds) = holds {
                    let now = body.cell(var, []);
                    let later = Expr::scalar(position, &now.ty);
                    body.when(now.compare(Comparison::Less, later.clone()).and(holds), |body| {
                        body.enter_phase(var, later);
                        body.emit(StmtKind::Return(None));
                    });
                }
            }
            None
        }))
    }
}

impl Body<'_, '_> {
    pub(crate) fn go_to(&mut self, phase: &Name) -> Lowered<()> {
        self.act("change the phase", self.span)?;
        let (position, var) = (self.cx.phase_named(phase)?, self.cx.phase_var(phase.span)?);
        self.enter_phase(var, Expr::scalar(position.into(), &self.cx.declared_type(var).ty));
        Ok(())
    }

    fn enter_phase(&mut self, var: VarId, phase: Expr) {
        self.pass(phase.as_scalar().and_then(|it| self.cx.phase_landmark(it as u32)));
        self.set(var, [], phase.clone());
        self.log_phase(phase);
    }

    pub(super) fn log_phase(&mut self, phase: Expr) {
        let about = made_up("phase began", "The game has entered a phase.", self.span);
        let fields = std::slice::from_ref(&phase.ty);
        let event =
            self.cx.shared_event(("phase", 0), about, EventRole::Phase, "Phase: {}.", fields);
        self.log(event, [phase]);
    }
}
