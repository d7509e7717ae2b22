//! Statements.

use super::op::comparable;
use super::scope::Scope;
use super::types::{alike, is_quantity, is_scalar, is_whole};
use super::{Verdict, Within};
use crate::{
    Ask, Audience, Change, EventId, Expr, FunctionId, LocalId, LoopId, Offer, Place, Reading, Roll,
    Source, Stmt, StmtKind, Type, Value, VarRole,
};

impl<'a> Scope<'a> {
    pub(super) fn block(&mut self, block: &[Stmt]) -> Verdict {
        self.nested(|scope| {
            block.iter().try_for_each(|stmt| {
                scope.stmt(&stmt.kind).within(|| scope.printer().heading(&stmt.kind))
            })
        })
    }

    fn stmt(&mut self, kind: &StmtKind) -> Verdict {
        let program = self.verifier.program;
        match kind {
            StmtKind::Let(local, value) => {
                self.expr(value)?;
                self.bind(*local, &value.ty)?;
            }
            StmtKind::Assign(place, value) => {
                let ty = self.target(place)?;
                self.expect(value, ty)?;
            }
            StmtKind::Change(change) => self.change(change)?,
            StmtKind::Call { into, function, args } => self.call(*into, *function, args)?,
            StmtKind::If(condition, then, otherwise) => {
                self.expect(condition, &Type::Flag)?;
                self.block(then)?;
                self.block(otherwise)?;
            }
            StmtKind::Match(subjects, arms) => self.arms(subjects, arms)?,
            StmtKind::For { label, binder, source, body } => self.nested(|scope| {
                scope.binder(*binder, source)?;
                scope.loop_body(*label, body)
            })?,
            StmtKind::Loop(label, body) => self.loop_body(*label, body)?,
            StmtKind::Break(label) => ensure!(self.loops.contains(label), "not inside that loop"),
            StmtKind::Return(value) => {
                let result = self.function.and_then(|id| program.functions[id].result.as_ref());
                self.expect_each(value.as_slice(), result.into_iter())?;
            }

            StmtKind::Roll(roll) => self.roll(roll)?,
            StmtKind::Pick(local, set) => {
                self.expr(set)?;
                let Type::Set(element) = &set.ty else { return Err("not a set".into()) };
                self.bind(*local, element)?;
            }
            StmtKind::Uniform(local) => ensure!(is_scalar(self.introduce(*local)?), "not a scalar"),
            StmtKind::Ask(ask) => self.ask(ask)?,
            StmtKind::Umpire { into, default, .. } => {
                self.expr(default)?;
                ensure!(is_scalar(&default.ty), "not a scalar");
                self.bind(*into, &default.ty)?;
            }

            StmtKind::Emit(event, args, audience) => self.emit(*event, args, audience)?,
            StmtKind::Branch(Some(side)) => self.expect(side, &Type::Member(program.sides))?,
            StmtKind::Mark(landmarks, which) => {
                self.expr(which)?;
                let positions = crate::Range::new(0, landmarks.len() as i64 - 1);
                ensure!(program.bounds(&which.ty) == Some(positions), "not one landmark per value");
            }
            StmtKind::Boundary => ensure!(self.function == program.sequence, "not in the sequence"),
            StmtKind::End(winners) => self.expect(winners, &Type::set_of(program.sides))?,
            StmtKind::Branch(None) | StmtKind::Merge | StmtKind::Tick | StmtKind::Fault(_) => {}
        }
        Ok(())
    }

