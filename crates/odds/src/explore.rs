//! From a question to the graph of its states.
//!
//! A state is a game that waits for chance or a decision, with all that makes no difference
//! cleared. States are kept packed, numbered as they are met, and expanded in that order, so the
//! table of those seen is also the queue.

use std::hash::Hash;
use std::rc::Rc;

use dashu_int::UBig;
use indexmap::IndexSet;
use playsheet_interp::{Game, Query, Trace};
use playsheet_ir::Value;
use playsheet_runtime::support::Throw;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::graph::{End, Graph, Node, Target};
use crate::limits::{Meter, Result, TooLarge};
use crate::question::{Question, Reached, Stage};
use crate::{Crossed, Outcome, dice};

/// The work of one instruction, of following one branch, and of each word of the game in doing so.
const INSTRUCTION: u64 = 4;
const BRANCH: u64 = 300;
const WORD: u64 = 2;
/// The bytes that it takes to keep and solve a state or an outcome, besides what it holds.
const ENTRY: usize = 160;

/// A graph, and what its ends stand for.
pub(crate) struct Explored {
    pub(crate) graph: Graph,
    pub(crate) outcomes: Table<Outcome>,
    pub(crate) crossed: Crossed,
    pub(crate) states: usize,
}

type Table<T> = IndexSet<T, FxBuildHasher>;

struct Explorer<'q, 'm> {
    question: &'q Question<'m>,
    meter: &'q mut Meter,
    stages: Table<Stage<'m>>,
    /// Each is the number of its stage, and then its packed game.
    states: Table<Box<[u8]>>,
    outcomes: Table<Outcome>,
    throws: FxHashMap<Throw<'m>, Rc<[(Value, UBig)]>>,
    crossed: Crossed,
    /// The branch that is being followed, and room to pack it.
    game: Game<'m>,
    packed: Vec<u8>,
    /// Where the branches of one state have led.
    edges: FxHashMap<Target, UBig>,
}

pub(crate) fn explore(question: &Question<'_>, meter: &mut Meter) -> Result<Explored> {
    let mut explorer = Explorer {
        question,
        meter,
        stages: Table::from_iter([question.first_stage()]),
        states: Table::default(),
        outcomes: Table::from_iter([Outcome::Endless]),
        throws: FxHashMap::default(),
        crossed: Crossed::default(),
        game: question.origin.clone(),
        packed: Vec::new(),
        edges: FxHashMap::default(),
    };
    let mut graph = Graph::new(explorer.arrive(0)?);
    let mut fork = question.origin.clone();
    while let Some(state) = explorer.states.get_index(graph.nodes()) {
        let (stage, packed) = state.split_first_chunk().expect("a state begins with its stage");
        fork.unpack(&question.origin, packed);
        let is_counted = question.is_whole_game() && fork.query().is_none();
        explorer.expand(&mut fork, u32::from_le_bytes(*stage))?;
        graph.push(std::mem::take(&mut explorer.edges), is_counted, explorer.meter)?;
    }
    let Explorer { outcomes, crossed, states, .. } = explorer;
    graph.ends = outcomes.len();
    Ok(Explored { graph, outcomes, crossed, states: states.len() })
}

