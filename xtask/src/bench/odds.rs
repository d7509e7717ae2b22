//! Exact odds of dice pools, against the Python package icepool.
//!
//! Each side is a program that takes a question's name and a number of runs, and times itself, so
//! that start-up is left out. It prints its answer on one line, and the nanoseconds of each run on
//! the next.

use std::time::Duration;

use xshell::{Cmd, cmd};

use super::{Figure, Target, median};
use crate::Result;
use crate::project::Project;

/// Actions of `tests/odds/dice.rules`.
const QUESTIONS: [&str; 6] =
    ["risk_throw", "wounds", "opposed_pools", "exploding_3d6", "best_3_of_10", "best_10_of_100"];
const RUNS: &str = "21";

pub(super) fn pools(project: &Project) -> Result<Vec<Figure>> {
    let (shell, python, ours) = (
        &project.shell,
        project.python("tests/odds/requirements.txt")?,
        project.example("time-odds")?,
    );
    let compare = |question: &str| {
        let (answer, times) = report(cmd!(shell, "{ours} {question} {RUNS}"))?;
        let (expected, theirs) =
            report(cmd!(shell, "{python} tests/odds/time_icepool.py {question} {RUNS}"))?;
        if answer != expected {
            return Err(format!("{question} is {answer}, but icepool gives {expected}").into());
        }
        let target = Target::Faster { factor: 10.0, rival: "icepool", median: median(&theirs) };
        Ok(Figure { name: format!("Odds of `{question}`"), target, times })
    };
    QUESTIONS.into_iter().map(compare).collect()
}

/// One side's answer, and its times in rising order.
fn report(command: Cmd<'_>) -> Result<(String, Vec<Duration>)> {
    let output = command.read()?;
    let (answer, times) = output.split_once('\n').ok_or("a report has two lines")?;
    let times = times.split_whitespace().map(|nanos| Ok(Duration::from_nanos(nanos.parse()?)));
    let mut times = times.collect::<Result<Vec<_>>>()?;
    times.sort();
    Ok((answer.trim().to_owned(), times))
}
