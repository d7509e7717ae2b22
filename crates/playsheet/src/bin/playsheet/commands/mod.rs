//! The commands, one to a file.

mod build;
mod check;
mod odds;
mod simulate;
mod test;

use crate::console::{Console, Refusal};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Report every error and warning in the rules
    Check(check::Check),
    /// Run the `example` blocks
    Test(test::Test),
    /// Work out the exact odds of a roll, a table, a chart, an action or the whole game
    Odds(odds::Odds),
    /// Play many games with random choices, and report how they went
    Simulate(simulate::Simulate),
    /// Write the game's engine as a Rust crate
    Build(build::Build),
}

impl Command {
    pub(crate) fn run(&self, console: &mut Console) -> Result<(), Refusal> {
        if !matches!(self, Command::Odds(_)) {
            console.without_tables()?;
        }
        match self {
            Command::Check(check) => check.run(console),
            Command::Test(test) => test.run(console),
            Command::Odds(odds) => odds.run(console)?,
            Command::Simulate(simulate) => simulate.run(console)?,
            Command::Build(build) => build.run(console)?,
        }
        Ok(())
    }
}
