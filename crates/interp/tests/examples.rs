//! The runner of examples, on rules as a writer types them.

use playsheet_check::{NoFiles, check};
use playsheet_interp::Machine;
use playsheet_source::{Code, Sources};

const RULES: &str = r#"
format 1
game "Raid"
sides North, South
option bonus: 0..2 = 0
state loot: 0..20 = 0
state limit: 1..3 = 2
deck Omens { ranks Sun, Rain }
setup { loot = bonus }

action raid { loot += roll 2d6 }
action bid { ask South Bid(n from 1..limit) { loot += n } }
action dawdle { repeat { limit = 1 } }

cards Omens {
  | Sun  | raid
  | Rain | bid
}

sequence {
  step Omen { resolve draw Omens }
}

end when loot >= 12 { North wins }
"#;

/// Runs an example with these lines. A failure is the text that it points at, and its words.
fn run(lines: &str) -> Result<(), (String, String)> {
    let mut sources = Sources::default();
    let text = format!("{RULES}example \"it\" {{\n{}\n}}\n", lines.replace("; ", "\n"));
    let root = sources.add("raid.rules", text);
    let checked = check(&mut sources, root, &mut NoFiles);
    let machine =
        Machine::new(checked.program.unwrap_or_else(|| panic!("{:?}", checked.diagnostics)));
    machine.run_example(&machine.program().examples[0], |_, _, _| unreachable!()).map_err(
        |failure| {
            assert_eq!(failure.code, Code::ExampleFailed);
            (
                sources.text(failure.span()).to_owned(),
                format!("{} / {}", failure.message, failure.help),
            )
        },
    )
}

#[test]
fn examples_that_go_as_they_say_pass() {
    let examples = [
        "given bonus = 2; next roll is 3, 4; raid; expect loot is 9",
        // The last card needs no scripting, and may still have it.
        "next draw is Sun; next roll is 1, 1; choose Bid(2); play 2 steps; expect loot is 4",
        "next draw is Sun, Rain; next roll is 1, 1; choose Bid(2); play 2 steps; expect loot is 4",
        // An answer carries on with the steps that are left.
        "next draw is Rain; play 2 steps; expect South to choose; next roll is 2, 2; choose Bid(1); expect loot is 5",
        "bid; expect cannot choose Bid(3); given limit = 3; expect can choose Bid(3); choose Bid(3); expect loot is 3",
        // A call between two steps leaves the sequence where it was.
        "next draw is Sun; next roll is 1, 1; play 1 step; bid; choose Bid(1); play 1 step; choose Bid(2); expect loot is 5",
        "next draw is Sun; next roll is 6, 6; play 5 steps; expect North wins; expect loot is 12",
        "given loot = 19; next roll is 1, 1; raid; expect a fault",
    ];
    for lines in examples {
        assert_eq!(run(lines), Ok(()), "{lines}");
    }
}

#[test]
fn a_failure_points_at_its_line_and_says_what_happened() {
    let won = "next draw is Sun; next roll is 6, 6; play 1 step";
    let failures = [
        (
            "given loot = 3; expect loot is limit",
            "expect loot is limit",
            "`loot` is 3, and `limit` is 2",
        ),
        ("raid", "raid", "add `next roll is 6, 6`"),
        ("next roll is 2; raid", "raid", "add `next roll is 6`"),
        ("next roll is 7; raid", "next roll is 7", "a d6 cannot show 7"),
        (
            "next roll is 1, 2, 3, 4; raid",
            "next roll is 1, 2, 3, 4",
            "the rolls 3 and 4 are never used",
        ),
        ("play 1 step", "play 1 step", "add `next draw is Sun`"),
        ("next draw is 3; play 1 step", "next draw is 3", "can be Sun or Rain"),
        ("next draw is Sun", "next draw is Sun", "the draw Sun is never used"),
        ("choose Bid(3); bid", "choose Bid(3)", "South to choose from `Bid(1)` or `Bid(2)`"),
        ("choose Bid(1)", "choose Bid(1)", "`Bid` is never chosen"),
        ("bid; play 1 step", "play 1 step", "add `choose` with `Bid(1)` or `Bid(2)`"),
        ("bid; expect North to choose", "expect North to choose", "waiting for South"),
        (
            "bid; expect cannot choose Bid(1)",
            "expect cannot choose Bid(1)",
            "`Bid(1)` can be chosen",
        ),
        ("expect can choose Bid(1)", "expect can choose Bid(1)", "nobody is being asked"),
        ("given loot = 19; next roll is 1, 1; raid", "raid", "`expect a fault`"),
        ("expect a fault", "expect a fault", "there has been no fault"),
        ("dawdle", "dawdle", "runs on for too long"),
        (&format!("{won}; expect South wins"), "expect South wins", "has been won by North"),
        (&format!("{won}; bid"), "bid", "only `expect` lines can follow the end"),
    ];
    for (lines, line, words) in failures {
        let (at, said) = run(lines).expect_err(lines);
        assert!(at == line && said.contains(words), "{lines}\nat {at}: {said}");
    }
}
