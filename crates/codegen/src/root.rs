//! The top of an engine: its modules as finished syntax trees, and what it exports.

use proc_macro2::TokenStream;
use quote::quote;

use crate::allow;
use crate::doc::Doc;
use crate::imports::{declared, import};
use crate::items::Module;
use crate::naming::ident;
use crate::tidy::tidy;

/// Each module's name and code.
pub(crate) fn modules(modules: Vec<Module>) -> Vec<(&'static str, syn::File)> {
    let parsed = modules.into_iter().map(|module| {
        let (doc, items) = (Doc::new(module.doc).inner(), module.items);
        let allowed = module.has_logic.then(allow::logic);
        let mut file = parse(quote!(#doc #allowed #items));
        tidy(&mut file);
        (module.name, file)
    });
    let mut modules: Vec<_> = parsed.collect();
    import(&mut modules);
    modules
}

pub(crate) fn parse(tokens: TokenStream) -> syn::File {
    // While a copy exists, parsing must clone the tokens instead of taking them.
    let shown = if cfg!(debug_assertions) { tokens.clone() } else { TokenStream::new() };
    syn::parse2(tokens).unwrap_or_else(|error| panic!("{error} in generated code: {shown}"))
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
