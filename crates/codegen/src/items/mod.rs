//! The modules of a generated crate, one file here for each.
//!
//! They name things from elsewhere by [short paths](crate::imports), and leave the `use`s to that
//! pass.

mod access;
mod action;
mod census;
mod charts;
mod choices;
mod constants;
mod event;
mod game;
mod members;
mod pauses;
mod playing;
mod records;
mod rules;
mod saves;
mod state;
mod view;

use playsheet_ir::{About, Field, Type};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use crate::doc::Doc;
use crate::engine::Engine;

/// One module of a generated crate.
pub(crate) struct Module {
    pub(crate) name: &'static str,
    pub(crate) doc: &'static str,
    pub(crate) items: TokenStream,
}

impl Engine<'_> {
    /// Every module that has something in it, by name. `last` makes one more.
    pub(crate) fn modules(&self, last: impl FnOnce(&Self) -> Module) -> Vec<Module> {
        // The rules come first, since the rest has variants for what they turn up.
        let [rules, procedure, playout] = self.rules();
        let modules = [
            ("rules", "The rules and actions, a function for each.", rules),
            (
                "procedure",
                "What runs the rules: the sequence, card tables and triggers.",
                procedure,
            ),
            (
                "playout",
                "The rules that wait for decisions, with each made at random instead.",
                playout,
            ),
            ("charts", "The tables and charts, for callers that have no game.", self.charts()),
            ("state", "The options, and all that changes in play.", self.state()),
            ("members", "The named things of the game.", self.members()),
            ("pauses", "Where the rules can be while a game waits.", self.pauses()),
            ("choices", "What is legal at each decision.", self.choices()),
            ("game", "A game in progress.", self.game()),
            ("census", "The cards and pieces, for tools that count them.", self.census()),
            ("view", "What one side sees of a game.", self.view()),
            ("action", "What a side can choose.", self.action()),
            ("constants", "What is the same all through a game.", self.constants()),
            ("event", "What happens in a game.", self.event()),
            ("records", "Values that have several parts.", self.records()),
        ];
        let modules = modules.into_iter().filter(|(.., items)| !items.is_empty());
        let mut modules: Vec<_> =
            modules.map(|(name, doc, items)| Module { name, doc, items }).collect();
        modules.push(last(self));
        modules.sort_by_key(|module| module.name);
        modules
    }

    /// What the writer said of something, and where.
    fn doc(&self, about: &About) -> Doc {
        Doc::of(about).at(self.program, about.span)
    }

    /// What the writer said of a value, and its bounds.
    fn value_doc(&self, about: &About, ty: &Type) -> Doc {
        Doc::of(about)
            .and(self.bounds_text(ty).map_or(String::new(), |text| format!("From {text}.")))
    }

    /// The fields of a variant or a struct, in braces if it has any.
    fn fields(&self, names: &[Ident], fields: &[Field], visibility: &TokenStream) -> TokenStream {
        let fields = names.iter().zip(fields).map(|(name, field)| {
            let (doc, ty) = (self.value_doc(&field.about, &field.ty), self.ty(&field.ty));
            quote!(#doc #visibility #name: #ty)
        });
        if names.is_empty() { TokenStream::new() } else { quote!({ #(#fields),* }) }
    }
}

/// The traits of plain data.
fn derives() -> TokenStream {
    let serde = serde();
    quote!(#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)] #serde)
}

fn serde() -> TokenStream {
    quote!(#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))])
}

fn display(ty: &impl quote::ToTokens, body: &TokenStream) -> TokenStream {
    quote! {
        impl fmt::Display for #ty {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { #body }
        }
    }
}

/// Names for a variant's fields that do not hide the formatter or the style.
fn bindings(fields: &[Ident]) -> Vec<Ident> {
    let mut scope = crate::naming::Scope::reserving("f style");
    fields.iter().map(|field| scope.snake(&field.to_string(), "value")).collect()
}
