//! `playsheet fmt`.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use playsheet::internal::Ruleset;
use playsheet_source::{Encoding, FileId, Refusal};
use playsheet_syntax::{Extent, format_file};
use serde::Serialize;
use serde_json::json;

use crate::console::Console;
use crate::writing::replace_file;

#[derive(clap::Args)]
pub(crate) struct Fmt {
    /// The files to rewrite
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write nothing, and fail if a file is not formatted
    #[arg(long)]
    check: bool,
    /// Convert the files from this encoding, such as windows-1252, to UTF-8
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
}

/// What became of one file.
#[derive(Serialize)]
struct Outcome {
    file: String,
    /// Whether it was rewritten, or with `--check` would be. `None` if it could not be formatted.
    changed: Option<bool>,
}

impl Fmt {
    pub(crate) fn run(&self, console: &mut Console) {
        let mut outcomes = Vec::new();
        for path in &self.files {
            let changed = self.format(path, console).unwrap_or_else(|refusal| {
                console.refuse(&refusal.about(path.display()));
                None
            });
            let verdict = match changed {
                None => "left as it was",
                Some(false) => "already formatted",
                Some(true) if self.check => "not formatted",
                Some(true) => "formatted",
            };
            console.say(&format!("{}: {verdict}", path.display()));
            outcomes.push(Outcome { file: path.display().to_string(), changed });
        }
        if self.check && outcomes.iter().any(|outcome| outcome.changed == Some(true)) {
            console.fail();
        }
        console.record(json!({ "files": outcomes }));
    }

    fn format(&self, path: &Path, console: &mut Console) -> Result<Option<bool>, Refusal> {
        if path.exists() && !path.is_file() {
            let help = "name the `.rules` files themselves".into();
            return Err(Refusal { message: "this is not an ordinary file".into(), help });
        }
        // The files that it uses say which words with capitals are names.
        let ruleset = Ruleset::load_as(path, self.encoding.unwrap_or_default());
        if ruleset.paths.is_empty() {
            console.report(&ruleset);
            return Ok(None);
        }
        let extent = if ruleset.program.is_some() { Extent::Whole } else { Extent::Part };
        let formatted = format_file(&ruleset.sources, FileId::default(), extent);
        let Ok(text) = formatted.map_err(|errors| console.diagnose(&ruleset.sources, &errors))
        else {
            return Ok(None);
        };
        // The bytes, since another encoding or line end is a change too.
        let changed = fs::read(path).map_err(unwritable)? != text.as_bytes();
        if changed && !self.check {
            if ruleset.stamps[0].again() != ruleset.stamps[0] {
                let message = "the file was saved while it was being formatted".into();
                return Err(Refusal { message, help: "run `playsheet fmt` again".into() });
            }
            replace_file(path, &text).map_err(unwritable)?;
        }
        Ok(Some(changed))
    }
}

fn unwritable(error: io::Error) -> Refusal {
    Refusal {
        message: format!("the file cannot be rewritten: {error}"),
        help: "make sure that you may write to the file and to its folder".into(),
    }
}
