//! A game: its words, and its place in the code.
//!
//! Whenever it is handed back to a caller, every slot that no later instruction reads is 0. So two
//! games that will go on alike are equal, whatever led to them.

use std::hash::{Hash, Hasher};

use playsheet_ir::{FaultId, FunctionId, Value, VarId};
use playsheet_runtime::support::story;
use playsheet_runtime::{Budget, Log, Outcome, Turn};

use crate::code::{Ask, Instr, NO_FRAME, Pc};
use crate::event::{Happening, Rules};
use crate::execute::{Stop, execute, execute_pure};
use crate::legal::Legal;
use crate::memory::Memory;
use crate::sink::Sink;
use crate::stamina::{MAX_ACTIONS, Stamina};
use crate::{Event, Fault, Machine, Side};

/// A game on a [`Machine`]. Play it through [`playsheet_runtime::Game`].
#[derive(Clone, Debug)]
pub struct Game<'m> {
    pub(crate) rules: Rules<'m>,
    pub(crate) words: Vec<u64>,
    pub(crate) pc: Pc,
    pub(crate) turn: Option<Turn<Side, FaultId>>,
    /// Follows from the rest.
    pub(crate) legal: Legal,
    /// No part of a position.
    pub(crate) stamina: Stamina,
}

/// Where [`Game::run`] stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause<'m> {
    /// A side must decide, or the game is over.
    Turn(Turn<Side, Fault<'m>>),
    /// A step has ended.
    Boundary,
    /// Chance must answer [`Game::query`].
    Chance,
}

/// What a game was doing before a function was called in it from outside.
pub(crate) struct Suspended {
    frames: Vec<u64>,
    pc: Pc,
    turn: Option<Turn<Side, FaultId>>,
    legal: Legal,
}

impl<'m> Game<'m> {
    pub(crate) fn new(rules: Rules<'m>, words: Vec<u64>) -> Self {
        let (pc, legal) = (rules.0.entries.setup, Legal::default());
        Game { rules, words, pc, turn: None, legal, stamina: Stamina::FULL }
    }

    /// Plays to the next decision, step or chance statement, for a caller that wants to go through
    /// the outcomes of chance itself.
    pub fn run(&mut self, budget: &mut Budget, log: &mut impl Log<Event<'m>>) -> Pause<'m> {
        let stop = Sink::with(log, |sink| self.proceed(budget, sink));
        self.tidy(stop);
        match self.public_turn() {
            Some(turn) => Pause::Turn(turn),
            None if stop == Stop::Chance => Pause::Chance,
            None => Pause::Boundary,
        }
    }

    /// The machine that it runs on.
    pub fn machine(&self) -> &'m Machine {
        self.rules.0
    }

    /// The value in each cell of a variable.
    pub fn cells(&self, var: VarId) -> Vec<Value> {
        let machine = self.rules.0;
        let count = machine.program.cell_count(var) as usize;
        let types = std::iter::repeat_n(&machine.program.vars[var].ty, count);
        machine.layout.decode_each(types, self.memory().from(machine.vars[var]))
    }

    /// Stores a value of its type in a cell, which is given by its position in the variable. A
    /// decision that was waiting is offered afresh when the game is next [run](Self::run).
    ///
    /// # Panics
    /// If no function writes the variable, or the program has memos, which would be out of date.
    pub fn correct(&mut self, var: VarId, cell: usize, value: &Value) {
        let machine = self.rules.0;
        assert!(!machine.summary.is_constant(var) && machine.program.memos.is_empty());
        let words = machine.layout.encode(&machine.program.vars[var].ty, value);
        let first = machine.vars[var].index() + cell * words.len();
        self.words[first..][..words.len()].copy_from_slice(&words);
        self.reopen();
    }

