//! Keeps compiled runners, so that rules are compiled once.
//!
//! Runs may start together, and any may be killed. So every name is a hash of what it holds, a
//! runner gets its name only once it is whole, and one run builds at a time, under a lock that the
//! system drops with its process.
//!
//! ```text
//! native/SETTING/   one for each compiler, processor and version of the libraries
//!   runtime/, sim/  the libraries, and in target/ their compiled code
//!   runner-RULES/   a runner's code, while it is being compiled
//!   engines/        the runners
//! ```

use std::fs::{self, File, TryLockError};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{self, Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{env, io, thread};

use playsheet_codegen::Generated;
use playsheet_ir::Program;
use playsheet_source::Refusal;

use super::project;
use super::toolchain::Toolchain;

const VARIABLE: &str = "PLAYSHEET_CACHE";

/// The path of a ruleset's runner, which is compiled if it is not there.
pub(super) fn runner(
    program: &Program,
    stop: &AtomicBool,
    compiling: impl FnOnce(),
) -> Result<PathBuf, Refusal> {
    let unusable = |message| Refusal {
        message,
        help: format!(
            "set the environment variable `{VARIABLE}` to a folder that you can write to"
        ),
    };
    let root =
        root().ok_or_else(|| unusable("there is no folder to keep native engines in".into()))?;
    let unwritable = |error: io::Error| {
        unusable(format!("the native engine cannot be kept in `{}`: {error}", root.display()))
    };
    fs::create_dir_all(&root).map_err(unwritable)?;
    let toolchain = Toolchain::find(&root)?;

    let (libraries, mut sources) = (project::libraries(), project::sources(program));
    let home = root.join(key((&toolchain, project::runner_manifest("").text), &libraries));
    let name = format!("runner-{}", key((), &sources));
    let file_name = format!("{name}{}", env::consts::EXE_SUFFIX);
    let (engines, package, target) = (home.join("engines"), home.join(&name), home.join("target"));
    let runner = engines.join(&file_name);
    if runner.is_file() {
        return Ok(runner);
    }

    compiling();
    fs::create_dir_all(&engines).map_err(unwritable)?;
    let _lock = lock(&home.join("lock"), stop).ok_or_else(stopped)?.map_err(unwritable)?;
    if runner.is_file() {
        return Ok(runner);
    }
    sources.push(project::runner_manifest(&name));
    write(&home, &libraries).and_then(|()| write(&package, &sources)).map_err(unwritable)?;
    toolchain.build(&package, &target, stop)?;
    let built = target.join(&toolchain.host).join("release").join(&file_name);
    fs::rename(built, &runner).map_err(unwritable)?;
    toolchain.clean(&package, &target, &name, stop);
    _ = fs::remove_dir_all(&package);
    Ok(runner)
}

fn root() -> Option<PathBuf> {
    let named = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let usual = || {
        if cfg!(windows) {
            named("LOCALAPPDATA")
        } else if cfg!(target_os = "macos") {
            Some(env::home_dir()?.join("Library/Caches"))
        } else {
            named("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(".cache")))
        }
    };
    let cache = named(VARIABLE).or_else(|| Some(usual()?.join("playsheet")))?;
    path::absolute(cache.join("native")).ok()
}

fn key(setting: impl Hash, files: &[Generated]) -> String {
    let mut hasher = DefaultHasher::new();
    setting.hash(&mut hasher);
    files.iter().for_each(|file| (&file.path, &file.text).hash(&mut hasher));
    format!("{:016x}", hasher.finish())
}

/// Leaves alone a file that is right already, so that cargo does not compile it again.
fn write(folder: &Path, files: &[Generated]) -> io::Result<()> {
    for file in files {
        let path = folder.join(&file.path);
        if fs::read(&path).ok().as_deref() != Some(file.text.as_bytes()) {
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(path, &file.text)?;
        }
    }
    Ok(())
}

fn lock(path: &Path, stop: &AtomicBool) -> Option<io::Result<File>> {
    wait_for(stop, || {
        let attempt = File::options().write(true).create(true).truncate(false).open(path);
        let attempt = attempt.map(|file| (file.try_lock(), file));
        match attempt {
            Ok((Ok(()), file)) => Some(Ok(file)),
            Ok((Err(TryLockError::WouldBlock), _)) => None,
            Ok((Err(TryLockError::Error(error)), _)) | Err(error) => Some(Err(error)),
        }
    })
}

/// Tries until there is a result, or `stop` is set.
pub(super) fn wait_for<T>(stop: &AtomicBool, mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    loop {
        let result = attempt();
        // Ctrl-C reaches cargo too, and its failure is then no news.
        if stop.load(Ordering::Relaxed) {
            return None;
        }
        if result.is_some() {
            return result;
        }
        thread::sleep(Duration::from_millis(20));
    }
}

pub(super) fn stopped() -> Refusal {
    Refusal {
        message: "stopped before the native engine was compiled".into(),
        help: "run the command again, or use `--engine interpreted`, which starts at once".into(),
    }
}
