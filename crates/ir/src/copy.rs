//! Copies of code. Each local is introduced only once, so a copy needs locals of its own.

use std::collections::BTreeMap;

use crate::{Arena, Expr, ExprKind, Fold, Local, LocalId, Offer, Place, Reduce, Type};

impl Expr {
    /// Gives the expression new locals for those that it introduces.
    pub fn renew_locals(&mut self, locals: &mut Arena<LocalId, Local>) {
        let mut copies = BTreeMap::new();
        self.walk_mut(&mut |part| {
            let Some(local) = part.introduced_mut() else { return };
            *local = *copies.entry(*local).or_insert_with(|| locals.push(locals[*local].clone()));
        });
        self.walk_mut(&mut |part| {
            if let ExprKind::Read(Place::Local(local)) = &mut part.kind {
                *local = copies.get(local).copied().unwrap_or(*local);
            }
        });
    }
}

impl Offer {
    /// Whether the offer has a legal action, as an expression that can stand beside it.
    pub fn is_available(&self, locals: &mut Arena<LocalId, Local>) -> Expr {
        let any = self.args.iter().rev().fold(self.guard.clone(), |filter, (binder, source)| {
            let fold =
                Fold { binder: *binder, source: source.clone(), filter, reduce: Reduce::Any };
            Some(Expr { kind: ExprKind::Fold(Box::new(fold)), ty: Type::Flag })
        });
        let mut any = any.unwrap_or(Expr::flag(true));
        any.renew_locals(locals);
        any
    }
}
