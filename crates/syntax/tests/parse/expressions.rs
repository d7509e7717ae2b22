use playsheet_source::Sources;
use playsheet_syntax::parse_expr;

use crate::outline::outline;

#[track_caller]
fn tree(text: &str) -> String {
    let mut sources = Sources::default();
    let id = sources.add("expression", text);
    let (expr, errors) = parse_expr(&sources, id);
    assert_eq!(errors, [], "in {text}");
    assert_eq!(sources.text(expr.span), text.trim());
    outline(&expr)
}

#[track_caller]
fn trees(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(tree(text), *expected, "for {text}");
    }
}

#[test]
fn literals_and_names() {
    trees(&[
        ("0305", "0305"),
        (" 2.5 ", "2.5"),
        ("18 cm", "Length(18, Centimetres)"),
        ("15mm", "Length(15, Millimetres)"),
        ("4.5\"", "Length(4.5, Inches)"),
        ("2in", "Length(2, Inches)"),
        ("3 in S", "Binary(In, 3, S)"),
        ("3:2", "Odds(3:2)"),
        ("[yes, no, none,]", "List([Flag(true), Flag(false), None])"),
        ("Hearts   Q", "Hearts Q"),
        ("Hearts 10", "Hearts 10"),
        ("Черви Т", "Черви Т"),
        ("A\u{30a}bo", "Åbo"),
        ("騎兵", "騎兵"),
        (
            "[nothing_much, notable, iffy, Rolled, d6]",
            "List([nothing_much, notable, iffy, Rolled, d6])",
        ),
    ]);
}

#[test]
fn operators() {
    trees(&[
        ("a mod 2", "Binary(Remainder, a, 2)"),
        ("a is not b", "Binary(IsNot, a, b)"),
        ("a is notable", "Binary(Is, a, notable)"),
        ("a <= b", "Binary(AtMost, a, b)"),
        ("a >= b", "Binary(AtLeast, a, b)"),
        ("a not in b", "Not(Binary(In, a, b))"),
        ("s is not empty", "Not(IsEmpty(s))"),
        ("-a", "Negate(a)"),
        ("+a", "a"),
        ("a round nearest", "Round(a, Nearest)"),
        ("1..n by 2", "Range(low: 1, high: n, step: 2)"),
        ("(1cm, y)", "Point(Length(1, Centimetres), y)"),
        ("u.move.if[a, b]", "Index(Field(Field(u, move), if), [a, b])"),
        (
            "f(each S, roll: 3,)",
            "Call(f, [Arg(each: Some(), value: S), Arg(name: roll, value: 3)])",
        ),
        ("(6:2 as Odds round up)", "Odds(attack: 6, defence: 2, kind: Odds, rounding: Up)"),
    ]);
}

#[test]
fn precedence_is_as_if_parenthesised() {
    for (plain, explicit) in [
        ("a else b or c and not d < e", "a else (b or (c and (not (d < e))))"),
        ("a in b..c + d * -e.f", "a in (b..(c + (d * (-(e.f)))))"),
        ("a - b - c / d / e", "(a - b) - ((c / d) / e)"),
        ("not a and b or c", "((not a) and b) or c"),
        ("a + b / 2 round up > c", "((a + (b / 2)) round up) > c"),
        ("a shifted b - 1", "a shifted (b - 1)"),
        ("-a * b", "(-a) * b"),
        ("1 + if a then b else c + d", "1 + (if a then b else (c + d))"),
        ("if a then if b then c else d else e", "if a then (if b then c else d) else e"),
        ("if a then any x in S: b else c", "if a then (any x in S: b) else c"),
        ("any x in S: a and b", "any x in S: (a and b)"),
        ("any x in S + T and b", "(any x in (S + T)) and b"),
        ("the x in S with least x.a else y", "(the x in S with least x.a) else y"),
        ("random S is A", "(random S) is A"),
        ("draw hand[a] + b", "(draw (hand[a])) + b"),
        ("roll 4d6 + 1 >= n", "((roll 4d6) + 1) >= n"),
        ("roll d6 reroll 1 - 2", "(roll d6 reroll 1) - 2"),
        ("roll 2d6 count >= n + 1 and b", "(roll 2d6 count >= (n + 1)) and b"),
        ("roll 2 Combat count Hit + 1", "(roll 2 Combat count is Hit) + 1"),
        ("roll 2d6 count 4+", "roll 2d6 count >= 4"),
    ] {
        assert_eq!(tree(plain), tree(explicit), "for {plain}");
    }
}

#[test]
fn forms_that_open_with_a_word() {
    trees(&[
        ("if let x = a then x else 0", "If(Condition(binding: x, value: a), x, 0)"),
        ("those x in S where a", "Those(Binder(name: x, source: S, filter: a))"),
        (
            "all x in S, y in T: a",
            "Quantified(all: true, binders: [Binder(name: x, source: S), Binder(name: y, source: T)], condition: a)",
        ),
        (
            "sum(x in S: a)",
            "Aggregate(function: sum, binders: [Binder(name: x, source: S)], value: a)",
        ),
        ("count(S)", "Call(count, [S])"),
        ("f(x in S)", "Call(f, [Binary(In, x, S)])"),
        (
            "the x in S with most a ties chosen by b",
            "The(The(binder: Binder(name: x, source: S), key: (a, true), ties: ChosenBy(b)))",
        ),
        ("the x in S ties random", "The(The(binder: Binder(name: x, source: S), ties: Random))"),
        ("random 2 of S", "Random(count: 2, from: S)"),
        ("random S", "Random(from: S)"),
        ("points within a of b every c", "Points(within: a, centre: b, every: c)"),
        (
            "ask umpire \"Far?\": Flag = no",
            "Umpire(question: Far?, ty: Flag, default: Flag(false))",
        ),
        ("ask umpire chart(a)", "UmpireCall(Call(chart, [a]))"),
    ]);
}

#[test]
fn dice() {
    trees(&[
        ("roll D66", "Roll(Roll(die: Sides(66)))"),
        ("roll 2d6\"", "Roll(Roll(count: 2, die: Sides(6), unit: Inches))"),
        ("roll (n)d6 cm", "Roll(Roll(count: n, die: Sides(6), unit: Centimetres))"),
        ("roll (n) Combat reroll Miss", "Roll(Roll(count: n, die: Combat, reroll: [Miss]))"),
        (
            "roll 4d6 sorted keep highest 3 explode 5+ up to 9 times reroll 1-2",
            "Roll(Roll(count: 4, die: Sides(6), reroll: [Between(Literal(1, false), Literal(2, false))], \
             explode: Explode(faces: [AtLeast(Literal(5, false))], times: 9), \
             keep: Keep(highest: true, count: 3), sorted: true))",
        ),
        (
            "pool each - m count >= 4, 6 always, 1 never",
            "Count(pool, Successes(modifier: Negate(m), test: AtLeast, target: 4, always: 6, never: 1))",
        ),
        ("f(pool count 6, 1)", "Call(f, [Count(pool, Successes(test: Is, target: 6)), 1])"),
    ]);
}
