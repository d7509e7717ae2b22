//! Writing a file all at once.
//!
//! The text goes to a scratch file beside its place and is renamed into it. A reader, or whoever
//! looks after a crash or a full disk, finds the old file or the new one and never half of one.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// Writes a new file. If anything is at `path`, the error is [`ErrorKind::AlreadyExists`].
pub(crate) fn create_file(path: &Path, text: &str) -> io::Result<()> {
    filled(path, text)?.persist_noclobber(path)?;
    Ok(())
}

/// Makes the file at `path` hold `text`. One that is there keeps its permissions, and a link to
/// it stays a link. One that is read-only is refused, although a rename could replace it.
pub(crate) fn replace_file(path: &Path, text: &str) -> io::Result<()> {
    let target = match fs::canonicalize(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return create_file(path, text),
        target => target?,
    };
    let metadata = fs::metadata(&target)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    if metadata.permissions().readonly() {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    let scratch = filled(&target, text)?;
    scratch.as_file().set_permissions(metadata.permissions())?;
    scratch.persist(&target)?;
    Ok(())
}

fn filled(path: &Path, text: &str) -> io::Result<NamedTempFile> {
    let mut scratch = scratch_beside(path)?;
    // The file itself, since the errors of its wrapper name the scratch file.
    scratch.as_file_mut().write_all(text.as_bytes())?;
    scratch.as_file().sync_data()?;
    Ok(scratch)
}

/// An empty file in the folder of `path`, which is removed unless it is renamed.
pub(super) fn scratch_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| *folder != Path::new(""));
    // Made as any other file is, since a temporary file could be read by its owner alone.
    let mut builder = tempfile::Builder::new();
    let create = |path: &Path| File::create_new(path);
    builder.prefix(".playsheet-").make_in(folder.unwrap_or(Path::new(".")), create)
}
