//! A cell of styled text, without what a reader of the sheet would pass over.

/// How a run of text is set.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Setting {
    #[default]
    Plain,
    Raised,
    Struck,
}

#[derive(Clone, Default)]
pub(crate) struct Shown {
    pub(crate) text: String,
    /// What is struck out, and the marks of footnotes.
    pub(crate) passed_over: String,
}

impl Shown {
    pub(super) fn new(text: &str, setting: Setting) -> Self {
        let mut shown = Self::default();
        shown.push(text, setting);
        shown
    }

    pub(super) fn push(&mut self, run: &str, setting: Setting) {
        let is_mark = || {
            let mark = run.trim();
            !["st", "nd", "rd", "th"].contains(&mark)
                && mark.chars().filter(|it| it.is_alphabetic()).count() < 2
                && !self.text.is_empty()
        };
        match setting {
            Setting::Struck => self.passed_over.push_str(run),
            Setting::Raised if is_mark() => self.passed_over.push_str(run),
            Setting::Raised | Setting::Plain => self.text.push_str(run),
        }
    }
}

/// A stored number as it was typed, without the error of its last binary digit.
pub(super) fn as_typed(number: f64) -> String {
    let text = format!("{number:.9}");
    let text = text.trim_end_matches('0').trim_end_matches('.');
    // A fourth decimal shows that the point does not mark thousands.
    let padding = if text.rfind('.').is_some_and(|at| at + 4 == text.len()) { "0" } else { "" };
    format!("{text}{padding}")
}
