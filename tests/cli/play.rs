//! `playsheet play`, with its input from a pipe.

mod resuming;

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::{Desk, Run};

const VOLLEY: &str = r#"format 1
game "Volley"
sides Blue, Red "the Reds"
pieces Unit {
  | name   | hits: 0..9 capped = 0 | stands: 1..6
  | Guards |                       | 3
  | Levy   |                       | 2
}
modifiers aim(in_cover: Flag) {
  | -1 | if in_cover | "light cover"
}
sequence {
  step Fire {
    ask Blue {
      OpenFire(target from Unit) {
        let covered = ask umpire "Is it in cover?": Flag = yes
        target.hits += roll (Guards.stands)d6 each + aim(covered) count >= 4
      }
      Wait "Hold your fire" { "The smoke clears." }
      Charge { if roll 2d6 + aim(yes) >= 8 { Blue wins } }
    }
  }
}
end when Levy.hits >= 4 { Blue wins }
end when Guards not in Unit { Red wins }
"#;

/// The spy's second choice is made knowing a card, and the first is not.
const SPY: &str = r#"format 1
game "Spy"
sides Spy, Mark
deck Plans { ranks Alpha, Bravo, Delta }
pile safe[Side] of Plans seen by owner
state waited: 0..9 capped
sequence once {
  step Deal { move draw Plans to safe[Mark] }
  step Look {
    repeat 3 times {
      ask Spy {
        Wait  { waited += 1 }
        Peek  { reveal safe[Mark] to Spy }
        Sniff { if Alpha in safe[Mark] { waited += 1 } }
      }
    }
  }
}
"#;

#[track_caller]
fn says(run: &Run, parts: &[&str]) {
    let mut rest = run.stdout.as_str();
    for part in parts {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in:\n{}", run.stdout)).1;
    }
}

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("volley.rules", VOLLEY);
    desk.write("spy.rules", SPY);
    desk
}

#[test]
fn choices_are_numbered_in_the_writers_words_and_the_game_ends_with_its_result() {
    let run = desk().typing("play volley.rules", "9/open/quit", 0);
    let menu = "Blue to choose:\n  1. Open fire Guards\n  2. Open fire Levy\n  3. Hold your fire\n";
    says(&run, &[menu, "`9` is not a choice", "fits 2 choices", "with Blue to choose."]);
    let run = desk().typing("play chase.rules --set need=1", "right", 0);
    says(
        &run,
        &["Fox: Right.", "d6 needs 1 or more; rolled ", ": made.", "\nThe game is won by Fox.\n"],
    );
}

#[test]
fn the_umpire_enters_dice_and_answers_and_each_roll_is_explained() {
    let input = "2/maybe//2 7/2 5 6 6/2/5,6/charge/4 4/levy/n/4 4 1";
    says(
        &desk().typing("play volley.rules --umpire", input, 0),
        &[
            "Is it in cover? Type `yes` or `no`, or press Enter for yes.",
            "`maybe` is not possible here",
            "Roll 3d6, needing 5 or more.",
            "`7` is not possible here",
            "too many dice",
            "(1 entered so far)",
            "3d6 needs 5 or more: base 4, -1 light cover; rolled 2 5 6: 2 successes.",
            "2d6 needs 9 or more: base 8, -1 light cover; rolled 4 4, total 8: missed.",
            "3d6 needs 4 or more; rolled 4 4 1: 2 successes.",
            "The game is won by Blue.",
        ],
    );
}

#[test]
fn corrections_are_checked_logged_saved_and_noticed_by_the_rules() {
    let desk = desk();
    let input =
        "3/set guards.stands = 9/set Gards.stands = 1/set guards.stands = 1//2//6/3/remove Guards/";
    let logged = [
        "The smoke clears.",
        "The umpire corrects Guards.stands from 3 to 1.",
        "d6 needs 5 or more: base 4, -1 light cover; rolled 6: 1 success.",
        "The umpire takes Guards out of play.",
        "The game is won by the Reds.",
    ];
    let run = desk.typing("play volley.rules --umpire --save game.json", input, 0);
    says(&run, &logged);
    says(&run, &["Carry that out", "takes a value from 1 to 6", "did you mean `Guards.stands`?"]);
    says(&desk.run("replay volley.rules game.json", 0), &logged);
}

#[test]
fn things_can_be_called_what_the_screen_calls_them() {
    let desk = desk();
    let labelled = VOLLEY.replace("| Levy   |", "| Levy \"the King’s Own\" |");
    desk.write("volley.rules", labelled);
    let input = "fire king's//6/set the kings own hits = 1/5 1/remove The King's Own";
    let logged =
        ["corrects Levy.hits from 0 to 1", "rolled 6 5 1: 2", "takes the King’s Own out of play"];
    says(&desk.typing("play volley.rules --umpire", input, 0), &logged);
}

