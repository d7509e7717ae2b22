use playsheet_source::Code::{self, *};
use playsheet_syntax::ast::DeclKind;

use crate::outline::outline;
use crate::{holds, parse};

/// Checks that there is one error at each `^`, with these codes, and that a declaration after the
/// text is unharmed. Gives the outline.
#[track_caller]
fn fails(marked: &str, codes: &[Code]) -> String {
    let parsed = parse(&(marked.replace('^', "") + "\nrule last = 1"));
    let places =
        marked.match_indices('^').enumerate().map(|(before, (at, _))| (at - before) as u32);
    let expected: Vec<_> = places.zip(codes.iter().copied()).collect();
    let found: Vec<_> =
        parsed.errors.iter().map(|error| (error.span().start, error.code)).collect();
    assert_eq!(found, expected, "in {marked}\n{:#?}", parsed.errors);
    assert!(matches!(parsed.file.decls.last().map(|decl| &decl.kind), Some(DeclKind::Rule(_))));
    outline(&parsed.file.decls)
}

#[test]
fn a_mistake_costs_one_statement() {
    for (line, code) in [
        ("if a ^== 1 { b }", WrongSymbol),
        ("if a ^|| b { c }", WrongSymbol),
        ("if a ^= 1 { b }", EqualsInCondition),
        ("a = ^2d6 + 1", MissingRoll),
        ("a = (n)^d6", MissingRoll),
        ("a = if b ^1 else 2", IncompleteIf),
        ("a = if b then ^1", IncompleteIf),
        ("if a ^then remove b", IncompleteIf),
        ("say \"Go 6^\" now\"", InchMarkInText),
        ("say \"Go 6^\" or 2\"", InchMarkInText),
        ("f(^\"open)", UnclosedText),
        ("if a { say ^\"open }", UnclosedText),
        ("say ^\"two\n  lines\"", UnclosedText),
        ("say ^'single'", WrongQuotes),
        ("say \"a ^{b\"", UnclosedBracket),
        ("say \"a {b ^+}\"", Syntax),
        ("a ^// it's (so", WrongComment),
        ("f^(a, g(b)", UnclosedBracket),
        ("f^(a]", UnclosedBracket),
        ("f(^[a)", UnclosedBracket),
        ("f(a)^)", UnopenedBracket),
        ("if a ^{ b", UnclosedBracket),
        ("if ^a\n    b\n  }", UnopenedBracket),
        ("let ^roll = 3; a = roll + 1", ReservedWord),
        ("^iff a { b }", UnknownKeyword),
        ("move a ^towards b", UnknownKeyword),
        ("^rule a = 1", Misplaced),
        ("^| 1 | a\n  | 2 | b", Misplaced),
        ("a = roll d6 reroll 1 ^reroll 2", SaidTwice),
        ("if 1 < a ^< 3 { b }", Syntax),
        ("if a in ^{B, C} { d }", Syntax),
        ("f(a^; b)", Syntax),
    ] {
        let tree = fails(&format!("setup {{\n  before\n  {line}\n  after\n}}"), &[code]);
        holds(&tree, &["[Setup([before, ", ", after])"]);
    }
}

#[test]
fn broken_lines_keep_what_they_declare() {
    holds(&fails("kind K { A ^\"a, B \"b\" }", &[UnclosedText]), &["keyword: kind", "A", "B"]);
    holds(
        &fails("setup { let a ^= ; step S ^T { b } }", &[Syntax, Syntax]),
        &["Broken(a)", "Step(name: S"],
    );
    holds(
        &fails("^acton a { step S { b } }", &[UnknownKeyword]),
        &["Broken(keyword: action, names: [a, S])"],
    );
    holds(&fails("kind K { A ^B, ^none }", &[Syntax, ReservedWord]), &["keyword: kind", "K, A, B"]);
}

