//! The accessors and the text of a game, which its views have too.

use playsheet_ir::{DomainId, DomainRole, Type, VarId, VarRole};
use proc_macro2::TokenStream;
use quote::quote;

use super::{derives, display};
use crate::body::Base;
use crate::doc::Doc;
use crate::engine::{Engine, Home};
use crate::types::all;

/// What is being read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holder {
    Game,
    View,
}

impl Holder {
    fn state(self) -> TokenStream {
        if self == Holder::Game { quote!(self.state) } else { quote!(self) }
    }
}

impl Engine<'_> {
    /// The type of a cell, as a holder has it.
    pub(super) fn cell_ty(&self, holder: Holder, var: VarId) -> TokenStream {
        let ty = self.ty(&self.program.vars[var].ty);
        match self.hiding(holder, var) {
            Some(wrapper) => quote!(#wrapper<#ty>),
            None => ty,
        }
    }

    /// The enum that stands for a cell which may be hidden.
    pub(super) fn hiding(&self, holder: Holder, var: VarId) -> Option<TokenStream> {
        self.seers(var).filter(|_| holder == Holder::View)?;
        Some(if self.is_pile(var) { quote!(rt::PileView) } else { quote!(rt::Secret) })
    }

    pub(super) fn is_pile(&self, var: VarId) -> bool {
        self.plan.piles.contains(var)
    }

    pub(super) fn accessors(&self, holder: Holder) -> TokenStream {
        let state = holder.state();
        let is_plain = |&var: &VarId| {
            matches!(self.program.vars[var].role, VarRole::State | VarRole::InPlay | VarRole::Pile)
        };
        let plain = self.program.vars.ids().filter(is_plain).map(|var| self.accessor(holder, var));
        let rows = self.tabled().map(|domain| self.row_accessor(holder, domain));
        quote! {
            /// The options that the game was started with.
            #[inline]
            pub fn options(&self) -> Options { #state.options }
            #(#plain)*
            #(#rows)*
        }
    }

    fn accessor(&self, holder: Holder, id: VarId) -> TokenStream {
        let (var, name, indices) =
            (&self.program.vars[id], &self.names.vars[id].public, self.index_names(id));
        let args: Vec<_> = indices.iter().map(|index| quote!(#index)).collect();
        let (mut ty, mut value) =
            (self.cell_ty(holder, id), self.cell(&Base::state(holder.state()), id, &args));
        let mut doc = match var.role {
            VarRole::InPlay => Doc::new("The pieces that have not been removed."),
            _ if self.program.phase == Some(id) => Doc::new("The phase that the game is in."),
            _ if self.program.step == Some(id) => Doc::new("The step that was last entered."),
            _ => self.value_doc(&var.about, &var.ty).at(self.program, var.about.span),
        };
        if self.seers(id).is_some() {
            doc = doc.and(match holder {
                Holder::Game => "It is a secret: show a player only what its `view` gives.",
                Holder::View if self.is_pile(id) => "A side that cannot see it gets its size.",
                Holder::View => "A side that cannot see it gets `Hidden`.",
            });
        }
        let checks: Vec<_> =
            args.iter().zip(&var.indices).filter_map(|(arg, ty)| self.valid(arg, ty)).collect();
        if !checks.is_empty() {
            let valid = all(checks);
            (ty, value) = (quote!(Option<#ty>), quote!(if #valid { Some(#value) } else { None }));
            doc = doc.and("It is `None` if an index is outside its bounds.");
        }
        let types = var.indices.iter().map(|index| self.ty(index));
        quote!(#doc #[inline] pub fn #name(&self #(, #indices: #types)*) -> #ty { #value })
    }

    fn columns(&self, domain: DomainId) -> impl Iterator<Item = VarId> {
        self.plan.columns[domain].iter().copied()
    }

    fn in_play(&self, domain: DomainId) -> Option<VarId> {
        if let DomainRole::Pieces { in_play } = self.program.domains[domain].role {
            Some(in_play)
        } else {
            None
        }
    }

    /// The domains about whose members a game knows something.
    fn tabled(&self) -> impl Iterator<Item = DomainId> {
        self.program.domains.ids().filter(|&domain| {
            self.in_play(domain).is_some()
                || self.columns(domain).any(|var| self.plan.homes[var] != Home::Constant)
        })
    }

    /// Whether a holder's rows of a domain may have gaps.
    fn is_veiled(&self, holder: Holder, domain: DomainId) -> bool {
        self.columns(domain)
            .chain(self.in_play(domain))
            .any(|var| self.hiding(holder, var).is_some())
    }

    fn row_ty(&self, holder: Holder, domain: DomainId) -> &proc_macro2::Ident {
        let names = &self.names.domains[domain];
        if self.is_veiled(holder, domain) { &names.seen_row } else { &names.row }
    }

    fn row_accessor(&self, holder: Holder, domain: DomainId) -> TokenStream {
        let (names, row, base) =
            (&self.names.domains[domain], self.row_ty(holder, domain), Base::state(holder.state()));
        let (name, ty, member) = (&names.accessor, &names.ty, &names.accessor);
        let fields = self.columns(domain).map(|var| {
            let (name, cell) =
                (&self.names.vars[var].public, self.cell(&base, var, &[quote!(#member)]));
            quote!(#name: #cell)
        });
        let in_play = self.in_play(domain).map(|var| {
            let pieces = self.cell(&base, var, &[]);
            match self.hiding(holder, var) {
                Some(_) => quote!(in_play: #pieces.seen().map(|pieces| pieces.contains(#member))),
                None => quote!(in_play: #pieces.contains(#member)),
            }
        });
        let doc = Doc::new(format!("All the columns of one [`{ty}`]."));
        quote! {
            #doc
            #[inline]
            pub fn #name(&self, #member: #ty) -> #row { #row { #(#fields,)* #in_play } }
        }
    }

    /// The structs that the accessors of rows give. A view has its own only if it hides a part.
    pub(super) fn rows(&self, holder: Holder) -> TokenStream {
        let is_own = |&domain: &DomainId| holder == Holder::Game || self.is_veiled(holder, domain);
        let row = |domain| {
            let (row, derives) = (self.row_ty(holder, domain), derives());
            let fields = self.columns(domain).map(|id| {
                let (var, name) = (&self.program.vars[id], &self.names.vars[id].public);
                let (doc, ty) = (self.value_doc(&var.about, &var.ty), self.cell_ty(holder, id));
                quote!(#doc pub #name: #ty)
            });
            let in_play = self.in_play(domain).map(|var| {
                let ty = self.hiding(holder, var).map_or(quote!(bool), |_| quote!(Option<bool>));
                quote! {
                    /// Whether it has not been removed.
                    pub in_play: #ty
                }
            });
            let seen = if holder == Holder::Game { "" } else { ", as one side sees them" };
            let doc = Doc::new(format!(
                "The columns of one [`{}`]{seen}.",
                self.names.domains[domain].ty
            ));
            quote!(#doc #derives #[non_exhaustive] pub struct #row { #(#fields,)* #in_play })
        };
        self.tabled().filter(is_own).map(row).collect()
    }

    pub(super) fn display_cells(&self, holder: Holder) -> TokenStream {
        let state = holder.state();
        let lines = self.shown_vars().map(|id| {
            let (var, name, indices) =
                (&self.program.vars[id], &self.names.vars[id].storage, self.index_names(id));
            let (text, cells) = (&var.about.name, quote!(#state.#name));
            let value = if indices.is_empty() { cells.clone() } else { quote!(value) };
            let line = match (var.role, &var.indices[..]) {
                (VarRole::Column, [Type::Member(_)]) => {
                    quote!(event::CODE.column(f, #(&#indices)*, #text, &#value)?;)
                }
                _ => quote!(event::CODE.cell(f, #text, &[#(&#indices),*], &#value)?;),
            };
            indices.iter().enumerate().rev().fold(line, |inner, (depth, index)| {
                let cells = if depth == 0 { cells.clone() } else { quote!(value) };
                quote!(for (#index, value) in #cells.iter() { #inner })
            })
        });
        let ty = if holder == Holder::Game { quote!(Game) } else { quote!(View) };
        let display = display(&ty, &quote!(#(#lines)* Ok(())));
        quote! {
            /// One `name = value` line for each part that can change.
            #display
        }
    }
}
