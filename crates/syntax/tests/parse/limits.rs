//! Deep and large input. None of it is timed: a parser that backtracked or rescanned would not end.

use playsheet_source::{Code, Sources, Span};
use playsheet_syntax::WordCount;

use crate::{parse, sound};

/// What opens and what closes one level, in an expression and then in a block.
const VALUES: &[(&str, &str)] = &[
    ("(", ")"),
    ("(1 + ", ")"),
    ("f(", ")"),
    ("[", "]"),
    ("a[", "]"),
    ("(1, ", ")"),
    ("if a then ", " else b"),
    ("(if a then b else ", ")"),
    ("if a then b else ", ""),
    ("any x in ", ""),
    ("any x in S: a + (", ")"),
    ("any x in S, y in (", ")"),
    ("those x in S where (", ")"),
    ("the x in S with least (", ")"),
    ("sum(x in S: ", ")"),
    ("random (", ")"),
    ("random 2 of ", ""),
    ("roll (", ")d6"),
    ("p count >= ", ""),
    ("ask umpire \"q\": T = ", ""),
    ("not ", ""),
    ("- ", ""),
    ("a + ", ""),
    ("", ".b"),
    ("", " round up"),
];
const BLOCKS: &[(&str, &str)] = &[
    ("if a {\n", "\n}"),
    ("if a { b } else {", "}"),
    ("ask s Go {", "}"),
    ("step S for x in T {", "}"),
    ("results a {\n| 1 | ", "\n}"),
];

fn nests(depth: usize, core: &str) -> impl Iterator<Item = String> {
    VALUES.iter().chain(BLOCKS).map(move |(open, close)| {
        format!("setup {{ {}{core}{} }}\nrule last = 1", open.repeat(depth), close.repeat(depth))
    })
}

#[test]
fn a_hundred_levels_parse() {
    nests(100, "z").for_each(|text| drop(sound(&text)));
}

#[test]
fn a_mistake_a_hundred_levels_down_is_one_error() {
    for text in nests(100, "(z z)") {
        let codes: Vec<_> = parse(&text).errors.iter().map(|error| error.code).collect();
        assert_eq!(codes, [Code::Syntax], "in {text}");
    }
}

#[test]
fn deeper_nests_and_longer_chains_are_refused_once() {
    for text in nests(300, "z").chain(nests(2_500, "z")) {
        let parsed = parse(&text);
        let codes: Vec<_> = parsed.errors.iter().map(|error| error.code).collect();
        assert_eq!(codes, [Code::Limit], "in {}", &text[..60]);
        assert_eq!(parsed.file.decls.len(), 2);
    }
}

#[test]
fn the_limit_on_brackets_is_exact() {
    let nested = |depth| format!("rule a = {}1{}", "(".repeat(depth), ")".repeat(depth));
    sound(&nested(128));
    assert_eq!(parse(&nested(129)).errors[0].code, Code::Limit);
}

#[test]
fn what_is_long_but_flat_is_not_limited() {
    sound(&format!("rule a = [{}]", "if a then b else c, ".repeat(1_000)));
    sound(&format!("setup {{ if a {{ b }}{} }}", " else if a { b }".repeat(1_000)));
}

#[test]
fn every_one_of_many_errors_is_reported() {
    assert_eq!(parse(&"rule a\n".repeat(3_000)).errors.len(), 3_000);
    assert_eq!(parse(&format!("setup {{ {} }}", "a b;".repeat(3_000))).errors.len(), 3_000);
}

#[test]
fn an_allow_far_along_a_line_does_not_search_for_its_start() {
    let allows = "setup { allow a-b \"c\" };".repeat(5_000);
    let parsed = sound(&format!("rule a = 1\ngame \"{}\";{allows}", "a".repeat(200_000)));
    assert_eq!(parsed.file.allowances.len(), 5_000);
    assert!(parsed.file.allowances.iter().all(|allow| allow.subject.start == 11));
}

#[test]
fn short_files_count_toward_the_limit_on_words() {
    let mut sources = Sources::default();
    let (many, one) = (sources.add("many", ";".repeat(75_000)), sources.add("one", "a"));
    let mut count = WordCount::default();
    for _ in 0..10 {
        assert_eq!(count.add(&sources, many, Span::default()), Ok(()));
    }
    assert_eq!(count.add(&sources, one, Span::default()).map_err(|it| it.code), Err(Code::Limit));
}
