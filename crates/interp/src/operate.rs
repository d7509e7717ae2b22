//! The operations that are too rare or too long for the core loop. The sums are the runtime's.

use std::sync::OnceLock;

use playsheet_ir::{DomainId, Map, Rounding};
use playsheet_runtime::Point;
use playsheet_runtime::support::{self, BitString, Field, Grid};
use smallvec::SmallVec;

use crate::Machine;
use crate::layout::{NONE, SetShape};
use crate::memory::{Memory, Slot};
use crate::walk::{Walk, items, remove_item};

/// An operation, where its result goes, and its operands.
#[derive(Debug)]
pub(crate) struct Operation {
    pub(crate) kind: Kind,
    pub(crate) to: Slot,
    pub(crate) operands: [Slot; 4],
}

/// What an [`Operation`] does. Those that change a set or a list change the one in `to`.
#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Divide(Rounding),
    Remainder,
    Abs,
    /// Whether two values of this width are equal.
    Equal(u32),

    /// These three ask of a set or a list.
    Contains(Walk),
    Count(Walk),
    Item(Walk),
    Insert(SetShape),
    InsertAll(SetShape),
    RemoveAll(SetShape),
    /// Leaves one copy of each value.
    Distinct(SetShape),
    /// Takes the capacity of the list.
    Push(u32),
    Without(u32),

    Point,
    X,
    Y,
    AddPoints,
    SubtractPoints,
    Nearest(Field),
    Distance,
    Bearing,
    Toward,
    StopShort,

    /// Fills an empty set.
    Adjacent(DomainId),
    Links(DomainId),
    InARow(DomainId),
}

impl Operation {
    pub(crate) fn run(&self, machine: &Machine, memory: &mut Memory<'_>) {
        let (to, [a, b, c, d]) = (self.to, self.operands);
        let point = |slot| memory.point(slot);
        let result = match &self.kind {
            Kind::Divide(Rounding::Down) => support::divide_down(memory.get(a), memory.get(b)),
            Kind::Divide(Rounding::Up) => support::divide_up(memory.get(a), memory.get(b)),
            Kind::Divide(Rounding::Nearest) => {
                support::divide_nearest(memory.get(a), memory.get(b))
            }
            Kind::Remainder => support::remainder(memory.get(a), memory.get(b)),
            Kind::Abs => memory.get(a).abs(),
            Kind::Equal(width) => (memory.slice(a, *width) == memory.slice(b, *width)).into(),

            Kind::Contains(walk) => {
                walk.contains(memory.slice(a, walk.width()), memory.get(b)).into()
            }
            Kind::Count(walk) => walk.count(memory.slice(a, walk.width())) as i64,
            Kind::Item(walk) => {
                let position = usize::try_from(memory.get(b)).unwrap_or(usize::MAX);
                walk.nth(memory.slice(a, walk.width()), position).unwrap_or(NONE)
            }
            Kind::Insert(shape) => {
                let value = memory.get(a);
                shape.insert(memory.slice_mut(to, shape.width), value);
                return;
            }
            Kind::InsertAll(shape) => return for_each(memory, shape, to, a, SetShape::insert),
            Kind::RemoveAll(shape) => return for_each(memory, shape, to, a, SetShape::remove),
            Kind::Distinct(shape) => {
                return for_each(memory, shape, to, a, |shape, set, value| {
                    shape.contains(set, value) || shape.insert(set, value)
                });
            }
            Kind::Push(capacity) => {
                let len = memory.get(to);
                if len == i64::from(*capacity) {
                    return;
                }
                memory.set(to.offset(1 + len), memory.get(a));
                len + 1
            }
            Kind::Without(capacity) => {
                let item = memory.get(a) as u64;
                let list = memory.slice_mut(to, 1 + capacity);
                if let Some(position) = items(list).iter().rposition(|&held| held == item) {
                    remove_item(list, position);
                }
                return;
            }

            Kind::Point => return memory.set_point(to, Point::um(memory.get(a), memory.get(b))),
            Kind::X => point(a).x().micrometres(),
            Kind::Y => point(a).y().micrometres(),
            Kind::AddPoints => return memory.set_point(to, point(a) + point(b)),
            Kind::SubtractPoints => return memory.set_point(to, point(a) - point(b)),
            Kind::Nearest(field) => return memory.set_point(to, field.nearest(point(a))),
            Kind::Distance => point(a).distance(point(b)).micrometres(),
            Kind::Bearing => point(a).bearing(point(b)),
            Kind::Toward => {
                return memory.set_point(to, point(a).toward(point(b), memory.length(c)));
            }
            Kind::StopShort => {
                let stop = point(a).stop_short(point(b), point(c), memory.length(d));
                return memory.set_point(to, stop);
            }

            Kind::Adjacent(map) => {
                for space in machine.maps[*map].neighbours(memory.get(a) as usize) {
                    memory.words[to.index()..].put(space, true);
                }
                return;
            }
            Kind::Links(map) => {
                machine.maps[*map].links(memory.get(a) as usize, memory.get(b) as usize)
            }
            Kind::InARow(map) => machine.maps[*map].in_a_row(memory.from(a), memory.get(b)).into(),
        };
        memory.set(to, result);
    }
}

