//! `when`, `end when` and `always`.
//!
//! A trigger remembers the bindings for which it was true. The last binder's values are a set, and
//! the binders before it index that set, so the usual trigger on one roster is one bit mask.

use playsheet_ir::{
    About, Block, Expr, FaultKind, FunctionId, LandmarkKind, Op, Place, Source, StmtKind, Type,
    VarId, VarRole, walk_stmts_mut,
};
use playsheet_syntax::ast::{self, Binder, Decl};
use rustc_hash::FxHashSet;

use crate::body::{Binding, Body, Power, combine, first, unwrap};
use crate::checker::{Checker, Lowered, Reported, made_up, unlabelled};

/// A lowered `when`.
#[derive(Clone, Copy)]
pub(super) struct Trigger {
    /// Tests the condition, and notes the bindings for which it is newly true.
    pub look: FunctionId,
    /// Runs the body for the first of those, and says whether there was one.
    pub fire: FunctionId,
    /// The bindings that it has fired for in this settling.
    pub fired: VarId,
    /// The bindings that it has fired for, and is still true for.
    pub held: VarId,
}

/// A lowered `end when`.
pub(super) struct Ending {
    pub function: FunctionId,
    /// Its statements without the writer's block, to tell what the test reads.
    pub test: Block,
}

/// What a trigger remembers: each a flag if it has no binders, and else sets of bindings.
#[derive(Clone, Copy)]
struct Memory {
    /// True at the last look, and already dealt with.
    held: VarId,
    /// True at the last look, and not yet dealt with.
    due: VarId,
    fired: VarId,
}

/// What is built up on the way into a trigger's binders.
struct Looking<'p> {
    when: &'p ast::Trigger,
    name: &'p str,
    /// The value of each binder so far.
    outer: Vec<Expr>,
    /// Whether those values are in their sets.
    present: Expr,
}

impl Checker<'_> {
    fn about_clause(&self, word: &str, decl: &Decl, when: &ast::Trigger) -> About {
        let name = ast::Name { text: self.at_line(word, decl.span), span: when.condition.span };
        let label = Some(format!("When {}.", self.quote(when.condition.span)));
        self.about(&ast::Labelled { label, ..unlabelled(&name) }, &decl.doc, decl.span)
    }

    pub(super) fn lower_trigger(&mut self, decl: &Decl, when: &ast::Trigger) -> Lowered<Trigger> {
        let about = self.about_clause("trigger", decl, when);
        let name = about.name.clone();
        let mut memory = Err(Reported);
        let doc = "Notes what the trigger is newly true for.";
        let look = self.function(made_up(format!("look_at_{name}"), doc, about.span), |body| {
            let looking =
                Looking { when, name: &name, outer: Vec::new(), present: Expr::flag(true) };
            memory = body.look(&when.binders, looking);
            None
        });
        // The body is a function of its own, so that `stop` leaves only that.
        let effect = self.function(about, |body| {
            let types = memory.map(|memory| {
                let due = &body.cx.program.vars[memory.due];
                due.indices.iter().chain(due.ty.element()).cloned().collect::<Vec<_>>()
            });
            for (position, binder) in when.binders.iter().enumerate() {
                match &types {
                    Ok(types) => body.named_param(&binder.name, types[position].clone()),
                    Err(Reported) => body.bind(&binder.name, Binding::Broken),
                }
            }
            body.pass_clause(LandmarkKind::Trigger, decl, when);
            body.statements(&when.body, false).ok().and(None)
        });
        let memory = memory?;
        self.knowledge.watchers.push(look);
        self.knowledge.triggers.push((look, memory.held, memory.due));
        let doc = "Runs the trigger once, if it is newly true.";
        let fire = self.function(made_up(format!("fire_{name}"), doc, decl.span), |body| {
            body.for_each_cell(memory.due, &mut |body, outer| body.fire(memory, outer, effect));
            body.emit(StmtKind::Return(Some(Expr::flag(false))));
            Some(Type::Flag)
        });
        Ok(Trigger { look, fire, fired: memory.fired, held: memory.held })
    }

    pub(super) fn lower_ending(&mut self, decl: &Decl, when: &ast::Trigger) -> Ending {
        let mut effect = Block::new();
        let function = self.function(self.about_clause("ending", decl, when), |body| {
            body.span = decl.span;
            let outer = std::mem::replace(&mut body.power, Power::Reads("an `end when`"));
            let _ = body.for_loops(&when.binders, &mut |body| {
                let holds = body.flag(&when.condition);
                let reads = std::mem::replace(&mut body.power, outer);
                let (then, lowered) = body.capture(|body| {
                    body.pass_clause(LandmarkKind::Ending, decl, when);
                    body.statements(&when.body, false)?;
                    if body.is_reachable() {
                        body.end_by_score();
                    }
                    Ok(())
                });
                body.power = reads;
                effect.clone_from(&then);
                body.branch(holds?, then, Vec::new());
                lowered
            });
            None
        });
        self.knowledge.watchers.push(function);
        let mut test = self.program.functions[function].body.clone();
        let effect: FxHashSet<_> = effect.iter().collect();
        let leave_out = |block: &mut Block| block.retain(|stmt| !effect.contains(stmt));
        leave_out(&mut test);
        walk_stmts_mut(&mut test, &mut |stmt| stmt.blocks_mut(&mut |inner| leave_out(inner)));
        Ending { function, test }
    }

    pub(super) fn lower_claim(&mut self, claim: &str, condition: &ast::Expr) -> FunctionId {
        let name = self.at_line("always", condition.span);
        self.function(made_up(name, claim, condition.span), |body| {
            if let Ok(holds) = body.sealed("an `always`", |body| body.flag(condition)) {
                let message = format!("\"{claim}\" does not hold");
                let fault = body.cx.fault_of(FaultKind::Claim, body.span, message);
                body.when(holds.negated(), |body| body.emit(StmtKind::Fault(fault)));
            }
            None
        })
    }
}

