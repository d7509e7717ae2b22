//! What must hold of any ruleset, tried on random ones. `tests/soak` has their engines.

mod nodes;

use std::collections::BTreeMap;
use std::fs;

use playsheet::internal::Ruleset;
use playsheet_check::Purpose;
use playsheet_interp::{Halt, Machine, Scout};
use playsheet_ir::FunctionRole;
use playsheet_lint::{Settings, approximations, lint};
use playsheet_odds::{Limits, Outcome, Subject, exact, sample};
use playsheet_runtime::{self as runtime, Budget, Game, Seeded};
use playsheet_tests::generated::random_game;
use playsheet_tests::seeds::{chosen_seeds, for_each_seed};
use playsheet_tests::{compile, is_within_error, load_sound};

use crate::approximation::{any_options, compare_with};
use crate::typing::{assert_same, formatted, meaning};

/// How often each thing was seen.
#[derive(Default)]
struct Counts(BTreeMap<&'static str, usize>);

impl Counts {
    fn add(&mut self, what: &'static str, count: impl Into<usize>) {
        *self.0.entry(what).or_default() += count.into();
    }
}

#[test]
fn random_rulesets_are_formatted_weighed_and_linted_truly() {
    let trials = for_each_seed(chosen_seeds().unwrap_or(0..16), |seed| {
        let (text, mut counts) = (random_game(seed), Counts::default());
        let machine = Machine::new(format_and_compare(&text).program.unwrap());
        play(&machine, &mut counts);
        weigh(&machine, &mut counts);
        test_proofs(&compile(&text, Purpose::Lint), seed % 25 == 1, &mut counts);
        counts
    });
    let mut total = Counts::default();
    total.add("Rulesets", trials.len());
    trials.iter().flat_map(|it| &it.0).for_each(|(what, &count)| total.add(what, count));
    total.0.iter().for_each(|(what, count)| println!("| {what} | {count} |"));

    if chosen_seeds().is_none() {
        assert!(total.0.values().all(|&count| count > 0), "something was never tried");
        assert!(total.0["Games of five steps or more"] * 2 > total.0["Games"], "games are short");
    }
}

/// Gives the ruleset as it was written.
fn format_and_compare(text: &str) -> Ruleset {
    let folder = tempfile::tempdir().unwrap();
    let load = |text: &str| {
        fs::write(folder.path().join("game.rules"), text).unwrap();
        load_sound(&folder.path().join("game.rules"))
    };
    let written = load(text);
    let clean = formatted(&written);
    let tidy = load(&clean);
    assert_same(meaning(&tidy), meaning(&written));
    assert_same(formatted(&tidy).lines(), clean.lines());
    written
}

/// Counts how far games get, since one that faults at once tests little.
fn play(machine: &Machine, counts: &mut Counts) {
    for seed in 0..10 {
        let (mut game, mut dice, mut budget) =
            (machine.game(&[]), Seeded::new(seed), Budget::default());
        let mut steps = 0;
        let outcome = loop {
            match game.step(&mut budget, &mut dice, &mut ()) {
                None => steps += 1,
                Some(runtime::Turn::Over(outcome)) => break outcome,
                Some(runtime::Turn::Decide(_)) => {
                    game.apply(game.random_action(&mut dice).unwrap()).unwrap();
                }
            }
        };
        counts.add("Games", true);
        counts.add("Games of five steps or more", steps >= 5);
        counts.add("Games that end in a fault", matches!(outcome, runtime::Outcome::Fault(_)));
    }
}

/// Holds the exact odds of the whole game, and of each action without inputs, against samples.
fn weigh(machine: &Machine, counts: &mut Counts) {
    const SAMPLES: u64 = 300;
    let limits = Limits { states: 1_000, work: 3_000_000, ..Limits::default() };
    let functions = machine.program().functions.iter();
    let actions =
        functions.filter(|(_, it)| it.role == FunctionRole::Action && it.params.is_empty());
    for subject in actions.map(|(id, _)| Subject::Function(id)).chain([Subject::Game]) {
        let [asked, answered] = match subject {
            Subject::Game => ["Odds of a game", "Odds of a game, exact and sampled"],
            Subject::Function(_) => ["Odds of an action", "Odds of an action, exact and sampled"],
        };
        counts.add(asked, true);
        let Ok(odds) = exact(machine, &[], subject, &limits) else { continue };
        counts.add(answered, true);
        let estimate = sample(machine, &[], subject, SAMPLES, 1);
        let mut seen: BTreeMap<Outcome, u64> = estimate.counts.into_iter().collect();
        for (outcome, chance) in &odds.outcomes {
            let count = seen.remove(outcome).unwrap_or(0);
            let agrees = is_within_error(count, estimate.samples, chance);
            assert!(agrees, "{subject:?} gives {outcome:?} {count} times, at {chance}");
        }
        assert!(seen.is_empty(), "{subject:?} should never give {seen:?}");
    }
}

/// No game passes what is proved unreachable, or leaves the states that such proofs rest on.
///
/// The whole lint spends seconds on looking for games, so it runs only if `in_full`.
fn test_proofs(machine: &Machine, in_full: bool, counts: &mut Counts) {
    let landmarks = &machine.program().landmarks;
    let approximations: Vec<_> = approximations(machine, &[]).take(3).collect();
    let report = in_full.then(|| lint(machine, &Settings::default(), &mut |_| {}));
    let is_proved = |id| {
        approximations.iter().any(|it| it.rules_out(id))
            || report.as_ref().is_some_and(|it| it.verdicts[id].proof().is_some())
    };
    counts.add("Rulesets linted in full", in_full);
    counts.add("Landmarks", landmarks.len());
    counts.add("Landmarks proved unreachable", landmarks.ids().filter(|&id| is_proved(id)).count());

    let mut scout = Scout::new(machine);
    for seed in 1_000..1_040 {
        let mut dice = Seeded::new(seed);
        let mut game = scout.start(machine, &any_options(machine, &mut dice));
        scout.trace.fuel = 1_000_000;
        loop {
            match scout.explore(&mut game, None) {
                Halt::Chance => game.draw(&mut dice),
                Halt::Decision => game.make_nth(dice.below(game.count_actions() as u32) as usize),
                Halt::Returned | Halt::Over(_) | Halt::Endless | Halt::Spent => break,
            }
        }
        let wrong = scout.passed().find(|&id| is_proved(id)).map(|id| &landmarks[id]);
        assert!(wrong.is_none(), "game {seed} passes {wrong:?}, which is proved unreachable");
    }
    let states = compare_with(machine, &approximations, 5).unwrap();
    counts.add("States inside the approximations", states as usize);
}
