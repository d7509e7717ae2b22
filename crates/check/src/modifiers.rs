//! Modifier charts.
//!
//! A chart gives a record of its total and of each row's amount, so that an engine can say why a
//! number was needed. Only `let`, `.total` and `include` see that record: everywhere else
//! [`Body::totalled`] has already made a number of it.

use playsheet_ir::{
    About, Case, EventRole, Expr, Field, FunctionRole, Id, LandmarkId, LandmarkKind, Op, Range,
    Record, RecordId, RecordRole, StmtKind, Type,
};
use playsheet_source::{Code, Span};
use playsheet_syntax::ast::{self, ModifierKind};

use crate::body::{Body, Power};
use crate::checker::{Checker, Lowered, Reported, all, made_up};
use crate::expr::field_of;
use crate::routine::Callable;
use crate::types::Declared;

/// The most rows that a chart may have, counting those that it includes.
const MAX_ROWS: u64 = 200;

/// What one line of a chart contributes.
struct Line {
    /// What it adds to the total. That of an included chart may be capped, and so not their sum.
    adds: Expr,
    rows: Vec<(About, Expr)>,
    span: Span,
}

/// The same kind of number or length, with room for zero.
fn or_zero(ty: &Type) -> Type {
    ty.with_range(ty.range().map_or(Range::only(0), |range| range.join(Range::only(0))))
}

impl Checker<'_> {
    pub(crate) fn lower_modifiers(
        &mut self,
        decl: &ast::Decl,
        chart: &ast::Modifiers,
    ) -> Lowered<Callable> {
        let (name, about) = (&chart.signature.name, self.about_routine(decl, &chart.signature));
        let declared = chart.signature.result.as_ref().map(|ty| self.resolve_type(ty)).transpose();
        let mut body = Body::new(self, &name.text, name.span);
        body.power = Power::Reads("a chart of modifiers");
        let params = body.parameters(&chart.signature.params);
        let whole = body.pass_new(LandmarkKind::Table, &name.text, [name.span, decl.span]);
        let lines = all(chart.rows.iter().map(|row| body.modifier(row, whole)));
        let items = body.itemise(name, lines?, declared?)?;
        let ty = items.ty.clone();
        body.emit(StmtKind::Return(Some(items)));
        let function = body.finish(about, FunctionRole::Chart, Some(ty.clone()));
        Ok(Callable::new(function, params?, Ok(Some(ty)), true))
    }

    /// The type of a chart's total, given that of its record. Any other type is unchanged.
    pub(crate) fn total_type(&self, ty: &Type) -> Type {
        let total = |record: RecordId| &self.program.records[record].cases[0].fields[0].ty;
        self.itemised(ty).map_or(ty, total).clone()
    }

    /// The record that a type is, if a chart gives it.
    fn itemised(&self, ty: &Type) -> Option<RecordId> {
        let &Type::Record(record) = ty else { return None };
        (self.program.records[record].role == RecordRole::Itemised).then_some(record)
    }
}

impl Body<'_, '_> {
    /// The total of what a chart gave. Any other value is unchanged.
    pub(crate) fn totalled(&self, value: Expr) -> Expr {
        let ty = self.cx.total_type(&value.ty);
        if ty == value.ty { value } else { field_of(value, 0, ty) }
    }

    /// Logs the rows of what a chart just gave, if this is an action. Any other value is unchanged.
    pub(crate) fn consulted(&mut self, value: Expr, chart: &ast::Name) -> Expr {
        let logs = self.power == Power::Acts && !self.in_table;
        let Some(record) = self.cx.itemised(&value.ty).filter(|_| logs) else {
            return value;
        };
        self.acted = true;
        let items = self.store(&chart.text, value);
        let doc = format!("An action consulted `{}`.", chart.text);
        let span = self.cx.program.records[record].about.span;
        let about = made_up(format!("{} consulted", chart.text), doc, span);
        let mut words = chart.text.chars().map(|it| if it == '_' { ' ' } else { it });
        let capital = words.next().into_iter().flat_map(char::to_uppercase);
        let wording = capital.chain(words).collect::<String>() + ": {}.";
        let (key, fields) = (("consulted", record.index()), [items.ty.clone()]);
        let event = self.cx.shared_event(key, about, EventRole::Chart, &wording, &fields);
        let applies = items.clone().equals(self.cx.blank(&items.ty)).negated();
        self.when(applies, |body| body.log(event, [items.clone()]));
        items
    }

    fn modifier(&mut self, row: &ast::Modifier, chart: Option<LandmarkId>) -> Lowered<Line> {
        self.span = row.span;
        match &row.kind {
            ModifierKind::Amount { amount, per, condition, label } => {
                let reason = per.as_ref().or(condition.as_ref()).unwrap_or(amount);
                let name = label.clone().unwrap_or_else(|| self.cx.quote(reason.span));
                let applies = self.applies(condition.as_ref());
                let value = self.defer(|body| body.amount(amount, per.as_ref()))?;
                let ty = or_zero(&value.value.ty);
                let is_zero = value.value.as_scalar() == Some(0);
                let zero = Expr::scalar(0, &ty);
                let value = self.select(applies?, value, zero.clone().into(), ty);
                let adds = self.share(&name, value);
                // A row of 0 is there to be read, and adding nothing is what it is for.
                if chart.is_some() && !is_zero {
                    let spans = [reason.span, row.span];
                    let landmark = self.cx.landmark(LandmarkKind::Modifier, &name, spans, chart);
                    self.when(adds.clone().equals(zero).negated(), |body| body.pass(landmark));
                }
                let about = About { label: Some(name.clone()), ..made_up(name, "", row.span) };
                Ok(Line { rows: vec![(about, adds.clone())], adds, span: amount.span })
            }
            ModifierKind::Include { call, condition } => self.include(call, condition.as_ref()),
            ModifierKind::Broken => Err(Reported),
        }
    }

