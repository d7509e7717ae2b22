//! The answers, for programs.

use playsheet_ir::Roll;
use playsheet_odds::Crossed;
use serde_json::{Map, Value, json};

use super::answer::{Answer, outcomes_of};
use super::figures::Figure;
use super::game::Total;
use super::report::{Findings, Report};
use super::words::Outcome;

pub(super) fn document(report: &Report) -> Value {
    let mut document = findings(report, &report.findings, report.against.as_ref());
    document["question"] = json!(report.question);
    document["estimate"] = json!(report.sampling.is_some());
    if let Some(sampling) = report.sampling {
        document["seed"] = json!(sampling.seed.to_string());
    }
    if let Some(against) = &report.against {
        document["against"] = findings(report, against, None);
    }
    document
}

fn findings(report: &Report, findings: &Findings, against: Option<&Findings>) -> Value {
    let case = |(values, now): &(Vec<String>, Answer)| {
        let mut case = answer(now);
        if let Some(before) = against.and_then(|against| against.answer(values)) {
            case["change"] = change(now, before);
        }
        if !values.is_empty() {
            case["values"] = object(report.names.iter().zip(values));
        }
        case
    };
    let mut document = match findings.cases.as_slice() {
        [only] if report.names.is_empty() => case(only),
        cases => {
            json!({ "vary": report.names, "cases": cases.iter().map(case).collect::<Value>() })
        }
    };
    document["file"] = json!(findings.file);
    document["options"] = object(findings.options.iter().map(|(name, value)| (name, value)));
    document
}

fn answer(answer: &Answer) -> Value {
    let outcomes = answer.outcomes.iter().map(|(it, chance)| outcome(it, chance));
    let mut document = blank(answer, outcomes.collect());
    if answer.is_of_game() {
        answer.totals.iter().for_each(|total| put_total(&mut document, total, &total.figure));
    } else if let Some(mean) = answer.means.first() {
        let key = if mean.partial { "partial_mean" } else { "mean" };
        put(&mut document, key, "mean_standard_error", &mean.figure);
        if !mean.unit.is_empty() {
            document["unit"] = json!(mean.unit);
        }
    }
    if let Some(samples) = answer.samples {
        document["samples"] = json!(samples);
    }
    let Crossed { decision, prose, umpire, open_ended } = answer.crossed;
    document["crossed"] = json!({ "decision": decision, "prose": prose, "umpire": umpire });
    if open_ended {
        document["explosions_stopped_at"] = json!(Roll::USUAL_EXPLOSIONS);
    }
    document
}

fn change(now: &Answer, before: &Answer) -> Value {
    let outcomes = outcomes_of([now, before].into_iter());
    let moves = now.chances(&outcomes).into_iter().zip(before.chances(&outcomes));
    let moves =
        outcomes.iter().zip(moves).map(|(it, (now, before))| outcome(it, &now.since(&before)));
    let mut document = blank(now, moves.collect());
    if now.is_of_game() {
        for total in &now.totals {
            let is_like = |it: &&Total| (it.key, &it.side) == (total.key, &total.side);
            if let Some(earlier) = before.totals.iter().find(is_like) {
                put_total(&mut document, total, &total.figure.since(&earlier.figure));
            }
        }
    } else if let Some(mean) = now.means.first()
        && let Some(earlier) = before.mean_like(mean)
    {
        put(&mut document, "mean", "mean_standard_error", &mean.figure.since(earlier));
    }
    document
}

/// Some outcomes, with the keys that are there even if they have no figure.
fn blank(answer: &Answer, outcomes: Value) -> Value {
    if answer.is_of_game() {
        json!({ "outcomes": outcomes, "wins": {}, "mean_scores": {}, "mean_decisions": null })
    } else {
        json!({ "outcomes": outcomes, "mean": null })
    }
}

/// Puts a figure in the place of a total, and its error in the same place in `standard_errors`.
fn put_total(document: &mut Value, total: &Total, figure: &Figure) {
    let set = |within: &mut Value, value| match &total.side {
        Some(side) => within[total.key][side] = value,
        None => within[total.key] = value,
    };
    set(document, json!(figure.value.to_string()));
    if let Some(error) = figure.error {
        set(&mut document["standard_errors"], json!(error));
    }
}

/// An outcome that is not a value says what kind it is.
fn outcome(outcome: &Outcome, chance: &Figure) -> Value {
    let mut document = json!({ "value": outcome.label });
    put(&mut document, "probability", "standard_error", chance);
    if let Some(kind) = outcome.kind.name() {
        document["kind"] = json!(kind);
    }
    document
}

fn put(document: &mut Value, key: &str, error_key: &str, figure: &Figure) {
    document[key] = json!(figure.value.to_string());
    if let Some(error) = figure.error {
        document[error_key] = json!(error);
    }
}

fn object<'a>(entries: impl Iterator<Item = (&'a String, &'a String)>) -> Value {
    entries.map(|(key, value)| (key.clone(), json!(value))).collect::<Map<_, _>>().into()
}
