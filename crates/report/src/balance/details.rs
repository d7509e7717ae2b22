//! The parts of a page that tell what happened inside the games.

use maud::{Markup, html};
use playsheet_sim::{Details, Histogram};
use playsheet_source::list;

use super::{Card, Run};
use crate::numbers::{frequency, grouped, percent};
use crate::page::section;
use crate::plot::{self, Axis, Colour};

pub(super) fn length(run: &Run, averages: &Markup) -> Markup {
    let lengths = run.tally.details.iter().map(|details| &details.length);
    let spreads = lengths.flat_map(|it| [("decisions", &it.decisions), ("steps", &it.steps)]);
    let body = html! {
        div.pair { @for (unit, spread) in spreads { div { (histogram(spread, unit)) } } }
        (averages)
    };
    section("How long a game lasts", "", &body)
}

fn histogram(spread: &Histogram, unit: &str) -> Markup {
    let [low, middle, high] = [5, 50, 95].map(|it| grouped(spread.percentile(it)));
    let (least, most) = (grouped(spread.min), grouped(spread.max));
    // A few endless games would squeeze all the others into one bar.
    let usual = spread.percentile(99);
    let last = if spread.max / 2 > usual { usual } else { spread.max };
    let beyond = if last < spread.max { ", without the longest 1%" } else { "" };
    html! {
        @if least == most {
            p { "The number of " (unit) " is always " strong { (least) } "." }
        } @else {
            p {
                "Typically " strong { (middle) " " (unit) } ". Nine games in ten take " (low) " to "
                (high) ", and the longest took " (most) "."
            }
            (plot::histogram(spread, last, &format!("{unit} in a game{beyond}")))
        }
    }
}

pub(super) fn inside(run: &Run) -> Markup {
    html! { @if let Some(details) = &run.tally.details {
        @if run.tally.phases.len() > 1 { (phases(run)) }
        @let cards = run.cards();
        @if cards.iter().any(|card| card.chosen > 0) { (chosen(run, &cards)) }
        @if cards.iter().any(|card| card.times > 0) { (resolved(run, &cards)) }
        @if cards.iter().any(|card| card.uses() == 0) { p.faint { (Card::UNCOUNTED.replace('`', "")) } }
        @if !details.pieces.is_empty() { (pieces(run, details)) }
    } }
}

fn phases(run: &Run) -> Markup {
    let latest = run.phases().map(|(_, begins)| begins.steps.percentile(95)).max();
    let axis = Axis::covering(0.0, latest.unwrap_or(0) as f64, 4, 1.0);
    let body = html! { table {
        thead { tr {
            th { "Phase" } th.plot { (plot::ruler(axis, |tick| grouped(tick as u64))) }
            th { "Typically" } th.minor { "9 in 10" } th { "Reached in" }
        } }
        tbody { @for (name, begins) in run.phases().map(|(name, it)| (name, &it.steps)) { tr {
            @let steps = [5, 25, 50, 75, 95].map(|it| begins.percentile(it));
            th scope="row" { (name) }
            @if begins.games() == 0 { td.plot {} td { "never" } td.minor {} } @else {
                td.plot { (plot::spread(axis, steps.map(|it| it as f64), Colour::Nth(0))) }
                td { strong { (grouped(steps[2])) } }
                td.faint.minor { (grouped(steps[0])) "–" (grouped(steps[4])) }
            }
            td { (percent(run.per_game(begins.games()))) }
        } } }
    } };
    let guide = "In steps played before it, over the games that reach it. The box holds the middle \
                 half of those games, and the line nine in ten.";
    section("When each phase begins", guide, &body)
}

/// A bar for each card, of a count and the part of it that is wasted. A deck is left out of a
/// phase where every count is 0.
fn gauges(run: &Run, cards: &[Card], counts: fn(&Card) -> (u64, u64)) -> Markup {
    let groups = cards.chunk_by(|a, b| (a.deck, a.phase) == (b.deck, b.phase));
    let any_wasted = cards.iter().any(|card| counts(card).1 > 0);
    html! { @for group in groups {
        @let most = group.iter().map(|card| counts(card).0).max().unwrap_or(0);
        @if most > 0 {
            h3 { (group[0].deck) @if let Some(phase) = &group[0].phase { ", in phase " (phase) } }
            ul.gauges.wasting[any_wasted] { @for card in group { li.faint[card.uses() == 0] {
                @let ((times, wasted), part) = (counts(card), |count| count as f64 / most as f64);
                span { (card.name) }
                (plot::bar(part(times), part(wasted), Colour::Nth(0)))
                span { (frequency(run.per_game(times))) }
                @if wasted > 0 { span.waste { (whole_percent(card.waste())) } }
            } } }
        }
    } }
}

fn chosen(run: &Run, cards: &[Card]) -> Markup {
    let guide = "The times that a side picks each card in an average game: to play it, buy it or discard it, say.";
    section("How often each card is chosen", guide, &gauges(run, cards, |card| (card.chosen, 0)))
}

fn resolved(run: &Run, cards: &[Card]) -> Markup {
    let any_wasted = cards.iter().any(|card| card.wasted > 0);
    let body = html! {
        @if any_wasted {
            (plot::legend([("Not wasted", Colour::Nth(0)), ("Wasted", Colour::Nth(1))]))
        }
        (gauges(run, cards, |card| (card.times, card.wasted)))
    };
    let mut guide = "The times that each card is resolved in an average game.".to_owned();
    if any_wasted {
        guide +=
            " The second figure is how often it is then wasted on a piece that is out of play.";
    }
    section("How often each card is resolved", &guide, &body)
}

fn whole_percent(share: f64) -> String {
    if share < 0.005 { "<1%".into() } else { format!("{:.0}%", share * 100.0) }
}

fn pieces(run: &Run, details: &Details) -> Markup {
    let rosters = details.pieces.chunk_by(|a, b| a.roster == b.roster);
    let (safe, mortal): (Vec<_>, Vec<_>) =
        rosters.partition(|roster| roster.iter().all(|piece| piece.survived == run.games()));
    let body = html! {
        @for roster in mortal {
            h3 { (roster[0].roster) }
            ul.gauges.named { @for piece in roster { li {
                @let share = run.per_game(piece.survived);
                span { (piece.name) }
                (plot::bar(share, 0.0, Colour::Nth(2)))
                span { (percent(share)) }
            } } }
        }
        @if !safe.is_empty() {
            @let rosters = list(safe.iter().map(|roster| &roster[0].roster), "and");
            p.faint { "Always in play at the end: every " (rosters) "." }
        }
    };
    section("Which pieces survive", "The share of games that end with each piece in play.", &body)
}
