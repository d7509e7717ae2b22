use crate::outline::outline;
use crate::{SAMPLE, shows, sound};

#[test]
fn each_declaration() {
    for (text, expected) in [
        ("format 1\ngame \"A # b\"\nuse \"c.rules\"", "[Format(1), Game(A # b), Use(c.rules)]"),
        (
            "sides A,\n  B \"b\",\nfield w by d",
            "Sides([A, Labelled(name: B, label: b)]), Field(width: w, depth: d)",
        ),
        ("score -2..2 = 1", "Score(ty: Range(low: Negate(2), high: 2), initial: 1)"),
        (
            "option a \"b\": 0..6 by 0.5 capped = 1",
            "Option(Param(name: a, label: b, ty: Type(kind: Range(low: 0, high: 6, step: 0.5), capped: true), default: 1))",
        ),
        (
            "kind K {\n  3:2, 10\n  B(x: T)\n}",
            "Kind(name: K, members: [3:2, 10, KindMember(name: B, fields: [Param(name: x, ty: T)])])",
        ),
        ("die F { -1, +1, Hit }", "Die(name: F, faces: [-1, 1, Hit])"),
        ("place p = a\narea q = b to c", "Place(name: p, at: a), Area(name: q, from: b, to: c)"),
        (
            "state s[A, B]: set of T or none = a seen by owner",
            "State(name: s, indices: [A, B], ty: Type(kind: Set(T), optional: true), initial: a, seen_by: Owner)",
        ),
        ("pile p of D holds 3 seen by A", "Pile(name: p, deck: D, holds: 3, seen_by: Sides(A))"),
        (
            "replace rule r = a",
            "Decl(kind: Rule(Rule(signature: Signature(name: r), body: [a])), replace: true)",
        ),
        (
            "action a \"s\": T { b }",
            "Signature(name: a, result: T, sentence: [Words(s)]), body: [b]",
        ),
        (
            "rule a(): T \"s\" { b }",
            "Signature(name: a, result: T, sentence: [Words(s)]), body: [b]",
        ),
        (
            "when a for x in S { b }",
            "[When(Trigger(condition: a, binders: [Binder(name: x, source: S)], body: [b]))",
        ),
        ("end when a { b }", "EndWhen(Trigger(condition: a, body: [b]))"),
        (
            "phase P\nphase Q { begins when a }",
            "Phase(Phase(name: P)), Phase(Phase(name: Q, begins: a))",
        ),
        (
            "phase P {\ncards D {\n| A | b\n}\n}",
            "Phase(name: P, cards: [Cards(deck: D, rows: [EffectRow(",
        ),
        ("sequence once { a }", "Sequence(once: true, body: [a])"),
        ("always \"c\": a", "Always(claim: c, condition: a)"),
        (
            "deck D {\n  suits A, B,\n  ranks 2-10, J\n  reshuffle p when empty; seen by nobody\n}",
            "suits: [A, B], ranks: [Run(first: 2, last: 10), J], reshuffle: Reshuffle(pile: p), seen_by: Nobody",
        ),
        (
            "map squares 7 by 6 with diagonals",
            "name: Space, shape: Squares(columns: 7, rows: 6, diagonals: true)",
        ),
        ("map Hex hexes 2 by 3", "name: Hex, shape: Hexes(columns: 2, rows: 3)"),
    ] {
        shows(text, &[expected]);
    }
}

#[test]
fn each_line_of_an_example() {
    for (line, expected) in [
        ("given a.b is c", "Given(Field(a, b), c)"),
        ("next rolls are 6, 2", "NextRoll([6, 2])"),
        ("next draw is Hearts 1, Spades K", "NextDraw([Hearts 1, Spades K])"),
        ("choose Go(a), Pass", "Choose([Chosen(name: Go, args: [a]), Chosen(name: Pass)])"),
        ("play 3 steps; expect a", "(Play(3)), (Expect(a))"),
        ("expect cannot choose Go", "ExpectLegal(Chosen(name: Go), false)"),
        ("expect A to choose", "ExpectAsked(A)"),
        ("expect A wins; expect nobody wins", "(ExpectWinners(A)), (ExpectWinners(None))"),
        ("expect a fault", "ExpectFault"),
        ("play(a)", "Stmt(Call(play, [a]))"),
    ] {
        shows(&format!("example \"t\" {{ {line} }}"), &[expected]);
    }
}

