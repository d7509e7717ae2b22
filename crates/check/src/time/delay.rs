//! `at next STEP { }` and `x = V until next STEP`.
//!
//! Each place that schedules something counts its schedulings per captured value. Entering a step
//! first makes every count for it due, and only then runs them, so nothing that is scheduled during
//! a step can run in that same entry.

use playsheet_ir::{
    Change, Comparison, Expr, FunctionId, Id, Op, Overflow, Place, Range, StmtKind, Type, VarId,
    VarRole,
};
use playsheet_source::{Code, Span};
use playsheet_syntax::ast::{self, AssignOp, Moment};
use rustc_hash::FxHashMap;

use crate::body::Body;
use crate::checker::{Checker, Lowered, Reported, made_up};
use crate::stmt::Target;

/// The type of a count of schedulings.
const COUNT: Type = Type::whole(0, 255);

/// One place that schedules something.
#[derive(Clone, Copy)]
pub(super) struct Delay {
    step: u32,
    end_of: bool,
    /// Whether the first index of the counts is the side whose step it waits for.
    by_side: bool,
    waiting: VarId,
    due: VarId,
    /// Takes the other indices.
    effect: FunctionId,
    span: Span,
}

/// What one `step` in the sequence calls as it is entered and left.
#[derive(Clone, Copy)]
pub(super) struct Hooks {
    step: u32,
    /// Whether they take the side that the step belongs to.
    by_side: bool,
    pub enter: FunctionId,
    pub leave: FunctionId,
}

/// The blocks that `at` delays, by the variable that counts their schedulings.
#[derive(Default)]
pub(crate) struct Schedules(FxHashMap<VarId, Delay>);

impl Schedules {
    pub(crate) fn effects(&self) -> impl Iterator<Item = FunctionId> {
        self.0.values().map(|delay| delay.effect)
    }

    /// The function that a change schedules, if it does, and what that will be called with.
    pub(crate) fn call<'c>(&self, change: &'c Change) -> Option<(FunctionId, &'c [Expr])> {
        let Place::Cell(var, indices) = &change.place else { return None };
        self.0.get(var).map(|delay| (delay.effect, &indices[usize::from(delay.by_side)..]))
    }
}

/// The variables of one delay, which count its schedulings by what each remembers.
#[derive(Clone, Copy)]
pub(crate) struct Counts {
    pub waiting: VarId,
    pub due: VarId,
}

impl super::Clock {
    pub(crate) fn counts(&self) -> impl Iterator<Item = Counts> {
        self.delays.iter().map(|it| Counts { waiting: it.waiting, due: it.due })
    }

    /// What an `= … until` will put back in a variable, and how many are running.
    pub(crate) fn overrides_of(&self, var: VarId) -> Option<(VarId, VarId)> {
        self.overridden.get(&var).copied()
    }

    /// The variable whose old values this one holds.
    pub(crate) fn overridden_by(&self, saved: VarId) -> Option<VarId> {
        self.overridden.iter().find(|(_, it)| it.0 == saved).map(|(var, _)| *var)
    }
}

fn count(place: Place, subtract: bool, overflow: Overflow) -> StmtKind {
    StmtKind::Change(Change { place, subtract, amount: Expr::whole(1), overflow: Some(overflow) })
}

impl Checker<'_> {
    pub(super) fn hooks(&mut self, name: &ast::Name, step: u32, by_side: bool) -> Hooks {
        let [enter, leave] = [("enter", "start"), ("leave", "end")].map(|(verb, end)| {
            let doc = format!("Runs what was delayed to the {end} of `{}`.", name.text);
            self.function(made_up(format!("{verb} {}", name.text), doc, name.span), |_| None)
        });
        self.clock.hooks.push(Hooks { step, by_side, enter, leave });
        Hooks { step, by_side, enter, leave }
    }

    /// Gives each step's hooks their bodies, or removes them if nothing waits for the step.
    pub(crate) fn assemble_delays(&mut self) {
        self.clock.delays.sort_by_key(|delay| (delay.step, delay.span));
        let all_hooks = std::mem::take(&mut self.clock.hooks);
        for hooks in &all_hooks {
            let later =
                &self.clock.delays[self.clock.delays.partition_point(|it| it.step < hooks.step)..];
            let delays: Vec<Delay> =
                later.iter().take_while(|it| it.step == hooks.step).copied().collect();
            for (function, leaving) in [(hooks.enter, false), (hooks.leave, true)] {
                self.fill(function, |body| {
                    let side = hooks
                        .by_side
                        .then(|| body.param("side", Type::Member(body.cx.program.sides)));
                    if !leaving {
                        delays.iter().for_each(|delay| body.make_due(delay, side.as_ref()));
                    }
                    delays
                        .iter()
                        .filter(|delay| delay.end_of == leaving)
                        .for_each(|delay| body.run_due(delay));
                });
            }
        }
        self.drop_if_empty(all_hooks.iter().flat_map(|hooks| [hooks.enter, hooks.leave]));
    }
}

