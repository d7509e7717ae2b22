//! Rolls, and the counting of successes.

use playsheet_grammar::Rule;

use super::operator::binary_op;
use super::{Reader, text};
use crate::ast::{BinaryOp, Die, Explode, Expr, ExprKind, Keep, Pattern, Roll, Successes};
use crate::explain;
use crate::tree::Node;

impl Reader<'_> {
    pub(super) fn roll(&mut self, node: Node) -> ExprKind {
        let throw = node.last();
        if node.has(Rule::ROLL) || self.result.is_some() || self.in_question {
            return self.throw(throw);
        }
        let span = self.span(throw.first());
        self.errors.push(explain::missing_roll(span, throw.first().text()).add_roll(span));
        ExprKind::Broken
    }

    pub(super) fn die(&mut self, node: Node) -> Die {
        match node.rule() {
            Rule::name => Die::Named(self.name(node)),
            _ => {
                // Beside a key called `d6`, only the capital says that `D6` is a die.
                let is_key = self.result.as_ref().is_some_and(|it| it.has_key_like(node.text()));
                if node.text().starts_with('D') && !is_key {
                    self.respell(node.range().start..node.range().start + 1, "d");
                }
                Die::Sides(self.whole(&node.text()[1..], node))
            }
        }
    }

    pub(super) fn throw(&mut self, node: Node) -> ExprKind {
        let dice = node.first();
        let die = dice.find(Rule::die_sides).unwrap_or_else(|| dice.get(Rule::name));
        let mut roll = Roll::plain(self.die(die));
        let count = dice.find(Rule::dice_count).or(dice.find(Rule::group));
        roll.count = count.map(|count| self.expr(count));
        roll.unit = dice.find(Rule::unit).map(text::unit);
        for part in node.children().skip(1) {
            self.refine(&mut roll, part);
        }
        ExprKind::Roll(roll)
    }

    fn refine(&mut self, roll: &mut Roll, part: Node) {
        match part.rule() {
            Rule::reroll => {
                let faces = self.shown(part);
                self.once(&mut roll.reroll, faces, part, "reroll");
            }
            Rule::explode => {
                let times = self.expr_after(part, Rule::TO);
                let explode = Explode { faces: self.shown(part), times };
                self.once(&mut roll.explode, explode, part, "explode");
            }
            Rule::keep => {
                let count = part.children().nth(2).map(|count| self.expr(count));
                let keep = Keep { highest: part.has(Rule::HIGHEST), count };
                self.once(&mut roll.keep, keep, part, "keep");
            }
            Rule::SORTED => roll.sorted = true,
            _ => roll.successes = Some(*self.successes(part)),
        }
    }

    fn shown(&self, part: Node) -> Pattern {
        let faces = part.get(Rule::shown);
        Pattern { alternatives: vec![self.alternative(faces)], span: self.span(faces) }
    }

    pub(super) fn counted(&mut self, pool: Expr, successes: Node) -> Expr {
        let span = pool.span.to(self.span(successes));
        Expr { kind: ExprKind::Count(Box::new(pool), self.successes(successes)), span }
    }

    fn successes(&mut self, node: Node) -> Box<Successes> {
        let (test, target) = match (node.find(Rule::comparison), node.find(Rule::at_least)) {
            (Some(test), _) => (binary_op(test.text()), node.get(Rule::amount)),
            (None, Some(at_least)) => (BinaryOp::AtLeast, at_least.first()),
            (None, None) => (BinaryOp::Is, node.get(Rule::term)),
        };
        let modifier = self.expr_after(node, Rule::EACH);
        let target = self.expr(target);
        let (mut always, mut never) = (None, None);
        for certain in node.all(Rule::certain) {
            let face = self.expr(certain.first());
            let slot = if certain.has(Rule::ALWAYS) { &mut always } else { &mut never };
            self.once(slot, face, certain, certain.last().text());
        }
        Box::new(Successes { modifier, test, target, always, never })
    }
}
