//! A game at a table, and how it moves on when nobody is asked.
//!
//! It goes a *beat* at a time, so that people can follow it. The table says when a beat is due and
//! how long to wait first; its caller has the clock, and the thread that a bot thinks on.

use std::collections::BTreeMap;
use std::time::Duration;

use playsheet_interp::{Pause, Viewer};
use playsheet_runtime::{Budget, Entry, Save};
use playsheet_session::{Dice, Prompt, Seats, Seed, Session, Thought};
use playsheet_source::Refusal;

use crate::restart::Proposal;
use crate::seating::Seating;
use crate::{Browser, Rules};

/// What a table is being used for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    /// People play, or an umpire does.
    Play,
    /// Only bots have ever played, so nothing is kept from anyone.
    Bots,
    /// A record is watched, and nothing is added to it.
    Record,
}

/// How the game is being watched, which outlasts it.
pub(crate) struct Controls {
    pub(crate) paused: bool,
    /// Milliseconds between beats.
    pub(crate) pace: u64,
    /// Where new games get their seeds.
    pub(crate) seeds: Dice,
    /// The options that a person has set, by name. The rest follow their defaults.
    pub(crate) chosen: BTreeMap<String, String>,
    /// Counts the proposals to give up a game.
    pub(crate) proposals: u64,
    /// Counts the times that the rules were read.
    pub(crate) edition: u64,
    /// Counts the records that were given up.
    pub(crate) records: u64,
    /// Counts the notices, so that the same words can be said twice.
    pub(crate) notices: u64,
    pub(crate) notice: Option<String>,
}

/// One game, and the browsers around it.
pub struct Table<'m> {
    pub(crate) rules: &'m Rules,
    /// Whether the session's rulebook is the one that admits corrections.
    pub(crate) has_umpire: bool,
    has_secrets: bool,
    pub(crate) session: Session<'m>,
    pub(crate) mode: Mode,
    pub(crate) seating: Seating,
    pub(crate) controls: Controls,
    /// Why the record cannot be followed any further. It may tell a secret.
    pub(crate) halt: Option<String>,
    /// A game whose options the rules no longer allow. The session is a blank one meanwhile.
    pub(crate) shelved: Option<Save>,
    pub(crate) proposal: Option<Proposal>,
    /// The length of the record and its players, when [`take_news`](Self::take_news) last looked.
    pub(crate) kept: Option<(usize, Seats)>,
    /// What is wrong with the rules as they were last saved.
    pub(crate) diagnostics: Option<String>,
    /// Whether one beat has been asked for, while it is paused.
    pub(crate) is_stepping: bool,
    /// Whether it has been found to need a person.
    is_resting: bool,
    revision: u64,
}

impl<'m> Table<'m> {
    /// A table for a session of `rules.book(has_umpire)`. If it `is_record`, it is there to be
    /// watched, and waits to be started.
    pub fn new(
        rules: &'m Rules,
        has_umpire: bool,
        session: Session<'m>,
        is_record: bool,
        seed: Seed,
    ) -> Self {
        let controls = Controls {
            paused: is_record,
            pace: 600,
            seeds: Dice::new(seed.map(|seed| !seed)),
            chosen: BTreeMap::new(),
            proposals: 0,
            edition: 0,
            records: 0,
            notices: 0,
            notice: None,
        };
        let mut table = Self {
            rules,
            has_umpire,
            has_secrets: rules.book(has_umpire).has_secrets(),
            session,
            mode: Mode::Record,
            seating: Seating::default(),
            controls,
            halt: None,
            shelved: None,
            proposal: None,
            kept: None,
            diagnostics: None,
            is_stepping: false,
            is_resting: false,
            revision: 0,
        };
        if !is_record {
            table.mode = table.live_mode();
        }
        table
    }

    pub(crate) fn live_mode(&self) -> Mode {
        if self.session.seats.umpire || !self.people().is_empty() { Mode::Play } else { Mode::Bots }
    }

    pub(crate) fn has_secrets(&self) -> bool {
        self.has_secrets
    }

    pub(crate) fn is_over(&self) -> bool {
        matches!(self.session.prompt(), Prompt::Over(_))
    }

    /// Changes whenever the game or its players do. It is not for browsers.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Follows every change to the session.
    pub(crate) fn moved(&mut self) {
        self.revision += 1;
        self.is_resting = false;
        self.cover_hands();
    }

