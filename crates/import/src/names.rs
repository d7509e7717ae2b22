//! Names for the rules, made from a sheet's words.

use std::collections::{HashMap, HashSet};

use playsheet_source::Sources;
use playsheet_syntax::ast::ExprKind;
use unicode_ident::{is_xid_continue, is_xid_start};
use unicode_normalization::UnicodeNormalization;

use crate::Outcome;
use crate::draft::{Draft, excerpt};
use crate::grid::Cell;

/// A name stops after so many words, or letters of one; its label has the rest.
const MAX_WORDS: usize = 6;
const MAX_LETTERS: usize = 40;

/// Names that must differ from one another, in more than their capitals.
#[derive(Default)]
pub(crate) struct Names {
    taken: HashSet<String>,
    /// How often each has been asked for, so that a thousand alike do not each count from 2.
    asked: HashMap<String, usize>,
}

impl Names {
    /// A name such as `close_range`.
    pub(crate) fn value(&mut self, text: Option<&str>, fallback: &str) -> String {
        let name = words(text.unwrap_or_default()).join("_").to_lowercase();
        self.unique(match name.as_str() {
            "" => fallback.to_owned(),
            _ if is_name(&name) => name,
            _ => format!("{fallback}_{name}"),
        })
    }

    /// A name such as `OldGuard`.
    pub(crate) fn member(&mut self, text: &str) -> String {
        self.unique(proper(text))
    }

    /// A name like this that is not yet taken.
    pub(crate) fn next(&self, base: String) -> String {
        let numbered = (2..).map(|number| format!("{base}_{number}"));
        let mut names = [base.clone()].into_iter().chain(numbered);
        names.find(|it| !self.taken.contains(&it.to_lowercase())).unwrap_or_default()
    }

    pub(crate) fn unique(&mut self, base: String) -> String {
        let asked = self.asked.entry(base.to_lowercase()).or_insert(0);
        loop {
            *asked += 1;
            let name = if *asked == 1 { base.clone() } else { format!("{base}_{asked}") };
            if self.taken.insert(name.to_lowercase()) {
                return name;
            }
        }
    }
}

/// The members of a kind, one for each different text.
#[derive(Default)]
pub(crate) struct Members {
    names: Names,
    by_text: HashMap<String, String>,
    /// Names that are set apart for texts which have yet to be declared.
    settled: HashMap<String, String>,
    /// Each as it is declared, in order.
    pub(crate) declared: Vec<String>,
}

impl Members {
    /// Settles the names for some cells, so that `DE*` cannot take the name of a later `DE`, and
    /// says which are told apart, or taken as one, on slight grounds.
    pub(crate) fn meet<'c>(&mut self, cells: impl Iterator<Item = &'c Cell>, draft: &mut Draft) {
        let mut seen = HashSet::new();
        let mut cells: Vec<_> = cells.filter(|cell| seen.insert(&cell.text)).collect();
        cells.sort_by_key(|cell| cell.text.contains(|it: char| !it.is_alphanumeric() && it != ' '));
        let (mut by_key, mut by_name) = (HashMap::new(), HashMap::new());
        for Cell { text, place, .. } in cells {
            let same = *by_key.entry(key(text)).or_insert(text);
            if same != text {
                let message = format!("{} is read as {}", excerpt(text), excerpt(same));
                draft.find(Outcome::Read, *place, message);
                continue;
            }
            let mut base = proper(text);
            // A short name in capitals is a code, which is printed in place of a long label.
            if base.len() <= 3 && base == base.to_uppercase() && text.len() > 5 {
                base += "Text";
            }
            let like = *by_name.entry(base.to_lowercase()).or_insert(text);
            let name = self.names.unique(if like == text { base } else { base + &marks(text) });
            if like != text {
                let (text, like) = (excerpt(text), excerpt(like));
                let message = format!("{text} is read as different from {like}, and is `{name}`");
                draft.find(Outcome::Read, *place, message);
            }
            self.settled.insert(key(text), name);
        }
    }

    pub(crate) fn name(&mut self, text: &str) -> String {
        let name = self.by_text.entry(key(text)).or_insert_with_key(|key| {
            let name = self.settled.remove(key).unwrap_or_else(|| self.names.member(text));
            self.declared.push(labelled(&name, text));
            name
        });
        name.clone()
    }

    /// Declares a member that is named in figures, such as `3:1`.
    pub(crate) fn figure(&mut self, name: &str, text: &str) -> String {
        if self.by_text.insert(format!("\0{name}"), name.to_owned()).is_none() {
            self.declared.push(labelled(name, text));
        }
        name.to_owned()
    }

    /// Declares a member that holds a value, and that no cell names.
    pub(crate) fn holder(&mut self, name: &str, ty: &str) -> String {
        let name = self.names.member(name);
        self.declared.push(format!("{name}(value: {ty})"));
        name
    }
}

