//! Named points and rectangles on the field.

use playsheet_ir::{Case, Expr, Field, Record, RecordId, RecordRole, Type, Value};
use playsheet_source::Span;
use playsheet_syntax::ast::{self, Labelled};

use crate::body::Body;
use crate::checker::{Checker, Lowered, Reported, made_up};
use crate::names::Symbol;

impl Checker<'_> {
    pub(super) fn declare_place(&mut self, name: &Labelled, at: &ast::Expr) -> Lowered<()> {
        let (x, y) = self.fixed_point(at)?;
        self.names
            .define(&name.name, Symbol::Constant(Expr::literal(Value::Point(x, y), Type::Point)));
        Ok(())
    }

    pub(super) fn declare_area(
        &mut self,
        name: &Labelled,
        from: &ast::Expr,
        to: &ast::Expr,
    ) -> Lowered<()> {
        let (from, to) = (self.fixed_point(from), self.fixed_point(to));
        let ((x0, y0), (x1, y1)) = (from?, to?);
        let corners =
            vec![Value::Point(x0.min(x1), y0.min(y1)), Value::Point(x0.max(x1), y0.max(y1))];
        let area = Expr::literal(Value::Record(0, corners), Type::Record(self.area_record()));
        self.names.define(&name.name, Symbol::Constant(area));
        Ok(())
    }

    fn fixed_point(&mut self, written: &ast::Expr) -> Lowered<(i64, i64)> {
        let mut body = Body::fixed(self, "a place", written.span);
        let value = body.constant(written, Some(&Type::Point))?;
        let point = body.convert(value, &Type::Point.into(), written.span, "a place")?;
        self.on_field(&point, written.span)?;
        if let Some(&Value::Point(x, y)) = point.as_literal() { Ok((x, y)) } else { Err(Reported) }
    }

    /// The type of an area: its lowest corner, and its highest.
    pub(crate) fn area_record(&mut self) -> RecordId {
        *self.area.get_or_insert_with(|| {
            let about = made_up("Area", "A rectangle on the field.", Span::default());
            let corner = |name| Field { about: made_up(name, "", about.span), ty: Type::Point };
            let case = Case { about: about.clone(), fields: vec![corner("from"), corner("to")] };
            self.program.records.push(Record { about, role: RecordRole::Fields, cases: vec![case] })
        })
    }
}