impl Body<'_, '_> {
    fn make_due(&mut self, delay: &Delay, side: Option<&Expr>) {
        self.for_each_cell(delay.waiting, &mut |body, indices| {
            let owner = side.filter(|_| delay.by_side);
            body.when(
                owner.map_or(Expr::flag(true), |side| indices[0].clone().equals(side.clone())),
                |body| {
                    body.set(delay.due, indices.clone(), body.cell(delay.waiting, indices.clone()));
                    body.set(delay.waiting, indices, Expr::whole(0));
                },
            );
        });
    }

    fn run_due(&mut self, delay: &Delay) {
        self.for_each_cell(delay.due, &mut |body, indices| {
            let due = body.store("due", body.cell(delay.due, indices.clone()));
            body.set(delay.due, indices.clone(), Expr::whole(0));
            body.times(due, |body, _| {
                body.run(delay.effect, &indices[usize::from(delay.by_side)..])
            });
        });
    }

    pub(crate) fn delay(&mut self, moment: &Moment, block: &ast::Block) -> Lowered<()> {
        self.act("schedule anything", moment.span)?;
        let about = made_up(
            self.cx.at_line("delayed", moment.span),
            self.cx.quote(moment.span),
            moment.span,
        );
        let effect = self.outline(about, |body| body.statements(block, false))?;
        for (name, value) in &effect.captured {
            if !matches!(value.ty, Type::Flag | Type::Number { .. } | Type::Member(_)) {
                let message = format!(
                    "a delay cannot remember `{}`, which is of type `{}`",
                    name.text,
                    self.cx.type_name(&value.ty)
                );
                let help = "it remembers pieces, members, flags and numbers; keep anything else in `state`";
                return Err(self.cx.error(Code::InvalidType, moment.span, message, help));
            }
        }
        let delay = self.schedule(moment, effect.function, effect.args())?;
        self.cx.clock.schedules.0.insert(delay.waiting, delay);
        Ok(())
    }

    fn schedule(&mut self, moment: &Moment, effect: FunctionId, args: Vec<Expr>) -> Lowered<Delay> {
        let steps = self.cx.step_var(moment.step.span)?;
        let step =
            self.cx.member(&moment.step, &self.cx.declared_type(steps).ty.required().clone());
        let side = moment.side.as_ref().map(|side| self.side(side)).transpose()?;
        let by_side = side.is_some();
        let indices: Vec<Expr> = side.into_iter().chain(args).collect();
        let params = &self.cx.program.functions[effect];
        let mut types: Vec<Type> =
            params.params.iter().map(|it| params.locals[it.local].ty.clone()).collect();
        types.splice(..0, by_side.then_some(Type::Member(self.cx.program.sides)));
        let mut counts = |word: &str, doc: &str| {
            let about = made_up(self.cx.at_line(word, moment.span), doc, moment.span);
            self.cx.add_declared(about, VarRole::Internal, types.clone(), COUNT.into())
        };
        let waiting = counts("waiting", "How often this delay waits for its step.")?;
        let due = counts("due", "How often this delay runs in the current step.")?;
        let delay = Delay {
            step: step?,
            end_of: moment.end_of,
            by_side,
            waiting,
            due,
            effect,
            span: moment.span,
        };
        self.cx.clock.delays.push(delay);
        let fault = self.cx.fault(moment.span, "this has been scheduled more than 255 times");
        self.emit(count(Place::Cell(waiting, indices), false, Overflow::Fault(fault)));
        Ok(delay)
    }

