//! What a game at a real table needs: to take chance one statement at a time, and to be corrected.

use playsheet_ir::{Value, VarId};
use playsheet_runtime::{Chance, Log};

use crate::execute::Sink;
use crate::{Drawn, Event, Game};

impl<'m> Game<'m> {
    /// Answers the [query](Self::query) from a source of chance, and logs a throw.
    pub fn settle(&mut self, chance: &mut impl Chance<Drawn<'m>>, log: &mut impl Log<Event<'m>>) {
        Sink::with(log, |sink| self.sample(chance, sink));
    }

    /// Stores a value of its type in a cell, which is given by its position in the variable. A
    /// decision that was waiting is offered afresh when the game is next [run](Self::run).
    ///
    /// # Panics
    /// If no function writes the variable, or the program has memos, which would be out of date.
    pub fn correct(&mut self, var: VarId, cell: usize, value: &Value) {
        let machine = self.rules.0;
        assert!(!machine.summary.is_constant(var) && machine.program.memos.is_empty());
        let words = machine.layout.encode(&machine.program.vars[var].ty, value);
        let first = machine.vars[var].index() + cell * words.len();
        self.words[first..][..words.len()].copy_from_slice(&words);
        self.reopen();
    }
}
