//! A game as many small facts, so that a search can tell when one is true for the first time.

use playsheet_ir::{Id, Type};
use playsheet_runtime::support::BitString;

use crate::layout::unpack;
use crate::{Game, Machine};

/// Points are told apart to a part of the field this fine, or to 2cm if there is no field.
const SQUARES_ACROSS: i64 = 32;
const SQUARE: i64 = 20_000;

/// Tells what is true of each game that was not true of the one before.
#[derive(Debug)]
pub struct Facts {
    last: Vec<u64>,
    /// For each word of the variables, the number of its variable and how it is read.
    words: Vec<(usize, Grain)>,
    square: i64,
    /// For each variable: the sum of its numbers, or how many things its sets hold.
    totals: Vec<i64>,
}

#[derive(Clone, Copy, Debug)]
enum Grain {
    Whole,
    /// One of several numbers, whose sum may mean something.
    Term,
    Bits,
    Point,
}

impl Facts {
    /// For the games of a machine.
    pub fn new(machine: &Machine) -> Self {
        let program = &machine.program;
        let mut words = Vec::with_capacity(machine.frames);
        for (id, var) in program.vars.iter() {
            if machine.vars[id].index() < machine.frames {
                let grain = match var.ty.required() {
                    Type::Set(_) => Grain::Bits,
                    Type::Point => Grain::Point,
                    Type::Number { .. } if !var.indices.is_empty() && var.ty.range().is_some() => {
                        Grain::Term
                    }
                    _ => Grain::Whole,
                };
                let count = u64::from(machine.layout.width(&var.ty)) * program.cell_count(id);
                words.extend(std::iter::repeat_n((id.index(), grain), count as usize));
            }
        }
        let square = program.field.map_or(SQUARE, |(x, y)| (x.max(y) / SQUARES_ACROSS).max(1));
        Facts { last: Vec::new(), words, square, totals: vec![0; program.vars.len()] }
    }

    /// For each variable of the last game: the sum of its cells if they are numbers, how much they
    /// hold if they are sets, and otherwise 0.
    pub fn totals(&self) -> &[i64] {
        &self.totals
    }

    /// Calls `each` with the number of a variable (none for a local), a number for a part of it,
    /// and a number for what that part now holds.
    pub fn changed(&mut self, game: &Game<'_>, mut each: impl FnMut(Option<usize>, usize, i64)) {
        self.last.resize(game.words.len(), 0);
        for (part, (last, &word)) in self.last.iter_mut().zip(&game.words).enumerate() {
            let old = std::mem::replace(last, word);
            let mut flipped = old ^ word;
            if flipped == 0 {
                continue;
            }
            match self.words.get(part) {
                None => each(None, part, word as i64),
                Some(&(var, Grain::Whole)) => each(Some(var), part, word as i64),
                Some(&(var, Grain::Term)) => {
                    self.totals[var] = self.totals[var].wrapping_add(word.wrapping_sub(old) as i64);
                    each(Some(var), part, word as i64);
                }
                Some(&(var, Grain::Point)) => {
                    let (x, y) = unpack(word as i64).micrometres();
                    each(Some(var), part, ((x / self.square) << 32) + y / self.square);
                }
                Some(&(var, Grain::Bits)) => {
                    self.totals[var] += i64::from(word.count_ones()) - i64::from(old.count_ones());
                    while let Some(bit) = flipped.take_first() {
                        each(Some(var), part, (2 * bit as u64 + (word >> bit & 1)) as i64);
                    }
                }
            }
        }
    }
}
