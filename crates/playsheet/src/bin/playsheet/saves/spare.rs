//! Adds to a long save without writing all of it, and without ever leaving half of one.
//!
//! Two files take turns. The hidden spare is one version behind: it is given the steps that it
//! lacks and is renamed over the save, and the file that was the save becomes the spare.

use std::fs::{self, File, Metadata};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

pub(super) struct Spare {
    path: PathBuf,
    /// The name that keeps the old save alive while it is replaced.
    aside: PathBuf,
    /// How many of its first bytes are those of the save.
    same: usize,
}

impl Spare {
    pub(super) fn beside(save: &Path) -> Self {
        let [path, aside] = ["spare", "aside"].map(|ending| super::hidden_beside(save, ending));
        Self { path, aside, same: 0 }
    }

    /// Notes that the save has been written whole.
    pub(super) fn forget(&mut self) {
        self.same = 0;
    }

    /// Makes the save hold `text`, of which it has the first `same` bytes already.
    pub(super) fn swap_in(&mut self, save: &Path, text: &str, same: usize) -> io::Result<()> {
        let save = fs::canonicalize(save)?;
        let permissions = fs::metadata(&save)?.permissions();
        let is_usable =
            |spare: Metadata| spare.permissions() == permissions && has_one_name(&spare);
        let mut from = std::mem::take(&mut self.same).min(same);
        if from == 0 || !fs::symlink_metadata(&self.path).is_ok_and(is_usable) {
            self.remove();
            fs::copy(&save, &self.path)?;
            from = same;
        }
        let mut file = File::options().write(true).open(&self.path)?;
        file.seek(SeekFrom::Start(from as u64))?;
        file.write_all(&text.as_bytes()[from..])?;
        file.set_len(text.len() as u64)?;
        file.sync_data()?;
        // On a disk without hard links, the next spare is a copy again.
        let kept = fs::hard_link(&save, &self.aside);
        fs::rename(&self.path, &save)?;
        if kept.and_then(|()| fs::rename(&self.aside, &self.path)).is_ok() {
            self.same = same;
        }
        Ok(())
    }

    fn remove(&self) {
        _ = fs::remove_file(&self.path);
        _ = fs::remove_file(&self.aside);
    }
}

impl Drop for Spare {
    fn drop(&mut self) {
        self.remove();
    }
}

/// A backup may be a hard link to what was the save, and must not change.
#[cfg(unix)]
fn has_one_name(file: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) == 1
}

#[cfg(not(unix))]
fn has_one_name(_: &Metadata) -> bool {
    true
}
