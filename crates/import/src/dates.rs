//! Undoes a spreadsheet's habit of turning `1-2` into a date, and `3:1` into a time.
//!
//! A date does not say whether its day or its month was typed first, nor whether `11-15` became a
//! day or November 2015. A range runs from low to high, and most often joins on to its neighbours,
//! which settles both. Odds such as `2-1` are the exception, and are told by the `1-1` before them.

use crate::Outcome;
use crate::draft::Draft;
use crate::grid::{Cell, Row};
use crate::value::plain;

/// How the months begin in English, and where they differ, in its neighbours.
const MONTHS: [&str; 12] = [
    "jan january janv ene gen",
    "feb february févr fév fev",
    "mar march mär mrz mars mrt",
    "apr april avr abr",
    "may mai mei mag maj",
    "jun june juin giu",
    "jul july juil lug",
    "aug august août ago",
    "sep sept september set",
    "oct october okt ott out",
    "nov november",
    "dec december dez déc dic",
];

type Pair = (u32, u32);

pub(crate) fn restore(rows: &mut [Row], draft: &mut Draft) {
    const DATED: [&str; 8] =
        ["date", "time", "updated", "modified", "created", "added", "edited", "released"];
    let mut are_dates = vec![false; rows.first().map_or(0, |row| row.cells.len())];
    for row in 0..rows.len() {
        let pairs: Vec<_> = rows[row].cells.iter().map(|cell| ends(&cell.text)).collect();
        let evens = pairs.iter().position(|&pair| pair == Some((1, 1)));
        let evens = evens.filter(|&at| rows[row].cells[at].text != "1");
        for (column, is_dated) in are_dates.iter_mut().enumerate() {
            let cell = &rows[row].cells[column];
            *is_dated |= row < 5 && cell.text.len() < 30 && cell.mentions(&DATED);
            if *is_dated {
                continue;
            }
            if let Some(odds) = time(&cell.text) {
                replace(&mut rows[row].cells[column], odds, "time", draft);
                continue;
            }
            if cell.text.starts_with('#')
                && cell.text.ends_with(['!', '?'])
                && !cell.text.contains(' ')
                || cell.text == "#N/A"
            {
                let message =
                    format!("`{}` is a spreadsheet's error, and is kept as words", cell.text);
                draft.find(Outcome::Read, cell.place, message);
            }
            let at = |row: usize, column: usize| ends(&rows.get(row)?.cells.get(column)?.text);
            let joins = |&(low, high): &Pair| {
                let before = [at(row.wrapping_sub(1), column), at(row, column.wrapping_sub(1))];
                let after = [at(row + 1, column), at(row, column + 1)];
                before.iter().flatten().filter(|it| it.1 + 1 == low).count()
                    + after.iter().flatten().filter(|it| it.0 == high + 1).count()
            };
            let Some((low, high)) = readings(&cell.text).into_iter().rev().max_by_key(joins) else {
                continue;
            };
            let text = match evens {
                Some(evens) if evens < column && evens > 0 => format!("{high}-{low}"),
                _ => format!("{low}-{high}"),
            };
            replace(&mut rows[row].cells[column], text, "date", draft);
        }
    }
}

fn replace(cell: &mut Cell, text: String, what: &str, draft: &mut Draft) {
    let message =
        format!("`{}` is read as `{text}`, which a spreadsheet mistakes for a {what}", cell.text);
    draft.find(Outcome::Read, cell.place, message);
    cell.text = text;
}

/// The ends of a neighbour that is a number, a range or a date.
fn ends(text: &str) -> Option<Pair> {
    readings(text).first().copied().or_else(|| {
        let text = plain(text.get(..text.len().min(12))?);
        let (low, high) = text.split_once('-').unwrap_or((&text, &text));
        let end = |end: &str| end.trim_matches([' ', '+']).parse::<u16>().ok().map(u32::from);
        Some((end(low)?, end(high)?))
    })
}

/// The ranges that could have become this date, the likeliest first.
fn readings(text: &str) -> Vec<Pair> {
    if text.len() > 30 {
        return Vec::new();
    }
    let text = text.to_lowercase();
    let midnight = ["t00:00:00", " 00:00:00", " 12:00:00 am", " 00:00", " 0:00"];
    let text = midnight.iter().find_map(|it| text.strip_suffix(it)).unwrap_or(&text);
    let parts: Vec<_> = text.split(['-', '/', '.', ' ', ',']).filter(|it| !it.is_empty()).collect();
    let name =
        |part: &str| (1..).zip(MONTHS).find(|(_, names)| names.split(' ').any(|it| it == part));
    let named = parts.iter().position(|part| name(part).is_some());
    let number =
        |part: &&str| part.parse::<u16>().ok().map(u32::from).or_else(|| Some(name(part)?.0));
    let numbers: Option<Vec<u32>> = parts.iter().map(number).collect();
    // `1/2/26` and `01.02.26` are dates, where `1.2.26` and `1-2-3` are more likely not.
    let is_padded = parts.iter().all(|part| part.len() == 2);
    let has_year = parts.last().is_some_and(|year| match year.len() {
        2 => named.is_some() || text.contains('/') || (is_padded && text.contains('.')),
        digits => digits == 4,
    });
    let (a, b, year) = match numbers.as_deref() {
        Some(&[a, b]) if named.is_some() && text.contains(['-', '.']) && a.max(b) < 100 => {
            return vec![(a.min(b), a.max(b))];
        }
        Some(&[year @ 1900..2100, a, b]) => (a, b, year),
        Some(&[a, b, year @ (0..100 | 1900..2100)]) if has_year => (a, b, year),
        _ => return Vec::new(),
    };
    let (low, high) = (a.min(b), a.max(b));
    if !(1..=12).contains(&low) || high > 31 {
        return Vec::new();
    }
    let by_year = (low == 1 && high < year % 100 && high <= 12).then_some((high, year % 100));
    std::iter::once((low, high)).chain(by_year).collect()
}

/// The odds that became a time such as `03:01`, `3:01:00 AM` or `01:01.5`.
fn time(text: &str) -> Option<String> {
    let text = text.trim_end_matches(" AM");
    let (hour, rest) = text.split_once(':')?;
    let (rest, tenths) = rest.split_at(rest.find(['.', ',']).unwrap_or(rest.len()));
    let minute = rest.strip_suffix(":00").unwrap_or(rest);
    let (hour, number): Pair = (hour.parse().ok()?, minute.parse().ok()?);
    let padded = minute.len() == 2 && (minute.starts_with('0') || minute != rest);
    let is_figure = tenths.len() <= 2 && tenths.bytes().skip(1).all(|it| it.is_ascii_digit());
    (padded && is_figure && hour > 0 && (1..=12).contains(&number))
        .then(|| format!("{hour}:{number}{tenths}"))
}
