//! Plays from fork to fork for every kind of search, and keeps account of what that finds and costs.

use indexmap::IndexMap;
use playsheet_interp::{Game, Halt, Machine, Scout};
use playsheet_ir::{Landmark, LandmarkId, LandmarkKind, Value, VarId};
use playsheet_runtime::{Game as _, Outcome};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Goal;
use super::leads::Leads;
use super::options::{Changes, Options};
use super::reply::Reply;
use super::trail::{Node, Trail};

/// The most instructions from one fork to the next, at an effort of 1.
pub(super) const LONGEST_RUN: u64 = 20_000_000;
/// What a fork and a die cost, where an instruction costs 1.
const FORK: u64 = 120;
const DIE: u64 = 24;
/// What a row of legal actions costs: points are counted and found a row at a time.
const ROW: u64 = 12;
/// The most bytes of packed games that are kept to go back to.
const MOST_SAVED: usize = 64 << 20;

/// A game that has run as far as it can without a reply.
#[derive(Clone)]
pub(super) struct Position<'m> {
    pub(super) game: Game<'m>,
    pub(super) halt: Halt,
    pub(super) node: Node,
    /// Whether this is the first fork of a step.
    pub(super) opens_step: bool,
    /// Whether it was stopped by prose, and not for want of fuel.
    pub(super) is_at_prose: bool,
}

impl Position<'_> {
    pub(super) fn is_fork(&self) -> bool {
        matches!(self.halt, Halt::Chance | Halt::Decision)
    }
}

/// The shortest game known that comes to a goal.
#[derive(Clone, Copy)]
pub(super) struct Record {
    pub(super) node: Node,
    pub(super) is_shortened: bool,
}

pub(super) struct Player<'m> {
    pub(super) machine: &'m Machine,
    pub(super) options: Options<'m>,
    pub(super) trail: Trail,
    pub(super) leads: Leads,
    /// In the order in which they were first reached.
    pub(super) records: IndexMap<Goal, Record, FxBuildHasher>,
    /// The landmarks that have a record, and the cards of the effects among them.
    pub(super) seen: FxHashSet<LandmarkId>,
    /// The cards whose effects have been seen. Such a card needs no record of its own.
    resolved: FxHashSet<Goal>,
    pub(super) has_met_prose: bool,
    /// Whether new values of cells make leads, which slows play.
    pub(super) is_curious: bool,
    pub(super) longest_run: u64,
    /// All the work so far, in instructions.
    pub(super) spent: u64,
    scout: Scout,
    /// What games are packed against.
    origin: Game<'m>,
    saved: FxHashMap<Node, Box<[u8]>>,
    saved_bytes: usize,
}

impl<'m> Player<'m> {
    pub(super) fn new(machine: &'m Machine, pinned: &[(VarId, Value)]) -> Self {
        Player {
            machine,
            options: Options::new(machine, pinned),
            trail: Trail::default(),
            leads: Leads::new(machine),
            records: IndexMap::default(),
            seen: FxHashSet::default(),
            resolved: FxHashSet::default(),
            has_met_prose: false,
            is_curious: false,
            longest_run: LONGEST_RUN,
            spent: 0,
            scout: Scout::measuring(machine),
            origin: machine.game(pinned),
            saved: FxHashMap::default(),
            saved_bytes: 0,
        }
    }

