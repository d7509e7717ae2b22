//! What the top of an engine exports. Its modules are private, so that they may be rearranged.

use proc_macro2::TokenStream;
use quote::quote;

use super::imports::declared;
use crate::naming::ident;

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
