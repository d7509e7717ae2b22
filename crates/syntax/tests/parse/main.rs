//! The parser, seen from outside: text in, a tree and diagnostics out.

mod declarations;
mod expressions;
mod format;
mod limits;
mod mutations;
mod outline;
mod recovery;
mod spelling;
mod statements;
mod tables;

use playsheet_source::{Diagnostic, Sources};
use playsheet_syntax::ast::File;

/// Every construct of the language, at least once.
const SAMPLE: &str = include_str!("sample.rules");

struct Parsed {
    sources: Sources,
    file: File,
    errors: Vec<Diagnostic>,
}

fn parse(text: &str) -> Parsed {
    let mut sources = Sources::default();
    let id = sources.add("test.rules", text);
    let (file, errors) = playsheet_syntax::parse(&sources, id);
    Parsed { sources, file, errors }
}

/// Parses text that has no mistake.
#[track_caller]
fn sound(text: &str) -> Parsed {
    let parsed = parse(text);
    assert_eq!(parsed.errors, [], "in {text}");
    parsed
}

/// Checks that the outline of a sound file holds each of `parts`, in order.
#[track_caller]
fn shows(text: &str, parts: &[&str]) {
    holds(&outline::outline(&sound(text).file.decls), parts);
}

#[track_caller]
fn holds(outline: &str, parts: &[&str]) {
    parts.iter().fold(outline, |rest, part| match rest.split_once(part) {
        Some((_, after)) => after,
        None => panic!("`{part}` is not in\n{rest}"),
    });
}
