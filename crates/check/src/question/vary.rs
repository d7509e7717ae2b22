//! The values that a name takes in turn: ranges, whole kinds and single values, in any mixture.

use playsheet_ir::{Expr, Type, Value, VarId, VarRole};
use playsheet_source::{Code, FileId, Span, nearest, spellings};
use playsheet_syntax::ast::{self, BinaryOp, ExprKind, Name};
use rustc_hash::FxHashSet;

use crate::body::Body;
use crate::checker::{Checker, Lowered, Reported, all};
use crate::describe::micrometres;
use crate::names::Symbol;
use crate::spelling::settled;

pub(super) const MAX_CASES: usize = 1000;

/// A name and its values.
pub(super) struct Varied {
    /// Its span is that of the values.
    pub name: Name,
    pub option: Option<VarId>,
    pub values: Vec<StandIn>,
}

/// One value of a name that varies.
#[derive(Clone)]
pub(crate) struct StandIn {
    pub(super) label: String,
    /// Whether the question has read it.
    pub(super) used: bool,
    form: Form,
    span: Span,
}

#[derive(Clone)]
enum Form {
    Written(ast::Expr),
    /// One of a range or a kind.
    Known(Expr),
}

impl<'a> Checker<'a> {
    pub(super) fn varied(&mut self, name: &str, file: FileId) -> Lowered<Varied> {
        let span = Span { file, start: 0, end: self.program.sources.file(file).text.len() as u32 };
        let written = self.parsed(playsheet_syntax::parse_values(&self.program.sources, file))?;
        if written.is_empty() {
            let help = "write a range such as `1..6`, a list of values, or the name of a kind";
            return Err(self.error(
                Code::MissingValue,
                span,
                format!("`{name}` has no values"),
                help,
            ));
        }
        let option = self.option_named(name, span)?;
        let hint = option.map(|option| self.program.vars[option].ty.clone());
        let values = all(written.iter().map(|item| self.values_in(item, hint.as_ref())))?;
        Ok(Varied { name: Name { text: name.to_owned(), span }, option, values: values.concat() })
    }

    fn option_named(&mut self, name: &str, span: Span) -> Lowered<Option<VarId>> {
        let option = |cx: &Self, name: &str| match cx.names.symbol(name) {
            Some(&Symbol::Var(var)) if cx.program.vars[var].role == VarRole::Option => Some(var),
            _ => None,
        };
        let found = spellings(name, self.names.alike(name).filter(|it| option(self, it).is_some()));
        let name = settled(&found, name, span).map_err(|mistake| self.report(mistake))?;
        Ok(option(self, &name.text))
    }

    /// Refuses an option that varies twice, under two spellings.
    pub(super) fn distinct_options(&mut self, varied: &[Varied]) -> Lowered<()> {
        let mut seen = FxHashSet::default();
        let Some(again) = varied.iter().find(|it| it.option.is_some_and(|it| !seen.insert(it)))
        else {
            return Ok(());
        };
        let message = format!("`{}` is varied twice", again.name.text);
        let help = "list all its values in one `--vary`";
        Err(self.error(Code::SaidTwice, again.name.span, message, help))
    }

    fn values_in(&mut self, item: &ast::Expr, hint: Option<&Type>) -> Lowered<Vec<StandIn>> {
        let span = item.span;
        if let Some((ty, count)) = self.whole_type(item, hint) {
            return self.known(&ty, 0..count, span);
        }
        match &item.kind {
            ExprKind::Range { low, high, step } => self.stretch(low, high, step.as_deref(), hint),
            ExprKind::Binary(BinaryOp::Subtract, low, high) => self.stretch(low, high, None, hint),
            _ => {
                let label = self.program.sources.text(span).to_owned();
                Ok(vec![StandIn { label, used: false, form: Form::Written(item.clone()), span }])
            }
        }
    }

    /// The type that an item names, and how many values it has.
    fn whole_type(&mut self, item: &ast::Expr, hint: Option<&Type>) -> Option<(Type, i64)> {
        let ExprKind::Name(text) = &item.kind else { return None };
        let name = Name { text: text.clone(), span: item.span };
        let name = self.declared_as(&name, &["Flag"], |it| matches!(it, Symbol::Domain(_))).text;
        let body = self.value_body(item.span);
        if name != *text && body.values_spelt(text, hint).iter().any(|it| *it != name) {
            return None;
        }
        match self.names.symbol(&name) {
            Some(&Symbol::Domain(domain)) => {
                Some((Type::Member(domain), self.program.domains[domain].members.len() as i64))
            }
            _ => (name == "Flag").then_some((Type::Flag, 2)),
        }
    }

