//! The table of a roster: its rows are members, and its columns are variables.

use playsheet_ir::{DomainId, Member, Type, VarRole};
use playsheet_source::{Code, Diagnostic, meant};
use playsheet_syntax::ast::{self, Name, Roster, RosterCell, RosterRow};
use rustc_hash::FxHashSet;

use super::computed::Computed;
use super::state::Start;
use crate::checker::{Checker, Lowered, Reported};
use crate::names::{Column, Symbol};
use crate::spelling::is_heading;

/// The members that a roster's columns belong to.
pub(crate) struct Owners<'a> {
    pub domain: DomainId,
    /// How many cells at the start of a row say whose it is.
    pub keys: usize,
    /// A header cell that is not a column.
    pub reserved: Option<&'static str>,
    /// The rows for each member.
    pub rows: Vec<Vec<&'a RosterRow>>,
}

impl<'a> Owners<'a> {
    /// Members that are declared by one row each.
    pub(crate) fn named(domain: DomainId, roster: &'a Roster) -> Self {
        let is_named = |row: &&RosterRow| matches!(row.cells.first(), Some(RosterCell::Name(_)));
        let rows = roster.rows.iter().filter(is_named).map(|row| vec![row]).collect();
        Owners { domain, keys: 1, reserved: None, rows }
    }
}

/// Whether a column has no type, and nothing but words in quotes.
fn is_text(column: &ast::Column, roster: &Roster, at: usize) -> bool {
    let cells = roster.rows.iter().filter_map(|row| row.cells.get(at));
    let mut filled = cells.filter(|it| !matches!(it, RosterCell::Blank(_))).peekable();
    column.ty.is_none()
        && column.default.is_none()
        && column.seen_by.is_none()
        && filled.peek().is_some()
        && filled.all(|it| matches!(it, RosterCell::Words(..) | RosterCell::Broken(_)))
}

impl<'a> Checker<'a> {
    /// The members that the first cells of a roster's rows name.
    pub(crate) fn roster_members(&mut self, roster: &Roster) -> Vec<Member> {
        self.names.incomplete |= roster.broken;
        let mut named = Vec::new();
        for row in &roster.rows {
            match row.cells.first() {
                Some(RosterCell::Name(name)) => named.push((name, row.doc.as_str(), row.span)),
                Some(RosterCell::Blank(span)) => {
                    let help = "write its name in the first cell";
                    self.error(Code::BlankCell, *span, "this row has no name", help);
                }
                _ => self.names.incomplete = true,
            }
        }
        self.members_of(named.into_iter())
    }

    pub(super) fn declare_columns(
        &mut self,
        name: &Name,
        roster: &'a Roster,
        reserved: Option<&'static str>,
    ) -> Vec<Start<'a>> {
        let Some(&Symbol::Domain(domain)) = self.names.symbol(&name.text) else {
            return Vec::new();
        };
        self.declare_columns_of(&Owners { reserved, ..Owners::named(domain, roster) }, roster)
    }

    /// Declares a column for each column line, and for each header cell after the keys.
    pub(crate) fn declare_columns_of(
        &mut self,
        owners: &Owners<'a>,
        roster: &'a Roster,
    ) -> Vec<Start<'a>> {
        let header = roster.header.iter().enumerate().skip(owners.keys);
        let header =
            header.filter(|(_, cell)| !owners.reserved.is_some_and(|it| is_heading(cell, it)));
        let mut columns: Vec<_> = roster.columns.iter().map(|line| (line, None)).collect();
        let lines = roster.columns.iter().map(|line| line.name.name.text.as_str());
        for (at, cell) in header.clone().filter(|(_, cell)| cell.ty.is_none()) {
            if let Some(line) = meant(&cell.name.name.text, lines.clone()) {
                self.note_reference(&cell.name.name, roster.columns[line].name.name.span);
                columns[line].1.get_or_insert(at);
            }
        }
        let filled: Vec<_> = columns.iter().filter_map(|(_, position)| *position).collect();
        columns
            .extend(header.filter(|(at, _)| !filled.contains(at)).map(|(at, it)| (it, Some(at))));
        let _ = self.distinct(columns.iter().map(|(column, _)| &column.name.name));

        let mut starts = Vec::new();
        for (column, position) in columns {
            if column.params.is_some() {
                let cells = position.map(|at| self.cells_at(owners, at, &column.name.name));
                let meaning = self.add_computed(Computed { domain: owners.domain, column, cells });
                self.names.add_column(owners.domain, column.name.name.clone(), meaning);
                continue;
            }
            if position.is_some_and(|at| is_text(column, roster, at)) {
                self.names.add_column(owners.domain, column.name.name.clone(), Column::Text);
                continue;
            }
            let start = self.declare_column(owners, column, roster, position);
            let meaning = start.as_ref().map_or(Column::Broken, |start| Column::Var(start.var));
            self.names.add_column(owners.domain, column.name.name.clone(), meaning);
            starts.extend(start);
        }
        starts
    }

    fn declare_column(
        &mut self,
        owners: &Owners<'a>,
        column: &'a ast::Column,
        roster: &'a Roster,
        position: Option<usize>,
    ) -> Lowered<Start<'a>> {
        let name = &column.name.name;
        let Some(ty) = &column.ty else {
            if roster.broken {
                return Err(Reported);
            }
            let message = format!("the column `{}` does not say what it holds", name.text);
            let help = format!("give it a type, as in `{0}: 0..9` or `{0}: Flag`", name.text);
            let mistake = Diagnostic::error(Code::InvalidType, name.span, message).help(help);
            let typed = roster.columns.iter().filter(|line| line.ty.is_some());
            let lines = |_: &Self| typed.map(|line| line.name.name.text.clone()).collect();
            return Err(self.not_among(name, lines, mistake));
        };
        let declared = self.resolve_type(ty)?;
        let about = self.about(&column.name, &column.doc, column.span);
        let var =
            self.add_declared(about, VarRole::Column, vec![Type::Member(owners.domain)], declared)?;
        let cells = position.map(|at| self.cells_at(owners, at, name));
        self.note_seen_by(var, column.seen_by.as_ref());
        let card_column =
            self.decks.contains_key(&owners.domain).then_some((owners.domain, column));
        Ok(Start { var, default: column.default.as_ref(), cells, card_column })
    }

    /// Each member's cell in a column. Of several rows for one member, only one may fill it.
    fn cells_at(
        &mut self,
        owners: &Owners<'a>,
        at: usize,
        column: &Name,
    ) -> Vec<Option<&'a RosterCell>> {
        let mut doubled = FxHashSet::default();
        let mut cells = Vec::new();
        for (member, rows) in (0..).zip(&owners.rows) {
            let is_filled =
                |row: &&&RosterRow| matches!(row.cells.get(at), Some(RosterCell::Value(..)));
            let mut filled = rows.iter().filter(is_filled);
            let row = filled.next().or(rows.first());
            cells.push(row.and_then(|row| row.cells.get(at)));
            if let Some((first, second)) = row.zip(filled.next())
                && doubled.insert(second.span)
            {
                let member = self.show(&Type::Member(owners.domain), member);
                let message = format!("two rows give the `{}` of `{member}`", column.text);
                let diagnostic = Diagnostic::error(Code::DoubledRow, second.span, message);
                self.report(
                    diagnostic.also(first.span, "the first").help("leave it out of one of them"),
                );
            }
        }
        cells
    }
}
