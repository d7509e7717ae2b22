//! What every game promises, on either back end.

use std::collections::HashSet;

use playsheet_ir::Program;
use playsheet_runtime::{Budget, Explicit, Game, Node, Seeded, Turn};

use super::BUDGET;
use super::transcript::Transcript;
use super::walk::{Position, any, play, positions};

/// A listed action applies. Any other that is ever listed is refused, and changes nothing.
pub(super) fn allows_only_listed_actions<G: Game>(start: &G, _: &Program) {
    let positions = positions(start, 300);
    let mut seen = HashSet::new();
    let mut known: Vec<_> = positions.iter().flat_map(|at| at.game.legal_actions()).collect();
    known.retain(|action| seen.insert(action.clone()));

    let dice = &mut Seeded::new(1);
    for Position { game, .. } in &positions {
        let listed: Vec<_> = game.legal_actions().collect();
        let legal: HashSet<_> = listed.iter().collect();
        assert_eq!(legal.len(), listed.len(), "an action is listed twice in {listed:?}");
        assert_eq!(game.count_actions(), listed.len());
        assert_eq!(game.nth_action(listed.len()), None);

        for (position, action) in listed.iter().enumerate().step_by(1 + listed.len() / 50) {
            assert_eq!(game.nth_action(position).as_ref(), Some(action));
            let mut next = game.clone();
            assert!(next.apply(action.clone()).is_ok(), "{action} is refused in:\n{game}");
            assert_eq!(next.turn(), None, "{action} leaves the decision open");
        }
        let mut same = game.clone();
        for action in (0..100).filter_map(|_| any(&known, dice)).filter(|it| !legal.contains(it)) {
            assert!(same.apply(action.clone()).is_err(), "{action} is allowed in:\n{game}");
            assert!(same == *game, "{action} is refused, but changes:\n{game}");
        }
    }
}

/// Notes what a seeded source picks, and how many tickets would have given the same.
struct Watched<O>(Seeded, Vec<(O, u32, u32)>);

impl<O: Eq> playsheet_runtime::Chance<O> for Watched<O> {
    fn pick(&mut self, tickets: u32, outcome: impl Fn(u32) -> O) -> u32 {
        let ticket = self.0.below(tickets);
        let picked = outcome(ticket);
        let alike = (0..tickets).filter(|&other| outcome(other) == picked).count();
        self.1.push((picked, alike as u32, tickets));
        ticket
    }
}

/// The weights of each chance event sum to one, and supplying what some dice gave plays the game
/// that they played, with the same log.
pub(super) fn makes_chance_explicit<G: Game>(start: &G, _: &Program) {
    // Every outcome runs its step again, so a long game is cut short.
    const SHORT: Budget = Budget::new(100, 100);
    let mut met = Vec::new();
    for seed in 0..10 {
        let (mut game, mut budget, mut log) = (start.clone(), SHORT, Transcript::default());
        let (mut dice, mut told) = (Watched(Seeded::new(seed), Vec::new()), Transcript::default());
        let mut explicit = Explicit::within(start.clone(), SHORT, &mut told);
        loop {
            let turn = game.advance_within(&mut budget, &mut dice, &mut log);
            for picked in dice.1.drain(..) {
                supply(&mut explicit, picked, &mut met, &mut told);
            }
            assert!(*explicit.game() == game, "seeded:\n{game}\nexplicit:\n{}", explicit.game());
            assert_eq!(std::mem::take(&mut told), std::mem::take(&mut log), "seed {seed}");
            assert!(explicit.outcomes().is_empty());
            assert!(met.iter().all(|it| explicit.supply(it.clone(), &mut told).is_err()));
            match turn {
                Turn::Decide(side) => assert_eq!(explicit.node(), Node::Decide(side)),
                Turn::Over(outcome) => break assert_eq!(explicit.node(), Node::Over(outcome)),
            }
            let action = game.random_action(&mut dice.0).unwrap();
            game.apply(action.clone()).unwrap();
            explicit.apply(action, &mut told).unwrap();
        }
    }
}

