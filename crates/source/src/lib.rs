//! Internal to Playsheet: source files, spans, and the diagnostics that point into them.

mod code;
mod diagnostic;
mod files;
mod suggest;

pub use code::Code;
pub use diagnostic::{Diagnostic, Label, Severity};
pub use files::{File, FileId, Sources, Span};
pub use suggest::{list, nearest};
