//! The lints, one to a file.

mod needless_allow;
mod unused_declaration;

use playsheet_source::{Code, Diagnostic};

use crate::judge::Evidence;

/// One kind of warning, with its page of the manual.
pub struct Lint {
    /// Its code, whose summary says what it finds.
    pub code: Code,
    /// Why that matters, and how it is found, in Markdown.
    pub why: &'static str,
    /// A whole ruleset that has this warning and no other.
    pub bad: &'static str,
    /// The same ruleset, mended, which has none.
    pub good: &'static str,
    check: fn(&Evidence<'_>) -> Vec<Diagnostic>,
}

/// Every lint, in the order of the manual.
pub const LINTS: &[Lint] = &[unused_declaration::LINT, needless_allow::LINT];

/// Runs every lint, and keeps the warnings that are neither allowed nor about unused text.
pub(crate) fn report(evidence: &Evidence<'_>) -> Vec<Diagnostic> {
    let mut diagnostics: Vec<_> = LINTS.iter().flat_map(|lint| (lint.check)(evidence)).collect();
    let dead = unused_declaration::dead_text(evidence.program);
    diagnostics.retain(|it| {
        it.code == Code::UnusedDeclaration || !dead.iter().any(|text| text.contains(it.span()))
    });
    needless_allow::silence(&evidence.program.allowances, &mut diagnostics);
    diagnostics.sort_by_key(Diagnostic::span);
    diagnostics
}
