//! Decks whose cards are the rows of a table.

use playsheet_ir::{Member, Type};
use playsheet_source::Code;
use playsheet_syntax::ast::{Roster, RosterCell};

use crate::body::Body;
use crate::checker::Checker;
use crate::spelling::is_heading;
use crate::types::MAX_MEMBERS;

/// The header cell that says how many of each card there are.
pub(crate) const COPIES: &str = "copies";

impl Checker<'_> {
    /// The cards, each with its number of copies: one, unless its cell says otherwise.
    pub(super) fn named_cards(&mut self, roster: &Roster) -> Vec<Member> {
        let mut cards = self.roster_members(roster);
        let Some(at) = roster.header.iter().position(|cell| is_heading(cell, COPIES)) else {
            return cards;
        };
        let rows =
            roster.rows.iter().filter(|row| matches!(row.cells.first(), Some(RosterCell::Name(_))));
        for (card, row) in cards.iter_mut().zip(rows) {
            if let Some(RosterCell::Value(copies, _)) = row.cells.get(at) {
                let mut body = Body::fixed(self, "the number of copies", copies.span);
                let copies =
                    body.constant_scalar(copies, &Type::whole(0, MAX_MEMBERS as i64), "`copies`");
                card.copies = copies.unwrap_or(1) as u32;
            }
        }
        if let Some(first) = cards.first().filter(|_| cards.iter().all(|it| it.copies == 0)) {
            let (message, help) = ("this deck has no cards", "give at least one card a copy");
            self.error(Code::OutOfRange, first.about.span, message, help);
            cards[0].copies = 1;
        }
        cards
    }
}
