//! Symbolic values.
//!
//! A term stands for one value at one moment: a cell that is written gives a new term. So what is
//! known of a term stays true, and nothing is ever struck out. Terms are shared, and simplified as
//! they are made, so that one value worked out twice is usually one term.

use playsheet_ir::{Comparison, Op, Span, Value, VarId};
use rustc_hash::{FxHashMap, FxHashSet};

/// A term is always made after its operands, and compares above them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Term(u32);

/// Tells unknown values apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Tag {
    number: u32,
    /// Whether the value may differ from one call to the next, though its operands do not.
    pub varies: bool,
}

/// What a term makes of its operands, which are listed in parentheses.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Constant(Value),
    /// An argument of the function that is being traced.
    Param(usize),
    /// A whole variable, as it was when the function was entered.
    Entry(VarId),
    /// `(values...)`: some value that depends on these.
    Mixed(Tag),
    /// `(set, values...)`: some element of the set.
    One(Tag),
    /// `(set, values...)`: some subset of the set.
    Part(Tag),
    /// What only those who were told know: a secret choice or throw, made here.
    Secret(Span),
    Apply(Op),
    /// `(condition, then, otherwise)`
    If,
    /// `(value)`: the value, which is a side.
    Side {
        optional: bool,
    },
    /// `(set, element, condition)`: those elements for which the condition holds.
    Filter,
    /// `(variable, value, indices...)`: a whole variable after a store.
    Store,
    /// `(variable, indices...)`: what a cell holds.
    Select,
    /// `(value, indices...)`: the value, read from a cell that all can see.
    Shown,
    /// `(value, seers, indices...)`: the value, read from a cell that only some can see.
    Hidden {
        var: VarId,
        pile: bool,
    },
    /// `(fact, value)`: the value, from a moment when the fact held.
    Given,
    /// `(value, sides)`: the fact that those sides were told the value.
    Told,
    /// `(set, element, fact)`: the fact that another held for every element.
    Every,
}

struct Node {
    kind: Kind,
    operands: Vec<Term>,
    guarded: bool,
    tells: bool,
    depth: u32,
}

/// Terms, and what they are replaced by.
pub(super) type Renaming = FxHashMap<Term, Term>;

#[derive(Default)]
pub(super) struct Terms {
    nodes: Vec<Node>,
    made: FxHashMap<(Kind, Vec<Term>), Term>,
    /// Every value that some fact tells of.
    told: FxHashSet<Term>,
    plain: Renaming,
    pub(super) memberships: FxHashMap<(Term, Term), Term>,
    tags: u32,
}

impl Terms {
    pub(super) fn kind(&self, term: Term) -> &Kind {
        &self.nodes[term.0 as usize].kind
    }

    pub(super) fn operands(&self, term: Term) -> &[Term] {
        &self.nodes[term.0 as usize].operands
    }

    pub(super) fn parts(&self, term: Term) -> (Kind, Vec<Term>) {
        (self.kind(term).clone(), self.operands(term).to_vec())
    }

    /// Whether a value depends on a secret, or on an argument that might be one.
    pub(super) fn may_be_secret(&self, term: Term) -> bool {
        self.nodes[term.0 as usize].guarded
    }

    /// Whether a fact says that someone was told something.
    pub(super) fn tells(&self, fact: Term) -> bool {
        self.nodes[fact.0 as usize].tells
    }

    /// The longest chain of operands in a term.
    pub(super) fn depth(&self, term: Term) -> u32 {
        self.nodes[term.0 as usize].depth
    }

    /// What compares above every term so far, and below none that is yet to be made.
    pub(super) fn horizon(&self) -> Term {
        Term(self.nodes.len() as u32)
    }

    pub(super) fn is_ever_told(&mut self, term: Term) -> bool {
        let plain = self.plain(term);
        self.told.contains(&plain)
    }

    /// A value with all its parts bare, which is the same whoever could see them.
    pub(super) fn plain(&mut self, term: Term) -> Term {
        let term = self.bare(term);
        if let Some(&plain) = self.plain.get(&term) {
            return plain;
        }
        let (kind, mut operands) = self.parts(term);
        operands.iter_mut().for_each(|it| *it = self.plain(*it));
        let plain = self.make(kind, operands);
        self.plain.insert(term, plain);
        plain
    }

    /// A value without what says where it was read.
    pub(super) fn bare(&self, mut term: Term) -> Term {
        while let Kind::Side { .. } | Kind::Shown | Kind::Hidden { .. } = self.kind(term) {
            term = self.operands(term)[0];
        }
        term
    }

    pub(super) fn value(&self, term: Term) -> Option<&Value> {
        if let Kind::Constant(value) = self.kind(term) { Some(value) } else { None }
    }

    pub(super) fn is_flag(&self, term: Term, flag: bool) -> bool {
        self.value(term) == Some(&Value::Scalar(flag.into()))
    }

    pub(super) fn tag(&mut self, varies: bool) -> Tag {
        self.tags += 1;
        Tag { number: self.tags, varies }
    }

