//! A game settles as each turn begins, unless it is from a save that was made without that.

use serde_json::{Value, json};

use crate::Desk;

/// Release 0.1 saved `old.json`. In it each wind comes after Red's move, and Red moves a sixth time.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("calendar.rules", include_str!("../games/calendar.rules"));
    desk.write("old.json", include_str!("../games/calendar.released.json"));
    desk
}

#[track_caller]
fn assert_is_the_old_game(desk: &Desk, save: &str) {
    let replay = desk.json(&format!("replay calendar.rules {save}"), 0);
    assert_eq!([&replay["played"], &replay["steps"]], [14, 14]);
    assert_eq!(replay["scores"], json!({ "Red": "49", "Blue": "52" }));
}

#[test]
fn a_limit_on_turns_favours_neither_side() {
    let desk = Desk::new();
    let sequence = "sequence { for s in sides { step Act { s.score += roll d2 } } }";
    let ending = "end when turn > 1 { end game }";
    desk.write("duel.rules", format!("sides Red, Blue\nscore 0..9\n{sequence}\n{ending}\n"));
    // One throw each: 2 against 1, either way round.
    assert_eq!(desk.json("odds duel.rules", 0)["wins"], json!({ "Red": "1/4", "Blue": "1/4" }));
}

#[test]
fn an_old_save_replays_and_opens_whole() {
    let desk = desk();
    assert_is_the_old_game(&desk, "old.json");
    for flags in ["--open old.json --save copy.json", "--save old.json", "--open old.json --umpire"]
    {
        let run = desk.typing(&format!("play calendar.rules {flags}"), "", 0);
        assert!(run.stdout.contains("Red: score now 49."), "{flags}: {}", run.stdout);
    }
    assert_is_the_old_game(&desk, "copy.json");
    assert_is_the_old_game(&desk, "old.json");
}

#[test]
fn an_old_save_keeps_its_timing_when_it_is_played_on() {
    let desk = desk();
    let mut save: Value = desk.read("old.json").parse().unwrap();
    save["steps"].as_array_mut().unwrap().truncate(12);
    desk.write("old.json", save.to_string());
    desk.typing("play calendar.rules --umpire --save old.json", "5/undo/5/5", 0);
    assert_is_the_old_game(&desk, "old.json");
}

#[test]
fn an_old_save_is_served_whole() {
    let desk = desk();
    let server = desk.serve("calendar.rules --save old.json");
    let scene = server.visitor(1).asked("over");
    assert!(scene.to_string().contains("Red: score now 49."), "{scene}");
    assert_is_the_old_game(&desk, "old.json");
}

#[test]
fn a_new_save_replays_with_the_new_timing() {
    let desk = desk();
    desk.run("simulate calendar.rules --game 0 --save new.json", 0);
    let replay = desk.json("replay calendar.rules new.json", 0);
    // Ten moves, three winds and a choice.
    assert_eq!([&replay["played"], &replay["steps"]], [14, 14]);
    assert!(!replay["log"].to_string().contains("moves now 6"), "{replay}");
}
