//! The odds of a whole throw, without going through the orders in which its dice can fall.
//!
//! Odds are whole weights, which share their sum as a denominator. Rerolls and explosions are
//! folded into one uneven die. If every die counts, the total or the successes are a power of that
//! die's polynomial. Otherwise the faces are gone through from best to worst, choosing how many
//! dice show each, until enough are kept; the dice that are dropped are then counted in one sum.

use std::collections::BTreeMap;
use std::hash::Hash;

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};
use playsheet_ir::Value;
use playsheet_runtime::support::{Keep, Reading, Throw};
use rustc_hash::FxHashMap;

use crate::limits::{Meter, Result, bytes};

/// The bytes of one entry in a table of weights, besides its digits and its dice.
const ENTRY: usize = 64;
/// The most totals that are given a place each, whether they are possible or not.
const WIDEST_TABLE: u64 = 4096;

/// Each possible reading of a throw with its weight, in rising order.
pub(crate) fn readings(throw: &Throw<'_>, meter: &mut Meter) -> Result<Vec<(Value, UBig)>> {
    let mut readings: Vec<_> = meter.briefly(|meter| {
        let (mut die, count) = (one_die(throw, meter)?, u64::from(throw.count));
        let kept = match throw.keep {
            Keep::All => count,
            Keep::Highest(kept) | Keep::Lowest(kept) => count.min(kept.into()),
        };
        if !matches!(throw.keep, Keep::Lowest(_)) {
            die.reverse();
        }
        if let Reading::Successes(success) = throw.reading {
            die.iter_mut().for_each(|(face, _)| *face = success.is_met_by(*face).into());
        }
        if throw.reading == Reading::Pool {
            let pools = keep::<Vec<i64>>(&die, count, kept, meter)?;
            return Ok(pools.into_iter().map(|(pool, weight)| (list(pool), weight)).collect());
        }
        let totals = if kept == count && count > 1 {
            sum(die, count, meter)?
        } else {
            keep(&die, count, kept, meter)?.into_iter().collect()
        };
        Ok(totals.into_iter().map(|(total, weight)| (Value::Scalar(total), weight)).collect())
    })?;
    for (reading, weight) in &readings {
        let dice = if let Value::List(dice) = reading { dice.len() } else { 0 };
        meter.hold(ENTRY + bytes(weight) + dice * size_of::<Value>())?;
        meter.spend(ENTRY as u64 * (4 + dice as u64))?;
    }
    readings.sort_unstable_by(|(a, _), (b, _)| a.cmp(b));
    Ok(readings)
}

fn list(mut pool: Vec<i64>) -> Value {
    pool.sort_unstable_by(|a, b| b.cmp(a));
    Value::List(pool.into_iter().map(Value::Scalar).collect())
}

/// What is remembered of some dice: their total, or all of them.
trait Tally: Default + Eq + Hash {
    fn with(&self, face: i64, copies: u64) -> Self;
    fn bytes(&self) -> usize;
}

impl Tally for i64 {
    fn with(&self, face: i64, copies: u64) -> Self {
        self + face * copies as i64
    }

    fn bytes(&self) -> usize {
        0
    }
}

impl Tally for Vec<i64> {
    fn with(&self, face: i64, copies: u64) -> Self {
        self.iter().copied().chain(std::iter::repeat_n(face, copies as usize)).collect()
    }

    /// As the list that it will become.
    fn bytes(&self) -> usize {
        self.len() * size_of::<Value>()
    }
}

type Weights<T> = FxHashMap<T, UBig>;

/// Adds to `sums` each of `tallies`, with some copies of a face more and its weight multiplied.
fn extend<T: Tally>(
    sums: &mut Weights<T>,
    tallies: &Weights<T>,
    (face, copies): (i64, u64),
    ways: &UBig,
    meter: &mut Meter,
) -> Result {
    for (tally, weight) in tallies {
        let (tally, weight) = (tally.with(face, copies), meter.product(weight, ways)?);
        let size = tally.bytes();
        let sum = sums.entry(tally).or_default();
        meter.spend(size as u64)?;
        meter.hold(if sum.is_zero() { ENTRY + size } else { 0 })?;
        meter.add(sum, weight)?;
    }
    Ok(())
}

/// What one die comes to after its reroll and its explosions, in rising order.
fn one_die(throw: &Throw<'_>, meter: &mut Meter) -> Result<Vec<(i64, UBig)>> {
    let faces = throw.faces;
    let rerolled = faces.iter().filter(|face| throw.reroll.contains(face)).count();
    let first_weight = |face: i64| match rerolled {
        0 => 1,
        _ if throw.reroll.contains(&face) => rerolled,
        _ => rerolled + faces.len(),
    };
    let (mut settled, mut exploding) = (Weights::default(), Weights::from_iter([(0, UBig::ONE)]));
    for explosions in 0..=throw.explosions {
        for weight in settled.values_mut() {
            let more = meter.product(weight, &(faces.len() - 1).into())?;
            meter.add(weight, more)?;
        }
        let so_far = std::mem::take(&mut exploding);
        for &face in faces {
            let explodes = explosions < throw.explosions && throw.explode.contains(&face);
            let sums = if explodes { &mut exploding } else { &mut settled };
            let weight = if explosions == 0 { first_weight(face) } else { 1 };
            extend(sums, &so_far, (face, 1), &weight.into(), meter)?;
        }
        if exploding.is_empty() {
            break;
        }
    }
    let mut die: Vec<_> = settled.into_iter().collect();
    die.sort_unstable_by_key(|&(face, _)| face);
    Ok(die)
}

