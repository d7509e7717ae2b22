//! The chance of each end of a graph, and how long the way there is.
//!
//! Mass flows forward from the start, one component at a time, so each node's is complete when its
//! turn comes and is dropped after it. What leaves a node is the mean number of visits to it,
//! which in a loop is found by solving the component's equations.

use dashu_int::UBig;
use num_rational::BigRational;
use rustc_hash::FxHashMap;

use crate::eliminate::{Equation, eliminate};
use crate::graph::{End, Graph, Node, Target};
use crate::limits::{Meter, Result};
use crate::mass::{Factors, Mass, Powers};

pub(crate) struct Solution {
    /// The chance of each end, by its number.
    pub(crate) ends: Vec<BigRational>,
    /// The mean number of visits to counted nodes, outside loops that cannot be left.
    pub(crate) visits: BigRational,
}

pub(crate) fn solve(graph: &Graph, meter: &mut Meter) -> Result<Solution> {
    let (nodes, ends) = (vec![Mass::default(); graph.nodes()], vec![Mass::default(); graph.ends]);
    let (factors, visits) = Default::default();
    let mut flow = Flow { graph, meter, factors, nodes, ends, visits };
    flow.pour(graph.start, Mass { numerator: UBig::ONE, denominator: Powers::default() })?;
    for component in graph.components().iter() {
        match *component {
            [node] if graph.edges(node).iter().all(|edge| edge.0 != Target::Node(node)) => {
                flow.pass(node)?;
            }
            _ => flow.circulate(component)?,
        }
    }
    let Flow { factors, ends, visits, .. } = flow;
    let ends = ends.into_iter().map(|mass| factors.reduce(mass, meter)).collect::<Result<_>>()?;
    Ok(Solution { ends, visits: factors.reduce(visits, meter)? })
}

struct Flow<'g> {
    graph: &'g Graph,
    meter: &'g mut Meter,
    factors: Factors,
    /// What has arrived so far.
    nodes: Vec<Mass>,
    ends: Vec<Mass>,
    visits: Mass,
}

impl Flow<'_> {
    fn pour(&mut self, target: Target, mass: Mass) -> Result {
        let sum = match target {
            Target::Node(node) => &mut self.nodes[node.index()],
            Target::End(End(end)) => &mut self.ends[end as usize],
        };
        self.factors.add(sum, mass, self.meter)
    }

    fn take(&mut self, node: Node) -> Mass {
        self.meter.release(self.nodes[node.index()].bytes());
        std::mem::take(&mut self.nodes[node.index()])
    }

    /// Sends a mass for each unit of weight along some of a node's edges.
    fn send(&mut self, node: Node, unit: &Mass, is_wanted: impl Fn(&Target) -> bool) -> Result {
        for (target, weight) in self.graph.edges(node).iter().filter(|edge| is_wanted(&edge.0)) {
            let numerator = self.meter.product(&unit.numerator, weight)?;
            self.pour(*target, Mass { numerator, denominator: unit.denominator.clone() })?;
        }
        Ok(())
    }

    /// Empties a node that is in no loop.
    fn pass(&mut self, node: Node) -> Result {
        let arrived = self.take(node);
        if self.graph.is_counted(node) {
            self.factors.add(&mut self.visits, arrived.clone(), self.meter)?;
        }
        let Mass { numerator, denominator } = arrived;
        let total = self.factors.split(self.graph.total(node), self.meter)?;
        self.send(node, &Mass { numerator, denominator: denominator.times(&total) }, |_| true)
    }

    /// Empties a component in which mass can go round.
    fn circulate(&mut self, component: &[Node]) -> Result {
        let graph = self.graph;
        let inside: FxHashMap<Target, usize> =
            component.iter().map(|&node| Target::Node(node)).zip(0..).collect();
        let leaves = |target: &Target| !inside.contains_key(target);
        if !component.iter().flat_map(|&node| graph.edges(node)).any(|edge| leaves(&edge.0)) {
            return component.iter().try_for_each(|&node| {
                let trapped = self.take(node);
                self.pour(Target::End(End::NEVER), trapped)
            });
        }

        let arrived: Vec<_> = component.iter().map(|&node| self.take(node)).collect();
        let common = arrived.iter().fold(Powers::default(), |all, it| all.join(&it.denominator));
        // A node's unknown is its visits divided by its total weight, so every term is whole.
        let mut equations = Vec::new();
        for (&node, mass) in component.iter().zip(arrived) {
            let constant = self.factors.over(mass, &common, self.meter)?;
            equations.push(Equation::new(graph.total(node), constant));
        }
        for (from, &node) in component.iter().enumerate() {
            for (target, weight) in graph.edges(node) {
                match inside.get(target) {
                    Some(&to) if to == from => equations[to].own -= weight,
                    Some(&to) => drop(equations[to].others.insert(from, weight.clone())),
                    None => {}
                }
            }
        }
        let (units, divisor) = self.meter.briefly(|meter| eliminate(equations, meter))?;
        let denominator = common.times(&self.factors.split(divisor, self.meter)?);
        let mut visits = UBig::ZERO;
        for (&node, numerator) in component.iter().zip(units) {
            if graph.is_counted(node) {
                visits += self.meter.product(&numerator, &graph.total(node))?;
            }
            self.send(node, &Mass { numerator, denominator: denominator.clone() }, leaves)?;
        }
        if visits.is_zero() {
            return Ok(());
        }
        self.factors.add(&mut self.visits, Mass { numerator: visits, denominator }, self.meter)
    }
}
