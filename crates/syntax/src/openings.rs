//! The words that can open a line, for an editor to offer.

use crate::explain::Context;

/// Each word that can open a line, with how the line is written. `within` is the word that opens
/// the innermost braces around it, if there are any.
pub fn openings(
    within: Option<&str>,
) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
    let context = match within {
        None => Context::Declaration,
        Some("deck") => Context::Deck,
        Some("phase") => Context::Phase,
        Some("modifiers") => Context::Modifier,
        Some("example") => Context::Example,
        Some("kind" | "die" | "pieces" | "map" | "edges" | "table" | "priorities") => Context::Row,
        Some(_) => Context::Statement,
    };
    context.forms()
}
