//! `rule` and `action`: the routines that are a block of statements.

use playsheet_ir::{FunctionRole, Stmt, StmtKind, Type};
use playsheet_source::Code;
use playsheet_syntax::ast;

use super::Callable;
use crate::body::{Body, Power, Results};
use crate::checker::{Checker, Lowered, Reported};

impl Checker<'_> {
    pub(super) fn lower_rule(&mut self, decl: &ast::Decl, rule: &ast::Rule) -> Lowered<Callable> {
        let name = &rule.signature.name;
        let about = self.about_routine(decl, &rule.signature);
        let mut body = Body::new(self, &name.text, name.span);
        body.power = Power::Reads("a rule");
        let params = body.parameters(&rule.signature.params);
        if let Some(sentence) = &rule.signature.sentence {
            let _ = body.capture(|body| body.sentence(sentence));
        }
        let result = body.routine_body(&rule.signature, &rule.body).and_then(|result| {
            let help = "end it with its value, or declare it as an `action`";
            let message = format!("the rule `{}` gives no value", name.text);
            result
                .map(Some)
                .ok_or_else(|| body.cx.error(Code::MissingValue, name.span, message, help))
        });
        let function = body.finish(about, FunctionRole::Rule, result.clone().unwrap_or(None));
        let mut callable = Callable::new(function, params?, result, true);
        if let [Stmt { kind: StmtKind::Return(Some(value)), .. }] =
            self.program.functions[function].body.as_slice()
        {
            callable.constant = value.as_literal().map(|_| value.clone());
        }
        Ok(callable)
    }

    pub(super) fn lower_action(
        &mut self,
        decl: &ast::Decl,
        action: &ast::Action,
    ) -> Lowered<Callable> {
        let name = &action.signature.name;
        let about = self.about_routine(decl, &action.signature);
        let mut body = Body::new(self, &name.text, name.span);
        let mut params = body.parameters(&action.signature.params);
        let (work, result) =
            body.capture(|body| body.routine_body(&action.signature, &action.body));
        body.span = name.span;
        if let Ok(params) = &mut params {
            for (parameter, param) in params.iter_mut().zip(&body.params) {
                parameter.revives = body.revived.contains(&param.local);
            }
            // An action that gives a value cannot be skipped: its caller needs the value.
            if result == Ok(None) {
                body.skip_if_removed(params, true);
            }
        }
        body.append(work);
        let function = body.finish(about, FunctionRole::Action, result.clone().unwrap_or(None));
        let mut callable = Callable::new(function, params?, result, false);
        if let Some(sentence) = &action.signature.sentence {
            callable.announce = Some(self.announcer(name, &callable, sentence));
        }
        Ok(callable)
    }
}

impl Body<'_, '_> {
    fn routine_body(
        &mut self,
        signature: &ast::Signature,
        block: &ast::Block,
    ) -> Lowered<Option<Type>> {
        let declared = signature.result.as_ref().map(|ty| self.cx.resolve_type(ty)).transpose();
        self.results = match &declared {
            Ok(Some(declared)) => Results::Declared(declared.clone()),
            Ok(None) | Err(Reported) => Results::Inferred(Vec::new()),
        };
        let lowered = self.statements(block, true);
        match (declared?, lowered) {
            (_, Ok(())) => self.settle_result(signature.name.span),
            (Some(declared), Err(Reported)) => Ok(Some(declared.ty)),
            (None, Err(Reported)) => Err(Reported),
        }
    }
}
