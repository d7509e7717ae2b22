//! `cargo xtask docs`: the page of the manual that is generated, from what `playsheet explain` says.

use std::fmt::Write;

use serde_json::Value;
use xshell::cmd;

use crate::Result;
use crate::project::Project;

const LINTS: &str = "docs/lints.md";

const OPENING: &str = "\
<!-- Written by `cargo xtask docs`, from crates/lint/src/lints/. -->

# Lints

These are the warnings of `playsheet lint`. [Verdicts](verdicts.md) says how they are found, and
[how `allow` silences one](verdicts.md#allowing-a-warning).

| Lint | Finds |
|---|---|
";

pub(crate) fn run(project: &Project, only_check: bool) -> Result {
    let page = page(project)?;
    if project.shell.read_file(LINTS).is_ok_and(|old| old == page) {
        return Ok(());
    }
    if only_check {
        return Err(format!("{LINTS} is out of date: run `cargo xtask docs`").into());
    }
    eprintln!("Writing {LINTS}");
    Ok(project.shell.write_file(LINTS, page)?)
}

fn page(project: &Project) -> Result<String> {
    let compiler = project.tested_compiler()?;
    let explain = |code: Option<&str>| -> Result<Value> {
        let answer = cmd!(project.shell, "{compiler} explain {code...} --format json").read()?;
        Ok(serde_json::from_str(&answer)?)
    };
    let (codes, mut index, mut sections) = (explain(None)?, String::from(OPENING), String::new());
    for lint in codes["codes"].as_array().into_iter().flatten().filter(|it| it["lint"] == true) {
        let lesson = explain(lint["code"].as_str())?;
        let [code, summary, why, wrong, right] = ["code", "summary", "why", "wrong", "right"]
            .map(|key| lesson[key].as_str().unwrap_or_default());
        writeln!(index, "| [`{code}`](#{code}) | {summary} |")?;
        writeln!(sections, "\n## {code}\n\n{summary}\n\n{why}")?;
        for (lead, rules) in [("This gets the warning:", wrong), ("This does not:", right)] {
            writeln!(sections, "\n{lead}\n\n```rules\n{rules}\n```")?;
        }
    }
    Ok(index + &sections)
}
