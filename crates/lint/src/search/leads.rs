//! The games that are worth going on from.
//!
//! A game is a lead if it is the nearest yet to taking a side of some test, the first to take one,
//! the first in its phase in which some cell holds some value, or the one in which a variable's
//! cells add up to the most or the least. Leads wait in queues that take turns, so that a variable
//! with very many values cannot crowd out the rest. In each queue the least tried goes first, and
//! of those the newest, so progress is followed up at once.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use playsheet_interp::{Facts, Game, Gap, Machine};
use playsheet_runtime::Seeded;
use rustc_hash::FxHashMap;

use super::trail::Node;

/// The most values that count as new for one part of a variable, for one local, and in all.
const VALUES_OF_A_CELL: u32 = 4096;
const VALUES_OF_A_LOCAL: u32 = 128;
const MOST_FACTS: usize = 400_000;
/// A gap that has been narrowed so often gets no more turns for being narrowed again.
const MOST_CREDIT: u32 = 16;

/// The queues: sides not taken, sides taken, totals, locals, and then one for each variable.
const OPEN: usize = 0;
const TAKEN: usize = 1;
const TOTALS: usize = 2;
const LOCALS: usize = 3;

/// A game to go on from.
#[derive(Clone, Copy)]
pub(super) struct Lead {
    pub(super) node: Node,
    /// How often it has been followed.
    pub(super) tries: u32,
    /// How far it is from what it leads to, or 0 if it is there.
    pub(super) gap: u64,
    /// The game that it bettered, if any.
    pub(super) before: Option<Node>,
    /// How often an earlier game was bettered.
    credit: u32,
    /// Tells its place in a queue from the places that it had before.
    ticket: u64,
}

pub(super) struct Leads {
    all: Vec<Lead>,
    queues: Vec<BinaryHeap<(Reverse<u32>, u64, usize)>>,
    /// The queues of locals and variables that have a lead.
    in_use: Vec<usize>,
    tickets: u64,
    of_side: FxHashMap<usize, usize>,
    /// For each variable, once its total has been other than 0: the leads with the least and most.
    of_total: Vec<Option<[(i64, usize); 2]>>,
    facts: Facts,
    /// For each phase, part and value, the length of the last lead that had it.
    known: FxHashMap<(u32, u32, i64), u32>,
    values: FxHashMap<usize, u32>,
    /// How many times a lead has been found or brought nearer.
    pub(super) advances: u64,
}

impl Leads {
    pub(super) fn new(machine: &Machine) -> Self {
        Leads {
            all: Vec::new(),
            queues: vec![BinaryHeap::new(); LOCALS + 1 + machine.program().vars.len()],
            in_use: Vec::new(),
            tickets: 0,
            of_side: FxHashMap::default(),
            of_total: vec![None; machine.program().vars.len()],
            facts: Facts::new(machine),
            known: FxHashMap::default(),
            values: FxHashMap::default(),
            advances: 0,
        }
    }

    /// Notes a game that has narrowed a gap, or left it as it was in fewer replies.
    pub(super) fn narrow(&mut self, Gap { side, width }: Gap, node: Node) {
        let queue = if width == 0 { TAKEN } else { OPEN };
        let Some(&index) = self.of_side.get(&side) else {
            self.of_side.insert(side, self.all.len());
            return self.add(queue, node, width);
        };
        if width < self.all[index].gap {
            self.advance(queue, index, node, width);
        } else {
            self.all[index].node = node;
        }
    }

    /// Makes a lead of a game if something is true of it for the first time, or much sooner than
    /// before, and says if it did.
    pub(super) fn look_at(&mut self, game: &Game<'_>, node: Node, length: u32) -> bool {
        let (phase, mut rarest) = (game.phase(), None::<usize>);
        self.facts.changed(game, |var, part, value| {
            let fact = (phase, part as u32, value);
            match self.known.get(&fact) {
                Some(&before) if length >= before - before / 3 => return,
                Some(_) => {}
                None => {
                    let values = self.values.entry(part).or_default();
                    let most = if var.is_some() { VALUES_OF_A_CELL } else { VALUES_OF_A_LOCAL };
                    if *values >= most || self.known.len() >= MOST_FACTS {
                        return;
                    }
                    *values += 1;
                }
            }
            self.known.insert(fact, length);
            let queue = var.map_or(LOCALS, |var| LOCALS + 1 + var);
            if rarest.is_none_or(|other| self.queues[queue].len() < self.queues[other].len()) {
                rarest = Some(queue);
            }
        });
        let is_extreme = self.compare_totals(node);
        let Some(queue) = rarest else { return is_extreme };
        if self.queues[queue].is_empty() {
            self.in_use.push(queue);
        }
        self.add(queue, node, 0);
        true
    }

    /// The lead whose turn it is, as it was before this try.
    pub(super) fn next(&mut self, random: &mut Seeded) -> Option<Lead> {
        let queue = match random.below(6) {
            0 | 1 => OPEN,
            2 => TAKEN,
            3 if !self.queues[TOTALS].is_empty() => TOTALS,
            _ => *super::style::one_of(&self.in_use, random)?,
        };
        loop {
            let (_, ticket, index) = self.queues[queue].pop()?;
            let lead = self.all[index];
            if lead.ticket == ticket {
                self.all[index].tries += 1;
                self.enqueue(queue, index);
                return Some(lead);
            }
        }
    }

    /// Says whether some total is the least or the most yet.
    fn compare_totals(&mut self, node: Node) -> bool {
        let advances = self.advances;
        for var in 0..self.of_total.len() {
            let total = self.facts.totals()[var];
            let (record, index) = match &mut self.of_total[var] {
                Some([least, _]) if total < least.0 => (&mut least.0, least.1),
                Some([_, most]) if total > most.0 => (&mut most.0, most.1),
                unseen @ None if total != 0 => {
                    *unseen = Some([(total, self.all.len()), (total, self.all.len() + 1)]);
                    self.add(TOTALS, node, 1);
                    self.add(TOTALS, node, 1);
                    continue;
                }
                Some(_) | None => continue,
            };
            *record = total;
            self.advance(TOTALS, index, node, 1);
        }
        self.advances > advances
    }

    fn advance(&mut self, queue: usize, index: usize, node: Node, gap: u64) {
        let before = Some(self.all[index].node);
        let credit = MOST_CREDIT.min(self.all[index].credit + 1);
        self.all[index] = Lead { node, tries: 0, gap, before, credit, ticket: 0 };
        self.advances += 1;
        self.enqueue(queue, index);
    }

    fn add(&mut self, queue: usize, node: Node, gap: u64) {
        self.all.push(Lead { node, tries: 0, gap, before: None, credit: 0, ticket: 0 });
        self.advances += 1;
        self.enqueue(queue, self.all.len() - 1);
    }

    fn enqueue(&mut self, queue: usize, index: usize) {
        self.tickets += 1;
        let lead = &mut self.all[index];
        lead.ticket = self.tickets;
        let wait = lead.tries.saturating_mul(MOST_CREDIT + 1) / (lead.credit + 1);
        self.queues[queue].push((Reverse(wait), lead.ticket, index));
    }
}
