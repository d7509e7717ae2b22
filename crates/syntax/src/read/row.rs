//! Rows as cells that have yet to be read, which all the kinds of table share.

use playsheet_grammar::Rule;
use playsheet_source::{Code, Diagnostic, Span, counted};

use super::{Reader, broken};
use crate::ast::Expr;
use crate::explain::Context;
use crate::tree::{Node, Tree};

pub(super) struct Row<'t> {
    /// At least one.
    pub(super) cells: Vec<Node<'t>>,
    /// The bar that ends the row, which may instead open a cell that was left blank.
    pub(super) last_bar: Option<Span>,
    pub(super) span: Span,
}

impl Row<'_> {
    /// The cells past `width` that hold something.
    fn extra(&self, width: usize) -> impl Iterator<Item = Node<'_>> {
        self.cells.iter().copied().skip(width).filter(|&cell| !is_blank(cell))
    }

    /// Where to point for a cell that the row does not have.
    pub(super) fn end(&self) -> Span {
        self.last_bar.unwrap_or(self.span)
    }
}

pub(super) fn is_blank(cell: Node) -> bool {
    cell.text().is_empty()
}

/// Whether the first row of a body was passed over, so that the next must not be taken for a header.
pub(super) fn lost_header(body: Node) -> bool {
    let is_row = |line: &Node| match line.rule() {
        Rule::broken => line.text().contains('|'),
        rule => rule == Rule::row,
    };
    body.children().find(is_row).is_some_and(|first| first.rule() == Rule::broken)
}

/// Whether a cell belongs to the `|---|` under a Markdown header.
fn is_ruled(cell: Node) -> bool {
    let dashes = cell.text().trim_matches(':');
    cell.text().len() > 1 && !dashes.is_empty() && dashes.bytes().all(|byte| byte == b'-')
}

impl<'a> Reader<'a> {
    /// The rows of a body that holds nothing else, and whether one was dropped.
    pub(super) fn rows<'t>(&mut self, body: Node<'t>, owner: Span) -> (Vec<Row<'t>>, bool) {
        let (lines, broken) = self.sound_lines(body, owner, Context::Row);
        (lines.into_iter().filter_map(|line| self.row(line)).collect(), broken)
    }

    /// `None` for a row that is only a ruled line.
    pub(super) fn row<'t>(&mut self, node: Node<'t>) -> Option<Row<'t>> {
        let mut cells: Vec<Node> = node.all(Rule::cell).collect();
        let last = *cells.last()?;
        let span = Span { start: self.span(node).start, ..self.cell_span(last) };
        let closed = cells.len() > 1 && is_blank(last);
        cells.truncate(cells.len() - usize::from(closed));
        let mut subject = span;
        for part in node.children() {
            if part.rule() == Rule::cell {
                let is_last = part.padded().start >= cells[cells.len() - 1].padded().start;
                subject = if is_last { span } else { self.cell_span(part) };
            } else {
                self.note(part, subject);
            }
        }
        let last_bar = closed.then(|| self.cell_span(last));
        (!cells.iter().copied().all(is_ruled)).then_some(Row { cells, last_bar, span })
    }

    /// A cell's text; or, if it is blank, its opening bar and the space up to the next.
    pub(super) fn cell_span(&self, cell: Node) -> Span {
        if !is_blank(cell) {
            return self.span(cell);
        }
        let padded = cell.padded();
        let closed = self.scanned.text[padded.end..].starts_with('|');
        self.scanned.span(padded.start - 1..if closed { padded.end + 1 } else { padded.start })
    }

    /// Parses a cell, and reports it if it is not what `context` wants.
    pub(super) fn cell(&mut self, cell: Node, context: Context) -> Option<Tree<'a>> {
        if is_blank(cell) {
            let error = Diagnostic::error(Code::Syntax, self.cell_span(cell), "this cell is blank");
            self.errors.push(error.help(context.form()));
            return None;
        }
        self.decimal_cell(cell, context).or_else(|| self.parse(cell.range(), context))
    }

    /// A cell that holds one value.
    pub(super) fn value(&mut self, cell: Node, context: Context) -> Expr {
        let tree = self.cell(cell, context);
        tree.map_or(broken(self.cell_span(cell)), |tree| self.expr(tree.root()))
    }

    pub(super) fn fits(&self, cell: Node, context: Context) -> bool {
        Tree::parse(context.rule(), &self.scanned.text, cell.range()).is_ok()
    }

    /// Whether the rows can be read against the first of them. They cannot if it is that header, and
    /// not the rows, that is the wrong width. One that is not `sound` has been reported already.
    pub(super) fn header_fits(&mut self, rows: &[Row], sound: bool) -> bool {
        let [header, rest @ ..] = rows else { return true };
        let longer = rest.iter().filter(|row| row.extra(header.cells.len()).next().is_some());
        let (count, first) = (longer.clone().count(), longer.clone().next());
        let Some(row) = first.filter(|_| !sound || (count > 1 && 2 * count > rest.len())) else {
            return true;
        };
        if sound {
            let (has, needs) = (header.cells.len(), row.cells.len());
            let message = format!("the rows have {needs} cells, but the header has only {has}");
            let error = Diagnostic::error(Code::WrongCellCount, header.span, message);
            self.errors.push(error.help("give each column a heading, with `|` between them"));
        }
        false
    }

    /// Whether a row has at most `width` cells, blanks at its end aside. If not, it is reported.
    pub(super) fn check_width(&mut self, row: &Row, width: usize, form: &str) -> bool {
        let mut extra = row.extra(width);
        let Some(first) = extra.next() else { return true };
        let span = self.span(first).to(self.span(extra.last().unwrap_or(first)));
        self.wrong_width(row, span, width, form);
        false
    }

    pub(super) fn wrong_width(&mut self, row: &Row, span: Span, width: usize, form: &str) {
        let count = row.cells.len();
        let message = format!("this row has {}, but the table has {width}", counted(count, "cell"));
        let label = if count > width {
            "there is no column for this"
        } else {
            "a cell or a `|` is missing"
        };
        let error = Diagnostic::error(Code::WrongCellCount, span, message);
        self.errors.push(error.label(label).help(form));
    }
}