/// Changes the set in `to` once for each copy of each value of another.
fn for_each(
    memory: &mut Memory<'_>,
    shape: &SetShape,
    to: Slot,
    other: Slot,
    change: impl Fn(&SetShape, &mut [u64], i64) -> bool,
) {
    let other = SmallVec::<[u64; 8]>::from_slice(memory.slice(other, shape.width));
    for value in shape.values(&other) {
        change(shape, memory.slice_mut(to, shape.width), value);
    }
}

/// The links of a map. A domain that is no map has no spaces.
#[derive(Debug, Default)]
pub struct Links {
    grid: Option<Grid>,
    neighbours: Vec<Vec<u32>>,
    /// For areas, the fewest links from each to each, as far as the game has asked.
    rows: Vec<OnceLock<Vec<i64>>>,
}

impl Links {
    /// The links of a map.
    pub fn new(map: &Map) -> Self {
        let (grid, spaces) = match *map {
            Map::Squares { columns, rows, diagonals } => {
                (Grid::squares(columns, rows, diagonals), columns * rows)
            }
            Map::Hexes { columns, rows } => (Grid::hexes(columns, rows), columns * rows),
            Map::Areas(ref neighbours) => {
                let rows = vec![OnceLock::new(); neighbours.len()];
                return Links { grid: None, neighbours: neighbours.clone(), rows };
            }
        };
        let around = |space| grid.adjacent(space).map(|other| other as u32).collect();
        let neighbours = (0..spaces as usize).map(around).collect();
        Links { grid: Some(grid), neighbours, rows: Vec::new() }
    }

    /// How many spaces there are.
    pub fn spaces(&self) -> usize {
        self.neighbours.len()
    }

    /// The spaces next to one.
    pub fn neighbours(&self, space: usize) -> impl Iterator<Item = usize> {
        self.neighbours[space].iter().map(|&other| other as usize)
    }

    /// The fewest links between two spaces.
    pub fn links(&self, from: usize, to: usize) -> i64 {
        self.grid.map_or_else(
            || self.rows[from].get_or_init(|| self.row(from))[to],
            |grid| grid.links(from, to),
        )
    }

    fn row(&self, from: usize) -> Vec<i64> {
        let mut row = vec![0; self.spaces()];
        support::links(from, &mut row, |space| self.neighbours(space));
        row
    }

    /// Whether so many of a set, with one bit per space, lie in a line.
    pub fn in_a_row(&self, set: &[u64], length: i64) -> bool {
        let set = &set[..self.spaces().div_ceil(64)];
        self.grid.is_some_and(|grid| grid.in_a_row_of_words(set, length))
    }
}
