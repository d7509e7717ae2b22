//! The top of an engine: its modules as finished syntax trees, and what it exports.

use proc_macro2::TokenStream;
use quote::quote;

use crate::doc::Doc;
use crate::imports::{declared, import};
use crate::items::Module;
use crate::naming::ident;
use crate::tidy::tidy;

/// Each module's name and code.
pub(crate) fn modules(modules: Vec<Module>) -> Vec<(&'static str, syn::File)> {
    let parsed = modules.into_iter().map(|module| {
        let (doc, items) = (Doc::new(module.doc).inner(), module.items);
        let mut file = parse(quote!(#doc #items));
        tidy(&mut file);
        (module.name, file)
    });
    let mut modules: Vec<_> = parsed.collect();
    import(&mut modules);
    modules
}

pub(crate) fn parse(tokens: TokenStream) -> syn::File {
    syn::parse2(tokens.clone())
        .unwrap_or_else(|error| panic!("{error} in generated code: {tokens}"))
}

/// Everything public, at the top. The runtime's names come by a glob, so they give way to the
/// writer's, and follow the runtime's features.
pub(crate) fn exports(modules: &[(&str, syn::File)]) -> TokenStream {
    let mut exports = TokenStream::new();
    for (module, file) in modules {
        let public = file.items.iter().filter_map(declared);
        let public =
            public.filter(|(_, visibility)| matches!(visibility, syn::Visibility::Public(_)));
        let mut names: Vec<_> = public.map(|(name, _)| name).collect();
        names.sort();
        // In a script without case, a chart and its arguments have one name.
        names.dedup();
        let module = ident(module);
        exports.extend(match names[..] {
            [] => quote!(),
            [name] => quote!(pub use self::#module::#name;),
            _ => quote!(pub use self::#module::{#(#names),*};),
        });
    }
    quote! {
        pub use playsheet_runtime as runtime;
        pub use playsheet_runtime::prelude::*;
        #exports
    }
}

/// The arguments of each `allow`: the lints that the rules themselves can set off.
pub(crate) fn allowances() -> [TokenStream; 3] {
    [
        quote! {
            bindings_with_variant_name,
            clippy::disallowed_names,
            clippy::enum_variant_names,
            clippy::len_without_is_empty,
            clippy::should_implement_trait,
            clippy::upper_case_acronyms,
            clippy::wrong_self_convention,
            reason = "the names are those of the rules"
        },
        quote! {
            unreachable_patterns,
            unused_assignments,
            unused_comparisons,
            unused_variables,
            clippy::absurd_extreme_comparisons,
            clippy::almost_swapped,
            clippy::assign_op_pattern,
            clippy::blocks_in_conditions,
            clippy::bool_comparison,
            clippy::collapsible_if,
            clippy::collapsible_match,
            clippy::derivable_impls,
            clippy::double_comparisons,
            clippy::eq_op,
            clippy::erasing_op,
            clippy::identity_op,
            clippy::if_same_then_else,
            clippy::ifs_same_cond,
            clippy::impossible_comparisons,
            clippy::int_plus_one,
            clippy::manual_clamp,
            clippy::manual_find,
            clippy::manual_map,
            clippy::manual_range_contains,
            clippy::manual_range_patterns,
            clippy::manual_swap,
            clippy::manual_unwrap_or,
            clippy::manual_unwrap_or_default,
            clippy::match_like_matches_macro,
            clippy::min_max,
            clippy::modulo_one,
            clippy::needless_bool,
            clippy::needless_bool_assign,
            clippy::needless_ifs,
            clippy::neg_multiply,
            clippy::never_loop,
            clippy::nonminimal_bool,
            clippy::overly_complex_bool_expr,
            clippy::question_mark,
            clippy::redundant_comparisons,
            clippy::single_match,
            clippy::unnecessary_min_or_max,
            reason = "the logic follows the rules as they are written"
        },
        quote! {
            clippy::large_enum_variant,
            clippy::result_large_err,
            clippy::too_many_arguments,
            clippy::type_complexity,
            reason = "the rules set the size of things, and there is no heap to move them to"
        },
    ]
}
