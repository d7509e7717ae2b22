//! Every game that the lint shows can be played, and is the one that it should be.

mod replay;
mod steering;

use playsheet::internal::with_deep_stack;
use playsheet_check::Purpose;
use playsheet_interp::Machine;
use playsheet_ir::Value;
use playsheet_lint::{Report, Settings, Verdict, Witness, lint};
use playsheet_source::Code;
use playsheet_tests::compile;
use playsheet_tests::lint::{ruleset, verdicts_in};

use self::replay::check_witness;

/// A ruleset, linted, whose every witness has been replayed on the program without marks.
struct Linted {
    machine: Machine,
    report: Report,
}

impl Linted {
    fn new(text: &str, settings: &Settings) -> Self {
        with_deep_stack(|| {
            let (machine, plain) = (compile(text, Purpose::Lint), compile(text, Purpose::Play));
            let report = lint(&machine, settings, &mut |_| {});
            let of_warnings = report.witnesses.iter().map(|(_, witness)| witness);
            for witness in report.verdicts.values().filter_map(Verdict::witness).chain(of_warnings)
            {
                check_witness(&machine, &plain, witness);
            }
            Linted { machine, report }
        })
    }

    fn verdict(&self, name: &str) -> &Verdict {
        let mut landmarks = self.machine.program().landmarks.iter();
        let found = landmarks.find(|(_, landmark)| landmark.name == name);
        &self.report.verdicts[found.unwrap_or_else(|| panic!("nothing is called {name}")).0]
    }

    fn witness(&self, name: &str) -> &Witness {
        let verdict = self.verdict(name);
        verdict.witness().unwrap_or_else(|| panic!("{name} is {verdict:?}"))
    }

    fn summary(&self, name: &str) -> String {
        self.witness(name).summary(&self.machine)
    }

    fn warnings(&self, code: Code) -> Vec<String> {
        let shown = self.report.witnesses.iter();
        let shown = shown.filter(|(position, _)| self.report.diagnostics[*position].code == code);
        shown.map(|(_, witness)| witness.summary(&self.machine)).collect()
    }
}

fn linted(text: &str) -> Linted {
    Linted::new(text, &Settings::default())
}

#[test]
fn a_pinned_option_is_left_alone() {
    let text = "sides Solo
        option fog: Flag = no
        sequence once { if fog { step Lost { } } else { step Found { } } }";
    let machine = with_deep_stack(|| compile(text, Purpose::Lint));
    let fog = machine.program().vars.iter().find(|(_, var)| var.about.name == "fog").unwrap().0;
    let pinned = Linted::new(
        text,
        &Settings { pinned: vec![(fog, Value::Scalar(1))], ..Settings::default() },
    );
    assert_eq!(pinned.summary("Lost"), "with fog = yes: start a game");
    assert_eq!(pinned.verdict("Found").name(), "unreachable");
}

/// Each throw is paired with a reading that it can have, and one between that it cannot.
#[test]
fn every_form_of_throw_is_given_only_dice_that_can_fall() {
    let throws = [
        ("d6 explode 6 up to 2 times", 18, 12),
        ("2d6 reroll 1 explode 6 up to 1 times keep highest", 1, 6),
        ("3d6 explode 6 up to 1 times keep lowest 1", 12, 6),
        ("2d66", 132, 28 + 100 + 5),
        ("3d66 keep highest 1", 66, 17),
    ];
    for (throw, possible, impossible) in throws {
        let game = linted(&format!(
            "sides Solo
            state seen: 0..999 capped = 0
            sequence once {{
              seen = roll {throw}
              if seen is {possible} {{ step Possible {{ }} }}
              if seen is {impossible} {{ step Impossible {{ }} }}
            }}"
        ));
        game.witness("Possible");
        assert_eq!(game.verdict("Impossible").name(), "unreachable", "{throw}");
    }
}

#[test]
fn a_witness_may_end_at_prose_but_never_goes_past_it() {
    let game = linted(
        "sides Solo
        state read: Flag = no
        deck Post { ranks 1-2; reshuffle when empty }
        cards Post {
          | 1 | \"Do as the letter says.\"
          | 2 | nothing
        }
        sequence { step Open {
          let card = draw Post
          resolve card
          if card.rank is 1 { read = yes }
        }
        if read { step Obey { } } }",
    );
    assert_eq!(game.summary("1"), "draw 1");
    assert_eq!(game.verdict("Obey").name(), "unknown");
    assert!(game.warnings(Code::EndlessGame).is_empty());
}

/// A table is consulted only in a path's cost, or only in a sentence.
#[test]
fn landmarks_are_heard_wherever_the_rules_run() {
    let uses = [
        "map Hex hexes 3 by 3 { }
        rule cost(here: Hex, to: Hex): 1..2 or none = toll(n)
        sequence once { ask Solo Go(to from reach(0101, 2, cost)) { } }",
        "sequence once { say \"The toll is {toll(n)}.\" }",
    ];
    for rules in uses {
        let table = "table toll(n: 1..9): 1..2 {\n| 1-3 | 1\n| 4+ | 2\n}";
        let game = linted(&format!("sides Solo\noption n: 1..9 = 1\n{table}\n{rules}"));
        assert_eq!(game.summary("1-3"), "start a game", "{rules}");
        assert_eq!(game.witness("4+").options.len(), 1, "{rules}");
    }
}

#[test]
fn a_game_is_endless_only_if_it_cannot_end() {
    let endless = |rules: &str| linted(&format!("sides Solo\n{rules}")).warnings(Code::EndlessGame);
    let stuck = "state n: 0..3 capped = 0
        sequence once { n = roll d3; repeat while n is 2 { n = 2 } }";
    assert_eq!(endless(stuck), ["roll 2"]);
    let overshot = "state n: 0..9 capped = 0
        end when n is 1 { Solo wins }
        sequence { step Row { n += roll d2 } }";
    assert_eq!(endless(overshot), ["roll 2"]);
    assert!(endless("sequence { step Try { if roll d6 is 6 { Solo wins } } }").is_empty());
    assert!(endless("state n: 0..9 = 0\nsetup { n = roll d6 }").is_empty());
}

#[test]
fn the_same_rules_give_the_same_witnesses() {
    let [first, second] = [(); 2].map(|()| linted(&ruleset("salt_crown")).report);
    assert_eq!(format!("{first:?}"), format!("{second:?}"));
    assert!(first.cards.iter().all(|card| first.verdicts[card.landmark].witness().is_some()));
}

#[test]
fn the_witnesses_of_poltava_can_be_played_and_most_are_short() {
    let Linted { report, .. } = linted(&ruleset("poltava"));
    let lengths = |phase| {
        let verdicts = verdicts_in(&report, phase).into_iter();
        verdicts.map(|verdict| verdict.witness().expect("it is reached").steps.len())
    };
    assert!(lengths("Advance").eq([1; 52]));
    // A card that is spent on the short way to its phase may be left waiting for a reshuffle.
    for phase in ["Firefights", "Finale"] {
        assert!(lengths(phase).filter(|&steps| steps < 52).count() > 52 / 2, "{phase}");
    }
}

#[test]
fn what_only_an_example_does_gets_no_verdict() {
    let game = linted(
        "sides Solo
        sequence once { ask Solo Stay { } }
        example \"A question of its own\" {
          ask Solo Leave { }
          choose Leave
        }",
    );
    let landmarks = game.machine.program().landmarks.values();
    assert_eq!(landmarks.map(|landmark| &landmark.name).collect::<Vec<_>>(), ["Stay"]);
}
