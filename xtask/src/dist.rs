//! `cargo xtask dist`: an archive for someone who has no Rust.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use xshell::cmd;

use crate::Result;
use crate::project::Project;

const COMPLETIONS: [(&str, &str); 4] = [
    ("bash", "playsheet.bash"),
    ("zsh", "_playsheet"),
    ("fish", "playsheet.fish"),
    ("powershell", "playsheet.ps1"),
];

/// Gives the path of the archive, which holds one folder.
pub(crate) fn run(project: &Project) -> Result<PathBuf> {
    let (shell, compiler) = (&project.shell, project.compiler()?);
    let host = cmd!(shell, "rustc --print host-tuple").read()?;
    let name = format!("playsheet-{}-{host}", env!("CARGO_PKG_VERSION"));
    let dist = shell.create_dir(project.target().join("dist"))?;
    shell.remove_path(dist.join(&name))?;
    let folder = shell.create_dir(dist.join(&name))?;

    shell.copy_file(&compiler, &folder)?;
    for (kind, file) in COMPLETIONS {
        let script = cmd!(shell, "{compiler} completions {kind}").read()? + "\n";
        shell.write_file(folder.join("completions").join(file), script)?;
    }
    for pattern in ["LICENSE-*", "README.md", "docs/**/*.*", "rules/**/*.rules"] {
        for file in glob::glob(pattern)? {
            let file = file?;
            shell.write_file(folder.join(&file), shell.read_binary_file(&file)?)?;
        }
    }
    shell.write_file(folder.join("LICENSE-DEPENDENCIES"), notices(project)?)?;

    let archive = dist.join(format!("{name}.{}", if cfg!(windows) { "zip" } else { "tar.gz" }));
    cmd!(shell, "tar -caf {archive} -C {dist} {name}").run()?;
    println!("{}", archive.display());
    Ok(archive)
}

/// The licences of the crates in the binary, which ask to be passed on with it. Each text stands once.
fn notices(project: &Project) -> Result<String> {
    let shell = &project.shell;
    let tree = cmd!(shell, "cargo tree --locked --package playsheet --edges normal,no-proc-macro");
    let linked = tree.args(["--prefix", "none"]).read()?;
    let metadata =
        cmd!(shell, "cargo metadata --locked --format-version 1 --filter-platform host-tuple");
    let metadata: serde_json::Value = serde_json::from_str(&metadata.read()?)?;
    let mut texts = BTreeMap::<String, Vec<String>>::new();
    for package in metadata["packages"].as_array().into_iter().flatten() {
        let field = |key: &str| package[key].as_str().unwrap_or_default();
        let name = format!("{} v{}", field("name"), field("version"));
        if package["source"].is_null() || !linked.lines().any(|line| line.starts_with(&name)) {
            continue;
        }
        let is_licence = |path: &PathBuf| {
            let file = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
            path.is_file() && ["LICEN", "COPY", "NOTICE"].iter().any(|it| file.starts_with(it))
        };
        let files = shell.read_dir(Path::new(field("manifest_path")).with_file_name(""))?;
        let files = files.into_iter().filter(is_licence).map(|file| shell.read_file(file));
        let mut own = files.collect::<xshell::Result<Vec<_>>>()?;
        if own.is_empty() {
            own.push(format!("Under the licence {}.", field("license")));
        }
        own.into_iter().for_each(|text| texts.entry(text).or_default().push(name.clone()));
    }
    let notice = |(text, names): (String, Vec<String>)| {
        format!("==== {}\n\n{}\n\n", names.join(", "), text.trim())
    };
    Ok(texts.into_iter().map(notice).collect())
}
