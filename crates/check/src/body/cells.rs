//! Code that treats every cell of a variable alike.

use playsheet_ir::{Expr, Source, Type, Value, VarId, VarRole};

use super::Body;
use crate::checker::{Checker, made_up};

impl Checker<'_> {
    /// Adds bookkeeping with a cell for each of a variable's, of its type unless another is given.
    pub(crate) fn shadow(&mut self, var: VarId, word: &str, doc: &str, ty: Option<Type>) -> VarId {
        let var = &self.program.vars[var];
        let about = made_up(format!("{}_{word}", var.about.name), doc, var.about.span);
        self.add_var(about, VarRole::Internal, var.indices.clone(), ty.unwrap_or(var.ty.clone()))
    }
}

impl Body<'_, '_> {
    /// Makes a cell blank, so that what it held no longer tells equal positions apart.
    pub(crate) fn clear(&mut self, var: VarId, indices: impl Into<Vec<Expr>>) {
        self.set(var, indices, self.cx.blank(&self.cx.program.vars[var].ty));
    }

    /// Adds a parameter for each index of a variable, and reads them.
    pub(crate) fn index_params(&mut self, var: VarId) -> Vec<Expr> {
        let types = self.cx.program.vars[var].indices.clone();
        types.into_iter().map(|ty| self.param(&self.cx.noun(&ty), ty)).collect()
    }

    /// Loops over every cell of a variable, around what `each` emits for its indices.
    pub(crate) fn for_each_cell(&mut self, var: VarId, each: &mut dyn FnMut(&mut Self, Vec<Expr>)) {
        self.for_indices(&self.cx.program.vars[var].indices.clone(), Vec::new(), each);
    }

    /// Loops over the values of some types, each after the indices that are given.
    pub(crate) fn for_indices(
        &mut self,
        types: &[Type],
        mut indices: Vec<Expr>,
        each: &mut dyn FnMut(&mut Self, Vec<Expr>),
    ) {
        let Some((ty, rest)) = types.split_first() else { return each(self, indices) };
        let mut values = self.cx.program.every(ty);
        if let Value::Set(values) = &mut values {
            values.dedup();
        }
        let source = Source::Items(Expr::literal(values, Type::Set(Box::new(ty.clone()))));
        self.for_each(&self.cx.noun(ty), ty.clone(), source, |body, index, _| {
            indices.push(index);
            body.for_indices(rest, indices, each);
        });
    }
}
