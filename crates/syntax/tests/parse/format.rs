//! The formatter.

use playsheet_syntax::format;

#[track_caller]
fn gives(typed: &str, formatted: &str) {
    assert_eq!(format(typed).as_deref(), Some(formatted));
    assert_eq!(format(formatted).as_deref(), Some(formatted));
}

#[test]
fn lines_are_indented_and_comments_kept() {
    gives(
        "\n\n# Top.  \nsetup{\n\ta=f( 1,\n2\n)+\n3 # Why.\n\n\n\n\nif a>1{b;c}\n\
         else {\n      d\n# Last.\n}\n }\nkind K {\nA,\nB\n}\n#End",
        "# Top.\nsetup {\n  a = f(1,\n    2\n  )+\n    3  # Why.\n\n\n  if a > 1 { b; c }\n  \
         else {\n    d\n    # Last.\n  }\n}\nkind K {\n  A,\n  B\n}\n#End\n",
    );
    gives("", "");
}

#[test]
fn bars_line_up_by_width_on_a_screen() {
    gives(
        "pieces P {\n|name|a: R\n|武田信玄|1\n\n# Finns.\n|A\u{30a}bo\u{308}  |2\n|Alone\n}",
        "pieces P {\n  | name     | a: R\n  | 武田信玄 | 1\n\n  # Finns.\n  | Åbö      | 2\n  | Alone\n}\n",
    );
}

#[test]
fn a_markdown_table_stays_one() {
    gives(
        "table t(die: R): R {\n|die|result|\n|--|:-:|\n|1–2|2,5|\n}",
        "table t(die: R): R {\n  | die | result |\n  |-----|:------:|\n  | 1-2 | 2.5    |\n}\n",
    );
}

#[test]
fn a_table_inside_a_cell_is_lined_up_apart() {
    gives(
        "cards C {\n|A|results a {\n|1|b\n|100|c\n}\n|Joker|\"a | b\"\n}",
        "cards C {\n  | A     | results a {\n    | 1   | b\n    | 100 | c\n  }\n  | Joker | \"a | b\"\n}\n",
    );
}

#[test]
fn a_list_in_a_key_keeps_its_spacing() {
    gives("cards C {\n|2,5|a\n|J,Q , 7|a\n}", "cards C {\n  | 2,5     | a\n  | J, Q, 7 | a\n}\n");
}

#[test]
fn what_may_be_a_name_from_another_file_keeps_its_capitals() {
    gives("Rule r = a IS None", "rule r = a is None\n");
    gives("rule r  = a is Draw", "rule r  = a is Draw\n");
    gives("Game “A”\nRule r = a IS None", "game \"A\"\nrule r = a is none\n");
    gives("game \"A\"\nUSE \"b\"\nrule r = YES", "game \"A\"\nuse \"b\"\nrule r = YES\n");
}

#[test]
fn a_die_keeps_its_capital_beside_a_key_of_its_name() {
    let table = |key, die| format!("table t({key}: 1..6): 1..6 {{\n  | any | {die}\n}}\n");
    gives(&table("die", "D6"), &table("die", "d6"));
    gives(&table("d6", "D6"), &table("d6", "D6"));
}

#[test]
fn a_syntax_error_gives_nothing() {
    assert_eq!(format("setup { a = }"), None);
    assert_eq!(format("game \"A"), None);
}

#[test]
fn a_very_wide_cell_or_line_stays_in_proportion() {
    let wide = format!("| 0 | \"{}\" | 1\n", "é".repeat(200_000));
    let table = format!("pieces P {{\n| name | a | b\n{wide}{}}}", "|A|“a”|1\n".repeat(2_000));
    let line = format!("rule r = [{}]", format!("−{},", "a".repeat(98)).repeat(2_000));
    for text in [table, line] {
        assert!(format(&text).unwrap().len() < 2 * text.len());
    }
}
