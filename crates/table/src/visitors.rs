//! The browsers around a table: who comes and goes, who has a game to lose, and whose seats are
//! kept while the server is stopped.

use std::collections::BTreeMap;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::seating::Seating;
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

    pub(crate) fn is_abandoned(&self) -> bool {
        let Seating { host, holders, present, .. } = &self.seating;
        !host.iter().chain(holders.values()).any(|browser| present.contains(browser))
    }
}
