//! Times one question of `dice.rules`, for `cargo xtask bench odds`.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use playsheet_interp::Machine;
use playsheet_ir::Value;
use playsheet_odds::{Limits, Outcome, Subject, exact};
use playsheet_tests::{function, load_sound, root};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [question, runs] = &arguments[..] else { return Err("give a question and runs".into()) };
    let rules = root().join("tests/odds/dice.rules");
    let machine = Machine::new(load_sound(&rules).program.ok_or("no program")?);
    let question = function(machine.program(), question);
    // Nothing is kept from one call to the next.
    let ask = || exact(&machine, &[], Subject::Function(question), &Limits::default());

    for (outcome, chance) in ask()?.outcomes {
        let Outcome::Value(Value::Scalar(value)) = outcome else {
            return Err(format!("{outcome:?} is not a number").into());
        };
        print!("{value}:{chance} ");
    }
    println!();
    for _ in 0..runs.parse()? {
        let start = Instant::now();
        black_box(ask()?);
        print!("{} ", start.elapsed().as_nanos());
    }
    println!();
    Ok(())
}
