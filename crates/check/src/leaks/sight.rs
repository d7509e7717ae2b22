//! What in a value is hidden from a side.
//!
//! A side knows a value that it was told, or one made only of values that it knows. Each part is
//! judged with the conditions that lead to it, so "mine and strong" reads only my own strength.

use playsheet_ir::{Span, VarId};
use rustc_hash::FxHashMap;

use super::prove::{Doubt, knows};
use super::terms::{Kind, Term, Terms};

/// The most parts that are judged with their conditions. The rest are judged without.
const MAX_PARTS: usize = 20_000;

/// Why a side may not know a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Blame {
    pub cause: Cause,
    /// A side that does not know it.
    pub side: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Var(VarId),
    /// A secret choice or throw.
    Moment(Span),
    /// It is for the caller to say.
    Param,
}

pub(super) struct Sight<'t> {
    terms: &'t mut Terms,
    sides: i64,
    viewer: Term,
    facts: Term,
    trust_params: bool,
    judged: FxHashMap<(Term, Term), Result<(), Blame>>,
}

impl<'t> Sight<'t> {
    pub(super) fn new(terms: &'t mut Terms, sides: i64, viewer: Term, facts: &[Term]) -> Self {
        let facts = terms.all(facts);
        Sight { terms, sides, viewer, facts, trust_params: false, judged: FxHashMap::default() }
    }

    /// Takes the function's arguments to be known to all.
    pub(super) fn trusting_params(self) -> Self {
        Sight { trust_params: true, ..self }
    }

    pub(super) fn sees(mut self, value: Term) -> Result<(), Blame> {
        self.judge(value, self.facts)
    }

    fn judge(&mut self, value: Term, facts: Term) -> Result<(), Blame> {
        if !self.terms.may_be_secret(value) {
            return Ok(());
        }
        let facts = if self.judged.len() < MAX_PARTS { facts } else { self.facts };
        if let Some(&verdict) = self.judged.get(&(value, facts)) {
            return verdict;
        }
        let told = self.terms.is_ever_told(value) && self.knows(value, facts).is_ok();
        let verdict = if told { Ok(()) } else { self.judge_parts(value, facts) };
        self.judged.insert((value, facts), verdict);
        verdict
    }

    fn knows(&mut self, value: Term, facts: Term) -> Result<(), Doubt> {
        knows(self.terms, self.sides, self.viewer, value, facts)
    }

    fn judge_parts(&mut self, value: Term, facts: Term) -> Result<(), Blame> {
        let (kind, operands) = self.terms.parts(value);
        let (cause, parts) = match (kind, operands.as_slice()) {
            (Kind::Param(_), _) if self.trust_params => return Ok(()),
            (Kind::Param(_), _) => return Err(Blame { cause: Cause::Param, side: None }),
            (Kind::Given, &[fact, value]) => return self.judge_given(value, facts, fact),
            (Kind::If, &[condition, then, otherwise]) => {
                return self.judge_choice([condition, then, otherwise], facts);
            }
            (Kind::Secret(span), parts) => (Some(Cause::Moment(span)), parts),
            (Kind::Hidden { var, .. }, [_, _, indices @ ..]) => (Some(Cause::Var(var)), indices),
            (Kind::Shown, [_, parts @ ..]) | (_, parts) => (None, parts),
        };
        parts.iter().try_for_each(|&part| self.judge(part, facts))?;
        cause.map_or(Ok(()), |cause| {
            self.knows(value, facts).map_err(|Doubt(side)| Blame { cause, side })
        })
    }

    fn judge_given(&mut self, value: Term, facts: Term, fact: Term) -> Result<(), Blame> {
        let facts = self.terms.and(facts, fact);
        self.judge(value, facts)
    }

    fn judge_choice(&mut self, operands: [Term; 3], facts: Term) -> Result<(), Blame> {
        let [condition, then, otherwise] = operands;
        if let Err(blame) = self.judge(condition, facts) {
            // "Strong and mine" tells no more than "mine and strong".
            let commutes = self.terms.is_flag(otherwise, false) && self.judge(then, facts).is_ok();
            return if commutes { self.judge_given(condition, facts, then) } else { Err(blame) };
        }
        self.judge_given(then, facts, condition)?;
        let opposite = self.terms.not(condition);
        self.judge_given(otherwise, facts, opposite)
    }
}
