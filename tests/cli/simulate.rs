//! `playsheet simulate`.

mod cards;
mod compare;
pub(crate) mod interrupt;
mod page;
mod shards;

use serde_json::{Value, json};

use crate::{CHASE, Desk};

/// The pawn is taken in the first of three steps, and each step resolves the only card, which is
/// then wasted twice. Dusk begins when the game settles after the second card. A six at the end is
/// a fault.
pub(crate) const SIEGE: &str = r#"format 1
game "Siege"
sides Fox, Hound
score 0..6
option guard: 1..6 = 3  assumed "A guess."
state n: 0..3 = 0
state die: 1..5 = 1
pieces Man {
  | name
  | Pawn
  | King
}
deck Orders { ranks 1-1; reshuffle when empty }
action take(man: Man) { remove man }
cards Orders {
  | 1 | take(Pawn)
}
phase Dawn { }
phase Dusk { begins when n >= 2 }
sequence {
  step Play {
    n += 1
    resolve draw Orders
  }
  if n is 3 {
    die = roll d6
    Fox.score = die
    Hound.score = guard
    end game
  }
}
"#;

/// Simulates a two-sided game with these declarations.
fn simulate(declarations: &str, games: u32) -> Value {
    let desk = Desk::new();
    desk.write("a.rules", format!("format 1\ngame \"A\"\nsides Fox, Hound\n{declarations}\n"));
    desk.json(&format!("simulate a.rules --games {games}"), 0)
}

#[test]
fn the_figures_match_the_odds() {
    let document = Desk::new().json("simulate chase.rules --games 9000", 0);
    let wins = |side: &str| document["wins"][side].as_u64().unwrap();
    // The mean is 3,000 and the standard deviation 45.
    assert!(wins("Fox").abs_diff(3000) < 180, "{document}");
    assert_eq!(wins("Fox") + wins("Hound"), 9000);
    assert_eq!(document["games"], 9000);
    assert_eq!([&document["draws"], &document["unfinished"], &document["faults"]], [0, 0, 0]);
    assert_eq!(document["mean_decisions"], 1.0);
    assert_eq!(document["mean_scores"], json!({}));
    assert_eq!(document["options"], json!({ "need": "5" }));
    assert!(document["seconds"].is_f64());
}

#[test]
fn the_seed_decides_the_games() {
    let desk = Desk::new();
    let wins = |seed| desk.json(&format!("simulate chase.rules --seed {seed}"), 0)["wins"].take();
    assert_eq!(wins(1), wins(1));
    assert!((2..5).any(|seed| wins(seed) != wins(1)));
}

#[test]
fn an_option_can_be_set() {
    let run = Desk::new().run("simulate chase.rules --games 20 --set need=7", 0);
    let expected = "\
Chase: 20 games of random choices, seed 0
  need = 7

Results         Games   Share  95% interval
  Won by Fox        0    0.0%     0.0–16.1%
  Won by Hound     20  100.0%   83.9–100.0%

Under random play, Fox won 0.0% of the games and Hound 100.0%. These figures hold for random
play only: players who choose otherwise may get very different ones.
";
    assert!(run.stdout.starts_with(expected), "{}", run.stdout);
}

#[test]
fn a_wrong_setting_says_what_would_do() {
    let desk = Desk::new();
    for (flags, words) in [
        ("--set nead=2", "did you mean `need`?"),
        ("--set burrow=1", "it has `need`"),
        ("--set need=8", "from 1 to 7"),
        ("--set need=yes", "from 1 to 7"),
        ("--set need=2 --set need=3", "set twice"),
        ("--set need", "`=`"),
        ("--games 0", "1 or more"),
        ("--threads 0", "from 1 to 1024"),
        ("--bot Foxx=mcts", "did you mean `Fox`?"),
        ("--bot Fox=clever", "`mcts:N`"),
        ("--bot mcts", "the side, `=` and the bot"),
        ("--bot Fox=mcts --bot Fox=random", "two bots"),
        ("--vary need=1..2 --set need=1", "both set and varied"),
        ("--vary need=1 --vary need=2", "varied twice"),
        ("--game 1 --format csv", "cannot be CSV"),
    ] {
        desk.run(&format!("simulate chase.rules {flags}"), 2).complains(words);
    }
    assert!(desk.json("simulate chase.rules --set need=8", 2)["error"]["message"].is_string());
    assert_eq!(desk.run("simulate broken.rules", 1).stdout, "");
}

#[test]
fn scores_are_averaged() {
    let rules = "score -3..3\nsequence { step S { Fox.score = 3; Hound.score = -1; end game } }";
    let document = simulate(rules, 5);
    assert_eq!(document["mean_scores"], json!({ "Fox": 3.0, "Hound": -1.0 }));
    assert_eq!(document["wins"], json!({ "Fox": 5, "Hound": 0 }));
}

