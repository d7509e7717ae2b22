//! The skirmish of Rank & File is a game: under random play it ends, and either side can win.

use playsheet_interp::Machine;
use playsheet_sim::{Plan, simulate};
use playsheet_tests::{load_sound, root};

#[test]
fn each_side_wins_some_games_and_all_end() {
    let program = load_sound(&root().join("rules/rank_and_file.rules")).program.unwrap();
    let machine = Machine::new(program);
    let tally = simulate(&machine.game(&[]), &Plan::random(1870, 0..100));
    assert!(tally.sides.iter().filter(|side| side.wins > 0).count() == 2, "{tally:?}");
    assert!(tally.unfinished == 0 && tally.faults.is_empty(), "{tally:?}");
}
