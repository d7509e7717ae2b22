//! What `playsheet simulate` needs of an engine: its cards and pieces, and options from numbers.

use playsheet_ir::{DomainRole, EventRole, Id, Type, VarRole};
use proc_macro2::TokenStream;
use quote::quote;

use super::Module;
use crate::code::{Repr, number};
use crate::engine::Engine;

impl Engine<'_> {
    pub(super) fn census(&self) -> TokenStream {
        let program = self.program;
        let has_prose = program.events.values().any(|event| event.role == EventRole::Prose);
        let cards = program.resolved_decks().map(|(id, deck)| {
            let (ty, name) = (&self.names.domains[id].ty, &deck.about.name);
            let id = number(id.index() as i64);
            quote!(for card in #ty::ALL { visit(#id, #name, card.name()); })
        });
        let pieces = program.domains.iter().filter_map(|(id, roster)| {
            let DomainRole::Pieces { in_play } = roster.role else { return None };
            let (ty, name) = (&self.names.domains[id].ty, &roster.about.name);
            let in_play = &self.names.vars[in_play].public;
            Some(quote! {
                for piece in #ty::ALL {
                    visit(#name, piece.name(), Self::#in_play(self).contains(piece));
                }
            })
        });
        let note = self.note();
        quote! {
            #[doc(hidden)]
            impl support::Census for Game {
                #[inline]
                fn has_prose(&self) -> bool { #has_prose }
                #[inline]
                fn note(event: &Event) -> Option<support::Note> { #note }
                fn cards(&self, visit: support::CardVisitor<'_>) { #(#cards)* }
                fn pieces(&self, visit: support::PieceVisitor<'_>) { #(#pieces)* }
            }
        }
    }

    fn note(&self) -> TokenStream {
        let arms = self.program.events.iter().filter_map(|(id, event)| {
            let (name, fields) = (&self.names.events[id].name, &self.names.events[id].fields);
            let rest = (!fields.is_empty()).then(|| quote!({ .. }));
            match event.role {
                EventRole::Card => {
                    let (deck, field) = (number(event.deck()?.index() as i64), &fields[0]);
                    let note = quote!(support::Note::Card { deck: #deck, card: drawn as usize });
                    Some(quote!(Event::#name { #field: drawn, .. } => Some(#note),))
                }
                EventRole::Wasted => {
                    Some(quote!(Event::#name #rest => Some(support::Note::Wasted),))
                }
                EventRole::Prose => Some(quote!(Event::#name #rest => Some(support::Note::Prose),)),
                EventRole::Phase | EventRole::Step | EventRole::Change | EventRole::Story => None,
            }
        });
        let arms: TokenStream = arms.collect();
        if arms.is_empty() { quote!(None) } else { quote!(match *event { #arms _ => None }) }
    }

    /// The module that reads what [`option_words`](crate::option_words) writes.
    pub(crate) fn option_reader(&self) -> Module {
        let options = self.program.vars.iter().filter(|(_, var)| var.role == VarRole::Option);
        let fields = options.map(|(id, var)| {
            let (name, value) = (&self.names.vars[id].storage, self.read(&var.ty));
            quote!(#name: #value)
        });
        let items = quote! {
            impl Options {
                /// The options that these numbers stand for.
                pub fn from_words(words: &[i64]) -> Self {
                    let mut words = words.iter().copied();
                    let mut next = || words.next().unwrap_or(0);
                    Self { #(#fields),* }
                }
            }
        };
        Module::logic("option_reader", "Options that are given as a program runs.", items)
    }

    /// Code that takes a value from `next`.
    fn read(&self, ty: &Type) -> TokenStream {
        match ty {
            Type::Flag => quote!(next() != 0),
            Type::Number { .. } => match Repr::of(ty) {
                Repr::Fixed(_) => quote!(rt::Fixed::from_units(next())),
                _ => quote!(next() as _),
            },
            Type::Length(_) => quote!(rt::Length::um(next())),
            Type::Point => quote!(rt::Point::um(next(), next())),
            Type::Member(domain) => {
                let ty = &self.names.domains[*domain].ty;
                quote!(#ty::ALL[next() as usize])
            }
            Type::Optional(inner) => {
                let inner = self.read(inner);
                quote!(if next() == 0 { None } else { Some(#inner) })
            }
            Type::Set(item) | Type::List(item, _) => {
                let item = self.read(item);
                quote!((0..next()).map(|_| #item).collect())
            }
            Type::Record(record) => {
                let cases = self.program.records[*record].cases.iter().zip(0..);
                let arms = cases.map(|(case, position)| {
                    let fields = case.fields.iter().map(|field| self.read(&field.ty));
                    let (value, position) =
                        (self.record(*record, position, fields), number(position));
                    quote!(#position => #value,)
                });
                let any = self.any_literal(ty).loose();
                quote!(match next() { #(#arms)* _ => #any })
            }
        }
    }
}
