//! The few lines of a file that a diagnostic shows.
//!
//! miette is never given a whole file. It scans from the top for every label, counts columns in
//! bytes, prints lines of any length, panics far along one, and passes escape codes on. So nearby
//! labels are gathered into an [`Excerpt`]: a clipped and printable copy of their lines, which
//! knows where it came from. A span of several lines is marked on its first.

use std::ops::Range;

use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use crate::printable::{clipped, printable};
use crate::{Diagnostic, Label, Sources, Span};

/// The characters shown of one line.
const WIDTH: usize = 160;
/// The characters shown before a label that is far along its line.
const LEAD: usize = 40;
/// Labels at most this many lines apart share an excerpt.
const NEAR: u32 = 3;
const MAX_LABELS: usize = 16;

/// Consecutive lines of one file, and the labels on them.
pub(crate) struct Excerpt {
    name: String,
    /// The number of the first line, from 1.
    first_line: u32,
    text: String,
    /// The line and column in the heading, from 1.
    heading: (u32, u32),
    pub(crate) labels: Vec<LabeledSpan>,
}

/// The excerpts that show a diagnostic's labels, with the mistake itself in the first.
pub(crate) fn excerpts(sources: &Sources, diagnostic: &Diagnostic) -> Vec<Excerpt> {
    let mut labels: Vec<Label> = diagnostic.labels.iter().take(MAX_LABELS).cloned().collect();
    labels.iter_mut().for_each(|label| label.span = sources.on_characters(label.span));
    let mistake = labels[0].span;
    labels.sort_by_key(|label| label.span);

    let mut groups: Vec<Vec<Label>> = Vec::new();
    for label in labels {
        match groups.last_mut() {
            Some(group) if fits(sources, group, label.span) => group.push(label),
            _ => groups.push(vec![label]),
        }
    }
    let holds_mistake = |group: &[Label]| group.iter().any(|label| label.span == mistake);
    groups.sort_by_key(|group| !holds_mistake(group));
    let heading = |group: &[Label]| if holds_mistake(group) { mistake } else { group[0].span };
    groups.iter().map(|group| Excerpt::new(sources, group, heading(group))).collect()
}

/// Whether a span that comes after a group's can be shown with them.
fn fits(sources: &Sources, group: &[Label], span: Span) -> bool {
    let last = group[group.len() - 1].span;
    if last.file != span.file || sources.line(span) - sources.line(last) > NEAR {
        return false;
    }
    let line = sources.line_span(span.file, sources.line(span));
    let shown = window(sources, line, group);
    let at = (span.start - line.start) as usize;
    last.start < line.start || at < shown.end || shown.end == sources.text(line).len()
}

/// The bytes of a line to show: its start, or else the stretch around its first label.
fn window(sources: &Sources, line: Span, labels: &[Label]) -> Range<usize> {
    let text = sources.text(line);
    let first = labels_on(line, labels).next().map_or(0, |label| label.span.start - line.start);
    let back = |count| text[..first as usize].char_indices().nth_back(count).map(|(at, _)| at);
    let start = back(WIDTH - LEAD).and(back(LEAD)).unwrap_or(0);
    start..text[start..].char_indices().nth(WIDTH).map_or(text.len(), |(at, _)| start + at)
}

fn labels_on(line: Span, labels: &[Label]) -> impl Iterator<Item = &Label> {
    labels.iter().filter(move |label| (line.start..=line.end).contains(&label.span.start))
}

impl Excerpt {
    fn new(sources: &Sources, labels: &[Label], heading: Span) -> Self {
        let first_line = sources.line(labels[0].span);
        let mut excerpt = Self {
            name: printable(&sources.file(heading.file).name),
            first_line,
            text: String::new(),
            heading: (sources.line(heading), sources.column(heading)),
            labels: Vec::new(),
        };
        for number in first_line..=sources.line(labels[labels.len() - 1].span) {
            excerpt.push_line(sources, sources.line_span(heading.file, number), labels);
        }
        excerpt
    }

    fn push_line(&mut self, sources: &Sources, line: Span, labels: &[Label]) {
        let (text, shown) = (sources.text(line), window(sources, line, labels));
        if shown.start > 0 {
            self.text.push('…');
        }
        let origin = self.text.len();
        let offset = |at: u32| {
            let at = ((at - line.start) as usize).clamp(shown.start, shown.end);
            origin + printable(&text[shown.start..at]).len()
        };
        self.text += &printable(&text[shown.clone()]);
        // The space gives a label at the end of the line something to point at.
        self.text += if shown.end < text.len() { "…\n" } else { " \n" };

        for label in labels_on(line, labels) {
            let start = offset(label.span.start);
            let end = offset(label.span.end).max(self.text.ceil_char_boundary(start + 1));
            let words = Some(clipped(&label.text)).filter(|words| !words.is_empty());
            self.labels.push(LabeledSpan::new(words, start, end - start));
        }
    }
}

impl SourceCode for Excerpt {
    /// miette asks with context for the lines to print, and without for the heading.
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        lines_before: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let (line, column) = if lines_before == 0 { self.heading } else { (self.first_line, 1) };
        Ok(Box::new(MietteSpanContents::new_named(
            self.name.clone(),
            self.text.as_bytes(),
            (0, self.text.len()).into(),
            line as usize - 1,
            column as usize - 1,
            self.text.lines().count(),
        )))
    }
}
