//! The three play sheets are games: under random play they end, and either side can win.

use std::collections::BTreeSet;

use playsheet_sim::{Plan, Tally, simulate};
use playsheet_tests::{files_in, load_sound, root};

use crate::machine;

/// Plays a ruleset at random. Both sides must win some games, and none may end in a fault.
fn play(path: &str, seed: u64, games: u64) -> Tally {
    let tally = simulate(&machine(path).game(&[]), &Plan::random(seed, 0..games));
    assert_eq!(tally.games(), games);
    assert!(tally.sides.iter().filter(|side| side.wins > 0).count() == 2, "{tally:?}");
    assert!(tally.faults.is_empty(), "{tally:?}");
    tally
}

#[test]
fn kremlin_always_ends() {
    assert_eq!(play("rules/kremlin.rules", 1812, 50).unfinished, 0);
}

#[test]
fn rank_and_file_always_ends() {
    assert_eq!(play("rules/rank_and_file.rules", 1870, 100).unfinished, 0);
}

#[test]
fn poltava_nearly_always_ends_and_comes_to_each_phase() {
    let tally = play("rules/poltava.rules", 1709, 1000);
    assert!(tally.unfinished <= 10, "{tally:?}");
    assert!(tally.phases.iter().filter(|phase| phase.games > 0).count() == 3, "{tally:?}");
}

#[test]
fn each_of_the_156_cards_of_poltava_has_an_example() {
    let mut untested = BTreeSet::new();
    for phase in ["Advance", "Firefights", "Finale"] {
        for suit in ["Hearts", "Diamonds", "Spades", "Clubs"] {
            untested.extend("123456789XJQK".chars().map(|rank| format!("{phase}, {suit} {rank}")));
        }
    }
    assert_eq!(untested.len(), 156);
    for path in files_in(&root().join("tests/poltava"), "rules") {
        let program = load_sound(&path).program.unwrap();
        for example in &program.examples {
            let Some((subject, _)) = example.title.split_once(':') else { continue };
            let Some((phase, card)) = subject.split_once(", ") else { continue };
            // The title alone is no proof that the card is played.
            let lines = example.lines.iter().map(|(_, span)| program.sources.text(*span));
            let script = lines.collect::<Vec<_>>().join("\n");
            let wanted =
                [&format!("given phase = {phase}"), &format!("next draw is {card}"), "expect"];
            assert!(wanted.iter().all(|part| script.contains(part)), "{subject}:\n{script}");
            untested.remove(subject);
        }
    }
    assert!(untested.is_empty(), "no example in tests/poltava plays {untested:?}");
}
