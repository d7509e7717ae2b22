//! What the outcomes of a whole game add up to.

use playsheet_ir::Program;
use playsheet_odds::Outcome;

use super::answer::{Found, Mean, sum};
use super::figures::Figure;
use super::words::amount_of;

/// One figure about a whole game.
pub(super) struct Total {
    /// What JSON calls it.
    pub(super) key: &'static str,
    /// Whose it is, if each side has one.
    pub(super) side: Option<String>,
    pub(super) figure: Figure,
}

/// The means that people read, and the totals that programs do.
pub(super) fn summary(program: &Program, found: &Found) -> (Vec<Mean>, Vec<Total>) {
    let (mut means, mut totals) = (Vec::new(), Vec::new());
    let mut note = |key, side: Option<&String>, figure| {
        totals.push(Total { key, side: side.cloned(), figure });
    };
    let chance = |test: &dyn Fn(&Outcome) -> bool| {
        let chances = found.chances.iter().filter(|(outcome, _)| test(outcome));
        Figure::chance(sum(chances.map(|(_, chance)| chance.clone())), found.samples)
    };
    let ending = |test: &dyn Fn(&[usize]) -> bool| {
        chance(&|outcome| matches!(outcome, Outcome::Ended { winners, .. } if test(winners)))
    };
    for (number, side) in program.domains[program.sides].members.iter().enumerate() {
        let name = &side.about.name;
        note("wins", Some(name), ending(&|winners| winners.contains(&number)));
        if let Some(mean) = mean_score(program, found, number) {
            note("mean_scores", Some(name), mean.figure.clone());
            means.push(Mean { of: format!(" score of {name}"), ..mean });
        }
    }
    note("shared_wins", None, ending(&|winners| winners.len() > 1));
    note("draw", None, ending(&|winners| winners.is_empty()));
    note("faults", None, chance(&|outcome| matches!(outcome, Outcome::Fault(_))));
    note("endless", None, chance(&|outcome| *outcome == Outcome::Endless));
    if let Some(figure) = found.mean_decisions.clone() {
        note("mean_decisions", None, figure.clone());
        means.push(Mean { of: " decisions".into(), figure, unit: "", partial: false });
    }
    (means, totals)
}

/// Over the games that end without a fault, if there are any and a score is kept.
fn mean_score(program: &Program, found: &Found, side: usize) -> Option<Mean> {
    let ty = &program.vars[program.score?].ty;
    let scores = found.chances.iter().filter_map(|(outcome, chance)| {
        let Outcome::Ended { scores, .. } = outcome else { return None };
        Some((amount_of(program, ty, &scores[side])?, chance))
    });
    Mean::new(scores.collect(), found.samples, "")
}
