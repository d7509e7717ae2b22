//! Diagnostics, as an editor shows them in one file.

use lsp_types::{DiagnosticSeverity, DiagnosticTag};
use playsheet_source::{Code, Diagnostic, FileId, Label, Span, shown};
use serde_json::{Value, json};

use crate::view::{Page, View};
use crate::workspace::used_path;

/// The check's messages about one file, and the lint's.
pub(crate) fn in_page(view: &View, page: &Page, warnings: &[Diagnostic]) -> Vec<Diagnostic> {
    let all = view.diagnostics.iter().chain(warnings);
    let mut own: Vec<_> = all.filter(|it| it.span().file == page.id).cloned().collect();
    let mut elsewhere: Vec<_> = view.errors().filter(|it| it.span().file != page.id).collect();
    elsewhere.dedup_by_key(|it| it.span().file);
    own.extend(elsewhere.into_iter().filter_map(|it| at_use(view, page, it)));
    shown(&own).into_iter().cloned().collect()
}

/// The first error of a used file, which may not be open, at the `use` that leads to it.
fn at_use(view: &View, page: &Page, error: &Diagnostic) -> Option<Diagnostic> {
    let used_by = |file: FileId| view.page_of(file).used_by.as_ref();
    let mut chain = std::iter::successors(used_by(error.span().file), |it| used_by(it.0));
    let (_, path) = chain.find(|(user, _)| *user == page.id)?;
    let (name, line) =
        (&view.sources.file(error.span().file).name, view.sources.line(error.span()));
    let message = format!("in \"{name}\", on line {line}: {}", error.message);
    let summary = Diagnostic::error(error.code, use_line(page, path), message);
    Some(summary.also(error.span(), &error.message).help(&error.help))
}

fn use_line(page: &Page, path: &str) -> Span {
    let mut start = 0;
    for line in page.text.content.split('\n') {
        if used_path(line).is_some_and(|used| used == path) {
            return page.span(start..start + line.len());
        }
        start += line.len() + 1;
    }
    page.span(0..0)
}

pub(crate) fn to_json(view: &View, diagnostic: &Diagnostic) -> Value {
    let Diagnostic { code, message, labels, help, .. } = diagnostic;
    let related = |Label { span, text }: &Label| {
        let message = if text.is_empty() { "see here" } else { text };
        json!({ "location": view.location(*span), "message": message })
    };
    let severity =
        if diagnostic.is_error() { DiagnosticSeverity::ERROR } else { DiagnosticSeverity::WARNING };
    let is_needless = matches!(code, Code::UnusedDeclaration | Code::NeedlessAllow);
    json!({
        "range": view.page_of(diagnostic.span().file).range(diagnostic.span()),
        "severity": severity,
        "code": code.name(),
        "source": "playsheet",
        "message": format!("{message}\nhelp: {help}"),
        "tags": Vec::from_iter(is_needless.then_some(DiagnosticTag::UNNECESSARY)),
        "relatedInformation": labels[1..].iter().map(related).collect::<Vec<_>>(),
    })
}
