//! `playsheet new`. The starters are whole rulesets, and are tested as such.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use playsheet::internal::is_ruleset;
use playsheet_source::Refusal;
use serde_json::json;

use crate::console::Console;
use crate::writing::create_file;

/// The line of a starter that takes the new game's name.
const UNTITLED: &str = "game \"Untitled\"";

#[derive(clap::Args)]
pub(crate) struct New {
    /// The file to write; `.rules` is added if its name lacks it
    file: PathBuf,
    /// The sort of game to start from
    #[arg(long, value_enum, default_value_t = Starter::Card)]
    from: Starter,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Starter {
    /// A deck of events, with a card table for each of two phases
    Card,
    /// Two forces, a shooting table and a chart of modifiers
    Chart,
    /// Counters on a hex map, with terrain and an odds table
    Hex,
}

impl New {
    pub(crate) fn run(&self, console: &mut Console) -> Result<(), Refusal> {
        let path = named_as_rules(&self.file)?;
        let starter = match self.from {
            Starter::Card => include_str!("../../../../starters/card.rules"),
            Starter::Chart => include_str!("../../../../starters/chart.rules"),
            Starter::Hex => include_str!("../../../../starters/hex.rules"),
        };
        let text = starter.replacen(UNTITLED, &format!("game \"{}\"", title(&path)), 1);
        let file = path.display().to_string();
        create_file(&path, &text).map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => Refusal {
                message: format!("{file} is already there"),
                help: "give another name; nothing was changed".into(),
            },
            _ => Refusal {
                message: format!("cannot write {file}: {error}"),
                help: "give a file in a folder that exists, and that you can write to".into(),
            },
        })?;
        let word = if file.contains(' ') { format!("\"{file}\"") } else { file.clone() };
        console.say(&format!("Wrote {file}. Open it in a text editor, and try:\n"));
        for command in ["check", "simulate"] {
            console.say(&format!("  playsheet {command} {word}"));
        }
        console.say(&format!("  playsheet print {word} --out sheet.html"));
        console.record(json!({ "file": file }));
        Ok(())
    }
}

fn named_as_rules(path: &Path) -> Result<PathBuf, Refusal> {
    if is_ruleset(path) {
        return Ok(path.to_owned());
    }
    if path.is_dir() || path.file_name().is_none() {
        return Err(Refusal {
            message: format!("{} is a folder", path.display()),
            help: "give the name of the file to write, such as `skirmish.rules`".into(),
        });
    }
    Ok(path.with_added_extension("rules"))
}

/// `border_war.rules` is "Border war". Marks that mean something in text are left out.
fn title(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let words = stem.split(|mark: char| !mark.is_alphanumeric() && !"'&.,!".contains(mark));
    let title = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    let mut letters = title.chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => "Untitled".into(),
    }
}
