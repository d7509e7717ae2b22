//! `use` and `replace`: many files become one list of declarations.

use playsheet_source::{
    Code, Diagnostic, FileId, Sources, Span, ambiguity, meant, nearest, spellings,
};
use playsheet_syntax::ast::{Allow, Assumed, Decl, DeclKind, Name};
use playsheet_syntax::{Names, plain_text};
use rustc_hash::FxHashSet;

use crate::declare::name_of;

/// How deep files may use one another.
const MAX_DEPTH: usize = 16;

/// Finds the files that `use` names.
pub trait Loader {
    /// Reads `path`, which is relative to the file `from`. One file always gets one id.
    ///
    /// # Errors
    /// Says why the file cannot be read.
    fn load(&mut self, sources: &mut Sources, from: FileId, path: &str) -> Result<FileId, String>;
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
}

pub(crate) fn load(
    sources: &mut Sources,
    root: FileId,
    loader: &mut dyn Loader,
) -> (Ruleset, Vec<Diagnostic>) {
    let first = load_with(sources, root, loader, &Names::default());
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
    let (open, seen, diagnostics) = Default::default();
    let mut loading = Loading { sources, loader, names, open, seen, ruleset, diagnostics };
    loading.ruleset.doc = loading.read(root);
    (loading.ruleset, loading.diagnostics)
}

impl Loading<'_> {
    /// Adds a file's declarations, and gives its opening comment.
    fn read(&mut self, id: FileId) -> String {
        let (file, diagnostics) = playsheet_syntax::parse_with(self.sources, id, self.names);
        self.diagnostics.extend(diagnostics);
        self.ruleset.assumptions.extend(file.assumptions);
        self.ruleset.allowances.extend(file.allowances);
        self.seen.insert(id);
        self.open.push(id);
        for decl in file.decls {
            match &decl.kind {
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
            Ok(id) => return drop(self.read(id)),
            Err(why) => {
                let message = format!("\"{path}\" cannot be read: {why}");
                Diagnostic::error(Code::UnreadableFile, span, message)
                    .help("write the path from the folder that this file is in")
            }
        };
        self.ruleset.incomplete |= problem.code != Code::UseCycle;
        self.diagnostics.push(problem);
    }

    /// Puts a declaration where the one that it overrides stood, since order can matter.
    fn replace(&mut self, decl: Decl) {
        let key = self.key(&decl);
        let keys: Vec<_> = self.ruleset.decls.iter().map(|old| self.key(old)).collect();
        let known = keys.iter().map(|key| key.as_deref().unwrap_or_default());
        let bare: Vec<_> = known.clone().map(unspaced).collect();
        let same = |key: &String| meant(&unspaced(key), bare.iter().map(String::as_str));
        if let Some(position) = key.as_ref().and_then(same) {
            let names = name_of(&self.ruleset.decls[position]).zip(name_of(&decl));
            let names = names.map(|(old, new)| (old.span, new.clone()));
            self.ruleset.replaced.extend(names);
            let old = std::mem::replace(&mut self.ruleset.decls[position], decl).span;
            let inside =
                |span: Span| span.file == old.file && (old.start..old.end).contains(&span.start);
            self.ruleset.assumptions.retain(|assumed| !inside(assumed.subject));
            self.ruleset.allowances.retain(|allow| !inside(allow.subject));
            return;
        }
        if let Some(key) = key.filter(|_| !self.ruleset.incomplete) {
            let span = Span { end: decl.span.start + "replace".len() as u32, ..decl.span };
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
            DeclKind::Kind { name, .. } | DeclKind::Die { name, .. } => name.text.clone(),
            DeclKind::Place { name, .. }
            | DeclKind::Area { name, .. }
            | DeclKind::Pieces { name, .. } => name.name.text.clone(),
            DeclKind::Option(option) => option.name.text.clone(),
            DeclKind::Deck(deck) => deck.name.name.text.clone(),
            DeclKind::Map(map) => map.name.name.text.clone(),
            DeclKind::State(state) => state.name.name.text.clone(),
            DeclKind::Pile(pile) => pile.name.name.text.clone(),
            DeclKind::Rule(rule) => rule.signature.name.text.clone(),
            DeclKind::Action(action) => action.signature.name.text.clone(),
            DeclKind::Table(table) => table.signature.name.text.clone(),
            DeclKind::Modifiers(chart) => chart.signature.name.text.clone(),
            DeclKind::Priorities(list) => list.signature.name.text.clone(),
            DeclKind::Phase(phase) => format!("phase {}", phase.name.name.text),
            DeclKind::Cards(cards) => format!("cards {}", cards.deck.text),
            DeclKind::When(when) => format!("when {}", condition(when.condition.span)),
            DeclKind::EndWhen(when) => {
                format!("end when {}", condition(when.condition.span))
            }
            DeclKind::Always { claim, .. } => format!("always \"{claim}\""),
            DeclKind::Example(example) => format!("example \"{}\"", example.title),
            DeclKind::Use(_) | DeclKind::Broken { .. } => return None,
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
