use crate::shows;

#[test]
fn keys() {
    for (key, expected) in [
        ("A, Hearts Q", "[A, Hearts Q]"),
        ("9-X", "[Between(Literal(9, false), X)]"),
        ("-3..+1", "[Between(Literal(3, true), Literal(1, false))]"),
        ("12+, 3 or more", "[AtLeast(Literal(12, false)), AtLeast(Literal(3, false))]"),
        ("2 or less", "[AtMost(Literal(2, false))]"),
        ("up to 8\"", "[UpTo(Literal(Length(8, Inches), false))]"),
        ("3:2, none", "[Literal(Odds(3:2), false), Literal(None, false)]"),
        ("Safe(a, b)", "[Case(Safe, [a, b])]"),
        ("any", "[Any]"),
        ("else", "[Else]"),
    ] {
        shows(&format!("cards D {{\n  | {key} | a\n}}"), &[&format!("keys: [{expected}]")]);
    }
}

#[test]
fn effects() {
    for (row, expected) in [
        ("| A | B | a; b |", "keys: [[A], [B]], effect: Run(body: [a, b])"),
        ("|| B | \"s\" a", "keys: [Pattern(), [B]], effect: Run(sentence: [Words(s)], body: [a])"),
        ("| A | B | \"s | t\"", "effect: Run(body: [Prose([Words(s | t)])])"),
        ("| A | B | nothing \"s\"", "effect: Run(sentence: [Words(s)], body: [Nothing])"),
        ("| A | B | as in P", "effect: AsIn(P)"),
        ("| A | B | {\n a\n b\n }", "effect: Run(body: [a, b])"),
        ("| A | B | results a {\n | C | b\n }", "Results(value: a, rows: [EffectRow(keys: [[C]]"),
        ("| A | B | |", "keys: [[A], [B]], effect: Blank"),
        ("| A | B |", "keys: [[A], [B]], effect: Blank"),
        ("| | B |", "keys: [Pattern(), [B]], effect: Blank"),
        ("| else | a |", "keys: [[Else]], effect: Run(body: [a])"),
    ] {
        shows(&format!("cards D {{\n  | Y | Z | z\n  |---|:-:|---|\n  {row}\n}}"), &[expected]);
    }
}

#[test]
fn looked_up_tables() {
    shows(
        "table t(a: T, b: T, c: T): T {\n  | a | b \\ c | X | Y\n  | P | Q | 1 | -\n}",
        &[
            "Header(keys: [a, b], results: Grid(c, [[X], [Y]]))",
            "[TableRow(keys: [[P], [Q]], cells: [1, None])]",
        ],
    );
    shows(
        "table t(a: T) {\n  | a | b: U | c: V\n  | P | NA |\n}",
        &["Header(keys: [a], results: [(b, U), (c, V)])", "cells: [None, Cell()]"],
    );
    shows(
        "table t(d1: T): Length {\n  | P | d6 + d1\n  | Q | 2d6\"\n  | R | (d1)d4\n}",
        &[
            "[Binary(Add, Roll(Roll(die: Sides(6))), d1)]",
            "[Roll(Roll(count: 2, die: Sides(6), unit: Inches))]",
            "[Roll(Roll(count: d1, die: Sides(4)))]",
        ],
    );
}

#[test]
fn a_capital_d_is_a_die_only_where_no_member_could_stand() {
    const DIE: &str = "Roll(Roll(die: Sides(4)))";
    for (ty, result, expected) in [
        ("1..4", "D4", "DIE"),
        ("Length", "2cm * D4", "Binary(Multiply, Length(2, Centimetres), DIE)"),
        ("Blow", "Hit(D4 + 1)", "Call(Hit, [Binary(Add, DIE, 1)])"),
        ("Space", "D4", "D4"),
        ("set of Space", "near - D4", "Binary(Subtract, near, D4)"),
        ("0..9", "distance(a, D4) + d4", "Binary(Add, Call(distance, [a, D4]), DIE)"),
        ("0..9", "1 + D4.row", "Binary(Add, 1, Field(D4, row))"),
        ("Flag", "a is D4", "Binary(Is, a, D4)"),
    ] {
        let cells = format!("cells: [{}]", expected.replace("DIE", DIE));
        shows(&format!("table t(a: T): {ty} {{ | P | {result} }}"), &[&cells]);
    }
    shows(
        "table t(a: T) {\n  | a | to: Space | hits: 1..4\n  | P | D4 | D4\n}",
        &[&format!("cells: [D4, {DIE}]")],
    );
}

#[test]
fn charts() {
    shows(
        "modifiers m {\n  | -1 | per a if b | \"l\"\n  | +2 | always\n  include n if c\n  | include o(d)\n}",
        &["[Amount(amount: Negate(1), per: a, condition: b, label: l), Amount(amount: 2), \
           Include(call: n, condition: c), Include(call: Call(o, [d]))]"],
    );
    shows(
        "priorities p(x: T) {\n  | must | a | \"l\"\n  | least | b\n}",
        &["[Priority(kind: Must, value: a, label: l), Priority(kind: Least, value: b)]"],
    );
}

#[test]
fn rosters() {
    shows(
        "pieces P {\n  move: T = a seen by all\n  | name | b: T | c: T | e() | f: T\n  | A \"l\" | 1 | \"w\" | x; y\n}",
        &[
            "columns: [Column(name: move, ty: T, default: a, seen_by: All)]",
            "cells: [Labelled(name: A, label: l), Value(1, None), Words(w), Effect(Run(body: [x, y])), Blank()]",
        ],
    );
    shows(
        "map areas {\n  | name | links\n  | A | B, C\n  | B | C\n  edges {\n    | from | to | r: Flag\n    | A | B | yes\n  }\n}",
        &[
            "[A, Value(List([B, C]), None)]",
            "[B, Value(List([C]), None)]",
            "[Key([A]), Key([B]), Value(Flag(true), None)]",
        ],
    );
    shows(
        "map hexes 9 by 9 {\n  | hex | t: T\n  | 0305 | X\n}",
        &["[Key([Literal(0305, false)]), Value(X, None)]"],
    );
}