    /// The values from one to another. Without a step they go up by a whole unit.
    fn stretch(
        &mut self,
        low: &ast::Expr,
        high: &ast::Expr,
        step: Option<&ast::Expr>,
        hint: Option<&Type>,
    ) -> Lowered<Vec<StandIn>> {
        let span = low.span.to(high.span);
        let mut body = self.value_body(span);
        let parts = all([low, high].into_iter().chain(step).map(|written| {
            let value = body.constant(written, hint)?;
            Ok((body.ordered(value, written.span)?, written.span))
        }))?;
        let ty = body.unify(parts.iter().map(|(value, span)| (value, *span)))?;
        let scalar =
            |(value, span)| Ok(body.widen(value, &ty, span)?.as_scalar().unwrap_or_default());
        let parts = all(parts.into_iter().map(scalar))?;
        let by = parts.get(2).copied().unwrap_or(match ty {
            Type::Number { scale, .. } => scale,
            Type::Length(_) => micrometres(self.program.unit),
            _ => 1,
        });
        if parts[0] > parts[1] || by <= 0 {
            let help = "write the lower value first, and a step above zero";
            return Err(self.error(Code::BackwardRange, span, "this range does not rise", help));
        }
        self.known(&ty, (parts[0]..=parts[1]).step_by(by as usize), span)
    }

    fn known(
        &mut self,
        ty: &Type,
        scalars: impl Iterator<Item = i64>,
        span: Span,
    ) -> Lowered<Vec<StandIn>> {
        let values = scalars.take(MAX_CASES + 1).map(|scalar| {
            let form = Form::Known(Expr::scalar(scalar, ty));
            StandIn { label: self.show(ty, scalar), used: false, form, span }
        });
        let values: Vec<_> = values.collect();
        if values.len() > MAX_CASES { Err(self.too_many_cases(span)) } else { Ok(values) }
    }

    fn value_body(&mut self, span: Span) -> Body<'_, 'a> {
        Body::new(self, "the question", span)
    }

    /// The value of a name that varies, where a type may be expected of it.
    pub(crate) fn stand_in(&mut self, at: usize, hint: Option<&Type>) -> Lowered<Expr> {
        self.stand_ins[at].used = true;
        let StandIn { form, span, .. } = self.stand_ins[at].clone();
        match form {
            Form::Written(written) => self.value_body(span).constant(&written, hint),
            Form::Known(value) => Ok(value),
        }
    }

    pub(super) fn for_option(&mut self, option: VarId, value: &StandIn) -> Lowered<Value> {
        let value = match &value.form {
            Form::Written(written) => self.option_value(option, written)?,
            Form::Known(known) => {
                let var = &self.program.vars[option];
                let (to, subject) = (var.ty.clone().into(), format!("`{}`", var.about.name));
                self.value_body(value.span).convert(known.clone(), &to, value.span, &subject)?
            }
        };
        value.as_literal().cloned().ok_or(Reported)
    }

    pub(super) fn too_many_cases(&mut self, span: Span) -> Reported {
        let message = format!("a question may be asked for at most {MAX_CASES} values in all");
        self.error(Code::Limit, span, message, "narrow the range, or give it a step with `by`")
    }

    pub(super) fn not_in_question(&mut self, name: &Name, question: Option<Span>) -> Reported {
        let (name, span) = (&name.text, question.unwrap_or(name.span));
        let options = self.program.vars.values().filter(|var| var.role == VarRole::Option);
        let help = match nearest(name, options.map(|var| var.about.name.as_str())) {
            Some(option) => format!("did you mean `{option}`?"),
            None if question.is_none() => format!("declare it, as in `option {name}: 1..6 = 3`"),
            None => format!("write `{name}` in the question, where its values should go"),
        };
        let nor = question.map_or("", |_| ", and is not in the question");
        let message = format!("`{name}` cannot vary: it is no option{nor}");
        self.error(Code::UnknownName, span, message, help)
    }
}
