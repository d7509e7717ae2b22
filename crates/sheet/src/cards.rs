//! Poker-size cards, nine to a page, edge to edge so that one cut serves two.
//!
//! Three rows are 266.7 mm, which leaves Letter little more than a printer's margins. So the cut
//! marks are short, and each card also has a hairline round it.

use maud::{Markup, html};
use playsheet_ir::sheet::{Face, Sheet, Text};

use crate::lines::text;
use crate::measure::{POINT, clipped, mm, width, wrap};
use crate::suits::pip;

const CARD: (f64, f64) = (63.5, 88.9);
const ACROSS: usize = 3;
/// The room for text. `cards.css` gives a little more, and bold type is allowed for apart.
const ROOM: (f64, f64) = (53.0, 74.0);
const BOLD: f64 = 1.12;
const LEADING: f64 = 1.25;
/// The sizes of type to try, in points.
const SIZES: [f64; 9] = [11.0, 10.0, 9.0, 8.0, 7.5, 7.0, 6.5, 6.0, 5.5];
/// How far the cut marks reach, sideways and up and down.
const MARKS: (f64, f64) = (4.5, 1.8);

/// The cards of every deck, as one HTML file.
pub struct Cards {
    /// The file.
    pub html: String,
    /// How many cards there are, with their copies.
    pub count: usize,
    /// The names of those whose text was too long even for the smallest type, and was cut short.
    pub cut: Vec<String>,
}

/// Lays out the cards of a game.
pub fn cards(sheet: &Sheet, title: &str) -> Cards {
    let mut cut = Vec::new();
    let faces = sheet.faces.iter().map(|face| {
        let size = SIZES.into_iter().find(|&size| height(face, size) <= ROOM.1);
        if let Some(size) = size {
            return card(face, size, title);
        }
        cut.push(format!("{} {}", face.suit, face.name).trim().to_owned());
        card(&shortened(face), SIZES[SIZES.len() - 1], title)
    });
    let faces: Vec<_> = faces.collect();
    let copies = faces.iter().zip(&sheet.faces);
    let all: Vec<_> =
        copies.flat_map(|(card, face)| std::iter::repeat_n(card, face.copies as usize)).collect();
    let body = html! { @for page in all.chunks(ACROSS * ACROSS) {
        section { (marks(page.len())) div.cards { @for card in page { (card) } } }
    } };
    let styles = [include_str!("type.css"), include_str!("cards.css")];
    Cards {
        html: playsheet_report::document(&format!("{title}: cards"), &styles, &body),
        count: all.len(),
        cut,
    }
}

fn marks(cards: usize) -> Markup {
    let (columns, rows) = (cards.min(ACROSS), cards.div_ceil(ACROSS));
    let (right, bottom) = (MARKS.0 + CARD.0 * columns as f64, MARKS.1 + CARD.1 * rows as f64);
    let down = (0..=columns).map(|it| mm(MARKS.0 + CARD.0 * it as f64));
    let down = down.map(|x| format!("M{x} 0v{0}M{x} {1}v{0}", MARKS.1, mm(bottom)));
    let along = (0..=rows).map(|it| mm(MARKS.1 + CARD.1 * it as f64));
    let along = along.map(|y| format!("M0 {y}h{0}M{1} {y}h{0}", MARKS.0, mm(right)));
    html! { svg.marks viewBox="0 0 199.5 270.3" aria-hidden="true" { path d=(down.chain(along).collect::<String>()) {} } }
}

/// A rank is large. A name is as large as lets it stand on one line, within reason.
fn name_size(face: &Face) -> f64 {
    let name = format!("{} {} M", face.name, face.suit);
    (17.0 * ROOM.0 / (width(&name, 17.0) * BOLD)).clamp(9.0, 17.0).floor()
}

/// The height of some words in a block of their own.
fn block(words: &str, size: f64, weight: f64) -> f64 {
    wrap(words, size * weight, ROOM.0).len() as f64 * size * LEADING * POINT
}

/// The height of everything above the foot, with the text at a size. It follows `cards.css`.
fn height(face: &Face, size: f64) -> f64 {
    let small = size.min(7.5);
    let name = block(&format!("{} M {}", face.name, face.suit), name_size(face), BOLD);
    let figures = face
        .figures
        .iter()
        .map(|(name, value)| width(name, small) + width(value, size * 1.15 * BOLD) + 5.5);
    let (mut rows, mut used) = (0.0, f64::INFINITY);
    for figure in figures {
        used += figure;
        if used > ROOM.0 {
            (rows, used) = (rows + (figure / ROOM.0).ceil(), figure);
        }
    }
    let effects = face
        .effects
        .iter()
        .map(|(when, it)| 2.2 + block(when, small, BOLD) + block(&it.plain(), size, 1.0));
    name + block(&face.label, small, 1.0)
        + 2.0
        + rows * (size * 1.15 * LEADING * POINT + 2.0)
        + effects.sum::<f64>()
}

/// As much as fits in the smallest type, and a pointer to the rest.
fn shortened(face: &Face) -> Face {
    let size = SIZES[SIZES.len() - 1];
    let line = |words: &str| clipped(words, size * 1.7 * BOLD, ROOM.0);
    let (name, suit, label) = (line(&face.name), line(&face.suit), line(&face.label));
    let mut short = Face { name, suit, label, deck: face.deck.clone(), ..Face::default() };
    let figures = face.figures.iter().map(|(name, value)| format!("{name} {value}."));
    let effects = face.effects.iter().map(|(when, it)| {
        format!("{when}{}{}", if when.is_empty() { "" } else { ": " }, it.plain())
    });
    let lines = wrap(&figures.chain(effects).collect::<Vec<_>>().join(" "), size, ROOM.0);
    let room = ((ROOM.1 - height(&short, size) - 4.4) / (size * LEADING * POINT)) as usize;
    let kept = lines.into_iter().take(room.saturating_sub(3)).collect::<Vec<_>>().join(" ");
    let rest = Text { lead: "Continued on the play sheet.".into(), ..Text::default() };
    short.effects = vec![(String::new(), format!("{kept} …").into()), (String::new(), rest)];
    short
}

fn card(face: &Face, size: f64, title: &str) -> Markup {
    let sizes =
        format!("font-size:{size}pt;--small:{}pt;--name:{}pt", size.min(7.5), name_size(face));
    html! { div.card style=(sizes) {
        div.face {
            h2 { (face.name) @if !face.suit.is_empty() { " " (pip(&face.suit)) span.suit { (face.suit) } } }
            @if !face.label.is_empty() { p.label { (face.label) } }
            hr;
            @if !face.figures.is_empty() {
                div.figures { @for (name, value) in &face.figures { span { small { (name) } " " b { (value) } } } }
            }
            @for (when, effect) in &face.effects {
                div.effect { @if !when.is_empty() { h3 { (when) } } p { (text(effect)) } }
            }
        }
        footer { (clipped(&format!("{title} · {}", face.deck), 6.0, ROOM.0)) }
    } }
}
