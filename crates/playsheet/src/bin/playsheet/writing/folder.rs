//! Writing a generated crate into a folder that may also hold its owner's work.
//!
//! Only a file that opens with the generator's mark is ever replaced or removed, and no link is
//! followed. An unchanged file is not touched, so cargo does not compile it again. After an error
//! the folder is as it was.
//!
//! First every path is inspected, to make a plan. Then the new texts are written to a scratch
//! folder, which is where a full disk shows. Last they are renamed into place, with the old files
//! kept aside so that a failure can be undone. A list of what was written tells the next run which
//! files are stale: a mark alone cannot, as the owner may have copied a generated file.

use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::{fs, iter};

use playsheet_codegen::{Generated, MARK};

use super::WriteError;

const LIST: &str = ".playsheet-files";

/// The files of a crate, by what became of them.
pub(crate) struct Changes {
    /// New or different.
    pub(crate) written: Vec<String>,
    /// Written by an earlier run, and no longer part of the crate.
    pub(crate) removed: Vec<String>,
}

/// Makes `folder` hold `files`, and nothing else that an earlier call wrote.
pub(crate) fn write_folder(folder: &Path, files: &[Generated]) -> Result<Changes, WriteError> {
    let names = files.iter().map(|file| format!("{}\n", file.path));
    let list = iter::once(format!("# {MARK}\n")).chain(names).collect();
    let list = Generated { path: LIST.into(), text: list };

    let mut plan = Plan::default();
    for file in files.iter().chain([&list]) {
        if inspect(folder, &file.path)?.as_deref() != Some(file.text.as_bytes()) {
            plan.write.push(file);
        }
    }
    let old_list = inspect(folder, LIST)?.unwrap_or_default();
    for name in String::from_utf8_lossy(&old_list).lines().skip(1) {
        let stale = name != LIST && files.iter().all(|file| file.path != name);
        if stale && matches!(inspect(folder, name), Ok(Some(_))) {
            plan.remove.push(name.to_owned());
        }
    }
    if !plan.write.is_empty() {
        plan.carry_out(folder)?;
    }
    let written = plan.write.iter().map(|file| file.path.clone()).filter(|name| name != LIST);
    Ok(Changes { written: written.collect(), removed: plan.remove })
}

/// The contents of a file that Playsheet wrote, or `None` if nothing is there.
fn inspect(folder: &Path, name: &str) -> Result<Option<Vec<u8>>, WriteError> {
    if folder.exists() && !folder.is_dir() {
        return Err(WriteError::InTheWay(folder.to_owned()));
    }
    let mut path = folder.to_owned();
    let mut parts = Path::new(name).components().peekable();
    while let Some(part) = parts.next() {
        path.push(part);
        let kind = match fs::symlink_metadata(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            metadata => metadata.map_err(at(&path))?.file_type(),
        };
        let expected = if parts.peek().is_some() { kind.is_dir() } else { kind.is_file() };
        if !expected || !matches!(part, Component::Normal(_)) {
            return Err(WriteError::InTheWay(path));
        }
    }
    let bytes = fs::read(&path).map_err(at(&path))?;
    let first_line = bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
    if String::from_utf8_lossy(first_line).contains(MARK) {
        Ok(Some(bytes))
    } else {
        Err(WriteError::InTheWay(path))
    }
}

fn at(path: &Path) -> impl FnOnce(io::Error) -> WriteError {
    move |error| WriteError::Io(path.to_owned(), error)
}

#[derive(Default)]
struct Plan<'a> {
    write: Vec<&'a Generated>,
    remove: Vec<String>,
}

impl Plan<'_> {
    fn carry_out(&self, folder: &Path) -> Result<(), WriteError> {
        let mut folders = Journal::default();
        folders.create_folders(folder)?;
        let scratch = tempfile::Builder::new().prefix(".playsheet-").tempdir_in(folder);
        let scratch = scratch.map_err(at(folder))?;
        let aside = |role: &str, number: usize| scratch.path().join(format!("{role}-{number}"));
        for (number, file) in self.write.iter().enumerate() {
            fs::write(aside("new", number), &file.text).map_err(at(&folder.join(&file.path)))?;
        }

        // Dropped before the scratch folder, which holds what it would put back.
        let mut files = Journal::default();
        for (number, name) in self.remove.iter().enumerate() {
            files.remove(&folder.join(name), aside("stale", number))?;
        }
        for (number, file) in self.write.iter().enumerate() {
            files.replace(&folder.join(&file.path), &aside("new", number), aside("old", number))?;
        }
        files.keep();
        folders.keep();

        for name in &self.remove {
            // Only an empty folder can be removed, so failure is the usual case.
            let parents = Path::new(name).ancestors().skip(1).filter(|path| *path != Path::new(""));
            parents.for_each(|parent| _ = fs::remove_dir(folder.join(parent)));
        }
        Ok(())
    }
}

