//! `playsheet print`.

use std::fmt::Write;

use playsheet::internal::{Ruleset, with_deep_stack};
use playsheet_check::Purpose;
use serde_json::json;

use crate::Desk;

const RAID: &str = r#"game "Raid"
sides Hill "the Hillmen", Vale
option foggy "there is fog": Flag = no
option spears: 1..9 = 4  assumed "Nobody counted them."
kind Cover { Open "no cover", Light "light cover" }
kind Load { Light "a light load", Laden }
state alarm: 0..9 capped
field 90cm by 60cm
pieces Band {
  wounds: 0..3 capped = 0
  | name                 | side: Side | men: 1..9 | load: Load | at: Point
  | Hearth "Hearthguard" | Hill       | spears    | Light      | (10cm, 10cm)
  | Herders              | Hill       | 2         | Laden      | (20cm, 10cm)
  | Reavers              | Vale       | 6         | Laden      | (45cm, 50cm)
}
rule host(side: Side) "the host of {side}" = those b in Band where b.side is side
action march(b: Band, by: Length = 6cm) "{b} marches {by}." { b.at += (0cm, by) }
action wound(b: Band, n: 1..2 = 1) "{b} is hurt." { b.wounds += n }
action stir(n: 1..3) { alarm += n }
table save(cover: Cover, die: 1..6): -1..2 or none {
  | cover \ die | 1-4 | 5+
  | Open        | -   | -1
  | Light       | +1  | 2
}
modifiers aim(cover: Cover, far: Flag) {
  | -1 | if cover is Light and not far | "Cover"
  | +2 | if alarm < 3                  |
}
deck Night { suits Moon, Star; ranks 1-5; reshuffle when empty }
sequence { step Creep { resolve draw Night } }
phase Stealth {
  cards Night {
    | Moon | 1   | march(Hearth)
    |      | 2   | march(Hearth, 6cm)
    |      | 3   | march(each [Hearth, Herders], 3cm)
    |      | 4   | march(each random 2 of Band)
    |      | 5   | wound(each host(Vale), 2)
    | Star | 1,3 | "A dog barks." stir(2)
    |      | 2   | if foggy { alarm = 0 } else { alarm += roll 2d6 keep highest }
    |      | 4   | if not (alarm > 4 or Reavers in Band) { remove Herders }
    |      | 5   | "Everyone swaps seats."
  }
}
phase Uproar {
  begins when any a in host(Hill), b in host(Vale): distance(a, b) <= 12cm
  cards Night {
    | Moon | any | as in Stealth
    | Star | any | go to Stealth
  }
}
end when host(Vale) is empty { Hill win }
"#;

/// The words of a page, with `|` after each cell.
fn words(page: &str) -> String {
    let body = page.split_once("<body>").unwrap().1.replace("</td>", "|").replace("</th>", "|");
    body.split('<').map(|it| it.split_once('>').map_or(it, |it| it.1)).collect()
}

fn printed(rules: &str, flags: &str) -> String {
    let desk = Desk::new();
    desk.write("game.rules", rules);
    desk.run(&format!("print game.rules --out page.html {flags}"), 0);
    desk.read("page.html")
}

#[track_caller]
fn has(text: &str, wanted: &[&str]) {
    for words in wanted {
        assert!(text.contains(words), "no {words:?} in:\n{text}");
    }
}

#[test]
fn cards_read_as_sentences() {
    let text = words(&printed(RAID, ""));
    has(
        &text,
        &[
            "1–2|Hearthguard marches 6cm.|",
            "3|Each of Hearthguard and Herders marches 3cm.|",
            "4|Each of 2 random bands marches 6cm.|",
            "5|Each band in the host of Vale is hurt (number: 2).|",
            "1, 3|A dog barks. Add 2 to the alarm.|",
            "2|Add 2d6 (keep the highest) to the alarm.|",
            "4|If the alarm is at most 4 and Reavers is not in play, remove Herders from play.|",
            "5|Everyone swaps seats.|",
            "1–5|The phase changes to “Stealth”.|",
        ],
    );
    assert_eq!(text.matches("1–2|Hearthguard marches 6cm.|").count(), 2, "`as in` is spelt out");
}

/// Checks how each of some rows of a card table is printed.
#[track_caller]
fn rows_read(cases: &[(&str, &str)]) {
    let mut rules = r#"pieces Unit {
  hits: 0..9 capped = 0
  | name
  | Foot
  | Horse
}
state food: 0..20 capped
state gold: 0..20 capped
rule twice(n: 1..6) "{n} plus {n}" = n + n
action luck: 1..6 { roll d6 }
action shell(u: Unit) "{u} is hit, and then {u} is hit again." { u.hits += 2 }
action hurt(u: Unit, n: 1..6) "{u} takes {n} hits." { u.hits += n }
action storm(n: 1..6) "Every unit takes {n} hits." { hurt(each Unit, n) }
action pay(n: 1..7) "Gain {n} food and {n} gold." { food += n; gold += n }
"#
    .to_owned();
    writeln!(rules, "deck Fate {{ ranks 1-{} }}\ncards Fate {{", cases.len()).unwrap();
    (1..).zip(cases).for_each(|(rank, (row, _))| writeln!(rules, "| {rank} | {row}").unwrap());
    let text = words(&printed(&(rules + "}\n"), ""));
    (1..).zip(cases).for_each(|(rank, (_, words))| has(&text, &[&format!("{rank}|{words}|")]));
}

