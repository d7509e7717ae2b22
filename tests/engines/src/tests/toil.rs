//! Rules that would work for hours leave a game unfinished, wherever the work is.

use playsheet_runtime::{Bot, Budget, Log, MctsBot};

use crate::games_toil::{Action, Event, Game, Options, Outcome, Seeded, Task, Turn};

const UNFINISHED: Turn = Turn::Over(Outcome::Unfinished);

fn game(task: Task, size: u32) -> Game {
    Game::new(Options { task: Some(task), size })
}

/// Passes the first decision, and plays to the next or to the end.
fn work(mut game: Game, budget: &mut Budget, log: &mut impl Log<Event>) -> Turn {
    let dice = &mut Seeded::new(1);
    game.advance_within(budget, dice, log);
    game.apply(Action::Begin).unwrap();
    game.advance_within(budget, dice, log)
}

#[test]
fn each_kind_of_work_is_cut_off() {
    for task in Task::ALL {
        let start = game(task, 999_999);
        assert_eq!(work(start, &mut Budget::default(), &mut ()), UNFINISHED, "{task}");
        let playout = { start }.play_out(&mut Budget::default(), &mut Seeded::new(1), &mut ());
        assert_eq!(playout.outcome, Outcome::Unfinished, "{task}");
    }
}

#[test]
fn work_within_the_limit_is_finished() {
    for task in [Task::Loops, Task::Folds, Task::Guard, Task::Menu] {
        assert_ne!(work(game(task, 2_000), &mut Budget::default(), &mut ()), UNFINISHED, "{task}");
    }
}

#[test]
fn a_log_is_cut_off_before_it_fills_the_memory() {
    let mut log = Vec::new();
    assert_eq!(work(game(Task::Loops, 999_999), &mut Budget::default(), &mut log), UNFINISHED);
    // A roll costs 200 of the 250,000,000 operations, and at most one change follows each.
    assert!(log.len() <= 2 * 1_250_000, "{}", log.len());
}

#[test]
fn a_bot_gives_up_its_trials() {
    let mut game = game(Task::Loops, 999_999);
    game.advance(&mut Seeded::new(1), &mut ());
    assert!(MctsBot::new(1, 2).choose(&game).is_some());
}

#[test]
fn an_unlimited_budget_lifts_the_limit() {
    // Eleven actions for each of nearly a million values.
    let turn = work(game(Task::Menu, 999_999), &mut { Budget::UNLIMITED }, &mut ());
    assert!(matches!(turn, Turn::Decide(_)));
}
