//! Editing the rules while a game is on the table.

use serde_json::{Value, json};

use crate::Desk;
use crate::serve::client::Visitor;

pub(super) const RACE: &str = r#"format 1
game "Race"
sides Hare, Tortoise
option goal: 1..50 = 30
state paces[Side]: 0..99 capped
sequence { for side in sides { step Run { ask side Run { paces[side] += 1 } } } }
end when paces[Hare] >= goal { Hare wins }
"#;

/// Saves the rules, and gives the first scene that has them.
fn edit(desk: &Desk, visitor: &Visitor<'_>, rules: &str) -> Value {
    let edition = visitor.scene()["edition"].take();
    desk.write("race.rules", rules);
    visitor.until(|scene| scene["edition"] != edition)
}

fn new_game(goal: &Value) -> Value {
    json!({ "do": "new_game", "bots": [null, "random"], "options": { "goal": goal }, "umpire": false })
}

#[test]
fn putting_the_old_rules_back_restores_the_game_and_the_save_is_not_touched() {
    let desk = Desk::new();
    desk.write("race.rules", RACE);
    let server = desk.serve("race.rules --set goal=40 --bot Tortoise=random --save game.json");
    let hare = server.visitor(1);
    hare.does(json!({ "do": "pace", "pace": 0 }));
    hare.choose(0);
    let (before, saved) = (hare.asked("choose"), desk.read("game.json"));
    let edits = [
        (RACE.replace("1..50", "1..35"), "halted"),
        (RACE.replace("goal", "target"), "choose"),
        (RACE.replace("goal: 1..50", "target: 1..60").replace("goal", "target"), "choose"),
        (RACE.replace("option goal: 1..50", "rule goal"), "choose"),
        (RACE.replace("Tortoise", "Snail"), "halted"),
        (RACE.replace("Hare", "Rabbit"), "halted"),
        (RACE.replace(", Tortoise", ""), "halted"),
    ];
    for (rules, prompt) in edits {
        assert_eq!(edit(&desk, &hare, &rules)["prompt"]["kind"], prompt, "{rules}");
        edit(&desk, &hare, &format!("{rules}# Saved once more.\n"));
        let after = edit(&desk, &hare, RACE);
        for key in ["log", "options", "next_options", "sides", "prompt"] {
            assert_eq!(after[key], before[key], "{rules}");
        }
        assert_eq!(desk.read("game.json"), saved, "{rules}");
    }
    hare.choose(0);
    assert!(desk.read("game.json").len() > saved.len() && !desk.path("game-2.json").exists());
}

#[test]
fn a_renamed_side_or_option_keeps_its_player_or_value() {
    let desk = Desk::new();
    desk.write("race.rules", RACE);
    let server = desk.serve("race.rules --set goal=40 --bot Tortoise=random");
    let (hare, onlooker) = (server.visitor(1), server.visitor(2));
    let renamed =
        RACE.replace("goal", "target").replace("Tortoise", "Snail").replace("Hare", "Cat");
    let scene = edit(&desk, &hare, &renamed);
    assert_eq!([&scene["options"][0]["value"], &scene["sides"][1]["bot"]], ["40", "random"]);
    assert_eq!(onlooker.scene()["sides"][0]["seat"], "taken");
}

#[test]
fn a_game_that_is_set_aside_is_kept_when_a_new_one_starts() {
    let desk = Desk::new();
    desk.write("race.rules", RACE);
    let server = desk.serve("race.rules --set goal=40 --save game.json");
    let both = server.visitor(1);
    both.choose(0);
    let saved = desk.read("game.json");
    let scene = edit(&desk, &both, &RACE.replace("1..50", "1..35"));
    assert_eq!(both.act(json!({ "do": "play_on" })), 422);
    assert_eq!(both.send("GET", "/save", "").1, saved);
    both.does(new_game(&scene["next_options"][0]["value"]));
    assert_eq!(desk.read("game.json"), saved);
    assert!(desk.read("game-2.json").contains(r#""goal":"30""#));
}

#[test]
fn an_edited_default_holds_wherever_nobody_has_set_or_played_with_another() {
    let desk = Desk::new();
    desk.write("race.rules", RACE);
    let server = desk.serve("race.rules --bot Tortoise=random --save game.json");
    let hare = server.visitor(1);
    let with_default = |goal: &str| {
        let mut scene = edit(&desk, &hare, &RACE.replace("= 30", &format!("= {goal}")));
        ["options", "next_options"].map(|key| scene[key][0]["value"].take())
    };
    assert_eq!(with_default("20"), ["20", "20"]);
    assert!(desk.read("game.json").contains(r#""goal":"20""#));
    hare.choose(0);
    assert_eq!(with_default("10"), ["20", "10"]);
    assert!(hare.scene()["notice"]["text"].as_str().unwrap().contains("keeps goal = 20"));
    hare.does(new_game(&json!("10")));
    assert_eq!(with_default("11"), ["11", "11"]);
    hare.does(new_game(&json!("7")));
    assert_eq!(with_default("12"), ["7", "7"]);
}

#[test]
fn a_seat_is_kept_if_the_server_stops_while_its_side_has_another_name() {
    let desk = Desk::new();
    desk.write("race.rules", RACE);
    let server = desk.serve("race.rules --bot Tortoise=random --save game.json");
    let hare = server.visitor(1);
    hare.choose(0);
    edit(&desk, &hare, &RACE.replace("Hare", "Rabbit"));
    drop(server);
    desk.write("race.rules", RACE);
    let server = desk.serve("race.rules --save game.json");
    assert_eq!(server.visitor(2).scene()["sides"][0]["seat"], "taken");
    assert_eq!(server.visitor(1).scene()["sides"][0]["seat"], "yours");
}
