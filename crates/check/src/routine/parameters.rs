//! The inputs of a routine, an option, or a member that holds values.

use playsheet_ir::{Expr, Param};
use playsheet_syntax::ast;

use crate::body::{Binding, Body, as_local};
use crate::checker::{Checker, Lowered, Reported, all};
use crate::types::Declared;

#[derive(Clone)]
pub(crate) struct Parameter {
    pub name: ast::Name,
    /// What the umpire is asked for it.
    pub label: Option<String>,
    pub declared: Declared,
    pub default: Option<Expr>,
    /// Whether the piece in it is brought back, so that its being out of play wastes nothing.
    pub revives: bool,
}

impl Body<'_, '_> {
    /// Declares the parameters of a routine.
    pub(crate) fn parameters(&mut self, params: &[ast::Param]) -> Lowered<Vec<Parameter>> {
        self.parameters_as(params, |declared| declared)
    }

    /// Declares parameters whose types are those written, once they are adjusted.
    pub(crate) fn parameters_as(
        &mut self,
        params: &[ast::Param],
        adjust: fn(Declared) -> Declared,
    ) -> Lowered<Vec<Parameter>> {
        let distinct = self.cx.distinct(params.iter().map(|param| &param.name));
        let parameters = all(params.iter().map(|param| {
            let declared = self.cx.resolve_type(&param.ty).map(adjust);
            let parameter = declared.and_then(|it| self.cx.parameter_of(param, it));
            match &parameter {
                Ok(parameter) => self.receive(parameter),
                Err(Reported) => self.bind(&param.name, Binding::Broken),
            }
            parameter
        }));
        distinct.and(parameters)
    }

    /// Adds a parameter to the function, under its name.
    pub(crate) fn receive(&mut self, parameter: &Parameter) {
        let local = self.named_local(&parameter.name, parameter.declared.ty.clone());
        let default = parameter.default.as_ref().and_then(Expr::as_literal).cloned();
        self.params.push(Param { local, default, capped: parameter.declared.capped });
    }

    /// Notes that the piece which `value` reads is brought back into play.
    pub(crate) fn revive(&mut self, value: &Expr) {
        self.revived.extend(as_local(value));
    }
}

impl Checker<'_> {
    /// Resolves the type and the default of a parameter, an option or a field.
    pub(crate) fn parameter(&mut self, param: &ast::Param) -> Lowered<Parameter> {
        let declared = self.resolve_type(&param.ty)?;
        self.parameter_of(param, declared)
    }

    fn parameter_of(&mut self, param: &ast::Param, declared: Declared) -> Lowered<Parameter> {
        let subject = format!("`{}`", param.name.text);
        let default = param.default.as_ref().map(|it| self.fixed_value(it, &declared, &subject));
        Ok(Parameter {
            name: param.name.clone(),
            label: param.label.clone(),
            default: default.transpose()?,
            declared,
            revives: false,
        })
    }
}
