//! `playsheet check`, and the reading of files that every command shares.

use serde_json::json;

use crate::{BROKEN, CHASE, Desk};

#[test]
fn a_sound_file_gets_its_prose_and_assumptions_counted() {
    let desk = Desk::new();
    let table = "cards Events {\n  | Hearts | A | \"Rain.\"\n  | Hearts | 2 | \"Sun.\"\n}\n";
    desk.write(
        "a.rules",
        format!("{CHASE}deck Events {{\n suits Hearts\n ranks A, 2\n}}\n{table}"),
    );
    let run = desk.run("check a.rules", 0);
    assert_eq!(run.stdout, "a.rules: no errors, 2 prose rows, 1 assumption\n");
    assert_eq!(run.stderr, "");
    let document = desk.json("check a.rules", 0);
    assert_eq!(document["diagnostics"], json!([]));
    assert_eq!(document["files"][0]["prose_rows"], 2);
}

#[test]
fn an_error_goes_to_stderr_without_colour() {
    let run = Desk::new().run("check broken.rules", 1);
    assert_eq!(run.stdout, "broken.rules: 1 error\n");
    run.complains("error[unknown-name]: ");
    run.complains("[broken.rules:3:25]");
    assert!(!run.stderr.contains('\u{1b}'));
}

#[test]
fn json_places_a_diagnostic_in_characters() {
    let document = Desk::new().json("check chase.rules broken.rules", 1);
    let [diagnostic] = &document["diagnostics"].as_array().unwrap()[..] else {
        panic!("{document}")
    };
    assert_eq!(diagnostic["code"], "unknown-name");
    assert_eq!(diagnostic["severity"], "error");
    assert_eq!(diagnostic["file"], "broken.rules");
    assert_eq!(
        [&diagnostic["line"], &diagnostic["column"], &diagnostic["end_column"]],
        [3, 25, 32]
    );
    assert!(diagnostic["message"].as_str().unwrap().contains("missing"));
    assert_ne!(diagnostic["help"].as_str().unwrap(), "");
}

#[test]
fn an_unreadable_file_is_named_and_the_others_are_still_checked() {
    let desk = Desk::new();
    desk.write("sheet.xlsx", b"PK\x03\x04\x14\0\x06\0\x08\0\0\0!\0\xDF\xA4");
    desk.write("huge.rules", vec![b'#'; (16 << 20) + 1]);
    for (file, words) in [
        ("absent.rules", "no such file"),
        ("sheet.xlsx", "not plain text"),
        ("huge.rules", "limit of 16 MiB"),
        (".", "error[unreadable-file]"),
    ] {
        let run = desk.run(&format!("check {file} broken.rules chase.rules"), 2);
        run.complains(words);
        assert!(run.stdout.contains("chase.rules: no errors"));
        assert_eq!(desk.json(&format!("check {file}"), 2)["diagnostics"][0]["file"], file);
    }
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let desk = Desk::new();
    let expected = desk.run("check broken.rules", 1).stderr;
    let windows = BROKEN.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [utf16, marked.into_bytes()] {
        desk.write("broken.rules", bytes);
        assert_eq!(desk.run("check broken.rules", 1).stderr, expected);
    }
}

#[test]
fn a_hundred_diagnostics_are_shown_and_the_rest_counted() {
    let desk = Desk::new();
    let rules: String =
        (0..130).map(|n| format!("rule r{n}(n: 1..3) = n + missing{n}\n")).collect();
    desk.write("a.rules", format!("{CHASE}{rules}"));
    let run = desk.run("check a.rules", 1);
    assert_eq!(run.stdout, "a.rules: 130 errors\n");
    assert_eq!(run.stderr.matches("error[").count(), 100);
    run.complains("30 more messages");
    let document = desk.json("check a.rules", 1);
    assert_eq!(document["diagnostics"].as_array().unwrap().len(), 100);
    assert_eq!(document["left_out"], 30);
}

#[test]
fn a_long_line_with_escape_codes_is_shown_safely() {
    let desk = Desk::new();
    let line = format!("{}missing # \u{1b}[2J", " ".repeat(200_000));
    desk.write("a.rules", BROKEN.replace("missing", &line));
    let run = desk.run("check a.rules", 1);
    run.complains("[a.rules:3:200025]");
    assert!(run.stderr.len() < 2000 && !run.stderr.contains('\u{1b}'));
    assert_eq!(desk.json("check a.rules", 1)["diagnostics"][0]["column"], 200_025);
}

#[test]
fn deep_nesting_is_refused_by_name() {
    let desk = Desk::new();
    let nested = format!("{}1{}", "(".repeat(100_000), ")".repeat(100_000));
    desk.write("a.rules", BROKEN.replace("missing", &nested));
    desk.run("check a.rules", 1).complains("error[limit]");
}

#[test]
fn a_used_file_is_found_beside_its_user_and_only_if_it_is_rules() {
    let desk = Desk::new();
    desk.write("deep/a.rules", format!("{CHASE}use \"parts/b.rules\"\n"));
    desk.write("deep/parts/b.rules", "format 1\nrule b(n: 1..3) = n + missing\n");
    desk.run("check deep/a.rules", 1).complains("b.rules:2:23]");

    desk.write("diary.txt", "dear diary\n");
    desk.write("a.rules", format!("{CHASE}use \"diary.txt\"\n"));
    let run = desk.run("check a.rules", 1);
    run.complains("end in `.rules`");
    assert!(!run.stderr.contains("dear"));

    // The same file, which Unix would find under this path.
    desk.write("a.rules", format!("use {:?}", format!("/{}", desk.path("chase.rules").display())));
    if cfg!(unix) {
        desk.run("check a.rules", 1).complains("path on a network");
    }
}
