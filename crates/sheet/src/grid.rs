//! Maps of hexes and squares.
//!
//! A space says in words how it differs from most, and a border has a style of line for each value.
//! A map that would be too small to read on one page is drawn in tiles.

use std::collections::HashMap;
use std::ops::Range;

use maud::{Markup, html};
use playsheet_ir::{DomainId, Map};

use crate::counters::{Start, stack};
use crate::measure::{POINT, clipped, mm, width};
use crate::page::PAGE;
use crate::terrain::{Border, Edges, STYLES, Trait, borders, legend, traits, usual};

/// Spaces are drawn at this size, and each tile is then scaled to fit.
const RADIUS: f64 = 8.6;
const SIDE: f64 = 15.0;
const TALLEST: f64 = 220.0;
/// The most columns, and rows, of one tile.
const TILE: usize = 20;
const LABEL: f64 = 6.0;
/// Where a space's marks stand, from its centre.
const LINES: [f64; 3] = [-2.5, 4.1, 6.3];

#[derive(Clone, Copy)]
struct Grid {
    is_hex: bool,
    columns: usize,
    rows: usize,
}

impl Grid {
    /// The width and height of one space.
    fn size(self) -> (f64, f64) {
        if self.is_hex { (2.0 * RADIUS, RADIUS * 3.0_f64.sqrt()) } else { (SIDE, SIDE) }
    }

    fn centre(self, space: usize) -> (f64, f64) {
        let (column, row) = ((space % self.columns) as f64, (space / self.columns) as f64);
        if self.is_hex {
            (RADIUS * 1.5 * column, self.size().1 * (row + column % 2.0 / 2.0))
        } else {
            (SIDE * column, SIDE * (self.rows as f64 - row))
        }
    }

    fn outline(self, space: usize) -> String {
        let ((x, y), (wide, tall)) = (self.centre(space), self.size());
        let (left, half, rise) = (mm(x - wide / 2.0), RADIUS / 2.0, mm(tall / 2.0));
        if self.is_hex {
            format!(
                "M{left} {}l{half} -{rise}h{RADIUS}l{half} {rise}l-{half} {rise}h-{RADIUS}z",
                mm(y)
            )
        } else {
            format!("M{left} {}h{SIDE}v{SIDE}h-{SIDE}z", mm(y - tall / 2.0))
        }
    }

    fn border(self, border: &Border, (a, b): (usize, usize)) -> String {
        let (a, b) = (self.centre(a), self.centre(b));
        let ((x, y), (dx, dy)) = (((a.0 + b.0) / 2.0, (a.1 + b.1) / 2.0), (b.0 - a.0, b.1 - a.1));
        let length = match dx.hypot(dy) {
            _ if self.is_hex => RADIUS,
            // Squares that meet at a corner have no side in common.
            apart if apart > SIDE * 1.2 => SIDE / 5.0,
            _ => SIDE,
        };
        let half = length / 2.0 / dx.hypot(dy);
        let between = ((x - dy * half, y + dx * half), (x + dy * half, y - dx * half));
        let (from, to) = if border.crosses { (a, b) } else { between };
        format!("M{} {}L{} {}", mm(from.0), mm(from.1), mm(to.0), mm(to.1))
    }

    /// The left, top, width and height of some spaces, with a margin.
    fn bounds(self, spaces: &[usize]) -> [f64; 4] {
        let span = |of: fn((f64, f64)) -> f64, size: f64| {
            let all = || spaces.iter().map(|&it| of(self.centre(it)));
            let (low, high) = (all().fold(f64::MAX, f64::min), all().fold(f64::MIN, f64::max));
            (mm(low - size / 2.0 - 1.0), mm(high - low + size + 2.0))
        };
        let ((left, wide), (top, tall)) =
            (span(|it| it.0, self.size().0), span(|it| it.1, self.size().1));
        [left, top, wide, tall]
    }
}

/// Equal runs, none longer than a tile.
fn runs(count: usize) -> impl Iterator<Item = Range<usize>> {
    let length = count.div_ceil(count.div_ceil(TILE));
    (0..count).step_by(length).map(move |start| start..count.min(start + length))
}

pub(crate) fn grid(
    start: &Start<'_>,
    domain: DomainId,
    map: &Map,
    edges: Option<&Edges>,
) -> Markup {
    let (is_hex, columns, rows) = match *map {
        Map::Hexes { columns, rows } => (true, columns as usize, rows as usize),
        Map::Squares { columns, rows, .. } => (false, columns as usize, rows as usize),
        Map::Areas(_) => return html! {},
    };
    let grid = Grid { is_hex, columns, rows };
    let (traits, borders) = (traits(start, domain), borders(start, edges));
    let mut marks: HashMap<usize, Vec<(usize, &Trait)>> = HashMap::new();
    for (at, it) in traits.iter().enumerate() {
        it.members.iter().for_each(|&space| marks.entry(space).or_default().push((at, it)));
    }
    let marks = |space: usize| marks.get(&space).map_or(&[][..], Vec::as_slice);
    let tint = |space| match marks(space).first() {
        Some((at, it)) if it.column == 0 => format!("space tint{}", at % STYLES),
        _ => "space".into(),
    };
    let (stacks, members) = (start.stacks(domain), &start.program.domains[domain].members);
    let name = |space: usize| members[space].about.name.as_str();

    let tile = |across: Range<usize>, down: Range<usize>| {
        let spaces = down.clone().flat_map(|row| across.clone().map(move |it| row * columns + it));
        let spaces: Vec<_> = spaces.collect();
        let holds =
            |space: usize| across.contains(&(space % columns)) && down.contains(&(space / columns));
        let [left, top, wide, tall] = grid.bounds(&spaces);
        let shown = wide * (PAGE / wide).min(TALLEST / tall).min(1.0);
        html! {
            svg viewBox=(format!("{left} {top} {wide} {tall}")) style=(format!("max-width:{}mm", mm(shown)))
                role="img" aria-label="The map" {
                @for &space in &spaces { path class=(tint(space)) d=(grid.outline(space)) {} }
                @for border in &borders {
                    @for &pair in border.pairs.iter().filter(|it| holds(it.0) || holds(it.1)) {
                        path class=(border.style) d=(grid.border(border, pair)) {}
                    }
                }
                @for &space in &spaces {
                    @let (x, y) = grid.centre(space);
                    text.figure x=(mm(x)) y=(mm(y - 4.9)) font-size="2" { (name(space)) }
                    @for ((_, it), line) in marks(space).iter().zip(LINES) { (label(&it.words, x, y + line)) }
                    (stack(stacks.get(&space), x, y, 14.0))
                }
            }
        }
    };
    let is_crowded = (0..members.len()).any(|space| marks(space).len() > LINES.len());
    html! {
        @for down in runs(rows) { @for across in runs(columns) { (tile(across, down.clone())) } }
        p.key {
            (start.key(Some(domain))) (legend(&borders))
            @for words in usual(start, domain) { span.entry { (words) } }
        }
        @for it in traits.iter().filter(|_| is_crowded) {
            @let spaces: Vec<_> = it.members.iter().map(|&it| name(it)).collect();
            p.note { (it.words) ": " (spaces.join(", ")) }
        }
    }
}

fn label(words: &str, x: f64, y: f64) -> Markup {
    let size = (LABEL * 13.0 / width(words, LABEL)).clamp(4.5, LABEL);
    html! { text.place x=(mm(x)) y=(mm(y)) font-size=(mm(size * POINT)) { (clipped(words, size, 13.5)) } }
}
