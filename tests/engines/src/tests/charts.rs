//! A chart of modifiers, used as a plain function and read in a log.

use crate::games_modifiers::{Game, MoraleModifier, Options, Seeded, Turn, morale_modifier};

#[test]
fn a_chart_needs_no_game() {
    let shaken = morale_modifier(MoraleModifier { stands_lost: 2, ..Default::default() });
    assert_eq!(shaken.total(), -2);
    assert_eq!(shaken.items().collect::<Vec<_>>(), [("Stand lost", -2)]);

    let led = morale_modifier(MoraleModifier { commanders: 1, stands_lost: 2, in_building: false });
    assert_eq!(led.total(), -1);
    assert_eq!(led.to_string(), "+1 Commander attached, -2 Stand lost");
}

#[test]
fn an_action_logs_the_rows_that_made_a_difference() {
    let (mut game, mut log) = (Game::new(Options::default()), Vec::new());
    assert!(matches!(game.advance(&mut Seeded::new(1), &mut log), Turn::Decide(_)));
    let told: Vec<_> = log.iter().map(ToString::to_string).collect();
    assert!(told.contains(&"Pace: +10cm Base, +1cm Led on a road.".to_owned()), "{told:?}");
}
