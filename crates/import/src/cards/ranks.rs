//! The ranks of a deck, worked out from the rows that use them.
//!
//! A rank is known by its position in one fixed order: a low ace, the numbers, the court, a high
//! ace, and then the writer's own words as they come.

use std::collections::{BTreeMap, HashMap};

use playsheet_source::list;

use super::entries::Entry;
use crate::Outcome;
use crate::draft::{Draft, excerpt};
use crate::grid::Cell;
use crate::names::Members;
use crate::value::{plain, whole};

const LOW_ACE: u32 = 0;
/// The number `n` is at `n + 1`.
const TEN: u32 = 11;
const JACK: u32 = 1002;
const KING: u32 = JACK + 2;
const HIGH_ACE: u32 = KING + 1;
const FIRST_WORD: u32 = HIGH_ACE + 1;

/// The positions of the first and last ranks of a range, as it was written.
pub(super) type Span = (u32, u32);

fn position(text: &str) -> Option<u32> {
    match text.trim() {
        "a" | "ace" => Some(LOW_ACE),
        "x" | "t" | "ten" => Some(TEN),
        "j" | "jack" | "knave" => Some(JACK),
        "q" | "queen" => Some(JACK + 1),
        "k" | "king" => Some(KING),
        text if text.starts_with('+') => None,
        "deuce" => Some(3),
        text => whole(text).map(|number| u32::from(number) + 1).filter(|&at| at < JACK),
    }
}

/// The ranges in a cell such as `2-5` or `J, Q`, if it holds only the usual ranks.
pub(super) fn spans(text: &str) -> Option<Vec<Span>> {
    const LONGEST: usize = 60;
    let text = plain(Some(text).filter(|text| text.len() <= LONGEST)?);
    let text = text.replace(" to ", "-").replace("..", "-").replace(" or ", ",");
    let span = |part: &str| {
        let (first, last) = part.split_once('-').unwrap_or((part, part));
        Some((position(first)?, position(last)?))
    };
    text.split([',', '/']).map(span).collect()
}

/// The keyword for a cell that names no rank, but all of them or the rest.
pub(super) fn wildcard(text: &str) -> Option<&'static str> {
    match text.to_lowercase().as_str() {
        "any" | "all" | "any rank" | "all ranks" | "any card" | "all cards" => Some("any"),
        "else" | "other" | "others" | "any other" | "all others" | "otherwise" => Some("else"),
        _ => None,
    }
}

pub(super) fn is_court(text: &str) -> bool {
    spans(text).is_some_and(|spans| spans.iter().any(|&(_, last)| last >= JACK))
}

/// Whether one cell's ranks go back from those of the cell above. An ace after a king may be high.
pub(super) fn starts_again(above: &str, below: &str) -> bool {
    match (spans(above), spans(below)) {
        _ if wildcard(above).is_some() || wildcard(below) == Some("any") => true,
        (Some(above), Some(below)) => below[0].0 <= above[0].0.max(above[0].1),
        (None, Some(below)) => below[0].0 <= 3,
        (_, None) => false,
    }
}

/// The ranks of the deck, by position: each as a key writes it, and as it is declared.
pub(super) struct Ranks(BTreeMap<u32, (String, String)>);

impl Ranks {
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn declared(&self) -> String {
        let all: Vec<_> =
            self.0.iter().map(|(&at, (_, declared))| (at, declared.as_str())).collect();
        let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        let runs = all.chunk_by(|a, b| a.0 + 1 == b.0 && is_number(a.1) && is_number(b.1));
        let runs = runs.map(|run| match run {
            [(_, first), .., (_, last)] => format!("{first}-{last}"),
            _ => run[0].1.to_owned(),
        });
        runs.collect::<Vec<_>>().join(", ")
    }

    /// The key for some ranges, in which those that touch are one.
    pub(super) fn key<'s>(&self, spans: impl Iterator<Item = &'s Span>) -> String {
        let spans: Vec<_> = spans.collect();
        let name = |at: u32| &self.0[&at].0;
        let runs = spans.chunk_by(|a, b| self.after(a.1) == Some(b.0)).map(|run| {
            match (run[0].0, run[run.len() - 1].1) {
                (first, last) if first == last => name(first).clone(),
                (first, last) => format!("{}-{}", name(first), name(last)),
            }
        });
        runs.collect::<Vec<_>>().join(", ")
    }

    fn after(&self, at: u32) -> Option<u32> {
        self.0.range(at + 1..).next().map(|(&at, _)| at)
    }
}

/// Gives each row its ranks, and returns those of the deck.
pub(super) fn settle(entries: &mut [Entry], suits: usize, draft: &mut Draft) -> Ranks {
    for entry in entries.iter_mut() {
        entry.ranks = spans(&entry.rank.text).unwrap_or_default();
    }
    place_aces(entries);
    let mut ranks = usual(entries, suits, draft);
    let has_usual = ranks.len() > 0;
    mend_misprints(entries, &ranks, draft);
    let (mut members, mut positions) = (Members::default(), HashMap::new());
    for entry in entries.iter_mut().filter(|entry| entry.ranks.is_empty()) {
        let Cell { text, place, .. } = &entry.rank;
        if let Some(word) = wildcard(text) {
            let which = if word == "any" {
                "every rank in the deck"
            } else {
                "the ranks that other rows leave"
            };
            draft.find(Outcome::Read, *place, format!("this row is read as being for {which}"));
            continue;
        }
        let name = members.name(text);
        if has_usual && !positions.contains_key(&name) {
            let message = format!("{} is read as the name of one more rank", excerpt(text));
            draft.find(Outcome::Read, *place, message);
        }
        let next = FIRST_WORD + positions.len() as u32;
        let at = *positions.entry(name.clone()).or_insert(next);
        ranks.0.insert(at, (name, members.declared[(at - FIRST_WORD) as usize].clone()));
        entry.ranks = vec![(at, at)];
    }
    ranks
}

