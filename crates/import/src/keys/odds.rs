//! Keys that are odds, such as `3:1`.

use super::{AFTER, Axis, BEFORE, bare};
use crate::draft::Draft;
use crate::grid::Cell;
use crate::names::Members;
use crate::value::{measure, step_of};

/// The two sides of some odds. An end column may be open, as in `3-1+`, which odds are anyway.
pub(super) fn odds(text: &str) -> Option<(u16, u16)> {
    let text = bare(text).replace(" to ", "-");
    let mut before = BEFORE.iter().filter(|(.., strict)| !strict);
    let closed = before.find_map(|(it, ..)| text.strip_prefix(it));
    let mut after = AFTER.iter().map(|(it, _)| *it).chain(["or better", "or worse"]);
    let closed = closed.or_else(|| after.find_map(|it| text.strip_suffix(it)));
    let text = closed.unwrap_or(&text);
    let (attack, defence) = text.split_once([':', '-'])?;
    if let (Ok(attack), Ok(defence)) = (attack.trim().parse(), defence.trim().parse()) {
        return Some((attack, defence));
    }
    // The language writes `1:1.5` as `2:3`.
    let side =
        |it| measure(it).filter(|(it, unit)| *it > 0 && unit.is_empty() && text.contains(':'));
    let sides = [side(attack)?.0, side(defence)?.0];
    let [attack, defence] = sides.map(|it| u16::try_from(it / step_of(&sides)).ok());
    attack.zip(defence)
}

/// Declares the member for a key that is odds. Any decimals or open end stay in its label.
pub(super) fn odds_member(cell: &Cell, members: &mut Members) -> Option<String> {
    let (attack, defence) = odds(&cell.text)?;
    let says_more = cell.text.contains(|it: char| !it.is_ascii_digit() && !": -–".contains(it));
    Some(members.figure(&format!("{attack}:{defence}"), if says_more { &cell.text } else { "" }))
}

pub(super) fn as_odds(cells: &[&Cell], kind: &str, draft: &mut Draft) -> Option<Axis> {
    let all: Vec<_> = cells.iter().map(|it| odds(&it.text)).collect::<Option<_>>()?;
    let has_colon = cells.first()?.text.contains(':');
    let to_one = all.iter().filter(|&&(_, defence)| defence == 1).count() > 1;
    (has_colon || to_one).then(|| {
        let mut members = Members::default();
        let keys = cells.iter().filter_map(|it| odds_member(it, &mut members)).collect();
        draft.kind(kind, &members.declared, cells[0].place);
        Axis { ty: kind.to_owned(), keys, dice: None, are_odds: true, faces: None }
    })
}
