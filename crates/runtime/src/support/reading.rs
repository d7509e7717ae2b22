//! What is made of the dice of a throw.

/// Which dice of a throw count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Keep {
    /// Every one.
    All,
    /// So many of the highest.
    Highest(u32),
    /// So many of the lowest.
    Lowest(u32),
}

/// What is made of the dice that count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Reading {
    /// Their sum.
    Total,
    /// A list of them, highest first.
    Pool,
    /// How many succeed.
    Successes(Success),
}

/// When one die succeeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Success {
    /// Added to the die before it is compared.
    pub modifier: i64,
    /// How it is compared.
    pub comparison: Comparison,
    /// What it is compared with.
    pub target: i64,
    /// A natural value that succeeds whatever the rest says.
    pub always: Option<i64>,
    /// A natural value that fails whatever the rest says.
    pub never: Option<i64>,
}

impl Success {
    /// A plain comparison with a target.
    #[inline]
    pub const fn new(comparison: Comparison, target: i64) -> Self {
        Self { modifier: 0, comparison, target, always: None, never: None }
    }

    /// Whether a die that shows this succeeds.
    #[inline]
    pub fn is_met_by(&self, natural: i64) -> bool {
        let compared = self.comparison.holds(natural + self.modifier, self.target);
        self.always == Some(natural) || (compared && self.never != Some(natural))
    }
}

/// How a die is compared with its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Comparison {
    /// `is`
    Equal,
    /// `is not`
    NotEqual,
    /// `<`
    Less,
    /// `<=`
    AtMost,
    /// `>`
    Greater,
    /// `>=`
    AtLeast,
}

impl Comparison {
    /// Whether it holds between a value and a target.
    #[inline]
    pub const fn holds(self, value: i64, target: i64) -> bool {
        match self {
            Self::Equal => value == target,
            Self::NotEqual => value != target,
            Self::Less => value < target,
            Self::AtMost => value <= target,
            Self::Greater => value > target,
            Self::AtLeast => value >= target,
        }
    }
}
