//! Internal to Playsheet: source files, spans, and the diagnostics that point into them.

mod code;
mod decode;
mod diagnostic;
mod excerpt;
mod files;
mod json;
mod printable;
mod refusal;
mod render;
mod suggest;
mod wording;

pub use code::Code;
pub use decode::{Encoding, MAX_FILE_BYTES, Undecodable, decode, decode_as};
pub use diagnostic::{Diagnostic, Fix, Label, Severity, shown};
pub use files::{File, FileId, Sources, Span};
pub use json::Located;
pub use printable::printable;
pub use refusal::Refusal;
pub use render::{Colour, render};
pub use suggest::{ambiguity, folded, meant, nearest, same_letters, spellings};
pub use wording::{counted, list};
