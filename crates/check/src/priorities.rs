//! Lists of priorities, and `best`.
//!
//! A list is lowered to a rule that takes the whole set of candidates in place of its last
//! parameter, and narrows that set row by row.

use playsheet_ir::{Expr, FunctionRole, Reduce, StmtKind, Type};
use playsheet_source::{Code, Span};
use playsheet_syntax::ast::{self, Name, Priority, PriorityKind};

use crate::body::{Body, Power};
use crate::checker::{Checker, Lowered, Reported};
use crate::routine::{Callable, Definition, Parameter};

impl Checker<'_> {
    pub(crate) fn lower_priorities(
        &mut self,
        decl: &ast::Decl,
        list: &ast::Priorities,
    ) -> Lowered<Callable> {
        let (name, written) = (&list.signature.name, &list.signature.params);
        let Some((candidate, leading)) = written.split_last() else {
            let message = format!("`{}` does not say what it chooses among", name.text);
            let help = format!("name the candidate last, as in `{}(target: Unit)`", name.text);
            return Err(self.error(Code::WrongArguments, name.span, message, help));
        };
        if let Some(result) = &list.signature.result {
            let message = "priorities always give the set of the best candidates";
            return Err(self.error(Code::InvalidType, result.span, message, "leave out the type"));
        }
        self.distinct(written.iter().map(|param| &param.name))?;
        let ty = Type::Set(Box::new(self.index_type(&candidate.ty)?));
        let about = self.about_routine(decl, &list.signature);
        let mut body = Body::new(self, &name.text, name.span);
        body.power = Power::Reads("a list of priorities");
        let params = body.parameters(leading);
        let mut left = body.param("candidates", ty.clone());
        let mut rows: Vec<_> = list.rows.iter().collect();
        rows.sort_by_key(|row| row.kind != PriorityKind::Must);
        let mut sound = Ok(());
        for row in rows {
            match body.narrowed(left.clone(), &candidate.name, row) {
                Ok(narrower) => left = body.store(row.label.as_deref().unwrap_or("left"), narrower),
                Err(reported) => sound = Err(reported),
            }
        }
        body.emit(StmtKind::Return(Some(left)));
        let function = body.finish(about, FunctionRole::Rule, Some(ty.clone()));
        let mut params = sound.and(params)?;
        params.push(Parameter {
            name: candidate.name.clone(),
            label: None,
            declared: ty.clone().into(),
            default: None,
            revives: false,
        });
        Ok(Callable::new(function, params, Ok(Some(ty)), true))
    }
}

impl Body<'_, '_> {
    /// Those of a stored set that one row leaves.
    fn narrowed(&mut self, left: Expr, candidate: &Name, row: &Priority) -> Lowered<Expr> {
        self.span = row.span;
        let is_test = matches!(row.kind, PriorityKind::Must | PriorityKind::Prefer);
        let mut value = |body: &mut Self, each: Expr| {
            body.sealed("a list of priorities", |body| {
                body.name_value(candidate, each);
                if is_test { body.flag(&row.value) } else { body.key(&row.value) }
            })
        };
        if !is_test {
            return self.best_of(left, row.kind == PriorityKind::Most, &mut value);
        }
        let mut sound = Ok(());
        let passing = self.fold_items(left.clone(), left.ty.clone(), |body, each| {
            let test = value(body, each.clone()).inspect_err(|&reported| sound = Err(reported));
            (test.ok(), Reduce::Collect(each))
        });
        sound?;
        if row.kind == PriorityKind::Must {
            return Ok(passing);
        }
        let (preferred, ty) = (self.store("preferred", passing), left.ty.clone());
        Ok(self.is_empty(preferred.clone()).choose(left, preferred, ty))
    }

    /// `best(SET, priorities(ARG, ...))`
    pub(crate) fn best_by(&mut self, set: &ast::Expr, by: &ast::Expr, span: Span) -> Lowered<Expr> {
        let help = "write `best(set, name(…))` with the name of some `priorities`";
        let (routine, name, args) = self.passed_routine(by, help)?;
        if !matches!(self.cx.routines.definition(routine), Definition::Priorities(..)) {
            let message = format!("`{}` is not a list of priorities", name.text);
            let help = format!("{help}; or write `the x in … with most …`");
            return Err(self.cx.error(Code::WrongArguments, name.span, message, help));
        }
        let callable = self.cx.callable(routine, name.span)?;
        let (candidates, leading) = callable.params.split_last().ok_or(Reported)?;
        let ty = &candidates.declared.ty;
        let candidates = self.items(set, ty.element()).and_then(|it| self.widen(it, ty, set.span));
        let mark = self.mark();
        let mut values = self.single_arguments(&name, leading, args, by.span)?;
        values.push(self.hold(candidates?, mark));
        self.invoke(&callable, &name, values, span)?.ok_or(Reported)
    }
}
