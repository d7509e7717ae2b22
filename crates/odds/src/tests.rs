//! The two pieces of mathematics, each against the slow and obvious way, on seeded random cases.

use std::collections::BTreeMap;

use dashu_int::UBig;
use num_rational::BigRational;
use playsheet_ir::Value;
use playsheet_runtime::support::{Comparison, Keep, Reading, Success, Throw};
use playsheet_runtime::{Chance, Seeded};

use crate::graph::{End, Graph, Node, Target};
use crate::limits::{Limits, Meter};
use crate::{dice, solve};

fn whole(number: impl ToString) -> BigRational {
    number.to_string().parse().unwrap()
}

/// Gives some tickets and then the first for ever, and notes how many were taken.
struct Tape {
    tickets: Vec<u32>,
    taken: usize,
}

impl Chance<()> for Tape {
    fn pick(&mut self, _: u32, _: impl Fn(u32)) -> u32 {
        self.taken += 1;
        self.tickets.resize(self.tickets.len().max(self.taken), 0);
        self.tickets[self.taken - 1]
    }
}

/// Throws the dice with every sequence of tickets, none of which is longer than `longest`.
fn enumerate(throw: &Throw<'_>, longest: u32) -> BTreeMap<Value, u64> {
    let (faces, mut weights) = (throw.faces.len() as u32, BTreeMap::new());
    let (mut tape, mut pool) = (Tape { tickets: Vec::new(), taken: 0 }, [0; 8]);
    loop {
        let value = throw.roll(&mut tape, drop, &mut pool).value;
        let reading = match throw.reading {
            Reading::Pool => Value::List(pool.map(Value::Scalar)[..value as usize].to_vec()),
            Reading::Total | Reading::Successes(_) => Value::Scalar(value),
        };
        *weights.entry(reading).or_default() += u64::from(faces).pow(longest - tape.taken as u32);
        let Some(last) = tape.tickets.iter().rposition(|ticket| ticket + 1 < faces) else {
            return weights;
        };
        tape.tickets.truncate(last + 1);
        (tape.tickets[last], tape.taken) = (tape.tickets[last] + 1, 0);
    }
}

fn any_success(random: &mut Seeded) -> Success {
    use Comparison::{AtLeast, AtMost, Equal, Greater, Less, NotEqual};
    let comparison = [Equal, NotEqual, Less, AtMost, Greater, AtLeast][random.below(6) as usize];
    let [modifier, target, always, never] = [0; 4].map(|_| i64::from(random.below(8)) - 3);
    let [always, never] = [always, never].map(|face| (random.below(2) == 0).then_some(face));
    Success { modifier, comparison, target, always, never }
}

#[test]
fn a_throw_has_the_odds_of_its_tickets() {
    let (random, mut tried) = (&mut Seeded::new(1), 0);
    while tried < 3000 {
        // Faces that lie far apart are summed by the method for long numbers.
        let (sides, spacing) = (1 + random.below(5), [1, 1, 1, 5000][random.below(4) as usize]);
        let faces: Vec<_> =
            (0..sides).map(|_| spacing * (i64::from(random.below(8)) - 2)).collect();
        let [reroll, explode] = [0; 2].map(|_| {
            let share = random.below(3);
            faces.iter().copied().filter(|_| random.below(3) < share).collect::<Vec<_>>()
        });
        let (count, explosions, kept) = (random.below(7), random.below(3), random.below(6));
        let keep = [Keep::All, Keep::Highest(kept), Keep::Lowest(kept)][random.below(3) as usize];
        let readings = [Reading::Total, Reading::Pool, Reading::Successes(any_success(random))];
        let reading = readings[random.below(3) as usize];
        let (faces, reroll, explode) = (&faces[..], &reroll[..], &explode[..]);
        let throw = Throw { count, faces, reroll, explode, explosions, keep, reading };

        let extra = u32::from(!reroll.is_empty()) + explosions * u32::from(!explode.is_empty());
        let longest = count * (1 + extra);
        let tickets = (faces.len() as u64).saturating_pow(longest);
        if tickets > 20_000 {
            continue;
        }
        tried += 1;
        let found = dice::readings(&throw, &mut Meter::new(&Limits::default())).unwrap();
        let total: UBig = found.iter().map(|(_, weight)| weight).sum();
        let found: Vec<_> = found.into_iter().map(|(it, weight)| (it, weight * tickets)).collect();
        let expected = enumerate(&throw, longest).into_iter();
        let expected: Vec<_> = expected.map(|(it, weight)| (it, weight * &total)).collect();
        assert_eq!(found, expected, "{throw:?}");
    }
}

/// Takes out one node after another, and hands its chances to those that lead to it.
fn bypass(graph: &Graph) -> Vec<String> {
    let row = |node| -> BTreeMap<_, _> {
        let (edges, total) = (graph.edges(Node(node)).iter(), whole(graph.total(Node(node))));
        edges.map(|(target, weight)| (*target, whole(weight) / &total)).collect()
    };
    let mut rows = vec![BTreeMap::from([(graph.start, whole(1))])];
    rows.extend((0..graph.nodes() as u32).map(row));
    for node in (0..graph.nodes() as u32).rev().map(|node| Target::Node(Node(node))) {
        let mut onward = rows.pop().unwrap();
        let mut leaving = whole(1) - onward.remove(&node).unwrap_or_default();
        if onward.is_empty() {
            (onward, leaving) = ([(Target::End(End::NEVER), whole(1))].into(), whole(1));
        }
        for row in &mut rows {
            let Some(arriving) = row.remove(&node) else { continue };
            for (target, chance) in &onward {
                *row.entry(*target).or_default() += &arriving * chance / &leaving;
            }
        }
    }
    let chance = |end| rows[0].get(&Target::End(End(end))).cloned().unwrap_or_default();
    (0..graph.ends as u32).map(|end| chance(end).to_string()).collect()
}

#[test]
fn any_graph_is_solved_as_plain_fractions_would() {
    let random = &mut Seeded::new(2);
    for case in 0..400 {
        let meter = &mut Meter::new(&Limits::default());
        let (nodes, heaviest) = (1 + random.below(14), [3, 12, 5000][case % 3]);
        let mut graph = Graph::new(Target::Node(Node(0)));
        graph.ends = 4;
        for node in 0..nodes {
            let mut edges = BTreeMap::new();
            for _ in 0..=random.below(4) {
                // Edges that seldom lead far back make for several loops in a row.
                let target = match random.below(10) {
                    0 => Target::End(End(1 + random.below(3))),
                    1 => Target::Node(Node(random.below(nodes))),
                    _ => Target::Node(Node((node + random.below(4)).clamp(1, nodes) - 1)),
                };
                edges.insert(target, UBig::from(1 + random.below(heaviest)));
            }
            graph.push(edges, false, meter).unwrap();
        }
        let found = solve::solve(&graph, meter).unwrap().ends;
        let found: Vec<_> = found.iter().map(BigRational::to_string).collect();
        assert_eq!(found, bypass(&graph), "case {case}");
    }
}
