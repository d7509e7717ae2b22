//! Geometry in whole micrometres.
//!
//! Every rounding has a direction that a rule can rely on: a distance is never understated, a move
//! never overshoots, and a move that is stopped by an obstacle ends within range of it.

use core::cmp::Ordering;

use crate::{Length, Point};

/// No two points are farther apart than this, and its square fits an `i64`.
pub(super) const FARTHEST: i64 = 3_000_000_000;

/// The tangents of 0.5°, 1.5° … 44.5°, times 2⁹⁶: the edges between one bearing and the next.
#[rustfmt::skip]
const TANGENTS: [u128; 45] = [
    0x023bec8bc200cde0791a9f51, 0x06b41edcc159f496e282f0cb, 0x0b2d5d11e792b6c0684e4b9f,
    0x0fa85a7d48b444fb55c2c16c, 0x1425cb88f37c5aa28c2176b6, 0x18a66628f8ad6a4b4cf4ee8c,
    0x1d2ae24f816416f95ac199f1, 0x21b3fa639317f16df1b90e5a, 0x26426bbb2621f6932a782759,
    0x2ad6f7193b64faf1fe1ae327, 0x2f726130a71edd2bc1637e14, 0x3415732c521f307a5bbfce32,
    0x38c0fb3dbfca3f5edaf524f2, 0x3d75cd32b69edad6d02a17b4, 0x4234c312faa454a0c233c5a7,
    0x46febdc71d78535c02adb97a, 0x4bd4a5c97ef98e1d4b2aa7f3, 0x50b76be2b421edbc256129be,
    0x55a809f2a7f48c36f53d6e5a, 0x5aa783c7ecf0fabae42e1f64, 0x5fb6e806dcd87b75c325bbb0,
    0x64d75122516756820e074961, 0x6a09e667f3bcc908b2fb1366, 0x6f4fdd225a71ce64efbf74d2,
    0x74aa79d370e4bd868cf6e696, 0x7a1b1189ee47607eb217c440, 0x7fa30b54fa010cf80375baed,
    0x8543e1d97eb3abda1463e8e5, 0x8aff250d1fb6f472dea2f9ec, 0x90d67c1b4895b9bd277c995b,
    0x96cba77965e6984219a71522, 0x9ce083300627001335a1469b, 0xa317095f6c20ae9fbcbaccc4,
    0xa971550707b4bf26c797ce02, 0xaff1a5185b82692e6649f6af, 0xb69a5fdf14c5f7b41faa7ed4,
    0xbd6e16c98f7389f0e49f6906, 0xc46f8a9eb533add2d6ab426d, 0xcba1b03026f053ab0918a41a,
    0xd307b599fd2df44edaaae437, 0xdaa5082435fa626052b4525e, 0xe27d5add36753d95e4cb5f7c,
    0xea94ae08b5ca5147896e51fb, 0xf2ef57831a6c8bc24b594e5d, 0xfb920c3ef35a41b16a95b443,
];

impl Point {
    /// The distance to another point, rounded up to a micrometre.
    #[inline]
    pub fn distance(self, other: Point) -> Length {
        Separation::of(self, other).length()
    }

    /// The exact square of the distance, in square micrometres.
    #[doc(hidden)]
    #[inline]
    pub const fn distance_squared(self, other: Point) -> i64 {
        let (x, y) = self.offset_to(other);
        x * x + y * y
    }

    /// Whether the [distance](Self::distance) is at most `range`. It takes no square root.
    #[inline]
    pub fn is_within(self, range: Length, other: Point) -> bool {
        let range = range.micrometres().clamp(-1, FARTHEST);
        self.distance_squared(other) <= range * range.abs()
    }

    /// The direction of another point in degrees clockwise from the y axis, 0 to 359, to the
    /// nearest. A point bears 0 from itself.
    pub fn bearing(self, other: Point) -> i64 {
        let (x, y) = self.offset_to(other);
        let (across, up) = (u128::from(x.unsigned_abs()), u128::from(y.unsigned_abs()));
        let degrees = |opposite: u128, adjacent: u128| {
            TANGENTS.partition_point(|tangent| tangent * adjacent < opposite << 96) as i64
        };
        let from_axis = if across <= up { degrees(across, up) } else { 90 - degrees(up, across) };
        let clockwise = if y < 0 { 180 - from_axis } else { from_axis };
        if x < 0 { (360 - clockwise) % 360 } else { clockwise }
    }

