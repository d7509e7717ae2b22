//! One process at a time plays a saved game.
//!
//! The lock is on a hidden file beside the save, since the save itself is replaced at each decision.
//! The system lets go of it when its process dies, so a file that a crash leaves keeps nobody out.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use playsheet_source::Refusal;

/// Holds nothing where no file can be made or locked. Each write still checks what it replaces.
pub(super) struct Lock(Option<(PathBuf, File)>);

impl Lock {
    pub(super) fn take(save: &Path) -> Result<Self, Refusal> {
        let path = super::hidden_beside(save, "lock");
        let Ok(file) = File::create_new(&path).or_else(|_| File::open(&path)) else {
            return Ok(Self(None));
        };
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            let save = save.display();
            return Err(Refusal::new(
                format!("{save} is being played by another `playsheet`"),
                format!(
                    "stop that one first, or play a copy: give `--open {save}` and a new name for `--save`"
                ),
            ));
        }
        Ok(Self(Some((path, file))))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if let Some((path, _)) = &self.0 {
            _ = fs::remove_file(path);
        }
    }
}
