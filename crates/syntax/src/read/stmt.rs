//! Blocks and statements.

use playsheet_grammar::Rule;
use playsheet_source::Span;

use super::Reader;
use crate::ast::{
    Ask, AssignOp, Block, Moment, Offer, OfferArg, Position, Repeat, Stmt, StmtKind, Subset, Travel,
};
use crate::explain::Context;
use crate::tree::Node;

impl Reader<'_> {
    /// Reads a block, which is part of whatever stands at `owner`.
    pub(super) fn block(&mut self, node: Node, owner: Span) -> Block {
        let lines = self.lines(node, owner);
        self.height += 1;
        let stmts = lines.into_iter().map(|line| self.stmt(line, Context::Statement)).collect();
        self.height -= 1;
        Block { stmts, span: self.span(node) }
    }

    /// The first block among a node's children.
    pub(super) fn block_in(&mut self, node: Node) -> Block {
        self.block(node.get(Rule::block), self.span(node))
    }

    pub(super) fn stmt(&mut self, node: Node, context: Context) -> Stmt {
        // A table of functions keeps this frame small, and it is on the stack once for each level.
        let read: fn(&mut Self, Node) -> StmtKind = match node.rule() {
            Rule::binding => Self::binding,
            Rule::plain => Self::plain,
            Rule::branch => Self::branch,
            Rule::for_loop => {
                |r, n| StmtKind::For { binders: r.binders_in(n), body: r.block_in(n) }
            }
            Rule::repeat => Self::repeat,
            Rule::stop if node.has(Rule::REPEATING) => |_, _| StmtKind::StopRepeating,
            Rule::stop => |r, n| StmtKind::Stop(r.expr_after(n, Rule::WITH)),
            Rule::results => |r, n| StmtKind::Results { value: r.expr_in(n), rows: r.rows_in(n) },
            Rule::ask => Self::ask,
            Rule::say => |r, n| StmtKind::Say(r.sentence(n.last())),
            Rule::string => |r, n| StmtKind::Prose(r.sentence(n)),
            Rule::NOTHING => |_, _| StmtKind::Nothing,
            Rule::remove => |r, n| StmtKind::Remove(r.expr_in(n)),
            Rule::restore => |r, n| StmtKind::Return(r.expr_in(n)),
            Rule::movement if node.has(Rule::travel) => Self::travel,
            Rule::movement => Self::transfer,
            Rule::shuffle => |r, n| StmtKind::Shuffle(r.expr_in(n)),
            Rule::reveal => {
                |r, n| StmtKind::Reveal { what: r.expr_in(n), to: r.expr_after(n, Rule::TO) }
            }
            Rule::resolve => |r, n| StmtKind::Resolve(r.expr_in(n)),
            Rule::step => Self::step,
            Rule::together => {
                |r, n| StmtKind::Together { binders: r.binders_in(n), body: r.block_in(n) }
            }
            Rule::delay => |r, n| StmtKind::Delay {
                moment: r.moment(n.get(Rule::moment)),
                body: r.block_in(n),
            },
            Rule::go_to => |r, n| StmtKind::GoTo(r.name_in(n)),
            Rule::nobody_wins => |_, _| StmtKind::NobodyWins,
            Rule::end_game => |_, _| StmtKind::EndGame,
            _ => return self.broken_stmt(node, context),
        };
        Stmt { kind: read(self, node), span: self.span(node) }
    }

    fn binding(&mut self, node: Node) -> StmtKind {
        StmtKind::Let {
            name: self.name_in(node),
            ty: self.type_in(node),
            value: self.expr_in(node),
        }
    }

    fn plain(&mut self, node: Node) -> StmtKind {
        let target = self.expr(node.first());
        let Some(next) = node.children().nth(1) else { return StmtKind::Expr(target) };
        let op = match next.text() {
            "=" => AssignOp::Set,
            "+=" => AssignOp::Add,
            "-=" => AssignOp::Subtract,
            _ => return StmtKind::Wins(target),
        };
        let [_, value] = node.several(Rule::expr);
        let until = node.find(Rule::moment).map(|moment| self.moment(moment));
        StmtKind::Assign { target, op, value: self.expr(value), until }
    }

    fn branch(&mut self, node: Node) -> StmtKind {
        let owner = self.span(node);
        let mut blocks = node.all(Rule::block);
        let branches = node.all(Rule::condition).zip(&mut blocks);
        let branches = branches
            .map(|(test, block)| (self.condition(test), self.block(block, owner)))
            .collect();
        StmtKind::If { branches, otherwise: blocks.next().map(|block| self.block(block, owner)) }
    }

    fn repeat(&mut self, node: Node) -> StmtKind {
        let how = match node.find(Rule::expr).map(|value| self.expr(value)) {
            None => Repeat::Forever,
            Some(value) if node.has(Rule::UNTIL) => Repeat::Until(value),
            Some(value) if node.has(Rule::WHILE) => Repeat::While(value),
            Some(value) => Repeat::Times(value),
        };
        StmtKind::Repeat { how, body: self.block_in(node) }
    }

    fn ask(&mut self, node: Node) -> StmtKind {
        let side = self.expr(node.get(Rule::asked));
        let (offers, broken) = match node.find(Rule::menu) {
            Some(menu) => self.menu(menu, self.span(node)),
            None => (vec![self.offer(node.get(Rule::offer))], false),
        };
        let otherwise = node.has(Rule::OTHERWISE).then(|| self.block_in(node));
        let (may, secretly) = (node.has(Rule::MAY), node.has(Rule::SECRETLY));
        StmtKind::Ask(Box::new(Ask { may, side, secretly, offers, otherwise, broken }))
    }

    /// The offers, and whether one was dropped.
    pub(super) fn menu(&mut self, node: Node, owner: Span) -> (Vec<Offer>, bool) {
        let (lines, broken) = self.sound_lines(node, owner, Context::Offer);
        self.height += 1;
        let offers = lines.into_iter().map(|line| self.offer(line)).collect();
        self.height -= 1;
        (offers, broken)
    }

    fn offer(&mut self, node: Node) -> Offer {
        Offer {
            name: self.labelled(node),
            args: node.all(Rule::offer_arg).map(|arg| self.offer_arg(arg)).collect(),
            guard: self.expr_after(node, Rule::IF),
            in_any_order: node.has(Rule::in_any_order),
            body: self.block_in(node),
            span: self.span(node),
        }
    }

    fn offer_arg(&mut self, node: Node) -> OfferArg {
        let subset =
            node.find(Rule::subset).map(|subset| match self.expr_after(subset, Rule::TO) {
                Some(most) => Subset::UpTo(most),
                None if subset.has(Rule::SOME) => Subset::Some,
                None => Subset::Exactly(self.expr(subset.first())),
            });
        OfferArg { name: self.name_in(node), subset, source: self.expr_in(node) }
    }

    fn travel(&mut self, node: Node) -> StmtKind {
        let travel = node.last();
        StmtKind::Travel(Box::new(Travel {
            piece: self.expr_in(node),
            away: travel.has(Rule::AWAY),
            goal: self.expr_in(travel),
            by: travel.all(Rule::expr).nth(1).map(|by| self.expr(by)),
            stopping: travel
                .find(Rule::stopping)
                .map(|stopping| stopping.several(Rule::expr).map(|part| self.expr(part)).into()),
        }))
    }

    fn transfer(&mut self, node: Node) -> StmtKind {
        let transfer = node.last();
        let top = transfer.has(Rule::TOP).then_some(Position::Top);
        StmtKind::Move {
            what: self.expr_in(node),
            from: self.expr_after(transfer, Rule::FROM),
            position: top.or(transfer.has(Rule::BOTTOM).then_some(Position::Bottom)),
            to: self.expr(transfer.last()),
        }
    }

    fn step(&mut self, node: Node) -> StmtKind {
        let last = node.last();
        let body = if last.rule() == Rule::block {
            self.block_in(node)
        } else {
            self.height += 1;
            let stmts = vec![self.stmt(last, Context::Statement)];
            self.height -= 1;
            Block { stmts, span: self.span(last) }
        };
        StmtKind::Step { name: self.labelled(node.get(Rule::labelled)), body }
    }

    fn moment(&mut self, node: Node) -> Moment {
        Moment {
            end_of: node.has(Rule::END),
            step: self.name_in(node),
            side: self.expr_after(node, Rule::FOR),
            span: self.span(node),
        }
    }
}
