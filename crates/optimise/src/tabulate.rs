//! Slow tests of constants become lookups.
//!
//! A test is slow if it calls a function or counts links, as `edge(from, to).road` does. It becomes
//! the question whether a set from a table holds one of its locals.

use playsheet_ir::{Expr, ExprKind, Function, Op, Program, Summary, Type};

use crate::tables::Tables;
use crate::terms::{each_root, edit_each, read};

pub(crate) fn tabulate(program: &mut Program) {
    let mut tables = Tables::new();
    edit_each(program, |program, summary, _, function| {
        let mut body = std::mem::take(&mut function.body);
        each_root(&mut body, &mut |root| look_up(root, program, summary, function, &mut tables));
        function.body = body;
    });
}

/// Replaces the largest tests that it can.
fn look_up(
    expr: &mut Expr,
    program: &mut Program,
    summary: &Summary,
    function: &Function,
    tables: &mut Tables,
) {
    if expr.ty == Type::Flag {
        for local in expr.free_locals().into_iter().rev() {
            let is_slow = |part: &Expr| {
                matches!(part.kind, ExprKind::Call(..) | ExprKind::Apply(Op::Links(_), _))
                    && part.free_locals().contains(&local)
            };
            if matches!(function.locals[local].ty, Type::Member(_))
                && expr.has(is_slow)
                && let Some(set) = tables.passing(program, summary, function, expr, local)
            {
                *expr = set.contains(read(local, &function.locals));
                return;
            }
        }
    }
    expr.exprs_mut(&mut |part| look_up(part, program, summary, function, tables));
}
