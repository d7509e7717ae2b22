//! The generated engines of the classics, against figures that were found without Playsheet.
//!
//! Every choice is uniform. A forced move is a decision, and a chance event is not.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

use num_rational::Rational64 as Fraction;
use playsheet_runtime::{Element, Explicit, Game, Node, Outcome, Seeded};
use playsheet_sim::{game_seed, play_at_random};

use crate::{
    rules_classics_connect_four as connect_four, rules_classics_goofspiel as goofspiel,
    rules_classics_kuhn_poker as kuhn_poker, rules_classics_leduc_poker as leduc_poker,
    rules_classics_pig as pig, rules_classics_tic_tac_toe as tic_tac_toe,
};

/// All that can follow a position.
#[derive(Default)]
struct Tree {
    histories: u64,
    mean_decisions: Fraction,
    /// The chance of each result for the first side.
    results: BTreeMap<i64, Fraction>,
}

/// What a finished game is worth to the first side.
type Worth<G> = fn(&G, Outcome<<G as Game>::Side, <G as Game>::Fault>) -> i64;

fn by_winner<G: Game>(_: &G, outcome: Outcome<G::Side, G::Fault>) -> i64 {
    match outcome {
        Outcome::Won(side) => [1, -1][side.index()],
        Outcome::Draw => 0,
        Outcome::Shared(_) | Outcome::Unfinished | Outcome::Fault(_) => panic!("no plain result"),
    }
}

fn by_score<G: Game>(game: &G, outcome: Outcome<G::Side, G::Fault>) -> i64 {
    let score = game.score(game.sides().first().unwrap()).unwrap();
    assert_eq!(score.signum(), by_winner(game, outcome));
    score
}

/// Each position that comes next, with its chance.
fn children<G: Game>(position: &Explicit<G>) -> Vec<(Explicit<G>, Fraction)> {
    let game = position.game();
    let decided = game.legal_actions().map(|action| {
        let mut next = position.clone();
        next.apply(action, &mut ()).unwrap();
        (next, Fraction::new(1, game.count_actions() as i64))
    });
    let drawn = position.outcomes().into_iter().map(|drawn| {
        let mut next = position.clone();
        next.supply(drawn.outcome, &mut ()).unwrap();
        (next, Fraction::new(drawn.weight.into(), drawn.total.into()))
    });
    decided.chain(drawn).collect()
}

impl Tree {
    fn of<G: Game>(game: G, worth: Worth<G>) -> Rc<Tree> {
        Tree::below(Explicit::new(game, &mut ()), worth, &mut HashMap::new())
    }

    fn below<G: Game>(
        position: Explicit<G>,
        worth: Worth<G>,
        known: &mut HashMap<Explicit<G>, Rc<Tree>>,
    ) -> Rc<Tree> {
        if let Some(tree) = known.get(&position) {
            return Rc::clone(tree);
        }
        let mut tree = Tree::default();
        match position.node() {
            Node::Chance => {}
            Node::Decide(_) => tree.mean_decisions = 1.into(),
            Node::Over(outcome) => {
                tree.histories = 1;
                tree.results.insert(worth(position.game(), outcome), 1.into());
            }
        }
        for (next, chance) in children(&position) {
            let branch = Tree::below(next, worth, known);
            tree.histories += branch.histories;
            tree.mean_decisions += chance * branch.mean_decisions;
            for (&result, share) in &branch.results {
                *tree.results.entry(result).or_default() += chance * share;
            }
        }
        Rc::clone(known.entry(position).or_insert(Rc::new(tree)))
    }

    #[track_caller]
    fn expect(&self, histories: u64, mean_decisions: &str, mean_result: &str, results: &str) {
        assert_eq!(self.histories, histories);
        assert_eq!(self.mean_decisions.to_string(), mean_decisions);
        let mean: Fraction = self.results.iter().map(|(result, chance)| chance * result).sum();
        assert_eq!(mean.to_string(), mean_result);
        let found = self.results.iter().map(|(result, chance)| format!("{result}: {chance}"));
        assert_eq!(found.collect::<Vec<_>>().join(", "), results);
    }
}

