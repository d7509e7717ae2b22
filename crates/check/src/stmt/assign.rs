//! `let`, `=`, `+=` and `-=`.

use playsheet_ir::{Change, Expr, Overflow, Place, Range, StmtKind, Type, Value, VarId, VarRole};
use playsheet_source::{Code, Diagnostic, Span};
use playsheet_syntax::ast::{self, AssignOp, ExprKind, Name};

use crate::body::{Binding, Body, is_none, present, unwrap};
use crate::checker::{Lowered, Reported};
use crate::expr::Reference;
use crate::names::Symbol;
use crate::types::Declared;

/// Something that is assigned.
#[derive(Clone)]
pub(crate) struct Target {
    pub place: Place,
    pub declared: Declared,
    /// What messages call it.
    pub subject: String,
}

impl Body<'_, '_> {
    pub(super) fn declare_local(
        &mut self,
        name: &Name,
        ty: Option<&ast::Type>,
        value: &ast::Expr,
    ) -> Lowered<()> {
        let fresh = match self.lookup(&name.text) {
            Some((_, first)) => {
                let message = format!("`{}` already has a value here", name.text);
                let help = format!(
                    "pick another name; or give the first a type, and write `{} = …`",
                    name.text
                );
                let diagnostic = Diagnostic::error(Code::DoubledName, name.span, message);
                Err(self.cx.report(diagnostic.also(first, "from here").help(help)))
            }
            None => Ok(()),
        };
        let binding = self.local_binding(name, ty, value);
        self.bind(name, binding.unwrap_or(Binding::Broken));
        fresh.and(binding.map(drop))
    }

    fn local_binding(
        &mut self,
        name: &Name,
        ty: Option<&ast::Type>,
        written: &ast::Expr,
    ) -> Lowered<Binding> {
        let Some(ty) = ty else {
            let value = self.expr_or_items(written, None)?;
            let local = self.adopt(&value).unwrap_or_else(|| {
                let local = self.local("", value.ty.clone());
                self.emit(StmtKind::Let(local, value));
                local
            });
            self.locals[local].name.clone_from(&name.text);
            self.note_origin(local, written);
            return Ok(Binding::Fixed(local));
        };
        let declared = self.cx.resolve_type(ty)?;
        let value = self.value(written, &declared, &format!("`{}`", name.text))?;
        let local = self.store_mutable(&name.text, declared.ty, value);
        self.definitions.forget(local);
        Ok(Binding::Mutable { local, capped: declared.capped })
    }

    pub(crate) fn target(&mut self, written: &ast::Expr) -> Lowered<Target> {
        let (mut place, declared) = match self.reference(written, None)? {
            Reference::Place(place, declared) => (place, declared),
            Reference::Value(value) => return Err(self.not_assignable(written, &value)),
        };
        // A write to a secret is followed by others to the same cell.
        if let Place::Cell(var, indices) = &mut place
            && self.cx.is_secret(*var)
        {
            indices.iter_mut().for_each(|index| *index = self.share("index", index.clone()));
        }
        let name = match &place {
            Place::Local(local) => self.locals[*local].name.clone(),
            Place::Cell(var, indices) => {
                self.act("change anything", written.span)?;
                self.warn_of_copies(*var, indices, written.span);
                self.cx.program.vars[*var].about.name.clone()
            }
        };
        Ok(Target { place, declared, subject: format!("`{name}`") })
    }

    /// Copies of a card have one cell of a column between them, which is seldom what is meant.
    fn warn_of_copies(&mut self, var: VarId, indices: &[Expr], span: Span) {
        let var = &self.cx.program.vars[var];
        let (VarRole::Column, [index]) = (var.role, indices) else { return };
        let Type::Member(deck) = index.ty else { return };
        let deck = &self.cx.program.domains[deck];
        let may_be = |at: i64| index.as_literal().is_none_or(|only| *only == Value::Scalar(at));
        let mut cards = (0..).zip(&deck.members);
        let Some((_, card)) = cards.find(|(at, card)| card.copies > 1 && may_be(*at)) else {
            return;
        };
        let (column, card, deck) = (&var.about.name, &card.about.name, &deck.about.name);
        let message = format!("this changes `{column}` for every copy of a card such as {card}");
        let help = format!(
            "give each copy a row of its own; or, to change them all, declare `state {column}[{deck}]`"
        );
        self.cx.report(Diagnostic::warning(Code::SharedByCopies, span, message).help(help));
    }

