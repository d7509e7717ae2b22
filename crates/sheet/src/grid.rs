//! Maps of hexes and squares.
//!
//! A space says in words how it differs from most, and a border has a style of line for each value.

use std::collections::{BTreeMap, HashMap};

use maud::{Markup, html};
use playsheet_ir::{DomainId, Map, Type, Value, Var};

use crate::counters::{Start, stack};
use crate::measure::{POINT, clipped, mm};
use crate::page::PAGE;

/// Spaces are drawn at this size, and the whole is then scaled to fit.
const RADIUS: f64 = 8.6;
const SIDE: f64 = 15.0;
const TALLEST: f64 = 235.0;
const LABEL: f64 = 6.0;
/// How many tints, and styles of line, the style sheet has.
const STYLES: usize = 4;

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
fn usual(start: &Start<'_>, owner: DomainId) -> Vec<String> {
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

pub(crate) fn grid(
    start: &Start<'_>,
    domain: DomainId,
    map: &Map,
    edges: Option<&Edges>,
) -> Markup {
    let (is_hex, columns, rows) = match *map {
        Map::Hexes { columns, rows } => (true, columns as usize, rows as usize),
        Map::Squares { columns, rows, .. } => (false, columns as usize, rows as usize),
        Map::Areas(_) => return html! {},
    };
    let pitch = if is_hex { RADIUS * 3.0_f64.sqrt() } else { SIDE };
    let centre = |space: usize| {
        let (column, row) = ((space % columns) as f64, (space / columns) as f64);
        match is_hex {
            true => (RADIUS * (1.0 + 1.5 * column), pitch * (row + 0.5 + column % 2.0 / 2.0)),
            false => (SIDE * (column + 0.5), SIDE * (rows as f64 - row - 0.5)),
        }
    };
    let (wide, tall, outline) = if is_hex {
        let (half, rise) = (RADIUS / 2.0, mm(pitch / 2.0));
        let outline =
            format!("m-{RADIUS} 0l{half} -{rise}h{RADIUS}l{half} {rise}l-{half} {rise}h-{RADIUS}z");
        (RADIUS * (1.5 * columns as f64 + 0.5), pitch * (rows as f64 + 0.5), outline)
    } else {
        let outline = format!("m-{0} -{0}h{SIDE}v{SIDE}h-{SIDE}z", SIDE / 2.0);
        (SIDE * columns as f64, SIDE * rows as f64, outline)
    };
    let shown = (wide + 2.0) * (PAGE / (wide + 2.0)).min(TALLEST / (tall + 2.0)).min(1.0);

    let traits = traits(start, domain);
    let mut marks: HashMap<usize, Vec<(usize, &Trait)>> = HashMap::new();
    for (at, it) in traits.iter().enumerate() {
        it.members.iter().for_each(|&space| marks.entry(space).or_default().push((at, it)));
    }
    let marks = |space: usize| marks.get(&space).map_or(&[][..], Vec::as_slice);
    let tint = |space| match marks(space).first() {
        Some((at, it)) if it.column == 0 => format!("space tint{}", at % STYLES),
        _ => "space".into(),
    };
    let (stacks, members) = (start.stacks(domain), &start.program.domains[domain].members);
    let borders = borders(start, edges);
    html! {
        svg viewBox={ "-1 -1 " (mm(wide + 2.0)) " " (mm(tall + 2.0)) } style={ "max-width:" (mm(shown)) "mm" } role="img" aria-label="The map" {
            @for space in 0..members.len() {
                path class=(tint(space)) d=(format!("M{} {}{outline}", mm(centre(space).0), mm(centre(space).1))) {}
            }
            @for (style, border) in borders.iter().enumerate() { @for &(a, b) in &border.pairs {
                (border.draw(style, centre(a), centre(b), if is_hex { RADIUS } else { SIDE }))
            } }
            @for (space, member) in members.iter().enumerate() {
                @let ((x, y), marks) = (centre(space), marks(space));
                text.figure x=(mm(x)) y=(mm(y - 4.9)) font-size="2" { (member.about.name) }
                @for (line, (_, it)) in marks.iter().take(3).enumerate() {
                    text.place x=(mm(x)) y=(mm(y + [-2.5, 4.1, 6.3][line])) font-size=(mm(label_size(&it.words) * POINT)) {
                        (clipped(&it.words, label_size(&it.words), 13.5))
                    }
                }
                (stack(stacks.get(&space), x, y, 14.0))
            }
        }
        p.key {
            (start.key(Some(domain))) (legend(&borders))
            @for words in usual(start, domain) { span.entry { (words) } }
        }
        // A space has room for three marks, so a map with more columns lists them all.
        @if (0..members.len()).any(|space| marks(space).len() > 3) { @for it in &traits {
            p.note { (it.words) ": " (it.members.iter().map(|&it| members[it].about.name.as_str()).collect::<Vec<_>>().join(", ")) }
        } }
    }
}

fn label_size(words: &str) -> f64 {
    (LABEL * 13.0 / crate::measure::width(words, LABEL)).clamp(4.5, LABEL)
}

/// The borders that share a value.
pub(crate) struct Border {
    words: String,
    /// Whether it runs from one space into the next, as a road does, and not between them.
    crosses: bool,
    pub pairs: Vec<(usize, usize)>,
}

pub(crate) fn borders(start: &Start<'_>, edges: Option<&Edges>) -> Vec<Border> {
    let Some((domain, ends)) = edges else { return Vec::new() };
    let columns = start.columns(*domain);
    let border = |it: Trait| {
        let (column, _) = columns[it.column];
        let ways = ["road", "rail", "track", "trail", "path", "highway", "bridge"];
        let crosses = ways.iter().any(|way| column.about.name.to_lowercase().contains(way));
        let words = if it.words.contains(&name(column)) {
            it.words
        } else {
            format!("{}: {}", name(column), it.words)
        };
        Border { words, crosses, pairs: it.members.iter().map(|&at| ends[at]).collect() }
    };
    traits(start, *domain).into_iter().map(border).collect()
}

pub(crate) fn line_style(style: usize) -> String {
    format!("border border{}", style % STYLES)
}

impl Border {
    fn draw(&self, style: usize, a: (f64, f64), b: (f64, f64), length: f64) -> Markup {
        let ((x, y), (dx, dy)) = (((a.0 + b.0) / 2.0, (a.1 + b.1) / 2.0), (b.0 - a.0, b.1 - a.1));
        // Squares that meet at a corner have no side in common.
        let length = if dx.hypot(dy) > SIDE * 1.2 { length / 5.0 } else { length };
        let half = length / 2.0 / dx.hypot(dy);
        let (from, to) = if self.crosses {
            (a, b)
        } else {
            ((x - dy * half, y + dx * half), (x + dy * half, y - dx * half))
        };
        html! { path class=(line_style(style)) d=(format!("M{} {}L{} {}", mm(from.0), mm(from.1), mm(to.0), mm(to.1))) {} }
    }
}

pub(crate) fn legend(borders: &[Border]) -> Markup {
    html! { @for (style, border) in borders.iter().enumerate() {
        span.entry { svg.swatch viewBox="0 0 8 2" { path class=(line_style(style)) d="M1 1H7" {} } " " (border.words) }
    } }
}
