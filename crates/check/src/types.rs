//! Types as the writer declares them.

use num_integer::Integer;
use playsheet_ir::{Expr, Range, Type};
use playsheet_source::{Code, Diagnostic, Span};
use playsheet_syntax::ast::{self, TypeKind};

use crate::body::Body;
use crate::checker::{Checker, Lowered, Reported};
use crate::names::Symbol;

/// The most members that a domain or a set may have, copies included.
pub(crate) const MAX_MEMBERS: u64 = 4096;

/// A type, and what happens to a value that is stored outside its bounds.
#[derive(Clone, Debug)]
pub(crate) struct Declared {
    pub ty: Type,
    pub capped: bool,
}

impl From<Type> for Declared {
    /// A plain `Length` has bounds only so that it can be stored, and stops at them.
    fn from(ty: Type) -> Self {
        Declared { capped: *ty.required() == Type::Length(Range::LENGTH), ty }
    }
}

impl Checker<'_> {
    pub(crate) fn resolve_type(&mut self, written: &ast::Type) -> Lowered<Declared> {
        let ty = match &written.kind {
            TypeKind::Named(name) => self.named_type(name)?,
            TypeKind::Range { low, high, step } => self.range_type(low, high, step.as_ref())?,
            TypeKind::Set(element) => Type::Set(Box::new(self.index_type(element)?)),
        };
        if written.capped && ty.range().is_none() {
            let message = format!("{} has no ends to stop at", self.describe(&ty));
            let help = "leave out `capped`; it goes with a range, as in `0..4 capped`";
            return Err(self.error(Code::InvalidType, written.span, message, help));
        }
        let mut declared = Declared::from(if written.optional { ty.or_none() } else { ty });
        declared.capped |= written.capped;
        Ok(declared)
    }

    /// A type whose values can be listed, so that it can index state or fill a set.
    pub(crate) fn index_type(&mut self, written: &ast::Type) -> Lowered<Type> {
        let ty = self.resolve_type(written)?.ty;
        self.listable(&ty, written.span)?;
        Ok(ty)
    }

    pub(crate) fn listable(&mut self, ty: &Type, span: Span) -> Lowered<()> {
        if !matches!(ty, Type::Flag | Type::Number { .. } | Type::Member(_)) {
            let message = format!("the values of `{}` cannot be listed", self.type_name(ty));
            let help = "use a kind, a roster, a deck, a map, `Side`, or a range such as `1..6`";
            return Err(self.error(Code::InvalidType, span, message, help));
        }
        self.within_limit(self.program.capacity(ty), MAX_MEMBERS, "members in a set", span)
    }

    /// Refuses more than `limit` of something.
    pub(crate) fn within_limit(
        &mut self,
        count: u64,
        limit: u64,
        what: &str,
        span: Span,
    ) -> Lowered<()> {
        if count <= limit {
            return Ok(());
        }
        let message = format!("the limit is {limit} {what}, and this could make {count}");
        Err(self.error(Code::Limit, span, message, "make it smaller, or narrow the ranges in it"))
    }

    pub(crate) fn named_type(&mut self, name: &ast::Name) -> Lowered<Type> {
        const BUILT_IN: [&str; 5] = ["Flag", "Length", "Point", "Area", "Side"];
        let is_type =
            |it: &Symbol| matches!(it, Symbol::Domain(_) | Symbol::Record(_) | Symbol::Die(_));
        let name = &self.declared_as(name, &BUILT_IN, is_type);
        self.note_name(name);
        match (self.names.symbol(&name.text), name.text.as_str()) {
            (Some(Symbol::Domain(domain)), _) => Ok(Type::Member(*domain)),
            (Some(Symbol::Record(record)), _) => Ok(Type::Record(*record)),
            (Some(Symbol::Die(die)), _) => Ok(die.ty.clone()),
            (Some(Symbol::Broken), _) if self.has_errors() => Err(Reported),
            (_, "Flag") => Ok(Type::Flag),
            (_, "Length") => Ok(Type::Length(Range::LENGTH)),
            (_, "Point") => Ok(Type::Point),
            (_, "Area") => Ok(Type::Record(self.area_record())),
            (_, "Side") => self.sides(name.span).map(Type::Member),
            _ => {
                let candidates = |cx: &Self| {
                    let mut names = cx.declared(is_type);
                    names.extend(BUILT_IN.map(String::from));
                    names
                };
                let help = format!(
                    "declare it, as in `kind {} {{ A, B }}`; for a number write its range, as in `0..10`",
                    name.text
                );
                Err(self.unknown("type", name, candidates, help))
            }
        }
    }

    fn range_type(
        &mut self,
        low: &ast::Expr,
        high: &ast::Expr,
        step: Option<&ast::Expr>,
    ) -> Lowered<Type> {
        let span = low.span.to(high.span);
        let mut body = Body::fixed(self, "the end of a range", span);
        let (first, last) = (body.constant(low, None), body.constant(high, None));
        let (first, last) = (first?, last?);
        let (first, last) = body.aligned((first, low.span), (last, high.span))?;
        let Some(min) = first.as_scalar() else { return Err(Reported) };
        let Some(max) = last.as_scalar() else { return Err(Reported) };
        if min > max {
            return Err(self.backward(low.span, high.span));
        }
        let Type::Number { scale: written, .. } = first.ty else {
            return Ok(Type::Length(Range::new(min, max)));
        };
        let scale = written.lcm(&step.map_or(Ok(1), |step| self.steps_in_one(step))?);
        let factor = scale / written;
        Ok(Type::Number { range: Range::new(min * factor, max * factor), scale })
    }

    fn steps_in_one(&mut self, step: &ast::Expr) -> Lowered<i64> {
        let value = Body::fixed(self, "the step of a range", step.span).constant(step, None)?;
        match (value.as_scalar(), value.ty) {
            (Some(1), Type::Number { scale, .. }) => Ok(scale),
            _ => {
                let message = "the step of a type must go evenly into 1";
                let help = "write a step such as `0.5` or `0.25`, or leave out `by`";
                Err(self.error(Code::InvalidType, step.span, message, help))
            }
        }
    }

    pub(crate) fn backward(&mut self, low: Span, high: Span) -> Reported {
        let whole = low.to(high);
        let joint = Span { start: low.end, end: high.start, ..low };
        let turned = [high, joint, low].map(|part| self.program.sources.text(part)).concat();
        let message = format!("the range `{}` runs backward", self.quote(whole));
        let mistake = Diagnostic::error(Code::BackwardRange, whole, message);
        self.report(mistake.help(format!("write `{turned}`")).write(turned))
    }

    /// The value that something starts with when nothing is said: `none`, `no`, zero, or empty.
    /// The first member, or the bound nearest zero, stands in where there is no such value.
    pub(crate) fn blank(&self, ty: &Type) -> Expr {
        Expr::literal(self.program.blank(ty), ty.clone())
    }
}

/// Whether [`Checker::blank`] is what anyone would expect of the type, and not a guess.
pub(crate) fn has_obvious_start(ty: &Type) -> bool {
    match ty {
        Type::Flag | Type::Optional(_) | Type::Set(_) | Type::List(..) => true,
        Type::Number { range, .. } | Type::Length(range) => range.contains(0),
        Type::Point | Type::Member(_) | Type::Record(_) => false,
    }
}
