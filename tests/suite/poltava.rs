//! Poltava is a game: under random play it ends, and either side can win.

use playsheet_interp::Machine;
use playsheet_tests::{load_sound, root};

#[test]
fn each_side_wins_some_games_and_nearly_all_end() {
    let program = load_sound(&root().join("rules/poltava.rules")).program.unwrap();
    let machine = Machine::new(program);
    let tally = playsheet_sim::simulate(&machine.game(&[]), 1709, 0..1000, |_| false);
    assert_eq!(tally.games, 1000);
    assert!(tally.wins.len() == 2 && !tally.wins.contains(&0), "{tally:?}");
    assert!(tally.unfinished <= 10 && tally.faults.is_empty(), "{tally:?}");
    assert!(tally.phases.len() == 3 && !tally.phases.contains(&0), "{tally:?}");
}
