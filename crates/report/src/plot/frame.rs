//! Plots with two axes, of which the upright one is a share of the games.

use maud::{Markup, html};
use playsheet_sim::Histogram;

use super::{Axis, Colour, per_cent, share_tick};
use crate::numbers::{grouped, percent, range};
use crate::statistics::Estimate;

/// The words stand outside the drawing, in the margins that the styles give a `figure`.
fn frame(up: Axis, ticks: &[(f64, String)], caption: &str, marks: &Markup) -> Markup {
    html! {
        figure {
            svg.frame role="img" aria-label={ "The share of games, by " (caption) } {
                @for tick in up.ticks() {
                    @let y = per_cent(100.0 - up.along(tick));
                    line.grid x2="100%" y1=(y) y2=(y) {}
                    text x="-7" y=(y) dy=".35em" text-anchor="end" { (share_tick(tick)) }
                }
                (marks)
                line.zero x2="100%" y1="100%" y2="100%" {}
                @for (number, (place, label)) in ticks.iter().enumerate() {
                    @let is_minor = ticks.len() > 6 && number % 2 == 1;
                    text.minor[is_minor] x=(per_cent(*place)) y="100%" dy="1.4em"
                        text-anchor="middle" { (label) }
                }
            }
            figcaption { (caption) }
        }
    }
}

/// The first value and the width of some bars that reach to `last`, and each one's share.
fn bars(spread: &Histogram, last: u64) -> (u64, u64, Vec<f64>) {
    let wide = Axis::covering(spread.min as f64, last as f64, 40, 1.0).step as u64;
    let first = spread.min / wide * wide;
    let mut shares = vec![0.0; ((last - first) / wide + 1) as usize];
    for (values, games) in spread.buckets() {
        // A bucket may lie across two bars, and giving it whole to either would make false peaks.
        let (low, high) = (spread.min.max(*values.start()), spread.max.min(*values.end()));
        let each = games as f64 / spread.games() as f64 / (high - low + 1) as f64;
        for (share, left) in shares.iter_mut().zip((first..).step_by(wide as usize)) {
            *share += each * (high + 1).min(left + wide).saturating_sub(low.max(left)) as f64;
        }
    }
    (first, wide, shares)
}

/// How a count is spread over the games, as far as `last`.
pub(crate) fn histogram(spread: &Histogram, last: u64, caption: &str) -> Markup {
    let (first, wide, shares) = bars(spread, last);
    let up = Axis::covering(0.0, shares.iter().copied().fold(0.0, f64::max), 4, 0.01);
    // A bar is centred on its numbers, and a few bars get room on either side.
    let (low, width) = (first as f64 - 0.5, wide as f64);
    let high = low + width * shares.len() as f64;
    let room = width * 5_usize.saturating_sub(shares.len()) as f64 / 2.0;
    let across = Axis { low: low - room, high: high + room, ..Axis::covering(low, high, 7, 1.0) };
    let ticks = across.ticks().filter(|tick| (low..high).contains(tick));
    let ticks: Vec<_> = ticks.map(|tick| (across.along(tick), grouped(tick as u64))).collect();
    let bars = html! {
        g.c0 { @for (number, &share) in (0..).zip(&shares).filter(|(_, share)| **share > 0.0) {
            @let least = first + number * wide;
            @let left = least as f64 - 0.5 + width * 0.05;
            @let height = up.along(share).max(0.5);
            rect x=(across.at(left)) width=(across.between(left, left + width * 0.9))
                y=(per_cent(100.0 - height)) height=(per_cent(height)) {
                title { (least) @if wide > 1 { "–" (least + wide - 1) } ": " (percent(share)) }
            }
        } }
    };
    frame(up, &ticks, caption, &bars)
}

/// One line of a plot, with a share for each value along the bottom.
pub(crate) struct Series<'a> {
    pub(crate) label: &'a str,
    pub(crate) colour: Colour,
    pub(crate) dashed: bool,
    pub(crate) shares: Vec<Estimate>,
}

