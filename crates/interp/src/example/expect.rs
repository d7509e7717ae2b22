//! The `expect` lines.

use playsheet_ir::{FunctionId, ScriptedChoice, Span, Value};
use playsheet_runtime::{Game as _, Outcome, Set, Turn};

use super::{Checked, Runner, failure};
use crate::{Side, show};

impl Runner<'_, '_> {
    pub(super) fn expect(
        &mut self,
        condition: FunctionId,
        shown: &[(Span, FunctionId)],
    ) -> Checked {
        if self.evaluate(condition)? == Value::Scalar(1) {
            return Ok(());
        }
        let program = &self.machine.program;
        let mut parts = Vec::new();
        for &(span, part) in shown {
            // To work out again a part that rolls would not show what it was.
            if let Some(ty) = &program.functions[part].result
                && self.machine.summary.of_function(part).is_pure()
                && let Ok(value) = self.evaluate(part)
            {
                let text =
                    program.sources.text(span).split_whitespace().collect::<Vec<_>>().join(" ");
                let part = format!("`{text}` is {}", show(program, ty, &value));
                if !parts.contains(&part) {
                    parts.push(part);
                }
            }
        }
        let message = match parts.join(", and ") {
            actual if actual.is_empty() => "this does not hold".to_owned(),
            actual => format!("this does not hold: {actual}"),
        };
        let help = match self.game.turn() {
            Some(Turn::Decide(_)) => {
                format!("{}; if that comes first, {}", self.situation(), self.how_to_choose())
            }
            Some(Turn::Over(_)) | None => {
                "if the rules are right, change what is expected; if not, mend the rules".to_owned()
            }
        };
        Err(failure(self.line, message).help(help))
    }

    pub(super) fn expect_legal(&mut self, choice: &ScriptedChoice, expected: bool) -> Checked {
        let action = self.action(choice)?;
        if self.game.waiting().is_none() {
            let message =
                format!("there is no decision to look for `{action}` in: {}", self.situation());
            return Err(failure(self.line, message).help(REACH_A_DECISION));
        }
        match (self.game.clone().apply(action.clone()).is_ok(), expected) {
            (false, true) => Err(self.illegal(self.line, &action)),
            (true, false) => Err(self
                .at_decision(self.line, format!("`{action}` can be chosen"))
                .help("to forbid it, narrow its `from` or give it an `if`; or else write `expect can choose`")),
            (true, true) | (false, false) => Ok(()),
        }
    }

    pub(super) fn expect_asked(&self, side: i64) -> Checked {
        let side = Side::new(side);
        let help = match self.game.turn() {
            Some(Turn::Decide(asked)) if asked == side => return Ok(()),
            Some(Turn::Decide(asked)) => {
                format!(
                    "write `expect {} to choose`, or mend the `ask`",
                    self.game.side_name(asked)
                )
            }
            Some(Turn::Over(_)) | None => REACH_A_DECISION.to_owned(),
        };
        let name = self.game.side_name(side);
        let message = format!("it is not for {name} to choose: {}", self.situation());
        Err(self.at_decision(self.line, message).help(help))
    }

    pub(super) fn expect_winners(&self, sides: &[i64]) -> Checked {
        let winners: Set<Side> = sides.iter().map(|&side| Side::new(side)).collect();
        if self.game.outcome() == Some(Outcome::won_by(winners)) {
            return Ok(());
        }
        self.other_ending("the game does not end like this")
    }

    pub(super) fn expect_fault(&self) -> Checked {
        if let Some(Outcome::Fault(_)) = self.game.outcome() {
            return Ok(());
        }
        self.other_ending("there has been no fault")
    }

    fn other_ending(&self, message: &str) -> Checked {
        let help = match self.game.turn() {
            Some(Turn::Over(_)) => {
                "if the rules are right, expect that ending; if not, mend the rules".into()
            }
            Some(Turn::Decide(_)) => self.how_to_choose(),
            None => "endings are looked at after each step, so add `play 1 step` before this line"
                .into(),
        };
        Err(failure(self.line, format!("{message}: {}", self.situation())).help(help))
    }
}

const REACH_A_DECISION: &str = "put this after the `play 1 step` or the action that asks, and before the `choose` that answers";
