//! A map of linked areas, which has no coordinates of its own.
//!
//! Areas stand in columns by their distance from one at the far edge, so a link joins neighbouring
//! columns or stays within one. Each is then placed near those that lead to it.

use maud::{Markup, html};
use playsheet_interp::label;
use playsheet_ir::DomainId;

use crate::counters::{Start, stack};
use crate::measure::{POINT, clipped, mm};
use crate::page::PAGE;
use crate::terrain::{Edges, borders, legend};

const BOX: (f64, f64) = (21.0, 7.0);
const PITCH: (f64, f64) = (31.0, 14.0);
const TALLEST: f64 = 235.0;

/// The areas that can be reached from one, by distance. They are marked with `stamp`.
fn spread(links: &[Vec<u32>], from: usize, seen: &mut [u8], stamp: u8) -> Vec<Vec<usize>> {
    seen[from] = stamp;
    let mut layers = vec![vec![from]];
    loop {
        let near =
            layers[layers.len() - 1].iter().flat_map(|&it| &links[it]).map(|&it| it as usize);
        let next: Vec<_> =
            near.filter(|&it| std::mem::replace(&mut seen[it], stamp) != stamp).collect();
        if next.is_empty() {
            return layers;
        }
        layers.push(next);
    }
}

/// The columns of each island, one island after another.
fn columns(links: &[Vec<u32>]) -> Vec<Vec<usize>> {
    let (mut seen, mut columns, mut alone) = (vec![0; links.len()], Vec::new(), Vec::new());
    for area in 0..links.len() {
        if links[area].is_empty() {
            alone.push(area);
        } else if seen[area] == 0 {
            let farthest = spread(links, area, &mut seen, 1).pop().map_or(area, |it| it[0]);
            columns.extend(spread(links, farthest, &mut seen, 2).into_iter().rev());
        }
    }
    columns.extend(alone.chunks(alone.len().isqrt().max(1)).map(<[usize]>::to_vec));
    columns
}

/// The column and row of each area, from 0, and how many there are of both. A row may be a half.
pub fn lay_out(links: &[Vec<u32>]) -> (Vec<(f64, f64)>, (f64, f64)) {
    let columns = columns(links);
    let deepest = columns.iter().map(Vec::len).max().unwrap_or(0) as f64;
    let mut places = vec![(0.0, 0.0); links.len()];
    for (column, areas) in columns.iter().enumerate() {
        for (row, &area) in areas.iter().enumerate() {
            places[area] = (column as f64, row as f64 + (deepest - areas.len() as f64) / 2.0);
        }
    }
    (places, (columns.len() as f64, deepest))
}

pub(crate) fn areas(
    start: &Start<'_>,
    domain: DomainId,
    links: &[Vec<u32>],
    edges: Option<&Edges>,
) -> Markup {
    let (places, (columns, rows)) = lay_out(links);
    let centre =
        |&(column, row): &(f64, f64)| (mm(PITCH.0 * (column + 0.5)), mm(PITCH.1 * (row + 0.5)));
    let centres: Vec<_> = places.iter().map(centre).collect();
    let (wide, tall) = (PITCH.0 * columns, PITCH.1 * rows + 2.0);
    let scale = (PAGE / wide).min(TALLEST / tall).min(1.0);
    if scale < 0.45 {
        return html! { p.note { "There are too many areas to draw; the table gives their links." } };
    }
    // A link that passes an area in its own column bows out to clear it.
    let link = |a: usize, b: usize| {
        let ((x0, y0), (x1, y1)) = (centres[a], centres[b]);
        let bow = if x0 == x1 && (y0 - y1).abs() > PITCH.1 * 1.5 { PITCH.0 * 0.95 } else { 0.0 };
        format!("M{x0} {y0}Q{} {} {x1} {y1}", mm((x0 + x1) / 2.0 + bow), mm((y0 + y1) / 2.0))
    };
    let (stacks, borders) = (start.stacks(domain), borders(start, edges));
    html! {
        svg viewBox={ "0 0 " (wide) " " (tall) } style={ "max-width:" (mm(wide * scale)) "mm" } role="img" aria-label="The map" {
            @for (a, others) in links.iter().enumerate() {
                @for b in others.iter().map(|&it| it as usize).filter(|&b| a < b) { path.line d=(link(a, b)) {} }
            }
            @for border in &borders {
                @for &(a, b) in &border.pairs { path class=(border.style) d=(link(a, b)) {} }
            }
            @for (area, member) in start.program.domains[domain].members.iter().enumerate() {
                @let ((x, y), name) = (centres[area], label(&member.about));
                rect.box x=(mm(x - BOX.0 / 2.0)) y=(mm(y - BOX.1 / 2.0)) width=(BOX.0) height=(BOX.1) rx="3.5" {}
                text.centred x=(x) y=(mm(y + 1.0)) font-size=(mm(8.0 * POINT)) { (clipped(name, 8.0, BOX.0 - 1.0)) }
                (stack(stacks.get(&area), x, y + BOX.1 / 2.0 + 1.2, BOX.0))
            }
        }
        p.key { (start.key(Some(domain))) (legend(&borders)) }
    }
}
