//! What changed between two rulesets, and whether it is more than noise.
//!
//! Each ending of each case is one test. The more there are, the likelier that one stands out by
//! luck, so each is judged with their number in mind.

use playsheet_source::list;

use super::{Case, Ending, Study};
use crate::numbers::{games, points_range};
use crate::statistics::{Estimate, Evidence, Paired};

/// How the share of one ending moved, from the other rules to these.
#[derive(Clone, Debug)]
pub struct Change {
    /// Which.
    pub ending: Ending,
    /// The pairs of games that differ in it.
    pub paired: Paired,
    /// By how much.
    pub size: Estimate,
    /// Whether that means anything.
    pub evidence: Evidence,
}

impl Change {
    /// The evidence, in a few words.
    pub fn verdict(&self) -> &'static str {
        match self.evidence {
            Evidence::Noise => "within noise",
            Evidence::Borderline => "borderline",
            Evidence::Clear => "more than noise",
        }
    }
}

impl Case {
    fn tests(&self) -> usize {
        let moved = self.pairs.iter().map(|it| it.1).filter(|it| it.gained + it.lost > 0);
        match moved.collect::<Vec<_>>()[..] {
            // What one side of two gains, the other loses: that is one test, told twice.
            [one, other] if (one.gained, one.lost) == (other.lost, other.gained) => 1,
            ref several => several.len(),
        }
    }
}

impl Study {
    /// The changes of each case, in the [endings](Study::endings) that both rulesets can have.
    pub fn changes(&self) -> Vec<(&Case, Vec<Change>)> {
        let (tests, endings) = (self.cases.iter().map(Case::tests).sum(), self.endings());
        let change = |(ending, paired): &(Ending, Paired)| Change {
            ending: ending.clone(),
            paired: *paired,
            size: paired.change(),
            evidence: Evidence::of(paired.p_value(), tests),
        };
        let changes = |case: &Case| {
            case.pairs.iter().filter(|it| endings.contains(&it.0)).map(change).collect()
        };
        self.cases.iter().map(|case| (case, changes(case))).collect()
    }

    /// Whether the rulesets differ by more than noise, in sentences.
    pub(super) fn comparison(&self) -> Vec<String> {
        let changes = self.changes();
        let all = || changes.iter().flat_map(|(_, changes)| changes);
        let strongest = all().map(|change| change.evidence).max().unwrap_or(Evidence::Noise);
        let is_strongest = |change: &&Change| change.evidence == strongest;
        let found = if self.varied.is_empty() {
            let moves = all().filter(is_strongest).map(|change| self.movement(change));
            format!("With {}, {}.", self.file, list(moves, "and"))
        } else {
            let cases = changes.iter().filter(|it| it.1.iter().any(|it| is_strongest(&it)));
            let cases = cases.map(|(case, _)| case.values.join(" / "));
            format!("It shows when {} is {}.", self.varied.join(" / "), list(cases, "or"))
        };
        let mut sentences = match strongest {
            Evidence::Clear => vec!["The difference is more than noise.".into(), found],
            Evidence::Borderline => vec![
                "The difference may be noise.".into(),
                found,
                "With so many figures compared, luck could do that. More games would tell.".into(),
            ],
            Evidence::Noise if all().all(|it| it.paired.gained + it.paired.lost == 0) => {
                let pairs = self.cases.iter().map(|case| case.run.games()).sum();
                let same = format!("The same seed gave the same result in {}.", games(pairs));
                vec!["There is no difference in who wins.".into(), same]
            }
            Evidence::Noise => {
                let reach = all().map(|it| it.size.high.max(-it.size.low)).fold(0.0, f64::max);
                let reach = reach * 100.0;
                let hidden = format!(
                    "A change of up to {reach:.1} percentage points could still be hiding."
                );
                vec!["The difference is within noise.".into(), hidden]
            }
        };
        let is_paired = |ending: &Ending| self.cases[0].pairs.iter().any(|it| it.0 == *ending);
        let alone = self.endings().into_iter().filter(|ending| !is_paired(ending));
        let alone: Vec<_> = alone.map(|ending| self.short_label(&ending)).collect();
        if !alone.is_empty() {
            let alone = list(alone, "and");
            sentences.push(format!("Not compared, as only one ruleset has the side: {alone}."));
        }
        sentences
    }

    fn movement(&self, change: &Change) -> String {
        let what = match &change.ending {
            Ending::Won(side) => format!("wins for {side}"),
            Ending::Shared => "shared wins".into(),
            Ending::Drawn => "draws".into(),
            Ending::Unfinished => "unfinished games".into(),
            Ending::Fault => "faults".into(),
        };
        let way = if change.size.value > 0.0 { "rise" } else { "fall" };
        let size = change.size.value.abs() * 100.0;
        format!("{what} {way} by {size:.1} points ({})", points_range(change.size))
    }
}
