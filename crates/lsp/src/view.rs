//! One check of one ruleset, with what is needed to speak of it to the editor.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use playsheet_check::{Definition, Index};
use playsheet_ir::sheet::Sheet;
use playsheet_source::{Diagnostic, FileId, Sources, Span};
use serde_json::{Value, json};

use crate::text::Text;

/// One file of a ruleset, as it was when it was checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Page {
    pub id: FileId,
    /// The same however the file is reached.
    pub key: String,
    /// What the editor calls it.
    pub uri: String,
    pub text: Arc<Text>,
    /// The file whose `use` first named it, and the path in that line.
    pub used_by: Option<(FileId, String)>,
}

pub(crate) struct View {
    /// The main file comes first.
    pub pages: Vec<Page>,
    pub sources: Sources,
    pub diagnostics: Vec<Diagnostic>,
    pub index: Index,
    /// What would be printed, once that has been asked for.
    pub sheet: OnceCell<Option<Sheet>>,
}

pub(crate) fn bytes(span: Span) -> Range<usize> {
    span.start as usize..span.end as usize
}

impl Page {
    pub(crate) fn span(&self, bytes: Range<usize>) -> Span {
        Span { file: self.id, start: bytes.start as u32, end: bytes.end as u32 }
    }

    pub(crate) fn range(&self, span: Span) -> lsp_types::Range {
        self.text.range(bytes(span))
    }
}

impl View {
    pub(crate) fn page(&self, key: &str) -> Option<&Page> {
        self.pages.iter().find(|page| page.key == key)
    }

    pub(crate) fn page_of(&self, file: FileId) -> &Page {
        self.pages.iter().find(|page| page.id == file).unwrap_or(&self.pages[0])
    }

    pub(crate) fn location(&self, span: Span) -> Value {
        let page = self.page_of(span.file);
        json!({ "uri": page.uri, "range": page.range(span) })
    }

    pub(crate) fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|it| it.is_error())
    }

    /// The name that a place is in or just after, and its definition's position.
    pub(crate) fn reference_at(&self, place: Span) -> Option<(Span, usize)> {
        let last = self.index.references.range(..=Span { end: u32::MAX, ..place }).next_back();
        last.filter(|(name, _)| name.contains(place)).map(|(&name, &at)| (name, at))
    }

    pub(crate) fn definition_at(&self, place: Span) -> Option<(Span, &Definition)> {
        self.reference_at(place).map(|(name, at)| (name, &self.index.definitions[at]))
    }
}

/// A place in an open file that the editor asks about.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'v> {
    pub view: &'v Rc<View>,
    pub page: &'v Page,
    pub offset: usize,
}

impl Cursor<'_> {
    pub(crate) fn place(&self) -> Span {
        self.page.span(self.offset..self.offset)
    }
}
