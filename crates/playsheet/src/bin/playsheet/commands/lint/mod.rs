//! `playsheet lint`.

mod subject;
mod summary;
mod why;

use std::path::PathBuf;

use playsheet_check::Purpose;
use playsheet_interp::Machine;
use playsheet_lint::{Progress, Settings};
use playsheet_session::blank_save;
use playsheet_source::Refusal;
use serde_json::{Value, json};

use crate::console::Console;
use crate::options::{Options, at_least_one};
use crate::progress::Meter;
use crate::saves;

#[derive(clap::Args)]
pub(crate) struct Lint {
    /// The ruleset
    file: PathBuf,
    /// Tell how a card, phase, step or choice comes into play, or why it cannot: 'Finale Hearts K'
    #[arg(long, value_name = "NAME")]
    why: Option<String>,
    /// Also write the game that `--why` tells to this new file, for `replay` or `serve --open`
    #[arg(long, value_name = "SAVE", requires = "why")]
    save: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
    /// Search this many times longer before calling something unknown
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = effort)]
    effort: u64,
    /// Never prove anything by trying every game
    #[arg(long)]
    no_exhaustive: bool,
}

fn effort(text: &str) -> Result<u64, &'static str> {
    const MOST: u64 = 1000;
    at_least_one(text).ok().filter(|&it| it <= MOST).ok_or("write a whole number from 1 to 1000")
}

impl Lint {
    pub(crate) fn run(&self, console: &mut Console) -> Result<(), Refusal> {
        let ruleset = console.load_with(&self.file, Purpose::Lint);
        let fingerprint = self.save.as_ref().map(|_| ruleset.fingerprint());
        let Some(program) = ruleset.program else { return Ok(()) };
        let pinned = self.options.resolve(&program)?;
        let settings = Settings { pinned, exhaustive: !self.no_exhaustive, effort: self.effort };
        let machine = Machine::new(program);
        let program = machine.program();
        // A misspelt name is refused before the wait.
        let question = self.why.as_ref().map(|name| why::find(program, name)).transpose()?;

        let mut meter = Meter::start("places");
        let mut tell = |it: Progress| meter.show(it.doing, it.decided as u64, it.total as u64);
        let report = playsheet_lint::lint(&machine, &settings, &mut tell);
        drop(meter);

        console.diagnose(&program.sources, &report.diagnostics);
        let (cards, others) = (subject::cards(&report), subject::others(program));
        let entries = |subjects: &[subject::Subject]| -> Vec<Value> {
            subjects.iter().map(|subject| subject.json(&machine, &report)).collect()
        };
        if console.wants_json() {
            console.record(json!({ "cards": entries(&cards), "others": entries(&others) }));
        }
        match question {
            Some(question) => {
                let witness = why::answer(console, &machine, &report, &question);
                if let Some((path, fingerprint)) = self.save.as_ref().zip(fingerprint) {
                    let witness = witness.ok_or_else(|| Refusal {
                        message: "there is no game to save".into(),
                        help: "only what is reached in play has one".into(),
                    })?;
                    let mut save = blank_save(program, &fingerprint, &witness.options);
                    save.steps = witness.entries(program);
                    saves::create(path, &save)?;
                }
            }
            None => {
                let file = self.file.display().to_string();
                console.say(&summary::lines(&file, program, &report, &cards, &others).join("\n"));
            }
        }
        Ok(())
    }
}
