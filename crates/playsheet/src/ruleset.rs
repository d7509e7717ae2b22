//! From a path to a checked program: the compiler's only way to read a file.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::{panic, thread};

use playsheet_check::{Case, Checked, Loader, Purpose};
use playsheet_interp::Machine;
use playsheet_ir::Program;
use playsheet_source::{
    Code, Diagnostic, Encoding, FileId, MAX_FILE_BYTES, Refusal, Sources, Span, Undecodable,
    decode_as,
};

use crate::stamp::Stamp;

/// A file and those that it uses, read and checked.
#[derive(Debug)]
pub struct Ruleset {
    /// The text that the diagnostics point into.
    pub sources: Sources,
    /// The errors and warnings.
    pub diagnostics: Vec<Diagnostic>,
    /// The program, if there are no errors.
    pub program: Option<Program>,
    /// The cases of the question, if one was put.
    pub cases: Vec<Case>,
    /// Every file that was read. There is none if the first could not be.
    pub paths: Vec<PathBuf>,
    /// The same files, among the sources.
    files: Vec<FileId>,
    /// Every file that was read or looked for, as it was just before.
    pub stamps: Vec<Stamp>,
}

impl Ruleset {
    /// Reads and checks a file. Call it under [`with_deep_stack`].
    pub fn load(path: &Path) -> Self {
        Self::load_with(path, Purpose::Play)
    }

    /// As [`Ruleset::load`], for any purpose.
    pub fn load_with(path: &Path, purpose: Purpose<'_>) -> Self {
        Self::read(path, Encoding::default(), purpose)
    }

    /// As [`Ruleset::load`], for a file in another encoding. Those that it uses are read as always.
    pub fn load_as(path: &Path, encoding: Encoding) -> Self {
        Self::read(path, encoding, Purpose::Play)
    }

    fn read(path: &Path, encoding: Encoding, purpose: Purpose<'_>) -> Self {
        let mut sources = Sources::default();
        let mut disk = Disk::default();
        disk.stamps.push(Stamp::of(path));
        let root = disk.add(&mut sources, path, encoding);
        let Checked { program, diagnostics, cases, .. } = match root {
            Ok(root) => playsheet_check::check_with(&mut sources, root, &mut disk, purpose),
            Err(reason) => {
                let file = sources.add(path.display().to_string(), "");
                Checked {
                    program: None,
                    diagnostics: vec![reason.diagnostic(path, file)],
                    cases: Vec::new(),
                    index: None,
                }
            }
        };
        if cfg!(debug_assertions)
            && let Some(Err(flaw)) = program.as_ref().map(playsheet_ir::verify)
        {
            panic!("the checker made a malformed program of {}: {flaw}", path.display());
        }
        let (paths, files) = disk.files.into_iter().map(|file| (file.path, file.id)).unzip();
        Self { sources, diagnostics, program, cases, paths, files, stamps: disk.stamps }
    }

    /// Differs between rulesets that differ in more than their comments and layout.
    pub fn fingerprint(&self) -> String {
        crate::fingerprint::fingerprint(&self.sources, &self.files)
    }

    /// Runs each example, and gives its title and how it went. A ruleset with errors has none.
    pub fn run_examples(&self) -> Vec<(&str, Result<(), Diagnostic>)> {
        let Some(program) = &self.program else { return Vec::new() };
        let machine = Machine::new(program.clone());
        let run = |example| machine.run_example(example, crate::chance::judge);
        program.examples.iter().map(|example| (example.title.as_str(), run(example))).collect()
    }
}

/// Runs `work` with room for the stages to recurse to the limit on nesting. A thread's usual stack
/// is too small for that on some platforms, and in debug builds.
pub fn with_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    const STACK_BYTES: usize = 256 << 20;
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        worker.expect("a thread can start").join().unwrap_or_else(|why| panic::resume_unwind(why))
    })
}

/// The files read so far.
#[derive(Default)]
struct Disk {
    files: Vec<DiskFile>,
    stamps: Vec<Stamp>,
}

struct DiskFile {
    id: FileId,
    /// As the user would write it.
    path: PathBuf,
    /// The same however it is reached.
    identity: PathBuf,
}

