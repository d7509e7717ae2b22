//! Which browser plays which side, and so what each may see and do.
//!
//! The first browser to come is the *host*. It is the umpire if there is one, and it watches an
//! opened save. In a game with secrets a browser sits down once, at sides that nobody has had, and
//! nobody gets up: so no request can bring it a hand that was dealt to another person or to a bot.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::str::FromStr;

use playsheet_interp::{Side, Viewer};
use playsheet_runtime::{Element, Game as _};
use playsheet_session::{Prompt, hides_state, side_label};
use playsheet_sim::BotKind;
use playsheet_source::Refusal;
use serde::{Deserialize, Serialize};

use crate::reload::rename;
use crate::table::{Mode, Table};

/// A browser, known by a random key that it makes up and that no other is told.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Browser(u128);

impl FromStr for Browser {
    type Err = ();

    fn from_str(key: &str) -> Result<Self, ()> {
        u128::from_str_radix(key, 16).ok().filter(|_| key.len() == 32).map(Self).ok_or(())
    }
}

/// A browser as it comes to the table.
#[derive(Clone, Copy)]
pub struct Visitor {
    /// Which it is.
    pub browser: Browser,
    /// Whether its page was open at a table with another host. After a restart such a page comes
    /// back by itself, and must not become the host just by being quick.
    pub is_guest: bool,
}

/// Who has which seat, to be kept while the server is stopped.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Holders {
    host: Option<Browser>,
    sides: BTreeMap<String, Browser>,
}

#[derive(Default)]
pub(crate) struct Seating {
    pub(crate) host: Option<Browser>,
    /// Who has each side, by its name. A side that is given to a bot keeps its holder.
    holders: BTreeMap<String, Browser>,
    /// The side that has the screen, where several share a browser.
    shown: HashMap<Browser, String>,
    present: HashSet<Browser>,
}

impl Seating {
    pub(crate) fn rename(&mut self, old: &str, new: &str) {
        rename(&mut self.holders, old, new);
    }
}

impl Table<'_> {
    /// Who has which seat. A game of bots has none.
    pub fn holders(&self) -> Holders {
        match self.mode {
            Mode::Bots => Holders::default(),
            _ => Holders { host: self.seating.host, sides: self.seating.holders.clone() },
        }
    }

    /// Gives the seats of a resumed game to those who had them, who count as present.
    pub fn keep_seats(&mut self, Holders { host, sides }: Holders) {
        let Some(host) = host.filter(|_| self.mode == Mode::Play || !sides.is_empty()) else {
            return;
        };
        let present = sides.values().copied().chain([host]).collect();
        // A side that is lent to a bot is still its holder's secret.
        self.mode = Mode::Play;
        self.seating = Seating { host: Some(host), holders: sides, present, ..Seating::default() };
        self.seat_lone_person(host);
    }

    /// The browsers that are here.
    pub fn present(&self) -> impl Iterator<Item = Browser> {
        self.seating.present.iter().copied()
    }

    /// Notes that a browser is here. Gives whether that may have changed a scene.
    pub fn arrive(&mut self, Visitor { browser, is_guest }: Visitor) -> bool {
        let is_new = self.seating.present.insert(browser);
        let host_knows_more = self.has_secrets() && self.host_sees_all();
        let succeeds = match self.seating.host {
            None => !is_guest || self.mode == Mode::Bots,
            Some(_) => self.is_abandoned() && !host_knows_more && self.players().is_empty(),
        };
        if succeeds {
            self.seating.host = Some(browser);
            self.seat_lone_person(browser);
        }
        is_new || succeeds
    }

    /// Notes that a browser has not been heard from for a while. It keeps its seat.
    pub fn leave(&mut self, browser: Browser) {
        self.seating.present.remove(&browser);
    }

    /// Empties every seat, as for a new game.
    pub(crate) fn reseat(&mut self, host: Browser) {
        let present = std::mem::take(&mut self.seating.present);
        self.seating = Seating { host: Some(host), present, ..Seating::default() };
        self.seat_lone_person(host);
    }

    fn seat_lone_person(&mut self, browser: Browser) {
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

    pub(crate) fn is_present(&self, browser: Browser) -> bool {
        self.seating.present.contains(&browser)
    }

    /// The browsers that have a game to lose: those who play or umpire one that is not over, unless
    /// they left before it began.
    pub(crate) fn players(&self) -> Vec<Browser> {
        if self.mode != Mode::Play || (self.is_over() && self.halt.is_none()) {
            return Vec::new();
        }
        let has_begun =
            self.was_played() || (self.session.seats.umpire && self.session.progress() != (0, 0));
        let plays = |&host: &Browser| {
            self.is_umpire(host) || (has_begun && !self.sides_of(host).is_empty())
        };
        let mut players = Vec::from_iter(self.seating.host.filter(plays));
        for &holder in self.seating.holders.values().filter(|_| self.has_seats()) {
            if !players.contains(&holder) {
                players.push(holder);
            }
        }
        players.retain(|&player| has_begun || self.is_present(player));
        players
    }

    /// Whether anyone may take the place of an umpire who is away.
    pub(crate) fn may_take_over(&self) -> bool {
        let is_away = |host| !self.is_present(host) && !self.has_secrets();
        self.mode == Mode::Play
            && self.session.seats.umpire
            && self.seating.host.is_some_and(is_away)
    }

    pub(crate) fn has_seats(&self) -> bool {
        self.mode == Mode::Play && !self.session.seats.umpire
    }

    fn host_sees_all(&self) -> bool {
        self.mode == Mode::Record || self.session.seats.umpire
    }

    pub(crate) fn is_host(&self, browser: Browser) -> bool {
        self.seating.host == Some(browser)
    }

    pub(crate) fn is_umpire(&self, browser: Browser) -> bool {
        self.mode == Mode::Play && self.session.seats.umpire && self.is_host(browser)
    }

    fn is_abandoned(&self) -> bool {
        let Seating { host, holders, present, .. } = &self.seating;
        !host.iter().chain(holders.values()).any(|browser| present.contains(browser))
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
