//! Internal to Playsheet: the play sheet and the cards, as pages to print.
//!
//! The checker has put the rules into words already, as a `Sheet`; this crate sets them in type.
//! A page runs no script, so whatever depends on the size of some text is decided here, from an
//! estimate that errs on the wide side. Lengths are in millimetres, and colour never carries meaning.

mod areas;
mod cards;
mod counters;
mod field;
mod grid;
mod lines;
mod measure;
mod page;
mod phases;
mod suits;
mod table;
mod terrain;

pub use areas::lay_out;
pub use cards::{Cards, cards};
pub use page::sheet;
pub use terrain::is_way;
