//! `cargo xtask vscode`: the extension for VS Code, as a file to install.

use xshell::cmd;

use crate::Result;
use crate::project::Project;

pub(crate) fn run(project: &Project) -> Result {
    let shell = &project.shell;
    let package = shell.create_dir(project.target())?.join("playsheet.vsix");
    let _inside = shell.push_dir("editors/vscode");
    let npm = if cfg!(windows) { "npm.cmd" } else { "npm" };
    cmd!(shell, "{npm} ci --no-audit --no-fund").run()?;
    cmd!(shell, "{npm} run check").run()?;
    cmd!(shell, "{npm} run package -- --out {package}").run()?;
    Ok(())
}
