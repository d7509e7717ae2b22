//! The answers, for programs.

use playsheet_odds::Crossed;
use serde_json::{Map, Value, json};

use super::answer::{Answer, outcomes_of};
use super::figures::Figure;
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
    let mut document = json!({ "outcomes": outcomes.collect::<Value>(), "mean": null });
    if let Some(mean) = &answer.mean {
        let key = if mean.partial { "partial_mean" } else { "mean" };
        put(&mut document, key, "mean_standard_error", &mean.figure);
        if !mean.unit.is_empty() {
            document["unit"] = json!(mean.unit);
        }
    }
    if let Some(samples) = answer.samples {
        document["samples"] = json!(samples);
    }
    let Crossed { decision, prose, umpire } = answer.crossed;
    document["crossed"] = json!({ "decision": decision, "prose": prose, "umpire": umpire });
    document
}

fn change(now: &Answer, before: &Answer) -> Value {
    let outcomes = outcomes_of([now, before].into_iter());
    let moves = now.chances(&outcomes).into_iter().zip(before.chances(&outcomes));
    let moves =
        outcomes.iter().zip(moves).map(|(it, (now, before))| outcome(it, &now.since(&before)));
    let mut document = json!({ "outcomes": moves.collect::<Value>(), "mean": null });
    if let Some(mean) = &now.mean
        && let Some(earlier) = before.mean_in(Some(mean.unit))
    {
        put(&mut document, "mean", "mean_standard_error", &mean.figure.since(earlier));
    }
    document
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
