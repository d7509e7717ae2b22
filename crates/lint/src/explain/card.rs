//! Why a card never comes into play, or its effect never runs. The words do not name the card, so
//! that cards which are dead for one reason can share a warning.

use playsheet_interp::show;
use playsheet_ir::{
    DomainId, Expr, ExprKind, LandmarkKind, LocalId, Offer, Place, Program, Source, Span, Stmt,
    StmtKind, Type, Value, VarId, VarRole, walk_stmts,
};
use playsheet_source::list;

use super::blocker::Blocker;
use super::{Clause, Explainer};
use crate::approximate::domain::Values;
use crate::approximate::{Flow, Phases, State, local_of};
use crate::outline::{Outline, SiteId};
use crate::verdict::phase_name;

impl Explainer<'_, '_> {
    pub(super) fn card(&mut self, deck: DomainId, card: i64, phase: Option<u32>) -> Option<String> {
        let (program, outline) = (self.program, &self.plan.outline);
        let marks = &outline.all_marks(self.target).collect::<Vec<_>>();
        // Whether choosing it or reading it would do, as well as resolving it.
        let is_any_use = matches!(program.landmarks[self.target].kind, LandmarkKind::Card { .. })
            && !outline.marks[self.target].is_empty();
        let during =
            phase.map(|it| format!(" during {}", phase_name(program, it))).unwrap_or_default();
        self.phases = phase.map_or(Phases::ALL, |phase| Phases::only(phase.into()));
        let refusal = self.refusal(deck, card, is_any_use);
        let is_refused = is_any_use && refusal.is_some();
        if !is_refused && !marks.iter().any(|&mark| self.is_visited(mark)) {
            let used = if is_any_use { "chosen, read or resolved" } else { "resolved" };
            let never =
                format!("no card of {} is ever {used}{during}", program.domains[deck].about.name);
            let is_test = |it: &Blocker| {
                matches!(it, Blocker::Branch(site, _)
                    if !matches!(self.plan.outline.sites[*site].stmt.kind, StmtKind::Match(..)))
            };
            // In one phase, a statement may seem to stop play when it only changes the phase.
            return Some(match self.blockers(marks)[..] {
                _ if !is_any_use
                    && marks
                        .iter()
                        .all(|&it| !self.is_in_play(self.plan.outline.sites[it].function)) =>
                {
                    format!("{never}: nothing says `resolve` of one")
                }
                ref blockers
                    if phase.is_none()
                        || (!blockers.is_empty() && blockers.iter().all(is_test)) =>
                {
                    format!("{never}; {}", self.why_never(marks))
                }
                _ => format!("{never}: the phase or the game is always over first"),
            });
        }
        if let Some((site, clause)) = refusal {
            self.point(site, "this never holds for it");
            // That the card is itself says nothing.
            let clause = Some(clause).filter(|it| {
                !it.text.ends_with(&format!("is always {}", program.landmarks[self.target].name))
            });
            let lead = format!("it never passes the test on line {}{during}", self.line_of(site));
            return Some(self.because(lead, clause));
        }
        let piles = self.piles_holding(deck, card);
        let names = list(piles.iter().map(|pile| pile.name(program, deck)), "or");
        let stock = program.piles.iter().find(|pile| pile.deck == deck)?.cards;
        if piles.is_empty() || piles.iter().any(|pile| pile.var == stock) {
            return Some(match is_any_use {
                true => format!("no choice offers it{during}, and no rule reads it or resolves it"),
                false => format!("it is never the card that is resolved{during}"),
            });
        }
        let place = format!("it is always in {names}{during}");
        self.phases = Phases::ALL;
        let movers = self.movers(deck, card, &piles);
        let Some(&mover) = movers.first() else {
            self.point(
                program.domains[deck].about.span,
                "it is not in this deck when it is needed",
            );
            return Some(format!("{place}, and nothing brings it into play in time"));
        };
        let span = self.plan.outline.sites[mover].stmt.span;
        self.point(span, "this would move it");
        let (line, why) = (self.line_of(span), self.why_never(&movers));
        let why = why.replacen(&format!("the test on line {line} "), "its test ", 1);
        Some(format!("{place}. Line {line} would move it, but {why}"))
    }

    /// The piles that a card can be in.
    fn piles_holding(&self, deck: DomainId, card: i64) -> Vec<Pile> {
        let states = self.found.notes.pauses.iter().filter(|(phases, _)| phases.meets(self.phases));
        let mut holding = Vec::new();
        for var in self.program.piles.iter().filter(|it| it.deck == deck).map(|it| it.cards) {
            let columns: Vec<_> =
                states.clone().map(|(_, state)| self.found.column(state, var)).collect();
            for (cell, indices) in self.program.cells(var).enumerate() {
                let mut bags = columns.iter().filter_map(|cells| cells[cell % cells.len()].bag());
                holding.extend(
                    bags.any(|bag| bag.count(card).max > 0).then_some(Pile { var, indices }),
                );
            }
        }
        holding
    }

