//! Plays a plan on either engine, so that the command need not know the difference.

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;

use playsheet_interp::Machine;
use playsheet_ir::{Value, VarId};
use playsheet_sim::{Ending, Plan, Tally};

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

/// Why games could not be played.
#[derive(Clone, Debug)]
pub struct EngineError {
    /// What went wrong.
    pub message: String,
    /// What to do about it.
    pub help: String,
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
    ) -> Result<Self, EngineError> {
        let _ = (engine, stop, compiling);
        Ok(Self { machine })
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
    ) -> Result<Run, EngineError> {
        let _ = (self.machine, options, plan, control);
        let message = "this way of running games is not ready".into();
        Err(EngineError { message, help: "use `playsheet_sim::simulate`".into() })
    }
}
