//! Branches, loops and decisions: who cannot tell which way they went.
//!
//! Those viewers get no line of what is logged in the branch, and do not know the locals that any
//! branch assigns. A branch that leaves a [sign](crate::knowledge::signs) of its own hides nothing.

use std::rc::Rc;

use playsheet_ir::{
    Ask, Block, Expr, LocalId, LoopId, Offer, Place, Secrecy, Source, Stmt, StmtKind, VarRole,
    any_stmt, runs_on, walk_stmts,
};

use super::conceal::Cells;
use super::{Put, Tracker};
use crate::knowledge::plan::{Facet, Hidden, Shadow};
use crate::knowledge::signs::{Trail, escapes, is_sentence};
use crate::knowledge::source::source_of;
use crate::knowledge::told::Patience;

/// Who cannot tell that the walk has come here.
#[derive(Clone, Default)]
pub(super) struct Veil {
    /// The enclosing branches, and the ways out that were passed.
    shadows: Vec<Shadow>,
    /// Whether a sign has shown that the function was called.
    is_call_seen: bool,
    /// What the branches do that those viewers could take this one for.
    rivals: Vec<Rc<Trail>>,
}

impl Veil {
    /// Those who cannot tell, though they know that the function was called.
    pub(super) fn within(&self) -> Hidden {
        Hidden { shadows: self.shadows.clone(), ..Hidden::default() }
    }
}

struct Fork {
    /// Who does not know what chose the branch.
    test: Shadow,
    /// For each branch: its veil, and whether that hides it from those viewers.
    arms: Vec<(Veil, bool)>,
    /// The shadows of what some branch assigns or schedules.
    changed: Vec<Shadow>,
    /// The revealed cells that some branch sets.
    set: Vec<Cells>,
}

impl Tracker<'_, '_> {
    pub(super) fn veil(&self) -> Hidden {
        let mut hidden = self.at.veil.within();
        hidden.shadows.extend((!self.at.veil.is_call_seen).then_some(Shadow::Call(self.id)));
        hidden
    }

    /// A new shadow that holds some viewers.
    fn number(&mut self, hidden: Hidden) -> Shadow {
        self.at.numbers += 1;
        let shadow = Shadow::Branch(self.id, self.at.numbers);
        self.put(shadow, hidden, Put::New);
        shadow
    }

    /// Begins a loop, or else the function.
    pub(super) fn enter(&mut self, label: Option<LoopId>) -> Shadow {
        let shadow = self.number(Hidden::default());
        self.at.exits.push((label, shadow));
        self.at.veil.shadows.push(shadow);
        shadow
    }

    /// `secret` says which branches the test picks among, and `trails` what each branch does.
    fn fork(
        &mut self,
        stmt: &Stmt,
        test: Hidden,
        secret: &[bool],
        trails: impl FnOnce(&Self) -> Vec<Trail>,
    ) -> Fork {
        let may_hide = |hidden: &Hidden| self.rough.is_none_or(|plan| plan.may_hide(hidden));
        let is_secret = may_hide(&test) && secret.contains(&true);
        let is_weighed = self.rough.is_some() && (is_secret || may_hide(&self.veil()));
        let trails = if is_weighed { trails(self) } else { Vec::new() };
        let trails: Vec<_> = trails.into_iter().map(Rc::new).collect();
        let shadow = self.number(test);
        let arm = |(position, &is_picked): (usize, &bool)| {
            let (mut veil, own) = (self.at.veil.clone(), trails.get(position));
            let is_alike = |&(other, trail): &(usize, &Rc<Trail>)| {
                other != position && secret[other] && own.is_some_and(|it| !it.differs_from(trail))
            };
            let mut alike = trails.iter().enumerate().filter(is_alike).peekable();
            let is_veiled = is_secret && is_picked && (own.is_none() || alike.peek().is_some());
            if is_veiled {
                veil.shadows.push(shadow);
                veil.rivals.extend(alike.map(|(_, trail)| trail.clone()));
            } else if own.is_some_and(|it| it.stands_out(veil.rivals.iter().map(|it| &**it))) {
                veil = Veil { is_call_seen: true, ..Veil::default() };
            }
            (veil, is_veiled)
        };
        let arms: Vec<_> = secret.iter().enumerate().map(arm).collect();
        let (mut changed, mut set) = (Vec::new(), Vec::new());
        if arms.iter().any(|(_, is_veiled)| *is_veiled) {
            changed = self.changed_by(stmt);
            set = self.revealed_cells_set_by(std::slice::from_ref(stmt));
            for (label, exit) in self.at.exits.clone() {
                let leaves = |it: &Stmt| match label {
                    Some(label) => it.kind == StmtKind::Break(label),
                    None => matches!(it.kind, StmtKind::Return(_)),
                };
                if any_stmt(std::slice::from_ref(stmt), leaves) {
                    self.put(exit, Hidden::shadow(shadow), Put::Add);
                }
            }
        }
        Fork { test: shadow, arms, changed, set }
    }

