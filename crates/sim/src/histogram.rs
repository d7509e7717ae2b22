//! How a count is spread over games, in bounded memory.
//!
//! The buckets are the same in every run, so that histograms merge exactly: one for each value
//! below 256, and after that 128 for each doubling. No bucket is wider than 1% of its values.

use std::ops::RangeInclusive;

/// How many of a value's leading bits its bucket keeps.
const KEPT_BITS: u32 = 8;

/// How many games had each value of some count.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Histogram {
    /// The lowest value of each bucket that has games, and how many it has, in rising order.
    pub(crate) buckets: Vec<(u64, u64)>,
    /// The sum of the values.
    pub sum: u64,
    /// The lowest value, or 0 if there are no games.
    pub min: u64,
    /// The highest value, or 0 if there are no games.
    pub max: u64,
}

/// The bits of a value that its bucket ignores.
fn slack(value: u64) -> u64 {
    u64::MAX.unbounded_shr(value.leading_zeros() + KEPT_BITS)
}

impl Histogram {
    /// Counts one game.
    pub fn add(&mut self, value: u64) {
        self.widen(value, value, value);
        self.fill(value & !slack(value), 1);
    }

    /// Counts the games of another.
    pub fn merge(&mut self, other: &Self) {
        if !other.buckets.is_empty() {
            self.widen(other.min, other.max, other.sum);
        }
        other.buckets.iter().for_each(|&(lowest, games)| self.fill(lowest, games));
    }

    fn widen(&mut self, min: u64, max: u64, sum: u64) {
        self.min = if self.buckets.is_empty() { min } else { self.min.min(min) };
        self.max = self.max.max(max);
        self.sum = self.sum.saturating_add(sum);
    }

    fn fill(&mut self, lowest: u64, games: u64) {
        match self.buckets.binary_search_by_key(&lowest, |bucket| bucket.0) {
            Ok(at) => self.buckets[at].1 = self.buckets[at].1.saturating_add(games),
            Err(at) => self.buckets.insert(at, (lowest, games)),
        }
    }

    /// The values of each bucket that has games, and how many it has, in rising order.
    pub fn buckets(&self) -> impl Iterator<Item = (RangeInclusive<u64>, u64)> + Clone {
        self.buckets.iter().map(|&(lowest, games)| (lowest..=lowest | slack(lowest), games))
    }

    /// The games counted.
    pub fn games(&self) -> u64 {
        self.buckets.iter().fold(0, |sum, bucket| sum.saturating_add(bucket.1))
    }

    /// The mean, or 0 if there are no games.
    pub fn mean(&self) -> f64 {
        self.sum as f64 / self.games().max(1) as f64
    }

    /// The lowest value, to within a bucket, that this share of the games do not exceed.
    pub fn percentile(&self, percent: u8) -> u64 {
        let (wanted, mut passed) = (u128::from(self.games()) * u128::from(percent), 0);
        let reaching = self.buckets.iter().find(|bucket| {
            passed += u128::from(bucket.1) * 100;
            passed >= wanted
        });
        reaching.map_or(self.max, |bucket| bucket.0.max(self.min))
    }
}
