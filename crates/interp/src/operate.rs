//! The operations that are too rare or too long for the core loop. The sums are the runtime's.

use playsheet_ir::{DomainId, Rounding};
use playsheet_runtime::Point;
use playsheet_runtime::support::{self, BitString, Field};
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
