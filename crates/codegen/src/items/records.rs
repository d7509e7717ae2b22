//! A struct or an enum for each record that is a kind, or that anything mentions.

use std::collections::BTreeMap;

use playsheet_ir::{Case, Range, Record, RecordId, RecordRole, Type};
use proc_macro2::TokenStream;
use quote::quote;

use super::{bindings, derives, display};
use crate::code::{Code, Int, Repr};
use crate::engine::Engine;

impl Engine<'_> {
    pub(super) fn records(&self) -> TokenStream {
        let mut written = BTreeMap::new();
        self.records_used
            .borrow_mut()
            .extend(self.program.records.ids().filter(|&id| self.is_enum(id)));
        // Writing one record can turn up another.
        loop {
            let mut next = self.records_used.borrow().clone();
            next.retain(|id| !written.contains_key(id));
            if next.is_empty() {
                return written.into_values().collect();
            }
            written.extend(
                next.into_iter().map(|id| (id, self.record_items(id, &self.program.records[id]))),
            );
        }
    }

    fn record_items(&self, id: RecordId, record: &Record) -> TokenStream {
        let names = &self.names.records[id];
        let (ty, doc, derives) = (&names.ty, self.doc(&record.about), derives());
        let is_itemised = record.role == RecordRole::Itemised;
        let definition = if self.is_enum(id) {
            let variants = record.cases.iter().zip(&names.cases).map(|(case, variant)| {
                let (doc, name) = (crate::doc::Doc::of(&case.about), &variant.name);
                let fields = self.fields(&variant.fields, &case.fields, &quote!());
                quote!(#doc #name #fields)
            });
            quote!(pub enum #ty { #(#variants),* })
        } else {
            // The fields of a chart's result are named after labels, so callers use its methods.
            let visibility = if is_itemised { quote!(pub(crate)) } else { quote!(pub) };
            let fields = self.fields(&names.cases[0].fields, &record.cases[0].fields, &visibility);
            let end = fields.is_empty().then(|| quote!(;));
            quote!(pub struct #ty #fields #end)
        };
        let itemised = is_itemised.then(|| self.itemised(id));
        let is_reached = self.records_clamped.borrow().contains(&id);
        let clamped = (is_reached && self.can_stray(&Type::Record(id))).then(|| {
            let arms = self.each_case(id, |case, at, names| {
                let fields = names.iter().zip(&case.fields);
                self.record(
                    id,
                    at,
                    fields.map(|(name, field)| self.clamped(&quote!(#name), &field.ty)),
                )
            });
            quote! {
                /// The nearest value that the rules allow.
                pub(crate) fn clamped(self) -> Self { match self { #arms } }
            }
        });
        let methods = (itemised.is_some() || clamped.is_some())
            .then(|| quote!(impl #ty { #itemised #clamped }));
        let arms = self.each_case(id, |case, _, names| {
            let name = &case.about.name;
            let name = match &case.about.label {
                Some(label) => quote!(if style.prose { #label } else { #name }),
                None => quote!(#name),
            };
            quote!(style.call(f, #name, &[#(&#names),*]))
        });
        let show = if is_itemised {
            let zero = self.scalar(0, &self.amount_repr(id));
            let rows = quote!(self.items().map(|(label, amount)| (label, amount, amount > #zero)));
            quote!(style.modifiers(f, #rows))
        } else {
            quote!(match *self { #arms })
        };
        let display = display(ty, &quote!(fmt::Display::fmt(&event::CODE.of(*self), f)));
        quote! {
            #doc #derives #definition
            #methods
            #[doc(hidden)]
            impl text::Show for #ty {
                fn show(&self, f: &mut fmt::Formatter<'_>, style: text::Style) -> fmt::Result {
                    #show
                }
            }
            #display
        }
    }

    /// An arm for each case, whose value is made from the names of its fields.
    fn each_case(
        &self,
        id: RecordId,
        value: impl Fn(&Case, u32, &[proc_macro2::Ident]) -> TokenStream,
    ) -> TokenStream {
        let cases = self.program.records[id].cases.iter().zip(&self.names.records[id].cases);
        let arms = cases.zip(0..).map(|((case, variant), at)| {
            let names = bindings(&variant.fields);
            let pattern = self.record(id, at, names.iter().map(|name| quote!(#name)));
            let value = value(case, at, &names);
            quote!(#pattern => #value,)
        });
        arms.collect()
    }

    /// What can hold the amount of any row of an itemised record.
    fn amount_repr(&self, id: RecordId) -> Repr {
        let fields = &self.program.records[id].cases[0].fields;
        let ranges = fields.iter().filter_map(|field| field.ty.range());
        match Repr::of(&fields[0].ty) {
            Repr::Int(_) => Repr::Int(Int::holding(ranges.fold(Range::only(0), Range::join))),
            repr => repr,
        }
    }

    fn itemised(&self, id: RecordId) -> TokenStream {
        let (fields, names) =
            (&self.program.records[id].cases[0].fields, &self.names.records[id].cases[0].fields);
        let (total, total_ty) = (&names[0], self.ty(&fields[0].ty));
        let repr = self.amount_repr(id);
        let rows = fields.iter().zip(names).skip(1).map(|(field, name)| {
            let label = field.about.label.as_ref().unwrap_or(&field.about.name);
            let amount = self.convert(Code::of(quote!(self.#name), &field.ty), &repr);
            quote!((#label, #amount))
        });
        let (amount, zero) = (self.scalar_ty(&repr), self.scalar(0, &repr));
        quote! {
            /// What the rows come to.
            pub const fn total(self) -> #total_ty { self.#total }

            /// The label and the amount of each row that made a difference.
            pub fn items(self) -> impl Iterator<Item = (&'static str, #amount)> {
                [#(#rows),*].into_iter().filter(|&(_, amount): &(&str, #amount)| amount != #zero)
            }
        }
    }
}
