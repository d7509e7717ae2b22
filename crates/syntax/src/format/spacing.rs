//! The spaces between the tokens of a line.
//!
//! Whether two tokens touch can matter, as in `reroll 1-2`, so that changes only beside marks where
//! it cannot. Outside a cell, or before its note, a run of spaces stays: it lines something up.

use crate::scan::{Kind, Token};
use crate::settled::{Settled, is_unit_of};

const SPACED: &[&str] = &["=", "+=", "-=", "<", ">", "<=", ">=", "{", "|"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Code,
    Cell,
}

pub(super) fn join(file: &Settled, tokens: &[Token], place: Place) -> String {
    let mut text = String::new();
    for (index, token) in tokens.iter().enumerate() {
        if let Some(last) = tokens[..index].last() {
            let written = width(&file.text()[file.range(last).end..file.range(token).start]);
            let is_squeezed = place == Place::Cell && !opens_note(&tokens[index..]);
            let kept = if is_squeezed { written.min(1) } else { written };
            text.extend(std::iter::repeat_n(' ', gap(last, &tokens[index..], kept, place)));
        }
        text.push_str(&file.spelt(token));
    }
    text
}

/// How many spaces some blanks are worth.
pub(super) fn width(blanks: &str) -> usize {
    blanks.chars().count()
}

/// Whether these tokens start with an `assumed` or an `allow`.
pub(super) fn opens_note(tokens: &[Token]) -> bool {
    match tokens {
        [word, next, ..] if word.is("assumed") => next.kind == Kind::String,
        [word, code, next, ..] if word.is("allow") && code.kind == Kind::Word => {
            next.kind == Kind::String || (next.is("-") && code.touches(next))
        }
        _ => false,
    }
}

/// The spaces between `last` and the first of `rest`, where the writer has `kept`.
fn gap(last: &Token, rest: &[Token], kept: usize, place: Place) -> usize {
    let token = &rest[0];
    if is_unit_of(last, token) || last.is_any(&["(", "["]) || token.is_any(&[")", "]", ",", ";"]) {
        0
    } else if opens_note(rest) {
        kept.max(2)
    } else if last.is(",") && token.kind == Kind::Number && place == Place::Cell {
        // In a key, `2,5` is refused where it could be two and a half, and `2, 5` is not.
        kept
    } else if last.is("{") && token.is("}") {
        kept.min(1)
    } else if last.is_any(SPACED)
        || last.is_any(&[",", ";"])
        || token.is_any(SPACED)
        || token.is("}")
        || (last.is("}") && token.kind == Kind::Word)
    {
        kept.max(1)
    } else {
        kept
    }
}