/// Makes aces high if a range ends with one, or each comes after its suit's king.
fn place_aces(entries: &mut [Entry]) {
    let all = || entries.iter().flat_map(|entry| &entry.ranks);
    let ends_range = all().any(|&(first, last)| last == LOW_ACE && first != LOW_ACE);
    let starts_range = all().any(|&(first, last)| first == LOW_ACE && last != LOW_ACE);
    let comes_late = all().next().is_some_and(|span| span.0 != LOW_ACE)
        && all().next_back().is_some_and(|span| span.0 == LOW_ACE);
    let high = !starts_range && (ends_range || comes_late);
    for span in entries.iter_mut().flat_map(|entry| &mut entry.ranks) {
        let [a, b] = [span.0, span.1].map(|at| if high && at == LOW_ACE { HIGH_ACE } else { at });
        *span = (a.min(b), a.max(b));
    }
}

/// The usual ranks that the rows name or pass over.
fn usual(entries: &[Entry], suits: usize, draft: &mut Draft) -> Ranks {
    let mut spans: Vec<Span> =
        entries.iter().flat_map(|entry| entry.ranks.iter().copied()).collect();
    if entries.iter().all(|entry| wildcard(&entry.rank.text).is_some()) {
        spans.push((LOW_ACE, KING));
    } else if super::suits::is_rest_of_pack(entries) {
        let is_high = spans.iter().any(|it| it.1 == HIGH_ACE);
        spans.push(if is_high { (3, HIGH_ACE) } else { (LOW_ACE, KING) });
    }
    spans.sort_unstable();
    spans.dedup();
    let mut named = [false; FIRST_WORD as usize];
    for &(first, last) in &spans {
        // Between two numbers lies every number. Otherwise a range says nothing for certain.
        let inside = if first > LOW_ACE && last < JACK { first..last } else { first..first + 1 };
        named[inside.start as usize..inside.end as usize].fill(true);
        named[last as usize] = true;
    }
    let has_ace = named[LOW_ACE as usize] || named[HIGH_ACE as usize];
    let is_common =
        |at: u32| ((2 + u32::from(has_ace))..=TEN).contains(&at) || (JACK..=KING).contains(&at);
    let is_passed = |at: u32| spans.iter().any(|&(first, last)| first < at && at < last);
    let numbers: Vec<_> = (1..JACK).filter(|&at| named[at as usize]).collect();
    let ends = numbers.first().zip(numbers.last()).map_or(0..0, |(&first, &last)| first..last);
    let holes: Vec<_> = ends.filter(|&at| !named[at as usize]).collect();

    let ten = entries
        .iter()
        .find_map(|entry| ["X", "T"].into_iter().find(|&it| entry.rank.mentions(&[it])));
    let name = |at: u32| match at {
        LOW_ACE | HIGH_ACE => "A".to_owned(),
        TEN => ten.unwrap_or("10").to_owned(),
        JACK.. => ["J", "Q", "K"][(at - JACK) as usize].to_owned(),
        _ => (at - 1).to_string(),
    };
    let place = entries[0].rank.place;
    let passed: Vec<_> = (0..FIRST_WORD)
        .filter(|&at| !named[at as usize] && is_common(at) && is_passed(at))
        .collect();
    if !passed.is_empty() {
        let ranks = list(passed.iter().map(|&at| name(at)), "and");
        let message = format!("the deck is given {ranks}, which only a range passes over");
        draft.find(Outcome::Read, place, message);
    }
    // A number that several suits all skip is not in the deck. In one suit, it is more likely a gap.
    let mut holes: Vec<_> = holes.into_iter().filter(|at| !passed.contains(at)).collect();
    if !holes.is_empty() && (suits > 1 || 2 * holes.len() > numbers.len()) {
        let ranks = list(holes.drain(..).map(name), "or");
        draft.find(
            Outcome::Read,
            place,
            format!("no row is for {ranks}, so the deck has no such rank"),
        );
    }
    let all = (0..FIRST_WORD).filter(|&at| named[at as usize]).chain(passed).chain(holes);
    Ranks(all.map(|at| (at, (name(at), name(at)))).collect())
}

/// Reads a lone letter as the one rank that the rows on each side of it leave out.
fn mend_misprints(entries: &mut [Entry], ranks: &Ranks, draft: &mut Draft) {
    for at in 1..entries.len().saturating_sub(1) {
        let [above, entry, below] = &mut entries[at - 1..=at + 1] else { continue };
        let is_letter = entry.ranks.is_empty() && entry.rank.text.chars().count() == 1;
        let between = above.ranks.last().and_then(|span| ranks.after(span.1));
        let next = below.ranks.first().map(|span| span.0);
        let fits = |&it: &u32| {
            is_letter && above.suits == below.suits && next.is_some() && ranks.after(it) == next
        };
        if let Some(rank) = between.filter(fits) {
            let (text, name) = (&entry.rank.text, &ranks.0[&rank].0);
            let message =
                format!("{} is read as {name}, which the rows around it leave out", excerpt(text));
            draft.find(Outcome::Read, entry.rank.place, message);
            entry.assumed =
                Some(format!("The sheet has '{text}' for the rank: it is read as {name}."));
            entry.ranks = vec![(rank, rank)];
        }
    }
}
