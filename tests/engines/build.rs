//! Generates a module for each ruleset, test game and starter, by the route that users take.

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use playsheet_tests::{ONLY, below, root, rulesets_in};

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    println!("cargo::rerun-if-env-changed={ONLY}");
    println!("cargo::rustc-check-cfg=cfg(engine, values(any()))");

    let (mut modules, mut tests) = (String::new(), String::new());
    for folder in ["rules", "tests/games", "crates/playsheet/starters"].map(|it| root().join(it)) {
        println!("cargo::rerun-if-changed={}", folder.display());
        for rules in rulesets_in(&folder) {
            let path = below(root(), &rules);
            let name = path.trim_start_matches("tests/").trim_end_matches(".rules");
            let name =
                name.to_lowercase().replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
            // Rulesets in different folders may have the same file name.
            let module = out.join(format!("engine-{name}.rs"));
            fs::rename(playsheet::generate(&rules)?, &module)?;
            writeln!(modules, "/// `{path}`.\npub mod {name} {{ include!({module:?}); }}")?;
            writeln!(tests, "test_engine!({name}, {path:?});")?;
            println!("cargo::rustc-cfg=engine={name:?}");
        }
    }
    fs::write(out.join("all-modules.rs"), modules)?;
    fs::write(out.join("all-tests.rs"), tests)?;
    Ok(())
}
