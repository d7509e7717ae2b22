//! The spaces of a map: what they are called, and which lie side by side.

use playsheet_ir::{DomainId, DomainRole, Map, Member, Type};
use playsheet_runtime::support::Grid;
use playsheet_source::{Code, Span};
use playsheet_syntax::ast::{self, Decl, Roster, RosterCell, Shape};

use crate::body::Body;
use crate::checker::{Checker, Lowered, made_up};
use crate::declare::Owners;
use crate::spelling::is_heading;
use crate::types::MAX_MEMBERS;

/// The column in which each area lists its neighbours.
pub(crate) const LINKS: &str = "links";

/// A hex's number has two digits for its column and two for its row.
const LONGEST_SIDE: u64 = 99;

/// The neighbours of a space, in rising order.
pub(super) fn neighbours(map: &Map, space: usize) -> Vec<usize> {
    let grid = match *map {
        Map::Squares { columns, rows, diagonals } => Grid::squares(columns, rows, diagonals),
        Map::Hexes { columns, rows } => Grid::hexes(columns, rows),
        Map::Areas(ref links) => return links[space].iter().map(|&it| it as usize).collect(),
    };
    grid.adjacent(space).collect()
}

/// Column and row count from 0 here, and from 1 in the name.
fn hex_name(column: u64, row: u64) -> String {
    format!("{:02}{:02}", column + 1, row + 1)
}

/// As in a spreadsheet, the column after `Z` is `AA`.
fn square_name(column: u64, row: u64) -> String {
    let letters = (column / 26).checked_sub(1).into_iter().chain([column % 26]);
    let letters: String = letters.map(|letter| char::from(b'A' + letter as u8)).collect();
    format!("{letters}{}", row + 1)
}

impl Checker<'_> {
    pub(crate) fn declare_map(&mut self, decl: &Decl, map: &ast::Map) {
        let Ok((layout, members)) = self.lay_out(map) else {
            self.names.incomplete = true;
            return;
        };
        let about = self.about(&map.name, &decl.doc, decl.span);
        let Some(domain) = self.define_domain(about, DomainRole::Spaces(layout), members) else {
            return;
        };
        if let Shape::Areas = map.shape {
            let links = self.links(domain, &map.spaces);
            self.program.domains[domain].role = DomainRole::Spaces(Map::Areas(links));
        }
        if map.edges.is_some() {
            let _ = self.declare_edges(domain);
        }
    }

    /// Areas are linked later, once their names can be looked up.
    fn lay_out(&mut self, map: &ast::Map) -> Lowered<(Map, Vec<Member>)> {
        Ok(match map.shape {
            Shape::Squares { columns, rows, diagonals, span } => {
                let members = self.grid_members(columns, rows, span, square_name)?;
                (Map::Squares { columns: columns as u32, rows: rows as u32, diagonals }, members)
            }
            Shape::Hexes { columns, rows, span } => {
                let members = self.grid_members(columns, rows, span, hex_name)?;
                (Map::Hexes { columns: columns as u32, rows: rows as u32 }, members)
            }
            Shape::Areas => (Map::Areas(Vec::new()), self.roster_members(&map.spaces)),
        })
    }

    fn grid_members(
        &mut self,
        columns: u64,
        rows: u64,
        span: Span,
        name: fn(u64, u64) -> String,
    ) -> Lowered<Vec<Member>> {
        if columns.min(rows) == 0 {
            let help = "give it at least one column and one row";
            return Err(self.error(Code::EmptyDeclaration, span, "this map has no spaces", help));
        }
        self.within_limit(columns.max(rows), LONGEST_SIDE, "columns or rows", span)?;
        self.within_limit(columns * rows, MAX_MEMBERS, "spaces on a map", span)?;
        let about = |space| made_up(name(space % columns, space / columns), "", span);
        Ok((0..columns * rows).map(|space| Member { about: about(space), copies: 1 }).collect())
    }

    /// The neighbours of each area. A link need be written at only one of its ends.
    fn links(&mut self, domain: DomainId, roster: &Roster) -> Vec<Vec<u32>> {
        let mut links = vec![Vec::new(); self.program.domains[domain].members.len()];
        let column = roster.header.iter().skip(1).position(|it| is_heading(it, LINKS));
        let rows = Owners::named(domain, roster).rows;
        for (area, row) in (0..).zip(rows.into_iter().flatten()) {
            let cell = column.and_then(|at| row.cells.get(at + 1));
            for other in cell.map(|cell| self.linked(domain, area, cell)).unwrap_or_default() {
                links[area as usize].push(other);
                links[other as usize].push(area);
            }
        }
        for neighbours in &mut links {
            neighbours.sort_unstable();
            neighbours.dedup();
        }
        links
    }

    fn linked(&mut self, domain: DomainId, area: u32, cell: &RosterCell) -> Vec<u32> {
        let written = match cell {
            RosterCell::Value(ast::Expr { kind: ast::ExprKind::List(items), .. }, _) => items,
            RosterCell::Value(
                ast::Expr { kind: ast::ExprKind::Literal(ast::Literal::None), .. },
                _,
            ) => {
                return Vec::new();
            }
            RosterCell::Value(ast::Expr { span, .. }, _) | RosterCell::Words(_, span) => {
                let help = "write the names of its neighbours, with commas between them";
                self.error(Code::TypeMismatch, *span, "this is not a list of areas", help);
                return Vec::new();
            }
            _ => return Vec::new(),
        };
        let mut others = Vec::new();
        for link in written {
            let mut body = Body::fixed(self, "a link", link.span);
            match body.constant_scalar(link, &Type::Member(domain), "a link") {
                Ok(other) if other == i64::from(area) => {
                    let message = "an area cannot be linked to itself";
                    self.error(Code::NotNeighbours, link.span, message, "leave it out");
                }
                Ok(other) => others.push(other as u32),
                Err(_) => self.names.incomplete = true,
            }
        }
        others
    }
}
