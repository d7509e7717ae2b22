//! The exact odds of one roll.
//!
//! The roll is put as a question to a ruleset of nothing but the dice, so a mistake elsewhere does
//! not matter, and no state at the start of a game is taken for that in the middle of one. A
//! number that only play can tell is tried at each of its values.

use num_traits::ToPrimitive;
use playsheet_check::{NoFiles, Purpose, Question, Role};
use playsheet_interp::{Machine, show};
use playsheet_ir::{Range, Type, Value};
use playsheet_odds::{BigRational, Limits, Outcome, Subject};
use playsheet_source::{Sources, Span, list};

use crate::hover::plain;
use crate::view::View;

/// For all the cases of one roll together: the pointer is waiting.
const WORK: u64 = 100_000_000;
const MOST_CASES: u64 = 36;
const MOST_ROWS: usize = 40;
/// The longest fraction that is worth reading.
const MOST_DIGITS: usize = 24;

/// Each result as the language writes it, with its chance; and as a number, if it is a plain one.
struct Odds(Vec<(String, BigRational, Option<i64>)>);

pub(crate) fn of_roll(view: &View, roll: Span) -> String {
    let inputs = inputs(view, roll);
    let mut varying: Vec<(&str, Range)> = Vec::new();
    for &(span, bounds) in inputs.iter().filter(|(_, bounds)| bounds.count() > 1) {
        let text = view.sources.text(span);
        varying.extend(varying.iter().all(|it| it.0 != text).then_some((text, bounds)));
    }
    let names = list(varying.iter().map(|it| format!("`{}`", ungrouped(it.0))), "and");
    let cases = varying.iter().fold(1_u64, |cases, it| cases.saturating_mul(it.1.count()));
    if cases > MOST_CASES {
        return format!("The odds depend on {names}. Ask `playsheet odds`, with `--vary`.");
    }
    let answers = (0..cases).map(|mut case| {
        let mut values = Vec::new();
        for (text, bounds) in &varying {
            values.push((*text, bounds.min + (case % bounds.count()) as i64));
            case /= bounds.count();
        }
        let odds = exact(view, &filled(view, roll, &inputs, &values), WORK / cases);
        (list(values.iter().map(|(_, value)| value), "and"), odds)
    });
    let answers: Vec<_> = answers.filter_map(|(values, odds)| Some((values, odds?))).collect();
    match answers.as_slice() {
        [] => "The odds cannot be worked out here. Ask `playsheet odds`.".into(),
        [(_, only)] if varying.is_empty() => only.table(),
        _ => {
            let line = |(values, odds): &(String, Odds)| format!("- {values}: {}", odds.line());
            format!("By {names}:\n\n{}", answers.iter().map(line).collect::<Vec<_>>().join("\n"))
        }
    }
}

fn ungrouped(text: &str) -> &str {
    text.strip_prefix('(').and_then(|it| it.strip_suffix(')')).unwrap_or(text)
}

/// The outermost whole numbers that a roll reads from the rules around it.
fn inputs(view: &View, roll: Span) -> Vec<(Span, Range)> {
    let inside =
        view.index.operands.range(Span { end: 0, ..roll }..Span { start: roll.end, ..roll });
    let mut inputs: Vec<(Span, Range)> = Vec::new();
    for (&span, bounds) in inside.filter_map(|(span, it)| Some((span, it.bounds?))) {
        // The sign in `each + bonus` is part of the roll.
        let unsigned = view.sources.text(span).trim_start_matches(['+', ' ']).len() as u32;
        let span = Span { start: span.end - unsigned, ..span };
        inputs.pop_if(|last| span.contains(last.0));
        if inputs.last().is_none_or(|last| last.0.end <= span.start) && roll.contains(span) {
            inputs.push((span, bounds));
        }
    }
    inputs
}

