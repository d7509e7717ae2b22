//! `playsheet build`.

use std::path::{Component, Path, PathBuf};
use std::{fs, io, iter};

use playsheet_codegen::{MARK, Runtime, Settings, package_name};
use playsheet_source::{Refusal, counted};
use serde_json::json;

use crate::console::Console;
use crate::writing::{WriteError, write_folder};

#[derive(clap::Args)]
pub(crate) struct Build {
    /// The ruleset
    file: PathBuf,
    /// The crate's folder, which is created if need be
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The crate's name [default: the file's]
    #[arg(long, value_parser = usable_name)]
    name: Option<String>,
    /// Depend on the runtime in this folder, instead of carrying a copy
    #[arg(long, value_name = "PATH")]
    runtime: Option<PathBuf>,
}

fn usable_name(name: &str) -> Result<String, String> {
    let usable = package_name(name);
    if usable == name {
        Ok(usable)
    } else {
        Err(format!("a crate cannot be called that; try `{usable}`"))
    }
}

impl Build {
    pub(crate) fn run(&self, console: &mut Console) -> Result<(), Refusal> {
        let runtime = match &self.runtime {
            Some(path) => self.shared(path)?,
            None => Runtime::Carried,
        };
        let mut ruleset = console.load(&self.file);
        let Some(program) = ruleset.program.take() else { return Ok(()) };
        let stem = self.file.file_stem().unwrap_or_default().to_string_lossy();
        let name = self.name.clone().unwrap_or_else(|| package_name(&stem));
        let settings = Settings { name: name.clone(), runtime };
        let program = playsheet_optimise::optimise(program);
        let files = playsheet_codegen::generate(&program, &ruleset.fingerprint(), &settings);
        let changes = write_folder(&self.out, &files).map_err(refusal)?;

        let out = self.out.display().to_string();
        let verdict = match (changes.written.len(), changes.removed.len()) {
            (0, 0) => "up to date".into(),
            (written, 0) => format!("{} written", counted(written, "file")),
            (written, removed) => {
                format!("{} written, {removed} removed", counted(written, "file"))
            }
        };
        console.say(&format!("{out}: crate `{name}`, {verdict}"));
        let (written, removed) = (changes.written, changes.removed);
        console.record(json!({ "name": name, "out": out, "written": written, "removed": removed }));
        Ok(())
    }

    /// How the crate's manifest names the shared runtime. A relative path stays relative, so that
    /// the two folders can be committed or moved together.
    fn shared(&self, runtime: &Path) -> Result<Runtime, Refusal> {
        let manifest = fs::read_to_string(runtime.join("Cargo.toml")).unwrap_or_default();
        let package =
            manifest.lines().find_map(|line| line.strip_prefix("name = \"")?.strip_suffix('"'));
        let package = package.filter(|&name| {
            name == "playsheet-runtime" || (name.ends_with("-runtime") && manifest.contains(MARK))
        });
        let package = package.ok_or_else(|| Refusal {
            message: format!("{} does not hold Playsheet's runtime", runtime.display()),
            help: "give the `runtime` folder of a crate built without `--runtime`".into(),
        })?;
        let resolve = |path: &Path| {
            resolve(path).map_err(|error| refusal(WriteError::Io(path.into(), error)))
        };
        let (from, to) = (resolve(&self.out)?, resolve(runtime)?);
        if to.starts_with(&from) && manifest.contains(MARK) {
            return Err(Refusal {
                message: format!("{} is this crate's own copy of the runtime", runtime.display()),
                help: "leave `--runtime` out, or give the folder of another".into(),
            });
        }
        let route = if runtime.is_absolute() { runtime.to_owned() } else { relative(&from, &to) };
        let path = route.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        Ok(Runtime::Shared { package: package.into(), path })
    }
}

/// An absolute path without `.` or `..`, worked out from the text alone, as cargo does.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut resolved = PathBuf::new();
    for part in std::path::absolute(path)?.components() {
        match part {
            Component::ParentDir => drop(resolved.pop()),
            _ => resolved.push(part),
        }
    }
    Ok(resolved)
}

fn relative(from: &Path, to: &Path) -> PathBuf {
    let shared = iter::zip(from, to).take_while(|(one, other)| one == other).count();
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    up.chain(to.components().skip(shared)).collect()
}

fn refusal(error: WriteError) -> Refusal {
    error.for_flag("--out")
}
