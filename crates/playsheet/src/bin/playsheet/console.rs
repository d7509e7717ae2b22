//! What a command prints, and how the process ends.
//!
//! Results go to stdout and diagnostics to stderr. With `--format json` both are gathered into one
//! document on stdout. Commands give each result in both forms and never look at the format, so
//! the streams and the exit codes are decided here alone. A reader that stops listening changes
//! neither the work nor the exit code.

use std::env;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use playsheet::internal::Ruleset;
use playsheet_check::Purpose;
use playsheet_source::{Colour, Diagnostic, Located, Refusal, Sources, printable, render, shown};
use serde::Serialize;
use serde_json::{Map, Value, json};

/// The flags that every command takes.
#[derive(clap::Args, Clone, Copy)]
#[command(next_help_heading = "Options of every command")]
pub(crate) struct Settings {
    /// Print for people, as one JSON document, or (for odds and simulations) for a spreadsheet
    #[arg(long, global = true, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Treat a warning as an error
    #[arg(long, global = true)]
    deny_warnings: bool,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq, Eq)]
enum Format {
    Text,
    Json,
    Csv,
}

/// The exit codes, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Fine = 0,
    Failed = 1,
    Refused = 2,
    Interrupted = crate::interrupt::EXIT_CODE as isize,
}

/// The output of one run.
pub(crate) struct Console {
    settings: Settings,
    status: Status,
    document: Map<String, Value>,
    diagnostics: Vec<Located>,
    left_out: usize,
}

impl Console {
    pub(crate) fn new(settings: Settings) -> Self {
        Self {
            settings,
            status: Status::Fine,
            document: Map::new(),
            diagnostics: vec![],
            left_out: 0,
        }
    }

    /// Reads and checks a ruleset, and reports what is wrong with it. A denied warning takes its
    /// program away, as an error would.
    pub(crate) fn load(&mut self, path: &Path) -> Ruleset {
        self.load_with(path, Purpose::Play)
    }

    /// As [`Console::load`], for any purpose.
    pub(crate) fn load_with(&mut self, path: &Path, purpose: Purpose<'_>) -> Ruleset {
        let mut ruleset = Ruleset::load_with(path, purpose);
        self.report(&ruleset);
        if ruleset.diagnostics.iter().any(|diagnostic| self.fails(diagnostic)) {
            ruleset.program = None;
        }
        ruleset
    }

    /// Reports what is wrong with a ruleset that has been loaded.
    pub(crate) fn report(&mut self, ruleset: &Ruleset) {
        self.diagnose(&ruleset.sources, &ruleset.diagnostics);
        if ruleset.paths.is_empty() {
            self.status = Status::Refused;
        }
    }

    /// Reports the diagnostics of one ruleset.
    pub(crate) fn diagnose(&mut self, sources: &Sources, diagnostics: &[Diagnostic]) {
        if diagnostics.iter().any(|diagnostic| self.fails(diagnostic)) {
            self.fail();
        }
        match self.settings.format {
            Format::Text | Format::Csv => to_stderr(&render(sources, diagnostics, colour())),
            Format::Json => {
                let shown = shown(diagnostics);
                self.left_out += diagnostics.len() - shown.len();
                self.diagnostics.extend(shown.iter().map(|shown| Located::new(sources, shown)));
            }
        }
    }

    fn fails(&self, diagnostic: &Diagnostic) -> bool {
        diagnostic.is_error() || self.settings.deny_warnings
    }

    /// Gives a line of the result, for people.
    pub(crate) fn say(&mut self, line: &str) {
        if self.settings.format == Format::Text {
            self.print(&printable(line));
        }
    }

    /// Gives the result as rows for a spreadsheet, with the notes that have no place in them.
    pub(crate) fn tabulate(&mut self, rows: &[Vec<String>], notes: &[String]) {
        if self.settings.format == Format::Csv {
            rows.iter().for_each(|row| self.print(&printable(&crate::csv::line(row))));
            notes.iter().for_each(|note| to_stderr(&printable(&format!("{note}\n"))));
        }
    }

    /// Refuses `--format csv`, for a command that has no rows to give.
    pub(crate) fn without_tables(&self) -> Result<(), Refusal> {
        if !self.wants_csv() {
            return Ok(());
        }
        Err(Refusal {
            message: "only `odds`, `simulate` and `merge` write CSV".into(),
            help: "use `--format json`".into(),
        })
    }

    /// Whether keys will be printed, for a command whose keys cost time to work out.
    pub(crate) fn wants_json(&self) -> bool {
        self.settings.format == Format::Json
    }

