//! Going through the values of a source. The state is a few words of the frame, so that the game
//! can pause in a loop.

use playsheet_runtime::Length;
use playsheet_runtime::support::{BitString, Field, Lattice, divide_down};

use crate::layout::{NONE, SetShape, pack, unpack};

/// A kind of source.
#[derive(Clone, Debug)]
pub(crate) enum Walk {
    /// The state is the bits that are left.
    Set(SetShape),
    /// A list of this capacity. The state is the items that are left.
    List(u32),
    /// Steps of this size. The state is the next value and the last.
    Range(i64),
    /// The state is the centre, the distance, and the point last visited or `none`.
    Points(Length, Field),
}

impl Walk {
    /// How many words the state takes.
    #[inline]
    pub(crate) fn width(&self) -> u32 {
        match self {
            Walk::Set(shape) => shape.width,
            Walk::List(capacity) => 1 + capacity,
            Walk::Range(_) => 2,
            Walk::Points(..) => 3,
        }
    }

    /// Takes the next value.
    #[inline]
    pub(crate) fn next(&self, state: &mut [u64]) -> Option<i64> {
        match *self {
            Walk::Set(ref shape) => Some(shape.value_at(state.take_first()?)),
            Walk::List(_) => {
                let first = self.nth(state, 0)?;
                remove_item(state, 0);
                Some(first)
            }
            Walk::Range(step) => {
                let (next, last) = (state[0] as i64, state[1] as i64);
                (next <= last).then(|| {
                    state[0] = next.saturating_add(step) as u64;
                    next
                })
            }
            Walk::Points(every, field) => {
                let last = (state[2] as i64 != NONE).then(|| unpack(state[2] as i64));
                let next = pack(lattice(state, every, field).after(last)?);
                state[2] = next as u64;
                Some(next)
            }
        }
    }

    /// How many values a walk has that has not begun.
    pub(crate) fn count(&self, state: &[u64]) -> usize {
        match *self {
            Walk::Set(_) => state.count(),
            Walk::List(_) => state[0] as usize,
            Walk::Range(step) => {
                (divide_down(state[1] as i64 - state[0] as i64, step) + 1).max(0) as usize
            }
            Walk::Points(every, field) => lattice(state, every, field).count(),
        }
    }

    /// The value at a position of a walk that has not begun.
    #[inline]
    pub(crate) fn nth(&self, state: &[u64], position: usize) -> Option<i64> {
        match *self {
            Walk::Set(ref shape) => Some(shape.value_at(state.nth(position)?)),
            Walk::List(_) => items(state).get(position).map(|&item| item as i64),
            Walk::Range(step) => {
                (position < self.count(state)).then(|| state[0] as i64 + step * position as i64)
            }
            Walk::Points(every, field) => lattice(state, every, field).nth(position).map(pack),
        }
    }

    /// Whether a walk that has not begun has a value.
    pub(crate) fn contains(&self, state: &[u64], value: i64) -> bool {
        match *self {
            Walk::Set(ref shape) => shape.contains(state, value),
            Walk::List(_) => items(state).contains(&(value as u64)),
            Walk::Range(step) => {
                let (first, last) = (state[0] as i64, state[1] as i64);
                (first..=last).contains(&value) && (value - first) % step == 0
            }
            Walk::Points(every, field) => lattice(state, every, field).contains(unpack(value)),
        }
    }
}

#[inline]
fn lattice(state: &[u64], every: Length, field: Field) -> Lattice {
    Lattice::new(unpack(state[0] as i64), Length::um(state[1] as i64), every, field)
}

/// The items of the list at the start of some words.
#[inline]
pub(crate) fn items(list: &[u64]) -> &[u64] {
    &list[1..][..list[0] as usize]
}

/// Takes the item at a position out of a list.
pub(crate) fn remove_item(list: &mut [u64], position: usize) {
    let len = list[0] as usize;
    list.copy_within(position + 2..len + 1, position + 1);
    list[len] = 0;
    list[0] -= 1;
}