    fn not_assignable(&mut self, written: &ast::Expr, value: &Expr) -> Reported {
        let text = self.cx.quote(written.span);
        let help = match (&written.kind, self.symbol_of(written)) {
            _ if self.as_pile(value).is_some() => {
                format!("write `move card to {text}`, or `move card from {text} to …`")
            }
            (_, Some(Symbol::Var(var))) if self.cx.program.vars[var].role == VarRole::Option => {
                "an option is fixed when the game starts; declare it as `state` to change it".into()
            }
            (ExprKind::Name(name), _) if self.lookup(self.spelling(name)).is_some() => {
                format!("only a `let` with a type can change, as in `let {name}: 0..9 = 0`")
            }
            (ExprKind::Name(name), None) if self.spelling(name) == "phase" => {
                "write `go to` and the phase".into()
            }
            _ => "only state, a column, or a `let` with a type can change".to_owned(),
        };
        self.cx.error(Code::CannotAssign, written.span, format!("`{text}` cannot be changed"), help)
    }

    pub(crate) fn assign(
        &mut self,
        target: &ast::Expr,
        op: AssignOp,
        written: &ast::Expr,
    ) -> Lowered<()> {
        let target = self.target(target);
        let mark = self.mark();
        if target.is_err() && self.needs_hint(written) {
            return Err(Reported);
        }
        let value = self.expr(written, target.as_ref().ok().map(|it| &it.declared.ty));
        let (mut target, value) = (target?, value?);
        if let Place::Cell(_, indices) = &mut target.place {
            indices.iter_mut().rev().for_each(|index| *index = self.hold(index.clone(), mark));
        }
        match op {
            AssignOp::Set => self.store_into(target, value, written.span),
            AssignOp::Add => self.change(target, false, value, written.span),
            AssignOp::Subtract => self.change(target, true, value, written.span),
        }
    }

    pub(crate) fn store_into(&mut self, target: Target, value: Expr, span: Span) -> Lowered<()> {
        let mut value = self.convert(value, &target.declared, span, &target.subject)?;
        if matches!(target.place, Place::Cell(..)) && *value.ty.required() == Type::Point {
            value = self.point_on_field(value);
        }
        self.emit(StmtKind::Assign(target.place, value));
        Ok(())
    }

    /// A point that may be `none`, moved onto the field.
    fn point_on_field(&mut self, point: Expr) -> Expr {
        if point.ty == Type::Point {
            return self.kept_on_field(point);
        }
        let (ty, point) = (point.ty.clone(), self.share("point", point));
        let kept = present(self.kept_on_field(unwrap(point.clone())));
        is_none(point).choose(self.cx.blank(&ty), kept, ty)
    }

    pub(crate) fn change(
        &mut self,
        target: Target,
        subtract: bool,
        amount: Expr,
        span: Span,
    ) -> Lowered<()> {
        let Target { place, declared, subject } = target;
        let mut amount = self.require(amount, span)?;
        let overflow = match (&declared.ty, &amount.ty) {
            (Type::Number { range, .. }, Type::Number { .. })
            | (Type::Length(range), Type::Length(_)) => {
                if let Type::Number { scale, .. } = declared.ty {
                    amount = self.in_units(amount, scale, span, &subject)?;
                }
                let by = amount.ty.range().unwrap_or(Range::only(0));
                let by = if subtract { Range::new(-by.max, -by.min) } else { by };
                let result = Range::new(range.min + by.min, range.max + by.max);
                self.overflow(result, &declared, self.span, &subject)?
            }
            (Type::Point, Type::Point) => {
                let on_field = matches!(place, Place::Cell(..)) && self.cx.program.field.is_some();
                on_field.then_some(Overflow::Cap)
            }
            (Type::Set(element), given) => {
                if given.element().is_none() {
                    let one = self.convert(
                        amount,
                        &(**element).clone().into(),
                        span,
                        &format!("what {subject} holds"),
                    )?;
                    amount = self.collect(vec![one], declared.ty.clone());
                }
                amount = self.convert(amount, &declared, span, &subject)?;
                None
            }
            (Type::Number { .. } | Type::Length(_) | Type::Point, _) => {
                return Err(self.mismatch(
                    &amount,
                    &declared.ty,
                    span,
                    &format!("a change to {subject}"),
                ));
            }
            (ty, _) => {
                let message =
                    format!("nothing can be added to or taken from `{}`", self.cx.type_name(ty));
                return Err(self.cx.error(
                    Code::TypeMismatch,
                    self.span,
                    message,
                    "give it a new value with `=`",
                ));
            }
        };
        self.emit(StmtKind::Change(Change { place, subtract, amount, overflow }));
        Ok(())
    }
}
