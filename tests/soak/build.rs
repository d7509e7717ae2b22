//! Generates an engine for the random ruleset of each seed in the batch.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use playsheet_check::Purpose;
use playsheet_tests::compile;
use playsheet_tests::generated::random_game;
use playsheet_tests::seeds::{SEEDS, chosen_seeds, for_each_seed};

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    println!("cargo::rerun-if-env-changed={SEEDS}");
    println!("cargo::rustc-check-cfg=cfg(feature, values(\"serde\"))");
    let batch = out.join("batch");
    if batch.exists() {
        fs::remove_dir_all(&batch)?;
    }
    fs::create_dir(&batch)?;
    let lines = for_each_seed(chosen_seeds().unwrap_or(0..12), |seed| {
        let program = compile(&random_game(seed), Purpose::Play).program().clone();
        let engine = playsheet_codegen::generate_module(&playsheet_optimise::optimise(program), "");
        // A crate from `playsheet build` has no such allowances, and must have no warnings either.
        let engine = engine.replacen("dead_code,", "", 1).replacen("unused_imports,", "", 1);
        let module = batch.join(format!("seed_{seed}.rs"));
        fs::write(&module, engine).expect("the engine can be written");
        format!("test_engine!(seed_{seed}, {seed}, {module:?});\n")
    });
    Ok(fs::write(out.join("all-engines.rs"), lines.concat())?)
}
