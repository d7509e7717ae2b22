//! Any text as a Rust identifier that nothing else in its namespace has.
//!
//! Identifiers keep the writer's script and follow Rust's conventions of case, so that rustc has
//! nothing to say about them. A name that is taken gets a word or a number after it.

use std::collections::{HashMap, HashSet};

use heck::{ToSnakeCase, ToUpperCamelCase};
use proc_macro2::{Ident, Span};
use unicode_ident::{is_xid_continue, is_xid_start};
use unicode_normalization::UnicodeNormalization;
use unicode_security::{GeneralSecurityProfile, skeleton};

/// Rust's strict and reserved keywords, in every edition.
const KEYWORDS: &str = "Self abstract as async await become box break const continue crate do dyn \
    else enum extern false final fn for gen if impl in let loop macro match mod move mut override \
    priv pub ref return self static struct super trait true try type typeof unsafe unsized use \
    virtual where while yield";

/// One namespace.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scope {
    taken: HashSet<String>,
    /// The last number given to each name, so that a thousand namesakes cost a thousand tries.
    numbered: HashMap<String, u32>,
}

impl Scope {
    /// A namespace in which these words, parted by spaces, already mean something.
    pub(crate) fn reserving(words: &str) -> Self {
        let taken = words.split_whitespace().map(String::from).collect();
        Scope { taken, numbered: HashMap::new() }
    }

    /// Names a type or a variant. `noun` says what it is, in case the text is not enough.
    pub(crate) fn camel(&mut self, text: &str, noun: &str) -> Ident {
        let name = unmistakable(|text| camel(text, noun), text);
        let longer = camel(&format!("{name} {noun}"), noun);
        self.claim(name, longer)
    }

    /// As [`camel`](Self::camel), but a name that is taken gets only a number.
    pub(crate) fn camel_numbered(&mut self, text: &str, noun: &str) -> Ident {
        let name = unmistakable(|text| camel(text, noun), text);
        if is_keyword(&name) { self.camel(text, noun) } else { self.claim(name.clone(), name) }
    }

    /// Names a function, a field or a local.
    pub(crate) fn snake(&mut self, text: &str, noun: &str) -> Ident {
        let name = unmistakable(|text| snake(text, noun), text);
        let longer = format!("{name}_");
        self.claim(name, longer)
    }

    /// As [`snake`](Self::snake), with a second choice that reads better than a number.
    pub(crate) fn snake_or(&mut self, text: &str, second: &str) -> Ident {
        let is_taken = self.taken.contains(&snake(text, "value"));
        self.snake(if is_taken { second } else { text }, "value")
    }

    /// Makes a name free again.
    pub(crate) fn release(&mut self, name: &Ident) {
        let name = name.to_string();
        self.taken.remove(&name);
        // Its number is the next to be tried for its namesakes.
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let Ok(number) = name[stem.len()..].parse::<u32>() else { return };
        for stem in [Some(stem), stem.strip_suffix('_')].into_iter().flatten() {
            if let Some(last) = self.numbered.get_mut(stem) {
                *last = number.saturating_sub(1).clamp(1, *last);
            }
        }
    }

    fn claim(&mut self, name: String, longer: String) -> Ident {
        let is_snake = longer.ends_with('_');
        let mut found = name.clone();
        if is_keyword(&name) || (self.taken.contains(&name) && !is_snake) {
            found = longer;
        }
        let gap = if is_snake || name.ends_with(char::is_numeric) { "_" } else { "" };
        while self.taken.contains(&found) {
            let number = self.numbered.entry(name.clone()).or_insert(1);
            *number += 1;
            found = format!("{name}{gap}{number}");
        }
        let ident = Ident::new(&found, Span::call_site());
        self.taken.insert(found);
        ident
    }
}

fn is_keyword(name: &str) -> bool {
    KEYWORDS.contains(name) && KEYWORDS.split(' ').any(|keyword| keyword == name)
}

/// Whether an identifier may hold a character, and rustc does not find it obscure.
fn is_usable(c: char) -> bool {
    c.is_ascii_alphanumeric() || (is_xid_continue(c) && c.identifier_allowed())
}