/// The totals of some dice: the coefficients of `P^count`, where `P` has the die's weights.
fn sum(die: Vec<(i64, UBig)>, count: u64, meter: &mut Meter) -> Result<Vec<(i64, UBig)>> {
    let mut faces = BTreeMap::<i64, UBig>::new();
    die.into_iter().for_each(|(face, weight)| *faces.entry(face).or_default() += weight);
    // No weight is greater than this, so numbers that are too long are refused at once.
    let all = meter.power(&faces.values().sum(), count)?;
    let (lowest, highest) = (faces.keys().min().unwrap_or(&0), faces.keys().max().unwrap_or(&0));
    let span = highest.abs_diff(*lowest).saturating_mul(count);
    if u128::try_from(all).is_ok() && span <= WIDEST_TABLE {
        meter.spend(count * faces.len() as u64 * (span + 1))?;
        Ok(convolve(&faces, *lowest, count, span as usize))
    } else {
        recur(faces, count, meter)
    }
}

/// Adds one die at a time, where every weight fits 128 bits and the totals lie close together.
fn convolve(faces: &BTreeMap<i64, UBig>, lowest: i64, count: u64, span: usize) -> Vec<(i64, UBig)> {
    let mut weights = vec![1_u128];
    for _ in 0..count {
        let mut next = vec![0; weights.len() + span / count as usize];
        for (face, ways) in faces {
            let ways = u128::try_from(ways).expect("a part is less than the whole");
            for (sum, weight) in next[(face - lowest) as usize..].iter_mut().zip(&weights) {
                *sum += weight * ways;
            }
        }
        weights = next;
    }
    let totals = (lowest * count as i64..).zip(weights).filter(|&(_, weight)| weight > 0);
    totals.map(|(total, weight)| (total, weight.into())).collect()
}

/// If `A = P^n` then `P·A' = n·P'·A`, which gives each coefficient from the few before it (J. C. P.
/// Miller's recurrence). For a die of two values, that is the rule for the next binomial.
fn recur(
    mut faces: BTreeMap<i64, UBig>,
    count: u64,
    meter: &mut Meter,
) -> Result<Vec<(i64, UBig)>> {
    let (lowest, base) = faces.pop_first().expect("a die has a face");
    let (mut totals, mut pending) = (Vec::new(), BTreeMap::<i64, IBig>::new());
    let (mut excess, mut weight) = (0, meter.power(&base, count)?);
    loop {
        if !weight.is_zero() {
            for (face, ways) in &faces {
                let (step, term) = (face - lowest, meter.product(&weight, ways)?);
                meter.spend(2 * (ENTRY + bytes(&term)) as u64)?;
                let sum = pending.entry(excess + step).or_default();
                meter.hold(if sum.is_zero() { ENTRY + bytes(&term) } else { 0 })?;
                *sum += IBig::from(term) * (step * count as i64 - excess);
            }
            totals.push((lowest * count as i64 + excess, weight));
        }
        let Some((next, sum)) = pending.pop_first() else { return Ok(totals) };
        (excess, weight) = (next, meter.quotient(&sum.unsigned_abs(), &(&base * next as u64))?);
    }
}

/// The tallies of the best `kept` of `count` dice, whose faces are given best first.
fn keep<T: Tally>(
    die: &[(i64, UBig)],
    count: u64,
    kept: u64,
    meter: &mut Meter,
) -> Result<Weights<T>> {
    let nothing = Weights::from_iter([(T::default(), UBig::ONE)]);
    if kept == 0 {
        return Ok(nothing);
    }
    // `better[n]` has the tallies of `n` dice that all show faces that have been gone through.
    let mut better = vec![nothing];
    better.resize_with(kept as usize, Weights::default);
    let (mut tallies, places) = (Weights::default(), binomials(count, &UBig::ONE, kept, meter)?);
    let mut worse: UBig = die.iter().map(|(_, weight)| weight).sum();
    for (face, weight) in die {
        // The ways for the dice that are not better to show this face or worse.
        let (no_better, mut ways) = (worse.clone(), meter.power(&worse, count - kept)?);
        worse -= weight;
        let dropped = meter.power(&worse, count - kept + 1)?;
        for placed in (0..kept).rev() {
            ways = meter.product(&ways, &no_better)?;
            let (so_far, longer) = better[placed as usize..].split_first_mut().expect("in range");
            if so_far.is_empty() {
                continue;
            }
            // Of those ways, the ones in which too few show this face to fill the places left.
            let (wanted, mut too_few) = (kept - placed, UBig::ZERO);
            if !worse.is_zero() {
                for term in binomials(count - placed, weight, wanted, meter)? {
                    too_few = meter.product(&too_few, &worse)? + term;
                }
                let mut orders = UBig::ONE;
                for (sums, copies) in longer.iter_mut().zip(1..) {
                    orders = meter.product(&orders, &(weight * (placed + copies)))? / copies;
                    extend(sums, so_far, (*face, copies), &orders, meter)?;
                }
            }
            let enough = &ways - meter.product(&too_few, &dropped)?;
            let enough = meter.product(&enough, &places[placed as usize])?;
            extend(&mut tallies, so_far, (*face, wanted), &enough, meter)?;
        }
    }
    Ok(tallies)
}

/// The first few coefficients of `(1 + weight·x)^count`.
fn binomials(count: u64, weight: &UBig, terms: u64, meter: &mut Meter) -> Result<Vec<UBig>> {
    let mut all = vec![UBig::ONE];
    for chosen in 1..terms {
        all.push(meter.product(&all[all.len() - 1], &(weight * (count + 1 - chosen)))? / chosen);
    }
    Ok(all)
}
