//! Whether a piece can go anywhere is decided by its first step, without a search.
//!
//! `reach(start, …) - [start]` is empty unless some neighbour is within the budget, since no cost
//! is negative. That holds only for a cost that cannot fault on a later step.

use playsheet_ir::{
    Comparison, Expr, ExprKind, Fold, Local, Op, Program, Reach, Reduce, Source, Type, Value,
};

use crate::terms::{Locals, each_expr, edit_each, formula, is_simple, read, transplant};

pub(crate) fn peek(program: &mut Program) {
    edit_each(program, |program, summary, _, function| {
        each_expr(&mut function.body, &mut |expr| {
            if let ExprKind::Apply(Op::Compare(comparison), operands) = &expr.kind
                && operands[1].as_literal() == Some(&Value::Set(Vec::new()))
                && !summary.faults(&operands[0])
                && let Some(reach) = search(program, &operands[0], &mut function.locals)
            {
                let can_step = can_step(program, reach, &mut function.locals);
                let is_empty = *comparison == Comparison::Equal;
                *expr = if is_empty { can_step.negated() } else { can_step };
            }
        });
    });
}

/// The search whose start a set leaves out, here or in a rule that it calls.
fn search(program: &Program, set: &Expr, locals: &mut Locals) -> Option<Reach> {
    if let ExprKind::Call(function, args) = &set.kind {
        let function = &program.functions[*function];
        let formula = formula(function).filter(|formula| leaving(formula).is_some())?;
        return leaving(&transplant(formula, function, args, locals)?).cloned();
    }
    leaving(set).cloned()
}

fn leaving(set: &Expr) -> Option<&Reach> {
    let ExprKind::Apply(Op::Subtract, operands) = &set.kind else { return None };
    let (ExprKind::Reach(reach), ExprKind::Apply(Op::Collect, left_out)) =
        (&operands[0].kind, &operands[1].kind)
    else {
        return None;
    };
    let is_start = *left_out == [reach.start.clone()] && is_simple(&reach.start);
    (is_start && reach.args.iter().all(is_simple)).then_some(reach)
}

fn can_step(program: &Program, reach: Reach, locals: &mut Locals) -> Expr {
    let Reach { map, start, budget, cost, mut args } = reach;
    let spaces = Type::set_of(map);
    let optional = program.functions[cost].result.clone().unwrap_or(Type::Flag);
    let to = locals.push(Local { name: "to".into(), ty: Type::Member(map) });
    let price = locals.push(Local { name: "price".into(), ty: optional.clone() });

    let is_open = read(price, locals)
        .compare(Comparison::NotEqual, Expr::literal(Value::None, optional.clone()));
    let amount = Expr::apply(Op::Unwrap(None), [read(price, locals)], optional.required().clone());
    let is_paid = match (amount.ty.range(), budget.ty.range()) {
        (Some(amount), Some(budget)) if amount.max <= budget.min => is_open,
        _ => is_open.and(amount.compare(Comparison::AtMost, budget)),
    };
    args.extend([start.clone(), read(to, locals)]);
    let call = Expr { kind: ExprKind::Call(cost, args), ty: optional };
    let filter =
        Expr { kind: ExprKind::Let(price, Box::new(call), Box::new(is_paid)), ty: Type::Flag };

    let around = Expr::apply(Op::Adjacent(map), [start.clone()], spaces.clone());
    let here = Expr::apply(Op::Collect, [start], spaces.clone());
    let source = Source::Items(Expr::apply(Op::Subtract, [around, here], spaces));
    let fold = Fold { binder: to, source, filter: Some(filter), reduce: Reduce::Any };
    Expr { kind: ExprKind::Fold(Box::new(fold)), ty: Type::Flag }
}
