//! The edits that mend a table, for an editor to offer.

use playsheet_source::{Diagnostic, Span};
use playsheet_syntax::ast::{EffectRow, Rows};

use crate::checker::Checker;

/// What a new row would follow: the last one, or else the opening brace.
pub(crate) fn last_row(rows: &Rows) -> Span {
    rows.rows.last().map_or(Span { end: rows.span.start + 1, ..rows.span }, |row| row.span)
}

/// Offers to write `nothing` in a row that has no effect.
pub(crate) fn say_nothing(mistake: Diagnostic, row: &EffectRow) -> Diagnostic {
    let Some(key) = row.keys.last() else { return mistake };
    let rest = Span { start: key.span.end, end: row.span.end.max(key.span.end), ..row.span };
    mistake.fix("Write `nothing`", rest, " | nothing")
}

impl Checker<'_> {
    /// Offers to add rows below the text at `after`, indented as its line is.
    pub(crate) fn add_rows(&self, mistake: Diagnostic, after: Span, rows: &[String]) -> Diagnostic {
        let text = &self.program.sources.file(after.file).text;
        let Some((before, rest)) = text.split_at_checked(after.end as usize) else {
            return mistake;
        };
        let line = before.rsplit('\n').next().unwrap_or_default();
        let indent = &line[..line.len() - line.trim_start().len()];
        let deeper = if line.trim_start().starts_with('|') { "" } else { "  " };
        // A comment or a note stays with its own row, but the closing brace must come last.
        let rest = rest.split('\n').next().unwrap_or_default();
        let closes = rest.split('#').next().is_some_and(|code| code.trim_end().ends_with('}'));
        let at = after.end + if closes { 0 } else { rest.len() as u32 };
        let added: String = rows.iter().map(|row| format!("\n{indent}{deeper}{row}")).collect();
        let title = if rows.len() == 1 { "Add the missing row" } else { "Add the missing rows" };
        mistake.fix(title, Span { start: at, end: at, ..after }, added)
    }
}
