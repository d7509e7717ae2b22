//! The phases of a game, as a chain of boxes that runs down one column.
//!
//! A solid arrow is a test that begins a phase. A dashed one, in the margin, is a card's `go to`.

use maud::{Markup, html};
use playsheet_ir::sheet::Phase;

use crate::measure::{POINT, clipped, mm, wrap};
use crate::page::COLUMN;

const SIZE: f64 = 8.0;
const LEADING: f64 = 3.3;
const GAP: f64 = 3.4;
/// Arrows that are longer than this many boxes share the outermost track.
const TRACKS: usize = 3;
/// A picture cannot break across pages, so a longer chain is drawn as several.
const TALLEST: f64 = 200.0;
const MOST_LINES: usize = 40;

pub(crate) fn diagram(phases: &[Phase]) -> Markup {
    let left =
        if phases.iter().any(|it| !it.jumps.is_empty()) { 3.0 * TRACKS as f64 + 1.0 } else { 0.3 };
    let room = COLUMN - left - 0.3;
    let mut texts: Vec<_> = phases.iter().map(|it| wrap(&it.begins, SIZE, room - 11.0)).collect();
    for lines in texts.iter_mut().filter(|it| it.len() > MOST_LINES) {
        lines.truncate(MOST_LINES);
        lines.push("…".into());
    }
    let heights: Vec<_> = texts.iter().map(|it| 6.4 + LEADING * it.len() as f64).collect();
    let (mut pictures, mut start) = (Vec::new(), 0);
    while start < phases.len() {
        let mut tops = vec![if start == 0 { 0.3 } else { GAP }];
        for height in &heights[start..] {
            let bottom = tops[tops.len() - 1] + height;
            if bottom > TALLEST && tops.len() > 1 {
                break;
            }
            tops.push(bottom + GAP);
        }
        let (height, end) = (tops[tops.len() - 1] - GAP + 0.3, start + tops.len() - 1);
        let middle = |at: usize| tops[at - start] + heights[at] / 2.0;
        pictures.push(html! {
            svg.phases viewBox={ "0 0 " (COLUMN) " " (mm(height)) } role="img" aria-label="The phases, in order" {
                @for at in start..end {
                    @let (phase, top) = (&phases[at], tops[at - start]);
                    @if phase.has_test { (arrow_down(left + 4.2, top)) }
                    rect.box x=(left) y=(mm(top)) width=(mm(room)) height=(mm(heights[at])) rx="1.2" {}
                    circle.ink cx=(mm(left + 4.2)) cy=(mm(top + 3.6)) r="2.3" {}
                    text.reversed x=(mm(left + 4.2)) y=(mm(top + 4.5)) font-size="2.6" { (at + 1) }
                    text.strong x=(mm(left + 8.5)) y=(mm(top + 4.3)) font-size="3.2" { (clipped(&phase.name, 10.0, room - 11.0)) }
                    @for (row, line) in texts[at].iter().enumerate() {
                        text x=(mm(left + 8.5)) y=(mm(top + 8.0 + LEADING * row as f64)) font-size=(mm(SIZE * POINT)) { (line) " " }
                    }
                    @for &to in phase.jumps.iter().filter(|it| (start..end).contains(it)) {
                        (jump(left, middle(at) - 1.5, middle(to) + 1.5, at.abs_diff(to).min(TRACKS)))
                    }
                }
            }
        });
        start = end;
    }
    html! { @for picture in pictures { (picture) } }
}

fn arrow_down(x: f64, tip: f64) -> Markup {
    html! {
        path.line d=(format!("M{} {}v{}", mm(x), mm(tip - GAP), GAP - 1.5)) {}
        path.ink d=(format!("M{} {}l-1.2 -2h2.4z", mm(x), mm(tip))) {}
    }
}

fn jump(edge: f64, from: f64, to: f64, track: usize) -> Markup {
    let out = 1.0 + 3.0 * track as f64 - 0.3;
    html! {
        path.line.dashed d=(format!("M{edge} {}h-{out}V{}h{}", mm(from), mm(to), mm(out - 1.5))) {}
        path.ink d=(format!("M{edge} {}l-2 -1.2v2.4z", mm(to))) {}
    }
}
