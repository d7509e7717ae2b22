//! `cargo xtask soak`: the tests of random rulesets, on far more than `cargo xtask test` tries.

use std::collections::BTreeSet;
use std::ops::Range;
use std::thread;
use std::time::Instant;

use xshell::{Shell, cmd};

use crate::Result;
use crate::project::Project;

/// How many engines share a crate. Many more would take rustc gigabytes.
const BATCH: u64 = 50;

/// How many games each engine plays in lockstep.
const GAMES: &str = "15";

pub(crate) fn run(project: &Project, arguments: &[&str]) -> Result {
    let number = |position: usize, default: u64| {
        let parsed = arguments.get(position).map_or(Ok(default), |text| text.parse());
        parsed.ok().filter(|&number| number <= u32::MAX.into())
    };
    let (Some(count @ 1..), Some(first)) = (number(0, 1000), number(1, 0)) else {
        return Err(
            "give how many rulesets to try and the first seed, as in `soak 200 5000`".into()
        );
    };
    let (seeds, started) = (first..first + count, Instant::now());
    cmd!(project.shell, "cargo test --workspace --all-features --test suite --no-run").run()?;

    // rustc leaves a core idle for much of the time, which the other tests use.
    let (engines, others) = thread::scope(|scope| {
        let others = scope.spawn(|| test(&["suite", "random_rulesets"], seeds.clone()));
        let engines = seeds.clone().step_by(BATCH as usize).filter_map(|start| {
            let batch = start..seeds.end.min(start + BATCH);
            let failure = test(&["random_engines"], batch.clone()).err();
            let verdict = failure.as_deref().map_or("pass".into(), |why| format!("fail:\n{why}"));
            eprintln!("The engines of seeds {batch:?} {verdict}");
            failure
        });
        (engines.collect::<String>(), others.join().expect("running a command does not panic"))
    });
    let failures = match others {
        Ok(told) => {
            let lines =
                told.lines().filter(|line| line.starts_with("| ") || line.starts_with("All "));
            lines.for_each(|line| println!("{line}"));
            engines
        }
        Err(why) => {
            eprintln!("{why}");
            engines + &why
        }
    };
    if failures.is_empty() {
        println!("Seeds {seeds:?} passed in {} s.", started.elapsed().as_secs());
        return Ok(());
    }
    keep(project, &failures)
}

/// Runs some tests on some seeds, and gives what they printed, whether they passed or not.
fn test(target: &[&str], seeds: Range<u64>) -> std::result::Result<String, String> {
    let shell = Shell::new().map_err(|error| error.to_string())?;
    let command = cmd!(shell, "cargo test --quiet --workspace --all-features --test {target...}");
    let command = command
        .args(["--", "--show-output"])
        .env("PLAYSHEET_SEEDS", format!("{seeds:?}"))
        .env("PLAYSHEET_GAMES", GAMES);
    let output = command.ignore_status().output().map_err(|error| error.to_string())?;
    let mut text = String::from_utf8_lossy(&[output.stderr, output.stdout].concat()).into_owned();
    if output.status.success() {
        return Ok(text);
    }
    // The tests that passed are listed too.
    if let Some((passed, failed)) = text.find("\nsuccesses:").zip(text.find("\nfailures:")) {
        text.replace_range(passed..failed, "");
    }
    Err(text)
}

/// Writes the rulesets that some failures name, and says how to try each alone.
fn keep(project: &Project, failures: &str) -> Result {
    let seed = |after: &str| after.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok();
    let seeds: BTreeSet<u64> = failures.split("seed_").skip(1).filter_map(seed).collect();
    let (folder, named) = (project.target().join("soak"), seeds.iter().map(u64::to_string));
    cmd!(project.shell, "cargo build --quiet --workspace --all-features --example random-rules")
        .run()?;
    let writer = project.program("debug/examples", "random-rules");
    project.shell.cmd(writer).arg(&folder).args(named).quiet().run()?;
    for seed in &seeds {
        let file = folder.join(format!("seed_{seed}.rules"));
        eprintln!("{} failed; `cargo xtask soak 1 {seed}` runs it alone", file.display());
    }
    Err("the soak failed".into())
}
