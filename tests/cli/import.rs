//! `playsheet import`. Most cases add an example to the imported rules and run it, so they hold
//! what the rules mean and not how they are laid out.

mod kinds;
mod language;
mod readings;
mod round_trip;
mod workbooks;

use std::fs::File;

use playsheet::internal::with_deep_stack;
use playsheet_check::{NoFiles, Purpose, check_with};
use playsheet_ir::sheet::{Content, Panel};
use playsheet_source::Sources;
use serde_json::Value;

use crate::{Desk, Run};

const EVENTS: &str = "\
Suit,Rank,Effect
Oars,1-2,Row on.
,3,\"Rest, and bail.\"
Sails,1-3,The wind rises.
";

const SHOOTING: &str = "\
Weapon,Range,To hit,Weight
Musket,12\",4+,4.5
Long rifle,18\",3+,5
";

impl Desk {
    /// Imports a file with some flags, and gives the document.
    #[track_caller]
    fn import(&self, file: &str, contents: impl AsRef<[u8]>, flags: &str) -> Value {
        self.write(file, contents);
        self.json(&format!("import {file} {flags}"), 0)
    }

    /// Checks imported rules, and that some tests hold of them.
    #[track_caller]
    fn holds(&self, imported: &Value, tests: &[&str]) {
        let lines: String = tests.iter().map(|test| format!("  expect {test}\n")).collect();
        self.write("held.rules", format!("{}\nexample \"Held\" {{\n{lines}}}\n", rules(imported)));
        self.run("test held.rules --deny-warnings", 0);
    }

    /// The codes of the errors in imported rules.
    #[track_caller]
    fn errors(&self, imported: &Value) -> Vec<Value> {
        self.write("held.rules", rules(imported));
        let checked = self.json("check held.rules", 1);
        checked["diagnostics"].as_array().unwrap().iter().map(|it| it["code"].clone()).collect()
    }
}

fn rules(imported: &Value) -> &str {
    imported["rules"].as_str().unwrap()
}

/// Each table that is printed for some rules, with its header as the first row.
fn tables(rules: &str) -> Vec<Vec<Vec<String>>> {
    let mut sources = Sources::default();
    let root = sources.add("game.rules", rules);
    let checked =
        with_deep_stack(|| check_with(&mut sources, root, &mut NoFiles, Purpose::Print(&[])));
    let program = checked.program.unwrap_or_else(|| panic!("{rules}\n{:?}", checked.diagnostics));
    let table = |panel: Panel| {
        let Content::Table(table) = panel.content else { return None };
        let rows = table.rows.into_iter().map(|row| row.into_iter().map(|it| it.main).collect());
        Some([table.head].into_iter().chain(rows).collect())
    };
    program.sheet.unwrap().panels.into_iter().filter_map(table).collect()
}

/// Checks that the rules have some lines, with single spaces.
#[track_caller]
fn has_lines(imported: &Value, wanted: &[&str]) {
    let single = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    let lines: Vec<_> = rules(imported).lines().map(single).collect();
    for line in wanted {
        assert!(lines.iter().any(|it| it == line), "no {line:?} in:\n{}", rules(imported));
    }
}

/// The row and column of each finding of one kind.
fn places(imported: &Value, kind: &str) -> Vec<(u64, u64)> {
    let findings = imported["findings"].as_array().unwrap().iter();
    let place = |it: &Value| (it["row"].as_u64().unwrap(), it["column"].as_u64().unwrap());
    findings.filter(|it| it["kind"] == kind).map(place).collect()
}

#[test]
fn one_table_starts_a_ruleset_and_others_are_added_to_it() {
    let desk = Desk::new();
    desk.write("events.csv", EVENTS);
    desk.write("shooting.csv", SHOOTING);
    desk.run("import events.csv --out game.rules", 0).complains("a deck of 6 cards");
    let first = desk.read("game.rules");
    assert!(first.starts_with("format 1\ngame \"events\"\n"), "{first}");
    desk.run("import shooting.csv --out game.rules", 2).complains(">> game.rules");
    assert_eq!(desk.read("game.rules"), first);

    let added =
        ["", "--name volley"].map(|it| desk.run(&format!("import shooting.csv {it}"), 0).stdout);
    desk.write("game.rules", first + &added.concat());
    assert_eq!(desk.json("check game.rules", 0)["files"][0]["prose_rows"], 3);
    desk.run("fmt --check game.rules", 0);
}

