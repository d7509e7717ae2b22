//! Times the interpreter's random playouts: takes a manner, some seconds and a ruleset.

mod playouts;

use playsheet::internal::with_deep_stack;
use playsheet_interp::Machine;
use playsheet_optimise::optimise;
use playsheet_tests::load_sound;

fn main() {
    let arguments: Vec<_> = std::env::args().collect();
    with_deep_stack(|| {
        let program = load_sound(arguments[3].as_ref()).program.expect("the ruleset is sound");
        playouts::time(&Machine::new(optimise(program)).game(&[]), &arguments[1], &arguments[2]);
    });
}
