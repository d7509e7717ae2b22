//! The public face of a table, chart or rule whose arguments may be outside their bounds.
//!
//! The rules prove their own arguments in range, so the function itself tests nothing. A caller's
//! are held to their bounds here. A chart always gives a total, so it caps them all.

use playsheet_ir::{Function, FunctionId, Param};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::derives;
use crate::body::Base;
use crate::doc::{Doc, code};
use crate::engine::{Access, Engine, Failure};
use crate::naming::Scope;

impl Engine<'_> {
    pub(super) fn charts(&self) -> TokenStream {
        let is_wrapped =
            |&&id: &&FunctionId| self.plan.signatures[id].is_public && self.needs_checks(id);
        self.plan.functions.iter().filter(is_wrapped).map(|&id| self.chart(id)).collect()
    }

    /// Whether callers outside the rules cannot be given the function as it is.
    pub(super) fn needs_checks(&self, id: FunctionId) -> bool {
        let function = &self.program.functions[id];
        self.names.functions[&id].arguments.is_some()
            || self.plan.signatures[id].access == Access::Options
            || function.params.iter().any(|param| self.can_stray(&function.locals[param.local].ty))
    }

    fn chart(&self, id: FunctionId) -> TokenStream {
        let (function, names) = (&self.program.functions[id], &self.names.functions[&id]);
        let signature = self.plan.signatures[id];
        let mut scope = Scope::reserving("arguments chance log options");
        let params: Vec<_> = (function.params.iter())
            .map(|param| (scope.snake(&function.locals[param.local].name, "value"), param))
            .collect();

        let (mut doc, mut checks, mut args) = (self.public_doc(id), Vec::new(), Vec::new());
        for (name, param) in &params {
            let local = &function.locals[param.local];
            let is_capped = param.capped || names.arguments.is_some();
            let value =
                if names.arguments.is_some() { quote!(arguments.#name) } else { quote!(#name) };
            let bounds = self.bounds_text(&local.ty);
            if let (Some(bounds), None) = (&bounds, &names.arguments) {
                let outside = if is_capped { "counts as the nearest" } else { "is a fault" };
                doc = doc.and(format!("`{name}` is from {bounds}; any other value {outside}."));
            }
            args.push(if is_capped { self.clamped(&value, &local.ty) } else { value.clone() });
            if let Some(valid) = self.valid(&value, &local.ty).filter(|_| !is_capped) {
                let bounds =
                    bounds.map_or("out of range".into(), |bounds| format!("not from {bounds}"));
                let fault =
                    self.fault_at(function.about.span, &format!("`{}` is {bounds}", local.name));
                checks.push(quote!(if !(#valid) { return Err(#fault); }));
            }
        }

        let call = self.call(&Base::clamped_options(), id, args);
        let (failure, call) = match (signature.failure, checks.is_empty()) {
            (Failure::Never, false) => (Failure::Fault, quote!(Ok(#call))),
            (failure, _) => (failure, call),
        };
        let declared: Vec<_> = match &names.arguments {
            Some(ty) => vec![quote!(arguments: #ty)],
            None => {
                params.iter().map(|(name, param)| self.declared(function, name, param)).collect()
            }
        };
        let (receiver, context) = signature.parameters();
        let declared = receiver.into_iter().chain(declared).chain(context);
        let (name, result) = (&names.name, self.result(id, failure));
        let arguments = names.arguments.as_ref().map(|ty| self.arguments(id, ty, &params));
        quote! {
            #arguments
            #doc
            pub fn #name(#(#declared),*) #result { #(#checks)* #call }
        }
    }

    fn declared(&self, function: &Function, name: &Ident, param: &Param) -> TokenStream {
        let ty = self.ty(&function.locals[param.local].ty);
        quote!(#name: #ty)
    }

    /// The struct of a chart's arguments.
    fn arguments(&self, id: FunctionId, ty: &Ident, params: &[(Ident, &Param)]) -> TokenStream {
        let function = &self.program.functions[id];
        let fields = params.iter().map(|(name, param)| {
            let local = &function.locals[param.local];
            let bounds = self.bounds_text(&local.ty).map(|bounds| format!(", from {bounds}"));
            let doc = Doc::new(code(&local.name) + &bounds.unwrap_or_default());
            let field = self.declared(function, name, param);
            quote!(#doc pub #field)
        });
        let defaults = params.iter().map(|(name, param)| {
            let ty = &function.locals[param.local].ty;
            let default = param.default.clone().unwrap_or_else(|| self.program.blank(ty));
            let default = self.literal(&default, ty).loose();
            quote!(#name: #default)
        });
        let chart = &self.names.functions[&id].name;
        let doc = Doc::new(format!(
            "The arguments of [`{chart}()`]. One outside its bounds counts as the nearest inside."
        ));
        let derives = derives();
        quote! {
            #doc #derives
            pub struct #ty { #(#fields),* }

            impl Default for #ty {
                fn default() -> Self { Self { #(#defaults),* } }
            }
        }
    }
}
