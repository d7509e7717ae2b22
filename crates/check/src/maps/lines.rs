//! `in_a_row` and `lowest_empty`: questions about a whole board, which engines answer with a few
//! operations on bits.

use playsheet_ir::{DomainId, Expr, ExprKind, Id, Map, Op, StmtKind, Type, Value, VarId, VarRole};
use playsheet_source::Code;
use playsheet_syntax::ast;

use crate::body::{Body, combine, first};
use crate::checker::{Lowered, made_up};
use crate::names::Symbol;

impl Body<'_, '_> {
    /// State that has one cell for each space of a grid.
    fn board(&mut self, written: &ast::Expr, squares_only: bool) -> Lowered<(VarId, DomainId)> {
        self.read_game(written.span)?;
        match self.symbol_of(written) {
            Some(Symbol::Var(var)) => {
                if let [index] = self.cx.program.vars[var].indices.as_slice()
                    && let Some((map, shape)) = self.cx.map_of(index)
                    && (matches!(shape, Map::Squares { .. })
                        || matches!(shape, Map::Hexes { .. }) && !squares_only)
                {
                    return Ok((var, map));
                }
            }
            _ => drop(self.expr(written, None)?),
        }
        let grid = if squares_only { "squares" } else { "squares or hexes" };
        let message = format!(
            "`{}` is not state with a cell for each space of a map of {grid}",
            self.cx.quote(written.span)
        );
        let help =
            "name state such as `state mark[Space]: Side or none`, without the square brackets";
        Err(self.cx.error(Code::WrongArguments, written.span, message, help))
    }

    pub(crate) fn in_a_row(
        &mut self,
        board: &ast::Expr,
        value: &ast::Expr,
        length: &ast::Expr,
    ) -> Lowered<Expr> {
        let (var, map) = self.board(board, false)?;
        let ty = self.cx.declared_type(var).ty;
        let (value, length) = self.both(
            |body| body.typed(value, ty),
            |body| body.value(length, &Type::whole(1, 99).into(), "the length of a row"),
        )?;
        let spaces = Expr { kind: ExprKind::Where(var, Box::new(value)), ty: Type::set_of(map) };
        Ok(Expr::apply(Op::InARow(map), [spaces, length], Type::Flag))
    }

    /// The lowest space of a column that holds `none`, `no` or 0; or `none` if there is no such.
    pub(crate) fn lowest_empty(&mut self, board: &ast::Expr, column: &ast::Expr) -> Lowered<Expr> {
        let (var, map) = self.board(board, true)?;
        let (columns, rows) = self.cx.grid_size(&Type::Member(map)).unwrap_or((1, 1));
        let (number, spaces) = (Type::whole(1, columns), Type::set_of(map));
        let column = self.value(column, &number.clone().into(), "a column")?;
        let name = self.cx.program.vars[var].about.name.clone();
        let about = made_up(
            format!("lowest_empty_{name}"),
            "The lowest empty space of a column.",
            board.span,
        );
        let function = self.cx.helper(("lowest empty", var.index()), about, |body| {
            let about = made_up(format!("{name}_column"), "The spaces of each column.", board.span);
            let masks =
                body.cx.add_var(about, VarRole::Internal, vec![number.clone()], spaces.clone());
            let mask =
                |column: i64| Value::Set((0..rows).map(|row| row * columns + column).collect());
            body.cx.program.vars[masks].initial =
                (0..columns).map(|it| Expr::literal(mask(it), spaces.clone())).collect();
            let column = body.param("column", number);
            let blank = body.cx.blank(&body.cx.declared_type(var).ty);
            let empty = Expr { kind: ExprKind::Where(var, Box::new(blank)), ty: spaces };
            let lowest = first(combine(Op::Intersect, empty, body.cell(masks, [column])));
            body.emit(StmtKind::Return(Some(lowest.clone())));
            Some(lowest.ty)
        });
        Ok(Expr { kind: ExprKind::Call(function, vec![column]), ty: Type::Member(map).or_none() })
    }
}