#[test]
fn one_roll_or_pick_is_printed_once() {
    rows_read(&[
        ("pay(roll d6)", "Roll d6, and call it N. Gain N food and N gold."),
        ("pay(1 + roll d6)", "Let N be 1 + d6. Gain N food and N gold."),
        ("pay(luck)", "Let N be the outcome of “luck”. Gain N food and N gold."),
        (
            "shell(random Unit)",
            "Let the unit be one random unit. The unit is hit, and then the unit is hit again.",
        ),
        ("hurt(each Unit, roll d6)", "Roll d6, and call it N. Each unit takes N hits."),
        ("storm(roll d6)", "Roll d6, and call it N. Every unit takes N hits."),
        ("gold += twice(roll d6)", "Add “twice” (number: d6) to the gold."),
        ("hurt(random Unit, roll d6)", "One random unit takes d6 hits."),
    ]);
}

#[test]
fn a_row_shows_where_a_loop_or_a_condition_ends() {
    rows_read(&[
        (
            "repeat 2 times { food += 1 }; gold += 1",
            "Do this 2 times: [Add 1 to the food.] Add 1 to the gold.",
        ),
        (
            "repeat 2 times { food += 1; gold += 1 }",
            "Do this 2 times: [Add 1 to the food. Add 1 to the gold.]",
        ),
        (
            "if food > 1 { food = 0 }; gold += 1",
            "If the food is more than 1: [Set the food to 0.] Add 1 to the gold.",
        ),
        (
            "if food > 1 { food = 0 } else { food = 2 }; gold += 1",
            "If the food is more than 1, set the food to 0. Otherwise: [Set the food to 2.] \
             Add 1 to the gold.",
        ),
        (
            "for u in Unit { food += 1 }; gold += 1",
            "For each unit in turn: [Add 1 to the food.] Add 1 to the gold.",
        ),
    ]);
}

#[test]
fn a_label_stands_in_for_a_test_only_if_it_says_it() {
    let rules = r#"kind Grade { Raw, Veteran }
        modifiers nerve(grade: Grade, wet: Flag) {
          | +3 | if grade is Veteran         | "Steady"
          | +1 | if grade is Raw and wet     | "Keen"
          | +2 | if grade is Veteran and wet | "Veterans"
          | -1 | if wet                      | "Rain"
        }"#;
    has(
        &words(&printed(rules, "")),
        &[
            "+3|Steady if the grade is Veteran|",
            "+1|Keen if the grade is Raw and “wet” applies|",
            "+2|Veterans only if “wet” applies|−1|Rain|",
        ],
    );
}

#[test]
fn the_sheet_has_every_part() {
    let page = printed(RAID, "");
    has(
        &words(&page),
        &[
            "1Creep Draw a card from the deck, carry it out and discard it.",
            "Begins when the distance between some band in the host of the Hillmen and some band in \
         the host of Vale is at most 12cm.",
            "When there is no band in the host of Vale, the Hillmen win.",
            "Cover|1–4|5+|No cover|–|−1|Light cover|+1|2|",
            "−1|Cover if the cover is light cover and “far” does not apply|",
            "+2|If the alarm is less than 3|",
            "1|Hearthguard|the Hillmen|4|a light load|(10cm, 10cm)|",
            "Spears Nobody counted them.",
        ],
    );
    has(&page, &["aria-label=\"The field\"", "class=\"line dashed\""]);
}

#[test]
fn options_are_printed_as_they_are_set() {
    let text = words(&printed(RAID, "--set foggy=yes --set spears=7"));
    has(&text, &["2|Set the alarm to 0.|", "Hearthguard|the Hillmen|7|", "There is fog|yes|"]);
    let desk = Desk::new();
    desk.run("print chase.rules --out page.html --set need=8", 2).complains("cannot be `8`");
    assert!(!desk.path("page.html").exists());
}

#[test]
fn one_table_of_prose_is_a_sheet() {
    let rules = "deck Fate { ranks 1-3 }\ncards Fate {\n| 1-2 | \"Rain.\"\n| 3 | \"Sun.\"\n}\n";
    assert_eq!(words(&printed(rules, "")).trim(), "gameFate1–2|Rain.|3|Sun.|");
}

