//! What a run is asked to do. With the rules and their options, it settles every figure.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

/// Which games to play, who plays them, and what to count.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Plan {
    /// The run's seed. A game's dice follow from it and from the game's number.
    pub seed: u64,
    /// The numbers of the games.
    pub games: Range<u64>,
    /// Who plays each side, by its number. A side that has no entry plays at random.
    pub bots: Vec<BotKind>,
    /// Whether to gather [`Details`](crate::Details), which takes longer. The games are the same.
    pub detailed: bool,
    /// Whether to keep each game's [`Ending`]. They take memory, so a caller that compares two long
    /// runs plays them in blocks, and merges the tallies.
    pub endings: bool,
}

impl Plan {
    /// These games, with every choice made at random and no details.
    pub fn random(seed: u64, games: Range<u64>) -> Self {
        Self { seed, games, ..Self::default() }
    }
}

/// How a side makes its choices. It is written `random`, `mcts` or `mcts:N`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum BotKind {
    /// Every legal action is as likely as the others.
    #[default]
    Random,
    /// Tree search, with so many iterations for each decision.
    Mcts(u32),
}

const USUAL_ITERATIONS: u32 = 1000;
/// Each iteration adds to a tree, which must fit in memory once for each thread.
const MOST_ITERATIONS: u32 = 1_000_000;

impl FromStr for BotKind {
    /// What to write instead.
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match (text, text.strip_prefix("mcts:")) {
            ("random", _) => Ok(Self::Random),
            ("mcts", _) => Ok(Self::Mcts(USUAL_ITERATIONS)),
            (_, Some(count)) => match count.parse() {
                Ok(count @ 1..=MOST_ITERATIONS) => Ok(Self::Mcts(count)),
                _ => Err("after `mcts:` write a number of iterations from 1 to 1000000"),
            },
            (_, None) => Err("write `random`, `mcts`, or `mcts:N` for N iterations a decision"),
        }
    }
}

impl fmt::Display for BotKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Random => f.write_str("random"),
            Self::Mcts(iterations) => write!(f, "mcts:{iterations}"),
        }
    }
}

/// How one game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// These sides won: bit `n` is side number `n`.
    Won(u32),
    /// Nobody won.
    Draw,
    /// The game ran out of budget.
    Unfinished,
    /// A fault ended it.
    Fault,
}

impl Ending {
    /// Whether the side with this number won, alone or with others.
    pub fn is_won_by(self, side: usize) -> bool {
        matches!(self, Self::Won(sides) if side < 32 && sides >> side & 1 == 1)
    }
}
