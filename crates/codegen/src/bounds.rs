//! Holds a value from outside the rules to its type.
//!
//! A Rust integer has more values than the range that it stands for. The rules stay inside their
//! ranges, but an option, an argument or a snapshot may not, and must be capped or refused.

use std::collections::BTreeSet;

use playsheet_ir::{Range, RecordId, Type};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use crate::code::{Code, Int, Repr};
use crate::engine::Engine;

impl Engine<'_> {
    /// Whether the Rust type has values that the type has not.
    pub(crate) fn can_stray(&self, ty: &Type) -> bool {
        match ty {
            Type::Flag | Type::Member(_) | Type::Point | Type::Set(_) => false,
            Type::Number { range, .. } | Type::Length(range) => {
                let (min, max) = limits(ty);
                *range != Range::new(min, max)
            }
            Type::Optional(inner) | Type::List(inner, _) => self.can_stray(inner),
            Type::Record(record) => {
                let cases = &self.program.records[*record].cases;
                cases.iter().flat_map(|case| &case.fields).any(|field| self.can_stray(&field.ty))
            }
        }
    }

    /// The nearest value that is of the type.
    pub(crate) fn clamped(&self, value: &TokenStream, ty: &Type) -> TokenStream {
        if !self.can_stray(ty) {
            return value.clone();
        }
        let inner = |inner| self.clamped(&quote!(value), inner);
        match ty {
            Type::Optional(present) => {
                let clamped = inner(present);
                quote!(#value.map(|value| #clamped))
            }
            Type::List(item, _) => {
                let (clamped, ty) = (inner(item), self.ty(ty));
                quote!(#value.into_iter().map(|value| #clamped).collect::<#ty>())
            }
            Type::Number { range, .. } | Type::Length(range) => {
                let (min, max) = limits(ty);
                let held = Code::of(value, ty);
                self.capped(&held, Range::new(min, max), *range).into_token_stream()
            }
            Type::Record(_) => {
                self.records_in(ty, &mut self.records_clamped.borrow_mut());
                quote!(#value.clamped())
            }
            Type::Flag | Type::Member(_) | Type::Point | Type::Set(_) => value.clone(),
        }
    }

    /// Stops a value that lies in `from` at the bounds of `to`, which its form can hold.
    pub(crate) fn capped(&self, value: &Code, from: Range, to: Range) -> Code {
        let bound = |bound| self.scalar(bound, &value.repr).loose();
        let (min, max) = (bound(to.min), bound(to.max));
        let tokens = match (from.min < to.min, from.max > to.max) {
            (true, true) => quote!(#value.clamp(#min, #max)),
            (true, false) => quote!(#value.max(#min)),
            (false, true) => quote!(#value.min(#max)),
            (false, false) => return value.clone(),
        };
        Code::new(tokens, value.repr.clone())
    }

    /// Whether a value is of the type, unless it must be.
    pub(crate) fn valid(&self, value: &TokenStream, ty: &Type) -> Option<TokenStream> {
        if !self.can_stray(ty) {
            return None;
        }
        let inner = |inner| self.valid(&quote!(value), inner);
        Some(match ty {
            Type::Optional(present) => {
                let valid = inner(present);
                quote!(#value.is_none_or(|value| #valid))
            }
            Type::List(item, _) => {
                let valid = inner(item);
                quote!(#value.into_iter().all(|value| #valid))
            }
            Type::Number { range, .. } | Type::Length(range) => {
                let bound = |bound| self.scalar(bound, &Repr::of(ty)).loose();
                let (min, max) = (bound(range.min), bound(range.max));
                if range.min == range.max {
                    quote!((#value == #max))
                } else if range.min == limits(ty).0 {
                    quote!((#value <= #max))
                } else {
                    quote!((#min..=#max).contains(&#value))
                }
            }
            Type::Record(_) => {
                let clamped = self.clamped(value, ty);
                quote!((#clamped == #value))
            }
            Type::Flag | Type::Member(_) | Type::Point | Type::Set(_) => return None,
        })
    }

    /// The bounds of a number or a length as the rules write them, if it has any to speak of.
    pub(crate) fn bounds_text(&self, ty: &Type) -> Option<String> {
        let range = ty.required().range().filter(|&range| range != Range::LENGTH)?;
        let show = |units| match ty.required() {
            Type::Number { scale, .. } => {
                playsheet_runtime::support::text::Decimal { units, scale: *scale }.to_string()
            }
            _ => playsheet_runtime::Length::um(units).display(self.unit()).to_string(),
        };
        Some(format!("{} to {}", show(range.min), show(range.max)))
    }

    /// Adds the records that a value of a type is made of.
    pub(crate) fn records_in(&self, ty: &Type, found: &mut BTreeSet<RecordId>) {
        if let Type::Record(record) = *ty.required()
            && found.insert(record)
        {
            let fields = self.program.records[record].cases.iter().flat_map(|case| &case.fields);
            fields.for_each(|field| self.records_in(&field.ty, found));
        }
    }

    fn unit(&self) -> playsheet_runtime::Unit {
        match self.program.unit {
            playsheet_ir::Unit::Millimetres => playsheet_runtime::Unit::Millimetres,
            playsheet_ir::Unit::Centimetres => playsheet_runtime::Unit::Centimetres,
            playsheet_ir::Unit::Inches => playsheet_runtime::Unit::Inches,
        }
    }
}

/// The least and the greatest raw value of the Rust type for a number or a length.
fn limits(ty: &Type) -> (i64, i64) {
    let int = if let Repr::Int(int) = Repr::of(ty) { int } else { Int::I64 };
    (int.range().min, int.range().max)
}
