//! Finds the columns of a card table, and the rows that are cards.
//!
//! The suit may have a column, share a cell with the rank (`7 of Hearts`), or head a column of effects.

use std::rc::Rc;

use super::ranks::{self, Span};
use super::suits;
use crate::Outcome;
use crate::draft::{Draft, excerpt};
use crate::grid::{Cell, Origin, Row};
use crate::value::{Dice, Value};

const RANKS: [&str; 8] = ["rank", "ranks", "card", "cards", "value", "number", "no", "#"];
const EFFECTS: [&str; 6] = ["effect", "event", "result", "text", "order", "description"];

/// One row of a card table.
pub(super) struct Entry {
    /// Empty if the sheet names none.
    pub(super) phase: Rc<str>,
    /// What stands where its suit would, which may be blank or a stray.
    pub(super) label: Cell,
    pub(super) rank: Cell,
    pub(super) effect: Cell,
    /// Whether it is the first under its title or heading.
    pub(super) is_first: bool,
    /// These are filled in once all the rows are known.
    pub(super) suits: Vec<String>,
    pub(super) ranks: Vec<Span>,
    pub(super) assumed: Option<String>,
}

pub(super) struct Columns {
    /// The number of the row of headings.
    header: Option<usize>,
    rank: usize,
    suit: Option<usize>,
    phase: Option<usize>,
    title: Option<usize>,
    /// One column; or several, each with the suit at its head.
    effects: Vec<(usize, Option<Cell>)>,
    /// Whether it has suits, court cards or a heading that a table for a die would not.
    pub(super) are_plainly_cards: bool,
}

/// The suit and the rank of `Hearts 7`, `7 of Hearts` or `7♥`.
fn whole_card(text: &str) -> Option<(&str, &str)> {
    let is_sign = |it: char| suits::standard(it.encode_utf8(&mut [0; 4])).is_some();
    let signed = text
        .match_indices(is_sign)
        .next()
        .map(|(_, sign)| (sign, text.trim_matches(is_sign).trim()));
    let of = text.split_once(" of ").map(|(rank, suit)| (suit, rank));
    let words = text.split_once(' ').filter(|(suit, _)| suits::standard(suit).is_some());
    [signed, of, words]
        .into_iter()
        .flatten()
        .find(|(suit, rank)| ranks::spans(rank).is_some() && !suit.contains(' '))
}

fn is_rank(cell: &Cell) -> bool {
    ranks::spans(&cell.text).is_some() || whole_card(&cell.text).is_some()
}

fn is_words(cell: &Cell) -> bool {
    cell.is_filled() && Value::of(&cell.text) == Value::Words
}

impl Columns {
    pub(super) fn find(rows: &[Row]) -> Option<Self> {
        let width = rows[0].cells.len();
        let wide: Vec<_> = rows.iter().filter(|row| row.filled() > 1).collect();
        let count = |rows: &[&Row], at: usize, test: &dyn Fn(&Cell) -> bool| {
            rows.iter().filter(|row| test(&row.cells[at])).count()
        };
        // Of columns that suit equally well, the leftmost is taken.
        let rank = (0..width - 1).rev().max_by_key(|&at| count(&wide, at, &is_rank))?;
        let first = wide.iter().position(|row| is_rank(&row.cells[rank]))?;
        let (above, body) = wide.split_at(first);
        let is_suit = |cell: &Cell| suits::standard(&cell.text).is_some();
        let is_heading = |it: &Cell| {
            it.is_among(&RANKS) || it.is_among(&EFFECTS) || it.is_among(&["suit"]) || is_suit(it)
        };
        let header = above.iter().rev().find(|row| row.cells.iter().any(is_heading));
        let headed = |words: &[&str]| {
            header?.cells.iter().position(|it| it.is_among(words)).filter(|&at| at != rank)
        };

        let phase = headed(&["phase"]);
        let others = || (0..width).filter(|&at| at != rank && Some(at) != phase);
        let standard = others().find(|&at| count(body, at, &is_suit) > 0);
        let nearest = || {
            others().rfind(|&at| {
                at < rank
                    && count(body, at, &is_words) > 0
                    && header.is_none_or(|it| !it.cells[at].is_among(&["name", "title"]))
            })
        };
        let suit = headed(&["suit", "suits"]).or(standard).or_else(nearest);
        let length = |&at: &usize| -> usize {
            body.iter()
                .map(|row| &row.cells[at])
                .filter(|it| is_words(it))
                .map(|it| it.text.len())
                .sum()
        };
        let effect = others().filter(|&at| at > rank && Some(at) != suit).max_by_key(length)?;
        let tops = header.iter().flat_map(|row| row.cells.iter().enumerate().skip(rank + 1));
        let mut effects: Vec<_> =
            tops.filter(|(_, it)| is_suit(it)).map(|(at, it)| (at, Some(it.clone()))).collect();
        let across = !effects.is_empty();
        if !across {
            effects.push((effect, None));
        }
        if 2 * count(body, rank, &is_rank) < body.len()
            || 2 * count(body, effect, &is_words) < count(body, effect, &Cell::is_filled)
        {
            return None;
        }
        let title = headed(&["name", "title"]).filter(|&at| at != effect && Some(at) != suit);
        let is_court =
            |cell: &Cell| ranks::is_court(&cell.text) || whole_card(&cell.text).is_some();
        let names_cards = header.is_some_and(|row| row.cells[rank].mentions(&["card", "cards"]))
            && others().count() <= 1 + usize::from(suit.is_some()) + usize::from(title.is_some());
        let is_rolled =
            above.last().is_some_and(|row| Dice::named_in(&row.cells[rank].text).is_some());
        let are_plainly_cards = !is_rolled
            && (across
                || standard.is_some()
                || headed(&["suit", "suits"]).is_some()
                || names_cards
                || count(body, rank, &is_court) > 0);
        let header = header.map(|row| row.number());
        Some(Self { header, rank, suit, phase, title, effects, are_plainly_cards })
    }

