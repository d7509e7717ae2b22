//! The field and the maps.

use std::collections::BTreeMap;

use playsheet_interp::unit;
use playsheet_ir::sheet::{Content, Feature};
use playsheet_ir::{DomainId, DomainRole, Map, Type, Value};
use playsheet_session::caption;
use serde_json::{Value as Json, json};

use super::look::Look;
use super::pieces::Counter;
use super::spaces::{Token, usual};
use crate::input::measure;
use crate::rules::Home;

type Edges = (DomainId, Vec<(usize, usize)>);

impl Look<'_, '_> {
    pub(super) fn boards(&self) -> Vec<Json> {
        let board = |content: &Content| match content {
            Content::Field(features) => self.field(features),
            Content::Map(map, edges) => self.map(*map, edges.as_ref()),
            _ => None,
        };
        self.rules.contents().filter_map(board).collect()
    }

    fn field(&self, features: &[Feature]) -> Option<Json> {
        let point = |(x, y)| [x, y].map(|it| measure(self.program, it));
        let feature = |it: &Feature| json!({ "name": it.name, "corners": it.corners.map(point) });
        let (mut counters, notes) = self.counters(&Type::Point);
        counters.extend(self.markers(&Type::Point));
        Some(json!({
            "shape": "field",
            "size": point(self.program.field?),
            "unit": unit(self.program).symbol(),
            "features": features.iter().map(feature).collect::<Vec<_>>(),
            "counters": counters,
            "notes": notes,
        }))
    }

    fn map(&self, id: DomainId, edges: Option<&Edges>) -> Option<Json> {
        let DomainRole::Spaces(map) = &self.program.domains[id].role else { return None };
        let (mut spaces, mut links) = (self.spaces(id), Vec::new());
        let (shape, size) = match map {
            Map::Hexes { columns, rows } => ("hexes", [*columns, *rows].map(f64::from)),
            Map::Squares { columns, rows, .. } => ("squares", [*columns, *rows].map(f64::from)),
            Map::Areas(neighbours) => {
                let (places, (columns, rows)) = playsheet_sheet::lay_out(neighbours);
                spaces.iter_mut().zip(places).for_each(|(space, at)| space.at = Some(at));
                for (a, others) in (0..).zip(neighbours) {
                    links.extend(others.iter().filter(|&&b| a < b).map(|&b| (a, b)));
                }
                ("areas", [columns, rows])
            }
        };
        for Counter { at, side, name, .. } in self.markers(&Type::Member(id)) {
            spaces[at[0] as usize].tokens.push(Token { side, text: String::new(), title: name });
        }
        let (counters, notes) = self.counters(&Type::Member(id));
        Some(json!({
            "shape": shape,
            "size": size,
            "spaces": spaces,
            "links": links,
            "borders": edges.map(|edges| self.borders(edges)).unwrap_or_default(),
            "counters": counters,
            "notes": notes,
        }))
    }

    /// A marker wherever some state holds a place, or a set of them.
    fn markers(&self, place: &Type) -> Vec<Counter> {
        let vars =
            [Home::Sides, Home::Middle].into_iter().flat_map(|home| self.rules.vars_at(home));
        let holds_place = |ty: &Type| ty.required() == place || ty.element() == Some(place);
        let vars = vars.filter(|&&id| holds_place(&self.program.vars[id].ty));
        let mut markers = Vec::new();
        for cell in vars.flat_map(|&id| self.cells(id)) {
            let values = match cell.value() {
                Some(Value::Set(spaces)) => spaces.iter().map(|&it| Value::Scalar(it)).collect(),
                Some(Value::List(places)) => places.clone(),
                value => Vec::from_iter(value.cloned()),
            };
            let name = [caption(&cell.var.about), self.owners(&cell, &[self.side_type()])];
            markers.extend(values.iter().filter_map(|value| self.spot(value)).map(|at| Counter {
                name: name.join(" ").trim_end().into(),
                side: cell.index(&self.side_type()),
                at,
                landmark: true,
                ..Counter::default()
            }));
        }
        markers
    }

    /// The edges that share each value that is worth a line.
    fn borders(&self, (domain, ends): &Edges) -> Vec<Json> {
        let mut borders = Vec::new();
        for &id in self.rules.vars_at(Home::With(*domain)) {
            let (var, cells) = (&self.program.vars[id], self.cells(id));
            let usual = usual(&cells).filter(|_| !matches!(var.ty, Type::Flag | Type::Optional(_)));
            let mut values: BTreeMap<_, (String, Vec<_>)> = BTreeMap::new();
            for (cell, pair) in cells.iter().zip(ends) {
                let is_marked = !cell.is_blank() && usual != Some(&cell.sight);
                if let Some(value) = cell.value().filter(|_| is_marked) {
                    values
                        .entry(value)
                        .or_insert_with(|| (self.words(cell), Vec::new()))
                        .1
                        .push(pair);
                }
            }
            borders.extend(values.into_values().map(|(words, pairs)| {
                let name = caption(&var.about);
                let name = if var.ty == Type::Flag { name } else { format!("{name}: {words}") };
                json!({ "name": name, "crosses": playsheet_sheet::is_way(var), "pairs": pairs })
            }));
        }
        borders
    }
}
