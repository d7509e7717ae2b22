//! Facts that the rules do not model, and so ask of the people at a real table.

use playsheet_ir::{Expr, StmtKind, Type};
use playsheet_source::{Code, Span};
use playsheet_syntax::ast;

use crate::body::Body;
use crate::checker::Lowered;
use crate::types::has_obvious_start;

impl Body<'_, '_> {
    /// `ask umpire "question": Type = default`
    pub(super) fn umpire(
        &mut self,
        question: &str,
        ty: &ast::Type,
        default: &ast::Expr,
        span: Span,
    ) -> Lowered<Expr> {
        self.act("ask the umpire", span)?;
        let declared = self.cx.resolve_type(ty)?;
        if self.cx.program.bounds(&declared.ty).is_none() {
            let message = format!("the umpire cannot answer with `{}`", self.cx.quote(ty.span));
            let help = "ask for a `Flag`, a number, a length or one member at a time";
            return Err(self.cx.error(Code::InvalidType, ty.span, message, help));
        }
        let default = self.value(default, &declared, "the umpire's usual answer")?;
        Ok(self.answer("answer", question.to_owned(), declared.ty, default))
    }

    /// `ask umpire chart(ARG, ...)`: a call that asks for each argument that is left out. One that
    /// the umpire cannot give, such as a set, takes its default.
    pub(super) fn umpire_call(&mut self, call: &ast::Expr, span: Span) -> Lowered<Expr> {
        self.act("ask the umpire", span)?;
        let help = "name a chart, or write `ask umpire \"question\": Flag = no`";
        let (routine, name, args) = self.passed_routine(call, help)?;
        let callable = self.cx.callable(routine, name.span)?;
        let mut params = callable.params.clone();
        let given = self.positions(&name, &params, args)?;
        let asked: Vec<usize> = (0..params.len())
            .filter(|at| !given.contains(at))
            .filter(|&at| self.cx.program.bounds(&params[at].declared.ty).is_some())
            .collect();
        for &at in &asked {
            let param = &mut params[at];
            if has_obvious_start(&param.declared.ty) {
                param.default.get_or_insert_with(|| self.cx.blank(&param.declared.ty));
            }
        }
        let mut values = self.single_arguments(&name, &params, args, call.span)?;
        for at in asked {
            let (word, ty) = (&params[at].name.text, params[at].declared.ty.clone());
            let question = params[at].label.clone().unwrap_or_else(|| word.replace('_', " "));
            values[at] = self.answer(word, question, ty, values[at].clone());
        }
        self.invoke_for_value(&callable, &name, values, call.span)
    }

    fn answer(&mut self, name: &str, question: String, ty: Type, default: Expr) -> Expr {
        let into = self.local(name, ty);
        self.emit(StmtKind::Umpire { into, question, default });
        self.get(into)
    }
}
