//! The random rulesets use every part of the IR.
//!
//! Each list below is both a `match` with no wildcard and the list of what must be seen. So a new
//! operation does not compile until it is listed, and then fails until it is generated.

use std::collections::BTreeSet;

use playsheet_check::Purpose;
use playsheet_ir::{
    Audience, Comparison::*, Expr, ExprKind, Op, Overflow, Pattern, Place, Program, Reading,
    Reduce, Rounding, Source, Stmt, StmtKind, Type, walk_stmts,
};
use playsheet_tests::compile;
use playsheet_tests::generated::random_game;
use playsheet_tests::seeds::for_each_seed;

#[derive(Default)]
struct Seen(BTreeSet<&'static str>);

macro_rules! nodes {
    ($($method:ident($ty:ty) { $($pattern:pat),* $(,)? })*) => {
        const ALL: &[&str] = &[$($(stringify!($pattern),)*)*];

        impl Seen {$(
            fn $method(&mut self, node: &$ty) {
                self.0.insert(match node { $($pattern => stringify!($pattern),)* });
            }
        )*}
    };
}

nodes! {
    op(Op) {
        Op::Not, Op::Compare(Equal), Op::Compare(NotEqual), Op::Compare(Less), Op::Compare(AtMost),
        Op::Compare(Greater), Op::Compare(AtLeast), Op::Add, Op::Subtract, Op::Multiply,
        Op::Divide(Rounding::Down), Op::Divide(Rounding::Up), Op::Divide(Rounding::Nearest),
        Op::Remainder, Op::Min, Op::Max, Op::Abs, Op::Fit(Overflow::Cap),
        Op::Fit(Overflow::Fault(_)), Op::Cast, Op::Present, Op::Unwrap(None), Op::Unwrap(Some(_)),
        Op::Collect, Op::Intersect, Op::Contains, Op::Count, Op::First, Op::Item, Op::Push,
        Op::Without, Op::Build(_), Op::Field(_), Op::Point, Op::X, Op::Y, Op::Distance, Op::Bearing,
        Op::Toward, Op::StopShort, Op::Adjacent(_), Op::Links(_), Op::InARow(_),
    }
    expr_kind(ExprKind) {
        ExprKind::Literal(_), ExprKind::Read(Place::Local(_)), ExprKind::Read(Place::Cell(..)),
        ExprKind::Call(..), ExprKind::Apply(..), ExprKind::And(..), ExprKind::Or(..),
        ExprKind::If(..), ExprKind::Let(..), ExprKind::Fold(_), ExprKind::Where(..),
        ExprKind::Reach(_),
    }
    stmt_kind(StmtKind) {
        StmtKind::Let(..), StmtKind::Assign(Place::Local(_), _), StmtKind::Assign(Place::Cell(..), _),
        StmtKind::Change(_), StmtKind::Call { into: None, .. }, StmtKind::Call { into: Some(_), .. },
        StmtKind::If(..), StmtKind::Match(..), StmtKind::For { .. }, StmtKind::Loop(..),
        StmtKind::Break(_), StmtKind::Return(None), StmtKind::Return(Some(_)), StmtKind::Roll(_),
        StmtKind::Pick(..), StmtKind::Uniform(_), StmtKind::Ask(_), StmtKind::Umpire { .. },
        StmtKind::Emit(_, _, Audience::All), StmtKind::Emit(_, _, Audience::Only(_)),
        StmtKind::Emit(_, _, Audience::Others(_)), StmtKind::Branch(None), StmtKind::Branch(Some(_)),
        StmtKind::Merge, StmtKind::Mark(..), StmtKind::Tick, StmtKind::Boundary, StmtKind::End(_),
        StmtKind::Fault(_),
    }
    source(Source) { Source::Items(_), Source::Range(..), Source::Points { .. } }
    reduce(Reduce) {
        Reduce::Any, Reduce::Collect(_), Reduce::Sum(_), Reduce::Least(_), Reduce::Most(_),
    }
    pattern(Pattern) { Pattern::Any, Pattern::None, Pattern::Among(_), Pattern::Case(..) }
    reading(Reading) { Reading::Total, Reading::Pool, Reading::Successes(_) }
    ty(Type) {
        Type::Flag, Type::Number { scale: 1, .. }, Type::Number { .. }, Type::Length(_), Type::Point,
        Type::Member(_), Type::Optional(_), Type::Set(_), Type::List(..), Type::Record(_),
    }
}

impl Seen {
    /// Only what a game can come to counts.
    fn program(&mut self, program: &Program) {
        let entries = [program.setup, program.sequence, program.resample];
        for function in program.callees_first(entries.into_iter().flatten()) {
            walk_stmts(&program.functions[function].body, &mut |stmt| self.stmt(stmt));
        }
    }

    fn stmt(&mut self, stmt: &Stmt) {
        self.stmt_kind(&stmt.kind);
        stmt.exprs(&mut |whole| whole.walk(&mut |part| self.expr(part)));
        match &stmt.kind {
            StmtKind::For { source, .. } => self.source(source),
            StmtKind::Roll(roll) => self.reading(&roll.reading),
            StmtKind::Match(_, arms) => {
                arms.iter().flat_map(|arm| &arm.patterns).for_each(|it| self.pattern(it));
            }
            _ => {}
        }
    }

    fn expr(&mut self, expr: &Expr) {
        self.expr_kind(&expr.kind);
        self.ty(&expr.ty);
        match &expr.kind {
            ExprKind::Apply(op, _) => self.op(op),
            ExprKind::Fold(fold) => {
                self.source(&fold.source);
                self.reduce(&fold.reduce);
            }
            _ => {}
        }
    }
}

/// `Mark` is made only for the lint, and `Uniform` only for play.
#[test]
fn random_rulesets_use_every_part_of_the_ir() {
    let seen = for_each_seed(0..100, |seed| {
        let mut seen = Seen::default();
        for purpose in [Purpose::Lint, Purpose::Play] {
            seen.program(compile(&random_game(seed), purpose).program());
        }
        seen.0
    });
    let users = |node| seen.iter().filter(|nodes| nodes.contains(node)).count();
    let missing: Vec<_> = ALL.iter().filter(|node| users(*node) == 0).collect();
    assert!(missing.is_empty(), "no random ruleset has {missing:?}");
    let (fewest, rarest) = ALL.iter().map(|node| (users(node), node)).min().unwrap();
    println!(
        "All {} parts of the IR are used; the rarest, {rarest}, by {fewest} rulesets.",
        ALL.len()
    );
}
