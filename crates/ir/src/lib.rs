//! Internal to Playsheet: the typed program that every back end reads.
//!
//! The IR is much smaller than the language. Triggers, phases, card tables, charts, piles, delays
//! and simultaneous play are lowered to ordinary functions over ordinary variables, so that each
//! has its meaning written once and no back end can get it wrong alone. What is left is:
//!
//! - [`Type`]: finite values. Every scalar is a whole number with known bounds.
//! - [`Expr`]: reads the state and may fault, but never writes, rolls or asks.
//! - [`Stmt`]: structured control flow and every effect.
//! - [`Function`]: never recursive, so each local can have one fixed home.

mod build;
mod calls;
mod census;
mod copy;
mod domain;
mod dump;
mod effects;
mod example;
mod expr;
mod flow;
mod id;
mod landmark;
mod liveness;
mod program;
mod query;
mod roll;
mod shape;
pub mod sheet;
mod stmt;
mod ty;
mod value;
mod vars;
mod verify;
mod walk;

pub use domain::*;
pub use effects::*;
pub use example::*;
pub use expr::*;
pub use flow::runs_on;
pub use id::*;
pub use landmark::*;
pub use liveness::Liveness;
pub use playsheet_source::Span;
pub use program::*;
pub use query::any_stmt;
pub use roll::*;
pub use stmt::*;
pub use ty::*;
pub use value::*;
pub use vars::Vars;
pub use verify::verify;
pub use walk::*;
