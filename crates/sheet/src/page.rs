//! The play sheet: panels in two columns, with the wide ones across both.

use maud::{Markup, html};
use playsheet_interp::Game;
use playsheet_ir::sheet::{Content, Panel, Part, Sheet};
use playsheet_ir::{DomainRole, Map};

use crate::counters::Start;
use crate::{areas, field, grid, lines, phases, suits, table};

/// The width of the type: A4 less its margins, which Letter also has room for.
pub(crate) const PAGE: f64 = 188.0;
pub(crate) const COLUMN: f64 = 91.0;
/// About how many rows of a table fill a column.
const ROWS: usize = 60;

/// The play sheet of a game that has not begun, as one HTML file.
pub fn sheet(sheet: &Sheet, game: Game<'_>) -> String {
    let start = Start::new(game);
    let title = &start.program.about.name;
    let heading = |panel: &Panel| match panel.part {
        Part::Turn | Part::Cards | Part::Charts => "",
        Part::SetUp => "Setting up",
        Part::Rules => "The rules in full",
        Part::Assumptions => "Assumptions",
    };
    let mut filled = 0;
    let divisions = sheet.panels.chunk_by(|a, b| heading(a) == heading(b)).map(|panels| {
        // What is used in play stays apart from the rest, unless that would waste most of a page.
        let size: usize = panels.iter().map(height).sum();
        let turns = filled > ROWS * 3 / 2 && panels[0].part == Part::SetUp;
        filled += size;
        html! { section.fresh[turns].assumptions[panels[0].part == Part::Assumptions] {
            @if !heading(&panels[0]).is_empty() { h2 { (heading(&panels[0])) } }
            @if panels[0].part == Part::Assumptions {
                p.note { "The writer of these rules supplied the following where the source is silent." }
            }
            (division(&start, panels))
        } }
    });
    let divisions: Vec<_> = divisions.collect();
    let body = html! {
        header { h1 { (title) } @if !sheet.subtitle.is_empty() { p { (sheet.subtitle) } } }
        @for division in divisions { (division) }
    };
    playsheet_report::document(title, &[include_str!("type.css"), include_str!("page.css")], &body)
}

fn division(start: &Start<'_>, panels: &[Panel]) -> Markup {
    // Each change of width leaves a ragged end, so the wide panels go together: after the others,
    // except that setting up begins with its map.
    let mut panels: Vec<_> = panels.iter().map(|it| (is_wide(it), it)).collect();
    panels.sort_by_key(|(is_wide, it)| *is_wide == (it.part != Part::SetUp));
    let mut before = 0;
    html! { @for run in panels.chunk_by(|a, b| a.0 == b.0) {
        @let (is_wide, first) = run[0];
        @let is_alone = run.len() == 1 && height(first) <= ROWS / 2 && first.part < Part::Rules;
        div.columns[!is_wide && !is_alone] { @for (_, it) in run {
            // Card tables that get a page to themselves may as well fill it.
            @let size = height(it);
            @let is_roomy = is_wide && matches!(it.content, Content::Suits(_)) && before > ROWS && (ROWS..ROWS * 3 / 2).contains(&size);
            ({ before += size; panel(start, it, is_roomy) })
        } }
    } }
}

fn is_wide(panel: &Panel) -> bool {
    match &panel.content {
        Content::Table(it) => !table::fits(it, COLUMN),
        Content::Suits(suits) => suits.len() > 1,
        Content::Field(_) | Content::Map(..) => true,
        Content::Lines(_) | Content::Sequence(_) | Content::Phases(_) => false,
    }
}

/// About how many rows of one column a panel takes the room of.
fn height(panel: &Panel) -> usize {
    let rows = match &panel.content {
        Content::Lines(it) | Content::Sequence(it) => lines::height(it),
        Content::Table(it) if is_wide(panel) => 2 * table::height(it, PAGE),
        Content::Table(it) => table::height(it, COLUMN),
        Content::Suits(suits) => {
            suits.iter().flat_map(|it| &it.rows).map(|it| 1 + it.1.plain().len() / 64).sum()
        }
        Content::Phases(it) => 4 * it.len(),
        Content::Field(_) | Content::Map(..) => ROWS,
    };
    rows + 2 + panel.notes.len()
}

fn panel(start: &Start<'_>, panel: &Panel, is_roomy: bool) -> Markup {
    let content = match &panel.content {
        Content::Lines(it) => lines::list(it),
        Content::Sequence(it) => html! { div.sequence { (lines::sequence(it, "", &mut 0)) } },
        Content::Table(it) => {
            table::table(it, &it.roster.map(|it| start.marks(it)).unwrap_or_default())
        }
        Content::Suits(it) => suits::suits(it),
        Content::Phases(it) => phases::diagram(it),
        Content::Field(features) => field::field(start, features),
        Content::Map(domain, edges) => match &start.program.domains[*domain].role {
            DomainRole::Spaces(Map::Areas(links)) => {
                areas::areas(start, *domain, links, edges.as_ref())
            }
            DomainRole::Spaces(map) => grid::grid(start, *domain, map, edges.as_ref()),
            _ => html! {},
        },
    };
    let most = match &panel.content {
        Content::Lines(_) => ROWS / 4,
        Content::Sequence(_) => ROWS * 3 / 4,
        Content::Suits(_) if is_roomy => ROWS * 2,
        Content::Suits(suits) if suits.len() > 1 => ROWS,
        Content::Field(_) => usize::MAX,
        // Each tile of a map keeps itself whole.
        Content::Map(..) => 0,
        _ if is_wide(panel) => ROWS * 3 / 4,
        _ => ROWS / 2,
    };
    html! { article.whole[height(panel) <= most].roomy[is_roomy].prose[panel.part >= Part::Rules] {
        @if !panel.title.is_empty() { h3 { (panel.title) } }
        (content)
        @for note in &panel.notes { p.note { (note) } }
    } }
}
