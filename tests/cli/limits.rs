//! Rules that are past a limit, or that would run for ever. Nothing is timed: without its limit,
//! each case would not end or would fill the memory.

use std::process::Stdio;

use crate::{Desk, Run};

const COMMANDS: [&str; 9] = [
    "check a.rules",
    "test a.rules",
    "build a.rules --out out",
    "print a.rules --out out",
    "lint a.rules",
    "odds a.rules",
    "odds a.rules d6",
    "simulate a.rules",
    "play a.rules",
];
const TOO_MUCH_WORK: &str = "too much work: the limit is 250000000 operations";

/// A line for each number from 1, in which `@` is the number and `<` the one before.
fn numbered(count: usize, line: &str) -> String {
    let line = |n: usize| line.replace('@', &n.to_string()).replace('<', &(n - 1).to_string());
    (1..=count).map(|number| line(number) + "\n").collect()
}

fn game(declarations: &str, turn: &str) -> String {
    format!("sides Red\nstate x: 0..9 capped\n{declarations}\nsequence once {{ {turn} }}\n")
}

fn desk_with(rules: &str) -> Desk {
    let desk = Desk::new();
    desk.write("a.rules", rules);
    desk
}

/// `check` must give one message, which has these words.
#[track_caller]
fn refused(desk: &Desk, words: &str) {
    let document = desk.json("check a.rules", 1);
    let [only] = &document["diagnostics"].as_array().unwrap()[..] else { panic!("{document}") };
    assert_eq!(only["code"], "limit", "{only}");
    assert!(only["message"].as_str().unwrap().contains(words), "no {words:?} in {only}");
}

#[track_caller]
fn refused_by_all(rules: &str, words: &str) {
    let desk = desk_with(rules);
    for command in COMMANDS {
        let run = desk.run(command, 1);
        run.complains(words);
        assert!(run.stderr.len() < 2000 && !desk.path("out").exists(), "{run:?}");
    }
}

#[test]
fn every_command_names_the_limit_and_writes_nothing() {
    refused_by_all(&format!("rule r = {}1{}", "(".repeat(200), ")".repeat(200)), "128 levels");
    refused_by_all("deck Pack { ranks 1-4000000000 }", "the limit is 4096 cards in a deck");
    refused_by_all("map World hexes 100000 by 100000", "the limit is 99 columns or rows");
    refused_by_all("use \"a.rules\"", "ends up using itself");
}

#[test]
fn a_deep_nest_and_a_long_chain_are_refused_and_not_formatted() {
    let nest = format!("rule r = {}1{}", "(".repeat(100_000), ")".repeat(100_000));
    let chain = format!("rule r = 1{}", "+1".repeat(200_000));
    for (rules, words) in [(nest, "the limit is 128 levels"), (chain, "limit is 250 operations")] {
        let desk = desk_with(&rules);
        let run = desk.run("fmt a.rules", 1);
        run.complains(words);
        assert!(run.stderr.len() < 2000 && desk.read("a.rules") == rules);
    }
}

#[test]
fn a_mistake_on_a_wide_line_is_shown_in_a_narrow_excerpt() {
    let desk = desk_with(&format!("rule r = {} missing", " ".repeat(200_000)));
    assert!(desk.run("check a.rules", 1).stderr.len() < 2000);
    assert_eq!(desk.json("check a.rules", 1)["diagnostics"][0]["column"], 200_011);
    let name = "n".repeat(200_000);
    refused(&desk_with(&format!("rule {name} = 1")), "the limit is 256 letters");
    desk_with(&format!("rule {} = 1", "é".repeat(256))).run("check a.rules", 0);
}

#[test]
fn of_many_errors_a_hundred_are_shown() {
    let document = desk_with(&numbered(5_000, "rule r@ = missing@")).json("check a.rules", 1);
    assert_eq!(document["diagnostics"].as_array().unwrap().len(), 100);
    assert_eq!(document["left_out"], 4_900);
}

#[test]
fn a_ruleset_has_a_greatest_size_however_it_is_divided() {
    let words = "the limit is 750000 words and marks";
    let desk = desk_with(&format!("setup {{ say \"{}\" }}", "{1}".repeat(400_000)));
    refused(&desk, words);
    desk.run("fmt a.rules", 1).complains(words);

    desk.write("a.rules", numbered(60_001, "kind K@ {}"));
    refused(&desk, "the limit is 60000 declarations");

    let comment = format!("#{}\n", "-".repeat(9 << 20));
    desk.write("a.rules", format!("{comment}use \"b.rules\"\nrule r = in_the_other_file"));
    desk.write("b.rules", comment);
    refused(&desk, "the limit is 16 MiB in all its files");

    (1..=1000).for_each(|number| desk.write(&format!("{number}.rules"), ""));
    desk.write("a.rules", numbered(999, "use \"@.rules\""));
    desk.run("check a.rules", 0);
    desk.write("a.rules", numbered(1000, "use \"@.rules\""));
    refused(&desk, "the limit is 1000 files");
}

#[test]
fn files_that_each_use_the_last_twice_are_read_once() {
    let desk = desk_with("use \"15.rules\"");
    desk.write("0.rules", "rule r = 1");
    for number in 1..=16 {
        desk.write(&format!("{number}.rules"), format!("use \"{}.rules\"\n", number - 1).repeat(9));
    }
    desk.run("check a.rules", 0);
    desk.write("a.rules", "use \"16.rules\"");
    desk.run("check a.rules", 1).complains("more than 16 deep");
}

