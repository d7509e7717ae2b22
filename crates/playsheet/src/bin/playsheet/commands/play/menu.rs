//! The legal choices as a numbered list, and finding the one that was typed.

use playsheet_interp::{Action, Game};
use playsheet_runtime::Game as _;
use playsheet_session::{action_words, plain_words as words};
use playsheet_source::Refusal;
use unicode_width::UnicodeWidthStr;

/// A longer list is cut short, until `all` is typed.
const MOST_SHOWN: usize = 60;
/// A longer list is set in columns, as far as they fit in this width.
const ONE_COLUMN: usize = 12;
const WIDTH: usize = 100;

pub(super) struct Menu<'m> {
    choices: Vec<(Action<'m>, String)>,
}

impl<'m> Menu<'m> {
    pub(super) fn new(game: &Game<'m>) -> Self {
        let worded = |action| {
            let words = action_words(game.machine().program(), &action);
            (action, words)
        };
        Self { choices: game.legal_actions().map(worded).collect() }
    }

    pub(super) fn lines(&self, all: bool) -> Vec<String> {
        let count = self.choices.len();
        if all || count <= MOST_SHOWN {
            return self.listed(0..count);
        }
        // The last is often `Pass`.
        let mut lines = self.listed((0..MOST_SHOWN - 1).chain([count - 1]));
        lines.push(format!(
            "  These are {MOST_SHOWN} of {count}. Type `all`, or the words of a choice."
        ));
        lines
    }

    fn listed(&self, positions: impl Iterator<Item = usize>) -> Vec<String> {
        let digits = self.choices.len().to_string().len();
        let item = |at: usize| format!("  {:digits$}. {}", at + 1, self.choices[at].1);
        let items: Vec<_> = positions.map(item).collect();
        let widest = items.iter().map(|item| item.width()).max().unwrap_or(1);
        let columns = if items.len() > ONE_COLUMN { (WIDTH / widest).max(1) } else { 1 };
        let rows = items.len().div_ceil(columns);
        let padded = |item: &String| item.clone() + &" ".repeat(widest - item.width());
        let line = |row| items.iter().skip(row).step_by(rows).map(padded).collect::<String>();
        (0..rows).map(|row| line(row).trim_end().to_owned()).collect()
    }

    /// Whether these are all the words of a choice.
    pub(super) fn has(&self, typed: &str) -> bool {
        self.choices.iter().any(|(_, said)| words(said) == words(typed))
    }

    /// A choice by its number, by all its words, or by the starts of some words that no other has.
    pub(super) fn find(&self, typed: &str) -> Result<&Action<'m>, Refusal> {
        let count = self.choices.len();
        if let Ok(number @ 1..) = typed.parse::<usize>()
            && !typed.starts_with('0')
            && number <= count
        {
            return Ok(&self.choices[number - 1].0);
        }
        let wanted = words(typed);
        let spellings =
            |at: usize| [words(&self.choices[at].1), words(&self.choices[at].0.to_string())];
        let is_exact = |at: &usize| spellings(*at).contains(&wanted);
        let has_words = |at: &usize| {
            let fits = |all: &Vec<String>, word: &String| {
                let is_figure = word.contains(|mark: char| mark.is_ascii_digit());
                all.iter().any(|it| if is_figure { it == word } else { it.starts_with(word) })
            };
            let has_all = |all| wanted.iter().all(|word| fits(all, word));
            !wanted.is_empty() && spellings(*at).iter().any(has_all)
        };
        let is_small_number = typed.len() < 4 && typed.parse::<usize>().is_ok();
        let mut found: Vec<_> = (0..count).filter(is_exact).collect();
        if found.is_empty() && !is_small_number {
            found = (0..count).filter(has_words).collect();
        }
        let (message, help) = match found[..] {
            [only] => return Ok(&self.choices[only].0),
            [] => (
                format!("`{typed}` is not a choice"),
                format!("type a number from 1 to {count}, or `help`"),
            ),
            _ => {
                let those = self.listed(found.iter().copied().take(MOST_SHOWN)).join("\n");
                (
                    format!("`{typed}` fits {} choices", found.len()),
                    format!("type the number of one\n{those}"),
                )
            }
        };
        Err(Refusal { message, help })
    }
}
