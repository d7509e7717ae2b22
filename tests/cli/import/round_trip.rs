//! Random decks, rosters and charts, saved in each format with the usual noise, print as they were typed.

use playsheet_import::{Outcome, Request, import};
use playsheet_runtime::Seeded;

use super::tables;
use super::workbooks::xlsx;

type Rows = Vec<Vec<String>>;

const NAMES: [&str; 12] = [
    "Asp",
    "Fog Bank",
    "McGuffin",
    "Tom's \"Luck\"",
    "Łucznik",
    "2nd Wind",
    "Fire & Ice",
    "If",
    "Side",
    "Mark II",
    "Yes, Sir",
    "Flag",
];
const TEXTS: [&str; 8] = [
    "Draw a card.",
    "Move 6\", then fire; or halt.",
    "+1 Card\n+2 Coins",
    "\"Halt!\" cries the guard.",
    "Pay {2} | discard # one \\ two.",
    "=SUM(A1) <script> is *only* text.",
    "Gagnez 1,5 écu.",
    "",
];
/// Each is a heading, and the cells that may stand under it. The first is never left out.
const COLUMNS: [(&str, &[&str]); 10] = [
    ("Cost", &["2", "0", "3", "12", ""]),
    ("Mana", &["1", "4", "5", "2", "X"]),
    ("Save", &["4+", "3+", "6+", ""]),
    ("Hit chance", &["25%", "5%", "100%"]),
    ("Price", &["$2", "$15", "$0"]),
    ("Upkeep (per turn)", &["3 gold", "1 gold", "10 gold"]),
    ("Pace", &["2.5", "4", "0.25", "-1"]),
    ("Type", &["Spell", "light horse", "DR", "A/B", ""]),
    ("HP", &["7", "1200", "30"]),
    ("Flavour", &["It was a dark night.", "Short", "a, b; c", ""]),
];

struct Writer(Seeded);

impl Writer {
    fn below(&mut self, count: usize) -> usize {
        self.0.below(count as u32) as usize
    }

    fn several<T: Copy>(&mut self, all: &[T], count: usize) -> Vec<T> {
        let mut left = all.to_vec();
        (0..count).map(|_| left.swap_remove(self.below(left.len()))).collect()
    }

    /// A deck, a roster or a chart, with its header.
    fn table(&mut self, form: u64) -> Rows {
        let (length, width) = (2 + self.below(7), 2 + self.below(3));
        let mut columns = self.several(&COLUMNS, width);
        let mut keys: Vec<String> =
            self.several(&NAMES, length).into_iter().map(String::from).collect();
        match form {
            0 => {
                columns.insert(0, ("Copies", &["2", "1", "0", "4"]));
                columns.push(("Effect", &TEXTS));
            }
            1 => columns.insert(0, ("Side", &["Red", "Blue"])),
            _ => keys = (1..=length).map(|it| it.to_string()).collect(),
        }
        columns.retain(|it| form != 1 || it.0 != "Flavour");
        let corner = if form == 2 { "Die" } else { "Name" };
        let mut rows = vec![
            [corner].into_iter().chain(columns.iter().map(|it| it.0)).map(String::from).collect(),
        ];
        for (at, key) in keys.into_iter().enumerate() {
            let cells = columns
                .iter()
                .map(|(_, it)| it[if at == 0 { 0 } else { self.below(it.len()) }].to_owned());
            rows.push([key].into_iter().chain(cells).collect());
        }
        rows
    }

    /// With a title, empty rows, stray spaces or decimal commas.
    fn noisy(&mut self, rows: &Rows, format: usize) -> Rows {
        let (mut rows, width) = (rows.clone(), rows[0].len());
        for cell in rows.iter_mut().flatten() {
            if format == 1 && cell.parse::<f64>().is_ok() {
                *cell = cell.replace('.', ",");
            }
            cell.push_str(["", "", " ", "\u{a0}"][self.below(4)]);
        }
        if format != 3 {
            for _ in 0..self.below(3) {
                rows.insert(2 + self.below(rows.len() - 1), vec![String::new(); width]);
            }
            let mut title = vec![String::new(); width];
            title[0] = "Second draft".into();
            rows.splice(..0, [title, vec![String::new(); width]].into_iter().take(self.below(3)));
        }
        rows
    }

