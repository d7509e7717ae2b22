//! Blocks, and the statements that need no more than a line or two.

use playsheet_ir::{
    Audience, Change, EventId, Expr, ExprKind, FunctionId, LocalId, LoopId, Place, Source, Stmt,
    StmtKind, Type,
};
use proc_macro2::{Span, TokenStream};
use quote::quote;

use super::operation::single;
use super::{Body, Flow};
use crate::code::{Code, Int, Repr};
use crate::cut::{Next, Site};
use crate::engine::Failure;
use crate::prepare::is_atom;
use crate::types::with_fields;

/// A statement as Rust. One that introduces a local ends in a `let`, which is finished later.
pub(super) enum Line {
    Plain(Flow),
    Let { before: TokenStream, local: LocalId, value: Code },
}

impl Line {
    pub(super) fn introducing(local: LocalId, value: Code) -> Line {
        Line::Let { before: TokenStream::new(), local, value }
    }
}

impl<'a> Body<'a> {
    /// The statements up to the first join after the first, if there is one.
    pub(super) fn block(&mut self, block: &'a [Stmt]) -> Flow {
        let mut lines = Vec::new();
        for (index, stmt) in block.iter().enumerate() {
            let line = if index > 0 && self.is_join(stmt) {
                Line::Plain(self.follow(Next::Stmt(Site::of(stmt))))
            } else {
                self.stmt(stmt)
            };
            let leaves = matches!(&line, Line::Plain(flow) if flow.leaves);
            if let Line::Let { local, .. } = line {
                self.bind(local);
            }
            lines.push(line);
            if leaves {
                break;
            }
        }
        lines.into_iter().map(|line| self.close(line)).fold(Flow::default(), Flow::then)
    }

