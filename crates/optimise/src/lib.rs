//! Internal to Playsheet: passes that make a program faster to play.
//!
//! A pass keeps the game exactly: the same dice, events, faults and legal actions, in the same
//! order and for the same budget. It keeps every id, so options and logs mean what they did. Its
//! own work and the tables that it adds have fixed limits, and where it is unsure it does nothing.
//!
//! Each file named in `PASSES` is one pass. The other files are what they share.

mod evaluate;
mod hoist;
mod keep;
mod memos;
mod peek;
mod remember;
mod sift;
mod tables;
mod tabulate;
mod terms;
mod vouch;

use playsheet_ir::{Program, verify};

type Pass = fn(&mut Program);

/// `vouch` comes first since the others leave alone what can fault, and those that add memos last,
/// since memos must end the list of variables.
const PASSES: [(&str, Pass); 7] = [
    ("vouch", vouch::vouch),
    ("peek", peek::peek),
    ("hoist", hoist::hoist),
    ("sift", sift::sift),
    ("tabulate", tabulate::tabulate),
    ("remember", remember::remember),
    ("keep", keep::keep),
];

/// The same game, faster. It has no examples, since one may change what the game cannot.
///
/// # Panics
/// In a debug build, if a pass makes a malformed program.
pub fn optimise(mut program: Program) -> Program {
    program.examples.clear();
    for (name, pass) in PASSES {
        pass(&mut program);
        if cfg!(debug_assertions)
            && let Err(flaw) = verify(&program)
        {
            panic!("`{name}` made a malformed program: {flaw}");
        }
    }
    program
}
