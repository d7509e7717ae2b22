//! Finds Rust, runs cargo, and says what is missing to someone who may never have used either.

use std::env;
use std::io::{self, ErrorKind, Read, Seek};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::AtomicBool;

use playsheet_source::Refusal;

use super::cache::{stopped, wait_for};

const LOCAL_CPU: &str = "-Ctarget-cpu=native";
/// Left alone, LLVM puts the dice's four words in one vector, which is slower than four registers.
const SCALAR_DICE: &str = "-Cno-vectorize-slp";
const OLDEST_RUST: &str = env!("CARGO_PKG_RUST_VERSION");

/// The compiler that cargo will use.
#[derive(Debug, Hash)]
pub(super) struct Toolchain {
    /// The platform that it runs on.
    pub(super) host: String,
    /// Its version, and the processor's name and features. A cluster's machines may share a cache.
    identity: [String; 3],
}

fn lacking(message: impl Into<String>, remedy: &str) -> Refusal {
    let help =
        format!("{remedy}; or use `--engine interpreted`, which needs no Rust and no linker");
    Refusal { message: message.into(), help }
}

fn cannot_start(program: &str, error: &io::Error) -> Refusal {
    let reason = match error.kind() {
        ErrorKind::NotFound => "is not installed, or is not on the PATH".into(),
        _ => format!("cannot be run: {error}"),
    };
    let message = format!("the native engine is compiled with Rust, and `{program}` {reason}");
    lacking(message, "install Rust from https://rustup.rs")
}

/// What a program prints. It runs in `folder`, as the build will, since rustup goes by the folder.
fn ask(folder: &Path, program: &str, arguments: &[&str]) -> Result<String, Refusal> {
    let output = Command::new(program).args(arguments).current_dir(folder).output();
    let output = output.map_err(|error| cannot_start(program, &error))?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr);
        let reason = said.lines().next().map_or(output.status.to_string(), String::from);
        return Err(cannot_start(program, &io::Error::other(reason)));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

fn major_and_minor(version: &str) -> Vec<u32> {
    version.split('.').take(2).filter_map(|part| part.parse().ok()).collect()
}

impl Toolchain {
    pub(super) fn find(folder: &Path) -> Result<Self, Refusal> {
        ask(folder, "cargo", &["--version"])?;
        let rustc = env::var("RUSTC").unwrap_or_else(|_| "rustc".into());
        let version = ask(folder, &rustc, &["-vV"])?;
        let field = |name| version.lines().find_map(|line| line.strip_prefix(name)).unwrap_or("");
        let (release, host) = (field("release: "), field("host: ").to_owned());
        if major_and_minor(release) < major_and_minor(OLDEST_RUST) {
            let message = format!(
                "the native engine needs Rust {OLDEST_RUST} or later, and this is {release}"
            );
            return Err(lacking(message, "run `rustup update`"));
        }
        let name = ask(folder, &rustc, &["--print", "target-cpus"])?;
        let features = ask(folder, &rustc, &["--print", "cfg", LOCAL_CPU])?;
        Ok(Self { host, identity: [version, name, features] })
    }

    /// Compiles the package in a folder, with `target` as cargo's own folder.
    pub(super) fn build(
        &self,
        package: &Path,
        target: &Path,
        stop: &AtomicBool,
    ) -> Result<(), Refusal> {
        let cargo = |arguments: &[&str]| cargo(package, target, arguments, stop);
        // The network is a last resort: a cluster's machines may have none.
        if cargo(&["fetch", "--offline"])?.is_err()
            && let Err(said) = cargo(&["fetch"])?
        {
            let message = "cargo could not download `rand`, which the native engine needs once";
            return Err(lacking(quoting(message, &said), "try again with a network connection"));
        }
        cargo(&["build", "--release", "--offline", "--target", &self.host])?.map_err(|said| {
            if said.lines().any(|line| line.contains("linker `") && line.contains("not found")) {
                return lacking("the native engine needs a linker, and none is installed", LINKER);
            }
            let message = quoting("the native engine could not be compiled", &said);
            lacking(message, "if that names nothing that you can mend, report it with your rules")
        })
    }

    /// Removes what cargo kept of a package. At worst it stays, and takes up room.
    pub(super) fn clean(&self, package: &Path, target: &Path, name: &str, stop: &AtomicBool) {
        let arguments = ["clean", "--release", "--offline", "--target", &self.host, "-p", name];
        _ = cargo(package, target, &arguments, stop);
    }
}

const LINKER: &str = if cfg!(windows) {
    "install the Visual Studio Build Tools for C++"
} else if cfg!(target_os = "macos") {
    "run `xcode-select --install`"
} else {
    "install a C compiler, such as the package `gcc`"
};

fn quoting(message: &str, said: &str) -> String {
    let lines: Vec<_> = said.lines().take(20).collect();
    format!("{message}. Cargo said:\n{}", lines.join("\n").trim_end())
}

/// Runs cargo to its end. The inner error is what it said, if it failed.
fn cargo(
    package: &Path,
    target: &Path,
    arguments: &[&str],
    stop: &AtomicBool,
) -> Result<Result<(), String>, Refusal> {
    let run = || {
        // A file, since a pipe that nobody reads would fill.
        let mut said = tempfile::tempfile_in(package)?;
        let mut child = Command::new("cargo")
            .args(arguments)
            .args(["--quiet", "--color=never"])
            .current_dir(package)
            .env("CARGO_TARGET_DIR", target)
            .env(
                "CARGO_ENCODED_RUSTFLAGS",
                [LOCAL_CPU, SCALAR_DICE, "--cap-lints=allow"].join("\x1f"),
            )
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(said.try_clone()?)
            .spawn()?;
        let Some(status) = wait_for(stop, || child.try_wait().transpose()) else {
            child.kill()?;
            return child.wait().map(|_| None);
        };
        let mut bytes = Vec::new();
        said.rewind()?;
        said.read_to_end(&mut bytes)?;
        let said = String::from_utf8_lossy(&bytes).into_owned();
        Ok(Some(if status?.success() { Ok(()) } else { Err(said) }))
    };
    run().map_err(|error| cannot_start("cargo", &error))?.ok_or_else(stopped)
}
