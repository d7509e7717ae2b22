//! Keeping a game in a file, and going on with it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::Desk;

const LONG: &str = r#"format 1
game "Long"
sides Red, Blue, Green
option length: 1..400000 = 100000
state n: 0..400000 = 0
state pot: 0..99 capped = 0
sequence {
  for side in sides {
    step Act { ask side { Add { pot += roll d6 }; Take { pot -= roll d6 } }; n += 1 }
  }
}
end when n >= length { Red wins }
"#;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("long.rules", LONG);
    desk
}

fn save(desk: &Desk, name: &str) -> Value {
    desk.read(name).parse().unwrap()
}

/// The first letter of each choice in a save.
fn choices(desk: &Desk, name: &str) -> String {
    let save = save(desk, name);
    let actions = save["steps"].as_array().unwrap().iter().map(|it| &it["choice"]["action"]);
    actions.filter_map(|it| it.as_str()?.chars().next()).collect()
}

/// A running `play`. Dropping it kills it.
struct Player(Child, BufReader<ChildStdout>);

impl Player {
    fn start(desk: &Desk, flags: &str) -> Self {
        let mut player = Self::spawn(desk, flags);
        player.wait();
        player
    }

    fn spawn(desk: &Desk, flags: &str) -> Self {
        let mut command = desk.command(&format!("play long.rules {flags}"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        Self(child, output)
    }

    fn wait(&mut self) {
        assert!((&mut self.1).lines().any(|line| line.unwrap().ends_with("to choose:")));
    }

    fn types(&mut self, line: &str) {
        writeln!(self.0.stdin.as_mut().unwrap(), "{line}").unwrap();
        self.wait();
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[test]
fn a_save_is_played_by_one_process_at_a_time() {
    let desk = desk();
    let mut first = Player::start(&desk, "--save game.json");
    first.types("add");
    for command in ["play long.rules --save ./game.json", "serve long.rules --save game.json"] {
        desk.typing(command, "take", 2).complains("is being played by another");
    }
    desk.run("replay long.rules game.json", 0);
    desk.typing("play long.rules --open game.json --save copy.json", "take", 0);
    first.types("add");
    drop(first);
    desk.typing("play long.rules --save game.json", "take", 0);
    assert_eq!([choices(&desk, "game.json"), choices(&desk, "copy.json")], ["AAT", "AT"]);
    assert!(!desk.path(".game.json.lock").exists());
}

#[test]
fn a_save_that_something_else_has_changed_is_left_as_it_is() {
    let desk = desk();
    desk.typing("play long.rules --save other.json", "take/take/take", 0);
    let mut player = Player::start(&desk, "--save game.json");
    // The same game in other bytes is no change, and nor is a file that has gone a loss.
    desk.write("game.json", save(&desk, "game.json").to_string());
    player.types("add");
    std::fs::remove_file(desk.path("game.json")).unwrap();
    player.types("add");
    assert_eq!(choices(&desk, "game.json"), "AA");

    desk.write("game.json", desk.read("other.json"));
    player.types("add");
    player.types("take");
    assert_eq!([choices(&desk, "game.json"), choices(&desk, "game-2.json")], ["TTT", "AAAT"]);
}

#[test]
fn a_long_save_is_whole_after_each_decision() {
    let desk = desk();
    let mut expected = "A".repeat(1200);
    desk.typing("play long.rules --save game.json", &["add"; 1200].join("/"), 0);
    assert!(desk.read("game.json").len() > 1 << 16);
    let mut player = Player::start(&desk, "--save game.json");
    let mut backup = None;
    for line in "take add take take backup add take add undo undo add take take".split(' ') {
        if line == "backup" {
            std::fs::hard_link(desk.path("game.json"), desk.path("backup.json")).unwrap();
            backup = Some(desk.read("game.json"));
            continue;
        }
        player.types(line);
        match line {
            "undo" => _ = expected.pop(),
            _ => expected += &line[..1].to_uppercase(),
        }
        assert_eq!(choices(&desk, "game.json"), expected);
    }
    assert!(cfg!(not(unix)) || Some(desk.read("backup.json")) == backup);
    drop(player);
    desk.typing("play long.rules --save game.json", "add/add/add", 0);
    desk.typing("play long.rules --open game.json --save whole.json", "quit", 0);
    assert_eq!(choices(&desk, "game.json"), expected + "AAA");
    assert!(desk.read("game.json") == desk.read("whole.json"));
    assert!(!desk.path(".game.json.spare").exists());
}

/// The pipe fills long before the game ends, so it is killed in the middle.
#[test]
fn each_decision_of_a_bot_is_saved_before_it_is_told() {
    let desk = desk();
    let bots = "--bot Red=random --bot Blue=random --bot Green=random";
    let mut player = Player::spawn(&desk, &format!("{bots} --save game.json"));
    let lines = (&mut player.1).lines().map(Result::unwrap);
    assert_eq!(lines.filter(|line| line.starts_with("  Green: ")).take(10).count(), 10);
    drop(player);
    let saved = choices(&desk, "game.json").len();
    assert!((30..100_000).contains(&saved), "{saved}");
}

#[test]
fn a_save_of_any_size_opens() {
    let desk = desk();
    desk.typing("play long.rules --save game.json", "add/take", 0);
    let padding = " ".repeat(17 << 20);
    desk.write("game.json", desk.read("game.json").replacen('[', &format!("[{padding}"), 1));
    assert_eq!(desk.json("replay long.rules game.json", 0)["played"], 4);
}

#[test]
fn a_resumed_side_keeps_its_player_unless_a_flag_names_it() {
    let desk = desk();
    let bots = |flags: &str| {
        desk.typing(&format!("play long.rules --save game.json {flags}"), "quit", 0);
        save(&desk, "game.json")["bots"].take()
    };
    bots("--bot Blue=random");
    assert_eq!(bots("--bot Green=mcts:2"), json!({ "Blue": "random", "Green": "mcts:2" }));
    assert_eq!(bots("--person blue"), json!({ "Green": "mcts:2" }));
    desk.run("play long.rules --person Bleu", 2).complains("did you mean `Blue`?");
    desk.run("play long.rules --person Red --bot Red=random", 2).complains("and to a person");
}

#[test]
fn options_and_bots_that_the_rules_have_lost_stay_in_the_save() {
    let desk = desk();
    desk.typing("play long.rules --save game.json --set length=9 --bot Green=random", "add", 0);
    let saved = desk.read("game.json");
    desk.write("long.rules", LONG.replace("length", "span").replace("Green", "Grey"));
    desk.typing("play long.rules --save game.json", "quit", 0);
    assert_eq!(desk.read("game.json"), saved);
    desk.typing("play long.rules --save game.json", "add", 0);
    let save = save(&desk, "game.json");
    assert_eq!([&save["options"]["length"], &save["bots"]["Green"]], ["9", "random"]);
}

#[test]
fn an_umpired_game_resumes_with_its_umpire() {
    let desk = desk();
    desk.typing("play long.rules --umpire --save game.json", "add", 0);
    let saved = desk.read("game.json");
    let run = desk.typing("play long.rules --save game.json", "quit", 0);
    assert!(run.stdout.contains("Roll d6."), "{run:?}");
    assert_eq!(desk.read("game.json"), saved);

    // A save need not say whether it had one.
    desk.write("game.json", saved.replace("  \"umpire\": true,\n", ""));
    desk.typing("play long.rules --save game.json", "quit", 2).complains("`--no-umpire`");
    desk.typing("play long.rules --save game.json --umpire", "quit", 0);
    assert_eq!(desk.read("game.json"), saved);

    desk.typing("play long.rules --save game.json --no-umpire", "quit", 0);
    let save = save(&desk, "game.json");
    assert!(save["umpire"] == false && save["steps"][1]["chance"].is_string(), "{save}");
}
