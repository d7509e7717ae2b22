//! What every page shares: its frame, its styles and its mark.
//!
//! A page is one file that runs no script and fetches nothing, and says so to the browser. Markup
//! is built with `maud`, which escapes whatever is put into it; only the styles go in as they are.

use maud::{DOCTYPE, Markup, PreEscaped, html};

/// On the first line of every page, so that a later run knows that it may replace the file.
pub const MARK: &str = "Written by Playsheet, which may replace this file.";

const STYLE: &str = include_str!("page.css");
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

/// A whole page. `style` is CSS to add to the shared styles, and is never a writer's text.
pub(crate) fn page(title: &str, style: &'static str, body: &Markup) -> String {
    document(title, &[STYLE, style], body)
}

/// A whole page with only these styles, which are never a writer's text.
pub fn document(title: &str, styles: &[&'static str], body: &Markup) -> String {
    let page = html! {
        (DOCTYPE) (PreEscaped(format!("<!-- {MARK} -->\n")))
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (title) }
                style { @for style in styles { (PreEscaped(style)) } }
            }
            body { main { (body) } }
        }
    };
    playsheet_source::printable(&page.into_string()) + "\n"
}

/// A part of a page, under a heading and a sentence on how to read it.
pub(crate) fn section(heading: &str, guide: &str, body: &Markup) -> Markup {
    html! {
        section {
            h2 { (heading) }
            @if !guide.is_empty() { p.guide { (guide) } }
            (body)
        }
    }
}

/// A table whose first row holds the headings, and whose first column names the rows. It scrolls
/// if the screen is too narrow for it.
pub(crate) fn table(rows: &[Vec<String>]) -> Markup {
    html! {
        div.scrolls { table {
            @if let Some((headings, rows)) = rows.split_first() {
                thead { tr { @for heading in headings { th scope="col" { (heading) } } } }
                tbody { @for row in rows { tr {
                    @for (column, cell) in row.iter().enumerate() {
                        @if column == 0 { th scope="row" { (cell) } } @else { (figure(cell)) }
                    }
                } } }
            }
        } }
    }
}

/// What follows a figure in brackets is fainter, and may drop to a line of its own.
fn figure(cell: &str) -> Markup {
    let (figure, aside) = cell.split_at(cell.find(" (").unwrap_or(cell.len()));
    html! { td { (figure) @if !aside.is_empty() { small.faint { (aside) } } } }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        let text = "</title><script>\u{202e}";
        let body = section(text, text, &table(&[vec![text.into()], vec![text.into()]]));
        let page = page(text, "", &body);
        assert!(!page.contains("<script") && !page.contains('\u{202e}'));
        assert_eq!(page.matches("&lt;script&gt;").count(), 5);
        assert!(page.lines().next().unwrap().contains(MARK));
    }
}
