//! The writer's examples.

use playsheet_grammar::Rule;
use playsheet_source::Span;

use super::{Reader, text};
use crate::ast::{Chosen, Example, Line};
use crate::explain::Context;
use crate::tree::Node;

impl Reader<'_> {
    pub(super) fn example(&mut self, node: Node) -> Example {
        let title = node.get(Rule::string);
        let lines = self.script(node.last(), self.span(node));
        Example { title: text::string(title), title_span: self.span(title), lines }
    }

    pub(super) fn script(&mut self, node: Node, owner: Span) -> Vec<(Line, Span)> {
        let lines = self.lines(node, owner);
        lines.into_iter().map(|line| (self.example_line(line), self.span(line))).collect()
    }

    fn example_line(&mut self, node: Node) -> Line {
        match node.rule() {
            Rule::given => Line::Given(self.expr(node.get(Rule::term)), self.expr_in(node)),
            Rule::next_roll => Line::NextRoll(self.exprs_in(node)),
            Rule::next_draw => Line::NextDraw(self.exprs_in(node)),
            Rule::choose => Line::Choose(node.all(Rule::chosen).map(|n| self.chosen(n)).collect()),
            Rule::play => {
                let count = node.get(Rule::whole);
                Line::Play(self.whole(count.text(), count))
            }
            Rule::expect => self.expectation(node),
            _ => Line::Stmt(self.stmt(node, Context::Example)),
        }
    }

    fn expectation(&mut self, node: Node) -> Line {
        match node.last().rule() {
            Rule::chosen => Line::ExpectLegal(self.chosen(node.last()), node.has(Rule::CAN)),
            Rule::a_fault => Line::ExpectFault,
            Rule::nobody_wins => Line::ExpectWinners(None),
            Rule::WIN | Rule::WINS => Line::ExpectWinners(Some(self.expr_in(node))),
            Rule::CHOOSE => Line::ExpectAsked(self.expr_in(node)),
            _ => Line::Expect(self.expr_in(node)),
        }
    }

    fn chosen(&mut self, node: Node) -> Chosen {
        Chosen { name: self.name_in(node), args: self.exprs_in(node), span: self.span(node) }
    }
}