/// Shares against the values of something. Rising numbers are placed by their size, and joined by
/// a line in the band of their intervals. Other values have no in-between, so each stands alone.
pub(crate) fn lines(values: &[&str], series: &[Series], caption: &str) -> Markup {
    let shares = series.iter().flat_map(|series| &series.shares);
    let up = Axis::covering(0.0, shares.map(|it| it.high).fold(0.0, f64::max), 5, 0.01);
    let sizes = sizes(values);
    let slot = 100.0 / values.len() as f64;
    let places: Vec<f64> = match sizes.as_deref() {
        Some(sizes @ [least, .., most]) => {
            sizes.iter().map(|size| 3.0 + (size - least) / (most - least) * 94.0).collect()
        }
        _ => (0..values.len()).map(|number| (number as f64 + 0.5) * slot).collect(),
    };
    let down = |share: f64| 100.0 - up.along(share);
    let point = |place: &f64, share: f64| format!("{place:.2},{:.2} ", down(share));
    let middle = (series.len() as f64 - 1.0) / 2.0;
    let apart = if sizes.is_some() { 0.0 } else { (slot / 12.0).min(2.5) };
    let marks = html! { @for (number, series) in series.iter().enumerate() {
        @let points = || places.iter().zip(&series.shares);
        @let shift = (number as f64 - middle) * apart;
        g class=(series.colour.class()) {
            @if sizes.is_some() {
                // A line cannot be placed in per cent, so it is drawn in a stretched square.
                svg viewBox="0 0 100 100" preserveAspectRatio="none" {
                    @let above = points().map(|(place, it)| point(place, it.high));
                    @let below = points().rev().map(|(place, it)| point(place, it.low));
                    @let line = points().map(|(place, it)| point(place, it.value));
                    polygon.band points=(above.chain(below).collect::<String>()) {}
                    polyline.dashed[series.dashed] points=(line.collect::<String>()) {}
                }
            }
            @for ((place, share), value) in points().zip(values) {
                @let x = per_cent(place + shift);
                @if sizes.is_none() {
                    line.stem x1=(x) x2=(x)
                        y1=(per_cent(down(share.low))) y2=(per_cent(down(share.high))) {}
                }
                circle.hollow[series.dashed] cx=(x) cy=(per_cent(down(share.value)))
                    r=(if values.len() > 30 { 1 } else { 4 }) {
                    title {
                        (series.label) ", " (value) ": " (percent(share.value))
                        " (" (range(*share)) ")"
                    }
                }
            }
        }
    } };
    frame(up, &ticks(values, &places), caption, &marks)
}

/// The size of each value, if they are several rising numbers or lengths in one unit.
fn sizes(values: &[&str]) -> Option<Vec<f64>> {
    let number = |value: &&str| value.trim_end_matches(['"', 'c', 'm']).parse().ok();
    let sizes: Vec<f64> = values.iter().map(number).collect::<Option<_>>()?;
    let is_rising = sizes.len() > 1 && sizes.is_sorted_by(|a, b| a < b);
    (is_rising && sizes.iter().all(|size| size.is_finite())).then_some(sizes)
}

/// Those of the values that have room to be written.
fn ticks(values: &[&str], places: &[f64]) -> Vec<(f64, String)> {
    let longest = values.iter().map(|value| value.chars().count()).max().unwrap_or(0);
    let room = (longest as f64 * 1.4).max(6.0);
    let mut ticks: Vec<(f64, String)> = Vec::new();
    for (&place, &value) in places.iter().zip(values) {
        if ticks.last().is_none_or(|(last, _)| place - last >= room) {
            ticks.push((place, value.to_owned()));
        }
    }
    ticks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_even_spread_has_even_bars() {
        let mut spread = Histogram::default();
        (1000..2000).for_each(|value| spread.add(value));
        let (first, wide, shares) = bars(&spread, spread.max);
        assert_eq!((first, wide, shares.len()), (1000, 50, 20));
        assert!(shares.iter().all(|share| (share - 0.05).abs() < 1e-9), "{shares:?}");
    }
}
