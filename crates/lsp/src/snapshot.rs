//! The closed files, as they were when a check first read them.
//!
//! Every check reads through this, so the several checks behind one answer see the same text.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use playsheet_source::Refusal;

use crate::Files;
use crate::text::Text;

#[derive(Default)]
pub(crate) struct Snapshot {
    /// The key of each URI that a `use` has named.
    keys: RefCell<BTreeMap<String, String>>,
    /// By key. A file that could not be read is here too, since it may yet be made.
    texts: RefCell<BTreeMap<String, Result<Arc<Text>, Refusal>>>,
}

pub(crate) fn read(files: &dyn Files, key: &str) -> Result<Arc<Text>, Refusal> {
    files.read(key).map(|text| Arc::new(Text::new(&text)))
}

impl Snapshot {
    pub(crate) fn key(&self, files: &dyn Files, uri: &str) -> String {
        self.keys.borrow_mut().entry(uri.to_owned()).or_insert_with(|| files.identity(uri)).clone()
    }

    pub(crate) fn text(&self, files: &dyn Files, key: &str) -> Result<Arc<Text>, Refusal> {
        self.texts.borrow_mut().entry(key.to_owned()).or_insert_with(|| read(files, key)).clone()
    }

    /// It compares the texts, since a file can change and keep its length and its time.
    pub(crate) fn is_current(&self, files: &dyn Files) -> bool {
        self.keys.borrow().iter().all(|(uri, key)| files.identity(uri) == *key)
            && self.texts.borrow().iter().all(|(key, text)| read(files, key) == *text)
    }
}
