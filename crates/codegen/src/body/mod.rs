//! The inside of a function.
//!
//! Statements and expressions map to Rust one for one. A local is named when it comes into scope,
//! and its pattern is written when it leaves, once it is known whether it was read or changed.

mod ask;
mod base;
mod branch;
mod chance;
mod compare;
mod expr;
mod fold;
mod menu;
mod operation;
mod pass;
mod pause;
mod stmt;

use std::collections::{HashMap, HashSet};

use playsheet_ir::{Function, FunctionId, LocalId, LoopId, Type, VarId};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

pub(crate) use self::base::Base;
pub(crate) use self::branch::tuple;
use self::pause::Machine;
use crate::code::Code;
use crate::engine::{Access, Engine, Failure};
use crate::naming::Scope;

/// The parameters and temporaries that no local may hide.
const RESERVED: &str = "action budget chance chosen counts log options resume";

/// Writes the code of one function.
pub(crate) struct Body<'a> {
    engine: &'a Engine<'a>,
    id: FunctionId,
    function: &'a Function,
    base: Base,
    scope: Scope,
    bound: HashMap<LocalId, Binding>,
    /// Every name that has been bound so far.
    spent: HashSet<Ident>,
    /// Locals that a resumed stretch sets without having been handed them.
    undeclared: Vec<LocalId>,
    /// The loops that are open as Rust loops, outermost first.
    loops: Vec<LoopId>,
    machine: Option<Machine<'a>>,
}

struct Binding {
    name: Ident,
    is_read: bool,
    is_written: bool,
}

/// Statements, and whether control can run off their end.
#[derive(Default)]
struct Flow {
    tokens: TokenStream,
    leaves: bool,
}

impl Flow {
    fn on(tokens: TokenStream) -> Flow {
        Flow { tokens, leaves: false }
    }

    fn away(tokens: TokenStream) -> Flow {
        Flow { tokens, leaves: true }
    }

    fn then(mut self, next: Flow) -> Flow {
        self.tokens.extend(next.tokens);
        Flow { tokens: self.tokens, leaves: next.leaves }
    }
}

impl quote::ToTokens for Flow {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.tokens.to_tokens(tokens);
    }
}

impl<'a> Body<'a> {
    /// For the statements of a function.
    fn new(engine: &'a Engine<'a>, id: FunctionId) -> Self {
        let is_free = engine.plan.signatures[id].access <= Access::Options;
        Body {
            engine,
            id,
            function: &engine.program.functions[id],
            base: if is_free { Base::options() } else { Base::state(quote!(self)) },
            scope: Scope::reserving(RESERVED),
            bound: HashMap::new(),
            spent: HashSet::new(),
            undeclared: Vec::new(),
            loops: Vec::new(),
            machine: None,
        }
    }

    /// The first value of a cell, which reads only the options.
    pub(crate) fn initial(engine: &Engine<'_>, base: Base, var: VarId, cell: usize) -> TokenStream {
        let var = &engine.program.vars[var];
        let mut body = Body { base, ..Body::new(engine, engine.prepared.play) };
        body.value(&var.initial[cell], &var.ty)
    }

    /// A function from its `fn` on, followed by the method that resumes it if it needs one.
    pub(crate) fn function(engine: &'a Engine<'a>, id: FunctionId) -> TokenStream {
        let mut body = Body::new(engine, id);
        let (function, signature) = (body.function, engine.plan.signatures[id]);
        body.machine = (signature.failure == Failure::Stop).then(|| Machine::new(engine, id));
        let locals: Vec<_> = function.params.iter().map(|param| param.local).collect();
        locals.iter().for_each(|&local| body.bind(local));
        let mut flow = body.block(&function.body);
        if !flow.leaves {
            flow = flow.then(body.finish());
        }
        let params: Vec<_> = locals.iter().map(|&local| body.parameter(local)).collect();
        let (receiver, context) = signature.parameters();
        let params = receiver.into_iter().chain(params).chain(context);
        let (name, result) =
            (&engine.names.functions[&id].name, engine.result(id, signature.failure));
        let resume = body.machine.is_some().then(|| body.resume());
        quote!(fn #name(#(#params),*) #result { #flow } #resume)
    }

    fn failure(&self) -> Failure {
        self.engine.plan.signatures[self.id].failure
    }

    fn local_ty(&self, local: LocalId) -> &'a Type {
        &self.function.locals[local].ty
    }

    fn bind(&mut self, local: LocalId) {
        let name = self.temporary(&self.function.locals[local].name);
        self.bound.insert(local, Binding { name, is_read: false, is_written: false });
    }

    /// Ends a local's scope, and gives the pattern that introduces it unless nothing used it.
    fn unbind_used(&mut self, local: LocalId) -> Option<TokenStream> {
        let Binding { name, is_read, is_written } = self.bound.remove(&local)?;
        self.scope.release(&name);
        match (is_read, is_written) {
            (_, true) => Some(quote!(mut #name)),
            (true, false) => Some(quote!(#name)),
            (false, false) => None,
        }
    }

    fn unbind(&mut self, local: LocalId) -> TokenStream {
        self.unbind_used(local).unwrap_or(quote!(_))
    }

    /// Ends a parameter's scope. It keeps its name, for the documentation.
    fn parameter(&mut self, local: LocalId) -> TokenStream {
        self.read(local);
        let (pattern, ty) = (self.unbind(local), self.engine.ty(self.local_ty(local)));
        quote!(#pattern: #ty)
    }

    /// A name that hides nothing. It is taken until it is released.
    fn temporary(&mut self, text: &str) -> Ident {
        let name = self.scope.snake(text, "value");
        self.spent.insert(name.clone());
        name
    }

    fn binding(&mut self, local: LocalId) -> &mut Binding {
        if !self.bound.contains_key(&local) {
            // It will be declared above all that has been written, so nothing there may hide it.
            let text = &self.function.locals[local].name;
            let mut names = std::iter::repeat_with(|| self.scope.snake(text, "value"));
            let name = names.find(|name| !self.spent.contains(name)).expect("names never run out");
            self.bound.insert(local, Binding { name, is_read: false, is_written: false });
            self.undeclared.push(local);
        }
        self.bound.get_mut(&local).expect("it is bound now")
    }

    fn read(&mut self, local: LocalId) -> Code {
        let ty = self.local_ty(local);
        let binding = self.binding(local);
        binding.is_read = true;
        Code::of(&binding.name, ty)
    }

    fn write(&mut self, local: LocalId) -> Ident {
        let binding = self.binding(local);
        binding.is_written = true;
        binding.name.clone()
    }
}
