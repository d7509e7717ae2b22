//! Operands: terms with their suffixes, and the forms that open with a word.

use playsheet_grammar::Rule;

use super::operator::rounding;
use super::{Reader, text};
use crate::ast::{Arg, Binder, Condition, Expr, ExprKind, The, Ties};
use crate::tree::Node;

impl Reader<'_> {
    pub(super) fn operand(&mut self, node: Node) -> Expr {
        let read: fn(&mut Self, Node) -> ExprKind = match node.rule() {
            Rule::term | Rule::asked => return self.term(node),
            Rule::group if node.children().count() == 1 => {
                return Expr { span: self.span(node), ..self.expr(node.first()) };
            }
            Rule::name | Rule::reference | Rule::card => {
                return Expr { kind: self.reference(node), span: self.span(node) };
            }
            Rule::group => Self::pair,
            Rule::list => |reader, node| ExprKind::List(reader.exprs_in(node)),
            Rule::aggregate => Self::aggregate,
            Rule::roll => Self::roll,
            Rule::throw => Self::throw,
            Rule::choice => Self::choice,
            Rule::those => |reader, node| ExprKind::Those(Box::new(reader.binder(node.last()))),
            Rule::quantified => Self::quantified,
            Rule::the => Self::the,
            Rule::random => Self::random,
            Rule::draw => |reader, node| ExprKind::Draw(reader.boxed(node.last())),
            Rule::points => Self::points,
            Rule::umpire => Self::umpire,
            _ => {
                return Expr {
                    kind: ExprKind::Literal(text::literal(node)),
                    span: self.span(node),
                };
            }
        };
        self.lower(1, node, |reader| Expr { kind: read(reader, node), span: reader.span(node) })
    }

    fn reference(&mut self, node: Node) -> ExprKind {
        self.lone_die(node).unwrap_or_else(|| ExprKind::Name(self.spelt(node)))
    }

    fn term(&mut self, node: Node) -> Expr {
        self.lower(node.children().count() - 1, node, |reader| {
            let primary = reader.operand(node.first());
            node.children().skip(1).fold(primary, |value, suffix| reader.suffixed(value, suffix))
        })
    }

    fn suffixed(&mut self, value: Expr, suffix: Node) -> Expr {
        let span = value.span.to(self.span(suffix));
        let value = Box::new(value);
        let kind = match suffix.rule() {
            Rule::member_of => ExprKind::Field(value, self.name(suffix.first())),
            Rule::index => ExprKind::Index(value, self.exprs_in(suffix)),
            _ => ExprKind::Call(value, suffix.all(Rule::argument).map(|n| self.arg(n)).collect()),
        };
        Expr { kind, span }
    }

    fn arg(&mut self, node: Node) -> Arg {
        Arg {
            name: node.find(Rule::argument_name).map(|name| self.name(name)),
            each: node.find(Rule::EACH).map(|each| self.span(each)),
            value: self.expr(node.last()),
        }
    }

    /// A point, or odds.
    fn pair(&mut self, node: Node) -> ExprKind {
        let [left, right] = node.several(Rule::expr).map(|side| self.boxed(side));
        match node.find(Rule::rounding).map(rounding) {
            Some(rounding) => {
                ExprKind::Odds { attack: left, defence: right, kind: self.name_in(node), rounding }
            }
            None => ExprKind::Point(left, right),
        }
    }

    fn aggregate(&mut self, node: Node) -> ExprKind {
        ExprKind::Aggregate {
            function: self.name(node.first()),
            binders: self.binders_in(node),
            value: self.expr_after(node, Rule::colon).map(Box::new),
        }
    }

    fn choice(&mut self, node: Node) -> ExprKind {
        let condition = Box::new(self.condition(node.get(Rule::condition)));
        let [then, otherwise] = node.several(Rule::clause);
        ExprKind::If(condition, self.boxed(then), self.boxed(otherwise))
    }

    pub(super) fn condition(&mut self, node: Node) -> Condition {
        let binding = node.find(Rule::name).map(|name| self.name(name));
        Condition { binding, value: self.expr(node.last()) }
    }

    fn quantified(&mut self, node: Node) -> ExprKind {
        ExprKind::Quantified {
            all: node.has(Rule::ALL),
            binders: self.binders_in(node),
            condition: self.expr_after(node, Rule::colon).map(Box::new),
        }
    }

    fn the(&mut self, node: Node) -> ExprKind {
        let binder = self.binder(node.get(Rule::binder));
        let key = node.find(Rule::clause).map(|key| (self.expr(key), node.has(Rule::MOST)));
        let ties = node.find(Rule::ties).map_or(Ties::Unsaid, |ties| match ties.first().rule() {
            Rule::FIRST => Ties::First,
            Rule::RANDOM => Ties::Random,
            Rule::NONE => Ties::None,
            _ => Ties::ChosenBy(self.expr(ties.last())),
        });
        ExprKind::The(Box::new(The { binder, key, ties }))
    }

    fn random(&mut self, node: Node) -> ExprKind {
        let counted = node.all(Rule::amount).count() == 2;
        let count = counted.then(|| self.boxed(node.get(Rule::amount)));
        ExprKind::Random { count, from: self.boxed(node.last()) }
    }

    fn points(&mut self, node: Node) -> ExprKind {
        let [within, centre, every] = node.several(Rule::amount).map(|part| self.boxed(part));
        ExprKind::Points { within, centre, every }
    }

    fn umpire(&mut self, node: Node) -> ExprKind {
        let last = self.boxed(node.last());
        match text::label(node) {
            Some(question) => {
                let ty = Box::new(self.ty(node.get(Rule::value_type)));
                ExprKind::Umpire { question, ty, default: last }
            }
            None => ExprKind::UmpireCall(last),
        }
    }

    /// The binders among a node's children, if it has any.
    pub(super) fn binders_in(&mut self, node: Node) -> Vec<Binder> {
        let binders = node.all(Rule::binders).flat_map(|list| list.all(Rule::binder));
        binders.map(|binder| self.binder(binder)).collect()
    }

    fn binder(&mut self, node: Node) -> Binder {
        Binder {
            name: self.name_in(node),
            source: self.expr(node.get(Rule::amount)),
            filter: self.expr_after(node, Rule::WHERE),
        }
    }
}
