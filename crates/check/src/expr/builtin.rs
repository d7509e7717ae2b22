//! The names and functions that every ruleset has. The writer's own names win over them.

use std::collections::VecDeque;

use playsheet_ir::{Comparison, Expr, Op, Reduce, Type};
use playsheet_source::{Code, Span};
use playsheet_syntax::ast::{self, Arg, Name};

use super::arithmetic::compared;
use super::{Bound, geometry};
use crate::body::{Body, combine};
use crate::checker::{Lowered, Reported};

pub(crate) const BUILTIN_NAMES: [&str; 4] = ["sides", "phase", "step", "turn"];

/// A built-in function: its name, how it is written, and its lowering.
pub(super) struct Builtin {
    pub name: &'static str,
    usage: &'static str,
    /// Gives `None` if the number of arguments is wrong.
    lower: fn(&mut Body<'_, '_>, &[&ast::Expr], Span) -> Option<Lowered<Expr>>,
}

/// Declares a [`Builtin`] that takes exactly the named arguments.
macro_rules! builtin {
    ($name:literal, $usage:literal, |$body:ident, [$($arg:pat),*], $span:pat_param| $lower:expr) => {
        Builtin {
            name: $name,
            usage: $usage,
            lower: |$body, args, $span| match args {
                [$($arg),*] => Some($lower),
                _ => None,
            },
        }
    };
}

pub(super) const FUNCTIONS: &[Builtin] = &[
    builtin!("abs", "abs(number)", |body, [value], _| body.abs(value)),
    builtin!("adjacent", "adjacent(space)", |body, [space], _| body.adjacent(space)),
    builtin!("bearing", "bearing(from, to)", |body, [from, to], _| body.bearing(from, to)),
    builtin!("best", "best(set, priorities(…))", |body, [set, by], span| body
        .best_by(set, by, span)),
    builtin!("chance", "chance(condition)", |body, [_], span| Err(body.cx.misplaced_chance(span))),
    builtin!("count", "count(set)", |body, [set], _| body
        .items(set, None)
        .map(|it| body.count_of(it))),
    builtin!("distance", "distance(from, to)", |body, [from, to], _| body.distance(from, to)),
    builtin!("edge", "edge(from, to)", |body, [from, to], span| body.edge(from, to, span)),
    builtin!("in_a_row", "in_a_row(state, value, length)", |body, [board, value, length], _| body
        .in_a_row(board, value, length)),
    builtin!("inside", "inside(point, area)", |body, [point, area], _| body.inside(point, area)),
    builtin!("lowest_empty", "lowest_empty(state, column)", |body, [board, column], _| body
        .lowest_empty(board, column)),
    builtin!("max", "max(a, b)", |body, [first, rest @ ..], _| body.extremum(Op::Max, first, rest)),
    builtin!("min", "min(a, b)", |body, [first, rest @ ..], _| body.extremum(Op::Min, first, rest)),
    builtin!("next", "next(side)", |body, [side], _| body.neighbour(side, 1)),
    builtin!("other", "other(side)", |body, [side], span| body.other(side, span)),
    builtin!("position", "position(member)", |body, [member], _| body.position_among(member)),
    builtin!("previous", "previous(side)", |body, [side], _| body.neighbour(side, -1)),
    builtin!("reach", "reach(start, budget, cost)", |body, [start, budget, cost], _| body
        .reach(start, budget, cost)),
    builtin!("removed", "removed(Roster)", |body, [roster], _| body.removed(roster)),
    builtin!("sides_from", "sides_from(side)", |body, [side], _| body.sides_from(side)),
    builtin!("sum", "sum(dice)", |body, [items], span| body.sum(items, span)),
];

pub(crate) fn builtin_functions<'n>() -> impl Iterator<Item = &'n str> {
    FUNCTIONS.iter().map(|it| it.name)
}

impl Body<'_, '_> {
    pub(super) fn builtin_name(&mut self, name: &Name) -> Option<Lowered<Expr>> {
        let var = match name.text.as_str() {
            "sides" => {
                return Some(self.cx.sides(name.span).map(|it| self.every(&Type::Member(it))));
            }
            "phase" => self.cx.phase_var(name.span),
            "step" => self.cx.step_var(name.span),
            "turn" => Ok(self.cx.turn_var()),
            _ => return None,
        };
        Some(self.read_game(name.span).and(var).map(|var| self.cell(var, [])))
    }

