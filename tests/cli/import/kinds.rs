//! The ways in which real sheets are misread: a file in `tests/import/` for each, and a second case.

use std::fs;

use serde_json::Value;

use super::workbooks::{cells, ods, ods_row, styled, xlsx};
use super::{places, rules, tables};
use crate::Desk;

fn sample(desk: &Desk, file: &str, flags: &str) -> Value {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/import");
    desk.import(file, fs::read(format!("{folder}/{file}")).unwrap(), flags)
}

/// The printed tables, with `|` between cells, `; ` between rows and ` // ` between tables.
fn shown(imported: &Value) -> String {
    let table =
        |rows: &Vec<Vec<String>>| rows.iter().map(|it| it.join("|")).collect::<Vec<_>>().join("; ");
    tables(rules(imported)).iter().map(table).collect::<Vec<_>>().join(" // ")
}

/// A case: a sample's name or else the text of a file, what is printed, and a test of the rules.
type Case<'c> = (&'c str, &'c str, &'c str);

#[track_caller]
fn read_rightly(cases: &[Case<'_>]) {
    let desk = Desk::new();
    for &(source, printed, test) in cases {
        let imported = match source.contains('\n') {
            true => desk.import("t.txt", source, ""),
            false => sample(&desk, source, "--name t"),
        };
        if !printed.is_empty() {
            assert_eq!(shown(&imported), printed, "{source}");
        }
        desk.holds(&imported, &[test]);
    }
}

#[test]
fn names_with_text_or_a_quantity_are_a_deck() {
    read_rightly(&[
        ("as-cards-rank.csv", "", "count(T) is 6 and count(c in T: c is Granary) is 3"),
        ("Num,Spell,Rules\n4,Gust,Push a foe.\n1,Ebb,Draw two.\n", "", "count(T) is 5"),
        ("cards-as-pieces.csv", "", "count(T) is 6"),
        ("Title,Quantity\nMoat,2\nKeep,5\n", "", "count(T) is 7"),
        ("serial-number.csv", "", "count(T) is 4 and Sun.number is 4"),
        ("#,Name,Text\n7,Ox,Pull a cart.\n8,Elk,Run away.\n", "", "count(T) is 2"),
        ("Card #,Name,Effect\n1,Ash,Burn it.\n4,Elm,Heal it.\n", "", "T is [Ash, Elm]"),
        ("Name,Amount,Frequency\nTax,200,2\nFine,50,4\nGift,9,1\n", "", "count(T) is 7"),
        (
            "Name,Qty,Effect\n1,4,Move one.\n7,2,Split it.\nSorry,1,Go home.\n",
            "",
            "count(c in T: c is N7) is 2",
        ),
        ("Name,Count (2p),Count (4p)\nFarm,8,12\nHut,3 each,12\n", "", "count(T) is 11"),
        (
            "Name,Type,Cost,Text\nAsp,Beast,1,Bite once.\nBat,,,\nCow,,,\nDoe,,,\n",
            "",
            "count(T) is 4",
        ),
        ("copies.csv", "", "count(T) is 3 and Elk not in T"),
        ("Card,Count\nAsp,0\nBat,-\nCow,2\n", "", "T is [Cow, Cow]"),
        ("Name,Text\nAsp,Bite once.\nBat,Fly off.\nAsp,Bite once.\n", "", "T is [Asp, Asp, Bat]"),
        (
            "blank-optional.csv",
            "Name|Copies|Cost|Effect; Pikeman|4|1|–; Herald|2|2|Draw a card.; Ox|3|1|–",
            "count(T) is 9",
        ),
        (
            "Name,Qty,Power,Text\nAsp,1,,Bite once.\nBat,2,3,\n",
            "",
            "Asp.power is none and Bat.power is 3",
        ),
        (
            "# Saved today\nName,Qty,Cost\n-,-,$\nAsp,2,3\nBat,1,4\n",
            "Name|Copies|Cost; Asp|2|3; Bat|1|4",
            "yes",
        ),
        ("blank-first-cell.csv", "", "count(T) is 7 and Outpost.faction is North"),
        ("Id,Card,Cost\n,Asp,X\n2,Bat,3\n3,Cow,4\n", "", "count(T) is 3 and Asp in T"),
        (
            "Suit,Rank,Name,Cost\nHearts,2,Asp,1\nClubs,9,Bat,4\n",
            "",
            "count(T) is 2 and Bat.cost is 4",
        ),
    ]);
    let desk = Desk::new();
    desk.holds(&sample(&desk, "as-cards-rank.csv", "--as cards --name t"), &["count(T) is 6"]);
    desk.run("import as-cards-rank.csv", 0).complains("3 named cards, 6 with copies from `Count`");
}

#[test]
fn a_cell_keeps_its_meaning_and_its_printed_form() {
    read_rightly(&[
        (
            "cost-in-gold.csv",
            "Name|Copies|Cost|Effect; Ambush|2|3 gold|Add 2.; Fog|3|1 gold|No fire.; Rain|3|2 gold|No fire.",
            "Fog.cost < Rain.cost and Ambush.cost is 3",
        ),
        ("Card,Price\nAsp,$2\nBat,$10\n", "Name|Price; Asp|$2; Bat|$10", "Asp.price < Bat.price"),
        ("Card,Price\nAsp,2 gp\nBat,5 sp\n", "Name|Price; Asp|2 gp; Bat|5 sp", "Asp.price is N2Gp"),
        (
            "number-label.csv",
            "Name|Copies|Cost|Effect; Spark|1|2|Deal two damage.; Blaze|1|X|Deal X damage.",
            "Spark.cost < 3 and Blaze.cost is none",
        ),
        ("Die,Loss\n1,2\n2,All\n", "Die|Loss; 1|2; 2|All", "t(1) is Number(2)"),
        (
            "suffix-lost.csv",
            "Name|Copies|Save|Players; Warden|1|4+|3+; Scout|1|5+|2+",
            "Warden.save < Scout.save",
        ),
        (
            "Details,Values\nWeapon,Reach\nBow,3\nAxe,1\n",
            "",
            "t(Bow) is 3 and count(TDetailsWeapon) is 2",
        ),
        ("Gun,HIT\nBig,25%\nSmall,5%\n", "Gun|HIT; Big|25%; Small|5%", "t(Big) is 25"),
        (
            "list-as-decimal.csv",
            "Name|Copies|Needs; Kiln|1|3,4; Forge|1|1,1,2; Quay|1|2,2; Well|1|1",
            "Kiln.needs is N3_4",
        ),
        ("Card;Faces\nAsp;3,4\nBat;1,2,6\n", "Name|Faces; Asp|3,4; Bat|1,2,6", "4 in Asp.faces"),
        (
            "Card,Pay\nAsp,($1.50)\nBat,-$3\nCow,$-\n",
            "",
            "Asp.pay is -1.5 and Bat.pay is -3 and Cow.pay is 0",
        ),
        (
            "Card,Threat\nAsp,1/4\nBat,2\nCow,1 1/2\n",
            "Name|Threat; Asp|1/4; Bat|2; Cow|1 1/2",
            "Cow.threat is 1.5",
        ),
        (
            "Terrain,Modifier\nWoods,-1\nHill,+1\nRiver,x2\n",
            "Terrain|Modifier; Woods|-1; Hill|+1; River|x2",
            "t(River) is X2",
        ),
        (
            "Item,Cost\nArmour,\nMail,9\nHide,2\nArms,\nAxe,3\nBow,4\n",
            "",
            "t(Hide).group is Armour and t(Axe).group is Arms",
        ),
        (
            "Class,Item,Cost\nLight,Hide,2\nLight,Felt,1\nHeavy,Mail,9\n",
            "",
            "t(Felt).class is Light",
        ),
        (
            "thousands.csv",
            "",
            "OldGuard.men is 1200 and OldGuard.move is 2.5 and Hussars.men is 600",
        ),
        ("Unit;Pace;Pay\nFoot;2.5;1,200\nHorse;4;900\n", "", "Foot.pay is 1200"),
        ("Card,Cost\neLeven,1\nold oak,2\n", "Name|Cost; eLeven|1; Old oak|2", "yes"),
        (
            "hex.csv",
            "Name|Side|Factors|Hex; Guards|Red|4-3-2|0304; Line|Red|3-3-2|0305; Hussars|Blue|2-1-6|1012",
            "Guards.hex is 0304",
        ),
        ("Hex,Worth\n0101,2\n0207,3\n", "Hex|Worth; 0101|2; 0207|3", "t(0207) is 3"),
    ]);
}

#[test]
fn csv_is_read_as_csv_whatever_its_cells_hold() {
    read_rightly(&[
        ("line-break.csv", "Name|Copies|Effect; Fair|1|+1 Card\n+2 Coins\n-1 Buy", "count(T) is 1"),
        (
            "| Card | Effect |\n|-|-|\n| Asp | Bite.<br>Hide. |\n",
            "Name|Effect; Asp|Bite.\nHide.",
            "yes",
        ),
        (
            "rfc3.csv",
            "Name|Effect; Fog|Choose one:\n| Move 6cm\n| Fire twice; Rain|No fire this turn.",
            "yes",
        ),
        (
            "Card,Effect\nAsp,\"|a|b|\n|-|-|\n|1|2|\"\n",
            "Name|Effect; Asp||a|b|\n|-|-|\n|1|2|",
            "yes",
        ),
        ("rfc5.csv", "", "count(T) is 2"),
        ("Card;Effect\nAsp;\"a,  b\nc,  d\ne,  f\"\n", "Name|Effect; Asp|a, b\nc, d\ne, f", "yes"),
        ("padded-csv.csv", "Name|Attack|Move; Old guard|2|3; Levy|4|–", "Levy.attack is 4"),
        (
            "Unit  ; Men ; Pace\nFoot  ; 12\nHorse ; 6   ; 3\n",
            "",
            "Foot.men is 12 and Horse.pace is 3",
        ),
    ]);
    let desk = Desk::new();
    sample(&desk, "cp1251.csv", "--encoding windows-1251");
    desk.run("import cp1251.csv", 2).complains("not in UTF-8");
    desk.write("fair.rules", rules(&sample(&desk, "line-break.csv", "")));
    desk.run("print fair.rules --cards --out cards.html", 0);
    assert!(desk.read("cards.html").contains("+1 Card<br>+2 Coins<br>-1 Buy"));
}

#[test]
fn a_grid_stays_a_grid() {
    read_rightly(&[
        (
            "codes-as-dice.csv",
            "Die|1:1|2:1|3:1; 1|–|–|D2; 2|–|D2|D3; 3|D2|D3|D4",
            "t(3, 3:1) is D4",
        ),
        ("Die,Loss\n1,D1\n2,D2\n3,D3\n", "Die|Loss; 1|D1; 2|D2; 3|D3", "t(3) is TLoss.D3"),
        (
            "crt-extra-column.md",
            "Die|1:2|1:1|2:1|Assault; 1–2|AE|AR|DR|AE; 3–4|AR|DR|DE|EX; 5–6|DR|DE|DE|DR",
            "t(3, Assault) is EX",
        ),
        ("Die,1-4,5-8,9+,Siege\n1,0,1,2,1\n2,1,2,3,3\n", "", "t(2, Siege) is 3"),
        (
            "Die,1:1,2:1+,Die\n1,AR,EX,1\n2,EX,DE,2\n",
            "Die|1:1|2:1+; 1|AR|EX; 2|EX|DE",
            "t(2, 2:1) is DE",
        ),
        ("crt-remarks.tsv", "", "t(5, 1:2) is EX and t(6, 3:1) is DE"),
        (
            "Die,1,2,3,Why\n1,0,1,2,Too weak\n2,1,2,3,\n",
            "Die|1|2|3; 1|0|1|2; 2|1|2|3",
            "t(2, 3) is 3",
        ),
    ]);
    let remarks = sample(&Desk::new(), "crt-remarks.tsv", "");
    assert_eq!(rules(&remarks).matches("# checked").count(), 6);
    assert_eq!(places(&remarks, "unplaced"), [(1, 6)]);
}

#[test]
fn keys_are_read_as_their_dice_show_them() {
    read_rightly(&[
        ("percentile.md", "", "t(60) is Fair and t(96) is Storm and t(100) is Storm"),
        ("d10,Gold\n1-5,1\n6-9,2\n0,3\n", "", "t(10) is 3"),
        ("zero-based-die.md", "", "t(0) is Calm and t(99) is Gale"),
        ("d10,Event\n0-4,The wind drops.\n5-9,The wind rises.\n", "", "yes"),
        ("d66.md", "", "t(16).port is Gulls and t(21).road is Mud and count(TDie) is 36"),
        ("Roll,Find\n11-24,Rope\n31-44,Lamp\n", "", "t(31) is Lamp and count(TDie) is 16"),
        ("folded.md", "Row|Result; 1|Bold; 2|Calm; 3|Keen; 4|Meek; 5|Rash; 6|Sly", "t(5) is Rash"),
        (
            "d4,Tool,d4,Tool\n1,Awl,2,Axe\n3,Saw,4,Hoe\n",
            "D4|Tool; 1|Awl; 2|Axe; 3|Saw; 4|Hoe",
            "t(3) is Saw",
        ),
        (
            "d2,Hair,d2,Eyes\n1,Red,1,Grey\n2,Fair,2,Blue\n",
            "",
            "hair(2) is Fair and eyes(1) is Grey",
        ),
        ("Tool,d4\nAwl,1-3\nAxe,4\n", "", "t(2) is Awl"),
        (
            "Rope,5,Trap,20\nLamp,9,Tent,30\nNet,4,Oar,2\nMap,7,Pot,1\n",
            "",
            "t(Tent) is 30 and t(Net) is 4",
        ),
        (
            "Case,Modifier\nUphill,+1\nMud,-1\nFog,-2\nNight,-2\nFlank,+2\nWounds,-1 to -3\n",
            "",
            "t(Wounds) is N1To3",
        ),
        (
            "Item,Rings,Item,Price\nRope,2,Mule,25\nLamp,1,Cart,9\n",
            "",
            "t(Mule) is 25 and t(Lamp) is 1",
        ),
        ("sideways.md", "", "t(2) is Angry and t(7) is Unsure and t(12) is Glad"),
        ("Roll,1-2,3-6\nGold,0,5\nFood,2,1\n", "", "t(4).gold is 5 and t(1).food is 2"),
        ("levels-as-modifiers.md", "", "t(3).bonus is 3 and t(4).features is ExtraStrike"),
        (
            "Folk,Bonus,Gift\nElf,+1,Sight\nOrc,+2,Rage\n",
            "",
            "t(Orc).bonus is 2 and t(Elf).gift is Sight",
        ),
        (
            "Card,Event\nAce of Spades,Death comes.\nAny other,Nothing comes.\n",
            "",
            "count(T) is 52",
        ),
        ("spelt-ranks.md", "", "count(T) is 10 and count(c in T: c.rank is 9) is 2"),
        (
            "Card,Effect\nThree Of Spades,Dig in.\nFour Of Spades,Dig out.\n",
            "",
            "count(c in T: c.rank is 4) is 1",
        ),
    ]);
}

#[test]
fn a_page_is_read_table_by_table() {
    let page = "# Camp\nSome words, with a | in them.\n\n**Food**\n\nd2 | Meal\n-- | --\n1 | *Stew*\n2 | `Oats`[^1]\n\n\
                ## Fuel\n| d2 | Wood |\n|--|--|\n| 1 | ~~Elm~~ Ash |\n| 2 | [Oak](oak.md) | damp |\n";
    read_rightly(&[
        (
            "| d2 | Bow |\n|-|-|\n| 1 | <span id=\"s\"></span>Short |\n| 2 | Long <fire> |\n",
            "D2|Bow; 1|Short; 2|Long <fire>",
            "yes",
        ),
        (
            "## Sky\n|Name|Type|\n|-|-|\n|Asp|a|\n\n## Sky type\n|Name|Qty|\n|-|-|\n|Bat|2|\n",
            "",
            "count(SkyType_2) is 2",
        ),
        (
            "|Card|Effect|\n|-|-|\n|Zap|Deal 2*X, then 3*Y.|\n",
            "Name|Effect; Zap|Deal 2*X, then 3*Y.",
            "yes",
        ),
        ("md-inline.md", "D4|Trade; 1|Cooper; 2|Tanner; 3|Mason; 4|Dyer", "t(3) is Mason"),
        (page, "", "food(1) is Stew and food(2) is Oats and fuel(1) is Ash and fuel(2) is Oak"),
    ]);
    let desk = Desk::new();
    assert!(rules(&desk.import("camp.md", page, "")).contains("# damp"));
    desk.holds(
        &desk.import("camp.md", page, "--name-column Wood"),
        &["Oak in Fuel and food(1) is Stew"],
    );
    desk.run("import camp.md --name-column Coal", 2).complains("no column `Coal`");
    let imported = sample(&desk, "md-page.md", "");
    let names: Vec<_> =
        imported["tables"].as_array().unwrap().iter().map(|it| &it["name"]).collect();
    assert_eq!(names, ["weather", "night"]);
    desk.holds(&imported, &["yes"]);
}

#[test]
fn a_workbook_is_read_as_it_is_shown() {
    read_rightly(&[
        ("percent.xlsx", "Weapon|Hit chance; Musket|25%; Rifle|50%; Gun|100%", "t(Gun) is 100"),
        (
            "odds.xlsx",
            "Die|1:2|1:1.5|1:1|2:1|3:1; 1|AE|AE|AR|EX|DR; 2|AE|AR|EX|DR|DE",
            "t(2, 2:3) is AR",
        ),
        ("rich.xlsx", "Name|Strength; Guard|4; Line|5; Light Horse|2", "Guard.strength is 4"),
        ("hiddensheet.xlsx", "Name|Strength; Guard|5; Line|3", "yes"),
        ("chartfirst.xlsx", "Name|Strength; Guard|5; Line|3", "yes"),
        ("hiddenrow.xlsx", "Name|Strength; Guard|5; Line|3", "yes"),
        ("textbox.ods", "Name|Note; Guard|Elite; Line|Regular", "yes"),
        ("formula.xlsx", "", "Militia.cost is 2 and Guard.cost is none"),
    ]);
    let desk = Desk::new();
    assert_eq!(places(&sample(&desk, "hiddenrow.xlsx", ""), "unplaced"), [(3, 1)]);
    sample(&desk, "formula.xlsx", "");
    desk.run("import formula.xlsx", 0).complains("`=B2*2` has no stored value");

    let sheet = cells("A1=Unit;B1=Pay;C1=Hex;D1=Men;A2=Foot;A3=Horse;D3=7")
        + &[
            ("B2", 2, "2.5"),
            ("B3", 2, "1200"),
            ("C2", 3, "304"),
            ("C3", 3, "1012"),
            ("D2", 4, "9"),
        ]
        .map(styled)
        .concat();
    let book = desk.import("pay.xlsx", xlsx(&sheet, &[]), "");
    assert_eq!(shown(&book), "Name|Pay|Hex|Men; Foot|$2.50|0304|–; Horse|$1,200.00|1012|7");
    desk.holds(&book, &["Foot.pay is 2.5 and Horse.pay is 1200"]);

    let raised = r#"4<text:span text:style-name="up">a</text:span>"#;
    let rows = [
        r#"<table:table-column table:number-columns-repeated="2"/><table:table-column table:visibility="collapse"/>"#.into(),
        ods_row("", &[("", "Unit"), ("", "Men"), ("", "Secret")]),
        ods_row("", &[("", "Foot"), ("", raised), ("", "1")]),
        ods_row(r#"table:visibility="filter""#, &[("", "Guns"), ("", "9")]),
        ods_row("", &[("", "Horse"), (r#"office:value-type="float" office:value="2.6""#, "3")]),
    ];
    let book = desk.import("men.ods", ods(&rows.concat()), "");
    assert_eq!(shown(&book), "Name|Men; Foot|4; Horse|3");
    assert_eq!(places(&book, "unplaced"), [(1, 3), (3, 1)]);
}

#[test]
fn the_writer_has_the_last_word() {
    let desk = Desk::new();
    let sheet = "Made for Kim/2026\nKey/Label/N/Words/More\na/Asp/1/Bite/Hide\nb/Bat/2/Fly/Hang\n";
    let flags = "--delimiter / --header 2 --name-column label --copies-column C --text-column Words --text-column E";
    let deck = desk.import("t.txt", sheet, flags);
    desk.holds(&deck, &["T is [Asp, Bat, Bat]"]);
    assert!(rules(&deck).contains("words() | more()"), "{}", rules(&deck));
    desk.run("import t.txt --delimiter / --name-column Title", 2).complains("`Label`");
    desk.run("import t.txt --delimiter / --header 9", 2).complains("row 9 has no cells");

    let list = "Name,Qty\nAsp,2\nBat,3\n";
    for (flags, test) in [
        ("--copies-column none --as cards", "count(T) is 2 and Bat.qty is 3"),
        ("--as pieces", "removed(T) is empty and Asp.qty is 2"),
        ("--as table", "t(Bat) is 3"),
        ("--as modifiers", "t(asp: yes, bat: yes) is 5"),
        ("--as cards --header none --copies-column none", "count(T) is 3"),
    ] {
        desk.holds(&desk.import("t.csv", list, flags), &[test]);
    }
    for table in [
        "d66,Wound\n11-36,Dead and gone.\n41-66,Back next week.\n",
        "Level,XP,Gift\n1,0,Sight\n2,\"2,700\",Rage\n",
    ] {
        desk.holds(&desk.import("t.csv", table, "--as cards"), &["count(T) is 2"]);
    }
    desk.holds(&desk.import("t.txt", "The Fool\nThe Tower\n", "--as cards"), &["count(T) is 2"]);
}
