//! Makes a half-typed line parse, with a stand-in for the word at the cursor.
//!
//! The checker can then say what could stand there. Each likely ending of the line is tried on the
//! parser, within that one declaration, since checking the whole file for each would be slow.

use std::ops::Range;

use playsheet_check::Index;
use playsheet_source::Sources;

use crate::text::Text;
use crate::words::{Kind, Token, code_end, tokens};

/// What a line may lack after its last value.
const ENDINGS: &[&str] = &[
    "",
    " {}",
    " = 0",
    " to x",
    " X {}",
    ": yes",
    ": yes {}",
    " else 0",
    " then 0 else 0",
    " times {}",
    " of x",
];

/// A bracket that has not been closed.
pub(crate) struct Open<'t> {
    pub bracket: Token<'t>,
    /// The first word of the statement that it is in.
    pub after: &'t str,
    /// Where the line of that statement starts.
    line: usize,
}

/// The brackets that are open at the end of some text, the outermost first.
pub(crate) fn open_brackets(text: &str) -> Vec<Open<'_>> {
    let (mut open, mut first, mut line) = (Vec::<Open<'_>>::new(), None, 0);
    for token in tokens(text).filter(|it| !it.in_sentence || it.is("()[]")) {
        if token.kind == Kind::Word && !token.text.eq_ignore_ascii_case("replace") {
            first.get_or_insert(token.text);
        }
        // A brace cannot stand in parentheses, so those were left open by mistake.
        while token.is("{}") && open.pop_if(|it| !it.bracket.is("{")).is_some() {}
        if token.is("([{") {
            open.push(Open { bracket: token, after: first.unwrap_or_default(), line });
        } else if token.is("}")
            || token.is(")]") && open.last().is_some_and(|it| it.bracket.is("(["))
        {
            open.pop();
        }
        first = first.filter(|_| !token.is("\n;{}|"));
        line = if token.is("\n") { token.range().end } else { line };
    }
    open
}

fn closers<'t>(open: impl DoubleEndedIterator<Item = &'t Open<'t>>) -> String {
    let closer = |it: &Open<'_>| match it.bracket.text {
        "(" => ')',
        "[" => ']',
        _ => '}',
    };
    open.rev().map(closer).collect()
}

/// The braces in part of a line that have no partner there.
fn unpaired_braces(rest: &str) -> String {
    let mut unpaired = String::new();
    for brace in tokens(rest).filter(|it| it.is("{}") && !it.in_sentence) {
        if brace.is("}") && unpaired.ends_with('{') {
            unpaired.pop();
        } else {
            unpaired += brace.text;
        }
    }
    unpaired
}

fn bars(line: &str) -> usize {
    let is_row = line.trim_start().starts_with('|');
    let cells = line[..code_end(line)].trim_end_matches('|');
    if is_row { tokens(cells).filter(|it| it.is("|")).count() } else { 0 }
}

/// Whether a line parses below the start of its declaration, once all is closed after it.
fn parses(above: &str, line: &str) -> bool {
    if open_brackets(line).last().is_some_and(|it| it.bracket.is("([")) {
        return false;
    }
    let start = [above, line, "\n"].concat();
    let mut sources = Sources::default();
    let file = sources.add("", start.clone() + &closers(open_brackets(&start).iter()));
    let (_, mistakes) = playsheet_syntax::parse(&sources, file);
    mistakes.iter().all(|it| (it.span().start as usize) < above.len())
}

/// The whole text with [`Index::CURSOR`] for a word. Nothing before the word moves.
pub(crate) fn with_cursor(text: &Text, word: Range<usize>) -> String {
    let (content, line) = (&text.content, text.line_at(word.start));
    let typed = [&content[line.start..word.start], Index::CURSOR].concat();
    let rest = &content[word.end..line.end];
    let outermost = open_brackets(&content[..line.start]);
    let above = &content[outermost.first().map_or(line.start, |it| it.line)..line.start];

    let open = open_brackets(&typed);
    let inner = &open[open.iter().rposition(|it| it.bracket.is("{")).map_or(0, |at| at + 1)..];
    let in_sentence = tokens(&typed).last().is_some_and(|it| it.in_sentence);
    let closed =
        [typed.as_str(), &closers(inner.iter()), if in_sentence { "}\"" } else { "" }].concat();
    let braces =
        if in_sentence { unpaired_braces(&["\"{", rest].concat()) } else { unpaired_braces(rest) };
    let cut = ENDINGS.iter().map(|ending| [&closed, *ending, &braces].concat());

    let whole = typed.clone() + rest;
    let cells = above.lines().next_back().map_or(0, bars);
    let lacking = if bars(&whole) > 0 { cells.saturating_sub(bars(&whole)) } else { 0 };
    let mended = match lacking {
        0 => {
            std::iter::once(whole.clone()).chain(cut).find(|it| parses(above, it)).unwrap_or(whole)
        }
        _ => closed.clone() + &" | 0".repeat(cells - bars(&closed)),
    };
    [&content[..line.start], &mended, &content[line.end..]].concat()
}
