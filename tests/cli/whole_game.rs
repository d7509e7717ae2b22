//! `playsheet odds` without a question. The figures for the classics are the known ones, and the
//! others are worked out beside their tests.

use std::path::Path;

use num_traits::ToPrimitive;
use playsheet_odds::BigRational;
use serde_json::{Value, json};

use crate::{CHASE, Desk};

/// Ends in a different way for each face of a die.
const EVERY_WAY: &str = r#"format 1
game "Every way"
sides North, East, South
score 0..3
option stalls: Flag = yes
state stuck: Flag
sequence once {
  step Roll {
    let die = roll d6
    if die is 1 { North.score = 3; end game }
    if die is 2 { North.score = 1; East.score = 1; end game }
    if die is 3 { South.score += die + 1 }
    if die is 4 and stalls { repeat until stuck { ask North Wait { nothing } } }
    if die is 5 { ask South Win { South.score = 3 } }
  }
}
"#;

fn classic(name: &str) -> Desk {
    let rules = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../rules/classics").join(name);
    let desk = Desk::new();
    desk.write("game.rules", std::fs::read(rules.with_extension("rules")).unwrap());
    desk
}

/// The figures at some paths, with spaces between.
fn figures(answer: &Value, paths: &str) -> String {
    let figure = |path| answer.pointer(&format!("/{path}")).and_then(Value::as_str).unwrap_or("-");
    paths.split(' ').map(figure).collect::<Vec<_>>().join(" ")
}

fn decimal(fraction: &Value) -> f64 {
    fraction.as_str().unwrap().parse::<BigRational>().unwrap().to_f64().unwrap()
}

#[test]
fn small_games_are_solved() {
    let results = "wins/First draw wins/Second mean_decisions";
    let solve = |name, flags| classic(name).json(&format!("odds game.rules {flags}"), 0);
    assert_eq!(figures(&solve("tic_tac_toe", ""), results), "737/1260 8/63 121/420 3203/420");
    assert_eq!(figures(&solve("goofspiel", "--set size=4"), results), "29/72 7/36 29/72 6");

    let scores = "mean_scores/First mean_scores/Second draw mean_decisions";
    assert_eq!(figures(&solve("kuhn_poker", ""), scores), "1/8 -1/8 0 9/4");
    assert_eq!(figures(&solve("leduc_poker", ""), scores), "-5/64 5/64 5/64 65/16");
}

#[test]
fn a_game_with_loops_is_solved() {
    let pig = classic("pig").json("odds game.rules --set goal=20", 0);
    assert!((decimal(&pig["wins"]["First"]) - 0.530_814_789_251_806).abs() < 1e-10);
    assert!((decimal(&pig["mean_decisions"]) - 21.277_318_705_342_11).abs() < 1e-10);
    assert_eq!(pig["endless"], "0");
}

#[test]
fn a_large_game_offers_an_estimate() {
    let desk = classic("connect_four");
    desk.run("odds game.rules", 1).complains("--sample");
    let estimate = desk.json("odds game.rules --sample", 0);
    assert_eq!((&estimate["estimate"], &estimate["samples"]), (&json!(true), &json!(10_000)));
    let error = estimate["standard_errors"]["mean_decisions"].as_f64().unwrap();
    assert!(error < 0.1 && (decimal(&estimate["mean_decisions"]) - 21.31).abs() < 3.0 * error);
}

#[test]
fn every_kind_of_ending_is_counted() {
    let desk = Desk::new();
    desk.write("game.rules", EVERY_WAY);
    let answer = desk.json("odds game.rules", 0);
    assert_eq!(answer["wins"], json!({ "North": "1/3", "East": "1/6", "South": "1/6" }));
    assert_eq!(figures(&answer, "shared_wins draw faults endless"), "1/6 1/6 1/6 1/6");
    // 4, 1 and 3 points, over the four faces that finish the game.
    assert_eq!(answer["mean_scores"], json!({ "North": "1", "East": "1/4", "South": "3/4" }));
    assert_eq!(answer["mean_decisions"], Value::Null);
    let text = desk.run("odds game.rules", 0).stdout;
    for words in ["North and East win", "fault: ", "It may never end.", "mean scores leave out"] {
        assert!(text.contains(words), "{text}");
    }
    // Only a 5 leads to a decision.
    let ends = desk.json("odds game.rules --set stalls=no", 0);
    assert_eq!(figures(&ends, "draw endless mean_decisions"), "1/3 0 1/6");
}

#[test]
fn text_names_each_result() {
    let (half, full) = ("█".repeat(15), "█".repeat(30));
    let expected = format!(
        "Odds of the whole game, with random choices\n\n    Fox wins  1/3  33.33%  {half}\n  \
         Hound wins  2/3  66.67%  {full}\n\n  Mean decisions: 1\n"
    );
    assert_eq!(Desk::new().run("odds chase.rules", 0).stdout, expected);
}

#[test]
fn options_vary_and_rules_are_compared() {
    let desk = Desk::new();
    let varied = desk.json("odds chase.rules --vary need=6..7", 0);
    assert_eq!(figures(&varied, "cases/0/wins/Fox cases/1/wins/Fox"), "1/6 0");
    assert_eq!(
        desk.run("odds chase.rules --vary need=4,7 --format csv", 0).stdout,
        "need,Fox wins,Hound wins,mean decisions\n4,0.5,0.5,1\n7,0,1,1\n"
    );
    desk.write("old.rules", CHASE.replace("= 5", "= 4"));
    let moved = desk.json("odds chase.rules --against old.rules", 0);
    assert_eq!(figures(&moved, "against/wins/Fox change/wins/Fox change/draw"), "1/2 -1/6 0");
}

#[test]
fn mistakes_say_what_to_do() {
    let desk = Desk::new();
    desk.run("odds chase.rules --vary ned=2..3", 1).complains("did you mean `need`?");
    desk.write("chart.rules", "format 1\ngame \"Chart\"\n");
    desk.run("odds chart.rules", 2).complains("no `sequence`");
}
