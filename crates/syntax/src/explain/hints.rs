//! The mistakes that writers are likely to make, each known by its tokens and given its own advice.

use playsheet_grammar::Rule;
use playsheet_source::{Code, Diagnostic, Span, nearest};

use super::wanted::{keyword, wants_name, wants_value};
use super::{Context, Site, opening_word, quoted};
use crate::scan::{Kind, Token, is_operator};
use crate::tree::Tree;

/// The first that applies is used.
pub(super) const HINTS: &[fn(&Site) -> Option<Diagnostic>] = &[
    inch_mark,
    unquoted_words,
    misplaced,
    wrong_opening,
    then_for_block,
    reserved_word,
    dice_without_roll,
    equals_sign,
    set_in_braces,
    missing_operand,
    misspelt_keyword,
    incomplete_if,
    unknown_unit,
    dash_in_type,
    two_on_a_line,
];

/// Words from other languages, and the keyword that does their job.
const FOREIGN: &[(&[&str], &str)] = &[
    (&["def", "fn", "func", "function", "procedure"], "action"),
    (&["enum", "type"], "kind"),
    (&["import", "include"], "use"),
    (&["players"], "sides"),
    (&["var", "const", "set"], "let"),
    (&["var", "let"], "state"),
    (&["const"], "rule"),
    (&["while", "loop"], "repeat"),
    (&["foreach"], "for"),
    (&["print", "log"], "say"),
    (&["match", "switch"], "results"),
    (&["assert"], "expect"),
];

/// Whether a word is dice, as `d6` and `2D6` are.
pub(crate) fn is_dice(word: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let sides = word.trim_start_matches(is_digit).strip_prefix(['d', 'D']);
    sides.is_some_and(|sides| !sides.is_empty() && sides.chars().all(is_digit))
}

pub(crate) fn missing_roll(span: Span, dice: &str) -> Diagnostic {
    Diagnostic::error(Code::MissingRoll, span, "dice need `roll` before them")
        .help(format!("write `roll {dice}`"))
}

pub(crate) fn braced_set(span: Span) -> Diagnostic {
    Diagnostic::error(Code::Syntax, span, "braces cannot hold a set")
        .help("write it in square brackets: `[Rain, Snow]`")
}

/// `"Retire 6" or take 2"`, where the quotes happen to pair.
fn inch_mark(site: &Site) -> Option<Diagnostic> {
    let is_cut = |token: &&Token| token.ends_at_inch_mark();
    let cut = site.tokens[..site.at].iter().rev().take(3).find(is_cut)?;
    let closed_later = site.tokens[site.at..].last()?.text.ends_with('"');
    let span = site.span(cut);
    closed_later.then(|| crate::scan::inch_mark(Span { start: span.end - 1, ..span }))
}

/// A sentence where statements or a label should be.
fn unquoted_words(site: &Site) -> Option<Diagnostic> {
    let (first, last) = (site.tokens.first()?, site.tokens.last()?);
    let is_plain = |token: &Token| token.kind != Kind::String && token.nesting() == 0;
    let words = site.tokens.iter().take_while(|token| token.kind != Kind::Mark).count();
    let is_prose = matches!(site.context, Context::Effect | Context::Statement)
        && first.text.starts_with(char::is_uppercase)
        && (words > 2 || last.is_any(&[".", "!"]) || site.found_any(&["'", "’", ":"]))
        && site.tokens.iter().all(|token| is_plain(token) && !token.is_any(&["=", "+=", "-="]));
    is_prose.then(|| {
        let span = site.span(first).to(site.span(last));
        Diagnostic::error(Code::Syntax, span, "these words need quotes around them")
            .help("words for the players are written `\"The left wing advances.\"`")
    })
}

