//! What was written for each release, in `tests/frozen/`, still works.
//!
//! Those folders are never edited, so these tests must allow all that a later release may do: add
//! keys, warnings and lines of the log, and reword what is meant for people. `docs/compatibility.md`
//! says the same to users.

mod api;

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Desk, Run};

/// Keys that must keep their type, but not their value.
const FREE: [&str; 16] = [
    "command", "help", "labels", "message", "reason", "removed", "right", "rules", "script",
    "seconds", "story", "summary", "warnings", "why", "written", "wrong",
];
/// Lists that may gain entries.
const GROWING: [&str; 6] = ["codes", "csv", "diagnostics", "findings", "log", "others"];
/// The game of each ruleset that its transcript and its save are of.
const SEEDED: &str = "--seed 1 --game 0";

/// A copy of each release's folder to run commands in, and the folder itself.
fn releases() -> Vec<(Desk, PathBuf)> {
    let frozen = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/frozen");
    let folders = entries(&frozen).into_iter().filter(|path| path.join("rules").is_dir());
    let copied = |folder: PathBuf| {
        let desk = Desk::new();
        for name in files(&folder, "") {
            desk.write(&name, fs::read(folder.join(&name)).unwrap());
        }
        (desk, folder)
    };
    let releases: Vec<_> = folders.map(copied).collect();
    assert!(!releases.is_empty());
    releases
}

fn is_blessing() -> bool {
    std::env::var_os("PLAYSHEET_BLESS").is_some()
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    paths
}

/// The files at any depth in a part of a release, by their paths from its top.
fn files(release: &Path, part: &str) -> Vec<String> {
    let found = entries(&release.join(part)).into_iter().flat_map(|path| {
        let name = path.strip_prefix(release).unwrap().to_str().unwrap().replace('\\', "/");
        if path.is_dir() { files(release, &name) } else { vec![name] }
    });
    let found: Vec<_> = found.collect();
    assert!(!found.is_empty(), "{part} is empty");
    found
}

