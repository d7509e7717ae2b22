//! `playsheet lsp`: diagnostics, fixes, hovers, completion, formatting and the outline.

mod client;
mod files;
mod names;
mod survival;

use std::process::Command;

use serde_json::{Value, json};

use crate::lsp::client::{Editor, each, edited, end_of, place};
use crate::{Desk, Run};

pub(crate) const FILE: &str = "på bord.rules";

pub(crate) const RAID: &str = r#"game "Raid"
sides Red, Blue
kind Cover { Open, Wood }
die Combat { Hit, Hit, Miss }
# Loaves left in the <camp>.
state supply: 0..9 capped = 3
state ground: Cover = Open
pieces Unit {
  hits: 0..3 capped = 0
  | name              | side: Side | hits
  | Guard "the Guard" | Red        | 1
  | Horse             | Blue       | 0
}
deck Orders { suits Oars, Cups; ranks 1-2, King; reshuffle when empty }
cards Orders {
  | Oars | 1-King | wound(Guard, by: 2)
  | Cups | any    | supply += 1
}
table toll(cover: Cover): 0..2 {
  | cover | loaves
  | Open  | 0
  | Wood  | 2
}
action wound(unit: Unit, by: 1..2) "🎲 {unit} is hit." { unit.hits += by }
action volley(dice: 1..2) { supply -= roll (dice) Combat count Hit }
sequence {
  step Fight {
    resolve draw Orders
    if roll 2d6 >= 8 { supply -= toll(ground) }
    ask Red { Shoot { volley(2) }; Wait { nothing } }
  }
}
end when turn > 3 { Red wins }
example "A cup feeds" { next draw is Cups King; next roll is 1, 1; choose Wait; play 1 step }
"#;

fn whole(text: &str) -> Value {
    json!({ "range": { "start": end_of(""), "end": end_of(text) }, "context": { "diagnostics": [] } })
}

/// The text after the first quick fix.
#[track_caller]
fn fixed(editor: &mut Editor, text: &str) -> String {
    let actions = editor.ask("codeAction", FILE, whole(text)).unwrap();
    assert_ne!(actions, json!([]), "no fix for {text}");
    edited(text, &actions[0]["edit"]["changes"][editor.uri(FILE)])
}

#[test]
fn positions_are_in_utf_16_whatever_the_line_ends() {
    let mut editor = Editor::new();
    for end in ["\n", "\r\n", "\r"] {
        let text = format!("state é: 0..9{end}action a \"🎲é\" {{ é = nope }}{end}");
        let found = editor.open(FILE, &text);
        // `action a "` is 10 units, the die 2, and `é" { é = ` 9.
        let range = json!({ "start": { "line": 1, "character": 21 }, "end": { "line": 1, "character": 25 } });
        assert_eq!((&found[0]["range"], each(&found, "code")), (&range, vec!["unknown-name"]));
        assert_eq!(editor.change(FILE, json!({ "range": range, "text": "1" })), json!([]));
        let declared = editor.at("definition", FILE, json!({ "line": 1, "character": 17 }));
        assert_eq!(declared["range"]["start"], json!({ "line": 0, "character": 6 }));
    }
    editor.tell("didClose", FILE, json!({}));
    assert_eq!(editor.wait_for(FILE, |told| told["version"].is_null()), json!([]));
    editor.finish();
}

