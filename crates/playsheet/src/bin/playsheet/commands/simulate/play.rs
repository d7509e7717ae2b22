//! Plays every case of a simulation, with a progress bar, until it is done or interrupted.
//!
//! A comparison needs each game's ending under both rulesets, yet memory must not grow with the
//! number of games, and an interrupted one must still be of the same seeds on both sides. So it is
//! played in blocks, and a block that was not finished is dropped. Blocks grow until they take a
//! moment; their size changes no result.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use playsheet::internal::{Control, Engine, Run, Simulator};
use playsheet_report::balance::Ending;
use playsheet_sim::{self as sim, Plan, Tally};
use playsheet_source::Refusal;

use super::record::{Counts, Identity, Record, compared};
use super::subject::Subject;
use crate::console::Console;
use crate::interrupt;
use crate::progress::Meter;

const FIRST_BLOCK: u64 = 16;
const LARGEST_BLOCK: u64 = 1 << 20;
const BLOCK_SECONDS: f64 = 0.5;

/// Which games to play in each case, and how.
pub(super) struct Job {
    pub(super) engine: Engine,
    pub(super) threads: Option<NonZeroUsize>,
    pub(super) seed: u64,
    pub(super) games: Range<u64>,
}

impl Job {
    pub(super) fn play(
        &self,
        subjects: &[Subject],
        identity: Identity,
        console: &Console,
    ) -> Result<Record, Refusal> {
        let stop = interrupt::watch();
        let (cases, detailed) = (identity.values.len(), identity.detailed);
        let mut record = Record { identity, partial: false, seconds: 0.0, cases: Vec::new() };
        let mut engines = Vec::new();
        for subject in subjects {
            let file = &subject.rules.file;
            let compiling =
                || console.remark(&format!("Compiling {file}; the engine is kept for next time"));
            match Simulator::new(&subject.machine, self.engine, stop, compiling) {
                Ok(simulator) => engines.push((subject, simulator)),
                Err(_) if stop.load(Ordering::Relaxed) => {
                    return Ok(Record { partial: true, ..record });
                }
                Err(error) => return Err(error),
            }
        }

        let each = self.games.end - self.games.start;
        let total = each.saturating_mul((cases * subjects.len()) as u64);
        let meter = Meter::start("games");
        let mut table =
            Table { job: self, engines, detailed, stop, meter, done: 0, total, seconds: 0.0 };
        while record.cases.len() < cases && !record.partial {
            let counts = table.play_case(record.cases.len())?;
            record.partial = counts.as_ref().is_none_or(|counts| counts.tallies[0].games() < each);
            record.cases.extend(counts);
        }
        Ok(Record { seconds: table.seconds, ..record })
    }
}

/// A job under way.
struct Table<'a> {
    job: &'a Job,
    engines: Vec<(&'a Subject, Simulator<'a>)>,
    detailed: bool,
    stop: &'a AtomicBool,
    meter: Meter,
    done: u64,
    total: u64,
    seconds: f64,
}

impl Table<'_> {
    fn play_case(&mut self, case: usize) -> Result<Option<Counts>, Refusal> {
        let commands = self.engines.iter().map(|it| it.0.settings[case].command.clone()).collect();
        let Range { mut start, end } = self.job.games;
        if self.engines.len() == 1 {
            let tallies = vec![self.play(0, case, start..end)?.tally];
            return Ok(Some(Counts { tallies, commands, only: Vec::new() }));
        }
        let (mut whole, mut size) = (None::<Counts>, FIRST_BLOCK);
        while start < end || whole.is_none() {
            let block = start..end.min(start.saturating_add(size));
            let runs = [self.play(0, case, block.clone())?, self.play(1, case, block.clone())?];
            if runs.iter().any(|run| run.tally.games() < block.end - block.start) {
                break;
            }
            if runs[0].seconds + runs[1].seconds < BLOCK_SECONDS {
                size = LARGEST_BLOCK.min(size * 4);
            }
            let only = differences(&runs);
            let tallies = runs.map(|run| run.tally).into();
            let counts = Counts { tallies, commands: Vec::clone(&commands), only };
            match &mut whole {
                Some(whole) => whole.merge(&counts).expect("the blocks are parts of one run"),
                None => whole = Some(counts),
            }
            start = block.end;
        }
        Ok(whole)
    }

    fn play(&mut self, ruleset: usize, case: usize, games: Range<u64>) -> Result<Run, Refusal> {
        let (subject, simulator) = &self.engines[ruleset];
        let plan = Plan {
            bots: subject.bots.clone(),
            detailed: self.detailed,
            endings: self.engines.len() > 1,
            ..Plan::random(self.job.seed, games)
        };
        let progress = &mut |done| self.meter.show("playing", self.done + done, self.total);
        let control = Control { threads: self.job.threads, stop: self.stop, progress };
        let run = simulator.run(&subject.settings[case].options, &plan, control)?;
        self.done += run.tally.games();
        self.seconds += run.seconds;
        self.meter.show("playing", self.done, self.total);
        Ok(run)
    }
}

/// For each ending that both can have, the games that had it in one run and not in the other.
fn differences([one, other]: &[Run; 2]) -> Vec<[u64; 2]> {
    let count = |ending: &Ending| {
        let (in_one, in_other) = (test(ending, &one.tally), test(ending, &other.tally));
        let mut only = [0, 0];
        for (&a, &b) in one.endings.iter().zip(&other.endings) {
            only[0] += u64::from(in_one(a) && !in_other(b));
            only[1] += u64::from(in_other(b) && !in_one(a));
        }
        only
    };
    compared(&one.tally, &other.tally).iter().map(count).collect()
}

/// Whether a game of this tally's rules had the ending.
fn test(ending: &Ending, tally: &Tally) -> impl Fn(sim::Ending) -> bool {
    let is_named =
        |side: &sim::SideTally| matches!(ending, Ending::Won(name) if *name == side.name);
    let side = tally.sides.iter().position(is_named);
    move |game| match ending {
        Ending::Won(_) => side.is_some_and(|side| game.is_won_by(side)),
        Ending::Shared => matches!(game, sim::Ending::Won(sides) if sides.count_ones() > 1),
        Ending::Drawn => game == sim::Ending::Draw,
        Ending::Unfinished => game == sim::Ending::Unfinished,
        Ending::Fault => game == sim::Ending::Fault,
    }
}
