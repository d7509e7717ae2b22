//! How code reaches a variable or calls a function, from inside the rules or from outside them.

use playsheet_ir::{FunctionId, VarId};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use crate::engine::{Access, Engine, Failure, Home, Signature};
use crate::naming::{column_of, ident};

/// How code reaches the state and the options.
#[derive(Clone)]
pub(crate) struct Base {
    state: TokenStream,
    options: TokenStream,
    options_ref: TokenStream,
}

impl Base {
    /// Through a value that is the state, or has the same `options`.
    pub(crate) fn state(state: TokenStream) -> Base {
        Base { options: quote!(#state.options), options_ref: quote!(&#state.options), state }
    }

    /// Through a value called `options`.
    pub(crate) fn owned_options() -> Base {
        Base { options_ref: quote!(&options), ..Base::options() }
    }

    /// Through a reference called `options` that a caller outside the rules has given.
    pub(crate) fn clamped_options() -> Base {
        Base { options_ref: quote!(&options.clamped()), ..Base::options() }
    }

    /// Through a reference called `options`.
    pub(crate) fn options() -> Base {
        Base { state: quote!(self), options: quote!(options), options_ref: quote!(options) }
    }
}

impl Signature {
    /// The parameters that come before the writer's own, and those that come after.
    pub(crate) fn parameters(&self) -> (Option<TokenStream>, Vec<TokenStream>) {
        let receiver = match self.access {
            Access::Nothing => None,
            Access::Options => Some(quote!(options: &Options)),
            Access::Read => Some(quote!(&self)),
            Access::Write => Some(quote!(&mut self)),
        };
        let dice =
            if self.is_at_random { quote!(rt::Seeded) } else { quote!(impl rt::Chance<Drawn>) };
        let context = [
            self.chance.then(|| quote!(chance: &mut #dice)),
            self.log.then(|| quote!(log: &mut impl rt::Log<Event>)),
            self.budget.then(|| quote!(budget: &mut rt::Budget)),
            self.is_at_random.then(|| quote!(counts: &mut support::Counts)),
        ];
        (receiver, context.into_iter().flatten().collect())
    }

    /// The arguments that come after the writer's own.
    pub(crate) fn context(&self) -> Vec<TokenStream> {
        let context = [
            (self.chance, "chance"),
            (self.log, "log"),
            (self.budget, "budget"),
            (self.is_at_random, "counts"),
        ];
        let needed = context.into_iter().filter(|(is_needed, _)| *is_needed);
        needed.map(|(_, name)| ident(name)).map(|name| quote!(#name)).collect()
    }
}

impl Engine<'_> {
    /// The `-> T` of a function that fails in this way, if it gives anything.
    pub(crate) fn result(&self, id: FunctionId, failure: Failure) -> Option<TokenStream> {
        let value = self.program.functions[id].result.as_ref().map(|ty| self.ty(ty));
        let error = match failure {
            Failure::Never => return value.map(|value| quote!(-> #value)),
            Failure::Fault => quote!(Fault),
            Failure::Outcome => quote!(Outcome),
            Failure::Stop => {
                let (stop, (_, at)) = (&self.names.own.stop, self.pausing(id));
                quote!(#stop<#at>)
            }
        };
        let value = value.unwrap_or(quote!(()));
        Some(quote!(-> Result<#value, #error>))
    }

    /// The method that resumes a function that can pause, and the enum that says where.
    pub(crate) fn pausing(&self, id: FunctionId) -> &(Ident, Ident) {
        self.names.functions[&id].pausing.as_ref().expect("the function can pause")
    }

    /// A call, before any `?`.
    pub(crate) fn call(&self, base: &Base, id: FunctionId, args: Vec<TokenStream>) -> TokenStream {
        let (signature, name) = (self.plan.signatures[id], &self.names.functions[&id].name);
        let Base { state, options_ref, .. } = base;
        let args = args.into_iter().chain(signature.context());
        match signature.access {
            Access::Nothing => quote!(rules::#name(#(#args),*)),
            Access::Options => quote!(rules::#name(#options_ref #(, #args)*)),
            Access::Read | Access::Write => quote!(#state.#name(#(#args),*)),
        }
    }

    /// One cell of a variable, wherever it lives.
    pub(crate) fn cell(&self, base: &Base, var: VarId, indices: &[TokenStream]) -> TokenStream {
        let Base { state, options, options_ref } = base;
        let names = &self.names.vars[var];
        let (name, method) = (&names.storage, &names.public);
        match self.plan.homes[var] {
            Home::Option => quote!(#options.#name),
            Home::State if self.program.memos.contains(&var) => quote!(#state.#name.0),
            Home::State
                if let ([key], true) = (indices, self.prepared.planes.contains_key(&var)) =>
            {
                quote!(#state.#name.get(#key))
            }
            Home::State => quote!(#state.#name #([#indices])*),
            Home::Constant if column_of(self.program, var).is_some() => {
                quote!(#(#indices)*.#method())
            }
            Home::Constant | Home::Unused => quote!(constants::#name(#(#indices),*)),
            Home::Derived => quote!(constants::#name(#options_ref #(, #indices)*)),
        }
    }
}
