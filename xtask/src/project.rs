//! The checkout, and the steps that several commands share.

use std::env;
use std::path::{Path, PathBuf};

use xshell::{Cmd, Shell, cmd};

use crate::Result;

/// The ruleset that is played and measured.
pub(crate) const POLTAVA: &str = "rules/poltava.rules";

/// A shell at the top of the checkout.
pub(crate) struct Project {
    pub(crate) shell: Shell,
    target: PathBuf,
}

impl Project {
    pub(crate) fn open() -> Result<Self> {
        env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."))?;
        let target = env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()).into();
        Ok(Self { shell: Shell::new()?, target })
    }

    /// Where cargo builds.
    pub(crate) fn target(&self) -> &Path {
        &self.target
    }

    /// A program that cargo has left in a folder under its target.
    pub(crate) fn program(&self, folder: &str, name: &str) -> PathBuf {
        self.target.join(folder).join(format!("{name}{}", env::consts::EXE_SUFFIX))
    }

    /// Every ruleset in `rules/`.
    pub(crate) fn rulesets(&self) -> Result<Vec<PathBuf>> {
        Ok(glob::glob("rules/**/*.rules")?.collect::<std::result::Result<_, _>>()?)
    }

    /// Compiles the `playsheet` binary in release mode, and gives its path.
    pub(crate) fn compiler(&self) -> Result<PathBuf> {
        let target = &self.target;
        cmd!(self.shell, "cargo build --release --package playsheet --target-dir {target}")
            .run()?;
        Ok(self.program("release", "playsheet"))
    }

    /// Compiles the debug binary exactly as `cargo xtask test` does, so that after that there is
    /// nothing to compile, and gives its path.
    pub(crate) fn tested_compiler(&self) -> Result<PathBuf> {
        let (shell, target) = (&self.shell, &self.target);
        cmd!(shell, "cargo test --quiet --workspace --all-features --test cli --no-run")
            .arg("--target-dir")
            .arg(target)
            .run()?;
        Ok(self.program("debug", "playsheet"))
    }

    /// Compiles an example of the tests' crate in release mode, and gives its path.
    pub(crate) fn example(&self, name: &str) -> Result<PathBuf> {
        let (shell, target) = (&self.shell, &self.target);
        let build = cmd!(shell, "cargo build --release --package playsheet-tests --example {name}");
        build.arg("--target-dir").arg(target).run()?;
        Ok(self.program("release/examples", name))
    }

    /// Installs some pinned Python packages under the target folder, and gives their interpreter.
    pub(crate) fn python(&self, requirements: &str) -> Result<PathBuf> {
        let venv = self.target.join("venv");
        let python = venv.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
        if !python.exists() {
            cmd!(self.shell, "python3 -m venv {venv}").run()?;
        }
        let install =
            cmd!(self.shell, "{python} -m pip install --quiet --disable-pip-version-check");
        install.args(["--requirement", requirements]).run()?;
        Ok(python)
    }

    /// Writes the engine crate of a ruleset in `rules/`, and gives its folder.
    pub(crate) fn generate(&self, compiler: &Path, rules: &Path) -> Result<PathBuf> {
        let engine =
            self.target.join("engines").join(rules.strip_prefix("rules")?.with_extension(""));
        cmd!(self.shell, "{compiler} build {rules} --out {engine}").quiet().run()?;
        // With the workspace's versions, nothing more is downloaded or compiled.
        if !engine.join("Cargo.lock").exists() {
            self.shell.copy_file("Cargo.lock", &engine)?;
        }
        Ok(engine)
    }

    /// Where [`Self::cargo_on`] leaves an example that it builds.
    pub(crate) fn engine_example(&self, name: &str) -> PathBuf {
        self.program("engines-build/release/examples", name)
    }

    /// A cargo command on a generated crate, in release mode. All engines share their dependencies.
    pub(crate) fn cargo_on(&self, engine: &Path, command: &str) -> Cmd<'_> {
        let (manifest, target) = (engine.join("Cargo.toml"), self.target.join("engines-build"));
        cmd!(
            self.shell,
            "cargo {command} --release --manifest-path {manifest} --target-dir {target}"
        )
        .quiet()
    }
}
