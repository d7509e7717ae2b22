//! What a browser can ask for. Each request is checked in full before anything is changed.

use std::collections::HashMap;

use playsheet_runtime::Game as _;
use playsheet_sim::BotKind;
use playsheet_source::Refusal;
use serde::Deserialize;

use crate::restart::Plan;
use crate::table::Mode;
use crate::{Browser, Table};

/// The longest wait between beats that can be asked for, in milliseconds.
const SLOWEST: u64 = 5000;

/// Something that a browser wants done.
#[derive(Deserialize)]
pub struct Request {
    /// The stamp of the scene that it was made from.
    stamp: String,
    #[serde(flatten)]
    wish: Wish,
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
enum Wish {
    Choose { action: usize },
    HandOver,
    Undo,
    Enter { text: String },
    Confirm,
    Correct { cell: String, value: String },
    Sit { sides: Vec<usize> },
    Stand { side: usize },
    Players { bots: Vec<Option<String>> },
    NewGame { bots: Vec<Option<String>>, options: HashMap<String, String>, umpire: bool },
    PlayOn,
    Answer { proposal: u64, agrees: bool },
    TakeOver,
    Pause { paused: bool },
    Pace { pace: u64 },
    Forward,
    Back,
    Seek { steps: usize },
}

/// Why a [`Request`] changed nothing.
pub enum Rejection {
    /// It was made from a scene that has since changed.
    Stale,
    /// It is not legal, or not from this browser.
    Illegal(Refusal),
}

impl Wish {
    /// Whether it means something else once the game has moved.
    fn can_go_stale(&self) -> bool {
        use Wish::{Choose, Confirm, Correct, Enter, HandOver, PlayOn, Undo};
        matches!(
            self,
            Choose { .. } | HandOver | Undo | Enter { .. } | Confirm | Correct { .. } | PlayOn
        )
    }
}

fn require(holds: bool, message: &str, help: &str) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(Refusal::new(message, help)) }
}

