//! `playsheet odds`. Every figure is worked out beside its test.

use serde_json::{Value, json};

use crate::{Desk, Run};

/// Has no sides and no sequence.
const VOLLEY: &str = r#"format 1
game "Volley"
option need: 2..6 = 5  assumed "A guess."
kind Gun { Light, Heavy }
kind Cover { Open, Light }
state hits: 0..1 = 0
rule dice(gun: Gun) = if gun is Heavy then 2 else 1
rule sheltered(cover: Cover) = cover is Light
action volley(gun: Gun): 0..2 { roll (dice(gun))d6 count >= need }
action strike { hits += volley(Heavy) }
action reaches(range: Length): Flag { roll d6 * 1" >= range }
kind March { Safe(points: 0..6 by 0.5), Risk(losses: 0..6) }
table march(size: 1..2): March {
  | 1 | Safe(2.5)
  | 2 | Risk(1)
}
modifiers bonus(led: Flag) {
  | +2 | if led      | "Led"
  | -1 | if hits < 1 | "Untried"
}
action stall: Flag {
  if roll d6 <= 2 { repeat until hits is 1 { nothing } }
  "The gunners swear."
  yes
}
"#;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("volley.rules", VOLLEY);
    desk.write("old.rules", VOLLEY.replace("= 5", "= 4"));
    desk
}

#[track_caller]
fn ask(question: &str, flags: &[&str], code: i32) -> Run {
    Run::of(desk().command("odds volley.rules").arg(question).args(flags), code)
}

#[track_caller]
fn answer(question: &str, flags: &[&str]) -> Value {
    let run = ask(question, &[flags, &["--format", "json"]].concat(), 0);
    serde_json::from_str(&run.stdout).unwrap()
}

/// The outcomes as `value=probability`, with spaces between.
fn outcomes(answer: &Value) -> String {
    let text = |it: &Value, key| it[key].as_str().unwrap().to_owned();
    let pair = |it| format!("{}={}", text(it, "value"), text(it, "probability"));
    answer["outcomes"].as_array().unwrap().iter().map(pair).collect::<Vec<_>>().join(" ")
}

fn cases(answer: &Value) -> Vec<String> {
    answer["cases"].as_array().unwrap().iter().map(outcomes).collect()
}

#[test]
fn json_has_exact_fractions() {
    // Two dice, each hitting one time in three.
    let volley = answer("volley(Heavy)", &[]);
    let expected = json!([
        { "value": "0", "probability": "4/9" },
        { "value": "1", "probability": "4/9" },
        { "value": "2", "probability": "1/9" },
    ]);
    assert_eq!((&volley["outcomes"], &volley["mean"]), (&expected, &json!("2/3")));
    assert_eq!(volley["estimate"], false);
    assert_eq!(outcomes(&answer("volley(Light)", &["--set", "need=2"])), "0=1/6 1=5/6");
}

#[test]
fn values_are_as_the_language_writes_them() {
    for (question, expected, mean) in [
        ("2d6 >= 8", "no=7/12 yes=5/12", Value::Null),
        ("let d6 = D2; d6", "1=1/2 2=1/2", json!("3/2")),
        ("bonus(d2 is 1)", "-1=1/2 1=1/2", json!("0")),
        ("march(d2)", "Safe(2.5)=1/2 Risk(1)=1/2", Value::Null),
        ("dice(Heavy)", "2=1", json!("2")),
        ("-d2", "-2=1/2 -1=1/2", json!("-3/2")),
        ("d2 / 2", "0.5=1/2 1=1/2", json!("3/4")),
        ("d2 * 3\"", "3\"=1/2 6\"=1/2", json!("9/2")),
        ("if d2 is 1 then none else 4", "4=1/2 none=1/2", Value::Null),
        ("let a = d2; let b = a * 2; a + b", "3=1/2 6=1/2", json!("9/2")),
    ] {
        let answer = answer(question, &[]);
        assert_eq!((outcomes(&answer).as_str(), &answer["mean"]), (expected, &mean), "{question}");
    }
}