/// A name, in ASCII if it only looks as if it were: rustc warns of a Cyrillic `А` beside an `A`.
fn unmistakable(name: impl Fn(&str) -> String, text: &str) -> String {
    let plain = |c: char| match c.is_ascii() {
        true => c.to_string(),
        false => skeleton(&c.to_string()).collect(),
    };
    let written = name(text);
    if written.is_ascii() {
        return written;
    }
    let seen: String = written.chars().map(plain).collect();
    if seen.is_ascii() && seen != written { name(&seen) } else { written }
}

/// The words of a text, in lower case and in characters that an identifier may hold.
fn words(text: &str) -> Vec<String> {
    let text: String = text.nfkc().collect();
    let text = text.strip_prefix('-').map_or(text.clone(), |rest| format!("minus {rest}"));
    let keep = |&c: &char| is_usable(c) && !c.is_uppercase();
    let snake = text.replace('+', " plus ").to_snake_case();
    let words = snake.split('_').map(|word| word.chars().filter(keep).collect::<String>());
    words.filter(|word| !word.is_empty()).collect()
}

fn snake(text: &str, noun: &str) -> String {
    let name: String = words(text).join("_").nfc().collect();
    if name.starts_with(is_xid_start) { name } else { snake(&format!("{noun} {name}"), "the") }
}

fn camel(text: &str, noun: &str) -> String {
    let mut name = String::new();
    for word in words(text) {
        if name.ends_with(char::is_numeric) && word.starts_with(char::is_numeric) {
            name.push('_');
        }
        name.extend(word.to_upper_camel_case().chars().filter(|&c| is_usable(c)));
    }
    let name: String = name.nfc().collect();
    if name.starts_with(|c: char| is_xid_start(c) && !c.is_lowercase()) {
        name
    } else {
        camel(noun, "The") + &name
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn types_follow_rusts_conventions() {
        let mut scope = Scope::reserving("Option");
        for (text, expected) in [
            ("Åbö", "Åbö"),
            ("Hearts 1", "Hearts1"),
            ("Hearts1", "Hearts1Odds"),
            ("hearts_1", "Hearts1_2"),
            ("3:2", "Odds3_2"),
            ("0305", "Odds0305"),
            ("-1", "Minus1"),
            ("Self", "SelfOdds"),
            ("Option", "OptionOdds"),
            ("東軍", "東軍"),
            ("A", "A"),
            ("\u{410}", "AOdds"),
            ("Полк", "Полк"),
            ("?!", "Odds"),
        ] {
            assert_eq!(scope.camel(text, "Odds"), expected);
        }
    }

    #[test]
    fn namesakes_can_be_numbered() {
        let mut scope = Scope::default();
        let names = ["rally", "Rally", "rally", "self"].map(|it| scope.camel_numbered(it, "Event"));
        assert_eq!(names, ["Rally", "Rally2", "Rally3", "SelfEvent"]);
    }

    #[test]
    fn values_follow_rusts_conventions() {
        let mut scope = Scope::reserving("log");
        for (text, expected) in [
            ("MainLine", "main_line"),
            ("main_line", "main_line_2"),
            ("type", "type_"),
            ("Type", "type_2"),
            ("gen", "gen_"),
            ("log", "log_2"),
            ("1st", "value_1st"),
            ("_", "value"),
        ] {
            assert_eq!(scope.snake(text, "value"), expected);
        }
    }

    #[test]
    fn every_character_gives_an_identifier() {
        // `Ident::new` panics on anything else.
        for c in (0..0x3000).chain(0x1_0400..0x1_0500).filter_map(char::from_u32) {
            let mut scope = Scope::default();
            let (ty, value) = (scope.camel(&c.to_string(), "a"), scope.snake(&c.to_string(), "a"));
            assert!(!ty.to_string().starts_with(char::is_lowercase), "{ty}");
            assert!(!value.to_string().contains(char::is_uppercase), "{value}");
        }
    }
}
