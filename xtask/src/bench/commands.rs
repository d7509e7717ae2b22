//! The wall-clock time of whole commands, after one run that is not counted.

use std::path::Path;
use std::time::{Duration, Instant};

use xshell::cmd;

use super::{Figure, Target};
use crate::Result;
use crate::project::{POLTAVA, Project};

pub(super) fn check(project: &Project) -> Result<Vec<Figure>> {
    let compiler = project.compiler()?;
    let command = cmd!(project.shell, "{compiler} check {POLTAVA}");
    let times = measure(51, || Ok(()), || command.read().map(drop))?;
    let target = Target::Under(Duration::from_millis(20));
    Ok(vec![Figure { name: "`check` on Poltava".into(), target, times }])
}

pub(super) fn compile(project: &Project) -> Result<Vec<Figure>> {
    let engine = project.generate(&project.compiler()?, Path::new(POLTAVA))?;
    let clean = project.cargo_on(&engine, "clean").args(["--quiet", "--package", "poltava"]);
    // An engine is generic over its dice and its log, so most of it is compiled where it is used.
    let build = project.cargo_on(&engine, "build").args(["--quiet", "--lib", "--examples"]);
    let times = measure(5, || clean.run(), || build.run())?;
    let target = Target::Under(Duration::from_secs(10));
    Ok(vec![Figure { name: "Compiling Poltava's engine".into(), target, times }])
}

pub(super) fn measure(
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
