//! What is shown when the pointer rests: a type and its comment, a card's sentence, or odds.

use playsheet_check::{Purpose, Role};
use playsheet_ir::sheet::Sheet;
use playsheet_source::{Span, folded};
use serde_json::{Value, json};

use crate::odds;
use crate::view::{Cursor, View};
use crate::words::word_at;
use crate::workspace::{Trial, Workspace};

/// The writer's words, in such a form that Markdown takes nothing in them for a link or a tag.
pub(crate) fn plain(text: &str) -> String {
    let escape = |it: char| "\\*_[]<>#|&`".contains(it).then_some('\\').into_iter().chain([it]);
    text.chars().flat_map(escape).collect()
}

fn code(text: &str) -> String {
    format!("```playsheet\n{text}\n```")
}

pub(crate) fn hover(workspace: &Workspace, cursor: Cursor<'_>) -> Option<Value> {
    let parts = [named(cursor).or_else(|| operand(cursor)), roll(cursor), card(workspace, cursor)];
    let parts: Vec<_> = parts.into_iter().flatten().collect();
    let range = cursor.page.range(parts.first()?.0);
    let text = parts.into_iter().map(|(_, text)| text).collect::<Vec<_>>().join("\n\n---\n\n");
    Some(json!({ "contents": { "kind": "markdown", "value": text }, "range": range }))
}

fn named(cursor: Cursor<'_>) -> Option<(Span, String)> {
    let (name, definition) = cursor.view.definition_at(cursor.place())?;
    let word = if definition.role == Role::Choice { "choice " } else { "" };
    let text =
        format!("{}\n\n{}", code(&format!("{word}{}", definition.detail)), plain(&definition.doc));
    Some((name, text.trim_end().to_owned()))
}

/// The type of something that the language supplies, such as `turn` or a call of `distance`.
fn operand(cursor: Cursor<'_>) -> Option<(Span, String)> {
    let Cursor { view, page, offset } = cursor;
    let word =
        Some(page.span(word_at(&page.text.content, offset))).filter(|it| it.start < it.end)?;
    let operands = view.index.operands.iter();
    let touching = operands
        .filter(|(it, _)| it.contains(word) && (it.start == word.start || it.end == word.end));
    let (&span, operand) = touching.min_by_key(|(it, _)| it.end - it.start)?;
    Some((span, code(&format!("{}: {}", view.sources.quote(span), operand.ty))))
}

fn roll(cursor: Cursor<'_>) -> Option<(Span, String)> {
    let around = cursor.view.index.rolls.iter().filter(|it| it.contains(cursor.place()));
    let &roll = around.min_by_key(|it| it.end - it.start)?;
    Some((roll, odds::of_roll(cursor.view, roll)))
}

/// What is printed for the row that the cursor is in, or for the card that it names.
fn card(workspace: &Workspace, cursor: Cursor<'_>) -> Option<(Span, String)> {
    let Cursor { view, page, offset } = cursor;
    let word = page.span(word_at(&page.text.content, offset));
    let line = &page.text.content[page.text.line_at(offset)];
    let member = view.definition_at(word).filter(|(_, it)| it.role == Role::Member);
    // Writing a sheet costs as much as a check.
    if view.errors().next().is_some() || (member.is_none() && !line.contains('|')) {
        return None;
    }
    let sheet = view.sheet.get_or_init(|| {
        let (.., checked) =
            workspace.check(&view.pages[0].key, &Trial::new(), Purpose::Print(&[]))?;
        checked.program?.sheet
    });
    let sheet = sheet.as_ref()?;
    let row = sheet.sentence_at(page.id, offset as u32).map(String::from);
    let words = row.or_else(|| face(view, sheet, word))?;
    let quoted: Vec<_> = words.lines().map(|line| format!("> {}", plain(line))).collect();
    (!quoted.is_empty()).then(|| (word, quoted.join("\n>\n")))
}

/// What is printed on the card that a word names, or is half the name of.
fn face(view: &View, sheet: &Sheet, word: Span) -> Option<String> {
    let operands = view.index.operands.iter().filter(|(it, _)| it.contains(word));
    let (&name, operand) = operands.min_by_key(|(it, _)| it.end - it.start)?;
    let detail = format!("deck {}", operand.ty);
    view.index.definitions.iter().find(|it| it.detail == detail)?;
    // On a card, a name is printed as words.
    let letters = |text: &str| folded(text).replace(|it: char| !it.is_alphanumeric(), "");
    let name = letters(view.sources.text(name));
    let faces = sheet.faces.iter().filter(|it| letters(&it.suit) + &letters(&it.name) == name);
    let face = faces.min_by_key(|it| letters(&it.deck) != letters(&operand.ty))?;
    let lines = face.effects.iter().map(|(when, text)| match when.as_str() {
        "" => text.plain(),
        _ => format!("{when}: {}", text.plain()),
    });
    Some(lines.collect::<Vec<_>>().join("\n"))
}