#[test]
fn text_has_a_bar_for_each_outcome() {
    let (full, quarter) = ("█".repeat(30), "█".repeat(7) + "▌");
    let expected = format!(
        "Odds of volley(Heavy)\n\n  0  4/9  44.44%  {full}\n  1  4/9  44.44%  {full}\n  \
         2  1/9  11.11%  {quarter}\n\n  Mean 0.667 (2/3)\n"
    );
    assert_eq!(ask("volley(Heavy)", &[], 0).stdout, expected);
    let long = ask("60d6 count >= 6", &[], 0).stdout;
    assert!(long.lines().all(|line| line.chars().count() <= 80), "{long}");
    assert!(long.contains("60  ") && long.contains("<0.01%"), "{long}");
}

#[test]
fn nothing_is_dropped() {
    // A second hit is outside the range of `hits`.
    let strike = answer("strike", &[]);
    assert!(outcomes(&strike).starts_with("no change=4/9 hits = 1=4/9 fault: "), "{strike}");
    assert_eq!(strike["outcomes"][2]["kind"], "fault");
    assert_eq!(strike["outcomes"][2]["probability"], "1/9");

    let stall = answer("stall", &[]);
    assert_eq!(outcomes(&stall), "yes=2/3 never ends=1/3");
    assert_eq!(stall["crossed"], json!({ "decision": false, "prose": true, "umpire": false }));

    let question = "ask Fox { Left { Fox wins }; Right { nothing } }; 1";
    let run = Run::of(desk().command("odds chase.rules --format json").arg(question), 0);
    let chase: Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(outcomes(&chase), "1=1/2 Fox wins=1/2");
    assert_eq!(chase["crossed"]["decision"], true);
}

#[test]
fn odds_say_when_they_stopped_an_exploding_die() {
    let ask = |flags: &str, question: &str| {
        Run::of(desk().command(&format!("odds chase.rules {flags}")).arg(question), 0).stdout
    };
    // Twenty-one sixes make 126.
    let endless = "roll d6 explode 6 >= 127";
    for flags in ["", "--sample 10"] {
        assert!(ask(flags, endless).contains("stopped at 20 extra throws"));
    }
    let stopped_at = |question| {
        ask("--format json", question).parse::<Value>().unwrap()["explosions_stopped_at"].take()
    };
    assert_eq!(stopped_at(endless), 20);
    assert_eq!(stopped_at("roll d6 explode 6 up to 20 times >= 127"), Value::Null);
}

#[test]
fn an_explosion_that_changes_no_count_is_refused_with_a_question_that_adds_dice() {
    let desk = desk();
    let refused = Run::of(desk.command("odds chase.rules").arg("5d10 explode 10 count >= 8"), 1);
    let advised = refused.stderr.split("write `").nth(1).unwrap().split('`').next().unwrap();
    // Each die scores 3 in 10, and brings another 1 in 10: 5 * 3/10 * 10/9 = 5/3.
    let answered = Run::of(desk.command("odds chase.rules").arg(advised), 0);
    assert!(answered.stdout.contains("Mean 1.667"), "{}", answered.stdout);
}

#[test]
fn names_and_options_vary() {
    let both = answer("volley(gun) > 0", &["--vary", "gun=Gun", "--vary", "need=5-6"]);
    let expected = ["no=2/3 yes=1/3", "no=5/6 yes=1/6", "no=4/9 yes=5/9", "no=25/36 yes=11/36"];
    assert_eq!(cases(&both), expected);
    assert_eq!(both["cases"][1]["values"], json!({ "gun": "Light", "need": "6" }));

    let lengths = answer("reaches(r)", &["--vary", "r=1\"..7\" by 3\""]);
    assert_eq!(cases(&lengths), ["yes=1", "no=1/2 yes=1/2", "no=1"]);
    // `Light` is a gun too, and is settled by where it is used.
    assert_eq!(cases(&answer("sheltered(c)", &["--vary", "c=Open,Light"])), ["no=1", "yes=1"]);
    assert_eq!(cases(&answer("n", &["--vary", "n=-1..0, 5"])), ["-1=1", "0=1", "5=1"]);
}

