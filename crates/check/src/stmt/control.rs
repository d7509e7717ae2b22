//! `if`, `for` and `repeat`.

use playsheet_ir::{Block, Expr, LocalId, LoopId, Source, StmtKind, Type};
use playsheet_source::Code;
use playsheet_syntax::ast::{self, Binder, Condition, Repeat};

use crate::body::{Body, Power};
use crate::checker::Lowered;
use crate::expr::Bound;

/// The most rounds of a `repeat … times`.
const MAX_ROUNDS: u64 = 1_000_000;

impl Body<'_, '_> {
    pub(super) fn if_chain(
        &mut self,
        branches: &[(Condition, ast::Block)],
        otherwise: Option<&ast::Block>,
        last: bool,
    ) -> Lowered<()> {
        let Some(((condition, block), rest)) = branches.split_first() else {
            return otherwise.map_or(Ok(()), |block| self.statements(block, last));
        };
        let test = self.test(condition);
        let (then, first) = self.capture(|body| {
            body.scoped(|body| {
                body.enter(&test);
                body.statements(block, last)
            })
        });
        let (otherwise, second) = self.capture(|body| body.if_chain(rest, otherwise, last));
        self.branch(test.holds?, then, otherwise);
        first.and(second)
    }

    /// Loops over each binder in turn, the first outermost, around what `each` emits.
    pub(crate) fn for_loops(
        &mut self,
        binders: &[Binder],
        each: &mut dyn FnMut(&mut Self) -> Lowered<()>,
    ) -> Lowered<()> {
        let Some((written, rest)) = binders.split_first() else { return each(self) };
        self.scoped(|body| {
            let members = body.bound(written).and_then(|bound| body.members(bound, written));
            let outer = body.acting_side;
            let is_side =
                |local: &LocalId| body.locals[*local].ty == Type::Member(body.cx.program.sides);
            body.acting_side =
                members.as_ref().ok().map(|(local, _)| *local).filter(is_side).or(outer);
            let (block, lowered) = body.capture(|body| body.for_loops(rest, each));
            body.acting_side = outer;
            let (binder, source) = members?;
            let label = body.new_loop();
            body.emit(StmtKind::For { label, binder, source, body: block });
            lowered
        })
    }

    /// The local and the values of a loop. A `where` is applied before the first round, so that
    /// the rounds cannot change who takes part.
    pub(crate) fn members(&mut self, bound: Bound, written: &Binder) -> Lowered<(LocalId, Source)> {
        if bound.filter.is_none() {
            return Ok((bound.local, bound.values.source));
        }
        let (element, origin) =
            (bound.values.element.clone(), self.origins.get(bound.local).cloned());
        let members = self.gathered(bound, written.source.span)?;
        let local = self.named_local(&written.name, element);
        self.origins.set(local, origin);
        Ok((local, Source::Items(members)))
    }

    pub(super) fn repeat(&mut self, how: &Repeat, block: &ast::Block) -> Lowered<()> {
        let label = self.new_loop();
        if let Repeat::Times(written) = how {
            let count = self.how_many(written, "the number of times");
            let body = self.repeated(label, block)?;
            let count = count?;
            let most = count.ty.range().map_or(1, |range| range.max.max(1));
            self.cx.within_limit(most as u64, MAX_ROUNDS, "rounds of a loop", written.span)?;
            let binder = self.local("round", Type::whole(1, most));
            let source = Source::Range(Expr::whole(1), count, 1);
            self.emit(StmtKind::For { label, binder, source, body });
            return Ok(());
        }
        if self.power != Power::Acts {
            let message = "a rule cannot repeat without a fixed end";
            let help = "write `repeat 10 times`, say, and leave it with `stop repeating`";
            return Err(self.cx.error(Code::EffectInRule, self.span, message, help));
        }
        self.acted = true;
        let (mut body, tested) = self.capture(|body| {
            let done = match how {
                Repeat::Until(condition) => body.flag(condition)?,
                Repeat::While(condition) => body.flag(condition)?.negated(),
                Repeat::Forever | Repeat::Times(_) => Expr::flag(false),
            };
            body.when(done, |body| body.emit(StmtKind::Break(label)));
            body.emit(StmtKind::Tick);
            Ok(())
        });
        body.extend(self.repeated(label, block)?);
        self.emit(StmtKind::Loop(label, body));
        tested
    }

    fn repeated(&mut self, label: LoopId, block: &ast::Block) -> Lowered<Block> {
        self.repeats.push(label);
        let block = self.block(block, false);
        self.repeats.pop();
        block
    }

    pub(super) fn stop_repeating(&mut self) -> Lowered<()> {
        let Some(&label) = self.repeats.last() else {
            let help = "to leave the action, write `stop` alone";
            return Err(self.cx.error(
                Code::Misplaced,
                self.span,
                "this is not inside a `repeat`",
                help,
            ));
        };
        self.emit(StmtKind::Break(label));
        Ok(())
    }
}
