//! The decisions of a game, and the way from each to the methods that know what is legal there.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use crate::engine::Engine;
use crate::found::{Question, heard};
use crate::naming::ident;
use crate::types::with_fields;

impl Engine<'_> {
    pub(super) fn asks(&self) -> bool {
        self.plan.signatures[self.prepared.play].asks
    }

    pub(super) fn choices(&self) -> TokenStream {
        if !self.asks() {
            return TokenStream::new();
        }
        let (found, own) = (self.found.borrow(), &self.names.own);
        let (state, ty, actions, questions) =
            (&own.state, &own.question, &own.actions, &found.questions);
        let variants = questions.iter().map(|Question { name, doc, fields, .. }| {
            let types = fields.iter().map(|(_, ty)| self.ty(ty));
            let variant = with_fields(&quote!(#name), fields.iter().map(|(name, _)| name), types);
            quote!(#doc #variant)
        });
        let (mut lists, mut tests) = (Vec::new(), Vec::new());
        for (at, question) in questions.iter().enumerate() {
            let Question { name, actions: list, allows, .. } = question;
            let (args, menu): (Vec<_>, _) =
                (question.fields.iter().map(|(name, _)| name).collect(), menu(at));
            let pattern = with_fields(&quote!(#ty::#name), args.iter().copied(), &args);
            lists.push(quote!(Some(#pattern) => #actions::#menu(self.#list(#(#args),*)),));
            tests.push(quote!(#pattern => self.#allows(#(#args,)* chosen),));
        }
        let methods = questions.iter().map(|question| &question.methods);
        let (secrets, iterator) = (self.secrets(questions), self.actions_enum(questions.len()));
        quote! {
            /// A decision, with the locals that settle what is legal.
            #[derive(Clone, Copy)]
            pub(crate) enum #ty { #(#variants),* }
            #secrets

            impl #state {
                #[inline]
                pub(crate) fn actions(&self, question: Option<#ty>)
                    -> impl support::Menu<Item = Action> + '_
                {
                    match question { #(#lists)* None => #actions::Nothing }
                }

                #[inline]
                pub(crate) fn allows(&self, question: #ty, chosen: Action) -> bool {
                    match question { #(#tests)* }
                }

                #(#methods)*
            }
            #iterator
        }
    }

    fn secrets(&self, questions: &[Question]) -> Option<TokenStream> {
        let (ty, side) = (&self.names.own.question, self.side_ty());
        let arms = questions.iter().flat_map(|Question { name, secrets, .. }| {
            secrets.iter().map(move |(action, choice)| {
                let heard = heard(&quote!(side), choice.as_ref());
                quote!((Self::#name { .. }, #action) => #heard,)
            })
        });
        self.has_disguises().then(|| {
            quote! {
                impl #ty {
                    /// How the other sides hear of an action.
                    pub(crate) fn disguise(self, side: #side, action: Action) -> story::Heard<Event> {
                        match (self, action) { #(#arms)* _ => story::Heard::Openly }
                    }
                }
            }
        })
    }

    /// One iterator type for them all.
    fn actions_enum(&self, count: usize) -> TokenStream {
        let (ty, menus) = (&self.names.own.actions, (0..count).map(menu).collect::<Vec<_>>());
        let forward = |call: TokenStream, nothing: TokenStream| {
            let arms = quote!(#(Self::#menus(actions) => actions.#call,)*);
            quote!(match self { #arms Self::Nothing => #nothing })
        };
        let next = forward(quote!(next()), quote!(None));
        let settle = forward(quote!(settle()), quote!(0));
        let (count, nth) =
            (forward(quote!(count()), quote!(0)), forward(quote!(nth(position)), quote!(None)));
        quote! {
            /// The legal actions of whichever decision is waiting.
            #[derive(Clone)]
            enum #ty<#(#menus),*> { #(#menus(#menus),)* Nothing }

            impl<#(#menus),*> Iterator for #ty<#(#menus),*>
            where
                #(#menus: Iterator<Item = Action>),*
            {
                type Item = Action;
                #[inline]
                fn next(&mut self) -> Option<Action> { #next }
                #[inline]
                fn count(self) -> usize { #count }
                #[inline]
                fn nth(&mut self, position: usize) -> Option<Action> { #nth }
            }

            impl<#(#menus),*> support::Menu for #ty<#(#menus),*>
            where
                #(#menus: support::Menu<Item = Action>),*
            {
                #[inline]
                fn settle(&mut self) -> usize { #settle }
            }
        }
    }
}

fn menu(question: usize) -> Ident {
    ident(&format!("Q{question}"))
}
