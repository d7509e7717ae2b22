//! How the cost of a command grows with the rules, and what a refusal costs.
//!
//! The figures are processor time and peak memory, as the system reports them for the finished
//! process. Other work on the machine can only add to them, so the least of some runs is kept.
//! A machine's speed also drifts, so growth in time is the median over pairs of runs, back to back.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use wait4::Wait4;

use super::Figure;
use super::shapes::{GROWING, REFUSED};
use crate::Result;
use crate::project::Project;

const RUNS: usize = 7;
const VERBS: [&str; 4] = ["check", "fmt", "build", "print"];
/// What ten times the size may cost.
const MOST_GROWTH: f64 = 12.0;
const REFUSAL: Cost = Cost { time: Duration::from_secs(2), bytes: 1 << 30 };

#[derive(Clone, Copy)]
struct Cost {
    time: Duration,
    bytes: u64,
}

impl Cost {
    const UNMEASURED: Self = Cost { time: Duration::MAX, bytes: u64::MAX };

    fn least(self, other: Self) -> Self {
        Cost { time: self.time.min(other.time), bytes: self.bytes.min(other.bytes) }
    }
}

/// Where the commands run.
struct Bench<'a> {
    compiler: PathBuf,
    folder: &'a Path,
    misses: Vec<String>,
}

/// Prints tables of its own, since its figures are not lists of times.
pub(super) fn scaling(project: &Project) -> Result<Vec<Figure>> {
    let folder = project.shell.create_temp_dir()?;
    let compiler = fs::canonicalize(project.compiler()?)?;
    let mut bench = Bench { compiler, folder: folder.path(), misses: Vec::new() };
    bench.growth()?;
    bench.refusals()?;
    match bench.misses.as_slice() {
        [] => Ok(Vec::new()),
        misses => Err(format!("a target was missed: {}", misses.join("; ")).into()),
    }
}

impl Bench<'_> {
    fn growth(&mut self) -> Result {
        println!("| Rules | `{}` |\n|---|---|---|---|---|", VERBS.join("` | `"));
        for (name, size, rules) in GROWING {
            let (texts, mut cells) = ([size / 10, size].map(rules), Vec::new());
            for verb in VERBS {
                let [mut small, mut large] = [Cost::UNMEASURED; 2];
                let mut ratios = Vec::new();
                for _ in 0..RUNS {
                    let pair = [self.run(verb, &texts[0], 0)?, self.run(verb, &texts[1], 0)?];
                    ratios.push(pair[1].time.div_duration_f64(pair[0].time));
                    (small, large) = (small.least(pair[0]), large.least(pair[1]));
                }
                ratios.sort_by(f64::total_cmp);
                let slower = ratios[RUNS / 2];
                let larger = large.bytes as f64 / small.bytes as f64;
                let (time, megabytes) = (large.time.as_secs_f64(), large.bytes >> 20);
                cells.push(format!("{time:.2} s, {slower:.1}×; {megabytes} MiB, {larger:.1}×"));
                if slower.max(larger) > MOST_GROWTH {
                    self.misses.push(format!("{name}, in `{verb}`"));
                }
            }
            println!("| {name}: {size} | {} |", cells.join(" | "));
        }
        Ok(())
    }

    fn refusals(&mut self) -> Result {
        println!("\n| Refused by `check` | Time | Memory |\n|---|---|---|");
        for (name, size, rules) in REFUSED {
            let (text, mut cost) = (rules(size), Cost::UNMEASURED);
            for _ in 0..RUNS {
                cost = cost.least(self.run("check", &text, 1)?);
            }
            let (time, megabytes) = (cost.time.as_secs_f64(), cost.bytes >> 20);
            println!("| {size} {name} | {time:.2} s | {megabytes} MiB |");
            if cost.time > REFUSAL.time || cost.bytes > REFUSAL.bytes {
                self.misses.push(format!("refusing {name}"));
            }
        }
        Ok(())
    }

    /// Runs a command that should exit with `code`, in a folder that holds only the rules.
    fn run(&self, verb: &str, rules: &str, code: i32) -> Result<Cost> {
        let folder = self.folder.join("run");
        fs::create_dir(&folder)?;
        fs::write(folder.join("game.rules"), rules)?;
        let mut command = Command::new(&self.compiler);
        command.args([verb, "game.rules"]).current_dir(&folder);
        match verb {
            "build" => command.args(["--out", "engine"]),
            "print" => command.args(["--out", "sheet.html"]),
            _ => &mut command,
        };
        let ended = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?.wait4()?;
        fs::remove_dir_all(&folder)?;
        if ended.status.code() != Some(code) {
            return Err(format!("{command:?} ended with {}", ended.status).into());
        }
        Ok(Cost { time: ended.rusage.utime + ended.rusage.stime, bytes: ended.rusage.maxrss })
    }
}
