//! Games, charts and reloads at the table, over plain HTTP.

mod browser;
mod chromium;
mod client;
mod guards;
mod reloads;
mod restarts;
mod seats;

use serde_json::{Value, json};

use crate::{CHASE, Desk};

const VOLLEY: &str = r#"sides Blue
state hits: 0..9 capped
modifiers aim(in_cover: Flag, ranks: 0..2) {
  | -1 | if in_cover | "light cover"
  | +2 | per ranks   | "ranks"
}
table effect(die: 1..6): 0..1 {
  | 1-4 | 0
  | 5-6 | 1
}
action strikes(in_cover: Flag): Flag { roll d6 + aim(in_cover, 0) + hits >= 5 }
sequence { step Fire { ask Blue Fire { hits += roll 2d6 count >= 4; "Smoke drifts." } } }
"#;

fn chances(answer: &Value) -> Vec<String> {
    let outcomes = answer["outcomes"].as_array().unwrap().iter();
    outcomes
        .map(|it| format!("{} {}", it["text"].as_str().unwrap(), it["chance"].as_str().unwrap()))
        .collect()
}

fn steps(save: &str) -> Value {
    serde_json::from_str::<Value>(save).unwrap()["steps"].take()
}

#[test]
fn a_chart_gives_its_modifiers_and_exact_odds() {
    let desk = Desk::new();
    desk.write("volley.rules", VOLLEY);
    let server = desk.serve("volley.rules --umpire");
    let umpire = server.visitor(1);
    let aim = umpire.consult("Aim", &["yes", "2", "d2"]).1;
    assert_eq!(aim["modifiers"][0]["rows"], json!([["light cover", "-1"], ["ranks", "+4"]]));
    assert_eq!(chances(&aim), ["4 1/2", "5 1/2"]);
    assert_eq!(chances(&umpire.consult("Effect", &["d6"]).1), ["0 2/3", "1 1/3"]);
    // Two dice come to 4 or less in 1 + 2 + 3 throws of 36.
    assert_eq!(chances(&umpire.consult("Effect", &["2d6"]).1), ["0 1/6", "1 5/6"]);
    let strikes = umpire.consult("Strikes", &["yes"]).1;
    assert_eq!(strikes["modifiers"][0]["total"], "-1");
    assert_eq!(chances(&strikes), ["no 5/6", "yes 1/6"]);

    umpire.asked("choose");
    umpire.does(json!({ "do": "correct", "cell": "hits", "value": "2" }));
    assert_eq!(chances(&umpire.consult("Strikes", &["yes"]).1), ["no 1/2", "yes 1/2"]);
    for text in ["7", "1); Blue wins; effect(1", "999d6", ""] {
        assert_eq!(umpire.consult("Effect", &[text]).0, 422, "{text}");
    }
}

#[test]
fn an_umpire_enters_dice_confirms_prose_and_undoes() {
    let desk = Desk::new();
    desk.write("volley.rules", VOLLEY);
    let server = desk.serve("volley.rules --umpire --save game.json");
    let (umpire, watcher) = (server.visitor(1), server.visitor(2));
    umpire.choose(0);
    umpire.asked("enter");
    assert_eq!(watcher.act(json!({ "do": "enter", "text": "6 6" })), 422);
    assert_eq!(umpire.act(json!({ "do": "enter", "text": "7" })), 422);
    umpire.does(json!({ "do": "enter", "text": "6 6" }));
    umpire.asked("prose");
    umpire.does(json!({ "do": "undo" }));
    umpire.does(json!({ "do": "enter", "text": "2" }));
    umpire.does(json!({ "do": "enter", "text": "5" }));
    assert_eq!(umpire.asked("prose")["prompt"]["text"], "Smoke drifts.");
    umpire.does(json!({ "do": "confirm" }));
    assert_eq!(umpire.asked("choose")["middle"]["tracks"][0]["cells"][0]["fact"]["text"], "1");
    let fire = json!({ "choice": { "side": "Blue", "action": "Fire" } });
    let all = json!([fire, { "chance": "2" }, { "chance": "5" }, { "prose": "Smoke drifts." }]);
    assert_eq!(steps(&desk.read("game.json")), all);
}

#[test]
fn bots_play_the_game_of_the_terminal_and_it_can_be_stepped_through() {
    let desk = Desk::new();
    desk.write("pig.rules", include_str!("../../rules/classics/pig.rules"));
    let game = "pig.rules --seed 5 --set goal=20 --bot First=mcts:20 --bot Second=random";
    desk.typing(&format!("play {game} --save terminal.json"), "", 0);
    let server = desk.serve(&format!("{game} --save table.json"));
    let watcher = server.visitor(1);
    watcher.does(json!({ "do": "pace", "pace": 0 }));
    let end = watcher.asked("over");
    assert_eq!(desk.read("table.json"), desk.read("terminal.json"));

    let server = desk.serve("pig.rules --open table.json");
    let watcher = server.visitor(1);
    assert_eq!(watcher.scene()["watching"]["record"][0], 0);
    watcher.does(json!({ "do": "seek", "steps": 9999 }));
    assert_eq!(watcher.scene()["log"], end["log"]);
    watcher.does(json!({ "do": "back" }));
    assert_ne!(watcher.scene()["log"], end["log"]);
    watcher.does(json!({ "do": "forward" }));
    assert_eq!(watcher.asked("over")["log"], end["log"]);
}

#[test]
fn a_thinking_bot_does_not_hold_up_a_new_game() {
    let desk = Desk::new();
    desk.write("poltava.rules", include_str!("../../rules/poltava.rules"));
    let server = desk.serve("poltava.rules --bot Swedes=mcts:1000000 --bot Russians=mcts:1000000");
    let visitor = server.visitor(1);
    visitor.does(json!({ "do": "pace", "pace": 0 }));
    visitor.asked("wait");
    let options = json!({ "redoubts": "7" });
    visitor.does(
        json!({ "do": "new_game", "bots": [null, null], "options": options, "umpire": false }),
    );
    visitor.asked("choose");
    assert_eq!(visitor.get("/save")["options"]["redoubts"], "7");
}

#[test]
fn a_record_that_no_longer_fits_is_never_cut_short_on_disk() {
    let desk = Desk::new();
    let server = desk.serve("chase.rules --bot Hound=random --save game.json");
    let fox = server.visitor(1);
    fox.choose(0);
    fox.asked("over");
    let saved = desk.read("game.json");
    let changed = CHASE.replace("Left ", "Straight");
    desk.write("chase.rules", &changed);
    let why = fox.asked("halted")["prompt"]["why"].take();
    assert!(why.as_str().unwrap().contains("step 1 of 2"), "{why}");
    desk.write("chase.rules", CHASE);
    fox.asked("over");

    desk.write("chase.rules", &changed);
    fox.asked("halted");
    fox.does(json!({ "do": "play_on" }));
    fox.choose(0);
    fox.asked("over");
    assert_eq!(desk.read("game.json"), saved);
    assert_eq!(steps(&desk.read("game-2.json"))[0]["choice"]["action"], "Straight");
}
