//! What the runtime needs in order to save a game: its title, its fingerprint and its options.

use std::collections::BTreeSet;

use playsheet_ir::RecordId;
use proc_macro2::TokenStream;
use quote::quote;

use super::Module;
use crate::code::number;
use crate::engine::{Engine, Home};

impl Engine<'_> {
    pub(crate) fn saves(&self, fingerprint: &str) -> Module {
        let (title, mut records) = (&self.program.about.name, BTreeSet::new());
        self.vars_in(Home::Option)
            .for_each(|id| self.records_in(&self.program.vars[id].ty, &mut records));
        let parsers = records.into_iter().map(|record| self.parser(record));
        let settings = self.vars_in(Home::Option).map(|id| {
            let (name, field) = (&self.program.vars[id].about.name, &self.names.vars[id].storage);
            quote!((#name, |options| &mut options.#field))
        });
        let late_turns = self.program.late_turns.map(|id| {
            let field = &self.names.vars[id].storage;
            quote!(#[inline] fn notice_turns_late(&mut self) { self.state.#field = true; })
        });
        let items = quote! {
            impl Game {
                /// The game's title.
                pub const TITLE: &'static str = #title;

                /// The fingerprint of the rules, which ignores their comments and layout. A save
                /// that has another was made with other rules.
                pub const FINGERPRINT: &'static str = #fingerprint;
            }

            impl rt::Recordable for Game {
                type Options = Options;
                const TITLE: &'static str = Self::TITLE;
                const FINGERPRINT: &'static str = Self::FINGERPRINT;
                const UNIT: rt::Unit = event::CODE.unit;
                const OPTIONS: &'static [parse::Setting<Options>] = &[#(#settings),*];
                #[inline]
                fn clamp_options(options: Options) -> Options { options.clamped() }
                #[inline]
                fn start(options: Options) -> Self { Self::new(options) }
                #late_turns
            }

            #(#parsers)*
        };
        Module::plain("saves", "What a saved game says of its rules and options.", items)
    }

    fn parser(&self, record: RecordId) -> TokenStream {
        let cases = self.program.records[record].cases.iter().zip(0..).map(|(case, position)| {
            let (name, count) = (&case.about.name, number(case.fields.len()));
            let fields = quote!(parse::fields(written, #name, #count));
            let values = case.fields.iter().map(|_| quote!(parse::next(&mut fields)?));
            let value = self.record(record, position, values);
            match case.fields.is_empty() {
                true => quote!(if #fields.is_some() { return Some(#value); }),
                false => quote!(if let Some(mut fields) = #fields { return Some(#value); }),
            }
        });
        let ty = &self.names.records[record].ty;
        quote! {
            #[doc(hidden)]
            impl parse::Parse for #ty {
                fn parse(written: &str) -> Option<Self> { #(#cases)* None }
            }
        }
    }
}