#[test]
fn csv_keeps_text_as_text() {
    let csv = |question, vary| ask(question, &["--vary", vary, "--format", "csv"], 0).stdout;
    assert_eq!(
        csv("roll (n)d2 count >= 2", "n=1..2"),
        "n,0,1,2,mean\n1,0.5,0.5,0,0.5\n2,0.25,0.5,0.25,1\n"
    );
    assert_eq!(csv("n > 0\"", "n=2\", -1\" + 2\""), "n,yes\n\"2\"\"\",1\n\"'-1\"\" + 2\"\"\",1\n");
    assert_eq!(
        ask("d2", &["--format", "csv"], 0).stdout,
        "value,probability\n1,0.5\n2,0.5\nmean,1.5\n"
    );
    desk().run("check volley.rules --format csv", 2).complains("only `odds`");
}

#[test]
fn against_shows_the_change() {
    // From one hit in two to one in three.
    let moved = answer("volley(Light)", &["--against", "old.rules"]);
    assert_eq!(outcomes(&moved["against"]), "0=1/2 1=1/2");
    assert_eq!(outcomes(&moved["change"]), "0=1/6 1=-1/6");
    assert_eq!(moved["change"]["mean"], "-1/6");
    let varied = ask("volley(g)", &["--against", "old.rules", "--vary", "g=Gun"], 0).stdout;
    let words = varied.split_whitespace().collect::<Vec<_>>().join(" ");
    // 4/9 - 1/4, 4/9 - 1/2, 1/9 - 1/4, and 2/3 - 1.
    assert!(words.contains("Heavy change +19.44% -5.56% -13.89% -0.333"), "{varied}");
}

#[test]
fn a_large_question_offers_an_estimate() {
    // Its denominator is 1000 to the power of 101,000.
    let question = "1000d1000 explode 1000 up to 100 times";
    ask(question, &[], 1).complains("--sample");
    assert!(ask(question, &["--sample", "3"], 0).stdout.starts_with("Estimated odds"));
}

#[test]
fn an_estimate_says_so_and_carries_its_error() {
    let flags = ["--sample", "10000", "--seed", "7"];
    let estimate = answer("d4 is 1", &flags);
    assert_eq!((&estimate["estimate"], &estimate["samples"]), (&json!(true), &json!(10000)));
    assert_eq!(estimate, answer("d4 is 1", &flags));
    let yes = &estimate["outcomes"][1];
    let (above, below) = yes["probability"].as_str().unwrap().split_once('/').unwrap();
    let share = above.parse::<f64>().unwrap() / below.parse::<f64>().unwrap();
    // The root of 1/4 × 3/4 ÷ 10,000 is 0.00433.
    assert!((yes["standard_error"].as_f64().unwrap() - 0.00433).abs() < 0.0002, "{yes}");
    assert!((share - 0.25).abs() < 4.0 * 0.00433, "{yes}");
    let csv = ask("d4 is 1", &["--sample", "--format", "csv"], 0).stdout;
    assert!(csv.starts_with("value,estimate,standard error\n"), "{csv}");
}

#[test]
fn mistakes_point_into_the_question() {
    let run = ask("1 + voley(Heavy)", &["--format", "json"], 1);
    let found = &serde_json::from_str::<Value>(&run.stdout).unwrap()["diagnostics"][0];
    assert_eq!((&found["file"], &found["column"]), (&json!("question"), &json!(5)));
    assert_eq!(found["help"], "did you mean `volley`?");
    for (question, vary, words) in [
        ("", "need=2", "is empty"),
        ("1 +", "need=2", "error[syntax]"),
        ("d6", "ned=2..3", "did you mean `need`?"),
        ("d6", "need=1..3", "within 2..6"),
        ("n", "n=3..1", "does not rise"),
        ("n", "n=1..3 by 0", "does not rise"),
        ("n", "n=1..999999999", "at most 1000"),
        ("n", "n=n", "error[unknown-name]"),
        ("n", "n=", "has no values"),
    ] {
        ask(question, &["--vary", vary], 1).complains(words);
    }
    ask("d6", &["--vary", "need=2", "--set", "need=3"], 2).complains("both set and varied");
    ask("n", &["--vary", "n=2", "--vary", "n=3"], 2).complains("varied twice");
}
