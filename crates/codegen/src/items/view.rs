//! `View`: a copy of what one side may see, in types that have no room for the rest.

use playsheet_ir::VarId;
use proc_macro2::TokenStream;
use quote::quote;

use super::access::Holder;
use super::derives;
use crate::body::Base;
use crate::engine::Engine;

impl Engine<'_> {
    pub(super) fn view(&self) -> TokenStream {
        let fields = self.shown_vars().map(|var| {
            let (name, cell) = (&self.names.vars[var].storage, self.cell_ty(Holder::View, var));
            let ty = self.cells_ty(var, cell);
            quote!(pub(crate) #name: #ty)
        });
        let (derives, accessors) = (derives(), self.accessors(Holder::View));
        let (display, rows) = (self.display_cells(Holder::View), self.rows(Holder::View));
        quote! {
            /// What one side can see of a [`Game`](super::Game). It holds nothing else.
            #derives
            pub struct View {
                pub(crate) options: Options,
                #(#fields,)*
            }

            impl View { #accessors }
            #display
            #rows
        }
    }

    /// The body of `Game::view`.
    pub(super) fn view_body(&self) -> TokenStream {
        let is_shadowed = self.shown_vars().any(|var| self.shadow(var).is_some());
        let kept_out = self.program.in_branch.filter(|_| is_shadowed).map(|flag| {
            let flag = self.cell(&Base::state(quote!(state)), flag, &[]);
            quote!(let kept_out = #flag && self.turn() != Some(Turn::Decide(viewer));)
        });
        let fields = self.shown_vars().map(|var| {
            let (name, cells) = (&self.names.vars[var].storage, self.seen_cells(var));
            quote!(#name: #cells)
        });
        quote! {
            let state = &self.state;
            #kept_out
            View { options: state.options, #(#fields),* }
        }
    }

    /// What stands for a variable while another side's private branch runs.
    fn shadow(&self, var: VarId) -> Option<VarId> {
        self.program.in_branch.and(self.program.vars[var].before_branch)
    }

    fn seen_cells(&self, var: VarId) -> TokenStream {
        let base = Base::state(quote!(state));
        if self.seers(var).is_none() && self.shadow(var).is_none() {
            return self.cell(&base, var, &[]);
        }
        let indices = self.index_names(var);
        let args: Vec<_> = indices.iter().map(|index| quote!(#index)).collect();
        let mut cell = self.cell(&base, var, &args);
        if let Some(shadow) = self.shadow(var).map(|shadow| self.cell(&base, shadow, &args)) {
            cell = quote!((if kept_out { #shadow } else { #cell }));
        }
        if let Some((seers, wrapper)) = self.seers(var).zip(self.hiding(Holder::View, var)) {
            let (seers, count) =
                (self.call(&base, seers, args), self.is_pile(var).then(|| quote!((#cell.len()))));
            let (seen, hidden) = (quote!(#wrapper::Seen(#cell)), quote!(#wrapper::Hidden #count));
            cell = quote!(if #seers.contains(viewer) { #seen } else { #hidden });
        }
        indices
            .iter()
            .rev()
            .fold(cell, |inner, index| quote!(support::Cells::from_fn(|#index| #inner)))
    }
}
