//! Card tables: what each rank of each suit does, in one phase or in several.
//!
//! These are often cut from a scanned page, with scraps of pictures in the margin, so a row is found
//! by its rank and not by its place. `entries` finds the rows, `suits` and `ranks` work out the
//! deck that they share, and this file writes it.

mod entries;
mod phrases;
mod ranks;
mod suits;

use std::collections::HashMap;

use playsheet_source::{Refusal, counted};

use self::entries::{Columns, Entry};
use crate::column::prose;
use crate::draft::Draft;
use crate::grid::{Cell, Origin, Row};
use crate::names::{Members, labelled, proper, quoted};
use crate::value::bracketed;
use crate::{Place, Request, Shape, layout};

/// Writes the deck and its tables, or gives `false` if the sheet is no card table. If the writer has
/// `said` that they are cards, a column of ranks is enough, unless it is a list of named ones.
pub(crate) fn write(
    rows: &[Row],
    name: &str,
    said: bool,
    request: &Request<'_>,
    draft: &mut Draft,
) -> Result<bool, Refusal> {
    let sections: Vec<_> = rows
        .chunk_by(|_, next| phase_title(next).is_none())
        .map(|rows| (rows, Columns::find(rows)))
        .collect();
    let is_for_ranks = request.phase.or(request.deck).is_some();
    if !sections.iter().filter_map(|(_, columns)| columns.as_ref()).any(|it| {
        is_for_ranks || ((it.are_plainly_cards || (said && it.could_be_cards)) && !it.is_list)
    }) {
        return Ok(false);
    }
    let title = layout::title(rows).filter(|_| phase_title(&rows[0]).is_none());
    let mut entries = Vec::new();
    for (index, (rows, columns)) in sections.iter().enumerate() {
        let phase = phase_title(&rows[0]);
        if phase.is_some() {
            rows[0].filled_cells().for_each(|cell| draft.keep(cell));
        }
        let rows = &rows[usize::from(phase.is_some() || (index == 0 && title.is_some()))..];
        match columns {
            Some(columns) => {
                entries.extend(columns.entries(rows, &phase.unwrap_or_default(), draft))
            }
            None => {
                rows.iter().for_each(|row| draft.set_row_aside(row, "is not a row of the table"))
            }
        }
    }
    let Some(place) = entries.first().map(|entry| entry.rank.place) else {
        return Err(Refusal::new("no row has both a rank and an effect", "try `--as table`"));
    };
    let suits = suits::settle(&mut entries, draft);
    let ranks = ranks::settle(&mut entries, suits.len(), draft);
    let phases = by_phase(entries, request.phase)?;

    let label = title.map(|title| format!(" {}", quoted(&title.text))).unwrap_or_default();
    let deck = |draft: &mut Draft| {
        draft.open(&format!("deck {name}{label}"), place);
        if !suits.is_empty() {
            draft.line(&format!("suits {}", suits.join(", ")));
        }
        draft.line(&format!("ranks {}", ranks.declared()));
        draft.close();
    };
    if request.deck.is_some() {
        draft.scaffold(deck);
        title.into_iter().for_each(|title| draft.keep(title));
    } else {
        deck(draft);
    }
    for (phase, entries) in &phases {
        let place = entries[0].rank.place;
        draft.comments_above(place.row);
        phase.iter().for_each(|phase| draft.open(&format!("phase {phase}"), place));
        draft.open(&format!("cards {name}"), place);
        table(entries, &ranks, draft);
        (0..=usize::from(phase.is_some())).for_each(|_| draft.close());
    }
    let cards = counted(suits.len().max(1) * ranks.len(), "card");
    let within =
        if phases.len() > 1 { format!(" in {} phases", phases.len()) } else { String::new() };
    draft.made(Shape::Cards, name, format!("a card table for a deck of {cards}{within}"));
    Ok(true)
}

/// The name in a title such as `Phase 2: "Pursuit" (the attacker's cards)`.
fn phase_title(row: &Row) -> Option<String> {
    let text = &row.filled_cells().next().filter(|_| row.filled() == 1)?.text;
    let text = bracketed(text).map_or(text.as_str(), |(before, _)| before);
    let rest = text.get(5..).filter(|_| text[..5].eq_ignore_ascii_case("phase"))?.trim_start();
    let after = rest.trim_start_matches(|it: char| it.is_ascii_digit()).trim_start();
    let name = after.strip_prefix([':', '-', '–', '—', '.']).or(after.is_empty().then_some(""))?;
    let name = name.trim_matches([' ', '"', '“', '”']);
    Some(if name.is_empty() { text } else { name }.to_owned())
}

/// A phase as it is declared, if there is one, and its rows.
type Phase = (Option<String>, Vec<Entry>);

/// A sheet with one phase needs none in the rules, unless the writer names it.
fn by_phase(entries: Vec<Entry>, named: Option<&str>) -> Result<Vec<Phase>, Refusal> {
    let mut members = Members::default();
    let (mut positions, mut groups) = (HashMap::new(), Vec::<Vec<Entry>>::new());
    for entry in entries {
        let name = members.name(if entry.phase.is_empty() { "Opening" } else { &entry.phase });
        let at = *positions.entry(name).or_insert(groups.len());
        groups.resize_with(groups.len().max(at + 1), Vec::new);
        groups[at].push(entry);
    }
    match (named, groups.len()) {
        (_, 1) => {
            let phase = named.map(|name| labelled(&proper(name), name));
            Ok(vec![(phase, groups.remove(0))])
        }
        (None, _) => Ok(members.declared.into_iter().map(Some).zip(groups).collect()),
        (Some(_), count) => Err(Refusal::new(
            format!("the sheet names {count} phases of its own"),
            "leave out `--phase`",
        )),
    }
}

fn table(entries: &[Entry], ranks: &ranks::Ranks, draft: &mut Draft) {
    let shares = |a: &Entry, b: &Entry| {
        b.effect.origin == Origin::Above
            && a.effect.text == b.effect.text
            && a.suits == b.suits
            && !a.ranks.is_empty()
            && !b.ranks.is_empty()
    };
    let mut above = None;
    for rows in entries.chunk_by(shares) {
        let Entry { suits, label, rank, effect, .. } = &rows[0];
        let place = |cell: &Cell| Place { row: rank.place.row, ..cell.place };
        let suit =
            if above.replace(suits) == Some(suits) { String::new() } else { suits.join(", ") };
        let mut cells = Vec::from_iter((!suits.is_empty()).then(|| (suit, place(label))));
        let spans = rows.iter().flat_map(|row| &row.ranks);
        cells.push((
            ranks::wildcard(&rank.text).map_or_else(|| ranks.key(spans), str::to_owned),
            rank.place,
        ));
        cells.push(prose(effect));
        draft.row(&cells, rows.iter().find_map(|row| row.assumed.as_deref()));
    }
}
