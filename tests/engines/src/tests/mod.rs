//! The same tests for every engine, written against the `Game` trait.

#[cfg(engine = "rules_poltava")]
mod api;
#[cfg(engine = "games_modifiers")]
mod charts;
mod contract;
mod lockstep;
#[cfg(engine = "games_dice")]
mod odds;
mod player;
#[cfg(engine = "games_tables")]
mod tables;

use playsheet_runtime::Budget;

/// Cuts an endless game short, and is far more than a game that ends will spend.
const BUDGET: Budget = Budget::new(2_000, 5_000);

macro_rules! test_engine {
    ($module:ident, $path:literal) => {
        mod $module {
            use super::{contract, lockstep, player};
            use crate::$module::{Game, Options};

            fn start() -> Game {
                Game::new(Options::default())
            }

            #[test]
            fn plays_in_lockstep_with_the_interpreter() {
                lockstep::run($path, &|seed| player::seat(start(), seed));
            }

            #[test]
            fn plays_the_same_with_and_without_a_log() {
                contract::ignores_its_log(start());
            }

            #[test]
            fn never_allocates() {
                contract::never_allocates(start());
            }

            #[cfg(feature = "serde")]
            #[test]
            fn can_be_saved_and_loaded_at_any_pause() {
                contract::survives_serde(start());
            }
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/all-tests.rs"));
