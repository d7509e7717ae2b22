//! A `table` becomes a function with one `Match`, which has an arm for each row, or for each cell
//! of a grid.
//!
//! A grid's rows and its columns are proved apart, so a missing column is one message.

use std::slice;

use playsheet_ir::{FunctionRole, LandmarkKind, Type};
use playsheet_source::{Code, Span, list, meant, same_letters};
use playsheet_syntax::ast::{self, Name, Results};

use super::MAX_CELLS;
use super::axis::{Axis, key_type};
use super::cells::{Entry, Heading};
use super::coverage::{Order, Subject};
use super::keys::{Key, Keyed};
use crate::body::Body;
use crate::checker::{Checker, Lowered, Reported, all};
use crate::landmarks::mark;
use crate::patterns::key_name;
use crate::routine::{Callable, Parameter};

const MAX_KEYS: u64 = 32;

/// The rows of a table, or the columns of a grid.
struct Lines<'k> {
    keyed: Vec<Keyed<'k>>,
    order: Lowered<Order>,
}

fn grid(table: &ast::Table) -> Option<(&Name, &[ast::Pattern])> {
    match &table.header.as_ref()?.results {
        Results::Grid(name, columns) => Some((name, columns)),
        Results::Named(_) => None,
    }
}

impl Checker<'_> {
    pub(crate) fn lower_table(
        &mut self,
        decl: &ast::Decl,
        table: &ast::Table,
    ) -> Lowered<Callable> {
        let headed = self.with_header(table);
        let table = headed.as_ref().unwrap_or(table);
        let ast::Signature { name, params, sentence, .. } = &table.signature;
        let about = self.about_routine(decl, &table.signature);
        let headings = self.headings(table);
        let mut body = Body::new(self, &name.text, name.span);
        body.in_table = true;
        let params = body.parameters_as(params, key_type)?;
        if let Some(sentence) = sentence {
            let _ = body.capture(|body| body.sentence(sentence));
        }
        let headings = headings?;
        let result = body.table_body(table, &params, &headings).or_else(|Reported| {
            // Calls can still be checked, if the types of the results are all declared.
            let declared = headings.iter().map(|it| Some(it.declared.as_ref()?.ty.clone()));
            let types = declared.collect::<Option<_>>().ok_or(Reported)?;
            Ok(body.cx.result_type(name, &headings, types))
        });
        let pure = !body.acted;
        let function = body.finish(about, FunctionRole::Table, result.clone().ok());
        Ok(Callable::new(function, params, result.map(Some), pure))
    }

    /// The table with its first row as a header, if that opens with the name of its only key in
    /// other capitals. The parser cannot tell, since that may also be a member such as `Hit`.
    fn with_header(&mut self, table: &ast::Table) -> Option<ast::Table> {
        let ([param], None, [first, rows @ ..]) =
            (table.signature.params.as_slice(), &table.header, table.rows.as_slice())
        else {
            return None;
        };
        let [ast::Alternative::One(key)] = first.keys.first()?.alternatives.as_slice() else {
            return None;
        };
        let key =
            Some(key_name(self, key)).filter(|it| same_letters(&it.text, &param.name.text))?;
        let ty = self.resolve_type(&param.ty).ok()?.ty;
        if self.member_meant(&key.text, ty.required()).is_some() {
            return None;
        }
        let header =
            ast::Header { keys: vec![key], results: Results::Named(Vec::new()), span: first.span };
        Some(ast::Table { header: Some(header), rows: rows.to_vec(), ..table.clone() })
    }

    /// The parameter that each key of the header names, the one across a grid last.
    fn key_positions(&mut self, table: &ast::Table, params: &[Parameter]) -> Lowered<Vec<usize>> {
        let name = &table.signature.name;
        if params.is_empty() {
            let help = format!("name one, as in `table {}(size: 1..6)`", name.text);
            return Err(self.error(Code::InvalidKey, name.span, "this table has no key", help));
        }
        self.within_limit(params.len() as u64, MAX_KEYS, "keys in a table", name.span)?;
        let Some(header) = &table.header else { return Ok((0..params.len()).collect()) };
        let written: Vec<_> = header.keys.iter().chain(grid(table).map(|(it, _)| it)).collect();
        let known: Vec<_> = params.iter().map(|param| param.name.text.clone()).collect();
        let keys = list(known.iter().map(|it| format!("`{it}`")), "and");
        let positions = all(written.iter().map(|key| {
            let position = meant(&key.text, known.iter().map(String::as_str));
            position.inspect(|&at| self.note_reference(key, params[at].name.span)).ok_or_else(
                || {
                    let help = format!("the first row is a header, which starts with {keys}");
                    self.unknown(&format!("key of `{}`", name.text), key, |_| known.clone(), help)
                },
            )
        }))?;
        let declared = written.iter().zip(&positions);
        let declared: Vec<_> =
            declared.map(|(key, &at)| Name { text: known[at].clone(), span: key.span }).collect();
        self.distinct(&declared)?;
        match (0..params.len()).find(|at| !positions.contains(at)) {
            None => Ok(positions),
            Some(at) => {
                let message = format!("the header has no column for `{}`", known[at]);
                let help = format!("start it with {keys}, and give each row a cell for each");
                Err(self.error(Code::WrongCellCount, header.span, message, help))
            }
        }
    }

    fn lines<'k>(
        &mut self,
        subject: Subject,
        axes: &[Axis],
        written: impl Iterator<Item = (&'k [ast::Pattern], Span)>,
    ) -> Lines<'k> {
        let mut keyed = self.read_keys(axes, written);
        Lines { order: self.prove(subject, axes, &mut keyed), keyed }
    }
}

