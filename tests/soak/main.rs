//! The engines of some random rulesets compile without a warning, and play as the interpreter does.
//!
//! Each test that an engine gets is compiled anew for it, so they get only three.

#![deny(warnings)]

#[path = "../engines/src/tests/lockstep.rs"]
mod lockstep;
#[path = "../engines/src/tests/player.rs"]
mod player;
#[path = "../engines/src/tests/playouts.rs"]
mod playouts;
#[path = "../engines/src/tests/transcript.rs"]
mod transcript;
#[path = "../engines/src/tests/twins.rs"]
#[expect(dead_code, reason = "a random ruleset may never come to its secrets")]
mod twins;
#[path = "../engines/src/tests/walk.rs"]
#[expect(dead_code, reason = "no test here plays a whole game by it")]
mod walk;

use playsheet::internal::with_deep_stack;
use playsheet_check::Purpose;
use playsheet_runtime::{Budget, Game};
use playsheet_tests::compile;
use playsheet_tests::generated::random_game;

/// Small enough that some games run out of it.
const BUDGET: Budget = Budget::new(60, 200);

fn try_engine<G: Game + Sync + 'static>(seed: u64, start: &G) {
    let machine = with_deep_stack(|| compile(&random_game(seed), Purpose::Play));
    let name = format!("seed_{seed}, which `cargo xtask soak 1 {seed}` runs alone");
    lockstep::run(&name, &machine, &|game| player::seat(start.clone(), game));
    playouts::plays_out_alike(start.clone());
    let kept = twins::follow_many(start, machine.program(), 40, |log, side| log.heard_by(side));
    kept.unwrap_or_else(|leak| panic!("{name}: {leak}"));
}

macro_rules! test_engine {
    ($name:ident, $seed:literal, $path:literal) => {
        /// An engine.
        #[allow(clippy::all, reason = "clippy would judge the random rules")]
        pub mod $name {
            include!($path);
        }

        #[test]
        fn $name() {
            try_engine($seed, &$name::Game::new(Default::default()));
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/all-engines.rs"));
