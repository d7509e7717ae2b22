//! Keywords in any letter case.
//!
//! `Draw` is the keyword `draw` unless the ruleset declares something as `Draw`. Even then it is
//! the keyword where no name could stand. Most keywords are not reserved, so one that is taken in
//! error still parses as a name, and the reader gives it back its capitals.

use std::collections::HashSet;
use std::sync::LazyLock;

use playsheet_grammar::Rule;

use super::Edit;
use super::declared::{Names, Role, Survey};
use crate::scan::{Kind, Sketched};

/// The words that the grammar spells out inside other rules.
const WITHOUT_RULES: &[&str] =
    &["and", "mod", "shifted", "sum", "min", "max", "points", "cm", "mm", "fault"];
const LONGEST: usize = "priorities".len();

static KEYWORDS: LazyLock<HashSet<String>> = LazyLock::new(|| {
    let rules = Rule::all_rules().iter().filter(|&&rule| rule != Rule::WHITESPACE);
    let words = rules.filter_map(|&rule| crate::explain::word_of(rule));
    words.chain(WITHOUT_RULES.iter().map(|&word| word.to_owned())).collect()
});

/// The keyword that a word spells, in whatever case.
pub(crate) fn keyword(word: &str) -> Option<&'static str> {
    if word.eq_ignore_ascii_case("NA") {
        return Some("NA");
    }
    let mut letters = [0; LONGEST];
    let letters = letters.get_mut(..word.len())?;
    letters.copy_from_slice(word.as_bytes());
    letters.make_ascii_lowercase();
    KEYWORDS.get(str::from_utf8(letters).ok()?).map(String::as_str)
}

/// The keyword that a word spells, if that is not how the keyword is written.
pub(crate) fn other_case(word: &str) -> Option<&'static str> {
    // Most words have no capital, and need not be looked up.
    let could_differ = word == "na" || word.bytes().any(|byte| byte.is_ascii_uppercase());
    could_differ.then(|| keyword(word)).flatten().filter(|&keyword| keyword != word)
}

/// Whether a name, or half the name of a card, could stand in the very place of this keyword.
pub(crate) fn could_be_name(keyword: &str) -> bool {
    const WORDS: &str = "NA yes no none any else all nobody owner nothing stop umpire empty not \
        draw random roll count sum min max";
    WORDS.split(' ').any(|word| word == keyword)
}

/// The edit for the word at `index`, if it is a keyword that is spelt otherwise.
pub(super) fn respell(
    words: &[Sketched],
    index: usize,
    written: &str,
    survey: &Survey,
    names: &Names,
) -> Option<Edit> {
    let spelt = |word: &Sketched| &written[word.range.clone()];
    let (word, before) = (&words[index], index.checked_sub(1).map(|before| &words[before].token));
    let next = words.get(index + 1).filter(|next| !next.opens_written_line);
    let follows = |text| before.is_some_and(|before| before.is(text));
    let is_article = || follows("expect") && next.is_some_and(|next| next.token.is("fault"));
    let plain = if word.token.is("A") && is_article() { "a" } else { word.keyword? };
    if follows(".") && !word.opens_written_line {
        return None;
    }
    // Only a suit, or the side that is asked, has a name or a number straight after it.
    let leads = |next: &Sketched| match next.token.kind {
        Kind::Word => keyword(spelt(next)).is_none() || names.has(spelt(next)),
        kind => kind == Kind::Number,
    };
    let is_keyword = match survey.roles[index] {
        Role::Name => false,
        Role::Keyword => true,
        Role::Either if !names.has(spelt(word)) => true,
        Role::Either => next.is_some_and(leads) && !names.has_suit(spelt(word)) && !follows("ask"),
    };
    is_keyword.then(|| Edit { range: word.range.clone(), text: plain.into(), is_keyword })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_keyword_is_found_in_capitals() {
        for word in KEYWORDS.iter() {
            assert_eq!(keyword(&word.to_uppercase()), Some(word.as_str()));
        }
        assert_eq!(keyword("Any"), Some("any"));
        assert_eq!(keyword("Whitespace"), None);
    }
}
