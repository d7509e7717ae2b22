//! A study as one page: the answer first, then the plots that bear it out.

use maud::{Markup, html};

use super::{Case, Ending, Run, Study, details};
use crate::numbers::{grouped, percent, points, points_range, range};
use crate::page::{page, section, table};
use crate::plot::{self, Axis, Colour, Series};
use crate::statistics::Evidence;

/// More plots or folded parts than this are no help to anyone.
const MOST_PARTS: usize = 12;

/// The page, which holds no time or date, so that the same games always give the same file.
pub fn render(study: &Study) -> String {
    let (first, is_swept) = (&study.cases[0], !study.varied.is_empty());
    let body = html! {
        (header(study))
        @if is_swept { (sweep(study)) } @else { (results(study, first)) }
        @if study.against.is_some() { (changes(study)) }
        (faults(study))
        @if !is_swept {
            (details::length(&first.run, &table(&study.averages())))
            (details::inside(&first.run))
        }
        (others(study))
        footer { "Simulated by Playsheet from " code { (study.file) } "." }
    };
    page(&format!("{}: balance", study.title), include_str!("page.css"), &body)
}

fn header(study: &Study) -> Markup {
    html! {
        h1 { (study.title) }
        p { (study.summary()) @if let Some(players) = study.players() { ". " (players) } "." }
        @if let Some(against) = &study.against {
            p { "Before: " code { (against) } ". After: " code { (study.file) } "." }
        }
        @if !study.options.is_empty() {
            p.settings { @for setting in study.settings() { code { (setting) } " " } }
        }
        @if let Some(caveat) = study.caveat() { p.callout.alarm { strong { (caveat) } } }
        @if let Some((answer, rest)) = study.findings().split_first() {
            p.callout { strong { (answer) } " " (rest.join(" ")) }
        }
        @for note in study.notes() { p.faint { (note.replace('`', "")) } }
    }
}

/// The sides come first among the endings, so each has the same colour all down the page.
fn coloured(study: &Study) -> Vec<(Ending, Colour)> {
    let colour = |number, ending: &Ending| match ending {
        Ending::Won(_) | Ending::Shared => Colour::Nth(number),
        Ending::Drawn => Colour::Plain,
        Ending::Unfinished | Ending::Fault => Colour::Alarm,
    };
    let endings = study.endings().into_iter().enumerate();
    endings.map(|(number, ending)| (ending.clone(), colour(number, &ending))).collect()
}

fn results(study: &Study, case: &Case) -> Markup {
    let runs: Vec<(&str, &Run)> = match &case.against {
        Some(before) => vec![("before", before), ("after", &case.run)],
        None => vec![("", &case.run)],
    };
    let body = html! { table {
        thead { tr {
            th { "Result" } th.plot { (plot::ruler(Axis::SHARES, plot::share_tick)) }
            th { "Share" } th { "95% interval" } th.minor { "Games" }
        } }
        tbody { @for (ending, colour) in coloured(study) { @for (when, run) in &runs {
            @if let (Some(count), Some(share)) = (run.count(&ending), run.share(&ending)) {
                tr.before[*when == "before"] {
                    th scope="row" { (study.label(&ending)) " " span.faint { (when) } }
                    td.plot { (plot::interval(share, colour)) }
                    td { strong { (percent(share.value)) } }
                    td.faint { (range(share)) } td.faint.minor { (grouped(count)) }
                }
            }
        } } }
    } };
    let guide = "The black line is the 95% interval: where the share would most likely settle \
                 after very many games.";
    section("Who wins", guide, &body)
}