    pub(super) fn call_builtin(
        &mut self,
        builtin: &Builtin,
        args: &[Arg],
        span: Span,
    ) -> Lowered<Expr> {
        let plain = args.iter().all(|arg| arg.name.is_none() && arg.each.is_none());
        let values: Vec<_> = args.iter().map(|arg| &arg.value).collect();
        plain.then(|| (builtin.lower)(self, &values, span)).flatten().unwrap_or_else(|| {
            let message = format!("this is not what `{}` takes", builtin.name);
            Err(self.cx.error(
                Code::WrongArguments,
                span,
                message,
                format!("write `{}`", builtin.usage),
            ))
        })
    }

    pub(crate) fn side(&mut self, written: &ast::Expr) -> Lowered<Expr> {
        let sides = self.cx.sides(written.span)?;
        self.typed(written, Type::Member(sides))
    }

    fn abs(&mut self, written: &ast::Expr) -> Lowered<Expr> {
        let value = self.expr(written, None)?;
        self.numeric(value, written.span).map(|value| self.absolute(value))
    }

    fn bearing(&mut self, from: &ast::Expr, to: &ast::Expr) -> Lowered<Expr> {
        let (from, to) = self.both(|body| body.position(from), |body| body.position(to))?;
        Ok(Expr::apply(Op::Bearing, [from, to], Type::whole(0, 359)))
    }

    fn distance(&mut self, from: &ast::Expr, to: &ast::Expr) -> Lowered<Expr> {
        let (a, b) = self.both(|body| body.locatable(from), |body| body.locatable(to))?;
        if self.is_on_a_map(&a) || self.is_on_a_map(&b) {
            return self.links((a, from.span), (b, to.span));
        }
        let (a, b) = (self.position_of(a, from.span), self.position_of(b, to.span));
        Ok(geometry::distance(a?, b?))
    }

    /// The least or the greatest of several values, or of the items of one set.
    fn extremum(&mut self, op: Op, first: &ast::Expr, rest: &[&ast::Expr]) -> Lowered<Expr> {
        if rest.is_empty() {
            let items = self.items(first, None)?;
            let values = self.values_of(items);
            let (local, ty) =
                (self.local("each", values.element.clone()), values.element.clone().or_none());
            let key = self.ordered(self.get(local), first.span)?;
            let reduce = if op == Op::Max { Reduce::Most(key) } else { Reduce::Least(key) };
            return Ok(Bound { local, values, filter: None }.fold(reduce, ty));
        }
        let written: Vec<_> = std::iter::once(first).chain(rest.iter().copied()).collect();
        let values = self.in_order(&written, |body, it| body.expr(it, None))?;
        let mut values =
            values.into_iter().zip(written.iter().map(|it| it.span)).collect::<VecDeque<_>>();
        // Pairing them off keeps the tree shallow, however many there are.
        loop {
            let a = values.pop_front().ok_or(Reported)?;
            let Some(b) = values.pop_front() else { return Ok(a.0) };
            let span = a.1;
            values.push_back((self.on_alike(op, a, b)?, span));
        }
    }

    fn sum(&mut self, written: &ast::Expr, span: Span) -> Lowered<Expr> {
        let values = self.values(written)?;
        let local = self.local("each", values.element.clone());
        let term = self.numeric(self.get(local), written.span)?;
        self.total(Bound { local, values, filter: None }, term, span)
    }

    fn other(&mut self, side: &ast::Expr, span: Span) -> Lowered<Expr> {
        let side = self.side(side)?;
        let count = self.cx.program.capacity(&side.ty);
        if count != 2 {
            let message = format!("`other` needs two sides, and there are {count}");
            let help = "write `next(side)`; or, for all the rest, `sides - side`";
            return Err(self.cx.error(Code::WrongArguments, span, message, help));
        }
        let ty = side.ty.clone();
        let [first, second] = [0, 1].map(|it| Expr::scalar(it, &ty));
        let is_first = compared(side, Comparison::Equal, first.clone());
        Ok(is_first.choose(second, first, ty))
    }

    /// The pieces of a roster that are out of play.
    fn removed(&mut self, roster: &ast::Expr) -> Lowered<Expr> {
        let set = self.items(roster, None)?;
        let element = set.ty.element().unwrap_or(&set.ty).clone();
        let in_play = self.piece(&element, roster.span)?;
        Ok(combine(Op::Subtract, self.every(&element), self.cell(in_play, [])))
    }
}
