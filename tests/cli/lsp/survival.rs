//! `playsheet lsp` with half-typed files and wrong messages.

use lsp_server::ErrorCode;
use serde_json::{Value, json};

use crate::lsp::client::{Editor, end_of};
use crate::lsp::{FILE, RAID};

const POLTAVA: &str = include_str!("../../../rules/poltava.rules");
/// The first four check the text again, and the rest read the check that has been made.
const REQUESTS: [&str; 9] = [
    "completion",
    "hover",
    "rename",
    "formatting",
    "definition",
    "references",
    "prepareRename",
    "codeAction",
    "documentSymbol",
];

/// Sends some kinds of request. Only a rename may be refused.
fn ask(editor: &mut Editor, requests: &[&str], position: &Value) {
    let range = json!({ "start": end_of(""), "end": position });
    let params = json!({ "position": position, "range": range, "newName": "renamed" });
    for what in requests {
        if let Err(error) = editor.ask(what, FILE, params.clone()) {
            let is_refusal =
                error.code == ErrorCode::RequestFailed as i32 && what.ends_with("ename");
            assert!(is_refusal, "{what} at {position}: {error:?}\n{}", editor.desk.read("log"));
        }
    }
}

/// A seeded choice of a place between two characters.
fn cut(seed: &mut u64, text: &str) -> usize {
    *seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
    text.floor_char_boundary((*seed >> 33) as usize % (text.len() + 1))
}

#[test]
fn every_prefix_of_poltava_that_ends_at_a_line() {
    std::thread::scope(|scope| {
        for half in 0..2 {
            scope.spawn(move || {
                let (mut editor, mut seed, mut start) = (Editor::new(), half as u64, 0);
                editor.open(FILE, "");
                let ends = POLTAVA.match_indices('\n').skip(half).step_by(2);
                for (round, (end, _)) in ends.enumerate() {
                    editor.change(FILE, json!({ "text": POLTAVA[..=end] }));
                    let cursor = start + cut(&mut seed, &POLTAVA[start..end]);
                    let cursor = end_of(&POLTAVA[..cursor]);
                    ask(&mut editor, &REQUESTS[4..], &cursor);
                    // The slow ones take turns, unless `PLAYSHEET_THOROUGH` is set.
                    let turn = REQUESTS[..4].get(round % 8..=round % 8).unwrap_or_default();
                    let is_thorough = std::env::var_os("PLAYSHEET_THOROUGH").is_some();
                    ask(&mut editor, if is_thorough { &REQUESTS[..4] } else { turn }, &cursor);
                    start = end;
                }
                editor.finish();
            });
        }
    });
}

#[test]
fn random_cuts() {
    let (mut editor, mut seed) = (Editor::new(), 1709);
    editor.open(FILE, "");
    for (text, rounds) in [(POLTAVA, 9), (RAID, 150)] {
        for round in 0..rounds {
            let start = cut(&mut seed, text);
            let reach = [text.len(), start + 12, start + 200][round % 3];
            let end = start + cut(&mut seed, &text[start..text.floor_char_boundary(reach)]);
            let rest = if round % 4 == 0 { "" } else { &text[end..] };
            editor.change(FILE, json!({ "text": format!("{}{rest}", &text[..start]) }));
            ask(&mut editor, &REQUESTS, &end_of(&text[..start]));
        }
    }
    editor.finish();
}

#[test]
fn positions_out_of_range_are_taken_to_the_nearest_end() {
    let mut editor = Editor::new();
    editor.open(FILE, "game \"🎲\"\nrule pace = 1\nrule run = pace");
    for (line, character) in [(0, 7), (0, u32::MAX), (u32::MAX, 0), (2, 99)] {
        ask(&mut editor, &REQUESTS, &json!({ "line": line, "character": character }));
    }
    let declared = editor.at("definition", FILE, json!({ "line": 9, "character": 9 }));
    assert_eq!(declared["range"]["start"], json!({ "line": 1, "character": 5 }));
    let backward = json!({ "start": { "line": 9, "character": 0 }, "end": end_of("") });
    assert_eq!(editor.change(FILE, json!({ "range": backward, "text": " + 1" })), json!([]));
    assert_eq!(editor.at("hover", "missing.rules", end_of("")), Value::Null);
    editor.finish();
}

#[test]
fn wrong_messages_are_refused_and_the_server_goes_on() {
    let mut editor = Editor::uninitialised();
    let refuses = |editor: &mut Editor, method: &str, params: Value, code: ErrorCode| {
        assert_eq!(editor.request(method, params).unwrap_err().code, code as i32, "{method}");
    };
    refuses(&mut editor, "textDocument/hover", json!({}), ErrorCode::ServerNotInitialized);
    editor.request("initialize", json!({})).unwrap();
    refuses(&mut editor, "initialize", json!({}), ErrorCode::InvalidRequest);
    refuses(&mut editor, "textDocument/dance", json!({}), ErrorCode::MethodNotFound);
    let negative = json!({ "position": { "line": -1, "character": 0 }, "textDocument": 3 });
    for what in REQUESTS {
        for params in [Value::Null, json!([1]), negative.clone()] {
            refuses(&mut editor, &format!("textDocument/{what}"), params, ErrorCode::InvalidParams);
        }
    }
    editor.send_raw("{ not JSON");
    assert!(editor.receive().unwrap_err().contains("-32700"));
    for method in ["textDocument/didOpen", "textDocument/didChange", "$/cancelRequest", "dance"] {
        editor.notify(method, json!({ "textDocument": [] }));
    }
    editor.tell("didChange", "unopened.rules", json!({ "contentChanges": [{ "text": "" }] }));
    assert_eq!(editor.open(FILE, RAID), json!([]));
    editor.request("shutdown", Value::Null).unwrap();
    refuses(&mut editor, "textDocument/hover", json!({}), ErrorCode::InvalidRequest);
    assert_eq!(editor.exit(), Some(0));
    assert_eq!(Editor::new().exit(), Some(1));
}
