//! Takes out the loop labels that Rust does not need.

use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Lifetime};

/// Visits one file.
#[derive(Default)]
pub(super) struct Labels {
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
