//! `Options`, and the state: a field for each variable that is stored.

use playsheet_ir::{Type, VarId};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::derives;
use crate::body::{Base, Body};
use crate::doc::Doc;
use crate::engine::{Engine, Home};
use crate::types::all;

impl Engine<'_> {
    pub(super) fn state(&self) -> TokenStream {
        let (ty, options, derives) = (&self.names.own.state, self.options(), derives());
        let (memos, stored): (Vec<_>, Vec<_>) =
            self.vars_in(Home::State).partition(|var| self.program.memos.contains(var));
        let memo_names = memos.iter().map(|&var| &self.names.vars[var].storage);
        let memos = memos.iter().map(|&var| self.memo_field(var));
        let names: Vec<_> = stored.iter().map(|&var| &self.names.vars[var].storage).collect();
        let docs = stored.iter().map(|&var| Doc::said(&self.program.vars[var].about));
        let types =
            stored.iter().map(|&var| self.cells_ty(var, self.ty(&self.program.vars[var].ty)));
        let values = stored.iter().map(|&var| self.first_cells(var));
        let ranges = stored.iter().filter_map(|&var| self.valid_cells(var));
        let rules = self.program.validate.map(|id| self.holds(id));
        let options_valid = quote!(self.options == self.options.clamped());
        let valid = all([options_valid].into_iter().chain(ranges).chain(rules));
        let setters = stored
            .iter()
            .filter(|&&var| self.plan.written.contains(var))
            .filter_map(|&var| self.setter(var));
        quote! {
            #options

            /// All that a game is, but for where its rules have paused.
            #derives
            pub(crate) struct #ty {
                pub(crate) options: Options,
                #(#docs pub(crate) #names: #types,)*
                #(#memos,)*
            }

            impl #ty {
                #[inline]
                pub(crate) fn new(options: Options) -> Self {
                    Self { options, #(#names: #values,)* #(#memo_names: support::Memo(None),)* }
                }

                /// Whether a state that was loaded is one that a game could be in.
                pub(crate) fn is_valid(&self) -> bool { #valid }

                #(#setters)*
            }
        }
    }

    fn memo_field(&self, id: VarId) -> TokenStream {
        let (var, name) = (&self.program.vars[id], &self.names.vars[id].storage);
        let (doc, ty) = (Doc::said(&var.about), self.ty(var.ty.required()));
        quote!(#doc #[cfg_attr(feature = "serde", serde(skip))] pub(crate) #name: support::Memo<#ty>)
    }

    fn options(&self) -> TokenStream {
        let ids: Vec<_> = self.vars_in(Home::Option).collect();
        let vars = || ids.iter().map(|&id| &self.program.vars[id]);
        let names: Vec<_> = ids.iter().map(|&id| &self.names.vars[id].storage).collect();
        let docs =
            vars().map(|var| self.value_doc(&var.about, &var.ty).at(self.program, var.about.span));
        let types = vars().map(|var| self.ty(&var.ty));
        let defaults = ids.iter().map(|&id| Body::initial(self, Base::options(), id, 0));
        let clamped =
            vars().zip(&names).map(|(var, name)| self.clamped(&quote!(self.#name), &var.ty));
        let derives = derives();
        quote! {
            /// What is fixed when a game starts.
            #derives
            pub struct Options { #(#docs pub #names: #types),* }

            impl Default for Options {
                #[inline]
                fn default() -> Self { Self { #(#names: #defaults),* } }
            }

            impl Options {
                /// The nearest options that the rules allow.
                #[inline]
                #[must_use]
                pub fn clamped(self) -> Self { Self { #(#names: #clamped),* } }
            }
        }
    }

    fn first_cells(&self, id: VarId) -> TokenStream {
        let (var, base) = (&self.program.vars[id], Base::owned_options());
        let store = match self.prepared.planes.contains_key(&id) {
            true => quote!(support::Planes),
            false => quote!(support::Cells),
        };
        if let [_] = var.initial[..] {
            let value = Body::initial(self, base, id, 0);
            return var.indices.iter().fold(value, |inner, _| quote!(#store::filled(#inner)));
        }
        let indices = self.index_names(id);
        let is_uniform = var.initial.iter().all(|value| *value == var.initial[0]);
        let cells = |inner, index: &Ident| match is_uniform {
            true => quote!(#store::filled(#inner)),
            false => quote!(#store::from_fn(|#index| #inner)),
        };
        indices.iter().rev().fold(self.lookup(id, &indices, &base), cells)
    }

    fn valid_cells(&self, id: VarId) -> Option<TokenStream> {
        let (var, name) = (&self.program.vars[id], &self.names.vars[id].storage);
        let Some((_, inner)) = var.indices.split_first() else {
            return self.valid(&quote!(self.#name), &var.ty);
        };
        let valid = self.valid(&quote!(cell), &var.ty)?;
        let valid = inner.iter().fold(valid, |valid, _| quote!(cell.all(|cell| #valid)));
        Some(quote!(self.#name.all(|cell| #valid)))
    }

    /// Whether a function without parameters says yes.
    fn holds(&self, id: playsheet_ir::FunctionId) -> TokenStream {
        let call = self.call(&Base::state(quote!(self)), id, Vec::new());
        match self.plan.signatures[id].failure {
            crate::engine::Failure::Never => call,
            _ => quote!(#call == Ok(true)),
        }
    }

    /// The method that stores into a variable whose changes are logged.
    fn setter(&self, id: VarId) -> Option<TokenStream> {
        let (var, base) = (&self.program.vars[id], Base::state(quote!(self)));
        let (event, names) =
            (&self.program.events[var.announce?], &self.names.events[var.announce?]);
        let indices = self.index_names(id);
        let args: Vec<_> = indices.iter().map(|index| quote!(#index)).collect();
        let (name, cell) = (&self.names.vars[id].setter, self.cell(&base, id, &args));
        let types: Vec<&Type> = var.indices.iter().chain([&var.ty]).collect();
        let params: Vec<_> = args.iter().cloned().chain([quote!(value)]).collect();
        let fields = (params.iter().zip(&types).zip(&event.fields))
            .map(|((param, ty), field)| self.as_type(crate::code::Code::of(param, ty), &field.ty));
        let variant = &names.name;
        let event = crate::types::with_fields(&quote!(Event::#variant), &names.fields, fields);
        let tell = match self.seers(id) {
            None => quote!(log.tell(|| #event)),
            Some(seers) => {
                let sides = self.side_bits(&self.call(&base, seers, args));
                quote!(log.tell_some(|| (#event, rt::Audience::Only(#sides))))
            }
        };
        let types = types.iter().map(|ty| self.ty(ty));
        let storage = &self.names.vars[id].storage;
        let replace = match self.prepared.planes.contains_key(&id) {
            true => quote!(self.#storage.replace(#(#indices)*, value)),
            false => quote!(mem::replace(&mut #cell, value)),
        };
        let silenced =
            self.program.silencer(id).map(|flag| self.cell(&base, flag, &[])).into_iter();
        Some(quote! {
            #[inline]
            pub(crate) fn #name(&mut self #(, #params: #types)*, log: &mut impl rt::Log<Event>) {
                if #replace != value #(&& !#silenced)* {
                    #tell;
                }
            }
        })
    }
}
