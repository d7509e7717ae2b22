//! `use` and `replace`: many files become one list of declarations.

use playsheet_source::{
    Code, Diagnostic, FileId, MAX_FILE_BYTES, Refusal, Sources, Span, ambiguity, folded, meant,
    nearest, spellings,
};
use playsheet_syntax::ast::{Allow, Assumed, Decl, DeclKind, Name};
use playsheet_syntax::{Names, WordCount, plain_text};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::declare::name_of;

/// How deep files may use one another.
const MAX_DEPTH: usize = 16;
const MAX_FILES: usize = 1000;
/// Each costs far more than its words, and a refusal must come within two seconds.
const MAX_DECLARATIONS: usize = 60_000;
/// A suggestion for a `replace` reads every declaration, so they are rationed.
const MOST_SUGGESTIONS: usize = 100;

/// Finds the files that `use` names.
pub trait Loader {
    /// Reads `path`, which is relative to the file `from`. One file always gets one id.
    ///
    /// # Errors
    /// Says why the file cannot be read.
    fn load(&mut self, sources: &mut Sources, from: FileId, path: &str) -> Result<FileId, Refusal>;
}

/// The loader of a ruleset that is one text, and so can `use` nothing.
pub struct NoFiles;

impl Loader for NoFiles {
    fn load(&mut self, _: &mut Sources, _: FileId, _: &str) -> Result<FileId, Refusal> {
        Err(Refusal::new("these rules have no folder", "put all of them in one text"))
    }
}

/// The declarations of every file, each used file standing where it was first used.
#[derive(Default)]
pub(crate) struct Ruleset {
    pub root: FileId,
    pub doc: String,
    pub decls: Vec<Decl>,
    pub assumptions: Vec<Assumed>,
    pub allowances: Vec<Allow>,
    /// The name of each declaration that was replaced, and that of the one which replaced it.
    pub replaced: Vec<(Span, Name)>,
    /// Whether a file could not be read, so that any name may be missing for that reason.
    pub incomplete: bool,
}

struct Loading<'a> {
    sources: &'a mut Sources,
    loader: &'a mut dyn Loader,
    names: &'a Names,
    open: Vec<FileId>,
    seen: FxHashSet<FileId>,
    ruleset: Ruleset,
    diagnostics: Vec<Diagnostic>,
    size: Size,
    keys: Keys,
}

/// How much has been read.
#[derive(Default)]
struct Size {
    bytes: usize,
    words: WordCount,
    declarations: usize,
    is_refused: bool,
}

/// What `replace` looks for, as far as it has needed it.
#[derive(Default)]
struct Keys {
    /// One for each declaration.
    all: Vec<String>,
    /// The positions of those that are alike but for their capitals and spaces.
    alike: FxHashMap<String, Vec<usize>>,
    /// The declarations that have been replaced.
    gone: Vec<Span>,
    misses: usize,
}

pub(crate) fn load(
    sources: &mut Sources,
    root: FileId,
    loader: &mut dyn Loader,
) -> (Ruleset, Vec<Diagnostic>) {
    let first = load_with(sources, root, loader, &Names::default());
    if first.0.incomplete && first.1.iter().any(|it| it.code == Code::Limit) {
        return first;
    }
    // Whether `Draw` is a name or a keyword depends on every file, and only now are they all known.
    let names = sources.iter().nth(1).map(|_| Names::of(sources)).filter(|names| !names.is_empty());
    names.map_or(first, |names| load_with(sources, root, loader, &names))
}

fn load_with(
    sources: &mut Sources,
    root: FileId,
    loader: &mut dyn Loader,
    names: &Names,
) -> (Ruleset, Vec<Diagnostic>) {
    let ruleset = Ruleset { root, ..Ruleset::default() };
    let (open, seen, diagnostics, size, keys) = Default::default();
    let mut loading =
        Loading { sources, loader, names, open, seen, ruleset, diagnostics, size, keys };
    loading.ruleset.doc = loading.read(root, Span { file: root, start: 0, end: 0 });
    loading.forget_replaced();
    (loading.ruleset, loading.diagnostics)
}