    /// An assignment that undoes itself.
    pub(crate) fn assign_until(
        &mut self,
        written: &ast::Expr,
        op: AssignOp,
        value: &ast::Expr,
        moment: &Moment,
    ) -> Lowered<()> {
        let mut target = self.target(written)?;
        let Place::Cell(var, indices) = target.place.clone() else {
            let message = "a `let` is gone before the next step, so there is nothing to undo";
            return Err(self.cx.error(
                Code::CannotAssign,
                written.span,
                message,
                "declare it as `state`, or leave out `until`",
            ));
        };
        let indices: Vec<Expr> =
            indices.into_iter().map(|index| self.share("index", index)).collect();
        target.place = Place::Cell(var, indices.clone());
        let new = self.expr(value, Some(&target.declared.ty))?;
        let (undo, extra) = match op {
            AssignOp::Set => (self.override_cell(var, &indices, target, (new, value.span))?, None),
            AssignOp::Add | AssignOp::Subtract => {
                let (undo, by) = self.adjust_cell(
                    var,
                    &indices,
                    target,
                    op == AssignOp::Subtract,
                    (new, value.span),
                )?;
                (undo, Some(by))
            }
        };
        self.schedule(moment, undo, indices.into_iter().chain(extra).collect()).map(drop)
    }

    /// Stores a value, and gives the function that undoes that. While such stores into one cell
    /// overlap, the first value comes back only when the last of them ends.
    fn override_cell(
        &mut self,
        var: VarId,
        indices: &[Expr],
        target: Target,
        (value, span): (Expr, Span),
    ) -> Lowered<FunctionId> {
        let (saved, overrides) = match self.cx.clock.overridden.get(&var) {
            Some(&vars) => vars,
            None => {
                let saved =
                    self.cx.shadow(var, "saved", "What comes back when `until` runs out.", None);
                (
                    saved,
                    self.cx.shadow(
                        var,
                        "overrides",
                        "How many `until`s have yet to run out.",
                        Some(COUNT),
                    ),
                )
            }
        };
        self.cx.clock.overridden.insert(var, (saved, overrides));
        let is_free = |body: &Body<'_, '_>, at: &[Expr]| {
            body.cell(overrides, at).compare(Comparison::Equal, Expr::whole(0))
        };
        self.when(is_free(self, indices), |body| body.set(saved, indices, body.cell(var, indices)));
        let fault = self.cx.fault(self.span, "more than 255 `until`s are running at once");
        self.emit(count(Place::Cell(overrides, indices.to_vec()), false, Overflow::Fault(fault)));
        self.store_into(target, value, span)?;

        let name = format!("restore_{}", self.cx.program.vars[var].about.name);
        Ok(self.cx.helper(
            ("restore", var.index()),
            made_up(name, "Ends one `until`.", self.span),
            |body| {
                let at = body.index_params(var);
                body.emit(count(Place::Cell(overrides, at.clone()), true, Overflow::Cap));
                body.when(is_free(body, &at), |body| {
                    body.set(var, at.clone(), body.cell(saved, at.clone()));
                    body.clear(saved, at.clone());
                });
                None
            },
        ))
    }

    /// Changes a number, and gives the function that undoes that and how far it really moved.
    fn adjust_cell(
        &mut self,
        var: VarId,
        indices: &[Expr],
        target: Target,
        subtract: bool,
        (amount, span): (Expr, Span),
    ) -> Lowered<(FunctionId, Expr)> {
        let Target { declared, subject, .. } = target.clone();
        if !matches!(declared.ty, Type::Number { .. }) {
            let message = "only a change to a number can be undone";
            return Err(self.cx.error(
                Code::TypeMismatch,
                self.span,
                message,
                "give it a whole new value with `=` and `until`",
            ));
        }
        let before = self.store("before", self.cell(var, indices));
        self.change(target, subtract, amount.clone(), span)?;
        let moved =
            self.compute(Op::Subtract, self.cell(var, indices), before, &declared.ty, span)?;
        // The narrower its bounds, the fewer counts are kept.
        let Type::Number { scale, .. } = declared.ty else { return Err(Reported) };
        let amount =
            self.numeric(amount, span).and_then(|it| self.in_units(it, scale, span, &subject))?;
        let [by, span_of] = [&amount, &moved]
            .map(|it| it.ty.range().unwrap_or(Range::only(0)).join(Range::only(0)));
        let by = if subtract { Range::new(-by.max, -by.min) } else { by };
        let ty = moved.ty.with_range(Range::new(by.min.max(span_of.min), by.max.min(span_of.max)));
        let moved = Expr::apply(Op::Fit(Overflow::Cap), [moved], ty.clone());

        let about = made_up(
            self.cx.at_line("undo", self.span),
            "Takes back a change whose `until` has run out.",
            self.span,
        );
        let mut lowered = Ok(());
        let undo = self.cx.function(about, |body| {
            let place = Place::Cell(var, body.index_params(var));
            let moved = body.param("moved", ty);
            lowered = body.change(Target { place, declared, subject }, true, moved, span);
            None
        });
        lowered.map(|()| (undo, moved))
    }
}
