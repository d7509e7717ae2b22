//! Finds the columns of a card table, and the rows that are cards.
//!
//! The suit may have a column, share a cell with the rank (`7 of Hearts`), or head a column of effects.

use std::collections::HashSet;
use std::rc::Rc;

use super::phrases::{group, is_whole_suit, whole_card};
use super::ranks::{self, Span};
use super::suits;
use crate::column::titled;
use crate::draft::{Draft, excerpt};
use crate::grid::{Cell, Origin, Row};
use crate::value::{Dice, Value};
use crate::{Outcome, headings};

const RANKS: [&str; 8] = ["rank", "ranks", "card", "cards", "value", "number", "no", "#"];
const SUITS: [&str; 2] = ["suit", "suits"];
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
    has_suits: bool,
    /// Whether the only suits are those in the cells of the ranks.
    shares_cells: bool,
    /// Whether it has suits, court cards or a heading that a table for a die would not.
    pub(super) are_plainly_cards: bool,
    /// Whether it has only numbers and effects, so that the numbers may be ranks.
    pub(super) could_be_cards: bool,
    /// Whether each row is one card with a name or more to it, which only named cards have room for.
    pub(super) is_list: bool,
}

fn names_suit(cell: &Cell) -> bool {
    whole_card(&cell.text).is_some() || is_whole_suit(&cell.text)
}

fn is_rank(cell: &Cell) -> bool {
    ranks::spans(&cell.text).is_some() || names_suit(cell)
}

fn is_group(cell: &Cell) -> bool {
    group(&cell.text).is_some()
}

fn is_words(cell: &Cell) -> bool {
    cell.is_filled() && Value::of(&cell.text) == Value::Words
}

/// How many of some rows pass a test in one column.
fn count(rows: &[&Row], column: usize, test: impl Fn(&Cell) -> bool) -> usize {
    rows.iter().filter(|row| test(&row.cells[column])).count()
}

fn is_suit(cell: &Cell) -> bool {
    suits::standard(&cell.text).is_some()
}

fn is_heading(cell: &Cell) -> bool {
    [&RANKS[..], &EFFECTS, &SUITS].iter().any(|words| cell.is_among(words)) || is_suit(cell)
}

