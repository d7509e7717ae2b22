//! `cargo xtask test`: everything that the project tests.

use xshell::cmd;

use crate::Result;
use crate::project::Project;

/// The workspace takes in `tests/`, which runs the examples of every ruleset, and `tests/engines`,
/// which a plain `cargo test` leaves out.
pub(crate) fn run(project: &Project, arguments: &[&str]) -> Result {
    cmd!(project.shell, "cargo test --workspace --all-features --no-fail-fast {arguments...}")
        .run()?;
    Ok(())
}