impl<'m> Explorer<'_, 'm> {
    /// Follows every branch of a state.
    fn expand(&mut self, fork: &mut Game<'m>, stage: u32) -> Result {
        let Some((query, _)) = fork.query() else {
            self.crossed.decision = true;
            metered(self.meter, |trace| fork.explore(trace))?;
            return fork.moves().try_for_each(|choice| {
                self.follow(fork, stage, UBig::ONE, |game| game.make(&choice))
            });
        };
        let answer = |this: &mut Self, value: &Value, weight: UBig| {
            this.follow(fork, stage, weight, |game| game.answer(value))
        };
        match query {
            Query::Roll(throw, _) => {
                self.crossed.open_ended |= fork.awaits_open_ended_roll();
                let readings = self.readings(&throw)?;
                readings.iter().try_for_each(|(value, weight)| answer(self, value, weight.clone()))
            }
            Query::Pick(tickets) => tickets.chunk_by(i64::eq).try_for_each(|copies| {
                answer(self, &Value::Scalar(copies[0]), copies.len().into())
            }),
            Query::Uniform(range) => (range.min..=range.max)
                .try_for_each(|value| answer(self, &Value::Scalar(value), UBig::ONE)),
            Query::Umpire(_, default) => {
                self.crossed.umpire = true;
                answer(self, &Value::Scalar(default), UBig::ONE)
            }
        }
    }

    fn readings(&mut self, throw: &Throw<'m>) -> Result<Rc<[(Value, UBig)]>> {
        self.meter.spend(throw.faces.len() as u64)?;
        if let Some(known) = self.throws.get(throw) {
            return Ok(Rc::clone(known));
        }
        self.meter.hold(ENTRY)?;
        let readings: Rc<[_]> = dice::readings(throw, self.meter)?.into();
        self.throws.insert(*throw, Rc::clone(&readings));
        Ok(readings)
    }

    fn follow(
        &mut self,
        fork: &Game<'m>,
        stage: u32,
        weight: UBig,
        branch: impl FnOnce(&mut Game<'m>),
    ) -> Result {
        self.game.copy_from(fork);
        branch(&mut self.game);
        let target = self.arrive(stage)?;
        self.meter.add(self.edges.entry(target).or_default(), weight)
    }

    /// Runs the branch to its next state or its end.
    fn arrive(&mut self, mut number: u32) -> Result<Target> {
        loop {
            let Explorer { question, game, meter, .. } = self;
            let stage = &self.stages[number as usize];
            meter.spend(BRANCH + WORD * game.size() as u64)?;
            let (reached, prose) = metered(meter, |trace| question.advance(game, stage, trace))?;
            self.crossed.prose |= prose;
            match reached {
                Reached::Chance | Reached::Decision => {
                    question.forget(game, stage);
                    return self.state(number).map(Target::Node);
                }
                Reached::Stage(next) => {
                    number = intern(&mut self.stages, next, 8 * game.size(), meter)?;
                }
                Reached::End(outcome) => {
                    let size = size_of_outcome(&outcome);
                    meter.spend(size as u64)?;
                    return Ok(Target::End(End(intern(&mut self.outcomes, outcome, size, meter)?)));
                }
                Reached::Spent => return Err(TooLarge::Work(meter.limits.work)),
            }
        }
    }

    fn state(&mut self, stage: u32) -> Result<Node> {
        self.packed.clear();
        self.packed.extend(stage.to_le_bytes());
        self.game.pack(&self.question.origin, &mut self.packed);
        self.meter.spend(WORD * self.packed.len() as u64)?;
        if let Some(known) = self.states.get_index_of(&self.packed[..]) {
            return Ok(Node(known as u32));
        }
        if self.states.len() >= self.meter.limits.states {
            return Err(TooLarge::States(self.meter.limits.states));
        }
        intern(&mut self.states, self.packed[..].into(), self.packed.len(), self.meter).map(Node)
    }
}

/// Runs some instructions at the question's expense, and says whether they passed prose.
fn metered<T>(meter: &mut Meter, run: impl FnOnce(&mut Trace) -> T) -> Result<(T, bool)> {
    let fuel = meter.work_left() / INSTRUCTION + 1;
    let mut trace = Trace { fuel, prose: false };
    let result = run(&mut trace);
    meter.spend((fuel - trace.fuel).saturating_mul(INSTRUCTION))?;
    Ok((result, trace.prose))
}

/// The number of an item of so many bytes, which is added if it is new.
fn intern<T: Eq + Hash>(
    table: &mut Table<T>,
    item: T,
    size: usize,
    meter: &mut Meter,
) -> Result<u32> {
    let (number, is_new) = table.insert_full(item);
    if is_new {
        meter.hold(ENTRY + size)?;
        meter.spend(BRANCH)?;
    }
    Ok(number as u32)
}

fn size_of_outcome(outcome: &Outcome) -> usize {
    match outcome {
        Outcome::Value(value) => size_of_value(value),
        Outcome::Changes(cells) => cells.iter().map(|(.., new)| ENTRY + size_of_value(new)).sum(),
        Outcome::Ended { scores, .. } => size_of_val(&scores[..]),
        Outcome::Fault(_) | Outcome::Endless => 0,
    }
}

fn size_of_value(value: &Value) -> usize {
    size_of::<Value>()
        + match value {
            Value::None | Value::Scalar(_) | Value::Point(..) => 0,
            Value::Set(elements) => size_of_val(&elements[..]),
            Value::List(parts) | Value::Record(_, parts) => parts.iter().map(size_of_value).sum(),
        }
}
