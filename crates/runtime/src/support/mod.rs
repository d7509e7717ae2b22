//! What only engines need. It may change in any release.
//!
//! Each thing here has one definition, in a shape that suits both an engine whose sizes are
//! constants and one that learns them as it runs. That is why the two play the same game.

mod arithmetic;
mod bits;
mod cells;
mod census;
mod copies;
mod geometry;
mod grid;
mod lattice;
mod memo;
mod menu;
#[cfg(feature = "alloc")]
pub mod naming;
pub mod parse;
mod paths;
mod pausing;
mod planes;
#[cfg(feature = "alloc")]
pub mod query;
mod reading;
mod sampling;
#[cfg(feature = "sources")]
mod sources;
pub mod story;
pub mod text;
mod typed;

pub use arithmetic::{divide_down, divide_nearest, divide_up, remainder};
pub use bits::{BitString, Bits};
pub use cells::Cells;
pub use census::{CardVisitor, Census, Note, PieceVisitor};
pub use copies::Copies;
pub use geometry::{Field, Separation};
pub use grid::Grid;
pub use lattice::Lattice;
pub use memo::Memo;
pub use menu::{Menu, choose, either, offer, only_if, sieve};
pub use paths::{links, reach};
pub use pausing::{Counts, Pausing, Progress, Stop};
pub use planes::Planes;
pub use reading::{Comparison, Keep, Reading, Success};
pub use sampling::{Throw, pick, pick_from, umpire, uniform};
#[cfg(feature = "sources")]
pub use sources::SOURCES;
pub use typed::{
    Tell, checked, holds_number, if_logged, links_between, reachable, try_reachable, within,
};

pub use crate::member::Universe;
