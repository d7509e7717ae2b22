//! The open files, which stand in for those on the disk, and the rulesets that they belong to.
//!
//! A file has one *key*, however it is reached, but the editor may have it open under several URIs,
//! each with its own text. An answer about a URI always comes from the text under that URI.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use percent_encoding::percent_decode_str;
use playsheet_check::{Checked, Loader, Purpose};
use playsheet_source::{Code, Diagnostic, FileId, MAX_FILE_BYTES, Refusal, Sources, Undecodable};
use playsheet_syntax::ast::DeclKind;

use crate::Files;
use crate::snapshot::{self, Snapshot};
use crate::text::Text;
use crate::view::{Page, View};

pub(crate) struct Document {
    pub key: String,
    pub version: i32,
    pub text: Arc<Text>,
    /// How many edits the editor had made when it last edited this one, or 0.
    pub edited: u64,
}

/// Texts to check in the place of the real ones, by key.
pub(crate) type Trial = BTreeMap<String, Arc<Text>>;

pub(crate) struct Workspace {
    pub files: Box<dyn Files>,
    pub folders: Vec<String>,
    /// By URI.
    pub open: BTreeMap<String, Document>,
    /// The URI that is being asked about, and its key.
    focus: (String, String),
    closed: Snapshot,
    /// The ruleset of each open URI, unless that has changed since.
    views: RefCell<BTreeMap<String, Rc<View>>>,
    /// By key, the files that use each.
    users: RefCell<BTreeMap<String, Vec<String>>>,
}

/// The path in a line, if it is a `use`.
pub(crate) fn used_path(line: &str) -> Option<String> {
    let line = line.trim_start_matches('\u{feff}').trim_start();
    line.get(..3).filter(|word| word.eq_ignore_ascii_case("use"))?;
    let mut sources = Sources::default();
    let file = sources.add("", line);
    let first = playsheet_syntax::parse(&sources, file).0.decls.into_iter().next()?;
    if let DeclKind::Use(path) = first.kind { Some(path) } else { None }
}

/// The last part of a URI, as a message shows it.
fn file_name(uri: &str) -> String {
    percent_decode_str(uri.rsplit(['/', '\\']).next().unwrap_or(uri)).decode_utf8_lossy().into()
}

impl Workspace {
    pub(crate) fn new(files: Box<dyn Files>) -> Self {
        let (folders, open, focus, closed, views, users) = Default::default();
        Workspace { files, folders, open, focus, closed, views, users }
    }

    /// Forgets what depends on one file's text, and gives the open URIs that this concerns.
    pub(crate) fn forget(&mut self, key: &str) -> Vec<String> {
        let views = self.views.get_mut();
        views.retain(|_, view| view.page(key).is_none());
        self.open.keys().filter(|open| !views.contains_key(*open)).cloned().collect()
    }

    /// Forgets everything that was read from the disk.
    pub(crate) fn forget_all(&mut self) {
        self.closed = Snapshot::default();
        self.views.get_mut().clear();
        self.users.get_mut().clear();
    }

    /// Whether a closed file has changed since a check read it.
    pub(crate) fn is_stale(&self) -> bool {
        !self.closed.is_current(&*self.files)
    }

    /// Makes the checks that follow see a file as it is under this URI, and gives its key.
    pub(crate) fn focus_on(&mut self, uri: &str) -> String {
        let key = self.open.get(uri).map_or_else(|| self.files.identity(uri), |it| it.key.clone());
        self.focus = (uri.to_owned(), key.clone());
        key
    }

    /// What stands in for a file, with its URI: the one in focus, or else the last to be edited.
    fn document(&self, key: &str) -> Option<(&String, &Document)> {
        if self.focus.1 == key {
            return self.open.get_key_value(&self.focus.0);
        }
        self.open.iter().filter(|(_, open)| open.key == key).max_by_key(|(_, open)| open.edited)
    }

    fn text(&self, key: &str, trial: &Trial) -> Result<Arc<Text>, Refusal> {
        match trial.get(key).or(self.document(key).map(|(_, open)| &open.text)) {
            Some(text) => Ok(text.clone()),
            None => self.closed.text(&*self.files, key),
        }
    }

    /// Checks the ruleset whose main file is `root`, unless that cannot be read.
    pub(crate) fn check(
        &self,
        root: &str,
        trial: &Trial,
        purpose: Purpose<'_>,
    ) -> Option<(Vec<Page>, Sources, Checked)> {
        let mut sources = Sources::default();
        let mut reading = Reading { workspace: self, trial, pages: Vec::new() };
        let root = reading.add(&mut sources, root, None).ok()?;
        let checked = if sources.file(root).text.len() > MAX_FILE_BYTES {
            let (span, why) = (reading.pages[0].span(0..0), Undecodable::TooLarge);
            let diagnostics =
                vec![Diagnostic::error(Code::Limit, span, why.to_string()).help(why.help(""))];
            Checked { program: None, diagnostics, cases: Vec::new(), index: None }
        } else {
            playsheet_check::check_with(&mut sources, root, &mut reading, purpose)
        };
        Some((reading.pages, sources, checked))
    }

