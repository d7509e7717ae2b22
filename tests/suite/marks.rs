//! The marks that the checker adds for the lint change nothing else.

use playsheet::internal::Ruleset;
use playsheet_check::Purpose;
use playsheet_interp::{Event, Machine};
use playsheet_runtime::{Budget, Game, Seeded, Turn};
use playsheet_tests::on_all_cores;

use crate::{assert_none, games};

/// The log of a game in which every side plays at random.
fn seeded_log(machine: &Machine, seed: u64) -> Vec<String> {
    let (mut game, mut log) = (machine.game(&[]), Vec::new());
    let (mut chance, mut budget) = (Seeded::new(seed), Budget::new(2000, 2000));
    for _ in 0..2000 {
        let Turn::Decide(_) = game.advance_within(&mut budget, &mut chance, &mut log) else {
            break;
        };
        let action = game.nth_action(chance.below(game.count_actions() as u32) as usize);
        game.apply(action.expect("there is one")).unwrap();
    }
    log.iter().map(Event::to_string).chain([game.to_string()]).collect()
}

#[test]
fn marks_change_neither_the_messages_nor_the_games() {
    let problems = on_all_cores(&games(), |path| {
        let [plain, marked] = [Purpose::Play, Purpose::Lint].map(|it| Ruleset::load_with(path, it));
        if plain.diagnostics != marked.diagnostics {
            return Some(format!("{}: {:?}", path.display(), marked.diagnostics));
        }
        let (plain, marked) = (Machine::new(plain.program?), Machine::new(marked.program?));
        let seed = (0..5).find(|&seed| seeded_log(&plain, seed) != seeded_log(&marked, seed))?;
        Some(format!("{} differs with seed {seed}", path.display()))
    });
    assert_none(&problems.into_iter().flatten().collect::<Vec<_>>());
}
