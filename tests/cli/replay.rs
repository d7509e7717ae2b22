//! Saved games, and `playsheet replay`.

use serde_json::json;

use crate::{CHASE, Desk};

/// A game of Chase that the Fox wins with a 5.
fn desk_with_save() -> Desk {
    let desk = Desk::new();
    desk.typing("play chase.rules --umpire --save game.json", "Right/5", 0);
    desk
}

#[test]
fn a_save_holds_options_choices_and_chance_by_name() {
    let desk = desk_with_save();
    let mut save: serde_json::Value = serde_json::from_str(&desk.read("game.json")).unwrap();
    assert_eq!(save["rules"].take().as_str().map(str::len), Some(32));
    let steps = json!([{ "choice": { "side": "Fox", "action": "Right" } }, { "chance": "5" }]);
    let options = json!({ "need": "5" });
    assert_eq!(
        save,
        json!({ "playsheet_save": 1, "game": "Chase", "rules": null, "options": options, "umpire": true, "settles_turns": true, "steps": steps })
    );
    let replay = desk.json("replay chase.rules game.json", 0);
    assert_eq!([&replay["result"], &replay["winners"][0]], ["won", "Fox"]);
}

#[test]
fn comments_and_layout_are_no_change_of_rules() {
    let desk = desk_with_save();
    desk.write(
        "chase.rules",
        format!("# New words.\n{}", CHASE.replace("  ", "\t").replace('\n', "\r\n")),
    );
    assert_eq!(desk.run("replay chase.rules game.json", 0).stderr, "");
}

#[test]
fn changed_rules_are_followed_as_far_as_the_record_is_legal() {
    let desk = desk_with_save();
    desk.write("chase.rules", CHASE.replace(">= need", "> need"));
    let run = desk.run("replay chase.rules game.json", 0);
    run.complains("warning: the rules have changed");
    assert!(run.stdout.ends_with("The game is won by Hound.\n"), "{}", run.stdout);
    let saved = desk.read("game.json");
    desk.typing("play chase.rules --save game.json", "", 0).complains("the rules have changed");

    let cases = [
        ("d6", "d4", 1, "step 2 of 2, in which chance gives `5`, is not legal"),
        ("Right", "Back", 0, "step 1 of 2, in which Fox chooses `Right`, is not legal"),
        ("ask Fox", "ask Hound", 0, "Hound must choose here"),
        ("roll d6", "6", 1, "the game has ended"),
    ];
    for (old, new, played, complaint) in cases {
        desk.write("chase.rules", CHASE.replace(old, new));
        desk.run("replay chase.rules game.json", 1).complains(complaint);
        assert_eq!(desk.json("replay chase.rules game.json", 1)["played"], played);
        desk.typing("play chase.rules --save game.json", "", 2).complains("--open game.json");
        desk.typing("play chase.rules --open game.json", "1", 0).complains("play goes on");
        assert_eq!(desk.read("game.json"), saved);
    }
    desk.write("chase.rules", CHASE.replace("1..7 = 5", "1..3 = 2"));
    desk.run("replay chase.rules game.json", 2).complains("`need` = `5`");
}

#[test]
fn a_cut_off_damaged_or_foreign_save_is_refused() {
    let desk = desk_with_save();
    let saved = desk.read("game.json");
    let refused = |text: &str, complaint| {
        desk.write("bad.json", text);
        desk.run("replay chase.rules bad.json", 2).complains(complaint);
    };
    (1..saved.len() - 1)
        .step_by(7)
        .for_each(|end| refused(&saved[..end], "bad.json: it is cut off"));
    refused("", "it is empty");
    refused("{\"steps\": []}", "it is not a saved game");
    refused(&"[".repeat(100_000), "it is not a saved game");
    refused(&saved.replace("\"chance\"", "\"luck\""), "it is damaged");
    refused(&saved.replace("save\": 1", "save\": 2"), "version 2 of the format");
    desk.write("other.rules", CHASE.replace("Chase", "Hunt"));
    desk.run("replay other.rules game.json", 2).complains("it is a game of \"Chase\"");

    let utf16 =
        format!("\u{feff}{saved}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    desk.write("notepad.json", utf16);
    desk.run("replay chase.rules notepad.json", 0);
}

#[test]
fn a_witness_and_a_simulated_game_open_as_saves() {
    let desk = Desk::new();
    desk.write("chase.rules", CHASE.replace("{ Fox wins }", "{ step Escape { Fox wins } }"));
    desk.run("lint chase.rules --why Escape --save witness.json", 0);
    assert_eq!(desk.json("replay chase.rules witness.json", 0)["winners"], json!(["Fox"]));
    desk.run("lint chase.rules --why Escape --save witness.json", 2).complains("already there");

    for (number, bots) in [(0, ""), (1, ""), (2, ""), (3, "--bot Fox=mcts:5")] {
        let flags = format!("--set need=4 --game {number} {bots} --save {number}.json");
        let simulated = desk.json(&format!("simulate chase.rules {flags}"), 0)["log"].clone();
        let replayed = desk.json(&format!("replay chase.rules {number}.json"), 0)["log"].clone();
        let (simulated, replayed) = (simulated.as_array().unwrap(), replayed.as_array().unwrap());
        assert_eq!((simulated.len(), simulated.last()), (replayed.len(), replayed.last()));
        assert_eq!(simulated[1], replayed[1]);
    }
}
