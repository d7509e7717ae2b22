//! A study, for programs.

use playsheet_report::balance::{Case, Change, Ending, Run, Study};
use playsheet_report::statistics::Estimate;
use playsheet_sim::{Details, Histogram, Timing};
use serde_json::{Map, Value, json};

pub(super) fn document(study: &Study, seconds: f64) -> Value {
    let named = |pairs: &[(String, String)]| object(pairs.iter().map(|it| (&it.0, &*it.1)));
    let mut cases =
        study.changes().into_iter().map(|(it, changes)| (it, case(study, it, &changes)));
    let found = if study.varied.is_empty() {
        cases.next().map(|(_, case)| case).unwrap_or_default()
    } else {
        let cases = cases.map(|(case, figures)| {
            let values = object(study.varied.iter().zip(case.values.iter().cloned()));
            joined(json!({ "values": values }), figures)
        });
        json!({ "vary": study.varied, "cases": cases.collect::<Vec<_>>() })
    };
    let about = json!({
        "seed": study.seed,
        "options": named(&study.options),
        "bots": named(&study.bots),
        "partial": study.partial,
        "seconds": seconds,
    });
    joined(found, about)
}

fn case(study: &Study, case: &Case, changes: &[Change]) -> Value {
    let Some(other) = &case.against else { return run(&case.run) };
    let changes = changes.iter().map(|change| {
        let figures = json!({
            "difference": change.size.value,
            "interval": interval(change.size),
            "gained": change.paired.gained,
            "lost": change.paired.lost,
            "p_value": change.paired.p_value(),
            "verdict": change.verdict(),
        });
        (change.ending.clone(), figures)
    });
    let against = joined(json!({ "file": study.against }), run(other));
    joined(run(&case.run), json!({ "against": against, "change": by_ending(changes) }))
}

/// The key of an ending, and the side if it is a win.
pub(super) fn key(ending: &Ending) -> (&'static str, Option<&str>) {
    match ending {
        Ending::Won(side) => ("wins", Some(side)),
        Ending::Shared => ("shared_wins", None),
        Ending::Drawn => ("draws", None),
        Ending::Unfinished => ("unfinished", None),
        Ending::Fault => ("faults", None),
    }
}

fn by_ending(figures: impl Iterator<Item = (Ending, Value)>) -> Value {
    let mut all = json!({ "wins": {} });
    for (ending, figure) in figures {
        match key(&ending) {
            (key, Some(side)) => all[key][side] = figure,
            (key, None) => all[key] = figure,
        }
    }
    all
}

fn run(run: &Run) -> Value {
    let tally = &run.tally;
    let counts = run.endings().map(|ending| (ending.clone(), json!(run.count(&ending))));
    let intervals = run.endings().map(|it| (it.clone(), json!(run.share(&it).map(interval))));
    let faults = tally.faults.iter().map(|fault| {
        json!({
            "message": fault.message,
            "games": fault.games,
            "first_game": fault.first_game,
            "command": run.replay(fault),
        })
    });
    let mut rest = json!({
        "intervals": by_ending(intervals),
        "fault_details": faults.collect::<Vec<_>>(),
        "mean_decisions": tally.mean_decisions(),
        "mean_steps": tally.mean_steps(),
        "mean_scores": object(run.mean_scores()),
        "phases": object(tally.phases.iter().map(|phase| (&phase.name, phase.games))),
        "with_prose": tally.with_prose,
    });
    if let Some(found) = &tally.details {
        rest["details"] = details(run, found);
    }
    joined(joined(json!({ "games": run.games() }), by_ending(counts)), rest)
}

fn details(run: &Run, details: &Details) -> Value {
    let cards = run.cards().into_iter().map(|card| {
        json!({
            "deck": card.deck,
            "phase": card.phase,
            "card": card.name,
            "chosen": card.chosen,
            "resolved": card.times,
            "wasted": card.wasted,
        })
    });
    let pieces = details.pieces.iter().map(
        |piece| json!({ "roster": piece.roster, "piece": piece.name, "survived": piece.survived }),
    );
    json!({
        "length": timing(&details.length),
        "phase_starts": object(run.phases().map(|(name, begins)| (name, timing(begins)))),
        "cards": cards.collect::<Vec<_>>(),
        "pieces": pieces.collect::<Vec<_>>(),
    })
}

fn timing(timing: &Timing) -> Value {
    let spread = |spread: &Histogram| {
        let [p5, p25, median, p75, p95] = [5, 25, 50, 75, 95].map(|it| spread.percentile(it));
        json!({
            "mean": spread.mean(),
            "min": spread.min, "p5": p5, "p25": p25, "median": median,
            "p75": p75, "p95": p95, "max": spread.max,
        })
    };
    if timing.steps.games() == 0 {
        return Value::Null;
    }
    json!({ "decisions": spread(&timing.decisions), "steps": spread(&timing.steps) })
}

fn interval(estimate: Estimate) -> [f64; 2] {
    [estimate.low, estimate.high]
}

fn object(entries: impl Iterator<Item = (impl ToString, impl Into<Value>)>) -> Map<String, Value> {
    entries.map(|(key, value)| (key.to_string(), value.into())).collect()
}

/// The keys of two objects.
fn joined(mut first: Value, second: Value) -> Value {
    if let (Some(keys), Value::Object(more)) = (first.as_object_mut(), second) {
        keys.extend(more);
    }
    first
}
