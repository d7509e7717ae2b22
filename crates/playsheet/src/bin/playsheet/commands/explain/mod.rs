//! `playsheet explain`.
//!
//! A lint carries its own explanation. Every other code has a section in one of the pages beside
//! this file: a heading, the reason, and two fenced rulesets, the wrong one first. The tests run
//! both examples of every code.

use playsheet_lint::LINTS;
use playsheet_source::{Code, Refusal, nearest};
use serde_json::json;

use crate::console::Console;

const PAGES: [&str; 7] = [
    include_str!("files.md"),
    include_str!("syntax.md"),
    include_str!("names.md"),
    include_str!("values.md"),
    include_str!("rules.md"),
    include_str!("tables.md"),
    include_str!("piles.md"),
];

#[derive(clap::Args)]
pub(crate) struct Explain {
    /// The words in square brackets in a message, such as `card-without-row` [default: list them all]
    code: Option<String>,
}

impl Explain {
    pub(crate) fn run(&self, console: &mut Console) -> Result<(), Refusal> {
        match &self.code {
            Some(typed) => explain(find(typed)?, console),
            None => list(console),
        }
        Ok(())
    }
}

/// The code that is meant, even if it was pasted with its surroundings, as `error[syntax]:`.
fn find(typed: &str) -> Result<Code, Refusal> {
    let inside = typed.rsplit('[').next().and_then(|rest| rest.split(']').next()).unwrap_or(typed);
    let name = inside.trim().to_lowercase().replace(['_', ' '], "-");
    Code::ALL.iter().copied().find(|code| code.name() == name).ok_or_else(|| Refusal {
        message: format!("there is no code `{typed}`"),
        help: match nearest(&name, Code::ALL.iter().map(|code| code.name())) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "`playsheet explain` lists them all".into(),
        },
    })
}

fn list(console: &mut Console) {
    let width = Code::ALL.iter().map(|code| code.name().len()).max().unwrap_or(0);
    let mut codes = Vec::new();
    for code in Code::ALL {
        console.say(&format!("{:width$}  {}", code.name(), code.summary()));
        codes.push(
            json!({ "code": code.name(), "summary": code.summary(), "lint": code.is_lint() }),
        );
    }
    console.record(json!({ "codes": codes }));
}

fn explain(code: Code, console: &mut Console) {
    let (name, summary) = (code.name(), code.summary());
    let [why, wrong, right] = lesson(code).expect("every code is explained").map(str::trim);
    console.say(&format!("{name}: {summary}\n\n{}", textwrap::fill(why, 88)));
    for (heading, rules) in [("Wrong", wrong), ("Right", right)] {
        console.say(&format!("\n{heading}:\n"));
        rules.lines().for_each(|line| console.say(format!("    {line}").trim_end()));
    }
    console.record(
        json!({ "code": name, "summary": summary, "why": why, "wrong": wrong, "right": right }),
    );
}

/// The reason for a code, a ruleset that gets it, and the same ruleset mended.
fn lesson(code: Code) -> Option<[&'static str; 3]> {
    if let Some(lint) = LINTS.iter().find(|lint| lint.code == code) {
        return Some([lint.why, lint.bad, lint.good]);
    }
    let mut sections = PAGES.iter().flat_map(|page| page.split("## "));
    let section = sections.find_map(|section| {
        section.split_once('\n').filter(|(heading, _)| heading.trim() == code.name())
    })?;
    match section.1.split("```").collect::<Vec<_>>()[..] {
        [why, wrong, _, right, _] => Some([why, wrong, right]),
        _ => None,
    }
}
