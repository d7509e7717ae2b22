//! Saying what a roll needed, and why: `d6 needs 5 or more: base 4, -1 Cover; rolled 3: fails.`
//!
//! A pool of dice carries its own target. That of a total comes in a later event, which `announce`
//! has put in the rules.

use playsheet_interp::{Event, comparison, label, tell};
use playsheet_ir::{Die, Program, RecordRole, Type, Value};
use playsheet_runtime::Rolled;
use playsheet_runtime::support::{Comparison, Keep, Reading, story};

use crate::Rulebook;

/// What the dice were up against.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    comparison: Comparison,
    base: i64,
    modifier: i64,
}

impl Target {
    /// That of each die of a pool.
    pub(crate) fn of_pool(reading: &Reading) -> Option<Self> {
        let Reading::Successes(success) = reading else { return None };
        Some(Self {
            comparison: success.comparison,
            base: success.target,
            modifier: success.modifier,
        })
    }

    /// That of a total, if the event tells of its test.
    pub(crate) fn of_test(book: &Rulebook, event: &Event<'_>, rolled: &Rolled) -> Option<Self> {
        let (id, sides) = event.told()?;
        let [Value::Scalar(total), Value::Scalar(base)] = sides[..] else { return None };
        let comparison = comparison(*book.tests.get(&id)?);
        Some(Self { comparison, base, modifier: total - rolled.value })
    }

    /// `5 or more`, with the modifier already taken off.
    pub(crate) fn need(self, program: &Program, die: &Die) -> String {
        let face = face(program, die, self.base.saturating_sub(self.modifier));
        story::threshold(self.comparison, face).to_string()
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

/// The whole line. `rows` are the modifiers, itemised, if they are known.
pub(crate) fn explain(
    program: &Program,
    (die, rolled): (&Die, &Rolled),
    target: Target,
    rows: Option<String>,
) -> String {
    let mut line = story::dice(&die.name, rolled.count, rolled.keep).to_string();
    if rolled.keep != Keep::All {
        line += ",";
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
