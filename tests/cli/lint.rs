//! `playsheet lint`.

use serde_json::{Value, json};

use crate::{Desk, Run};

/// The wind stops at `gust`, which is at most 4. So Storm never begins, and Breeze does unless
/// `gust` is 1.
const SEA: &str = r#"sides Crew
option gust: 1..4 = 3
state wind: 0..9 capped
deck Sea { suits Oars, Sails; ranks A, K; reshuffle when empty }
phase Calm { cards Sea { | any | any | wind = min(wind + 1, gust) } }
phase Breeze {
  begins when wind >= 2
  cards Sea { | any | any | wind -= 1 }
}
phase Storm {
  begins when wind >= 5
  cards Sea { | any | any | wind -= 2 }
}
sequence {
  step Sail { resolve draw Sea }
  step Rest { ask Crew { Anchor { Crew wins }; Rest { } } }
}
"#;

/// Only the players can start the mutiny.
const MUTINY: &str = r#"sides Crew
state risen: Flag
deck Plot {
  | name   | event()
  | Rumour | "The crew vote on whether to rise."
}
phase Calm
phase Mutiny { begins when risen }
sequence once { step Talk { resolve Rumour.event() } }
"#;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("sea.rules", SEA);
    desk.write("mutiny.rules", MUTINY);
    desk
}

#[track_caller]
fn why(desk: &Desk, arguments: &str, name: &str, code: i32) -> Run {
    Run::of(desk.command(&format!("lint {arguments} --why")).arg(name), code)
}

fn verdicts<'a>(document: &'a Value, phase: &str) -> Vec<&'a str> {
    let cards = document["cards"].as_array().unwrap().iter().filter(|card| card["phase"] == phase);
    cards.map(|card| card["verdict"].as_str().unwrap()).collect()
}

fn has_line(text: &str, words: &str) -> bool {
    text.lines().any(|line| line.split_whitespace().eq(words.split_whitespace()))
}

#[test]
fn the_summary_counts_each_phase_and_a_dead_one_is_reported_once() {
    let run = desk().run("lint sea.rules", 0);
    assert!(run.stdout.starts_with("sea.rules: 1 warning\n"), "{run:?}");
    for row in ["Cards in Calm 4 0 0", "Cards in Breeze 4 0 0", "Cards in Storm 0 4 0"] {
        assert!(has_line(&run.stdout, row), "{run:?}");
    }
    assert!(has_line(&run.stdout, "Phases 1 1 0"), "{run:?}");
    run.complains("warning[unreachable-phase]");
    assert_eq!(run.stderr.matches("warning[").count(), 1);
}

#[test]
fn a_warning_fails_only_if_denied_and_not_allowed() {
    let desk = desk();
    desk.run("lint sea.rules --deny-warnings", 1);
    desk.write("sea.rules", SEA.replace(">= 5", ">= 5 allow unreachable-phase \"Later.\""));
    let document = desk.json("lint sea.rules --deny-warnings", 0);
    assert_eq!(document["diagnostics"], json!([]));
    assert_eq!(verdicts(&document, "Storm"), ["unreachable"; 4]);
}

#[test]
fn json_has_each_card_in_each_phase_with_a_reason() {
    let desk = desk();
    let document = desk.json("lint sea.rules", 0);
    let cards = document["cards"].as_array().unwrap();
    let names: Vec<_> = cards.iter().map(|card| card["card"].as_str().unwrap()).collect();
    assert_eq!(names, ["Oars A", "Oars K", "Sails A", "Sails K"].repeat(3));
    assert!(cards.iter().all(|card| card["reason"].as_str().is_some_and(|it| !it.is_empty())));
    assert_eq!(document["diagnostics"][0]["line"], 10);
    let others = document["others"].as_array().unwrap();
    let storm = others.iter().find(|it| it["name"] == "Storm").unwrap();
    assert_eq!([&storm["kind"], &storm["verdict"]], ["phase", "unreachable"]);

    let card = &desk.json("lint mutiny.rules", 0)["cards"][0];
    assert_eq!((&card["phase"], &card["card"]), (&Value::Null, &json!("Rumour")));
}

#[test]
fn a_pinned_option_narrows_the_verdicts() {
    let desk = desk();
    for flags in ["", "--no-exhaustive"] {
        let breeze = |set| {
            let document = desk.json(&format!("lint sea.rules {flags} {set}"), 0);
            verdicts(&document, "Breeze").join(" ")
        };
        assert_eq!(breeze("--set gust=2"), ["reached"; 4].join(" "));
        assert_eq!(breeze("--set gust=1"), ["unreachable"; 4].join(" "));
    }
    desk.run("lint sea.rules --set gust=9", 2).complains("from 1 to 4");
}

#[test]
fn an_unknown_is_listed_and_is_no_warning() {
    let desk = desk();
    let run = desk.run("lint mutiny.rules --deny-warnings --effort 2", 0);
    assert!(has_line(&run.stdout, "Phases: `Mutiny` (line 8)"), "{run:?}");
    assert!(why(&desk, "mutiny.rules", "mutiny", 0).stdout.contains("`Mutiny`: unknown"));
}

