//! What a search through every outcome needs of a game.
//!
//! A search ignores the game's budget and keeps no log, but must not hang. So it pays for each
//! instruction, and a loop that waits for nothing is caught by Brent's method: the game is compared,
//! at each tick, with a copy that is renewed ever less often.

use std::ops::Range;

use playsheet_ir::{EventRole, FaultId, FunctionId, Span, Value, VarId};
use playsheet_runtime::{Budget, Outcome};

use crate::code::{Instr, Offer, Pc};
use crate::event::Rules;
use crate::execute::{Stop, Watch, execute};
use crate::game::prepare_call;
use crate::legal::Args;
use crate::sink::Sink;
use crate::stamina::{MAX_ACTIONS, OPERATION_COST, Stamina};
use crate::{Game, Side};

/// Most runs reach a pause within so many ticks, and are never copied or compared.
const UNWATCHED_TICKS: u64 = 32;
/// What a `reach` costs besides the calls that it makes.
const REACH_COST_PER_SPACE: u64 = 32;

/// Where [`Game::explore`] stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// Chance must answer [`Game::query`].
    Chance,
    /// One of [`Game::moves`] must be made.
    Decision,
    /// The function that was [called](Game::call) has returned.
    Returned,
    /// The game has ended.
    Over(Outcome<Side, FaultId>),
    /// It is in a loop that it can never leave.
    Endless,
    /// The fuel ran out. The game is of no further use.
    Spent,
}

/// What exploring may cost, and what it has passed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Trace {
    /// How many more instructions may run.
    pub fuel: u64,
    /// Whether prose was passed.
    pub prose: bool,
}

impl Watch for Trace {
    #[inline(always)]
    fn allows(&mut self) -> bool {
        self.fuel = self.fuel.saturating_sub(1);
        self.fuel > 0
    }

    #[inline(always)]
    fn note(&mut self, Rules(machine): Rules<'_>, instr: &Instr) {
        let cost = match *instr {
            Instr::JumpQuiet(after) => {
                if let Instr::Emit { event, .. } = machine.code.instrs[after.0 as usize - 1] {
                    self.prose |= machine.program.events[event].role == EventRole::Prose;
                }
                1
            }
            Instr::Reach(site) => {
                let map = machine.code.reaches[site as usize].map;
                REACH_COST_PER_SPACE * machine.maps[map].spaces() as u64
            }
            _ => OPERATION_COST,
        };
        self.fuel = self.fuel.saturating_sub(cost);
    }
}

/// A watch that pays for what it explores.
pub(crate) trait Explorer: Watch {
    fn fuel(&mut self) -> &mut u64;

    /// Hears that a step has ended.
    fn end_step(&mut self, _: &Game<'_>) {}
}

impl Explorer for Trace {
    fn fuel(&mut self) -> &mut u64 {
        &mut self.fuel
    }
}

/// A legal action that needs no checking.
#[derive(Debug)]
pub struct Move<'a>(&'a Offer, Args);

impl<'m> Game<'m> {
    /// Drops whatever the game is doing, and begins a function without parameters.
    pub fn call(&mut self, function: FunctionId) {
        let entry = prepare_call(self.rules, &mut self.words, function, &[]);
        self.jump(entry);
    }

    /// Runs until there is more than one way on, or none. At a fork, dead slots are cleared.
    pub fn explore(&mut self, trace: &mut Trace) -> Halt {
        self.explore_with(trace, &mut Sink::quiet())
    }

    pub(crate) fn explore_with(
        &mut self,
        watch: &mut impl Explorer,
        sink: &mut Sink<'_, 'm>,
    ) -> Halt {
        let mut budget = Budget::new(UNWATCHED_TICKS, UNWATCHED_TICKS);
        let (mut ticks, mut seen) = (0_u64, (Pc::HALT, Vec::new()));
        loop {
            let Game { rules, pc, words, legal, .. } = self;
            let stop;
            (*pc, stop) = execute(*rules, *pc, words, legal, &mut budget, sink, watch);
            if legal.count() > MAX_ACTIONS {
                *watch.fuel() = 0;
            }
            let fork = match stop {
                Stop::Chance => Halt::Chance,
                Stop::Ask(_) => Halt::Decision,
                Stop::Boundary => {
                    watch.end_step(self);
                    continue;
                }
                Stop::Returned => return Halt::Returned,
                Stop::Over(Outcome::Unfinished) if *watch.fuel() == 0 => return Halt::Spent,
                Stop::Over(Outcome::Unfinished) if self.has_just_ticked() => {
                    if (self.pc, &self.words) == (seen.0, &seen.1) {
                        return Halt::Endless;
                    }
                    ticks += 1;
                    if ticks.is_power_of_two() {
                        seen = (self.pc, self.words.clone());
                    }
                    let cost = OPERATION_COST + self.words.len() as u64 / 8;
                    *watch.fuel() = watch.fuel().saturating_sub(cost);
                    continue;
                }
                Stop::Over(outcome) => return Halt::Over(outcome),
            };
            self.tidy(stop);
            return fork;
        }
    }

