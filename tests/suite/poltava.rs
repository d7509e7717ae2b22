//! Poltava is a game: under random play it ends, and either side can win. Each card is tested.

use std::collections::BTreeSet;

use playsheet_interp::Machine;
use playsheet_sim::{Plan, simulate};
use playsheet_tests::{files_in, load_sound, root};

#[test]
fn each_side_wins_some_games_and_nearly_all_end() {
    let program = load_sound(&root().join("rules/poltava.rules")).program.unwrap();
    let machine = Machine::new(program);
    let tally = simulate(&machine.game(&[]), &Plan::random(1709, 0..1000));
    assert_eq!(tally.games(), 1000);
    assert!(tally.sides.iter().filter(|side| side.wins > 0).count() == 2, "{tally:?}");
    assert!(tally.unfinished <= 10 && tally.faults.is_empty(), "{tally:?}");
    assert!(tally.phases.iter().filter(|phase| phase.games > 0).count() == 3, "{tally:?}");
}

#[test]
fn each_of_the_156_cards_has_an_example() {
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
