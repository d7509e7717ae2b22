//! Generated crates, compiled as a stranger would: outside the checkout, with cargo alone.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde_json::json;

use crate::{CHASE, Desk, Run};

fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Runs cargo, which should succeed, on the crate in a folder of the desk.
#[track_caller]
fn cargo(desk: &Desk, folder: &str, arguments: &str) -> Run {
    // The workspace's versions are already downloaded.
    fs::copy(checkout().join("Cargo.lock"), desk.path(folder).join("Cargo.lock")).unwrap();
    let mut command = Command::new(env!("CARGO"));
    command.arg("--offline").args(arguments.split(' ')).current_dir(desk.path(folder));
    // Kept between runs, so that the dependencies are compiled once.
    command.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("embed"));
    Run::of(&mut command, 0)
}

#[test]
fn a_built_crate_is_clean_under_clippy_and_its_example_plays() {
    let desk = Desk::new();
    Run::of(desk.command("build --out engine").arg(checkout().join("rules/poltava.rules")), 0);
    cargo(&desk, "engine", "clippy --all-targets -- --deny warnings");
    cargo(&desk, "engine", "clippy --all-targets --features serde -- --deny warnings");
    let story = cargo(&desk, "engine", "run --example play -- 1709").stdout;
    assert!(story.lines().count() > 50 && story.contains("Swedes"), "{story}");
}

#[test]
fn two_engines_that_share_a_runtime_can_share_their_dice() {
    let desk = Desk::new();
    desk.write("1st Åbö.rules", CHASE);
    desk.run("build chase.rules --out one", 0);
    Run::of(desk.command("build --out two --runtime one/runtime").arg("1st Åbö.rules"), 0);
    let second = desk.read("two/Cargo.toml").split('"').nth(1).unwrap().to_owned();

    let package = "[package]\nname = \"both\"\nedition = \"2024\"\n[dependencies]";
    let one = "chase.path = \"../one\"";
    let two = format!("two = {{ package = \"{second}\", path = \"../two\" }}");
    desk.write("both/Cargo.toml", format!("{package}\n{one}\n{two}\n"));
    desk.write("both/src/lib.rs", "pub fn same(dice: chase::Seeded) -> two::Seeded { dice }");
    cargo(&desk, "both", "check");
}

/// The test runs itself again as the `build.rs`, since that needs `OUT_DIR` to be set.
#[test]
fn two_rulesets_of_one_name_get_a_module_each() {
    const IS_SCRIPT: &str = "PLAYSHEET_TEST_SCRIPT";
    if env::var_os(IS_SCRIPT).is_some() {
        let modules = ["a", "b", "./a"].map(|it| playsheet::generate(format!("{it}/game.rules")));
        let names = modules.map(|module| module.unwrap().file_name().unwrap().to_owned());
        return assert_eq!(names, ["game.rs", "game-2.rs", "game.rs"]);
    }
    let desk = Desk::new();
    desk.write("a/game.rules", CHASE);
    desk.write("b/game.rules", CHASE.replace("Fox", "Hare"));
    let mut script = Command::new(env::current_exe().unwrap());
    script.args(["two_rulesets_of_one_name", "--nocapture"]).current_dir(desk.path(""));
    // The second time, the modules of the first are there.
    for _ in 0..2 {
        let run = Run::of(script.env(IS_SCRIPT, "yes").env("OUT_DIR", desk.path("")), 0);
        assert!(run.stdout.contains("warning=b/game.rules is in $OUT_DIR/game-2.rs"), "{run:?}");
        assert!(desk.read("game.rs").contains("Fox") && desk.read("game-2.rs").contains("Hare"));
    }
}

/// A desk with the engine of Kuhn poker, whose example `manual` is the one under a heading.
fn desk_with_example(heading: &str) -> Desk {
    let desk = Desk::new();
    desk.write("kuhn_poker.rules", include_str!("../../rules/classics/kuhn_poker.rules"));
    desk.run("build kuhn_poker.rules --out engine", 0);
    let section = include_str!("../../docs/engine.md").split(heading).nth(1).unwrap();
    let example = section.split("```").nth(1).unwrap().strip_prefix("rust").unwrap();
    desk.write("engine/examples/manual.rs", example);
    desk
}

#[test]
fn the_manuals_example_of_bots_runs() {
    let story = cargo(&desk_with_example("## Bots"), "engine", "run --example manual").stdout;
    assert!(story.starts_with("First: "), "{story}");
}

#[test]
fn the_manuals_example_finishes_a_game_from_play_and_replay_reads_it() {
    let desk = desk_with_example("## Saved games");
    let manifest = desk.read("engine/Cargo.toml") + "\n[dev-dependencies]\nserde_json = \"1\"\n";
    desk.write("engine/Cargo.toml", manifest);
    desk.typing("play kuhn_poker.rules --umpire --save begun.json", "K/J/Bet/quit", 0);

    // The king wins whether the jack calls or folds.
    let run = cargo(&desk, "engine", "run --example manual --features serde -- ../begun.json");
    assert!(!run.stderr.contains("have changed"), "{}", run.stderr);
    assert!(run.stdout.contains("First: Bet.\n"), "{}", run.stdout);
    assert!(run.stdout.ends_with("The game is won by First.\n"), "{}", run.stdout);

    let replay = desk.json("replay kuhn_poker.rules engine/finished.json", 0);
    let facts = ["steps", "played", "rules_changed", "winners"].map(|key| &replay[key]);
    assert_eq!(json!(facts), json!([4, 4, false, ["First"]]));
}
