//! Monte Carlo tree search over what one side knows.
//!
//! It must never profit from a secret or from the real dice, must end on any rules, and must choose
//! alike everywhere, so it uses no floating point, and no order but that of the legal actions.
//!
//! The method is single-observer information-set search (Cowling, Powley and Whitehouse, 2012).
//! Each iteration deals the secrets again and throws its own dice, so a node stands for a line of
//! choices and not for a position. Its children may be legal in one iteration and not in the next,
//! and each is explored in proportion to how often it was on offer. A node gains children as it
//! gains visits, so hundreds of legal actions do not spread the search too thin to compare any.

use alloc::vec::Vec;

use super::Bot;
use super::reward::{ONE, Reward, Scale};
use crate::support::Counts;
use crate::{Budget, Game, Outcome, Seeded, Turn};

/// The [`Budget`] of an iteration, where games end.
const FAR: u64 = 10_000;
/// The same, where none of a few trial games ended within [`FAR`].
const NEAR: u64 = 100;
const TRIALS: usize = 4;

/// Chooses by Monte Carlo tree search, knowing only what the deciding side can see.
///
/// It plays to win, and for a lead in score while no game that it tries has a winner.
#[derive(Clone, Debug)]
pub struct MctsBot {
    dice: Seeded,
    iterations: u32,
    for_score: bool,
}

impl MctsBot {
    /// A bot that tries so many games for each decision, and whose choices follow from a seed.
    pub fn new(seed: u64, iterations: u32) -> Self {
        Self { dice: Seeded::new(seed), iterations, for_score: false }
    }

    /// Makes it play for the greatest lead in score, whoever wins, as suits a game of stakes.
    #[must_use]
    pub fn for_score(self) -> Self {
        Self { for_score: true, ..self }
    }

    /// As [`choose`](Bot::choose), but asks before each iteration whether there is time for it.
    pub fn choose_while<G: Game>(
        &mut self,
        game: &G,
        mut has_time: impl FnMut() -> bool,
    ) -> Option<G::Action> {
        let Some(Turn::Decide(side)) = game.turn() else { return None };
        if game.count_actions() == 1 {
            return game.nth_action(0);
        }
        let mut search = Search {
            game,
            side,
            dice: &mut self.dice,
            scale: Scale::new(self.for_score),
            nodes: Vec::new(),
            root: Children::default(),
            path: Vec::new(),
        };
        let horizon = if (0..TRIALS).any(|_| search.trial_ends()) { FAR } else { NEAR };
        for _ in (0..self.iterations).take_while(|_| has_time()) {
            search.iterate(Budget::new(horizon, horizon));
        }
        search.best().or_else(|| game.random_action(&mut self.dice))
    }
}

impl<G: Game> Bot<G> for MctsBot {
    fn choose(&mut self, game: &G) -> Option<G::Action> {
        self.choose_while(game, || true)
    }
}

/// One side's choice, after those of the nodes above it.
struct Node<G: Game> {
    side: G::Side,
    action: G::Action,
    /// The iterations that could have chosen it.
    offers: u32,
    /// Those that did.
    visits: u32,
    /// What they gave its side.
    rewards: Reward,
    children: Children,
}

/// The choices that were tried at some point, and how often the search has come there.
#[derive(Default)]
struct Children {
    nodes: Vec<usize>,
    visits: u32,
}

struct Search<'a, G: Game> {
    game: &'a G,
    side: G::Side,
    dice: &'a mut Seeded,
    scale: Scale,
    nodes: Vec<Node<G>>,
    root: Children,
    /// The nodes of the iteration under way.
    path: Vec<usize>,
}

