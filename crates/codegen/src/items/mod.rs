//! The modules of a generated crate.
//!
//! They name things from elsewhere by short paths, such as `rt::Set`, and leave the `use`s to
//! [`polish`](crate::polish).

mod access;
mod action;
mod census;
mod chance;
mod charts;
mod choices;
mod constants;
mod event;
mod fault;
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
    /// Whether it holds the writer's expressions, or tests of the writer's bounds.
    pub(crate) has_logic: bool,
}

impl Module {
    fn plain(name: &'static str, doc: &'static str, items: TokenStream) -> Self {
        Module { name, doc, items, has_logic: false }
    }

    pub(crate) fn logic(name: &'static str, doc: &'static str, items: TokenStream) -> Self {
        Module { name, doc, items, has_logic: true }
    }
}

impl Engine<'_> {
    /// Every module that has something in it, by name. `last` makes one more.
    pub(crate) fn modules(&self, last: impl FnOnce(&Self) -> Module) -> Vec<Module> {
        // The rules come first, since the rest has variants for what they turn up.
        let [rules, procedure, playout] = self.rules();
        let (plain, logic) = (Module::plain, Module::logic);
        let mut modules = vec![
            logic("rules", "The rules and actions, a function for each.", rules),
            logic("procedure", "The sequence, card tables and triggers.", procedure),
            logic("playout", "The rules again, with each decision made at random.", playout),
            logic("charts", "The tables and charts, for callers that have no game.", self.charts()),
            logic("state", "The options, and all that changes in play.", self.state()),
            plain("members", "The named things of the game.", self.members()),
            logic("pauses", "Where the rules can be while a game waits.", self.pauses()),
            logic("choices", "What is legal at each decision.", self.choices()),
            plain("game", "A game in progress.", self.game()),
            plain("census", "The cards and pieces, for tools that count them.", self.census()),
            plain("view", "What one side sees of a game.", self.view()),
            plain("action", "What a side can choose.", self.action()),
            logic("constants", "What is the same all through a game.", self.constants()),
            plain("event", "What happens in a game.", self.event()),
            logic("records", "Values that have several parts.", self.records()),
        ];
        modules.retain(|module| !module.items.is_empty());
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