/// Supplies an outcome, after trying one that was `met` at another time and is not possible now.
fn supply<G: Game>(
    explicit: &mut Explicit<G>,
    (picked, weight, total): (G::Drawn, u32, u32),
    met: &mut Vec<G::Drawn>,
    log: &mut Transcript,
) {
    assert_eq!(explicit.node(), Node::Chance);
    let outcomes = explicit.outcomes();
    assert_eq!(outcomes.iter().map(|one| one.weight).sum::<u32>(), total, "{outcomes:?}");
    assert!(outcomes.iter().all(|one| one.total == total && one.weight > 0), "{outcomes:?}");
    let weights = |of: &G::Drawn| -> Vec<u32> {
        outcomes.iter().filter(|one| one.outcome == *of).map(|one| one.weight).collect()
    };
    assert_eq!(weights(&picked), [weight], "{picked} in {outcomes:?}");
    let random = explicit.random_outcome(&mut Seeded::new(total.into())).unwrap();
    assert_eq!(weights(&random).len(), 1, "{random} in {outcomes:?}");

    if let Some(impossible) = met.iter().find(|outcome| weights(outcome).is_empty()) {
        let before = explicit.clone();
        assert!(explicit.supply(impossible.clone(), log).is_err(), "{impossible} is allowed");
        assert!(*explicit == before, "{impossible} is refused, but changes the game");
    }
    explicit.supply(picked.clone(), log).unwrap();
    if !met.contains(&picked) {
        met.push(picked);
    }
}

/// Each copy of each card is in one pile, at every pause and after any new deal.
pub(super) fn conserves_cards<G: Game>(start: &G, program: &Program) {
    let dice = &mut Seeded::new(2);
    for Position { mut game, .. } in positions(start, 200) {
        assert_all_cards_are_in(&game.to_string(), program);
        if let Some(side) = game.sides().nth(dice.below(game.sides().len() as u32) as usize) {
            game.resample(side, dice);
            assert_all_cards_are_in(&game.to_string(), program);
        }
    }
}

/// Counts the cards in the text of a state, which the two back ends have in common.
fn assert_all_cards_are_in(state: &str, program: &Program) {
    for (deck, domain) in program.domains.iter() {
        let piles = || program.piles.iter().filter(|pile| pile.deck == deck);
        let contents = state.lines().filter_map(|line| {
            let (cell, cards) = line.split_once(" = ")?;
            let name = cell.split('[').next()?;
            piles().any(|pile| program.vars[pile.cards].about.name == name).then_some(cards)
        });
        let cards = contents.flat_map(|cards| cards.trim_matches(['[', ']']).split(", "));
        let mut found: Vec<_> = cards.collect();
        // Piles that no rule changes are not shown.
        if found.is_empty() {
            continue;
        }
        found.retain(|card| !card.is_empty());
        let copies = domain.members.iter().map(|it| vec![&*it.about.name; it.copies as usize]);
        let mut expected: Vec<_> = copies.flatten().collect();
        found.sort_unstable();
        expected.sort_unstable();
        assert_eq!(found, expected, "in:\n{state}");
    }
}

/// A new deal changes nothing that the side knows, and the game goes on from it. It changes
/// something if a view has gaps, and otherwise nothing but private branches.
pub(super) fn resamples_only_the_unseen<G: Game>(start: &G, program: &Program) {
    let (dice, mut changes, mut has_secrets) = (&mut Seeded::new(3), 0, false);
    for Position { game, .. } in positions(start, 200) {
        for side in game.sides() {
            let mut dealt = game.clone();
            dealt.resample(side, dice);
            let context = || format!("for {}, from:\n{game}\nto:\n{dealt}", game.side_name(side));
            assert!(dealt.view(side) == game.view(side), "the view changes {}", context());
            if game.turn() == Some(Turn::Decide(side)) {
                assert!(dealt.legal_actions().eq(game.legal_actions()), "actions {}", context());
            }
            let deciding = matches!(dealt.turn(), Some(Turn::Decide(_)));
            assert_eq!(deciding, dealt.count_actions() > 0, "{}", context());

            has_secrets = has_secrets || hides(&game, side);
            if dealt != game {
                changes += 1;
                let mut budget = BUDGET;
                (0..100).all(|_| play(&mut dealt, &mut budget, dice, &mut ()));
            }
        }
    }
    if has_secrets || program.in_branch.is_none() {
        assert_eq!(changes > 0, has_secrets, "{changes} new deals changed something");
    }
}

/// Whether a side's view has a gap in it.
fn hides<G: Game>(game: &G, side: G::Side) -> bool {
    let is_gap = |line: &str| [" = ?", " card", " cards"].iter().any(|gap| line.ends_with(gap));
    game.view(side).to_string().lines().any(is_gap)
}
