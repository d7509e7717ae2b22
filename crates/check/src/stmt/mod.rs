//! Statements, one file per family.

mod any_order;
mod ask;
mod assign;
mod control;
mod ending;
mod pieces;
mod subset;

use playsheet_ir::{Block, EventRole, LandmarkKind, StmtKind};
use playsheet_source::{Code, Span};
use playsheet_syntax::ast::{self, StmtKind as Written};

pub(crate) use assign::Target;

use crate::Index;
use crate::body::{Binding, Body, Results};
use crate::checker::{Lowered, Reported, all};

/// Each `else if` nests one level deeper in the IR, and in generated code.
const MAX_BRANCHES: u64 = 128;

/// Visits the blocks directly inside a statement.
pub(crate) fn inner_blocks<'s>(stmt: &'s ast::Stmt, visit: &mut dyn FnMut(&'s ast::Block)) {
    match &stmt.kind {
        Written::If { branches, otherwise } => {
            branches.iter().map(|it| &it.1).chain(otherwise).for_each(visit)
        }
        Written::Ask(ask) => {
            ask.offers.iter().map(|it| &it.body).chain(&ask.otherwise).for_each(visit)
        }
        Written::For { body, .. }
        | Written::Repeat { body, .. }
        | Written::Step { body, .. }
        | Written::Together { body, .. }
        | Written::Delay { body, .. } => visit(body),
        Written::Results { rows, .. } => {
            for row in &rows.rows {
                if let ast::EffectKind::Run { body, .. } = &row.effect.kind {
                    visit(body);
                }
            }
        }
        _ => {}
    }
}

impl Body<'_, '_> {
    /// Lowers statements into the current block. If it is `last` in its function, a value that
    /// ends it is the function's result.
    pub(crate) fn statements(&mut self, block: &ast::Block, last: bool) -> Lowered<()> {
        let outer = self.span;
        let count = block.stmts.len();
        self.origins.enter_block();
        let lowered = self.scoped(|body| {
            let stmts = block.stmts.iter().enumerate();
            all(stmts.map(|(position, stmt)| {
                let lowered = body.statement(stmt, last && position + 1 == count);
                body.origins.end_statement();
                lowered
            }))
        });
        self.origins.leave_block();
        self.span = outer;
        lowered.map(drop)
    }

    /// Lowers statements into a block of their own.
    pub(crate) fn block(&mut self, block: &ast::Block, last: bool) -> Lowered<Block> {
        let (block, lowered) = self.capture(|body| body.statements(block, last));
        lowered.map(|()| block)
    }

    /// The effect in a row: its own sentence, and then statements whose calls log theirs.
    pub(crate) fn row(
        &mut self,
        sentence: Option<&ast::Sentence>,
        block: &ast::Block,
        last: bool,
    ) -> Lowered<()> {
        let said = sentence.map_or(Ok(()), |sentence| {
            self.act("say anything", sentence.span)?;
            self.say(self.name.clone(), EventRole::Story, sentence)
        });
        let outer = std::mem::replace(&mut self.in_row, true);
        let lowered = self.statements(block, last);
        self.in_row = outer;
        said.and(lowered)
    }

