//! From tokens to text that a person might have written.
//!
//! The rest of the generator emits code that is always right, and leaves out the `use`s. Each file
//! here is one pass over its syntax trees, and none changes what the code does.

mod exports;
mod imports;
mod labels;
mod print;
mod tidy;
mod unused;

use proc_macro2::TokenStream;
use quote::quote;
use syn::visit_mut::VisitMut;

pub(crate) use self::exports::exports;
use self::imports::import;
use self::labels::Labels;
pub(crate) use self::print::print;
use self::tidy::Tidy;
use self::unused::Unused;
use crate::allow;
use crate::doc::Doc;
use crate::items::Module;

/// Each module's name, and its code ready to print.
pub(crate) fn polish(modules: Vec<Module>) -> Vec<(&'static str, syn::File)> {
    let parsed = modules.into_iter().map(|module| {
        let (doc, items) = (Doc::new(module.doc).inner(), module.items);
        let allowed = module.has_logic.then(allow::logic);
        let mut file = parse(quote!(#doc #allowed #items));
        Labels::default().visit_file_mut(&mut file);
        Unused.visit_file_mut(&mut file);
        Tidy.visit_file_mut(&mut file);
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
