//! The points that a move can be offered to. A row takes one square root, and a point none.

use super::geometry::FARTHEST;
use super::{Field, divide_down, divide_up};
use crate::{Length, Point};

/// The points of a square lattice around a centre that lie on the field and within a distance, by
/// rising y and then x.
#[derive(Clone, Copy, Debug)]
pub struct Lattice {
    centre: Point,
    within: i64,
    every: i64,
    field: Field,
}

impl Lattice {
    /// The lattice with points `every` apart, which is above 0.
    #[inline]
    pub fn new(centre: Point, within: Length, every: Length, field: Field) -> Self {
        let within = within.micrometres().clamp(-1, FARTHEST);
        Self { centre, within, every: every.micrometres().min(FARTHEST + 1), field }
    }

    /// How many points there are.
    #[inline]
    pub fn count(self) -> usize {
        self.rows(i64::MIN).map(|(_, count)| count).sum()
    }

    /// The point at a position, from 0.
    #[inline]
    pub fn nth(self, mut position: usize) -> Option<Point> {
        for (first, count) in self.rows(i64::MIN) {
            if position < count {
                return Some(self.along(first, position));
            }
            position -= count;
        }
        None
    }

    /// Whether a point is one of them.
    #[inline]
    pub fn contains(self, point: Point) -> bool {
        let in_step = |a: Length, b: Length| (a - b).micrometres() % self.every == 0;
        in_step(point.x(), self.centre.x())
            && in_step(point.y(), self.centre.y())
            && self.field.contains(point)
            && self.centre.is_within(Length::um(self.within), point)
    }

    /// Every point.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Point> + Clone {
        let row = move |(first, count)| (0..count).map(move |step| self.along(first, step));
        self.rows(i64::MIN).flat_map(row)
    }

    /// The point that follows one of them, or the first, for a loop that keeps no iterator.
    #[inline]
    pub fn after(self, last: Option<Point>) -> Option<Point> {
        let Some(last) = last else { return self.nth(0) };
        let x = last.x() + Length::um(self.every);
        let next = Point::new(x, last.y());
        if x <= self.field.most.x() && self.centre.is_within(Length::um(self.within), next) {
            return Some(next);
        }
        self.rows(last.y().micrometres() + 1).next().map(|(first, _)| first)
    }

    /// The first point and the length of each row that has points, from a height upward.
    #[inline]
    fn rows(self, from_y: i64) -> impl Iterator<Item = (Point, usize)> + Clone {
        let (x, y) = self.centre.micrometres();
        let (least, most) = (self.field.least.micrometres(), self.field.most.micrometres());
        let steps =
            move |from: i64, to: i64| (divide_up(from, self.every), divide_down(to, self.every));
        let (left, right) = steps(least.0 - x, most.0 - x);
        let (bottom, top) =
            steps((least.1.max(from_y) - y).max(-self.within), (most.1 - y).min(self.within));
        // In steps, a point is in range if the sum of its squares is at most this.
        let radius_squared = self.within.pow(2) / self.every.pow(2);
        (bottom..top + 1).filter_map(move |row| {
            let half = ((radius_squared - row * row) as u64).isqrt() as i64;
            let (first, last) = (left.max(-half), right.min(half));
            let point = Point::um(x + first * self.every, y + row * self.every);
            (first <= last).then_some((point, (last - first + 1) as usize))
        })
    }

    #[inline]
    fn along(self, first: Point, steps: usize) -> Point {
        Point::new(first.x() + Length::um(self.every) * steps as i64, first.y())
    }
}
