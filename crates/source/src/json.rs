//! Diagnostics as programs read them. The keys are part of the command line's public interface.

use serde::Serialize;

use crate::{Diagnostic, Sources, Span};

/// A diagnostic with its spans turned into lines and columns.
#[derive(Clone, Debug, Serialize)]
pub struct Located {
    code: &'static str,
    severity: &'static str,
    message: String,
    help: String,
    #[serde(flatten)]
    place: Place,
    labels: Vec<LocatedLabel>,
}

#[derive(Clone, Debug, Serialize)]
struct LocatedLabel {
    text: String,
    #[serde(flatten)]
    place: Place,
}

/// Lines and columns count from 1, columns in characters. The end is one past the last character.
#[derive(Clone, Debug, Serialize)]
struct Place {
    file: String,
    line: u32,
    column: u32,
    end_line: u32,
    end_column: u32,
}

impl Located {
    /// Finds the lines and columns of a diagnostic.
    pub fn new(sources: &Sources, diagnostic: &Diagnostic) -> Self {
        let labels = diagnostic.labels.iter().map(|label| LocatedLabel {
            text: label.text.clone(),
            place: Place::new(sources, label.span),
        });
        Self {
            code: diagnostic.code.name(),
            severity: diagnostic.severity.name(),
            message: diagnostic.message.clone(),
            help: diagnostic.help.clone(),
            place: Place::new(sources, diagnostic.span()),
            labels: labels.collect(),
        }
    }
}

impl Place {
    fn new(sources: &Sources, span: Span) -> Self {
        let span = sources.on_characters(span);
        let end = Span { start: span.end, ..span };
        Self {
            file: sources.file(span.file).name.clone(),
            line: sources.line(span),
            column: sources.column(span),
            end_line: sources.line(end),
            end_column: sources.column(end),
        }
    }
}
