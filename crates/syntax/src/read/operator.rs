//! Folds a flat run of operands and operators into a tree, by precedence climbing.

use std::iter::Peekable;

use playsheet_grammar::Rule;
use playsheet_source::{Code, Diagnostic};

use super::{Reader, broken};
use crate::ast::{BinaryOp, Expr, ExprKind, Rounding};
use crate::tree::Node;

/// How tightly an operator binds, from the loosest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Whole,
    Else,
    Or,
    And,
    Not,
    Test,
    Range,
    Round,
    Sum,
    Product,
    Sign,
}

/// The level of what can follow an operand.
fn level(node: Node) -> Option<Level> {
    Some(match (node.rule(), node.text()) {
        (Rule::ELSE, _) => Level::Else,
        (Rule::logic, "or") => Level::Or,
        (Rule::logic, _) => Level::And,
        (Rule::comparison | Rule::emptiness, _) => Level::Test,
        (Rule::through, _) => Level::Range,
        (Rule::rounding, _) | (Rule::arithmetic, "shifted") => Level::Round,
        (Rule::arithmetic, "+" | "-") => Level::Sum,
        (Rule::arithmetic, _) => Level::Product,
        _ => return None,
    })
}

/// The operator that is written so. `not in` gives `in`.
pub(super) fn binary_op(text: &str) -> BinaryOp {
    match text {
        "+" => BinaryOp::Add,
        "-" => BinaryOp::Subtract,
        "*" => BinaryOp::Multiply,
        "/" => BinaryOp::Divide,
        "mod" => BinaryOp::Remainder,
        "<" => BinaryOp::Less,
        "<=" => BinaryOp::AtMost,
        ">" => BinaryOp::Greater,
        ">=" => BinaryOp::AtLeast,
        "and" => BinaryOp::And,
        "or" => BinaryOp::Or,
        "else" => BinaryOp::Else,
        "shifted" => BinaryOp::Shifted,
        "is" => BinaryOp::Is,
        _ if text.starts_with("is") => BinaryOp::IsNot,
        _ => BinaryOp::In,
    }
}

pub(super) fn rounding(node: Node) -> Rounding {
    match node.last().rule() {
        Rule::UP => Rounding::Up,
        Rule::DOWN => Rounding::Down,
        _ => Rounding::Nearest,
    }
}

/// Whether an operator is the `not` of its plain form.
fn is_negated(node: Node) -> bool {
    match node.rule() {
        Rule::emptiness => node.text().contains("not"),
        Rule::comparison => node.text().starts_with("not"),
        _ => false,
    }
}

impl Reader<'_> {
    /// Reads any node that stands for a value.
    pub(super) fn expr(&mut self, node: Node) -> Expr {
        if !matches!(node.rule(), Rule::expr | Rule::clause | Rule::amount | Rule::each_die) {
            return self.operand(node);
        }
        let levels = node.children().map(|child| {
            let prefix = matches!(child.rule(), Rule::NOT | Rule::sign | Rule::successes);
            usize::from(prefix || level(child).is_some()) + usize::from(is_negated(child))
        });
        self.lower(levels.sum(), node, |reader| {
            reader.climb(&mut node.children().peekable(), Level::Whole)
        })
    }

    pub(super) fn boxed(&mut self, node: Node) -> Box<Expr> {
        Box::new(self.expr(node))
    }

    /// The first `expr` among a node's children.
    pub(super) fn expr_in(&mut self, node: Node) -> Expr {
        self.expr(node.get(Rule::expr))
    }

    /// Every `expr` among a node's children.
    pub(super) fn exprs_in(&mut self, node: Node) -> Vec<Expr> {
        node.all(Rule::expr).map(|child| self.expr(child)).collect()
    }

    /// The value after a word or mark that is optional.
    pub(super) fn expr_after(&mut self, node: Node, mark: Rule) -> Option<Expr> {
        node.after(mark).map(|child| self.expr(child))
    }

    /// Reads an operand, and the operators after it that bind more tightly than `floor`.
    fn climb<'t>(
        &mut self,
        run: &mut Peekable<impl Iterator<Item = Node<'t>>>,
        floor: Level,
    ) -> Expr {
        let mut left = self.prefixed(run);
        let mut tested = false;
        while let Some(operator) = run.next_if(|&next| level(next) > Some(floor)) {
            left = self.apply(left, operator, run);
            let is_test = level(operator) == Some(Level::Test);
            if tested && is_test {
                left = self.chained_test(left, operator);
            }
            tested = is_test && !matches!(left.kind, ExprKind::Broken);
        }
        left
    }

    fn prefixed<'t>(&mut self, run: &mut Peekable<impl Iterator<Item = Node<'t>>>) -> Expr {
        let first = run.next().expect("the grammar puts an operand after each operator");
        let floor = match first.rule() {
            Rule::NOT => Level::Not,
            Rule::sign => Level::Sign,
            _ => {
                let pool = self.operand(first);
                return match run.next_if(|next| next.rule() == Rule::successes) {
                    Some(successes) => self.counted(pool, successes),
                    None => pool,
                };
            }
        };
        let operand = self.climb(run, floor);
        let span = self.span(first).to(operand.span);
        let kind = match first.text() {
            "not" => ExprKind::Not(Box::new(operand)),
            "-" => ExprKind::Negate(Box::new(operand)),
            _ => operand.kind,
        };
        Expr { kind, span }
    }

    fn apply<'t>(
        &mut self,
        left: Expr,
        operator: Node,
        run: &mut Peekable<impl Iterator<Item = Node<'t>>>,
    ) -> Expr {
        let mut span = left.span.to(self.span(operator));
        let left = Box::new(left);
        let floor = level(operator).unwrap_or(Level::Whole);
        let mut right = |run: &mut _| {
            let right = self.climb(run, floor);
            span = span.to(right.span);
            Box::new(right)
        };
        let kind = match operator.rule() {
            Rule::emptiness => ExprKind::IsEmpty(left),
            Rule::rounding => ExprKind::Round(left, rounding(operator)),
            Rule::through => {
                let high = right(run);
                let step = run.next_if(|next| next.rule() == Rule::BY).map(|_| right(run));
                ExprKind::Range { low: left, high, step }
            }
            _ => ExprKind::Binary(binary_op(operator.text()), left, right(run)),
        };
        let plain = Expr { kind, span };
        if is_negated(operator) {
            Expr { kind: ExprKind::Not(Box::new(plain)), span }
        } else {
            plain
        }
    }

    fn chained_test(&mut self, chain: Expr, second: Node) -> Expr {
        let message = "one comparison cannot follow another";
        let error = Diagnostic::error(Code::Syntax, self.span(second), message);
        self.errors.push(error.help("join the two with `and`, as in `1 < hits and hits < 4`"));
        broken(chain.span)
    }
}