#[test]
fn comments_become_docs() {
    let parsed = sound(
        "# The file.\n\n# Not this.\n\n# One\n# two\nrule a = 1 # x\nrule b = 2 # three\nrule c = 3",
    );
    assert_eq!(parsed.file.doc, "The file.");
    let docs: Vec<_> = parsed.file.decls.iter().map(|decl| &decl.doc).collect();
    assert_eq!(docs, ["One\ntwo", "three", ""]);
    shows("pieces P {\n  a: T # four\n  | name\n  # five\n  | A\n}", &["doc: four", "doc: five"]);
}

#[test]
fn assumptions_find_their_subjects() {
    let parsed = sound(
        r#"rule a = 1 assumed "1"
rule b = 2
  assumed "2"
setup { assumed "3" }
setup { c; d assumed "4" }
pieces P {
  e: T assumed "5"
  | name | f: T assumed "6" | g: T
  | A | 1 | 2 assumed "7"
}
cards D { | A | "h" assumed "8" }"#,
    );
    let subjects = parsed.file.assumptions.iter();
    let subjects = subjects.map(|it| format!("{} {}", it.reason, parsed.sources.text(it.subject)));
    assert_eq!(
        subjects.collect::<Vec<_>>(),
        [
            "1 rule a = 1",
            "2 rule b = 2",
            "3 setup { assumed \"3\" }",
            "4 d",
            "5 e: T",
            "6 f: T",
            "7 | A | 1 | 2",
            "8 | A | \"h\""
        ]
    );
}

#[test]
fn allowances_find_their_subjects() {
    let parsed = sound(
        r#"rule a = 1 assumed "x" allow one "x"
rule allow = allow - b
  allow two-words "x" assumed "x"
phase P { begins when a allow three "x" }
sequence {
step S together { allow four "x" }
}
pieces P {
  | name | f: T allow five "x" assumed "x" | allow: T
  | allow "x" | 1 | allow assumed "x" allow six "x" allow seven "x" |
}"#,
    );
    let subjects = parsed.file.allowances.iter();
    let subjects =
        subjects.map(|it| format!("{} {}", it.code.text, parsed.sources.text(it.subject)));
    let subjects: Vec<_> = subjects.collect();
    let row = r#"| allow "x" | 1 | allow assumed "x" allow six "x" allow seven "x" |"#;
    let expected = [
        "one rule a = 1".to_owned(),
        "two-words rule allow = allow - b".into(),
        r#"three phase P { begins when a allow three "x" }"#.into(),
        r#"four step S together { allow four "x" }"#.into(),
        "five f: T".into(),
        format!("six {row}"),
        format!("seven {row}"),
    ];
    assert_eq!(subjects, expected);
    assert_eq!(parsed.file.assumptions.len(), 4);
}

#[test]
fn a_rule_runs_on_past_the_notes_after_its_equals_sign() {
    let text =
        "rule a(b: T) = assumed \"1\" allow c-d-e \"2\"\n  b + 1\nrule f = allow g \"3\"\n  h\n";
    let parsed = sound(text);
    shows(text, &["body: [Binary(Add, b, 1)]", "body: [h]"]);
    let (first, second) = text.trim_end().split_at(text.find("\nrule f").unwrap());
    let assumed = parsed.file.assumptions.iter().map(|it| it.subject);
    let subjects = assumed.chain(parsed.file.allowances.iter().map(|it| it.subject));
    let subjects: Vec<_> = subjects.map(|span| parsed.sources.text(span)).collect();
    assert_eq!(subjects, [first, first, &second[1..]]);
    assert_eq!(
        playsheet_syntax::format(text),
        Some(text.replace(" as", "  as").replace(" al", "  al"))
    );

    // A rule that has its value ends at its note, and one that lacks it spares the next.
    shows("rule a = b assumed \"1\"\nsetup { c }", &["body: [b]", "Setup([c])"]);
    let unfinished = crate::parse("rule a = assumed \"1\"\nrule b = 2");
    assert_eq!((unfinished.errors.len(), unfinished.file.decls.len()), (1, 2));
}

#[test]
fn layout_means_nothing() {
    let plain = outline(&sound(SAMPLE).file);
    let foreign = format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n").replace("\n  ", "\n\t"));
    let flush = SAMPLE.lines().map(str::trim_start).collect::<Vec<_>>().join("\n");
    for text in [foreign, flush, format!("    {}", SAMPLE.replace('\n', "\n    "))] {
        assert_eq!(outline(&sound(&text).file), plain);
    }
}
