//! Says in plain words what the grammar would have taken.

use playsheet_grammar::Rule;
use playsheet_source::list;

/// More choices than this help nobody; the form under the message does better.
const MOST_SHOWN: usize = 4;
const TEXT: &str = "text in quotes";

/// The word that a keyword's rule stands for.
pub(crate) fn word_of(rule: Rule) -> Option<String> {
    let name = format!("{rule:?}");
    let is_keyword = rule != Rule::EOI && !name.contains(char::is_lowercase);
    is_keyword.then(|| name.trim_end_matches("_WORD").to_lowercase())
}

/// `None` if too many things could come next.
pub(super) fn wanted(expected: &[Rule]) -> Option<String> {
    if wants_value(expected) {
        return Some("a value".to_owned());
    }
    // Any value could go on with an operator, so saying that it might tells the writer nothing.
    let after_value = expected.contains(&Rule::arithmetic);
    let goes_on = [Rule::ELSE, Rule::ROUND, Rule::COUNT, Rule::EACH, Rule::WIN, Rule::WINS];
    let mut phrases = Vec::new();
    for &rule in expected.iter().filter(|rule| !(after_value && goes_on.contains(rule))) {
        let phrase = phrase(rule).map(str::to_owned).or(word_of(rule).map(|w| format!("`{w}`")));
        phrases.extend(phrase.filter(|phrase| !phrases.contains(phrase)));
    }
    // Beside a brace or a colon, the rest are extras that may be left out.
    if let Some(needed) = ["`{`", "`:`"].iter().find(|mark| phrases.iter().any(|p| p == *mark)) {
        phrases.retain(|phrase| phrase == needed || phrase == "`=`" || phrase == "`,`");
    }
    if phrases.len() > 1 {
        phrases.retain(|phrase| phrase != TEXT);
    }
    if after_value && phrases.iter().any(|phrase| phrase == "`,`") {
        return Some("a comma or an operator".to_owned());
    }
    (1..=MOST_SHOWN).contains(&phrases.len()).then(|| list(phrases, "or"))
}

pub(super) fn wants_value(expected: &[Rule]) -> bool {
    use Rule::*;
    let is_value = |rule: &Rule| {
        matches!(rule, expr | clause | amount | term | condition | argument | each_die)
    };
    expected.iter().any(is_value)
}

pub(super) fn wants_name(expected: &[Rule]) -> bool {
    expected.iter().any(|&rule| phrase(rule) == Some("a name"))
}

fn phrase(wanted: Rule) -> Option<&'static str> {
    use Rule::*;
    Some(match wanted {
        name | word | labelled | signature | param | binder | binders | offer_arg | member
        | face | rank | row_name | chosen => "a name",
        block | rows | modifier_rows | members | faces | roster | deck_body | map_body
        | phase_body | script | menu => "`{`",
        offer => "the name of a choice",
        asked => "a side",
        string | caption => TEXT,
        whole => "a whole number",
        number | bound | length => "a number",
        value_type | plain_type => "a type, such as `0..9`, `Flag` or `Length`",
        dice | throw | die_sides => "dice",
        key | alternative | shown => "a value",
        shape => "`squares`, `hexes` or `areas`",
        moment => "`next`",
        travel => "`toward`",
        transfer => "`to`",
        ties => "`random`, `none`, `first` or `chosen by`",
        comma => "`,`",
        colon => "`:`",
        equals => "`=`",
        _ => return None,
    })
}
