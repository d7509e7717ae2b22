//! Plays a plan on either engine, so that the command need not know the difference.

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc;
use std::thread;
use std::time::Instant;

use playsheet_interp::Machine;
use playsheet_ir::{Value, VarId};
use playsheet_sim::{Ending, Plan, Request, STACK_BYTES, Tally, Work};
use playsheet_source::Refusal;

use crate::native::Runner;

/// More would only use up memory.
const MOST_THREADS: u64 = 1024;

/// What plays the games. The results are the same on both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Engine {
    /// The interpreter, which needs nothing else installed.
    #[default]
    Interpreted,
    /// The generated engine, compiled for this processor.
    Native,
}

/// A ruleset that is ready to be played many times, with any options.
#[derive(Debug)]
pub struct Simulator<'m> {
    machine: &'m Machine,
    runner: Option<Runner>,
}

/// How a run is carried out and watched. None of it changes the result of a game.
pub struct Control<'a> {
    /// How many threads play, or `None` for one on each core.
    pub threads: Option<NonZeroUsize>,
    /// Once this is set, the run soon returns with the games that it has finished.
    pub stop: &'a AtomicBool,
    /// Told how many of the plan's games are finished, many times a second, on the caller's thread.
    pub progress: &'a mut dyn FnMut(u64),
}

/// What came of a plan.
#[derive(Clone, Debug)]
pub struct Run {
    /// The counts, and which games they are of.
    pub tally: Tally,
    /// If the plan asked for them, the ending of each game that was played, by rising number.
    pub endings: Vec<Ending>,
    /// The time spent playing.
    pub seconds: f64,
}

impl<'m> Simulator<'m> {
    /// Makes an engine ready. If it must be compiled, `compiling` is called first, and `stop` can
    /// end the wait. Call it under [`with_deep_stack`](crate::internal::with_deep_stack).
    ///
    /// # Errors
    /// If a native engine cannot be compiled, or was not waited for.
    pub fn new(
        machine: &'m Machine,
        engine: Engine,
        stop: &AtomicBool,
        compiling: impl FnOnce(),
    ) -> Result<Self, Refusal> {
        let runner = match engine {
            Engine::Interpreted => None,
            Engine::Native => Some(Runner::new(machine.program(), stop, compiling)?),
        };
        Ok(Self { machine, runner })
    }

    /// Plays a plan. Each value is of its option's type; the other options have their defaults.
    ///
    /// # Errors
    /// If the threads, or a native engine, cannot be run.
    pub fn run(
        &self,
        options: &[(VarId, Value)],
        plan: &Plan,
        control: Control<'_>,
    ) -> Result<Run, Refusal> {
        let threads = control.threads.or_else(|| thread::available_parallelism().ok());
        let useful = plan.games.end.saturating_sub(plan.games.start).clamp(1, MOST_THREADS);
        let threads = threads.map_or(1, NonZeroUsize::get).min(useful as usize);
        let Some(runner) = &self.runner else {
            return self.interpret(options, plan, threads, control);
        };
        let options = playsheet_codegen::option_words(self.machine.program(), options);
        runner.run(&Request { options, plan: plan.clone(), threads }, control)
    }

    fn interpret(
        &self,
        options: &[(VarId, Value)],
        plan: &Plan,
        threads: usize,
        control: Control<'_>,
    ) -> Result<Run, Refusal> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES);
        let pool = pool.build().map_err(|error| Refusal {
            message: format!("{threads} threads cannot be started: {error}"),
            help: "ask for fewer with `--threads`".into(),
        })?;
        let (work, clock) = (&Work::new(plan, threads, control.stop), Instant::now());
        let (tally, endings) = pool.in_place_scope(|scope| {
            let (sender, parts) = mpsc::channel();
            for sender in vec![sender; threads] {
                scope.spawn(move |_| _ = sender.send(work.play(&self.machine.game(options))));
            }
            work.gather(&parts, control.progress)
        });
        Ok(Run { tally, endings, seconds: clock.elapsed().as_secs_f64() })
    }
}
