//! Generates each engine that a release's client includes, as `RELEASE/GAME.rs`.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    println!("cargo::rerun-if-changed=lib.rs");
    for entry in fs::read_dir(".")? {
        let release = entry?.path();
        let Ok(client) = fs::read_to_string(release.join("client.rs")) else { continue };
        fs::create_dir_all(out.join(&release))?;
        for after in client.split("env!(\"OUT_DIR\"), \"/").skip(1) {
            let module = PathBuf::from(after.split('"').next().unwrap_or_default());
            let game = module.file_name().unwrap_or_default();
            let rules = release.join("rules").join(game).with_extension("rules");
            let generated: Result<PathBuf, playsheet::Error> = playsheet::generate(rules);
            fs::rename(generated?, out.join(module))?;
        }
    }
    Ok(())
}
