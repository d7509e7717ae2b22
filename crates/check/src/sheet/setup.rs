//! What is laid out before play: the ground, the options, and what must be kept track of.

use playsheet_ir::sheet::{Content, Feature, Panel, Part, Table, Text};
use playsheet_ir::{DomainRole, Map, Value};
use playsheet_syntax::ast::{self, Decl, DeclKind};

use super::english::{capital, listed, paragraph, plural, words};
use super::outline::lines;
use super::panel;
use super::writer::{Writer, called};
use crate::maps::LINKS;
use crate::names::Symbol;
use crate::spelling::is_heading;

impl<'a> Writer<'_, 'a> {
    pub(super) fn set_up(&mut self, decls: &'a [Decl]) -> Vec<Panel> {
        let mut panels = Vec::new();
        for decl in decls {
            match &decl.kind {
                DeclKind::Field { width, depth } => {
                    let title =
                        format!("The field, {} by {}", self.value(width), self.value(depth));
                    let features = decls.iter().filter_map(|it| self.feature(it)).collect();
                    panels.push(panel(
                        Part::SetUp,
                        title,
                        Content::Field(features),
                        [paragraph(&decl.doc)],
                    ));
                }
                DeclKind::Map(map) => panels.extend(self.map(decl, map)),
                _ => {}
            }
        }
        let (mut steps, mut options, mut records) = (Vec::new(), Vec::new(), Vec::new());
        for decl in decls {
            match &decl.kind {
                DeclKind::Pieces { name, roster } => panels.push(self.roster(decl, name, roster)),
                DeclKind::Setup(block) => steps.extend(self.block(block)),
                DeclKind::Option(option) => {
                    let main =
                        capital(&option.label.clone().unwrap_or_else(|| words(&option.name.text)));
                    let name = Text { main, detail: paragraph(&decl.doc), ..Text::default() };
                    options.push(vec![name, self.setting(option).into()]);
                }
                _ => records.extend(self.record(decl)),
            }
        }
        if !steps.is_empty() {
            panels.push(panel(
                Part::SetUp,
                "Before the first turn",
                Content::Lines(lines(steps)),
                [],
            ));
        }
        let tables = [
            ("Keep track of", ["", "Holds", "Starts"].map(String::from).to_vec(), records),
            ("Options on this sheet", Vec::new(), options),
        ];
        for (title, head, rows) in tables.into_iter().filter(|it| !it.2.is_empty()) {
            let table = Table { head, rows, ..Table::default() };
            panels.push(panel(Part::SetUp, title, Content::Table(table), []));
        }
        panels
    }

    fn feature(&self, decl: &Decl) -> Option<Feature> {
        let (DeclKind::Place { name, .. } | DeclKind::Area { name, .. }) = &decl.kind else {
            return None;
        };
        let Symbol::Constant(value) = self.cx.names.symbol(&name.name.text)? else { return None };
        let corners = match value.as_literal()? {
            &Value::Point(x, y) => [(x, y); 2],
            Value::Record(_, corners) => match corners[..] {
                [Value::Point(x0, y0), Value::Point(x1, y1)] => [(x0, y0), (x1, y1)],
                _ => return None,
            },
            _ => return None,
        };
        Some(Feature { name: capital(&called(name)), corners })
    }

    /// The picture of a map. Areas have a table as well, since their links may cross in it.
    fn map(&mut self, decl: &Decl, map: &ast::Map) -> Vec<Panel> {
        let Some(domain) = self.domain_called(&map.name) else { return Vec::new() };
        let edges = self.cx.edges.get(&domain).map(|it| (it.domain, it.ends.clone()));
        let title = match &map.name.label {
            Some(label) => capital(label),
            None if map.name.name.text == "Space" => "The map".into(),
            None => format!("The {} map", called(&map.name)),
        };
        let mut panels =
            vec![panel(Part::SetUp, title, Content::Map(domain, edges), [paragraph(&decl.doc)])];
        if let DomainRole::Spaces(Map::Areas(links)) = self.cx.program.domains[domain].role.clone()
        {
            let (mut table, notes) = self.rows(&map.spaces);
            // A link is written at only one of its ends, and is looked up from either.
            if let Some(at) = map.spaces.header.iter().position(|it| is_heading(it, LINKS)) {
                let names: Vec<_> = table.rows.iter().map(|row| row[0].main.clone()).collect();
                for (row, links) in table.rows.iter_mut().zip(links) {
                    let links: Vec<_> =
                        links.iter().map(|&it| names[it as usize].as_str()).collect();
                    row[at] = links.join(", ").into();
                }
            }
            let title = capital(&plural(&words(&map.name.name.text)));
            panels.push(panel(Part::SetUp, title, Content::Table(table), notes));
        }
        panels
    }

    /// A row for a piece of state, a pile or the score.
    fn record(&mut self, decl: &Decl) -> Option<Vec<Text>> {
        let (name, indices, seen_by, holds, start) = match &decl.kind {
            DeclKind::State(state) => {
                let start = self.start(&state.ty, state.initial.as_ref());
                (
                    called(&state.name),
                    &state.indices[..],
                    state.seen_by.as_ref(),
                    self.type_words(&state.ty),
                    start,
                )
            }
            DeclKind::Score { ty, initial } => (
                "each side’s score".into(),
                &[][..],
                None,
                self.type_words(ty),
                self.start(ty, initial.as_ref()),
            ),
            DeclKind::Pile(pile) => {
                let holds = match pile.holds.as_ref().map(|it| self.value(it)) {
                    Some(most) if most == "1" => "one card".into(),
                    Some(most) => format!("up to {most} cards"),
                    None => "cards".to_owned(),
                };
                (
                    called(&pile.name),
                    &pile.indices[..],
                    pile.seen_by.as_ref(),
                    holds,
                    "empty".into(),
                )
            }
            _ => return None,
        };
        let owner = |ty: &ast::Type| {
            let ty = self.declared_type(ty);
            self.noun(ty.as_ref())
        };
        let owners = match listed(&indices.iter().map(owner).collect::<Vec<_>>(), "and") {
            none if none.is_empty() => none,
            owners => format!(", for each {owners}"),
        };
        let detail = [self.viewers(seen_by), paragraph(&decl.doc)];
        let detail = detail.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" ");
        Some(vec![
            Text { main: capital(&name) + &owners, detail, ..Text::default() },
            holds.into(),
            start.into(),
        ])
    }

    fn start(&mut self, ty: &ast::Type, initial: Option<&ast::Expr>) -> String {
        match (initial, self.cx.resolve_type(ty)) {
            (Some(initial), _) => self.value(initial),
            (None, Ok(declared)) => self.default_start(&declared.ty).into(),
            (None, Err(_)) => String::new(),
        }
    }
}