impl Columns {
    pub(super) fn find(rows: &[Row]) -> Option<Self> {
        let width = rows[0].cells.len();
        let wide: Vec<_> = rows.iter().filter(|row| row.filled() > 1).collect();
        // Of columns that suit equally well, the leftmost is taken.
        let rank = (0..width - 1).rev().max_by_key(|&at| count(&wide, at, is_rank))?;
        let (above, body) = wide.split_at(wide.iter().position(|row| is_rank(&row.cells[rank]))?);
        // A row whose rank is a word may come first, with its suit beside it.
        let heads = |row: &&&Row| {
            row.cells[rank..].iter().any(is_heading)
                || row.cells[rank].mentions(&["card", "cards", "rank"])
                || row.cells.iter().any(|it| it.is_among(&SUITS))
        };
        let header = above.iter().rfind(heads);
        let headed = |words: &[&str]| {
            header?.cells.iter().position(|it| it.is_among(words)).filter(|&at| at != rank)
        };
        let tops = header.iter().flat_map(|row| row.cells.iter().enumerate().skip(rank + 1));
        let across = tops.filter(|(_, it)| is_suit(it)).map(|(at, it)| (at, Some(it.clone())));
        let mut effects: Vec<_> = across.take(4).collect();
        let is_across = !effects.is_empty();

        let (phase, title) = (headed(&["phase"]), headed(&["name", "title"]));
        let others = || (0..width).filter(|&at| at != rank && Some(at) != phase);
        let known = headed(&SUITS).or_else(|| others().find(|&at| count(body, at, is_suit) > 0));
        let could_be_suit =
            |&at: &usize| at < rank && Some(at) != title && count(body, at, is_words) > 0;
        let suit = known.or_else(|| others().rfind(could_be_suit)).filter(|_| !is_across);
        let length = |&at: &usize| -> usize {
            let cells = body.iter().map(|row| &row.cells[at]);
            cells.filter(|it| is_words(it)).map(|it| it.text.len()).sum()
        };
        let longest = || others().filter(|&at| at > rank && Some(at) != suit).max_by_key(length);
        let effect = headed(&EFFECTS[..1]).or_else(longest)?;
        if 2 * count(body, rank, |it| is_rank(it) || is_group(it)) < body.len()
            || 2 * count(body, effect, is_words) < count(body, effect, Cell::is_filled)
        {
            return None;
        }
        effects.extend((!is_across).then_some((effect, None)));
        let title = title.filter(|&at| at != effect && Some(at) != suit);

        let some_name_suits = count(body, rank, names_suit) > 0;
        let has_whole_cards = some_name_suits
            && 2 * count(body, rank, |it| names_suit(it) || is_group(it)) > body.len();
        // Numbered cards with a cost or the like are named cards, which have room for it.
        let is_bare = others().all(|at| [suit, title, Some(effect)].contains(&Some(at)));
        let has_pack = is_across
            || has_whole_cards
            || known.is_some()
            || count(body, rank, |it| ranks::is_court(&it.text)) > 0;
        let are_cards = has_pack
            || (is_bare && header.is_some_and(|row| row.cells[rank].mentions(&["card", "cards"])));
        let dice = above.last().and_then(|it| Dice::named_in(&it.cells[rank].text));
        let is_single = |it: &Cell| {
            ranks::spans(&it.text).is_none_or(|it| matches!(it[..], [(a, b)] if a == b))
        };
        let distinct =
            |at: usize| body.iter().map(|row| &row.cells[at].text).collect::<HashSet<_>>().len();
        let is_whole_pack = suit.map_or(1, distinct) * distinct(rank) == body.len();
        let top = header.or(above.last());
        let is_extra = |at: usize| {
            top.is_some_and(|row| row.cells[at].is_filled())
                && ![suit, title, Some(effect)].contains(&Some(at))
                && !effects.iter().any(|it| it.0 == at)
                && count(body, at, Cell::is_filled) > 0
        };
        let is_list = count(body, rank, is_single) == body.len()
            && phase.is_none()
            && (others().any(is_extra)
                || (title.is_some() && !(has_pack && is_whole_pack))
                || (!are_cards && (suit.is_some() || distinct(rank) < body.len()))
                || top.is_some_and(|row| headings::is_copies_heading(&row.cells[rank])));
        Some(Self {
            is_list,
            header: header.map(|row| row.number()),
            rank,
            suit,
            phase,
            title,
            effects,
            has_suits: is_across || has_whole_cards || suit.is_some(),
            shares_cells: some_name_suits && !is_across && suit.is_none(),
            are_plainly_cards: are_cards && dice.is_none(),
            could_be_cards: is_bare
                && title.is_none()
                && dice.is_none_or(|it| it.count == 1 && it.sides <= 20)
                && (rank == 0 || distinct(rank) < body.len()),
        })
    }