    /// Whether giving up the game would lose more than a deal.
    pub(crate) fn was_played(&self) -> bool {
        let mut shelved = self.shelved.iter().flat_map(|save| &save.steps);
        self.session.was_played() || shelved.any(|it| !matches!(it, Entry::Chance(_)))
    }

    /// Whether the record or its players have changed since this was last asked, which must be
    /// after each request and each beat.
    pub fn take_news(&mut self) -> bool {
        let (played, ahead) = self.session.progress();
        let now = (played + ahead, self.session.seats.clone());
        self.kept.replace(now) != self.kept
    }

    /// The game to keep, unless its record does not fit the rules. The number changes when a record
    /// has been given up, which must then not be written over.
    pub fn record(&mut self) -> Option<(u64, &mut Session<'m>)> {
        self.halt.is_none().then_some((self.controls.records, &mut self.session))
    }

    pub(crate) fn save(&self) -> Save {
        self.shelved.clone().unwrap_or_else(|| self.session.save())
    }

    /// The save, for a browser that may see every secret in it.
    pub fn save_for(&self, browser: Browser) -> Option<Save> {
        self.sees_all(browser).then(|| self.save())
    }

    /// Shows everyone a sentence.
    pub fn announce(&mut self, notice: String) {
        self.controls.notices += 1;
        self.controls.notice = Some(notice);
    }

    /// Shows everyone why the rules that were just saved cannot be used.
    pub fn show_diagnostics(&mut self, text: String) {
        self.controls.notice = None;
        self.diagnostics = Some(text);
    }

    /// How long after the last beat the next is due, if one is.
    pub fn due(&self) -> Option<Duration> {
        let is_held = self.controls.paused && !self.is_stepping;
        if is_held || self.is_resting || self.halt.is_some() || self.seating.host.is_none() {
            return None;
        }
        let (game, has_record) = (self.session.game(), self.session.progress().1 > 0);
        let is_worth_a_wait = match self.session.prompt() {
            // How long a private branch takes would tell how much was done in it.
            _ if self.is_stepping || (self.mode == Mode::Play && game.in_branch()) => false,
            Prompt::Decide(side) => has_record || self.session.seats.bot(side).is_some(),
            Prompt::StepEnd if has_record => true,
            Prompt::StepEnd => {
                let next = game.clone().run(&mut Budget::default(), &mut ());
                !self.session.seats.umpire && !matches!(next, Pause::Turn(_))
            }
            Prompt::Enter(_) | Prompt::Prose(_) | Prompt::Over(_) => false,
        };
        Some(Duration::from_millis(if is_worth_a_wait { self.controls.pace } else { 0 }))
    }

    /// What a bot must decide before the next beat, if anything.
    pub fn thought(&self) -> Option<Thought<'m>> {
        self.session.thought().filter(|_| self.mode != Mode::Record)
    }

    /// Plays one beat, with what came of the [thought](Self::thought) if there was one.
    pub fn beat(&mut self, decided: Option<usize>) {
        let logged = self.session.logged(Viewer::Umpire);
        let has_moved = match decided {
            Some(position) => self.session.act_on(position),
            None => self.proceed(),
        };
        self.moved();
        self.is_resting = !has_moved && self.thought().is_none();
        self.is_stepping &= !self.is_resting && self.session.logged(Viewer::Umpire) == logged;
        self.controls.paused |= self.is_resting && self.mode == Mode::Record;
    }

    /// Goes on by the record or the dice, but stops short of a bot's decision.
    fn proceed(&mut self) -> bool {
        let umpire = self.session.seats.umpire || self.mode == Mode::Record;
        let seats = std::mem::replace(&mut self.session.seats, Seats { bots: Vec::new(), umpire });
        let moved = self.session.proceed(|| true);
        self.session.seats = seats;
        moved.unwrap_or_else(|misfit| {
            self.stop_at(misfit);
            false
        })
    }

    pub(crate) fn stop_at(&mut self, misfit: Refusal) {
        self.halt = Some(misfit.message);
        self.controls.paused |= self.mode != Mode::Play;
    }

    /// Goes to the first beat at which so many steps of the record have been played.
    pub(crate) fn seek(&mut self, steps: usize) {
        let (played, ahead) = self.session.progress();
        if steps < played || steps == 0 {
            self.halt = None;
            self.session.restart();
        }
        if steps >= played + ahead && steps > 0 {
            if let Err(misfit) = self.session.catch_up() {
                self.stop_at(misfit);
            }
            return;
        }
        while self.session.progress().0 < steps && self.proceed() {}
    }
}
