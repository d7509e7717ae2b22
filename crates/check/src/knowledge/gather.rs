//! Brings asks that look alike under one statement, so that they can be [merged](super::merge).

use playsheet_ir::{
    Block, Comparison, Expr, Local, Place, Stmt, StmtKind, Type, any_stmt, runs_on,
};

use super::merge::Merger;

impl Merger<'_> {
    /// Has a test of a secret take in what follows it. `pending` is that, the last first.
    pub(super) fn gather(&mut self, stmt: &mut Stmt, pending: &mut Block) -> Option<Stmt> {
        let asks = |it: &Stmt| matches!(it.kind, StmtKind::Ask(_));
        if !matches!(stmt.kind, StmtKind::If(..)) || !any_stmt(std::slice::from_ref(stmt), asks) {
            return None;
        }
        self.take_rest(stmt, pending);
        self.take_tests(stmt, pending)
    }

    /// `if T { …; stop }; REST` is `if T { …; stop } else { REST }`.
    fn take_rest(&mut self, stmt: &mut Stmt, pending: &mut Block) {
        let StmtKind::If(test, then, otherwise) = &stmt.kind else { return };
        if runs_on(then) || !otherwise.is_empty() || !(self.is_secret)(test) {
            return;
        }
        let rest = pending.iter().rev().cloned().collect();
        let mut whole = Stmt { kind: StmtKind::If(test.clone(), then.clone(), rest), ..*stmt };
        self.take_last_rest(&mut whole);
        if self.commonest_ask(&mut whole).is_some() {
            *stmt = whole;
            pending.clear();
        }
    }

    /// The same, for a second such test that begins the `else`.
    fn take_last_rest(&mut self, stmt: &mut Stmt) {
        let StmtKind::If(_, _, otherwise) = &mut stmt.kind else { return };
        let mut rest: Block = otherwise.drain(..).rev().collect();
        if let Some(mut first) = rest.pop() {
            self.take_rest(&mut first, &mut rest);
            otherwise.extend([first].into_iter().chain(rest.into_iter().rev()));
        }
    }

    /// The ask that a test of a secret leads to, if the test has no `else`.
    fn lone_ask(&self, stmt: &mut Stmt) -> Option<Stmt> {
        let is_lone = matches!(&stmt.kind, StmtKind::If(_, _, otherwise) if otherwise.is_empty());
        is_lone.then(|| self.shapes(stmt).into_iter().next())?
    }

    /// Several tests in a row become a loop that finds the next to hold. Gives its counter.
    fn take_tests(&mut self, stmt: &mut Stmt, pending: &mut Block) -> Option<Stmt> {
        let (shape, span) = (self.lone_ask(stmt)?, stmt.span);
        let mut tests = vec![stmt.clone()];
        while let Some(next) = pending.pop_if(|it| self.lone_ask(it).as_ref() == Some(&shape)) {
            tests.push(next);
        }
        if tests.len() == 1 {
            return None;
        }
        let ty = Type::whole(0, tests.len() as i64);
        let tested = self.locals.push(Local { name: "tested".into(), ty: ty.clone() });
        let (label, at) = ((self.new_loop)(), |kind| Stmt { kind, span });
        let mut chain = at(StmtKind::Break(label));
        for (position, test) in tests.into_iter().enumerate().rev() {
            let StmtKind::If(holds, mut then, _) = test.kind else { continue };
            let number = Expr::whole(position as i64 + 1);
            then.insert(0, at(StmtKind::Assign(Place::Local(tested), number.clone())));
            let is_due =
                Expr::read(Place::Local(tested), ty.clone()).compare(Comparison::Less, number);
            chain = Stmt { kind: StmtKind::If(is_due.and(holds), then, vec![chain]), ..test };
        }
        *stmt = at(StmtKind::Loop(label, vec![chain]));
        Some(at(StmtKind::Let(tested, Expr::whole(0))))
    }
}
