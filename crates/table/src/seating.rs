//! Which browser plays which side, and so what each may see and do.
//!
//! The first browser to come is the *host*. It is the umpire if there is one, and it watches an
//! opened save. In a game with secrets a browser sits down once, at sides that nobody has had, and
//! nobody gets up: so no request can bring it a hand that was dealt to another person or to a bot.

use std::collections::{BTreeMap, HashMap, HashSet};

use playsheet_interp::{Side, Viewer};
use playsheet_runtime::{Element, Game as _};
use playsheet_session::{Prompt, hides_state, side_label};
use playsheet_sim::BotKind;
use playsheet_source::Refusal;

use crate::Browser;
use crate::table::{Mode, Table};

#[derive(Default)]
pub(crate) struct Seating {
    pub(crate) host: Option<Browser>,
    /// Who has each side, by its name. A side that is given to a bot keeps its holder.
    pub(crate) holders: BTreeMap<String, Browser>,
    /// The side that has the screen, where several share a browser.
    pub(crate) shown: HashMap<Browser, String>,
    pub(crate) present: HashSet<Browser>,
}

impl Seating {
    /// The old name keeps its holder too, since the save on disk may still use it.
    pub(crate) fn rename(&mut self, old: &str, new: &str) {
        match self.holders.get(old) {
            Some(&holder) => self.holders.insert(new.to_owned(), holder),
            None => self.holders.remove(new),
        };
    }
}