impl<G: Game> Search<'_, G> {
    /// A game that the side cannot tell from the real one. Nothing else is ever played on.
    fn imagine(&mut self) -> G {
        let mut game = self.game.clone();
        game.resample(self.side, self.dice);
        game
    }

    fn trial_ends(&mut self) -> bool {
        let mut game = self.imagine();
        self.finish(&mut game, &mut Budget::new(FAR, FAR)) != Outcome::Unfinished
    }

    /// What `play_out` does with a game that has begun. Calling that would give its path for new
    /// games a second caller, and so keep it from being inlined where speed is wanted.
    fn finish(&mut self, game: &mut G, budget: &mut Budget) -> Outcome<G::Side, G::Fault> {
        Counts::default().play_on(game, budget, self.dice, &mut ()).outcome
    }

    fn iterate(&mut self, mut budget: Budget) {
        let mut game = self.imagine();
        while let Turn::Decide(side) = game.advance_within(&mut budget, self.dice, &mut ()) {
            let known = self.nodes.len();
            let action = match game.count_actions() {
                1 => game.nth_action(0),
                count => self.descend(&game, side, count),
            };
            let applied = action.is_some_and(|action| game.apply(action).is_ok());
            if !applied || self.nodes.len() > known {
                break;
            }
        }
        let outcome = self.finish(&mut game, &mut budget);
        for at in self.path.drain(..) {
            let node = &mut self.nodes[at];
            let reward = Reward::of(node.side, &game, &outcome);
            self.scale.see(node.side, reward, !outcome.winners().is_empty());
            node.rewards.add(reward);
            node.visits += 1;
        }
    }

    /// The children of the last node on the path.
    fn children(&mut self) -> &mut Children {
        match self.path.last() {
            Some(&at) => &mut self.nodes[at].children,
            None => &mut self.root,
        }
    }

    /// Adds to the path one of the `count` legal actions: a new one if there is room for it, and
    /// otherwise the most promising.
    fn descend(&mut self, game: &G, side: G::Side, count: usize) -> Option<G::Action> {
        let mut children = core::mem::take(self.children());
        let (mut offered, mut best, mut probe) = (0, None, game.clone());
        for &at in &children.nodes {
            let node = &mut self.nodes[at];
            // Applying an action tests it without listing the others, which may be very many.
            if node.side != side || probe.apply(node.action.clone()).is_err() {
                continue;
            }
            probe.clone_from(game);
            node.offers += 1;
            offered += 1;
            let mean = self.scale.mean(side, node.rewards, node.visits);
            best = best.max(Some((mean + doubt(node.offers, node.visits), at)));
        }
        let room = count.min(10 + 3 * children.visits.isqrt() as usize);
        let untried = (offered < room).then(|| self.untried(game, side, count, &children));
        let chosen = match untried.flatten() {
            Some(action) => {
                children.nodes.push(self.nodes.len());
                let (rewards, below) = Default::default();
                let node = Node { side, action, offers: 1, visits: 0, rewards, children: below };
                self.nodes.push(node);
                children.nodes.last().copied()
            }
            None => best.map(|(_, at)| at),
        };
        children.visits += 1;
        *self.children() = children;
        self.path.extend(chosen);
        chosen.map(|at| self.nodes[at].action.clone())
    }

    /// The first legal action that has no node, going round from a random one.
    fn untried(
        &mut self,
        game: &G,
        side: G::Side,
        count: usize,
        children: &Children,
    ) -> Option<G::Action> {
        let first = self.dice.below(count as u32) as usize;
        let tried = || children.nodes.iter().map(|&at| &self.nodes[at]);
        let mut actions = (first..count).chain(0..first).filter_map(|at| game.nth_action(at));
        actions.find(|action| !tried().any(|node| node.side == side && node.action == *action))
    }

    /// The action that was tried most, and of several such the one that did best.
    fn best(&self) -> Option<G::Action> {
        let rank =
            |node: &&Node<G>| (node.visits, self.scale.mean(node.side, node.rewards, node.visits));
        let tried = self.root.nodes.iter().map(|&at| &self.nodes[at]);
        tried.max_by_key(rank).map(|node| node.action.clone())
    }
}

/// How much better than its mean a choice may yet be: the root of log2(offers) / (2 visits).
fn doubt(offers: u32, visits: u32) -> u64 {
    // The logarithm is exact at powers of two, and straight between them.
    let whole = offers.ilog2();
    let log = u64::from(whole) * ONE + ((u64::from(offers) * ONE) >> whole) - ONE;
    (log * ONE / (2 * u64::from(visits))).isqrt()
}
