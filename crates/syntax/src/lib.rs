//! Internal to Playsheet: text to a spanned tree.

pub mod ast;
