//! What it takes to be in a set, so that an element of "those of this side" is known to be of it.

use playsheet_ir::{Op, Value};

use super::terms::{Kind, Term, Terms};

impl Terms {
    /// Whether a set holds an element, spelt out as far as the way the set was made allows.
    pub(super) fn member(&mut self, set: Term, element: Term) -> Term {
        let set = self.bare(set);
        if let Some(&known) = self.memberships.get(&(set, element)) {
            return known;
        }
        let spelt = self.spell_member(set, element);
        self.memberships.insert((set, element), spelt);
        spelt
    }

    fn spell_member(&mut self, set: Term, element: Term) -> Term {
        let opaque = self.make(Kind::Apply(Op::Contains), [set, element]);
        let (kind, operands) = self.parts(set);
        match (kind, operands.as_slice()) {
            (Kind::Constant(Value::Set(none)), _) if none.is_empty() => self.flag(false),
            (Kind::If, _) => self.in_each_branch(set, |terms, set| terms.member(set, element)),
            (Kind::Given, &[_, set]) => self.member(set, element),
            (Kind::Filter, &[source, each, condition]) => {
                let both = [self.member(source, element), self.replace(condition, each, element)];
                self.all(&both)
            }
            (Kind::Apply(Op::Intersect), &[a, b]) => {
                let both = [a, b].map(|set| self.member(set, element));
                self.all(&both)
            }
            (Kind::Apply(Op::Add), &[a, b]) => {
                let [a, b] = [a, b].map(|set| self.member(set, element));
                self.or(a, b)
            }
            (Kind::Apply(Op::Subtract) | Kind::Part(_), &[whole, ..]) => {
                let in_whole = self.member(whole, element);
                self.and(in_whole, opaque)
            }
            (Kind::Apply(Op::Collect), items) => {
                items.iter().fold(self.flag(false), |any, &item| {
                    let is_item = self.is_item(item, element);
                    self.or(any, is_item)
                })
            }
            _ => opaque,
        }
    }

    /// Whether an element is this item, and so is in whatever set the item was taken from.
    fn is_item(&mut self, item: Term, element: Term) -> Term {
        let equal = self.equal(item, element);
        let Kind::One(_) = self.kind(item) else { return equal };
        let in_source = self.member(self.operands(item)[0], element);
        self.and(equal, in_source)
    }
}