/// What two texts share if they are one member.
fn key(text: &str) -> String {
    // In a code such as `Dr`, a capital may be the whole difference.
    let text: String = text.nfkc().collect();
    if text.len() > 3 { text.to_lowercase() } else { text }
}

/// The marks at the end of a code such as `DE*`, in words.
fn marks(text: &str) -> String {
    let word = |mark| match mark {
        '*' => Some("Star"),
        '+' => Some("Plus"),
        '-' | '−' | '–' => Some("Minus"),
        '†' => Some("Dagger"),
        _ => None,
    };
    let last: Vec<_> = text.chars().rev().take(3).map_while(word).collect();
    last.into_iter().rev().collect()
}

fn words(text: &str) -> Vec<String> {
    const LINKS: [&str; 14] = [
        "a", "against", "an", "and", "at", "by", "for", "in", "of", "or", "so", "than", "the", "to",
    ];
    let text = text.replace(['\'', '’'], "");
    let all =
        text.split(|it: char| !is_xid_continue(it) || "_·\u{200c}\u{200d}\u{fe0f}".contains(it));
    let mut all = all.filter(|word| !word.is_empty());
    let mut words: Vec<_> = all.by_ref().take(MAX_WORDS).collect();
    // A name that is cut short reads better without a word that leads on.
    if all.next().is_some() {
        while words.pop_if(|word| LINKS.contains(word)).is_some() {}
    }
    words.iter().map(|word| word.chars().take(MAX_LETTERS).collect()).collect()
}

/// A name with a capital, which has not been set apart from others.
pub(crate) fn proper(text: &str) -> String {
    let mut name = String::new();
    for word in words(text) {
        if name.ends_with(char::is_numeric) && word.starts_with(char::is_numeric) {
            name.push('_');
        }
        let mut letters = word.chars();
        name.extend(letters.next().into_iter().flat_map(char::to_uppercase).chain(letters));
    }
    match name.as_str() {
        "" => "Mark".to_owned(),
        "NA" => "Na".to_owned(),
        _ if is_name(&name) => name,
        _ if name.starts_with(is_xid_start) => format!("{name}_"),
        _ => format!("N{name}"),
    }
}

/// Only the parser knows which words are reserved, or read as dice.
fn is_name(text: &str) -> bool {
    let mut sources = Sources::default();
    let file = sources.add("name", text);
    let (expr, errors) = playsheet_syntax::parse_expr(&sources, file);
    errors.is_empty() && matches!(expr.kind, ExprKind::Name(_)) && text != "else"
}

/// A name, with the sheet's own words after it if they are different.
pub(crate) fn labelled(name: &str, text: &str) -> String {
    // A name such as `McGuffin` or `Mark2` would be printed in several words.
    let is_one_word = !name.contains('_')
        && (!name.contains(char::is_lowercase) || name.chars().skip(1).all(char::is_lowercase));
    if (name == text && is_one_word) || text.is_empty() {
        name.to_owned()
    } else {
        format!("{name} {}", quoted(text))
    }
}

/// A heading as the label of a name such as `close_range`, unless that is printed as it.
pub(crate) fn label_for(name: &str, heading: &str) -> String {
    let mut letters = heading.chars();
    let first = letters.next().into_iter().flat_map(char::to_lowercase);
    let is_same = first.chain(letters).collect::<String>() == name.replace('_', " ");
    if is_same || heading.is_empty() { String::new() } else { format!(" {}", quoted(heading)) }
}

/// Text in quotes, in which nothing is a value or ends it early.
pub(crate) fn quoted(text: &str) -> String {
    let escaped = |it| "\"\\{}".contains(it).then_some('\\').into_iter().chain([it]);
    format!("\"{}\"", text.chars().flat_map(escaped).collect::<String>().replace('\n', "\\n"))
}
