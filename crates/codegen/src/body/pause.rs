//! Functions that can pause.
//!
//! Such a function runs from its start as any other does, and pauses by returning where it is: a
//! variant of its own enum, with the locals that live there. A second method takes that variant
//! and carries on. It has an arm for each pause and for each [join](crate::cut), and jumps to a
//! join by going round a loop.

use std::collections::HashMap;

use playsheet_ir::{Ask, Expr, FunctionId, LocalId, LoopId, Span, Stmt, StmtKind, Type};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::stmt::Line;
use super::{Body, Flow};
use crate::code::{Code, Repr};
use crate::cut::{Cut, Locals, Next, Site};
use crate::doc::{Doc, code};
use crate::engine::{Engine, Failure};
use crate::found::{Pause, PauseKind};
use crate::naming::Scope;
use crate::types::with_fields;

/// The places where one function can be resumed, as far as they have been met.
pub(super) struct Machine<'a> {
    pub(super) cut: Cut<'a>,
    pauses: Vec<Pause>,
    /// For each pause, its locals and what is done there.
    work: Vec<(Locals, Work<'a>)>,
    known: HashMap<Key, usize>,
    names: Scope,
    is_resuming: bool,
    jumps: bool,
}

/// Pauses with the same key carry on in the same way, and so share a variant.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Join(Next),
    Step(Next),
    Call(FunctionId, Option<LocalId>, Next),
    Ask(Site),
}

#[derive(Clone, Copy)]
enum Work<'a> {
    Join(Next),
    Step(Next),
    Call(FunctionId, Option<LocalId>, Next),
    Ask(&'a Stmt, &'a Ask),
}

impl<'a> Machine<'a> {
    pub(super) fn new(engine: &Engine<'a>, function: FunctionId) -> Self {
        Machine {
            cut: Cut::new(engine.prepared, function),
            pauses: Vec::new(),
            work: Vec::new(),
            known: HashMap::new(),
            names: Scope::default(),
            is_resuming: false,
            jumps: false,
        }
    }
}