#[test]
fn a_broken_heading_does_not_hide_its_body() {
    fails("action a(^b) {\n  if c ^= 1 {\n    d ^e\n  }\n}", &[Syntax, EqualsInCondition, Syntax]);
    fails("cards ^{\n  | A | b\n  | B | c ^d\n}", &[Syntax, Syntax]);
    fails("setup {\n  ask a ^+ b {\n    Go { c }\n    Stay { d ^e }\n  }\n}", &[Syntax, Syntax]);
    fails("action ^a\n  b\n  c", &[Syntax]);
}

#[test]
fn an_open_bracket_stops_at_the_next_declaration() {
    fails("action a ^{\n  b\nrule c ^=", &[UnclosedBracket, Syntax]);
    fails("rule a^(b: T = 1\nrule c ^=", &[UnclosedBracket, Syntax]);
    fails("phase P ^\"open {\n  begins when ^+\n}", &[UnclosedText, Syntax]);
    let tree = fails("setup {\n  if a ^{\n    b\n  c\n}\nrule d ^=", &[UnclosedBracket, Syntax]);
    holds(&tree, &["Setup([If(branches: [(a, [b])]), c])"]);
    fails("setup { a }\n^}", &[UnopenedBracket]);
    fails("setup { if a  b; c } ^}", &[UnopenedBracket]);
    fails("kind K { A^(b: T, c: T }", &[UnclosedBracket]);
}

#[test]
fn a_mistake_costs_one_cell() {
    let tree = fails(
        "cards D {\n  | A ^* | a ^b\n  | B | f^(c\n  | C | d\n}",
        &[Syntax, Syntax, UnclosedBracket],
    );
    holds(
        &tree,
        &["keys: [[Broken]], effect: Broken", "keys: [[B]], effect: Broken", "Run(body: [d])"],
    );
    let tree =
        fails("pieces P {\n  | name | a: 0^-3 | b: T\n  | A | 1 | c ^d\n}", &[Syntax, Syntax]);
    holds(&tree, &["header: [name, Column(name: b", "cells: [A, Broken()]", "broken: true"]);
}

#[test]
fn a_bad_header_is_not_blamed_on_each_row() {
    let rows = "\n  | A | 1 | 2\n  | B | 3 | 4\n}";
    for (header, code) in [
        ("| name ^a: T | b: T", Syntax),
        ("name ^| a: T | b: T", Syntax),
        ("^| name | a: T", WrongCellCount),
    ] {
        holds(
            &fails(&format!("pieces P {{\n  {header}{rows}"), &[code]),
            &["cells: [A]", "cells: [B]", "broken: true"],
        );
    }
    for (header, code) in [
        ("| a \\ b | 1 ^2", Syntax),
        ("^a \\ b | 1 | 2", Syntax),
        ("^| a \\ b | 1", WrongCellCount),
    ] {
        holds(
            &fails(&format!("table t(a: T, b: T): T {{\n  {header}{rows}"), &[code]),
            &["broken: true"],
        );
    }
}

#[test]
fn a_row_of_the_wrong_width_is_flagged() {
    let tree = fails("cards D {\n  | A | a\n  | B | b\n  | C | \"s\" | ^c\n}", &[WrongCellCount]);
    holds(&tree, &["broken: true"]);
    let tree = fails("cards D {\n  | A | 1 | a\n  ^| B | 2   b(c)\n}", &[WrongCellCount]);
    holds(&tree, &["broken: true"]);
    let tree = fails("pieces P {\n  | name | a: T | b: T\n  | A | ^B  C\n}", &[WrongCellCount]);
    holds(&tree, &["cells: [A, Broken(), Broken()]"]);
    let tree = fails("table t(a: T): T {\n  | A | 1 | ^2\n  ^| B\n}", &[WrongCellCount; 2]);
    holds(&tree, &["broken: true"]);
    let tree = fails("pieces P {\n  | name | a: T\n  | A | 1 | ^2\n}", &[WrongCellCount]);
    holds(&tree, &["cells: [A, Broken()]"]);
}
