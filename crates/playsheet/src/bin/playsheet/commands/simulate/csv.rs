//! A study, for a spreadsheet.
//!
//! There is one row for each figure, and the same columns for all, so that a filter or a pivot
//! table can take it as it is.

use playsheet_report::balance::{Run, Study};
use playsheet_report::statistics::{Estimate, share};
use playsheet_sim::Histogram;

use super::json::key;

const COLUMNS: [&str; 8] = ["figure", "name", "group", "phase", "count", "value", "low", "high"];

#[derive(Default)]
struct Row<'a> {
    figure: &'a str,
    name: &'a str,
    /// A card's deck, or a piece's roster.
    group: &'a str,
    phase: &'a str,
    count: Option<u64>,
    value: Option<f64>,
    range: Option<(f64, f64)>,
}

impl<'a> Row<'a> {
    fn new(figure: &'a str, name: &'a str) -> Self {
        Row { figure, name, ..Row::default() }
    }

    fn count(self, count: u64) -> Self {
        Row { count: Some(count), ..self }
    }

    fn value(self, value: f64) -> Self {
        Row { value: Some(value), ..self }
    }

    fn estimate(self, Estimate { value, low, high }: Estimate) -> Self {
        Row { range: Some((low, high)), ..self.value(value) }
    }

    fn share(self, count: u64, of: u64) -> Self {
        self.count(count).estimate(share(count, of))
    }

    /// The median, between the 5th and 95th percentiles.
    fn spread(self, spread: &Histogram) -> Self {
        let [low, value, high] = [5, 50, 95].map(|percent| spread.percentile(percent) as f64);
        self.estimate(Estimate { value, low, high })
    }

    fn cells(&self) -> impl Iterator<Item = String> {
        let words = [self.figure, self.name, self.group, self.phase].map(str::to_owned);
        let amounts = [self.value, self.range.map(|it| it.0), self.range.map(|it| it.1)];
        let numbers = amounts.map(|amount| amount.map(|it| ((it * 1e9).round() / 1e9).to_string()));
        let numbers = [self.count.map(|count| count.to_string())].into_iter().chain(numbers);
        words.into_iter().chain(numbers.map(Option::unwrap_or_default))
    }
}

pub(super) fn rows(study: &Study) -> Vec<Vec<String>> {
    let keys = study.varied.iter().cloned().chain(study.against.as_ref().map(|_| "rules".into()));
    let mut rows = vec![keys.chain(COLUMNS.map(str::to_owned)).collect()];
    for (case, changes) in study.changes() {
        let mut add = |rules: &str, row: Row| {
            let rules = study.against.as_ref().map(|_| rules.to_owned());
            rows.push(case.values.iter().cloned().chain(rules).chain(row.cells()).collect());
        };
        for (file, run) in [&study.file].into_iter().chain(&study.against).zip(case.runs()) {
            add(
                file,
                Row::new("games", if study.partial { "partial" } else { "" }).count(run.games()),
            );
            for ending in run.endings() {
                let ((figure, side), count) = (key(&ending), run.count(&ending).unwrap_or(0));
                add(file, Row::new(figure, side.unwrap_or("")).share(count, run.games()));
            }
            figures(run).into_iter().for_each(|row| add(file, row));
        }
        for change in &changes {
            let (figure, side) = key(&change.ending);
            let row = Row::new(figure, side.unwrap_or("")).estimate(change.size);
            add("change", Row { group: change.verdict(), ..row });
        }
    }
    rows
}

fn figures(run: &Run) -> Vec<Row<'_>> {
    let (tally, games) = (&run.tally, run.games());
    let mut rows = vec![
        Row::new("mean_decisions", "").value(tally.mean_decisions()),
        Row::new("mean_steps", "").value(tally.mean_steps()),
        Row::new("with_prose", "").share(tally.with_prose, games),
    ];
    rows.extend(run.mean_scores().map(|(side, mean)| Row::new("mean_score", side).value(mean)));
    rows.extend(
        tally.faults.iter().map(|it| Row::new("fault", &it.message).share(it.games, games)),
    );
    let of_phase = |figure, phase| Row { phase, ..Row::new(figure, "") };
    rows.extend(tally.phases.iter().map(|it| of_phase("reached", &it.name).share(it.games, games)));
    let Some(details) = &tally.details else { return rows };

    rows.push(Row::new("median_decisions", "").spread(&details.length.decisions));
    rows.push(Row::new("median_steps", "").spread(&details.length.steps));
    let reached = run.phases().filter(|(_, begins)| begins.steps.games() > 0);
    rows.extend(reached.map(|(name, it)| of_phase("median_start", name).spread(&it.steps)));
    for card in run.cards() {
        let row = |figure| Row {
            group: card.deck,
            phase: card.phase.unwrap_or(""),
            ..Row::new(figure, card.name)
        };
        rows.push(row("resolved").count(card.times).value(run.per_game(card.times)));
        rows.push(row("wasted").count(card.wasted).value(card.waste()));
        rows.push(row("chosen").count(card.chosen).value(run.per_game(card.chosen)));
    }
    rows.extend(details.pieces.iter().map(|piece| {
        Row { group: &piece.roster, ..Row::new("survived", &piece.name) }
            .share(piece.survived, games)
    }));
    rows
}
