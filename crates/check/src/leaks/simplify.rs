//! The simpler term that stands for one that is about to be made.
//!
//! This is also where the size of a pile comes out as seen by all, however hidden its cards are.

use playsheet_ir::{Comparison, Op, Overflow, Value};

use super::terms::{Kind, Tag, Term, Terms};

impl Terms {
    pub(super) fn simpler(&mut self, kind: &Kind, operands: &[Term]) -> Option<Term> {
        match (kind, operands) {
            (Kind::Apply(op), _) => self.simpler_operation(*op, operands),
            (Kind::If, &[condition, then, otherwise]) => match self.value(condition) {
                Some(Value::Scalar(0)) => Some(otherwise),
                Some(_) => Some(then),
                None if then == otherwise => Some(then),
                None => (self.is_flag(then, true) && self.is_flag(otherwise, false))
                    .then_some(condition),
            },
            (&Kind::Side { optional }, &[side]) => match *self.kind(side) {
                Kind::Constant(_) => Some(side),
                Kind::Side { optional: inner } => {
                    let side = self.operands(side)[0];
                    Some(self.make(Kind::Side { optional: optional && inner }, [side]))
                }
                _ => None,
            },
            (Kind::Select, &[variable, ref indices @ ..]) => self.simpler_cell(variable, indices),
            (Kind::Told, &[value, _]) if !self.may_be_secret(value) => Some(self.flag(true)),
            (Kind::Every, &[_, _, fact]) if !self.tells(fact) => Some(self.flag(true)),
            _ => None,
        }
    }

    fn simpler_operation(&mut self, op: Op, operands: &[Term]) -> Option<Term> {
        let is_pile = |it: Term| matches!(self.kind(it), Kind::Hidden { pile: true, .. });
        let is_empty = |it: Term| matches!(self.value(it), Some(Value::Set(it)) if it.is_empty());
        match (op, operands) {
            (Op::Present | Op::Unwrap(_) | Op::Cast | Op::Fit(Overflow::Fault(_)), &[value]) => {
                Some(value)
            }
            (Op::Subtract, &[set, none]) if is_empty(none) => Some(set),
            (Op::Not, &[flag]) if self.value(flag).is_some() => {
                Some(self.flag(self.is_flag(flag, false)))
            }
            (Op::Compare(Comparison::NotEqual), &[a, b]) => {
                let equal = self.equal(a, b);
                Some(self.not(equal))
            }
            (Op::Compare(Comparison::Equal), &[a, b]) => {
                if is_pile(a) && is_empty(b) {
                    let (size, zero) = (self.size(a), self.constant(Value::Scalar(0)));
                    Some(self.equal(size, zero))
                } else if a == b || self.value(a).and(self.value(b)).is_some() {
                    Some(self.flag(a == b))
                } else {
                    None
                }
            }
            (Op::Count, &[pile]) if is_pile(pile) => {
                let mut cell = self.operands(pile).to_vec();
                cell.remove(1);
                cell[0] = self.size(cell[0]);
                Some(self.make(Kind::Shown, cell))
            }
            (Op::Count, &[set]) if *self.kind(set) == Kind::If => {
                Some(self.in_each_branch(set, Terms::size))
            }
            (Op::First, &[set]) => Some(self.make(Kind::One(Tag::default()), [set])),
            _ => None,
        }
    }

    fn simpler_cell(&mut self, variable: Term, indices: &[Term]) -> Option<Term> {
        let bare: Vec<Term> = indices.iter().map(|&index| self.bare(index)).collect();
        match (self.kind(variable), bare.as_slice()) {
            (Kind::Store, _) => {
                let store = self.operands(variable).to_vec();
                let same: Vec<Term> =
                    store[2..].iter().zip(indices).map(|(&a, &b)| self.equal(a, b)).collect();
                let (same, before) = (self.all(&same), self.select(store[0], indices));
                Some(self.make(Kind::If, [same, store[1], before]))
            }
            (Kind::If, _) => {
                Some(self.in_each_branch(variable, |terms, it| terms.select(it, indices)))
            }
            _ if bare != indices => Some(self.select(variable, &bare)),
            (_, &[index]) if *self.kind(index) == Kind::If => {
                Some(self.in_each_branch(index, |terms, it| terms.select(variable, &[it])))
            }
            (Kind::Constant(Value::List(cells)), &[index]) => {
                let &Value::Scalar(index) = self.value(index)? else { return None };
                let value = cells.get(index as usize)?.clone();
                Some(self.constant(value))
            }
            _ => None,
        }
    }
}