impl Body<'_, '_> {
    fn pass_clause(&mut self, kind: LandmarkKind, decl: &Decl, when: &ast::Trigger) {
        let span = when.condition.span;
        self.pass_new(kind, self.cx.quote(span), [span, decl.span]);
    }

    fn look(&mut self, binders: &[Binder], mut looking: Looking<'_>) -> Lowered<Memory> {
        let condition =
            |body: &mut Self| body.sealed("a trigger", |it| it.flag(&looking.when.condition));
        let Some((binder, rest)) = binders.split_first() else {
            let now = condition(self)?;
            let now = self.store("now", now);
            return self.remember(now, &looking);
        };
        let set = self.sealed("a trigger", |body| {
            let mut bound = body.bound(binder);
            if rest.is_empty() {
                let holds = condition(body)?;
                bound.iter_mut().for_each(|bound| bound.restrict(holds.clone()));
            }
            let values = body.gathered(bound?, binder.source.span)?;
            body.as_set(values, binder.source.span)
        })?;
        let (ty, element) = (set.ty.clone(), set.ty.element().unwrap_or(&set.ty).clone());
        let now = self.store("now", looking.present.clone().choose(set, self.cx.blank(&ty), ty));
        if rest.is_empty() {
            return self.remember(now, &looking);
        }
        // Every value is visited, so that a binding is forgotten when it leaves its set.
        let (label, source) = (self.new_loop(), Source::Items(self.every(&element)));
        let local = self.named_local(&binder.name, element);
        looking.present = now.contains(self.get(local));
        looking.outer.push(self.get(local));
        let (body, memory) = self.capture(|body| body.look(rest, looking));
        self.emit(StmtKind::For { label, binder: local, source, body });
        memory
    }

    /// Forgets what is no longer true, and notes what is newly so.
    fn remember(&mut self, now: Expr, looking: &Looking<'_>) -> Lowered<Memory> {
        let outer = &looking.outer;
        let indices: Vec<Type> = outer.iter().map(|value| value.ty.clone()).collect();
        let mut var = |word: &str, doc: &str| {
            let about =
                made_up(format!("{}_{word}", looking.name), doc, looking.when.condition.span);
            self.cx.add_declared(about, VarRole::Internal, indices.clone(), now.ty.clone().into())
        };
        let memory = Memory {
            held: var("held", "What the trigger has fired for, and is still true for.")?,
            due: var("due", "What the trigger is newly true for.")?,
            fired: var("fired", "What the trigger has fired for in this settling.")?,
        };
        let held = self.cell(memory.held, outer.clone());
        let (still, newly) = match now.ty {
            Type::Flag => (held.clone().and(now.clone()), now.and(held.negated())),
            _ => (
                combine(Op::Intersect, held.clone(), now.clone()),
                combine(Op::Subtract, now, held),
            ),
        };
        self.set(memory.held, outer.clone(), still);
        self.set(memory.due, outer.clone(), newly);
        Ok(memory)
    }

    /// Runs the effect for the first binding that is due in one cell, and leaves the function.
    fn fire(&mut self, memory: Memory, outer: Vec<Expr>, effect: FunctionId) {
        const AGAIN: &str = "this trigger set itself off again before the game had settled";
        let due = self.cell(memory.due, outer.clone());
        let is_flag = due.ty == Type::Flag;
        let any = if is_flag { due.clone() } else { self.is_empty(due.clone()).negated() };
        self.when(any, |body| {
            let fired = body.cell(memory.fired, outer.clone());
            let one = (!is_flag).then(|| body.store("first", unwrap(first(due))));
            body.fault_if(one.clone().map_or(fired.clone(), |one| fired.contains(one)), AGAIN);
            for var in [memory.fired, memory.held] {
                match &one {
                    Some(one) => body.insert(Place::Cell(var, outer.clone()), one.clone()),
                    None => body.set(var, [], Expr::flag(true)),
                }
            }
            body.run(effect, outer.into_iter().chain(one).collect::<Vec<_>>());
            body.emit(StmtKind::Return(Some(Expr::flag(true))));
        });
    }
}
