//! Sitting down to a game: what `play`, `replay` and `serve` share.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use playsheet::internal::Ruleset;
use playsheet_check::Purpose;
use playsheet_ir::DomainRole;
use playsheet_runtime::{Entry, Save};
use playsheet_session::{Rulebook, Seats, Session};
use playsheet_source::Refusal;

use crate::bots::Bots;
use crate::commands::member_names;
use crate::console::Console;
use crate::options::Options;
use crate::saves::{self, SaveFile};

/// The flags that say which game is played, and by whom.
#[derive(clap::Args)]
pub(crate) struct Sitting {
    /// The ruleset
    pub(crate) file: PathBuf,
    /// The same seed and the same choices give the same game [default: a new one each time]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    bots: Bots,
    #[command(flatten)]
    options: Options,
    /// Play beside a real table: enter its dice and cards, confirm prose, and correct values
    #[arg(long)]
    pub(crate) umpire: bool,
    /// Keep the game in this file after each decision; if it is there already, resume it
    #[arg(long, value_name = "SAVE")]
    save: Option<PathBuf>,
    /// Start from a saved game, and leave its file as it is
    #[arg(long, value_name = "SAVE")]
    pub(crate) open: Option<PathBuf>,
}

/// A saved game, and the file that it came from.
pub(crate) struct Opened {
    pub(crate) path: PathBuf,
    pub(crate) save: Save,
}

impl Opened {
    pub(crate) fn read(path: &Path) -> Result<Self, Refusal> {
        Ok(Self { path: path.to_owned(), save: saves::read(path)? })
    }

    /// Whether it can be played only by rules that are ready for an umpire.
    pub(crate) fn needs_umpire(&self) -> bool {
        let is_umpires = |it: &Entry| matches!(it, Entry::Correction { .. } | Entry::Prose(_));
        self.save.steps.iter().any(is_umpires)
    }

    /// The game at its start, with a warning if the rules are not those that it was played with.
    pub(crate) fn session<'m>(
        &self,
        book: &'m Rulebook,
        (seats, seed): (Seats, u64),
        console: &mut Console,
    ) -> Result<Session<'m>, Refusal> {
        let session = Session::open(book, &self.save, seats, seed);
        let session = session.map_err(|refusal| refusal.about(self.path.display()))?;
        if self.save.rules != book.fingerprint() {
            let path = self.path.display();
            console.warn(&format!(
                "the rules have changed since {path} was saved, so it may go differently"
            ));
        }
        Ok(session)
    }
}

/// Rules that are ready to play, unless they have errors.
pub(crate) fn rulebook(ruleset: Ruleset, has_umpire: bool) -> Option<Rulebook> {
    let fingerprint = ruleset.fingerprint();
    Some(Rulebook::new(ruleset.program?, fingerprint, has_umpire))
}

impl Sitting {
    /// The game that `--open` names, or else the one in the file of `--save`, if there is one.
    pub(crate) fn opened(&self) -> Result<Option<Opened>, Refusal> {
        let resumed = self.save.as_ref().filter(|path| path.symlink_metadata().is_ok());
        if let (Some(_), Some(path)) = (&self.open, resumed) {
            let message = format!("{} is already there", path.display());
            return Err(Refusal {
                message,
                help: "with `--open`, give `--save` a new name".into(),
            });
        }
        self.open.as_ref().or(resumed).map(|path| Opened::read(path)).transpose()
    }

    /// Reads the rules, and reports what is wrong with them.
    pub(crate) fn rulebook(
        &self,
        opened: Option<&Opened>,
        console: &mut Console,
    ) -> Option<Rulebook> {
        let has_umpire = self.umpire || opened.is_some_and(Opened::needs_umpire);
        rulebook(console.load_with(&self.file, Purpose::Table), has_umpire)
    }

    /// Where the game is to be kept.
    pub(crate) fn save_file(&self, opened: Option<&Opened>) -> Option<SaveFile> {
        Some(match (self.save.as_ref()?, opened) {
            (path, Some(opened)) if self.open.is_none() => {
                SaveFile::holding(path, opened.save.clone())
            }
            (path, _) => SaveFile::new(path),
        })
    }

    /// The seed that was given, or else another each time.
    pub(crate) fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(fresh_seed)
    }

    /// Plays all the record of a game that `--save` resumes. It must fit, or it would be cut short.
    pub(crate) fn resume(
        &self,
        session: &mut Session<'_>,
        opened: Option<&Opened>,
    ) -> Result<(), Refusal> {
        let Some(Opened { path, .. }) = opened.filter(|_| self.open.is_none()) else {
            return Ok(());
        };
        session.catch_up().map_err(|misfit| {
            let help = format!(
                "to go on from the step before, give `--open {}` and a new name for `--save`",
                path.display()
            );
            Refusal { message: misfit.message, help }.about(path.display())
        })
    }

    /// A new game, or an opened one at its start. That keeps its bots, unless others are given.
    pub(crate) fn session<'m>(
        &self,
        book: &'m Rulebook,
        opened: Option<&Opened>,
        console: &mut Console,
    ) -> Result<Session<'m>, Refusal> {
        let sides = member_names(book.program(), &DomainRole::Sides);
        self.bots.check(&sides)?;
        let umpire = self.umpire || book.program().only_draws;
        let mut seats = Seats { bots: self.bots.of_each(&sides)?, umpire };
        let seed = self.seed();
        let options = self.options.resolve(book.program())?;
        let Some(opened) = opened else { return Ok(Session::new(book, options, seats, seed)) };
        if seats.bots.iter().all(Option::is_none) {
            seats.bots =
                sides.iter().map(|&side| opened.save.bots.get(side)?.parse().ok()).collect();
        }
        let session = opened.session(book, (seats, seed), console)?;
        if options.iter().any(|option| session.game().cells(option.0) != [option.1.clone()]) {
            let message = "it was begun with other options than `--set` gives".into();
            let help = "leave `--set` out, or save a new game under another name".into();
            return Err(Refusal { message, help }.about(opened.path.display()));
        }
        Ok(session)
    }
}

/// A seed from the operating system, which is where a hash map gets its keys.
pub(crate) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0)
}
