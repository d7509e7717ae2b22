//! The skirmish of Rank & File is a game: under random play it ends, and either side can win.

use playsheet_interp::Machine;
use playsheet_tests::{load_sound, root};

#[test]
fn each_side_wins_some_games_and_all_end() {
    let program = load_sound(&root().join("rules/rank_and_file.rules")).program.unwrap();
    let machine = Machine::new(program);
    let tally = playsheet_sim::simulate(&machine.game(&[]), 1870, 0..100, |_| false);
    assert!(tally.wins.len() == 2 && !tally.wins.contains(&0), "{tally:?}");
    assert!(tally.unfinished == 0 && tally.faults.is_empty(), "{tally:?}");
}
