//! `playsheet import`.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal};
use std::path::{Path, PathBuf};

use playsheet::internal::read_capped;
use playsheet_import::{Finding, Header, Imported, Made, Outcome, Request, Shape};
use playsheet_source::{Encoding, Refusal, counted};
use serde_json::{Value, json};

use crate::console::Console;
use crate::writing::create_file;

/// The most findings that a person is shown. JSON has them all.
const SHOWN: usize = 100;

#[derive(clap::Args)]
pub(crate) struct Import {
    /// A table as CSV, TSV, xlsx, ods, Markdown or plain text; `-` reads what you paste
    file: PathBuf,
    /// What to make of it, if that is not worked out rightly
    #[arg(long = "as", value_enum, value_name = "KIND")]
    shape: Option<Kind>,
    /// The name of the table or deck; by default, that of the file
    #[arg(long)]
    name: Option<String>,
    /// The worksheet to read, by name or number; by default, the first that is visible
    #[arg(long)]
    sheet: Option<String>,
    /// The encoding of a text file that is not UTF-8, such as windows-1252
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// What parts the cells of a text file: one character, `tab` or `spaces`
    #[arg(long, value_name = "MARK", value_parser = delimiter)]
    delimiter: Option<char>,
    /// The number of the row with the headings, or `none`
    #[arg(long, value_name = "ROW", value_parser = header)]
    header: Option<Header>,
    /// The column of names, by heading or letter, or `none`
    #[arg(long, value_name = "COLUMN")]
    name_column: Option<String>,
    /// The column that says how many there are of each card, or `none`
    #[arg(long, value_name = "COLUMN")]
    copies_column: Option<String>,
    /// A column with the cards' effects, or `none`; it may be given several times
    #[arg(long, value_name = "COLUMN")]
    text_column: Vec<String>,
    /// Put a card table inside this phase
    #[arg(long, value_name = "NAME")]
    phase: Option<String>,
    /// Write a card table for this deck, which your rules already declare
    #[arg(long, value_name = "NAME", conflicts_with_all = ["name", "out"])]
    deck: Option<String>,
    /// Write a new ruleset, in place of printing rules to add to one
    #[arg(long, value_name = "NEW.rules")]
    out: Option<PathBuf>,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Kind {
    Cards,
    Table,
    Modifiers,
    Pieces,
}

fn delimiter(text: &str) -> Result<char, &'static str> {
    match text {
        "tab" | "\\t" => Ok('\t'),
        "space" | "spaces" => Ok(' '),
        _ => text
            .parse()
            .ok()
            .filter(|it| !"\"\n".contains(*it))
            .ok_or("give one character, `tab` or `spaces`"),
    }
}

fn header(text: &str) -> Result<Header, &'static str> {
    match text.parse::<usize>() {
        Ok(row @ 1..) => Ok(Header::Row(row - 1)),
        Ok(0) => Ok(Header::None),
        Err(_) if text == "none" => Ok(Header::None),
        Err(_) => Err("give the number of a row, from 1, or `none`"),
    }
}

