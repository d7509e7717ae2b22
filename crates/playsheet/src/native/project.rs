//! The files that a runner is built from. All come from inside this program, so it needs no
//! checkout, and `rand` is all that cargo must find.

use playsheet_codegen::{Generated, generate_runner};
use playsheet_ir::Program;

fn file(path: impl Into<String>, text: impl Into<String>) -> Generated {
    Generated { path: path.into(), text: text.into() }
}

/// Each package is a workspace of its own, in case the cache lies inside someone else's.
fn manifest(name: &str, rest: &str) -> String {
    format!("[workspace]\n\n[package]\nname = \"{name}\"\nedition = \"2024\"\n\n{rest}")
}

/// The crates that every runner shares, in the folders `runtime` and `sim`.
pub(super) fn libraries() -> Vec<Generated> {
    let runtime = r#"[features]
default = ["alloc"]
alloc = []

[dependencies]
rand = { version = "0.10", default-features = false }
"#;
    let sim = "[dependencies]\nplaysheet-runtime.path = \"../runtime\"\n";
    let crates = [
        ("runtime", runtime, playsheet_runtime::support::SOURCES),
        ("sim", sim, playsheet_sim::SOURCES),
    ];
    let mut files = Vec::new();
    for (name, rest, sources) in crates {
        files
            .push(file(format!("{name}/Cargo.toml"), manifest(&format!("playsheet-{name}"), rest)));
        files.extend(sources.iter().map(|(path, text)| file(format!("{name}/src/{path}"), *text)));
    }
    files
}

/// A runner's code, for a folder beside the [`libraries`].
pub(super) fn sources(program: &Program) -> Vec<Generated> {
    let engine = generate_runner(program);
    vec![file("src/main.rs", include_str!("runner.rs")), file("src/engine.rs", engine)]
}

pub(super) fn runner_manifest(name: &str) -> Generated {
    let rest = r#"[dependencies]
playsheet-runtime.path = "../runtime"
playsheet-sim.path = "../sim"

[profile.release]
codegen-units = 1
lto = true
panic = "abort"
"#;
    file("Cargo.toml", manifest(name, rest))
}