#[test]
fn quick_fixes_mend_what_they_say() {
    const CARDS: &str =
        "deck D { suits A, B; ranks 1-3 }\ncards D {\n  | A | 1 | nothing  # One.\n";
    const DICE: &str = "setup {\r\n  results roll d6 {\r\n    | 1-3 | nothing\r\n";
    let cases = [
        ("state supply: 0..9\nrule a = ", "suply", "supply", ""),
        ("action a(dice: 1..2) { roll (", "dise", "dice", ")d6 }"),
        ("kind A { X }\nkind B { X }\nrule a = ", "X", "A.X", ""),
        ("state ab: Flag\nstate Ab: Flag\nrule a = ", "AB", "Ab", ""),
        ("", "seqence", "sequence", " { nothing }"),
        ("setup { if turn", "=", " is ", "2 { nothing } }"),
        ("rule a = turn", "!=", " is not ", "2"),
        ("", "//", "#", " A note."),
        ("action a { ", "", "roll ", "2d6 }"),
        ("action a { ", "", "roll ", "d6 }"),
        ("action a(n: 1..2) { 1 + ", "", "roll ", "(n + 1)d6 }"),
        ("rule a = 1 ", "is ", "", "in [1, 2]"),
        ("rule a(n: 1..2) = n\nrule b = a(n", " =", ":", " 1)"),
        ("state a: Flag = ", "true", "yes", ""),
        ("state a: 0", "-", "..", "4"),
        ("state a: ", "4..0", "0..4", ""),
        ("game ", "'Raid'", "\"Raid\"", ""),
        (CARDS, "", "  | A | 2, 3 | nothing\n  | B | 1-3 | nothing\n", "}"),
        ("deck D { ranks 1-2 }\ncards D {\n| 1 | nothing\n| 2 |", "", " nothing", "\n}"),
        (DICE, "", "    | 4-6 | nothing\r\n", "  }\r\n}\r\n"),
    ];
    let mut editor = Editor::new();
    for (before, wrong, right, after) in cases {
        let (text, mended) = ([before, wrong, after].concat(), [before, right, after].concat());
        editor.open(FILE, &text);
        assert_eq!(fixed(&mut editor, &text), mended);
        assert_eq!(editor.open(FILE, &mended), json!([]), "{mended}");
    }
    editor.finish();
}

fn lint(editor: &mut Editor) -> Value {
    editor.tell("didSave", FILE, json!({}));
    editor.wait_for(FILE, |told| told["diagnostics"] != json!([]))
}

#[test]
fn saving_lints_and_a_warning_can_be_allowed() {
    let (mut editor, text) =
        (Editor::new(), "rule a = 1 +\n  2  # Spare.\nrule b = 1\nsetup { say \"{b}\" }\n");
    assert_eq!(editor.open(FILE, text), json!([]));
    let warnings = lint(&mut editor);
    assert_eq!(each(&warnings, "code"), ["unused-declaration"]);
    let allowed = fixed(&mut editor, text);
    assert_eq!(allowed, text.replace("  2", "  2  allow unused-declaration \"Say why here.\""));

    let needless = allowed.replace("{b}", "{a} {b}");
    assert_eq!(editor.change(FILE, json!({ "text": needless })), json!([]));
    assert_eq!(each(&lint(&mut editor), "code"), ["needless-allow"]);
    assert_eq!(fixed(&mut editor, &needless), text.replace("{b}", "{a} {b}"));
    editor.finish();
}

#[test]
fn a_lint_of_old_text_is_dropped() {
    let mut editor = Editor::new();
    editor.open(FILE, &format!("{RAID}rule old = 1"));
    editor.tell("didSave", FILE, json!({}));
    editor.wait_for(FILE, |_| true);
    assert_eq!(
        editor.change(FILE, json!({ "text": "rule new = 1\nsetup { nothing }" })),
        json!([])
    );
    // Lints are run in turn, so the old one has ended by the time that this one has.
    let warnings = lint(&mut editor);
    assert!(
        matches!(each(&warnings, "message")[..], [only] if only.contains("`new`")),
        "{warnings}"
    );
    editor.finish();
}

