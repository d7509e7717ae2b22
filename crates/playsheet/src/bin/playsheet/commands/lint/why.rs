//! `--why NAME`: the evidence for one verdict.

use playsheet_interp::Machine;
use playsheet_ir::{DomainRole, LandmarkKind, Program};
use playsheet_lint::{LINTS, Method, Proof, Report, Verdict, Witness};
use playsheet_source::{Code, Label, Refusal, Sources, list, nearest};
use serde_json::json;

use super::subject::{self, CARD, EFFECT, Subject};
use crate::console::Console;

/// What `--why` names.
pub(super) enum Question<'p> {
    About(Subject<'p>),
    /// The phase that every game opens in, which needs no evidence.
    FirstPhase(&'p str),
    /// The warnings of a lint that finds games.
    Warnings(Code),
}

/// The ways to name a subject, from the shortest to the most exact.
fn names(program: &Program, subject: &Subject) -> [String; 5] {
    let (full, noun, line) = (subject.full_name(), subject.noun, subject.line(program));
    let (short, placed) =
        (format!("{noun} {}", subject.name), format!("{noun} {full} on line {line}"));
    [subject.name.into(), full.clone(), short, format!("{noun} {full}"), placed]
}

/// What the log calls a subject, if that is not its name.
fn label<'p>(program: &'p Program, subject: &Subject) -> Option<&'p str> {
    match program.landmarks[subject.landmark].kind {
        LandmarkKind::Card { deck, card, .. } | LandmarkKind::Effect { deck, card, .. } => {
            program.domains[deck].members[card as usize].about.label.as_deref()
        }
        LandmarkKind::Phase(_) => member_label(program, &DomainRole::Phases, subject.name),
        LandmarkKind::Step => member_label(program, &DomainRole::Steps, subject.name),
        LandmarkKind::Choice => {
            let mut choices = program.choices.values();
            choices.find(|it| it.about.name == subject.name)?.about.label.as_deref()
        }
        _ => None,
    }
}

fn member_label<'p>(program: &'p Program, role: &DomainRole, name: &str) -> Option<&'p str> {
    let members = &program.domains.values().find(|domain| domain.role == *role)?.members;
    members.iter().find(|member| member.about.name == name)?.about.label.as_deref()
}

fn folded(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

pub(super) fn find<'p>(program: &'p Program, asked: &str) -> Result<Question<'p>, Refusal> {
    let (wanted, first_phase) = (folded(asked), subject::phases(program).first().copied());
    let is_first = |name: &&str| {
        let label = member_label(program, &DomainRole::Phases, name);
        let mut names = [*name].into_iter().chain(label);
        names.any(|name| [folded(name), folded(&format!("phase {name}"))].contains(&wanted))
    };
    let all = subject::all(program);
    let all: Vec<_> = all.iter().map(|subject| (subject, names(program, subject))).collect();
    let fits = |names: &[String; 5]| names.iter().any(|name| folded(name) == wanted);
    let mut found: Vec<_> = all.iter().filter(|(_, names)| fits(names)).collect();
    if found.is_empty() {
        found.extend(all.iter().filter(|(it, _)| {
            label(program, it).is_some_and(|name| fits(&names(program, &Subject { name, ..**it })))
        }));
    }
    // Several things on one line may be called the same.
    let mut seen = std::collections::HashSet::new();
    found.retain(|(it, names)| seen.insert(if it.noun == CARD { &names[3] } else { &names[4] }));
    // An effect, a row or a choice often bears the name of the card that it is for.
    if let [card] = found.iter().filter(|(it, _)| it.noun == CARD).collect::<Vec<_>>()[..] {
        return Ok(Question::About(card.0.clone()));
    }
    if let Some(phase) = first_phase.filter(is_first).filter(|_| found.is_empty()) {
        return Ok(Question::FirstPhase(phase));
    }
    let mut lints = LINTS.iter().filter(|lint| lint.finds_games()).map(|lint| lint.code);
    if let Some(code) = lints.find(|code| found.is_empty() && code.name() == wanted) {
        return Ok(Question::Warnings(code));
    }
    match found[..] {
        [(subject, _)] => Ok(Question::About((*subject).clone())),
        [] => {
            let known = all.iter().flat_map(|(_, names)| &names[..2]).map(String::as_str);
            Err(unknown(asked, nearest(&wanted, known.chain(first_phase))))
        }
        _ => {
            let is_unique = |name: &&String| {
                found.iter().filter(|(_, names)| names.contains(name)).nth(1).is_none()
            };
            let exact = found.iter().map(|(_, names)| {
                format!("'{}'", names[1..].iter().find(is_unique).unwrap_or(&names[4]))
            });
            let help = format!("write {}", list(exact.take(SUGGESTED), "or"));
            Err(Refusal { message: format!("`{asked}` could mean several things"), help })
        }
    }
}

