//! Every way in which a command writes to the disk. None leaves anything half written.

mod file;
mod folder;
mod page;

use std::io;
use std::path::PathBuf;

use playsheet_source::Refusal;

pub(crate) use self::file::{create_file, replace_file};
pub(crate) use self::folder::write_folder;
pub(crate) use self::page::PageFile;

/// Why a page or a folder was left as it was.
#[derive(Debug)]
pub(crate) enum WriteError {
    /// Something that Playsheet did not write is there.
    InTheWay(PathBuf),
    /// Its name promises another kind of file.
    NotHtml(PathBuf),
    /// The file system refused.
    Io(PathBuf, io::Error),
}

impl WriteError {
    /// What to tell someone who gave the path with this flag.
    pub(crate) fn for_flag(self, flag: &str) -> Refusal {
        let (message, help) = match self {
            Self::InTheWay(path) => (
                format!("{} is in the way, and Playsheet did not write it", path.display()),
                format!("move it, or give `{flag}` another name"),
            ),
            Self::NotHtml(path) => (
                format!("{} is not a name for a web page", path.display()),
                format!(
                    "give `{flag}` a name that ends in `.html`, which a browser can save as a PDF"
                ),
            ),
            Self::Io(path, error) => (
                format!("cannot write {}: {error}", path.display()),
                format!("give `{flag}` a name in a folder that you can write to"),
            ),
        };
        Refusal { message, help: help + "; nothing was changed" }
    }
}