    #[inline]
    pub(crate) fn memory(&self) -> Memory<'_, &[u64]> {
        Memory { words: &self.words, constants: &self.rules.0.code.constants }
    }

    pub(crate) fn public_turn(&self) -> Option<Turn<Side, Fault<'m>>> {
        self.turn.map(|turn| match turn {
            Turn::Decide(side) => Turn::Decide(side),
            Turn::Over(outcome) => Turn::Over(self.rules.outcome(outcome)),
        })
    }

    /// Runs until something stops it, and leaves dead slots as they are.
    pub(crate) fn proceed(&mut self, budget: &mut Budget, sink: &mut Sink<'_, 'm>) -> Stop {
        match self.turn {
            Some(Turn::Decide(side)) => return Stop::Ask(side),
            Some(Turn::Over(outcome)) => return Stop::Over(outcome),
            None => {}
        }
        let stop;
        (self.pc, stop) = execute(
            self.rules,
            self.pc,
            &mut self.words,
            &mut self.legal,
            budget,
            sink,
            &mut self.stamina,
        );
        match stop {
            Stop::Ask(side) => self.turn = Some(Turn::Decide(side)),
            Stop::Over(outcome) => {
                (self.pc, self.turn) = (Pc::HALT, Some(Turn::Over(outcome)));
                if self.legal.count() > MAX_ACTIONS {
                    self.stamina.spend(u64::MAX);
                }
                self.legal.clear();
                story::log_end(sink, self.rules.event(Happening::Ended(outcome)));
            }
            Stop::Chance | Stop::Boundary | Stop::Returned => {}
        }
        stop
    }

    /// Clears every slot of the frames that is dead where the game has stopped.
    pub(crate) fn tidy(&mut self, stop: Stop) {
        let code = &self.rules.0.code;
        let frame_at = |pc: u32| match code.instrs[pc as usize] {
            Instr::Ask { ask, .. } => code.asks[ask as usize].frame,
            Instr::Chance(site) => code.chances[site as usize].frame,
            Instr::Boundary { frame } | Instr::Call { frame, .. } => frame,
            _ => NO_FRAME,
        };
        let mut frame = match stop {
            Stop::Ask(_) | Stop::Chance => frame_at(self.pc.0),
            Stop::Boundary => frame_at(self.pc.0 - 1),
            Stop::Returned | Stop::Over(_) => NO_FRAME,
        };
        // Each caller's frame lies above its callee's, so one sweep upward passes them all.
        let mut swept = self.rules.0.frames;
        while let Some(paused) = code.frames.get(frame as usize) {
            for live in &paused.live {
                self.words[swept..live.start].fill(0);
                swept = live.end;
            }
            frame = frame_at((self.words[paused.link.index()] as u32).saturating_sub(1));
        }
        self.words[swept..].fill(0);
    }

    /// Sets aside whatever the game is doing, and begins a function with scalar arguments.
    pub(crate) fn enter(&mut self, function: FunctionId, args: &[i64]) -> Suspended {
        let frames = self.words[self.rules.0.frames..].to_vec();
        let entry = prepare_call(self.rules, &mut self.words, function, args);
        let pc = std::mem::replace(&mut self.pc, entry);
        self.stamina = Stamina::FULL;
        Suspended { frames, pc, turn: self.turn.take(), legal: std::mem::take(&mut self.legal) }
    }

    /// Goes back to what the game was doing, with its variables as they are now.
    pub(crate) fn leave(&mut self, suspended: Suspended) {
        self.words[self.rules.0.frames..].copy_from_slice(&suspended.frames);
        (self.pc, self.turn, self.legal) = (suspended.pc, suspended.turn, suspended.legal);
    }

    /// What a function that has just returned gave.
    pub fn result(&self, function: FunctionId) -> Option<Value> {
        let machine = self.rules.0;
        let words = &self.words[machine.functions[function].result.index()..];
        Some(machine.layout.decode(machine.program.functions[function].result.as_ref()?, words))
    }

    /// Takes back the decision that is waiting, if one is, so that its legal actions will be found
    /// again from variables that were changed from outside.
    pub(crate) fn reopen(&mut self) -> bool {
        let Some(ask) = self.waiting() else { return false };
        (self.pc, self.turn) = (ask.listing, None);
        self.legal.clear();
        true
    }

    /// The decision that is waiting.
    pub(crate) fn waiting(&self) -> Option<&'m Ask> {
        let code = &self.rules.0.code;
        match (self.turn, code.instrs[self.pc.0 as usize]) {
            (Some(_), Instr::Ask { ask, .. }) => Some(&code.asks[ask as usize]),
            _ => None,
        }
    }

    pub(crate) fn outcome(&self) -> Option<Outcome<Side, FaultId>> {
        if let Some(Turn::Over(outcome)) = self.turn { Some(outcome) } else { None }
    }
}

/// Fills a function's frame for a call from outside, and gives its first instruction.
pub(crate) fn prepare_call(
    rules: Rules<'_>,
    words: &mut [u64],
    function: FunctionId,
    args: &[i64],
) -> Pc {
    let callee = &rules.0.functions[function];
    words[callee.link.index()] = Pc::HALT.0.into();
    for (param, &arg) in callee.params.iter().zip(args) {
        words[param.index()] = arg as u64;
    }
    callee.entry
}

/// The first word of what a function gives that can neither act nor fault. It spoils the frames.
pub(crate) fn consult(
    rules: Rules<'_>,
    words: &mut [u64],
    function: FunctionId,
    args: &[i64],
) -> u64 {
    let entry = prepare_call(rules, words, function, args);
    execute_pure(rules, entry, words, &mut ()).expect("the function cannot fault");
    words[rules.0.functions[function].result.index()]
}

impl Game<'_> {
    /// Every word but those of the memos, which lie between the other variables and the frames.
    fn position(&self) -> [&[u64]; 2] {
        let Machine { program, vars, frames, .. } = self.rules.0;
        let memos = program.memos.first().map_or(*frames, |&memo| vars[memo].index());
        [&self.words[..memos], &self.words[*frames..]]
    }
}

impl Eq for Game<'_> {}

impl PartialEq for Game<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.rules, self.pc, self.turn) == (other.rules, other.pc, other.turn)
            && self.position() == other.position()
    }
}

impl Hash for Game<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.pc, self.turn, self.position()).hash(state);
    }
}
