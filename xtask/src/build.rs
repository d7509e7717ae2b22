//! `cargo xtask build`: from the text of every ruleset to a game played on a compiled engine.

use std::path::Path;

use xshell::cmd;

use crate::Result;
use crate::project::{POLTAVA, Project};

/// The year of the battle.
const SEED: &str = "1709";

pub(crate) fn run(project: &Project, seed: Option<&str>) -> Result {
    let compiler = project.compiler()?;
    let rulesets = &project.rulesets()?;
    cmd!(project.shell, "{compiler} check --deny-warnings {rulesets...}").run()?;
    for rules in rulesets {
        project.cargo_on(&project.generate(&compiler, rules)?, "build").run()?;
    }

    let seed = seed.unwrap_or(SEED);
    let engine = project.generate(&compiler, Path::new(POLTAVA))?;
    eprintln!("\nA game of Poltava on the engine in {}, with seed {seed}:\n", engine.display());
    project.cargo_on(&engine, "run").args(["--quiet", "--example", "play", "--", seed]).run()?;
    eprintln!("\nThe compiler is {}", compiler.display());
    Ok(())
}
