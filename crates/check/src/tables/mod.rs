//! Tables that are looked up, `results`, and the kinds of value that charts use.
//!
//! Both forms of table go the same way. `keys` turns each key cell into ranges on an `axis`,
//! `coverage` proves with a `sweep` that every key has one row, and `arms` makes the `Match`.

mod arms;
mod axis;
mod cells;
mod coverage;
mod keys;
mod kinds;
mod lookup;
mod odds;
mod results;
mod sweep;

use playsheet_ir::RecordId;
use rustc_hash::FxHashMap;

/// The most cells in a table.
const MAX_CELLS: u64 = 20_000;

/// What the checker remembers for tables.
#[derive(Default)]
pub(crate) struct Tables {
    /// The kinds whose members hold values, once the types of those values are known.
    kinds: FxHashMap<RecordId, kinds::Kind>,
    /// How many bytes of text have been lowered again, for rows that need several arms.
    copied: u64,
}
