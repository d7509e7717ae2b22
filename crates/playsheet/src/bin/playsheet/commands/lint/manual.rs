//! The manual's page of lints, which `cargo xtask docs` keeps in `docs/lints.md`.

use playsheet_lint::{LINTS, Lint};

use crate::console::Console;

const OPENING: &str = "\
<!-- Written by `cargo xtask docs`, from crates/lint/src/lints/. -->

# Lints

These are the warnings of `playsheet lint`. [Verdicts](verdicts.md) says how they are found, and how
`allow` silences one.

| Lint | Finds |
|---|---|";

pub(crate) fn print(console: &mut Console) {
    console.say(OPENING);
    for Lint { code, .. } in LINTS {
        console.say(&format!("| [`{0}`](#{0}) | {1} |", code.name(), code.summary()));
    }
    for Lint { code, why, bad, good, .. } in LINTS {
        let (name, summary) = (code.name(), code.summary());
        console.say(&format!("\n## {name}\n\n{summary}\n\n{}", why.trim()));
        for (lead, rules) in [("This gets the warning:", bad), ("This does not:", good)] {
            console.say(&format!("\n{lead}\n\n```rules\n{}\n```", rules.trim()));
        }
    }
}
