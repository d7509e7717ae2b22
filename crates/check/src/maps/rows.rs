//! Which spaces, or which edges, the rows of a map's tables are for.

use playsheet_ir::{DomainId, Range, Type};
use playsheet_source::{Code, Span, list};
use playsheet_syntax::ast::{Alternative, Key, Roster, RosterCell, RosterRow};

use super::layout::neighbours;
use crate::checker::{Checker, Lowered, Reported, all};
use crate::declare::Owners;
use crate::patterns::merged;
use crate::totals::Total;

impl Checker<'_> {
    pub(super) fn space_rows<'r>(&mut self, domain: DomainId, roster: &'r Roster) -> Owners<'r> {
        let mut rows = vec![Vec::new(); self.program.domains[domain].members.len()];
        for row in &roster.rows {
            for space in self.spaces_in(domain, row.cells.first()).unwrap_or_default() {
                rows[space].push(row);
            }
        }
        Owners { domain, keys: 1, reserved: None, rows }
    }

    pub(super) fn edge_rows<'r>(
        &mut self,
        spaces: DomainId,
        roster: &'r Roster,
    ) -> Lowered<Owners<'r>> {
        let domain = self.edges.get(&spaces).ok_or(Reported)?.domain;
        if let Some(column) = roster.header.iter().take(2).find(|column| column.ty.is_some()) {
            let message = "the first two cells of an edge's row are the spaces that it joins";
            self.error(Code::InvalidKey, column.span, message, "begin with `| from | to |`");
            self.names.incomplete = true;
            return Err(Reported);
        }
        let mut rows = vec![Vec::new(); self.program.domains[domain].members.len()];
        for row in &roster.rows {
            for edge in self.edges_in(spaces, row).unwrap_or_default() {
                rows[edge].push(row);
            }
        }
        Ok(Owners { domain, keys: 2, reserved: None, rows })
    }

    /// The edges from each space in a row's first cell to each in its second.
    fn edges_in(&mut self, spaces: DomainId, row: &RosterRow) -> Lowered<Vec<usize>> {
        let [from, to] = [0, 1].map(|at| self.spaces_in(spaces, row.cells.get(at)));
        let (from, to) = (from?, to?);
        let mut edges = Vec::new();
        for (a, b) in from.iter().flat_map(|&a| to.iter().map(move |&b| (a, b))) {
            let edge = self.edges[&spaces].between(a, b);
            edges.push(edge.ok_or_else(|| self.not_neighbours(spaces, a, b, row.span))?);
        }
        edges.sort_unstable();
        edges.dedup();
        Ok(edges)
    }

    pub(super) fn not_neighbours(
        &mut self,
        spaces: DomainId,
        a: usize,
        b: usize,
        span: Span,
    ) -> Reported {
        if self.names.incomplete {
            return Reported;
        }
        let ty = Type::Member(spaces);
        let name = |space: usize| format!("`{}`", self.show(&ty, space as i64));
        let around = self.map_of(&ty).map(|(_, map)| neighbours(map, a)).unwrap_or_default();
        let help = match around.as_slice() {
            [] => format!("give {} a neighbour first", name(a)),
            _ => format!("{} lies beside {}", name(a), list(around.into_iter().map(name), "and")),
        };
        let message =
            format!("no edge joins {} and {}, which are not neighbours", name(a), name(b));
        self.error(Code::NotNeighbours, span, message, help)
    }

    fn spaces_in(&mut self, domain: DomainId, cell: Option<&RosterCell>) -> Lowered<Vec<usize>> {
        let pattern = match cell {
            Some(RosterCell::Key(pattern)) => pattern,
            Some(RosterCell::Blank(span)) => {
                let help = "write a space, a list of them, or a range";
                return Err(self.error(Code::BlankCell, *span, "this cell names no space", help));
            }
            _ => return Err(Reported),
        };
        self.has_room()?;
        let ty = Type::Member(domain);
        let bounds = self.program.bounds(&ty).ok_or(Reported)?;
        let ranges = all(pattern.alternatives.iter().map(|alternative| match alternative {
            Alternative::Between(a, b) if self.grid_size(&ty).is_some() => {
                self.rectangle(&ty, a, b)
            }
            _ => {
                let mut space = |cx: &mut Self, key: &Key| cx.key_value(key, &ty, "a space");
                self.alternative(alternative, pattern.span, bounds, &mut space).map(|it| vec![it])
            }
        }))?;
        let ranges = merged(ranges.into_iter().flatten());
        self.tally(Total::Listed, ranges.iter().map(|it| it.count()).sum(), pattern.span)?;
        Ok(ranges.into_iter().flat_map(|range| range.min as usize..=range.max as usize).collect())
    }

    /// What a range means on a grid: the block that has two spaces at opposite corners.
    pub(crate) fn rectangle(&mut self, ty: &Type, a: &Key, b: &Key) -> Lowered<Vec<Range>> {
        let (columns, _) = self.grid_size(ty).ok_or(Reported)?;
        let [a, b] = [a, b].map(|key| self.key_value(key, ty, "a space"));
        let (a, b) = (a?, b?);
        let across = Range::only(a % columns).join(Range::only(b % columns));
        let starts = (a.min(b) / columns..=a.max(b) / columns).map(|row| row * columns);
        Ok(starts.map(|start| Range::new(start + across.min, start + across.max)).collect())
    }
}
