//! Maps of hexes, squares or linked areas.
//!
//! The spaces of a map are a domain, and so are its edges if they have columns. Columns, state,
//! sets and the log then treat both as they treat any other members.

mod edges;
mod layout;
mod lines;
mod query;
mod reach;
mod rows;

use playsheet_ir::{DomainId, DomainRole, Map, Type};
use playsheet_syntax::ast::{self, Decl, DeclKind};

pub(crate) use edges::Edges;
pub(crate) use layout::LINKS;

use crate::checker::Checker;
use crate::declare::{Owners, Start};
use crate::names::Symbol;

impl<'a> Checker<'a> {
    /// Lets `Space` and `Edge` name the types of the only map, whatever it is called.
    pub(crate) fn name_only_map(&mut self, decls: &[Decl]) {
        let mut maps = decls.iter().filter_map(|decl| match &decl.kind {
            DeclKind::Map(map) => Some(map),
            _ => None,
        });
        let (Some(only), None) = (maps.next(), maps.next()) else { return };
        let spaces = self.spaces_of(only);
        self.names.supply("Space", spaces.map_or(Symbol::Broken, Symbol::Domain));
        if only.edges.is_some() {
            let edges = spaces.and_then(|spaces| self.edges.get(&spaces)).map(|it| it.domain);
            self.names.supply("Edge", edges.map_or(Symbol::Broken, Symbol::Domain));
        }
    }

    /// Declares the columns of a map's spaces, and those of its edges.
    pub(crate) fn declare_map_columns(&mut self, map: &'a ast::Map) -> Vec<Start<'a>> {
        let Some(domain) = self.spaces_of(map) else { return Vec::new() };
        let owners = match map.shape {
            ast::Shape::Areas => {
                Owners { reserved: Some(LINKS), ..Owners::named(domain, &map.spaces) }
            }
            _ => self.space_rows(domain, &map.spaces),
        };
        let mut starts = self.declare_columns_of(&owners, &map.spaces);
        if let Some(roster) = &map.edges
            && let Ok(owners) = self.edge_rows(domain, roster)
        {
            starts.extend(self.declare_columns_of(&owners, roster));
        }
        starts
    }

    fn spaces_of(&self, map: &ast::Map) -> Option<DomainId> {
        let &Symbol::Domain(domain) = self.names.symbol(&map.name.name.text)? else { return None };
        Some(domain)
    }

    /// The map that a type is a space of.
    pub(crate) fn map_of(&self, ty: &Type) -> Option<(DomainId, &Map)> {
        let &Type::Member(domain) = ty else { return None };
        let DomainRole::Spaces(map) = &self.program.domains[domain].role else { return None };
        Some((domain, map))
    }

    /// How many columns and rows there are, if a type is a hex or a square.
    pub(crate) fn grid_size(&self, ty: &Type) -> Option<(i64, i64)> {
        match *self.map_of(ty)?.1 {
            Map::Squares { columns, rows, .. } | Map::Hexes { columns, rows } => {
                Some((columns.into(), rows.into()))
            }
            Map::Areas(_) => None,
        }
    }
}
