//! Why a card's effect never runs. The words do not name the card, so that cards which are dead
//! for one reason can share a warning.

use playsheet_ir::{
    DomainId, Expr, ExprKind, Place, Stmt, StmtKind, Type, Value, VarId, VarRole, walk_stmts,
};
use playsheet_source::list;

use super::blocker::Blocker;
use super::{Clause, Explainer};
use crate::approximate::domain::Values;
use crate::approximate::{Flow, Phases, local_of};
use crate::outline::SiteId;
use crate::verdict::phase_name;

impl Explainer<'_, '_> {
    pub(super) fn card(&mut self, deck: DomainId, card: i64, phase: Option<u32>) -> Option<String> {
        let (program, marks) = (self.program, &self.plan.outline.marks[self.target]);
        let during =
            phase.map(|it| format!(" during {}", phase_name(program, it))).unwrap_or_default();
        self.phases = phase.map_or(Phases::ALL, |phase| Phases::only(phase.into()));
        if !marks.iter().any(|&mark| self.is_visited(mark)) {
            let deck = &program.domains[deck].about.name;
            let reason = match self.blockers(marks)[..] {
                [] | [Blocker::Uncalled(_)] => "nothing says `resolve` of one".into(),
                [Blocker::Branch(site, _)]
                    if matches!(self.plan.outline.sites[site].stmt.kind, StmtKind::Match(..)) =>
                {
                    return Some(format!("no card of {deck} is resolved by this table{during}"));
                }
                _ => self.why_never(marks),
            };
            return Some(format!("no card of {deck} is ever resolved{during}: {reason}"));
        }
        if let Some((site, clause)) = self.refusal(deck, card) {
            self.point(site, "this never holds for it");
            return Some(self.because(format!("it is never allowed{during}"), Some(clause)));
        }
        let piles = self.piles_holding(deck, card);
        let names = list(piles.iter().map(|&it| &program.vars[it].about.name), "or");
        let stock = program.piles.iter().find(|pile| pile.deck == deck)?.cards;
        let place = match piles[..] {
            [] => return Some(format!("it is never drawn{during}")),
            _ if piles.contains(&stock) => {
                return Some(format!("it is never the card that is resolved{during}"));
            }
            [only]
                if program.vars[only].about.name
                    == format!("{}_discards", program.domains[deck].about.name) =>
            {
                format!("it has always been played already, and stays in the discards{during}")
            }
            _ => format!("it is always in {names}{during}"),
        };
        let movers = self.movers(deck, card, &piles);
        let Some(&mover) = movers.first() else {
            return Some(format!("{place}, and nothing brings it back into play"));
        };
        let span = self.plan.outline.sites[mover].stmt.span;
        self.point(span, "this would move it");
        let (line, why) = (self.line_of(span), self.why_never(&movers));
        Some(format!("{place}. Line {line} would move it, but {why}"))
    }

    /// The piles that a card can be in.
    fn piles_holding(&self, deck: DomainId, card: i64) -> Vec<VarId> {
        let states = self.found.notes.pauses.iter().filter(|(phases, _)| phases.meets(self.phases));
        let holds = |&var: &VarId| {
            let mut cells =
                states.clone().flat_map(|(_, state)| self.found.column(state, var).iter());
            cells.any(|pile| pile.bag().is_some_and(|bag| bag.count(card).most > 0))
        };
        let piles = self.program.piles.iter().filter(|pile| pile.deck == deck);
        piles.map(|pile| pile.cards).filter(holds).collect()
    }

    /// A test that a card meets on its way to being resolved, and always fails.
    fn refusal(&mut self, deck: DomainId, card: i64) -> Option<(playsheet_ir::Span, Clause)> {
        let (program, plan) = (self.program, self.plan);
        let mut sites: Vec<_> = self.found.notes.arrivals.keys().copied().collect();
        sites.sort_unstable();
        let mut refusals = Vec::new();
        for id in sites {
            let site = &plan.outline.sites[id];
            let locals = &program.functions[site.function].locals;
            for &local in plan.resolved[site.function]
                .iter()
                .filter(|&&it| locals[it].ty == Type::Member(deck))
            {
                let only = |flow: Flow| -> Flow {
                    let can_be = |it: &_| {
                        crate::approximate::State::local(it, local)
                            .is_none_or(|it| it.ints().contains(card))
                    };
                    flow.into_iter()
                        .filter(can_be)
                        .filter_map(|it| it.with(local, Values::only(card)))
                        .collect()
                };
                if let StmtKind::Ask(ask) = &site.stmt.kind {
                    for offer in ask
                        .offers
                        .iter()
                        .filter(|offer| offer.args.iter().any(|arg| arg.0 == local))
                    {
                        let flow = only(self.arrivals(id));
                        refusals.extend(
                            self.why_illegal(offer, flow).map(|clause| (offer.span, clause)),
                        );
                    }
                } else if let StmtKind::If(test, then, _) = &site.stmt.kind
                    && self.resolves(then, local)
                {
                    let flow = only(self.arrivals(id));
                    refusals.extend(
                        self.why_not(test, true, &flow).map(|clause| (site.stmt.span, clause)),
                    );
                }
            }
        }
        // That a card is not of the sort that one place takes says less than what it waits for.
        refusals.into_iter().min_by_key(|(_, clause)| clause.vars.is_empty())
    }

    /// Whether a block passes a local on to be resolved.
    fn resolves(&self, block: &[Stmt], card: playsheet_ir::LocalId) -> bool {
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

    /// The statements that never run, and that name a card or empty a pile that it lies in.
    fn movers(&self, deck: DomainId, card: i64, piles: &[VarId]) -> Vec<SiteId> {
        let (program, outline) = (self.program, &self.plan.outline);
        let names = |expr: &Expr| match (&expr.kind, expr.ty.element().unwrap_or(&expr.ty)) {
            (ExprKind::Literal(value), &Type::Member(of)) if of == deck => {
                *value == Value::Scalar(card)
                    || matches!(value, Value::Set(cards) if cards.contains(&card))
            }
            (ExprKind::Read(Place::Cell(var, _)), _) => piles.contains(var),
            _ => false,
        };
        let moves = |id: SiteId| {
            let onward = std::iter::successors(Some(id), |&it| outline.sites[it].next);
            let mut same = onward
                .map(|it| outline.sites[it].stmt)
                .take_while(|it| it.span == outline.sites[id].stmt.span);
            same.any(|stmt| {
                let writes =
                    self.found.machine.summary().of_block(std::slice::from_ref(stmt)).writes;
                writes.iter().any(|&var| program.vars[var].role == VarRole::Pile)
            })
        };
        let candidates = outline.sites.iter().filter(|&(id, site)| {
            // These also stand in what looks for any card in every pile.
            let is_plain = !matches!(
                site.stmt.kind,
                StmtKind::If(..) | StmtKind::Change(_) | StmtKind::Ask(_)
            );
            let mut is_named = false;
            if is_plain && !self.is_visited(id) {
                site.stmt.exprs(&mut |expr| expr.walk(&mut |part| is_named |= names(part)));
            }
            is_named && moves(id)
        });
        candidates.map(|(id, _)| id).collect()
    }
}
