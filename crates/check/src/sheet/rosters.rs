//! Tables with a row for each piece, area or named card, as they stand when a game begins.

use playsheet_ir::Type;
use playsheet_ir::sheet::{Content, Face, Panel, Part, Sheet, Table, Text};
use playsheet_syntax::ast::{
    self, Column, Decl, EffectKind, ExprKind, Literal, Roster, RosterCell, StmtKind, Viewers,
};
use rustc_hash::FxHashMap;

use super::charts::Legend;
use super::english::{capital, paragraph, plural, proper, sentence, spaced};
use super::panel;
use super::writer::{Writer, called};
use crate::cards::COPIES;
use crate::spelling::is_heading;

/// A value this long is a sentence, and no longer a figure for the top of a card.
const LONGEST_FIGURE: usize = 12;

/// The cells of the header after the name, each with the line that declares it if there is one.
fn columns(roster: &Roster) -> Vec<&Column> {
    let lines: FxHashMap<_, _> = roster.columns.iter().map(|it| (&it.name.name.text, it)).collect();
    roster
        .header
        .iter()
        .skip(1)
        .map(|it| lines.get(&it.name.name.text).copied().unwrap_or(it))
        .collect()
}

/// The words of an effect that is nothing but prose.
fn lone_prose(effect: &ast::Effect) -> Option<&ast::Sentence> {
    let EffectKind::Run { sentence: None, body } = &effect.kind else { return None };
    let [ast::Stmt { kind: StmtKind::Prose(words), .. }] = &body.stmts[..] else { return None };
    Some(words)
}

/// Whether a cell is printed in the writer's own words, which need no full stop.
fn is_verbatim(cell: &RosterCell) -> bool {
    match cell {
        RosterCell::Value(value, None) => matches!(value.kind, ExprKind::Name(_)),
        _ => matches!(cell, RosterCell::Words(..) | RosterCell::Value(..)),
    }
}

fn title(column: &Column) -> String {
    let is_position = column.name.label.is_none() && column.name.name.text == "at";
    if is_position { "Starts at".into() } else { capital(&called(&column.name)) }
}

impl Writer<'_, '_> {
    pub(super) fn roster(&mut self, decl: &Decl, name: &ast::Labelled, roster: &Roster) -> Panel {
        let (mut table, notes) = self.rows(roster);
        table.roster = self.domain_called(name);
        let title = capital(&name.label.clone().unwrap_or_else(|| plural(&called(name))));
        panel(
            Part::SetUp,
            title,
            Content::Table(table),
            [paragraph(&decl.doc)].into_iter().chain(notes),
        )
    }

    /// A roster's table, and notes on the columns that are not in it.
    pub(super) fn rows(&mut self, roster: &Roster) -> (Table, Vec<String>) {
        let (columns, mut legend) = (columns(roster), Legend::default());
        let head = ["Name".to_owned()].into_iter().chain(columns.iter().map(|it| title(it)));
        let mut table = Table { keys: 1, head: head.collect(), ..Table::default() };
        for row in &roster.rows {
            let Some((RosterCell::Name(name), cells)) = row.cells.split_first() else { continue };
            let main = proper(&name.label.clone().unwrap_or_else(|| spaced(&name.name.text)));
            let name = Text { main, detail: paragraph(&row.doc), ..Text::default() };
            let cells = columns.iter().zip(cells);
            let cells =
                cells.map(|(column, cell)| self.roster_cell(column, Some(cell), &mut legend));
            table.rows.push([name].into_iter().chain(cells).collect());
        }
        let is_shown = |line: &&Column| columns.iter().any(|it| it.span == line.span);
        let mut shared = Vec::new();
        for line in roster.columns.iter().filter(|it| !is_shown(it)) {
            let name =
                if line.name.name.text == "at" { "position".into() } else { called(&line.name) };
            let start = self.roster_cell(line, None, &mut legend).plain();
            let range = match &line.ty {
                Some(ty @ ast::Type { kind: ast::TypeKind::Range { .. }, .. }) => {
                    format!(" ({})", self.type_words(ty))
                }
                _ => String::new(),
            };
            shared.push(format!("{name}: {}{range}", if start == "–" { "none" } else { &start }));
        }
        let mut notes = Vec::new();
        notes.extend(
            (!shared.is_empty())
                .then(|| sentence(&format!("starting values — {}", shared.join("; ")))),
        );
        for column in roster.columns.iter().chain(roster.header.iter().skip(1)) {
            let about = [paragraph(&column.doc), self.viewers(column.seen_by.as_ref())].join(" ");
            notes.extend((about != " ").then(|| format!("{}: {}", title(column), about.trim())));
        }
        notes.push(legend.note());
        (table, notes)
    }