    /// Finishes a line, once all in the scope of its local has been written.
    pub(super) fn close(&mut self, line: Line) -> Flow {
        match line {
            Line::Plain(flow) => flow,
            Line::Let { before, local, value } => {
                let value = self.engine.as_type(value, self.local_ty(local));
                Flow::on(match self.unbind_used(local) {
                    Some(pattern) => quote!(#before let #pattern = #value;),
                    None if value.constant.is_some() => before,
                    None => quote!(#before let _ = #value;),
                })
            }
        }
    }

    fn stmt(&mut self, stmt: &'a Stmt) -> Line {
        let is_cut = self.machine.is_some() && self.engine.prepared.pauses(stmt);
        let flow = match &stmt.kind {
            StmtKind::Let(_, Expr { kind: ExprKind::Call(function, args), .. })
            | StmtKind::Call { function, args, .. }
                if *function == self.engine.prepared.spend =>
            {
                Flow::on(self.spend(args))
            }
            StmtKind::Let(local, value) => {
                return Line::introducing(*local, self.typed(value, self.local_ty(*local)));
            }
            StmtKind::Call { into, function, args } => {
                let call = if is_cut {
                    self.pausing_call(stmt, *function, args)
                } else {
                    self.call(*function, args)
                };
                return self.called(*function, *into, call);
            }
            StmtKind::Roll(roll) => return self.roll(roll),
            StmtKind::Pick(local, set) => return self.pick(*local, set),
            StmtKind::Uniform(local) => return self.uniform(*local),
            StmtKind::Umpire { into, question, default } => {
                return self.umpire(*into, question, default);
            }
            StmtKind::Assign(place, value) => Flow::on(self.assign(place, value)),
            StmtKind::Change(change) => Flow::on(self.change(change)),
            StmtKind::If(condition, then, otherwise) => self.branch(condition, then, otherwise),
            StmtKind::Match(subjects, arms) => self.select(subjects, arms),
            StmtKind::For { label, .. } | StmtKind::Loop(label, _) if is_cut => {
                self.follow(Next::Head(*label))
            }
            StmtKind::For { label, binder, source, body } => {
                self.each(*label, *binder, source, body)
            }
            StmtKind::Loop(label, body) => self.repeat(stmt, *label, body),
            StmtKind::Break(label) => match self.loops.iter().position(|open| open == label) {
                Some(depth) => {
                    let label = loop_label(depth);
                    Flow::away(quote!(break #label;))
                }
                None => self.leave_loop(*label),
            },
            StmtKind::Return(value) => self.give(value.as_ref()),
            StmtKind::Ask(ask) if self.machine.is_none() => self.ask_at_random(stmt, ask),
            StmtKind::Ask(ask) => self.ask(stmt, ask),
            StmtKind::Emit(event, args, audience) => Flow::on(self.emit(*event, args, audience)),
            StmtKind::Branch(owner) => Flow::on(self.begin_branch(owner.as_ref())),
            StmtKind::Merge => Flow::on(quote!(log.merge();)),
            StmtKind::Mark(..) => Flow::on(quote!()),
            StmtKind::Tick => {
                let end = self.end(quote!(Outcome::Unfinished));
                Flow::on(quote!(if !budget.tick() { #end }))
            }
            StmtKind::Boundary if self.machine.is_none() => Flow::on(quote!(counts.steps += 1;)),
            StmtKind::Boundary => self.boundary(stmt),
            StmtKind::End(winners) => {
                let outcome = self.outcome(winners);
                self.end(outcome)
            }
            StmtKind::Fault(fault) => {
                let fault = self.engine.fault(*fault);
                match self.failure() {
                    Failure::Never | Failure::Fault => Flow::away(quote!(return Err(#fault);)),
                    Failure::Outcome | Failure::Stop => self.end(quote!(Outcome::Fault(#fault))),
                }
            }
        };
        Line::Plain(flow)
    }

    /// Charges some work to the budget.
    pub(super) fn spend(&mut self, args: &[Expr]) -> TokenStream {
        let amounts = self.arguments(self.engine.prepared.spend, args);
        let (operations, logged) = (&amounts[0], &amounts[1]);
        let logs = self.engine.plan.signatures[self.id].log && args[1].as_scalar() != Some(0);
        let logged = logs.then(|| quote!(+ support::if_logged(log, #logged)));
        let end = self.end(quote!(Outcome::Unfinished));
        quote!(if !budget.spend(#operations #logged) { #end })
    }

    /// A call as a statement. A result that is not wanted is dropped in so many words, so that any
    /// other call is known to give `()`.
    pub(super) fn called(&self, function: FunctionId, into: Option<LocalId>, call: Code) -> Line {
        let discard =
            self.engine.program.functions[function].result.as_ref().map(|_| quote!(let _ =));
        match into {
            Some(local) => Line::introducing(local, call),
            None => Line::Plain(Flow::on(quote!(#discard #call;))),
        }
    }

    fn place_ty(&self, place: &Place) -> &'a Type {
        match place {
            Place::Local(local) => self.local_ty(*local),
            Place::Cell(var, _) => &self.engine.program.vars[*var].ty,
        }
    }

    /// A place as Rust can assign to it, unless its changes are logged.
    fn target(&mut self, place: &Place) -> Option<TokenStream> {
        match place {
            Place::Local(local) => {
                let name = self.write(*local);
                Some(quote!(#name))
            }
            Place::Cell(var, _) if self.engine.program.vars[*var].announce.is_some() => None,
            Place::Cell(var, indices) => Some(self.cell(*var, indices)),
        }
    }

    fn assign(&mut self, place: &Place, value: &Expr) -> TokenStream {
        let value = self.value(value, self.place_ty(place));
        match (self.target(place), place) {
            (None, Place::Cell(var, indices)) => {
                let (setter, indices) =
                    (&self.engine.names.vars[*var].setter, self.indices(*var, indices));
                quote!(self.#setter(#(#indices,)* #value, log);)
            }
            (target, _) => quote!(#target = #value;),
        }
    }

    pub(super) fn change(&mut self, change: &Change) -> TokenStream {
        let Change { place, subtract, amount, overflow } = change;
        let ty = self.place_ty(place);
        let has_operator = match Repr::of(ty) {
            Repr::Int(int) => int.range().covers(self.engine.bounds(&amount.ty)),
            repr => !matches!(repr, Repr::Fixed(_)),
        };
        let target = if overflow.is_none() && has_operator { self.target(place) } else { None };
        let Some(target) = target else { return self.assign(place, &change.value(ty)) };
        // A method call would keep the state borrowed while the element is worked out.
        if let Some(element) = single(amount).filter(|element| is_atom(element)) {
            let element = self.value(element, ty.element().unwrap_or(ty));
            let method = if *subtract { quote!(remove) } else { quote!(insert) };
            return quote!(#target.#method(#element););
        }
        let (operator, value) =
            (if *subtract { quote!(-=) } else { quote!(+=) }, self.expr(amount));
        let value = self.engine.as_type(value, ty);
        if matches!(value.repr, Repr::Int(_)) || is_atom(amount) {
            let value = value.loose();
            return quote!(#target #operator #value;);
        }
        let name = self.temporary("amount");
        self.scope.release(&name);
        if matches!(place, Place::Cell(_, indices) if !indices.is_empty()) {
            quote!(let #name = #value; #target #operator #name;)
        } else {
            quote!(#target #operator #value;)
        }
    }

    fn each(&mut self, label: LoopId, binder: LocalId, source: &Source, body: &'a [Stmt]) -> Flow {
        let values = self.iterable(source, self.local_ty(binder));
        self.bind(binder);
        let (label, body) = self.loop_body(label, body);
        let binder = self.unbind(binder);
        Flow::on(quote!(#label: for #binder in #values { #body }))
    }

    fn repeat(&mut self, stmt: &Stmt, label: LoopId, body: &'a [Stmt]) -> Flow {
        let leaves = !stmt.is_broken_out_of();
        let (label, body) = self.loop_body(label, body);
        let keyword = (!body.leaves).then(|| quote!(loop));
        Flow { tokens: quote!(#label: #keyword { #body }), leaves }
    }

    fn loop_body(&mut self, label: LoopId, body: &'a [Stmt]) -> (syn::Lifetime, Flow) {
        self.loops.push(label);
        let body = self.block(body);
        self.loops.pop();
        (loop_label(self.loops.len()), body)
    }

    fn give(&mut self, value: Option<&Expr>) -> Flow {
        let value = value.zip(self.function.result.as_ref());
        let value = value.map(|(value, ty)| self.typed(value, ty));
        self.give_code(value)
    }

    fn give_code(&self, value: Option<Code>) -> Flow {
        let value = match (self.failure(), value) {
            (Failure::Never, value) => value.as_ref().map(Code::loose),
            (_, None) => Some(quote!(Ok(()))),
            (Failure::Fault, Some(value)) => Some(value.ok()),
            (_, Some(value)) => Some(value.loose()).map(|value| quote!(Ok(#value))),
        };
        Flow::away(quote!(return #value;))
    }

    /// What stands at the end of a function. One with a result never gets there.
    pub(super) fn finish(&self) -> Flow {
        self.give_code(self.function.result.as_ref().map(|ty| self.engine.any_literal(ty)))
    }

    fn outcome(&mut self, winners: &Expr) -> TokenStream {
        let side = Type::Member(self.engine.program.sides);
        let sole = match winners.as_literal() {
            Some(playsheet_ir::Value::Set(sides)) => match sides[..] {
                [] => return quote!(Outcome::Draw),
                [winner] => Some(Expr::scalar(winner, &side)),
                _ => None,
            },
            _ => single(winners).cloned(),
        };
        let (constructor, winners) = match &sole {
            Some(winner) => (quote!(Won), self.expr(winner).loose()),
            None => (quote!(won_by), self.expr(winners).loose()),
        };
        quote!(Outcome::#constructor(#winners))
    }

    pub(super) fn end(&self, outcome: TokenStream) -> Flow {
        let stop = &self.engine.names.own.stop;
        Flow::away(match self.failure() {
            Failure::Stop => quote!(return Err(#stop::Over(#outcome));),
            Failure::Never | Failure::Fault | Failure::Outcome => quote!(return Err(#outcome);),
        })
    }

    fn emit(&mut self, id: EventId, args: &[Expr], audience: &Audience) -> TokenStream {
        let (event, names) = (&self.engine.program.events[id], &self.engine.names.events[id]);
        let values: Vec<_> =
            args.iter().zip(&event.fields).map(|(arg, field)| self.value(arg, &field.ty)).collect();
        let name = &names.name;
        self.tell(with_fields(&quote!(Event::#name), &names.fields, values), audience)
    }

    pub(super) fn tell(&mut self, event: TokenStream, audience: &Audience) -> TokenStream {
        let (kind, sides) = match audience {
            Audience::All => return quote!(log.tell(|| #event);),
            Audience::Only(sides) => (quote!(Only), self.expr(sides)),
            Audience::Others(sides) => (quote!(Others), self.expr(sides)),
        };
        let sides = self.engine.side_bits(&quote!(#sides));
        quote!(log.tell_some(|| (#event, rt::Audience::#kind(#sides)));)
    }

    fn begin_branch(&mut self, owner: Option<&Expr>) -> TokenStream {
        let owner = owner.map(|owner| self.int(owner, Int::Usize).loose());
        let owner = owner.map_or(quote!(None), |owner| quote!(Some(#owner)));
        quote!(log.branch(#owner);)
    }
}

impl crate::engine::Engine<'_> {
    /// A set of sides as an audience has it.
    pub(crate) fn side_bits(&self, sides: &TokenStream) -> TokenStream {
        let is_narrow = self.program.domains[self.program.sides].members.len() <= 16;
        let widen = is_narrow.then(|| quote!(.into()));
        quote!(#sides.bits()#widen)
    }
}

fn loop_label(depth: usize) -> syn::Lifetime {
    let name = if depth == 0 { "'outer".into() } else { format!("'inner_{depth}") };
    syn::Lifetime::new(&name, Span::call_site())
}
