//! Takes out the loop labels that Rust does not need, and marks parameters that nothing reads.

use std::collections::HashSet;

use proc_macro2::{Ident, TokenStream, TokenTree};
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, FnArg, Lifetime, Pat, Signature};

/// Visits one file.
#[derive(Default)]
pub(crate) struct Labels {
    open: Vec<Open>,
}

/// A loop or a labelled block.
struct Open {
    label: Option<Lifetime>,
    is_loop: bool,
    is_named: bool,
}

impl VisitMut for Labels {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if let Expr::Break(syn::ExprBreak { label, .. })
        | Expr::Continue(syn::ExprContinue { label, .. }) = expr
        {
            if self.open.last().is_some_and(|inner| inner.is_loop && inner.label == *label) {
                *label = None;
            } else if let Some(target) = self.open.iter_mut().rfind(|open| open.label == *label) {
                target.is_named = true;
            }
            return;
        }
        let is_loop = !matches!(expr, Expr::Block(_));
        let name = label(expr).map(|label| label.as_ref().map(|label| label.name.clone()));
        let Some(name) = name.filter(|name| is_loop || name.is_some()) else {
            return visit_mut::visit_expr_mut(self, expr);
        };
        self.open.push(Open { label: name, is_loop, is_named: false });
        visit_mut::visit_expr_mut(self, expr);
        if let (Some(label), Some(Open { is_named: false, .. })) = (label(expr), self.open.pop()) {
            *label = None;
        }
    }

    fn visit_item_fn_mut(&mut self, function: &mut syn::ItemFn) {
        mark_unused(&mut function.sig, &mut function.block);
        visit_mut::visit_item_fn_mut(self, function);
    }

    fn visit_impl_item_fn_mut(&mut self, function: &mut syn::ImplItemFn) {
        mark_unused(&mut function.sig, &mut function.block);
        visit_mut::visit_impl_item_fn_mut(self, function);
    }
}

fn label(expr: &mut Expr) -> Option<&mut Option<syn::Label>> {
    match expr {
        Expr::Block(block) => Some(&mut block.label),
        Expr::ForLoop(each) => Some(&mut each.label),
        Expr::Loop(repeat) => Some(&mut repeat.label),
        Expr::While(repeat) => Some(&mut repeat.label),
        _ => None,
    }
}

fn mark_unused(signature: &mut Signature, body: &mut Block) {
    let mut read = Reads(HashSet::new());
    read.visit_block_mut(body);
    for input in &mut signature.inputs {
        if let FnArg::Typed(typed) = input
            && let Pat::Ident(binding) = &mut *typed.pat
            && !read.0.contains(&binding.ident)
        {
            binding.ident = quote::format_ident!("_{}", binding.ident);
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
