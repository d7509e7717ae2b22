//! `cargo xtask docs`: the page of the manual that is generated.

use xshell::cmd;

use crate::Result;
use crate::project::Project;

const LINTS: &str = "docs/lints.md";

pub(crate) fn run(project: &Project, only_check: bool) -> Result {
    let compiler = project.tested_compiler()?;
    let page = cmd!(project.shell, "{compiler} page-of-lints").read()? + "\n";
    if project.shell.read_file(LINTS).is_ok_and(|old| old == page) {
        return Ok(());
    }
    if only_check {
        return Err(format!("{LINTS} is out of date: run `cargo xtask docs`").into());
    }
    eprintln!("Writing {LINTS}");
    Ok(project.shell.write_file(LINTS, page)?)
}