    /// Who sees a secret, or nothing if all do.
    pub(super) fn viewers(&mut self, seen_by: Option<&ast::SeenBy>) -> String {
        match seen_by.map(|it| &it.who) {
            None | Some(Viewers::All) => String::new(),
            Some(Viewers::Nobody) => "Hidden from everyone.".into(),
            Some(Viewers::Owner) => "Seen only by its owner.".into(),
            Some(Viewers::Sides(sides)) => format!("Seen only by {}.", self.value(sides)),
        }
    }

    fn roster_cell(
        &mut self,
        column: &Column,
        cell: Option<&RosterCell>,
        legend: &mut Legend,
    ) -> Text {
        self.scoped(|it| {
            if it.cx.names.symbol("card").is_none() {
                it.scope.bind("card", "this card");
            }
            let params = column.params.as_deref().unwrap_or_default();
            match params {
                [only] if it.declared_type(&only.ty) == Some(Type::Member(it.cx.program.sides)) => {
                    it.scope.bind(&only.name.text, "the player");
                }
                _ => drop(it.receive(params)),
            }
            let ty = column.ty.as_ref().and_then(|ty| it.cx.resolve_type(ty).ok()).map(|it| it.ty);
            let value = match cell {
                Some(RosterCell::Effect(effect)) => match lone_prose(effect) {
                    Some(words) => return it.spell(words).into(),
                    None if it.source(effect.span) == "-" => return "–".into(),
                    None => return it.effect(effect),
                },
                Some(RosterCell::Words(words, _) | RosterCell::Value(_, Some(words))) => {
                    return words.into();
                }
                Some(RosterCell::Value(value, None)) => Some(value),
                _ => column.default.as_ref(),
            };
            match (value, &ty) {
                (Some(value), Some(Type::Flag))
                    if !matches!(value.kind, ExprKind::Literal(Literal::Flag(_))) =>
                {
                    format!("if {}", it.clause(value, true)).into()
                }
                (Some(value), _) => it.entry(value, legend).into(),
                (None, _) if is_heading(column, COPIES) => "1".into(),
                (None, Some(ty)) => it.default_start(ty).replace("none", "–").into(),
                (None, None) => "–".into(),
            }
        })
    }

    /// The table of a deck whose cards have names. It also fills in their faces.
    pub(super) fn named_cards(
        &mut self,
        roster: &Roster,
        faces: &mut [Face],
        sheet: &mut Sheet,
    ) -> (Table, Vec<String>) {
        let (table, notes) = self.rows(roster);
        for (at, column) in (1..).zip(columns(roster)) {
            let cells = || table.rows.iter().filter_map(|row| row.get(at));
            let is_effect = column.params.is_some() && column.ty.is_none();
            let is_flag = cells().all(|it| it.main == "yes" || it.main == "no");
            let is_figure = cells().all(|it| it.main.chars().count() <= LONGEST_FIGURE);
            for ((face, cell), row) in faces.iter_mut().zip(cells()).zip(&roster.rows) {
                match cell.main.as_str() {
                    _ if is_heading(column, COPIES) => {}
                    "–" => {}
                    _ if is_effect => face.effects.push((title(column), cell.clone())),
                    "no" if is_flag => {}
                    "yes" if is_flag => {
                        face.label = [face.label.as_str(), &title(column)]
                            .join(" · ")
                            .trim_start_matches(" · ")
                            .into()
                    }
                    "yes" if column.params.is_some() => {}
                    figure if is_figure => face.figures.push((title(column), figure.into())),
                    _ if row.cells.get(at).is_some_and(is_verbatim) => {
                        face.effects.push((title(column), cell.clone()));
                    }
                    words => face.effects.push((title(column), sentence(words).into())),
                }
            }
        }
        for (row, face) in roster.rows.iter().zip(faces) {
            let effects: Vec<_> =
                face.effects.iter().map(|(name, it)| format!("{name}: {}", it.plain())).collect();
            sheet.card_rows.extend((!effects.is_empty()).then(|| (row.span, effects.join("\n"))));
        }
        (table, notes)
    }
}
