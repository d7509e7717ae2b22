//! Writing a file all at once.
//!
//! The text goes to a scratch file beside its place and is renamed into it. A reader, or whoever
//! looks after a crash or a full disk, finds the old file or the new one and never half of one.
//! Only a file that a new one cannot stand in for is written where it is.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// Writes a new file. If anything is at `path`, the error is [`ErrorKind::AlreadyExists`].
pub(crate) fn create_file(path: &Path, text: &str) -> io::Result<()> {
    let scratch = scratch_beside(path)?;
    fill(scratch.as_file(), text)?;
    scratch.persist_noclobber(path)?;
    Ok(())
}

/// Makes the file at `path` hold `text`. One that is there keeps its owner, group, permissions and
/// links. One that is read-only is refused, although a rename could replace it.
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
    let scratch = scratch_beside(&target)?;
    let can_stand_in = take_over(scratch.as_file(), &metadata);
    scratch.as_file().set_permissions(metadata.permissions())?;
    fill(scratch.as_file(), text)?;
    if can_stand_in {
        scratch.persist(&target)?;
        return Ok(());
    }
    let file = File::options().write(true).open(&target)?;
    fill(&file, text).or_else(|error| {
        let (_, kept) = scratch.keep()?;
        Err(io::Error::other(format!("{error}; its whole text is in {}", kept.display())))
    })
}

/// Gives a new file the owner and group of an old one. False if that is not allowed, or if the old
/// one has other names, which would keep the old text.
#[cfg(unix)]
fn take_over(new: &File, old: &Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    // Some file systems refuse even a change to the same owner.
    let is_same = new.metadata().is_ok_and(|new| (new.uid(), new.gid()) == (old.uid(), old.gid()));
    old.nlink() == 1 && (is_same || fchown(new, Some(old.uid()), Some(old.gid())).is_ok())
}

#[cfg(not(unix))]
fn take_over(_: &File, _: &Metadata) -> bool {
    true
}

/// It takes the file itself, since the errors of a scratch file's wrapper would name that.
fn fill(mut file: &File, text: &str) -> io::Result<()> {
    file.write_all(text.as_bytes())?;
    file.set_len(text.len() as u64)?;
    file.sync_data()
}

/// An empty file in the folder of `path`, which is removed unless it is renamed.
pub(super) fn scratch_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| *folder != Path::new(""));
    // Made as any other file is, since a temporary file could be read by its owner alone.
    let mut builder = tempfile::Builder::new();
    let create = |path: &Path| File::create_new(path);
    builder.prefix(".playsheet-").make_in(folder.unwrap_or(Path::new(".")), create)
}
