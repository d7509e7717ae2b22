//! The lint, which takes too long to run between two keys.

use std::collections::BTreeMap;

use playsheet_check::Purpose;
use playsheet_interp::Machine;
use playsheet_ir::Program;
use playsheet_lint::Settings;
use playsheet_source::Diagnostic;

use crate::view::{Page, View};
use crate::workspace::{Trial, Workspace};

/// A ruleset that is waiting to be linted, on a thread of the caller's.
pub struct LintJob {
    pages: Vec<Page>,
    program: Program,
}

/// The warnings of a [`LintJob`].
pub struct Linted {
    pages: Vec<Page>,
    warnings: Vec<Diagnostic>,
}

impl LintJob {
    /// There is none for a ruleset with errors.
    pub(crate) fn new(workspace: &Workspace, root: &str) -> Option<Self> {
        let (pages, _, checked) = workspace.check(root, &Trial::new(), Purpose::Lint)?;
        Some(LintJob { pages, program: checked.program? })
    }

    /// Names the ruleset. A job makes earlier ones of the same name needless.
    pub fn ruleset(&self) -> &str {
        &self.pages[0].key
    }

    /// Lints it.
    pub fn run(self) -> Linted {
        let machine = Machine::new(self.program);
        let report = playsheet_lint::lint(&machine, &Settings::default(), &mut |_| {});
        Linted { pages: self.pages, warnings: report.diagnostics }
    }
}

impl Linted {
    /// Whether it is about the very text that a view is.
    pub(crate) fn is_about(&self, view: &View) -> bool {
        let texts = |it: &Page| (it.key.clone(), it.text.clone());
        self.pages.iter().map(texts).eq(view.pages.iter().map(texts))
    }
}

/// The last lint of each ruleset.
#[derive(Default)]
pub(crate) struct Lints(BTreeMap<String, Linted>);

impl Lints {
    pub(crate) fn keep(&mut self, linted: Linted) {
        self.0.insert(linted.pages[0].key.clone(), linted);
    }

    /// The warnings about a ruleset, unless it has changed since it was linted.
    pub(crate) fn of(&self, view: &View) -> Option<&[Diagnostic]> {
        let linted = self.0.get(&view.pages[0].key)?;
        linted.is_about(view).then_some(&linted.warnings)
    }
}
