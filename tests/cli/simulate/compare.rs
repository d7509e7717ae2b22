//! `playsheet simulate` with `--vary` and `--against`.

use serde_json::json;

use crate::{CHASE, Desk};

#[test]
fn a_sweep_plays_each_value_as_set_would() {
    let desk = Desk::new();
    let sweep = desk.json("simulate chase.rules --games 300 --vary need=1,4,7", 0);
    assert_eq!(sweep["vary"], json!(["need"]));
    assert_eq!(sweep["cases"][1]["values"], json!({ "need": "4" }));
    let alone = desk.json("simulate chase.rules --games 300 --set need=4", 0);
    let wins = [0, 1, 2].map(|case| sweep["cases"][case]["wins"]["Fox"].clone());
    assert_eq!(wins, [json!(300), alone["wins"]["Fox"].clone(), json!(0)]);

    let text = desk.run("simulate chase.rules --vary need=1..7", 0).stdout;
    assert!(text.contains("The sides came closest with need = 4"), "{text}");
    desk.run("simulate chase.rules --vary nead=1..7", 1).complains("did you mean `need`?");
}

#[test]
fn a_comparison_pairs_the_games_by_seed() {
    let desk = Desk::new();
    desk.write("easy.rules", CHASE.replace("= 5", "= 4"));
    let both = desk.json("simulate easy.rules --against chase.rules --games 3000", 0);
    let alone = |file| desk.json(&format!("simulate {file} --games 3000"), 0)["wins"].take();
    assert_eq!(
        [&both["wins"], &both["against"]["wins"]],
        [&alone("easy.rules"), &alone("chase.rules")]
    );

    // With the same dice, only a four changes the winner: 500 games, give or take 20.
    let change = &both["change"]["wins"]["Fox"];
    assert!(change["gained"].as_u64().unwrap().abs_diff(500) < 80, "{change}");
    assert_eq!(change["lost"], 0);
    assert_eq!(change["verdict"], "more than noise");
    let text = desk.run("simulate easy.rules --against chase.rules", 0).stdout;
    assert!(text.contains("is more than noise. With easy.rules, wins for Fox rise by"), "{text}");
}

#[test]
fn other_dice_with_the_same_odds_are_noise() {
    let desk = Desk::new();
    desk.write("low.rules", CHASE.replace(">= need", "<= 7 - need"));
    let text = desk.run("simulate low.rules --against chase.rules", 0).stdout;
    assert!(text.contains("The difference is within noise."), "{text}");
}

#[test]
fn sides_are_matched_by_name() {
    let desk = Desk::new();
    desk.write("three.rules", CHASE.replace("sides Fox, Hound", "sides Hare, Hound, Fox"));
    let command = "simulate three.rules --against chase.rules --bot Hare=random";
    let changes = desk.json(command, 0)["change"]["wins"].take();
    assert_eq!([&changes["Fox"]["gained"], &changes["Fox"]["lost"]], [0, 0]);
    assert!(changes.get("Hare").is_none());
    let text = desk.run(command, 0).stdout.replace('\n', " ");
    assert!(text.contains("There is no difference in who wins."), "{text}");
    assert!(text.contains("only one ruleset has the side: Hare."), "{text}");
}

#[test]
fn trouble_in_the_other_rules_names_their_file() {
    let desk = Desk::new();
    desk.write("b.rules", CHASE.replace("need", "luck"));
    desk.run("simulate chase.rules --against b.rules --set need=2", 2).complains("b.rules: ");
    desk.run("simulate chase.rules --against broken.rules", 1).complains("broken.rules");
}
