//! Finds which row each combination of keys belongs to, without listing the combinations.
//!
//! The first axis is cut wherever a row starts or stops. Within one stretch the same rows apply,
//! so those rows alone are swept along the next axis. For rows that form a grid the work is linear
//! in their number, apart from sorting. Rows can be made to cross so that it is not, and so the
//! work has a budget.

use std::collections::{BTreeMap, BTreeSet};

use playsheet_ir::Range;

use crate::patterns::{merged, shared};

const BUDGET: usize = 4_000_000;

/// Some values on each axis, standing for every combination of them.
pub(super) type Region = Vec<Vec<Range>>;

pub(super) struct Claim {
    pub region: Region,
    /// Where several rows apply, one of a lower rank wins. Two of the same rank overlap.
    pub rank: usize,
}

#[derive(Default)]
pub(super) struct Findings {
    /// What no row claims. A region may leave out later axes, and then has all their values.
    pub gaps: Vec<Region>,
    /// For each row that overlaps an earlier one, one such row.
    pub overlaps: BTreeMap<usize, usize>,
    /// For each row, the values on each axis at which it wins anywhere.
    pub won: Vec<Region>,
}

struct Sweep<'s> {
    needed: &'s [Vec<Range>],
    claims: &'s [Claim],
    /// The stretch of each axis that is being looked at.
    path: Vec<Range>,
    findings: Findings,
    budget: usize,
}

/// Sweeps the `needed` region. `claims` are in order of rank. Gives nothing if it is too much work.
pub(super) fn sweep(needed: &[Vec<Range>], claims: &[Claim]) -> Option<Findings> {
    let won = vec![vec![Vec::new(); needed.len()]; claims.len()];
    let findings = Findings { won, ..Findings::default() };
    let mut sweep = Sweep { needed, claims, path: Vec::new(), findings, budget: BUDGET };
    let gaps = sweep.along(&(0..claims.len()).collect())?;
    let tidy = |region: Region| region.into_iter().map(merged).collect();
    let won = sweep.findings.won.into_iter().map(tidy).collect();
    Some(Findings { gaps, won, ..sweep.findings })
}

impl Sweep<'_> {
    /// Sweeps the remaining axes with the rows that apply so far, and gives the gaps on them.
    fn along(&mut self, rows: &BTreeSet<usize>) -> Option<Vec<Region>> {
        let axis = self.path.len();
        let Some(&winner) = rows.first() else { return Some(vec![Region::new()]) };
        if axis == self.needed.len() {
            self.settle(winner, rows)?;
            return Some(Vec::new());
        }
        let needed = &self.needed[axis];
        let mut cuts: BTreeMap<i64, Vec<usize>> =
            needed.iter().flat_map(|it| [it.min, it.max + 1]).map(|at| (at, Vec::new())).collect();
        for &row in rows {
            let ranges = &self.claims[row].region[axis];
            self.budget = self.budget.checked_sub(ranges.len())?;
            for at in ranges.iter().flat_map(|range| [range.min, range.max + 1]) {
                cuts.entry(at).or_default().push(row);
            }
        }
        let (mut active, mut gaps) = (BTreeSet::new(), Vec::new());
        for ((&start, changing), &end) in cuts.iter().zip(cuts.keys().skip(1)) {
            for row in changing {
                if !active.remove(row) {
                    active.insert(*row);
                }
            }
            let next = needed.partition_point(|range| range.max < start);
            if needed.get(next).is_some_and(|range| range.contains(start)) {
                let stretch = Range::new(start, end - 1);
                self.path.push(stretch);
                self.along(&active)?.into_iter().for_each(|rest| add_gap(&mut gaps, stretch, rest));
                self.path.pop();
            }
        }
        Some(gaps)
    }

    /// Gives the current stretch of every axis to the first of the rows that apply.
    fn settle(&mut self, winner: usize, rows: &BTreeSet<usize>) -> Option<()> {
        self.budget = self.budget.checked_sub(self.path.len())?;
        for (won, stretch) in self.findings.won[winner].iter_mut().zip(&self.path) {
            if won.last() != Some(stretch) {
                won.push(*stretch);
            }
        }
        let rival =
            rows.iter().nth(1).filter(|it| self.claims[**it].rank == self.claims[winner].rank);
        if let Some(&rival) = rival {
            self.findings.overlaps.entry(rival).or_insert(winner);
        }
        Some(())
    }
}

/// Adds a gap, as part of one that is the same on the later axes if there is one. Only the first
/// few are kept, since no message names more.
fn add_gap(gaps: &mut Vec<Region>, stretch: Range, rest: Region) {
    const MOST: usize = 16;
    if let Some(gap) = gaps.iter_mut().find(|gap| gap[1..] == rest) {
        match gap[0].last_mut() {
            Some(last) if last.max + 1 == stretch.min => last.max = stretch.max,
            _ => gap[0].push(stretch),
        }
    } else if gaps.len() < MOST {
        gaps.push([vec![stretch]].into_iter().chain(rest).collect());
    }
}

/// What two regions share.
pub(super) fn overlap(a: &[Vec<Range>], b: &[Vec<Range>]) -> Region {
    a.iter().zip(b).map(|(a, b)| shared(a, b)).collect()
}
