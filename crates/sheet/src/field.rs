//! The table top, to scale, as seen by the player who sits at its origin.

use std::collections::HashMap;

use maud::{Markup, html};
use playsheet_ir::sheet::Feature;
use playsheet_ir::{Unit, Value};

use crate::counters::{HEIGHT, Start};
use crate::measure::{POINT, clipped, mm, width};
use crate::page::PAGE;

const TALLEST: f64 = 82.0;
/// Room for the figures along two edges.
const MARGIN: f64 = 7.0;
const LABEL: f64 = 6.5;

pub(crate) fn field(start: &Start<'_>, features: &[Feature]) -> Markup {
    let Some((across, deep)) = start.program.field else { return html! {} };
    let scale = ((PAGE - 2.0 * MARGIN) / across as f64).min(TALLEST / deep as f64);
    let (wide, tall) = (across as f64 * scale, deep as f64 * scale);
    let left = (PAGE - wide) / 2.0;
    let spot =
        |(x, y): (i64, i64)| (mm(left + x as f64 * scale), mm(3.0 + tall - y as f64 * scale));
    let (unit, steps) = match start.program.unit {
        Unit::Millimetres => (1_000, [1, 2, 5]),
        Unit::Centimetres => (10_000, [1, 2, 5]),
        Unit::Inches => (25_400, [1, 3, 6]),
    };
    let mut steps = (0..8).flat_map(|power| steps.map(|it| it * 10_i64.pow(power)));
    let step = steps.find(|it| (it * unit) as f64 * scale >= 8.0).unwrap_or(1) * unit;
    let ticks = |end: i64| (0..=end / step).map(move |it| it * step);

    // Pieces on one spot are drawn one below another.
    let mut crowd: HashMap<(i64, i64), f64> = HashMap::new();
    let counters = start.counters.iter().filter_map(|counter| {
        let Value::Point(x, y) = counter.at else { return None };
        let (drop, (x, y)) = (crowd.entry((x, y)).or_insert(-HEIGHT), spot((x, y)));
        *drop += HEIGHT;
        Some(counter.draw(x, y + drop.min(3.0 * HEIGHT)))
    });
    let counters: Vec<_> = counters.collect();
    let ((_, top), (_, bottom)) = (spot((0, deep)), spot((0, 0)));
    html! {
        svg viewBox={ "0 0 " (PAGE) " " (mm(tall + 8.0)) } role="img" aria-label="The field" {
            @for x in ticks(across) {
                path.faint d=(format!("M{} {top}V{bottom}", spot((x, 0)).0)) {}
                text.figure x=(spot((x, 0)).0) y=(mm(bottom + 3.4)) font-size="2.3" { (x / unit) }
            }
            @for y in ticks(deep) {
                path.faint d=(format!("M{} {}h{}", mm(left), spot((0, y)).1, mm(wide))) {}
                text.figure x=(mm(left - 3.2)) y=(mm(spot((0, y)).1 + 0.8)) font-size="2.3" { (y / unit) }
            }
            @for feature in features { (shape(feature.corners.map(spot))) }
            @for feature in features { (label(&feature.name, feature.corners.map(spot))) }
            rect.line x=(mm(left)) y=(top) width=(mm(wide)) height=(mm(tall)) {}
            @for counter in counters { (counter) }
        }
        p.key { (start.key(None)) }
    }
}

fn shape([(left, bottom), (right, top)]: [(f64, f64); 2]) -> Markup {
    html! {
        @if left == right && top == bottom {
            path.ink d=(format!("M{left} {}l1.3 2.2h-2.6z", mm(top - 1.3))) {}
        } @else {
            rect.area x=(left) y=(top) width=(mm(right - left)) height=(mm(bottom - top)) {}
        }
    }
}

/// Beside a place, inside a large area, and under a small one.
fn label(name: &str, [(left, bottom), (right, top)]: [(f64, f64); 2]) -> Markup {
    let name = clipped(name, LABEL, 60.0);
    let half = width(&name, LABEL) / 2.0;
    let is_beside = left == right && top == bottom && left + 2.0 + 2.0 * half < PAGE;
    let (x, y) = match ((left + right) / 2.0).clamp(half, PAGE - half) {
        _ if is_beside => (left + 2.0, top + 0.8),
        x if bottom - top > 12.0 => (x, top + 2.6),
        x => (x, bottom + 2.8),
    };
    html! { text.place.beside[is_beside] x=(mm(x)) y=(mm(y)) font-size=(mm(LABEL * POINT)) { (name) } }
}
