//! Writing a page where its owner asked for it.
//!
//! As with a [folder](crate::folder), only a file that opens with our mark is replaced, and no link
//! is followed. The text goes to a scratch file beside it and is renamed into place, so a reader
//! finds the old page or the new one, and never half of one.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use playsheet_report::MARK;
use tempfile::NamedTempFile;

use crate::folder::FolderError;

/// A path where a page may be written.
#[derive(Debug)]
pub struct PageFile(PathBuf);

impl PageFile {
    /// Finds out now whether the page could be written, so that no long run is made in vain.
    pub fn claim(path: &Path) -> Result<Self, FolderError> {
        let page = Self(path.to_owned());
        page.inspect()?;
        page.scratch().map_err(|error| page.failure(error))?;
        Ok(page)
    }

    /// Makes the file hold `text`.
    pub fn write(&self, text: &str) -> Result<(), FolderError> {
        let exists = self.inspect()?;
        let write = || {
            let mut scratch = self.scratch()?;
            scratch.write_all(text.as_bytes())?;
            if exists { scratch.persist(&self.0) } else { scratch.persist_noclobber(&self.0) }?;
            Ok(())
        };
        write().map_err(|error| self.failure(error))
    }

    /// Whether an earlier page is there.
    fn inspect(&self) -> Result<bool, FolderError> {
        let kind = match fs::symlink_metadata(&self.0) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(false),
            metadata => metadata.map_err(|error| self.failure(error))?.file_type(),
        };
        let mut opening = Vec::new();
        if kind.is_file() {
            let read = File::open(&self.0).and_then(|it| it.take(200).read_to_end(&mut opening));
            read.map_err(|error| self.failure(error))?;
        }
        let is_ours = String::from_utf8_lossy(&opening).contains(MARK);
        if is_ours { Ok(true) } else { Err(FolderError::InTheWay(self.0.clone())) }
    }

    fn scratch(&self) -> io::Result<NamedTempFile> {
        let folder = self.0.parent().filter(|folder| *folder != Path::new(""));
        // Made as any other file is, since a temporary file could be read by its owner alone.
        let mut builder = tempfile::Builder::new();
        let create = |path: &Path| File::create_new(path);
        builder.prefix(".playsheet-").make_in(folder.unwrap_or(Path::new(".")), create)
    }

    fn failure(&self, error: io::Error) -> FolderError {
        FolderError::Io(self.0.clone(), error)
    }
}
