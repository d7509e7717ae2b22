//! The text of a ruleset's files, and places in it.

use std::sync::Arc;

/// A file's position in [`Sources`]. The default is the file that the user named.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(u32);

/// A stretch of one file, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    /// The file.
    pub file: FileId,
    /// The first byte.
    pub start: u32,
    /// One past the last byte.
    pub end: u32,
}

impl Span {
    /// The span from the start of `self` to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { end: last.end.max(self.end), ..self }
    }

    /// Whether all of `inner` lies in this span.
    pub fn contains(self, inner: Span) -> bool {
        self.file == inner.file && self.start <= inner.start && inner.end <= self.end
    }
}

/// One decoded file.
#[derive(Debug)]
pub struct File {
    /// The path as messages show it.
    pub name: String,
    /// The whole text.
    pub text: String,
    line_starts: Vec<u32>,
}

/// Every file of a ruleset. Cloning shares the text.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: Vec<Arc<File>>,
}

impl Sources {
    /// Adds a file.
    pub fn add(&mut self, name: impl Into<String>, text: impl Into<String>) -> FileId {
        let text = text.into();
        let breaks = text.match_indices('\n').map(|(at, _)| at as u32 + 1);
        let line_starts = std::iter::once(0).chain(breaks).collect();
        self.files.push(Arc::new(File { name: name.into(), text, line_starts }));
        FileId(self.files.len() as u32 - 1)
    }

    /// A file that was added.
    pub fn file(&self, id: FileId) -> &File {
        &self.files[id.0 as usize]
    }

    /// Every file, in the order in which they were added.
    pub fn iter(&self) -> impl Iterator<Item = &File> {
        self.files.iter().map(Arc::as_ref)
    }

    /// The text under a span.
    pub fn text(&self, span: Span) -> &str {
        self.file(span.file).text.get(span.start as usize..span.end as usize).unwrap_or("")
    }

    /// The writer's own text, on one line and short enough to quote in a message.
    pub fn quote(&self, span: Span) -> String {
        const LONGEST: usize = 60;
        let text = self.text(span);
        let line = text.lines().next().unwrap_or_default().trim_end();
        let mut quoted: String = line.chars().take(LONGEST).collect();
        if quoted.len() < text.trim_end().len() {
            quoted.push('…');
        }
        quoted
    }

    /// The line that a span starts on, from 1.
    pub fn line(&self, span: Span) -> u32 {
        self.file(span.file).line_starts.partition_point(|&start| start <= span.start) as u32
    }

    /// The column that a span starts in, from 1, in characters.
    pub fn column(&self, span: Span) -> u32 {
        let start = self.file(span.file).line_starts[self.line(span) as usize - 1];
        self.text(Span { start, end: span.start, ..span }).chars().count() as u32 + 1
    }

    /// A line, from 1, without its line end.
    pub fn line_span(&self, id: FileId, line: u32) -> Span {
        let file = self.file(id);
        let next = file.line_starts.get(line as usize);
        let end = next.map_or(file.text.len() as u32, |next| next - 1);
        Span { file: id, start: file.line_starts[line as usize - 1], end }
    }

    /// The least span of whole characters inside the file that covers a span.
    pub(crate) fn on_characters(&self, span: Span) -> Span {
        let text = &self.file(span.file).text;
        let start = text.floor_char_boundary(span.start as usize) as u32;
        let end = text.ceil_char_boundary(span.end as usize) as u32;
        Span { start, end: end.max(start), ..span }
    }
}
