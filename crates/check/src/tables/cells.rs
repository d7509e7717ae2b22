//! The results of a table: their types, declared or worked out, and the record that holds several.

use heck::ToUpperCamelCase;
use playsheet_ir::{Arm, Case, Expr, Field, Pattern, Record, RecordRole, StmtKind, Type};
use playsheet_source::{Code, Span};
use playsheet_syntax::ast::{self, Name, Results};

use super::kinds::built;
use crate::body::{Body, Deferred};
use crate::checker::{Checker, Lowered, all, made_up};
use crate::types::Declared;

/// One result of a table.
pub(super) struct Heading<'t> {
    name: &'t Name,
    pub declared: Option<Declared>,
}

/// One arm: its patterns, and each result with its cell.
pub(super) type Entry = (Vec<Pattern>, Vec<(Deferred, Span)>);

impl Checker<'_> {
    /// The results of a table. The type after its keys serves each that has none of its own.
    pub(super) fn headings<'t>(&mut self, table: &'t ast::Table) -> Lowered<Vec<Heading<'t>>> {
        let signature = &table.signature;
        let general = signature.result.as_ref().map(|ty| self.resolve_type(ty)).transpose()?;
        let named = match table.header.as_ref().map(|header| &header.results) {
            Some(Results::Named(named)) if !named.is_empty() => named,
            _ => return Ok(vec![Heading { name: &signature.name, declared: general }]),
        };
        self.distinct(named.iter().map(|(it, _)| &it.name))?;
        all(named.iter().map(|(ast::Labelled { name, .. }, written)| {
            let Some(written) = written else {
                return Ok(Heading { name, declared: general.clone() });
            };
            let own = self.resolve_type(written)?;
            if named.len() == 1 && general.as_ref().is_some_and(|it| it.ty != own.ty) {
                let (message, help) = ("the result has two types", "keep one of them");
                return Err(self.error(Code::SaidTwice, written.span, message, help));
            }
            Ok(Heading { name, declared: Some(own) })
        }))
    }

    /// The type of the only result, or a new record of several.
    pub(super) fn result_type(
        &mut self,
        table: &Name,
        headings: &[Heading<'_>],
        types: Vec<Type>,
    ) -> Type {
        if let [only] = types.as_slice() {
            return only.clone();
        }
        let doc = format!("The results in one row of `{}`.", table.text);
        let about = made_up(format!("{}Row", table.text.to_upper_camel_case()), doc, table.span);
        let field = |(Heading { name, .. }, ty): (&Heading<'_>, Type)| Field {
            about: made_up(&name.text, "", name.span),
            ty,
        };
        let case =
            Case { about: about.clone(), fields: headings.iter().zip(types).map(field).collect() };
        let record = Record { about, role: RecordRole::Fields, cases: vec![case] };
        Type::Record(self.program.records.push(record))
    }
}

impl Body<'_, '_> {
    /// Lowers a cell for each heading.
    pub(super) fn cells(
        &mut self,
        cells: &[ast::Cell],
        headings: &[Heading<'_>],
    ) -> Lowered<Vec<(Deferred, Span)>> {
        all(cells.iter().zip(headings).map(|(cell, heading)| {
            self.span = cell.span;
            let Some(written) = &cell.value else {
                let help =
                    "write its value, even if it is the one above; if there is none, write `-`";
                return Err(self.cx.error(
                    Code::BlankCell,
                    cell.span,
                    "this result is blank",
                    help,
                ));
            };
            let value = self.defer(|body| match &heading.declared {
                Some(declared) => {
                    body.value(written, declared, &format!("`{}`", heading.name.text))
                }
                None => body.expr(written, None),
            })?;
            Ok((value, written.span))
        }))
    }

    /// Settles the type of the table's result, and makes arms that return it.
    pub(super) fn returning(
        &mut self,
        table: &Name,
        headings: &[Heading<'_>],
        entries: Vec<Entry>,
    ) -> Lowered<(Type, Vec<Arm>)> {
        let types =
            all(headings.iter().enumerate().map(|(at, heading)| match &heading.declared {
                Some(declared) => Ok(declared.ty.clone()),
                None => {
                    self.unify(entries.iter().map(|(_, cells)| (&cells[at].0.value, cells[at].1)))
                }
            }))?;
        let ty = self.cx.result_type(table, headings, types.clone());
        let arms = all(entries.into_iter().map(|(patterns, cells)| {
            self.span = cells[0].1;
            let (block, lowered) = self.capture(|body| {
                let mut values: Vec<Expr> =
                    body.in_order(cells.into_iter().zip(&types), |body, ((cell, span), ty)| {
                        body.append(cell.before);
                        body.widen(cell.value, ty, span)
                    })?;
                let value =
                    if values.len() == 1 { values.remove(0) } else { built(0, values, &ty) };
                body.emit(StmtKind::Return(Some(value)));
                Ok(())
            });
            lowered.map(|()| Arm { patterns, body: block })
        }))?;
        Ok((ty, arms))
    }
}
