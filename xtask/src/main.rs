//! Internal to Playsheet: the project's own commands, one to a file.
//!
//! They drive cargo and the `playsheet` binary as a user would, and link to none of the compiler.

mod bench;
mod build;
mod dist;
mod docs;
mod fuzz;
mod installs;
mod lint;
mod project;
mod soak;
mod test;
mod vscode;

use std::env;
use std::process::ExitCode;

use crate::project::Project;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "\
Usage: cargo xtask COMMAND

Commands:
  build [SEED]    Check every ruleset, compile its engine, and play a game of Poltava
  test [ARG]...   Run every test; the arguments go to `cargo test`
  soak [N] [SEED] Test N random rulesets, 1000 by default, starting at a seed
  lint            Lint every ruleset, and fail on any warning
  docs [--check]  Write docs/lints.md, or only check that it is up to date
  fuzz SECONDS [READER]
                  Fuzz `check`, `fmt`, `import` or `saves`, or each in turn
  dist            Make an archive of the binary, its completions, the manual and the licences
  installs        Install from git, from the packages and from the archive, and try each
  vscode          Check the VS Code extension, and package it as target/playsheet.vsix
  bench [PART]    Measure against the targets: `check`, `compile`, `odds`, `lint`, `playouts`, `scaling`, or all of them";

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let result = match arguments[..] {
        ["build"] => run(|project| build::run(project, None)),
        ["build", seed] if seed.parse::<u64>().is_ok() => {
            run(|project| build::run(project, Some(seed)))
        }
        ["test", ref rest @ ..] => run(|project| test::run(project, rest)),
        ["soak", ref rest @ ..] if rest.len() <= 2 => run(|project| soak::run(project, rest)),
        ["lint"] => run(lint::run),
        ["docs"] => run(|project| docs::run(project, false)),
        ["docs", "--check"] => run(|project| docs::run(project, true)),
        ["fuzz", seconds] if seconds.parse::<u32>().is_ok() => {
            run(|project| fuzz::run(project, &fuzz::READERS, seconds))
        }
        ["fuzz", seconds, reader]
            if seconds.parse::<u32>().is_ok() && fuzz::READERS.contains(&reader) =>
        {
            run(|project| fuzz::run(project, &[reader], seconds))
        }
        ["dist"] => run(|project| dist::run(project).map(drop)),
        ["installs"] => run(installs::run),
        ["vscode"] => run(vscode::run),
        ["bench"] => run(|project| bench::run(project, None)),
        ["bench", part] if bench::has_part(part) => run(|project| bench::run(project, Some(part))),
        ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    result
        .inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run(command: impl FnOnce(&Project) -> Result) -> Result {
    command(&Project::open()?)
}
