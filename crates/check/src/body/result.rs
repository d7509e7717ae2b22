//! What a rule or an action gives, whether its type is declared or worked out.

use playsheet_ir::{Block, Expr, StmtKind, Type, runs_on, walk_stmts, walk_stmts_mut};
use playsheet_source::{Code, Diagnostic, Span};

use super::Body;
use crate::checker::{Lowered, Reported};
use crate::types::Declared;

/// What is known of a function's result.
pub(crate) enum Results {
    /// It can have none.
    Nothing,
    Declared(Declared),
    /// The values so far, and whether each was meant as a result. The value of an action that is
    /// called last may be there by accident.
    Inferred(Vec<(Expr, Span, bool)>),
}

impl Body<'_, '_> {
    /// The declared type of the result, to guide the lowering of a value for it.
    pub(crate) fn result_hint(&self) -> Option<Type> {
        if let Results::Declared(declared) = &self.results {
            Some(declared.ty.clone())
        } else {
            None
        }
    }

    /// Whether the statements emitted so far in this block can reach their end.
    pub(crate) fn is_reachable(&self) -> bool {
        runs_on(&self.out)
    }

    /// Leaves the function with a value.
    pub(crate) fn give(&mut self, value: Expr, span: Span, meant: bool) -> Lowered<()> {
        let value = match &mut self.results {
            Results::Nothing => {
                let message = "nothing is waiting for a value here";
                let help = "write `stop` alone; only a rule or an action can `stop with` a value";
                return Err(self.cx.error(Code::UnusedValue, span, message, help));
            }
            Results::Declared(declared) => {
                let declared = declared.clone();
                self.convert(value, &declared, span, &format!("the result of `{}`", self.name))?
            }
            Results::Inferred(values) => {
                values.push((value.clone(), span, meant));
                value
            }
        };
        self.emit(StmtKind::Return(Some(value)));
        Ok(())
    }

    /// Settles the type of the result, once the whole body is lowered.
    pub(crate) fn settle_result(&mut self, name: Span) -> Lowered<Option<Type>> {
        let mut gap = runs_on(&self.out);
        walk_stmts(&self.out, &mut |stmt| gap |= stmt.kind == StmtKind::Return(None));
        match std::mem::replace(&mut self.results, Results::Nothing) {
            Results::Nothing => Ok(None),
            Results::Declared(_) if gap => Err(self.missing_value(name, None)),
            Results::Declared(declared) => Ok(Some(declared.ty)),
            Results::Inferred(values) => match values.iter().find(|(.., meant)| *meant) {
                Some(&(_, span, _)) if gap => Err(self.missing_value(name, Some(span))),
                None if gap || self.common_type(values.iter().map(|it| &it.0)).is_err() => {
                    walk_stmts_mut(&mut self.out, &mut |stmt| {
                        if let StmtKind::Return(value) = &mut stmt.kind {
                            *value = None;
                        }
                    });
                    Ok(None)
                }
                _ if values.is_empty() => Ok(None),
                _ => {
                    let ty = self.unify(values.iter().map(|(value, span, _)| (value, *span)))?;
                    self.widen_returns(&ty);
                    Ok(Some(ty))
                }
            },
        }
    }

    fn widen_returns(&mut self, ty: &Type) {
        let mut block: Block = std::mem::take(&mut self.out);
        walk_stmts_mut(&mut block, &mut |stmt| {
            if let StmtKind::Return(Some(value)) = &mut stmt.kind {
                let widen = |body: &mut Self| body.widen(value.clone(), ty, stmt.span);
                if let Ok(widened) = self.sealed("a result", widen) {
                    *value = widened;
                }
            }
        });
        self.out = block;
    }

    fn missing_value(&mut self, name: Span, given: Option<Span>) -> Reported {
        let message = format!("`{}` can end without giving a value", self.name);
        let mut diagnostic = Diagnostic::error(Code::MissingValue, name, message)
            .help("end every way through it with a value: add an `else`, or a last line with one");
        if let Some(given) = given {
            diagnostic = diagnostic.also(given, "it gives one here");
        }
        self.cx.report(diagnostic)
    }
}