/// Changes to the file system, which are undone when this is dropped unless they are kept.
#[derive(Default)]
struct Journal(Vec<Undo>);

enum Undo {
    RemoveFolder(PathBuf),
    RemoveFile(PathBuf),
    PutBack { aside: PathBuf, path: PathBuf },
}

impl Journal {
    fn create_folders(&mut self, path: &Path) -> Result<(), WriteError> {
        let mut folder = PathBuf::new();
        for part in path.components() {
            folder.push(part);
            if !folder.is_dir() {
                fs::create_dir(&folder).map_err(at(&folder))?;
                self.0.push(Undo::RemoveFolder(folder.clone()));
            }
        }
        Ok(())
    }

    fn remove(&mut self, path: &Path, aside: PathBuf) -> Result<(), WriteError> {
        fs::rename(path, &aside).map_err(at(path))?;
        self.0.push(Undo::PutBack { aside, path: path.to_owned() });
        Ok(())
    }

    /// A reader of `path` finds the old file or the new one, and never none.
    fn replace(&mut self, path: &Path, new: &Path, aside: PathBuf) -> Result<(), WriteError> {
        let undo = if path.exists() {
            let kept = fs::hard_link(path, &aside).or_else(|_| fs::copy(path, &aside).map(drop));
            kept.map_err(at(path))?;
            Undo::PutBack { aside, path: path.to_owned() }
        } else {
            self.create_folders(path.parent().unwrap_or(path))?;
            Undo::RemoveFile(path.to_owned())
        };
        fs::rename(new, path).map_err(at(path))?;
        self.0.push(undo);
        Ok(())
    }

    fn keep(mut self) {
        self.0.clear();
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        for undo in self.0.drain(..).rev() {
            // The first error is the one to report, and the rest may still be undone.
            _ = match undo {
                Undo::RemoveFolder(path) => fs::remove_dir(path),
                Undo::RemoveFile(path) => fs::remove_file(path),
                Undo::PutBack { aside, path } => fs::rename(aside, path),
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn files(names: &[&str], text: &str) -> Vec<Generated> {
        let file =
            |name: &&str| Generated { path: (*name).into(), text: format!("{MARK}\n{text}") };
        names.iter().map(file).collect()
    }

    fn names_in(folder: &Path) -> Vec<String> {
        let entries = fs::read_dir(folder).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// A file and a folder of one name pass inspection, and fail only when the second is placed.
    const CLASH: [&str; 4] = ["a", "new/b", "c", "c/d"];

    #[test]
    fn a_failure_half_way_is_undone() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        write_folder(folder, &files(&["a", "stale"], "old")).unwrap();
        assert!(matches!(write_folder(folder, &files(&CLASH, "new")), Err(WriteError::Io(..))));
        assert_eq!(names_in(folder), [LIST, "a", "stale"]);
        assert_eq!(fs::read_to_string(folder.join("a")).unwrap(), format!("{MARK}\nold"));
    }

    #[test]
    fn a_failure_leaves_no_new_folder() {
        let parent = tempfile::tempdir().unwrap();
        assert!(write_folder(&parent.path().join("x/y"), &files(&CLASH, "new")).is_err());
        assert!(names_in(parent.path()).is_empty());
    }

    #[test]
    fn the_list_cannot_reach_outside_its_folder() {
        let parent = tempfile::tempdir().unwrap();
        let (folder, other) = (parent.path().join("one"), parent.path().join("other"));
        write_folder(&folder, &files(&["a"], "")).unwrap();
        write_folder(&other, &files(&["a"], "")).unwrap();
        let list = format!("{MARK}\n../other/a\n{}\n", other.join("a").display());
        fs::write(folder.join(LIST), list).unwrap();
        assert!(write_folder(&folder, &files(&["a"], "")).unwrap().removed.is_empty());
        assert!(other.join("a").exists());
    }
}