#[test]
fn draws_faults_and_endless_games_are_told_apart() {
    assert_eq!(simulate("sequence { step S { nobody wins } }", 3)["draws"], 3);
    assert_eq!(simulate("state n: 0..1 = 0\nsequence { step S { n = 1 } }", 2)["unfinished"], 2);
    let asking = "sequence { step S { ask Fox Wait { } } }";
    assert_eq!(simulate(asking, 1)["unfinished"], 1);

    let document = simulate("state n: 0..2 = 0\nsequence { step S { n += 1 } }", 4);
    assert_eq!([&document["faults"], &document["fault_details"][0]["games"]], [4, 4]);
    assert_eq!(document["mean_steps"], 2.0);
}

#[test]
fn phases_are_counted_once_a_game() {
    let rules = "state n: 0..9 = 0
        phase Dawn { }
        phase Noon { begins when n >= 2 }
        phase Dusk { begins when n >= 8 }
        sequence { step S { n += 1 } }
        end when n is 4 { Fox wins }";
    assert_eq!(simulate(rules, 6)["phases"], json!({ "Dawn": 6, "Noon": 6, "Dusk": 0 }));
}

#[test]
fn crossing_prose_is_reported() {
    let desk = Desk::new();
    desk.write("a.rules", CHASE.replace("    Hound wins", "    \"Bark.\"\n    Hound wins"));
    let document = desk.json("simulate a.rules --games 60", 0);
    assert_eq!(document["with_prose"], document["wins"]["Hound"]);
    assert!(desk.run("simulate a.rules", 0).stdout.contains("came to a prose row"));
}

#[test]
fn details_tell_what_happened_inside_the_games() {
    let desk = Desk::new();
    desk.write("siege.rules", SIEGE);
    assert!(desk.json("simulate siege.rules", 0).get("details").is_none());
    let details = desk.json("simulate siege.rules --games 10 --details", 0)["details"].take();
    assert_eq!(details["length"]["steps"]["median"], 3);
    assert_eq!(details["phase_starts"]["Dusk"]["steps"]["max"], 1);
    let card = |phase, times, wasted| {
        json!({
            "deck": "Orders", "phase": phase, "card": "1",
            "chosen": 0, "resolved": times, "wasted": wasted,
        })
    };
    assert_eq!(details["cards"], json!([card("Dawn", 20, 10), card("Dusk", 10, 10)]));
    assert_eq!([&details["pieces"][0]["survived"], &details["pieces"][1]["survived"]], [0, 10]);

    let csv = desk.run("simulate siege.rules --games 10 --format csv", 0).stdout;
    assert!(csv.starts_with("figure,name,group,phase,count,value,low,high\ngames,,,,10,,,\n"));
    assert!(
        csv.contains("\nresolved,1,Orders,Dawn,20,2,,\nwasted,1,Orders,Dawn,10,0.5,,\n"),
        "{csv}"
    );
}

#[test]
fn the_command_under_a_fault_shows_it() {
    let desk = Desk::new();
    desk.write("siege.rules", SIEGE);
    let text =
        desk.run("simulate siege.rules --seed 5 --vary guard=2,4 --bot Fox=mcts:2", 0).stdout;
    let (_, command) = text.split_once("To see one: playsheet ").unwrap();
    assert!(command.contains("--seed 5 --bot Fox=mcts:2 --set guard=2 --game "), "{command}");
    let log = desk.run(command.lines().next().unwrap(), 0).stdout;
    assert!(log.lines().last().unwrap().contains("line 26"), "{log}");
}

#[test]
fn a_bot_plays_its_side() {
    let desk = Desk::new();
    desk.write("a.rules", CHASE.replace("roll d6 >= need", "burrow is 1"));
    let document = desk.json("simulate a.rules --games 40 --bot Fox=mcts:20", 0);
    assert_eq!(document["wins"]["Fox"], 40);
    assert_eq!(document["bots"], json!({ "Fox": "mcts:20" }));
}

#[test]
fn a_game_for_one_that_nobody_wins_is_a_draw_everywhere() {
    let desk = Desk::new();
    desk.write("a.rules", "sides Player\nsequence once { step Go { nobody wins } }\n");
    assert_eq!(desk.json("simulate a.rules --games 10", 0)["draws"], 10);
    assert_eq!(desk.json("odds a.rules", 0)["draw"], "1");
    assert!(
        desk.run("simulate a.rules --games 10 --format csv", 0).stdout.contains("\ndraws,,,,10,")
    );
    assert!(desk.run("simulate a.rules --game 0", 0).stdout.contains("The game is a draw."));
    let text = desk.run("simulate a.rules --games 10 --report a.html", 0).stdout;
    for shown in [text, desk.read("a.html")] {
        assert!(shown.contains("Drawn") && !shown.contains("Lost"), "{shown}");
    }
}

#[test]
fn the_figures_are_said_to_be_those_of_the_bots_that_played() {
    let desk = Desk::new();
    let flags = "--games 5 --set need=7 --bot Fox=mcts:5 --report a.html";
    let text = desk.run(&format!("simulate chase.rules {flags}"), 0).stdout.replace('\n', " ");
    for shown in [text, desk.read("a.html")] {
        assert!(shown.contains("With these bots, Fox won 0.0% of the games and Hound 100.0%."));
        assert!(
            shown.contains("(Fox plays mcts:5, Hound plays random)") && !shown.contains("noise")
        );
    }
}
