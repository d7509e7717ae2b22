//! Ctrl-C during `playsheet simulate`.
#![cfg(unix)]

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Duration;

use serde_json::Value;

use crate::{CHASE, Desk};

/// A run that would take years, which is ended if a test fails.
pub(crate) struct Endless(pub(crate) Child);

impl Endless {
    /// Returns once it has reported progress.
    fn start(desk: &Desk, arguments: &str) -> Self {
        let mut command =
            desk.command(&format!("simulate {arguments} --games 9000000000000000 --threads 1"));
        let mut run = Self(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
        let mut lines = BufReader::new(run.0.stderr.as_mut().unwrap()).lines().map(Result::unwrap);
        assert!(lines.any(|line| line.ends_with("games: playing") && !line.starts_with('0')));
        run
    }

    pub(crate) fn signal(&self) {
        let kill = format!("kill -INT {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    fn interrupt(mut self) -> String {
        self.signal();
        let mut stdout = String::new();
        self.0.stdout.take().unwrap().read_to_string(&mut stdout).unwrap();
        assert_eq!(self.0.wait().unwrap().code(), Some(130));
        stdout
    }
}

impl Drop for Endless {
    fn drop(&mut self) {
        _ = self.0.kill();
    }
}

#[test]
fn what_was_played_is_shown_as_partial() {
    let desk = Desk::new();
    let text = Endless::start(&desk, "chase.rules --report a.html").interrupt();
    assert!(text.contains("Won by Fox") && text.contains("Partial results"), "{text}");
    assert!(desk.read("a.html").contains("Partial results"));
}

#[test]
fn a_partial_comparison_is_still_of_pairs() {
    let desk = Desk::new();
    let json = Endless::start(&desk, "chase.rules --against chase.rules --format json").interrupt();
    let document: Value = serde_json::from_str(&json).unwrap();
    assert_eq!(document["partial"], true);
    assert!(document["games"].as_u64().unwrap() > 0);
    assert_eq!(document["wins"], document["against"]["wins"]);
}

#[test]
fn an_interrupted_shard_cannot_be_merged() {
    let desk = Desk::new();
    desk.write("1.json", Endless::start(&desk, "chase.rules --shard 1/1").interrupt());
    desk.run("merge 1.json", 2).complains("1.json: shard 1/1 was interrupted");
}

#[test]
fn a_second_ctrl_c_does_not_wait() {
    // Nobody reads the result, and its title fills the pipe, so the first can never finish.
    let desk = Desk::new();
    desk.write("a.rules", CHASE.replace("Chase", &"Chase ".repeat(200_000)));
    let mut run = Endless::start(&desk, "a.rules");
    let ended = (0..600).find_map(|_| {
        run.signal();
        thread::sleep(Duration::from_millis(100));
        run.0.try_wait().unwrap()
    });
    assert_eq!(ended.and_then(|status| status.code()), Some(130));
}
