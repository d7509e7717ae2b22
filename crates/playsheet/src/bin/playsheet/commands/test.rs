//! `playsheet test`.

use std::path::PathBuf;

use serde_json::json;

use crate::console::Console;

#[derive(clap::Args)]
pub(crate) struct Test {
    /// The rulesets
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Test {
    pub(crate) fn run(&self, console: &mut Console) {
        let (mut examples, mut failed) = (Vec::new(), 0);
        for path in &self.files {
            let (file, ruleset) = (path.display().to_string(), console.load(path));
            let results = ruleset.run_examples();
            let total = results.len();
            let mut failures = Vec::new();
            for (title, result) in results {
                examples.push(json!({ "file": file, "title": title, "passed": result.is_ok() }));
                failures.extend(result.err());
            }
            console.diagnose(&ruleset.sources, &failures);
            failed += failures.len();
            let verdict = match (&ruleset.program, total) {
                (None, _) => "not run, because of the messages above".into(),
                (Some(_), 0) => "no examples".into(),
                _ => format!("{} passed, {} failed", total - failures.len(), failures.len()),
            };
            console.say(&format!("{file}: {verdict}"));
        }
        let passed = examples.len() - failed;
        console.record(json!({ "passed": passed, "failed": failed, "examples": examples }));
    }
}
