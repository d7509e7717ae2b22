//! The `playsheet` command.

mod bots;
mod columns;
mod commands;
mod console;
mod csv;
mod interrupt;
mod options;
mod progress;
mod saves;
mod sitting;
mod watch;
mod writing;

use std::process::ExitCode;

use clap::Parser;
use playsheet::internal::with_deep_stack;

use crate::commands::Command;
use crate::console::{Console, Settings};

/// Check, test, lint and simulate the rules of a tabletop game, and compile them to a Rust engine
#[derive(Parser)]
#[command(version, after_help = EXIT_CODES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    settings: Settings,
}

const EXIT_CODES: &str = "\
Exit codes:
    0  All is well
    1  The ruleset has errors, or an example failed
    2  The command is wrong, or a file cannot be read or written
  130  Stopped by Ctrl-C";

fn main() -> ExitCode {
    outlive_a_full_quota();
    let Arguments { command, settings } = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(reply) => return console::reply_to_arguments(&reply),
    };
    with_deep_stack(|| {
        let mut console = Console::new(settings);
        if let Err(refusal) = command.run(&mut console) {
            console.refuse(&refusal);
        }
        console.finish()
    })
}

/// A write past `ulimit -f` would kill the process and leave its scratch file. With the signal
/// blocked, here and so in every later thread, the write fails as it does on a full disk.
fn outlive_a_full_quota() {
    #[cfg(unix)]
    {
        use nix::sys::signal::{SigSet, Signal};
        _ = SigSet::from(Signal::SIGXFSZ).thread_block();
    }
}
