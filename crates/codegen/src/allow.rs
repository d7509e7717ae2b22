//! The lints that an engine allows.
//!
//! The generator's own code should draw none, but the writer's names, sizes and logic can draw
//! almost any, and they must be kept as they are written.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::visit_mut::VisitMut;

/// The arguments of each `allow` on a whole engine, which is a crate or else a module.
pub(crate) fn everywhere(modules: &mut [(&str, syn::File)], is_crate: bool) -> Vec<TokenStream> {
    let mut allowed = vec![
        quote!(clippy::style, reason = "the names are those of the rules"),
        quote! {
            clippy::large_enum_variant, clippy::too_many_arguments, clippy::type_complexity,
            reason = "the rules set the size of things"
        },
    ];
    let mut names = Names { are_ascii: true };
    modules.iter_mut().for_each(|(_, file)| names.visit_file_mut(file));
    if !names.are_ascii {
        // rustc takes these only at the root of a crate.
        let scripts = is_crate
            .then(|| quote!(confusable_idents, mixed_script_confusables, uncommon_codepoints,));
        let reason = "the rules may be in any script";
        allowed.push(quote!(bindings_with_variant_name, #scripts reason = #reason));
    }
    allowed
}

/// For a module that holds the writer's expressions or bounds.
pub(crate) fn logic() -> TokenStream {
    quote! {
        #![allow(
            clippy::all, unreachable_patterns, unused_assignments, unused_comparisons,
            unused_variables, reason = "the logic follows the rules as they are written"
        )]
    }
}

struct Names {
    are_ascii: bool,
}

impl VisitMut for Names {
    fn visit_ident_mut(&mut self, name: &mut Ident) {
        self.are_ascii = self.are_ascii && name.to_string().is_ascii();
    }
}
