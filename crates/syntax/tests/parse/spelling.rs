//! Typeset symbols, capitals and decimal commas.

use playsheet_source::{Code, FileId};
use playsheet_syntax::{Names, essence};

use crate::outline::outline;
use crate::{parse, sound};

/// The tree and the essence.
#[track_caller]
fn meaning(text: &str) -> (String, String) {
    let parsed = sound(text);
    let names = Names::of(&parsed.sources);
    (outline(&parsed.file.decls), essence(&parsed.sources, FileId::default(), &names))
}

#[track_caller]
fn same(typed: &str, plain: &str) {
    assert_eq!(meaning(typed), meaning(plain));
}

fn value(text: &str) -> String {
    format!("rule r = {text}")
}

#[test]
fn typeset_values_are_their_plain_forms() {
    for (typed, plain) in [
        ("6” + 2″ + 3 ″ + 4'' + 1.5’’", "6\" + 2\" + 3\" + 4\" + 1.5\""),
        ("−1 – 2 × 3 ÷ 4", "-1 - 2 * 3 / 4"),
        ("a≠b or a ≥ b and a≤b", "a is not b or a >= b and a <= b"),
        ("a in 1…6", "a in 1..6"),
        ("roll 2D6 reroll 1–2", "roll 2d6 reroll 1-2"),
        ("ROLL D6” + Roll (n)D8", "roll d6\" + roll (n)d8"),
        ("18\u{202f}cm + 2CM + 3 MM + 4IN", "18cm + 2cm + 3mm + 4in"),
        ("IF a Is Not EMPTY Then YES ELSE No", "if a is not empty then yes else no"),
        ("SUM(x IN S: x MOD 2)", "sum(x in S: x mod 2)"),
        ("A\u{30a}bo\u{308}\u{a0}+\t1", "Åbö + 1"),
    ] {
        same(&value(typed), &value(plain));
    }
}

#[test]
fn each_language_has_its_quotes() {
    for typed in ["“a b”", "„a b“", "”a b”", "«a b»", "»a b«", "“a b\"", "\"a b”"]
    {
        same(&format!("game {typed}"), "game \"a b\"");
    }
    same("game “Say “go” at 6\\” or 8″”", "game \"Say “go” at 6\\\" or 8″\"");
    same("sides A “Gun 1”, B “Gun 2”", "sides A \"Gun 1\", B \"Gun 2\"");
    same(
        "setup { say “– {a − 1} {IF a THEN 1 ELSE 2}” }",
        "setup { say \"– {a - 1} {if a then 1 else 2}\" }",
    );
}

#[test]
fn a_declared_name_wins_over_a_keyword() {
    for declaration in [
        "kind K { Some, None }",
        "kind K {\n  Some \"some\"\n  None\n}",
        "die K { None, Hit }",
        "sides Some \"some\", None",
        "pieces K {\n| name\n| None \"none\"\n}",
        "deck K { suits A; ranks 1, None }",
        "MAP AREAS {\n| name\n| None\n}",
        "State None: Flag",
        "replace rule None = 1",
        "rule f(a: Flag, None: Flag) = a",
        "phase None",
        "sequence { step None { a } }",
        "setup { let None = 1 }",
        "setup { for a in S, None in T { a } }",
        "setup { ASK u.side Secretly None { a } }",
        "setup { ask (s) { Go { a }\n None(b from S) { b } } }",
    ] {
        let (_, essence) = meaning(&format!("{declaration}\nrule r = [None, NONE]"));
        assert!(essence.ends_with("[\nNone\n,\nnone\n]"), "{declaration}: {essence}");
    }
    same("rule r = [None, NONE]", "rule r = [none, none]");
}

#[test]
fn a_declared_name_is_a_keyword_where_no_name_can_stand() {
    let text = |cards, roll, draw| {
        format!(
            "deck Cards {{ suits No; ranks 2 }}\n{cards} Cards {{\n| No 2 | a\n}}\n\
             setup {{ ask s {{ Roll {{ a = {roll} 2d6 }}; Draw {{ resolve {draw} Cards }} }} }}"
        )
    };
    same(&text("Cards", "Roll", "Draw"), &text("cards", "roll", "draw"));
}

#[test]
fn a_name_that_is_declared_elsewhere_keeps_its_capitals() {
    let (_, essence) = meaning("Rule r(s: Step) = s IS First and Phase.End is D4");
    assert_eq!(
        essence.replace('\n', " "),
        "rule r ( s : Step ) = s is First and Phase . End is D4"
    );
}

#[test]
fn a_comma_marks_decimals_in_a_cell_that_holds_one_number() {
    let table = |key, result| format!("table t(k: K): R {{\n| {key} | {result}\n}}");
    same(&table("2,5", "−2,5"), &table("2, 5", "-2.5"));
    same(&table("1", "0,125 cm"), &table("1", "0.125cm"));
    same("pieces P {\n| name | a: R\n| A | 4,5”\n}", "pieces P {\n| name | a: R\n| A | 4.5\"\n}");
    same("modifiers m {\n| +0,5 | \"a\"\n}", "modifiers m {\n| +0.5 | \"a\"\n}");
    same("map areas {\n| name | links\n| 1 | 2,5\n}", "map areas {\n| name | links\n| 1 | 2, 5\n}");
    assert_eq!(parse(&table("1", "1,500")).errors[0].code, Code::AmbiguousComma);
    assert_eq!(parse(&table("1", "2, 5")).errors[0].code, Code::Syntax);
}

#[test]
fn spans_point_at_what_was_typed() {
    for (text, marked) in [
        ("rule r “é – é” = 6” − 1 ≠ 2 oops", "oops"),
        ("\u{1b}[1;32mrule r = 1\u{1b}[0m", "\u{1b}[1;32m"),
        ("rule r = 1 ≤ a ≠ 3", "≠"),
        ("setup { a −= 1; say “×{a × × 2}” }", "×"),
        ("setup { say “Retire 6” or 2” }", "”"),
    ] {
        let parsed = parse(text);
        let found: Vec<_> = parsed.errors.iter().map(|it| parsed.sources.text(it.span())).collect();
        assert_eq!(found, [marked], "in {text}");
    }
}
