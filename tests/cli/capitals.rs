//! Names in any letter case, in the rules and on the command line.

use crate::lsp::RAID;
use crate::{CHASE, Desk};

/// The same rules, with every use of some names in other capitals.
fn respelt(respell: fn(&str) -> String) -> String {
    let uses = [
        "wound(Guard, by: 2)",
        "supply += 1",
        "| Oars | 1-King",
        "| cover |",
        "| Wood  |",
        "| hits\n",
        "| Red  ",
        ".hits += by",
        "(dice) Combat",
        " Hit }",
        "toll(ground)",
        "volley(2)",
        "turn > 3",
        " Cover = Open",
        " Side ",
        " Orders\n",
        " Wait;",
    ];
    uses.into_iter().fold(RAID.to_owned(), |text, used| {
        assert!(text.contains(used), "{used}");
        text.replace(used, &respell(used))
    })
}

#[test]
fn other_capitals_give_the_same_games_and_the_same_sheet() {
    let desk = Desk::new();
    let results = |text: &str, folder: &str| {
        desk.write("raid.rules", text);
        desk.run("test raid.rules", 0);
        desk.run(&format!("print raid.rules --out {folder}.html"), 0);
        (desk.run("simulate raid.rules --game 3", 0).stdout, desk.read(&format!("{folder}.html")))
    };
    let plain = results(RAID, "plain");
    assert_eq!(results(&respelt(str::to_uppercase), "upper"), plain);
    assert_eq!(results(&respelt(str::to_lowercase), "lower"), plain);
}

#[test]
fn flags_and_questions_take_any_capitals() {
    let desk = Desk::new();
    // With 7 needed the Fox never wins, and with 1 it always does.
    let run = desk.json("simulate chase.rules --games 4 --set NEED=7 --bot fox=mcts:2", 0);
    let exact = desk.json("simulate chase.rules --games 4 --set need=7 --bot Fox=mcts:2", 0);
    assert_eq!((&run["bots"], &run["options"]), (&exact["bots"], &exact["options"]));
    assert!(run["bots"]["Fox"].is_string(), "{run}");
    assert_eq!(desk.json("simulate chase.rules --games 4 --vary Need=1,7", 0)["vary"][0], "need");
    assert!(desk.run("odds chase.rules D6>=NEED", 0).stdout.contains("1/3"));
    desk.run("simulate chase.rules --bot fox=random --bot FOX=mcts", 2).complains("two bots");
    desk.run("simulate chase.rules --vary need=1 --vary NEED=2", 1).complains("varied twice");

    desk.write(
        "twins.rules",
        format!("{CHASE}option Need: 1..7 = 1\nkind K {{ Aa, AA }}\noption k: K = Aa"),
    );
    desk.run("simulate twins.rules --games 1 --set Need=2 --set K=AA", 0);
    for (flag, code) in [("--set NEED=2", 2), ("--set k=aa", 2), ("--vary NEED=2", 1)] {
        desk.run(&format!("simulate twins.rules {flag}"), code).complains("only in their capitals");
    }
}
