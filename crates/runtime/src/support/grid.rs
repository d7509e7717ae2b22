//! Maps of squares and of hexes. A space's number is `row * columns + column`, from 0.

use super::{BitString, Bits};

/// The shape of a regular map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    columns: i64,
    rows: i64,
    tiling: Tiling,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tiling {
    Squares,
    SquaresWithDiagonals,
    Hexes,
}

/// Half of the directions on squares.
const SQUARE_LINES: [(i64, i64); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];
/// Half of the directions on hexes, in [axial coordinates](Grid::coordinates).
const HEX_LINES: [(i64, i64); 3] = [(1, 0), (0, 1), (-1, 1)];

impl Grid {
    /// Squares. With `diagonals`, those that share only a corner are adjacent too.
    pub const fn squares(columns: u32, rows: u32, diagonals: bool) -> Self {
        let tiling = if diagonals { Tiling::SquaresWithDiagonals } else { Tiling::Squares };
        Self { columns: columns as i64, rows: rows as i64, tiling }
    }

    /// Flat-topped hexes, with row 0 at the top, and columns 1, 3, 5… half a hex lower.
    pub const fn hexes(columns: u32, rows: u32) -> Self {
        Self { columns: columns as i64, rows: rows as i64, tiling: Tiling::Hexes }
    }

    /// The neighbours of a space, in rising order.
    #[inline]
    pub fn adjacent(self, space: usize) -> impl Iterator<Item = usize> {
        let (column, row) = (space as i64 % self.columns, space as i64 / self.columns);
        let around = (0..9).map(move |n| (column + n % 3 - 1, row + n / 3 - 1));
        let around = around.filter_map(move |(x, y)| self.space(x, y - self.slant(x)));
        around.filter(move |&other| self.links(space, other) == 1)
    }

    /// The neighbours of each of `N` spaces, which are at most 64, as bits.
    pub const fn neighbours<const N: usize>(self) -> [u64; N] {
        let (mut table, mut pair) = ([0; N], 0);
        while pair < N * N {
            table[pair / N] |= ((self.links(pair / N, pair % N) == 1) as u64) << (pair % N);
            pair += 1;
        }
        table
    }

    /// The fewest steps between two spaces.
    #[inline]
    pub const fn links(self, from: usize, to: usize) -> i64 {
        let (from, to) = (self.coordinates(from), self.coordinates(to));
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        match self.tiling {
            Tiling::Squares => dx.abs() + dy.abs(),
            Tiling::SquaresWithDiagonals => greater(dx.abs(), dy.abs()),
            Tiling::Hexes => greater(greater(dx.abs(), dy.abs()), (dx + dy).abs()),
        }
    }

    /// Whether so many of the spaces lie in a straight unbroken line. On squares a diagonal
    /// always counts.
    #[inline(always)]
    pub fn in_a_row(self, spaces: impl Bits, length: i64) -> bool {
        if self.fits_a_word() {
            self.in_a_row_by_shifts(spaces.low_word(), length)
        } else {
            self.in_a_row_by_scan(&spaces, length)
        }
    }

    /// As [`in_a_row`](Self::in_a_row), for a set of any width.
    pub fn in_a_row_of_words(self, spaces: &[u64], length: i64) -> bool {
        match spaces {
            &[word] => self.in_a_row(word, length),
            _ => self.in_a_row_by_scan(spaces, length),
        }
    }

    #[inline]
    const fn fits_a_word(self) -> bool {
        !matches!(self.tiling, Tiling::Hexes) && self.columns * self.rows <= 64
    }

    /// With constant sizes the masks fold away, and leave a few shifts for each direction.
    #[inline(always)]
    fn in_a_row_by_shifts(self, spaces: u64, length: i64) -> bool {
        if length <= 0 {
            return true;
        }
        let left_edge = u64::lowest((self.columns * self.rows) as usize)
            / u64::lowest(self.columns as usize).max(1);
        let mut found = 0;
        for (dx, dy) in SQUARE_LINES {
            let (width, height) = (dx.abs() * (length - 1), dy * (length - 1));
            if width < self.columns && height < self.rows {
                // A line must start where it cannot wrap round the side of the map.
                let starts = left_edge * u64::lowest((self.columns - width) as usize);
                let starts = if dx < 0 { starts << width } else { starts };
                let stride = dy * self.columns + dx;
                found |= (0..length).fold(starts, |run, step| run & spaces >> (stride * step));
            }
        }
        found != 0
    }

    fn in_a_row_by_scan(self, spaces: &(impl BitString + ?Sized), length: i64) -> bool {
        let holds = |x, y| self.space(x, y).is_some_and(|space| spaces.bit(space));
        let starts_a_line = |space| {
            let (x, y) = self.coordinates(space);
            self.lines().iter().any(|(dx, dy)| (1..length).all(|n| holds(x + dx * n, y + dy * n)))
        };
        let every = 0..(self.columns * self.rows) as usize;
        length <= 0 || every.filter(|&space| spaces.bit(space)).any(starts_a_line)
    }

    #[inline]
    const fn lines(self) -> &'static [(i64, i64)] {
        if matches!(self.tiling, Tiling::Hexes) { &HEX_LINES } else { &SQUARE_LINES }
    }

    /// The column and the row. Rows of hexes are slanted, so that each direction is one offset.
    #[inline]
    const fn coordinates(self, space: usize) -> (i64, i64) {
        let (x, y) = (space as i64 % self.columns, space as i64 / self.columns);
        (x, y - self.slant(x))
    }

    #[inline]
    fn space(self, x: i64, y: i64) -> Option<usize> {
        let y = y + self.slant(x);
        let on_map = (0..self.columns).contains(&x) && (0..self.rows).contains(&y);
        on_map.then_some((y * self.columns + x) as usize)
    }

    #[inline]
    const fn slant(self, column: i64) -> i64 {
        if matches!(self.tiling, Tiling::Hexes) { column >> 1 } else { 0 }
    }
}

/// `Ord::max` cannot be called in a constant.
#[inline]
const fn greater(a: i64, b: i64) -> i64 {
    if a > b { a } else { b }
}
