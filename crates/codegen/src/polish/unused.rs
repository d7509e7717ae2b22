//! Marks the parameters that nothing reads, so that rustc does not warn of them.

use std::collections::HashSet;

use proc_macro2::{Ident, TokenStream, TokenTree};
use syn::visit_mut::VisitMut;
use syn::{Block, FnArg, Pat, Signature, Visibility, parse_quote};

/// Visits one file.
pub(super) struct Unused;

impl VisitMut for Unused {
    fn visit_item_fn_mut(&mut self, function: &mut syn::ItemFn) {
        mark(&function.vis, &mut function.sig, &mut function.block);
    }

    fn visit_impl_item_fn_mut(&mut self, function: &mut syn::ImplItemFn) {
        mark(&function.vis, &mut function.sig, &mut function.block);
    }
}

fn mark(visibility: &Visibility, signature: &mut Signature, body: &mut Block) {
    let mut read = Reads(HashSet::new());
    read.visit_block_mut(body);
    for input in signature.inputs.iter_mut().rev() {
        if let FnArg::Typed(typed) = input
            && let Pat::Ident(syn::PatIdent { ident: name, .. }) = &mut *typed.pat
            && !read.0.contains(name)
        {
            // An underscore would show in the documentation of a public function.
            if let Visibility::Public(_) = visibility {
                body.stmts.insert(0, parse_quote!(let _ = #name;));
            } else {
                *name = quote::format_ident!("_{name}");
            }
        }
    }
}

struct Reads(HashSet<Ident>);

impl Reads {
    fn add_all(&mut self, tokens: TokenStream) {
        for token in tokens {
            match token {
                TokenTree::Ident(name) => drop(self.0.insert(name)),
                TokenTree::Group(group) => self.add_all(group.stream()),
                TokenTree::Punct(_) | TokenTree::Literal(_) => {}
            }
        }
    }
}

impl VisitMut for Reads {
    fn visit_expr_path_mut(&mut self, expr: &mut syn::ExprPath) {
        self.0.extend(expr.path.get_ident().cloned());
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        self.add_all(call.tokens.clone());
    }
}
