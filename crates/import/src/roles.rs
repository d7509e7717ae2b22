//! What the columns of a list are for: the names, the copies and the text. From those comes what
//! the table is. A heading only suggests a role, and the cells under it must bear that out.

use std::collections::HashSet;

use playsheet_source::{Refusal, list};

use crate::draft::Draft;
use crate::grid::{Cell, Place};
use crate::headings::{
    CARDS, EFFECTS, LOOKED_UP, NAMES, NUMBERS, PIECES, RULES, STORIES, gist, is_copies_heading,
    is_in, is_name_heading, speaks_of_cards,
};
use crate::layout::Layout;
use crate::value::{ONE, Value, are_sentences, is_label, plain, whole};
use crate::{Outcome, Request, Shape, keys, modifiers, table};

pub(crate) struct Roles {
    pub(crate) name: Option<usize>,
    pub(crate) copies: Option<usize>,
    /// The columns of effects.
    pub(crate) texts: Vec<usize>,
    /// Whether a heading or the writer says which the names are.
    is_named: bool,
    /// What is open to doubt, if the table is a deck.
    doubts: Vec<(Place, String)>,
}

/// The number in a cell such as `3`, `x3` or `3 copies`.
pub(crate) fn copies_in(cell: &Cell) -> Option<u16> {
    if let Value::Number(number) = Value::of(&cell.text) {
        return (number % ONE == 0).then(|| (number / ONE).try_into().ok())?;
    }
    let text = plain(&cell.text);
    let text = text.trim_matches(['x', '×', '(', ')', ' ']);
    let bare =
        ["copies", "copy", "cards", "card", "of"].iter().find_map(|it| text.strip_suffix(it));
    whole(bare.unwrap_or(text).trim())
}

/// The cells of a column that say something.
struct Given<'l>(Vec<&'l Cell>);

impl<'l> Given<'l> {
    fn of(layout: &'l Layout, at: usize) -> Self {
        let says = |it: &&Cell| !matches!(Value::of(&it.text), Value::Blank | Value::None);
        Self(layout.column(at).into_iter().filter(says).collect())
    }

    fn mostly(&self, test: impl Fn(&Cell) -> bool) -> bool {
        !self.0.is_empty() && 3 * self.0.iter().filter(|it| test(it)).count() >= 2 * self.0.len()
    }

    fn are_words(&self) -> bool {
        self.mostly(|it| Value::of(&it.text) == Value::Words && !keys::is_numeric(&it.text))
    }

    fn are_sentences(&self) -> bool {
        are_sentences(self.0.iter().map(|it| it.text.as_str()))
    }

    fn distinct(&self) -> usize {
        self.0.iter().map(|it| &it.text).collect::<HashSet<_>>().len()
    }

    /// Whether they could name so many rows: short, mostly different, and not the names of files.
    fn are_names(&self, rows: usize) -> bool {
        let is_file = |text: &str| {
            !text.contains(' ') && text.trim_end_matches('.').contains(['.', '/', '\\'])
        };
        self.are_words()
            && 3 * self.distinct() > 2 * rows
            && self.mostly(|it| is_label(&it.text) && !is_file(&it.text))
    }
}

impl Roles {
    pub(crate) fn of(layout: &Layout, request: &Request<'_>) -> Result<Self, Refusal> {
        let said =
            |flag, name: Option<&str>| name.map(|it| column_called(layout, it, flag)).transpose();
        let (named, counted) = (
            said("--name-column", request.name_column)?,
            said("--copies-column", request.copies_column)?,
        );
        let texts =
            request.text_columns.iter().map(|it| column_called(layout, it, "--text-column"));
        let texts: Vec<_> = texts.collect::<Result<_, _>>()?;
        let taken: Vec<_> =
            [named, counted].into_iter().flatten().chain(texts.clone()).flatten().collect();
        if taken.iter().collect::<HashSet<_>>().len() < taken.len() {
            return Err(Refusal::new(
                "two flags name the same column",
                "give each column one role",
            ));
        }
        if request.shape.is_some_and(|it| it != Shape::Cards)
            && taken.iter().any(|&it| Some(Some(it)) != named)
        {
            return Err(Refusal::new(
                "only cards have copies and effects",
                "give `--as cards`, or leave out the column",
            ));
        }
        let mut free: Vec<_> = (0..layout.header.len()).filter(|at| !taken.contains(at)).collect();
        let headed = named.unwrap_or_else(|| headed_names(layout, &free));
        let name = named.unwrap_or_else(|| headed.or_else(|| likely_names(layout, &free)));
        free.retain(|&at| Some(at) != name);
        let mut roles = Self {
            name,
            copies: None,
            texts: Vec::new(),
            is_named: headed.is_some(),
            doubts: Vec::new(),
        };
        if let Some(heading) =
            name.filter(|&at| at > 0 && headed.is_none()).map(|at| &layout.header[at])
        {
            roles.doubts.push((
                heading.place,
                "the names are taken from this column; `--name-column` picks another".into(),
            ));
        }
        if name.is_none() && named.is_none() {
            roles.doubts.push((
                layout.header[0].place,
                "no column has names, so they are made up; `--name-column` picks one".into(),
            ));
        }
        roles.copies = counted.unwrap_or_else(|| roles.find_copies(layout, &free));
        free.retain(|&at| Some(at) != roles.copies);
        roles.texts = if texts.is_empty() {
            effects(layout, &free)
        } else {
            texts.into_iter().flatten().collect()
        };
        Ok(roles)
    }

