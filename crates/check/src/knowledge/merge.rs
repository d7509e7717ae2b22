//! Makes one decision of those that look alike in the branches of a secret.
//!
//! Where the game waits would otherwise tell which branch was taken, and resampling cannot move it.
//! So each branch runs as far as its `ask` and notes its number, which is then a secret like any other.

use playsheet_ir::{
    Arm, Ask, Block, Expr, ExprKind, FaultId, Id, Local, LocalId, LoopId, Pattern, Place, Range,
    Secrecy, Span, Stmt, StmtKind, Type, any_stmt, runs_on,
};

use super::reads::Locals;

pub(super) struct Merger<'m> {
    pub locals: &'m mut Locals,
    /// Whether an expression may be hidden from someone.
    pub is_secret: &'m dyn Fn(&Expr) -> bool,
    /// A fault for where play cannot come.
    pub unreachable: &'m mut dyn FnMut(Span) -> FaultId,
    pub new_loop: &'m mut dyn FnMut() -> LoopId,
    /// The locals that hold the number of a branch.
    pub numbers: Vec<LocalId>,
}

/// An ask without its bodies, with its own locals numbered in order.
fn shape(stmt: &Stmt) -> Stmt {
    let StmtKind::Ask(ask) = &stmt.kind else { unreachable!("only an ask has a shape") };
    let mut ask = Ask { otherwise: Block::new(), ..(**ask).clone() };
    let mut own = Vec::new();
    for offer in &mut ask.offers {
        (offer.body, offer.span) = Default::default();
        own.extend(offer.args.iter().map(|(local, _)| *local));
        offer.args.iter_mut().for_each(|(local, _)| *local = LocalId::new(0));
    }
    let mut stmt = Stmt { kind: StmtKind::Ask(Box::new(ask)), span: Span::default() };
    stmt.exprs_mut(&mut |it| {
        it.walk_mut(&mut |part| own.extend(part.introduced_mut().map(|it| *it)))
    });
    let rename = |local: &mut LocalId| {
        let position = own.iter().position(|it| it == local);
        *local = position.map_or(*local, |it| LocalId::new(u32::MAX as usize - 1 - it));
    };
    stmt.exprs_mut(&mut |expr| {
        expr.walk_mut(&mut |part| match &mut part.kind {
            ExprKind::Read(Place::Local(local)) => rename(local),
            _ => part.introduced_mut().into_iter().for_each(rename),
        });
    });
    stmt
}

/// Visits each branch that has an ask, with its position, if nothing from there on needs the
/// branch's own locals. A branch that ends in a fork counts as the branches of that.
fn first_asks(stmt: &mut Stmt, own: &[LocalId], visit: &mut dyn FnMut(&mut Block, usize)) {
    let bound: Vec<Vec<LocalId>> = match &stmt.kind {
        StmtKind::If(..) => vec![Vec::new(); 2],
        StmtKind::Match(_, arms) => arms.iter().map(|arm| arm.binders().collect()).collect(),
        _ => return,
    };
    let mut bound = bound.iter();
    stmt.blocks_mut(&mut |block| {
        first_ask(block, &[own, bound.next().map_or(&[], Vec::as_slice)].concat(), visit);
    });
}

fn first_ask(block: &mut Block, bound: &[LocalId], visit: &mut dyn FnMut(&mut Block, usize)) {
    let position = block.iter().position(|stmt| matches!(stmt.kind, StmtKind::Ask(_)));
    let before = block[..position.unwrap_or(block.len())].iter().filter_map(Stmt::introduced);
    let own: Vec<_> = before.chain(bound.iter().copied()).collect();
    let Some(position) = position else {
        return block.last_mut().into_iter().for_each(|last| first_asks(last, &own, visit));
    };
    let needs_own = any_stmt(&block[position..], |stmt| {
        let mut needs = matches!(stmt.stored(), Some(Place::Local(it)) if own.contains(it));
        stmt.exprs(&mut |expr| needs |= own.iter().any(|&it| expr.mentions(it)));
        needs
    });
    if !needs_own {
        visit(block, position);
    }
}

