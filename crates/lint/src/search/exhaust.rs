//! Tries every game.
//!
//! Positions are kept packed, numbered as they are met and expanded in that order, so the table of
//! those seen is also the queue, and the first game to reach anything is a shortest one. The result
//! is a proof only if nothing at all was left out.

use indexmap::IndexMap;
use playsheet_interp::Halt;
use rustc_hash::FxBuildHasher;

use super::player::Position;
use super::trail::Node;
use super::{Goal, Search};

/// The work that it may take, and what it may take if every landmark has been seen already.
const WORK: u64 = 120_000_000;
const WORK_FOR_FAULTS: u64 = 30_000_000;
/// The bytes that it may hold, whatever the effort, and those of a position besides its own.
const MEMORY: usize = 1 << 30;
const MEMORY_FOR_EFFORT: usize = 96 << 20;
const POSITION: usize = 128;
/// The most combinations of options.
const MOST_STARTS: usize = 20_000;

/// The positions that have been met, and the ways between them.
#[derive(Default)]
struct Graph {
    positions: IndexMap<Box<[u8]>, Node, FxBuildHasher>,
    /// Each as where it leads, and where from.
    ways: Vec<(u32, u32)>,
    /// Positions from which one reply ends the game, or leads to what is not known.
    exits: Vec<u32>,
    /// How many positions have had every reply tried.
    expanded: usize,
    is_partial: bool,
    bytes: usize,
    packed: Vec<u8>,
}

impl<'m> Search<'m> {
    /// Tries every game under every option that is not pinned. Gives the number of positions if it
    /// saw them all and none led to prose, so that what it has not seen cannot happen.
    pub(crate) fn exhaust(&mut self, effort: u64, tell: &mut dyn FnMut(usize)) -> Option<u64> {
        let program = self.player.machine.program();
        program.sequence?;
        if !self.is_complete {
            self.prepare(effort, false);
            let is_all_seen = self.player.seen.len() == program.landmarks.len();
            let limit = self.limit(if is_all_seen { WORK_FOR_FAULTS } else { WORK }, effort);
            let memory = MEMORY.min(MEMORY_FOR_EFFORT.saturating_mul(effort as usize));
            let mut graph = Graph::default();
            self.is_complete = self.explore(&mut graph, limit, memory, tell).is_some();
            self.positions = graph.positions.len() as u64;
            if let Some(trap) = graph.trap() {
                self.player.record(Goal::Trap, trap);
            }
            if self.is_complete {
                self.player.records.values_mut().for_each(|record| record.is_shortened = true);
            }
            self.shorten(effort, tell);
        }
        (self.is_complete && !self.player.has_met_prose).then_some(self.positions)
    }

    /// Gives nothing if it leaves anything out, besides what follows prose.
    fn explore(
        &mut self,
        graph: &mut Graph,
        limit: u64,
        memory: usize,
        tell: &mut dyn FnMut(usize),
    ) -> Option<()> {
        let starts = self.player.options.every(MOST_STARTS);
        graph.is_partial = starts.is_none();
        // One set of options is finished before the next is begun, so that a search that is cut
        // short has at least seen most of the usual game.
        for changes in starts.unwrap_or_else(|| vec![Vec::new()]) {
            (self.player.spent < limit).then_some(())?;
            let start = self.player.start(changes);
            self.arrive(graph, None, &start);
            while let Some((bytes, &node)) = graph.positions.get_index(graph.expanded) {
                let fork = self.player.unpack(bytes, node);
                fork.is_fork().then_some(())?;
                for reply in self.outcomes.at(&fork.game, &mut self.player.spent)?.iter() {
                    (self.player.spent < limit && graph.bytes < memory).then_some(())?;
                    let mut position = fork.clone();
                    self.player.reply(&mut position, reply.clone());
                    self.arrive(graph, Some(graph.expanded as u32), &position);
                }
                graph.expanded += 1;
                if graph.expanded.is_multiple_of(256) {
                    tell(self.player.seen.len());
                }
            }
        }
        (!graph.is_partial).then_some(())
    }

    fn arrive(&mut self, graph: &mut Graph, from: Option<u32>, position: &Position<'m>) {
        match position.halt {
            Halt::Chance | Halt::Decision => {
                self.player.pack(position, &mut graph.packed);
                let to = graph.positions.get_index_of(&graph.packed[..]).unwrap_or_else(|| {
                    graph.bytes += POSITION + graph.packed.len();
                    let node = self.player.trail.keep(position.node);
                    graph.positions.insert_full(graph.packed[..].into(), node).0
                });
                graph.bytes += size_of::<(u32, u32)>();
                graph.ways.extend(from.map(|from| (to as u32, from)));
            }
            Halt::Endless => {}
            Halt::Over(_) | Halt::Returned => graph.exits.extend(from),
            Halt::Spent => {
                graph.is_partial |= !position.is_at_prose;
                graph.exits.extend(from);
            }
        }
        self.player.trail.prune();
    }
}

impl Graph {
    /// The first position from which no game ends, taking any that was not expanded to have a way out.
    fn trap(&mut self) -> Option<Node> {
        self.ways.sort_unstable();
        let mut can_end = vec![false; self.positions.len()];
        let mut pending = std::mem::take(&mut self.exits);
        pending.extend(self.expanded as u32..self.positions.len() as u32);
        while let Some(position) = pending.pop() {
            if !std::mem::replace(&mut can_end[position as usize], true) {
                let ways = &self.ways[self.ways.partition_point(|way| way.0 < position)..];
                pending.extend(ways.iter().take_while(|way| way.0 == position).map(|way| way.1));
            }
        }
        Some(self.positions[can_end.iter().position(|can_end| !can_end)?])
    }
}
