//! What only engines need. It may change in any release.
//!
//! Each thing here has one definition, in a shape that suits both an engine whose sizes are
//! constants and one that learns them as it runs. That is why the two play the same game.

mod arithmetic;
mod bits;
mod copies;
mod geometry;
mod grid;
mod lattice;
mod paths;
mod sampling;
#[cfg(feature = "sources")]
mod sources;
pub mod story;
pub mod text;

pub use arithmetic::{divide_down, divide_nearest, divide_up, remainder};
pub use bits::{BitString, Bits};
pub use copies::Copies;
pub use geometry::Field;
pub use grid::Grid;
pub use lattice::Lattice;
pub use paths::{links, reach};
pub use sampling::{Throw, pick, pick_from, umpire, uniform};
#[cfg(feature = "sources")]
pub use sources::SOURCES;

pub use crate::member::Universe;
