//! Solves the equations of one loop, in whole numbers.
//!
//! The coefficients are few and short, while the constants carry all that came before and are
//! long. So unknowns are eliminated from the coefficients alone, cheapest first, and the steps are
//! recorded. That also gives the determinant. With the constants multiplied by it every unknown is
//! whole, so the steps can be repeated on them with divisions that are exact.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use dashu_int::UBig;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::limits::{Meter, Result, bytes};

/// The bytes of a term or a step, besides its digits.
const ENTRY: usize = 96;

/// `own · x = constant + Σ others[y] · y`, where `x` is the unknown with this equation's number.
#[derive(Default)]
pub(crate) struct Equation {
    pub(crate) own: UBig,
    pub(crate) others: FxHashMap<usize, UBig>,
    constant: UBig,
    /// Times the first of these and over the second, it is what plain elimination would give.
    scale: (UBig, UBig),
}

impl Equation {
    pub(crate) fn new(own: UBig, constant: UBig) -> Self {
        Equation { own, others: FxHashMap::default(), constant, scale: (UBig::ONE, UBig::ONE) }
    }
}

/// `row = (row · keep + pivot · take) / common`.
struct Step {
    row: usize,
    pivot: usize,
    keep: UBig,
    take: UBig,
    common: UBig,
}

struct System<'m> {
    equations: Vec<Equation>,
    /// For each unknown, the other equations that have it and have not been used yet.
    users: Vec<FxHashSet<usize>>,
    steps: Vec<Step>,
    meter: &'m mut Meter,
}

/// The numerator of each unknown, and their denominator. The equations are those of a loop that
/// can be left, so no pivot is ever 0 and no term changes sign.
pub(crate) fn eliminate(equations: Vec<Equation>, meter: &mut Meter) -> Result<(Vec<UBig>, UBig)> {
    let mut users = vec![FxHashSet::default(); equations.len()];
    for (row, equation) in equations.iter().enumerate() {
        meter.hold(ENTRY * (2 + equation.others.len()) + bytes(&equation.constant))?;
        for &unknown in equation.others.keys() {
            users[unknown].insert(row);
        }
    }
    let mut system = System { equations, users, steps: Vec::new(), meter };
    let (order, determinant) = system.triangulate()?;
    let mut unknowns = system.substitute(&order, &determinant)?;

    let common = meter.divisor([&determinant].into_iter().chain(&unknowns))?;
    for unknown in &mut unknowns {
        *unknown = meter.quotient(unknown, &common)?;
    }
    Ok((unknowns, determinant / common))
}

impl System<'_> {
    /// The most terms that eliminating an unknown can add (Markowitz's rule).
    fn cost(&self, unknown: usize) -> Reverse<(usize, usize)> {
        Reverse((self.users[unknown].len() * self.equations[unknown].others.len(), unknown))
    }

    /// Leaves each equation with only the unknowns that are later in an order. Gives that order,
    /// and the determinant.
    fn triangulate(&mut self) -> Result<(Vec<usize>, UBig)> {
        let mut queue: BinaryHeap<_> = (0..self.users.len()).map(|row| self.cost(row)).collect();
        let (mut order, mut determinant) = (Vec::new(), UBig::ONE);
        let mut is_done = vec![false; self.users.len()];
        while let Some(entry @ Reverse((_, pivot))) = queue.pop() {
            if is_done[pivot] || entry != self.cost(pivot) {
                continue;
            }
            let equation = std::mem::take(&mut self.equations[pivot]);
            let rows = std::mem::take(&mut self.users[pivot]);
            for &row in &rows {
                self.cancel(row, pivot, &equation)?;
            }
            for &unknown in equation.others.keys() {
                self.users[unknown].remove(&pivot);
            }
            queue.extend(rows.iter().chain(equation.others.keys()).map(|&row| self.cost(row)));

            let factor = self.meter.product(&equation.own, &equation.scale.0)?;
            let minor = self.meter.product(&determinant, &factor)?;
            determinant = self.meter.quotient(&minor, &equation.scale.1)?;
            (self.equations[pivot], is_done[pivot]) = (equation, true);
            order.push(pivot);
        }
        Ok((order, determinant))
    }

    /// Takes the pivot's unknown out of one equation.
    fn cancel(&mut self, row: usize, pivot: usize, source: &Equation) -> Result {
        let (meter, equation) = (&mut *self.meter, &mut self.equations[row]);
        let Equation { own, others, scale, .. } = equation;
        meter.release(size(others));
        let had = others.remove(&pivot).expect("the equation has the unknown");
        let shared = meter.divisor([&had, &source.own])?;
        let (keep, take) = (meter.quotient(&source.own, &shared)?, meter.quotient(&had, &shared)?);
        for term in others.values_mut().chain([&mut *own, &mut scale.1]) {
            *term = meter.product(term, &keep)?;
        }
        for (&unknown, term) in &source.others {
            let term = meter.product(term, &take)?;
            meter.spend(ENTRY as u64)?;
            if unknown == row {
                *own -= term;
            } else {
                *others.entry(unknown).or_default() += term;
                self.users[unknown].insert(row);
            }
        }
        let common = meter.divisor([&*own].into_iter().chain(others.values()))?;
        if !common.is_one() {
            for term in others.values_mut().chain([own]) {
                *term = meter.quotient(term, &common)?;
            }
            let shared = meter.divisor([&common, &scale.1])?;
            *scale = (meter.product(&scale.0, &(&common / &shared))?, &scale.1 / shared);
        }
        meter.hold(size(others) + ENTRY + bytes(&keep) + bytes(&take) + bytes(&common))?;
        self.steps.push(Step { row, pivot, keep, take, common });
        Ok(())
    }

    /// Each unknown, times the determinant.
    fn substitute(self, order: &[usize], determinant: &UBig) -> Result<Vec<UBig>> {
        let System { equations, steps, meter, .. } = self;
        let mut values = vec![UBig::ZERO; equations.len()];
        for (value, equation) in values.iter_mut().zip(&equations) {
            let constant = meter.product(&equation.constant, determinant)?;
            meter.add(value, constant)?;
        }
        for Step { row, pivot, keep, take, common } in steps {
            let sum = meter.product(&values[row], &keep)? + meter.product(&values[pivot], &take)?;
            replace(&mut values[row], meter.quotient(&sum, &common)?, meter)?;
        }
        for &row in order.iter().rev() {
            let mut sum = values[row].clone();
            for (&unknown, term) in &equations[row].others {
                sum += meter.product(&values[unknown], term)?;
            }
            replace(&mut values[row], meter.quotient(&sum, &equations[row].own)?, meter)?;
        }
        Ok(values)
    }
}

fn size(terms: &FxHashMap<usize, UBig>) -> usize {
    terms.values().map(|term| ENTRY + bytes(term)).sum()
}

fn replace(kept: &mut UBig, new: UBig, meter: &mut Meter) -> Result {
    meter.release(bytes(kept));
    *kept = new;
    meter.hold(bytes(kept))
}
