//! Whether a side is sure to know a value, because it sees the cell or was told.
//!
//! The proof is by contradiction. Suppose that the side does not know: then it is not among the
//! cell's seers, nor in the audience of anything that told the value. That and the facts make one
//! formula, which is worked out for every way of naming the unknown sides in it. Whatever else is
//! unknown stays so, and the formula must come out false regardless.

use playsheet_ir::{Comparison, Op, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::terms::{Kind, Term, Terms};

/// The most cases that one proof tries. Past that, the side is taken not to know.
const MAX_CASES: u32 = 4096;
/// The most elements whose sets one proof looks into.
const MAX_ELEMENTS: usize = 32;

/// A case in which the side may not know, and which side that is.
pub(super) struct Doubt(pub Option<i64>);

pub(super) fn knows(
    terms: &mut Terms,
    sides: i64,
    viewer: Term,
    value: Term,
    facts: Term,
) -> Result<(), Doubt> {
    let mut ignorance = Ignorance { viewer, supposed: Vec::new(), done: FxHashMap::default() };
    let unseen = match terms.kind(value) {
        Kind::Hidden { .. } => ignorance.outside(terms, terms.operands(value)[1]),
        _ => terms.flag(true),
    };
    let facts = ignorance.of(terms, value, facts);
    let goals = [vec![viewer], ignorance.supposed].concat();
    let origins = origins(terms, &goals);
    let formula = terms.all(&[origins.as_slice(), &[facts, unseen]].concat());

    let (unknowns, assumed) = Default::default();
    let mut search = Search { terms, sides, viewer, formula, unknowns, assumed, cases: 0 };
    search.assume(formula, true);
    let mut seen = FxHashSet::default();
    goals.iter().for_each(|&goal| search.gather(goal, Role::Other, true, &mut seen));
    origins
        .iter()
        .chain([&facts])
        .for_each(|&fact| search.gather(fact, Role::Other, false, &mut seen));
    search.refute(0)
}

/// That each element named in the goals is in the set that it was taken from.
fn origins(terms: &mut Terms, goals: &[Term]) -> Vec<Term> {
    let (mut seen, mut pending, mut origins) = (FxHashSet::default(), goals.to_vec(), Vec::new());
    while let Some(goal) = pending.pop() {
        let mut elements = terms.within(goal, |it| {
            !matches!(terms.kind(it), Kind::Filter | Kind::Mixed(_) | Kind::Given)
                && seen.insert(it)
        });
        elements.retain(|&it| matches!(terms.kind(it), Kind::One(_)));
        for element in elements.into_iter().take(MAX_ELEMENTS - origins.len()) {
            let origin = terms.member(terms.operands(element)[0], element);
            origins.push(origin);
            pending.push(origin);
        }
    }
    origins
}

/// What the facts say if a side does not know a value.
struct Ignorance {
    viewer: Term,
    /// What was put in place of the facts that tell it.
    supposed: Vec<Term>,
    done: FxHashMap<(Term, Term), Term>,
}

impl Ignorance {
    fn outside(&mut self, terms: &mut Terms, sides: Term) -> Term {
        let inside = terms.member(sides, self.viewer);
        self.supposed.push(inside);
        terms.not(inside)
    }

    fn of(&mut self, terms: &mut Terms, value: Term, fact: Term) -> Term {
        if !terms.tells(fact) {
            return fact;
        }
        if let Some(&done) = self.done.get(&(value, fact)) {
            return done;
        }
        let (kind, operands) = terms.parts(fact);
        let is_value = kind != Kind::If && terms.plain(operands[0]) == terms.plain(value);
        let index = match terms.kind(value) {
            Kind::Hidden { .. } => terms.operands(value).get(2).copied(),
            _ => None,
        };
        let said = match (kind, operands.as_slice(), index) {
            (Kind::Told, &[_, audience], _) if is_value => self.outside(terms, audience),
            (Kind::Every, &[_, each, fact], _) if is_value => self.of(terms, each, fact),
            (Kind::Every, &[set, each, fact], Some(index)) => {
                let (inside, fact) = (terms.member(set, index), terms.replace(fact, each, index));
                let (outside, fact) = (terms.not(inside), self.of(terms, value, fact));
                terms.or(outside, fact)
            }
            (Kind::If, &[a, b, c], _) => {
                let operands = [a, b, c].map(|it| self.of(terms, value, it));
                terms.make(Kind::If, operands)
            }
            _ => terms.flag(true),
        };
        self.done.insert((value, fact), said);
        said
    }
}

/// What is known of a term's type from where it stands.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    Condition,
    Side { optional: bool },
    Other,
}

type Worked = FxHashMap<Term, Option<Value>>;

struct Search<'t> {
    terms: &'t Terms,
    sides: i64,
    viewer: Term,
    formula: Term,
    /// The terms to try every value of, the likeliest to matter first.
    unknowns: Vec<(Term, Role)>,
    assumed: FxHashMap<Term, Value>,
    cases: u32,
}

