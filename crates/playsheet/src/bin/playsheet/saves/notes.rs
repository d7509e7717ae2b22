//! What `serve` remembers beside a save, in `SAVE.table`. It is kept out of the save itself, which
//! people send to each other.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use playsheet::internal::digest;
use playsheet_session::write_save;
use playsheet_source::Refusal;
use playsheet_table::Holders;
use serde::{Deserialize, Serialize};

use crate::writing::replace_file;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Notes {
    pub(crate) seats: Holders,
    /// A browser keeps its key under the address of the page, so that must stay the same.
    pub(crate) port: Option<u16>,
    sequel: Option<Sequel>,
}

/// Where play went on when the game in a save was given up.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Sequel {
    /// The name of a file in the same folder.
    file: PathBuf,
    /// A digest of the game that was given up. Another that is put in its place has no sequel.
    after: String,
}

fn path_of(save: &Path) -> PathBuf {
    fs::canonicalize(save).unwrap_or_else(|_| save.to_owned()).with_added_extension("table")
}

fn digest_of(save: &Path) -> Result<String, Refusal> {
    Ok(digest([write_save(&super::read(save)?)]))
}

impl Notes {
    pub(crate) fn read(save: &Path) -> Result<Self, Refusal> {
        let path = path_of(save);
        let notes = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Self::default()),
            bytes => bytes.and_then(|bytes| Ok(serde_json::from_slice(&bytes)?)),
        };
        notes.map_err(|error| {
            let help =
                "it says who has each seat; move it away, and the game resumes with its seats free";
            Refusal::new(format!("it cannot be read: {error}"), help).about(path.display())
        })
    }

    /// Changes the notes of a save, and writes them if they differ.
    pub(crate) fn edit(save: &Path, change: impl FnOnce(&mut Self)) -> Result<(), Refusal> {
        let (old, path) = (Self::read(save)?, path_of(save));
        let mut new = old.clone();
        change(&mut new);
        if new == old {
            return Ok(());
        }
        let text = serde_json::to_string_pretty(&new).map_err(Into::into);
        let written = text.and_then(|text| replace_file(&path, &(text + "\n")));
        written.map_err(|error| super::unwritable(&path, &error))
    }

    /// Notes that whoever resumes `save` means the game in `sequel`.
    pub(crate) fn point(save: &Path, sequel: &Path) -> Result<(), Refusal> {
        // If it is gone, there is nothing to resume by mistake.
        let Ok(after) = digest_of(save) else { return Ok(()) };
        let file = sequel.file_name().unwrap_or_default().into();
        Self::edit(save, |notes| notes.sequel = Some(Sequel { file, after }))
    }

    /// Removes the notes of an earlier game of the same name.
    pub(super) fn forget(save: &Path) {
        if Self::read(save).is_ok() {
            _ = fs::remove_file(path_of(save));
        }
    }
}

/// The file in which play last went on from a save, which is that save unless it was given up.
pub(crate) fn latest(save: &Path) -> Result<PathBuf, Refusal> {
    let (mut path, mut passed) = (save.to_owned(), Vec::new());
    while let Some(Sequel { file, after }) = Notes::read(&path)?.sequel {
        let next = path.with_file_name(file.file_name().unwrap_or_default());
        if !next.is_file() || passed.contains(&next) || digest_of(&path)? != after {
            break;
        }
        passed.push(std::mem::replace(&mut path, next));
    }
    Ok(path)
}
