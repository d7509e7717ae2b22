//! Copies of the functions that can pause, which make each decision at random and go straight on.
//!
//! Pausing costs a return through every caller and a jump back in, which is most of the time that a
//! small game takes. A copy is an ordinary function, with ordinary loops.

use std::collections::BTreeMap;

use playsheet_ir::{Ask, FunctionId, Program, StmtKind, Summary, walk_stmts, walk_stmts_mut};

/// Adds the copies for a game that begins with `play`, and gives the original of each.
pub(crate) fn add_copies(
    program: &mut Program,
    play: FunctionId,
) -> BTreeMap<FunctionId, FunctionId> {
    let (summary, mut copies) = (Summary::new(program), BTreeMap::new());
    for id in program.callees_first([play]) {
        let effects = summary.of_function(id);
        if effects.asks || effects.steps || id == play {
            let mut copy = program.functions[id].clone();
            copy.about.name += " at random";
            walk_stmts_mut(&mut copy.body, &mut |stmt| {
                if let StmtKind::Call { function, .. } = &mut stmt.kind {
                    *function = copies.get(function).copied().unwrap_or(*function);
                }
            });
            copies.insert(id, program.functions.push(copy));
        }
    }
    copies.into_iter().map(|(original, copy)| (copy, original)).collect()
}

/// How many asks come before one in its function, which is the same in a copy.
pub(crate) fn position(program: &Program, function: FunctionId, ask: &Ask) -> usize {
    let mut asks = Vec::new();
    walk_stmts(&program.functions[function].body, &mut |stmt| {
        if let StmtKind::Ask(other) = &stmt.kind {
            asks.push(std::ptr::eq(&**other, ask));
        }
    });
    asks.into_iter().position(|is_it| is_it).expect("the ask is in the function")
}
