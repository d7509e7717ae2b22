//! The cards and pieces of an engine, which `playsheet simulate` counts.

use playsheet_ir::{DomainRole, EventRole, Id};
use proc_macro2::TokenStream;
use quote::quote;

use crate::code::number;
use crate::engine::Engine;

impl Engine<'_> {
    pub(super) fn census(&self) -> TokenStream {
        let program = self.program;
        let has_prose = program.events.values().any(|event| event.role == EventRole::Prose);
        let cards = program.played_decks().map(|(id, deck)| {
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
        let (note, chosen_cards) = (self.note(), self.chosen_cards());
        quote! {
            #[doc(hidden)]
            impl support::Census for Game {
                #[inline]
                fn has_prose(&self) -> bool { #has_prose }
                #[inline]
                fn note(event: &Event) -> Option<support::Note> { #note }
                #chosen_cards
                fn cards(&self, visit: support::CardVisitor<'_>) { #(#cards)* }
                fn pieces(&self, visit: support::PieceVisitor<'_>) { #(#pieces)* }
            }
        }
    }

    fn chosen_cards(&self) -> Option<TokenStream> {
        let visits = self.names.choices.iter().flat_map(|(id, names)| {
            self.program.card_fields(id).map(move |(field, deck)| {
                let (name, field) = (&names.name, &names.fields[field]);
                let deck = number(deck.index() as i64);
                quote! {
                    if let Event::Chose { action: Action::#name { #field: card, .. }, .. } = *event {
                        visit(#deck, card as usize);
                    }
                }
            })
        });
        let visits: TokenStream = visits.collect();
        (!visits.is_empty()).then(|| {
            quote! {
                #[inline]
                fn chosen_cards(event: &Event, visit: &mut impl FnMut(usize, usize)) { #visits }
            }
        })
    }

    fn note(&self) -> TokenStream {
        let arms = self.program.events.iter().filter_map(|(id, event)| {
            let (name, fields) = (&self.names.events[id].name, &self.names.events[id].fields);
            let rest = (!fields.is_empty()).then(|| quote!({ .. }));
            let note = match event.role {
                EventRole::Card => {
                    let (deck, field) = (number(event.deck()?.index() as i64), &fields[0]);
                    let note = quote!(support::Note::Card { deck: #deck, card: drawn as usize });
                    return Some(quote!(Event::#name { #field: drawn, .. } => Some(#note),));
                }
                EventRole::Wasted => quote!(Wasted),
                EventRole::Prose => quote!(Prose),
                _ if self.program.card_done == Some(id) => quote!(CardDone),
                _ if self.program.piece_removed == Some(id) => quote!(Removed),
                EventRole::Phase
                | EventRole::Step
                | EventRole::Change
                | EventRole::Story
                | EventRole::Chart
                | EventRole::Disclosure => {
                    return None;
                }
            };
            Some(quote!(Event::#name #rest => Some(support::Note::#note),))
        });
        let arms: TokenStream = arms.collect();
        if arms.is_empty() { quote!(None) } else { quote!(match *event { #arms _ => None }) }
    }
}
