//! Saved games on disk.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use playsheet::internal::read_capped;
use playsheet_runtime::Save;
use playsheet_session::{read_save, write_save};
use playsheet_source::{Refusal, Undecodable, decode};

use crate::writing::{create_file, replace_file};

pub(crate) fn read(path: &Path) -> Result<Save, Refusal> {
    let refusal = |message, help| Refusal::new(message, help).about(path.display());
    let help = "give a file that `--save` wrote";
    let bytes = File::open(path)
        .and_then(read_capped)
        .map_err(|error| refusal(format!("it cannot be read: {error}"), help))?;
    let text = match decode(&bytes) {
        Ok(text) => text,
        Err(large @ Undecodable::TooLarge) => return Err(refusal(large.to_string(), help)),
        // It may have been cut off inside a character.
        Err(_) => String::from_utf8_lossy(&bytes).into_owned(),
    };
    read_save(&text).map_err(|refusal| refusal.about(path.display()))
}

/// Where a game is kept. The first write never replaces a file, unless the game came from it.
pub(crate) struct SaveFile {
    path: PathBuf,
    /// What it holds, if it is ours.
    written: Option<Save>,
}

impl SaveFile {
    /// A file that is not there yet.
    pub(crate) fn new(path: &Path) -> Self {
        Self { path: path.to_owned(), written: None }
    }

    /// The file that a game was read from.
    pub(crate) fn holding(path: &Path, save: Save) -> Self {
        Self { path: path.to_owned(), written: Some(save) }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Writes the game, if it has moved. To open it under other rules does not make it theirs.
    pub(crate) fn keep(&mut self, save: Save) -> Result<(), Refusal> {
        let is_same = |old: &Save| {
            (&old.steps, &old.bots, &old.options) == (&save.steps, &save.bots, &save.options)
        };
        if !self.written.as_ref().is_some_and(is_same) {
            let write = if self.written.is_some() { replace_file } else { create_file };
            write(&self.path, &write_save(&save)).map_err(|error| self.refusal(&error))?;
            self.written = Some(save);
        }
        Ok(())
    }

    fn refusal(&self, error: &io::Error) -> Refusal {
        let path = self.path.display();
        let (message, help) = match error.kind() {
            ErrorKind::AlreadyExists => (format!("{path} is already there"), "give another name"),
            _ => (format!("cannot save to {path}: {error}"), "give a file that you can write to"),
        };
        Refusal::new(message, help)
    }
}
