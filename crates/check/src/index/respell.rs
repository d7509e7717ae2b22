//! The text with every name as it is declared, for what reads the tree and compares names exactly.

use std::collections::BTreeMap;

use playsheet_source::{Sources, Span, same_letters};

use super::Index;

impl Index {
    /// The same files under the same ids, unless no name in them has other capitals.
    pub(crate) fn respelt(&self, sources: &Sources) -> Option<Sources> {
        let declared = self.references.iter().map(|(at, &it)| (at, &self.definitions[it].name));
        let mut changes: BTreeMap<&Span, &String> = self.spellings.iter().chain(declared).collect();
        changes.retain(|at, name| {
            let written = sources.text(**at);
            written != *name && same_letters(written, name) && !name.contains(' ')
        });
        let mut changes = changes.into_iter().peekable();
        changes.peek()?;
        let (mut respelt, mut ids) = (Sources::default(), Sources::default());
        for file in sources.iter() {
            let (id, mut text, mut done) = (ids.add("", ""), String::new(), 0);
            while let Some((at, name)) = changes.next_if(|(at, _)| at.file == id) {
                text.extend([&file.text[done..at.start as usize], name]);
                done = at.end as usize;
            }
            respelt.add(&file.name, text + &file.text[done..]);
        }
        Some(respelt)
    }
}
