//! Outcomes, as the language writes them.

use playsheet_interp::{show, unit};
use playsheet_ir::{Program, Type, Value, VarId, VarRole};
use playsheet_odds::{self as odds, BigRational};
use playsheet_source::list;

/// One way for a question to turn out. The order of the fields is the order of showing.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Outcome {
    pub(super) kind: Kind,
    /// A number, or a length in the ruleset's unit.
    pub(super) amount: Option<BigRational>,
    found: odds::Outcome,
    pub(super) label: String,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Value,
    None,
    Changes,
    Win,
    SharedWin,
    Draw,
    Fault,
    Endless,
}

impl Kind {
    /// What JSON calls it, unless it is a value.
    pub(super) fn name(self) -> Option<&'static str> {
        match self {
            Kind::Value | Kind::None => None,
            Kind::Changes => Some("changes"),
            Kind::Win | Kind::SharedWin | Kind::Draw => Some("ending"),
            Kind::Fault => Some("fault"),
            Kind::Endless => Some("endless"),
        }
    }
}

impl Outcome {
    /// `ty` is the type of the question's value, if it has one.
    pub(super) fn new(program: &Program, ty: Option<&Type>, found: odds::Outcome) -> Self {
        let mut amount = None;
        let (kind, label) = match &found {
            odds::Outcome::Value(value) => {
                let ty = ty.expect("only a function with a result gives a value");
                amount = amount_of(program, ty, value);
                let kind = if *value == Value::None { Kind::None } else { Kind::Value };
                (kind, show(program, ty, value))
            }
            odds::Outcome::Changes(cells) if cells.is_empty() => {
                (Kind::Changes, "no change".into())
            }
            odds::Outcome::Changes(cells) => {
                let cells = cells.iter().map(|(var, at, value)| change(program, *var, at, value));
                (Kind::Changes, cells.collect::<Vec<_>>().join("; "))
            }
            odds::Outcome::Ended { winners, .. } => ending(program, winners),
            odds::Outcome::Fault(fault) => {
                let fault = &program.faults[*fault];
                let (file, line) =
                    (program.sources.file(fault.span.file), program.sources.line(fault.span));
                (Kind::Fault, format!("fault: {} ({}:{line})", fault.message, file.name))
            }
            odds::Outcome::Endless => (Kind::Endless, "never ends".into()),
        };
        Outcome { kind, amount, found, label }
    }
}

/// The unit that the amounts of a type are in.
pub(super) fn unit_of(program: &Program, ty: &Type) -> &'static str {
    if matches!(ty.required(), Type::Length(_)) { unit(program).symbol() } else { "" }
}

pub(super) fn amount_of(program: &Program, ty: &Type, value: &Value) -> Option<BigRational> {
    let &Value::Scalar(units) = value else { return None };
    let scale = match ty.required() {
        Type::Number { scale, .. } => *scale,
        Type::Length(_) => unit(program).length().micrometres(),
        _ => return None,
    };
    Some(BigRational::new(units.into(), scale.into()))
}

fn change(program: &Program, var: VarId, indices: &[i64], value: &Value) -> String {
    let var = &program.vars[var];
    let (name, shown) = (&var.about.name, show(program, &var.ty, value));
    let index = |(ty, &index): (&Type, &i64)| show(program, ty, &Value::Scalar(index));
    let indices = var.indices.iter().zip(indices).map(index).collect::<Vec<_>>().join(", ");
    match (var.role, value) {
        (VarRole::InPlay, Value::Set(now)) => presence(program, var, now),
        (VarRole::Column, _) => format!("{indices}.{name} = {shown}"),
        _ if indices.is_empty() => format!("{name} = {shown}"),
        _ => format!("{name}[{indices}] = {shown}"),
    }
}

/// Names the pieces of a roster that are out of play, which are usually fewer than the rest.
fn presence(program: &Program, var: &playsheet_ir::Var, in_play: &[i64]) -> String {
    let piece = var.ty.element().unwrap_or(&var.ty);
    let out = (0..program.capacity(piece) as i64).filter(|it| !in_play.contains(it));
    format!("removed = {}", show(program, &var.ty, &Value::Set(out.collect())))
}

fn ending(program: &Program, winners: &[usize]) -> (Kind, String) {
    let name = |&side: &usize| &program.domains[program.sides].members[side].about.name;
    match winners {
        [] => (Kind::Draw, "nobody wins".into()),
        [side] => (Kind::Win, format!("{} wins", name(side))),
        sides => (Kind::SharedWin, format!("{} win", list(sides.iter().map(name), "and"))),
    }
}