#[test]
fn every_way_of_saving_a_table_gives_the_same_rules() {
    let desk = Desk::new();
    let plain = desk.import("shooting.csv", SHOOTING, "");
    desk.holds(
        &plain,
        &[
            "shooting(LongRifle).range is 18in",
            "shooting(Musket).to_hit is 4",
            "shooting(Musket).weight is 4.5",
        ],
    );
    let tabs = SHOOTING.replace(',', "\t");
    let saved: [Vec<u8>; 7] = [
        SHOOTING.replace(',', ";").replace('.', ",").replace('\n', "\r\n;;;\r\n").into(),
        format!("\u{feff}sep=;\n{}", SHOOTING.replace(',', ";")).into(),
        format!("\u{feff}{tabs}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        tabs.replace('"', "”").replace(' ', "\u{a0}").into(),
        SHOOTING.replace("12\"", "\"12\"\"\"").into(),
        "Weapon      Range  To hit  Weight\nMusket      12\"    4+      4,5\nLong rifle  18\"    3+      5\n".into(),
        "| Weapon | Range | To hit | Weight |\n|---|:-:|--|--|\n| **Musket** | 12\" | 4+ | 4.5 |\n| Long rifle | 18\" | 3+ | 5 |\n".into(),
    ];
    for bytes in saved {
        desk.write("pasted", &bytes);
        let mut command = desk.command("import - --name shooting");
        let run = Run::of(command.stdin(File::open(desk.path("pasted")).unwrap()), 0);
        assert_eq!(run.stdout.trim(), rules(&plain).trim(), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn another_encoding_is_refused_until_it_is_named() {
    let desk = Desk::new();
    let names: [(_, &[u8], _); 2] =
        [("windows-1251", b"\xCF\xEE\xEB\xEA", "Полк"), ("cp1250", b"\xA3ucznik", "Łucznik")];
    for (encoding, bytes, name) in names {
        desk.write("units.csv", [b"Name;Attack\r\n", bytes, b";3\r\nLevy;1\r\n"].concat());
        let refusal = desk.run("import units.csv", 2);
        refusal.complains("not in UTF-8: line 2");
        refusal.complains("--encoding NAME");
        let rules = desk.run(&format!("import units.csv --encoding {encoding}"), 0).stdout;
        assert!(rules.contains(&format!("| {name} ")), "{rules}");
    }
}

#[test]
fn a_scanned_card_table_is_read_through_its_noise() {
    let scanned = "\
Orders of the day

\tSMUDGE\tOF INK\t
7\tearts\t1-8\tAdvance, and then
\t\t\thold.
\tLeaves\t9-X\tWheel left.
\t\tl\tWheel right.
\t\tQ-K\tHalt.
\tDiam\t1-J\tCharge.
a b\t\tQ\tRally.
\t\tK\t
";
    let desk = Desk::new();
    let imported = desk.import("orders.txt", scanned, "");
    has_lines(
        &imported,
        &[
            "deck Orders \"Orders of the day\" {",
            "suits Hearts, Diamonds",
            "ranks 1-9, X, J, Q, K",
            "# SMUDGE | OF INK",
            "| | 9-X | \"Wheel left.\" # Leaves",
            "| | J | \"Wheel right.\" assumed \"The sheet has 'l' for the rank: it is read as J.\"",
        ],
    );
    assert!(rules(&imported).contains("\"Advance, and then hold.\""));
    assert_eq!(places(&imported, "unplaced"), [(3, 2), (4, 1), (6, 2)]);
    assert_eq!(places(&imported, "gap"), [(11, 3)]);
    assert_eq!(desk.errors(&imported), ["blank-row"]);
    assert_eq!(desk.run("import orders.txt --deny-warnings --out new.rules", 1).stdout, "");
    assert!(!desk.path("new.rules").exists());
}

#[test]
fn suits_may_share_a_cell_or_head_a_column() {
    let desk = Desk::new();
    let forms = [
        "Suit,Rank,Effect\nHearts,Q,Go on.\nHearts,K,Stay.\nClubs,Q-K,Go back.\n",
        "Card,Effect\nQueen of Hearts,Go on.\nK♥,Stay.\nClubs Q-K,Go back.\n",
    ];
    for form in forms {
        let imported = desk.import("court.csv", form, "");
        has_lines(
            &imported,
            &["| Hearts | Q | \"Go on.\"", "| | K | \"Stay.\"", "| Clubs | Q-K | \"Go back.\""],
        );
        desk.holds(&imported, &["count(Court) is 4"]);
    }
    let across =
        desk.import("court.csv", "Rank,♥,♣\nQ,Go on.,Go back.\nK,Stay.,-\nJoker,Deal.,\n", "");
    has_lines(&across, &["| Clubs | Q | \"Go back.\"", "| | K | nothing", "# Joker | Deal."]);
    assert_eq!(places(&across, "unplaced"), [(4, 1)]);
}

#[test]
fn phases_share_one_deck() {
    let desk = Desk::new();
    let sheet = format!("Phase 1: Dawn\n{EVENTS}\nPhase 2: High noon\n{EVENTS}");
    let together = desk.import("events.csv", sheet, "");
    has_lines(&together, &["phase Dawn {", "phase HighNoon \"High noon\" {"]);
    desk.holds(&together, &["count(Events) is 6 and phase is Dawn"]);
    desk.run("import events.csv --phase Dusk", 2).complains("2 phases of its own");

    let dawn = desk.import("dawn.csv", EVENTS, "--name Events --phase Dawn");
    let noon = desk.import("noon.csv", EVENTS, "--deck Events --phase Noon");
    desk.write("game.rules", [rules(&dawn), rules(&noon)].concat());
    assert_eq!(desk.json("check game.rules", 0)["files"][0]["prose_rows"], 6);
}

#[test]
fn a_header_in_two_rows_and_two_values_in_a_cell() {
    let sheet = "\
Siege Table\tReach (number of D6)\t
\tNear\tFar
Onager\t6\" (3D6)\t18\" (1D6)
Bolt / dart\t9\" (2D6)\t-

Engines cannot move and shoot.
";
    let desk = Desk::new();
    let imported = desk.import("siege.tsv", sheet, "");
    desk.holds(
        &imported,
        &[
            "siege(Onager).near is 6in and siege(Onager).near_dice is 3",
            "siege(Onager).far is 18in and siege(BoltDart).far_dice is none",
        ],
    );
    assert_eq!(places(&imported, "unplaced"), [(1, 2), (6, 1)]);
}

#[test]
fn grids_keep_numbers_among_words() {
    let grid = |title| {
        format!(
            "{title}\nShips \\ Wind;-1;0 <i>(calm)</i>;+1\n1-4;3;1,5;[1/6]\n5+;2;[1/6];[2/6]\n\n"
        )
    };
    let desk = Desk::new();
    let imported = desk.import("fleets.csv", grid("Oared") + &grid("Sailing"), "");
    desk.holds(
        &imported,
        &["oared(2, 0) is Number(1.5) and sailing(40, -1) is Number(2)", "oared(5, 1) is N2_6"],
    );
}

#[test]
fn keys_are_bands_lists_odds_or_several() {
    let cases: [(&str, &[&str]); 9] = [
        ("Die,Result,Loss\n1,D6,0\n2,EX,1\n", &["t(1).result is TResult.D6"]),
        (
            "Gun;Reach;Cost\n;(cm);(gold)\nBig;1.200;0,5\nSmall;2,5;1,125\nTotal;;2\n",
            &["t(Big).reach_cm is 1200 and t(Small).cost_gold is 1.125 and count(TGun) is 2"],
        ),
        ("```csv\n1-2,0\n3-6,1\n```\n", &["t(2) is 0 and t(3) is 1"]),
        (
            "Range,Need\n0-6cm,3\n7-12cm,4\nover 12cm,6\n",
            &["t(6cm) is 3 and t(6.5cm) is 4 and t(1000cm) is 6"],
        ),
        (
            "Roll;Hits\n≤0;0\n1,2;1\n3 to 5;2\n>5;3\n",
            &["t(-4) is 0 and t(2) is 1 and t(5) is 2 and t(9) is 3"],
        ),
        ("Die,1-2,1-1,2-1\n1,A1,D2,D1\n2,-,D6,D3\n", &["t(1, 2:1) is D1 and t(2, 1:2) is none"]),
        (
            "Gun,Band,Need\nSwivel,Near,3\n,Far,5\nMortar,Near,6\n,Far,4\n",
            &["t(Swivel, Far) is 5 and t(Mortar, Far) is 4"],
        ),
        ("d100,Gold\n01-99,0\n00,\"1,200\"\n", &["t(100) is 1200 and t(1) is 0"]),
        ("D66,Gold\n11-36,1\n41-66,D6\n", &["chance(t() is 6) is 1/12"]),
    ];
    let desk = Desk::new();
    for (sheet, tests) in cases {
        desk.holds(&desk.import("t.csv", sheet, ""), tests);
    }
}

#[test]
fn dates_are_ranges_again() {
    let desk = Desk::new();
    let sheet = "Size,Loss\n02-Jan,0\n4/3/2026,1\n5/10/2026,2\n2015-11-01,3\n";
    let imported = desk.import("loss.csv", sheet, "");
    has_lines(&imported, &["| 1-2 | 0", "| 3-4 | 1", "| 5-10 | 2", "| 11-15 | 3"]);
    assert_eq!(places(&imported, "read"), [(2, 1)]);
    has_lines(
        &desk.import("loss.csv", "Size,Loss\n11-Jan,0\nDec-20,1\n", ""),
        &["| 1-11 | 0", "| 12-20 | 1"],
    );
    let odds = desk.import("fight.csv", "Die,02-Jan,01-Jan,02-Jan\n1,0,1,2\n2,1,2,3\n", "");
    desk.holds(&odds, &["fight(1, 1:2) is 0 and fight(1, 2:1) is 2"]);
}

#[test]
fn gaps_are_reported_and_left_for_check() {
    let cases = [
        ("2D6,Result\n2-6,The line holds.\n7-11,The line breaks.\n", (1, 1), "missing-row"),
        ("Die,Hits\n1-3,0\n4,\n5-6,2\n", (3, 2), "blank-cell"),
        ("Die,Hits\n1-3,0\n3-6,1\n", (3, 1), "doubled-row"),
        ("Card,Effect\n1-3,Go on.\n5-6,Go back.\n", (2, 1), "card-without-row"),
    ];
    let desk = Desk::new();
    for (sheet, place, code) in cases {
        let imported = desk.import("t.csv", sheet, "");
        assert_eq!(places(&imported, "gap"), [place], "{sheet}");
        assert_eq!(desk.errors(&imported), [code]);
    }
}

#[test]
fn modifiers_rosters_and_named_cards() {
    let desk = Desk::new();
    let chart = "Uphill\t+1\t\nIn mud\t−2\tNot for boats\nFor each rank\t1\t\n";
    let chart = desk.import("melee.tsv", chart, "");
    desk.holds(&chart, &["melee() is 0 and melee(uphill: yes, in_mud: yes, rank: 3) is 2"]);
    assert_eq!(places(&chart, "unplaced"), [(2, 3)]);

    let band = "Name,Side,Spears,Mounted\nHearth guard,Hill,6,no\nReavers,Vale,,yes\n";
    let roster = desk.import("band.csv", band, "");
    desk.holds(
        &roster,
        &[
            "HearthGuard.spears is 6 and Reavers.spears is none",
            "Reavers.mounted and Reavers.side is Vale",
        ],
    );
    assert_eq!(places(&roster, "read"), []);
    let table = desk.import("band.csv", band.replace(",,", ",4,"), "--as table");
    desk.holds(&table, &["band(Reavers).spears is 4"]);

    let deck = "Card,Qty,Cost,Effect\nTithe,4,0,Take two coins.\nBribe,2,1,Steal\n";
    desk.holds(&desk.import("plot.csv", deck, ""), &["count(Plot) is 6 and Bribe.cost is 1"]);
}

#[test]
fn text_stays_text() {
    let desk = Desk::new();
    let sheet = "Die\tResult\n1\t\"Halt!\" Retire 6\" {now} | # \\\n2\t=CMD() <script> and \u{1b}[31m more\n";
    let imported = desk.import("the.tsv", sheet, "");
    has_lines(
        &imported,
        &[
            r#"| 1 | "\"Halt!\" Retire 6\" \{now\} | # \\""#,
            "| 2 | \"=CMD() <script> and ␛[31m more\"",
        ],
    );
    desk.holds(&imported, &["yes"]);
    let words = "if,any,2nd,???\nelse,roll,none,+\nNone,Yes please,A+,++\nnot,Any,A-,*\n";
    desk.holds(&desk.import("for.csv", words, ""), &["yes"]);
}

#[test]
fn no_start_of_a_sheet_causes_a_panic() {
    let sheet =
        format!("Phase 1: Å\n{EVENTS}\nGuns\nGun \\ Die,1,02-Feb\nBig,4\" (2D6),½\n,,\n{SHOOTING}");
    let shapes =
        [None, Some(playsheet_import::Shape::Table), Some(playsheet_import::Shape::Pieces)];
    for (end, shape) in (0..sheet.len()).step_by(4).zip(shapes.into_iter().cycle()) {
        let request = playsheet_import::Request { shape, ..Default::default() };
        for bytes in [&sheet.as_bytes()[..end], &sheet.as_bytes()[end..]] {
            match playsheet_import::import(bytes, &request) {
                Ok(imported) => assert!(!imported.tables.is_empty()),
                Err(refusal) => assert!(!refusal.help.is_empty()),
            }
        }
    }
}

#[test]
fn what_holds_no_table_is_refused() {
    let desk = Desk::new();
    desk.run("import missing.csv", 2).complains("no such file");
    for (contents, words) in [
        (&b"Only a sentence.\n"[..], "no table here"),
        (b"Gun,Range\n", "no row under it"),
        (b"%PDF-1.7\n", "not plain text"),
        (b"PK\x03\x04 and no more", "not a workbook"),
        (b"\xD0\xCF\x11\xE0", "save it as xlsx"),
    ] {
        desk.write("bad", contents);
        desk.run("import bad", 2).complains(words);
    }
}
