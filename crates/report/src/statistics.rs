//! How far counts over a sample of games can be trusted.
//!
//! The intervals must hold for rare results and for few games, so they are score intervals, which
//! never leave the possible range. The same counts must give the same digits on every platform, so
//! the one function that is not plain arithmetic comes from `libm`.

/// The standard deviations either side of the mean that hold 95% of a normal distribution.
const Z: f64 = 1.959_963_984_540_054;

/// A figure from a sample, with its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// What the sample shows.
    pub value: f64,
    /// The least that the truth is likely to be.
    pub low: f64,
    /// The most that the truth is likely to be.
    pub high: f64,
}

/// The share of `games` that `count` is, with Wilson's interval.
pub fn share(count: u64, games: u64) -> Estimate {
    if games == 0 {
        return Estimate { value: 0.0, low: 0.0, high: 1.0 };
    }
    let (k, n) = (count as f64, games as f64);
    let centre = (k + Z * Z / 2.0) / (n + Z * Z);
    let reach = Z * (k * (n - k) / n + Z * Z / 4.0).sqrt() / (n + Z * Z);
    Estimate {
        value: k / n,
        // Rounding would leave these a hair from the ends.
        low: if count == 0 { 0.0 } else { centre - reach },
        high: if count == games { 1.0 } else { centre + reach },
    }
}

/// How often something happened in pairs of games that were played from one seed, before and
/// after a change. Only the pairs that differ tell the two apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paired {
    /// All the pairs.
    pub pairs: u64,
    /// Those in which it happened only after the change.
    pub gained: u64,
    /// Those in which it happened only before.
    pub lost: u64,
}

impl Paired {
    /// McNemar's test: how often luck alone would make a change at least this large.
    pub fn p_value(self) -> f64 {
        libm::erfc(self.score(0.0).abs() / std::f64::consts::SQRT_2)
    }

    /// The change in its share of the games, with Tango's interval, which leaves out zero exactly
    /// when [`Paired::p_value`] is below 0.05.
    pub fn change(self) -> Estimate {
        if self.pairs == 0 {
            return Estimate { value: 0.0, low: -1.0, high: 1.0 };
        }
        let value = (self.gained as f64 - self.lost as f64) / self.pairs as f64;
        let limit = |mut beyond: f64| {
            let mut within = value;
            for _ in 0..64 {
                let middle = within.midpoint(beyond);
                *(if self.score(middle).abs() <= Z { &mut within } else { &mut beyond }) = middle;
            }
            within
        };
        Estimate { value, low: limit(-1.0), high: limit(1.0) }
    }

    /// How many standard errors the sample lies from a true change of `change`.
    fn score(self, change: f64) -> f64 {
        let (n, gained, lost) = (self.pairs as f64, self.gained as f64, self.lost as f64);
        let excess = gained - lost - n * change;
        if excess == 0.0 {
            return 0.0;
        }
        // The likeliest share of lost pairs, given that change, is the root of a quadratic.
        let linear = (2.0 * n - gained + lost) * change - gained - lost;
        let constant = -lost * change * (1.0 - change);
        let root = (linear * linear - 8.0 * n * constant).max(0.0).sqrt();
        let likeliest = (root - linear) / (4.0 * n);
        excess / (n * (2.0 * likeliest + change * (1.0 - change))).max(0.0).sqrt()
    }
}

/// Whether a change is more than noise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// Luck could well have made it.
    Noise,
    /// It would stand out alone, but one of so many figures may do so by luck.
    Borderline,
    /// It stands out, even allowing for all the figures that were compared.
    Clear,
}

impl Evidence {
    /// Judges one of so many `tests`, by Bonferroni's rule.
    pub fn of(p_value: f64, tests: usize) -> Self {
        const LEVEL: f64 = 0.05;
        if p_value * (tests.max(1) as f64) < LEVEL {
            Self::Clear
        } else if p_value < LEVEL {
            Self::Borderline
        } else {
            Self::Noise
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_limits(estimate: Estimate, expected: &str, digits: usize) {
        assert_eq!(format!("{:.digits$} {:.digits$}", estimate.low, estimate.high), expected);
    }

    /// Newcombe, "Two-sided confidence intervals for the single proportion" (1998), method 3.
    #[test]
    fn shares_have_wilsons_published_intervals() {
        assert_limits(share(81, 263), "0.2553 0.3662", 4);
        assert_limits(share(15, 148), "0.0624 0.1605", 4);
        assert_limits(share(0, 20), "0.0000 0.1611", 4);
        assert_limits(share(1, 29), "0.0061 0.1718", 4);
        assert_limits(share(20, 20), "0.8389 1.0000", 4);
    }

    /// Fagerland, Lydersen and Laake, "Recommended tests and confidence intervals for paired
    /// binomial proportions" (2014): 21 children, before and after a transplant.
    #[test]
    fn pairs_have_the_published_test_and_interval() {
        let paired = Paired { pairs: 21, gained: 1, lost: 7 };
        assert_eq!(format!("{:.4}", paired.p_value()), "0.0339");
        assert_limits(paired.change(), "-0.517 -0.026", 3);
    }

    /// With no pair that differs, the score is `sqrt(n d / (1 - d))`, so `d = z² / (n + z²)`.
    #[test]
    fn pairs_that_all_agree_still_leave_room_for_a_change() {
        let paired = Paired { pairs: 100, gained: 0, lost: 0 };
        assert_eq!(paired.p_value(), 1.0);
        assert_limits(paired.change(), "-0.0370 0.0370", 4);
    }

    #[test]
    fn the_interval_and_the_test_agree() {
        for gained in 0..=30 {
            for lost in 0..=30 - gained {
                let paired = Paired { pairs: 30, gained, lost };
                let Estimate { value, low, high } = paired.change();
                assert!(-1.0 <= low && low <= value && value <= high && high <= 1.0, "{paired:?}");
                assert_eq!(low > 0.0 || high < 0.0, paired.p_value() < 0.05, "{paired:?}");
            }
        }
    }

    #[test]
    fn many_tests_ask_for_more_evidence() {
        assert_eq!(Evidence::of(0.02, 2), Evidence::Clear);
        assert_eq!(Evidence::of(0.02, 3), Evidence::Borderline);
        assert_eq!(Evidence::of(0.06, 1), Evidence::Noise);
    }
}
