//! The formatter: plain spelling, indentation, and tables whose bars line up.
//!
//! It works on tokens and not on the tree, so every comment and line break stays where the writer
//! put it. Its result is parsed again, and is given out only if its essence is unchanged.

mod lines;
mod spacing;
mod tables;

use playsheet_source::{Code, Diagnostic, FileId, Sources, Span};

use crate::ast::DeclKind;
use crate::essence::of_edited;
use crate::plain::{Names, could_be_name};
use crate::read::{self, Read};
use crate::settled::Settled;

/// How much of its ruleset a file is formatted with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// Every name that it uses is declared in the sources.
    Whole,
    /// Some may not be, so a word such as `None` keeps its capital.
    Part,
}

/// Formats the text of one file. `None` if it has syntax errors.
pub fn format(text: &str) -> Option<String> {
    let mut sources = Sources::default();
    let file = sources.add("", text);
    formatted(&sources, file, None).ok()
}

/// Formats one of a ruleset's files.
///
/// # Errors
/// Gives the file's syntax errors.
pub fn format_file(
    sources: &Sources,
    file: FileId,
    extent: Extent,
) -> Result<String, Vec<Diagnostic>> {
    formatted(sources, file, Some(extent)).map_err(|errors| crate::in_order(((), errors)).1)
}

fn formatted(
    sources: &Sources,
    file: FileId,
    extent: Option<Extent>,
) -> Result<String, Vec<Diagnostic>> {
    let (span, written) = (crate::whole(sources, file), &sources.file(file).text);
    let mut names = Names::of(sources);
    let mut read = read::file(sources, span, &names);
    let has = |wanted: fn(&DeclKind) -> bool| read.tree.decls.iter().any(|it| wanted(&it.kind));
    let stands_alone = read.errors.is_empty()
        && has(|kind| matches!(kind, DeclKind::Game(_)))
        && !has(|kind| matches!(kind, DeclKind::Use(_)));
    let is_whole = extent.map_or(stands_alone, |extent| extent == Extent::Whole);
    if !read.errors.is_empty() {
        // A name that is declared elsewhere may have been taken for a keyword.
        let may_lack_names = read.errors.iter().any(|error| error.code == Code::NameOrKeyword);
        if is_whole || !may_lack_names {
            return Err(read.errors);
        }
        names = Names::unbounded();
        let again = read::file(sources, span, &names);
        read = if again.errors.is_empty() { again } else { return Err(read.errors) };
    }
    let essence = of_edited(written, &read.edits, &names);
    read.edits.retain(|edit| is_whole || !(edit.is_keyword && could_be_name(&edit.text)));
    let text = Settled::with(written, &read.edits, &names, |file| tables::print(&lines::of(file)));
    if text == *written || says(&text, &essence, &names) {
        Ok(text)
    } else {
        Err(vec![unsafe_to_format(file)])
    }
}

/// Whether a text parses, and has this essence.
fn says(text: &str, essence: &str, names: &Names) -> bool {
    let mut sources = Sources::default();
    let file = sources.add("", text);
    let Read { errors, edits, .. } = read::file(&sources, crate::whole(&sources, file), names);
    errors.is_empty() && of_edited(text, &edits, names) == essence
}

fn unsafe_to_format(file: FileId) -> Diagnostic {
    let message = "this file cannot be formatted without changing what it says";
    Diagnostic::error(Code::Syntax, Span { file, start: 0, end: 0 }, message)
        .help("start each declaration at the margin, and indent the lines that carry it on")
}
