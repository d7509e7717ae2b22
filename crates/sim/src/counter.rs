//! Plays games on one thread, and counts them.
//!
//! A small game takes tens of nanoseconds, so at the basic level nothing here allocates, and the
//! engine is given no log unless the rules have phases or prose to look out for.

use std::ops::Range;

use playsheet_runtime::support::Census;
use playsheet_runtime::{Element, Outcome, Playout};

use crate::playout::{any_searches, play_watched};
use crate::watch::{Glance, Watch};
use crate::{Ending, FaultTally, Plan, Tally, game_seed, play_at_random};

/// The counts of the games that one thread has played.
pub(crate) struct Counter<'a, G: Census> {
    start: &'a G,
    plan: &'a Plan,
    watch: Watch<G>,
    /// Each fault is put into words only once.
    faults: Vec<(G::Fault, FaultTally)>,
    /// The endings that were not yet taken, if the plan wants them.
    pub(crate) endings: Vec<Ending>,
}

impl<'a, G: Census> Counter<'a, G> {
    pub(crate) fn new(start: &'a G, plan: &'a Plan) -> Self {
        let watch = Watch::new(start, plan.detailed);
        Self { start, plan, watch, faults: Vec::new(), endings: Vec::new() }
    }

    /// Plays games in order, and gives the numbers of those that it had no time for.
    pub(crate) fn play(&mut self, numbers: Range<u64>, has_time: impl Fn() -> bool) -> Range<u64> {
        let (start, plan, end) = (self.start, self.plan, numbers.end);
        let first_seed = game_seed(plan.seed, 0);
        let games = numbers.map(|number| (number, first_seed.wrapping_add(number), start.clone()));
        if plan.detailed || any_searches(&plan.bots) {
            for (number, seed, mut game) in games {
                // Only a search is cut short, and a copy costs nothing beside one.
                let before = any_searches(&plan.bots).then(|| self.watch.tally.clone());
                self.watch.begin();
                let (watch, bots) = (&mut self.watch, &plan.bots);
                match play_watched(&mut game, seed, bots, watch, Watch::move_to, &has_time) {
                    Some(playout) => {
                        self.add(number, &game, &playout);
                        self.watch.end(&game);
                    }
                    None => {
                        self.watch.tally = before.expect("only a search gives a game up");
                        return number..end;
                    }
                }
            }
        } else if start.has_prose() || start.phase_names().next().is_some() {
            for (number, seed, mut game) in games {
                self.watch.begin();
                let playout = play_at_random(&mut game, seed, &mut Glance(&mut self.watch));
                self.add(number, &game, &playout);
            }
        } else {
            self.play_unwatched(games);
        }
        end..end
    }

    /// Kept apart from the other loops, which would take its registers.
    #[inline(never)]
    fn play_unwatched(&mut self, games: impl Iterator<Item = (u64, u64, G)>) {
        for (number, seed, mut game) in games {
            let playout = play_at_random(&mut game, seed, &mut ());
            self.add(number, &game, &playout);
        }
    }

    #[inline(always)]
    fn add(&mut self, number: u64, end: &G, playout: &Playout<G::Side, G::Fault>) {
        let (tally, winners) = (&mut self.watch.tally, playout.outcome.winners());
        tally.decisions += playout.decisions;
        tally.steps += playout.steps;
        // Who wins cannot be predicted, so these are sums and not branches.
        for (counts, side) in tally.sides.iter_mut().zip(end.sides()) {
            counts.wins += u64::from(winners.contains(side));
            if let (Some(score), Some(total)) = (end.score(side), &mut counts.score) {
                *total += i128::from(score);
            }
        }
        tally.shared += u64::from(matches!(playout.outcome, Outcome::Shared(_)));
        tally.draws += u64::from(matches!(playout.outcome, Outcome::Draw));
        tally.unfinished += u64::from(matches!(playout.outcome, Outcome::Unfinished));
        if let Outcome::Fault(fault) = playout.outcome {
            self.add_fault(number, fault);
        }
        if self.plan.endings {
            self.endings.push(match playout.outcome {
                Outcome::Won(_) | Outcome::Shared(_) => {
                    Ending::Won(winners.iter().map(|side| 1 << side.index()).sum())
                }
                Outcome::Draw => Ending::Draw,
                Outcome::Unfinished => Ending::Unfinished,
                Outcome::Fault(_) => Ending::Fault,
            });
        }
    }

    /// A thread plays its games in rising order, so the first that it sees is its lowest.
    #[cold]
    fn add_fault(&mut self, first_game: u64, fault: G::Fault) {
        match self.faults.iter_mut().find(|(seen, _)| *seen == fault) {
            Some((_, count)) => count.games += 1,
            None => {
                let message = fault.to_string();
                self.faults.push((fault, FaultTally { message, games: 1, first_game }));
            }
        }
    }

    /// A measure of the work done so far, which needs no clock.
    pub(crate) fn effort(&self) -> u64 {
        let tally = &self.watch.tally;
        // A game that spends its budget may do so in a loop, without a step or a decision.
        tally.decisions + tally.steps + tally.unfinished * 100_000
    }

    /// The counts. Which games they are of is left to the caller.
    pub(crate) fn finish(self) -> Tally {
        let mut tally = self.watch.tally;
        self.faults.iter().for_each(|(_, fault)| tally.add_fault(fault));
        tally
    }
}
