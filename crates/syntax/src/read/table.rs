//! Tables that are looked up.

use playsheet_grammar::Rule;
use playsheet_source::{Code, Diagnostic};

use super::lone_die::ResultCell;
use super::row::{Row, is_blank, lost_header};
use super::text::{normal, printed};
use super::{Reader, broken};
use crate::ast::{Cell, Header, Labelled, Results, Signature, Table, TableRow, Type};
use crate::explain::Context;
use crate::tree::Node;

const ROW_FORM: &str = "give each row one cell for each key and one for each result";

/// How the cells of each row are to be read.
struct Layout {
    header: Option<Header>,
    keys: usize,
    width: usize,
}

fn is_param(signature: &Signature, cell: Node) -> bool {
    let text = normal(cell.text());
    // A table with one key needs no header, so there `Rain` under the key `rain` is a row.
    let is_loose = signature.params.len() > 1;
    let mut names = signature.params.iter().map(|param| &param.name.text);
    names.any(|name| *name == text || (is_loose && name.to_lowercase() == text.to_lowercase()))
}

/// Which cell has the `\` of a grid.
fn corner(row: &Row) -> Option<usize> {
    row.cells.iter().position(|cell| cell.text().contains('\\') && !cell.text().contains('"'))
}

impl Reader<'_> {
    pub(super) fn table(&mut self, node: Node) -> Table {
        let signature = self.signature_in(node);
        let (written, dropped) = self.rows(node.last(), self.span(node));
        let layout =
            if lost_header(node.last()) { None } else { self.layout(&signature, &written) };
        // Without a layout a row's shape is a guess, and so would be any complaint about it.
        let Some(Layout { header, keys, width }) = layout else {
            return Table { signature, header: None, rows: Vec::new(), broken: true };
        };
        let body = &written[usize::from(header.is_some())..];
        let types = result_types(&signature, header.as_ref(), width - keys);
        self.result = Some(ResultCell::new(&signature));
        let rows: Vec<_> =
            body.iter().filter_map(|row| self.table_row(row, keys, &types)).collect();
        self.result = None;
        Table { signature, header, broken: dropped || rows.len() < body.len(), rows }
    }

    fn layout(&mut self, signature: &Signature, rows: &[Row]) -> Option<Layout> {
        let heading = rows.first().filter(|first| {
            corner(first).is_some()
                || signature.result.is_none()
                || is_param(signature, first.cells[0])
        });
        let Some(row) = heading else {
            if signature.params.len() > 1 && !rows.is_empty() {
                self.errors.push(missing_header(signature));
                return None;
            }
            return Some(Layout { header: None, keys: 1, width: 2 });
        };
        let keys = corner(row).map_or_else(|| key_count(signature, row), |at| at + 1);
        let reported = self.errors.len();
        let header = Some(self.header(row, keys)?);
        let fits = self.header_fits(rows, self.errors.len() == reported);
        fits.then_some(Layout { header, keys, width: row.cells.len().max(keys + 1) })
    }

    fn header(&mut self, row: &Row, keys: usize) -> Option<Header> {
        let (key_cells, rest) = row.cells.split_at(keys);
        let mut names = Vec::new();
        for &cell in key_cells {
            let tree = self.cell(cell, Context::KeyHeading)?;
            names.extend(tree.root().all(Rule::name).map(|name| self.name(name)));
        }
        let results = if names.len() > keys {
            Results::Grid(names.pop()?, self.patterns(rest))
        } else {
            let headings: Vec<_> = rest.iter().map(|&cell| self.heading(cell)).collect();
            Results::Named(headings.into_iter().collect::<Option<_>>()?)
        };
        Some(Header { keys: names, results, span: row.span })
    }

    fn heading(&mut self, cell: Node) -> Option<(Labelled, Option<Type>)> {
        let tree = self.cell(cell, Context::Heading)?;
        Some((self.labelled(tree.root()), self.type_in(tree.root())))
    }

    fn table_row(&mut self, row: &Row, keys: usize, types: &[Option<&Type>]) -> Option<TableRow> {
        let width = keys + types.len();
        if row.cells.len() + usize::from(row.last_bar.is_some()) < width {
            self.wrong_width(row, row.span, width, ROW_FORM);
            return None;
        }
        if !self.check_width(row, width, ROW_FORM) {
            return None;
        }
        let patterns = self.patterns(&row.cells[..keys]);
        let cells = (keys..).zip(types).map(|(index, &ty)| match row.cells.get(index) {
            Some(&cell) if !is_blank(cell) => self.result(cell, ty),
            Some(&cell) => Cell { value: None, printed: None, span: self.cell_span(cell) },
            None => Cell { value: None, printed: None, span: row.end() },
        });
        Some(TableRow { keys: patterns, cells: cells.collect(), span: row.span })
    }

    fn result(&mut self, cell: Node, ty: Option<&Type>) -> Cell {
        self.result.iter_mut().for_each(|result| result.enter(cell, ty));
        let (tree, span) = (self.cell(cell, Context::Result), self.cell_span(cell));
        let value = tree.as_ref().map_or(broken(span), |tree| self.expr(tree.root()));
        Cell { value: Some(value), printed: tree.as_ref().and_then(printed), span }
    }
}

/// The type of each of `count` results: that in its heading, or else the table's.
fn result_types<'t>(
    signature: &'t Signature,
    header: Option<&'t Header>,
    count: usize,
) -> Vec<Option<&'t Type>> {
    let own = |index: usize| match &header?.results {
        Results::Named(headings) => headings.get(index)?.1.as_ref(),
        Results::Grid(..) => None,
    };
    (0..count).map(|index| own(index).or(signature.result.as_ref())).collect()
}

/// How many of a header's cells are keys. A misspelt key still counts, unless it could be a result.
fn key_count(signature: &Signature, header: &Row) -> usize {
    let last = header.cells.len() - 1;
    let cells = header.cells.iter().enumerate().take(signature.params.len());
    let keys = cells.take_while(|&(index, &cell)| {
        if index == last { is_param(signature, cell) } else { !cell.text().contains(':') }
    });
    keys.count().max(1)
}

fn missing_header(signature: &Signature) -> Diagnostic {
    let keys: String = signature.params.iter().map(|key| format!("| {} ", key.name.text)).collect();
    let message = "a table with several keys needs a header";
    Diagnostic::error(Code::Syntax, signature.name.span, message)
        .help(format!("make its first row `{keys}| result`"))
}
