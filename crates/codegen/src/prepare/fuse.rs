//! Puts a value where it is used, if the next statement begins with its only use.
//!
//! The checker gives such values locals, so that they are worked out once. Rust says the same with
//! `if let`, or with a call as a condition. The result is no longer valid IR: a call with effects
//! may stand in an expression, and an `if let` has its optional twice but works it out once.

use std::collections::HashMap;

use playsheet_ir::{
    Arena, Block, Comparison, Expr, ExprKind, Function, FunctionId, Local, LocalId, Op, Place,
    Source, Stmt, StmtKind, Summary, Value, walk_stmts,
};

struct Fuser<'a> {
    summary: &'a Summary,
    locals: &'a Arena<LocalId, Local>,
    /// How often each local is read or changed.
    uses: HashMap<LocalId, usize>,
}

impl Fuser<'_> {
    fn can_pause(&self, function: FunctionId) -> bool {
        let effects = self.summary.of_function(function);
        effects.asks || effects.steps
    }
}

pub(super) fn fuse(Function { body, locals, .. }: &mut Function, summary: &Summary) {
    let mut uses: HashMap<LocalId, usize> = HashMap::new();
    walk_stmts(body, &mut |stmt| {
        if let Some(Place::Local(local)) = stmt.stored() {
            *uses.entry(*local).or_default() += 1;
        }
        stmt.exprs(&mut |expr| {
            expr.walk(&mut |expr| {
                if let Some(local) = expr.as_local() {
                    *uses.entry(local).or_default() += 1;
                }
            });
        });
    });
    fuse_block(body, &Fuser { summary, locals, uses });
}

fn fuse_block(block: &mut Block, fuser: &Fuser<'_>) {
    for mut stmt in std::mem::take(block) {
        stmt.blocks_mut(&mut |inner| fuse_block(inner, fuser));
        test_first(&mut stmt);
        while let Some(before) = block.last() {
            let (local, value, is_call) = match &before.kind {
                // An unwrapping stays, to be the pattern of an `if let`.
                StmtKind::Let(local, value)
                    if !matches!(value.kind, ExprKind::Apply(Op::Unwrap(_), _)) =>
                {
                    (*local, value.clone(), false)
                }
                StmtKind::Call { into: Some(local), function, args }
                    if !fuser.can_pause(*function) =>
                {
                    let kind = ExprKind::Call(*function, args.clone());
                    (*local, Expr { kind, ty: fuser.locals[*local].ty.clone() }, true)
                }
                _ => break,
            };
            let places = openings(&mut stmt, is_call);
            let is_local = |place: &&mut Expr| place.as_local() == Some(local);
            if fuser.uses.get(&local) != Some(&places.len()) || !places.iter().all(is_local) {
                break;
            }
            places.into_iter().for_each(|place| *place = value.clone());
            block.pop();
        }
        block.push(stmt);
    }
}

/// Where a statement has the value that it works out first.
fn openings(stmt: &mut Stmt, is_call: bool) -> Vec<&mut Expr> {
    match &mut stmt.kind {
        StmtKind::If(test, then, otherwise) => {
            let branch = match presence(test) {
                Some((_, true)) => Some(then),
                Some((_, false)) => Some(otherwise),
                None => None,
            };
            let mut places = vec![tested(test, branch.is_some())];
            if let Some(StmtKind::Let(_, value)) =
                branch.and_then(|block| block.first_mut()).map(|it| &mut it.kind)
                && let ExprKind::Apply(Op::Unwrap(_), optional) = &mut value.kind
            {
                places.push(&mut optional[0]);
            }
            places
        }
        StmtKind::For { source: Source::Items(value), .. } | StmtKind::Let(_, value)
            if !is_call =>
        {
            vec![value]
        }
        StmtKind::Return(Some(value)) => vec![value],
        _ => Vec::new(),
    }
}

/// The value that a condition negates, or compares with `none`; or else the condition.
fn tested(test: &mut Expr, is_presence: bool) -> &mut Expr {
    if !is_presence && !matches!(test.kind, ExprKind::Apply(Op::Not, _)) {
        return test;
    }
    let mut first = None;
    test.exprs_mut(&mut |operand| first = first.take().or(Some(operand)));
    first.expect("an operation has an operand")
}

/// Turns "if a set is not empty, take its first" into a test of its first.
fn test_first(stmt: &mut Stmt) {
    if let StmtKind::If(test, then, _) = &mut stmt.kind
        && let Some(StmtKind::Let(_, value)) = then.first().map(|first| &first.kind)
        && let ExprKind::Apply(Op::Unwrap(_), first) = &value.kind
        && let ExprKind::Apply(Op::First, set) = &first[0].kind
        && is_not_empty(test, &set[0])
    {
        let none = Expr::literal(Value::None, first[0].ty.clone());
        *test = first[0].clone().compare(Comparison::NotEqual, none);
    }
}

fn is_not_empty(test: &Expr, set: &Expr) -> bool {
    let ExprKind::Apply(Op::Compare(Comparison::NotEqual | Comparison::Greater), operands) =
        &test.kind
    else {
        return false;
    };
    match (&operands[0].kind, operands[1].as_literal()) {
        (ExprKind::Apply(Op::Count, counted), Some(Value::Scalar(0))) => counted[0] == *set,
        (_, Some(Value::Set(held))) => held.is_empty() && operands[0] == *set,
        _ => false,
    }
}

/// The optional that a condition tests, and whether the condition holds when it is present.
pub(crate) fn presence(condition: &Expr) -> Option<(&Expr, bool)> {
    if let ExprKind::Apply(Op::Compare(comparison), operands) = &condition.kind
        && operands[1].as_literal() == Some(&Value::None)
    {
        return Some((&operands[0], *comparison == Comparison::NotEqual));
    }
    None
}

/// Whether an expression is the value of this optional.
pub(crate) fn unwraps(expr: &Expr, optional: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Apply(Op::Unwrap(_), operands) if operands[0] == *optional)
}

/// The two sides of `optional else default`, if that is what an expression amounts to.
pub(crate) fn defaulting(expr: &Expr) -> Option<(&Expr, &Expr)> {
    if let ExprKind::Let(local, value, body) = &expr.kind {
        let (optional, default) = defaulting(body)?;
        let is_named = optional.as_local() == Some(*local);
        return (is_named && !default.mentions(*local)).then_some((value, default));
    }
    let ExprKind::If(test, then, otherwise) = &expr.kind else { return None };
    let (optional, is_present) = presence(test)?;
    let (present, default) = if is_present { (then, otherwise) } else { (otherwise, then) };
    (unwraps(present, optional) && expr.ty == *expr.ty.required()).then_some((optional, default))
}
