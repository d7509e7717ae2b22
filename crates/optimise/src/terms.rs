//! Questions about expressions, and ways to move them, that several passes need.

use std::collections::BTreeMap;

use playsheet_ir::{
    Arena, Comparison, Expr, ExprKind, Function, FunctionId, FunctionRole, Local, LocalId, Op,
    Overflow, Place, Program, Stmt, StmtKind, Summary, Type, Value, any_stmt, walk_stmts_mut,
};

pub(crate) type Locals = Arena<LocalId, Local>;

/// The functions that a game runs, each after those that it calls.
pub(crate) fn played(program: &Program) -> Vec<FunctionId> {
    program.callees_first(program.setup.into_iter().chain(program.sequence))
}

/// Lets a pass change a copy of each function that is [played], and add to the program meanwhile.
/// The summary is up to date for all that the function called before the change.
pub(crate) fn edit_each(
    program: &mut Program,
    mut change: impl FnMut(&mut Program, &Summary, FunctionId, &mut Function),
) {
    let mut summary = Summary::new(program);
    for id in played(program) {
        let mut function = program.functions[id].clone();
        change(program, &summary, id, &mut function);
        program.functions[id] = function;
        summary.update(program, id);
    }
}

/// Visits each expression that stands directly in a statement, at any depth.
pub(crate) fn each_root(body: &mut [Stmt], visit: &mut impl FnMut(&mut Expr)) {
    walk_stmts_mut(body, &mut |stmt| stmt.exprs_mut(&mut |expr| visit(expr)));
}

/// Visits every expression of some statements, operands first.
pub(crate) fn each_expr(body: &mut [Stmt], visit: &mut impl FnMut(&mut Expr)) {
    each_root(body, &mut |root| root.walk_mut(visit));
}

pub(crate) fn read(local: LocalId, locals: &Locals) -> Expr {
    Expr::read(Place::Local(local), locals[local].ty.clone())
}

/// Whether a set holds anything.
pub(crate) fn is_inhabited(set: Expr) -> Expr {
    let nothing = Expr::literal(Value::Set(Vec::new()), set.ty.clone());
    set.compare(Comparison::NotEqual, nothing)
}

/// Whether a type is of members that a set holds at most once.
pub(crate) fn is_plain_member(program: &Program, ty: &Type) -> bool {
    matches!(ty, Type::Member(domain)
        if program.domains[*domain].members.iter().all(|member| member.copies == 1))
}

/// Whether an expression may be evaluated where the rules would not have. It must not fault, and
/// must not rely on a test that was made before it, as the compiler's own functions may.
pub(crate) fn is_total(program: &Program, summary: &Summary, expr: &Expr) -> bool {
    !expr.has(|part| match &part.kind {
        ExprKind::Apply(op, _) => matches!(
            op,
            Op::Unwrap(_) | Op::Cast | Op::Divide(_) | Op::Remainder | Op::Fit(Overflow::Fault(_))
        ),
        ExprKind::Call(function, _) => {
            program.functions[*function].role == FunctionRole::Internal
                || summary.of_function(*function).faults
        }
        ExprKind::Reach(_) => true,
        ExprKind::Literal(_)
        | ExprKind::Read(_)
        | ExprKind::And(..)
        | ExprKind::Or(..)
        | ExprKind::If(..)
        | ExprKind::Let(..)
        | ExprKind::Fold(_)
        | ExprKind::Where(..) => false,
    })
}

/// Whether a function assigns to one of its parameters.
pub(crate) fn changes_params(function: &Function) -> bool {
    let is_param =
        |place: &Place| function.params.iter().any(|it| *place == Place::Local(it.local));
    any_stmt(&function.body, |stmt| stmt.stored().is_some_and(is_param))
}

/// The expression that is all of a function.
pub(crate) fn formula(function: &Function) -> Option<&Expr> {
    match &function.body[..] {
        [Stmt { kind: StmtKind::Return(Some(value)), .. }] => Some(value),
        _ => None,
    }
}

/// Whether an argument is cheap and safe enough to be written wherever its parameter is read.
pub(crate) fn is_simple(expr: &Expr) -> bool {
    !expr.has(|part| !matches!(part.kind, ExprKind::Literal(_) | ExprKind::Read(_)))
}

/// Copies an expression out of a function, with arguments for the parameters that it reads. It
/// gives nothing unless each is [simple](is_simple) and of just its parameter's type.
pub(crate) fn transplant(
    expr: &Expr,
    from: &Function,
    args: &[Expr],
    locals: &mut Locals,
) -> Option<Expr> {
    let given: BTreeMap<_, _> = from.params.iter().map(|param| param.local).zip(args).collect();
    let suits = |local: &LocalId| {
        given.get(local).is_some_and(|arg| is_simple(arg) && arg.ty == from.locals[*local].ty)
    };
    if !expr.free_locals().iter().all(suits) {
        return None;
    }
    let (mut copy, mut renamed) = (expr.clone(), BTreeMap::new());
    let mut rename = |local: LocalId| {
        *renamed.entry(local).or_insert_with(|| locals.push(from.locals[local].clone()))
    };
    copy.walk_mut(&mut |part| {
        if let Some(local) = part.introduced_mut() {
            *local = rename(*local);
        } else if let ExprKind::Read(Place::Local(local)) = &mut part.kind {
            match given.get(local) {
                Some(arg) => part.kind = arg.kind.clone(),
                None => *local = rename(*local),
            }
        }
    });
    Some(copy)
}
