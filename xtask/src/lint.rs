//! `cargo xtask lint`: no ruleset in `rules/` has a warning that it does not allow.

use xshell::cmd;

use crate::Result;
use crate::project::Project;

pub(crate) fn run(project: &Project) -> Result {
    let compiler = project.tested_compiler()?;
    let mut failed = Vec::new();
    for rules in project.rulesets()? {
        if cmd!(project.shell, "{compiler} lint --deny-warnings {rules}").run().is_err() {
            failed.push(rules.display().to_string());
        }
    }
    if failed.is_empty() { Ok(()) } else { Err(format!("mend {}", failed.join(", ")).into()) }
}
