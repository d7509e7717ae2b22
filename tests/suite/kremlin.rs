//! The Kremlin scenario is a game: under random play it always ends, and either side can win.

use playsheet_interp::Machine;
use playsheet_sim::{Plan, simulate};
use playsheet_tests::{load_sound, root};

#[test]
fn each_side_wins_some_games_and_all_end() {
    let program = load_sound(&root().join("rules/kremlin.rules")).program.unwrap();
    let machine = Machine::new(program);
    let tally = simulate(&machine.game(&[]), &Plan::random(1812, 0..50));
    assert!(tally.sides.iter().filter(|side| side.wins > 0).count() == 2, "{tally:?}");
    assert!(tally.unfinished == 0 && tally.faults.is_empty(), "{tally:?}");
}