    /// The legal actions, where exploring stopped at a decision.
    pub fn moves(&self) -> impl Iterator<Item = Move<'_>> {
        let runs = self.legal.runs(&self.rules.0.code);
        runs.flat_map(|run| run.each().map(move |args| Move(run.offer, args)))
    }

    /// How many of the [moves](Self::moves) each offer has, leaving out those that have none.
    pub fn offers(&self) -> impl Iterator<Item = usize> {
        let mut runs = self.legal.runs(&self.rules.0.code).peekable();
        std::iter::from_fn(move || {
            let first = runs.next()?;
            let rest =
                std::iter::from_fn(|| runs.next_if(|run| run.offer.choice == first.offer.choice));
            Some(first.count + rest.map(|run| run.count).sum::<usize>())
        })
    }

    /// The side that has the [moves](Self::moves).
    pub fn decider(&self) -> Option<Side> {
        let run = self.legal.runs(&self.rules.0.code).next()?;
        Some(Side::new(self.memory().get(run.offer.side)))
    }

    /// A number for the statement at which exploring stopped.
    pub fn site(&self) -> u32 {
        self.pc.0
    }

    /// The text of the fork at which exploring stopped, or of the loop that it cannot leave.
    pub fn span(&self, halt: Halt) -> Option<Span> {
        let code = &self.rules.0.code;
        match (halt, code.instrs.get(self.pc.0 as usize)) {
            (Halt::Endless, _) => {
                code.ticks.iter().find(|tick| tick.0 == self.pc).map(|tick| tick.1)
            }
            (Halt::Decision, Some(&Instr::Ask { ask, .. })) => Some(code.asks[ask as usize].span),
            (Halt::Chance, _) => self.chance_site().map(|site| site.span),
            _ => None,
        }
    }

    /// The position of its phase, or 0 if it has none.
    pub fn phase(&self) -> u32 {
        let machine = self.rules.0;
        machine.program.phase.map_or(0, |phase| self.memory().get(machine.vars[phase]) as u32)
    }

    /// Makes one of the [moves](Self::moves) of a game that this is a copy of.
    pub fn make(&mut self, Move(offer, args): &Move<'_>) {
        self.words[offer.args.index()..][..args.len()].copy_from_slice(args);
        self.jump(offer.body);
    }

    /// Makes the move at a position among the [moves](Self::moves), if there is one.
    pub fn make_nth(&mut self, position: usize) {
        let legal = std::mem::take(&mut self.legal);
        if let Some((offer, args)) = legal.nth(&self.rules.0.code, position) {
            self.make(&Move(offer, args));
        }
    }

    /// Becomes a copy of another game, but for its list of moves, without allocating.
    pub fn copy_from(&mut self, other: &Self) {
        self.words.copy_from_slice(&other.words);
        self.jump(other.pc);
    }

    /// How many words it has, which is what copying it costs.
    pub fn size(&self) -> usize {
        self.words.len()
    }

    /// Takes the values that another game has for some variables that the rules write.
    pub fn copy_vars(&mut self, other: &Self, vars: &[VarId]) {
        for &var in vars {
            let words = self.words_of(var);
            self.words[words.clone()].copy_from_slice(&other.words[words]);
        }
    }

    /// The cells of a variable that the rules write, with their indices, that differ in another game.
    pub fn changes(&self, before: &Self, var: VarId) -> impl Iterator<Item = (Vec<i64>, Value)> {
        let (machine, words) = (self.rules.0, self.words_of(var));
        let ty = &machine.program.vars[var].ty;
        let width = machine.layout.width(ty) as usize;
        let cells = self.words[words.clone()].chunks(width).zip(before.words[words].chunks(width));
        let changed = cells.zip(machine.program.cells(var)).filter(|((new, old), _)| new != old);
        changed.map(|((new, _), indices)| (indices, machine.layout.decode(ty, new)))
    }

    pub(crate) fn jump(&mut self, pc: Pc) {
        (self.pc, self.turn, self.stamina) = (pc, None, Stamina::FULL);
        self.legal.clear();
    }

    fn has_just_ticked(&self) -> bool {
        matches!(self.rules.0.code.instrs[self.pc.0 as usize - 1], Instr::Tick)
    }

    fn words_of(&self, var: VarId) -> Range<usize> {
        let machine = self.rules.0;
        let width = machine.layout.width(&machine.program.vars[var].ty) as usize;
        let first = machine.vars[var].index();
        first..first + width * machine.program.cell_count(var) as usize
    }
}
