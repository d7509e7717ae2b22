//! Likely mistakes in the choice of a word, or in where a line stands.

use playsheet_grammar::Rule;
use playsheet_source::{Code, Diagnostic, nearest};

use super::wanted::{wants_name, wants_value, word_of};
use super::{Context, Site, opening_word, quoted};
use crate::scan::{Kind, Token, is_operator};
use crate::tree::Tree;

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

/// A sentence where statements or a label should be.
pub(super) fn unquoted_words(site: &Site) -> Option<Diagnostic> {
    let (first, last) = (site.tokens.first()?, site.tokens.last()?);
    let is_plain = |token: &Token| token.kind != Kind::String && token.nesting() == 0;
    let words = site.tokens.iter().take_while(|token| token.kind != Kind::Mark).count();
    let written = site.sources.text(site.span(first));
    let is_shouted = written != first.text && !written.contains(char::is_lowercase);
    let is_prose = matches!(site.context, Context::Effect | Context::Statement)
        && written.starts_with(char::is_uppercase)
        && (!is_shouted || last.is_any(&[".", "!"]))
        && (words > 2
            || (words == 2 && first.is("no"))
            || last.is_any(&[".", "!"])
            || site.found_any(&["'", "’", ":"]))
        && site.tokens.iter().all(|token| is_plain(token) && !token.is_any(&["=", "+=", "-="]));
    is_prose.then(|| {
        let span = site.span(first).to(site.span(last));
        Diagnostic::error(Code::Syntax, span, "these words need quotes around them")
            .help("words for the players are written `\"The left wing advances.\"`")
    })
}

/// A line that would be right somewhere else.
pub(super) fn misplaced(site: &Site) -> Option<Diagnostic> {
    let first = site.tokens.first()?;
    let parses = |context: Context| {
        let text = &site.scanned.text;
        context.opens_with(first.text)
            && Tree::parse(context.rule(), text, site.range.clone()).is_ok()
    };
    let assigns = |token: &Token| token.is_any(&["=", "+=", "-=", "."]);
    let is_assignment =
        site.tokens.get(1).is_some_and(assigns) && !site.context.opens_with(first.text);
    let (message, help) = if first.is("|") {
        let help =
            "put it between the braces of `cards Events { ... }`, `results`, `table` or `pieces`";
        ("this row is not in a table".to_owned(), help)
    } else if first.is_any(&["else", "otherwise"])
        || site.found_any(&["otherwise"])
        || (site.found_any(&["{"]) && site.back_any(1, &["else"]) && !first.is("if"))
    {
        return stray_alternative(site);
    } else if site.context != Context::Declaration && parses(Context::Declaration) {
        let help = "move it out of the braces, or add the `}` that is missing above it";
        (format!("`{}` cannot stand inside braces", first.text), help)
    } else if site.context == Context::Declaration && first.is("let") {
        return None;
    } else if matches!(site.context, Context::Declaration | Context::Phase)
        && (parses(Context::Statement) || is_assignment)
    {
        let help = "put it inside an `action`, the `sequence` or `setup { ... }`; to name a value, write `rule limit = 3`";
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

/// A first word that is misspelt, or from another language.
pub(super) fn wrong_opening(site: &Site) -> Option<Diagnostic> {
    let statement = site.statement();
    let tokens = if statement.first()?.is("replace") { &statement[1..] } else { statement };
    let first = tokens.first().filter(|first| first.kind == Kind::Word)?;
    let read = site.at.checked_sub(site.tokens.len() - tokens.len())?;
    let is_name = tokens.get(1).is_some_and(|next| is_operator(next) || next.is_any(&["(", "["]));
    if site.context.opens_with(first.text) || first.is("as") || read > 2 || (is_name && read > 0) {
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
        Some((word, form)) => Some(slip_for(site, first, word, form)),
        None => (site.context == Context::Declaration).then(|| unknown(site.context.form())),
    }
}

fn slip_for(site: &Site, token: &Token, word: &str, form: &str) -> Diagnostic {
    if token.text.to_lowercase() == word {
        return super::spelling::is_a_name(site.span(token), token.text, word);
    }
    let message = format!("{} is not understood here; did you mean `{word}`?", quoted(token));
    Diagnostic::error(Code::UnknownKeyword, site.span(token), message).help(form).write(word)
}

pub(super) fn is_reserved(token: &Token) -> bool {
    Tree::parse(Rule::reserved, token.text, 0..token.text.len()).is_ok()
}

pub(super) fn reserved_word(site: &Site) -> Option<Diagnostic> {
    let is_declared = site.tokens.get(site.at + 1).is_none_or(|next| next.kind == Kind::Mark);
    let is_used = site.found_any(&["=", "+=", "-=", "."]) && !site.back_any(2, &["."]);
    let word = match site.found().filter(|found| is_reserved(found)) {
        Some(found) if wants_name(site.expected) && !site.back_any(1, &["for"]) => found,
        Some(found) if wants_value(site.expected) && is_declared => found,
        _ => site.back(1).filter(|last| is_used && is_reserved(last))?,
    };
    let written = site.sources.text(site.span(word));
    if written != word.text {
        return Some(super::spelling::is_no_name(site.span(word), written, word.text));
    }
    let message = format!("`{}` is a word of the language, so it cannot be a name", word.text);
    let capital = word.text[..1].to_uppercase() + &word.text[1..];
    let help = format!("choose another name, such as `my_{}` or `{capital}`", word.text);
    Some(Diagnostic::error(Code::ReservedWord, site.span(word), message).help(help))
}

/// A later word that is close to one that could stand there.
pub(super) fn misspelt_keyword(site: &Site) -> Option<Diagnostic> {
    if site.found_any(&["elif", "elseif", "elsif"]) {
        return Some(slip_for(site, site.found()?, "else if", site.form()));
    }
    let mut words: Vec<String> = site.expected.iter().filter_map(|&rule| word_of(rule)).collect();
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
    let found = site.found().filter(|found| found.kind == Kind::Word)?;
    let word = nearest(found.text, words.iter().map(String::as_str))?;
    let is_slip = found.text.len() > 3 || found.text.to_lowercase() == word;
    (is_slip && word != found.text).then(|| slip_for(site, found, word, site.form()))
}

pub(super) fn two_on_a_line(site: &Site) -> Option<Diagnostic> {
    let found = site.found().filter(|_| site.at > 0)?;
    let is_code = matches!(site.context, Context::Statement | Context::Effect | Context::Example);
    let next = site.tokens.get(site.at + 1)?;
    let starts = found.is(",")
        || (found.kind == Kind::Word && next.is_any(&["(", "=", "+=", "-=", "."]))
        || (site.context.opens_with(found.text) && !found.is_any(&["if", "for", "at", "assumed"]));
    (is_code && site.is_complete() && starts).then(|| {
        site.error(Code::Syntax, "two things to do need `;` or a new line between them")
            .help("write `advance(unit); fire(unit)`")
    })
}

pub(super) fn incomplete_allow(site: &Site) -> Option<Diagnostic> {
    let (word, form) = super::forms::ALLOW;
    (site.found()?.is(word) && (site.at == 0 || site.is_complete()))
        .then(|| site.error(Code::Syntax, "`allow` takes one code and a reason").help(form))
}
