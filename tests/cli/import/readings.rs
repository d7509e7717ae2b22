//! Cells that could be taken in several ways: each is read as its writer meant it, or is reported.

use super::{has_lines, places, rules};
use crate::Desk;

#[test]
fn a_row_may_be_for_a_group_of_cards() {
    let desk = Desk::new();
    let cards = |rows: &str| desk.import("t.tsv", format!("Card\tEffect\n{rows}"), "");
    for spades in ["Any Spade", "All spades", "Any ♠", "Spades", "Spades (any)"] {
        let imported = cards(&format!("1-6 of Hearts\tGo on.\n{spades}\tIt rains.\n"));
        has_lines(&imported, &["| Spades | any | \"It rains.\""]);
        desk.holds(&imported, &["count(T) is 12"]);
    }
    let mixed = cards(
        "A-10 of Hearts\tGo on.\nRed face cards\tStop.\nBlack Kings\tTurn.\nAny other\tWait.\n\
         Any even Spade\tRun.\n",
    );
    has_lines(
        &mixed,
        &[
            "| Hearts, Diamonds | J-K | \"Stop.\"",
            "| Clubs, Spades | K | \"Turn.\"",
            "| any | else | \"Wait.\"",
        ],
    );
    assert_eq!(places(&mixed, "unplaced"), [(6, 1)]);
    desk.holds(&mixed, &["count(T) is 52"]);
    desk.holds(&cards("Any Heart\tGo on.\nAny Club\tStop.\n"), &["count(T) is 26"]);
    assert_eq!(places(&cards("1 of Clubs\tGo.\n2 of Clubs\tStay.\n3\tStop.\n"), "read"), [(4, 1)]);

    let apart = "Suit,Rank,Effect\nOars,1-2,Row on.\n,3,Rest.\nSails,Any,The wind rises.\n";
    desk.holds(&desk.import("t.csv", apart, ""), &["count(T) is 6"]);
}

#[test]
fn a_ditto_mark_is_the_cell_above() {
    let desk = Desk::new();
    for (mark, gap) in [("\"", "\t"), ("\"", ","), ("”", ";"), ("〃", ","), ("Ditto", "\t")] {
        let sheet = "Arm|Road|Track\nFoot|12 cm|6\"\nScouts|@|7\"\nHorse|18 cm|@\nGuns|@|@\n";
        let imported = desk.import("t.txt", sheet.replace('|', gap).replace('@', mark), "");
        desk.holds(
            &imported,
            &["t(Scouts).road is 12cm and t(Guns).road is 18cm and t(Guns).track is 7in"],
        );
        assert_eq!(places(&imported, "read"), [(3, 2), (4, 3)]);
    }
    let open = "Die\tResult\n1\t\"Charge at once.\n2\tRetire in haste by 6\"\n";
    assert!(rules(&desk.import("t.txt", open, "")).contains("| 2 |"));
}

#[test]
fn a_comma_parts_faces_or_marks_decimals() {
    let desk = Desk::new();
    for (sheet, test) in [
        ("Cover\tHit on\nOpen\t4,5\nSoft\t5,6\nHard\t6\n", "4 in t(Open) and 4 not in t(Soft)"),
        ("Armour\tLuck\nMail\t4,5,6\nHide\t1,6\nSilk\t-\n", "1 in t(Hide) and t(Silk) is empty"),
        ("Load\tWeight\nSack\t4,5\nKeg\t2,5\n", "t(Sack) is 4.5"),
    ] {
        let imported = desk.import("t.tsv", sheet, "");
        desk.holds(&imported, &[test]);
        assert_eq!(places(&imported, "read"), [(2, 2)]);
    }
}

#[test]
fn a_modifier_counts_in_groups_and_up_to_its_limit() {
    let desk = Desk::new();
    let chart = |row: &str| desk.import("t.tsv", format!("Factor\tDRM\nFlank\t+1\n{row}\n"), "");
    for (row, test) in [
        ("For every 3 casualties\t-1", "t(casualties: 2) is 0 and t(casualties: 7) is -2"),
        ("Per two ranks or part\t+1", "t(ranks: 3) is 2"),
        ("Per hit (max -3)\t-1", "t(hit: 2) is -2 and t(hit: 9) is -3"),
        ("Each gun, up to +5\t+2", "t(gun: 2) is 4 and t(gun: 3) is 5"),
        ("Every 2 guns (at most 3 times)\t+2", "t(guns: 5) is 4 and t(guns: 20) is 6"),
    ] {
        desk.holds(&chart(row), &[test]);
    }
    for row in ["Per hit (max half strength)\t-1", "Maximum total\t-3"] {
        assert_eq!(places(&chart(row), "unplaced"), [(3, 1)]);
    }
    assert_eq!(places(&chart("Supports (each)\t+1"), "read"), [(3, 1)]);
}

#[test]
fn under_and_over_leave_their_length_out() {
    let cases = [
        ("Under 10 cm,4\n10 cm or more,5", "t(9.999cm) is 4 and t(10cm) is 5"),
        ("<6in,3\n6-12in,4\nover 12in,5", "t(5.999in) is 3 and t(6in) is 4 and t(12in) is 4"),
        ("Over 20mm,5\n10-20mm,4\nBelow 10mm,3", "t(20mm) is 4 and t(10mm) is 4 and t(9mm) is 3"),
    ];
    let desk = Desk::new();
    for (rows, test) in cases {
        desk.holds(&desk.import("t.csv", format!("Range,Need\n{rows}\n"), ""), &[test]);
    }
}

#[test]
fn a_plain_code_keeps_its_name_and_its_likes_are_reported() {
    let desk = Desk::new();
    let imported = desk.import("t.csv", "Die,1:1,2:1\n1,AR,DE*\n2,Ar,DE\n", "");
    desk.holds(&imported, &["t(2, 2:1) is DE and t(1, 2:1) is DEStar and t(1, 1:1) is AR"]);
    assert_eq!(places(&imported, "read"), [(2, 3), (3, 2)]);
}

#[test]
fn the_end_columns_of_odds_may_be_open() {
    let desk = Desk::new();
    for tops in ["1-2,1-1,3-1+", "1:2 or less,1:1,3:1 or more", "≤1-2,1 to 1,≥3-1"] {
        let imported = desk.import("t.csv", format!("Die,{tops}\n1,AE,AR,DR\n2,AR,DR,DE\n"), "");
        desk.holds(&imported, &["t(1, 1:2) is AE and t(2, 3:1) is DE"]);
    }
}

#[test]
fn copies_are_always_a_number() {
    let desk = Desk::new();
    let deck = "Card,Copies\nTithe,x3\nBribe,2×\nFeast,two\nRaid,4 copies\nPlague,some\n";
    let imported = desk.import("t.csv", deck, "");
    desk.holds(&imported, &["count(T) is 12"]);
    assert_eq!(places(&imported, "unplaced"), [(6, 2)]);
}

#[test]
fn one_odd_cell_leaves_the_lengths_as_they_are() {
    let desk = Desk::new();
    for (odd, test) in [
        ("12", "Guard.pace is 12cm and Rifles.pace is 18cm"),
        ("Half", "Guard.pace is none and Rifles.pace is 18cm"),
    ] {
        let sheet = format!("Unit,Pace\nRifles,18 cm\nLegion,12cm\nGuard,{odd}\n");
        let imported = desk.import("t.csv", sheet, "");
        desk.holds(&imported, &[test]);
        assert_eq!(places(&imported, "read"), [(4, 2)]);
    }
}