    pub(crate) fn view_from(&self, root: &str, trial: &Trial) -> Option<View> {
        let (pages, sources, checked) = self.check(root, trial, Purpose::Edit)?;
        let Checked { diagnostics, index, .. } = checked;
        Some(View {
            pages,
            sources,
            diagnostics,
            index: index.unwrap_or_default(),
            sheet: OnceCell::new(),
        })
    }

    /// The ruleset of the file in focus. One that lacks names of its own is seen from a file that uses
    /// it, if that supplies some.
    pub(crate) fn view(&self) -> Option<Rc<View>> {
        let (uri, key) = &self.focus;
        if let Some(view) = self.views.borrow().get(uri) {
            return Some(view.clone());
        }
        let own = self.view_from(key, &Trial::new())?;
        let lacking = |view: &View| {
            let page = view.page(key)?;
            let is_lack = |code| matches!(code, Code::UnknownName | Code::MissingDeclaration);
            Some(view.errors().filter(|it| it.span().file == page.id && is_lack(it.code)).count())
        };
        let users = if lacking(&own) == Some(0) { Vec::new() } else { self.users(key) };
        let others = users.iter().filter_map(|user| self.view_from(user, &Trial::new()));
        let views = std::iter::once(own).chain(others);
        let view = Rc::new(views.min_by_key(|view| lacking(view).unwrap_or(usize::MAX))?);
        if self.open.contains_key(uri) {
            self.views.borrow_mut().insert(uri.clone(), view.clone());
        }
        Some(view)
    }

    /// The files that use one, directly or through others, as they were when it was last saved.
    fn users(&self, key: &str) -> Vec<String> {
        let mut known = self.users.borrow_mut();
        known.entry(key.to_owned()).or_insert_with(|| self.find_users(&[key])).clone()
    }

    /// The other files that use any of some, directly or through others.
    pub(crate) fn find_users(&self, keys: &[&str]) -> Vec<String> {
        let around = keys.iter().flat_map(|key| self.files.around(key, &self.folders));
        let all: BTreeSet<_> = around.chain(self.open.values().map(|it| it.key.clone())).collect();
        let mut users: BTreeMap<String, Vec<&str>> = BTreeMap::new();
        for user in &all {
            // Not through the snapshot, which would then watch every ruleset in the folders.
            let open = self.document(user).map(|(_, open)| open.text.clone());
            let Some(text) = open.or_else(|| snapshot::read(&*self.files, user).ok()) else {
                continue;
            };
            for path in text.content.lines().filter_map(used_path) {
                let Ok(used) = self.files.locate(user, &path) else { continue };
                users.entry(self.files.identity(&used)).or_default().push(user);
            }
        }
        let (mut found, mut waiting) = (BTreeSet::new(), keys.to_vec());
        while let Some(used) = waiting.pop() {
            let direct = users.remove(used).unwrap_or_default();
            waiting.extend(
                direct.into_iter().filter(|user| !keys.contains(user) && found.insert(*user)),
            );
        }
        found.into_iter().map(String::from).collect()
    }
}

/// The files of one check so far.
struct Reading<'w> {
    workspace: &'w Workspace,
    trial: &'w Trial,
    pages: Vec<Page>,
}

impl Reading<'_> {
    fn add(
        &mut self,
        sources: &mut Sources,
        key: &str,
        used_by: Option<(FileId, String)>,
    ) -> Result<FileId, Refusal> {
        if let Some(page) = self.pages.iter().find(|page| page.key == key) {
            return Ok(page.id);
        }
        let text = self.workspace.text(key, self.trial)?;
        let uri = self.workspace.document(key).map_or(key, |(uri, _)| uri).to_owned();
        let name = used_by.as_ref().map_or_else(|| file_name(&uri), |it| it.1.clone());
        let id = sources.add(name, &text.content);
        self.pages.push(Page { id, key: key.to_owned(), uri, text, used_by });
        Ok(id)
    }
}

impl Loader for Reading<'_> {
    fn load(&mut self, sources: &mut Sources, from: FileId, path: &str) -> Result<FileId, Refusal> {
        let files = &*self.workspace.files;
        let user = self.pages.iter().find(|page| page.id == from).map_or("", |page| &page.uri);
        let key = self.workspace.closed.key(files, &files.locate(user, path)?);
        self.add(sources, &key, Some((from, path.to_owned())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_shows_a_name_without_its_escapes() {
        assert_eq!(file_name("file:///c%3A/games/%C3%85%20b.rules"), "Å b.rules");
        assert_eq!(file_name(r"file:///C:\games\a.rules"), "a.rules");
    }
}
