//! The writer's names, in an engine that has uses of its own for them.

use crate::games_namesakes::{At, Cause, Event, Game, Input, Q0};

#[test]
fn what_is_private_to_an_engine_gives_way_to_the_writer() {
    let game = Game::default();
    assert_eq!((game.menu(), game.is_valid()), (Q0::Late, At::Away));
    assert_eq!((game.paused(), game.question()), (Input::Written, Cause::Lost));
}

#[test]
fn the_sentence_of_a_trigger_is_not_named_after_its_line() {
    assert_eq!(Event::Trigger.to_string(), "Someone has haggled.");
}
