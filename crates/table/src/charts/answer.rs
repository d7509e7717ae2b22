//! The odds of a chart, and the modifiers that went into them.

use num_traits::ToPrimitive;
use playsheet_interp::{Event, Game, Machine, Pause, label, tell};
use playsheet_ir::{FunctionId, Program, RecordRole, Type, Value};
use playsheet_odds::{Limits, Outcome, Subject, exact};
use playsheet_runtime::{Audience, Budget, Log, Seeded};
use playsheet_session::caption;
use playsheet_source::Refusal;
use serde::Serialize;
use serde_json::{Value as Json, json};

use super::call::total_of;

/// Someone is waiting at the table, so this is a fraction of what `playsheet odds` allows.
const LIMITS: Limits =
    Limits { states: 200_000, work: 600_000_000, bits: 1 << 14, memory: 100 << 20 };
const MOST_OUTCOMES: usize = 400;
/// Modifiers are shown if they come out the same in so many tries, and so do not hang on the dice.
const TRIES: u64 = 16;

/// A consultation that is ready to be worked out. It holds no secret of the game.
pub struct Calculation {
    pub(super) program: Program,
    /// Calls the chart, and gives what the odds are of.
    pub(super) function: FunctionId,
    pub(super) notes: Vec<String>,
}

/// What one chart of modifiers gave.
#[derive(PartialEq, Serialize)]
struct Itemised {
    name: String,
    rows: Vec<(String, String)>,
    total: String,
}

struct Heard<'m>(Vec<Event<'m>>);

impl<'m> Log<Event<'m>> for Heard<'m> {
    fn record(&mut self, event: Event<'m>, _: Audience) {
        self.0.push(event);
    }
}

impl Calculation {
    /// Takes at most about a second. Call it with a deep stack.
    pub fn answer(self) -> Result<Json, Refusal> {
        let Self { program, function, mut notes } = self;
        debug_assert_eq!(playsheet_ir::verify(&program).map_err(|it| it.to_string()), Ok(()));
        let machine = Machine::new(program);
        let program = machine.program();
        let odds = exact(&machine, &[], Subject::Function(function), &LIMITS).map_err(|why| {
            let message = format!("this is too large to work out here: {why}");
            Refusal::new(message, "`playsheet odds` allows more, and can estimate it")
        })?;
        let ty = program.functions[function].result.as_ref().expect("a chart has a result");
        let outcomes = odds.outcomes.iter().take(MOST_OUTCOMES).map(|(outcome, chance)| {
            let is_amount = matches!(outcome, Outcome::Value(Value::Scalar(_))) && ty.required().range().is_some();
            let (text, share) = (words(program, ty, outcome), chance.to_f64());
            json!({ "text": text, "chance": chance.to_string(), "share": share, "amount": is_amount })
        });
        let provisos = [
            (odds.outcomes.len() > MOST_OUTCOMES, "There are more outcomes than these."),
            (
                odds.crossed.decision,
                "A side has to decide, and each choice counts as equally likely.",
            ),
            (odds.crossed.prose, "It comes to prose, which changes nothing here."),
            (odds.crossed.umpire, "The umpire is asked, and the default answer is taken."),
        ];
        notes.extend(provisos.iter().filter(|it| it.0).map(|it| it.1.to_owned()));
        notes.extend(odds.crossed.open_ended.then(playsheet_odds::explosions_note));

        let mut modifiers = consulted(&machine, function, 0);
        for other in (1..TRIES).map(|seed| consulted(&machine, function, seed)) {
            modifiers.retain(|chart| other.contains(chart));
        }
        Ok(
            json!({ "modifiers": modifiers, "outcomes": outcomes.collect::<Vec<_>>(), "notes": notes }),
        )
    }
}

fn words(program: &Program, ty: &Type, outcome: &Outcome) -> String {
    match (outcome, ty.required()) {
        (Outcome::Value(Value::Record(_, values)), &Type::Record(record))
            if program.records[record].role == RecordRole::Fields =>
        {
            let fields = program.records[record].cases[0].fields.iter().zip(values);
            let field = |(it, value): (&playsheet_ir::Field, _)| {
                format!("{}: {}", caption(&it.about), tell(program, &it.ty, value))
            };
            fields.map(field).collect::<Vec<_>>().join("\n")
        }
        (Outcome::Value(value), _) => tell(program, ty, value),
        (Outcome::Fault(fault), _) => format!("a fault: {}", program.faults[*fault].message),
        (Outcome::Ended { .. }, _) => "the game ends".into(),
        (Outcome::Endless | Outcome::Changes(_), _) => "it never ends".into(),
    }
}

/// The charts that one run of a function consults, as far as its first decision.
fn consulted(machine: &Machine, function: FunctionId, seed: u64) -> Vec<Itemised> {
    let (program, mut game, mut dice) = (machine.program(), machine.game(&[]), Seeded::new(seed));
    if let Some(setup) = program.setup {
        run(&mut game, setup, &mut dice, &mut ());
    }
    let mut heard = Heard(Vec::new());
    run(&mut game, function, &mut dice, &mut heard);
    let logged = heard.0.iter().filter_map(|event| {
        let (id, values) = event.told()?;
        itemise(program, &program.events[id].fields.first()?.ty, values.first()?)
    });
    logged.collect()
}

fn run<'m>(
    game: &mut Game<'m>,
    function: FunctionId,
    dice: &mut Seeded,
    log: &mut impl Log<Event<'m>>,
) {
    let mut budget = Budget::new(10_000, 10_000);
    game.call(function);
    while game.run(&mut budget, log) == Pause::Chance {
        game.settle(dice, log);
    }
}

fn itemise(program: &Program, ty: &Type, value: &Value) -> Option<Itemised> {
    total_of(program, ty)?;
    let (&Type::Record(record), Value::Record(_, amounts)) = (ty, value) else { return None };
    let record = &program.records[record];
    let mut rows = record.cases[0].fields.iter().zip(amounts).map(|(row, amount)| {
        let sign = if *amount > Value::Scalar(0) { "+" } else { "" };
        (label(&row.about).to_owned(), format!("{sign}{}", tell(program, &row.ty, amount)), amount)
    });
    let (_, total, _) = rows.next()?;
    let rows = rows.filter(|row| *row.2 != Value::Scalar(0)).map(|row| (row.0, row.1));
    let name = caption(&record.about).trim_end_matches(" items").to_owned();
    Some(Itemised { name, rows: rows.collect(), total })
}
