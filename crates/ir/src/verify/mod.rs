//! Checks the invariants that the back ends rely on.
//!
//! A failure is a bug in whatever made the program, never the writer's mistake, so the first one
//! found is reported in the terms of the text dump. Promises about the values that a run produces
//! (that a sum stays in its bounds, that a divisor is not 0) cannot be read from the text, and are
//! left to the tests that play games.
//!
//! The declarations are checked first, then each function in one walk that tracks its scopes.

/// Fails with a message unless a condition holds.
macro_rules! ensure {
    ($holds:expr, $($message:tt)+) => {
        match $holds {
            true => {}
            false => return Err(format!($($message)+)),
        }
    };
}

mod example;
mod expr;
mod op;
mod pattern;
mod program;
mod scope;
mod stmt;
#[cfg(test)]
mod tests;
mod types;

use crate::{Program, Summary};

/// What is wrong, if anything.
type Verdict<T = ()> = Result<T, String>;

/// Checks that a program is well formed, or says what is first found wrong with it.
pub fn verify(program: &Program) -> Result<(), String> {
    program::no_recursion(program)?;
    let verifier = Verifier { program, summary: Summary::new(program) };
    verifier.declarations()?;
    for id in program.functions.ids() {
        verifier.function(id).within(|| program.function_name(id))?;
    }
    verifier.entries()?;
    for example in &program.examples {
        verifier.example(example).within(|| format!("example {:?}", example.title))?;
    }
    Ok(())
}

/// A program that has no recursion, and what its functions can do.
struct Verifier<'a> {
    program: &'a Program,
    summary: Summary,
}

/// Says where a failure was found.
trait Within {
    fn within(self, place: impl FnOnce() -> String) -> Self;
}

impl<T> Within for Verdict<T> {
    fn within(self, place: impl FnOnce() -> String) -> Self {
        self.map_err(|message| format!("{message}\n  in {}", place()))
    }
}