impl Disk {
    fn add(
        &mut self,
        sources: &mut Sources,
        path: &Path,
        encoding: Encoding,
    ) -> Result<FileId, Unreadable> {
        // A pipe has no canonical path, and a missing file is reported when it is read.
        let identity = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        if let Some(file) = self.files.iter().find(|file| file.identity == identity) {
            return Ok(file.id);
        }
        let id = sources.add(path.display().to_string(), read(path, encoding)?);
        self.files.push(DiskFile { id, path: path.to_owned(), identity });
        Ok(id)
    }
}

impl Loader for Disk {
    fn load(&mut self, sources: &mut Sources, from: FileId, path: &str) -> Result<FileId, Refusal> {
        let user = self.files.iter().find(|file| file.id == from);
        let folder = user.and_then(|file| file.path.parent()).unwrap_or(Path::new(""));
        let path = used_path(folder, path)?;
        self.stamps.push(Stamp::of(&path));
        usable(&path)?;
        self.add(sources, &path, Encoding::default()).map_err(|why| why.of_use(&path))
    }
}

/// The path that a `use` means, in a file in this folder.
///
/// # Errors
/// If it names another computer, which Windows would contact as soon as the path is looked at.
pub fn used_path(folder: &Path, written: &str) -> Result<PathBuf, Refusal> {
    let path = written.replace('\\', "/");
    if path.starts_with("//") || path.starts_with("/??/") {
        return Err(wrong_path("a file cannot be used by its path on a network"));
    }
    Ok(folder.join(path))
}

fn wrong_path(reason: &str) -> Refusal {
    Refusal::new(reason, "write the path from the folder that this file is in")
}

/// Whether a file is named as rules.
pub fn is_ruleset(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rules"))
}

/// A stranger's ruleset must not be able to quote a private file in a diagnostic, or to wait for
/// ever on a device, so it reaches only ordinary files that are named as rules.
fn usable(path: &Path) -> Result<(), Refusal> {
    let target = fs::canonicalize(path).map_err(|error| Unreadable::Io(error).of_use(path))?;
    if !is_ruleset(&target) {
        return Err(wrong_path("only files whose names end in `.rules` can be used"));
    }
    if !target.is_file() {
        return Err(wrong_path("it is not an ordinary file"));
    }
    Ok(())
}

/// The text of a file that a ruleset uses.
///
/// # Errors
/// Says why it cannot be used.
pub fn read_used(path: &Path) -> Result<String, Refusal> {
    usable(path)?;
    read(path, Encoding::default()).map_err(|why| why.of_use(path))
}

fn read(path: &Path, encoding: Encoding) -> Result<String, Unreadable> {
    let bytes = File::open(path).and_then(read_capped).map_err(Unreadable::Io)?;
    decode_as(&bytes, encoding).map_err(Unreadable::Text)
}

/// Reads to the end, or to one byte past the limit on a file, which is enough for it to be refused.
///
/// # Errors
/// Those of the reader.
pub fn read_capped(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

enum Unreadable {
    Io(io::Error),
    Text(Undecodable),
}

impl Unreadable {
    fn reason(&self) -> String {
        match self {
            Self::Io(error) => match error.kind() {
                ErrorKind::NotFound => "there is no such file".into(),
                ErrorKind::IsADirectory => "this is a folder, not a file".into(),
                _ => format!("the file cannot be read: {error}"),
            },
            Self::Text(undecodable) => undecodable.to_string(),
        }
    }

    /// The fix, if it is the text that is wrong and not the path.
    fn conversion(&self, path: &Path) -> Option<String> {
        let Self::Text(undecodable) = self else { return None };
        let path = path.display().to_string();
        let quote = if path.contains(' ') { "\"" } else { "" };
        Some(undecodable.help(&format!("playsheet fmt {quote}{path}{quote}")))
    }

    fn of_use(&self, path: &Path) -> Refusal {
        let reason = self.reason();
        self.conversion(path)
            .map_or_else(|| wrong_path(&reason), |help| Refusal::new(&reason, help))
    }

    fn diagnostic(&self, path: &Path, file: FileId) -> Diagnostic {
        let code = match self {
            Self::Text(Undecodable::TooLarge) => Code::Limit,
            Self::Text(_) | Self::Io(_) => Code::UnreadableFile,
        };
        let help = self.conversion(path);
        let help = help.as_deref().unwrap_or("give the path of a `.rules` file that you can open");
        Diagnostic::error(code, Span { file, start: 0, end: 0 }, self.reason()).help(help)
    }
}
