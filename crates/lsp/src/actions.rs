//! Quick fixes: those that a diagnostic carries, and `allow` for a warning of the lint.

use lsp_types::Range;
use playsheet_source::{Code, Diagnostic, Fix, Sources, Span};
use serde_json::{Value, json};

use crate::diagnose;
use crate::view::{Page, View, bytes};
use crate::words::code_end;

/// How many lines a statement may run on, before the place for its `allow` is given up.
const MOST_LINES: usize = 12;
/// Each `allow` is tried by parsing the file, so a large selection gets only the first few.
const MOST_ALLOWS: usize = 5;

/// The fixes for the diagnostics on some lines.
pub(crate) fn quick_fixes(
    view: &View,
    page: &Page,
    warnings: &[Diagnostic],
    lines: Range,
) -> Value {
    let (mut actions, mut allows) = (Vec::new(), 0..MOST_ALLOWS);
    for diagnostic in diagnose::in_page(view, page, warnings) {
        let range = page.range(diagnostic.span());
        if range.end.line < lines.start.line || lines.end.line < range.start.line {
            continue;
        }
        let for_lint = match diagnostic.code {
            Code::NeedlessAllow => Some(removal(page, diagnostic.span())),
            code if code.is_lint() => allows.next().and_then(|_| allowance(page, &diagnostic)),
            _ => None,
        };
        for Fix { title, span, text } in diagnostic.fixes.iter().chain(&for_lint) {
            let page = view.page_of(span.file);
            actions.push(json!({
                "title": title,
                "kind": "quickfix",
                "diagnostics": [diagnose::to_json(view, &diagnostic)],
                "isPreferred": diagnostic.fixes.len() == 1,
                "edit": { "changes": { &page.uri: [page.text.edit(bytes(*span), text)] } },
            }));
        }
    }
    actions.into()
}

fn removal(page: &Page, allow: Span) -> Fix {
    let start = page.text.content[..allow.start as usize].trim_end();
    // After a comment, the line break must stay.
    let line = page.text.line_at(start.len());
    let is_code = line.start + code_end(&start[line.start..]) == start.len();
    let span = if is_code { Span { start: start.len() as u32, ..allow } } else { allow };
    Fix { title: "Remove the `allow`".into(), span, text: String::new() }
}

/// An `allow` at the end of the first line where the parser takes it to be about the warning.
fn allowance(page: &Page, warning: &Diagnostic) -> Option<Fix> {
    let (content, code, about) = (&page.text.content, warning.code.name(), warning.span());
    let text = format!("  allow {code} \"Say why here.\"");
    let first = page.text.line_at(about.start as usize);
    let lines = std::iter::successors(Some(first), |line| {
        (line.end < content.len()).then(|| page.text.line_at(line.end + 1))
    });
    let mut ends = lines.take(MOST_LINES).map(|line| line.start + code_end(&content[line]));
    let at = ends.find(|&at| {
        let mut sources = Sources::default();
        let file = sources.add("", [&content[..at], &text, &content[at..]].concat());
        let (tree, mistakes) = playsheet_syntax::parse(&sources, file);
        let mut allowed = tree.allowances.iter().filter(|it| it.code.text == code);
        mistakes.is_empty() && allowed.any(|it| bytes(it.subject).contains(&(about.start as usize)))
    })?;
    Some(Fix { title: format!("Allow `{code}` here"), span: page.span(at..at), text })
}
