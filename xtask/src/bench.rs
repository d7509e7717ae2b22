//! `cargo xtask bench`: the figures in `docs/figures.md`, each against its target.
//!
//! Every figure is the wall-clock time of a whole command, after one run that is not counted.

use std::path::Path;
use std::time::{Duration, Instant};

use xshell::cmd;

use crate::Result;
use crate::project::{POLTAVA, Project};

struct Figure {
    name: &'static str,
    target: Duration,
    /// In rising order.
    times: Vec<Duration>,
}

pub(crate) fn run(project: &Project) -> Result {
    let compiler = project.compiler()?;
    let figures = [check(project, &compiler)?, compile(project, &compiler)?];

    println!("| Figure | Runs | Fastest | Median | Slowest | Target |");
    println!("|---|---|---|---|---|---|");
    for figure @ Figure { name, target, times } in &figures {
        let (runs, median) = (times.len(), figure.median());
        let (fastest, slowest) = (times[0], times[runs - 1]);
        println!("| {name} | {runs} | {fastest:.1?} | {median:.1?} | {slowest:.1?} | {target:?} |");
    }
    match figures.iter().find(|figure| figure.median() >= figure.target) {
        Some(missed) => Err(format!("a target was missed: {}", missed.name).into()),
        None => Ok(()),
    }
}

impl Figure {
    fn median(&self) -> Duration {
        self.times[self.times.len() / 2]
    }
}

fn check(project: &Project, compiler: &Path) -> Result<Figure> {
    let command = cmd!(project.shell, "{compiler} check {POLTAVA}");
    let times = measure(51, || Ok(()), || command.read().map(drop))?;
    Ok(Figure { name: "`check` on Poltava", target: Duration::from_millis(20), times })
}

fn compile(project: &Project, compiler: &Path) -> Result<Figure> {
    let engine = project.generate(compiler, Path::new(POLTAVA))?;
    let clean = project.cargo_on(&engine, "clean").args(["--quiet", "--package", "poltava"]);
    let build = project.cargo_on(&engine, "build").arg("--quiet");
    let times = measure(5, || clean.run(), || build.run())?;
    Ok(Figure { name: "Compiling Poltava's engine", target: Duration::from_secs(10), times })
}

fn measure(
    runs: usize,
    prepare: impl Fn() -> xshell::Result<()>,
    work: impl Fn() -> xshell::Result<()>,
) -> Result<Vec<Duration>> {
    work()?;
    let mut times = Vec::new();
    for _ in 0..runs {
        prepare()?;
        let start = Instant::now();
        work()?;
        times.push(start.elapsed());
    }
    times.sort();
    Ok(times)
}