    fn saved(&mut self, rows: &Rows, format: usize) -> Vec<u8> {
        let rows = self.noisy(rows, format);
        let lines = |cell: &dyn Fn(&String) -> String, gap: &str| -> Vec<String> {
            rows.iter().map(|row| row.iter().map(cell).collect::<Vec<_>>().join(gap)).collect()
        };
        let lines = match format {
            0..3 => {
                let (gap, always) = ([",", ";", "\t"][format], self.below(4) == 0);
                let is_bare = |it: &str| !(always || it.contains(gap) || it.contains(['"', '\n']));
                lines(
                    &|it| {
                        if is_bare(it) {
                            it.clone()
                        } else {
                            format!("\"{}\"", it.replace('"', "\"\""))
                        }
                    },
                    gap,
                )
            }
            3 => {
                let escaped =
                    |it: char| "\\|*<&".contains(it).then_some('\\').into_iter().chain([it]);
                let rows = lines(
                    &|it| it.chars().flat_map(escaped).collect::<String>().replace('\n', "<br>"),
                    " | ",
                );
                let mut rows: Vec<_> = rows.iter().map(|it| format!("| {it} |")).collect();
                rows.insert(1, "|:--".repeat(rows[0].matches(" | ").count() + 1) + "|");
                [vec!["## Second draft".into(), String::new()], rows].concat()
            }
            _ => return workbook(&rows),
        };
        let text = ["", "\u{feff}"][self.below(2)].to_owned() + &lines.join("\n");
        text.replace('\n', ["\n", "\r\n", "\r"][self.below(3)]).into()
    }
}

fn workbook(rows: &Rows) -> Vec<u8> {
    let cell = |row: usize, column: u8, text: &str| {
        let (at, text) = (
            format!("{}{row}", char::from(column)),
            text.replace('&', "&amp;").replace('<', "&lt;"),
        );
        match text.strip_suffix('%').map(|it| it.parse::<f64>().unwrap() / 100.0) {
            Some(share) => format!(r#"<c r="{at}" s="5"><v>{share}</v></c>"#),
            None if text.parse::<f64>().is_ok() => format!(r#"<c r="{at}"><v>{text}</v></c>"#),
            None => format!(r#"<c r="{at}" t="inlineStr"><is><t>{text}</t></is></c>"#),
        }
    };
    let cells = rows.iter().zip(1..).flat_map(|(row, number)| {
        row.iter().zip(b'B'..).map(move |(it, column)| cell(number, column, it))
    });
    xlsx(&cells.collect::<String>(), &[])
}

#[test]
fn every_cell_comes_back_from_every_format() {
    for seed in 0..150 {
        let mut writer = Writer(Seeded::new(seed));
        let rows = writer.table(seed % 3);
        for format in 0..5 {
            let bytes = writer.saved(&rows, format);
            let imported =
                import(&bytes, &Request { stem: Some("t"), ..Request::default() }).unwrap();
            let story = format!(
                "seed {seed}, format {format}:\n{}\n{imported:#?}",
                String::from_utf8_lossy(&bytes)
            );
            assert!(imported.findings.iter().all(|it| it.outcome == Outcome::Read), "{story}");
            let as_typed =
                |it: &String| if it == "–" { String::new() } else { it.replace('−', "-") };
            let printed = tables(&imported.rules).concat();
            let printed: Rows =
                printed.iter().map(|row| row.iter().map(as_typed).collect()).collect();
            assert_eq!(printed, rows, "{story}");
        }
    }
}
