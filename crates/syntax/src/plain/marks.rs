//! Typeset symbols, quotes and inch marks, and the capitals in `2D6` and `18CM`.
//!
//! Between quotes only a quote that has a backslash is touched. The rest is the writer's prose.

use super::Edit;
use crate::scan::{Kind, Sketched, is_dice};

/// What means inches when it touches a digit.
pub(crate) const INCH_MARKS: &[&str] = &["\"", "”", "“", "″", "''", "’’", "′′"];

/// The plain spelling of a typeset symbol.
pub(crate) fn plain_mark(mark: &str) -> Option<&'static str> {
    Some(match mark {
        "\u{2010}" | "\u{2011}" | "\u{2012}" | "–" | "—" | "−" => "-",
        "≥" => ">=",
        "≤" => "<=",
        "≠" => "is not",
        "×" => "*",
        "÷" => "/",
        "…" => "..",
        _ => return None,
    })
}

pub(super) fn respell(
    word: &Sketched,
    before: Option<&Sketched>,
    written: &str,
    edits: &mut Vec<Edit>,
) {
    let (range, text) = (word.range.clone(), &written[word.range.clone()]);
    match word.token.kind {
        // In ASCII only a number, or the `''` of `d6''`, has another spelling.
        kind if kind != Kind::Number && text.is_ascii() && !text.ends_with('\'') => {}
        Kind::String => string(text, range.start, edits),
        Kind::Number | Kind::Word => measure(text, range.start, word.token.kind, edits),
        // A double prime can be nothing else, so it may stand off from its number.
        Kind::Mark if text == "″" => {
            let is_number = |before: &&Sketched| {
                let gap = &written[before.range.end..range.start];
                before.token.text.ends_with(|c: char| c.is_ascii_digit()) && !gap.contains('\n')
            };
            let number = before.filter(is_number);
            edits.extend(number.map(|number| Edit::new(number.range.end..range.end, "\"")));
        }
        Kind::Mark if text == "≠" => {
            let space = |is_spaced| if is_spaced { "" } else { " " };
            let left = space(written[..range.start].ends_with(char::is_whitespace));
            let right = space(written[range.end..].starts_with(char::is_whitespace));
            edits.push(Edit::new(range, format!("{left}is not{right}")));
        }
        Kind::Mark => edits.extend(plain_mark(text).map(|plain| Edit::new(range, plain))),
        Kind::Supplied | Kind::Spoiled => {}
    }
}

fn string(text: &str, start: usize, edits: &mut Vec<Edit>) {
    let mut escaped = false;
    for (at, c) in text.char_indices() {
        let end = at + c.len_utf8();
        let is_quote = at == 0 || end == text.len() || (escaped && "“”„″".contains(c));
        if is_quote && c != '"' {
            edits.push(Edit::new(start + at..start + end, "\""));
        }
        escaped = c == '\\' && !escaped;
    }
}

/// A number with its unit, or dice such as `d6”`.
fn measure(text: &str, start: usize, kind: Kind, edits: &mut Vec<Edit>) {
    let bare = INCH_MARKS.iter().find_map(|mark| text.strip_suffix(mark)).unwrap_or(text);
    if kind == Kind::Number && bare.contains(|c: char| c.is_ascii_uppercase()) {
        let lower = bare.to_ascii_lowercase();
        let units = ["cm", "mm", "in"].iter();
        let amount = units.filter_map(|unit| lower.strip_suffix(unit)).next().unwrap_or(&lower);
        // Otherwise the letters name a die, as in `roll 2Combat`.
        if is_dice(amount) || !amount.contains(char::is_alphabetic) {
            edits.push(Edit::new(start..start + bare.len(), lower));
        }
    }
    if !matches!(&text[bare.len()..], "" | "\"") {
        edits.push(Edit::new(start + bare.len()..start + text.len(), "\""));
    }
}
