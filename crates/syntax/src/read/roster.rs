//! Pieces, decks and maps: the declarations whose header says how each cell is read.

use playsheet_grammar::Rule;
use playsheet_source::{Code, Diagnostic, Span};

use super::row::{Row, is_blank, lost_header};
use super::{Reader, text};
use crate::ast::{
    Block, Column, Deck, Effect, EffectKind, Expr, ExprKind, Labelled, Map, Name, Ranks, Reshuffle,
    Roster, RosterCell, RosterRow, Shape, Stmt, StmtKind,
};
use crate::explain::Context;
use crate::scan::{Kind, Token, is_operator};
use crate::tree::Node;

/// Short rows are filled out to the header's width, so that width must be bounded.
const MAX_COLUMNS: usize = 256;
const ROW_FORM: &str = "give each row one cell for each column of the header, or add the column";

/// What the first cells of a roster's rows hold.
#[derive(Clone, Copy)]
enum Leading {
    /// The name of what the row declares.
    Name,
    /// So many patterns, which pick out things that exist already.
    Keys(usize),
}

impl Reader<'_> {
    pub(super) fn pieces(&mut self, body: Node, owner: Span) -> Roster {
        self.roster(body, owner, Context::Roster, Leading::Name).0
    }

    pub(super) fn deck(&mut self, name: Labelled, body: Node, owner: Span) -> Deck {
        let (roster, lines) = self.roster(body, owner, Context::Deck, Leading::Name);
        let (suits, ranks) = (Vec::new(), Vec::new());
        let mut deck = Deck { name, suits, ranks, reshuffle: None, seen_by: None, roster };
        for line in lines {
            match line.rule() {
                Rule::suits => deck.suits.extend(self.all_labelled(line)),
                Rule::ranks => deck.ranks.extend(line.all(Rule::rank).map(|n| self.ranks(n))),
                Rule::reshuffle => {
                    let pile = line.find(Rule::name).map(|pile| self.name(pile));
                    let reshuffle = Reshuffle { pile, span: self.span(line) };
                    self.once(&mut deck.reshuffle, reshuffle, line, "reshuffle");
                }
                Rule::seen_by => {
                    let seen_by = self.seen_by(line);
                    self.once(&mut deck.seen_by, seen_by, line, "seen by");
                }
                _ => {}
            }
        }
        deck
    }

    fn ranks(&mut self, node: Node) -> Ranks {
        if !node.has(Rule::dash) {
            return Ranks::One(self.labelled(node));
        }
        let [first, last] = node.several(Rule::whole).map(|end| self.whole(end.text(), end));
        Ranks::Run { first, last, span: self.span(node) }
    }

    pub(super) fn map(&mut self, node: Node) -> Map {
        let unnamed = Name { text: "Space".to_owned(), span: self.span(node.first()) };
        let name = match node.find(Rule::labelled) {
            Some(name) => self.labelled(name),
            None => Labelled { name: unnamed, label: text::label(node) },
        };
        let shape = self.shape(node.get(Rule::shape));
        let leading = if matches!(shape, Shape::Areas) { Leading::Name } else { Leading::Keys(1) };
        let (spaces, lines) = node
            .find(Rule::map_body)
            .map(|body| self.roster(body, self.span(node), Context::Map, leading))
            .unwrap_or_default();
        let mut edges = None;
        for line in lines.into_iter().filter(|line| line.rule() == Rule::edges) {
            let (roster, _) =
                self.roster(line.last(), self.span(line), Context::Roster, Leading::Keys(2));
            self.once(&mut edges, roster, line, "edges");
        }
        Map { name, shape, spaces, edges }
    }

    fn shape(&mut self, node: Node) -> Shape {
        if node.has(Rule::AREAS) {
            return Shape::Areas;
        }
        let [columns, rows] = node.several(Rule::whole).map(|size| self.whole(size.text(), size));
        let span = self.span(node);
        if node.has(Rule::HEXES) {
            Shape::Hexes { columns, rows, span }
        } else {
            Shape::Squares { columns, rows, diagonals: node.has(Rule::DIAGONALS), span }
        }
    }

    /// Reads the columns and the rows of a body, and gives back all its lines that parsed.
    fn roster<'t>(
        &mut self,
        body: Node<'t>,
        owner: Span,
        context: Context,
        leading: Leading,
    ) -> (Roster, Vec<Node<'t>>) {
        let (lines, broken) = self.sound_lines(body, owner, context);
        let of = |rule| lines.iter().copied().filter(move |line| line.rule() == rule);
        let columns = of(Rule::column).map(|line| self.column(line, true)).collect();
        let written: Vec<Row> = of(Rule::row).filter_map(|line| self.row(line)).collect();
        let skipped = usize::from(!lost_header(body));
        let header = if skipped == 0 { None } else { self.roster_header(&written) };
        let is_sound = header.as_ref().is_some_and(|cells| cells.iter().all(Option::is_some));
        let fits = header.is_some();
        let mut header = header.unwrap_or_else(|| vec![None]);
        // The rows still declare their names, whatever became of the header.
        if let Some(key) = header.first_mut() {
            key.get_or_insert_with(|| key_column(owner));
        }
        let rows = written.iter().skip(skipped).map(|row| {
            let aligned = fits
                && self.check_width(row, header.len(), ROW_FORM)
                && self.check_bars(row, &header);
            self.roster_row(row, &header, leading, aligned)
        });
        let rows = rows.collect();
        let header = header.into_iter().flatten().collect();
        (Roster { columns, header, rows, broken: broken || !is_sound }, lines)
    }

    /// The columns that the first row names, each `None` if it did not parse; or `None` if the other
    /// rows cannot be read against it.
    fn roster_header(&mut self, rows: &[Row]) -> Option<Vec<Option<Column>>> {
        let cells = rows.first().map_or(&[][..], |heading| &heading.cells);
        if let Some(&extra) = cells.get(MAX_COLUMNS) {
            self.errors.push(too_wide(self.cell_span(extra)));
            return None;
        }
        let header: Vec<_> = cells.iter().map(|&cell| self.header_cell(cell)).collect();
        self.header_fits(rows, header.iter().all(Option::is_some)).then_some(header)
    }

    /// Reports a row that stops before a column which needs a value, and has two values in one cell.
    fn check_bars(&mut self, row: &Row, header: &[Option<Column>]) -> bool {
        let is_needed = |column: &Column| {
            column.default.is_none() && column.ty.as_ref().is_some_and(|ty| !ty.optional)
        };
        let is_value = |token: &Token| token.kind != Kind::Mark && !is_operator(token);
        let holds_two = |cell: &Node| match self.scanned.tokens(cell.range()) {
            [first, second, ..] if is_value(first) && !first.touches(second) => {
                second.is("(") || (is_value(second) && second.kind != Kind::String)
            }
            _ => false,
        };
        let stops_short = header.iter().skip(row.cells.len()).flatten().any(is_needed);
        let merged = row.cells.iter().copied().find(|cell| stops_short && holds_two(cell));
        merged
            .inspect(|&cell| self.wrong_width(row, self.span(cell), header.len(), ROW_FORM))
            .is_none()
    }

    fn header_cell(&mut self, cell: Node) -> Option<Column> {
        let tree = self.cell(cell, Context::Column)?;
        Some(self.column(tree.root(), false))
    }

    fn column(&mut self, node: Node, has_own_line: bool) -> Column {
        let span = self.span(node);
        Column {
            name: self.labelled(node),
            params: self.params_in(node),
            ty: self.type_in(node),
            default: self.expr_after(node, Rule::equals),
            seen_by: self.seen_by_in(node),
            doc: if has_own_line { self.doc(span) } else { String::new() },
            span,
        }
    }

    /// The cells under a column that did not parse are dropped with it.
    fn roster_row(
        &mut self,
        row: &Row,
        header: &[Option<Column>],
        leading: Leading,
        mut aligned: bool,
    ) -> RosterRow {
        let cells = header.iter().enumerate().filter_map(|(index, column)| {
            let column = column.as_ref()?;
            let cell = match (row.cells.get(index), leading) {
                _ if index > 0 && !aligned => RosterCell::Broken(row.span),
                (None, _) => RosterCell::Blank(row.end()),
                (Some(&cell), _) if is_blank(cell) => RosterCell::Blank(self.cell_span(cell)),
                (Some(&cell), Leading::Keys(keys)) if index < keys => {
                    RosterCell::Key(self.pattern(cell))
                }
                (Some(&cell), _) => self.roster_cell(cell, column, index == 0),
            };
            // A bad cell in a short row is likely two that lack the bar between them.
            aligned &= row.cells.len() >= header.len() || !matches!(cell, RosterCell::Broken(_));
            Some(cell)
        });
        RosterRow { cells: cells.collect(), doc: self.doc(row.span), span: row.span }
    }

    fn roster_cell(&mut self, cell: Node, column: &Column, is_name: bool) -> RosterCell {
        let context = match column {
            _ if is_name => Context::RowName,
            Column { params: Some(_), ty: None, .. } if cell.text() == "-" => {
                let span = self.span(cell);
                let body = Block { stmts: vec![Stmt { kind: StmtKind::Nothing, span }], span };
                let kind = EffectKind::Run { sentence: None, body };
                return RosterCell::Effect(Effect { kind, span });
            }
            Column { params: Some(_), ty: None, .. } => {
                return RosterCell::Effect(self.effect(cell));
            }
            _ if is_links(column) => Context::Links,
            _ => Context::Property,
        };
        let span = self.span(cell);
        let Some(tree) = self.cell(cell, context) else { return RosterCell::Broken(span) };
        let root = tree.root();
        match root.rule() {
            Rule::row_name => RosterCell::Name(self.labelled(root)),
            Rule::string => RosterCell::Words(text::string(root), span),
            Rule::expr if context == Context::Links && !cell.text().starts_with('[') => {
                let links = tree.roots().filter(|node| node.rule() == Rule::expr);
                let kind = ExprKind::List(links.map(|link| self.expr(link)).collect());
                RosterCell::Value(Expr { kind, span }, None)
            }
            _ => RosterCell::Value(self.expr(root), text::printed(&tree)),
        }
    }
}

fn key_column(span: Span) -> Column {
    let name = Labelled { name: Name { text: "name".to_owned(), span }, label: None };
    Column { name, params: None, ty: None, default: None, seen_by: None, doc: String::new(), span }
}

fn too_wide(span: Span) -> Diagnostic {
    let message = format!("this header is too wide: the limit is {MAX_COLUMNS} columns");
    Diagnostic::error(Code::Limit, span, message).help("move some of the columns into a `table`")
}

/// With other capitals and a type, `links` is the writer's own column.
fn is_links(column: &Column) -> bool {
    let name = &column.name.name.text;
    name == "links" || (column.ty.is_none() && name.eq_ignore_ascii_case("links"))
}
