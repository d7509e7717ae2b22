//! The table of a roster: its rows are members, and its columns are variables.

use playsheet_ir::{DomainId, Member, Type, VarRole};
use playsheet_source::{Code, Diagnostic};
use playsheet_syntax::ast::{self, Name, Roster, RosterCell};

use super::state::Start;
use crate::checker::{Checker, Lowered, Reported};
use crate::names::{Column, Symbol};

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

    /// Declares a column for each column line, and for each header cell after the first.
    pub(super) fn declare_columns(&mut self, name: &Name, roster: &'a Roster) -> Vec<Start<'a>> {
        let Some(&Symbol::Domain(domain)) = self.names.symbol(&name.text) else {
            return Vec::new();
        };
        let header = roster.header.iter().enumerate().skip(1);
        let position = |line: &ast::Column| {
            let same = |cell: &ast::Column| {
                cell.ty.is_none() && cell.name.name.text == line.name.name.text
            };
            header.clone().find(|(_, cell)| same(cell)).map(|(position, _)| position)
        };
        let mut columns: Vec<_> =
            roster.columns.iter().map(|line| (line, position(line))).collect();
        let filled: Vec<_> = columns.iter().filter_map(|(_, position)| *position).collect();
        columns
            .extend(header.filter(|(at, _)| !filled.contains(at)).map(|(at, it)| (it, Some(at))));
        let _ = self.distinct(columns.iter().map(|(column, _)| &column.name.name));

        let mut starts = Vec::new();
        for (column, position) in columns {
            let start = self.declare_column(domain, column, roster, position);
            let meaning = start.as_ref().map_or(Column::Broken, |start| Column::Var(start.var));
            self.names.add_column(domain, column.name.name.clone(), meaning);
            starts.extend(start);
        }
        starts
    }

    fn declare_column(
        &mut self,
        domain: DomainId,
        column: &'a ast::Column,
        roster: &'a Roster,
        position: Option<usize>,
    ) -> Lowered<Start<'a>> {
        if column.params.is_some() || column.seen_by.is_some() {
            return Err(self.unsupported(column.span));
        }
        let name = &column.name.name;
        let Some(ty) = &column.ty else {
            if roster.broken {
                return Err(Reported);
            }
            let message = format!("the column `{}` does not say what it holds", name.text);
            let help = format!("give it a type, as in `{0}: 0..9` or `{0}: Flag`", name.text);
            return Err(
                self.report(Diagnostic::error(Code::InvalidType, name.span, message).help(help))
            );
        };
        let declared = self.resolve_type(ty)?;
        let about = self.about(&column.name, &column.doc, column.span);
        let var =
            self.add_declared(about, VarRole::Column, vec![Type::Member(domain)], declared)?;
        let named =
            roster.rows.iter().filter(|row| matches!(row.cells.first(), Some(RosterCell::Name(_))));
        let cells = position.map(|at| named.filter_map(|row| row.cells.get(at)).collect());
        Ok(Start { var, default: column.default.as_ref(), cells })
    }
}
