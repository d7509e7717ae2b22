//! Keys for dice whose faces are not simply the numbers from 1.

use super::{Band, bare};
use crate::grid::Cell;
use crate::value::{Dice, ONE};

/// Percentile dice show 100 as `00`, and a d10 shows 10 as `0`. Such a key comes after the others.
pub(super) fn read_noughts(keys: &mut [Vec<Band>], cells: &[&Cell]) {
    let Some((last, earlier)) = keys.split_last_mut() else { return };
    let most = earlier.iter().chain([&*last]).flatten().flat_map(|it| it.ends()).max().unwrap_or(0);
    let starts_low = earlier.first().is_some_and(|it| it[0].low.is_some_and(|it| it == ONE));
    let text = bare(&cells[cells.len() - 1].text);
    let noughts = text.len() - text.trim_end_matches('0').len();
    let top = 10_i64.pow(noughts.min(4) as u32) * ONE;
    if let Some(band) = last.last_mut().filter(|it| it.high == Some(0) && starts_low && most < top)
        && (band.low != Some(0) || most == top - ONE)
    {
        band.high = Some(top);
        band.low = band.low.map(|low| if low == 0 { top } else { low });
    }
}

/// The faces of a d66 or its like, if the keys are for one: each die is a digit, so there is no 17.
pub(super) fn digit_faces(keys: &[Vec<Band>], dice: Option<Dice>) -> Option<Vec<String>> {
    let bands = keys.iter().flatten().map(|it| Some([it.low? / ONE, it.high? / ONE]));
    let bands: Vec<[i64; 2]> = bands.collect::<Option<_>>()?;
    let named = dice.filter(|it| it.are_digits()).map(|it| it.sides);
    let last = named.or(bands.iter().map(|it| it[1]).max()).filter(|it| (22..=888).contains(it))?;
    let is_face = |number: &i64| {
        let [own, most] = [*number, last].map(|it| it.to_string().into_bytes());
        own.len() == most.len() && own.iter().zip(most).all(|(it, most)| (b'1'..=most).contains(it))
    };
    let faces: Vec<_> = (11..=last).filter(is_face).collect();
    let is_covered = |face: &i64| bands.iter().any(|[low, high]| (low..=high).contains(&face));
    let skips = (*faces.first()?..=last).any(|it| !is_covered(&it));
    (bands.iter().flatten().all(is_face)
        && (named.is_some() || (skips && faces.iter().all(is_covered))))
    .then(|| faces.iter().map(i64::to_string).collect())
}
