//! What rules can ask of a map. Wherever a space is needed, a piece stands for the one it is `at`.

use playsheet_ir::{Comparison, DomainId, Expr, Map, Op, Range, Rounding, Type, VarId};
use playsheet_source::{Code, Span};
use playsheet_syntax::ast::{self, Arg, ExprKind, Literal, Name};

use crate::body::{Body, cast, present};
use crate::checker::Lowered;
use crate::expr::{WHOLE, compared};
use crate::names::Column;

impl Body<'_, '_> {
    /// The type of the hex that some digits could name, such as `1005`.
    pub(crate) fn hex_named(&self, written: &ast::Expr) -> Option<Type> {
        let ExprKind::Literal(Literal::Number(digits)) = &written.kind else { return None };
        let mut hexes = self.cx.names.members(digits).iter().map(|member| &member.ty);
        hexes.find(|ty| self.cx.map_of(ty).is_some()).cloned()
    }

    /// The type of the hex that some digits must name, because they begin with a zero.
    pub(crate) fn evident_hex(&self, written: &ast::Expr) -> Option<Type> {
        let ExprKind::Literal(Literal::Number(digits)) = &written.kind else { return None };
        self.hex_named(written).filter(|_| digits.starts_with('0'))
    }

    /// Refuses digits that name no hex, if they were meant to.
    pub(crate) fn not_off_the_map(
        &mut self,
        digits: &str,
        hint: Option<&Type>,
        span: Span,
    ) -> Lowered<()> {
        let is_hex = |ty: &Type| matches!(self.cx.map_of(ty), Some((_, Map::Hexes { .. })));
        let mut types = self.cx.program.domains.ids().map(Type::Member);
        let meant = match hint {
            _ if digits.len() != 4 || digits.contains('.') => None,
            Some(ty) if is_hex(ty) => Some(ty.clone()),
            _ if digits.starts_with('0') => types.find(is_hex),
            _ => None,
        };
        let name = Name { text: digits.to_owned(), span };
        meant.map_or(Ok(()), |ty| self.cx.member(&name, &ty).map(drop))
    }

    /// A value that should be somewhere, so that digits are a hex and not a number.
    pub(crate) fn locatable(&mut self, written: &ast::Expr) -> Lowered<Expr> {
        self.required(written, self.hex_named(written).as_ref())
    }

    fn space_column(&self, ty: &Type) -> Option<VarId> {
        let &Type::Member(domain) = ty else { return None };
        let &(ref name, Column::Var(var)) = self.cx.names.column(domain, "at")? else {
            return None;
        };
        self.cx.map_of(self.cx.program.vars[var].ty.required())?;
        self.cx.note_implied(name.span);
        Some(var)
    }

    /// Whether a value is a space, or stands in one.
    pub(crate) fn is_on_a_map(&self, value: &Expr) -> bool {
        self.cx.map_of(&value.ty).is_some() || self.space_column(&value.ty).is_some()
    }

    /// The space that a value is or stands in, and its map.
    pub(super) fn space_of(&mut self, value: Expr, span: Span) -> Lowered<(DomainId, Expr)> {
        let value =
            match self.space_column(&value.ty).filter(|_| self.cx.map_of(&value.ty).is_none()) {
                Some(column) => self.read_game(span).map(|()| self.cell(column, [value]))?,
                None => value,
            };
        let value = self.require(value, span)?;
        if let Some((map, _)) = self.cx.map_of(&value.ty) {
            return Ok((map, value));
        }
        let mut types = self.cx.program.domains.ids().map(Type::Member);
        Err(match types.find(|ty| self.cx.map_of(ty).is_some()) {
            Some(space) => self.mismatch(&value, &space, span, "this"),
            None => self.cx.undeclared("map", "map hexes 20 by 12", span),
        })
    }

