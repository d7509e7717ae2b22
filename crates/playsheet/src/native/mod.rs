//! `--engine native`: the generated engine, compiled for this processor and run as a program.
//!
//! `toolchain` finds Rust, `project` writes a runner around the engine, and `cache` compiles that
//! unless it has done so before. This file talks to the result.

mod cache;
mod project;
mod toolchain;

use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use playsheet_ir::Program;
use playsheet_sim::{Reply, Request, Wire};
use playsheet_source::Refusal;

use crate::simulator::{Control, Run};

/// A compiled runner.
#[derive(Debug)]
pub(crate) struct Runner(PathBuf);

impl Runner {
    pub(crate) fn new(
        program: &Program,
        stop: &AtomicBool,
        compiling: impl FnOnce(),
    ) -> Result<Self, Refusal> {
        cache::runner(program, stop, compiling).map(Self)
    }

    pub(crate) fn run(&self, request: &Request, control: Control<'_>) -> Result<Run, Refusal> {
        let failed = |reason: String| Refusal {
            message: format!("the native engine did not finish: {reason}"),
            help: format!(
                "delete `{}` to have it compiled again, or use `--engine interpreted`",
                self.0.display()
            ),
        };
        let mut command = Command::new(&self.0);
        shield_from_ctrl_c(command.stdin(Stdio::piped()).stdout(Stdio::piped()));
        let mut child = command.spawn().map_err(|error| failed(error.to_string()))?;
        let run = converse(&mut child, request, control);
        match (run, child.wait()) {
            (Ok(Some(run)), _) => Ok(run),
            (_, Ok(status)) if !status.success() => Err(failed(status.to_string())),
            (Err(error), _) | (_, Err(error)) => Err(failed(error.to_string())),
            (Ok(None), Ok(_)) => Err(failed("it gave no result".into())),
        }
    }
}

/// Both pipes are closed on return, which ends the runner whatever went wrong.
fn converse(child: &mut Child, request: &Request, control: Control<'_>) -> io::Result<Option<Run>> {
    let (Some(mut input), Some(output)) = (child.stdin.take(), child.stdout.take()) else {
        return Ok(None);
    };
    input.write_all(request.to_line().as_bytes())?;
    let (mut input, mut lines) = (Some(input), BufReader::new(output).lines());
    loop {
        input.take_if(|_| control.stop.load(Ordering::Relaxed));
        let line = lines.next().transpose()?;
        let Some(reply) = line.as_deref().and_then(Reply::from_line) else { return Ok(None) };
        if let Some((tally, endings)) = reply.result {
            let seconds = Duration::from_nanos(reply.nanoseconds as u64).as_secs_f64();
            return Ok(Some(Run { tally, endings, seconds }));
        }
        (control.progress)(reply.finished);
    }
}

/// A terminal interrupts a whole group of processes, and the runner must live to hand in its tally.
fn shield_from_ctrl_c(command: &mut Command) {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
    }
}
