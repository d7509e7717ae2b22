//! For each function that can pause, the enum that says where it is.

use playsheet_ir::FunctionId;
use proc_macro2::TokenStream;
use quote::quote;

use super::derives;
use crate::doc::Doc;
use crate::engine::Engine;
use crate::found::{Pause, PauseKind};
use crate::types::{all, with_fields};

impl Engine<'_> {
    pub(super) fn pauses(&self) -> TokenStream {
        let (stop, side) = (&self.names.own.stop, self.side_ty());
        let found = self.found.borrow();
        let enums = found.pauses.iter().map(|(id, pauses)| self.pause_enum(*id, pauses));
        quote! {
            /// Why a rule that can pause has not returned. `At` says where it is.
            pub(crate) type #stop<At> = support::Stop<At, #side, Fault>;
            #(#enums)*
        }
    }

    fn pause_enum(&self, id: FunctionId, pauses: &[Pause]) -> TokenStream {
        let (ty, name) = (&self.pausing(id).1, &self.names.functions[&id].name);
        let (doc, derives) =
            (Doc::new(format!("Where `{name}` is, and the locals that live there.")), derives());
        let variants = pauses.iter().map(|pause| self.pause_variant(pause));
        let question = self.plan.signatures[id].asks.then(|| {
            let (ty, arms) =
                (&self.names.own.question, pauses.iter().filter_map(|pause| self.asked(pause)));
            let arms: Vec<_> = arms.collect();
            let rest = (arms.len() < pauses.len()).then(|| quote!(_ => None,));
            quote! {
                #[inline]
                pub(crate) fn question(self) -> Option<#ty> { match self { #(#arms)* #rest } }
            }
        });
        let checks = pauses.iter().map(|pause| self.valid_pause(pause));
        quote! {
            #doc #derives
            pub(crate) enum #ty { #(#variants),* }

            impl #ty {
                #question
                pub(crate) fn is_valid(self) -> bool { match self { #(#checks)* } }
            }
        }
    }

    fn pause_variant(&self, pause: &Pause) -> TokenStream {
        let types = pause.fields.iter().map(|(_, ty)| self.ty(ty)).collect();
        let callee = if let PauseKind::Call(callee, _) = pause.kind { Some(callee) } else { None };
        let inner = callee.map(|callee| &self.pausing(callee).1).map(|ty| quote!(#ty));
        let (doc, variant) = (&pause.doc, pause.with(&quote!(), types, inner));
        quote!(#doc #variant)
    }

    /// The arm that finds the decision that is waiting at a pause, if one can be.
    fn asked(&self, pause: &Pause) -> Option<TokenStream> {
        match &pause.kind {
            PauseKind::Ask(question, asked) => {
                let (found, ty) = (self.found.borrow(), &self.names.own.question);
                let (name, fields) =
                    (&found.questions[*question].name, &found.questions[*question].fields);
                let question =
                    with_fields(&quote!(#ty::#name), fields.iter().map(|(name, _)| name), asked);
                let pattern = pattern(pause, |index| asked.contains(&pause.fields[index].0));
                Some(quote!(#pattern => Some(#question),))
            }
            PauseKind::Call(callee, at) if self.plan.signatures[*callee].asks => {
                let pattern = pattern(pause, |_| false);
                Some(quote!(#pattern => #at.question(),))
            }
            PauseKind::Call(..) | PauseKind::Step | PauseKind::Join => None,
        }
    }

    fn valid_pause(&self, pause: &Pause) -> TokenStream {
        let inner = match &pause.kind {
            PauseKind::Join => {
                let pattern = pattern(pause, |_| false);
                return quote!(#pattern => false,);
            }
            PauseKind::Call(_, at) => Some(quote!(#at.is_valid())),
            PauseKind::Ask(..) | PauseKind::Step => None,
        };
        let checks = pause.fields.iter().filter_map(|(name, ty)| self.valid(&quote!(#name), ty));
        let pattern = pattern(pause, |index| self.can_stray(&pause.fields[index].1));
        let valid = all(checks.chain(inner));
        quote!(#pattern => #valid,)
    }
}

/// Matches a pause, binding the fields that are wanted and the callee's place.
fn pattern(pause: &Pause, is_wanted: impl Fn(usize) -> bool) -> TokenStream {
    let fields = pause.fields.iter().enumerate();
    let fields =
        fields.map(|(at, (name, _))| if is_wanted(at) { quote!(#name) } else { quote!(_) });
    let inner = if let PauseKind::Call(_, at) = &pause.kind { Some(quote!(#at)) } else { None };
    pause.with(&quote!(Self::), fields.collect(), inner)
}
