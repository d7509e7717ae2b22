//! `cargo xtask test`: everything that the project tests.

use xshell::cmd;

use crate::Result;
use crate::project::Project;

/// The workspace takes in `tests/`, which runs the examples of every ruleset, and `tests/engines`,
/// which a plain `cargo test` leaves out.
pub(crate) fn run(project: &Project, arguments: &[&str]) -> Result {
    let shell = &project.shell;
    let list = shell.current_dir().join(project.target()).join("skipped-tests");
    shell.write_file(&list, "")?;
    let tested = cmd!(shell, "cargo test --workspace --all-features --no-fail-fast {arguments...}")
        .env("PLAYSHEET_SKIPPED", &list)
        .run();
    // Cargo counts a test that lacks its tool as passed, so those are named last, to be seen.
    let skipped = shell.read_file(&list)?;
    if !skipped.is_empty() {
        eprintln!("\nThese tests did not run, although they are counted as passed:\n{skipped}");
    }
    Ok(tested?)
}
