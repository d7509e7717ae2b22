//! Sets of game numbers.

use std::ops::Range;

/// The numbers of some games, as ranges in rising order, none empty and no two touching.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "Vec<Range<u64>>"))]
pub struct Games(pub(crate) Vec<Range<u64>>);

impl Games {
    /// The ranges.
    pub fn ranges(&self) -> &[Range<u64>] {
        &self.0
    }

    /// How many games there are.
    pub fn count(&self) -> u64 {
        self.0.iter().map(|range| range.end - range.start).sum()
    }

    /// The games of both, unless some game is in both.
    pub fn joined(&self, other: &Self) -> Option<Self> {
        let both = Self::from([self.ranges(), other.ranges()].concat());
        (both.count() - self.count() == other.count()).then_some(both)
    }
}

impl From<Vec<Range<u64>>> for Games {
    fn from(mut ranges: Vec<Range<u64>>) -> Self {
        ranges.retain(|range| !range.is_empty());
        ranges.sort_by_key(|range| range.start);
        ranges.dedup_by(|later, earlier| {
            let touches = later.start <= earlier.end;
            if touches {
                earlier.end = earlier.end.max(later.end);
            }
            touches
        });
        Self(ranges)
    }
}
