//! Saved games on disk.

mod lock;
mod notes;
mod spare;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use encoding_rs::UTF_8;
use playsheet::internal::Stamp;
use playsheet_runtime::Save;
use playsheet_session::{SaveText, Session, is_like_a_save, read_save, write_save};
use playsheet_source::Refusal;

use self::lock::Lock;
pub(crate) use self::notes::{Notes, latest};
use self::spare::Spare;
use crate::writing::{create_file, replace_file};

/// A file is read past so many bytes only if it seems to be a save, which may be of any length.
const START: u64 = 16 << 20;
/// Up to this many bytes, to write a save whole is as quick as to add to it.
const SHORT: usize = 1 << 16;

pub(crate) fn read(path: &Path) -> Result<Save, Refusal> {
    let refusal = |message, help| Refusal::new(message, help).about(path.display());
    let bytes = bytes_of(path).map_err(|error| {
        refusal(format!("it cannot be read: {error}"), "give a file that `--save` wrote")
    })?;
    let (text, _, is_malformed) = UTF_8.decode(&bytes);
    // A save that is cut off inside a character is first of all cut off.
    let save = read_save(&text).map_err(|refusal| refusal.about(path.display()))?;
    match is_malformed {
        true => Err(refusal("it is not in UTF-8".into(), "save it again as UTF-8")),
        false => Ok(save),
    }
}

fn bytes_of(path: &Path) -> io::Result<Vec<u8>> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    file.by_ref().take(START).read_to_end(&mut bytes)?;
    if is_like_a_save(&UTF_8.decode(&bytes).0) {
        file.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// Writes a game to a file that is not there yet.
pub(crate) fn create(path: &Path, save: &Save) -> Result<(), Refusal> {
    create_file(path, &write_save(save)).map_err(|error| unwritable(path, &error))
}

/// Whether anything has this name, even a link that leads nowhere.
pub(crate) fn is_there(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// The first of `NAME-2.json`, `NAME-3.json` and so on that is free.
fn next_name(path: &Path) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut names = (2_u64..).map(|number| path.with_file_name(format!("{stem}-{number}.json")));
    names.find(|path| !is_there(path)).expect("the numbers do not run out")
}

/// A hidden file beside a save, which is the same one through any link to that.
fn hidden_beside(path: &Path, ending: &str) -> PathBuf {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    path.with_file_name(format!(".{}.{ending}", path.file_name().unwrap_or_default().display()))
}

fn unwritable(path: &Path, error: &io::Error) -> Refusal {
    let path = path.display();
    let (message, help) = match error.kind() {
        ErrorKind::AlreadyExists => (format!("{path} is already there"), "give another name"),
        _ => (format!("cannot save to {path}: {error}"), "give a file that you can write to"),
    };
    Refusal::new(message, help)
}

/// Where a game is kept as it is played. It replaces only what it has read or written itself.
pub(crate) struct SaveFile {
    path: PathBuf,
    game: SaveText,
    /// The file as it was last read or written, if it has been.
    stamp: Option<Stamp>,
    /// How many of the game's first bytes the file is known to have.
    written: usize,
    /// Whether the game has moved since it was written.
    is_behind: bool,
    spare: Spare,
    _lock: Lock,
}

impl SaveFile {
    /// A file that is not there yet.
    pub(crate) fn new(path: &Path) -> Result<Self, Refusal> {
        match is_there(path) {
            true => Err(unwritable(path, &ErrorKind::AlreadyExists.into())),
            false => Self::locked(path),
        }
    }

    fn locked(path: &Path) -> Result<Self, Refusal> {
        Ok(Self {
            _lock: Lock::take(path)?,
            path: path.to_owned(),
            game: SaveText::default(),
            stamp: None,
            written: 0,
            is_behind: false,
            spare: Spare::beside(path),
        })
    }

    /// A file to go on with, and the game that it holds.
    pub(crate) fn resume(path: &Path) -> Result<(Self, Save), Refusal> {
        let mut file = Self::locked(path)?;
        file.stamp = Some(Stamp::of(path));
        let save = read(path)?;
        file.game = SaveText::new(save.clone());
        Ok((file, save))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Leaves the file as it is, and goes on in a new one that is numbered after `first`.
    pub(crate) fn move_on(&mut self, first: &Path) -> Result<(), Refusal> {
        *self = Self::new(&next_name(first))?;
        Ok(())
    }

    /// Writes the game, if it has moved. Gives a sentence if it had to go to another file.
    pub(crate) fn keep(&mut self, session: &mut Session<'_>) -> Result<Option<String>, Refusal> {
        let is_ours = self.is_ours();
        if let Some(same) = self.game.follow(session) {
            (self.written, self.is_behind) = (self.written.min(same), true);
        }
        if !self.is_behind {
            return Ok(None);
        }
        if is_ours {
            return self.write().map(|()| None).map_err(|error| unwritable(&self.path, &error));
        }
        let old = self.path.clone();
        self.move_on(&old)?;
        self.keep(session)?;
        let (old, new) = (old.display(), self.path.display());
        Ok(Some(format!(
            "Something else has changed {old}, so that is left as it is. This game is saved in {new}."
        )))
    }

    /// Whether nothing would be lost by writing. Not every program heeds the lock.
    fn is_ours(&mut self) -> bool {
        let Some(stamp) = self.stamp.as_mut().filter(|it| it.again() != **it) else { return true };
        let now = stamp.again();
        let is_ours = !is_there(&self.path) || read(&self.path).as_ref() == Ok(self.game.save());
        if is_ours {
            (*stamp, self.written) = (now, 0);
        }
        is_ours
    }

    fn write(&mut self) -> io::Result<()> {
        let text = self.game.text();
        if self.stamp.is_none() {
            create_file(&self.path, text)?;
            Notes::forget(&self.path);
        } else if self.written <= SHORT {
            self.spare.forget();
            replace_file(&self.path, text)?;
        } else {
            self.spare.swap_in(&self.path, text, self.written)?;
        }
        (self.written, self.is_behind) = (text.len(), false);
        self.stamp = Some(Stamp::of(&self.path));
        Ok(())
    }
}
