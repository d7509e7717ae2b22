//! `playsheet check`.

use std::path::PathBuf;

use playsheet::internal::Ruleset;
use playsheet_ir::{EventRole, Program};
use playsheet_source::counted;
use serde::Serialize;
use serde_json::json;

use crate::console::Console;

#[derive(clap::Args)]
pub(crate) struct Check {
    /// The rulesets
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Check {
    pub(crate) fn run(&self, console: &mut Console) {
        let mut summaries = Vec::new();
        for path in &self.files {
            let summary = Summary::new(path.display().to_string(), &console.load(path));
            console.say(&summary.line());
            summaries.push(summary);
        }
        console.record(json!({ "files": summaries }));
    }
}

/// What was found in one ruleset. Rows and assumptions are counted only if it can be used.
#[derive(Serialize)]
struct Summary {
    file: String,
    errors: usize,
    warnings: usize,
    prose_rows: Option<usize>,
    assumptions: Option<usize>,
}

impl Summary {
    fn new(file: String, Ruleset { diagnostics, program, .. }: &Ruleset) -> Self {
        let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
        Self {
            file,
            errors,
            warnings: diagnostics.len() - errors,
            prose_rows: program.as_ref().map(prose_rows),
            assumptions: program.as_ref().map(|program| program.assumptions.len()),
        }
    }

    fn line(&self) -> String {
        let counts = [
            Some(if self.errors == 0 { "no errors".into() } else { counted(self.errors, "error") }),
            (self.warnings > 0).then(|| counted(self.warnings, "warning")),
            self.prose_rows.map(|count| counted(count, "prose row")),
            self.assumptions.map(|count| counted(count, "assumption")),
        ];
        format!("{}: {}", self.file, counts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}

fn prose_rows(program: &Program) -> usize {
    program.events.values().filter(|event| event.role == EventRole::Prose).count()
}
