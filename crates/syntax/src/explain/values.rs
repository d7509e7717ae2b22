//! Likely mistakes in writing a value.

use playsheet_grammar::Rule;
use playsheet_source::{Code, Diagnostic, Span};

use super::wanted::wants_value;
use super::words::is_reserved;
use super::{Context, Site, quoted};
use crate::scan::{Kind, Token, is_dice, is_operator};

pub(crate) fn missing_roll(span: Span, dice: &str) -> Diagnostic {
    Diagnostic::error(Code::MissingRoll, span, "dice need `roll` before them")
        .help(format!("write `roll {dice}`"))
}

pub(crate) fn braced_set(span: Span) -> Diagnostic {
    Diagnostic::error(Code::Syntax, span, "braces cannot hold a set")
        .help("write it in square brackets: `[Rain, Snow]`")
}

/// `"Retire 6" or take 2"`, where the quotes happen to pair.
pub(super) fn inch_mark(site: &Site) -> Option<Diagnostic> {
    let is_cut = |token: &&Token| token.ends_at_inch_mark();
    let cut = site.tokens[..site.at].iter().rev().take(3).find(is_cut)?;
    let closed_later = site.tokens[site.at..].last()?.text.ends_with('"');
    let end = cut.range().end;
    closed_later.then(|| crate::scan::inch_mark(site.scanned.span(end - 1..end)))
}

/// `if hits > 2 then remove unit`
pub(super) fn then_for_block(site: &Site) -> Option<Diagnostic> {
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

/// `(stands)d6`, `2 d6`, or `d6 keep highest`
pub(super) fn dice_without_roll(site: &Site) -> Option<Diagnostic> {
    let refined = site.found_any(&["keep", "reroll", "explode", "sorted"]);
    let dice = if refined { site.back(1) } else { site.found() }.filter(|t| is_dice(t.text))?;
    if site.back_any(2, &["roll"]) {
        let error = site.error(Code::Syntax, "a computed number of dice stands in parentheses");
        return Some(error.help(format!("write `roll ({}){}`", site.back(1)?.text, dice.text)));
    }
    let count = if site.back_any(1, &[")"]) { "(...)" } else { "" };
    let is_value = site.expects(Rule::arithmetic);
    let mistake = missing_roll(site.span(dice), &format!("{count}{}", dice.text));
    // The dice start at their count, which may be a number or stand in parentheses.
    let mut depth = 0;
    let start = site.tokens[..site.at].iter().rev().find(|token| {
        depth += token.nesting();
        depth == 0
    });
    let start = start.filter(|it| refined || it.is("(") || it.kind == Kind::Number);
    is_value.then(|| start.into_iter().fold(mistake, |it, start| it.add_roll(site.span(start))))
}

pub(super) fn equals_sign(site: &Site) -> Option<Diagnostic> {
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
        let span = Span { start: site.span(last).end, ..error.span() };
        return Some(error.help(format!("write `{}: ...`", last.text)).fix("Write `:`", span, ":"));
    }
    let (sign, next) = (site.found()?, site.tokens.get(site.at + 1));
    let gap = |touches| if touches { " " } else { "" };
    let is = [gap(last.touches(sign)), "is", gap(next.is_some_and(|it| sign.touches(it)))].concat();
    site.expects(Rule::comparison).then(|| {
        site.error(Code::EqualsInCondition, "`=` changes a value, and cannot compare two")
            .fix("Write `is`", site.span(sign), is)
            .help("to compare, write `is`, as in `if weather is Rain { ... }`")
    })
}

pub(super) fn set_in_braces(site: &Site) -> Option<Diagnostic> {
    let is_set = site.found_any(&["{"]) && site.back_any(1, &["in", "=", "+=", "-="]);
    let (open, close) = (site.found()?, site.tokens.get(site.at + 1)?);
    let inside = site.scanned.tokens(open.range().end..close.range().start);
    let is_list = inside.iter().all(|token| token.kind != Kind::Mark || token.is(","));
    (is_set && is_list).then(|| braced_set(site.span(open).to(site.span(close))))
}

/// `unit is in reserve`
pub(super) fn is_before_in(site: &Site) -> Option<Diagnostic> {
    let next = site.tokens.get(site.at + 1..)?.iter().find(|token| !token.is("not"))?;
    let word = Span { end: site.span(&site.tokens[site.at + 1]).start, ..site.span(site.found()?) };
    (site.found_any(&["is"]) && next.is("in")).then(|| {
        site.error(Code::Syntax, "`in` takes no `is` before it")
            .fix("Remove `is`", word, "")
            .help("write `unit in reserve` or `unit not in reserve`")
    })
}

/// `rule shaken(unit) = ...`, `state supply = 3`
pub(super) fn missing_type(site: &Site) -> Option<Diagnostic> {
    let name = site.back(1).filter(|last| last.kind == Kind::Word)?;
    let ends = site.found().is_none() || site.found_any(&[",", ")", "="]);
    let is_optional = site.expects(Rule::equals) || site.expects(Rule::block) || site.is_complete();
    (ends && site.expects(Rule::colon) && !site.expects(Rule::arithmetic) && !is_optional).then(
        || {
            let message = format!("{} needs a type", quoted(name));
            Diagnostic::error(Code::Syntax, site.span(name), message).help(
                "after the name, say what it can be: `hits: 0..4`, `ready: Flag` or `unit: Unit`",
            )
        },
    )
}

/// `ready and or done`. The second word, not being reserved, was read as a name.
pub(super) fn missing_operand(site: &Site) -> Option<Diagnostic> {
    let (first, second) = (site.back(2)?, site.back(1)?);
    let is_word = second.kind == Kind::Word && (is_operator(second) || second.is("then"));
    if !is_word || !(is_operator(first) || first.is_any(&["if", "not", "then"])) {
        return None;
    }
    let message = format!("a value is missing between `{}` and `{}`", first.text, second.text);
    let help = "add the value, or remove one of the two";
    Some(Diagnostic::error(Code::Syntax, site.span(second), message).help(help))
}

pub(super) fn incomplete_if(site: &Site) -> Option<Diagnostic> {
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
pub(super) fn unknown_unit(site: &Site) -> Option<Diagnostic> {
    const UNITS: &[&str] = &["inch", "inches", "m", "km", "ft", "feet", "yards", "'"];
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
pub(super) fn dash_in_type(site: &Site) -> Option<Diagnostic> {
    let is_range = site.expects(Rule::through) && !site.expects(Rule::arithmetic);
    is_range.then(|| {
        let message = "a type gives its lowest and highest values with `..` between them";
        let error =
            site.error(Code::Syntax, message).help("write a range such as `0..4` or `-3..3`");
        if site.found_any(&["-"]) { error.write("..") } else { error }
    })
}
