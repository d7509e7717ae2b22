//! `--game N`: one game of a run, played again with its log.

use std::fmt::Display;
use std::path::Path;

use playsheet_runtime::{Audience, Log};
use playsheet_session::blank_save;
use playsheet_sim::{game_seed, play_with_bots, record_with_bots};
use playsheet_source::Refusal;
use serde_json::json;

use super::subject::Subject;
use crate::console::Console;
use crate::saves;

/// Prints each line as it comes, since a game that never ends has a million of them.
struct Telling<'a> {
    console: &'a mut Console,
    kept: Vec<String>,
}

impl<E: Display> Log<E> for Telling<'_> {
    fn record(&mut self, event: E, audience: Audience) {
        if !audience.in_full_log() {
            return;
        }
        if self.console.wants_json() {
            self.kept.push(event.to_string());
        } else {
            self.console.say(&format!("  {event}"));
        }
    }
}

pub(super) fn tell(subject: &Subject, seed: u64, number: u64, console: &mut Console) {
    console.say(&format!("{}: game {number} of seed {seed}\n", subject.rules.title));
    let mut game = subject.machine.game(&subject.settings[0].options);
    let mut log = Telling { console, kept: Vec::new() };
    play_with_bots(&mut game, game_seed(seed, number), &subject.bots, &mut log);
    let kept = log.kept;
    console.record(json!({ "game": number, "seed": seed.to_string(), "log": kept }));
}

pub(super) fn save(subject: &Subject, seed: u64, number: u64, path: &Path) -> Result<(), Refusal> {
    let (machine, options) = (&subject.machine, &subject.settings[0].options);
    let mut save = blank_save(machine.program(), &subject.rules.fingerprint, options);
    save.steps = record_with_bots(machine.game(options), game_seed(seed, number), &subject.bots);
    saves::create(path, &save)
}
