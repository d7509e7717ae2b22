//! Sitting down to a game: what `play`, `replay` and `serve` share.

use std::path::{Path, PathBuf};

use playsheet::internal::Ruleset;
use playsheet_check::Purpose;
use playsheet_ir::{DomainRole, Program, Value, VarId};
use playsheet_runtime::{Entry, Save};
use playsheet_session::{Prompt, Rulebook, Seats, Seed, Session};
use playsheet_sim::BotKind;
use playsheet_source::Refusal;

use crate::bots::{Bots, no_side};
use crate::commands::member_names;
use crate::console::Console;
use crate::options::{self, Options};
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
    /// Have a person play a side that a bot had in the saved game; may be given for each side
    #[arg(long = "person", value_name = "SIDE")]
    people: Vec<String>,
    #[command(flatten)]
    options: Options,
    /// Play beside a real table: enter its dice and cards, confirm prose, and correct values
    #[arg(long)]
    umpire: bool,
    /// Have Playsheet roll and draw, although the saved game had an umpire
    #[arg(long, conflicts_with = "umpire")]
    no_umpire: bool,
    /// Keep the game in this file after each decision; if it is there already, resume it
    #[arg(long, value_name = "SAVE")]
    pub(crate) save: Option<PathBuf>,
    /// Start from a saved game, and leave its file as it is
    #[arg(long, value_name = "SAVE")]
    pub(crate) open: Option<PathBuf>,
}

/// A saved game, and the file that it came from.
pub(crate) struct Opened {
    pub(crate) path: PathBuf,
    pub(crate) save: Save,
    /// Whether it is a later game than the one that was named, and that the flags were meant for.
    is_sequel: bool,
}

