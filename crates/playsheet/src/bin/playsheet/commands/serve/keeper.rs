//! Keeps the game in the file of `--save`, and who has each seat beside it.
//!
//! When a page gives up a record, for a new game or to play on from its middle, the file is left
//! as it is and the game goes on in one with the next free number.

use std::path::PathBuf;

use playsheet_source::Refusal;
use playsheet_table::{Holders, Table};

use crate::saves::{Notes, SaveFile};

pub(super) struct Keeper {
    file: SaveFile,
    /// The name that was given.
    first: PathBuf,
    port: Option<u16>,
    /// Which of the table's records is in the file.
    record: u64,
    /// The seats that are noted, and the save that they are noted beside.
    noted: Option<(PathBuf, Holders)>,
    /// Whether the last game was left, and `first` does not yet lead to this one.
    has_moved_on: bool,
    has_failed: bool,
}

impl Keeper {
    /// Writes the game at once, so that a file that cannot be written stops the command.
    pub(super) fn new(
        file: SaveFile,
        first: PathBuf,
        port: Option<u16>,
        table: &mut Table<'_>,
    ) -> Result<Self, Refusal> {
        let (noted, has_moved_on, has_failed) = Default::default();
        let mut keeper = Self { file, first, port, record: 0, noted, has_moved_on, has_failed };
        keeper.write(table)?;
        Ok(keeper)
    }

    /// Gives a sentence if there is something that people should know.
    pub(super) fn keep(&mut self, table: &mut Table<'_>) -> Option<String> {
        if self.has_failed && table.record().is_none() {
            return None;
        }
        let written = self.write(table);
        let had_failed = std::mem::replace(&mut self.has_failed, written.is_err());
        match written {
            Ok(None) if had_failed => {
                Some(format!("The game is saved again, in {}.", self.file.path().display()))
            }
            Ok(news) => news,
            Err(_) if had_failed => None,
            Err(failure) => Some(format!("The game is not being saved: {}.", failure.message)),
        }
    }

    fn write(&mut self, table: &mut Table<'_>) -> Result<Option<String>, Refusal> {
        let mut news = None;
        if (table.take_news() || self.has_failed)
            && let Some((record, session)) = table.record()
        {
            if record != self.record {
                let old = self.file.path().display().to_string();
                self.file.move_on(&self.first)?;
                (self.record, self.has_moved_on) = (record, true);
                let new = self.file.path().display();
                news = Some(format!("{old} is left as it was. This game is saved in {new}."));
            }
            news = self.file.keep(session)?.or(news);
        }
        let (path, seats) = (self.file.path(), table.holders());
        if self.noted.as_ref().is_none_or(|noted| noted.0 != path || noted.1 != seats) {
            let port = self.port.filter(|_| seats != Holders::default());
            Notes::edit(path, |notes| (notes.seats, notes.port) = (seats.clone(), port))?;
            self.noted = Some((path.to_owned(), seats));
        }
        if self.has_moved_on {
            Notes::point(&self.first, path)?;
            self.has_moved_on = false;
        }
        Ok(news)
    }
}
