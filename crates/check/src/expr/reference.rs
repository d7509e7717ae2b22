//! What can be read and may be assigned: a name, a column, or `state[index]`.

use playsheet_ir::{Expr, Place, Type, VarId, VarRole};
use playsheet_source::{Code, Span, list};
use playsheet_syntax::ast::{self, ExprKind, Name};

use crate::body::Body;
use crate::checker::Lowered;
use crate::names::Symbol;
use crate::types::Declared;

pub(crate) enum Reference {
    /// Something that can be assigned.
    Place(Place, Declared),
    Value(Expr),
}

impl Body<'_, '_> {
    pub(crate) fn reference(
        &mut self,
        expr: &ast::Expr,
        hint: Option<&Type>,
    ) -> Lowered<Reference> {
        let reference = match &expr.kind {
            ExprKind::Name(name) => self.name(&Name { text: name.clone(), span: expr.span }, hint),
            ExprKind::Field(owner, name) => self.field(owner, name, expr.span),
            ExprKind::Index(owner, indices) => self.index(owner, indices, expr.span),
            _ => self.expr(expr, hint).map(Reference::Value),
        }?;
        let (Reference::Place(_, Declared { ty, .. }) | Reference::Value(Expr { ty, .. })) =
            &reference;
        self.cx.note_type(expr.span, ty);
        Ok(reference)
    }

    pub(crate) fn read(&mut self, reference: Reference) -> Expr {
        match reference {
            Reference::Place(place @ Place::Cell(..), declared) => {
                self.still_in_play(Expr::read(place, declared.ty))
            }
            Reference::Place(place, declared) => Expr::read(place, declared.ty),
            Reference::Value(value) => value,
        }
    }

    /// One cell of a variable.
    pub(super) fn variable(
        &mut self,
        var: VarId,
        indices: Vec<Expr>,
        span: Span,
    ) -> Lowered<Reference> {
        self.cx.note_use(self.cx.program.vars[var].about.span, span);
        if self.cx.program.vars[var].role == VarRole::Option {
            return Ok(Reference::Value(self.cell(var, indices)));
        }
        self.read_game(span)?;
        self.check_index_count(var, indices.len(), span)?;
        if self.cx.piles.contains_key(&var) {
            return Ok(Reference::Value(self.cell(var, indices)));
        }
        Ok(Reference::Place(Place::Cell(var, indices), self.cx.declared_type(var)))
    }

    fn check_index_count(&mut self, var: VarId, given: usize, span: Span) -> Lowered<()> {
        let var = &self.cx.program.vars[var];
        if given == var.indices.len() {
            return Ok(());
        }
        let name = &var.about.name;
        let kinds: Vec<_> = var.indices.iter().map(|ty| self.cx.type_name(ty)).collect();
        let nouns: Vec<_> = var.indices.iter().map(|ty| self.cx.noun(ty)).collect();
        let (message, help) = match kinds.as_slice() {
            [] => (format!("there is only one `{name}`"), "leave out the square brackets".into()),
            _ => (
                format!("there is one `{name}` for each {}", list(&kinds, "and")),
                format!("say which, as in `{name}[{}]`", nouns.join(", ")),
            ),
        };
        Err(self.cx.error(Code::WrongArguments, span, message, help))
    }

    fn index(
        &mut self,
        owner: &ast::Expr,
        indices: &[ast::Expr],
        span: Span,
    ) -> Lowered<Reference> {
        let Some(Symbol::Var(var)) = self.symbol_of(owner) else {
            return self.item(owner, indices, span).map(Reference::Value);
        };
        self.check_index_count(var, indices.len(), span)?;
        let subject = format!("the index of `{}`", self.cx.program.vars[var].about.name);
        let types = self.cx.program.vars[var].indices.clone();
        let indices = self.in_order(indices.iter().zip(types), |body, (index, ty)| {
            body.value(index, &ty.into(), &subject)
        })?;
        self.variable(var, indices, span)
    }
}
