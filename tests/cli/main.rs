//! The `playsheet` binary, run as its users run it.
//!
//! `crates/playsheet/Cargo.toml` declares this test, because cargo builds a binary only for the
//! tests of its own package.

mod build;
mod capitals;
mod charts;
mod check;
mod embed;
mod examples;
mod explain;
mod fmt;
mod frozen;
mod import;
mod limits;
mod lint;
mod lsp;
mod native;
mod new;
mod odds;
mod play;
mod print;
mod replay;
mod serve;
mod simulate;
mod streams;
mod turns;
mod tutorial;
mod watch;
mod whole_game;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{Command, Output};
use std::{env, fs, thread};

use serde_json::Value;
use tempfile::TempDir;

/// The Fox wins one game in three, after exactly one decision.
const CHASE: &str = r#"format 1
game "Chase"
sides Fox, Hound
option need: 1..7 = 5  assumed "A guess."
state burrow: 0..1 = 0
sequence once {
  step Run {
    ask Fox {
      Left  { burrow = 0 }
      Right { burrow = 1 }
    }
    if roll d6 >= need { Fox wins }
    Hound wins
  }
}
"#;

/// Has one error, in the 25th character of line 3.
const BROKEN: &str = "format 1\ngame \"Broken\"\nrule åbö(n: 1..3) = n + missing\n";

/// Whether a program is installed. If not, the test is to be skipped, and this says so: at once,
/// and in the list that `cargo xtask test` ends with. Where no test may be skipped, it fails.
fn has_tool(program: &str, needs: &str) -> bool {
    if Command::new(program).arg("--version").output().is_ok() {
        return true;
    }
    assert!(env::var_os("PLAYSHEET_NO_SKIPS").is_none(), "this test needs {needs}");
    let note = format!("SKIPPED {}: it needs {needs}\n", thread::current().name().unwrap());
    // Past the test harness, which would keep it quiet.
    io::stderr().write_all(note.as_bytes()).unwrap();
    if let Some(list) = env::var_os("PLAYSHEET_SKIPPED") {
        fs::File::options().append(true).open(list).unwrap().write_all(note.as_bytes()).unwrap();
    }
    false
}

/// A folder of its own to run commands in, with `chase.rules` and `broken.rules`.
struct Desk(TempDir);

/// How a command ended.
#[derive(Debug)]
struct Run {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Desk {
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        desk.write("chase.rules", CHASE);
        desk.write("broken.rules", BROKEN);
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `playsheet` with arguments that are split at spaces.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_playsheet"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command
    }

    #[track_caller]
    fn run(&self, arguments: &str, code: i32) -> Run {
        Run::of(&mut self.command(arguments), code)
    }

    /// Runs a command with these lines, separated by `/`, as its input.
    #[track_caller]
    fn typing(&self, arguments: &str, lines: &str, code: i32) -> Run {
        self.write("input", lines.replace('/', "\n") + "\n");
        Run::of(self.command(arguments).stdin(fs::File::open(self.path("input")).unwrap()), code)
    }

    #[track_caller]
    fn json(&self, arguments: &str, code: i32) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --format json"), code).stdout).unwrap()
    }
}

impl Run {
    /// Runs a command that should exit with `code`.
    #[track_caller]
    fn of(command: &mut Command, code: i32) -> Self {
        let Output { status, stdout, stderr } = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let run = Run { code: status.code(), stdout: text(stdout), stderr: text(stderr) };
        assert_eq!(run.code, Some(code), "{command:?}\n{}{}", run.stdout, run.stderr);
        run
    }

    #[track_caller]
    fn complains(&self, words: &str) {
        assert!(self.stderr.contains(words), "no {words:?} in:\n{}", self.stderr);
    }
}
