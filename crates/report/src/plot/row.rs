//! Plots one line high, for a cell of a table whose other cells give the figures.

use maud::{Markup, html};

use super::{Axis, Colour};
use crate::statistics::Estimate;

/// The ticks of an axis, for the heading of a column of plots.
pub(crate) fn ruler(axis: Axis, label: impl Fn(f64) -> String) -> Markup {
    let last = axis.ticks().count() - 1;
    let anchor = |number| match number {
        0 => "start",
        _ if number == last => "end",
        _ => "middle",
    };
    html! {
        svg.row.ruler aria-hidden="true" {
            @for (number, tick) in axis.ticks().enumerate() {
                // A narrow screen has room only for the ends and the middle.
                @let is_minor = number != 0 && number != last && number * 2 != last;
                text.minor[is_minor] x=(axis.at(tick)) y="80%" text-anchor=(anchor(number)) {
                    (label(tick))
                }
            }
        }
    }
}

fn row(axis: Axis, colour: Colour, marks: &Markup) -> Markup {
    html! {
        svg class={ "row " (colour.class()) } aria-hidden="true" {
            @for x in axis.ticks().map(|tick| axis.at(tick)) {
                line.grid x1=(x) x2=(x) y2="100%" {}
            }
            (marks)
        }
    }
}

fn whisker(axis: Axis, low: f64, high: f64) -> Markup {
    html! {
        line.whisker x1=(axis.at(low)) x2=(axis.at(high)) y1="50%" y2="50%" {}
        @for x in [axis.at(low), axis.at(high)] { line.whisker x1=(x) x2=(x) y1="32%" y2="68%" {} }
    }
}

/// A share, of which the last `spoiled` is marked.
pub(crate) fn bar(value: f64, spoiled: f64, colour: Colour) -> Markup {
    let axis = Axis::SHARES;
    html! {
        svg class={ "row slim " (colour.class()) } aria-hidden="true" {
            rect.track width="100%" height="100%" {}
            rect width=(axis.at(value - spoiled)) height="100%" {}
            @if spoiled > 0.0 {
                @let start = value - spoiled;
                rect.c1 x=(axis.at(start)) width=(axis.between(start, value)) height="100%" {}
            }
        }
    }
}

/// A share of the games, with its interval.
pub(crate) fn interval(share: Estimate, colour: Colour) -> Markup {
    let axis = Axis::SHARES;
    let marks = html! {
        rect.solid y="14%" width=(axis.at(share.value)) height="72%" rx="2" {}
        (whisker(axis, share.low, share.high))
    };
    row(axis, colour, &marks)
}

/// A change with its interval, beside the line of no change.
pub(crate) fn change(axis: Axis, change: Estimate, colour: Colour) -> Markup {
    let marks = html! {
        line.zero x1=(axis.at(0.0)) x2=(axis.at(0.0)) y2="100%" {}
        (whisker(axis, change.low, change.high))
        circle cx=(axis.at(change.value)) cy="50%" r="5" {}
    };
    row(axis, colour, &marks)
}

/// Five rising values: a whisker between the outer two, a box between the next, and the middle.
pub(crate) fn spread(axis: Axis, values: [f64; 5], colour: Colour) -> Markup {
    let [least, low, middle, high, most] = values;
    let marks = html! {
        (whisker(axis, least, most))
        rect x=(axis.at(low)) y="20%" width=(axis.between(low, high)) height="60%" rx="2" {}
        line.middle x1=(axis.at(middle)) x2=(axis.at(middle)) y1="10%" y2="90%" {}
    };
    row(axis, colour, &marks)
}