    fn find_copies(&mut self, layout: &Layout, free: &[usize]) -> Option<usize> {
        /// More than this under a vague heading is something that a card has.
        const MOST_LIKELY: u16 = 30;
        let numbers =
            |at: usize| Vec::from_iter(Given::of(layout, at).0.into_iter().filter_map(copies_in));
        let mut note = |at: usize, words: &str| {
            let Cell { text, place, .. } = &layout.header[at];
            let column = if text.is_empty() { "this column".into() } else { format!("`{text}`") };
            self.doubts.push((*place, format!("{column} {words}")));
        };
        let mut headed = free
            .iter()
            .copied()
            .filter(|&at| is_copies_heading(&layout.header[at]) && !numbers(at).is_empty());
        if let Some(at) = headed.next() {
            headed.for_each(|other| {
                note(other, "could count the copies too; `--copies-column` picks it")
            });
            return Some(at);
        }
        free.iter().copied().find(|&at| {
            let (heading, given, numbers) =
                (&layout.header[at], Given::of(layout, at), numbers(at));
            let (gist, is_of_cards) = (gist(heading), speaks_of_cards(&heading.text));
            let is_vague = is_in(NUMBERS, gist.trim_end_matches(" run"))
                || (gist.is_empty() && is_of_cards && heading.text.contains(' '));
            let is_small = numbers.iter().all(|&it| it <= MOST_LIKELY);
            let is_unheaded =
                !heading.text.contains(char::is_alphabetic) && Some(&at) == free.last() && is_small;
            if !(is_vague || is_unheaded) || !given.mostly(|it| copies_in(it).is_some()) {
                return false;
            }
            // `Card no.` is a card's own number, where `No. of cards` is not.
            let is_serial = (is_of_cards
                && !heading.mentions(&["cards", "deck"])
                && ["#", "no", "nr", "number"].contains(&&*gist))
                || (numbers.len() > 1
                    && numbers.windows(2).all(|it| it[0].checked_add(1) == Some(it[1])))
                || (numbers.len() > 5 && 3 * given.distinct() > 2 * numbers.len());
            let counts = is_vague && is_small && !is_serial;
            note(
                at,
                match counts {
                    true => "is taken to count copies; if it does not, give `--copies-column none`",
                    false => {
                        "is not taken to count copies; if it does, name it in `--copies-column`"
                    }
                },
            );
            counts
        })
    }

    /// What a table is, by its columns and by what its file or its title is called.
    pub(crate) fn shape(&self, layout: &Layout, request: &Request<'_>, draft: &mut Draft) -> Shape {
        let first = &layout.header[0];
        let called = [request.stem, layout.title.as_ref().map(|it| it.text.as_str())];
        let is_of_cards = called.into_iter().flatten().any(speaks_of_cards)
            || layout.header.iter().any(|it| {
                speaks_of_cards(&it.text) && (is_name_heading(it) || it.place == first.place)
            });
        let has_ranges = layout.column(0).iter().any(|it| !Value::of(&it.text).is_amount());
        let is_keyed = layout.has_keys(0)
            && self.copies != Some(0)
            && (keys::is_rolled(&first.text) || has_ranges && !self.is_named);
        let are_pieces = self.name.is_some_and(|at| is_in(PIECES, &gist(&layout.header[at])));
        let has_copies = self.copies.is_some_and(|at| {
            self.is_named || !self.texts.is_empty() || is_copies_heading(&layout.header[at])
        });
        let has_sides =
            layout.header.iter().any(|it| it.is_among(&["side", "army", "owner", "hex"]));
        let has_text = !self.texts.is_empty();
        let is_plainly_deck = first.is_among(&["id"])
            || request.stem.is_some_and(|it| is_in(CARDS, &it.to_lowercase()));
        let is_grid = layout.header[1..].iter().filter(|it| keys::is_numeric(&it.text)).count() > 1;
        let firsts = Given::of(layout, 0);
        let is_of_things = layout.header.len() > 3 && self.name.is_some() && !layout.has_keys(0);
        let is_wide = layout.header.len() > 4
            || (layout.header.len() > 2 && firsts.distinct() < firsts.0.len());
        let mut doubt = |shape, why: &str| {
            draft.find(Outcome::Read, first.place, why);
            shape
        };
        match self.name {
            _ if request.copies_column.is_some_and(|it| it != "none")
                || !request.text_columns.is_empty() =>
            {
                Shape::Cards
            }
            _ if is_keyed && request.name_column.is_none() => Shape::Table,
            _ if has_copies => Shape::Cards,
            _ if !self.is_named && modifiers::fits(layout) => Shape::Modifiers,
            name if is_of_cards
                && (name.is_some() || has_text || is_plainly_deck || !layout.has_keys(0)) =>
            {
                Shape::Cards
            }
            Some(_) if self.is_named && has_text && !are_pieces => Shape::Cards,
            Some(_) if are_pieces || (self.is_named && has_sides) => Shape::Pieces,
            Some(_) if self.is_named => doubt(
                Shape::Pieces,
                "these names have no text or quantity, so they are read as pieces; `--as cards` makes a deck",
            ),
            Some(at)
                if has_text
                    && !layout.has_keys(0)
                    && !is_in(LOOKED_UP, &gist(&layout.header[at])) =>
            {
                doubt(
                    Shape::Cards,
                    "names with text are read as a deck of cards; `--as table` makes a look-up",
                )
            }
            _ if table::is_mere_list(layout) && table::lone_key(layout).is_none() => doubt(
                Shape::Pieces,
                "no column tells these rows apart as a key would, so they are read as pieces; `--as cards` makes a deck",
            ),
            _ if (is_wide || is_of_things) && !is_grid => doubt(
                Shape::Table,
                "this is read as a look-up; if its rows are cards, give `--as cards`",
            ),
            _ => Shape::Table,
        }
    }