#[test]
fn a_hover_gives_types_sentences_and_odds() {
    let cases: &[(&str, &[&str])] = &[
        ("sup‸ply += 1", &["state supply: 0..9 capped", r"Loaves left in the \<camp\>."]),
        ("unit.‸hits", &["Unit.hits: 0..3"]),
        ("{un‸it}", &["unit: Unit"]),
        ("‸toll(ground)", &["table toll(cover: Cover): 0..2"]),
        ("wound(G‸uard", &["Guard: Unit", "the Guard"]),
        ("‸turn > 3", &["turn: 1..65535"]),
        ("| ‸Oars | 1", &["Oars: Suit", "> 🎲 the Guard is hit"]),
        ("Cups K‸ing;", &["> ", "upply"]),
        // 5 throws in 36 make 8, and 15 make at least that.
        ("roll 2‸d6", &["| 8 | 5/36 (13.9%) | 5/12 (41.7%) |", "The mean is 7."]),
        // Two faces in three hit: 1/9, 4/9 and 4/9 for two dice.
        ("‸roll (dice)", &["- 2: mean 1.33; **0** 11.1%, **1** 44.4% and **2** 44.4%"]),
    ];
    let mut editor = Editor::new();
    assert_eq!(editor.open(FILE, RAID), json!([]));
    let shows = |editor: &mut Editor, (pattern, wanted): (&str, &[&str])| {
        let hover = editor.at("hover", FILE, place(RAID, pattern));
        let shown = hover["contents"]["value"].as_str().unwrap_or_default();
        assert!(wanted.iter().all(|it| shown.contains(it)), "{pattern}: {shown}");
    };
    cases.iter().for_each(|&case| shows(&mut editor, case));
    editor.open(FILE, &format!("{RAID}rule half = 1 +"));
    [0, 1, 8, 9].into_iter().for_each(|at| shows(&mut editor, cases[at]));

    // A 6 passes, and with the bonus so does a 5.
    editor.open(FILE, "action a(bonus: 0..1) { roll d6 each + bonus count >= 6 }");
    let hover = editor.at("hover", FILE, end_of("action a(bonus: 0..1) { ro")).to_string();
    assert!(hover.contains("- 0: mean 0.17") && hover.contains("- 1: mean 0.33"), "{hover}");

    editor.open(FILE, "action a { roll 1000d1000 keep highest 500 }");
    let hover = editor.at("hover", FILE, end_of("action a { ro"));
    assert!(hover.to_string().contains("playsheet odds"), "{hover}");
    editor.finish();
}

#[test]
fn completion_offers_what_fits_in_a_half_typed_file() {
    let cases: &[(&str, &[&str], &[&str])] = &[
        ("act‸", &["action", "rule"], &["supply", "let"]),
        ("action a(u: Unit) {\n  u.‸", &["hits", "side"], &["supply", "u", "if"]),
        ("action a(u: Unit) {\n  if (1 + u.h‸\n}", &["hits"], &["supply"]),
        ("action a(u: Unit) {\n  say \"{u.‸", &["hits"], &["supply"]),
        (
            "action a {\n  for foe in Unit {\n    ‸",
            &["foe", "wound", "supply", "if"],
            &["unit", "hits"],
        ),
        ("action a { if yes { let old = 1 }\n let n = ‸ }", &["supply", "max", "roll"], &["old"]),
        ("action a { wound(Guard, ‸", &["by:", "supply"], &["unit:"]),
        ("rule a = Cover.‸", &["Open", "Wood"], &["Guard"]),
        ("rule a(c: ‸", &["Cover", "Unit", "Flag"], &["supply", "Open"]),
        ("rule a = Cups ‸", &["King", "1"], &["Guard"]),
        ("rule a = supply ‸", &["is", "and"], &[]),
        ("example \"\" {\n  choose ‸", &["Shoot", "Wait"], &["supply"]),
        ("phase P { cards Orders {\n  | Oars | any | nothing\n  | C‸", &["Cups"], &["Guard"]),
        ("# The su‸", &[], &["supply", "action"]),
        ("setup { say \"The su‸pply\" }", &[], &["supply"]),
    ];
    let mut editor = Editor::new();
    let mut offered = |typed: &str| {
        let text = format!("{RAID}{typed}");
        editor.open(FILE, &text.replace('‸', ""));
        editor.at("completion", FILE, end_of(text.split('‸').next().unwrap()))
    };
    for (typed, present, absent) in cases {
        let items = offered(typed);
        let labels = each(&items, "label");
        assert!(present.iter().all(|it| labels.contains(it)), "{typed}: {labels:?}");
        assert!(!absent.iter().any(|it| labels.contains(it)), "{typed}: {labels:?}");
    }
    assert_eq!(each(&offered("setup {\n  if ground is ‸"), "label")[..2], ["Open", "Wood"]);
    editor.finish();
}

