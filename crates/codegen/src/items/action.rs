//! `Action`, with a variant for each choice.

use proc_macro2::TokenStream;
use quote::quote;

use super::{bindings, derives, display};
use crate::engine::Engine;
use crate::types::with_fields;

impl Engine<'_> {
    pub(super) fn action(&self) -> TokenStream {
        let choices = || self.program.choices.values().zip(self.names.choices.values());
        let variants = choices().map(|(choice, names)| {
            let (doc, name) = (self.doc(&choice.about), &names.name);
            let fields = self.fields(&names.fields, &choice.fields, &quote!());
            quote!(#doc #name #fields)
        });
        let arms = choices().map(|(choice, names)| {
            let (name, text, values) = (&names.name, &choice.about.name, bindings(&names.fields));
            let pattern = with_fields(&quote!(Self::#name), &names.fields, &values);
            quote!(#pattern => event::CODE.call(f, #text, &[#(&#values),*]),)
        });
        let (derives, display) =
            (derives(), display(&quote!(Action), &quote!(match *self { #(#arms)* })));
        let names = self.has_secrets().then(|| self.choice_names());
        quote! {
            /// Something that a side can choose. It displays as the rules would write it.
            #derives
            pub enum Action { #(#variants),* }
            #display
            #names
        }
    }

    /// Whether the rules have both secrets and choices, so that one could be made in secret.
    pub(super) fn has_secrets(&self) -> bool {
        self.program.has_secrets() && !self.program.choices.is_empty()
    }

    /// Whether some choice is kept from the other sides.
    pub(super) fn has_disguises(&self) -> bool {
        self.found.borrow().questions.iter().any(|question| !question.secrets.is_empty())
    }

    fn choice_names(&self) -> TokenStream {
        let (ty, derives) = (&self.names.own.choice, derives());
        let names: Vec<_> = self.names.choices.values().map(|choice| &choice.name).collect();
        let docs = names.iter().map(|name| format!(" [`Action::{name}`]"));
        let texts = self.program.choices.values().map(|choice| &choice.about.name);
        quote! {
            /// An [`Action`] without its arguments.
            #derives
            pub enum #ty { #(#[doc = #docs] #names),* }

            impl #ty {
                /// Its name, as the rules write it.
                pub const fn name(self) -> &'static str {
                    match self { #(Self::#names => #texts,)* }
                }
            }
        }
    }
}