impl<'a> Body<'a> {
    pub(super) fn machine(&mut self) -> &mut Machine<'a> {
        self.machine.as_mut().expect("only a function that can pause is cut")
    }

    pub(super) fn is_join(&self, stmt: &Stmt) -> bool {
        self.machine.as_ref().is_some_and(|machine| machine.cut.is_join(Site::of(stmt)))
    }

    /// All that the function does from some place on.
    pub(super) fn follow(&mut self, next: Next) -> Flow {
        match next {
            Next::End => self.finish(),
            Next::Stmt(site) if !self.machine().cut.is_join(site) => self.run(site),
            Next::Stmt(_) | Next::Head(_) => self.jump(next),
        }
    }

    fn run(&mut self, site: Site) -> Flow {
        let rest = self.machine().cut.rest(site);
        let flow = self.block(rest);
        self.and_after(flow, &rest[rest.len() - 1])
    }

    /// Adds what follows a statement, if control gets there.
    pub(super) fn and_after(&mut self, flow: Flow, stmt: &Stmt) -> Flow {
        if flow.leaves {
            return flow;
        }
        let next = self.machine().cut.after(stmt);
        flow.then(self.follow(next))
    }

    pub(super) fn leave_loop(&mut self, label: LoopId) -> Flow {
        let looping = self.machine().cut.looping(label);
        self.and_after(Flow::default(), looping)
    }

    fn jump(&mut self, next: Next) -> Flow {
        let index = self.pause(Work::Join(next));
        let at = self.place(index);
        if self.machine().is_resuming {
            self.machine().jumps = true;
            return Flow::away(quote!(resume = #at; continue 'resume;));
        }
        let call = self.engine.resume_call(&quote!(self), self.id, &at, &quote!(None));
        Flow::away(quote!(return #call;))
    }

    pub(super) fn boundary(&mut self, stmt: &Stmt) -> Flow {
        let next = self.machine().cut.after(stmt);
        let index = self.pause_at(Work::Step(next), stmt.span);
        let (stop, at) = (&self.engine.names.own.stop, self.place(index));
        Flow::away(quote!(return Err(#stop::Step(#at));))
    }

    pub(super) fn pausing_call(&mut self, stmt: &Stmt, callee: FunctionId, args: &[Expr]) -> Code {
        let args = self.arguments(callee, args);
        let into = if let StmtKind::Call { into, .. } = stmt.kind { into } else { None };
        let next = self.machine().cut.after(stmt);
        let index = self.pause_at(Work::Call(callee, into, next), stmt.span);
        self.wrapped(self.engine.call(&self.base, callee, args), callee, index)
    }

    /// A call whose pause becomes this function's.
    fn wrapped(&mut self, call: TokenStream, callee: FunctionId, index: usize) -> Code {
        let inner = self.temporary("at");
        let at = self.place_within(index, Some(&inner));
        self.scope.release(&inner);
        let result = self.engine.program.functions[callee].result.as_ref();
        let call = quote!(#call.paused(|#inner| #at)?);
        Code::new(call, result.map_or(Repr::Other, Repr::of))
    }

    /// The place of an ask, as a value, and the number of its question.
    pub(super) fn asking(&mut self, stmt: &'a Stmt, ask: &'a Ask) -> (TokenStream, usize) {
        let index = self.pause_at(Work::Ask(stmt, ask), stmt.span);
        let question = if let PauseKind::Ask(question, _) = self.machine().pauses[index].kind {
            question
        } else {
            0
        };
        (self.place(index), question)
    }

    fn pause(&mut self, work: Work<'a>) -> usize {
        let cut = &self.machine().cut;
        let span = match work {
            Work::Join(Next::Stmt(site)) => cut.rest(site)[0].span,
            Work::Join(Next::Head(label)) => cut.looping(label).span,
            _ => Span::default(),
        };
        self.pause_at(work, span)
    }

    /// The number of a pause, which is added if it is new.
    fn pause_at(&mut self, work: Work<'a>, span: Span) -> usize {
        let cut = &self.machine().cut;
        let (key, mut locals) = match work {
            Work::Join(next) => (Key::Join(next), cut.live(next)),
            Work::Step(next) => (Key::Step(next), cut.live(next)),
            Work::Call(callee, into, next) => (Key::Call(callee, into, next), cut.live(next)),
            Work::Ask(stmt, ask) => (Key::Ask(Site::of(stmt)), cut.live_while(stmt, ask)),
        };
        if let Some(&index) = self.machine().known.get(&key) {
            return index;
        }
        if let Work::Call(_, Some(into), _) = work {
            locals.remove(&into);
        }
        let pause = self.describe(work, &locals, span);
        let machine = self.machine();
        machine.known.insert(key, machine.pauses.len());
        machine.pauses.push(pause);
        machine.work.push((locals, work));
        machine.pauses.len() - 1
    }

    fn describe(&mut self, work: Work<'a>, locals: &Locals, span: Span) -> Pause {
        let (engine, mut scope) = (self.engine, Scope::default());
        let fields: Vec<(Ident, Type)> = (locals.iter().map(|&id| &self.function.locals[id]))
            .map(|local| (scope.snake(&local.name, "value"), local.ty.clone()))
            .collect();
        let (name, doc, kind) = match work {
            Work::Join(Next::Head(_)) => {
                ("Loop".into(), "At the head of a loop.".into(), PauseKind::Join)
            }
            Work::Join(_) => ("Then".into(), "Where paths meet.".into(), PauseKind::Join),
            Work::Step(_) => ("StepOver".into(), "At the end of a step.".into(), PauseKind::Step),
            Work::Call(callee, ..) => {
                let name = engine.names.functions[&callee].name.to_string();
                let doc = format!("In {}.", code(&name));
                (name, doc, PauseKind::Call(callee, scope.snake("at", "value")))
            }
            Work::Ask(_, ask) => {
                let offered = ask.deciding_locals();
                let asked = locals.iter().zip(&fields).filter(|(id, _)| offered.contains(id));
                let asked = asked.map(|(_, (name, _))| name.clone()).collect();
                let question = Body::question(engine, self.id, ask, span);
                let name = format!("ask {}", engine.found.borrow().questions[question].name);
                (name, "Waiting for a decision.".into(), PauseKind::Ask(question, asked))
            }
        };
        let line = format!("line {}", engine.program.sources.line(span));
        let name = self.machine().names.camel(&name, &line);
        Pause { name, doc: Doc::new(doc).at(engine.program, span), fields, kind }
    }

    fn place(&mut self, index: usize) -> TokenStream {
        self.place_within(index, None)
    }

    /// A pause as a value, from the locals and the callee's own place.
    fn place_within(&mut self, index: usize, inner: Option<&Ident>) -> TokenStream {
        let locals = self.machine().work[index].0.clone();
        let values = locals.into_iter().map(|local| self.read(local).bare()).collect();
        self.variant(index, values, inner)
    }

    fn variant(
        &mut self,
        index: usize,
        values: Vec<TokenStream>,
        inner: Option<&Ident>,
    ) -> TokenStream {
        let ty = &self.engine.pausing(self.id).1;
        self.machine().pauses[index].with(&quote!(#ty::), values, inner.map(|inner| quote!(#inner)))
    }

    /// The method that carries on from any of the pauses.
    pub(super) fn resume(&mut self) -> TokenStream {
        let (engine, signature) = (self.engine, self.engine.plan.signatures[self.id]);
        self.machine().is_resuming = true;
        let mut arms = Vec::new();
        while arms.len() < self.machine().work.len() {
            arms.push(self.resumed(arms.len()));
        }
        let pauses = std::mem::take(&mut self.machine().pauses);
        engine.found.borrow_mut().pauses.push((self.id, pauses));

        let (name, at) = engine.pausing(self.id);
        let (_, context) = signature.parameters();
        let chosen = signature.asks.then(|| quote!(chosen: Option<Action>)).into_iter();
        let (mutable, body) = if self.machine().jumps {
            (Some(quote!(mut)), quote!('resume: loop { match resume { #(#arms)* } }))
        } else {
            (None, quote!(match resume { #(#arms)* }))
        };
        let doc = format!(
            "Carries on with {}.",
            code(&engine.names.functions[&self.id].name.to_string())
        );
        let (doc, result) = (Doc::new(doc), engine.result(self.id, Failure::Stop));
        quote! {
            #doc
            pub(crate) fn #name(
                &mut self, #mutable resume: #at #(, #chosen)* #(, #context)*
            ) #result {
                #body
            }
        }
    }

    /// The arm for one pause.
    fn resumed(&mut self, index: usize) -> TokenStream {
        let (locals, work) = self.machine().work[index].clone();
        self.spent.clear();
        locals.iter().for_each(|&local| self.bind(local));
        let mut inner = None;
        let flow = match work {
            Work::Join(Next::Stmt(site)) => self.run(site),
            Work::Join(Next::Head(label)) => self.pass(label),
            Work::Join(next) | Work::Step(next) => self.follow(next),
            Work::Call(callee, into, next) => {
                let at = inner.insert(self.temporary("at")).clone();
                self.scope.release(&at);
                let call =
                    self.engine.resume_call(&quote!(self), callee, &quote!(#at), &quote!(chosen));
                let call = self.wrapped(call, callee, index);
                let line = self.called(callee, into, call);
                self.then_follow(line, into, next)
            }
            Work::Ask(stmt, ask) => {
                let flow = self.chosen(ask);
                self.and_after(flow, stmt)
            }
        };
        let declared = std::mem::take(&mut self.undeclared).into_iter().map(|local| {
            let any = self.engine.any_literal(self.local_ty(local));
            self.close(Line::introducing(local, any))
        });
        let declared: Vec<_> = declared.collect();
        let patterns = locals.iter().map(|&local| self.unbind(local)).collect();
        let pattern = self.variant(index, patterns, inner.as_ref());
        quote!(#pattern => { #(#declared)* #flow })
    }

    fn then_follow(&mut self, line: Line, introduced: Option<LocalId>, next: Next) -> Flow {
        introduced.into_iter().for_each(|local| self.bind(local));
        let rest = self.follow(next);
        self.close(line).then(rest)
    }
}

impl Pause {
    /// This variant after some path, as an expression, a pattern or a declaration.
    pub(crate) fn with(
        &self,
        path: &TokenStream,
        mut values: Vec<TokenStream>,
        inner: Option<TokenStream>,
    ) -> TokenStream {
        let name = &self.name;
        let mut names: Vec<_> = self.fields.iter().map(|(name, _)| name).collect();
        if let PauseKind::Call(_, field) = &self.kind {
            if names.is_empty() {
                return quote!(#path #name(#inner));
            }
            names.push(field);
            values.extend(inner);
        }
        with_fields(&quote!(#path #name), names, values)
    }
}

impl Engine<'_> {
    /// The call that carries on with a function from where it paused.
    pub(crate) fn resume_call(
        &self,
        state: &TokenStream,
        function: FunctionId,
        at: &TokenStream,
        chosen: &TokenStream,
    ) -> TokenStream {
        let (signature, (name, _)) = (self.plan.signatures[function], self.pausing(function));
        let args = signature.asks.then(|| chosen.clone()).into_iter().chain(signature.context());
        quote!(#state.#name(#at #(, #args)*))
    }
}