impl Table<'_> {
    /// Does what a browser asks, if it may.
    pub fn obey(&mut self, browser: Browser, request: Request) -> Result<(), Rejection> {
        if request.wish.can_go_stale() && request.stamp != self.scene(browser).stamp {
            return Err(Rejection::Stale);
        }
        self.permit(browser, &request.wish).map_err(Rejection::Illegal)?;
        self.grant(browser, request.wish).map_err(Rejection::Illegal)?;
        self.moved();
        Ok(())
    }

    /// Whether it may go back and forth in the record.
    pub(crate) fn may_rewind(&self, browser: Browser) -> bool {
        let is_watched = self.mode != Mode::Play || self.is_over() || self.people().is_empty();
        let is_umpired = self.mode == Mode::Play && self.session.seats.umpire;
        is_watched
            && !is_umpired
            && self.shelved.is_none()
            && self.may_manage(browser)
            && self.sees_all(browser)
    }

    pub(crate) fn may_undo(&self, browser: Browser) -> bool {
        self.halt.is_none() && (self.is_umpire(browser) || !self.undoers(browser).is_empty())
    }

    fn permit(&self, browser: Browser, wish: &Wish) -> Result<(), Refusal> {
        let watching = ("only those who play can do that", "take a seat, if one is free");
        let (holds, (message, help)) = match wish {
            Wish::Choose { .. } => (
                self.turn_of(browser).is_some() && !self.awaits_handing_over(browser),
                ("it is not your turn", "wait until you are asked"),
            ),
            Wish::HandOver => (
                self.awaits_handing_over(browser),
                ("the screen does not change hands now", "wait until you are asked"),
            ),
            Wish::Undo => (self.may_undo(browser), ("you have nothing to undo", "play on")),
            Wish::Enter { .. } | Wish::Confirm | Wish::Correct { .. } => (
                self.is_umpire(browser) && self.halt.is_none(),
                ("only the umpire can do that", "start a new game in umpire mode"),
            ),
            Wish::Sit { .. } | Wish::Stand { .. } | Wish::Answer { .. } => return Ok(()),
            Wish::TakeOver => {
                (self.may_take_over(), ("the umpire's seat is not free to you", "watch"))
            }
            Wish::Players { .. } | Wish::PlayOn if self.shelved.is_some() => {
                (false, ("the game does not fit the rules", "mend them, or start a new game"))
            }
            Wish::NewGame { .. } => (self.may_restart(browser), watching),
            Wish::Players { .. } | Wish::Pause { .. } | Wish::Pace { .. } | Wish::Forward => {
                (self.may_manage(browser), watching)
            }
            Wish::PlayOn => (
                self.may_manage(browser) && (self.halt.is_some() || self.mode == Mode::Record),
                ("there is no record for you to leave", "play on"),
            ),
            Wish::Back | Wish::Seek { .. } => (
                self.may_rewind(browser),
                ("a game that people are playing cannot be wound back", "use undo"),
            ),
        };
        require(holds, message, help)
    }

    fn grant(&mut self, browser: Browser, wish: Wish) -> Result<(), Refusal> {
        let is_move = wish.can_go_stale();
        match wish {
            Wish::Choose { action } => {
                let game = self.session.game();
                let action = game.legal_actions().nth(action);
                let help = "pick one that is offered";
                let action = action.ok_or_else(|| Refusal::new("there is no such choice", help))?;
                self.session.choose(&action)?;
            }
            Wish::HandOver => {
                self.turn_of(browser).into_iter().for_each(|side| self.hand_over(browser, side));
            }
            Wish::Undo => self.undo(browser)?,
            Wish::Enter { text } => {
                require(!text.trim().is_empty(), "nothing was entered", "see what is asked")?;
                self.session.enter(&text)?;
            }
            Wish::Confirm => self.session.confirm()?,
            Wish::Correct { cell, value } => self.session.correct(&cell, &value)?,
            Wish::Sit { sides } => self.sit(browser, &sides)?,
            Wish::Stand { side } => self.stand(browser, side)?,
            Wish::Players { bots } => {
                let bots = self.read_bots(&bots)?;
                self.check_swaps(browser, &bots)?;
                self.session.seats.bots = bots;
                if self.mode == Mode::Bots && self.live_mode() == Mode::Play {
                    self.play_on(browser);
                }
            }
            Wish::NewGame { bots, options, umpire } => {
                let (bots, set) = (self.read_bots(&bots)?, self.read_options(&options)?);
                self.propose(browser, Plan::NewGame { bots, set, umpire });
            }
            Wish::PlayOn => self.propose(browser, Plan::PlayOn),
            Wish::Answer { proposal, agrees } => self.answer(browser, proposal, agrees)?,
            Wish::TakeOver => self.reseat(browser),
            Wish::Pause { paused } => self.controls.paused = paused,
            Wish::Pace { pace } => self.controls.pace = pace.min(SLOWEST),
            Wish::Forward => (self.controls.paused, self.is_stepping) = (true, true),
            Wish::Back => {
                self.hold();
                self.halt = None;
                self.session.step_back();
            }
            Wish::Seek { steps } => {
                self.hold();
                self.seek(steps);
            }
        }
        // Someone who makes a move expects the game to answer it.
        self.controls.paused &= !is_move;
        Ok(())
    }

    fn undo(&mut self, browser: Browser) -> Result<(), Refusal> {
        let is_private = self.session.game().in_branch() && !self.sees_all(browser);
        let undone = self.session.undo(&self.undoers(browser));
        // The reason could tell whether another side has chosen in its own branch.
        undone.map_err(|reason| match is_private {
            true => Refusal::new("that cannot be taken back", "play on"),
            false => reason,
        })
    }

    /// Stops the game, so that its record can be looked through.
    fn hold(&mut self) {
        (self.controls.paused, self.is_stepping) = (true, false);
        if self.mode == Mode::Play {
            self.mode = if self.people().is_empty() { Mode::Bots } else { Mode::Record };
        }
    }

    fn read_bots(&self, bots: &[Option<String>]) -> Result<Vec<Option<BotKind>>, Refusal> {
        let message = "that is not a player for each side";
        require(bots.len() == self.sides().len(), message, "load the page again")?;
        let kind =
            |bot: &str| bot.parse().map_err(|help| Refusal::new("there is no such bot", help));
        bots.iter().map(|bot| bot.as_deref().map(kind).transpose()).collect()
    }
}