impl Search<'_> {
    fn assume(&mut self, flag: Term, holds: bool) {
        let flag = self.terms.bare(flag);
        if self.assumed.insert(flag, Value::Scalar(holds.into())).is_some() {
            return;
        }
        match (self.terms.kind(flag), self.terms.operands(flag)) {
            (Kind::Apply(Op::Not), &[opposite]) => self.assume(opposite, !holds),
            (Kind::If, &[condition, then, otherwise]) => {
                for (taken, branch, other) in [(true, then, otherwise), (false, otherwise, then)] {
                    if self.terms.is_flag(other, !holds) {
                        self.assume(condition, taken);
                        self.assume(branch, holds);
                    }
                }
            }
            _ => {}
        }
    }

    /// Notes the unknown sides in a term, and its unknown conditions if those are wanted too.
    fn gather(
        &mut self,
        term: Term,
        role: Role,
        conditions: bool,
        seen: &mut FxHashSet<(Term, Role)>,
    ) {
        if !seen.insert((term, role)) {
            return;
        }
        let terms = self.terms;
        let mut gather = |term, role| self.gather(term, role, conditions, seen);
        match (terms.kind(term), terms.operands(term)) {
            (Kind::Constant(_), _) => return,
            (Kind::Side { .. }, &[side]) if role == (Role::Side { optional: false }) => {
                return gather(side, role);
            }
            (&Kind::Side { optional }, &[side]) => return gather(side, Role::Side { optional }),
            (Kind::Shown | Kind::Hidden { .. }, &[value, ..]) => return gather(value, role),
            (Kind::If, &[condition, then, otherwise]) => {
                gather(condition, Role::Condition);
                gather(then, role);
                return gather(otherwise, role);
            }
            (Kind::Apply(_) | Kind::Select, operands) => {
                operands.iter().for_each(|&operand| gather(operand, Role::Other));
            }
            _ => {}
        }
        if matches!(role, Role::Side { .. }) || (conditions && role == Role::Condition) {
            self.unknowns.push((term, role));
        }
    }

    /// Shows the formula false, whatever the unknowns from this position on may be.
    fn refute(&mut self, from: usize) -> Result<(), Doubt> {
        let mut worked = Worked::default();
        if self.work_out(self.formula, &mut worked) == Some(Value::Scalar(0)) {
            return Ok(());
        }
        self.cases += 1;
        let open = (from..self.unknowns.len())
            .find(|&it| self.work_out(self.unknowns[it].0, &mut worked).is_none());
        let Some(position) = open.filter(|_| self.cases < MAX_CASES) else {
            return Err(Doubt(self.work_out(self.viewer, &mut worked).as_ref().and_then(scalar)));
        };
        let (unknown, role) = self.unknowns[position];
        let count = if role == Role::Condition { 2 } else { self.sides };
        let none = (role == Role::Side { optional: true }).then_some(Value::None);
        for value in (0..count).map(Value::Scalar).chain(none) {
            self.assumed.insert(unknown, value);
            self.refute(position + 1)?;
        }
        self.assumed.remove(&unknown);
        Ok(())
    }

    fn work_out(&self, term: Term, worked: &mut Worked) -> Option<Value> {
        if let Some(value) = worked.get(&term) {
            return value.clone();
        }
        let value = self.compute(term, worked).or_else(|| self.assumed.get(&term).cloned());
        worked.insert(term, value.clone());
        value
    }

    fn compute(&self, term: Term, worked: &mut Worked) -> Option<Value> {
        let mut value = |term| self.work_out(term, worked);
        match (self.terms.kind(term), self.terms.operands(term)) {
            (Kind::Constant(constant), _) => Some(constant.clone()),
            (Kind::Side { .. } | Kind::Shown | Kind::Hidden { .. }, &[inner, ..]) => value(inner),
            (Kind::If, &[condition, then, otherwise]) => match value(condition) {
                Some(Value::Scalar(0)) => value(otherwise),
                Some(_) => value(then),
                None => value(then).filter(|then| value(otherwise).as_ref() == Some(then)),
            },
            (Kind::Select, operands) => operate(
                Op::Item,
                &operands.iter().map(|&it| value(it)).collect::<Option<Vec<_>>>()?,
            ),
            (&Kind::Apply(op), operands) => {
                operate(op, &operands.iter().map(|&it| value(it)).collect::<Option<Vec<_>>>()?)
            }
            _ => None,
        }
    }
}

fn scalar(value: &Value) -> Option<i64> {
    if let Value::Scalar(value) = value { Some(*value) } else { None }
}

/// The operations that one side is worked out from another with.
fn operate(op: Op, operands: &[Value]) -> Option<Value> {
    use Value::{List, Scalar, Set};
    let flag = |holds: bool| Some(Scalar(holds.into()));
    match (op, operands) {
        (Op::Not, [Scalar(a)]) => flag(*a == 0),
        (Op::Compare(Comparison::Equal), [a, b]) => flag(a == b),
        (Op::Compare(comparison), [Scalar(a), Scalar(b)]) => flag(comparison.holds(*a, *b)),
        (Op::Add, [Scalar(a), Scalar(b)]) => a.checked_add(*b).map(Scalar),
        (Op::Subtract, [Scalar(a), Scalar(b)]) => a.checked_sub(*b).map(Scalar),
        (Op::Remainder, [Scalar(a), Scalar(b)]) => a.checked_rem_euclid(*b).map(Scalar),
        (Op::Item, [List(items), Scalar(at)]) => items.get(usize::try_from(*at).ok()?).cloned(),
        (Op::Contains, [Set(set), Scalar(element)]) => flag(set.contains(element)),
        (Op::Collect, [Scalar(only)]) => Some(Set(vec![*only])),
        (Op::Subtract, [Set(all), Set(some)]) if all.is_sorted_by(|a, b| a < b) => {
            Some(Set(all.iter().copied().filter(|it| !some.contains(it)).collect()))
        }
        _ => None,
    }
}
