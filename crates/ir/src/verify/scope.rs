//! The locals and loops that code can name.

use std::collections::BTreeSet;

use super::{Verdict, Verifier};
use crate::flow;
use crate::{Arena, FunctionId, Id, Local, LocalId, LoopId, Type};

/// A place in the walk over one function, or over an expression that is in none.
pub(super) struct Scope<'a> {
    pub verifier: &'a Verifier<'a>,
    pub function: Option<FunctionId>,
    pub locals: &'a Arena<LocalId, Local>,
    /// The loops that enclose this place.
    pub loops: Vec<LoopId>,
    /// Every loop met so far.
    pub labels: BTreeSet<LoopId>,
    introduced: BTreeSet<LocalId>,
    visible: Vec<LocalId>,
}

impl Verifier<'_> {
    pub(super) fn function(&self, id: FunctionId) -> Verdict {
        let function = &self.program.functions[id];
        let mut scope = Scope::new(self, Some(id), &function.locals);
        for param in &function.params {
            let ty = scope.introduce(param.local)?;
            param.default.iter().try_for_each(|default| self.value(default, ty))?;
        }
        scope.block(&function.body)?;
        if let Some(result) = &function.result {
            self.ty(result)?;
            ensure!(!flow::runs_on(&function.body), "a function with a result runs off its end");
        }
        Ok(())
    }
}

impl<'a> Scope<'a> {
    pub(super) fn new(
        verifier: &'a Verifier<'a>,
        function: Option<FunctionId>,
        locals: &'a Arena<LocalId, Local>,
    ) -> Self {
        Scope {
            verifier,
            function,
            locals,
            loops: Vec::new(),
            labels: BTreeSet::new(),
            introduced: BTreeSet::new(),
            visible: Vec::new(),
        }
    }

    /// Brings a local into scope, and gives its type.
    pub(super) fn introduce(&mut self, local: LocalId) -> Verdict<&'a Type> {
        ensure!(local.index() < self.locals.len(), "{} is not declared here", self.name(local));
        ensure!(self.introduced.insert(local), "{} is introduced twice", self.name(local));
        self.visible.push(local);
        let ty = &self.locals[local].ty;
        self.verifier.ty(ty)?;
        Ok(ty)
    }

    /// Brings a local into scope to hold a value of a type.
    pub(super) fn bind(&mut self, local: LocalId, given: &Type) -> Verdict {
        let ty = self.introduce(local)?;
        self.verifier.accepts(ty, given)
    }

    /// The type of a local that is in scope.
    pub(super) fn local(&self, local: LocalId) -> Verdict<&'a Type> {
        ensure!(self.visible.contains(&local), "{} is not in scope", self.name(local));
        Ok(&self.locals[local].ty)
    }

    /// Runs a check whose locals go out of scope after it.
    pub(super) fn nested(&mut self, check: impl FnOnce(&mut Self) -> Verdict) -> Verdict {
        let outer = self.visible.len();
        check(self)?;
        self.visible.truncate(outer);
        Ok(())
    }

    fn name(&self, local: LocalId) -> String {
        self.printer().local(local)
    }

    pub(super) fn printer(&self) -> crate::dump::Printer<'a> {
        crate::dump::Printer { program: self.verifier.program, locals: self.locals }
    }
}
