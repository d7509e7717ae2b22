//! A Markov chain with whole weights, which knows nothing of games.

use dashu_int::UBig;

use crate::limits::{Meter, Result};

/// A state that leads on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Node(pub(crate) u32);

impl Node {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A way to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct End(pub(crate) u32);

impl End {
    /// Stands for never stopping.
    pub(crate) const NEVER: End = End(0);
}

/// Where an edge leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Target {
    Node(Node),
    End(End),
}

/// Nodes, each with weighted edges. An edge's chance is its share of its node's weights.
pub(crate) struct Graph {
    pub(crate) start: Target,
    /// How many ends there are.
    pub(crate) ends: usize,
    edges: Vec<(Target, UBig)>,
    /// Where each node's edges begin, and where the last node's stop.
    bounds: Vec<usize>,
    /// For each node, whether visits to it are counted.
    counted: Vec<bool>,
}

impl Graph {
    pub(crate) fn new(start: Target) -> Self {
        Graph { start, ends: 1, edges: Vec::new(), bounds: vec![0], counted: Vec::new() }
    }

    pub(crate) fn nodes(&self) -> usize {
        self.bounds.len() - 1
    }

    pub(crate) fn edges(&self, node: Node) -> &[(Target, UBig)] {
        &self.edges[self.bounds[node.index()]..self.bounds[node.index() + 1]]
    }

    pub(crate) fn total(&self, node: Node) -> UBig {
        self.edges(node).iter().map(|(_, weight)| weight).sum()
    }

    pub(crate) fn is_counted(&self, node: Node) -> bool {
        self.counted[node.index()]
    }

    /// Adds the next node. It has an edge, no two with the same target, and no weight of 0.
    pub(crate) fn push(
        &mut self,
        edges: impl IntoIterator<Item = (Target, UBig)>,
        is_counted: bool,
        meter: &mut Meter,
    ) -> Result {
        self.counted.push(is_counted);
        let first = self.edges.len();
        self.edges.extend(edges);
        self.bounds.push(self.edges.len());
        let edges = &mut self.edges[first..];
        edges.sort_unstable_by_key(|&(target, _)| target);
        let common = meter.divisor(edges.iter().map(|(_, weight)| weight))?;
        if !common.is_one() {
            for (_, weight) in &mut *edges {
                *weight = meter.quotient(weight, &common)?;
            }
        }
        meter.hold(size_of_val(edges))
    }

    /// The strongly connected components, by Tarjan's method with a stack of its own.
    pub(crate) fn components(&self) -> Components {
        const UNSEEN: u32 = 0;
        const PLACED: u32 = u32::MAX;
        let mut found = Components { nodes: Vec::new(), bounds: vec![0] };
        let Target::Node(start) = self.start else { return found };
        // For a node that is open, the least height in `open` that it is known to lead back to.
        let mut low = vec![UNSEEN; self.nodes()];
        let (mut open, mut path) = (vec![start], vec![(start, 1, self.edges(start))]);
        low[start.index()] = 1;
        while let Some((node, height, edges)) = path.last_mut() {
            match edges.split_first() {
                Some((&(Target::Node(next), _), _)) if low[next.index()] == UNSEEN => {
                    open.push(next);
                    low[next.index()] = open.len() as u32;
                    path.push((next, open.len(), self.edges(next)));
                }
                Some(((target, _), rest)) => {
                    if let Target::Node(next) = target {
                        low[node.index()] = low[node.index()].min(low[next.index()]);
                    }
                    *edges = rest;
                }
                None => {
                    if low[node.index()] as usize == *height {
                        for member in open.drain(*height - 1..) {
                            low[member.index()] = PLACED;
                            found.nodes.push(member);
                        }
                        found.bounds.push(found.nodes.len());
                    }
                    path.pop();
                }
            }
        }
        found
    }
}

/// The greatest sets of nodes in which each leads to every other.
pub(crate) struct Components {
    nodes: Vec<Node>,
    bounds: Vec<usize>,
}

impl Components {
    /// Each component, before any that it leads to.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &[Node]> {
        self.bounds.windows(2).rev().map(|bounds| &self.nodes[bounds[0]..bounds[1]])
    }
}
