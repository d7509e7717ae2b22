//! The disk, under the `file:` URIs that editors use.

use std::collections::VecDeque;
use std::fs;
use std::path::{Path, PathBuf};

use playsheet::internal::{is_ruleset, read_used, used_path};
use playsheet_lsp::Files;
use playsheet_source::Refusal;

use super::uri;

/// How much of the editor's folders is searched. One may be a whole home folder.
const MOST_ENTRIES: usize = 20_000;

pub(super) struct Disk;

fn path_of(uri: &str) -> Option<PathBuf> {
    uri::decode(uri, cfg!(windows)).map(PathBuf::from)
}

fn uri_of(path: &Path) -> String {
    uri::encode(&path.to_string_lossy(), cfg!(windows))
}

/// A file that has never been saved is known by its folder.
fn canonical(path: &Path) -> Option<PathBuf> {
    let unsaved = || Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?));
    fs::canonicalize(path).ok().or_else(unsaved)
}

fn unsaved() -> Refusal {
    Refusal::new("these rules are not in a file", "save them in a folder first")
}

impl Files for Disk {
    fn locate(&self, from: &str, path: &str) -> Result<String, Refusal> {
        let from = path_of(from).ok_or_else(unsaved)?;
        Ok(uri_of(&used_path(from.parent().unwrap_or(&from), path)?))
    }

    fn identity(&self, uri: &str) -> String {
        path_of(uri)
            .map_or_else(|| uri.to_owned(), |path| uri_of(&canonical(&path).unwrap_or(path)))
    }

    fn read(&self, uri: &str) -> Result<String, Refusal> {
        read_used(&path_of(uri).ok_or_else(unsaved)?)
    }

    fn around(&self, uri: &str, folders: &[String]) -> Vec<String> {
        let Some(file) = path_of(uri) else { return Vec::new() };
        let beside = file.ancestors().skip(1).take(2).map(|folder| (folder.to_owned(), false));
        let under = folders.iter().filter_map(|it| Some((path_of(it)?, true)));
        let mut waiting: VecDeque<_> = beside.chain(under).collect();
        let (mut found, mut budget) = (Vec::new(), 0..MOST_ENTRIES);
        while let Some((folder, descend)) = waiting.pop_front() {
            for (entry, _) in fs::read_dir(folder).into_iter().flatten().flatten().zip(&mut budget)
            {
                let (path, name) = (entry.path(), entry.file_name());
                let is_ours = !name.to_string_lossy().starts_with('.')
                    && name != "target"
                    && name != "node_modules";
                if is_ruleset(&path) {
                    found.extend(canonical(&path).as_deref().map(uri_of));
                } else if descend && is_ours && entry.file_type().is_ok_and(|it| it.is_dir()) {
                    waiting.push_back((path, true));
                }
            }
        }
        found
    }
}