const SUGGESTED: usize = 12;

fn unknown(asked: &str, near: Option<&str>) -> Refusal {
    let help = match near {
        Some(near) => format!("did you mean '{near}'?"),
        None => "name a phase, a step, a choice, or a card, after its phase if it has \
                 one; `--format json` lists them all"
            .into(),
    };
    Refusal { message: format!("nothing that has a verdict is called `{asked}`"), help }
}

/// Gives the game that it told, or the first if there were several.
pub(super) fn answer<'r>(
    console: &mut Console,
    machine: &Machine,
    report: &'r Report,
    question: &Question,
) -> Option<&'r Witness> {
    let mut told = None;
    let (title, verdict, story) = match question {
        Question::FirstPhase(name) => {
            (format!("Phase {name}"), "reached", vec!["Every game opens in it.".to_owned()])
        }
        Question::Warnings(code) => return tell_warnings(console, machine, report, *code),
        Question::About(subject) => {
            let verdict = &report.verdicts[subject.landmark];
            if let Verdict::Reached(witness) = verdict {
                told = Some(witness);
            }
            let mut story = evidence(machine, verdict);
            if verdict.proof().is_none() {
                story.extend(missed_effects(machine, report, subject));
            }
            (title(subject), verdict.name(), story)
        }
    };
    console.say(&format!("{title}: {verdict}\n"));
    story.iter().for_each(|line| console.say(&format!("  {line}")));
    console.record(json!({ "verdict": verdict, "story": story }));
    told
}

/// The verdict and the evidence for each effect of a card that no game has been seen to run.
fn missed_effects(machine: &Machine, report: &Report, card: &Subject) -> Vec<String> {
    let (program, mut lines) = (machine.program(), Vec::new());
    for effect in subject::all(program).iter().filter(|it| it.noun == EFFECT) {
        let verdict = &report.verdicts[effect.landmark];
        let is_own = program.landmarks[effect.landmark].within == Some(card.landmark);
        if is_own && verdict.witness().is_none() {
            lines.push(format!("{}: {}", title(effect), verdict.name()));
            lines.extend(evidence(machine, verdict).iter().map(|line| format!("  {line}")));
        }
    }
    lines
}

fn tell_warnings<'r>(
    console: &mut Console,
    machine: &Machine,
    report: &'r Report,
    code: Code,
) -> Option<&'r Witness> {
    let (mut story, mut first) = (Vec::new(), None);
    for (position, witness) in &report.witnesses {
        let warning = &report.diagnostics[*position];
        if warning.code == code {
            first = first.or(Some(witness));
            let line = machine.program().sources.line(warning.span());
            story.extend((!story.is_empty()).then(String::new));
            story.push(format!("Line {line}: {}", warning.message));
            story.extend(witness.story(machine).iter().map(|line| format!("  {line}")));
        }
    }
    if story.is_empty() {
        story.push(format!("There is no `{}` warning with a game to show.", code.name()));
    }
    console.say(&story.join("\n"));
    console.record(json!({ "story": story }));
    first
}

fn title(subject: &Subject) -> String {
    match (subject.noun, subject.within) {
        (CARD, None) => subject.name.into(),
        (CARD, Some(phase)) => format!("{} in phase {phase}", subject.name),
        (EFFECT, None) => format!("The effect of {}", subject.name),
        (EFFECT, Some(place)) => format!("The effect of {} in {place}", subject.name),
        (noun, None) => format!("The {noun} `{}`", subject.name),
        (noun, Some(table)) => format!("The {noun} `{}` of {table}", subject.name),
    }
}

fn evidence(machine: &Machine, verdict: &Verdict) -> Vec<String> {
    match verdict {
        Verdict::Reached(witness) => witness.story(machine),
        Verdict::Unreachable(proof) => argument(&machine.program().sources, proof),
        Verdict::Unknown(tried) => vec![sentence(tried)],
    }
}

fn argument(sources: &Sources, proof: &Proof) -> Vec<String> {
    let cause = |Label { span, text }: &Label| {
        let quoted = sources.text(*span).lines().next().unwrap_or_default().trim_end();
        let (file, line) = (&sources.file(span.file).name, sources.line(*span));
        let note = if text.is_empty() { String::new() } else { format!(": {text}") };
        format!("  {file}:{line}:{}: `{quoted}`{note}", sources.column(*span))
    };
    let method = match proof.method {
        Method::Approximation => "This was proved from the values that the state can have.",
        Method::Exhaustion => "This was proved by trying every game.",
    };
    let causes = proof.causes.iter().map(cause);
    [sentence(&proof.reason)].into_iter().chain(causes).chain([method.into()]).collect()
}

/// The words may open with one of the writer's names, whose case must stay.
fn sentence(words: &str) -> String {
    format!("Why: {words}.")
}
