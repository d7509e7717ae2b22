//! Saying what a roll needed, and why: `d6 needs 5 or more: base 4, -1 Cover; rolled 3: fails.`
//!
//! A pool of dice carries its own target. A total is compared with one later, by ordinary
//! arithmetic, so [`announce_tests`] has the rules log both sides of that comparison.

use std::collections::BTreeMap;

use playsheet_interp::{Event, label, tell};
use playsheet_ir::{
    self as ir, About, Audience, Block, Die, EventId, EventRole, Expr, ExprKind, Field, LocalId,
    Op, Place, Program, RecordRole, Stmt, StmtKind, Summary, Type, Value, Visibility,
};
use playsheet_runtime::{Keep, Reading, Rolled};

use crate::Rulebook;

/// The events that tell of a test, each with how its two fields are compared.
pub(crate) type Tests = BTreeMap<EventId, ir::Comparison>;

/// Does nothing to a game with secrets, since a target could be worked out from one.
pub(crate) fn announce_tests(program: &mut Program) -> Tests {
    let mut tests = Tests::new();
    if program.vars.values().all(|var| var.visibility == Visibility::All) {
        let summary = Summary::new(program);
        let Program { functions, events, .. } = program;
        let mut announce = |comparison, sides: [&Expr; 2]| {
            let field = |side: &Expr| Field { about: About::default(), ty: side.ty.clone() };
            let (about, fields) = (About::default(), sides.map(field).into());
            let event = ir::Event { about, role: EventRole::Story, fields, sentence: Vec::new() };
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
    announce: &mut impl FnMut(ir::Comparison, [&Expr; 2]) -> StmtKind,
) {
    let mut latest = None;
    for mut stmt in std::mem::take(block) {
        stmt.blocks_mut(&mut |inner| announce_in(inner, summary, announce));
        match &stmt.kind {
            StmtKind::Roll(roll) => {
                latest = (roll.reading == ir::Reading::Total).then_some(roll.into);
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
fn test_of(roll: LocalId, expr: &Expr) -> Option<(ir::Comparison, [&Expr; 2])> {
    match &expr.kind {
        ExprKind::Apply(Op::Compare(comparison), sides) => {
            let [total, target] = &sides[..] else { return None };
            let is_whole = |side: &Expr| matches!(side.ty, Type::Number { scale: 1, .. });
            // `if die is 1` picks a result, and is no test to be made or missed.
            let is_order = !matches!(comparison, ir::Comparison::Equal | ir::Comparison::NotEqual);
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

/// What the dice were up against.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    comparison: ir::Comparison,
    base: i64,
    modifier: i64,
}

impl Target {
    /// That of each die of a pool.
    pub(crate) fn of_pool(reading: &Reading) -> Option<Self> {
        use playsheet_runtime::Comparison;
        let Reading::Successes(success) = reading else { return None };
        let comparison = match success.comparison {
            Comparison::Equal => ir::Comparison::Equal,
            Comparison::NotEqual => ir::Comparison::NotEqual,
            Comparison::Less => ir::Comparison::Less,
            Comparison::AtMost => ir::Comparison::AtMost,
            Comparison::Greater => ir::Comparison::Greater,
            Comparison::AtLeast => ir::Comparison::AtLeast,
        };
        Some(Self { comparison, base: success.target, modifier: success.modifier })
    }

    /// That of a total, if the event tells of its test.
    pub(crate) fn of_test(book: &Rulebook, event: &Event<'_>, rolled: &Rolled) -> Option<Self> {
        let (id, sides) = event.told()?;
        let [Value::Scalar(total), Value::Scalar(base)] = sides[..] else { return None };
        Some(Self { comparison: *book.tests.get(&id)?, base, modifier: total - rolled.value })
    }

    /// `5 or more`, with the modifier already taken off.
    pub(crate) fn need(self, program: &Program, die: &Die) -> String {
        let face = face(program, die, self.base.saturating_sub(self.modifier));
        match self.comparison {
            ir::Comparison::Equal => face,
            ir::Comparison::NotEqual => format!("anything but {face}"),
            ir::Comparison::Less => format!("less than {face}"),
            ir::Comparison::AtMost => format!("{face} or less"),
            ir::Comparison::Greater => format!("more than {face}"),
            ir::Comparison::AtLeast => format!("{face} or more"),
        }
    }

    /// The rows of the chart that an event tells of, if they are what modified this roll.
    pub(crate) fn rows_in(self, program: &Program, event: &Event<'_>) -> Option<String> {
        let (id, values) = event.told()?;
        let ([field], [value @ Value::Record(_, amounts)]) =
            (&program.events[id].fields[..], &values[..])
        else {
            return None;
        };
        let Type::Record(record) = field.ty else { return None };
        let record = &program.records[record];
        let total = &record.cases[0].fields.first()?.ty;
        let is_modifier = record.role == RecordRole::Itemised
            && matches!(total, Type::Number { scale: 1, .. })
            && amounts[0] == Value::Scalar(self.modifier);
        is_modifier.then(|| tell(program, &field.ty, value))
    }
}

fn face(program: &Program, die: &Die, value: i64) -> String {
    let Type::Member(domain) = die.ty else { return value.to_string() };
    let member = program.domains[domain].members.get(value as usize);
    member.map_or_else(|| value.to_string(), |member| label(&member.about).to_owned())
}

/// `d6`, `3d6` or `2 Melee`.
pub(crate) fn dice_words(die: &Die, count: u32) -> String {
    let is_numbered = die.name.strip_prefix('d').is_some_and(|it| it.parse::<u32>().is_ok());
    match (count, is_numbered) {
        (1, _) => die.name.clone(),
        (_, true) => format!("{count}{}", die.name),
        (_, false) => format!("{count} {}", die.name),
    }
}

/// The whole line. `rows` are the modifiers, itemised, if they are known.
pub(crate) fn explain(
    program: &Program,
    (die, rolled): (&Die, &Rolled),
    target: Target,
    rows: Option<String>,
) -> String {
    let mut line = dice_words(die, rolled.count);
    match rolled.keep {
        Keep::All => {}
        Keep::Highest(count) => line += &format!(", keeping the highest {count},"),
        Keep::Lowest(count) => line += &format!(", keeping the lowest {count},"),
    }
    line += &format!(" needs {}", target.need(program, die));
    if let Reading::Successes(success) = &rolled.reading {
        let naturals = [(success.always, "always"), (success.never, "never")].into_iter();
        let naturals =
            naturals.filter_map(|(it, how)| Some(format!("{} {how}", face(program, die, it?))));
        if let Some(naturals) = naturals.reduce(|one, other| format!("{one}, {other}")) {
            line += &format!(" ({naturals})");
        }
    }
    if let Some(rows) = rows.or((target.modifier != 0).then(|| format!("{:+}", target.modifier))) {
        line += &format!(": base {}, {rows}", target.base);
    }
    line += "; rolled";
    rolled.dice.iter().for_each(|&it| line += &format!(" {}", face(program, die, it.into())));
    match (rolled.count as usize).saturating_sub(rolled.dice.len()) {
        0 if rolled.count == 0 => line += " nothing",
        0 => {}
        more => line += &format!(" and {more} more"),
    }
    line + &match (rolled.reading, rolled.value) {
        (Reading::Successes(_), 1) => ": 1 success.".to_owned(),
        (Reading::Successes(_), count) => format!(": {count} successes."),
        (Reading::Total | Reading::Pool, total) => {
            let is_met = target.comparison.holds(total + target.modifier, target.base);
            let sum = if rolled.count > 1 { format!(", total {total}") } else { String::new() };
            format!("{sum}: {}.", if is_met { "made" } else { "missed" })
        }
    }
}
