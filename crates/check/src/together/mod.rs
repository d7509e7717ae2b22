//! `together`: branches that each start from the same state, and whose writes are then merged.
//!
//! The branches run one after another on the real state, which is put back after each. What a
//! branch did is kept in a ledger beside each variable that it can write. Which variables those
//! are is known only when every function has been lowered, so a `together` calls three functions
//! that get their bodies last: one before the branches, one after each, and one that merges.

mod ledger;
mod merge;
mod privacy;

use playsheet_ir::{Expr, FunctionId, LocalId, Place, Source, Stmt, StmtKind, Type, VarRole};
use playsheet_source::{Code, Diagnostic, Span};
use playsheet_syntax::ast::{self, Binder};

pub(crate) use privacy::Privacy;

use crate::body::{Body, Outlined, first, unwrap};
use crate::checker::{Checker, Lowered, all, made_up};

/// One `together` in the rules.
pub(crate) struct Together {
    span: Span,
    branches: Vec<FunctionId>,
    /// Whether a branch can wait for a decision, so that a view can be taken inside it.
    pauses: bool,
    begin: FunctionId,
    close: FunctionId,
    merge: FunctionId,
}

impl Checker<'_> {
    /// What a statement does that no private branch may, and how to mend that.
    fn barred_in_branch(&self, stmt: &Stmt) -> Option<(&'static str, &'static str)> {
        match &stmt.kind {
            StmtKind::End(_) => Some((
                "end the game",
                "note what happened in `state`, and end the game with `end when`",
            )),
            StmtKind::Merge => Some((
                "hold another `together`",
                "make the inner one a plain `for`, or move it out",
            )),
            StmtKind::Call { function, args, .. } if args.is_empty() && self.is_draw(*function) => {
                Some(("draw from a shared pile", "deal the cards before the `together`"))
            }
            _ => None,
        }
    }

    fn add_together(
        &mut self,
        branches: Vec<FunctionId>,
        span: Span,
    ) -> Lowered<([FunctionId; 3], bool)> {
        let (mut pauses, mut barred) = (false, None);
        self.walk_reached(&branches, &mut |stmt| {
            pauses |= matches!(stmt.kind, StmtKind::Ask(_));
            barred = barred.or(self.barred_in_branch(stmt).map(|why| (why, stmt.span)));
        });
        if let Some(((doing, help), at)) = barred {
            let diagnostic = Diagnostic::error(
                Code::NotTogether,
                at,
                format!("a branch of `together` cannot {doing}"),
            );
            return Err(self.report(diagnostic.also(span, "it is run from here").help(help)));
        }
        let [begin, close, merge] = [
            ("begin", "Notes the state that every branch starts from."),
            ("close", "Notes what a branch did, and puts the state back."),
            ("merge", "Applies what all the branches did."),
        ]
        .map(|(verb, doc)| {
            self.function(
                made_up(self.at_line(&format!("{verb}_together"), span), doc, span),
                |_| None,
            )
        });
        self.clock.togethers.push(Together { span, branches, pauses, begin, close, merge });
        Ok(([begin, close, merge], pauses))
    }
}

impl Body<'_, '_> {
    pub(crate) fn together(&mut self, binders: &[Binder], block: &ast::Block) -> Lowered<()> {
        let word = Span { end: self.span.start + "together".len() as u32, ..self.span };
        self.act("act together", word)?;
        let merge = match binders {
            [] => self.listed_branches(block, word)?,
            [binder] => self.scoped(|body| body.bound_branches(binder, block, word))?,
            [_, extra, ..] => {
                let help = "put a `for` inside the `together`";
                return Err(self.cx.error(
                    Code::NotTogether,
                    extra.name.span,
                    "`together` goes through only one set",
                    help,
                ));
            }
        };
        self.emit(StmtKind::Merge);
        self.run(merge, []);
        Ok(())
    }

    fn private_branch(
        &mut self,
        span: Span,
        lower: impl FnOnce(&mut Body<'_, '_>) -> Lowered<()>,
    ) -> Lowered<Outlined> {
        self.outline(
            made_up(self.cx.at_line("branch", span), "One branch of simultaneous play.", span),
            lower,
        )
    }

    fn listed_branches(&mut self, block: &ast::Block, word: Span) -> Lowered<FunctionId> {
        let branches = all(block
            .stmts
            .iter()
            .map(|stmt| self.private_branch(stmt.span, |it| it.statement(stmt, false))))?;
        let ([begin, close, merge], pauses) =
            self.cx.add_together(branches.iter().map(|it| it.function).collect(), word)?;
        self.run(begin, []);
        let run = |body: &mut Self, branch: &Outlined| {
            body.emit(StmtKind::Branch(None));
            body.run(branch.function, branch.args());
            body.run(close, []);
        };
        if pauses {
            let numbers = self.every(&Type::whole(1, branches.len() as i64));
            let local = self.local("branch", Type::whole(1, branches.len() as i64));
            self.queue_branches(numbers, local, word, |body| {
                for (branch, number) in branches.iter().zip(1..) {
                    body.when(body.get(local).equals(Expr::whole(number)), |body| {
                        run(body, branch)
                    });
                }
            });
        } else {
            branches.iter().for_each(|branch| run(self, branch));
        }
        Ok(merge)
    }

    /// Goes through a set by way of the state, so that resampling can put a branch back in line.
    fn queue_branches(
        &mut self,
        set: Expr,
        local: LocalId,
        word: Span,
        each: impl FnOnce(&mut Self),
    ) {
        let [waiting, over] = [
            ("branches_waiting", "The branches yet to run."),
            ("branches_over", "The branches that have run."),
        ]
        .map(|(name, doc)| {
            let about = made_up(self.cx.at_line(name, word), doc, word);
            self.cx.add_var(about, VarRole::Internal, Vec::new(), set.ty.clone())
        });
        self.cx.clock.privacy.queues.push((waiting, over));
        self.set(waiting, [], set);
        self.forever(|body, label| {
            body.when(body.is_empty(body.cell(waiting, [])), |body| {
                body.emit(StmtKind::Break(label))
            });
            body.emit(StmtKind::Let(local, unwrap(first(body.cell(waiting, [])))));
            body.take(Place::Cell(waiting, Vec::new()), body.get(local));
            each(body);
            body.insert(Place::Cell(over, Vec::new()), body.get(local));
        });
        self.clear(over, []);
    }

    fn bound_branches(
        &mut self,
        binder: &Binder,
        block: &ast::Block,
        word: Span,
    ) -> Lowered<FunctionId> {
        let members = self.bound(binder).and_then(|bound| self.members(bound, binder));
        let branch = self.private_branch(word, |body| body.statements(block, false))?;
        let (local, source): (_, Source) = members?;
        let ([begin, close, merge], pauses) = self.cx.add_together(vec![branch.function], word)?;
        self.run(begin, []);
        let run = |body: &mut Self| {
            let each = body.get(local);
            let is_side = each.ty == Type::Member(body.cx.program.sides);
            body.emit(StmtKind::Branch(is_side.then_some(each)));
            body.run(branch.function, branch.args());
            body.run(close, []);
        };
        if pauses {
            let element = self.locals[local].ty.clone();
            self.cx.listable(&element, binder.source.span)?;
            let set = self.set_from(source, &element);
            let set = self.as_set(set, binder.source.span)?;
            self.queue_branches(set, local, word, run);
        } else {
            let (label, body) = (self.new_loop(), self.nested(run));
            self.emit(StmtKind::For { label, binder: local, source, body });
        }
        Ok(merge)
    }
}
