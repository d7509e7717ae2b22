//! Internal to Playsheet: pages for people to read, as HTML and SVG.
//!
//! It is given names and counts, and gives back text. `page` and `plot` know no subject; `balance`
//! is the report of `playsheet simulate`.

pub mod balance;
pub mod numbers;
mod page;
mod plot;
pub mod statistics;

pub use page::{MARK, document};