impl Body<'_, '_> {
    /// Emits the `Match`, and gives the type of the result.
    fn table_body(
        &mut self,
        table: &ast::Table,
        params: &[Parameter],
        headings: &[Heading<'_>],
    ) -> Lowered<Type> {
        let name = &table.signature.name;
        if table.broken && table.rows.is_empty() {
            return Err(Reported);
        }
        let cells = table.rows.iter().map(|row| row.cells.len() as u64).sum();
        self.cx.within_limit(cells, MAX_CELLS, "cells in a table", name.span)?;
        let positions = self.cx.key_positions(table, params)?;
        let axes = all(positions.iter().map(|&at| {
            let Parameter { name, declared, .. } = &params[at];
            self.cx.axis(Some(&name.text), &declared.ty, name.span)
        }))?;
        let entries = self.entries(table, &axes, headings)?;
        let (ty, arms) = self.returning(name, headings, entries)?;
        let subjects = positions.iter().map(|&at| self.get(self.params[at].local)).collect();
        self.span = name.span;
        self.emit_match(&axes, subjects, arms);
        Ok(ty)
    }

    /// Lowers every cell, and gives those that can be selected in the order in which to try them.
    fn entries(
        &mut self,
        table: &ast::Table,
        axes: &[Axis],
        headings: &[Heading<'_>],
    ) -> Lowered<Vec<Entry>> {
        let (span, new_row) =
            (table.signature.name.span, table.rows.last().map(|it| (it.span, " ")));
        let subject = Subject { span, line: "row", broken: table.broken, new_row };
        let across = grid(table).map(|(_, columns)| columns);
        let (down, last) = axes.split_at(axes.len() - usize::from(across.is_some()));
        let rows =
            self.cx.lines(subject, down, table.rows.iter().map(|it| (&it.keys[..], it.span)));
        let columns = match across {
            Some(columns) => {
                let subject = Subject { line: "column", broken: false, new_row: None, ..subject };
                self.cx.lines(
                    subject,
                    last,
                    columns.iter().map(|it| (slice::from_ref(it), it.span)),
                )
            }
            // One column without keys holds all the results.
            None => Lines {
                keyed: vec![Keyed { keys: Ok(Vec::new()), span: subject.span }],
                order: Ok(vec![0]),
            },
        };
        let name = &table.signature.name;
        let whole = self.pass_new(LandmarkKind::Table, &name.text, [name.span; 2]);
        let mut lowered = all(table.rows.iter().zip(&rows.keyed).map(|(row, keyed)| {
            let down = self.cx.line_landmark(LandmarkKind::Row, &row.keys, row.span, whole);
            let cells = row.cells.chunks(headings.len()).zip(&columns.keyed);
            all(cells.enumerate().map(|(at, (cells, column))| {
                let over = across.and_then(|keys| {
                    self.cx.line_landmark(LandmarkKind::Column, &keys[at..=at], column.span, whole)
                });
                let lower = |body: &mut Self| {
                    let mut values = body.cells(cells, headings)?;
                    let marks = [down, over].into_iter().filter_map(|it| mark(it, row.span));
                    values[0].0.before.splice(..0, marks);
                    Ok(values)
                };
                let (Ok(left), Ok(top)) = (&keyed.keys, &column.keys) else {
                    let keys = row.keys.iter().chain(across.unwrap_or_default());
                    return Err(self.without_keys(keys, lower));
                };
                let keys: Vec<&Key<'_>> = left.iter().chain(top).collect();
                self.arms_for(axes, &keys, cells[0].span.to(cells[cells.len() - 1].span), lower)
            }))
        }))?;
        let (rows, columns) = (rows.order?, columns.order?);
        let order = rows.iter().flat_map(|&row| columns.iter().map(move |&column| (row, column)));
        Ok(order.flat_map(|(row, column)| std::mem::take(&mut lowered[row][column])).collect())
    }
}
