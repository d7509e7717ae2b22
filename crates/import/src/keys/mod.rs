//! The keys along one side of a table, and their type.
//!
//! Keys are read as a whole column, because one alone is often ambiguous: `2-1` is odds beside
//! `1-1`, and `4,5` is two faces of a die beside `1,2`, but a number beside `4`.

mod dice;
mod odds;

use std::collections::{BTreeSet, HashSet};

use self::dice::{digit_faces, read_noughts};
use self::odds::{as_odds, odds, odds_member};

use crate::draft::Draft;
use crate::grid::Cell;
use crate::names::Members;
use crate::value::{
    Dice, ONE, Value, are_codes, bracketed, figure, measure, plain, range_of, step_of,
};
use crate::{Outcome, faces};

/// Words before the one end of a band: whether it goes upward, and whether the end is left out.
const BEFORE: [(&str, bool, bool); 16] = [
    (">=", true, false),
    ("≥", true, false),
    (">", true, true),
    ("over", true, true),
    ("more than", true, true),
    ("beyond", true, true),
    ("above", true, true),
    ("at least", true, false),
    ("<=", false, false),
    ("≤", false, false),
    ("up to", false, false),
    ("<", false, true),
    ("under", false, true),
    ("below", false, true),
    ("fewer than", false, true),
    ("less than", false, true),
];
/// The same after it.
const AFTER: [(&str, bool); 9] = [
    ("+", true),
    ("or more", true),
    ("or higher", true),
    ("or above", true),
    ("and up", true),
    ("-", false),
    ("or less", false),
    ("or lower", false),
    ("or below", false),
];

/// The keys of one column or of a header, as the language writes them.
pub(crate) struct Axis {
    pub(crate) ty: String,
    /// A blank stays blank.
    pub(crate) keys: Vec<String>,
    /// The dice that the heading names, if the keys are all within their reach.
    pub(crate) dice: Option<Dice>,
    pub(crate) are_odds: bool,
    /// Every number that can come up, if the keys are for dice that are read as digits.
    pub(crate) faces: Option<Vec<String>>,
}

impl Axis {
    fn new(ty: impl Into<String>, keys: Vec<String>) -> Self {
        Self { ty: ty.into(), keys, dice: None, are_odds: false, faces: None }
    }
}

/// The numbers or lengths between two ends, either of which may be open.
#[derive(Clone, Copy)]
struct Band {
    low: Option<i64>,
    high: Option<i64>,
    /// Whether its one end is left out, as in `over 8`.
    strict: bool,
    unit: &'static str,
}

impl Band {
    fn of(text: &str) -> Option<Self> {
        let text = text.trim();
        let open = |rest: &str, upward: bool, strict| {
            let (end, unit) = measure(rest)?;
            Some(Self { low: upward.then_some(end), high: (!upward).then_some(end), strict, unit })
        };
        let closed = |low: &str, high: &str| {
            let ((low, first), (high, unit)) = (measure(low)?, measure(high)?);
            let band = Self { low: Some(low), high: Some(high), strict: false, unit };
            (first.is_empty() || first == unit).then_some(band)
        };
        let between = |mark: &str| {
            text.match_indices(mark)
                .find_map(|(at, _)| closed(&text[..at], &text[at + mark.len()..]))
        };
        ["..", "to", "-"]
            .into_iter()
            .find_map(between)
            .or_else(|| closed(text, text))
            .or_else(|| {
                BEFORE.iter().find_map(|&(it, up, strict)| open(text.strip_prefix(it)?, up, strict))
            })
            .or_else(|| AFTER.iter().find_map(|&(it, up)| open(text.strip_suffix(it)?, up, false)))
    }

    fn ends(self) -> impl Iterator<Item = i64> {
        self.low.into_iter().chain(self.high)
    }

