//! One mistake, told in a designer's words.

use crate::{Code, Span};

/// Whether a diagnostic stops the ruleset from being used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    /// It does.
    Error,
    /// It does not.
    Warning,
}

impl Severity {
    /// `error` or `warning`.
    pub fn name(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        }
    }
}

/// A place that a diagnostic points at.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Label {
    /// Where.
    pub span: Span,
    /// What to notice there; may be empty.
    pub text: String,
}

/// A change to the text that would mend a mistake, for an editor to offer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fix {
    /// What it does, as a menu would say it.
    pub title: String,
    /// What it takes out; may be empty.
    pub span: Span,
    /// What it puts there.
    pub text: String,
}

/// One mistake: what it is, where, and how to mend it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    /// The kind of mistake.
    pub code: Code,
    /// Error or warning.
    pub severity: Severity,
    /// What is wrong, as a sentence without a capital or a full stop.
    pub message: String,
    /// The places involved. The first is the mistake itself.
    pub labels: Vec<Label>,
    /// The fix.
    pub help: String,
    /// The ways to carry out the help, where they are known. Each is enough alone.
    pub fixes: Vec<Fix>,
}

impl Diagnostic {
    /// An error at `span`.
    pub fn error(code: Code, span: Span, message: impl Into<String>) -> Self {
        let labels = vec![Label { span, text: String::new() }];
        let severity = Severity::Error;
        Self {
            code,
            severity,
            message: message.into(),
            labels,
            help: String::new(),
            fixes: Vec::new(),
        }
    }

    /// A warning at `span`.
    pub fn warning(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, span, message) }
    }

    /// Says what to notice at the mistake itself.
    #[must_use]
    pub fn label(mut self, text: impl Into<String>) -> Self {
        self.labels[0].text = text.into();
        self
    }

    /// Points at another place involved.
    #[must_use]
    pub fn also(mut self, span: Span, text: impl Into<String>) -> Self {
        self.labels.push(Label { span, text: text.into() });
        self
    }

    /// Shows the fix.
    #[must_use]
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = help.into();
        self
    }

    /// Offers to put `text` in the place of `span`.
    #[must_use]
    pub fn fix(mut self, title: impl Into<String>, span: Span, text: impl Into<String>) -> Self {
        self.fixes.push(Fix { title: title.into(), span, text: text.into() });
        self
    }

    /// Offers to write `text` in the place of the mistake.
    #[must_use]
    pub fn write(self, text: impl Into<String>) -> Self {
        let (span, text) = (self.span(), text.into());
        self.fix(format!("Write `{text}`"), span, text)
    }

    /// Offers to put `roll` before the dice that start at `span`.
    #[must_use]
    pub fn add_roll(self, span: Span) -> Self {
        self.fix("Add `roll`", Span { end: span.start, ..span }, "roll ")
    }

    /// Where the mistake is.
    pub fn span(&self) -> Span {
        self.labels[0].span
    }

    /// Whether this stops the ruleset from being used.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// The diagnostics of a ruleset that are shown, in order: at most 100, with errors before warnings
/// in the queue for a place.
pub fn shown(diagnostics: &[Diagnostic]) -> Vec<&Diagnostic> {
    const LIMIT: usize = 100;
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    let mut places_for_warnings = 0..LIMIT.saturating_sub(errors);
    diagnostics
        .iter()
        .filter(|diagnostic| diagnostic.is_error() || places_for_warnings.next().is_some())
        .take(LIMIT)
        .collect()
}