    fn changed_by(&self, stmt: &Stmt) -> Vec<Shadow> {
        let (block, mut changed) = (std::slice::from_ref(stmt), Vec::new());
        walk_stmts(block, &mut |stmt| match stmt.stored() {
            Some(Place::Local(local)) if self.at.changing.contains(local) => {
                let facets = self.facets_of(&self.locals[*local].ty).into_iter();
                changed.extend(
                    facets.filter(|it| *it != Facet::Home).map(|it| self.shadow(*local, it)),
                );
            }
            _ => {}
        });
        if self.cx.clock.counts().next().is_some() {
            let writes = self.facts.summary.of_block(block).writes;
            let scheduled = self.cx.clock.counts().filter(|it| writes.contains(it.waiting));
            changed.extend(scheduled.map(|it| Shadow::Due(it.due)));
        }
        changed.sort_unstable();
        changed.dedup();
        changed
    }

    fn hide_all(&mut self, shadows: &[Shadow], from: Shadow) {
        shadows.iter().for_each(|&it| self.put(it, Hidden::shadow(from), Put::Add));
    }

    fn arm(&mut self, fork: &Fork, position: usize, fill: impl FnOnce(&mut Self)) -> Block {
        let (veil, is_veiled) = fork.arms[position].clone();
        let outer = std::mem::replace(&mut self.at.veil, veil);
        let block = self.nested(|it| {
            it.hide_all(if is_veiled { &fork.changed } else { &[] }, fork.test);
            it.conceal(if is_veiled { &fork.set } else { &[] }, &Hidden::shadow(fork.test));
            fill(it);
        });
        self.at.veil = outer;
        block
    }

    /// Whatever a test of a secret leads to, or does not lead to, may tell something of it.
    fn disclose_test(&mut self, stmt: &Stmt, test: &Hidden) {
        let may_hide = self.rough.is_none_or(|plan| plan.may_hide(test));
        if !self.cx.is_for_table() || !may_hide || self.cx.knowledge.watchers.contains(&self.id) {
            return;
        }
        let (program, block) = (&self.cx.program, std::slice::from_ref(stmt));
        let effects = self.facts.summary.of_block(block);
        let is_own = |var| program.vars[var].role == VarRole::Internal;
        let shows = any_stmt(block, |it| match it.kind {
            StmtKind::Emit(event, ..) => !is_sentence(program, event),
            StmtKind::Call { function, .. } => self.facts.summary.of_function(function).logs,
            _ => false,
        });
        let acts =
            effects.asks || effects.ends || effects.chance || !effects.writes.iter().all(is_own);
        if shows || acts || escapes(stmt) {
            self.disclose(test.clone(), None);
        }
    }

    /// What a branch does, and what follows if another can leave before that.
    fn onward(&self, trail: Trail, arm: &[Stmt], rest: Option<&Trail>) -> Trail {
        match rest {
            Some(rest) if runs_on(arm) && !arm.iter().any(escapes) => trail.then(rest),
            _ => trail,
        }
    }

