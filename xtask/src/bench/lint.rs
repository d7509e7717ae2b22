//! How long the lint takes, beside `check` on the same file, and how much it proves.

use std::path::Path;
use std::time::Duration;

use xshell::cmd;

use super::commands::measure;
use super::{Figure, Target};
use crate::Result;
use crate::project::{POLTAVA, Project};

const RUNS: usize = 5;

pub(super) fn lint(project: &Project) -> Result<Vec<Figure>> {
    let (shell, compiler) = (&project.shell, project.compiler()?);
    let trials = project.example("lint-figures")?;
    let folder = shell.create_temp_dir()?;
    let large = folder.path().join("five_hundred.rules");
    shell.write_file(&large, cmd!(shell, "{trials} large").read()?)?;

    let mut figures = Vec::new();
    for (game, file, seconds) in [("Poltava", Path::new(POLTAVA), 2), ("500 cards", &large, 10)] {
        let limit = Target::Under(Duration::from_secs(seconds));
        for (verb, target) in [("check", Target::None), ("lint", limit)] {
            let command = cmd!(shell, "{compiler} {verb} {file}").quiet().ignore_stderr();
            let times = measure(RUNS, || Ok(()), || command.read().map(drop))?;
            figures.push(Figure { name: format!("`{verb}` on {game}"), target, times });
        }
    }
    println!("{}\n", cmd!(shell, "{trials} counts").read()?);
    Ok(figures)
}