    pub(crate) fn statement(&mut self, stmt: &ast::Stmt, last: bool) -> Lowered<()> {
        let span = stmt.span;
        self.span = span;
        if let Written::Wins(_) | Written::NobodyWins | Written::EndGame = stmt.kind {
            self.pass_new(LandmarkKind::Ending, self.cx.quote(span), [span; 2]);
        }
        match &stmt.kind {
            Written::Expr(expr) => self.expression_statement(expr, last),
            Written::Let { name, ty, value } => self.declare_local(name, ty.as_ref(), value),
            Written::Assign { target, op, value, until: None } => self.assign(target, *op, value),
            Written::If { branches, otherwise } => {
                self.cx.within_limit(
                    branches.len() as u64,
                    MAX_BRANCHES,
                    "branches of one `if`",
                    span,
                )?;
                self.if_chain(branches, otherwise.as_ref(), last)
            }
            Written::For { binders, body } => {
                self.for_loops(binders, &mut |it| it.statements(body, false))
            }
            Written::Repeat { how, body } => self.repeat(how, body),
            Written::StopRepeating => self.stop_repeating(),
            Written::Stop(value) => self.stop(value.as_ref()),
            Written::Results { value, rows } => self.results(value, rows, last),
            Written::Ask(ask) => self.ask(ask, last),
            Written::Say(sentence) => {
                self.act("say anything", span)?;
                self.say(self.name.clone(), EventRole::Story, sentence)
            }
            Written::Prose(sentence) => {
                self.act("hold prose", span)?;
                self.say(self.name.clone(), EventRole::Prose, sentence)
            }
            Written::Nothing => Ok(()),
            Written::Remove(pieces) => self.set_in_play(pieces, false),
            Written::Return(pieces) => self.set_in_play(pieces, true),
            Written::Travel(travel) => self.travel(travel),
            Written::Resolve(card) => self.resolve(card, last),
            Written::Step { name, body } => self.step(name, body),
            Written::GoTo(phase) => self.go_to(phase),
            Written::Wins(winners) => self.end_with(Some(winners)),
            Written::NobodyWins => self.end_with(None),
            Written::EndGame => self.act("end the game", span).map(|()| self.end_by_score()),
            Written::Assign { target, op, value, until: Some(moment) } => {
                self.assign_until(target, *op, value, moment)
            }
            Written::Delay { moment, body } => self.delay(moment, body),
            Written::Together { binders, body } => self.together(binders, body),
            Written::Move { what, from, position, to } => {
                self.move_cards(what, from.as_ref(), *position, to)
            }
            Written::Shuffle(pile) => self.shuffle(pile),
            Written::Reveal { what, to } => self.reveal(what, to.as_ref()),
            Written::Broken(name) => {
                name.iter().for_each(|name| self.bind(name, Binding::Broken));
                Err(Reported)
            }
        }
    }

    fn expression_statement(&mut self, expr: &ast::Expr, last: bool) -> Lowered<()> {
        let gives = last && !matches!(self.results, Results::Nothing);
        let (value, meant) = match (self.called(expr), &expr.kind) {
            (Some((routine, name, args)), _) => {
                self.routine_call(routine, &name, args, expr.span)?
            }
            (None, ast::ExprKind::Name(name)) if !gives && self.is_unknown(name) => {
                return Err(
                    self.unknown_routine(&ast::Name { text: name.clone(), span: expr.span })
                );
            }
            (None, _) if let Some(value) = self.column_call(expr) => (value?, true),
            (None, _) => (Some(self.expr(expr, self.result_hint().as_ref())?), true),
        };
        match value {
            Some(value) if gives => self.give(value, expr.span, meant),
            Some(_) if meant => Err(self.unused(expr.span)),
            _ => Ok(()),
        }
    }

    fn is_unknown(&self, name: &str) -> bool {
        name != Index::CURSOR && self.values_spelt(name, None).is_empty()
    }

    pub(crate) fn unused(&mut self, span: Span) -> Reported {
        let text = self.cx.quote(span);
        let help = match text.split_once(" is ") {
            Some((target, value)) => format!("to change it, write `{target} = {value}`"),
            None => format!("keep it, as in `let result = {text}`, or test it with `if`"),
        };
        self.cx.error(Code::UnusedValue, span, "this works out a value, and nothing uses it", help)
    }

    fn stop(&mut self, value: Option<&ast::Expr>) -> Lowered<()> {
        match value {
            _ if self.in_sequence => {
                let help =
                    "write `end game` or `stop repeating`; or move these lines into an action";
                Err(self.cx.error(Code::Misplaced, self.span, "the sequence cannot `stop`", help))
            }
            Some(written) => {
                let value = self.expr(written, self.result_hint().as_ref())?;
                self.give(value, written.span, true)
            }
            None => {
                self.emit(StmtKind::Return(None));
                Ok(())
            }
        }
    }
}
