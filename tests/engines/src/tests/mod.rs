//! The same tests for every engine, written against the `Game` trait.

#[cfg(engine = "rules_poltava")]
mod api;
#[cfg(engine = "games_modifiers")]
mod charts;
#[cfg(all(
    engine = "rules_classics_connect_four",
    engine = "rules_classics_goofspiel",
    engine = "rules_classics_kuhn_poker",
    engine = "rules_classics_leduc_poker",
    engine = "rules_classics_pig",
    engine = "rules_classics_tic_tac_toe",
))]
mod classics;
mod contract;
mod generated;
#[cfg(any(
    engine = "games_secrets",
    engine = "rules_classics_goofspiel",
    engine = "rules_classics_kuhn_poker"
))]
mod known;
mod lockstep;
#[cfg(engine = "games_namesakes")]
mod names;
#[cfg(engine = "games_dice")]
mod odds;
mod player;
mod playouts;
mod recording;
#[cfg(engine = "games_saves")]
mod saves;
#[cfg(feature = "serde")]
mod saving;
#[cfg(engine = "games_secrets")]
mod secrets;
#[cfg(engine = "games_tables")]
mod tables;
#[cfg(engine = "games_toil")]
mod toil;
mod transcript;
#[cfg(engine = "games_calendar")]
mod turns;
mod twins;
mod walk;

use playsheet_interp::Machine;
use playsheet_runtime::Budget;
use playsheet_tests::{load_sound, root};

/// Cuts an endless game short, and is far more than a game that ends will spend.
const BUDGET: Budget = Budget::new(2_000, 5_000);

fn interpreter(path: &str) -> Machine {
    Machine::new(load_sound(&root().join(path)).program.unwrap())
}

macro_rules! on_both_back_ends {
    ($($module:ident::$test:ident,)*) => {$(
        #[test]
        fn $test() {
            println!("on the interpreter");
            super::$module::$test(&MACHINE.game(&[]), MACHINE.program());
            println!("on the engine");
            super::$module::$test(&start(), MACHINE.program());
        }
    )*};
}

macro_rules! test_engine {
    ($module:ident, $path:literal) => {
        mod $module {
            use std::sync::LazyLock;

            use super::{Machine, generated, interpreter, lockstep, player};
            use crate::$module::{Game, Options};

            pub(super) static MACHINE: LazyLock<Machine> = LazyLock::new(|| interpreter($path));

            fn start() -> Game {
                Game::new(Options::default())
            }

            #[test]
            fn plays_in_lockstep_with_the_interpreter() {
                lockstep::run($path, &MACHINE, &|seed| player::seat(start(), seed));
            }

            on_both_back_ends! {
                contract::allows_only_listed_actions,
                contract::makes_chance_explicit,
                contract::conserves_cards,
                contract::resamples_only_the_unseen,
                twins::keeps_secrets,
            }

            #[test]
            fn plays_the_same_with_and_without_a_log() {
                generated::ignores_its_log(start());
            }

            #[test]
            fn plays_out_the_game_that_it_plays_step_by_step() {
                super::playouts::plays_out_alike(start());
            }

            #[test]
            fn lists_the_interpreters_cards_and_pieces() {
                assert_eq!(generated::census(start()), generated::census(MACHINE.game(&[])));
            }

            #[test]
            fn never_allocates() {
                generated::never_allocates(start());
            }

            #[test]
            fn shares_its_saved_games_with_the_interpreter() {
                super::recording::agrees_with_the_interpreter::<Game>($path);
            }

            #[test]
            fn goes_on_from_wherever_a_save_ends_or_goes_wrong() {
                super::recording::resumes_anywhere::<Game>();
            }

            #[cfg(feature = "serde")]
            #[test]
            fn can_be_saved_and_loaded_at_any_pause() {
                super::saving::round_trips(start());
            }

            #[cfg(feature = "serde")]
            #[test]
            fn refuses_a_damaged_save_or_plays_on() {
                super::saving::withstands_damage(start());
            }
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/all-tests.rs"));
