//! The names that one function gives to things.

use playsheet_ir::{DomainId, Expr, ExprKind, Local, LocalId, Param, Place, StmtKind, Type, VarId};
use playsheet_source::{Span, folded};
use playsheet_syntax::ast::Name;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Body;

/// What a local name stands for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Binding {
    /// A value that stays as it is.
    Fixed(LocalId),
    /// A `let` with a declared type, which can be assigned again.
    Mutable { local: LocalId, capped: bool },
    /// A `let` in an example, which outlives the function of its line.
    Kept(VarId),
    /// A name that varies in a question, by its position among the stand-ins.
    Varied(usize),
    /// In a roster's cell, the member of that row.
    Member(DomainId, i64),
    /// Its value has a mistake.
    Broken,
}

#[derive(Default)]
pub(super) struct Scope {
    bindings: FxHashMap<String, Vec<(Binding, Span)>>,
    /// Every name that has been bound, by what it is without its capitals.
    spellings: FxHashMap<String, Vec<String>>,
    order: Vec<String>,
    mutable: FxHashSet<LocalId>,
}

impl Body<'_, '_> {
    /// Runs `lower`, and then forgets the names that it bound.
    pub(crate) fn scoped<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let depth = self.scope.order.len();
        let result = lower(self);
        for name in self.scope.order.drain(depth..) {
            self.scope.bindings.get_mut(&name).and_then(Vec::pop);
        }
        result
    }

    pub(crate) fn bind(&mut self, name: &Name, binding: Binding) {
        let ty = match binding {
            Binding::Fixed(local) | Binding::Mutable { local, .. } => Some(&self.locals[local].ty),
            Binding::Kept(var) => Some(&self.cx.program.vars[var].ty),
            Binding::Varied(_) | Binding::Member(..) | Binding::Broken => None,
        };
        self.cx.note_local(name, ty);
        if !self.scope.bindings.contains_key(&name.text) {
            self.scope.spellings.entry(folded(&name.text)).or_default().push(name.text.clone());
        }
        self.scope.bindings.entry(name.text.clone()).or_default().push((binding, name.span));
        self.scope.order.push(name.text.clone());
    }

    /// What a name stands for here, and where it was bound.
    pub(crate) fn lookup(&self, name: &str) -> Option<(Binding, Span)> {
        self.scope.bindings.get(name)?.last().copied()
    }

    /// The names in scope that differ from one in letter case at most.
    pub(crate) fn locals_alike(&self, name: &str) -> impl Iterator<Item = &str> {
        let alike = self.scope.spellings.get(&folded(name)).into_iter().flatten();
        alike.map(String::as_str).filter(|it| self.lookup(it).is_some())
    }

    pub(crate) fn names_in_scope(&self) -> &[String] {
        &self.scope.order
    }

    /// A local that no name stands for yet.
    pub(crate) fn local(&mut self, name: &str, ty: Type) -> LocalId {
        self.locals.push(Local { name: name.to_owned(), ty })
    }

    /// A local that will be assigned again.
    pub(crate) fn mutable_local(&mut self, name: &str, ty: Type) -> LocalId {
        let local = self.local(name, ty);
        self.scope.mutable.insert(local);
        local
    }

    pub(crate) fn is_mutable(&self, local: LocalId) -> bool {
        self.scope.mutable.contains(&local)
    }

    /// A local that a name stands for from now on.
    pub(crate) fn named_local(&mut self, name: &Name, ty: Type) -> LocalId {
        let local = self.local(&name.text, ty);
        self.bind(name, Binding::Fixed(local));
        local
    }

    /// Lets a name stand for a value from now on.
    pub(crate) fn name_value(&mut self, name: &Name, value: Expr) {
        match value.kind {
            ExprKind::Read(Place::Local(local)) if !self.is_mutable(local) => {
                self.locals[local].name.clone_from(&name.text);
                self.bind(name, Binding::Fixed(local));
            }
            _ => {
                let local = self.named_local(name, value.ty.clone());
                self.emit(StmtKind::Let(local, value));
            }
        }
    }

    /// Adds a parameter that no name stands for, and reads it.
    pub(crate) fn param(&mut self, name: &str, ty: Type) -> Expr {
        let local = self.local(name, ty);
        self.params.push(Param { local, default: None, capped: false });
        self.get(local)
    }

    /// Adds a parameter that a name stands for.
    pub(crate) fn named_param(&mut self, name: &Name, ty: Type) {
        let local = self.named_local(name, ty);
        self.params.push(Param { local, default: None, capped: false });
    }

    pub(crate) fn get(&self, local: LocalId) -> Expr {
        Expr::read(Place::Local(local), self.locals[local].ty.clone())
    }
}
