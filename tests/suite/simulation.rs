//! Runs of many games: what they count, and that no way of splitting one changes it.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};

use playsheet::internal::{Control, Engine, Run, Simulator};
use playsheet_interp::Machine;
use playsheet_runtime::Outcome;
use playsheet_sim::{
    BotKind, Ending, Histogram, Mismatch, Plan, Reply, SOURCES, Wire, game_seed, play_at_random,
    simulate,
};
use playsheet_tests::{below, files_in, is_within_error, root};

use crate::machine;

fn raid() -> Machine {
    machine("tests/games/raid.rules")
}

fn detailed(games: std::ops::Range<u64>) -> Plan {
    Plan { detailed: true, endings: true, ..Plan::random(7, games) }
}

/// Plays a plan, and stops it once `enough` games are reported.
fn run(machine: &Machine, plan: &Plan, threads: usize, enough: u64) -> Run {
    let stop = &AtomicBool::new(false);
    let progress = &mut |finished| stop.store(finished >= enough, Ordering::Relaxed);
    let control = Control { threads: NonZeroUsize::new(threads), stop, progress };
    let simulator = Simulator::new(machine, Engine::Interpreted, stop, || {}).unwrap();
    simulator.run(&[], plan, control).unwrap()
}

/// The figures are worked out at the top of the ruleset.
#[test]
fn the_details_are_those_of_the_rules() {
    const GAMES: u64 = 1200;
    let tally = simulate(&raid().game(&[]), &detailed(0..GAMES));
    let details = tally.details.as_ref().unwrap();
    assert_eq!((tally.decisions, tally.games()), (GAMES, GAMES));
    assert!(is_within_error(tally.faulted(), GAMES, &(1.0 / 6.0)), "{tally:?}");
    assert!(is_within_error(tally.with_prose, GAMES, &0.5), "{tally:?}");
    assert_eq!(tally.sides[0].wins + tally.sides[1].wins + tally.faulted(), GAMES);
    let wins = tally.sides[0].wins;
    assert_eq!(tally.sides[0].score, Some(3 * i128::from(wins)));

    assert_eq!(details.length.decisions.buckets().collect::<Vec<_>>(), [(1..=1, GAMES)]);
    let dusk = &details.phase_starts[1].steps;
    assert_eq!((tally.phases[1].games, dusk.min, dusk.max), (GAMES, 1, 1));

    let [ambush, march] = &details.cards[..] else { panic!("{:?}", details.cards) };
    assert_eq!((ambush.deck.as_str(), march.name.as_str()), ("Orders", "March"));
    let ambushed_by_day = ambush.by_phase[0].resolved;
    assert!(is_within_error(ambushed_by_day, GAMES, &0.5), "{ambush:?}");
    assert_eq!(march.by_phase[1].resolved, ambushed_by_day);
    assert_eq!((march.by_phase[0].wasted, march.by_phase[1].wasted), (0, ambushed_by_day));
    let pieces = details.pieces.iter().map(|piece| (piece.name.as_str(), piece.survived));
    assert_eq!(pieces.collect::<Vec<_>>(), [("Scouts", 0), ("Guards", GAMES)]);
}

#[test]
fn asking_for_details_changes_nothing_else() {
    for (path, games) in [("tests/games/raid.rules", 200), ("rules/classics/kuhn_poker.rules", 200)]
    {
        let machine = machine(path);
        let mut full = simulate(&machine.game(&[]), &detailed(0..games));
        assert!(full.details.take().is_some());
        assert_eq!(full, simulate(&machine.game(&[]), &Plan::random(7, 0..games)));
    }
}

#[test]
fn threads_and_shards_give_the_tally_of_one_run() {
    let machine = raid();
    for bots in [vec![], vec![BotKind::Mcts(5)]] {
        let plan = |games| Plan { bots: bots.clone(), ..detailed(games) };
        let whole = run(&machine, &plan(0..300), 1, u64::MAX);
        let threaded = run(&machine, &plan(0..300), 5, u64::MAX);
        assert_eq!((&whole.tally, &whole.endings), (&threaded.tally, &threaded.endings));

        let shard = |games| simulate(&machine.game(&[]), &plan(games));
        let mut merged = shard(200..300);
        for games in [0..1, 77..200, 5..5, 1..77] {
            merged.merge(&shard(games)).unwrap();
        }
        assert_eq!(merged.merge(&shard(299..301)), Err(Mismatch::Overlap));
        let basic = simulate(&machine.game(&[]), &Plan::random(7, 300..301));
        assert_eq!(merged.merge(&basic), Err(Mismatch::Shape));
        assert_eq!(merged, whole.tally);
    }
}

#[test]
fn a_fault_comes_with_the_first_game_that_shows_it() {
    let machine = raid();
    let Run { tally, endings, .. } = run(&machine, &detailed(50..150), 3, u64::MAX);
    let first = tally.faults[0].first_game;
    assert_eq!(endings.iter().position(|end| *end == Ending::Fault), Some(first as usize - 50));
    let again = play_at_random(&mut machine.game(&[]), game_seed(7, first), &mut ()).outcome;
    assert!(matches!(again, Outcome::Fault(fault) if fault.to_string() == tally.faults[0].message));
    let wins = endings.iter().filter(|ending| ending.is_won_by(1)).count();
    assert_eq!(wins as u64, tally.sides[1].wins);
}

#[test]
fn a_stopped_run_counts_exactly_the_games_that_it_names() {
    let machine = raid();
    for bots in [vec![], vec![BotKind::Mcts(200)]] {
        let plan = |games| Plan { bots: bots.clone(), ..detailed(games) };
        let stopped = run(&machine, &plan(0..u64::MAX), 3, 1);
        assert!(stopped.tally.games() > 0);
        assert_eq!(stopped.endings.len() as u64, stopped.tally.games());
        let mut again = simulate(&machine.game(&[]), &plan(0..0));
        for games in stopped.tally.played.ranges() {
            again.merge(&simulate(&machine.game(&[]), &plan(games.clone()))).unwrap();
        }
        assert_eq!(again, stopped.tally);
    }
}

#[test]
fn a_histogram_is_exact_for_small_values_and_stays_small() {
    let mut histogram = Histogram::default();
    (1..=100).for_each(|value| histogram.add(value));
    assert_eq!([0, 50, 95, 100].map(|share| histogram.percentile(share)), [1, 50, 95, 100]);
    assert_eq!(histogram.mean(), 50.5);

    (101..1 << 16).for_each(|value| histogram.add(value));
    // A bucket for each value below 256, and 128 for each of the eight doublings after it.
    assert_eq!(histogram.buckets().count(), 255 + 8 * 128);
    assert!(histogram.buckets().all(|(values, games)| values.count() as u64 == games));
}

#[test]
fn a_runner_is_carried_whole_and_its_reply_arrives_whole() {
    let folder = root().join("crates/sim/src");
    let files: Vec<_> = files_in(&folder, "rs").iter().map(|path| below(&folder, path)).collect();
    assert_eq!(files, SOURCES.iter().map(|(path, _)| *path).collect::<Vec<_>>());

    let machine = raid();
    let Run { tally, endings, .. } = run(&machine, &detailed(0..50), 1, u64::MAX);
    let reply = Reply { finished: 50, nanoseconds: 1, result: Some((tally, endings)) };
    let line = reply.to_line();
    assert_eq!(Reply::from_line(&line), Some(reply));
    assert_eq!(Reply::from_line(&line[..line.len() / 2]), None);
}