    pub(super) fn constant(&mut self, value: Value) -> Term {
        self.make(Kind::Constant(value), [])
    }

    pub(super) fn flag(&mut self, flag: bool) -> Term {
        self.constant(Value::Scalar(flag.into()))
    }

    /// A new value, which is known to whoever knows these.
    pub(super) fn unknown(&mut self, from: impl Into<Vec<Term>>) -> Term {
        let tag = self.tag(true);
        self.make(Kind::Mixed(tag), from)
    }

    /// A value that these settle.
    pub(super) fn mixed(&mut self, from: impl Into<Vec<Term>>) -> Term {
        let tag = self.tag(false);
        self.make(Kind::Mixed(tag), from)
    }

    pub(super) fn not(&mut self, flag: Term) -> Term {
        self.make(Kind::Apply(Op::Not), [flag])
    }

    pub(super) fn and(&mut self, a: Term, b: Term) -> Term {
        let no = self.flag(false);
        self.make(Kind::If, [a, b, no])
    }

    pub(super) fn or(&mut self, a: Term, b: Term) -> Term {
        let yes = self.flag(true);
        self.make(Kind::If, [a, yes, b])
    }

    pub(super) fn all(&mut self, flags: &[Term]) -> Term {
        let yes = self.flag(true);
        flags.iter().fold(yes, |all, &flag| self.and(all, flag))
    }

    pub(super) fn equal(&mut self, a: Term, b: Term) -> Term {
        self.make(Kind::Apply(Op::Compare(Comparison::Equal)), [a, b])
    }

    pub(super) fn make(&mut self, kind: Kind, operands: impl Into<Vec<Term>>) -> Term {
        let key = (kind, operands.into());
        if let Some(&term) = self.made.get(&key) {
            return term;
        }
        let term = self.simpler(&key.0, &key.1).unwrap_or_else(|| self.add(&key.0, &key.1));
        self.made.insert(key, term);
        term
    }

    fn add(&mut self, kind: &Kind, operands: &[Term]) -> Term {
        let guarded = match kind {
            Kind::Param(_) | Kind::Secret(_) | Kind::Hidden { .. } => true,
            Kind::Shown | Kind::Given => operands[1..].iter().any(|&it| self.may_be_secret(it)),
            _ => operands.iter().any(|&it| self.may_be_secret(it)),
        };
        let tells = match kind {
            Kind::Told | Kind::Every => {
                let told = self.plain(operands[0]);
                self.told.insert(told);
                true
            }
            Kind::If => operands.iter().any(|&it| self.tells(it)),
            _ => false,
        };
        let depth = 1 + operands.iter().map(|&it| self.depth(it)).max().unwrap_or(0);
        self.nodes.push(Node {
            depth,
            kind: kind.clone(),
            operands: operands.to_vec(),
            guarded,
            tells,
        });
        Term(self.nodes.len() as u32 - 1)
    }

    pub(super) fn size(&mut self, set: Term) -> Term {
        self.make(Kind::Apply(Op::Count), [set])
    }

    pub(super) fn select(&mut self, variable: Term, indices: &[Term]) -> Term {
        self.make(Kind::Select, [&[variable], indices].concat())
    }

    /// Applies something to both values of an `If`.
    pub(super) fn in_each_branch(
        &mut self,
        choice: Term,
        mut apply: impl FnMut(&mut Self, Term) -> Term,
    ) -> Term {
        let [condition, then, otherwise] = [0, 1, 2].map(|it| self.operands(choice)[it]);
        let operands = [condition, apply(self, then), apply(self, otherwise)];
        self.make(Kind::If, operands)
    }

    /// Makes a term again, operands first, with what `remake` gives for each that `done` lacks.
    /// Terms below `floor` stay as they are.
    pub(super) fn rewrite(
        &mut self,
        term: Term,
        floor: Option<Term>,
        done: &mut Renaming,
        remake: &mut dyn FnMut(&mut Self, Kind, Vec<Term>) -> Term,
    ) -> Term {
        if Some(term) < floor {
            return term;
        }
        if let Some(&new) = done.get(&term) {
            return new;
        }
        let (kind, mut operands) = self.parts(term);
        operands.iter_mut().for_each(|it| *it = self.rewrite(*it, floor, done, remake));
        let new = remake(self, kind, operands);
        done.insert(term, new);
        new
    }

    pub(super) fn replace(&mut self, term: Term, old: Term, new: Term) -> Term {
        self.rewrite(term, Some(old), &mut Renaming::from_iter([(old, new)]), &mut Self::make)
    }

    /// A term and all that it is made of, leaving out whatever `enter` refuses.
    pub(super) fn within(&self, term: Term, mut enter: impl FnMut(Term) -> bool) -> Vec<Term> {
        let (mut seen, mut found, mut stack) = (FxHashSet::default(), Vec::new(), vec![term]);
        while let Some(term) = stack.pop() {
            if seen.insert(term) && enter(term) {
                found.push(term);
                stack.extend(self.operands(term));
            }
        }
        found
    }
}
