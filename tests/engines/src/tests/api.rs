//! A generated engine, used by name as a Rust developer uses it. No trait is imported.

use crate::rules_poltava::{self as poltava, Action, Game, Options, Phase, Regiment, Side, Turn};

fn pick<V>(_view: V, mut actions: impl Iterator<Item = Action>) -> Action {
    actions.next().unwrap()
}

#[test]
fn a_game_is_played_to_its_end() -> Result<(), Box<dyn std::error::Error>> {
    let mut dice = poltava::Seeded::new(1709);
    let mut log = Vec::new();
    let mut game = Game::new(Options::default());
    assert_eq!(game.phase(), Phase::Advance);
    assert_eq!(game.regiment(Regiment::Västmanlands).hits, 0);

    let mut asked = Vec::new();
    while let Turn::Decide(side) = game.advance(&mut dice, &mut log) {
        let action: Action = pick(game.view(side), game.legal_actions());
        game.apply(action)?;
        asked.push(side);
    }
    assert!(asked.contains(&Side::Swedes) && asked.contains(&Side::Russians));
    assert!(log.iter().any(|event| event.to_string().contains("Västmanlands")));
    Ok(())
}

#[test]
fn an_illegal_action_is_an_error_and_changes_nothing() {
    let mut game = Game::new(Options::default());
    assert!(matches!(game.advance(&mut poltava::Seeded::new(1), &mut ()), Turn::Decide(_)));
    let (before, action) = (game, game.legal_actions().next().unwrap());
    game.apply(action).unwrap();
    let after = game;
    assert!(game.apply(action).is_err());
    assert!(game == after && game != before);
}

#[test]
fn an_option_outside_its_range_counts_as_the_nearest_inside() {
    let game = Game::new(Options { battalion_stands: 200, redoubts: 0, ..Options::default() });
    assert_eq!((game.options().battalion_stands, game.options().redoubts), (8, 1));
    assert_eq!(game.regiment(Regiment::Tverski).stands, 8);
}

#[cfg(feature = "serde")]
#[test]
fn a_save_that_no_game_could_be_in_is_refused() {
    use serde_json::{Value, json};

    let mut game = Game::new(Options::default());
    game.advance(&mut poltava::Seeded::new(1), &mut ());
    let saved = serde_json::to_value(game).unwrap();
    let loads_with = |path: &str, value: Value| {
        let mut saved = saved.clone();
        *saved.pointer_mut(path).expect(path) = value;
        serde_json::from_value::<Game>(saved).is_ok()
    };
    assert!(loads_with("/state/regiment_hits/0", json!(4)));
    assert!(!loads_with("/state/regiment_hits/0", json!(5)));
    assert!(!loads_with("/state/regiment_hits", json!([0, 0])));
    assert!(!loads_with("/state/options/redoubts", json!(9)));
    assert!(!loads_with("/progress/Asked/1", json!({ "Sequence": "StepOver" })));
    assert!(loads_with("/progress", json!({ "Stepped": { "Sequence": "StepOver" } })));
}
