//! Sets and lists as values.

use playsheet_ir::{Expr, Op, Type, Value};
use playsheet_source::{Code, Span};
use playsheet_syntax::ast::{self, ExprKind};

use super::arithmetic::WHOLE;
use super::join::is_untyped;
use crate::body::{Body, Power, combine, single};
use crate::checker::{Lowered, all};

impl Body<'_, '_> {
    /// `[a, b]`: a set of members, or a list of anything else that can be listed.
    pub(super) fn list(&mut self, items: &[ast::Expr], hint: Option<&Type>) -> Lowered<Expr> {
        let mut element = hint.and_then(|ty| ty.required().element()).cloned();
        element = element.or_else(|| items.iter().find_map(|item| self.evident_hex(item)));
        let values = self.in_order(items, |body, item| {
            let value = body.required(item, element.as_ref())?;
            element.get_or_insert_with(|| value.ty.clone());
            Ok(value)
        })?;
        let element =
            self.unify(values.iter().zip(items).map(|(value, item)| (value, item.span)))?;
        let ty = match (&element, items.first()) {
            (Type::Member(_) | Type::Flag, _) => Type::Set(Box::new(element.clone())),
            (Type::Set(_) | Type::List(..) | Type::Record(_), Some(first)) => {
                let message = format!("{} cannot stand in a list", self.cx.describe(&element));
                let help = match element {
                    Type::Record(_) => "test each with `is`, and join the tests with `or`",
                    _ => "to join sets, write `+` between them",
                };
                return Err(self.cx.error(Code::TypeMismatch, first.span, message, help));
            }
            _ => Type::List(Box::new(element.clone()), items.len() as u32),
        };
        let values = all(values
            .into_iter()
            .zip(items)
            .map(|(it, item)| self.widen(it, &element, item.span)))?;
        Ok(self.collect(values, ty))
    }

    /// The set or list of some values of its element type.
    pub(crate) fn collect(&self, values: Vec<Expr>, ty: Type) -> Expr {
        let constants: Option<Vec<Value>> =
            values.iter().map(|it| it.as_literal().cloned()).collect();
        match (constants, &ty) {
            (None, _) => Expr::apply(Op::Collect, values, ty),
            (Some(_), Type::Set(element)) => {
                let mut sorted: Vec<i64> = values.iter().filter_map(Expr::as_scalar).collect();
                sorted.sort_unstable();
                let copies =
                    |run: &[i64]| run.len().min(self.cx.program.copies(element, run[0]) as usize);
                let set =
                    sorted.chunk_by(i64::eq).flat_map(|run| &run[..copies(run)]).copied().collect();
                Expr::literal(Value::Set(set), ty)
            }
            (Some(constants), _) => Expr::literal(Value::List(constants), ty),
        }
    }

    /// Leaves removed pieces out of a set that is written out or read from the state.
    pub(crate) fn still_in_play(&mut self, set: Expr) -> Expr {
        match set.ty.element().and_then(|element| self.cx.in_play(element)) {
            Some(in_play) if !matches!(self.power, Power::Fixed(_)) && !is_untyped(&set) => {
                combine(Op::Intersect, set, self.cell(in_play, []))
            }
            _ => set,
        }
    }

    /// A set or a list. `element` is a hint of what it holds.
    pub(crate) fn items(&mut self, written: &ast::Expr, element: Option<&Type>) -> Lowered<Expr> {
        // One member will not do here, so `Step` is every step even if a member is called that.
        let element = self.shadowed_type(written).or(element.cloned());
        let hint = element.map(|ty| Type::Set(Box::new(ty)));
        let items = self.required(written, hint.as_ref())?;
        if items.ty.element().is_some() {
            return Ok(items);
        }
        let text = self.cx.quote(written.span);
        let message = format!("`{text}` is {}, where a set is needed", self.cx.describe(&items.ty));
        let help = match items.ty {
            Type::Number { .. } => match text
                .split_once('-')
                .filter(|it| !text.contains(' ') && !it.0.is_empty())
            {
                Some((low, high)) => format!("outside a table's keys, a range is `{low}..{high}`"),
                None => format!("write a range, such as `1..{text}`"),
            },
            _ => format!("write `[{text}]`, or name a roster or a kind"),
        };
        Err(self.cx.error(Code::TypeMismatch, written.span, message, help))
    }

    /// Like [`Self::items`], but pieces that are written out count even if they were removed.
    pub(crate) fn listed(&mut self, written: &ast::Expr, element: Option<&Type>) -> Lowered<Expr> {
        match &written.kind {
            ExprKind::List(items) => {
                self.list(items, element.map(|ty| Type::Set(Box::new(ty.clone()))).as_ref())
            }
            _ => self.items(written, element),
        }
    }

    /// A set, as which a single member or a list of numbers also counts.
    pub(crate) fn set_or_one(
        &mut self,
        written: &ast::Expr,
        element: Option<&Type>,
    ) -> Lowered<Expr> {
        let hint = element.map(|ty| Type::Set(Box::new(ty.clone())));
        let value = self.required(written, hint.as_ref())?;
        let set = self.as_set(value, written.span)?;
        match hint {
            Some(ty) => self.convert(set, &ty.into(), written.span, "this"),
            None => Ok(set),
        }
    }

    pub(crate) fn as_set(&mut self, value: Expr, span: Span) -> Lowered<Expr> {
        let element = value.ty.element().unwrap_or(&value.ty).clone();
        self.cx.listable(&element, span)?;
        match value.ty {
            Type::Set(_) | Type::List(..) => self.widen(value, &Type::Set(Box::new(element)), span),
            _ => Ok(single(value)),
        }
    }

    /// `pool[n]`, counting from 1.
    pub(super) fn item(
        &mut self,
        owner: &ast::Expr,
        indices: &[ast::Expr],
        span: Span,
    ) -> Lowered<Expr> {
        let list = self.required(owner, None)?;
        let (Type::List(element, _), [index]) = (list.ty.clone(), indices) else {
            let message = format!("{} has no numbered parts", self.cx.describe(&list.ty));
            let help = "square brackets follow indexed state, or dice that were rolled `sorted`";
            return Err(self.cx.error(Code::TypeMismatch, span, message, help));
        };
        let (list, number) =
            self.both(|_| Ok(list), |body| body.whole_number(index, "a position"))?;
        let position = self.compute(Op::Subtract, number, Expr::whole(1), &WHOLE, index.span)?;
        Ok(Expr::apply(Op::Item, [list, position], element.or_none()))
    }
}
