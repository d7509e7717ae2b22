//! The passes change no game. `tests/engines` holds the generated engines to the same.

use playsheet::internal::with_deep_stack;
use playsheet_check::Purpose;
use playsheet_interp::{Event, Game as Played, Machine};
use playsheet_ir::{Program, Summary};
use playsheet_optimise::optimise;
use playsheet_runtime::{Budget, Game, Seeded, Turn};
use playsheet_tests::generated::small_game;
use playsheet_tests::{compile, function, load_sound, on_all_cores, root};

use crate::{assert_none, games};

/// All that can be seen of a random game: its choices, events, last state, budget and dice.
fn record(machine: &Machine, seed: u64) -> Vec<String> {
    let (mut game, mut log, mut seen) = (machine.game(&[]), Vec::new(), Vec::new());
    let (mut dice, mut budget) = (Seeded::new(seed), Budget::new(400, 400));
    for decision in 0..400 {
        let Turn::Decide(side) = game.advance_within(&mut budget, &mut dice, &mut log) else {
            break;
        };
        if decision % 7 == 6 {
            game.resample(side, &mut dice);
        }
        seen.extend(game.legal_actions().take(40).map(|action| action.to_string()));
        if let Some(action) = game.random_action(&mut dice) {
            game.apply(action).unwrap();
        }
    }
    seen.extend(log.iter().map(Event::to_string));
    seen.extend([game.to_string(), format!("{budget:?} {dice:?}")]);
    seen
}

/// The first seed with which the passes make a difference.
fn difference(plain: &Machine, seeds: u64) -> Option<u64> {
    let fast = Machine::new(optimise(plain.program().clone()));
    (0..seeds).find(|&seed| record(plain, seed) != record(&fast, seed))
}

fn load(path: &str) -> Program {
    load_sound(&root().join(path)).program.unwrap()
}

#[test]
fn every_ruleset_plays_the_same() {
    let problems = on_all_cores(&games(), |path| {
        let seed = difference(&Machine::new(load_sound(path).program?), 12)?;
        Some(format!("{} differs with seed {seed}", path.display()))
    });
    assert_none(&problems.into_iter().flatten().collect::<Vec<_>>());
}

#[test]
fn generated_games_play_the_same() {
    let problems = on_all_cores(&(0..300).collect::<Vec<_>>(), |&number| {
        let text = small_game(number).text;
        let seed = difference(&compile(&text, Purpose::Play), 3)?;
        Some(format!("game {number} differs with seed {seed}:\n{text}"))
    });
    assert_none(&problems.into_iter().flatten().collect::<Vec<_>>());
}

#[test]
fn only_a_search_that_cannot_fault_loses_its_checks() {
    let plain = load("tests/games/shortcuts.rules");
    let fast = with_deep_stack(|| optimise(plain.clone()));
    let faults = |program, rule| Summary::new(program).of_function(function(program, rule)).faults;
    assert_eq!([faults(&plain, "walks"), faults(&plain, "dashes")], [true, true]);
    assert_eq!([faults(&fast, "walks"), faults(&fast, "dashes")], [false, true]);
}

/// The claim is first tested after a step, so only the later game remembers its answer.
#[test]
fn memos_are_no_part_of_a_position() {
    let text = "format 1\ngame \"Marks\"\nsides Solo\nmap squares 6 by 6 { mark: 0..2 = 0 }\n\
        end when (all s in Space: s.mark is 2) { Solo wins }\n\
        sequence { step Turn { ask Solo { Wait { nothing }\n Wipe { for s in Space { s.mark = 0 } } } } }\n\
        always \"The marks are low\": all s in Space: s.mark < 2\n";
    let machine = Machine::new(optimise(compile(text, Purpose::Play).program().clone()));
    let [_, claim] = machine.program().memos[..] else { panic!("each slow test has a memo") };
    let advance = |game: &mut Played<'_>| _ = game.advance(&mut Seeded::new(0), &mut ());
    let mut first = machine.game(&[]);
    advance(&mut first);
    let mut later = first.clone();
    later.apply(later.nth_action(0).unwrap()).unwrap();
    advance(&mut later);
    assert_ne!(first.cells(claim), later.cells(claim));
    assert_eq!(first, later);
}
