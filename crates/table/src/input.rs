//! Fields of a form, for the value of an option, a chart's input or a correction.

use playsheet_interp::{parse, show, tell, unit};
use playsheet_ir::{About, Id, Program, Type, Value, Var, VarId, VarRole};
use playsheet_session::{caption, describe};
use playsheet_source::Refusal;
use serde::Serialize;

/// A set of numbers with more members than this is typed rather than ticked.
const MOST_TICKED: u64 = 30;

/// How a value of some type is asked for.
#[derive(Serialize)]
pub(crate) struct Input {
    kind: Kind,
    options: Vec<Choice>,
    /// What can be typed, as the end of "it takes".
    takes: String,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Flag,
    One,
    Many,
    Point,
    Text,
}

#[derive(Serialize)]
struct Choice {
    value: String,
    label: String,
    key: Option<String>,
}

/// An [`Input`] with its name and its first value.
#[derive(Serialize)]
pub(crate) struct Field {
    pub(crate) name: String,
    pub(crate) label: String,
    pub(crate) value: String,
    pub(crate) input: Input,
}

impl Input {
    pub(crate) fn of(program: &Program, ty: &Type) -> Self {
        let is_short = |ty: &Type| ty.range().is_none_or(|range| range.count() <= MOST_TICKED);
        let (kind, listed) = match (ty, ty.required()) {
            (Type::Flag, _) => (Kind::Flag, None),
            (_, one @ (Type::Flag | Type::Member(_))) => (Kind::One, Some(one)),
            (Type::Set(element), _) if is_short(element) => (Kind::Many, Some(&**element)),
            (_, Type::Point) => (Kind::Point, None),
            _ => (Kind::Text, None),
        };
        let mut options = Vec::new();
        if let Some((element, bounds)) = listed.and_then(|it| Some((it, program.bounds(it)?))) {
            let none = matches!(ty, Type::Optional(_)).then_some(Value::None);
            let values = none.into_iter().chain((bounds.min..=bounds.max).map(Value::Scalar));
            options.extend(values.map(|value| Choice {
                value: show(program, element, &value),
                label: tell(program, element, &value),
                key: key(program, element, &value),
            }));
        }
        let takes = if listed.is_some() { String::new() } else { describe(program, ty) };
        Self { kind, options, takes: takes.replace('`', "") }
    }
}

impl Field {
    pub(crate) fn new(program: &Program, about: &About, ty: &Type, value: &Value) -> Self {
        let (value, input) = (show(program, ty, value), Input::of(program, ty));
        Self { name: about.name.clone(), label: caption(about), value, input }
    }
}

/// What the page knows a thing on the table by, if a value can be one.
pub(crate) fn key(program: &Program, ty: &Type, value: &Value) -> Option<String> {
    match (ty.required(), value) {
        (Type::Member(domain), Value::Scalar(member)) => {
            Some(format!("{}.{member}", domain.index()))
        }
        (Type::Number { .. }, Value::Scalar(number)) => Some(format!("={number}")),
        (_, &Value::Point(x, y)) => {
            Some(format!("@{},{}", measure(program, x), measure(program, y)))
        }
        _ => None,
    }
}

/// A length in the ruleset's own unit.
pub(crate) fn measure(program: &Program, micrometres: i64) -> f64 {
    micrometres as f64 / unit(program).length().micrometres() as f64
}

pub(crate) fn options(program: &Program) -> impl Iterator<Item = (VarId, &Var)> {
    program.vars.iter().filter(|(_, var)| var.role == VarRole::Option)
}

/// The value that was typed in a field. A length may leave out the ruleset's unit.
pub(crate) fn read(
    program: &Program,
    about: &About,
    ty: &Type,
    text: &str,
) -> Result<Value, Refusal> {
    let with_unit = || parse(program, ty, &format!("{text}{}", unit(program).symbol()));
    parse(program, ty, text).or_else(with_unit).ok_or_else(|| {
        let message = format!("{} cannot be `{text}`", caption(about));
        Refusal::new(message, format!("it takes {}", describe(program, ty)))
    })
}