#[test]
fn things_that_are_each_within_their_limit_are_added_up() {
    let states = |count| desk_with(&numbered(count, "state s@[1..250, 1..250]: Flag"));
    states(16).run("check a.rules", 0);
    refused(&states(17), "the limit is 1000000 values of state in all, and this makes 1062500");
    refused(&desk_with("state s[1..256, 1..256]: set of 1..4096"), "values of state");
    refused(&desk_with(&numbered(500, "map M@ hexes 64 by 64")), "100000 members");
    refused(
        &desk_with(&format!("deck D {{ ranks {} }}", ["1-4000"; 500].join(", "))),
        "4096 cards",
    );

    let deck = "deck D { ranks 1-4000 }\nphase P0 { cards D { | any | nothing } }\n";
    let phases = numbered(30, "phase P@ { cards D { | any | as in P< } }");
    refused(&desk_with(&format!("{deck}{phases}")), "100000 cards in card tables");
    let uses = numbered(2500, "s = M");
    let rules = format!("map M hexes 64 by 64\nstate s: set of M\nsetup {{\n{uses}}}");
    refused(&desk_with(&rules), "10000000 members of the sets and keys");
}

#[test]
fn what_doubles_in_size_at_each_level_is_refused() {
    let charts = numbered(40, "modifiers m@: 0..9 capped {\ninclude m<\ninclude m<\n}");
    let held = numbered(40, "kind K@ { M@(a: K<, b: K<) }");
    let spread = numbered(40, "kind K@ { M@(a: K<), N@(b: K<) }");
    for (rules, words) in [
        (format!("modifiers m0 {{ | +1 | always }}\n{charts}"), "200 rows in a chart"),
        (format!("kind K0 {{ M0(a: Flag) }}\n{held}"), "64 values in a member"),
        (format!("kind K0 {{ M0(a: Flag) }}\n{spread}"), "20000 values in all the members"),
    ] {
        desk_with(&rules).run("build a.rules --out out", 1).complains(words);
    }
}

#[test]
fn what_is_sure_to_run_for_ever_is_refused() {
    let rules = numbered(60, "rule r@ = max(r<, r<)");
    refused_by_all(&game(&format!("rule r0 = x\n{rules}"), "x = r60"), TOO_MUCH_WORK);
    let actions = numbered(60, "action a@ { a<; a< }");
    for rules in [
        game(&format!("action a0 {{ may ask Red Go {{ }} }}\n{actions}when x is 1 {{ a60 }}"), ""),
        game("setup { repeat 1000000 times { repeat 1000000 times { x += 1 } } }", ""),
        game("when count(a in 1..99999, b in 1..99999: a + x > b) > 0 { x = 1 }", ""),
        game("", "ask Red Go(a from 1..9999, b from 1..9999, c from 1..9999) { }"),
    ] {
        refused(&desk_with(&rules), TOO_MUCH_WORK);
    }
}

#[test]
fn what_only_looks_long_is_played_built_and_printed() {
    let branches = numbered(60, "rule r@ = if x > 4 then r< else min(r<, 8)");
    let sentences = numbered(60, "rule s@ \"{s<} and {s<}\" = x");
    let rules = format!("rule r0 = x\n{branches}rule s0 \"one\" = x\n{sentences}");
    let turn = "repeat 1000000 times { repeat 1000000 times { x += 1; stop repeating } }
        if any a in 1..1000000, b in 1..1000000: a + b > r60 { say \"{s60}\"; Red wins }";
    let desk = desk_with(&game(&rules, turn));
    assert_eq!(desk.json("simulate a.rules --games 1", 0)["wins"]["Red"], 1);
    desk.run("build a.rules --out engine", 0);
    desk.run("print a.rules --out sheet.html", 0);
    assert!(desk.read("sheet.html").len() < 1 << 20);
}

#[test]
fn a_search_that_finds_nothing_for_ever_is_cut_off() {
    let rules = "rule found = any a in 1..1000000, b in 1..1000000: a + b is x
        example \"None\" { expect not found }";
    let desk = desk_with(&game(rules, ""));
    desk.run("test a.rules", 1).complains(TOO_MUCH_WORK);
}

#[test]
fn a_decision_of_billions_of_choices_ends_the_game_and_proves_nothing() {
    let offer = "x = 9; ask Red Go(a from 0..x * 7000 + 9, b from 0..x * 7000 + 9) { Red wins }";
    let desk = desk_with(&game(&format!("example \"Go\" {{ {offer} }}"), offer));
    desk.run("test a.rules", 1).complains("10000000 choices at once");
    desk.run("odds a.rules", 1).complains("error[limit]");
    assert_eq!(desk.json("simulate a.rules --games 2", 0)["unfinished"], 2);
    let played = Run::of(desk.command("play a.rules").stdin(Stdio::null()), 0);
    assert!(played.stdout.contains("unfinished"), "{played:?}");
    let others = &desk.json("lint a.rules", 0)["others"];
    let choice = others.as_array().unwrap().iter().find(|it| it["kind"] == "choice");
    assert_eq!(choice.unwrap()["verdict"], "unknown");
}
