//! The commands, one to a file.

mod build;
mod check;
mod completions;
mod explain;
mod fmt;
mod import;
mod lint;
mod lsp;
mod merge;
mod new;
mod odds;
mod play;
mod print;
mod replay;
mod serve;
mod simulate;
mod test;

use playsheet_ir::{DomainRole, Program};
use playsheet_source::Refusal;

use crate::console::Console;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Write a small game to start from
    New(new::New),
    /// Turn a table from a spreadsheet or a document into rules
    Import(import::Import),
    /// Line up the tables, and tidy how the rules are written
    Fmt(fmt::Fmt),
    /// Report every error and warning in the rules
    Check(check::Check),
    /// Show a wrong and a right example for the code of an error or a warning
    Explain(explain::Explain),
    /// Run the `example` blocks
    Test(test::Test),
    /// Prove which cards, phases and rows can never come into play, and show how the others do
    Lint(lint::Lint),
    /// Work out the exact odds of a roll, a table, a chart, an action or the whole game
    Odds(odds::Odds),
    /// Play many games, and report how they go
    Simulate(simulate::Simulate),
    /// Join the shards of a simulation into the answer of a single run
    Merge(merge::Merge),
    /// Play a game in the terminal, against people or bots, or as the umpire of a real table
    Play(play::Play),
    /// Play or watch a game on a table in your browser, with its charts beside it
    Serve(serve::Serve),
    /// Tell a saved game from its start
    Replay(replay::Replay),
    /// Write a play sheet, or cards, to print
    Print(print::Print),
    /// Write the game's engine as a Rust crate
    Build(build::Build),
    /// Serve an editor, by the Language Server Protocol
    Lsp(lsp::Lsp),
    /// Print a script that lets a shell complete these commands
    Completions(completions::Completions),
}

impl Command {
    pub(crate) fn run(&self, console: &mut Console) -> Result<(), Refusal> {
        if !matches!(self, Command::Odds(_) | Command::Simulate(_) | Command::Merge(_)) {
            console.without_tables()?;
        }
        match self {
            Command::New(new) => new.run(console)?,
            Command::Explain(explain) => explain.run(console)?,
            Command::Completions(completions) => completions.run(console),
            Command::Check(check) => check.run(console)?,
            Command::Test(test) => test.run(console),
            Command::Lint(lint) => lint.run(console)?,
            Command::Odds(odds) => odds.run(console)?,
            Command::Simulate(simulate) => simulate.run(console)?,
            Command::Merge(merge) => merge.run(console)?,
            Command::Play(play) => play.run(console)?,
            Command::Serve(serve) => serve.run(console)?,
            Command::Replay(replay) => replay.run(console)?,
            Command::Build(build) => build.run(console)?,
            Command::Fmt(fmt) => fmt.run(console),
            Command::Import(import) => import.run(console)?,
            Command::Lsp(lsp) => lsp.run(console)?,
            Command::Print(print) => print.run(console)?,
        }
        Ok(())
    }
}

/// The names of the sides, or of the phases.
pub(crate) fn member_names<'a>(program: &'a Program, role: &DomainRole) -> Vec<&'a str> {
    let domains = program.domains.values().filter(|domain| domain.role == *role);
    domains.flat_map(|domain| &domain.members).map(|member| member.about.name.as_str()).collect()
}
