//! From the text as it was typed to the one spelling that the grammar reads.
//!
//! Word processors curl quotes and lengthen dashes, and people capitalise as they please. All that
//! is undone here, as a list of [`Edit`]s, and no later stage knows of it. The same list leads a
//! span back to the writer's text, and tells the formatter what to respell.

mod declared;
mod keywords;
mod marks;

use std::borrow::Cow;
use std::ops::Range;

pub use declared::Names;
pub(crate) use keywords::{could_be_name, keyword, other_case};
pub(crate) use marks::{INCH_MARKS, plain_mark};
use playsheet_source::Span;

use crate::scan::{Kind, sketch};

/// Something that is written in one way and read in another.
#[derive(Clone)]
pub(crate) struct Edit {
    /// In the written file.
    pub(crate) range: Range<usize>,
    pub(crate) text: Cow<'static, str>,
    /// Whether it takes a word for a keyword, which the parse may yet show to be a name.
    pub(crate) is_keyword: bool,
}

impl Edit {
    pub(crate) fn new(range: Range<usize>, text: impl Into<Cow<'static, str>>) -> Self {
        Self { range, text: text.into(), is_keyword: false }
    }
}

/// What the lines of a text are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Holds {
    Declarations,
    Code,
}

/// A text in plain spelling.
pub(crate) struct Plain<'a> {
    pub(crate) text: String,
    /// In order.
    pub(crate) edits: Vec<Edit>,
    /// Those that were known, and those that the text declares.
    pub(crate) names: Cow<'a, Names>,
    /// Where the text of each edit starts in `text`.
    starts: Vec<usize>,
    origin: Span,
}

impl<'a> Plain<'a> {
    /// Respells `written`, which is the text under `origin`.
    pub(crate) fn new(written: &str, origin: Span, holds: Holds, known: &'a Names) -> Self {
        let words = sketch(written);
        let survey = declared::survey(&words, written, holds);
        let names = known.with(&survey.names);
        let mut edits = Vec::new();
        for (index, word) in words.iter().enumerate() {
            let before = index.checked_sub(1).map(|before| &words[before]);
            marks::respell(word, before, written, &mut edits);
            if word.token.kind == Kind::Word {
                edits.extend(keywords::respell(&words, index, written, &survey, &names));
            }
        }
        let (text, starts) = apply(written, &edits);
        let base = origin.start as usize;
        for edit in &mut edits {
            edit.range = base + edit.range.start..base + edit.range.end;
        }
        Self { text, edits, names, starts, origin }
    }

    /// Where part of `text` was written.
    pub(crate) fn span(&self, range: Range<usize>) -> Span {
        let start = self.written(range.start).start;
        let end = if range.is_empty() { start } else { self.written(range.end).end };
        Span { start: start as u32, end: end as u32, ..self.origin }
    }

    /// The place that `at` came from, or all of an edit that it lies inside.
    fn written(&self, at: usize) -> Range<usize> {
        let Some(index) = self.starts.partition_point(|&start| start < at).checked_sub(1) else {
            let at = self.origin.start as usize + at;
            return at..at;
        };
        let Edit { range, text, .. } = &self.edits[index];
        match at.checked_sub(self.starts[index] + text.len()) {
            Some(past) => range.end + past..range.end + past,
            None => range.clone(),
        }
    }
}

/// Makes edits that are in order, and says where the text of each starts in the result.
pub(crate) fn apply(written: &str, edits: &[Edit]) -> (String, Vec<usize>) {
    let (mut text, mut starts) = (String::with_capacity(written.len()), Vec::new());
    let mut done = 0;
    for edit in edits {
        text.push_str(&written[done..edit.range.start]);
        starts.push(text.len());
        text.push_str(&edit.text);
        done = edit.range.end;
    }
    text.push_str(&written[done..]);
    (text, starts)
}
