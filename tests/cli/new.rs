//! `playsheet new` and `playsheet completions`.

use crate::Desk;

#[test]
fn every_starter_checks_lints_clean_simulates_prints_and_builds() {
    let desk = Desk::new();
    for starter in ["card", "chart", "hex"] {
        let file = format!("{starter}.rules");
        desk.run(&format!("new {file} --from {starter}"), 0);
        desk.run(&format!("check {file} --deny-warnings"), 0);
        desk.run(&format!("fmt {file} --check"), 0);
        assert_eq!(desk.json(&format!("test {file}"), 0)["passed"], 1, "{starter}");

        let lint = desk.json(&format!("lint {file} --deny-warnings"), 0);
        let mut judged = ["cards", "others"].iter().flat_map(|key| lint[key].as_array().unwrap());
        assert!(judged.all(|it| it["verdict"] == "reached"), "{starter}: {lint}");

        let run = desk.json(&format!("simulate {file} --games 200"), 0);
        assert_eq!([&run["faults"], &run["unfinished"]], [0, 0], "{starter}");
        let mut wins = run["wins"].as_object().unwrap().values();
        assert!(wins.all(|won| won.as_u64() > Some(40)), "{starter} is lopsided: {run}");

        desk.run(&format!("print {file} --out {starter}.html"), 0);
        desk.run(&format!("build {file} --out {starter}"), 0);
    }
}

#[test]
fn the_title_comes_from_the_name_of_the_file() {
    let desk = Desk::new();
    assert_eq!(desk.json("new érable_{war}-1.5", 0)["file"], "érable_{war}-1.5.rules");
    assert!(desk.read("érable_{war}-1.5.rules").contains("\ngame \"Érable war 1.5\"\n"));
    desk.run("check érable_{war}-1.5.rules", 0);
}

#[test]
fn nothing_is_overwritten() {
    let desk = Desk::new();
    desk.run("new chase.rules", 2).complains("chase.rules is already there");
    desk.run("new chase", 2).complains("chase.rules is already there");
    assert_eq!(desk.read("chase.rules"), crate::CHASE);
    desk.run("new .", 2).complains("is a folder");
    desk.run("new missing/game.rules", 2).complains("cannot write missing/game.rules");
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = Desk::new().run(&format!("completions {shell}"), 0).stdout;
        assert!(script.contains("simulate") && script.contains("deny-warnings"), "{shell}");
    }
}