impl Import {
    pub(crate) fn run(&self, console: &mut Console) -> Result<(), Refusal> {
        let is_pasted = self.file == Path::new("-");
        let source = if is_pasted { Path::new("standard input") } else { &self.file };
        let stem = self.file.file_stem().filter(|_| !is_pasted).map(|stem| stem.to_string_lossy());
        let request = Request {
            stem: stem.as_deref(),
            shape: self.shape.map(|kind| match kind {
                Kind::Cards => Shape::Cards,
                Kind::Table => Shape::Table,
                Kind::Modifiers => Shape::Modifiers,
                Kind::Pieces => Shape::Pieces,
            }),
            name: self.name.as_deref(),
            sheet: self.sheet.as_deref(),
            encoding: self.encoding.unwrap_or_default(),
            delimiter: self.delimiter,
            header: self.header.unwrap_or_default(),
            name_column: self.name_column.as_deref(),
            copies_column: self.copies_column.as_deref(),
            text_columns: &self.text_column,
            phase: self.phase.as_deref(),
            deck: self.deck.as_deref(),
            whole_file: self.out.is_some(),
        };
        let bytes =
            self.read(is_pasted, console).map_err(|refusal| refusal.about(source.display()))?;
        let imported = playsheet_import::import(&bytes, &request)
            .map_err(|refusal| refusal.about(source.display()))?;

        let warns = imported.findings.iter().any(|finding| finding.outcome != Outcome::Read);
        let denied = warns && console.warned();
        match &self.out {
            _ if denied => {}
            Some(out) => create(out, &imported.rules)?,
            // The empty line parts the rules from those of a file that they are added to.
            None => console.say(&format!("\n{}", imported.rules.trim_end())),
        }
        if !console.wants_json() {
            self.tell(&imported, source, denied, console);
        }
        console.record(json!({
            "rules": imported.rules,
            "tables": imported.tables.iter().map(table).collect::<Value>(),
            "findings": imported.findings.iter().map(finding).collect::<Value>(),
        }));
        Ok(())
    }

    fn read(&self, is_pasted: bool, console: &Console) -> Result<Vec<u8>, Refusal> {
        if is_pasted && io::stdin().is_terminal() {
            let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
            console.remark(&format!("Paste the table, and then press {keys} on a new line."));
        }
        let read = match is_pasted {
            true => read_capped(io::stdin()),
            false => File::open(&self.file).and_then(read_capped),
        };
        read.map_err(|error| Refusal {
            message: match error.kind() {
                ErrorKind::NotFound => "there is no such file".into(),
                _ => format!("the file cannot be read: {error}"),
            },
            help: "give the path of a table, or `-` to paste one".into(),
        })
    }

    fn tell(&self, imported: &Imported, source: &Path, denied: bool, console: &Console) {
        let source = source.display();
        // If some must be left out, gaps are the last to go.
        let mut shown: Vec<_> = imported.findings.iter().collect();
        shown.sort_by_key(|finding| finding.outcome != Outcome::Gap);
        shown.truncate(SHOWN);
        shown.sort();
        for Finding { place, outcome, message } in &shown {
            let severity = if *outcome == Outcome::Read { "note" } else { "warning" };
            console.remark(&format!("{severity}: {source}, {place}: {message}"));
        }
        let more = imported.findings.len() - shown.len();
        if more > 0 {
            console.remark(&format!("and {more} more, which `--format json` lists"));
        }
        for Made { name, summary, .. } in &imported.tables {
            console.remark(&format!("{source}: read as `{name}`, {summary}"));
        }
        let gaps = imported.findings.iter().filter(|it| it.outcome == Outcome::Gap).count();
        if gaps > 0 {
            let gaps = counted(gaps, "error");
            console
                .remark(&format!("`playsheet check` will report {gaps}, and show what to write"));
        }
        if let Some(out) = self.out.as_ref().filter(|_| !denied) {
            console.remark(&format!("wrote {}", out.display()));
        }
    }
}

fn create(out: &Path, rules: &str) -> Result<(), Refusal> {
    let name = out.display();
    create_file(out, rules).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => Refusal {
            message: format!("{name} is already there"),
            help: format!("to add to it, write `>> {name}` in place of `--out {name}`"),
        },
        _ => Refusal {
            message: format!("cannot write {name}: {error}"),
            help: "give `--out` a new file in a folder that you can write to".into(),
        },
    })
}

fn table(Made { shape, name, summary }: &Made) -> Value {
    let kind = match shape {
        Shape::Cards => "cards",
        Shape::Table => "table",
        Shape::Modifiers => "modifiers",
        Shape::Pieces => "pieces",
    };
    json!({ "kind": kind, "name": name, "summary": summary })
}

fn finding(Finding { place, outcome, message }: &Finding) -> Value {
    let kind = match outcome {
        Outcome::Read => "read",
        Outcome::Unplaced => "unplaced",
        Outcome::Gap => "gap",
    };
    json!({ "kind": kind, "row": place.row + 1, "column": place.column + 1, "message": message })
}