#[test]
fn formatting_keeps_the_line_ends_and_leaves_a_broken_file_alone() {
    let (mut editor, text) =
        (Editor::new(), "table t(n: 1..12): 0..1 {\r\n|1-11|0 # 🎲\r\n|12|1\r\n}\r\n");
    editor.open(FILE, text);
    editor.desk.write("plain.rules", text);
    editor.desk.run("fmt plain.rules", 0);
    let formatted = edited(text, &editor.ask("formatting", FILE, json!({})).unwrap());
    assert!(formatted.contains("\r\n  | 12   | 1\r\n"), "{formatted}");
    assert_eq!(formatted, editor.desk.read("plain.rules").replace('\n', "\r\n"));
    editor.open(FILE, "rule   a = (");
    assert_eq!(editor.ask("formatting", FILE, json!({})).unwrap(), json!([]));
    editor.finish();
}

#[test]
fn the_outline_nests() {
    let mut editor = Editor::new();
    editor.open(FILE, RAID);
    let outline = editor.ask("documentSymbol", FILE, json!({})).unwrap();
    assert_eq!(each(&outline, "name")[2..7], ["Cover", "Combat", "supply", "ground", "Unit"]);
    assert_eq!(each(&outline[6]["children"], "name"), ["hits", "side", "Guard", "Horse"]);
    assert_eq!(outline[6]["selectionRange"]["start"], place(RAID, "pieces ‸Unit"));
    assert_eq!(
        (&outline[12]["name"], each(&outline[12]["children"], "name")),
        (&json!("sequence"), vec!["Fight"])
    );
    editor.finish();
}

/// Waits for the error, renames a name after an astral character, and saves.
const SESSION: &str = r#"
vim.cmd("edit raid.rules")
local function errors() return vim.diagnostic.get(0) end
assert(vim.wait(60000, function() return #errors() > 0 end), "no diagnostic")
local first = errors()[1]
local function ask(method, params)
  params.textDocument = { uri = vim.uri_from_bufnr(0) }
  return select(2, next(vim.lsp.buf_request_sync(0, method, params, 60000))).result
end
vim.api.nvim_win_set_cursor(0, { first.lnum + 1, first.col })
local fix = ask("textDocument/codeAction", vim.lsp.util.make_range_params(0, "utf-16"))[1]
vim.lsp.util.apply_workspace_edit(fix.edit, "utf-16")
assert(vim.wait(60000, function() return #errors() == 0 end), "the diagnostic stays")
vim.api.nvim_win_set_cursor(0, { first.lnum + 1, first.col })
local params = vim.lsp.util.make_position_params(0, "utf-16")
params.newName = "bröd"
vim.lsp.util.apply_workspace_edit(ask("textDocument/rename", params), "utf-16")
vim.cmd("write")
assert(vim.wait(60000, function() return #errors() > 0 end), "no lint")
io.stdout:write(errors()[1].code)
"#;

#[test]
fn neovim_fixes_renames_and_lints_with_the_lines_in_the_manual() {
    if !crate::has_tool("nvim", "Neovim") {
        return;
    }
    let desk = Desk::new();
    let text = "state supply: 0..9\r\nrule spare = 1\r\nsetup { say \"🎲 {suply}\" }\r\n";
    desk.write("raid.rules", text);
    desk.write("session.lua", SESSION);
    let mut blocks = include_str!("../../docs/editors.md").split("```");
    desk.write("init.lua", blocks.find_map(|block| block.strip_prefix("lua")).unwrap());
    let binary = std::path::Path::new(env!("CARGO_BIN_EXE_playsheet")).parent().unwrap();
    let others = std::env::var_os("PATH").unwrap();
    let path = std::iter::once(binary.to_owned()).chain(std::env::split_paths(&others));
    let mut nvim = Command::new("nvim");
    nvim.args(["--headless", "-n", "-i", "NONE", "-u", "init.lua"])
        .args(["-c", "luafile session.lua", "-c", "qall!"])
        .env("PATH", std::env::join_paths(path).unwrap())
        .envs(["XDG_CACHE_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME"].map(|it| (it, desk.path(""))))
        .current_dir(desk.path(""));
    let run = Run::of(&mut nvim, 0);
    assert_eq!(run.stdout, "unused-declaration", "{}", run.stderr);
    assert_eq!(desk.read("raid.rules"), text.replace("supply", "bröd").replace("suply", "bröd"));
}