/// Where a document breaks a promise that an earlier one made, if it does.
fn departure(key: &str, then: &Value, now: &Value) -> Option<String> {
    let differs = || Some(format!("`{key}` was {then}, and is {now}"));
    match (then, now) {
        _ if std::mem::discriminant(then) != std::mem::discriminant(now) => differs(),
        _ if FREE.contains(&key) => None,
        (Value::Object(then), Value::Object(now)) => then.iter().find_map(|(key, then)| {
            now.get(key).map_or(Some(format!("`{key}` has gone")), |now| departure(key, then, now))
        }),
        (Value::Array(then), Value::Array(now)) if GROWING.contains(&key) => {
            let mut rest = now.iter();
            let lost =
                then.iter().find(|then| !rest.any(|now| departure(key, then, now).is_none()));
            lost.map(|entry| format!("`{key}` has lost {entry}"))
        }
        (Value::Array(then), Value::Array(now)) if then.len() == now.len() => {
            then.iter().zip(now).find_map(|(then, now)| departure(key, then, now))
        }
        (Value::String(then), Value::String(now)) if key == "log" => {
            if facts(then).all(|fact| words(now).any(|it| it == fact)) { None } else { differs() }
        }
        // The last digits of a logarithm or a root differ between systems.
        (Value::Number(a), Value::Number(b)) if a.is_f64() && b.is_f64() => {
            let (a, b) = (a.as_f64()?, b.as_f64()?);
            if (a - b).abs() <= 1e-9 * a.abs().max(1.0) { None } else { differs() }
        }
        _ if then == now => None,
        _ => differs(),
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', '(', ')', '[', ']']).map(|word| word.trim_end_matches(['.', ',', ':']))
}

/// What a line of the log must go on saying: its figures, and the names after its first word.
fn facts(line: &str) -> impl Iterator<Item = &str> {
    let is_fact =
        |word: &&str| word.contains(char::is_numeric) || word.starts_with(char::is_uppercase);
    words(line).skip(1).filter(is_fact)
}

#[track_caller]
fn assert_kept(what: &str, key: &str, then: &Value, now: &Value) {
    if let Some(departure) = departure(key, then, now) {
        panic!("{what}: {departure}");
    }
}

#[test]
fn only_additions_and_rewordings_are_let_through() {
    let breaks = |then: &str, now: &str| {
        departure("", &then.parse().unwrap(), &now.parse().unwrap()).is_some()
    };
    let then = r#"{"wins": {"Red": 3}, "log": ["Now 1.", "To Red."], "help": "x", "cards": [1]}"#;
    for (old, new, is_break) in [
        ("3}", r#"3, "Blue": 0}"#, false),
        ("To Red.", r#"Rain.", "It goes to Red now."#, false),
        ("Now 1", "Now -1", true),
        (r#""x""#, r#""y""#, false),
        ("3", "4", true),
        ("3", r#""3""#, true),
        ("wins", "won", true),
        (r#"Now 1.", "To Red"#, r#"To Red.", "Now 1"#, true),
        (r#""x""#, "null", true),
        ("[1]", "[1, 2]", true),
    ] {
        assert_eq!(breaks(then, &then.replace(old, new)), is_break, "{old} as {new}");
    }
}

#[test]
fn every_ruleset_passes_its_examples_and_builds() {
    for (desk, release) in releases() {
        let rulesets = files(&release, "rules");
        let tested = desk.json(&format!("test {}", rulesets.join(" ")), 0);
        assert!(tested["passed"].as_u64() > Some(0) && tested["failed"] == 0, "{tested}");
        for ruleset in rulesets {
            desk.run(&format!("build {ruleset} --out engine"), 0);
        }
    }
}

/// `saves/GAME.json` and `saves/GAME.WHAT.json` are games of `rules/GAME.rules`.
#[test]
fn every_save_opens_whole() {
    for (desk, release) in releases() {
        for save in files(&release, "saves") {
            let game = save["saves/".len()..].split('.').next().unwrap();
            let replay = desk.json(&format!("replay rules/{game}.rules {save}"), 0);
            assert_eq!(replay["played"], replay["steps"], "{save}");
            assert_eq!(replay["rules_changed"], false, "{save}");
        }
    }
}

/// Even where a seed now gives another game.
#[test]
fn a_save_goes_through_the_same_steps_to_the_same_end() {
    for (desk, release) in releases() {
        for corrected in files(&release, "corrected") {
            let Some(game) = corrected["corrected/".len()..].strip_suffix(".txt") else { continue };
            let replay = desk.json(&format!("replay rules/{game}.rules saves/{game}.json"), 0);
            // A replay words its rolls and choices in its own way.
            let told = desk.read(&format!("transcripts/{game}.txt"));
            let steps = told.lines().filter(|line| line.starts_with("Step: "));
            assert_kept(game, "log", &steps.chain(told.lines().last()).collect(), &replay["log"]);
        }
    }
}

/// `corrected/` has the transcript and the save of each game that the release played wrongly.
#[test]
fn a_seed_gives_the_game_that_it_gave() {
    for (desk, release) in releases() {
        for transcript in files(&release, "transcripts") {
            let game = transcript["transcripts/".len()..].strip_suffix(".txt").unwrap();
            let run = desk.json(&format!("simulate rules/{game}.rules {SEEDED} --save new"), 0);
            let [transcript, save] = match format!("corrected/{game}") {
                it if desk.path(&format!("{it}.txt")).exists() => {
                    [format!("{it}.txt"), format!("{it}.json")]
                }
                _ => [transcript.clone(), format!("saves/{game}.json")],
            };
            assert_kept(game, "log", &desk.read(&transcript).lines().collect(), &run["log"]);
            let [then, now] = [&save, "new"]
                .map(|save| desk.read(save).parse::<Value>().unwrap()["steps"].take());
            assert_eq!(then, now, "{game}");
            fs::remove_file(desk.path("new")).unwrap();
        }
    }
}

/// One file of `commands/`. They are run in the order of their names, on one desk.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    arguments: Vec<String>,
    /// What is typed.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    input: String,
    /// The file that the output goes to, if it is for a later command and is no promise itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    into: Option<String>,
    exit: i32,
    /// The JSON, or the lines of a CSV. `PLAYSHEET_BLESS=1` records it if it is missing, and only then.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    output: Option<Value>,
}

#[test]
fn every_command_answers_as_it_did() {
    for (desk, release) in releases() {
        for name in files(&release, "commands") {
            let mut case: Case = serde_json::from_str(&desk.read(&name)).unwrap();
            desk.write("input", &case.input);
            let input = fs::File::open(desk.path("input")).unwrap();
            let run = Run::of(desk.command("").args(&case.arguments).stdin(input), case.exit);
            if let Some(file) = &case.into {
                desk.write(file, run.stdout);
                continue;
            }
            let now = run.stdout.parse().unwrap_or_else(|_| run.stdout.lines().collect());
            match &case.output {
                Some(then) => assert_kept(&name, "csv", then, &now),
                None if is_blessing() => {
                    case.output = Some(now);
                    let text = serde_json::to_string_pretty(&case).unwrap();
                    fs::write(release.join(&name), text + "\n").unwrap();
                }
                None => panic!("{name} has no output yet"),
            }
        }
    }
}

/// Each line of `flags.txt` has a command and its flags.
#[test]
fn every_command_has_the_flags_that_it_had() {
    for (desk, _) in releases() {
        for line in desk.read("flags.txt").lines() {
            let (command, flags) = line.split_once(' ').unwrap();
            let help = desk.run(&format!("{command} --help"), 0).stdout;
            for flag in flags.split(' ') {
                let declares = |line: &str| line.split_whitespace().next() == Some(flag);
                assert!(help.lines().any(declares), "`{command}` has lost `{flag}`");
            }
        }
    }
}

/// Someone may have used any other word as a name.
#[test]
fn no_more_words_are_reserved() {
    let grammar = include_str!("../../grammar/src/tokens.pest");
    let rule = grammar.split("\nreserved = ").nth(1).unwrap().split("\n}").next().unwrap();
    let groups = rule.lines().filter_map(|line| Some(line.split_once("~ (")?.1));
    let words: Vec<_> = groups.flat_map(|group| group.split('"').skip(1).step_by(2)).collect();
    assert!(words.contains(&"roll"), "the grammar's list was not found");
    for (desk, _) in releases() {
        let then = desk.read("reserved.txt");
        assert_eq!(words.iter().find(|&&word| !then.lines().any(|it| it == word)), None);
    }
}