fn sweep(study: &Study) -> Markup {
    let (endings, last) = (coloured(study), study.varied.len() - 1);
    let labels: Vec<_> = endings.iter().map(|(ending, _)| study.label(ending)).collect();
    let plots = study.cases.chunk_by(|a, b| a.values[..last] == b.values[..last]);
    let plot = |cases: &[Case]| {
        let mut series = Vec::new();
        for ((ending, colour), label) in endings.iter().zip(&labels) {
            for dashed in [false, true] {
                let share = |case: &Case| case.runs().nth(dashed.into())?.share(ending);
                let shares = cases.iter().map(share).collect::<Option<_>>();
                series.extend(shares.map(|shares| Series {
                    label,
                    colour: *colour,
                    dashed,
                    shares,
                }));
            }
        }
        let values: Vec<_> = cases.iter().map(|case| case.values[last].as_str()).collect();
        let others = study.varied.iter().zip(&cases[0].values[..last]);
        let others: String =
            others.map(|(name, value)| format!(", with {name} = {value}")).collect();
        plot::lines(&values, &series, &format!("{}{others}", study.varied[last]))
    };
    let body = html! {
        (plot::legend(labels.iter().zip(&endings).map(|(label, it)| (label.as_str(), it.1))))
        div.sweep { @for cases in plots.clone().take(MOST_PARTS) { (plot(cases)) } }
        @if plots.count() > MOST_PARTS { p.faint { "The rest are in the table alone." } }
        (table(&study.grid()))
    };
    let mut guide = "Bands, upright lines and brackets are 95% intervals.".to_owned();
    if study.against.is_some() {
        guide += " Hollow points are before the change, and solid ones after it.";
    }
    section("Who wins", &guide, &body)
}

fn changes(study: &Study) -> Markup {
    let (changes, endings) = (study.changes(), coloured(study));
    let sizes = changes.iter().flat_map(|(_, changes)| changes).map(|change| change.size);
    let reach = sizes.map(|size| size.high.max(-size.low)).fold(0.0, f64::max);
    let axis = Axis::covering(-reach, reach, 4, 0.001);
    let tick = |tick: f64| points(tick).trim_end_matches(".0").to_owned();
    let body = html! { table {
        thead { tr {
            th { "Result" } th.plot { (plot::ruler(axis, tick)) }
            th { "Points" } th.minor { "95% interval" } th { "Verdict" }
        } }
        tbody { @for (case, changes) in &changes {
            @if !case.values.is_empty() { tr { th.group colspan="5" { (study.setting(case)) } } }
            @for change in changes {
                @let colour = endings.iter().find(|it| it.0 == change.ending).map(|it| it.1);
                tr {
                    th scope="row" { (study.label(&change.ending)) }
                    td.plot { (plot::change(axis, change.size, colour.unwrap_or(Colour::Plain))) }
                    td { strong { (points(change.size.value)) } }
                    td.faint.minor { (points_range(change.size)) }
                    td.verdict.faint[change.evidence != Evidence::Clear] { (change.verdict()) }
                }
            }
        } }
    } };
    let guide = "Both rulesets were played from the same seeds. Changes are in percentage points; \
                 one whose interval crosses zero could be luck.";
    section("What changed", guide, &body)
}

fn faults(study: &Study) -> Markup {
    let faults = study.faults();
    let body = html! { @for (fault, command) in &faults {
        div.callout.alarm { p { (fault) } p { code { (command) } } }
    } };
    let guide = "The rules did not allow for these. Each command plays a game that shows one.";
    html! { @if !faults.is_empty() { (section("Faults", guide, &body)) } }
}

/// The details of the runs that have no place of their own on the page, folded away.
fn others(study: &Study) -> Markup {
    let runs = study.runs().skip(study.varied.is_empty().into());
    let runs: Vec<_> = runs.filter(|(.., run)| run.tally.details.is_some()).collect();
    let body = html! { @for (case, file, run) in &runs {
        details {
            summary { @if study.against.is_some() { (file) " " } (study.setting(case)) }
            (details::length(run, &html! {}))
            (details::inside(run))
        }
    } };
    let heading = if study.varied.is_empty() { "Before the change" } else { "Each case in full" };
    let has_room = (1..=MOST_PARTS).contains(&runs.len());
    html! { @if has_room { div.folded { (section(heading, "", &body)) } } }
}
