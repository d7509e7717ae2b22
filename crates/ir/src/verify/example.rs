//! The scripts of examples.

use super::{Verdict, Verifier};
use crate::{Example, ExampleLine, FunctionId, Probability, ScriptedChoice, Type, Value, VarRole};

impl Verifier<'_> {
    pub(super) fn example(&self, example: &Example) -> Verdict {
        for (var, value) in &example.options {
            let var = &self.program.vars[*var];
            ensure!(var.role == VarRole::Option, "{} is not an option", var.about.name);
            self.value(value, &var.ty)?;
        }
        example.lines.iter().try_for_each(|(line, _)| self.line(line))
    }

    fn line(&self, line: &ExampleLine) -> Verdict {
        let side =
            |side: &i64| self.value(&Value::Scalar(*side), &Type::Member(self.program.sides));
        match line {
            ExampleLine::Run(function) => self.callable(*function, &[], None).map(drop),
            ExampleLine::NextRoll(face) => self.value(&Value::Scalar(face.value), &face.ty),
            ExampleLine::NextPick(ty, value) => self.value(&Value::Scalar(*value), ty),
            ExampleLine::Choose(choice) | ExampleLine::ExpectLegal(choice, _) => {
                self.chosen(choice)
            }
            ExampleLine::Expect { condition, shown } => {
                self.accepts(&Type::Flag, self.scripted(*condition)?)?;
                shown.iter().try_for_each(|(_, part)| self.scripted(*part).map(drop))
            }
            ExampleLine::ExpectChance(claim) => {
                claim.sides.iter().try_for_each(|(side, _)| match side {
                    Probability::Of(condition) => {
                        self.accepts(&Type::Flag, self.scripted(*condition)?)
                    }
                    Probability::Written(..) => Ok(()),
                })
            }
            ExampleLine::ExpectAsked(asked) => side(asked),
            ExampleLine::ExpectWinners(winners) => winners.iter().try_for_each(side),
            ExampleLine::Play(_) | ExampleLine::ExpectFault => Ok(()),
        }
    }

    /// An argument may lie outside its field's bounds: a script can expect it to be illegal.
    fn chosen(&self, chosen: &ScriptedChoice) -> Verdict {
        let choice = &self.program.choices[chosen.choice];
        let mut suits = chosen.args.len() == choice.fields.len();
        for (arg, field) in chosen.args.iter().zip(&choice.fields) {
            suits &= super::types::alike(self.scripted(*arg)?, &field.ty);
        }
        ensure!(suits, "the arguments do not suit {}", choice.about.name);
        Ok(())
    }

    /// The type of the value that a function without parameters gives a script.
    fn scripted(&self, id: FunctionId) -> Verdict<&Type> {
        self.callable(id, &[], None)?;
        let result = self.program.functions[id].result.as_ref();
        result.ok_or_else(|| format!("{} has no result", self.program.function_name(id)))
    }
}
