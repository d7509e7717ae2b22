//! Writing a page where its owner asked for it.
//!
//! As with a [folder](super::folder), only a file that opens with our mark is replaced, and no link
//! is followed.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use playsheet_report::MARK;

use super::WriteError;
use super::file::{create_file, replace_file, scratch_beside};

/// A path where a page may be written.
#[derive(Debug)]
pub(crate) struct PageFile(PathBuf);

impl PageFile {
    /// Finds out now whether the page could be written, so that no long run is made in vain.
    pub(crate) fn claim(path: &Path) -> Result<Self, WriteError> {
        let page = Self(path.to_owned());
        let is_named =
            |kind: &str| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(kind));
        if ["pdf", "doc", "docx", "odt", "png", "svg", "xlsx", "csv"].into_iter().any(is_named) {
            return Err(WriteError::NotHtml(page.0));
        }
        page.inspect()?;
        scratch_beside(path).map_err(|error| page.failure(error))?;
        Ok(page)
    }

    /// Makes the file hold `text`.
    pub(crate) fn write(&self, text: &str) -> Result<(), WriteError> {
        let write = if self.inspect()? { replace_file } else { create_file };
        write(&self.0, text).map_err(|error| self.failure(error))
    }

    /// Whether an earlier page is there.
    fn inspect(&self) -> Result<bool, WriteError> {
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
        if is_ours { Ok(true) } else { Err(WriteError::InTheWay(self.0.clone())) }
    }

    fn failure(&self, error: io::Error) -> WriteError {
        WriteError::Io(self.0.clone(), error)
    }
}
