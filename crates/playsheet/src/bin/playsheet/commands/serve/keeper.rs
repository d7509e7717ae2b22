//! Keeps the game in the file of `--save`.
//!
//! When a page gives up a record, for a new game or to play on from its middle, the file is left
//! as it is and the game goes on in one with the next free number.

use std::path::PathBuf;

use playsheet_source::Refusal;
use playsheet_table::Table;

use crate::saves::SaveFile;

pub(super) struct Keeper {
    file: Option<SaveFile>,
    /// The name that was given.
    first: PathBuf,
    /// Which of the table's records is in the file.
    record: u64,
    has_failed: bool,
}

impl Keeper {
    /// Writes the game at once, so that a file that cannot be written stops the command.
    pub(super) fn new(mut file: Option<SaveFile>, table: &Table<'_>) -> Result<Self, Refusal> {
        let first = file.as_ref().map(|file| file.path().to_owned()).unwrap_or_default();
        if let (Some(file), Some((_, save))) = (&mut file, table.record()) {
            file.keep(save)?;
        }
        Ok(Self { file, first, record: 0, has_failed: false })
    }

    /// Gives a sentence if there is something that people should know.
    pub(super) fn keep(&mut self, table: &Table<'_>) -> Option<String> {
        let (file, (record, save)) = (self.file.as_mut()?, table.record()?);
        let mut news = None;
        if std::mem::replace(&mut self.record, record) != record {
            let stem = self.first.file_stem().unwrap_or_default().to_string_lossy();
            let numbered = |number| self.first.with_file_name(format!("{stem}-{number}.json"));
            let next = (2_u64..).map(numbered).find(|path| path.symlink_metadata().is_err())?;
            let (old, new) = (file.path().display(), next.display());
            news = Some(format!("{old} is left as it was. This game is saved in {new}."));
            *file = SaveFile::new(&next);
        }
        let failure = file.keep(save).err();
        let had_failed = std::mem::replace(&mut self.has_failed, failure.is_some());
        let failure = failure.filter(|_| !had_failed);
        failure.map(|it| format!("The game is not being saved: {}.", it.message)).or(news)
    }
}
