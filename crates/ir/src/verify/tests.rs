//! Each test builds one small function, right and then wrong in one way.

use crate::*;

const DIGIT: Type = Type::whole(0, 9);

fn about(name: &str) -> About {
    About { name: name.into(), ..About::default() }
}

fn block(kinds: impl IntoIterator<Item = StmtKind>) -> Block {
    kinds.into_iter().map(|kind| Stmt { kind, span: Span::default() }).collect()
}

fn local(index: usize) -> LocalId {
    LocalId::new(index)
}

fn read(index: usize) -> Expr {
    Expr::read(Place::Local(local(index)), DIGIT)
}

fn give(value: Expr) -> StmtKind {
    StmtKind::Return(Some(value))
}

/// A function from a digit `a` to a digit, with one more local, `b`.
fn function(body: impl IntoIterator<Item = StmtKind>) -> Function {
    Function {
        about: about("f"),
        role: FunctionRole::Action,
        params: vec![Param { local: local(0), default: None, capped: false }],
        result: Some(DIGIT),
        locals: ["a", "b"].into_iter().map(|name| Local { name: name.into(), ty: DIGIT }).collect(),
        body: block(body),
    }
}

/// A program of one such function, with a fault and an event that carries a digit.
fn program(body: impl IntoIterator<Item = StmtKind>) -> Program {
    let mut program = Program::default();
    let members = vec![Member { about: about("North"), copies: 1 }];
    program.domains.push(Domain { about: about("Side"), role: DomainRole::Sides, members });
    program.faults.push(Fault {
        kind: crate::FaultKind::Other,
        message: "too big".into(),
        span: Span::default(),
    });
    program.events.push(Event {
        about: about("Said"),
        role: EventRole::Story,
        fields: vec![Field { about: about("digit"), ty: DIGIT }],
        sentence: vec![Phrase::Field(0)],
    });
    program.functions.push(function(body));
    program
}

#[track_caller]
fn accepted(program: Program) {
    assert_eq!(verify(&program), Ok(()));
}

#[track_caller]
fn refused(program: Program, reason: &str) {
    let message = verify(&program).unwrap_err();
    assert_eq!(message.lines().next(), Some(reason), "{message}");
}

fn is_zero() -> Expr {
    read(0).equals(Expr::whole(0))
}

fn call_first(args: Vec<Expr>) -> Expr {
    Expr { kind: ExprKind::Call(FunctionId::new(0), args), ty: DIGIT }
}

#[test]
fn values_suit_their_types() {
    accepted(program([give(Expr::whole(9))]));
    refused(program([give(Expr::whole(10))]), "expected 0..9, found 10..10");
    refused(program([give(Expr::literal(Value::Scalar(10), DIGIT))]), "Scalar(10) is not in 0..9");
    let sum = Expr::apply(Op::Add, [read(0), Expr::flag(true)], DIGIT);
    refused(program([give(sum)]), "Add does not take (0..9, Flag) to 0..9");
}

#[test]
fn locals_are_introduced_once_and_read_in_scope() {
    let introduce = || StmtKind::Let(local(1), read(0));
    accepted(program([introduce(), give(read(1))]));
    refused(program([introduce(), introduce()]), "b#1 is introduced twice");
    let inner = StmtKind::If(is_zero(), block([introduce()]), vec![]);
    refused(program([inner, give(read(1))]), "b#1 is not in scope");
    refused(program([StmtKind::Let(local(2), read(0))]), "?#2 is not declared here");
}

#[test]
fn calls_in_expressions_are_pure_and_never_recursive() {
    let calling = |callee: Vec<StmtKind>, args| {
        let mut program = program(callee);
        program.functions.push(function([give(call_first(args))]));
        program
    };
    accepted(calling(vec![give(read(0))], vec![read(0)]));
    refused(calling(vec![give(read(0))], vec![]), "expected 1 values, found 0");
    refused(calling(vec![StmtKind::Tick, give(read(0))], vec![read(0)]), "f@0 has effects");
    refused(program([give(call_first(vec![read(0)]))]), "f@0 is recursive");
}

#[test]
fn control_stays_inside_loops_and_functions() {
    let label = LoopId::new(0);
    let runs_off = "a function with a result runs off its end";
    accepted(program([StmtKind::Loop(label, block([StmtKind::Tick]))]));
    refused(program([StmtKind::Loop(label, block([StmtKind::Break(label)]))]), runs_off);
    refused(program([StmtKind::If(is_zero(), block([give(read(0))]), vec![])]), runs_off);
    refused(program([StmtKind::Break(label)]), "not inside that loop");
    refused(program([StmtKind::Boundary]), "not in the sequence");
}

#[test]
fn arms_are_well_formed_and_cover_every_pair() {
    let among = |min, max| Pattern::Among(vec![Range::new(min, max)]);
    let matching = |rows: Vec<[Pattern; 2]>| {
        let arm = |row: [Pattern; 2]| Arm { patterns: row.into(), body: block([give(read(0))]) };
        program([StmtKind::Match(vec![read(0), read(0)], rows.into_iter().map(arm).collect())])
    };
    let with_corner =
        |corner| vec![[among(0, 4), Pattern::Any], [Pattern::Any, among(0, 4)], corner];
    accepted(matching(with_corner([among(5, 9), among(5, 9)])));
    refused(matching(with_corner([among(5, 9), among(5, 8)])), "some values match no arm");
    refused(matching(with_corner([among(6, 9), among(5, 9)])), "some values match no arm");
    refused(matching(vec![[Pattern::None, Pattern::Any]]), "the subject is never none");
}

#[test]
fn what_only_the_log_needs_cannot_fault() {
    let saying = |overflow| {
        let digit = Expr::apply(Op::Fit(overflow), [read(0)], DIGIT);
        program([StmtKind::Emit(EventId::new(0), vec![digit], Audience::All), give(read(0))])
    };
    accepted(saying(Overflow::Cap));
    refused(
        saying(Overflow::Fault(FaultId::new(0))),
        "Fit(Fault(FaultId(0)))<0..9>(a#0) is only for the log, but can fault",
    );
}

#[test]
fn a_failure_is_traced_in_the_terms_of_the_dump() {
    let program =
        program([StmtKind::If(is_zero(), block([give(read(1))]), block([give(read(0))]))]);
    assert_eq!(
        program.dump_function(FunctionId::new(0)),
        "Action f@0(a#0: 0..9): 0..9\n  if (a#0 == 0)\n    return b#1\n  else\n    return a#0\n"
    );
    assert_eq!(
        verify(&program).unwrap_err(),
        "b#1 is not in scope\n  in b#1\n  in return b#1\n  in if (a#0 == 0)\n  in f@0"
    );
}
