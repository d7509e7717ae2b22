//! A file's text, and the editor's positions in it: lines, and UTF-16 units along them.
//!
//! The compiler wants lines that end in `\n`. Changing a line's end moves no position, so the text
//! is held in that form, and only what is sent back gets the file's own line ends again.

use lsp_types::{Position, Range, TextEdit};

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Text {
    pub content: String,
    has_crlf: bool,
    line_starts: Vec<usize>,
    /// After each character that is not ASCII: the offset in bytes, and in UTF-16 units.
    wide: Vec<(usize, usize)>,
}

impl Text {
    pub(crate) fn new(written: &str) -> Self {
        let content = written.replace("\r\n", "\n").replace('\r', "\n");
        let breaks = content.match_indices('\n').map(|(at, _)| at + 1);
        let line_starts = std::iter::once(0).chain(breaks).collect();
        let (mut wide, mut units) = (Vec::new(), 0);
        for (at, letter) in content.char_indices() {
            units += letter.len_utf16();
            wide.extend((!letter.is_ascii()).then_some((at + letter.len_utf8(), units)));
        }
        Text { content, has_crlf: written.contains("\r\n"), line_starts, wide }
    }

    /// The text after one of the editor's changes.
    pub(crate) fn changed(&self, range: Option<Range>, written: &str) -> Self {
        let Some(range) = range else { return Text::new(written) };
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        let parts = [&self.content[..start], written, &self.content[end.max(start)..]];
        let text = Text::new(&parts.concat());
        Text { has_crlf: text.has_crlf || self.has_crlf, ..text }
    }

    fn units_before(&self, offset: usize) -> usize {
        let passed = &self.wide[..self.wide.partition_point(|&(end, _)| end <= offset)];
        passed.last().map_or(offset, |&(end, units)| units + offset - end)
    }

    pub(crate) fn position(&self, offset: usize) -> Position {
        let offset = self.content.floor_char_boundary(offset);
        let line = self.line_starts.partition_point(|&start| start <= offset) - 1;
        let character = self.units_before(offset) - self.units_before(self.line_starts[line]);
        Position::new(line as u32, character as u32)
    }

    /// A position past the end of its line, or of the file, is at that end.
    pub(crate) fn offset(&self, position: Position) -> usize {
        let Some(&start) = self.line_starts.get(position.line as usize) else {
            return self.content.len();
        };
        let mut units = 0;
        let mut letters = self.content[start..].char_indices();
        let reached = letters.find(|&(_, letter)| {
            units += letter.len_utf16();
            letter == '\n' || units > position.character as usize
        });
        reached.map_or(self.content.len(), |(at, _)| start + at)
    }

    pub(crate) fn range(&self, bytes: std::ops::Range<usize>) -> Range {
        Range::new(self.position(bytes.start), self.position(bytes.end))
    }

    /// The line that an offset is on, without its end.
    pub(crate) fn line_at(&self, offset: usize) -> std::ops::Range<usize> {
        let line = self.position(offset).line as usize;
        self.line_starts[line]
            ..self.line_starts.get(line + 1).map_or(self.content.len(), |it| it - 1)
    }

    pub(crate) fn edit(&self, bytes: std::ops::Range<usize>, new: &str) -> TextEdit {
        let new = if self.has_crlf { new.replace('\n', "\r\n") } else { new.to_owned() };
        TextEdit::new(self.range(bytes), new)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_is_the_same_whatever_ends_the_lines() {
        for end in ["\n", "\r\n", "\r"] {
            let text = Text::new(&["a", "é𝄞b", ""].join(end));
            let b = "a\né𝄞".len();
            assert_eq!(text.position(b), Position::new(1, 3));
            assert_eq!(text.offset(Position::new(1, 3)), b);
            assert_eq!(text.offset(Position::new(0, 9)), 1);
            assert_eq!(text.position(text.content.len()), Position::new(2, 0));
        }
    }

    #[test]
    fn an_edit_keeps_windows_line_ends_after_a_change() {
        let range = Range::new(Position::new(0, 1), Position::new(1, 0));
        let text = Text::new("a\r\nb\r\n").changed(Some(range), "+");
        assert_eq!(text.content, "a+b\n");
        assert_eq!(text.edit(0..0, "c\n").new_text, "c\r\n");
    }
}
