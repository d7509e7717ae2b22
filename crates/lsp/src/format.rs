//! Formatting, as edits that are small enough to leave the cursor where it is.

use lsp_types::TextEdit;
use playsheet_syntax::{Extent, format_file};

use crate::view::{Page, View};

/// A file with syntax errors is left alone.
pub(crate) fn edits(view: &View, page: &Page) -> Vec<TextEdit> {
    let extent = if view.errors().next().is_none() { Extent::Whole } else { Extent::Part };
    let Ok(formatted) = format_file(&view.sources, page.id, extent) else { return Vec::new() };
    let text = &page.text;
    let [old, new] =
        [&text.content, &formatted].map(|it| it.split_inclusive('\n').collect::<Vec<_>>());
    let length = |lines: &[&str]| lines.iter().map(|line| line.len()).sum::<usize>();
    if old.len() != new.len() {
        let head = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
        let ends = old[head..].iter().rev().zip(new[head..].iter().rev());
        let tail = ends.take_while(|(a, b)| a == b).count();
        let changed = length(&old[..head])..length(&old[..old.len() - tail]);
        return vec![text.edit(changed, &new[head..new.len() - tail].concat())];
    }
    let (mut edits, mut start) = (Vec::new(), 0);
    for (old, new) in old.iter().zip(new) {
        if *old != new {
            let kept = usize::from(old.ends_with('\n') && new.ends_with('\n'));
            edits.push(text.edit(start..start + old.len() - kept, &new[..new.len() - kept]));
        }
        start += old.len();
    }
    edits
}