    /// The point that far along the way to another: never farther, and never past it. A negative
    /// length leads directly away.
    #[inline]
    #[must_use]
    pub fn toward(self, to: Point, length: Length) -> Point {
        if self == to || self.is_within(length, to) {
            return to;
        }
        let (length, whole) =
            (length.micrometres().max(-FARTHEST), self.distance(to).micrometres());
        let ((x, y), (across, up)) = (self.micrometres(), self.offset_to(to));
        Point::um(x + across * length / whole, y + up * length / whole)
    }

    /// Where a move from here first comes within `range` of an obstacle, or else `to`. A move that
    /// starts that close goes nowhere if it leads closer, and is free if it does not.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn stop_short(self, to: Point, obstacle: Point, range: Length) -> Point {
        // Nearly every obstacle is well outside the rectangle that the move spans.
        let beside =
            |from: Length, to: Length, at: Length| (from.min(to) - at).max(at - from.max(to));
        let gap =
            beside(self.x(), to.x(), obstacle.x()).max(beside(self.y(), to.y(), obstacle.y()));
        if gap > range { to } else { self.stop_short_nearby(to, obstacle, range) }
    }

    fn stop_short_nearby(self, to: Point, obstacle: Point, range: Length) -> Point {
        let (path, sight) = (self.offset_to(to), self.offset_to(obstacle));
        let along = path.0 * sight.0 + path.1 * sight.1;
        if along <= 0 || range < Length::ZERO {
            return to;
        }
        if self.is_within(range, obstacle) {
            return self;
        }
        // With the path as `self + t * path`, the range is crossed at the lesser root of a
        // quadratic: `t = (along - sqrt(discriminant)) / squared`.
        let squared = i128::from(self.distance_squared(to));
        let aside = i128::from(path.0 * sight.1 - path.1 * sight.0);
        let discriminant = i128::from(range.micrometres().pow(2)) * squared - aside * aside;
        let past_end = i128::from(along) - squared;
        if discriminant < 0 || (past_end > 0 && past_end * past_end > discriminant) {
            return to;
        }
        // The root is rounded down and each coordinate toward the obstacle. Both only lead
        // deeper into the range.
        let part = (i128::from(along) - discriminant.isqrt()).min(squared);
        let moved = |path: i64, sight: i64| {
            let from_obstacle = i128::from(path) * part - i128::from(sight) * squared;
            Length::um((from_obstacle / squared) as i64)
        };
        Point::new(obstacle.x() + moved(path.0, sight.0), obstacle.y() + moved(path.1, sight.1))
    }

    #[inline]
    const fn offset_to(self, other: Point) -> (i64, i64) {
        let (from, to) = (self.micrometres(), other.micrometres());
        // A difference fits 32 bits. Saying so lets many be multiplied at once.
        ((to.0 - from.0) as i32 as i64, (to.1 - from.1) as i32 as i64)
    }
}

/// Orders pairs of points just as their [distances](Point::distance) do, ties and all. It takes
/// square roots only of two that are nearly the same.
#[derive(Clone, Copy, Debug)]
pub struct Separation(u64);

impl Separation {
    /// That of two points.
    #[inline]
    pub const fn of(a: Point, b: Point) -> Self {
        Self(a.distance_squared(b) as u64)
    }

    #[inline]
    fn length(self) -> Length {
        let root = self.0.isqrt();
        Length::um((root + u64::from(root * root < self.0)) as i64)
    }
}

impl Ord for Separation {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        // Squares with the same root, rounded up, differ by less than twice that root.
        let twice_root = 4 << ((self.0 | other.0 | 1).ilog2() / 2);
        if (1..twice_root).contains(&self.0.abs_diff(other.0)) {
            self.length().cmp(&other.length())
        } else {
            self.0.cmp(&other.0)
        }
    }
}

impl PartialOrd for Separation {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Eq for Separation {}

impl PartialEq for Separation {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

/// The rectangle that points stay on, edges included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    pub(super) least: Point,
    pub(super) most: Point,
}

impl Field {
    /// Every point, for a game that has no field.
    pub const BOUNDLESS: Self =
        Self { least: Point::um(i64::MIN, i64::MIN), most: Point::um(i64::MAX, i64::MAX) };

    /// The field with a corner at the origin.
    pub const fn new(width: Length, depth: Length) -> Self {
        Self { least: Point::um(0, 0), most: Point::new(width, depth) }
    }

    /// Whether a point is on it.
    #[inline]
    pub fn contains(self, point: Point) -> bool {
        self.nearest(point) == point
    }

    /// The nearest point that is on it.
    #[inline]
    pub fn nearest(self, point: Point) -> Point {
        let x = point.x().max(self.least.x()).min(self.most.x());
        Point::new(x, point.y().max(self.least.y()).min(self.most.y()))
    }
}