    /// With both ends included, and the lower first.
    fn closed(self, step: i64) -> Self {
        let step = if self.strict { step } else { 0 };
        let (low, high) = match (self.low, self.high) {
            (Some(a), Some(b)) => (Some(a.min(b)), Some(a.max(b))),
            (low, high) => (low.map(|it| it + step), high.map(|it| it - step)),
        };
        Self { low, high, strict: false, ..self }
    }

    fn written(self) -> String {
        let end = |end: Option<i64>| format!("{}{}", figure(end.unwrap_or(0)), self.unit);
        match (self.low, self.high) {
            (_, None) => format!("{}+", end(self.low)),
            (None, _) => format!("{} or less", end(self.high)),
            (low, high) if low == high => end(low),
            (low, high) => {
                format!("{}{}{}", end(low), if low < Some(0) { ".." } else { "-" }, end(high))
            }
        }
    }
}

/// A key without any remark in brackets.
fn bare(text: &str) -> String {
    const LONGEST: usize = 60;
    let text = bracketed(text).map_or(text, |(before, _)| before);
    let text = if text.len() > LONGEST { String::new() } else { plain(text) };
    // `3rd` and `3.` are 3.
    let is_number = |it: &&str| it.ends_with(|it: char| it.is_ascii_digit());
    let number =
        ["st", "nd", "rd", "th", "."].iter().find_map(|it| text.strip_suffix(it).filter(is_number));
    number.map_or(text.clone(), |it| {
        ["st-", "nd-", "rd-", "th-"].iter().fold(it.to_owned(), |it, end| it.replace(end, "-"))
    })
}

/// The bands of one key. A comma without a space parts them only if the column has `lists`.
fn bands(text: &str, lists: bool) -> Option<Vec<Band>> {
    let text = bare(text);
    let whole = Band::of(&text).filter(|_| !lists || !text.contains(',')).map(|band| vec![band]);
    whole.or_else(|| text.replace(" or ", ",").split(',').map(Band::of).collect())
}

/// Whether a heading says that its keys are rolled.
pub(crate) fn is_rolled(heading: &str) -> bool {
    let is_word = |it: &str| ["roll", "die", "dice"].contains(&it);
    Dice::named_in(heading).is_some()
        || plain(heading).split(|it: char| !it.is_alphabetic()).any(is_word)
}

/// The number that a key begins with.
pub(crate) fn start(text: &str) -> Option<i64> {
    bands(text, false)?.first()?.ends().next()
}

/// Whether a key is made of numbers, lengths or odds.
pub(crate) fn is_numeric(text: &str) -> bool {
    bands(text, false).is_some() || odds(text).is_some()
}

/// The keyword that a key such as `Other` stands for.
pub(crate) fn wildcard(cell: &Cell) -> Option<&'static str> {
    let rest = cell.is_among(&["else", "other", "otherwise"]).then_some("else");
    rest.or(cell.is_among(&["any"]).then_some("any"))
}

