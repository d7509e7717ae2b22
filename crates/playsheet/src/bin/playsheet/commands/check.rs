//! `playsheet check`.

use std::path::PathBuf;

use playsheet::internal::{Ruleset, Stamp};
use playsheet_ir::{EventRole, Program};
use playsheet_source::{Refusal, counted};
use serde::Serialize;
use serde_json::json;

use crate::console::Console;
use crate::{interrupt, watch};

#[derive(clap::Args)]
pub(crate) struct Check {
    /// The rulesets
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Check again whenever one of the files, or one that it uses, is saved
    #[arg(long)]
    watch: bool,
}

impl Check {
    pub(crate) fn run(&self, console: &mut Console) -> Result<(), Refusal> {
        if self.watch {
            return self.keep_checking(console);
        }
        self.check(console);
        Ok(())
    }

    fn keep_checking(&self, console: &mut Console) -> Result<(), Refusal> {
        if console.wants_json() {
            return Err(Refusal {
                message: "`--watch` never ends, so it has no one JSON document to give".into(),
                help: "leave out `--format json`; an editor can use `playsheet lsp`".into(),
            });
        }
        let stop = interrupt::watch();
        loop {
            let stamps = self.check(console);
            console.remark("Watching for changes. Ctrl-C stops.");
            if !watch::until_saved(&stamps, stop) {
                console.interrupted();
                return Ok(());
            }
            console.remark("\n---- Checking again ----\n");
        }
    }

    /// Gives the stamps of the files that the result depends on.
    fn check(&self, console: &mut Console) -> Vec<Stamp> {
        let (mut summaries, mut stamps) = (Vec::new(), Vec::new());
        for path in &self.files {
            let ruleset = console.load(path);
            let summary = Summary::new(path.display().to_string(), &ruleset);
            console.say(&summary.line());
            summaries.push(summary);
            stamps.extend(ruleset.stamps);
        }
        console.record(json!({ "files": summaries }));
        stamps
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