/// A line that would be right somewhere else.
fn misplaced(site: &Site) -> Option<Diagnostic> {
    let first = site.tokens.first()?;
    let parses = |context: Context| {
        let text = &site.scanned.text;
        context.opens_with(first.text)
            && Tree::parse(context.rule(), text, site.range.clone()).is_ok()
    };
    let is_assignment = site.tokens.iter().take(4).any(|token| token.is_any(&["+=", "-="]));
    let (message, help) = if first.is("|") {
        let help =
            "put it between the braces of `cards Events { ... }`, `results`, `table` or `pieces`";
        ("this row is not in a table".to_owned(), help)
    } else if first.is_any(&["else", "otherwise"]) || site.found_any(&["otherwise"]) {
        return stray_alternative(site);
    } else if site.context != Context::Declaration && parses(Context::Declaration) {
        let help = "move it out of the braces, or add the `}` that is missing above it";
        (format!("`{}` cannot stand inside braces", first.text), help)
    } else if site.context == Context::Declaration && first.is("let") {
        return None;
    } else if matches!(site.context, Context::Declaration | Context::Phase)
        && (parses(Context::Statement) || is_assignment)
    {
        let help = "put it inside an `action`, the `sequence` or `setup { ... }`";
        ("nothing would ever carry this out".to_owned(), help)
    } else if site.context != Context::Example && parses(Context::Example) {
        let help = "put it inside `example \"A title\" { ... }`";
        (format!("`{}` belongs in an example", first.text), help)
    } else {
        return None;
    };
    Some(Diagnostic::error(Code::Misplaced, site.span(first), message).help(help))
}

fn stray_alternative(site: &Site) -> Option<Diagnostic> {
    let word = site.tokens.iter().find(|token| token.is_any(&["else", "otherwise"]))?;
    let owner = if word.is("else") { "if" } else { "ask" };
    let message = format!("this `{}` does not follow the `}}` of an `{owner}`", word.text);
    let help = "write `if ... { ... } else { ... }`, or `ask ... { ... } otherwise { ... }`";
    Some(Diagnostic::error(Code::Misplaced, site.span(word), message).help(help))
}

/// A first word that is misspelt, capitalised, or from another language.
fn wrong_opening(site: &Site) -> Option<Diagnostic> {
    let statement = site.statement();
    let tokens = if statement.first()?.is("replace") { &statement[1..] } else { statement };
    let first = tokens.first().filter(|first| first.kind == Kind::Word)?;
    let read = site.at.checked_sub(site.tokens.len() - tokens.len())?;
    let is_name = tokens.get(1).is_some_and(|next| is_operator(next) || next.is_any(&["(", "["]));
    if site.context.opens_with(first.text) || read > 2 || (is_name && read > 0) {
        return None;
    }
    let foreign = FOREIGN.iter().filter(|(words, _)| first.is_any(words)).map(|&(_, word)| word);
    let mut meant = foreign.chain(opening_word(tokens, site.context));
    let form = meant.find_map(|meant| site.context.forms().find(|&(word, _)| word == meant));
    let unknown = |help| {
        let message = format!("{} does not open {}", quoted(first), site.context.noun());
        Diagnostic::error(Code::UnknownKeyword, site.span(first), message).help(help)
    };
    match form {
        Some((word, form)) => Some(slip_for(site, first, word).help(form)),
        None => (site.context == Context::Declaration).then(|| unknown(site.context.form())),
    }
}

fn slip_for(site: &Site, token: &Token, word: &str) -> Diagnostic {
    let message = if token.text.to_lowercase() == word {
        format!("`{word}` is written in lower case")
    } else {
        format!("{} is not a word of the language here", quoted(token))
    };
    Diagnostic::error(Code::UnknownKeyword, site.span(token), message)
        .label(format!("did you mean `{word}`?"))
}

/// `if hits > 2 then remove unit`
fn then_for_block(site: &Site) -> Option<Diagnostic> {
    let statement = site.statement();
    let is_statement = matches!(site.context, Context::Statement | Context::Effect);
    let then = statement.iter().find(|token| token.is("then"))?;
    let gives_value = statement.iter().any(|token| token.is("else"))
        && !site.found_any(&["{", "=", "+=", "-="])
        && !site.found().is_some_and(|found| site.context.opens_with(found.text));
    let passed = site.found().is_none_or(|found| found.range().start > then.range().start);
    (is_statement && statement.first()?.is("if") && passed && !gives_value).then(|| {
        Diagnostic::error(Code::IncompleteIf, site.span(then), "`then` chooses between two values")
            .help("to do something, use braces: `if hits > 2 { remove unit }`; for a value, write `if hits > 2 then 1 else 0`")
    })
}

fn is_reserved(token: &Token) -> bool {
    Tree::parse(Rule::reserved, token.text, 0..token.text.len()).is_ok()
}