    /// Two spaces of one map.
    pub(super) fn two_spaces(
        &mut self,
        a: (Expr, Span),
        b: (Expr, Span),
    ) -> Lowered<(DomainId, [Expr; 2])> {
        let (map, from) = self.space_of(a.0, a.1)?;
        let (_, to) = self.space_of(b.0, b.1)?;
        Ok((map, [from, self.widen(to, &Type::Member(map), b.1)?]))
    }

    pub(crate) fn adjacent(&mut self, written: &ast::Expr) -> Lowered<Expr> {
        let value = self.locatable(written)?;
        let (map, space) = self.space_of(value, written.span)?;
        Ok(Expr::apply(Op::Adjacent(map), [space], Type::set_of(map)))
    }

    /// The fewest links between two spaces.
    pub(crate) fn links(&mut self, a: (Expr, Span), b: (Expr, Span)) -> Lowered<Expr> {
        let (map, ends) = self.two_spaces(a, b)?;
        let ty = Type::Member(map);
        let most = match self.cx.grid_size(&ty) {
            Some((columns, rows)) => columns + rows - 2,
            None => self.cx.program.capacity(&ty) as i64,
        };
        Ok(Expr::apply(Op::Links(map), ends, Type::whole(0, most)))
    }

    /// `space.column` or `space.row` on a grid that is so many columns wide.
    pub(crate) fn grid_coordinate(
        &mut self,
        space: Expr,
        width: i64,
        name: &Name,
    ) -> Lowered<Expr> {
        let last = self.cx.program.capacity(&space.ty) as i64 - 1;
        let number = cast(space, &Type::whole(0, last));
        let op = if name.text.eq_ignore_ascii_case("row") {
            Op::Divide(Rounding::Down)
        } else {
            Op::Remainder
        };
        let from_zero = self.compute(op, number, Expr::whole(width), &WHOLE, name.span)?;
        self.compute(Op::Add, from_zero, Expr::whole(1), &WHOLE, name.span)
    }

    /// `Space(column, row)` on a grid of some size, which is `none` off the map.
    pub(crate) fn space_at(
        &mut self,
        map: DomainId,
        (columns, rows): (i64, i64),
        args: &[Arg],
        span: Span,
    ) -> Lowered<Expr> {
        let ty = Type::Member(map);
        let is_plain = |arg: &Arg| arg.name.is_none() && arg.each.is_none();
        if args.len() != 2 || !args.iter().all(is_plain) {
            let help = format!("write `{}(column, row)`", self.cx.type_name(&ty));
            let message = "a space is found by its column and its row";
            return Err(self.cx.error(Code::WrongArguments, span, message, help));
        }
        let given =
            self.in_order(args, |body, arg| body.whole_number(&arg.value, "a column or a row"))?;
        let (mut inside, mut number) = (Expr::flag(true), Expr::whole(0));
        for (value, (name, size, stride)) in
            given.into_iter().zip([("column", columns, 1), ("row", rows, columns)])
        {
            let value = self.share(name, value);
            let range = value.ty.range().unwrap_or(Range::only(0));
            if range.min < 1 {
                inside = inside.and(compared(value.clone(), Comparison::AtLeast, Expr::whole(1)));
            }
            if range.max > size {
                inside = inside.and(compared(value.clone(), Comparison::AtMost, Expr::whole(size)));
            }
            let known = Type::whole(1, size);
            let value = match value.as_scalar() {
                None if !known.accepts(&value.ty) => Expr::apply(Op::Cast, [value], known),
                _ => value,
            };
            let from_zero = self.compute(Op::Subtract, value, Expr::whole(1), &WHOLE, span)?;
            let offset = self.scaled(from_zero, stride, &WHOLE, span)?;
            number = self.compute(Op::Add, number, offset, &WHOLE, span)?;
        }
        let space = cast(number, &ty);
        let ty = ty.or_none();
        Ok(inside.choose(present(space), self.cx.blank(&ty), ty))
    }
}
