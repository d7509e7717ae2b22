//! `playsheet simulate`.

use std::path::PathBuf;
use std::time::Instant;

use playsheet_interp::Machine;
use playsheet_ir::{DomainRole, Program};
use playsheet_sim::{Plan, Tally};
use playsheet_source::counted;
use serde_json::{Map, Value, json};
use unicode_width::UnicodeWidthStr;

use super::member_names;
use crate::console::{Console, Refusal};
use crate::options::{self, Options, at_least_one};

#[derive(clap::Args)]
pub(crate) struct Simulate {
    /// The ruleset
    file: PathBuf,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = at_least_one)]
    games: u64,
    /// The same rules, options and seed always give the same games
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    options: Options,
}

impl Simulate {
    pub(crate) fn run(&self, console: &mut Console) -> Result<(), Refusal> {
        let Some(program) = console.program(&self.file) else { return Ok(()) };
        let settings = self.options.resolve(&program)?;
        let machine = Machine::new(program);
        let (program, start) = (machine.program(), machine.game(&settings));

        let clock = Instant::now();
        let tally = playsheet_sim::simulate(&start, &Plan::random(self.seed, 0..self.games));
        let report = Report {
            seconds: clock.elapsed().as_secs_f64(),
            seed: self.seed,
            options: options::in_force(program, &settings),
            sides: member_names(program, &DomainRole::Sides),
            phases: member_names(program, &DomainRole::Phases),
            program,
            tally,
        };
        console.say(&report.lines().join("\n"));
        console.record(report.json());
        Ok(())
    }
}

struct Report<'a> {
    program: &'a Program,
    seed: u64,
    options: Vec<(&'a str, String)>,
    sides: Vec<&'a str>,
    phases: Vec<&'a str>,
    tally: Tally,
    seconds: f64,
}

impl Report<'_> {
    fn json(&self) -> Value {
        let tally = &self.tally;
        let faults = tally.faults.iter().map(|count| {
            let message = &count.message;
            json!({ "message": message, "games": count.games, "first_game": count.first_game })
        });
        json!({
            "games": tally.games(),
            "seed": self.seed.to_string(),
            "options": object(self.options.iter().cloned()),
            "wins": object(self.sides.iter().copied().zip(tally.sides.iter().map(|side| side.wins))),
            "shared_wins": tally.shared,
            "draws": tally.draws,
            "unfinished": tally.unfinished,
            "faults": tally.faulted(),
            "fault_details": faults.collect::<Vec<_>>(),
            "mean_decisions": tally.mean_decisions(),
            "mean_steps": tally.mean_steps(),
            "mean_scores": object(self.sides.iter().copied().zip(tally.mean_scores())),
            "phases": object(self.phases.iter().copied().zip(tally.phases.iter().map(|phase| phase.games))),
            "with_prose": tally.with_prose,
            "seconds": self.seconds,
        })
    }

    fn lines(&self) -> Vec<String> {
        let (title, tally) = (&self.program.about.name, &self.tally);
        let (games, seed) = (counted(tally.games() as usize, "game"), self.seed);
        let mut lines = vec![format!("{title}: {games} of random choices, seed {seed}")];
        lines.extend(self.options.iter().map(|(name, value)| format!("  {name} = {value}")));

        let winners = self.sides.iter().map(|side| format!("Won by {side}"));
        let mut results: Vec<_> = winners.zip(tally.sides.iter().map(|side| side.wins)).collect();
        results.extend((tally.shared > 0).then(|| ("Shared wins".into(), tally.shared)));
        // With nobody to draw against, a game that is not won is lost.
        results.push((if tally.sides.len() == 1 { "Lost" } else { "Drawn" }.into(), tally.draws));
        results.push(("Unfinished".into(), tally.unfinished));
        results.push(("Ended by a fault".into(), tally.faulted()));
        let phases = self.phases.iter().zip(&tally.phases);
        let phases = phases.map(|(name, phase)| ((*name).into(), self.share(phase.games)));
        let lengths = [("Decisions", tally.mean_decisions()), ("Steps", tally.mean_steps())];
        let lengths = lengths.map(|(name, mean)| (name.into(), format!("{mean:.1}")));
        let scores = self.sides.iter().zip(tally.mean_scores());
        let scores = scores.map(|(side, mean)| (format!("Score of {side}"), format!("{mean:.2}")));

        let results = results.into_iter().map(|(result, games)| (result, self.share(games)));
        lines.extend(sections(&[
            ("Results", results.collect()),
            ("Phases reached", phases.collect()),
            ("An average game", lengths.into_iter().chain(scores).collect()),
        ]));
        let notes = self.notes();
        lines.extend((!notes.is_empty()).then(String::new).into_iter().chain(notes));
        lines
    }

    fn share(&self, games: u64) -> String {
        format!("{games} {:>6.1}%", games as f64 * 100.0 / self.tally.games() as f64)
    }

    /// What a reader must know before trusting the figures.
    fn notes(&self) -> Vec<String> {
        let games = |count| counted(count as usize, "game");
        let faults = self.tally.faults.iter();
        let mut notes: Vec<_> = faults
            .map(|count| format!("A fault ended {}: {}", games(count.games), count.message))
            .collect();
        if self.program.sequence.is_none() {
            notes.push("The rules have no `sequence`, so no game gets past its set-up.".into());
        }
        if self.tally.with_prose > 0 {
            let games = games(self.tally.with_prose);
            notes.push(format!("{games} came to a prose row, which changes nothing here."));
        }
        notes
    }
}

fn object<'a>(entries: impl Iterator<Item = (&'a str, impl Into<Value>)>) -> Map<String, Value> {
    entries.map(|(key, value)| (key.to_owned(), value.into())).collect()
}

/// Titled tables of names and figures. An empty one is left out.
fn sections(sections: &[(&str, Vec<(String, String)>)]) -> Vec<String> {
    let mut lines = Vec::new();
    for (title, rows) in sections.iter().filter(|(_, rows)| !rows.is_empty()) {
        let width = |(name, figure): &(String, String)| name.width() + figure.len();
        let widest = rows.iter().map(width).max().unwrap_or_default();
        lines.extend([String::new(), (*title).to_owned()]);
        for row @ (name, figure) in rows {
            lines.push(format!("  {name}  {}{figure}", " ".repeat(widest - width(row))));
        }
    }
    lines
}
