//! `playsheet lsp`: definitions, references and renaming, in one file and across several.

use serde_json::{Value, json};

use crate::lsp::client::{Editor, each, edited, place};
use crate::lsp::{FILE, RAID};

pub(super) fn rename(
    editor: &mut Editor,
    file: &str,
    position: Value,
    name: &str,
) -> Result<Value, String> {
    let result = editor.ask("rename", file, json!({ "position": position, "newName": name }));
    result.map(|mut edit| edit["changes"].take()).map_err(|error| error.message)
}

#[test]
fn every_sort_of_name_leads_to_its_definition() {
    let cases = [
        ("toll(‸ground)", "state ‸ground"),
        ("{‸unit}", "wound(‸unit"),
        ("unit.‸hits", "‸hits: 0..3"),
        ("| ‸hits\n", "‸hits: 0..3"),
        ("‸by: 2", "‸by: 1..2"),
        ("| ‸cover |", "toll(‸cover"),
        ("| ‸Wood ", "Open, ‸Wood"),
        ("| ‸Cups", "Oars, ‸Cups"),
        ("is ‸Cups King", "Oars, ‸Cups"),
        ("Cups ‸King", "2, ‸King"),
        ("count ‸Hit", "{ ‸Hit"),
        (") ‸Combat", "die ‸Combat"),
        ("choose ‸Wait", "‸Wait {"),
        ("ask Red‸", "sides ‸Red"),
    ];
    let mut editor = Editor::new();
    editor.open(FILE, &format!("{RAID}rule broken = "));
    for (used, declared) in cases {
        let found = editor.at("definition", FILE, place(RAID, used));
        assert_eq!(found["range"]["start"], place(RAID, declared), "{used}");
    }
    for (with, count) in [(true, 4), (false, 3)] {
        let params =
            json!({ "position": place(RAID, "supply"), "context": { "includeDeclaration": with } });
        assert_eq!(each(&editor.ask("references", FILE, params).unwrap(), "uri").len(), count);
    }
    editor.finish();
}

#[test]
fn renaming_reaches_every_use_and_no_other_word() {
    let mut editor = Editor::new();
    editor.open(FILE, RAID);
    let names =
        "supply dice hits unit cover Cover Wood Hit Combat Cups King Orders Wait Fight Red toll";
    for name in names.split(' ') {
        let changes = rename(&mut editor, FILE, place(RAID, name), "Ångest").unwrap();
        assert_eq!(edited(RAID, &changes[editor.uri(FILE)]), RAID.replace(name, "Ångest"));
    }
    let text = "state n: 0..9  # n\nrule a(n: 1..2) = n\nsetup { say \"n {N}\" }";
    editor.open(FILE, text);
    let changes = rename(&mut editor, FILE, place(text, "n:"), "m").unwrap();
    let renamed = text.replace("state n", "state m").replace("{N}", "{m}");
    assert_eq!(edited(text, &changes[editor.uri(FILE)]), renamed);
    editor.finish();
}

#[test]
fn renaming_refuses_what_would_change_the_meaning() {
    let piles = "deck D { ranks 1-2 }\npile discards of D\npile spare of D";
    let cases = [
        (RAID, "supply", "roll", "word of the language"),
        (RAID, "supply", "two words", "cannot be a name"),
        (RAID, "supply", "", "cannot be a name"),
        (RAID, "supply", "ground", "declared twice"),
        (RAID, "supply", "dice", "cannot be changed"),
        (RAID, "supply", "turn", "would then mean something else"),
        (RAID, "turn", "round", "only a name that the rules declare"),
        ("rule a = 1\nrule b(n: 1..2) = n + a", "n:", "a", "would then mean something else"),
        (piles, "discards", "heap", "a meaning of its own"),
        ("rule a = 1\nrule b = (a +", "a =", "c", "mend the errors first"),
    ];
    let mut editor = Editor::new();
    for (text, old, new, why) in cases {
        editor.open(FILE, text);
        let refusal = rename(&mut editor, FILE, place(text, old), new).unwrap_err();
        assert!(refusal.contains(why), "{old} to {new}: {refusal}");
    }
    editor.finish();
}

#[test]
fn an_unsaved_file_stands_in_for_the_one_on_the_disk() {
    let (mut editor, main) = (Editor::new(), "use \"parts/core.rules\"\nrule fast = pace + 1\n");
    editor.desk.write("parts/core.rules", "\u{feff}rule pace = 6\r\n");
    assert_eq!(editor.open(FILE, main), json!([]));
    let declared = editor.at("definition", FILE, place(main, "pace"));
    assert_eq!(declared["uri"], editor.uri("parts/core.rules"));
    assert_eq!(declared["range"]["start"], json!({ "line": 0, "character": 5 }));
    assert_eq!(editor.at("definition", FILE, place(main, "core"))["uri"], declared["uri"]);

    editor.open("parts/core.rules", "\n\nrule pace = nope");
    let found = editor.wait_for(FILE, |_| true);
    assert!(
        each(&found, "message")[0].starts_with("in \"parts/core.rules\", on line 3:"),
        "{found}"
    );
    assert_eq!(found[0]["range"]["start"], place(main, "use"));
    assert_eq!(editor.at("definition", FILE, place(main, "pace"))["range"]["start"]["line"], 2);
    editor.tell("didClose", "parts/core.rules", json!({}));
    assert_eq!(editor.wait_for(FILE, |_| true), json!([]));

    editor.desk.write("private.txt", "hidden words");
    let found = editor.open(FILE, "use \"private.txt\"");
    assert_eq!(each(&found, "code"), ["unreadable-file"]);
    editor.finish();
}

#[test]
fn renaming_reaches_the_closed_files_that_use_this_one() {
    let core = "rule pace = 6\nrule march = pace + bonus\n";
    let users = [
        ("summer.rules", "use \"core.rules\"\nrule bonus = 1\nrule run = 2 * pace\n"),
        (
            "deep/er/winter.rules",
            "use \"../../core.rules\"\nrule bonus = 0\nreplace rule pace = 3\n",
        ),
    ];
    let mut editor = Editor::new();
    users.iter().for_each(|(name, text)| editor.desk.write(name, text));
    editor.desk.write("core.rules", core);
    editor.desk.write("other.rules", "rule pace = 1");
    // Alone it lacks `bonus`, which each file that uses it supplies.
    assert_eq!(editor.open("core.rules", core), json!([]));
    let changes = rename(&mut editor, "core.rules", place(core, "pace"), "speed").unwrap();
    assert_eq!(changes.as_object().unwrap().len(), 3);
    for (name, text) in users.into_iter().chain([("core.rules", core)]) {
        assert_eq!(edited(text, &changes[editor.uri(name)]), text.replace("pace", "speed"));
    }
    let refusal = rename(&mut editor, "core.rules", place(core, "pace"), "run").unwrap_err();
    assert!(refusal.contains("summer.rules"), "{refusal}");
    editor.finish();
}