impl Opened {
    pub(crate) fn read(path: &Path) -> Result<Self, Refusal> {
        Ok(Self { path: path.to_owned(), save: saves::read(path)?, is_sequel: false })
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
        (seats, seed): (Seats, Seed),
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
    /// The game that `--open` names, or else the one that `--save` resumes, if there is one; and
    /// where the game is to be kept.
    pub(crate) fn opened(
        &self,
        console: &Console,
    ) -> Result<(Option<Opened>, Option<SaveFile>), Refusal> {
        let Some(named) = self.save.as_deref().filter(|path| saves::is_there(path)) else {
            let opened = self.open.as_deref().map(Opened::read).transpose()?;
            return Ok((opened, self.save.as_deref().map(SaveFile::new).transpose()?));
        };
        if self.open.is_some() {
            let message = format!("{} is already there", named.display());
            return Err(Refusal::new(message, "with `--open`, give `--save` a new name"));
        }
        let path = saves::latest(named)?;
        let ((file, save), is_sequel) = (SaveFile::resume(&path)?, path != named);
        if is_sequel {
            let (named, path) = (named.display(), path.display());
            console.remark(&format!(
                "Resuming {path}, where play went on from {named}, with its own players and options.\n\
                 To change those, give `--save {path}`. For the earlier game, give `--open {named}`."
            ));
        }
        Ok((Some(Opened { path, save, is_sequel }), Some(file)))
    }

    /// Whether the game has an umpire, if the flags or the save say.
    fn umpire(&self, opened: Option<&Opened>) -> Option<bool> {
        let given = (self.umpire || self.no_umpire).then_some(self.umpire);
        let Some(opened) = opened else { return given };
        let saved = opened.save.umpire.or(opened.needs_umpire().then_some(true));
        if opened.is_sequel { saved.or(given) } else { given.or(saved) }
    }

    /// Whether the rules must be ready for an umpire.
    pub(crate) fn needs_umpire(&self, opened: Option<&Opened>) -> bool {
        self.umpire(opened) == Some(true) || opened.is_some_and(Opened::needs_umpire)
    }

    /// Reads the rules, and reports what is wrong with them.
    pub(crate) fn rulebook(
        &self,
        opened: Option<&Opened>,
        console: &mut Console,
    ) -> Option<Rulebook> {
        rulebook(console.load_with(&self.file, Purpose::Table), self.needs_umpire(opened))
    }

    /// The seed that was given, or else the system's secure source.
    pub(crate) fn seed(&self) -> Seed {
        let secure = || getrandom::u64().expect("the system has random numbers");
        self.seed.map_or(Seed::Secure(secure), Seed::Given)
    }

    /// The options that `--set` gives.
    pub(crate) fn options(&self, program: &Program) -> Result<Vec<(VarId, Value)>, Refusal> {
        self.options.resolve(program)
    }

    /// Plays all the record of a game that `--save` resumes. It must fit, or it would be cut short.
    pub(crate) fn resume(
        &self,
        session: &mut Session<'_>,
        opened: Option<&Opened>,
    ) -> Result<(), Refusal> {
        let Some(Opened { path, save, .. }) = opened.filter(|_| self.open.is_none()) else {
            return Ok(());
        };
        session.catch_up().map_err(|misfit| {
            let help = format!(
                "to go on from the step before, give `--open {}` and a new name for `--save`",
                path.display()
            );
            Refusal { message: misfit.message, help }.about(path.display())
        })?;
        // A wrong guess would either draw a card that the real table did not, or show every secret.
        let may_be_umpired = self.umpire(opened).is_none()
            && !session.seats.umpire
            && !save.steps.is_empty()
            && session.seats.bots.contains(&None);
        if may_be_umpired && matches!(session.prompt(), Prompt::Enter(_)) {
            let message = "it stops at a roll or a draw, and does not say whether it had an umpire";
            let help =
                "give `--umpire` to enter that yourself, or `--no-umpire` to leave it to Playsheet";
            return Err(Refusal::new(message, help).about(path.display()));
        }
        Ok(())
    }

    /// A new game, or an opened one at its start.
    pub(crate) fn session<'m>(
        &self,
        book: &'m Rulebook,
        opened: Option<&Opened>,
        console: &mut Console,
    ) -> Result<Session<'m>, Refusal> {
        let bots = self.bots(&member_names(book.program(), &DomainRole::Sides), opened)?;
        let umpire = self.umpire(opened) == Some(true) || book.program().only_draws;
        let (seats, seed) = (Seats { bots, umpire }, self.seed());
        let options = self.options(book.program())?;
        let Some(opened) = opened else { return Ok(Session::new(book, options, seats, seed)) };
        let session = opened.session(book, (seats, seed), console)?;
        let differs = |(id, value): &(VarId, Value)| session.game().cells(*id) != [value.clone()];
        if !opened.is_sequel && options.iter().any(differs) {
            let message = "it was begun with other options than `--set` gives";
            let help = "leave `--set` out, or save a new game under another name";
            return Err(Refusal::new(message, help).about(opened.path.display()));
        }
        Ok(session)
    }

    /// The bot of each side. One that no flag names is played as it was in the save.
    fn bots(
        &self,
        sides: &[&str],
        opened: Option<&Opened>,
    ) -> Result<Vec<Option<BotKind>>, Refusal> {
        self.bots.check(sides)?;
        let mut given: Vec<_> =
            self.bots.of_each(sides)?.into_iter().map(|it| it.map(Some)).collect();
        for written in &self.people {
            let side = options::spelling(written, sides.iter().copied())?;
            let at = sides.iter().position(|it| *it == side).ok_or_else(|| no_side(side, sides))?;
            if given[at].replace(None).flatten().is_some() {
                let message = format!("`{side}` is given to a bot and to a person");
                return Err(Refusal::new(message, "keep its `--bot` or its `--person`"));
            }
        }
        let heeds_flags = !opened.is_some_and(|it| it.is_sequel);
        let saved = |side: &str| opened?.save.bots.get(side)?.parse().ok();
        let bot = |(given, side): (Option<_>, &&str)| {
            given.filter(|_| heeds_flags).unwrap_or_else(|| saved(side))
        };
        Ok(given.into_iter().zip(sides).map(bot).collect())
    }
}