    /// Gives the type of a place that is written.
    fn target(&mut self, place: &Place) -> Verdict<&'a Type> {
        if let Place::Cell(var, _) = place {
            let role = self.verifier.program.vars[*var].role;
            ensure!(role != VarRole::Option, "an option is fixed when a game starts");
        }
        self.place(place)
    }

    fn change(&mut self, change: &Change) -> Verdict {
        let ty = self.target(&change.place)?;
        self.expr(&change.amount)?;
        ensure!(alike(ty, &change.amount.ty), "the amount is not in the place's units");
        let bounded = is_quantity(ty) || *ty == Type::Point;
        let set = matches!(ty, Type::Set(_)) && change.overflow.is_none();
        ensure!(bounded || set, "only a quantity, a point or a set without overflow can change");
        Ok(())
    }

    fn call(&mut self, into: Option<LocalId>, function: FunctionId, args: &[Expr]) -> Verdict {
        self.arguments(function, args)?;
        let Some(into) = into else { return Ok(()) };
        let result = self.verifier.program.functions[function].result.as_ref();
        self.bind(into, result.ok_or("the function has no result")?)
    }

    fn loop_body(&mut self, label: LoopId, body: &[Stmt]) -> Verdict {
        ensure!(self.labels.insert(label), "two loops share a label");
        self.loops.push(label);
        self.block(body)?;
        self.loops.pop();
        Ok(())
    }

    fn emit(&mut self, event: EventId, args: &[Expr], audience: &Audience) -> Verdict {
        let fields = &self.verifier.program.events[event].fields;
        self.expect_each(args, fields.iter().map(|field| &field.ty))?;
        args.iter().try_for_each(|arg| self.skippable(arg))?;
        self.audience(audience)
    }

    fn audience(&mut self, audience: &Audience) -> Verdict {
        match audience {
            Audience::All => Ok(()),
            Audience::Only(sides) | Audience::Others(sides) => {
                let of = self.verifier.program.sides;
                let count = self.verifier.program.domains[of].members.len() as i64;
                let viewers = Type::Set(Box::new(Type::whole(0, count)));
                self.expect(sides, &if sides.ty == viewers { viewers } else { Type::set_of(of) })?;
                self.skippable(sides)
            }
        }
    }

    /// An engine without a log does not evaluate what only the log needs.
    fn skippable(&self, expr: &Expr) -> Verdict {
        let faults = self.verifier.summary.of_expr(expr).faults;
        ensure!(!faults, "{} is only for the log, but can fault", self.printer().expr(expr));
        Ok(())
    }

    fn ask(&mut self, ask: &Ask) -> Verdict {
        self.expect(&ask.side, &Type::Member(self.verifier.program.sides))?;
        for (position, offer) in ask.offers.iter().enumerate() {
            let repeated = ask.offers[..position].iter().any(|other| other.choice == offer.choice);
            ensure!(!repeated, "two offers have the same choice");
            self.nested(|scope| scope.offer(offer)).within(|| self.printer().offer(offer))?;
        }
        self.block(&ask.otherwise)
    }

    fn offer(&mut self, offer: &Offer) -> Verdict {
        let mut types = Vec::new();
        for (local, source) in &offer.args {
            let list = matches!(source, Source::Items(Expr { ty: Type::List(..), .. }));
            ensure!(!list, "an argument comes from a list");
            self.binder(*local, source)?;
            types.push(self.local(*local)?);
        }
        let fields = &self.verifier.program.choices[offer.choice].fields;
        self.verifier.accepts_each(fields.iter().map(|field| &field.ty), types.into_iter())?;
        offer.guard.iter().try_for_each(|guard| self.expect(guard, &Type::Flag))?;
        self.block(&offer.body)
    }

    fn roll(&mut self, roll: &Roll) -> Verdict {
        let die = &roll.die;
        let named = matches!(die.ty, Type::Member(_));
        ensure!(named || is_whole(&die.ty), "a face is neither a whole number nor a member");
        ensure!(!die.faces.is_empty(), "the die has no faces");
        die.faces
            .iter()
            .try_for_each(|face| self.verifier.value(&Value::Scalar(*face), &die.ty))?;
        let on_die = roll.reroll.iter().chain(&roll.explode).all(|face| die.faces.contains(face));
        ensure!(on_die, "a face to throw again is not on the die");
        self.dice_count(&roll.count)?;
        roll.keep.iter().try_for_each(|keep| self.dice_count(&keep.count))?;
        if let Reading::Successes(success) = &roll.reading {
            self.expr(&success.modifier)?;
            self.expr(&success.target)?;
            ensure!(is_whole(&success.modifier.ty), "the modifier is not a whole number");
            let compares = comparable(success.comparison, &die.ty, &success.target.ty);
            ensure!(compares, "a face cannot be compared with the target");
        }
        self.audience(&roll.audience)?;
        let into = self.introduce(roll.into)?;
        let suits = match roll.reading {
            Reading::Total => alike(into, &die.ty),
            Reading::Pool => matches!(into, Type::List(face, _) if alike(face, &die.ty)),
            Reading::Successes(_) => is_whole(into),
        };
        ensure!(suits, "the local cannot hold the reading");
        Ok(())
    }

    fn dice_count(&mut self, count: &Expr) -> Verdict {
        self.expect(count, &Type::whole(0, i64::MAX))
    }
}
