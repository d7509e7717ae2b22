//! Fractions that can be added without looking for common divisors.
//!
//! Reducing a long fraction costs far more than adding it. So a denominator is kept as powers of
//! factors that all fractions share: small primes, and whatever is left when those are taken out.
//! A common denominator is then the higher power of each. A fraction is reduced once, at the end.

use dashu_int::UBig;
use indexmap::IndexSet;
use num_bigint::{BigInt, Sign};
use num_rational::BigRational;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use crate::limits::{Meter, Result, bytes};

/// Primes below this are factors of their own.
const SMALL: u32 = 256;

/// A product: the numbers of some [`Factors`] in rising order, each with its power.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Powers(SmallVec<[(u32, u32); 2]>);

impl Powers {
    pub(crate) fn times(&self, other: &Powers) -> Powers {
        self.combine(other, u32::saturating_add)
    }

    /// The least product that both divide.
    pub(crate) fn join(&self, other: &Powers) -> Powers {
        self.combine(other, u32::max)
    }

    fn combine(&self, other: &Powers, both: impl Fn(u32, u32) -> u32) -> Powers {
        let (mut result, mut others) = (SmallVec::new(), other.0.iter().copied().peekable());
        for &(factor, power) in &self.0 {
            result.extend(std::iter::from_fn(|| others.next_if(|other| other.0 < factor)));
            let other = others.next_if(|other| other.0 == factor);
            result.push((factor, other.map_or(power, |other| both(power, other.1))));
        }
        result.extend(others);
        Powers(result)
    }
}

/// A fraction that is not negative, and perhaps not in its lowest terms.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mass {
    pub(crate) numerator: UBig,
    pub(crate) denominator: Powers,
}

impl Mass {
    pub(crate) fn bytes(&self) -> usize {
        bytes(&self.numerator) + size_of_val(&self.denominator.0[..])
    }
}

/// What denominators are made of.
#[derive(Default)]
pub(crate) struct Factors {
    factors: IndexSet<UBig, FxBuildHasher>,
    known: FxHashMap<UBig, Powers>,
}

impl Factors {
    /// A number above 0, as a product.
    pub(crate) fn split(&mut self, number: UBig, meter: &mut Meter) -> Result<Powers> {
        if let Some(known) = self.known.get(&number) {
            return Ok(known.clone());
        }
        let (mut rest, mut powers) = (number.clone(), Powers::default());
        let mut note = |factor, power| {
            powers.0.push((self.factors.insert_full(factor).0 as u32, power));
        };
        for divisor in 2..SMALL {
            if rest.is_one() {
                break;
            }
            let power = cancel(&mut rest, divisor, u32::MAX, meter)?;
            if power > 0 {
                note(divisor.into(), power);
            }
        }
        if !rest.is_one() {
            note(rest, 1);
        }
        powers.0.sort_unstable();
        meter.hold(2 * (size_of::<Mass>() + bytes(&number)))?;
        self.known.insert(number, powers.clone());
        Ok(powers)
    }

    /// The numerator of a fraction over a multiple of its denominator.
    pub(crate) fn over(&self, mass: Mass, common: &Powers, meter: &mut Meter) -> Result<UBig> {
        meter.spend(8 * common.0.len() as u64)?;
        if mass.numerator.is_zero() || mass.denominator == *common {
            return Ok(mass.numerator);
        }
        let mut scale = UBig::ONE;
        for (factor, power) in common.combine(&mass.denominator, |all, had| all - had).0 {
            if power > 0 {
                let missing = meter.power(&self.factors[factor as usize], power.into())?;
                scale = meter.product(&scale, &missing)?;
            }
        }
        meter.product(&mass.numerator, &scale)
    }

    /// Adds to a fraction that is being kept.
    pub(crate) fn add(&self, sum: &mut Mass, term: Mass, meter: &mut Meter) -> Result {
        meter.release(sum.bytes());
        let denominator = sum.denominator.join(&term.denominator);
        let so_far = self.over(std::mem::take(sum), &denominator, meter)?;
        *sum = Mass { numerator: so_far + self.over(term, &denominator, meter)?, denominator };
        meter.spend(64 + sum.bytes() as u64 / 4)?;
        meter.hold(sum.bytes())
    }

    /// A fraction in its lowest terms.
    pub(crate) fn reduce(&self, mass: Mass, meter: &mut Meter) -> Result<BigRational> {
        let (mut numerator, mut denominator) = (mass.numerator, UBig::ONE);
        for (factor, mut power) in mass.denominator.0 {
            let factor = &self.factors[factor as usize];
            let prime = u32::try_from(factor).ok().filter(|&factor| factor < SMALL);
            if let Some(prime) = prime {
                power -= cancel(&mut numerator, prime, power, meter)?;
            }
            while prime.is_none() && power > 0 {
                let common = meter.divisor([factor, &numerator])?;
                if common.is_one() {
                    break;
                }
                numerator = meter.quotient(&numerator, &common)?;
                denominator = meter.product(&denominator, &(factor / common))?;
                power -= 1;
            }
            let rest = meter.power(factor, power.into())?;
            denominator = meter.product(&denominator, &rest)?;
        }
        meter.hold(bytes(&numerator) + bytes(&denominator))?;
        let convert = |number: UBig| BigInt::from_bytes_le(Sign::Plus, &number.to_le_bytes());
        Ok(BigRational::new_raw(convert(numerator), convert(denominator)))
    }
}

/// Divides a number by a small one as often as that is exact, up to so many times, and says how
/// often that was.
fn cancel(number: &mut UBig, divisor: u32, most: u32, meter: &mut Meter) -> Result<u32> {
    let mut times = 0;
    // A batch of divisions costs no more than one, and four divisors fit the same type.
    for batch in [4, 1] {
        let divisor = divisor.pow(batch);
        while most - times >= batch {
            meter.spend(16 + bytes(number) as u64)?;
            if &*number % divisor != 0 {
                break;
            }
            *number /= divisor;
            times += batch;
        }
    }
    Ok(times)
}
