//! How near each test in the code has come to going either way.
//!
//! A test of `streak >= 10` that has seen 7 has a gap of 3 on one side and none on the other. A
//! search that goes on from whichever game narrowed a gap last climbs toward the side that no game
//! has taken. Gaps only guide a search, so they may be rough.

use playsheet_ir::Comparison;
use playsheet_runtime::support::BitString;
use playsheet_runtime::{Length, Point};

use crate::code::{Code, Instr, Pc};
use crate::layout::unpack;
use crate::memory::{Memory, Slot};

/// The gap of a side about which a test says nothing.
const UNKNOWN: u64 = u64::MAX;
/// Beyond either end of any table of jumps.
const FAR: i64 = 1 << 40;

/// One side of a test, and how far the nearest game has been from taking it.
#[derive(Clone, Copy, Debug)]
pub struct Gap {
    /// A number for the side, below twice the length of the code.
    pub side: usize,
    /// In the units of what is tested. It is 0 if the side has been taken.
    pub width: u64,
}

#[derive(Debug, Default)]
pub(super) struct Gaps {
    pub(super) length: u32,
    /// For each place in the code and each side: the least gap, and the least length that left it.
    best: Vec<[(u64, u32); 2]>,
    narrowed: Vec<usize>,
}

impl Gaps {
    pub(super) fn new(code: &Code) -> Self {
        Gaps { best: vec![[(UNKNOWN, 0); 2]; code.instrs.len() + 1], ..Gaps::default() }
    }

    pub(super) fn take(&mut self) -> impl Iterator<Item = Gap> {
        self.narrowed.sort_unstable();
        self.narrowed.dedup();
        self.narrowed.drain(..).map(|side| Gap { side, width: self.best[side / 2][side % 2].0 })
    }

    #[inline(always)]
    pub(super) fn measure(&mut self, Pc(after): Pc, instr: &Instr, memory: &Memory<'_>) {
        let Some(best) = self.best.get_mut(after as usize) else { return };
        if best[0].0 | best[1].0 == 0 {
            return;
        }
        for (side, width) in widths(instr, memory).into_iter().enumerate() {
            if (width, self.length) < best[side] {
                best[side] = (width, self.length);
                self.narrowed.push(2 * after as usize + side);
            }
        }
    }
}

/// The gaps on the two sides of a test.
#[inline(never)]
fn widths(instr: &Instr, m: &Memory<'_>) -> [u64; 2] {
    match *instr {
        Instr::JumpEqual(a, b, _) | Instr::JumpNotEqual(a, b, _) => equal(m.get(a), m.get(b)),
        Instr::JumpLess(a, b, _) => at_most(m.get(b), m.get(a)),
        Instr::JumpAtMost(a, b, _) => at_most(m.get(a), m.get(b)),
        Instr::JumpHolds { set, value, .. } => {
            let (set, value) = (m.get(set), m.get(value) as u64);
            equal((value < 64 && set >> value & 1 == 1).into(), 1)
        }
        Instr::JumpWithin { a, b, range, .. } => within(m.point(a), m.point(b), m.length(range)),
        Instr::Check { value, min, max, .. } => leaving(m.get(value), m.get(min), m.get(max)),
        Instr::Switch { value, .. } => leaving(m.get(value), -FAR, FAR),
        Instr::Sieve { set, column, comparison, value } => {
            let value = m.get(value);
            nearest(m, set, column, |cell| match comparison {
                Comparison::Equal | Comparison::NotEqual => equal(cell, value),
                Comparison::AtMost | Comparison::Greater => at_most(cell, value),
                Comparison::Less | Comparison::AtLeast => at_most(value, cell),
            })
        }
        Instr::SieveWithin { set, column, centre, range } => {
            nearest(m, set, column, |cell| within(m.point(centre), unpack(cell), m.length(range)))
        }
        _ => [UNKNOWN; 2],
    }
}

fn equal(a: i64, b: i64) -> [u64; 2] {
    [a.abs_diff(b), (a == b).into()]
}

fn at_most(a: i64, b: i64) -> [u64; 2] {
    if a <= b { [0, a.abs_diff(b).saturating_add(1)] } else { [a.abs_diff(b), 0] }
}

fn within(a: Point, b: Point, range: Length) -> [u64; 2] {
    at_most(a.distance(b).micrometres(), range.micrometres())
}

/// The gaps to below some bounds, and to above them.
fn leaving(value: i64, min: i64, max: i64) -> [u64; 2] {
    [at_most(min, value)[1], at_most(value, max)[1]]
}

/// The least gaps of the cells in a column whose indices are in a plain set.
fn nearest(m: &Memory<'_>, set: Slot, column: Slot, gaps: impl Fn(i64) -> [u64; 2]) -> [u64; 2] {
    let mut rest = m.get(set) as u64;
    let each = std::iter::from_fn(|| Some(gaps(m.get(column + rest.take_first()? as u32))));
    each.fold([UNKNOWN; 2], |a, b| [a[0].min(b[0]), a[1].min(b[1])])
}