fn reserved_word(site: &Site) -> Option<Diagnostic> {
    let is_declared = site.tokens.get(site.at + 1).is_none_or(|next| next.kind == Kind::Mark);
    let is_used = site.found_any(&["=", "+=", "-=", "."]) && !site.back_any(2, &["."]);
    let word = match site.found().filter(|found| is_reserved(found)) {
        Some(found) if wants_name(site.expected) && !site.back_any(1, &["for"]) => found,
        Some(found) if wants_value(site.expected) && is_declared => found,
        _ => site.back(1).filter(|last| is_used && is_reserved(last))?,
    };
    let message = format!("`{}` is a word of the language, so it cannot be a name", word.text);
    let capital = word.text[..1].to_uppercase() + &word.text[1..];
    let help = format!("choose another name, such as `my_{}` or `{capital}`", word.text);
    Some(Diagnostic::error(Code::ReservedWord, site.span(word), message).help(help))
}

/// `(stands)d6`, `2 d6`, or `d6 keep highest`
fn dice_without_roll(site: &Site) -> Option<Diagnostic> {
    let refined = site.found_any(&["keep", "reroll", "explode", "sorted"]);
    let dice = if refined { site.back(1) } else { site.found() }.filter(|t| is_dice(t.text))?;
    if site.back_any(2, &["roll"]) {
        let error = site.error(Code::Syntax, "a computed number of dice stands in parentheses");
        return Some(error.help(format!("write `roll ({}){}`", site.back(1)?.text, dice.text)));
    }
    let count = if site.back_any(1, &[")"]) { "(...)" } else { "" };
    let is_value = site.expects(Rule::arithmetic);
    is_value.then(|| missing_roll(site.span(dice), &format!("{count}{}", dice.text)))
}

fn equals_sign(site: &Site) -> Option<Diagnostic> {
    if !site.found_any(&["="]) {
        return None;
    }
    let last = site.back(1)?;
    if last.is_any(&["*", "/"]) {
        let error = site.error(Code::Syntax, format!("there is no `{}=`", last.text));
        return Some(error.help(format!("write it out: `supply = supply {} 2`", last.text)));
    }
    let is_call = site.back(3).is_some_and(|name| name.kind == Kind::Word && !is_reserved(name));
    let is_argument = site.back_any(2, &[","]) || (site.back_any(2, &["("]) && is_call);
    if is_argument && site.expects(Rule::comparison) && !site.back_any(3, &["and", "or", "when"]) {
        let error = site.error(Code::Syntax, "an argument is named with `:`, not `=`");
        return Some(error.help(format!("write `{}: ...`", last.text)));
    }
    site.expects(Rule::comparison).then(|| {
        site.error(Code::EqualsInCondition, "`=` changes a value, and cannot compare two")
            .help("to compare, write `is`, as in `if weather is Rain { ... }`")
    })
}

fn set_in_braces(site: &Site) -> Option<Diagnostic> {
    let is_set = site.found_any(&["{"]) && site.back_any(1, &["in", "=", "+=", "-="]);
    let (open, close) = (site.found()?, site.tokens.get(site.at + 1)?);
    let inside = site.scanned.tokens(open.range().end..close.range().start);
    let is_list = inside.iter().all(|token| token.kind != Kind::Mark || token.is(","));
    (is_set && is_list).then(|| braced_set(site.span(open).to(site.span(close))))
}

/// `ready and or done`, `unit is in reserve`. The second word, not being reserved, was read as a name.
fn missing_operand(site: &Site) -> Option<Diagnostic> {
    let (first, second) = (site.back(2)?, site.back(1)?);
    let is_word = second.kind == Kind::Word && (is_operator(second) || second.is("then"));
    if !is_word || !(is_operator(first) || first.is_any(&["if", "not", "then"])) {
        return None;
    }
    let message = format!("a value is missing between `{}` and `{}`", first.text, second.text);
    let help = match second.text {
        "in" => "to test for a member, write `unit in reserve` or `unit not in reserve`",
        _ => "add the value, or remove one of the two",
    };
    Some(Diagnostic::error(Code::Syntax, site.span(second), message).help(help))
}

