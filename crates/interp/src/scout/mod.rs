//! Exploring for the lint, which must hear of every landmark that any use of a game would pass.
//!
//! So a scout works out what would be logged even when nothing is, follows the functions that
//! instructions call, and asks who sees each secret wherever a view could be taken. It stops at
//! prose, since nobody knows the state after that.

mod facts;
mod gaps;

use playsheet_ir::{
    Arena, EventRole, FunctionId, LandmarkId, StmtKind, Value, VarId, Visibility, any_stmt,
};

pub use self::facts::Facts;
pub use self::gaps::Gap;
use self::gaps::Gaps;
use crate::code::{Instr, Pc};
use crate::event::{Happening, Rules};
use crate::execute::{Watch, execute_pure};
use crate::game::prepare_call;
use crate::memory::Memory;
use crate::search::Explorer;
use crate::sink::Sink;
use crate::{Event, Game, Halt, Machine, Trace};

/// Runs games from fork to fork, and notes what they pass on the way.
#[derive(Debug)]
pub struct Scout {
    /// The fuel, and whether the last run stopped at prose.
    pub trace: Trace,
    /// A run stops as soon as it has passed this.
    pub goal: Option<LandmarkId>,
    /// Whether a step ended in the last run.
    pub stepped: bool,
    /// The fuel that was taken away to stop this run.
    withheld: u64,
    passed: Vec<LandmarkId>,
    is_passed: Arena<LandmarkId, bool>,
    /// The secrets for which a view can pass a landmark, with the functions that it calls.
    secrets: Vec<(VarId, FunctionId)>,
    gaps: Gaps,
}

impl Scout {
    /// A scout without fuel.
    pub fn new(machine: &Machine) -> Self {
        let program = &machine.program;
        let has_mark = |function: FunctionId| {
            any_stmt(&program.functions[function].body, |it| matches!(it.kind, StmtKind::Mark(..)))
        };
        let secrets = program.vars.iter().filter_map(|(id, var)| {
            let Visibility::Some(seers) = var.visibility else { return None };
            program.callees_first([seers]).into_iter().any(has_mark).then_some((id, seers))
        });
        Scout {
            trace: Trace::default(),
            goal: None,
            stepped: false,
            withheld: 0,
            passed: Vec::new(),
            is_passed: program.landmarks.ids().map(|_| false).collect(),
            secrets: secrets.collect(),
            gaps: Gaps::default(),
        }
    }

    /// A scout that also measures [gaps](Self::narrowed).
    pub fn measuring(machine: &Machine) -> Self {
        Scout { gaps: Gaps::new(&machine.code), ..Scout::new(machine) }
    }

    /// As [`Machine::game`]. It is never stopped, and takes no fuel.
    pub fn start<'m>(&mut self, machine: &'m Machine, options: &[(VarId, Value)]) -> Game<'m> {
        let (fuel, goal) = (std::mem::replace(&mut self.trace.fuel, u64::MAX), self.goal.take());
        let game = machine.watched_game(options, self);
        self.view(&game);
        (self.trace.fuel, self.goal) = (fuel, goal);
        game
    }

    /// As [`Game::explore`], but prose and the goal also stop it, as [`Halt::Spent`].
    pub fn explore<'m>(&mut self, game: &mut Game<'m>, log: Option<&mut Vec<Event<'m>>>) -> Halt {
        (self.trace.prose, self.stepped) = (false, false);
        let mut halt = match log {
            None => game.explore_with(self, &mut Sink::quiet()),
            Some(log) => {
                let halt = Sink::with(log, |sink| game.explore_with(self, sink));
                if let Halt::Over(outcome) = halt {
                    log.push(game.rules.event(Happening::Ended(outcome)));
                }
                halt
            }
        };
        if halt != Halt::Spent && !self.view(game) {
            halt = Halt::Spent;
        }
        self.trace.fuel += std::mem::take(&mut self.withheld);
        halt
    }

    /// Takes the landmarks that have been passed since it was last asked, each once.
    pub fn passed(&mut self) -> impl Iterator<Item = LandmarkId> {
        self.passed.iter().for_each(|&landmark| self.is_passed[landmark] = false);
        self.passed.drain(..)
    }

    /// Sets the length of the game that is about to be run. Of two games that leave the same gap,
    /// the shorter has narrowed it.
    pub fn set_length(&mut self, length: u32) {
        self.gaps.length = length;
    }

    /// Takes the gaps that have been narrowed since it was last asked.
    pub fn narrowed(&mut self) -> impl Iterator<Item = Gap> {
        self.gaps.take()
    }

    /// Does what taking a view would, and says whether the fuel lasted.
    fn view(&mut self, game: &Game<'_>) -> bool {
        let (rules, mut scratch) = (game.rules, None);
        (0..self.secrets.len()).all(|secret| {
            let (var, seers) = self.secrets[secret];
            let words = scratch.get_or_insert_with(|| game.words.clone());
            rules.0.program.cells(var).all(|indices| {
                let entry = prepare_call(rules, words, seers, &indices);
                execute_pure(rules, entry, words, self).is_ok()
            })
        })
    }

    fn stop(&mut self) {
        self.withheld += std::mem::take(&mut self.trace.fuel);
    }
}

impl Watch for Scout {
    const IS_THOROUGH: bool = true;

    #[inline(always)]
    fn allows(&mut self) -> bool {
        self.trace.allows()
    }

    #[inline(always)]
    fn note(&mut self, rules: Rules<'_>, instr: &Instr) {
        let Instr::Emit { event, .. } = *instr else { return self.trace.note(rules, instr) };
        if rules.0.program.events[event].role == EventRole::Prose {
            self.trace.prose = true;
            self.stop();
        }
    }

    #[inline]
    fn pass(&mut self, landmark: LandmarkId) {
        if !std::mem::replace(&mut self.is_passed[landmark], true) {
            self.passed.push(landmark);
        }
        if self.goal == Some(landmark) {
            self.stop();
        }
    }

    #[inline(always)]
    fn test(&mut self, after: Pc, instr: &Instr, memory: &Memory<'_>) {
        self.gaps.measure(after, instr, memory);
    }
}

impl Explorer for Scout {
    fn fuel(&mut self) -> &mut u64 {
        &mut self.trace.fuel
    }

    fn end_step(&mut self, game: &Game<'_>) {
        self.stepped = true;
        self.view(game);
    }
}
