//! What `cargo xtask bench lint` needs from the tests: `large` prints the game of 500 cards, and
//! `counts` prints how the lint does on random games and on planted dead cards.

use std::env;
use std::process::ExitCode;

use playsheet_tests::generated::large_game;
use playsheet_tests::lint::plants::try_plants;
use playsheet_tests::lint::random::{SEEDS, try_seeds};

fn main() -> ExitCode {
    match env::args().nth(1).as_deref() {
        Some("large") => print!("{}", large_game(0).text),
        Some("counts") => println!("{}\n{}", try_seeds(SEEDS), try_plants()),
        _ => {
            eprintln!("usage: lint-figures large|counts");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
