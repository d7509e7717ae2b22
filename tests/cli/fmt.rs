//! `playsheet fmt`.

use std::fs;

use serde_json::json;

use crate::Desk;

const TYPED: &str =
    "Format 1\r\nTABLE pace(die: 1..6): 0..9 by 0.5 { # “Åbö”\r\n|1–2|2,5\r\n\t|ELSE|4\r\n}";
const CLEAN: &str =
    "format 1\ntable pace(die: 1..6): 0..9 by 0.5 {  # “Åbö”\n  | 1-2  | 2.5\n  | else | 4\n}\n";

#[test]
fn check_says_what_would_change_and_writes_nothing() {
    let desk = Desk::new();
    desk.write("a.rules", TYPED);
    desk.write("b.rules", CLEAN);
    let run = desk.run("fmt --check a.rules b.rules", 1);
    assert_eq!(run.stdout, "a.rules: not formatted\nb.rules: already formatted\n");
    assert_eq!(desk.read("a.rules"), TYPED);
    desk.run("fmt --check b.rules", 0);
}

#[test]
fn every_way_of_saving_becomes_the_same_file() {
    let desk = Desk::new();
    let utf16: Vec<u8> =
        format!("\u{feff}{TYPED}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [TYPED.into(), format!("\u{feff}{CLEAN}").into(), utf16] {
        desk.write("a.rules", bytes);
        assert_eq!(desk.run("fmt a.rules", 0).stdout, "a.rules: formatted\n");
        assert_eq!(desk.read("a.rules"), CLEAN);
    }
}

#[test]
fn another_encoding_is_refused_until_it_is_named() {
    let (desk, cyrillic) = (Desk::new(), b"rule a = 1\r\n# \xCF\xEE\xEB\xEA\r\n");
    desk.write("a.rules", cyrillic);
    desk.write("main.rules", "use \"a.rules\"\n");
    for (command, code) in [("fmt a.rules", 2), ("check a.rules", 2), ("check main.rules", 1)] {
        let run = desk.run(command, code);
        run.complains("not in UTF-8: line 2");
        run.complains("`playsheet fmt a.rules --encoding NAME`");
    }
    desk.run("fmt a.rules --encoding klingon", 2).complains("windows-1251");
    desk.run("fmt a.rules --encoding windows-1251 --check", 1);
    assert_eq!(fs::read(desk.path("a.rules")).unwrap(), cyrillic);

    desk.run("fmt main.rules a.rules --encoding windows-1251", 0);
    desk.run("fmt a.rules --encoding windows-1251", 2).complains("UTF-8 already");
    assert_eq!(desk.read("a.rules"), "rule a = 1\n# Полк\n");
    desk.run("check main.rules", 0);
}

#[cfg(unix)]
#[test]
fn a_file_keeps_its_owner_mode_and_links() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
    let desk = Desk::new();
    let file = desk.path("a.rules");
    let facts = || fs::metadata(&file).map(|it| (it.uid(), it.gid(), it.mode())).unwrap();
    desk.write("a.rules", TYPED);
    // Only root may give a file away. For anyone else, the rest is still tested.
    _ = chown(&file, Some(1234), Some(5678));
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("a.rules", desk.path("soft.rules")).unwrap();
    let before = facts();
    desk.run("fmt soft.rules", 0);
    assert_eq!((facts(), desk.read("a.rules")), (before, CLEAN.into()));

    desk.write("a.rules", format!("{TYPED}{}", "\n".repeat(99)));
    fs::hard_link(&file, desk.path("hard.rules")).unwrap();
    desk.run("fmt a.rules", 0);
    assert_eq!((facts(), desk.read("hard.rules")), (before, CLEAN.into()));
}

#[test]
fn a_formatted_file_is_not_written() {
    let desk = Desk::new();
    desk.write("a.rules", CLEAN);
    let file = fs::File::options().write(true).open(desk.path("a.rules")).unwrap();
    file.set_modified(std::time::UNIX_EPOCH).unwrap();
    desk.run("fmt a.rules", 0);
    let modified = fs::metadata(desk.path("a.rules")).unwrap().modified().unwrap();
    assert_eq!(modified, std::time::UNIX_EPOCH);
}

#[test]
fn syntax_errors_are_reported_and_other_mistakes_are_not() {
    let desk = Desk::new();
    desk.write("a.rules", "setup {   a = (1 }");
    desk.write("b.rules", "rule r=missing");
    let document = desk.json("fmt a.rules b.rules", 1);
    let files =
        json!([{ "file": "a.rules", "changed": null }, { "file": "b.rules", "changed": true }]);
    assert_eq!(document["files"], files);
    assert_eq!(document["diagnostics"][0]["code"], "unclosed-bracket");
    assert_eq!(document["diagnostics"].as_array().unwrap().len(), 1);
    assert_eq!(desk.read("a.rules"), "setup {   a = (1 }");
    assert_eq!(desk.read("b.rules"), "rule r = missing\n");
}

#[test]
fn what_cannot_be_read_or_written_is_refused() {
    let desk = Desk::new();
    desk.run("fmt missing.rules", 2).complains("no such file");
    desk.run("fmt .", 2).complains("not an ordinary file");
    desk.write("a.rules", TYPED);
    let mut permissions = fs::metadata(desk.path("a.rules")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(desk.path("a.rules"), permissions).unwrap();
    desk.run("fmt a.rules", 2).complains("read-only");
    assert_eq!(desk.read("a.rules"), TYPED);
}

#[test]
fn a_name_from_another_file_is_not_taken_for_a_keyword() {
    let desk = Desk::new();
    desk.write("kinds.rules", "kind Cover { None, All, Draw }\n");
    let part = "rule bare(c: Cover) = c is None\nrule level(c: Cover) = c is Draw\n";
    desk.write("part.rules", part);
    let main = |example: &str| format!("use \"part.rules\"\nuse \"kinds.rules\"\n{example}\n");
    desk.write("main.rules", main("EXAMPLE “a” { Expect bare(None) IS Yes AND NOT level(All) }"));
    desk.run("test main.rules", 0);
    desk.run("fmt main.rules part.rules kinds.rules", 0);
    let plain = main("example \"a\" { expect bare(None) is yes and not level(All) }");
    assert_eq!(desk.read("main.rules"), plain);
    assert_eq!(desk.read("part.rules"), part);
}

#[test]
fn a_replacement_still_finds_its_trigger_when_one_file_is_formatted() {
    let desk = Desk::new();
    desk.write("core.rules", "state a: 0..9 = 0\nWHEN a≥3 AND a<5 { a = 0 }\n");
    desk.write("main.rules", "use \"core.rules\"\nreplace when a≥3 AND a<5 { a = 1 }\n");
    desk.run("fmt main.rules", 0);
    desk.run("check main.rules", 0);
}