    fn trail(&self, block: &[Stmt]) -> Trail {
        self.facts.signs.of_block(&self.cx.program, block)
    }

    /// An `If` or a `Match`.
    pub(super) fn branch(&mut self, stmt: &Stmt, rest: &[Stmt]) {
        let (mut subjects, mut blocks) = (Vec::new(), Vec::new());
        stmt.exprs(&mut |expr| subjects.push(expr));
        stmt.blocks(&mut |block| blocks.push(block));
        let test = self.value_of(subjects.iter().copied());
        self.disclose_test(stmt, &test);
        let mut fork = self.fork(stmt, test, &vec![true; blocks.len()], |it| {
            let rest = escapes(stmt).then(|| it.trail(rest));
            blocks.iter().map(|arm| it.onward(it.trail(arm), arm, rest.as_ref())).collect()
        });
        if escapes(stmt) && fork.arms.iter().any(|(_, is_veiled)| *is_veiled) {
            fork.set.extend(self.revealed_cells_set_by(rest));
        }
        let kind = match &stmt.kind {
            StmtKind::Match(subjects, arms) => {
                let arms = arms.iter().enumerate().map(|(position, arm)| {
                    let body = self.arm(&fork, position, |it| {
                        for field in arm.binders() {
                            it.define(field, &arm.body, |_, facet| match facet {
                                Facet::Value | Facet::Size => Hidden::shadow(fork.test),
                                Facet::Home => Hidden::default(),
                            });
                        }
                        it.statements(&arm.body);
                    });
                    playsheet_ir::Arm { patterns: arm.patterns.clone(), body }
                });
                StmtKind::Match(subjects.clone(), arms.collect())
            }
            _ => {
                if fork.arms.iter().all(|(_, is_veiled)| !is_veiled) {
                    self.tell(subjects[0], None);
                }
                let [then, otherwise] =
                    [0, 1].map(|at| self.arm(&fork, at, |it| it.statements(blocks[at])));
                StmtKind::If(subjects[0].clone(), then, otherwise)
            }
        };
        self.push(kind);
    }

    pub(super) fn for_each(
        &mut self,
        stmt: &Stmt,
        label: LoopId,
        binder: LocalId,
        source: &Source,
        body: &Block,
    ) {
        let mut operands = Vec::new();
        source.exprs(&mut |expr| operands.push(expr));
        let rounds = match source {
            Source::Items(items) => self.facet(items, Facet::Size),
            Source::Range(..) | Source::Points { .. } => self.value_of(operands.iter().copied()),
        };
        let values = self.number(self.value_of(operands.iter().copied()));
        self.disclose_test(stmt, &rounds);
        let fork = self.fork(stmt, rounds, &[true; 2], |it| vec![it.trail(body), Trail::default()]);
        self.hide_all(&fork.changed, fork.test);
        self.conceal(&fork.set, &Hidden::shadow(fork.test));
        let fork = Fork { changed: Vec::new(), set: Vec::new(), ..fork };
        self.looping(stmt, label, |it, exit| {
            let body = it.arm(&fork, 0, |it| {
                it.at.veil.shadows.push(exit);
                it.define(binder, body, |it, facet| match facet {
                    Facet::Home => it.facet(operands[0], facet),
                    Facet::Value | Facet::Size => Hidden::shadow(values),
                });
                it.statements(body);
            });
            StmtKind::For { label, binder, source: source.clone(), body }
        });
    }

    pub(super) fn repeat(&mut self, stmt: &Stmt, label: LoopId, body: &Block) {
        self.looping(stmt, label, |it, _| {
            StmtKind::Loop(label, it.nested(|it| it.statements(body)))
        });
    }

