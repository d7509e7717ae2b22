//! Internal to Playsheet: text to a spanned tree.
//!
//! Any text gives a tree, in time that is linear in its size, with one message for each mistake.
//! No tree is deep enough to trouble a pass that recurses over it.
//!
//! `plain` undoes typeset symbols and capitals. `scan` finds the logical lines, pairs the brackets
//! and counts the nesting. `tree` runs the grammar over the result and is the only module that sees
//! pest's parse. `read` builds the [`ast`], and asks `explain` to word whatever the grammar passed
//! over. `format` and `essence` work on the tokens of a file that has been read.

pub mod ast;
mod essence;
mod explain;
mod format;
mod openings;
mod plain;
mod read;
mod scan;
mod settled;
mod tree;

pub use essence::essence;
pub use format::{Extent, format, format_file};
pub use openings::openings;
pub use plain::Names;
use playsheet_source::{Diagnostic, FileId, Sources, Span};
pub use scan::WordCount;
pub use settled::plain_text;

/// Parses one of the files of the ruleset in `sources`. The diagnostics are in the order of the text.
pub fn parse(sources: &Sources, file: FileId) -> (ast::File, Vec<Diagnostic>) {
    parse_with(sources, file, &Names::of(sources))
}

/// As [`parse`], given the names that the other files declare.
pub fn parse_with(sources: &Sources, file: FileId, names: &Names) -> (ast::File, Vec<Diagnostic>) {
    let read = read::file(sources, whole(sources, file), names);
    in_order((read.tree, read.errors))
}

/// Parses a file that is one expression.
pub fn parse_expr(sources: &Sources, file: FileId) -> (ast::Expr, Vec<Diagnostic>) {
    let read = read::lone_expr(sources, whole(sources, file), 0, &Names::of(sources));
    in_order((read.tree, read.errors))
}

/// Parses a file that is statements without braces around them, in which dice need no `roll`.
pub fn parse_question(sources: &Sources, file: FileId) -> (ast::Block, Vec<Diagnostic>) {
    in_order(read::question(sources, whole(sources, file), &Names::of(sources)))
}

/// Parses a file that is expressions with commas between them.
pub fn parse_values(sources: &Sources, file: FileId) -> (Vec<ast::Expr>, Vec<Diagnostic>) {
    in_order(read::values(sources, whole(sources, file), &Names::of(sources)))
}

fn whole(sources: &Sources, file: FileId) -> Span {
    Span { file, start: 0, end: sources.file(file).text.len() as u32 }
}

fn in_order<T>((tree, mut diagnostics): (T, Vec<Diagnostic>)) -> (T, Vec<Diagnostic>) {
    diagnostics.sort_by_key(Diagnostic::span);
    (tree, diagnostics)
}