impl Table<'_> {
    /// Empties every seat, as for a new game.
    pub(crate) fn reseat(&mut self, host: Browser) {
        let present = std::mem::take(&mut self.seating.present);
        self.seating = Seating { host: Some(host), present, ..Seating::default() };
        self.seat_lone_person(host);
    }

    pub(crate) fn seat_lone_person(&mut self, browser: Browser) {
        if let [side] = self.people()[..]
            && self.has_seats()
            && self.seating.holders.is_empty()
        {
            self.seating.holders.insert(self.name(side), browser);
        }
    }

    fn name(&self, side: Side) -> String {
        self.session.game().side_name(side).to_owned()
    }

    pub(crate) fn sides(&self) -> Vec<Side> {
        self.session.game().sides().iter().collect()
    }

    pub(crate) fn people(&self) -> Vec<Side> {
        self.sides().into_iter().filter(|&side| self.session.seats.bot(side).is_none()).collect()
    }

    pub(crate) fn holder(&self, side: Side) -> Option<Browser> {
        self.seating.holders.get(self.session.game().side_name(side)).copied()
    }

    pub(crate) fn is_away(&self, side: Side) -> bool {
        self.holder(side).is_some_and(|holder| !self.is_present(holder))
    }

    pub(crate) fn has_seats(&self) -> bool {
        self.mode == Mode::Play && !self.session.seats.umpire
    }

    pub(crate) fn host_sees_all(&self) -> bool {
        self.mode == Mode::Record || self.session.seats.umpire
    }

    pub(crate) fn is_host(&self, browser: Browser) -> bool {
        self.seating.host == Some(browser)
    }

    pub(crate) fn is_umpire(&self, browser: Browser) -> bool {
        self.mode == Mode::Play && self.session.seats.umpire && self.is_host(browser)
    }

    pub(crate) fn held_by(&self, browser: Browser) -> Vec<Side> {
        self.sides().into_iter().filter(|&side| self.holder(side) == Some(browser)).collect()
    }

    /// The sides that a browser chooses for. Where nothing is hidden, a host that has not sat down
    /// has all that are free, so people at one screen can just begin.
    pub(crate) fn sides_of(&self, browser: Browser) -> Vec<Side> {
        let held = self.held_by(browser);
        if self.is_umpire(browser) {
            self.people()
        } else if !self.has_seats() {
            Vec::new()
        } else if held.is_empty() && self.is_host(browser) && !self.has_secrets() {
            self.people().into_iter().filter(|&side| self.holder(side).is_none()).collect()
        } else {
            held
        }
    }

    /// Whether a shared screen must be one side's at a time.
    fn takes_turns(&self, browser: Browser) -> bool {
        let hides = hides_state(&self.rules.program) || self.session.game().in_branch();
        hides && self.has_seats() && self.held_by(browser).len() > 1
    }

    pub(crate) fn viewer(&self, browser: Browser) -> Viewer {
        if self.mode == Mode::Bots || (self.is_host(browser) && self.host_sees_all()) {
            return Viewer::Umpire;
        }
        let mut sides = self.sides_of(browser);
        if self.takes_turns(browser) {
            sides.retain(|&side| self.seating.shown.get(&browser) == Some(&self.name(side)));
        }
        if let [side] = sides[..] { Viewer::Side(side) } else { Viewer::Onlooker }
    }

    pub(crate) fn sees_all(&self, browser: Browser) -> bool {
        !self.has_secrets() || self.viewer(browser) == Viewer::Umpire
    }

    /// The side that must choose, if it is one of a browser's and no bot plays it.
    pub(crate) fn turn_of(&self, browser: Browser) -> Option<Side> {
        let Prompt::Decide(side) = self.session.prompt() else { return None };
        let is_persons = self.halt.is_none() && self.session.seats.bot(side).is_none();
        (is_persons && self.sides_of(browser).contains(&side)).then_some(side)
    }

    /// Whether the screen must change hands before a choice can be shown.
    pub(crate) fn awaits_handing_over(&self, browser: Browser) -> bool {
        let is_shown = |side| self.viewer(browser) == Viewer::Side(side);
        self.takes_turns(browser) && self.turn_of(browser).is_some_and(|side| !is_shown(side))
    }

    /// Gives a shared screen to the side that must choose.
    pub(crate) fn hand_over(&mut self, browser: Browser, side: Side) {
        self.seating.shown.insert(browser, self.name(side));
    }

    /// Takes a shared screen from a side as soon as it is the turn of another that shares it.
    pub(crate) fn cover_hands(&mut self) {
        if let Prompt::Decide(side) = self.session.prompt()
            && let Some(holder) = self.holder(side)
            && self.session.seats.bot(side).is_none()
            && self.seating.shown.get(&holder) != Some(&self.name(side))
        {
            self.seating.shown.remove(&holder);
        }
    }

    /// The sides whose choices a browser may ask to take back.
    pub(crate) fn undoers(&self, browser: Browser) -> Vec<Side> {
        match self.viewer(browser) {
            Viewer::Side(side) => vec![side],
            _ if self.takes_turns(browser) => Vec::new(),
            _ => self.sides_of(browser),
        }
    }

    /// Whether it may pause the game, and say who plays.
    pub(crate) fn may_manage(&self, browser: Browser) -> bool {
        self.mode == Mode::Bots || self.is_host(browser) || !self.held_by(browser).is_empty()
    }

    pub(crate) fn may_restart(&self, browser: Browser) -> bool {
        self.may_manage(browser) || self.is_abandoned() || self.is_over()
    }

    pub(crate) fn may_sit(&self, browser: Browser, side: Side) -> bool {
        let is_free = match self.has_secrets() {
            true => self.holder(side).is_none() && self.held_by(browser).is_empty(),
            false => self.holder(side).is_none() || self.is_away(side),
        };
        is_free && self.has_seats() && self.session.seats.bot(side).is_none()
    }

    pub(crate) fn sit(&mut self, browser: Browser, sides: &[usize]) -> Result<(), Refusal> {
        if sides.is_empty() {
            return Ok(());
        }
        let all = self.sides();
        let free = |&at: &usize| all.get(at).copied().filter(|&side| self.may_sit(browser, side));
        let sides: Vec<_> = sides.iter().map(free).collect::<Option<_>>().ok_or_else(|| {
            Refusal::new("that seat is not free to you", "watch, or take it in a new game")
        })?;
        for side in sides {
            self.seating.holders.insert(self.name(side), browser);
        }
        // The host had been playing every free side, and must not lose the last to a third browser.
        let host = *self.seating.host.get_or_insert(browser);
        if let [side] = self.sides_of(host)[..] {
            self.seating.holders.insert(self.name(side), host);
        }
        Ok(())
    }

    pub(crate) fn may_stand(&self, browser: Browser, side: Side) -> bool {
        self.holder(side) == Some(browser) && !self.has_secrets() && self.people().len() > 1
    }

    pub(crate) fn stand(&mut self, browser: Browser, side: usize) -> Result<(), Refusal> {
        let side = Side::from_index(side).filter(|side| self.sides().contains(side));
        let side = side.filter(|&side| self.may_stand(browser, side)).ok_or_else(|| {
            Refusal::new("you cannot leave that seat", "give it to a bot, or start a new game")
        })?;
        self.seating.holders.remove(&self.name(side));
        Ok(())
    }

    /// Whether a browser may turn a side's person into a bot, or its bot into a person.
    pub(crate) fn may_swap(&self, browser: Browser, side: Side) -> bool {
        let is_allowed = match (self.holder(side), self.session.seats.bot(side)) {
            _ if !self.has_seats() => true,
            (Some(holder), _) if holder == browser => true,
            (_, Some(_)) => !self.has_secrets(),
            (holder, None) => holder.is_none() || self.is_away(side),
        };
        is_allowed && self.may_manage(browser)
    }

    pub(crate) fn check_swaps(
        &self,
        browser: Browser,
        bots: &[Option<BotKind>],
    ) -> Result<(), Refusal> {
        for side in self.sides() {
            let is_swap = bots[side.index()].is_some() != self.session.seats.bot(side).is_some();
            if is_swap && !self.may_swap(browser, side) {
                let side = side_label(&self.rules.program, side);
                let message = format!("you cannot change who plays {side} in this game");
                return Err(Refusal::new(message, "start a new game"));
            }
        }
        Ok(())
    }
}
