//! `random-rules FOLDER SEED...` writes the random ruleset of each seed as `FOLDER/seed_SEED.rules`.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use playsheet_tests::generated::random_game;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = env::args().skip(1);
    let folder = PathBuf::from(arguments.next().ok_or("give a folder, and then some seeds")?);
    fs::create_dir_all(&folder)?;
    for seed in arguments {
        fs::write(folder.join(format!("seed_{seed}.rules")), random_game(seed.parse()?))?;
    }
    Ok(())
}