/// The text of a roll, with a number for each input.
fn filled(view: &View, roll: Span, inputs: &[(Span, Range)], values: &[(&str, i64)]) -> String {
    let (mut text, mut start) = (String::new(), roll.start);
    for &(span, bounds) in inputs {
        let written = view.sources.text(span);
        let value = values.iter().find(|it| it.0 == written).map_or(bounds.min, |it| it.1);
        let is_grouped = value < 0 || written.starts_with('(');
        text += view.sources.text(Span { start, end: span.start, ..roll });
        text += &if is_grouped { format!("({value})") } else { value.to_string() };
        start = span.end;
    }
    text + view.sources.text(Span { start, ..roll })
}

fn exact(view: &View, roll: &str, work: u64) -> Option<Odds> {
    let dice = view.index.definitions.iter().filter(|it| it.role == Role::Die);
    let dice = dice.filter(|die| roll.to_lowercase().contains(&die.name.to_lowercase()));
    let unreplaced = |extent| view.sources.text(extent).trim_start_matches("replace");
    let mut sources = Sources::default();
    let root = sources.add("", dice.map(|it| unreplaced(it.extent)).collect::<Vec<_>>().join("\n"));
    let question = Question { text: Some(roll.to_owned()), varied: Vec::new() };
    let checked =
        playsheet_check::check_with(&mut sources, root, &mut NoFiles, Purpose::Answer(&question));
    let (machine, function) = (Machine::new(checked.program?), checked.cases.first()?.function?);
    let limits = Limits { states: 20_000, work, memory: 32 << 20, ..Limits::default() };
    let odds = playsheet_odds::exact(&machine, &[], Subject::Function(function), &limits).ok()?;
    let ty = machine.program().functions[function].result.as_ref()?;
    let rows = odds.outcomes.into_iter().map(|(outcome, chance)| {
        let Outcome::Value(value) = outcome else { return None };
        let number = match (ty, &value) {
            (Type::Number { scale: 1, .. }, &Value::Scalar(number)) => Some(number),
            _ => None,
        };
        Some((plain(&show(machine.program(), ty, &value)), chance, number))
    });
    rows.collect::<Option<_>>().map(Odds)
}

fn percent(chance: &BigRational) -> String {
    match 100.0 * chance.to_f64().unwrap_or_default() {
        _ if chance.is_integer() => format!("{}%", chance.to_integer() * 100),
        ..0.05 => "under 0.1%".into(),
        99.95.. => "over 99.9%".into(),
        percent => format!("{percent:.1}%"),
    }
}

fn with_fraction(chance: &BigRational) -> String {
    match chance.to_string() {
        exact if exact.len() > MOST_DIGITS || chance.is_integer() => percent(chance),
        exact => format!("{exact} ({})", percent(chance)),
    }
}

impl Odds {
    fn mean(&self) -> Option<String> {
        let terms = self
            .0
            .iter()
            .map(|(_, chance, number)| Some(chance * BigRational::from_integer((*number)?.into())));
        let mean = format!("{:.2}", terms.sum::<Option<BigRational>>()?.to_f64()?);
        Some(mean.trim_end_matches('0').trim_end_matches('.').to_owned())
    }

    fn table(&self) -> String {
        let mean = self.mean();
        let (heading, rule) = if mean.is_some() { (" This or more |", "--:|") } else { ("", "") };
        let mut lines = vec![format!("| Result | Chance |{heading}\n|--:|--:|{rule}")];
        let mut left = BigRational::from_integer(1.into());
        for (result, chance, _) in self.0.iter().take(MOST_ROWS) {
            let or_more = mean.as_ref().map(|_| format!(" {} |", with_fraction(&left)));
            lines.push(format!(
                "| {result} | {} |{}",
                with_fraction(chance),
                or_more.unwrap_or_default()
            ));
            left -= chance;
        }
        if self.0.len() > MOST_ROWS {
            lines.push(format!("| {} more | {} |", self.0.len() - MOST_ROWS, with_fraction(&left)));
        }
        lines.extend(mean.map(|mean| format!("\nThe mean is {mean}.")));
        lines.join("\n")
    }

    fn line(&self) -> String {
        let each =
            self.0.iter().map(|(result, chance, _)| format!("**{result}** {}", percent(chance)));
        let mean = self.mean().map(|mean| format!("mean {mean}; "));
        mean.unwrap_or_default() + &list(each, "and")
    }
}