impl Merger<'_> {
    pub(super) fn block(&mut self, block: &mut Block) {
        let mut pending: Block = block.drain(..).rev().collect();
        while let Some(mut stmt) = pending.pop() {
            block.extend(self.gather(&mut stmt, &mut pending));
            match self.merge(&mut stmt) {
                Some((before, after)) => {
                    block.extend(before);
                    pending.extend(after.into_iter().rev().chain([stmt]));
                }
                None => {
                    stmt.blocks_mut(&mut |inner| self.block(inner));
                    block.push(stmt);
                }
            }
        }
    }

    /// Visits the first ask of each branch of a statement that a secret can pick.
    fn secret_asks(&self, stmt: &mut Stmt, visit: &mut dyn FnMut(&mut Block, usize)) {
        let mut is_secret = false;
        stmt.exprs(&mut |it| {
            is_secret |= (self.is_secret)(it) || self.numbers.iter().any(|&n| it.mentions(n))
        });
        if let StmtKind::Ask(ask) = &mut stmt.kind {
            for offer in ask.offers.iter_mut().filter(|it| it.secrecy == Secrecy::Whole) {
                let args: Vec<_> = offer.args.iter().map(|(local, _)| *local).collect();
                first_ask(&mut offer.body, &args, visit);
            }
        } else if is_secret {
            first_asks(stmt, &[], visit);
        }
    }

    pub(super) fn shapes(&self, stmt: &mut Stmt) -> Vec<Stmt> {
        let mut shapes = Vec::new();
        self.secret_asks(stmt, &mut |block, position| shapes.push(shape(&block[position])));
        shapes
    }

    /// The first shape that several of those asks have, and how many they are.
    pub(super) fn commonest_ask(&self, stmt: &mut Stmt) -> Option<(Stmt, i64)> {
        let shapes = self.shapes(stmt);
        let count_of = |shape| shapes.iter().filter(|&it| it == shape).count() as i64;
        shapes.iter().map(|it| (it.clone(), count_of(it))).find(|it| it.1 > 1)
    }

    /// Cuts the branches that ask alike short, and gives what must then stand before and after.
    fn merge(&mut self, stmt: &mut Stmt) -> Option<(Block, Block)> {
        let (alike, count) = self.commonest_ask(stmt)?;
        let (span, ends) = (stmt.span, !runs_on(std::slice::from_ref(stmt)));
        let at = |kind| Stmt { kind, span };
        let mut local = |name: &str, ty: Type| {
            let local = self.locals.push(Local { name: name.into(), ty: ty.clone() });
            (local, Expr::read(Place::Local(local), ty))
        };
        let [(number, branch), (flag, asks)] =
            [local("branch", Type::whole(1, count)), local("asks", Type::Flag)];
        self.numbers.push(number);

        let mut rests = Vec::new();
        self.secret_asks(stmt, &mut |block, position| {
            if shape(&block[position]) == alike {
                rests.push(block.split_off(position));
                let notes = [(number, Expr::whole(rests.len() as i64)), (flag, Expr::flag(true))];
                block.extend(
                    notes.map(|(local, value)| at(StmtKind::Assign(Place::Local(local), value))),
                );
            }
        });
        let by_branch = |bodies: Vec<Block>| {
            let arm =
                |(body, it)| Arm { patterns: vec![Pattern::Among(vec![Range::only(it)])], body };
            let is_idle = bodies.iter().all(Block::is_empty);
            let arms = bodies.into_iter().zip(1..).map(arm).collect();
            Block::from_iter((!is_idle).then(|| at(StmtKind::Match(vec![branch.clone()], arms))))
        };
        let asked: Vec<Stmt> = rests.iter_mut().map(|rest| rest.remove(0)).collect();
        let shared =
            Stmt { kind: StmtKind::Ask(Box::new(self.shared(&asked, &by_branch))), ..asked[0] };
        let then = [vec![shared], by_branch(rests)].concat();
        let before = [(number, Expr::whole(1)), (flag, Expr::flag(false))];
        let mut after = vec![at(StmtKind::If(asks, then, Block::new()))];
        after.extend(ends.then(|| at(StmtKind::Fault((self.unreachable)(span)))));
        Some((before.map(|(local, value)| at(StmtKind::Let(local, value))).into(), after))
    }

    /// The first of some asks, with the bodies of them all.
    fn shared(&self, asked: &[Stmt], by_branch: &dyn Fn(Vec<Block>) -> Block) -> Ask {
        let asks = asked
            .iter()
            .filter_map(|it| if let StmtKind::Ask(ask) = &it.kind { Some(ask) } else { None });
        let asks: Vec<&Ask> = asks.map(|it| &**it).collect();
        let mut shared = asks[0].clone();
        for (position, offer) in shared.offers.iter_mut().enumerate() {
            let body = |ask: &&Ask| {
                let own = &ask.offers[position];
                let pairs =
                    own.args.iter().zip(&offer.args).filter(|(own, first)| own.0 != first.0);
                let lets = pairs.map(|(own, first)| {
                    let value = Expr::read(Place::Local(first.0), self.locals[first.0].ty.clone());
                    Stmt { kind: StmtKind::Let(own.0, value), span: offer.span }
                });
                lets.chain(own.body.iter().cloned()).collect()
            };
            offer.body = by_branch(asks.iter().map(body).collect());
        }
        shared.otherwise = by_branch(asks.iter().map(|it| it.otherwise.clone()).collect());
        shared
    }
}
