//! `Fault`. Its causes are private, since they are whatever the compiler could not rule out.

use proc_macro2::TokenStream;
use quote::quote;

use super::{derives, display};
use crate::code::number;
use crate::doc::{Doc, escape};
use crate::engine::Engine;

impl Engine<'_> {
    pub(super) fn fault_struct(&self) -> TokenStream {
        let cause = &self.names.own.cause;
        let mut faults = self.found.borrow().faults.list.clone();
        faults.sort_by_key(|((line, _), _)| *line);
        let names: Vec<_> = faults.iter().map(|(_, name)| name).collect();
        let lines = faults.iter().map(|((line, _), _)| number(*line));
        let messages: Vec<_> = faults.iter().map(|((_, message), _)| message).collect();
        let docs = messages.iter().map(|message| Doc::new(escape(message)));
        let body = quote!(story::fault(f, self.message(), self.line()));
        let (derives, display) = (derives(), display(&quote!(Fault), &body));
        quote! {
            /// Something that the rules did not allow for. It ends a game.
            #derives
            #[cfg_attr(feature = "serde", serde(transparent))]
            pub struct Fault(pub(crate) #cause);

            #derives
            pub(crate) enum #cause { #(#docs #names),* }

            impl Fault {
                /// The line of the rules where it happened.
                pub const fn line(self) -> u32 {
                    match self.0 { #(#cause::#names => #lines,)* }
                }

                /// What happened.
                pub const fn message(self) -> &'static str {
                    match self.0 { #(#cause::#names => #messages,)* }
                }
            }
            #display
            impl core::error::Error for Fault {}
        }
    }
}