/// For each number of moves from none up, the positions of a game without chance, and how many
/// sequences of moves lead to each.
fn levels<G: Game>(start: G, moves: usize) -> Vec<HashMap<G, u64>> {
    let advanced = |mut game: G| {
        game.advance(&mut Seeded::new(0), &mut ());
        game
    };
    let mut levels = vec![HashMap::from([(advanced(start), 1)])];
    for depth in 0..moves {
        let mut next = HashMap::new();
        for (game, sequences) in &levels[depth] {
            for action in game.legal_actions() {
                let mut game = game.clone();
                game.apply(action).unwrap();
                *next.entry(advanced(game)).or_default() += sequences;
            }
        }
        levels.push(next);
    }
    levels
}

/// For each of some games, whether the first side won, and its decisions.
fn simulate<G: Game>(start: &G, games: u64) -> (Vec<f64>, Vec<f64>) {
    let play = |number| {
        let mut game = start.clone();
        let playout = play_at_random(&mut game, game_seed(0, number), &mut ());
        (f64::from(by_winner(&game, playout.outcome) == 1), playout.decisions as f64)
    };
    (0..games).map(play).unzip()
}

/// A right mean strays beyond three standard errors for one seed in 370.
#[track_caller]
fn expect_mean(samples: &[f64], expected: f64) {
    let count = samples.len() as f64;
    let mean = samples.iter().sum::<f64>() / count;
    let error = samples.iter().map(|sample| (sample - mean).powi(2)).sum::<f64>().sqrt() / count;
    assert!((mean - expected).abs() < 3.0 * error, "{mean} ±{error} is not {expected}");
}

#[test]
fn tic_tac_toe_results() {
    let tree = Tree::of(tic_tac_toe::Game::default(), by_winner);
    tree.expect(255_168, "3203/420", "187/630", "-1: 121/420, 0: 8/63, 1: 737/1260");
}

#[test]
fn tic_tac_toe_positions() {
    let levels = levels(tic_tac_toe::Game::default(), 9).into_iter();
    let positions: HashSet<tic_tac_toe::Game> = levels.flat_map(HashMap::into_keys).collect();
    assert_eq!(positions.len(), 5478);
}

#[test]
fn connect_four_moves_and_positions() {
    let levels = levels(connect_four::Game::default(), 8).into_iter().skip(1);
    let (sequences, positions): (Vec<_>, Vec<_>) =
        levels.map(|level| (level.values().sum::<u64>(), level.len())).unzip();
    assert_eq!(sequences, [7, 49, 343, 2401, 16_807, 117_649, 823_536, 5_673_234]);
    assert_eq!(positions, [7, 49, 238, 1120, 4263, 16_422, 54_859, 184_275]);
}

#[test]
fn connect_four_length() {
    expect_mean(&simulate(&connect_four::Game::default(), 20_000).1, 21.31);
}

#[test]
fn pig_wins_and_length() {
    for (goal, first_wins, mean_decisions) in [
        (20, 0.530_814_789_251_806, 21.277_318_705_342_11),
        (100, 0.512_658_153_511_211_7, 120.901_873_053_523_25),
    ] {
        let (wins, decisions) = simulate(&pig::Game::new(pig::Options { goal }), 200_000);
        expect_mean(&wins, first_wins);
        expect_mean(&decisions, mean_decisions);
    }
}

#[test]
fn kuhn_poker_results() {
    let tree = Tree::of(kuhn_poker::Game::default(), by_score);
    tree.expect(30, "9/4", "1/8", "-2: 3/16, -1: 1/4, 1: 3/8, 2: 3/16");
}

#[test]
fn leduc_poker_results() {
    let results = "-13: 1/160, -11: 1/80, -9: 17/480, -7: 11/240, -5: 11/160, -3: 31/240, \
        -1: 31/240, 0: 5/64, 1: 7/30, 3: 13/120, 5: 11/160, 7: 17/480, 9: 29/960, 11: 1/80, \
        13: 1/160";
    Tree::of(leduc_poker::Game::default(), by_score).expect(5520, "65/16", "-5/64", results);
}

#[test]
fn goofspiel_results() {
    let tree = Tree::of(goofspiel::Game::new(goofspiel::Options { size: 4 }), by_winner);
    tree.expect(13_824, "6", "0", "-1: 29/72, 0: 7/36, 1: 29/72");
}
