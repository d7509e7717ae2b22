//! Wording that many messages share.

/// The candidate that `wrong` is most likely a misspelling of, if any is close.
pub fn nearest<'a>(wrong: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wrong = wrong.to_lowercase();
    let length = wrong.chars().count();
    let allowed = length.div_ceil(3).min(length.saturating_sub(1)).min(4);
    candidates
        .into_iter()
        .filter(|candidate| length <= 80 && candidate.chars().count().abs_diff(length) <= allowed)
        .map(|candidate| (strsim::osa_distance(&wrong, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min()
        .map(|(_, candidate)| candidate)
}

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
