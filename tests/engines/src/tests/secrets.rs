//! An engine with piles and secrets, used by name as a Rust developer uses it.

use crate::games_secrets::{
    Agent, Drawn, Event, Explicit, Game, ImpossibleOutcome, Node, PileView, Plots, Secret, Seeded,
    Set, Side, SideLog,
};

/// A game at its first decision.
fn dealt() -> Game {
    let mut game = Game::default();
    game.advance(&mut Seeded::new(1), &mut ());
    game
}

#[test]
fn a_view_holds_only_what_its_side_sees() {
    let game = dealt();
    let view = game.view(Side::Cy);
    assert_eq!(view.hand(Side::Cy), PileView::Seen(game.hand(Side::Cy)));
    assert_eq!(view.hand(Side::Ann), PileView::Hidden(2));
    assert_eq!((view.hand(Side::Cy).len(), view.plots().len()), (2, 16 - 2 - 6));
    assert_eq!(view.waiting(), Set::from([Plots::Coup, Plots::Coup]));
    assert_eq!(view.code(Side::Cy).seen(), Some(game.code(Side::Cy)));
    assert_eq!((view.vault(), view.password()), (Secret::Hidden, Secret::Hidden));
    assert_eq!(game.view(Side::Bob).password(), Secret::Seen(false));
    assert_eq!(view.agent(Agent::Viper).loyal, Secret::Seen(true));
    assert_eq!(view.agent(Agent::Crow).loyal, Secret::Hidden);
}

#[test]
fn a_view_has_the_order_of_a_pile_whose_top_counts() {
    let (mut game, mut dice, mut log) = (dealt(), Seeded::new(2), Vec::new());
    while game.shown().len() < 2 {
        game.apply(game.random_action(&mut dice).unwrap()).unwrap();
        game.advance(&mut dice, &mut log);
    }
    let shown = log.iter().filter_map(|event| match *event {
        Event::OmensToShown { card } => Some(card),
        _ => None,
    });
    assert_eq!(*game.view(Side::Bob).shown_order(), shown.collect::<Vec<_>>());
}

#[test]
fn a_draw_is_weighted_by_the_copies_that_are_left() {
    let mut logs = Side::ALL.map(SideLog::new);
    let mut at = Explicit::new(Game::default(), &mut logs);
    assert_eq!(at.supply(Drawn::Number(7), &mut logs), Err(ImpossibleOutcome));
    for outcome in [Drawn::Number(3), Drawn::Number(1), Drawn::Plots(Plots::Unmask)] {
        at.supply(outcome, &mut logs).unwrap();
    }
    let heard = |log: &SideLog<_>| format!("{:?}", log.events()).matches("Unmask").count();
    assert_eq!(logs.each_ref().map(heard), [1, 0, 0]);

    assert_eq!(at.node(), Node::Chance);
    let odds: Vec<_> = at.outcomes().iter().map(|one| (one.weight, one.total)).collect();
    assert_eq!(odds, [(4, 13), (3, 13), (2, 13), (2, 13), (2, 13)]);
    assert_eq!(at.supply(Drawn::Plots(Plots::Unmask), &mut logs), Err(ImpossibleOutcome));
}

#[test]
fn twins_catch_a_side_that_overhears() {
    let program = super::games_secrets::MACHINE.program();
    let overhearing = super::twins::follow_many(&Game::default(), program, 150, |log, _| {
        [log.heard_by(Side::Ann), log.heard_by(Side::Bob)].concat()
    });
    assert!(overhearing.is_err());
    let deaf = super::twins::follow_many(&Game::default(), program, 150, |_, _| Vec::new());
    assert!(deaf.is_err_and(|leak| leak.contains("sees what it was not told")));
}

#[cfg(feature = "serde")]
#[test]
fn a_save_with_the_wrong_cards_is_refused() {
    use serde_json::{Value, json};

    let saved = serde_json::to_value(dealt()).unwrap();
    let loads = |edit: &dyn Fn(&mut Value)| {
        let mut saved = saved.clone();
        edit(&mut saved["state"]);
        serde_json::from_value::<Game>(saved).is_ok()
    };
    let take = |state: &mut Value| state["plots"].as_array_mut().unwrap().pop().unwrap();
    let deal = |state: &mut Value, count: usize| {
        for _ in 0..count {
            let card = take(state);
            state["hand"][0].as_array_mut().unwrap().push(card);
        }
    };
    assert!(loads(&|state| deal(state, 2)));
    assert!(!loads(&|state| deal(state, 3)), "a hand holds four");
    assert!(!loads(&|state| _ = take(state)), "a card is lost");
    assert!(!loads(&|state| state["buried"] = json!(["Coup"])), "a card is doubled");
    assert!(!loads(&|state| state["plots_top"] = json!(["Coup"])), "the top card is elsewhere");
    assert!(!loads(&|state| state["vault"] = json!(7)));
}
