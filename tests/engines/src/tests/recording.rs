//! Saved games: each back end writes what the other would, and reads what the other wrote.

use std::ops::RangeInclusive;

use playsheet_interp::Machine;
use playsheet_ir::{Program, Type, Value, VarId, VarRole};
use playsheet_runtime::{Chance, Entry, OpenError, Recordable, Recording, Save, Seeded, Turn};
use playsheet_session::{Prompt, Rulebook, Seats, Session, blank_save, read_save, write_save};
use playsheet_sim::{BotKind, record_with_bots};
use playsheet_tests::{load_sound, root};

use super::transcript::Transcript;
use super::walk::any;

/// A game is left at the first decision after so many steps, since some never end.
const MOST_STEPS: usize = 600;

/// Seeded dice, with an umpire who may answer at random.
struct Table {
    dice: Seeded,
    has_umpire: bool,
    /// The dice as they were before each step.
    before: Vec<Seeded>,
}

impl Table {
    fn new(dice: Seeded, has_umpire: bool) -> Self {
        Self { dice, has_umpire, before: Vec::new() }
    }

    fn step(&mut self) -> &mut Seeded {
        self.before.push(self.dice.clone());
        &mut self.dice
    }

    fn play<G: Recordable>(&mut self, recording: &mut Recording<G>, log: &mut Transcript) {
        while let Turn::Decide(_) = recording.advance(self, log)
            && recording.save().steps.len() < MOST_STEPS
        {
            recording.apply(recording.game().random_action(self.step()).unwrap()).unwrap();
        }
    }
}

impl<O> Chance<O> for Table {
    fn pick(&mut self, tickets: u32, _: impl Fn(u32) -> O) -> u32 {
        self.step().below(tickets)
    }

    fn umpire(
        &mut self,
        _: &str,
        all: RangeInclusive<i64>,
        usual: i64,
        _: impl Fn(i64) -> O,
    ) -> i64 {
        let (has_umpire, dice) = (self.has_umpire, self.step());
        if has_umpire { between(*all.start(), *all.end(), dice) } else { usual }
    }
}

fn between(min: i64, max: i64, dice: &mut Seeded) -> i64 {
    min + (dice.next_u64() % (max.abs_diff(min) + 1)) as i64
}

/// Opens a save, plays on if there is a table, and gives the new save and the state. Hiding the
/// engine's type means that the comparison is compiled once.
type Engine<'a> = &'a dyn Fn(&Save, Option<Table>) -> (Save, String);

pub(super) fn agrees_with_the_interpreter<G: Recordable>(path: &str) {
    compare(path, &|save, table| {
        let log = &mut Transcript::default();
        let mut recording = Recording::<G>::open(save, log).unwrap();
        table.into_iter().for_each(|mut table| table.play(&mut recording, log));
        (recording.save().clone(), recording.game().to_string())
    });
}

fn compare(path: &str, engine: Engine) {
    let ruleset = load_sound(&root().join(path));
    let (fingerprint, program) = (ruleset.fingerprint(), ruleset.program.unwrap());
    let machine = Machine::new(program.clone());
    let [plain, umpired] = [false, true]
        .map(|has_umpire| Rulebook::new(program.clone(), fingerprint.clone(), has_umpire));
    for seed in 0..3 {
        let options = if seed == 0 { Vec::new() } else { any_options(&program, seed) };
        let blank = blank_save(&program, &fingerprint, &options);
        let play = |has_umpire| engine(&blank, Some(Table::new(Seeded::new(seed), has_umpire)));

        let mut expected = blank.clone();
        expected.steps = record_with_bots(machine.game(&options), seed, &[]);
        let is_choice = |step: &Entry| matches!(step, Entry::Choice { .. });
        let more = expected.steps.iter().skip(MOST_STEPS).position(is_choice);
        expected.steps.truncate(more.map_or(usize::MAX, |more| MOST_STEPS + more));
        assert_eq!(write_save(&play(false).0), write_save(&expected), "seed {seed}");

        let (save, state) = play(true);
        let save = read_save(&write_save(&save)).unwrap();
        let mut session = Session::open(&plain, &save, Seats::WATCHING, 0).unwrap();
        session.catch_up().unwrap();
        assert_eq!((session.game().to_string(), session.save()), (state, save), "seed {seed}");

        // These rules stop at prose, and keep their constants in the state.
        let seats = Seats { bots: vec![Some(BotKind::Random); 32], umpire: false };
        let mut session = Session::new(&umpired, options, seats, seed);
        while (session.progress().0 < MOST_STEPS || !matches!(session.prompt(), Prompt::Decide(_)))
            && session.proceed(|| true).unwrap()
        {}
        let (save, state) = engine(&session.save(), None);
        let expected = session.game().to_string();
        let lost = state.lines().find(|&line| !expected.lines().any(|other| other == line));
        assert_eq!((lost, save), (None, session.save()), "seed {seed}");
    }
}