/// Reads some keys, and declares the kind that they need, if any.
pub(crate) fn axis(cells: &[&Cell], heading: &str, kind: &str, draft: &mut Draft) -> Axis {
    let proper: Vec<_> =
        cells.iter().copied().filter(|it| !it.is_blank() && wildcard(it).is_none()).collect();
    let texts = proper.iter().map(|it| it.text.as_str());
    let numeric = match are_codes(texts.clone()) && !is_rolled(heading) {
        true => Some(listed(texts.map(String::from).collect(), proper[0], kind, draft)),
        false => as_odds(&proper, kind, draft).or_else(|| as_bands(&proper, heading, kind, draft)),
    };
    if numeric.is_some() {
        for cell in &proper {
            if let Some((key, remark)) = bracketed(&cell.text) {
                draft.set_aside(&cell.with(format!("{key} ({remark})")), "has more than a key");
            }
        }
    }
    let Some(mut axis) = numeric.or_else(|| as_flags(&proper)) else {
        // Among words, `Other` is one more member, since `else` would have none to stand for.
        let mut members = Members::default();
        let is_any = |cell: &Cell| wildcard(cell) == Some("any") && !proper.is_empty();
        let is_odds = |cell: &Cell| cell.text.contains(':') && odds(&cell.text).is_some();
        members.meet(
            cells.iter().copied().filter(|it| !it.is_blank() && !is_any(it) && !is_odds(it)),
            draft,
        );
        let key = |cell: &&Cell| match cell.text.as_str() {
            "" => String::new(),
            _ if is_any(cell) => "any".to_owned(),
            _ if is_odds(cell) => odds_member(cell, &mut members).unwrap_or_default(),
            text => members.name(text),
        };
        let keys = cells.iter().map(key).collect();
        draft.kind(kind, &members.declared, cells[0].place);
        return Axis { are_odds: cells.iter().any(|it| is_odds(it)), ..Axis::new(kind, keys) };
    };
    let mut keys = axis.keys.into_iter();
    let key = |cell: &&Cell| match wildcard(cell) {
        None if !cell.is_blank() => keys.next().unwrap_or_default(),
        word => word.unwrap_or_default().to_owned(),
    };
    axis.keys = cells.iter().map(key).collect();
    axis
}

fn as_flags(cells: &[&Cell]) -> Option<Axis> {
    let flag = |cell: &&Cell| match Value::of(&cell.text) {
        Value::Flag(flag) => Some(if flag { "yes" } else { "no" }.to_owned()),
        _ => None,
    };
    let keys: Vec<_> = cells.iter().map(flag).collect::<Option<_>>()?;
    (!keys.is_empty()).then(|| Axis::new("Flag", keys))
}

/// A kind whose members are written as figures.
fn listed(keys: Vec<String>, cell: &Cell, kind: &str, draft: &mut Draft) -> Axis {
    let mut seen = HashSet::new();
    let members: Vec<_> = keys.iter().filter(|key| seen.insert(*key)).cloned().collect();
    draft.kind(kind, &members, cell.place);
    Axis::new(kind, keys)
}

fn as_bands(cells: &[&Cell], heading: &str, kind: &str, draft: &mut Draft) -> Option<Axis> {
    let read = |lists| cells.iter().map(|it| bands(&it.text, lists)).collect::<Option<Vec<_>>>();
    let rises = |keys: &Vec<Vec<Band>>| {
        let all: Vec<_> = keys.iter().flatten().map(|band| band.closed(ONE)).collect();
        // A second key starts again under each first one.
        all.windows(2).all(|it| it[0].high < it[1].low || it[1].low == all[0].low)
            && keys
                .iter()
                .all(|key| key.windows(2).all(|it| it[0].high.map(|end| end + ONE) == it[1].low))
    };
    let lists = read(true).filter(rises);
    let are_lists = lists.is_some();
    let mut keys = lists.or_else(|| read(false)).filter(|it| !it.is_empty())?;
    if !are_lists {
        faces::doubt_decimals(cells, draft);
    }
    if keys.iter().flatten().any(|band| !band.unit.is_empty()) {
        return as_lengths(cells, &keys, draft);
    }
    read_noughts(&mut keys, cells);
    let step = step_of(&keys.iter().flatten().flat_map(|band| band.ends()).collect::<Vec<_>>());
    keys.iter_mut().flatten().for_each(|band| *band = band.closed(step));
    let mut ends: Vec<_> = keys.iter().flatten().flat_map(|band| band.ends()).collect();
    let written =
        |key: &Vec<Band>| key.iter().map(|it| it.written()).collect::<Vec<_>>().join(", ");
    let texts: Vec<_> = keys.iter().map(written).collect();

    let (least, most) = (*ends.iter().min()?, *ends.iter().max()?);
    let dice =
        Dice::named_in(heading).map(|dice| match [least, most] == dice.ends().map(|it| it - ONE) {
            // Its faces are numbered from 0.
            true => Dice { bonus: dice.bonus - ONE, ..dice },
            false => dice,
        });
    let faces = digit_faces(&keys, dice);
    // Keys such as 10, 20 and 30 are a list of their own, and the numbers between are no gap.
    let single =
        keys.iter().all(|key| matches!(key[..], [it] if it.low == it.high && it.low >= Some(0)));
    let numbers: BTreeSet<_> = ends.iter().collect();
    let skipped = (most - least) / ONE + 1 - numbers.len() as i64;
    let may_skip =
        !(heading.is_empty() || is_rolled(heading)) || skipped >= numbers.len() as i64 - 1;
    if single && skipped > 0 && may_skip && dice.is_none() && faces.is_none() {
        let message = "these keys skip numbers, so they are read as a list and not as a range";
        draft.find(Outcome::Read, cells[0].place, message);
        return (step == ONE).then(|| listed(texts, cells[0], kind, draft));
    }
    if single && step != ONE && (most - least) / step >= numbers.len() as i64 {
        return None;
    }
    let reach = dice.map(Dice::ends);
    let dice =
        dice.filter(|dice| ends.iter().all(|end| (dice.ends()[0]..=dice.ends()[1]).contains(end)));
    ends.extend(reach.into_iter().flatten());
    let open = keys.iter().flatten().any(|band| band.low.is_none() || band.high.is_none());
    let ty = format!("{}{}", range_of(&ends), if open { " capped" } else { "" });
    Some(Axis { dice, faces, ..Axis::new(ty, texts) })
}

