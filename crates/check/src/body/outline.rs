//! Lowers part of a function as a function of its own, to be run elsewhere or later.

use playsheet_ir::{About, Expr, FunctionId, FunctionRole, Param, walk_stmts};
use playsheet_syntax::ast::Name;
use rustc_hash::FxHashSet;

use super::{Binding, Body, as_local};
use crate::checker::Lowered;

/// A function, and the values from around it that it takes, with their names.
pub(crate) struct Outlined {
    pub function: FunctionId,
    pub captured: Vec<(Name, Expr)>,
}

impl Outlined {
    pub(crate) fn args(&self) -> Vec<Expr> {
        self.captured.iter().map(|(_, value)| value.clone()).collect()
    }
}

impl<'a> Body<'_, 'a> {
    /// The code sees the names that are in scope here, but cannot assign them.
    pub(crate) fn outline(
        &mut self,
        about: About,
        lower: impl FnOnce(&mut Body<'_, 'a>) -> Lowered<()>,
    ) -> Lowered<Outlined> {
        let mut seen = FxHashSet::default();
        let names = self.names_in_scope().iter().filter(|name| seen.insert(*name));
        let visible: Vec<_> = names
            .filter_map(|text| {
                let (binding, span) = self.lookup(text)?;
                let value = match binding {
                    Binding::Fixed(local) | Binding::Mutable { local, .. } => Some(self.get(local)),
                    Binding::Kept(_)
                    | Binding::Member(..)
                    | Binding::Varied(_)
                    | Binding::Broken => None,
                };
                Some((Name { text: text.clone(), span }, binding, value))
            })
            .collect();

        let mut inner = Body::new(self.cx, &self.name, self.span);
        let mut offered = Vec::new();
        for (name, binding, value) in visible {
            match value {
                Some(value) => {
                    offered.push((inner.named_local(&name, value.ty.clone()), name, value))
                }
                None => inner.bind(&name, binding),
            }
        }
        lower(&mut inner)?;

        let mut read = FxHashSet::default();
        walk_stmts(&inner.out, &mut |stmt| {
            stmt.exprs(&mut |expr| expr.walk(&mut |part| read.extend(as_local(part))));
        });
        offered.retain(|(local, ..)| read.contains(local));
        inner.params = offered
            .iter()
            .map(|&(local, ..)| Param { local, default: None, capped: false })
            .collect();
        let revived = std::mem::take(&mut inner.revived);
        let function = inner.finish(about, FunctionRole::Internal, None);
        offered
            .iter()
            .filter(|(local, ..)| revived.contains(local))
            .for_each(|(.., value)| self.revive(value));
        Ok(Outlined {
            function,
            captured: offered.into_iter().map(|(_, name, value)| (name, value)).collect(),
        })
    }
}
