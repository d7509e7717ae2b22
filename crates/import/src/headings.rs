//! The words that head the columns of designers' lists.

use crate::grid::Cell;
use crate::value::bracketed;

pub(crate) const NAMES: &str = "name title nom nombre nome naam namn navn nazwa titel titre titulo título \
                     titolo название имя 名前 名称";
pub(crate) const CARDS: &str = "card cards deck carte cartes karte karten carta cartas";
pub(crate) const PIECES: &str = "unit units piece regiment ship model counter character";
pub(crate) const COPIES: &str = "copies count qty quantity qte duplication duplicates anzahl cantidad \
                      quantité quantidade quantità aantal antal количество 枚数 数量";
/// These may as well head a serial number, or something that a card has.
pub(crate) const NUMBERS: &str = "num number amount no nr nb n x # frequency freq print total repeat repeats repetition iterations \
     instances occurrences";
pub(crate) const EFFECTS: &str =
    "effect effects text description desc effet efecto effekt texte texto";
/// These head an effect only if sentences stand under them.
pub(crate) const RULES: &str = "event action ability abilities rule rules body power special";
pub(crate) const STORIES: [&str; 7] =
    ["flavor", "flavour", "lore", "quote", "note", "notes", "comment"];
/// What is looked up, and not drawn.
pub(crate) const LOOKED_UP: &str =
    "condition situation terrain result range weapon type weather level";

/// The words of a heading in lower case, without those that say nothing: `CardName` is `name`.
pub(crate) fn gist(heading: &Cell) -> String {
    let text = bracketed(&heading.text).map_or(&*heading.text, |it| it.0).to_lowercase();
    let words = text.split(|it: char| !it.is_alphabetic() && it != '#');
    let words = words.map(|it| it.strip_prefix("card").filter(|it| it.len() > 1).unwrap_or(it));
    let is_filler =
        |it: &str| ["", "of", "in", "per", "the", "to"].contains(&it) || is_in(CARDS, it);
    words.filter(|it| !is_filler(it)).collect::<Vec<_>>().join(" ")
}

pub(crate) fn is_in(words: &str, word: &str) -> bool {
    words.split(' ').any(|it| it == word)
}

pub(crate) fn speaks_of_cards(text: &str) -> bool {
    let text = text.to_lowercase();
    text.split(|it: char| !it.is_alphabetic()).any(|it| is_in(CARDS, it))
        || text.ends_with("cards")
        || text.starts_with("cardid")
}

pub(crate) fn is_name_heading(cell: &Cell) -> bool {
    is_in(NAMES, &gist(cell)) || cell.is_among(&["card"])
}

pub(crate) fn is_copies_heading(cell: &Cell) -> bool {
    let gist = gist(cell);
    let words = || gist.split(' ');
    // `Goat count` is something that a card has, where `Starting quantity` is not.
    words().any(|it| is_in(COPIES, it))
        && words().all(|it| it != "count" || words().all(|it| it == "count" || is_in(NUMBERS, it)))
}

pub(crate) fn is_known_heading(cell: &Cell) -> bool {
    is_name_heading(cell)
        || is_copies_heading(cell)
        || is_in(EFFECTS, &gist(cell))
        || cell.is_among(&["cost", "type", "id"])
}
