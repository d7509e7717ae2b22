//! Which suit each row is for.
//!
//! A suit is usually written once, and the cells below it may hold anything that a scanner saw there.
//! So words count as a suit where the ranks start again, and elsewhere only if they are known as one.

use std::collections::HashSet;

use super::entries::Entry;
use super::ranks;
use crate::Outcome;
use crate::draft::{Draft, excerpt};
use crate::grid::Origin;
use crate::names::Members;

const STANDARD: [(&str, [&str; 2]); 4] = [
    ("Hearts", ["♥", "♡"]),
    ("Diamonds", ["♦", "♢"]),
    ("Clubs", ["♣", "♧"]),
    ("Spades", ["♠", "♤"]),
];

/// The suit of the common pack that some text names outright.
pub(super) fn standard(text: &str) -> Option<&'static str> {
    let text = text.trim_end_matches('\u{fe0f}');
    let names = |(name, signs): &&(&str, [&str; 2])| {
        text.eq_ignore_ascii_case(name) || signs.contains(&text)
    };
    STANDARD.iter().find(names).map(|(name, _)| *name)
}

/// The suit of the common pack that some text names with other words, cut short, or torn.
fn garbled(text: &str) -> Option<&'static str> {
    let lower = text.trim_end_matches('.').to_lowercase();
    let resembles = |name: &&str| {
        let name = name.to_lowercase();
        let start = &name[..lower.len().min(name.len())];
        let is_near = |whole: &str| strsim::levenshtein(&lower, whole) <= 1;
        // A word with its capital is whole, and may be a suit of the writer's own.
        name.starts_with(&lower)
            || (text.starts_with(char::is_lowercase) && (is_near(&name) || is_near(start)))
    };
    let names = STANDARD.iter().map(|(name, _)| *name);
    let torn = || names.filter(|_| (4..10).contains(&lower.len())).find(resembles);
    text.split(' ').find_map(standard).or_else(torn)
}

/// Gives each row its suits, and returns them all as the deck declares them.
pub(super) fn settle(entries: &mut [Entry], draft: &mut Draft) -> Vec<String> {
    let goes_on = |a: &Entry, b: &Entry| {
        !b.is_first && a.phase == b.phase && !ranks::starts_again(&a.rank.text, &b.rank.text)
    };
    let head = |run: &[Entry]| run.iter().position(|entry| entry.label.is_filled());
    let heads: HashSet<_> = entries
        .chunk_by(goes_on)
        .filter_map(|run| Some(run[head(run)?].label.text.to_lowercase()))
        .collect();
    let all_labelled = entries.iter().all(|entry| entry.label.is_filled());
    let mut members = Members::default();
    let mut current = Vec::new();
    for run in entries.chunk_by_mut(goes_on) {
        // A suit in a tall cell may be written beside any of its rows.
        let first = head(run);
        if let Some(first) = first {
            current = read(&mut run[first], &mut members, draft);
        }
        for (at, entry) in run.iter_mut().enumerate() {
            let label = &entry.label;
            if label.is_filled() && Some(at) != first && label.origin == Origin::Own {
                let is_known = listed(&label.text).is_some()
                    || is_any(entry)
                    || heads.contains(&label.text.to_lowercase());
                if is_known || all_labelled {
                    current = read(entry, &mut members, draft);
                } else {
                    draft.set_aside(label, "stands among the rows of another suit");
                }
            }
            entry.suits.clone_from(&current);
        }
    }
    if is_rest_of_pack(entries) {
        STANDARD.iter().for_each(|(suit, _)| drop(members.name(suit)));
    }
    let has_suits = !members.declared.is_empty();
    for entry in entries {
        match (has_suits, entry.suits.is_empty()) {
            // The blank is left for `check` to ask about.
            (true, true) => entry.suits.push(String::new()),
            (false, false) => entry.suits.clear(),
            _ => {}
        }
    }
    members.declared
}

/// Whether a row is for any other card of the common pack, which the deck must then hold whole.
pub(super) fn is_rest_of_pack(entries: &[Entry]) -> bool {
    let is_rest = |it: &Entry| is_any(it) && ranks::wildcard(&it.rank.text) == Some("else");
    let mut suits = entries.iter().flat_map(|it| &it.suits).filter(|it| *it != "any").peekable();
    entries.iter().any(is_rest) && suits.peek().is_some() && suits.all(|it| standard(it).is_some())
}

fn is_any(entry: &Entry) -> bool {
    entry.label.is_among(&["any", "all", "any suit", "all suits"])
}

/// The suits of the common pack in some text that has nothing else.
fn listed(text: &str) -> Option<Vec<&'static str>> {
    let joins = |word: &&str| !["", "and", "or"].contains(word);
    let suits: Option<Vec<_>> =
        text.split([' ', ',', '/', '&']).filter(joins).map(standard).collect();
    suits.filter(|suits| (1..=8).contains(&suits.len()))
}

/// The suits that a row's label names.
fn read(entry: &mut Entry, members: &mut Members, draft: &mut Draft) -> Vec<String> {
    if is_any(entry) {
        return vec!["any".to_owned()];
    }
    let text = &entry.label.text;
    if let Some(mut suits) = listed(text) {
        suits.dedup();
        return suits.into_iter().map(|suit| members.name(suit)).collect();
    }
    let Some(suit) = garbled(text) else { return vec![members.name(text)] };
    draft.find(
        Outcome::Read,
        entry.label.place,
        format!("{} is read as the suit {suit}", excerpt(text)),
    );
    entry.assumed = Some(format!(
        "The sheet has {} for the suit: it is read as {suit}.",
        excerpt(text).replace('`', "'")
    ));
    vec![members.name(suit)]
}