#[test]
fn undo_goes_back_to_the_last_thing_that_a_person_did() {
    let desk = desk();
    desk.typing(
        "play volley.rules --umpire --save a.json",
        "2//6 6 6/undo/1 1 5/undo/undo/no/1 1 4",
        0,
    );
    let log = desk.json("replay volley.rules a.json", 0)["log"].to_string();
    assert!(log.contains("rolled 1 1 4: 1 success") && !log.contains("6 6 6"), "{log}");

    let run = desk.typing("play volley.rules --seed 1 --save b.json", "undo/1/undo", 0);
    says(&run, &["there is nothing to undo", "Open fire Guards.", "Taken back."]);
    assert_eq!(desk.json("replay volley.rules b.json", 0)["steps"], 0);
}

#[test]
fn undo_in_the_middle_of_a_throw_takes_back_only_what_was_entered_last() {
    let cases = [
        ("6/undo/1 2", "rolled 1 2, total 3"),
        ("6/set Levy.hits = 1/undo/1", "rolled 6 1, total 7"),
        ("set Levy.hits = 1/6/undo/undo/1 2", "rolled 1 2, total 3"),
    ];
    for (input, rolled) in cases {
        let desk = desk();
        let input = format!("charge/3 3/charge/{input}");
        desk.typing("play volley.rules --umpire --save game.json", &input, 0);
        let replay = desk.run("replay volley.rules game.json", 0);
        says(&replay, &["rolled 3 3, total 6", rolled]);
        assert!(!replay.stdout.contains("corrects"), "{}", replay.stdout);
    }
}

#[test]
fn a_secret_is_not_shown_and_undo_cannot_be_used_to_see_it() {
    let desk = desk();
    for seed in 0..6 {
        let play = |input| {
            desk.typing(&format!("play spy.rules --bot Mark=random --seed {seed}"), input, 0)
        };
        let run = play("look/wait/undo");
        says(&run, &["Safe (Mark): 1 card", "Taken back."]);
        assert!(
            ["Alpha", "Bravo", "Delta"].iter().all(|card| !run.stdout.contains(card)),
            "{run:?}"
        );
        // Sniffing tells something even when nothing is smelt.
        for input in ["peek/undo", "sniff/undo"] {
            says(&play(input), &["that choice cannot be taken back"]);
        }
    }
}

#[test]
fn a_ruleset_of_prose_alone_is_a_deck_to_draw_from() {
    let desk = Desk::new();
    desk.write(
        "border.rules",
        "deck Events { suits Hearts, Spades; ranks A, J }\ncards Events {\n\
         | Hearts | any | \"Rain.\"\n| Spades | any | \"The right wing advances.\"\n}\n",
    );
    let input = "j of spades//Spades J/hearts a//spades a///Spades J";
    says(
        &desk.typing("play border.rules", input, 0),
        &[
            "Draw a card of Events.",
            "Card: Spades J.\n  The right wing advances.\n\nCarry that out",
            "`Spades J` is not possible here",
            "Card: Hearts A.\n  Rain.",
            "Card: Hearts J.",
            "Card: Spades J.",
        ],
    );
    desk.write("chart.rules", "rule pace = 12cm\n");
    desk.run("play chart.rules", 2).complains("no `sequence` to play");
}

#[test]
fn a_killed_game_resumes_with_its_bots_and_all_its_decisions() {
    let desk = desk();
    let mut command = desk.command("play volley.rules --bot Red=random --save game.json");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(b"3\n3\n").unwrap();
    let lines = BufReader::new(child.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
    assert!(lines.filter(|line| line == "Blue to choose:").nth(2).is_some());
    child.kill().unwrap();
    child.wait().unwrap();

    let run = desk.typing("play volley.rules --save game.json", "3", 0);
    assert_eq!(run.stdout.matches("Blue: Hold your fire.").count(), 3, "{}", run.stdout);
    assert!(desk.read("game.json").contains(r#""bots": {"Red":"random"}"#));
}

#[test]
fn no_other_file_is_replaced_by_a_save() {
    let desk = desk();
    desk.typing("play volley.rules --save chase.rules", "", 2).complains("it is not a saved game");
    says(
        &desk.typing("play volley.rules", "save chase.rules/save new.json", 0),
        &["already there", "Saved"],
    );
    desk.typing("play chase.rules --save new.json", "", 2).complains("it is a game of \"Volley\"");
    assert_eq!(desk.read("chase.rules"), crate::CHASE);
}