/// A later word that is close to one that could stand there.
fn misspelt_keyword(site: &Site) -> Option<Diagnostic> {
    if site.found_any(&["elif", "elseif", "elsif"]) {
        return Some(slip_for(site, site.found()?, "else if").help(site.form()));
    }
    let mut words: Vec<String> = site.expected.iter().filter_map(|&rule| keyword(rule)).collect();
    for rule in site.expected {
        let opening: &[&str] = match rule {
            Rule::logic => &["and", "or", "is", "in"],
            Rule::travel => &["toward", "away"],
            Rule::shape => &["squares", "hexes", "areas"],
            Rule::moment => &["next"],
            _ => &[],
        };
        words.extend(opening.iter().map(|&word| word.to_owned()));
    }
    // In `Rain AND ready` the capitals make a card of the first two words.
    let shouted =
        site.back(1).filter(|last| last.is_any(&["AND", "OR", "NOT", "And", "Or", "Not"]));
    if let Some(token) = shouted {
        return Some(slip_for(site, token, &token.text.to_lowercase()).help(site.form()));
    }
    let found = site.found().filter(|found| found.kind == Kind::Word)?;
    let word = nearest(found.text, words.iter().map(String::as_str))?;
    let is_slip = found.text.len() > 3 || found.text.to_lowercase() == word;
    (is_slip && word != found.text).then(|| slip_for(site, found, word).help(site.form()))
}

fn incomplete_if(site: &Site) -> Option<Diagnostic> {
    let count = |word| site.tokens.iter().filter(|token| token.is(word)).count();
    let (word, last) = match () {
        () if site.expects(Rule::block) && count("then") == 0 => return None,
        () if site.expects(Rule::THEN) && count("then") < count("if") => ("then", "if"),
        () if site.expects(Rule::ELSE) && count("else") < count("then") => ("else", "then"),
        () => return None,
    };
    let opener = site.tokens[..site.at].iter().rev().find(|token| token.is(last))?;
    let error = site.error(Code::IncompleteIf, format!("this `if` has no `{word}`"));
    let place = if site.found().is_some() { "before" } else { "after" };
    let error = error.label(format!("`{word}` is needed {place} this"));
    let error = if word == "then" { error.also(site.span(opener), "") } else { error };
    Some(error.help("an `if` that gives a value is written `if in_cover then 5 else 4`"))
}

/// `6ft`, `6 inches`, `1st`
fn unknown_unit(site: &Site) -> Option<Diagnostic> {
    const UNITS: &[&str] = &["inch", "inches", "m", "km", "ft", "feet", "yards", "CM", "MM", "'"];
    let after_number = |places| site.back(places).is_some_and(|last| last.kind == Kind::Number);
    let known = ["cm", "mm", "in", "\"", ""];
    let suffix = |token: &Token| {
        let suffix = token.text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        token.kind == Kind::Number && !known.contains(&suffix) && !is_dice(token.text)
    };
    let help = "lengths are written `18cm`, `15mm`, `6in` or `6\"`";
    if let Some(token) = site.found().filter(|found| suffix(found)) {
        let message = format!("{} is not a number, a length or a name", quoted(token));
        return Some(
            site.error(Code::Syntax, message)
                .help(format!("{help}, and a name starts with a letter")),
        );
    }
    if site.back_any(1, &["in"]) && after_number(2) && wants_value(site.expected) {
        let message = "`in` means inches only when it touches its number";
        return Some(Diagnostic::error(Code::Syntax, site.span(site.back(1)?), message).help(help));
    }
    let unit = site.found().filter(|found| found.is_any(UNITS) && after_number(1))?;
    Some(site.error(Code::Syntax, format!("{} is not a unit", quoted(unit))).help(help))
}

/// `hits: 0-4`
fn dash_in_type(site: &Site) -> Option<Diagnostic> {
    let is_range = site.expects(Rule::through) && !site.expects(Rule::arithmetic);
    is_range.then(|| {
        site.error(
            Code::Syntax,
            "a type gives its lowest and highest values with `..` between them",
        )
        .help("write a range such as `0..4` or `-3..3`")
    })
}

fn two_on_a_line(site: &Site) -> Option<Diagnostic> {
    let found = site.found().filter(|_| site.at > 0)?;
    let is_code = matches!(site.context, Context::Statement | Context::Effect | Context::Example);
    let is_complete = site.expects(Rule::line_end) || site.expects(Rule::EOI);
    let next = site.tokens.get(site.at + 1)?;
    let starts = found.is(",")
        || (found.kind == Kind::Word && next.is_any(&["(", "=", "+=", "-=", "."]))
        || (site.context.opens_with(found.text) && !found.is_any(&["if", "for", "at", "assumed"]));
    (is_code && is_complete && starts).then(|| {
        site.error(Code::Syntax, "two things to do need `;` or a new line between them")
            .help("write `advance(unit); fire(unit)`")
    })
}
