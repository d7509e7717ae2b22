//! Which name is meant by what was written.

use crate::list;

fn without_case(name: &str) -> impl Iterator<Item = char> {
    // By way of capitals, so that `ß` meets `SS`, and each small sigma meets the other.
    name.chars().flat_map(char::to_uppercase).flat_map(char::to_lowercase)
}

/// What all names that differ only in letter case have in common.
pub fn folded(name: &str) -> String {
    if name.is_ascii() { name.to_ascii_lowercase() } else { without_case(name).collect() }
}

/// Whether two names differ in letter case at most.
pub fn same_letters(a: &str, b: &str) -> bool {
    a.eq_ignore_ascii_case(b)
        || (!(a.is_ascii() && b.is_ascii()) && without_case(a).eq(without_case(b)))
}

/// The candidates that could be meant by `written`, each once: itself if it is one, and otherwise
/// those that differ from it only in letter case.
pub fn spellings<'a>(written: &str, candidates: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let mut found: Vec<_> = candidates.into_iter().filter(|it| same_letters(it, written)).collect();
    if found.contains(&written) {
        found.retain(|it| *it == written);
    }
    found.sort_unstable();
    found.dedup();
    found
}

/// The position of the candidate that `written` means, if it can mean only one.
pub fn meant<'a>(
    written: &str,
    mut candidates: impl Iterator<Item = &'a str> + Clone,
) -> Option<usize> {
    let [only] = spellings(written, candidates.clone())[..] else { return None };
    candidates.position(|it| it == only)
}

/// The message and the help for a name that has several [`spellings`].
pub fn ambiguity(written: &str, spellings: &[&str]) -> (String, String) {
    let names = list(spellings.iter().map(|it| format!("`{it}`")), "or");
    let message = format!("`{written}` could be {names}, which differ only in their capitals");
    (message, format!("write {names}, exactly so"))
}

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
