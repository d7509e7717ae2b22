//! What is shown when the pointer rests: a type and its comment, a card's sentence, or odds.

use playsheet_check::Role;
use playsheet_source::Span;
use serde_json::{Value, json};

use crate::odds;
use crate::view::Cursor;
use crate::words::word_at;
use crate::workspace::Workspace;

/// The writer's words, in such a form that Markdown takes nothing in them for a link or a tag.
pub(crate) fn plain(text: &str) -> String {
    let escape = |it: char| "\\*_[]<>#|&".contains(it).then_some('\\').into_iter().chain([it]);
    text.chars().flat_map(escape).collect()
}

fn code(text: &str) -> String {
    format!("```playsheet\n{text}\n```")
}

pub(crate) fn hover(_workspace: &Workspace, cursor: Cursor<'_>) -> Option<Value> {
    let parts: Vec<_> = [named(cursor).or_else(|| operand(cursor)), roll(cursor)].into_iter().flatten().collect();
    let range = cursor.page.range(parts.first()?.0);
    let text = parts.into_iter().map(|(_, text)| text).collect::<Vec<_>>().join("\n\n---\n\n");
    Some(json!({ "contents": { "kind": "markdown", "value": text }, "range": range }))
}

fn named(cursor: Cursor<'_>) -> Option<(Span, String)> {
    let (name, definition) = cursor.view.definition_at(cursor.place())?;
    let word = if definition.role == Role::Choice { "choice " } else { "" };
    let text = format!("{}\n\n{}", code(&format!("{word}{}", definition.detail)), plain(&definition.doc));
    Some((name, text.trim_end().to_owned()))
}

/// The type of something that the language supplies, such as `turn` or a call of `distance`.
fn operand(cursor: Cursor<'_>) -> Option<(Span, String)> {
    let Cursor { view, page, offset } = cursor;
    let word = Some(page.span(word_at(&page.text.content, offset))).filter(|it| it.start < it.end)?;
    let operands = view.index.operands.iter();
    let touching = operands.filter(|(it, _)| it.contains(word) && (it.start == word.start || it.end == word.end));
    let (&span, operand) = touching.min_by_key(|(it, _)| it.end - it.start)?;
    Some((span, code(&format!("{}: {}", view.sources.quote(span), operand.ty))))
}

fn roll(cursor: Cursor<'_>) -> Option<(Span, String)> {
    let around = cursor.view.index.rolls.iter().filter(|it| it.contains(cursor.place()));
    let &roll = around.min_by_key(|it| it.end - it.start)?;
    Some((roll, odds::of_roll(cursor.view, roll)))
}
