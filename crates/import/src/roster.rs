//! Tables in which each row names a thing: a roster of pieces, or a deck of named cards.

use playsheet_source::counted;

use crate::column::{Field, prose};
use crate::draft::{Draft, Written};
use crate::grid::Cell;
use crate::layout::Layout;
use crate::names::{Names, labelled, proper};
use crate::value::{Dice, Value, are_sentences, figure, plain, whole};
use crate::{Outcome, Shape, keys};

const NAMES: [&str; 3] = ["name", "card", "title"];
const PIECES: [&str; 8] =
    ["unit", "units", "piece", "regiment", "ship", "model", "counter", "character"];
const COPIES: [&str; 5] = ["copies", "count", "qty", "quantity", "number"];
const EFFECTS: [&str; 3] = ["effect", "event", "text"];

/// The column that names the rows.
fn name_column(layout: &Layout<'_>) -> Option<usize> {
    let is_words = |at: usize| Value::of(&layout.body[0].cells[at].text) == Value::Words;
    let headed = |words: &[&str]| {
        (0..layout.header.len()).find(|&at| layout.header[at].is_among(words) && is_words(at))
    };
    let first = &layout.header[0];
    let compound = first.mentions(&["name"]) || first.is_among(&["event"]);
    headed(&NAMES).or_else(|| headed(&PIECES)).or((compound && is_words(0)).then_some(0))
}

/// What the headings say that the rows are, if they are things.
pub(crate) fn shape(layout: &Layout<'_>) -> Option<Shape> {
    let names = &layout.header[name_column(layout)?];
    let any = |words: &[&str]| layout.header.iter().any(|cell| cell.is_among(words));
    let is_rolled = keys::is_numeric(&layout.body[0].cells[0].text)
        && (Dice::named_in(&layout.header[0].text).is_some()
            || layout.header[0].mentions(&["roll", "die", "dice"]));
    let are_cards = names.mentions(&["card"])
        || any(&["card", "copies"])
        || (any(&EFFECTS) && !names.is_among(&PIECES));
    (!is_rolled).then_some(if are_cards { Shape::Cards } else { Shape::Pieces })
}

pub(crate) fn write(layout: &Layout<'_>, shape: Shape, name: &str, draft: &mut Draft) {
    layout.report_no_header(draft);
    let (name, key) = (proper(name), name_column(layout).unwrap_or(0));
    let is_deck = shape == Shape::Cards;
    let mut names = Names::default();
    let mut header = vec![(names.unique("name".into()), layout.header[key].place)];
    let mut columns = vec![members(&layout.column(key), draft)];
    let mut copies = layout.header.iter().position(|cell| is_deck && cell.is_among(&COPIES));
    copies.take_if(|at| *at == key);
    for at in (0..layout.header.len()).filter(|&at| at != key) {
        for mut field in Field::of(layout, at, &mut names, draft) {
            let is_effect = is_deck && field.heading.is_among(&EFFECTS);
            let (heading, cells) = if copies.take_if(|copies| *copies == at).is_some() {
                fill_blanks(&mut field, "1", draft);
                ("copies".to_owned(), field.cells.iter().map(|it| copies_in(it, draft)).collect())
            } else if is_effect || are_sentences(field.cells.iter().map(|it| it.text.as_str())) {
                // A card without an effect is a gap, where a piece without a remark is not.
                if !is_effect {
                    fill_blanks(&mut field, "-", draft);
                }
                (format!("{}()", field.name), field.cells.iter().map(prose).collect())
            } else {
                fill_blanks(&mut field, "-", draft);
                let column = field.typed(&name, false, draft);
                (format!("{}: {}", field.name, column.ty), column.cells)
            };
            header.push((heading, field.heading.place));
            columns.push(cells);
        }
    }
    draft.comments_above(layout.top());
    let (word, form, noun) =
        if is_deck { ("deck", "deck", "named card") } else { ("pieces", "roster", "piece") };
    draft.open(&format!("{word} {name}{}", layout.label()), layout.header[0].place);
    draft.row(&header, None);
    for at in 0..layout.body.len() {
        draft.row(&columns.iter().map(|column| column[at].clone()).collect::<Vec<_>>(), None);
    }
    draft.close();
    draft.made(shape, &name, format!("a {form} of {}", counted(layout.body.len(), noun)));
}

/// A name for each row. Two rows with the same words are still two things.
fn members(cells: &[&Cell], draft: &mut Draft) -> Vec<Written> {
    let mut names = Names::default();
    let member = |cell: &&Cell| {
        if cell.is_blank() {
            return (String::new(), cell.place);
        }
        let name = names.member(&cell.text);
        if name != proper(&cell.text) {
            let message = format!("an earlier row has the same name, so this one is `{name}`");
            draft.find(Outcome::Read, cell.place, message);
        }
        (labelled(&name, &cell.text), cell.place)
    };
    cells.iter().map(member).collect()
}

/// The number in a cell such as `3`, `x3` or `3 copies`. The language takes nothing else there.
fn copies_in(cell: &Cell, draft: &mut Draft) -> Written {
    if let Value::Number(number) = Value::of(&cell.text) {
        return (figure(number), cell.place);
    }
    let text = plain(&cell.text);
    let text = text.trim_matches(['x', '×', '(', ')', ' ']);
    let bare =
        ["copies", "copy", "cards", "card", "of"].iter().find_map(|it| text.strip_suffix(it));
    let count = whole(bare.unwrap_or(text).trim());
    match count {
        Some(count) => {
            let message = format!("`{}` is read as the number {count}", cell.text);
            draft.find(Outcome::Read, cell.place, message);
        }
        None => draft.set_aside(cell, "is not a number of copies, so the deck is given one"),
    }
    (count.unwrap_or(1).to_string(), cell.place)
}

/// In a roster the language reads a blank as a default, which the sheet never gave.
fn fill_blanks(field: &mut Field, text: &str, draft: &mut Draft) {
    for cell in field.cells.iter_mut().filter(|cell| cell.is_blank()) {
        let message = format!("`{}` is blank here, and is read as `{text}`", field.name);
        draft.find(Outcome::Read, cell.place, message);
        cell.text = text.into();
    }
}
