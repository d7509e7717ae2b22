//! Options as plain numbers, for an engine that is compiled once and run with many settings.
//!
//! The compiler writes the numbers, and the engine reads them in the same order.

use playsheet_ir::{Program, Type, Value, VarId, VarRole};
use proc_macro2::TokenStream;
use quote::quote;

use crate::code::{Repr, number};
use crate::engine::Engine;
use crate::items::Module;

/// What `Options::from_words` takes, in a module from [`generate_runner`](crate::generate_runner).
/// Each value is of its option's type; the other options have their defaults.
pub fn option_words(program: &Program, set: &[(VarId, Value)]) -> Vec<i64> {
    let mut words = Vec::new();
    for (id, option) in program.vars.iter().filter(|(_, var)| var.role == VarRole::Option) {
        let value = set.iter().rfind(|(other, _)| *other == id).map(|(_, value)| value);
        let value = value.or_else(|| option.initial.first()?.as_literal());
        write(program, &option.ty, value.expect("an option's default is a literal"), &mut words);
    }
    words
}

fn write(program: &Program, ty: &Type, value: &Value, words: &mut Vec<i64>) {
    if let Type::Optional(inner) = ty {
        words.push((*value != Value::None).into());
        return write(program, inner, value, words);
    }
    match value {
        Value::None => {}
        Value::Scalar(value) => words.push(*value),
        Value::Point(x, y) => words.extend([x, y]),
        Value::Set(held) => {
            words.push(held.len() as i64);
            words.extend(held);
        }
        Value::List(items) => {
            words.push(items.len() as i64);
            items.iter().for_each(|item| write(program, ty.element().unwrap_or(ty), item, words));
        }
        Value::Record(case, values) => {
            let Type::Record(record) = *ty else { return };
            words.push((*case).into());
            let fields = &program.records[record].cases[*case as usize].fields;
            for (field, value) in fields.iter().zip(values) {
                write(program, &field.ty, value, words);
            }
        }
    }
}

impl Engine<'_> {
    /// The module that reads what [`option_words`] writes.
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