    /// The cards among some rows. Everything else is set aside.
    pub(super) fn entries(&self, rows: &[Row], phase: &str, draft: &mut Draft) -> Vec<Entry> {
        let header = rows.iter().find(|row| Some(row.number()) == self.header);
        let mut lists: Vec<Vec<Entry>> = self.effects.iter().map(|_| Vec::new()).collect();
        let mut phase: Rc<str> = phase.into();
        // The number of the last row that was part of a card.
        let mut last = None;
        for row in rows.iter().filter(|row| !header.is_some_and(|header| header.repeats(row))) {
            if let Some(cell) = self.phase.map(|at| &row.cells[at]).filter(|it| !it.is_blank()) {
                phase = cell.text.as_str().into();
            }
            let (rank, effect) = (&row.cells[self.rank], &row.cells[self.effects[0].0]);
            let label = self.suit.map_or_else(|| rank.with(""), |at| row.cells[at].clone());
            if self.has_suits && [rank, &label].iter().any(|it| it.mentions(&["joker", "jokers"])) {
                draft.set_row_aside(row, "has no place in a deck of suits and ranks");
                continue;
            }
            let has_rank = rank.is_filled() && rank.origin == Origin::Own;
            let has_begun = last.or(self.header).is_some_and(|above| above < row.number());
            let is_named = has_begun && effect.is_filled() && rank.text.split(' ').count() <= 2;
            let follows =
                !has_rank && lists.len() == 1 && last.map(|it| it + 1) == Some(row.number());
            let is_group = has_begun && self.group(rank).is_some();
            if has_rank && self.shares_cells && !names_suit(rank) && !is_group {
                if !is_rank(rank) {
                    let why = if has_begun {
                        "names no cards that are known"
                    } else {
                        "is not a row of the table"
                    };
                    draft.set_row_aside(row, why);
                    continue;
                }
                let message =
                    format!("`{}` has no suit, and takes that of its neighbours", rank.text);
                draft.find(Outcome::Read, rank.place, message);
            }
            if has_rank && (is_rank(rank) || is_named || is_group) {
                for ((at, top), list) in self.effects.iter().zip(&mut lists) {
                    let label = top.as_ref().unwrap_or(&label);
                    list.push(self.entry(row, label, *at, &phase, list.is_empty()));
                }
            } else if let Some(above) =
                lists[0].last_mut().filter(|it| follows && runs_on(it, rank, effect))
            {
                let message = format!(
                    "{} has no rank, and is joined to the row above",
                    excerpt(&effect.text)
                );
                draft.find(Outcome::Read, effect.place, message);
                above.effect.text.extend([" ", &effect.text]);
                let unused = [Some(&label), self.title.map(|at| &row.cells[at])];
                for cell in unused.into_iter().flatten().filter(|it| it.origin == Origin::Own) {
                    draft.set_aside(cell, "is on a row without a rank");
                }
            } else {
                draft.set_row_aside(row, "is not a row of the table");
                continue;
            }
            last = Some(row.number());
            for (_, cell) in row.cells.iter().enumerate().filter(|&(at, _)| !self.uses(at)) {
                draft.set_aside(cell, "is not a suit, a rank or an effect");
            }
        }
        lists.into_iter().flatten().collect()
    }

    /// The suits and ranks of a group of cards. Beside a column of suits, `Any` is only a rank; and
    /// in a deck without suits, `Red` or `Court` may be the name of one.
    fn group(&self, rank: &Cell) -> Option<(String, String)> {
        let is_plain = self.suit.is_none() && rank.mentions(&["any", "all", "every", "cards"]);
        group(&rank.text).filter(|_| self.shares_cells || is_plain || names_suit(rank))
    }

    fn uses(&self, column: usize) -> bool {
        [Some(self.rank), self.suit, self.phase, self.title].contains(&Some(column))
            || self.effects.iter().any(|&(at, _)| at == column)
    }

    fn entry(
        &self,
        row: &Row,
        label: &Cell,
        effect: usize,
        phase: &Rc<str>,
        is_first: bool,
    ) -> Entry {
        let (rank, effect) = (&row.cells[self.rank], &row.cells[effect]);
        let own = whole_card(&rank.text).map(|(suit, own)| (suit.to_owned(), own.to_owned()));
        let own = own.or_else(|| self.group(rank));
        let (label, rank) = match own.filter(|_| label.is_blank()) {
            Some((suit, own)) => (rank.with(suit), rank.with(own)),
            None => (label.clone(), rank.clone()),
        };
        let effect = self.title.map_or_else(|| effect.clone(), |at| titled(&row.cells[at], effect));
        let (suits, ranks) = (Vec::new(), Vec::new());
        Entry { phase: phase.clone(), label, rank, effect, is_first, suits, ranks, assumed: None }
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
