//! Sets of values, and what each operation makes of them.
//!
//! A [`Values`] may hold values that cannot occur, but never lacks one that can.

mod arithmetic;
mod bag;
mod geometry;
mod ints;
mod types;
mod values;

pub(crate) use arithmetic::{arithmetic, narrow};
pub(crate) use bag::Bag;
pub(crate) use geometry::Area;
pub(crate) use ints::Ints;
pub(crate) use types::Types;
pub(crate) use values::Values;
