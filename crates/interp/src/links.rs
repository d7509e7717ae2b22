//! Which spaces of a map are neighbours, and how far apart the others are.

use std::sync::OnceLock;

use playsheet_ir::Map;
use playsheet_runtime::support::{self, Grid};

/// The links of a map. A domain that is no map has no spaces.
#[derive(Debug, Default)]
pub struct Links {
    grid: Option<Grid>,
    neighbours: Vec<Vec<u32>>,
    /// For areas, the fewest links from each to each, as far as the game has asked.
    rows: Vec<OnceLock<Vec<i64>>>,
}

impl Links {
    /// The links of a map.
    pub fn new(map: &Map) -> Self {
        let (grid, spaces) = match *map {
            Map::Squares { columns, rows, diagonals } => {
                (Grid::squares(columns, rows, diagonals), columns * rows)
            }
            Map::Hexes { columns, rows } => (Grid::hexes(columns, rows), columns * rows),
            Map::Areas(ref neighbours) => {
                let rows = vec![OnceLock::new(); neighbours.len()];
                return Links { grid: None, neighbours: neighbours.clone(), rows };
            }
        };
        let around = |space| grid.adjacent(space).map(|other| other as u32).collect();
        let neighbours = (0..spaces as usize).map(around).collect();
        Links { grid: Some(grid), neighbours, rows: Vec::new() }
    }

    /// How many spaces there are.
    pub fn spaces(&self) -> usize {
        self.neighbours.len()
    }

    /// The spaces next to one.
    pub fn neighbours(&self, space: usize) -> impl Iterator<Item = usize> {
        self.neighbours[space].iter().map(|&other| other as usize)
    }

    /// The fewest links between two spaces.
    pub fn links(&self, from: usize, to: usize) -> i64 {
        self.grid.map_or_else(
            || self.rows[from].get_or_init(|| self.row(from))[to],
            |grid| grid.links(from, to),
        )
    }

    fn row(&self, from: usize) -> Vec<i64> {
        let mut row = vec![0; self.spaces()];
        support::links(from, &mut row, |space| self.neighbours(space));
        row
    }

    /// Whether so many of a set, with one bit per space, lie in a line.
    pub fn in_a_row(&self, set: &[u64], length: i64) -> bool {
        let set = &set[..self.spaces().div_ceil(64)];
        self.grid.is_some_and(|grid| grid.in_a_row_of_words(set, length))
    }
}
