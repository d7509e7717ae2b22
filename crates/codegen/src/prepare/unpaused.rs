//! Copies of the functions that can pause, which make each decision at random and go straight on.
//!
//! Pausing costs a return through every caller and a jump back in, which is most of the time that a
//! small game takes. A copy is an ordinary function, with ordinary loops.

use std::collections::{BTreeMap, HashMap};

use playsheet_ir::{Ask, FunctionId, Program, StmtKind, Summary, walk_stmts, walk_stmts_mut};

/// Adds the copies for a game that begins with `play`, and gives the original of each.
pub(super) fn add_copies(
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

/// How many asks come before each in its function, which is the same in a copy.
pub(crate) fn ask_positions(program: &Program) -> HashMap<*const Ask, usize> {
    let mut positions = HashMap::new();
    for function in program.functions.values() {
        let first = positions.len();
        walk_stmts(&function.body, &mut |stmt| {
            if let StmtKind::Ask(ask) = &stmt.kind {
                positions.insert(std::ptr::from_ref(&**ask), positions.len() - first);
            }
        });
    }
    positions
}
