//! What the columns of a map say about its spaces and borders, as far as it is worth drawing.

use std::collections::BTreeMap;

use maud::{Markup, html};
use playsheet_ir::{DomainId, Type, Value, Var};

use crate::counters::Start;

/// How many tints, and styles of line, the style sheet has.
pub(crate) const STYLES: usize = 4;

/// The domain of a map's edges, and the two spaces of each.
pub(crate) type Edges = (DomainId, Vec<(usize, usize)>);

/// A value of a column that is worth a mark, with the members that have it.
pub(crate) struct Trait {
    pub words: String,
    pub column: usize,
    pub members: Vec<usize>,
}

/// What sets some members apart: each value but `none`, `no` and the one that most have.
pub(crate) fn traits(start: &Start<'_>, owner: DomainId) -> Vec<Trait> {
    let mut traits = Vec::new();
    for (column, (var, cells)) in start.columns(owner).into_iter().enumerate() {
        let mut holders: BTreeMap<&Value, Vec<usize>> = BTreeMap::new();
        cells.iter().enumerate().for_each(|(at, value)| holders.entry(value).or_default().push(at));
        for (value, members) in holders {
            let is_usual = match var.ty {
                Type::Flag => *value == Value::Scalar(0),
                Type::Optional(_) => *value == Value::None,
                _ => members.len() * 2 > cells.len(),
            };
            traits.extend((!is_usual).then(|| Trait {
                words: describe(start, var, value),
                column,
                members,
            }));
        }
    }
    traits
}

fn name(var: &Var) -> String {
    var.about.label.clone().unwrap_or_else(|| var.about.name.replace('_', " "))
}

fn describe(start: &Start<'_>, var: &Var, value: &Value) -> String {
    match *var.ty.required() {
        Type::Flag if *value != Value::Scalar(0) => name(var),
        Type::Member(kind) if kind != start.program.sides => start.words(&var.ty, value),
        _ => format!("{} {}", name(var), start.words(&var.ty, value)),
    }
}

/// What the spaces without a mark are.
pub(crate) fn usual(start: &Start<'_>, owner: DomainId) -> Vec<String> {
    let usual = |(var, cells): (&Var, Vec<Value>)| {
        let mut sorted: Vec<_> = cells.iter().collect();
        sorted.sort();
        let middle = *sorted.get(cells.len() / 2)?;
        let is_usual = cells.iter().filter(|it| *it == middle).count() * 2 > cells.len();
        let is_said = is_usual && !matches!(var.ty, Type::Flag | Type::Optional(_));
        is_said.then(|| format!("Unmarked {}: {}", name(var), start.words(&var.ty, middle)))
    };
    start.columns(owner).into_iter().filter_map(usual).collect()
}

/// The borders that share a value.
pub(crate) struct Border {
    words: String,
    /// Whether it runs from one space into the next, as a road does, and not between them.
    pub crosses: bool,
    /// Its classes in the style sheet.
    pub style: String,
    pub pairs: Vec<(usize, usize)>,
}

/// Whether a column of the edges is for something that runs across them, as a road does.
pub fn is_way(column: &Var) -> bool {
    let ways = ["road", "rail", "track", "trail", "path", "highway", "bridge"];
    ways.iter().any(|way| column.about.name.to_lowercase().contains(way))
}

pub(crate) fn borders(start: &Start<'_>, edges: Option<&Edges>) -> Vec<Border> {
    let Some((domain, ends)) = edges else { return Vec::new() };
    let columns = start.columns(*domain);
    let mut counts = [0; 2];
    let border = |it: Trait| {
        let (column, _) = columns[it.column];
        let crosses = is_way(column);
        let words = if it.words.contains(&name(column)) {
            it.words
        } else {
            format!("{}: {}", name(column), it.words)
        };
        let count = &mut counts[usize::from(crosses)];
        let style = format!("border {}{}", if crosses { "way" } else { "border" }, *count % STYLES);
        *count += 1;
        Border { words, crosses, style, pairs: it.members.iter().map(|&at| ends[at]).collect() }
    };
    traits(start, *domain).into_iter().map(border).collect()
}

pub(crate) fn legend(borders: &[Border]) -> Markup {
    html! { @for border in borders {
        span.entry { svg.swatch viewBox="0 0 8 2" { path class=(border.style) d="M1 1H7" {} } " " (border.words) }
    } }
}
