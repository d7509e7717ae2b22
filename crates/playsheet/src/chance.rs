//! Tests an example's `expect chance(…)`, for an interpreter that knows nothing of odds.

use num_traits::ToPrimitive;
use playsheet_interp::Game;
use playsheet_ir::{ChanceClaim, Comparison, FunctionId, Probability, Span, Value};
use playsheet_odds::{BigRational, Limits, Outcome};
use playsheet_source::{Code, Diagnostic};

pub(crate) fn judge(game: &Game<'_>, claim: &ChanceClaim, line: Span) -> Result<(), Diagnostic> {
    let [left, right] = claim.sides.each_ref().map(|(side, span)| match side {
        Probability::Of(condition) => chance_of(game, *condition, *span),
        Probability::Written(above, below) => {
            Ok(format!("{above}/{below}").parse().expect("the checker accepts only fractions"))
        }
    });
    let (left, right) = (left?, right?);
    let holds = match claim.comparison {
        Comparison::Equal => left == right,
        Comparison::NotEqual => left != right,
        Comparison::Less => left < right,
        Comparison::AtMost => left <= right,
        Comparison::Greater => left > right,
        Comparison::AtLeast => left >= right,
    };
    if holds {
        return Ok(());
    }
    let sides = claim.sides.iter().zip([left, right]);
    let found = sides.filter(|((side, _), _)| matches!(side, Probability::Of(_)));
    let found: Vec<_> = found.map(|(_, chance)| shown(&chance)).collect();
    let are = if found.len() == 1 { "chance is" } else { "chances are" };
    let message = format!("this does not hold: the {are} {}", found.join(" and "));
    Err(Diagnostic::error(Code::ExampleFailed, line, message)
        .help("if the rules are right, change what is expected; if not, mend the rules"))
}

/// The chance that a condition holds. It is refused unless the rest is the chance that it does not.
fn chance_of(
    game: &Game<'_>,
    condition: FunctionId,
    span: Span,
) -> Result<BigRational, Diagnostic> {
    let failure = |message: String| Diagnostic::error(Code::ExampleFailed, span, message);
    let odds = playsheet_odds::exact_from(game, condition, &Limits::default()).map_err(|why| {
        failure(format!("this is too large to work out exactly: {why}"))
            .help("ask about a smaller part of it; `playsheet odds --sample` gives an estimate")
    })?;
    let mut holds = BigRational::ZERO;
    for (outcome, chance) in odds.outcomes {
        let instead = match outcome {
            Outcome::Value(Value::Scalar(1)) => {
                holds = chance;
                continue;
            }
            Outcome::Value(_) | Outcome::Changes(_) => continue,
            Outcome::Ended { .. } => "ends the game".to_owned(),
            Outcome::Endless => "never ends".to_owned(),
            Outcome::Fault(fault) => {
                format!("faults, as {}", game.machine().program().faults[fault].message)
            }
        };
        return Err(failure(format!("with a chance of {}, this {instead}", shown(&chance))).help(
            "`chance` needs a yes or a no every time; change the condition, or mend the rules",
        ));
    }
    Ok(holds)
}

fn shown(chance: &BigRational) -> String {
    if chance.is_integer() {
        return chance.to_string();
    }
    format!("{chance} ({:.4})", chance.to_f64().unwrap_or(f64::NAN))
}
