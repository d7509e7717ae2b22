//! Types and constant values as Rust.

use playsheet_ir::{Range, RecordId, RecordRole, Type, Value, VarId};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

use crate::code::{Code, Int, Repr, number};
use crate::engine::Engine;
use crate::naming::ident;

impl Engine<'_> {
    pub(crate) fn ty(&self, ty: &Type) -> TokenStream {
        match ty {
            Type::Flag | Type::Number { .. } | Type::Length(_) | Type::Member(_) => {
                self.scalar_ty(&Repr::of(ty))
            }
            Type::Point => quote!(rt::Point),
            Type::Optional(inner) => {
                let inner = self.ty(inner);
                quote!(Option<#inner>)
            }
            Type::Set(element) => {
                let universe = self.universe(element);
                quote!(rt::Set<#universe>)
            }
            Type::List(item, capacity) => {
                let (item, capacity) = (self.ty(item), number(*capacity));
                quote!(rt::List<#item, #capacity>)
            }
            Type::Record(record) => self.record_ty(*record).to_token_stream(),
        }
    }

    pub(crate) fn scalar_ty(&self, repr: &Repr) -> TokenStream {
        match repr {
            Repr::Flag => quote!(bool),
            Repr::Int(int) => quote!(#int),
            Repr::Fixed(scale) => {
                let scale = number(*scale);
                quote!(rt::Fixed<#scale>)
            }
            Repr::Length => quote!(rt::Length),
            Repr::Member(domain) => self.names.domains[*domain].ty.to_token_stream(),
            Repr::Optional(_) | Repr::Other => quote!(_),
        }
    }

    pub(crate) fn side_ty(&self) -> &Ident {
        &self.names.domains[self.program.sides].ty
    }

    /// What a set of an index type is a set of.
    pub(crate) fn universe(&self, index: &Type) -> TokenStream {
        let Type::Number { range, scale } = index else { return self.ty(index) };
        let (bits, min, max) = (bits(range.count()), number(range.min), number(range.max));
        if *scale == 1 {
            let int = Int::holding(*range);
            quote!(rt::Numbers<#int, #bits, #min, #max>)
        } else {
            let scale = number(*scale);
            quote!(rt::Fractions<#bits, #scale, #min, #max>)
        }
    }

    /// The type that holds all the cells of a variable, each of type `cell`.
    pub(crate) fn cells_ty(&self, var: VarId, cell: TokenStream) -> TokenStream {
        if let Some(&bits) = self.prepared.planes.get(&var) {
            let key = self.ty(&self.program.vars[var].indices[0]);
            let (count, bits) = (number(self.program.cell_count(var)), number(bits));
            return quote!(support::Planes<#key, #cell, #count, #bits>);
        }
        self.program.vars[var].indices.iter().rev().fold(cell, |inner, index| {
            let (universe, count) = (self.universe(index), number(self.bounds(index).count()));
            quote!(support::Cells<#universe, #inner, #count>)
        })
    }

    /// The raw values of a scalar type.
    pub(crate) fn bounds(&self, ty: &Type) -> Range {
        self.program.bounds(ty).unwrap_or(Range::only(0))
    }

    pub(crate) fn literal(&self, value: &Value, ty: &Type) -> Code {
        if let Type::Optional(inner) = ty {
            if *value == Value::None {
                let inner = self.ty(inner);
                return Code::with_loose(quote!(None::<#inner>), quote!(None), Repr::of(ty));
            }
            return some(&self.literal(value, inner));
        }
        let element = ty.element().unwrap_or(ty);
        match value {
            Value::None => Code::of(quote!(None), ty),
            Value::Scalar(value) => self.scalar(*value, &Repr::of(ty)),
            Value::Point(x, y) => {
                let (x, y) = (self.length(*x), self.length(*y));
                Code::of(quote!(rt::Point::new(#x, #y)), ty)
            }
            Value::Set(held) if held.len() > 1 && self.is_full(held, element) => {
                self.constructed(ty, &quote!(full()))
            }
            Value::Set(held) => {
                let held = held.iter().map(|&value| self.scalar(value, &Repr::of(element)));
                self.collection(held.collect(), ty)
            }
            Value::List(items) => {
                self.collection(items.iter().map(|item| self.literal(item, element)).collect(), ty)
            }
            Value::Record(case, values) => {
                let Type::Record(record) = *ty else { return Code::of(quote!(()), ty) };
                let fields = &self.program.records[record].cases[*case as usize].fields;
                let values = values.iter().zip(fields);
                let values = values.map(|(value, field)| self.literal(value, &field.ty).loose());
                Code::of(self.record(record, *case, values), ty)
            }
        }
    }

    fn is_full(&self, set: &[i64], element: &Type) -> bool {
        // The capacity is a sum over the members, so it is not asked of every small set.
        let count = set.len() as u64;
        count >= self.bounds(element).count() && count == self.program.capacity(element)
    }

    /// The set or list of some elements.
    pub(crate) fn collection(&self, elements: Vec<Code>, ty: &Type) -> Code {
        let loose = elements.iter().map(Code::loose);
        if let (Type::Set(element), false) = (ty, elements.is_empty())
            && element.range().is_none()
        {
            return Code::of(quote!(rt::Set::of([#(#loose),*])), ty);
        }
        let constructor = match (matches!(ty, Type::Set(_)), elements.is_empty()) {
            (true, true) => quote!(EMPTY),
            (true, false) => quote!(from([#(#loose),*])),
            (false, true) => quote!(new()),
            (false, false) => quote!(from_iter([#(#loose),*])),
        };
        self.constructed(ty, &constructor)
    }

    /// A set or list from one of its type's constructors.
    pub(crate) fn constructed(&self, ty: &Type, constructor: &TokenStream) -> Code {
        let (name, arguments) = match ty {
            Type::List(item, capacity) => {
                let (item, capacity) = (self.ty(item), number(*capacity));
                (quote!(rt::List), quote!(#item, #capacity))
            }
            _ => (quote!(rt::Set), self.universe(ty.element().unwrap_or(ty))),
        };
        let typed = quote!(#name::<#arguments>::#constructor);
        Code::with_loose(typed, quote!(#name::#constructor), Repr::Other)
    }

    /// One case of a record, as an expression or a pattern.
    pub(crate) fn record(
        &self,
        record: RecordId,
        case: u32,
        values: impl IntoIterator<Item = TokenStream>,
    ) -> TokenStream {
        let (ty, variant) =
            (self.record_ty(record), &self.names.records[record].cases[case as usize]);
        let name = &variant.name;
        let path = if self.is_enum(record) { quote!(#ty::#name) } else { quote!(#ty) };
        with_fields(&path, &variant.fields, values)
    }

    fn record_ty(&self, record: RecordId) -> &Ident {
        self.records_used.borrow_mut().insert(record);
        &self.names.records[record].ty
    }

    pub(crate) fn is_enum(&self, record: RecordId) -> bool {
        self.program.records[record].role == RecordRole::Kind
    }

    /// Some value of a type, for where Rust needs one and no run of the game reads it.
    pub(crate) fn any_literal(&self, ty: &Type) -> Code {
        self.literal(&self.program.blank(ty), ty)
    }

    /// The value of an `Option` that is known to have one. Nothing in an engine may panic.
    pub(crate) fn known(&self, optional: &TokenStream, ty: &Type) -> TokenStream {
        if ty.range().is_none() && !matches!(ty, Type::Record(_)) {
            return quote!(#optional.unwrap_or_default());
        }
        let any = self.any_literal(ty).loose();
        quote!(#optional.unwrap_or(#any))
    }
}

/// The least type with so many bits.
pub(crate) fn bits(count: u64) -> TokenStream {
    if count <= 128 {
        return ident(&format!("u{}", count.next_power_of_two().max(8))).into_token_stream();
    }
    let words = number(count.div_ceil(64));
    quote!([u64; #words])
}

pub(crate) fn some(value: &Code) -> Code {
    let (loose, repr) = (value.loose(), Repr::Optional(Box::new(value.repr.clone())));
    Code::with_loose(quote!(Some(#value)), quote!(Some(#loose)), repr)
}

/// A struct or a variant with its fields, as an expression or a pattern. Without any it is bare.
pub(crate) fn with_fields<'a>(
    path: &TokenStream,
    names: impl IntoIterator<Item = &'a Ident>,
    values: impl IntoIterator<Item = impl ToTokens>,
) -> TokenStream {
    let fields: Vec<_> =
        names.into_iter().zip(values).map(|(name, value)| quote!(#name: #value)).collect();
    if fields.is_empty() { path.clone() } else { quote!(#path { #(#fields),* }) }
}

/// Whether all of some conditions hold.
pub(crate) fn all(conditions: impl IntoIterator<Item = TokenStream>) -> TokenStream {
    let conditions: Vec<_> = conditions.into_iter().collect();
    if conditions.is_empty() { quote!(true) } else { quote!(#(#conditions)&&*) }
}