    /// Only cards have copies, so a roster is told only of its names.
    pub(crate) fn report_doubts(&self, is_deck: bool, draft: &mut Draft) {
        self.doubts
            .iter()
            .filter(|it| is_deck || it.1.contains("--name-column"))
            .for_each(|(place, message)| draft.find(Outcome::Read, *place, message));
    }
}

/// Whether a table has every column that the flags name.
pub(crate) fn has_named_columns(layout: &Layout, request: &Request<'_>) -> bool {
    let named = request.name_column.into_iter().chain(request.copies_column);
    named
        .chain(request.text_columns.iter().map(String::as_str))
        .all(|it| column_called(layout, it, "").is_ok())
}

/// The column that a flag names by its heading or its letter, or none.
fn column_called(layout: &Layout, name: &str, flag: &str) -> Result<Option<usize>, Refusal> {
    let mut headings = layout.header.iter();
    let headed =
        headings.clone().position(|it| it.text.to_lowercase() == name.trim().to_lowercase());
    let found =
        headed.or_else(|| headings.position(|it| it.place.letters().eq_ignore_ascii_case(name)));
    if found.is_some() || name == "none" {
        return Ok(found);
    }
    let known = layout.header.iter().map(|it| {
        format!("`{}`", if it.is_blank() { it.place.letters() } else { it.text.clone() })
    });
    Err(Refusal::new(
        format!("there is no column `{name}`"),
        format!("give `{flag}` one of {}", list(known, "or")),
    ))
}

fn headed_names(layout: &Layout, free: &[usize]) -> Option<usize> {
    let rows = layout.body.len();
    let find = |heads: &dyn Fn(&Cell) -> bool, fits: &dyn Fn(&Given<'_>) -> bool| {
        free.iter().copied().find(|&at| heads(&layout.header[at]) && fits(&Given::of(layout, at)))
    };
    let has_words =
        |it: &Given<'_>| it.0.iter().any(|it| !keys::is_numeric(&it.text)) && 2 * it.0.len() > rows;
    let is_named = |it: &Cell| {
        gist(it).split(' ').any(|it| is_in(NAMES, it))
            && !it.mentions(&["file", "image", "art", "artist"])
    };
    find(&|it| is_in(NAMES, &gist(it)), &|it| 2 * it.0.len() > rows)
        .or_else(|| find(&|it| it.is_among(&["card"]) || is_in(PIECES, &gist(it)), &has_words))
        .or_else(|| find(&|it| is_named(it) || it.is_among(&["event"]), &|it| it.are_names(rows)))
}

/// The first column that could name the rows, if no sentences come before it.
fn likely_names(layout: &Layout, free: &[usize]) -> Option<usize> {
    let are_names = |&at: &usize| Given::of(layout, at).are_names(layout.body.len());
    let first = free.iter().copied().find(|at| are_names(at) || is_effect(layout, *at));
    first.filter(are_names)
}

fn is_effect(layout: &Layout, at: usize) -> bool {
    let (heading, given) = (&layout.header[at], Given::of(layout, at));
    let gist = gist(heading);
    let last = gist.rsplit(' ').next().unwrap_or_default();
    !heading.mentions(&STORIES)
        && given.are_words()
        && (is_in(EFFECTS, last) || (is_in(RULES, last) && given.are_sentences()))
}

/// The columns whose headings say that they are effects, or else the longest of sentences.
fn effects(layout: &Layout, free: &[usize]) -> Vec<usize> {
    let headed: Vec<_> = free.iter().copied().filter(|&at| is_effect(layout, at)).collect();
    let reads = |&at: &usize| {
        !layout.header[at].mentions(&STORIES) && Given::of(layout, at).are_sentences()
    };
    let length = |&at: &usize| layout.column(at).iter().map(|it| it.text.len()).sum::<usize>();
    match headed.is_empty() {
        true => free.iter().copied().filter(reads).max_by_key(length).into_iter().collect(),
        false => headed,
    }
}