#[test]
fn why_tells_a_story_or_a_proof() {
    let desk = desk();
    let story = why(&desk, "sea.rules", " breeze  SAILS k", 0).stdout;
    let (title, story) = story.split_once('\n').unwrap();
    assert_eq!(title, "Sails K in phase Breeze: reached");
    assert!(story.find("Breeze").unwrap() < story.rfind("Sails K").unwrap(), "{story}");

    let proof = why(&desk, "sea.rules --no-exhaustive", "Storm", 0).stdout;
    assert!(proof.contains("unreachable") && proof.contains("sea.rules:11:"), "{proof}");

    let document = why(&desk, "sea.rules --format json", "Anchor", 0).stdout;
    let document: Value = serde_json::from_str(&document).unwrap();
    assert_eq!(document["verdict"], "reached");
    assert!(document["story"].to_string().contains("Anchor"), "{document}");

    assert!(why(&desk, "sea.rules", "calm", 0).stdout.contains("Every game opens in it"));
    assert!(why(&desk, "mutiny.rules", "rumour", 0).stdout.starts_with("Rumour: reached"));
}

#[test]
fn why_takes_a_label() {
    let desk = desk();
    let rules = r#"sides Crew
deck Plot {
  | name                   | event()
  | Rumour "A dark rumour" | Crew wins
}
phase Calm "Flat calm"
phase Gale "Full gale" { begins when turn > 5 }
sequence once { step Talk "Small talk" { ask Crew Listen "Lend an ear" { resolve Rumour.event() } } }
"#;
    desk.write("talk.rules", rules);
    for (label, title) in [
        ("a dark rumour", "Rumour: reached"),
        ("Flat calm", "Phase Calm: reached"),
        ("phase full gale", "The phase `Gale`: unreachable"),
        ("Small talk", "The step `Talk`: reached"),
        ("Lend an ear", "The choice `Listen`: reached"),
    ] {
        assert_eq!(why(&desk, "talk.rules", label, 0).stdout.lines().next(), Some(title));
    }
}

#[test]
fn why_tells_the_game_behind_a_fault() {
    let desk = desk();
    let rules = "state cargo: 0..5\nsequence once { step Load { cargo = roll d6 } }\n";
    desk.write("hold.rules", rules);
    let story = why(&desk, "hold.rules", "fault", 0).stdout;
    assert!(story.starts_with("Line 2: ") && story.contains("d6: 6"), "{story}");
    assert!(why(&desk, "sea.rules", "fault", 0).stdout.starts_with("There is no `fault`"));
}

#[test]
fn why_refuses_a_name_that_fits_nothing_or_several_things() {
    let desk = desk();
    let refusal = |name| why(&desk, "sea.rules", name, 2);
    refusal("Breze Sails K").complains("did you mean 'Breeze Sails K'?");
    refusal("").complains("name a phase");
    refusal("Sails K").complains("'Calm Sails K', 'Breeze Sails K' or 'Storm Sails K'");
    refusal("Rest").complains("'step Rest' or 'choice Rest'");
    assert!(why(&desk, "sea.rules", "choice rest", 0).stdout.starts_with("The choice `Rest`"));
}

#[test]
fn a_ruleset_with_errors_gets_no_verdicts() {
    let desk = desk();
    assert_eq!(desk.json("lint broken.rules", 1).get("cards"), None);
    desk.run("lint missing.rules", 2);
    desk.run("lint sea.rules --effort 0", 2).complains("from 1 to 1000");
}

#[test]
fn a_card_and_its_effect_have_a_verdict_each() {
    let desk = Desk::new();
    desk.write("bought.rules", include_str!("../lints/unreachable-card.bought.rules"));
    desk.write("sold.rules", include_str!("../lints/unreachable-effect.rules"));
    let verdicts = |file: &str, list: &str, keys: [&str; 2]| {
        let entries = desk.json(&format!("lint {file}"), 0)[list].take();
        let entries = entries.as_array().unwrap().iter();
        let listed = entries.filter(|it| list == "cards" || it["kind"] == "effect");
        listed.map(|it| json!([it[keys[0]], it[keys[1]], it["verdict"]])).collect::<Value>()
    };
    assert_eq!(
        verdicts("bought.rules", "cards", ["phase", "card"]),
        json!([
            [null, "Shire", "reached"],
            [null, "Dud", "unreachable"],
            [null, "Forge", "reached"]
        ])
    );
    assert_eq!(
        verdicts("sold.rules", "others", ["name", "within"]),
        json!([
            ["Feast", "event", "reached"],
            ["Feast", "spoil", "reached"],
            ["Palace", "event", "unreachable"],
            ["Hunt", "event", "reached"],
            ["Hunt", "spoil", "unreachable"],
        ])
    );
    let story = desk.run("lint sold.rules --why Palace", 0).stdout;
    assert!(story.starts_with("Palace: reached\n"), "{story}");
    assert!(
        story.contains("Sell(Palace).\n  The effect of Palace in event: unreachable"),
        "{story}"
    );
}
