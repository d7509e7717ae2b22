//! Games as people play them, on every ruleset: the record alone decides the position.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use playsheet_interp::{Machine, Viewer};
use playsheet_runtime::{Game as _, SideLog};
use playsheet_session::{
    LineKind, Prompt, Rulebook, Seats, Seed, Session, blank_save, read_save, write_save,
};
use playsheet_sim::{BotKind, play_with_bots, record_with_bots};
use playsheet_tests::{load_sound, root};

use crate::games;

fn for_each_ruleset(test: impl Fn(&Path, playsheet_ir::Program)) {
    for path in games() {
        let program = load_sound(&path).program.unwrap();
        if program.sequence.is_some() {
            test(&path, program);
        }
    }
}

/// The rules that a session plays are rewritten to explain rolls, and for an umpire.
#[test]
fn a_saved_simulation_replays_to_the_same_end_with_or_without_an_umpire() {
    for_each_ruleset(|path, program| {
        let plain = Machine::new(program.clone());
        let mut game = plain.game(&[]);
        let mut save = blank_save(&program, "", &[]);
        save.steps = record_with_bots(game.clone(), 3, &[]);
        if play_with_bots(&mut game, 3, &[], &mut ()).steps > 20_000 || save.steps.len() > 20_000 {
            return;
        }
        assert_eq!(read_save(&write_save(&save)), Ok(save.clone()));
        for has_umpire in [false, true] {
            let book = Rulebook::new(program.clone(), String::new(), has_umpire);
            let mut session = Session::open(&book, &save, Seats::default(), 0).unwrap();
            while session.proceed(|| true).unwrap() {}
            assert!(matches!(session.prompt(), Prompt::Over(_)), "{path:?}");
            let state = session.game().to_string();
            let lost =
                game.to_string().lines().find(|line| !state.contains(line)).map(str::to_owned);
            assert_eq!(lost, None, "{path:?}");
        }
    });
}

#[test]
fn stepping_back_and_on_again_passes_through_the_same_positions() {
    for_each_ruleset(|path, program| {
        let book = Rulebook::new(program, String::new(), false);
        let seats = Seats { bots: vec![Some(BotKind::Random); 32], umpire: false };
        let mut session = Session::new(&book, Vec::new(), seats, 5);
        let look =
            |session: &Session| (session.game().to_string(), session.log(Viewer::Umpire, &mut 0));
        let mut seen = vec![look(&session)];
        while seen.len() < 12 && session.proceed(|| true).unwrap() {
            seen.push(look(&session));
        }
        let (save, mut back) = (session.save(), 0);
        while session.step_back() {
            assert!(seen.iter().any(|(_, log)| *log == look(&session).1), "{path:?}");
            back += 1;
            assert!(back <= seen.len(), "{path:?}");
        }
        for expected in &seen {
            assert!(look(&session) == *expected, "{path:?}");
            if session.progress().1 > 0 {
                assert_eq!(session.save(), save, "{path:?}");
            }
            session.proceed(|| true).unwrap();
        }
    });
}

/// The runtime's log for a side is held to the secrets by the tests of the engines.
#[test]
fn a_side_reads_no_more_than_the_runtime_tells_it() {
    for name in ["salt_crown", "classics/goofspiel", "classics/leduc_poker"] {
        let program = load_sound(&root().join(format!("rules/{name}.rules"))).program.unwrap();
        let book = Rulebook::new(program, String::new(), false);
        let game = book.machine().game(&[]);
        let mut save = blank_save(book.program(), "", &[]);
        save.steps = record_with_bots(game.clone(), 8, &[]);
        let mut session = Session::open(&book, &save, Seats::WATCHING, 0).unwrap();
        session.catch_up().unwrap();
        for side in game.sides() {
            let mut told = SideLog::new(side);
            play_with_bots(&mut game.clone(), 8, &[], &mut told);
            let is_retold = |event: &&playsheet_interp::Event| {
                event.chosen().is_none() && event.rolled().is_none()
            };
            let told: Vec<_> =
                told.events().iter().filter(is_retold).map(ToString::to_string).collect();
            let mut read = session.log(Viewer::Side(side), &mut 0);
            read.retain(|line| !matches!(line.kind, LineKind::Choice | LineKind::Roll));
            assert_eq!(read.into_iter().map(|line| line.text).collect::<Vec<_>>(), told, "{name}");
        }
    }
}

/// If one call seeded them all, the cards that a player had seen would give away the rest.
#[test]
fn each_card_comes_afresh_from_a_secure_source() {
    static CALLS: AtomicU64 = AtomicU64::new(0);
    let program = load_sound(&root().join("rules/classics/kuhn_poker.rules")).program.unwrap();
    let book = Rulebook::new(program, String::new(), false);
    let source = Seed::Secure(|| CALLS.fetch_add(1, Ordering::Relaxed));
    let mut session = Session::new(&book, Vec::new(), Seats::default(), source);
    while session.proceed(|| true).unwrap() {}
    assert_eq!((session.progress().0, CALLS.load(Ordering::Relaxed)), (2, 2));
}
