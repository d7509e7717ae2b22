//! `Die` and `Drawn`, with a variant for each die and each kind of outcome that the rules use.

use playsheet_ir::Type;
use proc_macro2::TokenStream;
use quote::quote;

use super::{derives, display};
use crate::code::number;
use crate::doc::{Doc, code};
use crate::engine::Engine;

impl Engine<'_> {
    pub(super) fn dice(&self) -> Option<TokenStream> {
        let found = self.found.borrow();
        let (dice, names): (Vec<_>, Vec<_>) =
            found.dice.list.iter().map(|(die, name)| (die, name)).unzip();
        let (ty, derives) = (&self.names.own.die, derives());
        let docs = dice.iter().map(|die| Doc::new(code(&die.name)));
        let texts = dice.iter().map(|die| &die.name);
        let faces = dice.iter().map(|die| die.faces.iter().map(|&face| number(face)));
        let faces = faces.map(|faces| quote!(&[#(#faces),*]));
        let labels = dice.iter().map(|die| {
            let Type::Member(domain) = die.ty else { return quote!(None) };
            let ty = &self.names.domains[domain].ty;
            quote!(#ty::ALL.get(face as usize).map(|face| face.label()))
        });
        (!dice.is_empty()).then(|| {
            quote! {
                /// A kind of die.
                #derives
                #[non_exhaustive]
                pub enum #ty { #(#docs #names),* }

                impl #ty {
                    /// Its name, as the rules write it.
                    pub const fn name(self) -> &'static str {
                        match self { #(Self::#names => #texts,)* }
                    }

                    /// Its faces. A named face is given by its number, from 0.
                    #[inline]
                    pub const fn faces(self) -> &'static [i64] {
                        match self { #(Self::#names => #faces,)* }
                    }

                    /// What sentences call a face, if the faces have names.
                    pub fn label(self, face: i64) -> Option<&'static str> {
                        match self { #(Self::#names => #labels,)* }
                    }
                }
            }
        })
    }

    pub(super) fn drawn_enum(&self) -> TokenStream {
        let found = self.found.borrow();
        let names: Vec<_> = found.drawn.list.iter().map(|(_, name)| name).collect();
        let types = found.drawn.list.iter().map(|(repr, _)| self.scalar_ty(repr));
        let docs = names.iter().map(|name| format!(" A value of `{name}`."));
        let arms = quote! {
            Self::Number(number) => fmt::Display::fmt(&number, f),
            #(Self::#names(value) => fmt::Display::fmt(&CODE.of(value), f),)*
        };
        let arms = if names.is_empty() {
            quote!(let Self::Number(number) = *self; fmt::Display::fmt(&CODE.of(number), f))
        } else {
            quote!(match *self { #arms })
        };
        let (derives, display) = (derives(), display(&quote!(Drawn), &arms));
        quote! {
            /// One outcome of chance.
            #derives
            #[non_exhaustive]
            pub enum Drawn {
                /// A whole number, such as the face of a die.
                Number(i64),
                #(#[doc = #docs] #names(#types)),*
            }
            #display
        }
    }
}