/// Bands of length, each of which starts where the one before it ends.
fn as_lengths(cells: &[&Cell], keys: &[Vec<Band>], draft: &mut Draft) -> Option<Axis> {
    let unit = keys.iter().flatten().map(|band| band.unit).find(|unit| !unit.is_empty())?;
    let is_simple =
        |key: &Vec<Band>| matches!(key[..], [it] if it.unit == unit || it.unit.is_empty());
    if !keys.iter().all(is_simple) {
        return None;
    }
    let (mut reached, mut furthest) = (0, Some(0));
    let mut texts = Vec::new();
    // The least that tells two lengths apart is a thousandth of a millimetre.
    let least = match unit {
        "mm" => ONE / 1_000,
        "cm" => ONE / 10_000,
        _ => ONE / 25_000,
    };
    // Whether the row above is written with its own ends, as those of a falling column are.
    let mut is_apart = false;
    for (cell, key) in cells.iter().zip(keys) {
        let band = Band { unit, ..key[0] };
        let band = if band.strict { band.closed(least) } else { band };
        let joins =
            band.low == band.high || band.low.map_or(!is_apart, |low| low <= reached + ONE + least);
        is_apart = !joins;
        texts.push(match band.high {
            _ if !joins => band.written(),
            Some(high) => format!("up to {}{unit}", figure(high)),
            None => "else".to_owned(),
        });
        if let (true, Some(end)) = (key[0].strict, key[0].high) {
            let (text, end) = (&cell.text, figure(end));
            let read = &texts[texts.len() - 1];
            let message =
                format!("`{text}` is read as `{read}`, so exactly {end}{unit} is outside it");
            draft.find(Outcome::Read, cell.place, message);
        }
        reached = key[0].high.unwrap_or(0);
        furthest = furthest.zip(band.high).map(|(a, b)| a.max(b));
    }
    if cells.iter().zip(keys).any(|(cell, key)| {
        key[0].high.is_some() && !key[0].strict && !plain(&cell.text).starts_with("up to")
    }) {
        let message = "each length in these keys is read as the far end of a band, and as inside it unless the key says otherwise";
        draft.find(Outcome::Read, cells[0].place, message);
    }
    let ty = furthest.map_or("Length".into(), |end| format!("0{unit}..{}{unit}", figure(end)));
    Some(Axis::new(ty, texts))
}
