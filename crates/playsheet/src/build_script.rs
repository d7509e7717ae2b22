//! Generating an engine from a `build.rs`.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{env, fmt, fs};

use playsheet_source::{Colour, printable, render};

use crate::ruleset::{Ruleset, with_deep_stack};

/// Why no engine was generated. `Debug` shows the same text as `Display`, so that `?` and `unwrap`
/// in a `build.rs` print diagnostics that can be read.
pub struct Error(String);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// Compiles `NAME.rules` to the module `$OUT_DIR/NAME.rs`, and gives that path.
///
/// Cargo is told of any warnings, and to run the script again when the file or one that it uses
/// changes. The module needs `playsheet-runtime` among the crate's dependencies.
///
/// If the script has already written another ruleset there, this one goes to `NAME-2.rs`, the next
/// to `NAME-3.rs` and so on, and a warning says so.
///
/// ```no_run
/// // build.rs
/// fn main() -> Result<(), playsheet::Error> {
///     playsheet::generate("rules/skirmish.rules")?;
///     Ok(())
/// }
/// ```
///
/// ```text
/// // src/lib.rs
/// pub mod skirmish {
///     include!(concat!(env!("OUT_DIR"), "/skirmish.rs"));
/// }
/// ```
///
/// # Errors
///
/// If the ruleset cannot be read or has errors, or the module cannot be written.
pub fn generate(rules: impl AsRef<Path>) -> Result<PathBuf, Error> {
    let rules = rules.as_ref();
    let folder = env::var_os("OUT_DIR")
        .ok_or_else(|| Error("OUT_DIR is not set: call this from a build.rs".into()))?;
    let text = with_deep_stack(|| compile(rules))?;
    let mut written = WRITTEN.lock().unwrap_or_else(PoisonError::into_inner);
    let module = free_module(Path::new(&folder), rules, &written)?;
    if fs::read(&module).ok().as_deref() != Some(text.as_bytes()) {
        fs::write(&module, text)
            .map_err(|error| Error(format!("cannot write {}: {error}", module.display())))?;
    }
    written.insert(canonical(&module), canonical(rules));
    Ok(module)
}

/// The ruleset of each module that this run of the script has written, both by canonical path.
type Written = BTreeMap<PathBuf, PathBuf>;

static WRITTEN: Mutex<Written> = Mutex::new(BTreeMap::new());

/// The first path for a module that does not hold another ruleset's. The script may have moved one.
fn free_module(folder: &Path, rules: &Path, written: &Written) -> Result<PathBuf, Error> {
    let source = canonical(rules);
    let is_free = |module: &PathBuf| {
        !module.exists() || written.get(&canonical(module)).is_none_or(|other| *other == source)
    };
    let named = |ending: &str| {
        let mut name = rules.file_stem().unwrap_or_default().to_owned();
        name.push(ending);
        folder.join(name)
    };
    let mut module = named(".rs");
    if !is_free(&module) {
        let mut others = (2..).map(|number| named(&format!("-{number}.rs")));
        module = others.find(is_free).expect("the numbers never run out");
        let (rules, name) = (rules.display(), module.file_name().unwrap_or_default().display());
        let warning = format!("{rules} is in $OUT_DIR/{name}, since another ruleset has its name");
        tell_cargo("warning", &warning)?;
    }
    Ok(module)
}

fn canonical(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

fn compile(rules: &Path) -> Result<String, Error> {
    let ruleset = Ruleset::load(rules);
    for path in &ruleset.paths {
        tell_cargo("rerun-if-changed", &path.display().to_string())?;
    }
    let messages = render(&ruleset.sources, &ruleset.diagnostics, Colour::Off);
    let Some(program) = &ruleset.program else {
        let name = printable(&rules.display().to_string());
        return Err(Error(format!("{name} has errors\n\n{}", messages.trim_end())));
    };
    tell_cargo("warning", messages.trim_end())?;
    // The module asks for this feature, and rustc warns of that in a crate that does not have it.
    tell_cargo("rustc-check-cfg", "cfg(feature, values(\"serde\"))")?;
    let program = playsheet_optimise::optimise(program.clone());
    Ok(playsheet_codegen::generate_module(&program, &ruleset.fingerprint()))
}

/// Each line gets the key, so that no text can pass for an instruction of its own.
fn tell_cargo(key: &str, text: &str) -> Result<(), Error> {
    text.lines()
        .try_for_each(|line| writeln!(io::stdout(), "cargo::{key}={line}"))
        .map_err(|error| Error(format!("cannot write to cargo: {error}")))
}
