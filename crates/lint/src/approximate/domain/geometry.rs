//! Points, as the rectangle that they lie in.

use playsheet_ir::Range;
use playsheet_runtime::{Length, Point};

use super::ints::{overlap, widened};

/// A rectangle with its edges, in micrometres.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Area {
    pub x: Range,
    pub y: Range,
}

impl Area {
    pub(crate) const EVERYWHERE: Area = Area { x: Range::LENGTH, y: Range::LENGTH };

    pub(crate) fn only(x: i64, y: i64) -> Self {
        Area { x: Range::only(x), y: Range::only(y) }
    }

    /// The field, which may be boundless.
    pub(crate) fn field(size: Option<(i64, i64)>) -> Self {
        size.map_or(Area::EVERYWHERE, |(x, y)| Area { x: Range::new(0, x), y: Range::new(0, y) })
    }

    fn of(point: Point) -> Self {
        let (x, y) = point.micrometres();
        Area::only(x, y)
    }

    pub(crate) fn exact(self) -> Option<Point> {
        let Area { x, y } = self;
        (x.min == x.max && y.min == y.max).then(|| Point::um(x.min, y.min))
    }

    fn zip(self, other: Area, each: impl Fn(Range, Range) -> Range) -> Area {
        Area { x: each(self.x, other.x), y: each(self.y, other.y) }
    }

    pub(crate) fn join(self, other: Area) -> Area {
        self.zip(other, Range::join)
    }

    pub(crate) fn meet(self, other: Area) -> Option<Area> {
        Some(Area { x: overlap(self.x, other.x)?, y: overlap(self.y, other.y)? })
    }

    pub(crate) fn covers(self, other: Area) -> bool {
        self.x.covers(other.x) && self.y.covers(other.y)
    }

    pub(crate) fn widened(self, grown: Area, stops: &[i64]) -> Area {
        self.zip(grown, |old, grown| widened(old, grown, Range::LENGTH, stops))
    }

    /// The nearest points in another area.
    pub(crate) fn held_in(self, bounds: Area) -> Area {
        self.zip(bounds, |it, by| {
            Range::new(it.min.clamp(by.min, by.max), it.max.clamp(by.min, by.max))
        })
    }

    pub(crate) fn plus(self, other: Area) -> Area {
        self.zip(other, |a, b| Range::new(a.min + b.min, a.max + b.max)).held_in(Area::EVERYWHERE)
    }

    pub(crate) fn minus(self, other: Area) -> Area {
        self.zip(other, |a, b| Range::new(a.min - b.max, a.max - b.min)).held_in(Area::EVERYWHERE)
    }

    /// All that lies within a length of it.
    pub(crate) fn grown(self, by: i64) -> Area {
        let by = by.clamp(0, 2 * Range::LENGTH.max);
        self.plus(Area { x: Range::new(-by, by), y: Range::new(-by, by) })
    }

    pub(crate) fn distance(self, other: Area) -> Range {
        let gaps = self.zip(other, |a, b| {
            let (ahead, behind) = (b.min - a.max, a.min - b.max);
            Range::new(ahead.max(behind).max(0), (b.max - a.min).max(a.max - b.min))
        });
        // Neither corner of an offset can be out of bounds, if it is split between them.
        let length = |x: i64, y: i64| {
            Point::um(-(x / 2), -(y / 2)).distance(Point::um(x - x / 2, y - y / 2)).micrometres()
        };
        Range::new(length(gaps.x.min, gaps.y.min), length(gaps.x.max, gaps.y.max))
    }

    pub(crate) fn toward(self, to: Area, length: Range) -> Area {
        if let (Some(from), Some(to), 1) = (self.exact(), to.exact(), length.count()) {
            return Area::of(from.toward(to, Length::um(length.min)));
        }
        // A move away runs along the offset from the goal, and no coordinate changes by more than
        // the length.
        let along = |offset: Area, most: i64| {
            let most = most.clamp(0, 2 * Range::LENGTH.max);
            let step = |it: Range| {
                Range::new(if it.min < 0 { -most } else { 0 }, if it.max > 0 { most } else { 0 })
            };
            self.plus(Area { x: step(offset.x), y: step(offset.y) })
        };
        let closer = along(to.minus(self), length.max).held_in(self.join(to));
        closer.join(along(self.minus(to), length.min.saturating_neg()))
    }

    /// A move that is cut short ends between its start and its goal.
    pub(crate) fn stop_short(self, to: Area, obstacle: Area, range: Range) -> Area {
        match (self.exact(), to.exact(), obstacle.exact(), range.count()) {
            (Some(from), Some(to), Some(obstacle), 1) => {
                Area::of(from.stop_short(to, obstacle, Length::um(range.min)))
            }
            _ => self.join(to),
        }
    }
}
