//! Small repairs that turn names into words, and words into sentences.

use heck::ToSnakeCase;

/// `close_dice` and `CloseDice` become `close dice`.
pub(super) fn words(name: &str) -> String {
    let has_case = name.contains(char::is_lowercase);
    if has_case { name.to_snake_case().replace('_', " ") } else { name.replace('_', " ") }
}

/// A member's name with its capitals kept: `LifeGuard2` becomes `Life Guard 2`, and `A1` stays.
pub(super) fn spaced(name: &str) -> String {
    let (mut text, mut run) = (String::new(), 0);
    for letter in name.chars() {
        // One small letter is more likely `McLeod` than the end of a word.
        if run > 1 && (letter.is_uppercase() || letter.is_ascii_digit()) {
            text.push(' ');
        }
        run = if letter.is_lowercase() { run + 1 } else { 0 };
        text.push(if letter == '_' { ' ' } else { letter });
    }
    text
}

pub(super) fn capital(text: &str) -> String {
    let quote = if text.starts_with('“') { "“" } else { "" };
    let mut letters = text[quote.len()..].chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    quote.chars().chain(first).chain(letters).collect()
}

/// A name with a capital, unless it has its own way with them, as `eLeven` has.
pub(super) fn proper(name: &str) -> String {
    let first = name.split(' ').next().unwrap_or(name);
    if first.contains(char::is_uppercase) { name.to_owned() } else { capital(name) }
}

/// With a capital and a full stop.
pub(super) fn sentence(text: &str) -> String {
    let text = text.trim();
    // Parentheses round the whole of it would make it look like an aside.
    let inner = text.strip_prefix('(').and_then(|it| it.strip_suffix(')'));
    let text = inner.filter(|it| !it.contains(['(', ','])).unwrap_or(text);
    let ends =
        text.trim_end_matches(['”', '"', ')', '’']).ends_with(['.', '!', '?', ':', '…', '。']);
    capital(text) + if ends || text.is_empty() { "" } else { "." }
}

/// Every item, however many there are.
pub(super) fn listed(items: &[String], conjunction: &str) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [rest @ .., last] => format!("{} {conjunction} {last}", rest.join(", ")),
    }
}

pub(super) fn is_plural(noun: &str) -> bool {
    noun.ends_with('s') && !["ss", "us", "is"].iter().any(|end| noun.ends_with(end))
}

pub(super) fn plural(noun: &str) -> String {
    match noun.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if is_plural(noun) => noun.to_owned(),
        _ if noun.ends_with(['s', 'x']) || noun.ends_with("ch") || noun.ends_with("sh") => {
            format!("{noun}es")
        }
        _ => format!("{noun}s"),
    }
}

/// `the unit’s hits`, or the long way round if the owner is a phrase.
pub(super) fn possession(owner: &str, thing: &str) -> String {
    match owner.split(' ').count() {
        _ if owner.contains(['’', '(', '“']) || thing.starts_with("the ") => {
            format!("{} of {owner}", definite(thing))
        }
        ..=3 if !owner.ends_with('s') => format!("{owner}’s {thing}"),
        _ => format!("the {thing} of {owner}"),
    }
}

/// With `the`, unless it has an article or is a proper name.
pub(super) fn definite(noun: &str) -> String {
    let first = noun.split(' ').next().unwrap_or(noun);
    let is_ready = matches!(first, "the" | "a" | "an" | "what" | "how" | "whether");
    if is_ready || noun.starts_with(char::is_uppercase) {
        noun.into()
    } else {
        format!("the {noun}")
    }
}

/// Whether a label can stand as a statement, as in "the gun has been hit".
pub(super) fn is_clause(label: &str) -> bool {
    let verb = |word| matches!(word, "is" | "are" | "has" | "have" | "holds" | "was" | "can");
    !label.contains('?') && label.split(' ').skip(1).any(verb)
}

/// The opposite of a statement, if it is so simple that one `not` makes it.
pub(super) fn denied(clause: &str) -> Option<String> {
    const TRAPS: &[&str] =
        &["and", "or", "no", "not", "some", "any", "all", "every", "that", "whose", "which", "if"];
    let mut words: Vec<_> = clause.split(' ').collect();
    let verbs: Vec<_> = (0..words.len()).filter(|&at| matches!(words[at], "is" | "are")).collect();
    let is_trap = |word: &&str| TRAPS.contains(word) || word.contains([',', ';', '(', '“']);
    let [verb] = verbs[..] else { return None };
    (!words.iter().any(is_trap)).then(|| {
        words.insert(verb + 1, "not");
        words.join(" ")
    })
}

pub(super) fn indefinite(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" })
}

/// Whether a name can follow "is", as `engaged` and `in_range` can.
pub(super) fn is_adjective(name: &str) -> bool {
    let is_participle = name.len() > 4 && name.ends_with("ed") && !name.ends_with("eed");
    const OTHERS: &[&str] = &[
        "active", "ahead", "alive", "behind", "broken", "dead", "free", "held", "hidden", "lost",
        "open", "present", "ready", "safe", "shaken", "steady", "unsteady",
    ];
    let is_usual = OTHERS.contains(&name);
    (is_participle && !name.contains('_')) || is_usual || name.starts_with("in_")
}

/// Whether a name reads as a noun after "the".
pub(super) fn is_noun(name: &str) -> bool {
    const OTHERS: &[&str] = &[
        "from", "here", "there", "far", "near", "before", "after", "off", "over", "own", "among",
        "usual", "one", "two", "with", "into", "this", "that", "who", "other", "gone", "spent",
    ];
    let is_phrase = ["per_", "in_", "on_", "to_"].iter().any(|it| name.starts_with(it));
    name.chars().count() > 2 && !OTHERS.contains(&name) && !is_phrase && !is_adjective(name)
}

/// A comment as one paragraph, without the marks that set off code in it.
pub(super) fn paragraph(comment: &str) -> String {
    let is_rule = |line: &&str| line.starts_with("--") || line.starts_with("==");
    let lines: Vec<_> = comment.lines().filter(|it| !is_rule(it) && !it.is_empty()).collect();
    let text = lines.join(" ");
    let mut parts: Vec<_> = text.split('`').map(str::to_owned).collect();
    if parts.len() % 2 == 0 {
        return text;
    }
    for code in parts.iter_mut().skip(1).step_by(2) {
        *code = format!("“{}”", code.replace('_', " "));
    }
    capital(&parts.concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_become_words() {
        assert_eq!(
            ["LifeGuard2", "McLeod", "A1", "3:2"].map(spaced),
            ["Life Guard 2", "McLeod", "A1", "3:2"]
        );
        assert_eq!(
            ["hex", "army", "day", "cards"].map(plural),
            ["hexes", "armies", "days", "cards"]
        );
        assert_eq!(sentence("“östgota” runs"), "“Östgota” runs.");
    }
}
