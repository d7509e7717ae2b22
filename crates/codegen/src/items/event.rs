//! `Event`, and the module that it shares with dice and faults.

use playsheet_ir::{Event, Phrase, Unit};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::{bindings, derives, display};
use crate::doc::{Doc, escape};
use crate::engine::Engine;
use crate::naming::Variant;
use crate::types::with_fields;

impl Engine<'_> {
    pub(super) fn event(&self) -> TokenStream {
        let events = || self.program.events.values().zip(self.names.events.values());
        let variants = events().map(|(event, names)| {
            let doc = Doc::new(template(event, &names.fields)).then(Doc::said(&event.about));
            let (doc, name) = (doc.at(self.program, event.about.span), &names.name);
            let fields = self.fields(&names.fields, &event.fields, &quote!());
            quote!(#doc #name #fields)
        });
        let arms = events().map(|(event, names)| sentence(event, names));
        let (own_variants, own_arms): (Vec<_>, Vec<_>) = self.own_events().into_iter().unzip();
        let display = display(&quote!(Event), &quote!(match *self { #(#own_arms)* #(#arms)* }));
        let unit = match self.program.unit {
            Unit::Millimetres => quote!(rt::Unit::Millimetres),
            Unit::Centimetres => quote!(rt::Unit::Centimetres),
            Unit::Inches => quote!(rt::Unit::Inches),
        };
        let phrases = || self.program.events.values().flat_map(|event| &event.sentence);
        let prose = phrases().any(|phrase| matches!(phrase, Phrase::Field(_))).then(|| {
            quote! {
                /// Writes values as a sentence says them.
                const PROSE: text::Style = text::Style::prose(#unit);
            }
        });
        let (derives, dice, drawn, fault) =
            (derives(), self.dice(), self.drawn_enum(), self.fault_struct());
        quote! {
            /// Writes values as the rules do.
            pub(crate) const CODE: text::Style = text::Style::code(#unit);
            #prose

            /// Something that happened. It displays as a sentence.
            #derives
            #[non_exhaustive]
            pub enum Event { #(#own_variants,)* #(#variants),* }
            #display
            #dice
            #drawn
            #fault
        }
    }

    /// The events that the engine logs by itself, each with the arm that displays it.
    fn own_events(&self) -> Vec<(TokenStream, TokenStream)> {
        let (side, choice, die) = (self.side_ty(), &self.names.own.choice, &self.names.own.die);
        let chose = quote! {
            /// A side made a choice.
            Chose {
                /// Who chose.
                side: #side,
                /// What it chose.
                action: Action,
            }
        };
        let in_secret = quote! {
            /// What the other sides learn of a secret choice.
            ChoseInSecret {
                /// Who chose.
                side: #side,
                /// What kind of action it chose, if they may know that much.
                choice: Option<#choice>,
            }
        };
        let rolled = quote! {
            /// Dice were thrown.
            Rolled {
                /// Which dice.
                die: #die,
                /// What they showed, and what was made of it.
                rolled: rt::Rolled,
            }
        };
        let ended = quote! {
            /// The game is over.
            Ended {
                /// How it ended.
                outcome: Outcome,
            }
        };
        let secret = quote!(story::chose_in_secret(f, side.label(), choice.map(#choice::name)));
        let throw = quote!(story::rolled(f, die.name(), &rolled, |face| die.label(face)));
        let has_dice = !self.found.borrow().dice.list.is_empty();
        let events = [
            Some((
                chose,
                quote!(Self::Chose { side, action } => story::chose(f, side.label(), &action),),
            )),
            self.has_secrets()
                .then(|| (in_secret, quote!(Self::ChoseInSecret { side, choice } => #secret,))),
            has_dice.then(|| (rolled, quote!(Self::Rolled { die, rolled } => #throw,))),
            Some((
                ended,
                quote!(Self::Ended { outcome } => story::ended(f, &outcome, #side::label),),
            )),
        ];
        events.into_iter().flatten().collect()
    }
}

/// An event's sentence, with the names of its fields in their places.
fn template(event: &Event, fields: &[Ident]) -> String {
    let phrases = event.sentence.iter().map(|phrase| match phrase {
        Phrase::Text(text) => text.clone(),
        Phrase::Field(field) => format!("{{{}}}", fields[*field]),
    });
    format!("\"{}\"", escape(&phrases.collect::<String>()))
}

/// The arm that displays an event.
fn sentence(event: &Event, names: &Variant) -> TokenStream {
    let (mut text, mut args) = (String::new(), Vec::new());
    let bindings = bindings(&names.fields);
    for phrase in &event.sentence {
        match phrase {
            Phrase::Text(words) => text += &words.replace('{', "{{").replace('}', "}}"),
            Phrase::Field(field) => {
                text += "{}";
                args.push(&bindings[*field]);
            }
        }
    }
    let patterns =
        bindings.iter().map(|name| if args.contains(&name) { quote!(#name) } else { quote!(_) });
    let name = &names.name;
    let pattern = with_fields(&quote!(Self::#name), &names.fields, patterns);
    quote!(#pattern => write!(f, #text #(, PROSE.of(#args))*),)
}
