//! A study, for a terminal.
//!
//! It should fit a screen or so, however large the game. Of a long list only the ends are shown,
//! since that is where a designer finds something to change.

use std::cmp::Reverse;

use playsheet_report::balance::{Card, Run, Study};
use playsheet_report::numbers::{frequency, grouped, percent, points, points_range, range};
use playsheet_sim::{Details, Histogram};
use unicode_width::UnicodeWidthStr;

use crate::columns::{aligned, titled};

const LINE: usize = 96;
/// How many rows stand for each end of a long list.
const EACH_END: usize = 3;
const MOST_FAULTS: usize = 10;

type Rows = Vec<Vec<String>>;

fn row<const N: usize>(cells: [&str; N]) -> Vec<String> {
    cells.map(str::to_owned).into()
}

pub(super) fn lines(study: &Study, has_page: bool) -> Vec<String> {
    let (run, is_swept) = (&study.cases[0].run, !study.varied.is_empty());
    let mut parts = vec![heading(study)];
    let mut is_cut = false;
    if is_swept {
        parts.push(aligned(&study.grid()));
    } else if study.against.is_none() {
        parts.push(table(results(study, run)));
    }
    if study.against.is_some() {
        parts.push(table(changes(study)));
    }
    parts.push(wrapped(study.findings().join(" ").split(' '), ""));
    match &run.tally.details {
        _ if is_swept => {}
        Some(details) if study.against.is_none() => {
            let lists = [cards(run, details), wasted(run, details), pieces(run, details)];
            is_cut = lists.iter().any(|rows| rows.len() > EACH_END * 2 + 2);
            parts.extend([lengths(run, details), phases(run)].map(table));
            parts.extend(lists.map(|rows| table(ends(rows))));
            if run.cards().iter().any(|card| card.uses() == 0) {
                parts.push(wrapped(Card::UNCOUNTED.split(' '), ""));
            }
        }
        _ => parts.push(table(study.averages())),
    }
    parts.push(notes(study));
    if is_cut && !has_page {
        parts.push(vec!["For every row, add `--report out.html` or `--format csv`.".into()]);
    }
    parts.extend(study.caveat().map(|caveat| vec![caveat]));
    parts.retain(|part| !part.is_empty());
    parts.join(&String::new())
}

fn heading(study: &Study) -> Vec<String> {
    let partial = if study.partial { " (partial)" } else { "" };
    let mut lines = vec![format!("{}: {}{partial}", study.title, study.summary())];
    lines.extend(
        study.against.iter().map(|other| format!("  before: {other}, after: {}", study.file)),
    );
    lines.extend(study.players().map(|players| format!("  {players}")));
    let options: Vec<_> = study.settings().into_iter().map(|setting| setting + ",").collect();
    lines.extend(wrapped(options.iter().map(String::as_str), "  "));
    if let Some(last) = lines.last_mut().filter(|_| !options.is_empty()) {
        last.pop();
    }
    lines
}

fn wrapped<'a>(words: impl Iterator<Item = &'a str>, indent: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words.filter(|word| !word.is_empty()) {
        match lines.last_mut().filter(|line| line.width() + word.width() < LINE) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(format!("{indent}{word}")),
        }
    }
    lines
}

/// A table with nothing under its headings is left out.
fn table(rows: Rows) -> Vec<String> {
    if rows.len() > 1 { titled(rows) } else { Vec::new() }
}

fn ends(mut rows: Rows) -> Rows {
    let between = rows.len().saturating_sub(EACH_END * 2 + 1);
    if between > 1 {
        let mut gap = vec![String::new(); rows[0].len()];
        gap[0] = format!("… {between} more");
        rows.splice(EACH_END + 1..=EACH_END + between, [gap]);
    }
    rows
}

fn results(study: &Study, run: &Run) -> Rows {
    let mut rows = vec![row(["Results", "Games", "Share", "95% interval"])];
    for ending in study.endings() {
        if let Some((count, share)) = run.count(&ending).zip(run.share(&ending)) {
            rows.push(vec![
                study.label(&ending),
                grouped(count),
                percent(share.value),
                range(share),
            ]);
        }
    }
    rows
}

fn changes(study: &Study) -> Rows {
    let mut rows = vec![row(["Results", "Before", "After", "Points", "95% interval", "Verdict"])];
    for (case, changes) in study.changes() {
        let setting = study.setting(case) + if case.values.is_empty() { "" } else { ": " };
        for ending in study.endings() {
            let share = |run: Option<&Run>| run?.share(&ending).map(|it| percent(it.value));
            let shares = [case.against.as_ref(), Some(&case.run)].map(share);
            let change = changes.iter().find(|change| change.ending == ending);
            let change = change
                .map(|it| [points(it.size.value), points_range(it.size), it.verdict().into()]);
            let mut cells = vec![format!("{setting}{}", study.label(&ending))];
            cells.extend(shares.map(|share| share.unwrap_or("–".into())));
            cells.extend(change.unwrap_or_default());
            rows.push(cells);
        }
    }
    rows
}

