//! The pile or the local that an expression takes its cards from.

use playsheet_ir::{
    Expr, ExprKind, FunctionId, LocalId, Op, Place, Program, Reduce, Source, StmtKind, walk_stmts,
};

/// A read of a cell or a local, and whether its size settles that of what was taken from it.
pub(super) type Taken = (Expr, bool);

/// Where the members of a value come from, if that is one place.
pub(super) fn source_of(program: &Program, expr: &Expr) -> Option<Taken> {
    let part = |it: Taken| (it.0, false);
    match &expr.kind {
        ExprKind::Read(_) => Some((expr.clone(), true)),
        ExprKind::Apply(Op::First | Op::Present | Op::Unwrap(_) | Op::Item, operands) => {
            source_of(program, &operands[0])
        }
        ExprKind::Apply(Op::Collect, one) if one.len() == 1 => source_of(program, &one[0]),
        ExprKind::Apply(Op::Subtract | Op::Intersect, sets) => {
            source_of(program, &sets[0]).map(part)
        }
        ExprKind::Fold(fold) => {
            let Source::Items(items) = &fold.source else { return None };
            let picks = match &fold.reduce {
                Reduce::Least(_) | Reduce::Most(_) => true,
                Reduce::Collect(each) => each.as_local() == Some(fold.binder),
                Reduce::Any | Reduce::Sum(_) => false,
            };
            let (read, is_whole) = source_of(program, items).filter(|_| picks)?;
            Some((read, is_whole && fold.filter.is_none()))
        }
        ExprKind::If(_, a, b) => shared([a, b].map(|it| (&**it, source_of(program, it)))).map(part),
        ExprKind::Let(local, value, rest) => {
            through(program, source_of(program, rest)?, &[(*local, value)])
        }
        ExprKind::Call(rule, args) => of_call(program, *rule, args),
        _ => None,
    }
}

/// The source that some values have in common. A constant among them has none.
fn shared<'e>(values: impl IntoIterator<Item = (&'e Expr, Option<Taken>)>) -> Option<Taken> {
    let mut values = values.into_iter().peekable();
    let (mut common, mut count) = (None::<Taken>, 0);
    for (value, source) in &mut values {
        count += 1;
        if value.as_literal().is_none() {
            let source = source?;
            if common.get_or_insert_with(|| source.clone()).0 != source.0 {
                return None;
            }
        }
    }
    common.map(|(read, is_whole)| (read, is_whole && count == 1))
}

/// A source without some locals, which stand for these values.
fn through(program: &Program, taken: Taken, bound: &[(LocalId, &Expr)]) -> Option<Taken> {
    let (mut read, is_whole) = taken;
    let value = |expr: &Expr| bound.iter().find(|it| expr.as_local() == Some(it.0)).map(|it| it.1);
    if let Some(value) = value(&read) {
        return source_of(program, value).map(|(read, all)| (read, all && is_whole));
    }
    if read.has(|part| matches!(part.kind, ExprKind::Let(..) | ExprKind::Fold(_))) {
        return None;
    }
    read.walk_mut(&mut |part| value(part).into_iter().for_each(|it| part.clone_from(it)));
    Some((read, is_whole))
}

fn of_call(program: &Program, rule: FunctionId, args: &[Expr]) -> Option<Taken> {
    let rule = &program.functions[rule];
    let (mut lets, mut results, mut is_plain) = (Vec::new(), Vec::new(), true);
    walk_stmts(&rule.body, &mut |stmt| match &stmt.kind {
        StmtKind::Let(local, value) => lets.push((*local, value.clone())),
        StmtKind::Return(Some(value)) => results.push(value.clone()),
        _ => is_plain &= !matches!(stmt.stored(), Some(Place::Local(_))),
    });
    let source = |result| {
        let without = |taken, (local, value): &(_, _)| through(program, taken, &[(*local, value)]);
        lets.iter().rev().try_fold(source_of(program, result)?, without)
    };
    let taken = shared(results.iter().map(|it| (it, source(it)))).filter(|_| is_plain)?;
    let params: Vec<_> = rule.params.iter().map(|param| param.local).zip(args).collect();
    let is_param = |local: &LocalId| params.iter().any(|it| it.0 == *local);
    taken.0.free_locals().iter().all(is_param).then(|| through(program, taken, &params))?
}