    /// The cards among some rows. Everything else is set aside.
    pub(super) fn entries(&self, rows: &[Row], phase: &str, draft: &mut Draft) -> Vec<Entry> {
        let header = rows.iter().find(|row| Some(row.number()) == self.header);
        let mut lists: Vec<Vec<Entry>> = self.effects.iter().map(|_| Vec::new()).collect();
        let mut phase: Rc<str> = phase.into();
        // The number of the last row that was part of a card.
        let mut last = None;
        for row in rows {
            let rank = &row.cells[self.rank];
            if header
                .is_some_and(|it| it.cells.iter().zip(&row.cells).all(|(a, b)| a.text == b.text))
            {
                continue;
            }
            if let Some(cell) = self.phase.map(|at| &row.cells[at]).filter(|it| !it.is_blank()) {
                phase = cell.text.as_str().into();
            }
            let label = self.suit.map_or_else(|| rank.with(""), |at| row.cells[at].clone());
            let effect = &row.cells[self.effects[0].0];
            let is_joker = self.suit.is_some()
                && (rank.mentions(&["joker", "jokers"]) || label.mentions(&["joker", "jokers"]));
            let has_own_rank = rank.is_filled() && rank.origin == Origin::Own;
            let started = last.is_some() || self.header.is_some_and(|header| header < row.number());
            let is_named = started && effect.is_filled() && rank.text.split(' ').count() <= 2;
            let previous = lists[0].last_mut().filter(|_| {
                self.effects.len() == 1 && last.is_some_and(|last| last + 1 == row.number())
            });
            if is_joker {
                draft.set_row_aside(row, "has no place in a deck of suits and ranks");
                continue;
            } else if has_own_rank && (is_rank(rank) || is_named) {
                for ((at, top), list) in self.effects.iter().zip(&mut lists) {
                    let (label, rank) = match whole_card(&rank.text).filter(|_| label.is_blank()) {
                        Some((suit, own)) => (rank.with(suit), rank.with(own)),
                        None => (top.as_ref().unwrap_or(&label).clone(), rank.clone()),
                    };
                    let effect = self.titled(row, &row.cells[*at]);
                    let (phase, is_first) = (phase.clone(), list.is_empty());
                    list.push(Entry {
                        phase,
                        label,
                        rank,
                        effect,
                        is_first,
                        suits: Vec::new(),
                        ranks: Vec::new(),
                        assumed: None,
                    });
                }
            } else if let Some(previous) =
                previous.filter(|it| !has_own_rank && runs_on(it, rank, effect))
            {
                let message = format!(
                    "{} has no rank, and is joined to the row above",
                    excerpt(&effect.text)
                );
                draft.find(Outcome::Read, effect.place, message);
                previous.effect.text.extend([" ", &effect.text]);
                if label.origin == Origin::Own {
                    draft.set_aside(&label, "is not a suit");
                }
            } else {
                draft.set_row_aside(row, "is not a row of the table");
                continue;
            }
            last = Some(row.number());
            let is_used = |at: usize| {
                [Some(self.rank), self.suit, self.phase, self.title].contains(&Some(at))
                    || self.effects.iter().any(|it| it.0 == at)
            };
            for (_, cell) in
                row.cells.iter().enumerate().filter(|&(at, cell)| cell.is_filled() && !is_used(at))
            {
                draft.set_aside(cell, "is not a suit, a rank or an effect");
            }
        }
        lists.into_iter().flatten().collect()
    }

    /// A card's effect, after its title if it has one.
    fn titled(&self, row: &Row, effect: &Cell) -> Cell {
        match self.title.map(|at| &row.cells[at]).filter(|title| title.is_filled()) {
            Some(title) if effect.is_blank() => title.clone(),
            Some(title) => effect.with(format!("{}: {}", title.text, effect.text)),
            None => effect.clone(),
        }
    }
}

/// Whether a line without a rank of its own is the rest of the card above.
fn runs_on(above: &Entry, rank: &Cell, effect: &Cell) -> bool {
    let unfinished = !above.effect.text.ends_with(['.', '!', '?']) && !above.effect.is_blank();
    effect.is_filled()
        && effect.origin == Origin::Own
        && (rank.origin == Origin::Above
            || unfinished
            || effect.text.starts_with(char::is_lowercase))
}
