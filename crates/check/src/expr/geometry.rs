//! Points on the field.

use playsheet_ir::{Comparison, Expr, Op, Overflow, Range, Source, Type, Value, VarId};
use playsheet_source::{Span, meant};
use playsheet_syntax::ast;

use super::arithmetic::bounds;
use super::binder::Values;
use super::column::field_of;
use crate::body::Body;
use crate::checker::Lowered;
use crate::names::Column;

pub(crate) const LENGTH: Type = Type::Length(Range::LENGTH);

/// `Op::X` or `Op::Y` of a point.
pub(super) fn coordinate(point: Expr, axis: Op) -> Expr {
    match point.as_literal() {
        Some(&Value::Point(x, y)) => Expr::scalar(if axis == Op::X { x } else { y }, &LENGTH),
        _ => Expr::apply(axis, [point], LENGTH),
    }
}

pub(super) fn distance(a: Expr, b: Expr) -> Expr {
    // Opposite corners of the space that points live in are under three kilometres apart.
    Expr::apply(Op::Distance, [a, b], Type::Length(Range::new(0, 3 * Range::LENGTH.max)))
}

impl Body<'_, '_> {
    pub(super) fn point(&mut self, x: &ast::Expr, y: &ast::Expr) -> Lowered<Expr> {
        let length = |body: &mut Self, it| body.value(it, &LENGTH.into(), "each half of a point");
        let (x, y) = self.both(|body| length(body, x), |body| length(body, y))?;
        Ok(match x.as_scalar().zip(y.as_scalar()) {
            Some((x, y)) => Expr::literal(Value::Point(x, y), Type::Point),
            None => Expr::apply(Op::Point, [x, y], Type::Point),
        })
    }

    /// The column that says where the members of a type stand: `at`, or the only one of points.
    pub(crate) fn position_column(&self, ty: &Type) -> Option<VarId> {
        let Type::Member(domain) = ty else { return None };
        let points: Vec<_> = (self.cx.names.columns(*domain).iter())
            .filter_map(|(name, column)| match column {
                Column::Var(var) => Some((name, *var)),
                _ => None,
            })
            .filter(|(_, var)| *self.cx.program.vars[*var].ty.required() == Type::Point)
            .collect();
        let at = meant("at", points.iter().map(|(name, _)| name.text.as_str()));
        let (name, var) = points[at.or((points.len() == 1).then_some(0))?];
        self.cx.note_implied(name.span);
        Some(var)
    }

    /// A point, or where a piece stands.
    pub(crate) fn position_of(&mut self, value: Expr, span: Span) -> Lowered<Expr> {
        let value = self.require(value, span)?;
        let value = match self.position_column(&value.ty) {
            Some(column) => self.read_game(span).map(|()| self.cell(column, [value]))?,
            None => value,
        };
        self.convert(value, &Type::Point.into(), span, "this")
    }

    pub(crate) fn position(&mut self, written: &ast::Expr) -> Lowered<Expr> {
        let value = self.expr(written, None)?;
        self.position_of(value, written.span)
    }

    /// The nearest point on the field.
    pub(crate) fn kept_on_field(&self, point: Expr) -> Expr {
        match (self.cx.program.field, point.as_literal()) {
            (None, _) => point,
            (Some((width, depth)), Some(&Value::Point(x, y))) => {
                Expr::literal(Value::Point(x.clamp(0, width), y.clamp(0, depth)), Type::Point)
            }
            (Some(_), _) => Expr::apply(Op::Fit(Overflow::Cap), [point], Type::Point),
        }
    }

    /// Whether a point lies in an area, edges included.
    pub(super) fn inside(&mut self, point: &ast::Expr, area: &ast::Expr) -> Lowered<Expr> {
        let ty = Type::Record(self.cx.area_record());
        let (point, area) = self.both(|body| body.position(point), |body| body.typed(area, ty))?;
        let (point, area) = (self.share("point", point), self.share("area", area));
        let edges = [(0, Comparison::AtLeast), (1, Comparison::AtMost)];
        let tests = [Op::X, Op::Y].into_iter().flat_map(|axis| edges.map(|edge| (axis, edge)));
        Ok(tests.fold(Expr::flag(true), |inside, (axis, (corner, comparison))| {
            let edge = coordinate(field_of(area.clone(), corner, Type::Point), axis);
            inside.and(coordinate(point.clone(), axis).compare(comparison, edge))
        }))
    }

    /// `points within LENGTH of POINT every LENGTH`
    pub(super) fn lattice(
        &mut self,
        within: &ast::Expr,
        centre: &ast::Expr,
        every: &ast::Expr,
    ) -> Lowered<Values> {
        let ends = self.both(|body| body.typed(within, LENGTH), |body| body.position(centre));
        let spacing = self.constant_scalar(every, &LENGTH, "the spacing")?;
        let spacing = self.positive(&Expr::whole(spacing), every.span)?;
        let (radius, middle) = ends?;
        let Some((width, depth)) = self.cx.program.field else {
            return Err(self.cx.undeclared(
                "field",
                "field 120cm by 80cm",
                within.span.to(every.span),
            ));
        };
        let across = |edge: i64| (edge.min(2 * bounds(&radius).max.max(0)) / spacing + 1) as u64;
        let capacity = across(width) * across(depth);
        let source =
            Source::Points { centre: self.kept_on_field(middle), within: radius, every: spacing };
        Ok(Values { source, element: Type::Point, capacity })
    }
}