    /// The same for rows.
    pub(crate) fn wants_csv(&self) -> bool {
        self.settings.format == Format::Csv
    }

    /// Gives keys of the result, for programs.
    pub(crate) fn record(&mut self, object: Value) {
        if let Value::Object(keys) = object {
            self.document.extend(keys);
        }
    }

    /// Prints a document of the command's own making as the whole result, whatever the format.
    pub(crate) fn deliver(&mut self, document: &impl Serialize) {
        #[derive(Serialize)]
        struct Whole<'a, T> {
            #[serde(flatten)]
            document: &'a T,
            diagnostics: &'a [Located],
            left_out: usize,
        }
        let whole = Whole { document, diagnostics: &self.diagnostics, left_out: self.left_out };
        let text = serde_json::to_string(&whole).expect("its keys are strings");
        self.print(&text);
        self.settings.format = Format::Text;
    }

    /// Tells a person something that is no part of the result.
    pub(crate) fn remark(&self, line: &str) {
        to_stderr(&printable(&format!("{line}\n")));
    }

    /// Says that the answer is no, where no diagnostic says so.
    pub(crate) fn fail(&mut self) {
        self.status = self.status.max(Status::Failed);
    }

    /// Counts a warning that is about no ruleset, and gives whether it fails the command.
    pub(crate) fn warned(&mut self) -> bool {
        if self.settings.deny_warnings {
            self.fail();
        }
        self.settings.deny_warnings
    }

    /// Says that the work was cut short by Ctrl-C.
    pub(crate) fn interrupted(&mut self) {
        self.status = Status::Interrupted;
    }

    /// Warns of something that has no place in the rules to point at.
    pub(crate) fn warn(&mut self, message: &str) {
        self.remark(&format!("warning: {message}"));
        self.warned();
    }

    /// Asks a person for a line, and leaves the cursor after the words.
    pub(crate) fn prompt(&mut self, words: &str) {
        self.show_at_once(&printable(words));
    }

    /// Wipes the screen and what has scrolled off it, if there is one.
    pub(crate) fn clear(&mut self) {
        if io::stdout().is_terminal() {
            self.show_at_once("\x1b[H\x1b[2J\x1b[3J");
        }
    }

    fn show_at_once(&self, text: &str) {
        if self.settings.format == Format::Text {
            // A failure will be met again, and reported, at the next line.
            _ = write!(io::stdout(), "{text}").and_then(|()| io::stdout().flush());
        }
    }

    pub(crate) fn refuse(&mut self, refusal: &Refusal) {
        self.status = Status::Refused;
        self.fail_with(refusal);
    }

    /// As [`Console::fail`], with the reason.
    pub(crate) fn fail_with(&mut self, Refusal { message, help }: &Refusal) {
        self.fail();
        self.record(json!({ "error": { "message": message, "help": help } }));
        to_stderr(&printable(&format!("error: {message}\n  help: {help}\n")));
    }

    pub(crate) fn finish(mut self) -> ExitCode {
        if self.settings.format == Format::Json {
            self.record(json!({ "diagnostics": self.diagnostics, "left_out": self.left_out }));
            let document = Value::Object(std::mem::take(&mut self.document));
            self.print(&format!("{document:#}"));
        }
        ExitCode::from(self.status as u8)
    }

    fn print(&mut self, line: &str) {
        let written = writeln!(io::stdout(), "{line}");
        if self.status != Status::Refused && is_lost(written) {
            self.status = Status::Refused;
        }
    }
}

/// Prints the help, the version, or what is wrong with the arguments.
pub(crate) fn reply_to_arguments(reply: &clap::Error) -> ExitCode {
    let written = reply.print();
    let status =
        if reply.use_stderr() || is_lost(written) { Status::Refused } else { Status::Fine };
    ExitCode::from(status as u8)
}

/// Says so if a result could not be written, unless that is because nobody was reading.
fn is_lost(written: io::Result<()>) -> bool {
    let error = written.err().filter(|error| error.kind() != ErrorKind::BrokenPipe);
    error
        .inspect(|error| to_stderr(&format!("error: cannot write the result: {error}\n")))
        .is_some()
}

fn to_stderr(text: &str) {
    // There is nowhere left to report a failure.
    _ = io::stderr().write_all(text.as_bytes());
}

fn colour() -> Colour {
    let declined = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
        || env::var_os("TERM").is_some_and(|name| name == "dumb");
    if io::stderr().is_terminal() && !declined { Colour::On } else { Colour::Off }
}