impl Loading<'_> {
    /// Counts a file that is about to be read, and refuses it if the ruleset would be too large.
    fn admit(&mut self, id: FileId, used_at: Span) -> Result<(), Diagnostic> {
        self.size.bytes += self.sources.file(id).text.len();
        self.size.words.add(self.sources, id, used_at)?;
        let limit = if self.seen.len() >= MAX_FILES {
            format!("{MAX_FILES} files")
        } else if self.size.bytes > MAX_FILE_BYTES && !self.seen.is_empty() {
            format!("{} MiB in all its files", MAX_FILE_BYTES >> 20)
        } else {
            return Ok(());
        };
        let message = format!("the ruleset is too large: the limit is {limit}");
        Err(Diagnostic::error(Code::Limit, used_at, message)
            .help("`use` only what this game needs"))
    }

    /// Reads no more files. What it gives stands for the opening comment of the one that is refused.
    fn refuse(&mut self, refusal: Diagnostic) -> String {
        (self.size.is_refused, self.ruleset.incomplete) = (true, true);
        self.diagnostics.push(refusal);
        String::new()
    }

    /// Adds a file's declarations, and gives its opening comment.
    fn read(&mut self, id: FileId, used_at: Span) -> String {
        if let Err(refusal) = self.admit(id, used_at) {
            return self.refuse(refusal);
        }
        let (file, diagnostics) = playsheet_syntax::parse_with(self.sources, id, self.names);
        if let Some(extra) = file.decls.get(MAX_DECLARATIONS.saturating_sub(self.size.declarations))
        {
            let message =
                format!("the ruleset is too large: the limit is {MAX_DECLARATIONS} declarations");
            let help = "make those that are alike the rows of one table";
            return self.refuse(Diagnostic::error(Code::Limit, extra.span, message).help(help));
        }
        self.size.declarations += file.decls.len();
        self.diagnostics.extend(diagnostics);
        self.ruleset.assumptions.extend(file.assumptions);
        self.ruleset.allowances.extend(file.allowances);
        self.seen.insert(id);
        self.open.push(id);
        for decl in file.decls {
            match &decl.kind {
                DeclKind::Use(_) if self.size.is_refused => {}
                DeclKind::Use(path) => self.follow(id, path, decl.span),
                _ if decl.replace => self.replace(decl),
                _ => self.ruleset.decls.push(decl),
            }
        }
        self.open.pop();
        file.doc
    }

    fn follow(&mut self, from: FileId, path: &str, span: Span) {
        let problem = match self.loader.load(self.sources, from, path) {
            Ok(id) if self.open.contains(&id) => {
                Diagnostic::error(Code::UseCycle, span, format!("\"{path}\" ends up using itself"))
                    .help("move what both files need into a third, and `use` that from each")
            }
            Ok(id) if self.seen.contains(&id) => return,
            Ok(_) if self.open.len() > MAX_DEPTH => {
                let message = format!("files use one another more than {MAX_DEPTH} deep");
                Diagnostic::error(Code::Limit, span, message)
                    .help("`use` the deepest files directly from the main one")
            }
            Ok(id) => return drop(self.read(id, span)),
            Err(Refusal { message, help }) => {
                let message = format!("\"{path}\" cannot be read: {message}");
                Diagnostic::error(Code::UnreadableFile, span, message).help(help)
            }
        };
        self.ruleset.incomplete |= problem.code != Code::UseCycle;
        self.diagnostics.push(problem);
    }

    /// Puts a declaration where the one that it overrides stood, since order can matter.
    fn replace(&mut self, decl: Decl) {
        let key = self.key(&decl);
        if let Some(position) = key.as_ref().and_then(|key| self.earlier(key)) {
            let names = name_of(&self.ruleset.decls[position]).zip(name_of(&decl));
            let names = names.map(|(old, new)| (old.span, new.clone()));
            self.ruleset.replaced.extend(names);
            let old = std::mem::replace(&mut self.ruleset.decls[position], decl).span;
            self.keys.gone.push(old);
            self.keys.all[position] = key.unwrap_or_default();
            return;
        }
        if let Some(key) = key.filter(|_| !self.ruleset.incomplete) {
            let span = Span { end: decl.span.start + "replace".len() as u32, ..decl.span };
            self.keys.misses += 1;
            let known = self.keys.all.iter().map(String::as_str);
            let known =
                known.take(if self.keys.misses > MOST_SUGGESTIONS { 0 } else { usize::MAX });
            let alike = spellings(&key, known.clone());
            let message = format!("there is no earlier `{key}` to replace");
            let missing = Diagnostic::error(Code::NothingToReplace, span, message);
            self.diagnostics.push(match nearest(&key, known) {
                _ if alike.len() > 1 => {
                    let (message, help) = ambiguity(&key, &alike);
                    Diagnostic::error(Code::AmbiguousName, span, message).help(help)
                }
                Some(near) => missing.help(format!("did you mean `{near}`?")),
                None => {
                    missing.help("put it after the `use` that declares it, or leave out `replace`")
                }
            });
        }
        self.ruleset.decls.push(decl);
    }

    /// The position of the declaration that a key means.
    fn earlier(&mut self, key: &str) -> Option<usize> {
        for position in self.keys.all.len()..self.ruleset.decls.len() {
            let key = self.key(&self.ruleset.decls[position]).unwrap_or_default();
            self.keys.alike.entry(folded(&unspaced(&key))).or_default().push(position);
            self.keys.all.push(key);
        }
        let key = unspaced(key);
        let alike = self.keys.alike.get(&folded(&key))?;
        let bare: Vec<_> =
            alike.iter().map(|&position| unspaced(&self.keys.all[position])).collect();
        meant(&key, bare.iter().map(String::as_str)).map(|found| alike[found])
    }

    /// Drops what was assumed or allowed in the declarations that were replaced.
    fn forget_replaced(&mut self) {
        self.keys.gone.sort_unstable();
        let is_gone = |span: Span| {
            let after =
                self.keys.gone.partition_point(|it| (it.file, it.start) <= (span.file, span.start));
            self.keys.gone[..after]
                .last()
                .is_some_and(|it| it.file == span.file && span.start < it.end)
        };
        self.ruleset.assumptions.retain(|assumed| !is_gone(assumed.subject));
        self.ruleset.allowances.retain(|allow| !is_gone(allow.subject));
    }

    /// What a `replace` must share with the declaration that it overrides.
    fn key(&self, decl: &Decl) -> Option<String> {
        let condition = |span| plain_text(self.sources, span);
        Some(match &decl.kind {
            DeclKind::Format(_) => "format".into(),
            DeclKind::Game(_) => "game".into(),
            DeclKind::Sides(_) => "sides".into(),
            DeclKind::Field { .. } => "field".into(),
            DeclKind::Score { .. } => "score".into(),
            DeclKind::Setup(_) => "setup".into(),
            DeclKind::Sequence { .. } => "sequence".into(),
            DeclKind::Phase(phase) => format!("phase {}", phase.name.name.text),
            DeclKind::Cards(cards) => format!("cards {}", cards.deck.text),
            DeclKind::When(when) => format!("when {}", condition(when.condition.span)),
            DeclKind::EndWhen(when) => {
                format!("end when {}", condition(when.condition.span))
            }
            DeclKind::Always { claim, .. } => format!("always \"{claim}\""),
            DeclKind::Example(example) => format!("example \"{}\"", example.title),
            _ => name_of(decl)?.text.clone(),
        })
    }
}

/// Two conditions are the same however they are spaced.
fn unspaced(key: &str) -> String {
    match key.split_once("when ") {
        Some((end @ ("" | "end "), test)) => format!("{end}when {}", test.replace(' ', "")),
        _ => key.to_owned(),
    }
}