    fn applies(&mut self, condition: Option<&ast::Expr>) -> Lowered<Expr> {
        condition.map_or(Ok(Expr::flag(true)), |condition| self.flag(condition))
    }

    fn amount(&mut self, amount: &ast::Expr, per: Option<&ast::Expr>) -> Lowered<Expr> {
        let each = self.expr(amount, None).and_then(|it| self.numeric(it, amount.span));
        let Some(per) = per else { return each };
        let count = self.required(per, None)?;
        let count = if count.ty.element().is_some() { self.count_of(count) } else { count };
        if count.ty == Type::Flag {
            let text = self.cx.quote(per.span);
            let message = format!("`per` needs something to count, and `{text}` is yes or no");
            let help = format!("write `if {text}`");
            return Err(self.cx.error(Code::TypeMismatch, per.span, message, help));
        }
        let count = self.numeric(count, per.span)?;
        self.multiply(each?, count, amount.span.to(per.span))
    }

    fn include(&mut self, call: &ast::Expr, condition: Option<&ast::Expr>) -> Lowered<Line> {
        let applies = self.applies(condition).map(|it| self.share("applies", it));
        let included = self.defer(|body| body.expr_or_items(call, None))?;
        let ty = included.value.ty.clone();
        let Some(record) = self.cx.itemised(&ty) else {
            let text = self.cx.quote(call.span);
            let message = format!("`{text}` is not a chart of modifiers");
            let help = format!("make it the amount of a row: `| {text} | always | \"why\"`");
            return Err(self.cx.error(Code::TypeMismatch, call.span, message, help));
        };
        let applies = applies?;
        // Every row of a blank record is zero, but its total need not be.
        let items = self.select(applies.clone(), included, self.cx.blank(&ty).into(), ty);
        let items = self.store("included", items);
        let total = self.totalled(items.clone());
        let ty = or_zero(&total.ty);
        let adds = applies.choose(total, Expr::scalar(0, &ty), ty);
        let fields = self.cx.program.records[record].cases[0].fields.iter().enumerate().skip(1);
        let rows =
            fields.map(|(at, it)| (it.about.clone(), field_of(items.clone(), at, it.ty.clone())));
        Ok(Line { adds, rows: rows.collect(), span: call.span })
    }

    /// The record of a chart's total and rows, all in the same units.
    fn itemise(
        &mut self,
        name: &ast::Name,
        lines: Vec<Line>,
        declared: Option<Declared>,
    ) -> Lowered<Expr> {
        let count = lines.iter().map(|line| line.rows.len() as u64).sum();
        self.cx.within_limit(count, MAX_ROWS, "rows in a chart", name.span)?;
        let total = self.sum_of(name, &lines, declared)?;
        let about = made_up("total", "What the rows come to.", name.span);
        let mut fields = vec![Field { about, ty: total.ty.clone() }];
        let mut values = vec![total];
        for (about, amount) in lines.into_iter().flat_map(|line| line.rows) {
            let amount = match values[0].ty {
                Type::Number { scale, .. } => self.in_units(amount, scale, about.span, "a row")?,
                _ => amount,
            };
            fields.push(Field { about, ty: or_zero(&amount.ty) });
            values.push(amount);
        }
        let doc = format!("What `{}` gives: the total, and the amount of each row.", name.text);
        let about = made_up(format!("{} items", name.text), doc, name.span);
        let cases = vec![Case { about: about.clone(), fields }];
        let record = Record { about, role: RecordRole::Itemised, cases };
        Ok(Expr::apply(Op::Build(0), values, Type::Record(self.cx.program.records.push(record))))
    }

    fn sum_of(
        &mut self,
        name: &ast::Name,
        lines: &[Line],
        declared: Option<Declared>,
    ) -> Lowered<Expr> {
        let Some((first, rest)) = lines.split_first() else {
            let message = format!("`{}` has no rows", name.text);
            let help = "add one, as in `| +1 | if uphill | \"Uphill\"`";
            return Err(self.cx.error(Code::EmptyDeclaration, name.span, message, help));
        };
        let sum = rest.iter().try_fold(first.adds.clone(), |sum, line| {
            self.on_alike(Op::Add, (sum, first.span), (line.adds.clone(), line.span))
        })?;
        let Some(Declared { ty, capped }) = declared else { return Ok(sum) };
        let to = Declared { ty: ty.required().clone(), capped };
        if let (Type::Number { scale: given, .. }, Type::Number { scale, .. }) = (&sum.ty, &to.ty)
            && scale % given != 0
        {
            let message = format!("the rows of `{}` are in finer steps than its total", name.text);
            let help = format!("add `by {}` to the total's range", self.cx.show(&sum.ty, 1));
            return Err(self.cx.error(Code::NeedsRounding, name.span, message, help));
        }
        self.convert(sum, &to, name.span, "the total")
    }
}
