//! Files that change behind the editor's back, and files that are open twice.

use lsp_server::Message;
use serde_json::{Value, json};

use crate::lsp::FILE;
use crate::lsp::client::{Editor, each, edited, place};
use crate::lsp::names::rename;

const MAIN: &str = "use \"core.rules\"\nrule fast = pace + 1\n";

fn is_clean(told: &Value) -> bool {
    told["diagnostics"] == json!([])
}

#[cfg(unix)]
#[test]
fn a_file_that_is_open_twice_keeps_both_texts() {
    let (mut editor, saved, typed) = (Editor::new(), "rule a=1\n", "# New.\nrule pace=2\n");
    editor.desk.write("core.rules", saved);
    std::os::unix::fs::symlink("core.rules", editor.desk.path("link.rules")).unwrap();
    editor.open("core.rules", saved);
    editor.change("core.rules", json!({ "text": typed }));
    editor.open("link.rules", saved);
    let formatted = |editor: &mut Editor, name, text| {
        edited(text, &editor.ask("formatting", name, json!({})).unwrap())
    };
    assert_eq!(formatted(&mut editor, "core.rules", typed), "# New.\nrule pace = 2\n");
    assert_eq!(formatted(&mut editor, "link.rules", saved), "rule a = 1\n");
    let changes = rename(&mut editor, "link.rules", place(saved, "a="), "b").unwrap();
    assert_eq!(edited(saved, &changes[editor.uri("link.rules")]), "rule b=1\n");
    // A `use` sees what was typed.
    assert_eq!(editor.open(FILE, MAIN), json!([]));

    editor.tell("didClose", "link.rules", json!({}));
    assert_eq!(formatted(&mut editor, "core.rules", typed), "# New.\nrule pace = 2\n");
    editor.finish();
}

#[test]
fn a_closed_file_is_followed_without_a_word_from_the_editor() {
    let mut editor = Editor::new();
    assert_eq!(each(&editor.open(FILE, MAIN), "code"), ["unreadable-file"]);
    editor.desk.write("core.rules", "rule pace = 6\n");
    editor.wait_for(FILE, is_clean);
    editor.desk.write("core.rules", "rule race = 6\n");
    editor.wait_for(FILE, |told| told["diagnostics"][0]["code"] == "unknown-name");
    editor.desk.write("core.rules", b"rule pace = 6 # \xCF\xEE\xEB\xEA\n");
    editor.wait_for(FILE, |told| told.to_string().contains("core.rules --encoding NAME"));
    editor.finish();
}

#[test]
fn renaming_goes_by_what_a_closed_file_holds_now() {
    let mut editor = Editor::new();
    editor.desk.write("core.rules", "# How far a unit goes.\nrule pace = 6\n");
    editor.open(FILE, MAIN);
    for core in ["rule pace = 6\n", "rule åå = 1\nrule rest = 0\nrule pace = rest\n"] {
        editor.desk.write("core.rules", core);
        let changes = rename(&mut editor, FILE, place(MAIN, "pace"), "speed").unwrap();
        assert_eq!(edited(core, &changes[editor.uri("core.rules")]), core.replace("pace", "speed"));
    }
    editor.finish();
}

#[test]
fn an_editor_that_can_watch_is_asked_to_and_shows_a_new_user() {
    let mut editor = Editor::uninitialised();
    let workspace = json!({ "didChangeWatchedFiles": { "dynamicRegistration": true } });
    editor.request("initialize", json!({ "capabilities": { "workspace": workspace } })).unwrap();
    editor.notify("initialized", json!({}));
    let Ok(Message::Request(asked)) = editor.receive() else { panic!("it asks for nothing") };
    assert_eq!(asked.params["registrations"][0]["method"], "workspace/didChangeWatchedFiles");

    let part = "rule march = bonus\n";
    editor.desk.write("part.rules", part);
    assert_eq!(each(&editor.open("part.rules", part), "code"), ["unknown-name"]);
    editor.desk.write("main.rules", "use \"part.rules\"\nrule bonus = 1\n");
    let made = json!({ "uri": editor.uri("main.rules"), "type": 1 });
    editor.notify("workspace/didChangeWatchedFiles", json!({ "changes": [made] }));
    editor.wait_for("part.rules", is_clean);
    editor.finish();
}
