//! Sets of whole numbers.

use playsheet_ir::Range;
use smallvec::SmallVec;

/// Some scalars, as ranges that rise and do not touch.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Ints(SmallVec<[Range; 1]>);

impl Ints {
    pub(crate) fn only(value: i64) -> Self {
        Self::between(value, value)
    }

    pub(crate) fn between(min: i64, max: i64) -> Self {
        Ints(if min <= max { [Range::new(min, max)].into() } else { SmallVec::new() })
    }

    pub(crate) fn within(range: Range) -> Self {
        Self::between(range.min, range.max)
    }

    pub(crate) fn of_ranges(ranges: impl IntoIterator<Item = Range>) -> Self {
        let mut ranges: SmallVec<[Range; 1]> =
            ranges.into_iter().filter(|it| it.min <= it.max).collect();
        ranges.sort_unstable_by_key(|range| range.min);
        ranges.dedup_by(|next, kept| {
            let touches = next.min <= kept.max.saturating_add(1);
            kept.max = if touches { kept.max.max(next.max) } else { kept.max };
            touches
        });
        Ints(ranges)
    }

    pub(crate) fn ranges(&self) -> &[Range] {
        &self.0
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The least range that holds them all. That of no values runs backward.
    pub(crate) fn hull(&self) -> Range {
        let ends = self.0.first().zip(self.0.last());
        ends.map_or(Range::new(0, -1), |(first, last)| Range::new(first.min, last.max))
    }

    /// The value, if there is just one.
    pub(crate) fn exact(&self) -> Option<i64> {
        if let [Range { min, max }] = self.0[..] { (min == max).then_some(min) } else { None }
    }

    pub(crate) fn count(&self) -> u64 {
        self.0.iter().fold(0, |count, range| count.saturating_add(range.count()))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = i64> + Clone {
        self.0.iter().flat_map(|range| range.min..=range.max)
    }

    pub(crate) fn contains(&self, value: i64) -> bool {
        self.has_all(Range::only(value))
    }

    fn has_all(&self, range: Range) -> bool {
        let at = self.0.partition_point(|own| own.max < range.min);
        self.0.get(at).is_some_and(|own| own.covers(range))
    }

    pub(crate) fn covers(&self, other: &Ints) -> bool {
        other.0.iter().all(|&range| self.has_all(range))
    }

    pub(crate) fn join(&self, other: &Ints) -> Ints {
        Ints::of_ranges(self.0.iter().chain(&other.0).copied())
    }

    pub(crate) fn meet(&self, other: &Ints) -> Ints {
        self.among(&other.0)
    }

    /// Those that lie in some ranges, which rise and do not touch.
    pub(crate) fn among(&self, mut others: &[Range]) -> Ints {
        let (mut own, mut both) = (&self.0[..], SmallVec::new());
        while let (Some(a), Some(b)) = (own.first(), others.first()) {
            let shared = Range::new(a.min.max(b.min), a.max.min(b.max));
            both.extend((shared.min <= shared.max).then_some(shared));
            if a.max < b.max { own = &own[1..] } else { others = &others[1..] }
        }
        Ints(both)
    }

    /// Those that lie outside some ranges, which rise and do not touch.
    pub(crate) fn outside(&self, others: &[Range]) -> Ints {
        let starts = others.iter().map(|it| it.max.saturating_add(1));
        let ends = others.iter().map(|it| it.min.saturating_sub(1));
        let gaps = [i64::MIN].into_iter().chain(starts).zip(ends.chain([i64::MAX]));
        self.among(&gaps.map(|(min, max)| Range::new(min, max)).collect::<SmallVec<[_; 4]>>())
    }

    /// What a set that has grown from `self` is taken to grow into. An end that has moved goes on
    /// to the next stop, and if neither has, the gaps close.
    pub(crate) fn widened(&self, grown: &Ints, bounds: Range, stops: &[i64]) -> Ints {
        let (hull, wide) = (grown.hull(), widened(self.hull(), grown.hull(), bounds, stops));
        if self.hull() == hull {
            return if self == grown { grown.clone() } else { Ints::within(hull) };
        }
        let ends = [Range::new(wide.min, hull.min), Range::new(hull.max, wide.max)];
        Ints::of_ranges(grown.0.iter().copied().chain(ends))
    }
}

impl FromIterator<i64> for Ints {
    fn from_iter<I: IntoIterator<Item = i64>>(values: I) -> Self {
        Ints::of_ranges(values.into_iter().map(Range::only))
    }
}

/// Moves each end of a range that has moved on to the next of some rising stops, or to its bound.
pub(super) fn widened(old: Range, grown: Range, bounds: Range, stops: &[i64]) -> Range {
    let below = stops.iter().rev().find(|&&stop| stop <= grown.min).unwrap_or(&bounds.min);
    let above = stops.iter().find(|&&stop| stop >= grown.max).unwrap_or(&bounds.max);
    Range::new(
        if grown.min < old.min { grown.min.min(bounds.min.max(*below)) } else { grown.min },
        if grown.max > old.max { grown.max.max(bounds.max.min(*above)) } else { grown.max },
    )
}

/// What two ranges share, if anything.
pub(super) fn overlap(a: Range, b: Range) -> Option<Range> {
    Some(Range::new(a.min.max(b.min), a.max.min(b.max))).filter(|it| it.min <= it.max)
}
