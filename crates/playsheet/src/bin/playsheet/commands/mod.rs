//! The commands, one to a file.

mod build;
mod check;
mod simulate;
mod test;

use crate::console::{Console, Refusal};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Report every error and warning in the rules
    Check(check::Check),
    /// Run the `example` blocks
    Test(test::Test),
    /// Play many games with random choices, and report how they went
    Simulate(simulate::Simulate),
    /// Write the game's engine as a Rust crate
    Build(build::Build),
}

impl Command {
    pub(crate) fn run(&self, console: &mut Console) -> Result<(), Refusal> {
        match self {
            Command::Check(check) => check.run(console),
            Command::Test(test) => test.run(console),
            Command::Simulate(simulate) => simulate.run(console)?,
            Command::Build(build) => build.run(console)?,
        }
        Ok(())
    }
}
