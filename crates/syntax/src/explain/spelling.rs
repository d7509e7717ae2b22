//! Likely mistakes that come of there being two ways to read what was typed.

use playsheet_source::{Code, Diagnostic, Span};

use super::Site;
use crate::plain::keyword;
use crate::read::is_tight_comma;
use crate::scan::{Kind, Token};
use crate::tree::Tree;

/// A word with capitals that would do if it were read the other way: as a keyword, or as a name.
pub(super) fn name_or_keyword(site: &Site) -> Option<Diagnostic> {
    let near = [site.found(), site.back(1), site.back(2), site.back(3), site.statement().first()];
    near.into_iter().flatten().filter(|token| token.kind == Kind::Word).find_map(|token| {
        let (span, plain) = (site.span(token), keyword(token.text)?);
        let written = site.sources.text(span);
        let other = if token.text == plain { written } else { plain };
        if written == plain || !parses_with(site, token, other) {
            return None;
        }
        let explain = if token.text == plain { is_no_name } else { is_a_name };
        Some(explain(span, written, plain))
    })
}

pub(super) fn is_a_name(span: Span, written: &str, keyword: &str) -> Diagnostic {
    let message = format!("`{written}` is a name in these rules, so it is not read as `{keyword}`");
    Diagnostic::error(Code::NameOrKeyword, span, message).help(format!("write `{keyword}` here"))
}

pub(super) fn is_no_name(span: Span, written: &str, keyword: &str) -> Diagnostic {
    let message = format!("nothing is called `{written}`, so it is read as the word `{keyword}`");
    Diagnostic::error(Code::NameOrKeyword, span, message)
        .help(format!("if `{written}` is a name, declare it with exactly these capitals"))
}

fn parses_with(site: &Site, token: &Token, word: &str) -> bool {
    let (text, range) = (&site.scanned.text, token.range());
    let around = text.get(site.range.start..range.start).zip(text.get(range.end..site.range.end));
    around.is_some_and(|(before, after)| {
        let text = [before, word, after].concat();
        Tree::parse(site.context.rule(), &text, 0..text.len()).is_ok()
    })
}

/// `pace = 2,5`
pub(super) fn decimal_comma(site: &Site) -> Option<Diagnostic> {
    let number = site.tokens.get(site.at.checked_sub(1)?..)?.first_chunk()?;
    let [whole, _, part] = number;
    is_tight_comma(number).then(|| {
        let message = "a comma marks decimals only in a cell that holds one number";
        Diagnostic::error(Code::AmbiguousComma, site.span(whole).to(site.span(part)), message)
            .help(format!("write `{}.{}`, and no commas between thousands", whole.text, part.text))
    })
}
