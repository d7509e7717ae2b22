//! What dice can read.

use playsheet_ir::{Op, Range, Reading, Roll, Success};

use super::domain::{Ints, Values, arithmetic, narrow};
use super::{Approximation, State};

/// The most dice whose sums are worked out with their gaps.
const MOST_DICE: i64 = 8;

impl Approximation<'_> {
    pub(super) fn roll(&mut self, roll: &Roll, state: &mut State) -> Values {
        let mut kept = self.eval(&roll.count, state).ints();
        if let Some(keep) = &roll.keep {
            kept = arithmetic(Op::Min, &kept, &self.eval(&keep.count, state).ints());
        }
        if kept.is_empty() {
            return Values::Never;
        }
        self.charge((roll.die.faces.len() as u64).saturating_mul(1 + u64::from(roll.explosions)));
        let die = one_die(roll);
        let values = match &roll.reading {
            Reading::Total => totals(&die, &kept).into(),
            Reading::Pool => Values::list(die.into(), kept.hull()),
            Reading::Successes(success) => self.successes(success, &die, kept.hull(), state),
        };
        let declared = &self.program.functions[self.frame.function].locals[roll.into].ty;
        values.meet(&self.types.any(declared))
    }

    fn successes(
        &mut self,
        success: &Success,
        die: &Ints,
        kept: Range,
        state: &mut State,
    ) -> Values {
        let [modifier, target] =
            [&success.modifier, &success.target].map(|it| self.eval(it, state).ints());
        if modifier.is_empty() || target.is_empty() {
            return Values::Never;
        }
        let modified = arithmetic(Op::Add, die, &modifier);
        let can = |natural: Option<i64>, comparison| {
            natural.is_some() || !narrow(&modified, comparison, &target).is_empty()
        };
        let least = if can(success.never, success.comparison.opposite()) { 0 } else { kept.min };
        Ints::between(least, if can(success.always, success.comparison) { kept.max } else { 0 })
            .into()
    }
}

/// What one die can come to, with its explosions.
fn one_die(roll: &Roll) -> Ints {
    let faces: Ints = roll.die.faces.iter().copied().collect();
    let exploding = faces.meet(&roll.explode.iter().copied().collect());
    let plain = faces.outside(exploding.ranges());
    let explosions = if exploding.is_empty() { 0 } else { roll.explosions };
    (0..explosions).fold(faces, |later, _| plain.join(&arithmetic(Op::Add, &exploding, &later)))
}

fn totals(die: &Ints, dice: &Ints) -> Ints {
    let most = dice.hull().max;
    if most > MOST_DICE {
        let [die, dice] = [die, dice].map(|it| Ints::within(it.hull()));
        return Ints::within(arithmetic(Op::Multiply, &die, &dice).hull());
    }
    let sums =
        std::iter::successors(Some(Ints::only(0)), |sum| Some(arithmetic(Op::Add, sum, die)));
    let wanted = (0..=most).zip(sums).filter(|(count, _)| dice.contains(*count));
    wanted.fold(Ints::default(), |all, (_, sum)| all.join(&sum))
}
