//! Turns of phrase that many messages share.

/// Joins items as a sentence would (`a, b and c`), and counts those past the first dozen or so.
pub fn list(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    const SHOWN: usize = 14;
    let mut items = items.into_iter();
    let mut shown: Vec<String> = items.by_ref().take(SHOWN).map(|item| item.to_string()).collect();
    match items.count() {
        0 => {}
        more => shown.push(format!("{more} more")),
    }
    match shown.pop() {
        Some(last) if !shown.is_empty() => format!("{} {conjunction} {last}", shown.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// A count with a noun whose plural ends in `s`: `1 row`, `3 rows`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
