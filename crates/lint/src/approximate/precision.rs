//! How much an approximation keeps apart, and what it may spend.

/// One setting of every trade between precision and time. Each is sound.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Precision {
    /// The most values that a set, a range or a choice is gone through one by one for.
    pub listed: u64,
    /// The most spaces from which paths are followed.
    pub paths: u64,
    /// The most combinations of options that are each played by themselves.
    pub options: u64,
    /// The most combinations of the state's flags and counters that are never merged.
    pub pivots: u64,
    /// The most states that are carried for each of those combinations.
    pub cases: usize,
    /// How many rounds of a loop are kept apart from each other.
    pub rounds: usize,
    /// How often a variable may grow in a loop before it is widened.
    pub patience: u8,
    /// Whether a widened point stops at each place that the rules name, or only at the edges.
    pub places: bool,
    /// How many operations it may take. That bounds its memory too.
    pub fuel: u64,
}

impl Precision {
    /// What is tried first.
    pub(crate) const PLAIN: Precision = Precision {
        listed: 1024,
        paths: 0,
        options: 1,
        pivots: 2,
        cases: 1,
        rounds: 0,
        patience: 1,
        places: false,
        fuel: 60_000_000,
    };

    /// For a game that is too large for that.
    pub(crate) const ROUGH: Precision =
        Precision { listed: 2, pivots: 1, patience: 0, ..Precision::PLAIN };

    /// For what is still undecided.
    pub(crate) const FINER: [Precision; 3] = {
        let timed = Precision {
            paths: 12,
            options: 12,
            pivots: 8,
            rounds: 24,
            patience: 6,
            places: true,
            fuel: 30_000_000,
            ..Precision::PLAIN
        };
        [
            timed,
            Precision { pivots: 64, cases: 6, patience: 12, ..timed },
            Precision { options: 32, pivots: 256, cases: 32, rounds: 64, patience: 32, ..timed },
        ]
    };

    pub(super) const FUEL_TO_EXPLAIN: u64 = 1_000_000;

    /// The same, with so many times the fuel.
    pub(crate) fn with_effort(self, effort: u64) -> Precision {
        Precision { fuel: self.fuel.saturating_mul(effort), ..self }
    }
}