/// The median, and the range that holds nine games in ten.
fn spread(spread: &Histogram) -> [String; 2] {
    let [low, middle, high] = [5, 50, 95].map(|percent| grouped(spread.percentile(percent)));
    if spread.games() == 0 {
        ["–".into(), String::new()]
    } else {
        [middle, format!("{low}–{high}")]
    }
}

fn lengths(run: &Run, details: &Details) -> Rows {
    let mut rows = vec![row(["A game", "Mean", "Median", "9 in 10", "Longest"])];
    for (unit, it) in [("Decisions", &details.length.decisions), ("Steps", &details.length.steps)] {
        let [median, most] = spread(it);
        rows.push(vec![unit.into(), format!("{:.1}", it.mean()), median, most, grouped(it.max)]);
    }
    let score =
        |(side, mean)| row([&format!("Score of {side}"), &format!("{mean:.2}"), "", "", ""]);
    rows.extend(run.mean_scores().map(score));
    rows
}

fn phases(run: &Run) -> Rows {
    let mut rows = vec![row(["Phases", "Reached", "Median steps before", "9 in 10"])];
    for (name, begins) in run.phases() {
        let [median, most] = spread(&begins.steps);
        rows.push(vec![name.into(), percent(run.per_game(begins.steps.games())), median, most]);
    }
    rows
}

/// Its deck is named only if the game has several.
fn name(card: &Card, details: &Details) -> String {
    let mut ends = details.cards.first().into_iter().chain(details.cards.last());
    let has_rival = ends.any(|other| other.deck != card.deck);
    let deck = if has_rival { format!(" ({})", card.deck) } else { String::new() };
    let phase = card.phase.map(|phase| format!(" in {phase}")).unwrap_or_default();
    format!("{}{deck}{phase}", card.name)
}

fn cards(run: &Run, details: &Details) -> Rows {
    let mut cards = run.cards();
    cards.sort_by_key(|card| Reverse(card.uses()));
    let mut rows = vec![row(["Cards, times a game"])];
    rows.extend(cards.iter().map(|card| vec![name(card, details)]));
    let mut add = |heading: &str, counts: Vec<u64>| {
        if counts.iter().any(|&count| count > 0) {
            let cells = counts.into_iter().map(|count| frequency(run.per_game(count)));
            let cells = [heading.to_owned()].into_iter().chain(cells);
            rows.iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell));
        }
    };
    add("Chosen", cards.iter().map(|card| card.chosen).collect());
    add("Resolved", cards.iter().map(|card| card.times).collect());
    rows
}

/// The cards that are most often wasted, and no others.
fn wasted(run: &Run, details: &Details) -> Rows {
    let mut cards = run.cards();
    cards.sort_by(|a, b| b.waste().total_cmp(&a.waste()).then(b.times.cmp(&a.times)));
    let worst = cards.iter().filter(|card| card.wasted > 0).take(EACH_END);
    let rows =
        worst.map(|card| vec![name(card, details), percent(card.waste()), grouped(card.times)]);
    [row(["Cards most wasted", "Wasted", "Of"])].into_iter().chain(rows).collect()
}

/// The rosters that ever lose a piece.
fn pieces(run: &Run, details: &Details) -> Rows {
    let rosters = details.pieces.chunk_by(|a, b| a.roster == b.roster);
    let mortal = rosters.filter(|roster| roster.iter().any(|piece| piece.survived < run.games()));
    let mut pieces: Vec<_> = mortal.flatten().collect();
    pieces.sort_by_key(|piece| Reverse(piece.survived));
    let rows = pieces.iter().map(|it| vec![it.name.clone(), percent(run.per_game(it.survived))]);
    [row(["Pieces", "Survive"])].into_iter().chain(rows).collect()
}

fn notes(study: &Study) -> Vec<String> {
    let (mut lines, faults) = (study.notes(), study.faults());
    for (fault, command) in faults.iter().take(MOST_FAULTS) {
        lines.extend([fault.clone(), format!("  To see one: {command}")]);
    }
    if faults.len() > MOST_FAULTS {
        lines.push(format!("… and {} more, which `--report` lists.", faults.len() - MOST_FAULTS));
    }
    lines
}
