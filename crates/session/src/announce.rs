//! Has the rules log the test that follows a roll, so that the log can say what the roll needed.
//!
//! A total is compared with its target by ordinary arithmetic, which logs nothing. So an event with
//! both sides of the comparison is put in before it. That must change no game, and tell no secret.

use std::collections::BTreeMap;

use playsheet_ir::{
    About, Audience, Block, Comparison, Event, EventId, EventRole, Expr, ExprKind, Field, LocalId,
    Op, Place, Program, Reading, Stmt, StmtKind, Summary, Type,
};

/// The events that tell of a test, each with how its two fields are compared.
pub(crate) type Tests = BTreeMap<EventId, Comparison>;

/// Does nothing to a game with secrets, since a target could be worked out from one.
pub(crate) fn announce_tests(program: &mut Program) -> Tests {
    let mut tests = Tests::new();
    if !program.has_secrets() {
        let summary = Summary::new(program);
        let Program { functions, events, .. } = program;
        let mut announce = |comparison, sides: [&Expr; 2]| {
            let field = |side: &Expr| Field { about: About::default(), ty: side.ty.clone() };
            let (about, fields) = (About::default(), sides.map(field).into());
            let event = Event { about, role: EventRole::Story, fields, sentence: Vec::new() };
            let event = events.push(event);
            tests.insert(event, comparison);
            StmtKind::Emit(event, sides.map(Expr::clone).into(), Audience::All)
        };
        functions.values_mut().for_each(|it| announce_in(&mut it.body, &summary, &mut announce));
    }
    tests
}

fn announce_in(
    block: &mut Block,
    summary: &Summary,
    announce: &mut impl FnMut(Comparison, [&Expr; 2]) -> StmtKind,
) {
    let mut latest = None;
    for mut stmt in std::mem::take(block) {
        stmt.blocks_mut(&mut |inner| announce_in(inner, summary, announce));
        match &stmt.kind {
            StmtKind::Roll(roll) => {
                latest = (roll.reading == Reading::Total).then_some(roll.into);
            }
            StmtKind::Let(_, expr)
            | StmtKind::Assign(_, expr)
            | StmtKind::If(expr, ..)
            | StmtKind::Return(Some(expr)) => {
                if let Some((comparison, sides)) = latest.and_then(|roll| test_of(roll, expr))
                    && sides.iter().all(|side| can_repeat(side, summary))
                {
                    block.push(Stmt { kind: announce(comparison, sides), span: stmt.span });
                    latest = None;
                }
            }
            _ => {}
        }
        block.push(stmt);
    }
}

/// A comparison of the roll, plus or minus something, that an expression is sure to make.
fn test_of(roll: LocalId, expr: &Expr) -> Option<(Comparison, [&Expr; 2])> {
    match &expr.kind {
        ExprKind::Apply(Op::Compare(comparison), sides) => {
            let [total, target] = &sides[..] else { return None };
            let is_whole = |side: &Expr| matches!(side.ty, Type::Number { scale: 1, .. });
            // `if die is 1` picks a result, and is no test to be made or missed.
            let is_order = !matches!(comparison, Comparison::Equal | Comparison::NotEqual);
            let is_test = is_order && is_whole(total) && is_whole(target) && adds(roll, total);
            is_test.then_some((*comparison, [total, target]))
        }
        ExprKind::Apply(_, operands) => operands.iter().find_map(|it| test_of(roll, it)),
        ExprKind::And(first, _) | ExprKind::Or(first, _) | ExprKind::If(first, ..) => {
            test_of(roll, first)
        }
        _ => None,
    }
}

fn adds(roll: LocalId, expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Read(Place::Local(local)) => *local == roll,
        ExprKind::Apply(Op::Add, terms) => terms.iter().any(|term| adds(roll, term)),
        ExprKind::Apply(Op::Subtract | Op::Cast, terms) => adds(roll, &terms[0]),
        _ => false,
    }
}

/// Whether an expression can be worked out twice: it cannot fault, and introduces no local.
fn can_repeat(expr: &Expr, summary: &Summary) -> bool {
    let mut binds = false;
    expr.walk(&mut |part| binds |= matches!(part.kind, ExprKind::Let(..) | ExprKind::Fold(_)));
    !binds && !summary.of_expr(expr).faults
}
