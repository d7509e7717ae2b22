//! Enough about a file to tell that it has been saved again.
//!
//! It goes by the path and holds nothing open, so it follows an editor that saves by renaming a new
//! file over the old one.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// What was at a path at one moment, which may be nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamp {
    path: PathBuf,
    /// The length, and the times of the last change and of creation where the system keeps them.
    file: Option<(u64, Option<SystemTime>, Option<SystemTime>)>,
}

impl Stamp {
    /// What is at a path now.
    pub fn of(path: &Path) -> Self {
        let file = fs::metadata(path).ok();
        let file = file.map(|file| (file.len(), file.modified().ok(), file.created().ok()));
        Self { path: path.to_owned(), file }
    }

    /// What is at the same path now.
    pub fn again(&self) -> Self {
        Self::of(&self.path)
    }

    /// Whether there was no file, or nothing in it, as there may not be in the middle of a save.
    pub fn is_empty(&self) -> bool {
        self.file.is_none_or(|(length, ..)| length == 0)
    }
}