    /// Those who cannot tell when a loop was left do not know what it has assigned.
    fn looping(
        &mut self,
        stmt: &Stmt,
        label: LoopId,
        make: impl FnOnce(&mut Self, Shadow) -> StmtKind,
    ) {
        let exit = self.enter(Some(label));
        let kind = make(self, exit);
        self.at.exits.pop();
        self.at.veil.shadows.pop();
        let is_last = !runs_on(std::slice::from_ref(stmt));
        self.push(kind);
        if !is_last && self.rough.is_none_or(|plan| plan.is_possible(exit)) {
            self.hide_all(&self.changed_by(stmt), exit);
        }
    }

    pub(super) fn ask(&mut self, stmt: &Stmt, ask: &Ask, rest: &[Stmt]) {
        let chooser = self.cx.only_viewer(ask.side.clone());
        self.show(&ask.side, None);
        self.show_options(ask, &chooser);
        let others = Hidden::set(self.cx.all_but(chooser));
        let arguments = self.number(others);
        let secret = ask.offers.iter().map(|offer| offer.secrecy >= Secrecy::Whole);
        let secret: Vec<_> = secret.chain([false]).collect();
        let fork = self.fork(stmt, Hidden::shadow(arguments), &secret, |it| {
            let (signs, rest) = (&it.facts.signs, escapes(stmt).then(|| it.trail(rest)));
            let taken = |offer: &Offer| {
                it.onward(signs.of_offer(&it.cx.program, ask, offer), &offer.body, rest.as_ref())
            };
            ask.offers.iter().map(taken).chain([it.trail(&ask.otherwise)]).collect()
        });
        let offers = ask.offers.iter().enumerate().map(|(position, offer)| {
            let body = self.arm(&fork, position, |it| it.offer(offer, arguments));
            Offer { args: offer.args.clone(), guard: offer.guard.clone(), body, ..*offer }
        });
        let offers = offers.collect();
        let otherwise = self.arm(&fork, ask.offers.len(), |it| it.statements(&ask.otherwise));
        self.push(StmtKind::Ask(Box::new(Ask { side: ask.side.clone(), offers, otherwise })));
    }

    /// A side knows the locals that its choices are made from.
    fn show_options(&mut self, ask: &Ask, chooser: &Expr) {
        let mut parts = Vec::new();
        for offer in &ask.offers {
            offer.args.iter().for_each(|(_, source)| source.exprs(&mut |it| parts.push(it)));
            parts.extend(&offer.guard);
        }
        let (deciding, mut shadows) = (ask.deciding_locals(), self.value_of(parts).shadows);
        shadows.retain(|it| matches!(it, Shadow::Local((_, local), _) if deciding.contains(local)));
        shadows.sort_unstable();
        shadows.dedup();
        self.disclose(
            Hidden { shadows: shadows.clone(), ..Hidden::default() },
            Some(chooser.clone()),
        );
        self.survey.touched.extend(deciding.into_iter().map(|local| (self.id, local)));
        shadows.into_iter().for_each(|shadow| self.subtract(shadow, Some(chooser)));
    }

    /// `others` are those who do not choose.
    fn offer(&mut self, offer: &Offer, others: Shadow) {
        let (chosen, secretly) = (self.at.chosen.len(), self.at.secretly_chosen.len());
        for (local, source) in &offer.args {
            let is_open = offer.secrecy == Secrecy::Open;
            self.define(*local, &offer.body, |it, facet| match (facet, source) {
                (Facet::Home, Source::Items(items)) => source_of(&it.cx.program, items)
                    .map_or_else(Hidden::default, |(read, _)| it.home(&read, !is_open)),
                (Facet::Value, _) if !is_open => Hidden::shadow(others),
                _ => Hidden::default(),
            });
            let (program, facts) = (&self.cx.program, self.facts);
            if is_open
                && !facts.told.shows(program, &facts.summary, &offer.body, *local, Patience::None)
            {
                self.note_sight(&self.get(*local), None);
            }
            self.at.chosen.push(*local);
            self.at.secretly_chosen.extend((offer.secrecy >= Secrecy::Whole).then_some(*local));
        }
        self.statements(&offer.body);
        self.at.chosen.truncate(chosen);
        self.at.secretly_chosen.truncate(secretly);
    }
}
