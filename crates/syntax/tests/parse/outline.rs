//! A tree on one line, short enough to write out as an expectation.
//!
//! It is the `Debug` text with the noise taken out. Spans, and fields that are `None`, `false` or
//! empty, are left out. A node with one field left stands for that field, and so do the wrappers
//! around names and numbers: `a + 1` is `Binary(Add, a, 1)`.

use std::fmt::Debug;

const WRAPPERS: &[&str] = &["Some", "Name", "Literal", "Number", "Expr", "Named", "One"];

pub(crate) fn outline(tree: &impl Debug) -> String {
    value(&mut format!("{tree:?}").as_str())
}

fn value(rest: &mut &str) -> String {
    if let Some(inside) = rest.strip_prefix('"') {
        let end = inside.match_indices('"').find(|(at, _)| !inside[..*at].ends_with('\\'));
        let (text, after) = inside.split_at(end.expect("a closing quote").0);
        *rest = &after[1..];
        return text.to_owned();
    }
    let head = take_word(rest);
    *rest = rest.strip_prefix(" {").map_or(*rest, |_| &rest[1..]);
    let Some(opener) = rest.chars().next().filter(|c| "([{".contains(*c)) else {
        return head.to_owned();
    };
    *rest = rest[1..].trim_start();
    let mut parts = parts(rest, opener == '{');
    parts.retain(|(_, part)| !part.is_empty());
    let show = |(field, part): &(&str, String)| format!("{field}{part}");
    let all = parts.iter().map(show).collect::<Vec<_>>().join(", ");
    match (opener, parts.as_slice()) {
        _ if head == "Span" => String::new(),
        ('{', [(field, only)]) if STANDS_FOR.contains(field) && PLAIN.contains(&head) => {
            only.clone()
        }
        ('(', [(_, only)]) if WRAPPERS.contains(&head) => only.clone(),
        ('[', _) => format!("[{all}]"),
        _ => format!("{head}({all})"),
    }
}

const PLAIN: &[&str] = &[
    "Expr",
    "Stmt",
    "Decl",
    "Name",
    "Labelled",
    "Block",
    "Type",
    "Arg",
    "Condition",
    "Pattern",
    "Key",
    "Effect",
    "Sentence",
    "Cell",
    "Rows",
    "Modifier",
    "SeenBy",
    "Column",
    "KindMember",
];
const STANDS_FOR: &[&str] = &[
    "kind: ",
    "text: ",
    "name: ",
    "stmts: ",
    "value: ",
    "alternatives: ",
    "parts: ",
    "rows: ",
    "who: ",
];

/// The fields or items up to and including the closing bracket.
fn parts<'a>(rest: &mut &'a str, named: bool) -> Vec<(&'a str, String)> {
    let mut parts = Vec::new();
    while !rest.starts_with([')', ']', '}']) {
        let (field, after) =
            rest.split_at(if named { rest.find(' ').expect("a field") + 1 } else { 0 });
        *rest = after;
        let absent =
            named && ["None,", "None ", "false", "[]"].iter().any(|s| after.starts_with(s));
        let part = value(rest);
        parts.push((field, if absent { String::new() } else { part }));
        *rest = rest.trim_start_matches([',', ' ']);
    }
    *rest = &rest[1..];
    parts
}

fn take_word<'a>(rest: &mut &'a str) -> &'a str {
    let (word, after) =
        rest.split_at(rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len()));
    *rest = after;
    word
}
