//! `when`, `end when` and `always`.
//!
//! A trigger remembers the bindings for which it was true. The last binder's values are a set, and
//! the binders before it index that set, so the usual trigger on one roster is one bit mask.

use playsheet_ir::{Expr, FunctionId, Op, Place, Source, StmtKind, Type, VarId, VarRole};
use playsheet_syntax::ast::{self, Binder, Decl};

use crate::body::{Binding, Body, combine, first, is_none, unwrap};
use crate::checker::{Checker, Lowered, Reported, made_up, unlabelled};

/// A lowered `when`.
pub(super) struct Trigger {
    /// Runs the body for the first binding that is newly true, and says whether there was one.
    pub poll: FunctionId,
    /// The bindings that it has fired for in this settling.
    pub fired: VarId,
}

/// What is built up on the way into a trigger's binders.
struct Polling<'p> {
    decl: &'p Decl,
    when: &'p ast::Trigger,
    name: String,
    /// The value of each binder so far.
    outer: Vec<Expr>,
    /// Whether those values are in their sets.
    present: Expr,
}

impl Checker<'_> {
    fn about_clause(&self, word: &str, decl: &Decl, when: &ast::Trigger) -> playsheet_ir::About {
        let sources = &self.program.sources;
        let name = ast::Name {
            text: format!("{word}_at_line_{}", sources.line(decl.span)),
            span: when.condition.span,
        };
        let label = Some(format!("When {}.", self.quote(when.condition.span)));
        self.about(&ast::Labelled { label, ..unlabelled(&name) }, &decl.doc, decl.span)
    }

    pub(super) fn lower_trigger(&mut self, decl: &Decl, when: &ast::Trigger) -> Lowered<Trigger> {
        let about = self.about_clause("trigger", decl, when);
        let polling = Polling {
            decl,
            when,
            name: about.name.clone(),
            outer: Vec::new(),
            present: Expr::flag(true),
        };
        let mut fired = Err(Reported);
        let poll = self.function(about, |body| {
            body.span = decl.span;
            fired = body.poll(&when.binders, polling);
            body.emit(StmtKind::Return(Some(Expr::flag(false))));
            Some(Type::Flag)
        });
        Ok(Trigger { poll, fired: fired? })
    }

    pub(super) fn lower_ending(&mut self, decl: &Decl, when: &ast::Trigger) -> FunctionId {
        self.function(self.about_clause("ending", decl, when), |body| {
            body.span = decl.span;
            let outer =
                std::mem::replace(&mut body.power, crate::body::Power::Reads("an `end when`"));
            let _ = body.for_loops(&when.binders, &mut |body| {
                let holds = body.flag(&when.condition);
                let reads = std::mem::replace(&mut body.power, outer);
                let (then, lowered) = body.capture(|body| {
                    body.statements(&when.body, false)?;
                    if body.is_reachable() {
                        body.end_by_score();
                    }
                    Ok(())
                });
                body.power = reads;
                body.branch(holds?, then, Vec::new());
                lowered
            });
            None
        })
    }

    pub(super) fn lower_claim(&mut self, claim: &str, condition: &ast::Expr) -> FunctionId {
        let name = format!("always_at_line_{}", self.program.sources.line(condition.span));
        self.function(made_up(name, claim, condition.span), |body| {
            if let Ok(holds) = body.sealed("an `always`", |body| body.flag(condition)) {
                body.fault_if(holds.negated(), format!("\"{claim}\" does not hold"));
            }
            None
        })
    }
}