    /// A new game.
    pub(super) fn start(&mut self, changes: Changes) -> Position<'m> {
        let options = self.options.with(&changes);
        let node = self.trail.start(changes);
        self.scout.set_length(self.trail.length(node));
        let game = self.scout.start(self.machine, &options);
        self.spent += FORK + 4 * game.size() as u64;
        let mut position =
            Position { game, halt: Halt::Spent, node, opens_step: true, is_at_prose: false };
        self.run(&mut position);
        position.opens_step = true;
        position
    }

    /// Gives a reply that the fork allows, and runs on.
    pub(super) fn reply(&mut self, position: &mut Position<'m>, reply: Reply) {
        self.spent += DIE * reply.give(&mut position.game, None).len() as u64;
        position.node = self.trail.extend(position.node, reply);
        self.run(position);
    }

    /// The position at a node that has been kept.
    pub(super) fn go_to(&mut self, node: Node) -> Position<'m> {
        let from = self.trail.ancestors(node).find(|node| self.saved.contains_key(node));
        let (changes, replies) = self.trail.path(from, node);
        let mut position = match from {
            None => self.start(changes),
            Some(from) => {
                let mut game = self.origin.clone();
                game.unpack(&self.origin, &self.saved[&from]);
                self.resume(game, from)
            }
        };
        for reply in replies {
            // Only a game that was cut short at a lesser effort can differ now.
            if !position.is_fork() {
                return position;
            }
            self.reply(&mut position, reply);
        }
        position.node = node;
        if from != Some(node) && position.is_fork() {
            if self.saved_bytes > MOST_SAVED {
                (self.saved, self.saved_bytes) = Default::default();
            }
            let mut bytes = Vec::new();
            self.pack(&position, &mut bytes);
            self.saved_bytes += bytes.len() + 64;
            self.saved.insert(node, bytes.into());
        }
        position
    }

    /// Writes a position that is a fork, so that equal ones give equal bytes.
    pub(super) fn pack(&mut self, position: &Position<'m>, bytes: &mut Vec<u8>) {
        bytes.clear();
        position.game.pack(&self.origin, bytes);
        self.spent += (position.game.size() / 2 + bytes.len()) as u64;
    }

    /// The position that was packed at a node.
    pub(super) fn unpack(&mut self, bytes: &[u8], node: Node) -> Position<'m> {
        let mut game = self.origin.clone();
        game.unpack(&self.origin, bytes);
        self.resume(game, node)
    }

    /// Notes that the game at a node comes to a goal.
    pub(super) fn record(&mut self, goal: Goal, node: Node) {
        let length = self.trail.length(node);
        match self.records.get_mut(&goal) {
            Some(record) if self.trail.length(record.node) <= length => {}
            Some(record) => record.node = self.trail.keep(node),
            None if self.resolved.contains(&goal) => {}
            None => {
                if let Goal::Landmark(id) = goal {
                    let Landmark { kind, within, .. } = self.machine.program().landmarks[id];
                    let card = within.filter(|_| matches!(kind, LandmarkKind::Effect { .. }));
                    self.resolved.extend(card.map(Goal::Landmark));
                    self.seen.extend(card.into_iter().chain([id]));
                }
                self.records
                    .insert(goal, Record { node: self.trail.keep(node), is_shortened: false });
            }
        }
    }

    /// Whether some game has come to a goal, or to an effect within it.
    pub(super) fn has_found(&self, goal: Goal) -> bool {
        self.records.contains_key(&goal) || self.resolved.contains(&goal)
    }

    /// Drops the records that an effect's has made needless, so that no work goes on them.
    pub(super) fn prune(&mut self) {
        self.records.retain(|goal, _| !self.resolved.contains(goal));
    }

    fn resume(&mut self, game: Game<'m>, node: Node) -> Position<'m> {
        let mut position =
            Position { game, halt: Halt::Spent, node, opens_step: false, is_at_prose: false };
        self.run(&mut position);
        position
    }

    fn run(&mut self, position: &mut Position<'m>) {
        let (game, node) = (&mut position.game, position.node);
        self.scout.trace.fuel = self.longest_run;
        self.scout.set_length(self.trail.length(node));
        position.halt = self.scout.explore(game, None);
        position.opens_step = self.scout.stepped;
        self.spent += FORK + game.size() as u64 / 4 + (self.longest_run - self.scout.trace.fuel);
        self.spent += ROW * game.count_actions().isqrt() as u64;
        position.is_at_prose = self.scout.trace.prose;
        self.has_met_prose |= position.is_at_prose;

        let passed: smallvec::SmallVec<[_; 16]> = self.scout.passed().collect();
        passed.into_iter().for_each(|landmark| self.record(Goal::Landmark(landmark), node));
        match position.halt {
            Halt::Over(Outcome::Fault(fault)) => self.record(Goal::Fault(fault), node),
            Halt::Endless => self.record(Goal::Loop, node),
            Halt::Chance | Halt::Decision | Halt::Returned | Halt::Over(_) | Halt::Spent => {}
        }
        for gap in self.scout.narrowed() {
            self.leads.narrow(gap, self.trail.keep(node));
        }
        if self.is_curious && position.is_fork() {
            self.spent += FORK + position.game.size() as u64 / 2;
            if self.leads.look_at(&position.game, node, self.trail.length(node)) {
                self.trail.keep(node);
            }
        }
    }
}
