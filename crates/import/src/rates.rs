//! Modifiers that count something: `For every 3 casualties`, `Per hit (max -3)`.

use crate::value::{ONE, Value, figure, measure, plain, whole};

/// The most times that a row can count, until the writer says.
const MOST_TIMES: i64 = 20;
const OPENINGS: [&str; 5] = ["for each ", "for every ", "each ", "every ", "per "];
/// Of two that begin at the same place, the first is taken.
const LIMITS: [&str; 10] = [
    "up to a maximum of",
    "to a maximum of",
    "to a max of",
    "maximum of",
    "maximum",
    "max",
    "up to",
    "at most",
    "no more than",
    "limit",
];

pub(crate) struct Rate {
    /// What is counted.
    pub(crate) noun: String,
    /// How many of them earn the amount once.
    group: i64,
    /// Whether what is left over earns it too.
    rounds_up: bool,
    /// The words after `max` or the like.
    limit: Option<String>,
}

impl Rate {
    pub(crate) fn of(text: &str) -> Option<Self> {
        let text = plain(text);
        let rest = OPENINGS.iter().find_map(|it| text.strip_prefix(it))?;
        let place = |words: &&str| {
            let is_whole = |&(at, _): &(usize, &str)| {
                rest[..at].ends_with([' ', '(', ',', '['])
                    && !rest[at + words.len()..].starts_with(char::is_alphabetic)
            };
            rest.match_indices(*words).find(is_whole).map(|(at, _)| (at, at + words.len()))
        };
        let (rest, limit) = match LIMITS.iter().filter_map(place).min_by_key(|&(at, _)| at) {
            Some((start, end)) => {
                (&rest[..start], Some(rest[end..].trim_matches([' ', '.', ':', ')', ']'])))
            }
            None => (rest, None),
        };
        let part = ["or part", "or fraction", "round up", "rounded up", "rounding up"];
        let part = part.iter().find_map(|it| rest.find(it));
        let rest = &rest[..part.unwrap_or(rest.len())];
        let is_filler = |word: &&str| ["full", "complete", "whole"].contains(word);
        let words: Vec<_> = rest.split(' ').collect();
        let (group, noun) = match &words[words.iter().take_while(|it| is_filler(it)).count()..] {
            // In `6 cm` or `2 or more`, the number is not of things.
            [first, noun @ ..]
                if let Some(group @ 1..) = whole(first)
                    && let Some(next) = noun.first()
                    && !["or", "to", "-", "%", "cm", "mm", "in", "inches"].contains(next) =>
            {
                (group.into(), noun.join(" "))
            }
            _ => (1, rest.to_owned()),
        };
        Some(Self { noun, group, rounds_up: part.is_some(), limit: limit.map(str::to_owned) })
    }

    /// The most that the input can be.
    pub(crate) fn most(&self) -> i64 {
        MOST_TIMES * self.group
    }

    /// How often the amount is earned, before any limit.
    pub(crate) fn times(&self, input: &str) -> String {
        match (self.group, self.rounds_up) {
            (1, _) => input.to_owned(),
            (group, true) => format!("({input} / {group} round up)"),
            (group, false) => format!("({input} / {group} round down)"),
        }
    }

    pub(crate) fn has_limit(&self) -> bool {
        self.limit.is_some()
    }

    /// The amount and the middle cell of a row that keeps to the limit, if that can be read.
    pub(crate) fn limited(&self, input: &str, amount: Value, written: &str) -> Option<[String; 2]> {
        let (limit, times) = (self.limit.as_deref()?, self.times(input));
        let at_most = |most: i64| [written.to_owned(), format!("per min({times}, {most})")];
        if let Some(most) = limit.strip_suffix(" times") {
            return Some(at_most(whole(most)?.into()));
        }
        let (amount, unit) = match amount {
            Value::Number(amount) => (amount, ""),
            Value::Length(amount, unit) => (amount, unit),
            _ => return None,
        };
        let (total, own) = measure(limit).or_else(|| Some((i64::from(whole(limit)?) * ONE, "")))?;
        let is_contrary = limit.starts_with(['+', '-']) && total.signum() != amount.signum();
        if own != unit || is_contrary || amount == 0 {
            return None;
        }
        if total % amount == 0 {
            return Some(at_most((total / amount).abs()));
        }
        let (function, total) =
            (if amount < 0 { "max" } else { "min" }, total.abs() * amount.signum());
        let (amount, total) = (figure(amount), figure(total));
        Some([format!("{function}({amount}{unit} * {times}, {total}{unit})"), "always".to_owned()])
    }
}