impl Body<'_, '_> {
    /// Looks for a newly true binding, and gives the variable of those that have fired.
    fn poll(&mut self, binders: &[Binder], mut polling: Polling<'_>) -> Lowered<VarId> {
        let Some((binder, rest)) = binders.split_first() else {
            let holds = self.sealed("a trigger", |body| body.flag(&polling.when.condition));
            return self.poll_flag(holds, &polling);
        };
        let set = self.sealed("a trigger", |body| {
            let mut bound = body.bound(binder);
            if rest.is_empty() {
                let holds = body.sealed("a trigger", |body| body.flag(&polling.when.condition))?;
                bound.iter_mut().for_each(|bound| bound.restrict(holds.clone()));
            }
            let values = body.gathered(bound?, binder.source.span)?;
            body.as_set(values, binder.source.span)
        });
        let Ok(set) = set else {
            polling.when.binders.iter().for_each(|binder| self.bind(&binder.name, Binding::Broken));
            return self.statements(&polling.when.body, false).and(Err(Reported));
        };
        let (ty, element) = (set.ty.clone(), set.ty.element().unwrap_or(&set.ty).clone());
        let set = self.store("now", polling.present.clone().choose(set, self.cx.blank(&ty), ty));
        if rest.is_empty() {
            return self.poll_set(set, &polling);
        }
        // Every value is visited, so that a binding is forgotten when it leaves its set.
        let (label, source) = (self.new_loop(), Source::Items(self.every(&element)));
        let local = self.named_local(&binder.name, element);
        polling.present = set.contains(self.get(local));
        polling.outer.push(self.get(local));
        let (body, fired) = self.capture(|body| body.poll(rest, polling));
        self.emit(StmtKind::For { label, binder: local, source, body });
        fired
    }

    /// The variables for what was true when last looked at, and for what has fired.
    fn memory(&mut self, polling: &Polling<'_>, ty: &Type) -> Lowered<[VarId; 2]> {
        let indices: Vec<Type> = polling.outer.iter().map(|value| value.ty.clone()).collect();
        let span = polling.when.condition.span;
        let [held, fired] = [
            ("held", "What held when it was last looked at."),
            ("fired", "What has fired in this settling."),
        ]
        .map(|(word, doc)| {
            let about = made_up(format!("{}_{word}", polling.name), doc, span);
            self.cx.add_declared(about, VarRole::Internal, indices.clone(), ty.clone().into())
        });
        Ok([held?, fired?])
    }

    fn poll_flag(&mut self, holds: Lowered<Expr>, polling: &Polling<'_>) -> Lowered<VarId> {
        let [held, fired] = self.memory(polling, &Type::Flag)?;
        let effect = self.trigger_body(polling, &[])?;
        let before = self.store("before", self.cell(held, []));
        self.set(held, [], holds?);
        self.when(self.cell(held, []).and(before.negated()), |body| {
            body.fault_if(body.cell(fired, []), AGAIN);
            body.set(fired, [], Expr::flag(true));
            body.run(effect, []);
            body.emit(StmtKind::Return(Some(Expr::flag(true))));
        });
        Ok(fired)
    }

    fn poll_set(&mut self, now: Expr, polling: &Polling<'_>) -> Lowered<VarId> {
        let [held, fired] = self.memory(polling, &now.ty)?;
        let outer = &polling.outer;
        self.set(
            held,
            outer.clone(),
            combine(Op::Intersect, self.cell(held, outer.clone()), now.clone()),
        );
        let newly =
            self.store("newly", first(combine(Op::Subtract, now, self.cell(held, outer.clone()))));
        let mut binding = outer.clone();
        binding.push(unwrap(newly.clone()));
        let effect = self.trigger_body(polling, &binding)?;
        self.when(is_none(newly.clone()).negated(), |body| {
            let one = body.store("one", unwrap(newly));
            body.fault_if(body.cell(fired, outer.clone()).contains(one.clone()), AGAIN);
            body.insert(Place::Cell(fired, outer.clone()), one.clone());
            body.insert(Place::Cell(held, outer.clone()), one.clone());
            body.run(effect, [outer.as_slice(), &[one]].concat());
            body.emit(StmtKind::Return(Some(Expr::flag(true))));
        });
        Ok(fired)
    }

    /// A trigger's body, as a function of its binders, so that `stop` leaves only that.
    fn trigger_body(&mut self, polling: &Polling<'_>, binding: &[Expr]) -> Lowered<FunctionId> {
        let Polling { decl, when, name, .. } = polling;
        let mut lowered = Ok(());
        let about = made_up(format!("on_{name}"), "What the trigger does.", decl.span);
        let function = self.cx.function(about, |body| {
            body.name.clone_from(name);
            for (binder, value) in when.binders.iter().zip(binding) {
                let local = body.named_local(&binder.name, value.ty.clone());
                body.params.push(playsheet_ir::Param { local, default: None, capped: false });
            }
            lowered = body.statements(&when.body, false);
            None
        });
        lowered.map(|()| function)
    }
}

const AGAIN: &str = "this trigger set itself off again before the game had settled";