fn any_options(program: &Program, seed: u64) -> Vec<(VarId, Value)> {
    let dice = &mut Seeded::new(seed);
    let options = program.vars.iter().filter(|(_, var)| var.role == VarRole::Option);
    options.map(|(id, var)| (id, any_value(program, &var.ty, dice))).collect()
}

fn any_value(program: &Program, ty: &Type, dice: &mut Seeded) -> Value {
    match ty {
        Type::Optional(_) if dice.below(4) == 0 => Value::None,
        Type::Optional(inner) => any_value(program, inner, dice),
        Type::Point => Value::Point(between(0, 900_000, dice), between(0, 900_000, dice)),
        Type::Set(element) => {
            let Value::Set(mut held) = program.every(element) else { unreachable!() };
            held.retain(|_| dice.below(3) > 0);
            Value::Set(held)
        }
        Type::Record(record) => {
            let cases = &program.records[*record].cases;
            let case = dice.below(cases.len() as u32);
            let fields = cases[case as usize].fields.iter();
            Value::Record(case, fields.map(|field| any_value(program, &field.ty, dice)).collect())
        }
        _ => {
            let bounds = program.bounds(ty).expect("an option is never a list");
            Value::Scalar(between(bounds.min, bounds.max, dice))
        }
    }
}

/// With the dice that it had, a game that was cut short must come to the same end, record and log.
pub(super) fn resumes_anywhere<G: Recordable>() {
    let (mut whole, mut story) = (Recording::<G>::new(Default::default()), Transcript::default());
    let mut table = Table::new(Seeded::new(5), true);
    table.play(&mut whole, &mut story);
    table.step();

    let (cuts, dice) = (Vec::from_iter(0..table.before.len()), &mut Seeded::new(6));
    let ends = cuts.iter().take(5).chain(cuts.last());
    for &cut in ends.chain((0..10).filter_map(|_| any(&cuts, dice))) {
        let (mut short, mut wrong) = (whole.save().clone(), whole.save().clone());
        short.steps.truncate(cut);
        wrong.steps.insert(cut, Entry::Chance("?".into()));

        let (mut log, mut other_log) = (Transcript::default(), Transcript::default());
        let opened = Recording::<G>::open(&short, &mut log).unwrap();
        let Err(OpenError::IllegalStep { index, so_far, .. }) =
            Recording::<G>::open(&wrong, &mut other_log)
        else {
            panic!("step {cut} was not refused");
        };
        assert_eq!((index, &other_log), (cut, &log));
        for mut recording in [opened, *so_far] {
            assert_eq!(recording.save(), &short);
            let mut log = log.clone();
            Table::new(table.before[cut].clone(), true).play(&mut recording, &mut log);
            assert_eq!((recording.save(), &log), (whole.save(), &story), "cut at {cut}");
            assert!(recording.game() == whole.game(), "cut at {cut}");
        }
    }
}