    /// A test that a card always fails on its way to being resolved, or to being chosen at all.
    fn refusal(&mut self, deck: DomainId, card: i64, is_any_use: bool) -> Option<(Span, Clause)> {
        let (program, plan) = (self.program, self.plan);
        let only = |flow: Flow, local: LocalId| -> Flow {
            let can_be = |it: &State| it.local(local).is_none_or(|it| it.ints().contains(card));
            flow.into_iter()
                .filter(can_be)
                .filter_map(|it| it.with(local, Values::only(card)))
                .collect()
        };
        let mut refusals = Vec::new();
        for (id, offer, local) in offers(program, &plan.outline, deck) {
            if is_any_use || plan.resolved[plan.outline.sites[id].function].contains(&local) {
                let flow = only(self.arrivals(id), local);
                let clause = self.why_illegal(offer, flow.clone()).or_else(|| {
                    let (_, source) = offer.args.iter().find(|it| it.0 == local)?;
                    let Source::Items(set) = source else { return None };
                    self.why_left_out(set, card, &flow)
                });
                refusals.extend(clause.map(|clause| (offer.span, clause)));
            }
        }
        for (id, site) in plan.outline.sites.iter() {
            let StmtKind::If(test, then, _) = &site.stmt.kind else { continue };
            for &local in &plan.resolved[site.function] {
                let ty = &program.functions[site.function].locals[local].ty;
                if *ty == Type::Member(deck) && self.resolves(then, local) {
                    let flow = only(self.arrivals(id), local);
                    refusals.extend(self.why_not(test, true, &flow).map(|it| (site.stmt.span, it)));
                }
            }
        }
        // That a card is not of the sort that one place takes says less than what it waits for.
        refusals.into_iter().min_by_key(|(_, clause)| clause.vars.is_empty())
    }

    /// Whether a block passes a local on to be resolved.
    fn resolves(&self, block: &[Stmt], card: LocalId) -> bool {
        let mut resolves = false;
        walk_stmts(block, &mut |stmt| {
            if let StmtKind::Call { function, args, .. } = &stmt.kind {
                let params = self.program.functions[*function].params.iter().zip(args);
                let mut passed = params.filter(|(_, arg)| local_of(arg) == Some(card));
                resolves |=
                    passed.any(|(param, _)| self.plan.resolved[*function].contains(&param.local));
            }
        });
        resolves
    }

    /// The statements that never run and would move a card: those that name it, or else those that
    /// go through a pile that it lies in.
    fn movers(&self, deck: DomainId, card: i64, piles: &[Pile]) -> Vec<SiteId> {
        let names = |expr: &Expr| {
            *expr.ty.element().unwrap_or(&expr.ty) == Type::Member(deck)
                && expr.as_literal().is_some_and(|value| {
                    *value == Value::Scalar(card)
                        || matches!(value, Value::Set(cards) if cards.contains(&card))
                })
        };
        let named = self.moves_with(&names);
        if named.is_empty() {
            self.moves_with(&|expr| piles.iter().any(|it| it.may_be(expr)))
        } else {
            named
        }
    }

    /// The statements that never run, have such an expression, and are part of a `move`.
    fn moves_with(&self, is_wanted: &dyn Fn(&Expr) -> bool) -> Vec<SiteId> {
        let (program, outline) = (self.program, &self.plan.outline);
        let moves = |id: SiteId| {
            let onward = std::iter::successors(Some(id), |&it| outline.sites[it].next);
            let onward = onward.map(|it| outline.sites[it].stmt);
            onward.take_while(|it| it.span == outline.sites[id].stmt.span).any(|stmt| {
                let effects = self.found.machine.summary().of_block(std::slice::from_ref(stmt));
                effects.writes.iter().any(|var| program.vars[var].role == VarRole::Pile)
            })
        };
        let candidates = outline.sites.iter().filter(|&(id, site)| {
            // These also stand in what looks for any card in every pile.
            let is_plain = !matches!(
                site.stmt.kind,
                StmtKind::If(..) | StmtKind::Change(_) | StmtKind::Ask(_)
            );
            let mut has_it = false;
            if is_plain && !self.is_visited(id) && self.is_in_play(site.function) {
                site.stmt.exprs(&mut |expr| expr.walk(&mut |part| has_it |= is_wanted(part)));
            }
            has_it && moves(id)
        });
        candidates.map(|(id, _)| id).collect()
    }
}

/// Each offer of a card of a deck, with its `ask` and the argument that holds the card.
pub(super) fn offers<'a, 'p>(
    program: &'a Program,
    outline: &'a Outline<'p>,
    deck: DomainId,
) -> impl Iterator<Item = (SiteId, &'p Offer, LocalId)> + 'a {
    outline.sites.iter().flat_map(move |(id, site)| {
        let offers = if let StmtKind::Ask(ask) = &site.stmt.kind { &ask.offers[..] } else { &[] };
        let locals = &program.functions[site.function].locals;
        let args = offers.iter().flat_map(move |it| it.args.iter().map(move |arg| (id, it, arg.0)));
        args.filter(move |&(.., local)| locals[local].ty == Type::Member(deck))
    })
}

/// One pile of a variable.
struct Pile {
    var: VarId,
    indices: Vec<i64>,
}

impl Pile {
    fn name(&self, program: &Program, deck: DomainId) -> String {
        let var = &program.vars[self.var];
        let indices = var.indices.iter().zip(&self.indices);
        let indices: Vec<_> =
            indices.map(|(ty, &it)| show(program, ty, &Value::Scalar(it))).collect();
        // A deck's own piles are named after it.
        match var.about.name.strip_prefix(&program.domains[deck].about.name) {
            Some("_discards") => "the discards".into(),
            _ if indices.is_empty() => var.about.name.clone(),
            _ => format!("{}[{}]", var.about.name, indices.join(", ")),
        }
    }

    /// Whether an expression may read it.
    fn may_be(&self, expr: &Expr) -> bool {
        let ExprKind::Read(Place::Cell(var, indices)) = &expr.kind else { return false };
        let mut indices = indices.iter().zip(&self.indices);
        *var == self.var
            && indices.all(|(index, &own)| index.as_scalar().is_none_or(|it| it == own))
    }
}