#[test]
fn cards_come_with_their_copies_and_never_overflow() {
    let desk = Desk::new();
    let long = "word ".repeat(2_000);
    desk.write(
        "plot.rules",
        format!(
            "deck Plot {{\n| name | copies | cost: 0..3 | event()\n\
         | Tithe | 9 | 2 | \"Pay up.\"\n| Saga | | 0 | \"{long}\"\n}}\n"
        ),
    );
    let answer = desk.json("print plot.rules --cards --out cards.html", 0);
    assert_eq!((&answer["cards"], &answer["cut_short"]), (&json!(10), &json!(["Saga"])));
    let page = desk.read("cards.html");
    assert_eq!(page.matches("<section>").count(), 2);
    assert_eq!(words(&page).matches("TitheCost 2EventPay up.").count(), 9);
    has(&page, &["Continued on the play sheet."]);
    desk.run("print chase.rules --cards --out cards.html", 2).complains("has no deck");
}

#[test]
fn text_stays_text() {
    let rules = r#"# <script>
game "</title><script>"
sides A "<script>"
field 9cm by 9cm
place spot "<script>" = (1cm, 1cm)
kind Land { Plain, Odd "<script>" }
map hexes 3 by 1 { | hex | land: Land = Plain
  | 0101 | Odd }
deck D "<script>" { suits S "<script>"; ranks 1-2 }
phase P "<script>" { cards D { | S | any | "<script>"  assumed "<script>"
} }
"#;
    for flags in ["", "--cards"] {
        let page = printed(rules, flags);
        assert!(!page.contains("<script") && page.contains("&lt;script&gt;"), "{page}");
        assert!(!page.contains("http:") && !page.contains("https:"));
    }
}

#[test]
fn only_an_earlier_page_is_replaced() {
    let desk = Desk::new();
    desk.write("notes.html", "mine");
    desk.run("print chase.rules --out notes.html", 2).complains("give `--out` another name");
    assert_eq!(desk.read("notes.html"), "mine");
    desk.run("print chase.rules --out page.html", 0);
    desk.run("print chase.rules --out page.html", 0);
    let page = desk.read("page.html");
    desk.run("print broken.rules --out page.html", 1);
    assert_eq!(desk.read("page.html"), page);
}

#[test]
fn sentences_that_double_stay_short() {
    let mut rules = "state n: 0..9\nrule r0(x: 0..9) \"{x} or {x}\" = x\n".to_owned();
    for level in 1..40 {
        let below = format!("{{r{}(x)}}", level - 1);
        writeln!(rules, "rule r{level}(x: 0..9) \"{below} and {below}\" = x").unwrap();
    }
    writeln!(rules, "action a {{ n = {}n{} }}", "r0(".repeat(40), ")".repeat(40)).unwrap();
    assert!(printed(&rules, "").len() < 100_000);
}

#[test]
fn a_table_wider_than_the_page_keeps_every_cell() {
    let cells =
        |of: fn(u32) -> u32| (1..=90).map(|it| format!("| {} ", of(it))).collect::<String>();
    let (head, row) = (cells(|it| it), cells(|it| 1_000 + it));
    let rules =
        format!("table t(a: Flag, b: 1..90): 0..2000 {{\n| a \\ b {head}\n| any {row}\n}}\n");
    let page = printed(&rules, "");
    assert!(page.matches("<table").count() > 2);
    let text = words(&page);
    (1..=90).for_each(|it| has(&text, &[&format!("|{}|", 1_000 + it)]));
}

#[test]
fn every_sample_game_prints_without_code() {
    let desk = Desk::new();
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
    let folders = ["rules", "rules/classics", "tests/games"];
    let files = folders.iter().flat_map(|it| std::fs::read_dir(format!("{root}/{it}")).unwrap());
    for file in files
        .map(|it| it.unwrap().path())
        .filter(|it| it.extension().is_some_and(|it| it == "rules"))
    {
        crate::Run::of(desk.command("print --out page.html").arg(&file), 0);
        let text = words(&desk.read("page.html"));
        let code = ["+=", "-=", "&gt;=", "&lt;="].into_iter().find(|it| text.contains(it));
        // The test games quote the language in their comments.
        assert!(code.is_none() || file.starts_with(format!("{root}/tests")), "{file:?}: {code:?}");
    }
}

#[test]
fn a_link_is_listed_at_both_its_ends() {
    let rules = "map Shire areas {\n| name | links\n| Mill | Ford\n| Ford | Keep\n| Keep |\n}\n";
    has(&words(&printed(rules, "")), &["Mill|Ford|Ford|Mill, Keep|Keep|Ford|"]);
}

#[test]
fn a_place_in_a_card_row_gives_its_sentence() {
    let desk = Desk::new();
    desk.write("raid.rules", RAID);
    let load = || Ruleset::load_with(&desk.path("raid.rules"), Purpose::Print(&[]));
    let program = with_deep_stack(load).program.unwrap();
    let (file, sheet) = (program.about.span.file, program.sheet.unwrap());
    let at = |text| sheet.sentence_at(file, RAID.find(text).unwrap() as u32);
    assert_eq!(at("stir(2)"), Some("A dog barks. Add 2 to the alarm."));
    assert!(
        at("as in").unwrap().ends_with("\n5: Each band in the host of Vale is hurt (number: 2).")
    );
    assert_eq!(at("sequence"), None);
}
