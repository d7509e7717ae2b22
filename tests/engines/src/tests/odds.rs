//! Exact odds against what a generated engine rolls, for every form of dice.

use std::collections::BTreeMap;

use playsheet_interp::Machine;
use playsheet_ir::{FunctionRole, Value};
use playsheet_odds::{Limits, Outcome, Subject, exact};
use playsheet_tests::{is_within_error, load_sound, root};

use crate::games_dice::{Game, Options, Seeded};

const GAMES: u64 = 20_000;

#[test]
fn the_engine_rolls_with_the_exact_odds() {
    // How often each line of the state, such as `last_single = 3`, stood at the end of a game.
    let (mut seen, mut dice) = (BTreeMap::<String, u64>::new(), Seeded::new(6));
    for _ in 0..GAMES {
        let mut game = Game::new(Options::default());
        game.advance(&mut dice, &mut ());
        for line in game.to_string().lines().filter(|line| line.starts_with("last_")) {
            *seen.entry(line.to_owned()).or_default() += 1;
        }
    }

    let machine = Machine::new(load_sound(&root().join("tests/games/dice.rules")).program.unwrap());
    let forms = machine.program().functions.iter();
    for (id, form) in forms.filter(|(_, function)| function.role == FunctionRole::Action) {
        let odds = exact(&machine, &[], Subject::Function(id), &Limits::default()).unwrap();
        for (outcome, chance) in odds.outcomes {
            let Outcome::Value(Value::Scalar(value)) = outcome else { panic!("{outcome:?}") };
            let line = format!("last_{} = {value}", form.about.name);
            let count = seen.remove(&line).unwrap_or(0);
            assert!(is_within_error(count, GAMES, &chance), "{line}: {count} times, at {chance}");
        }
    }
    assert!(seen.is_empty(), "these should be impossible: {seen:?}");
}
