//! What stands in the way of a statement that never runs.

use playsheet_ir::{
    Ask, FunctionId, FunctionRole, LandmarkId, LandmarkKind, Offer, Source, Stmt, StmtKind,
};
use rustc_hash::FxHashSet;

use super::{Clause, Explainer};
use crate::approximate::{Flow, State};
use crate::outline::SiteId;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Blocker {
    /// It is part of something else that never happens.
    Landmark(LandmarkId),
    /// This statement runs, but never this block of it.
    Branch(SiteId, usize),
    /// Play never gets past this statement.
    Stuck(SiteId),
    /// Nothing calls this function.
    Uncalled(FunctionId),
}

impl Explainer<'_, '_> {
    /// What blocks each way to some statements, without repeats.
    pub(super) fn blockers(&self, sites: &[SiteId]) -> Vec<Blocker> {
        let (outline, mut found, mut seen) = (&self.plan.outline, Vec::new(), FxHashSet::default());
        let mut ways: Vec<_> = sites.iter().rev().map(|&site| (site, None)).collect();
        let mut uncalled = None;
        while let Some((site, within)) = ways.pop() {
            let (blocker, within) = self.climb(site, within);
            let function = outline.sites[site].function;
            match (blocker, &outline.callers[function][..]) {
                (Some(blocker), _) => found.push(within.map_or(blocker, Blocker::Landmark)),
                (None, []) => {
                    uncalled.get_or_insert(
                        within.map_or(Blocker::Uncalled(function), Blocker::Landmark),
                    );
                }
                (None, callers) if seen.insert(function) => {
                    ways.extend(callers.iter().rev().map(|&it| (it, within)))
                }
                (None, _) => {}
            }
        }
        // The copies of one statement are blocked by the copies of another.
        let mut distinct = FxHashSet::default();
        found.retain(|blocker| match *blocker {
            Blocker::Landmark(id) => distinct.insert((self.program.landmarks[id].span, usize::MAX)),
            Blocker::Branch(site, block) => distinct.insert((outline.sites[site].stmt.span, block)),
            Blocker::Stuck(site) => distinct.insert((outline.sites[site].stmt.span, usize::MAX)),
            Blocker::Uncalled(_) => true,
        });
        if found.is_empty() { uncalled.into_iter().collect() } else { found }
    }

    /// Goes back and outward to a statement that runs, if its function has one. Also gives the
    /// outermost dead landmark on the way.
    fn climb(
        &self,
        start: SiteId,
        mut within: Option<LandmarkId>,
    ) -> (Option<Blocker>, Option<LandmarkId>) {
        let outline = &self.plan.outline;
        for outer in outline.out_from(start) {
            let mut top = outer;
            for site in outline.back_from(outer) {
                if self.is_visited(site) {
                    return (Some(Blocker::Stuck(site)), within);
                }
                (top, within) = (site, self.dead_mark(outline.sites[site].stmt).or(within));
            }
            let Some((parent, block)) = outline.sites[top].parent else { break };
            if let StmtKind::Match(..) = outline.sites[parent].stmt.kind {
                within = self.dead_card_at(outline.sites[top].stmt).or(within);
            }
            if self.is_visited(parent) {
                return (Some(Blocker::Branch(parent, block)), within);
            }
        }
        (None, within)
    }

    fn is_dead(&self, landmark: LandmarkId) -> bool {
        !self.found.notes.passed[landmark]
    }

    /// The landmark that a statement marks, or the phase of the cards that it does, if it is dead.
    fn dead_mark(&self, stmt: &Stmt) -> Option<LandmarkId> {
        let StmtKind::Mark(landmarks, _) = &stmt.kind else { return None };
        let first = &self.program.landmarks[landmarks[0]];
        let landmark = match first.kind {
            LandmarkKind::Card { .. } => first.within,
            LandmarkKind::Effect { .. } => self.program.landmarks[first.within?].within,
            LandmarkKind::Table => None,
            _ => Some(landmarks[0]).filter(|&it| it != self.target),
        };
        landmark.filter(|&it| self.is_dead(it))
    }

    /// The dead effect that a statement is in, or its card if that is dead too.
    fn dead_card_at(&self, stmt: &Stmt) -> Option<LandmarkId> {
        let mut cards = self
            .program
            .landmarks
            .iter()
            .filter(|(_, it)| matches!(it.kind, LandmarkKind::Effect { .. }));
        let (id, effect) =
            cards.find(|(id, it)| it.extent.contains(stmt.span) && self.is_dead(*id))?;
        effect.within.filter(|&card| self.is_dead(card)).or(Some(id))
    }

    pub(super) fn describe(&mut self, blocker: Blocker) -> String {
        match blocker {
            Blocker::Landmark(id) => {
                let landmark = &self.program.landmarks[id];
                self.point(landmark.span, "this never happens");
                let is_shared = self
                    .program
                    .landmarks
                    .values()
                    .any(|it| it.name != landmark.name && it.span == landmark.span);
                let what = match is_shared {
                    true => format!("the row on line {}", self.line_of(landmark.span)),
                    false => super::words::landmark(landmark),
                };
                format!("only {what} leads to it, and that never happens")
            }
            Blocker::Branch(site, block) => self.branch(site, block),
            Blocker::Stuck(site) => {
                let stmt = self.plan.outline.sites[site].stmt;
                let effects = self.found.machine.summary().of_block(std::slice::from_ref(stmt));
                self.point(stmt.span, "play never gets past this");
                let line = self.line_of(stmt.span);
                if effects.ends {
                    format!("the game always ends by line {line}")
                } else {
                    format!("play never gets past line {line}")
                }
            }
            Blocker::Uncalled(function) => {
                let function = &self.program.functions[function];
                match function.role {
                    FunctionRole::Internal => "nothing in the sequence leads to it".into(),
                    _ => format!("nothing uses {}", function.about.name.replace(' ', ".")),
                }
            }
        }
    }

    fn branch(&mut self, site: SiteId, block: usize) -> String {
        let (stmt, flow) = (self.plan.outline.sites[site].stmt, self.arrivals(site));
        let line = self.line_of(stmt.span);
        let is_own = self.program.landmarks[self.target].extent.contains(stmt.span);
        let (lead, label, clause) = match &stmt.kind {
            StmtKind::If(test, ..) => {
                let (label, clause) =
                    (["never holds", "always holds"][block], self.why_not(test, block == 0, &flow));
                let lead = match is_own {
                    true => format!("its test {label}"),
                    false => format!("the test on line {line} {label}"),
                };
                (lead, format!("this {label}"), clause)
            }
            StmtKind::Ask(ask) => return self.unchosen(stmt, ask, block, &flow),
            StmtKind::For { source, .. } => {
                let clause = if let Source::Items(set) = source {
                    self.why_nothing(set, &flow)
                } else {
                    None
                };
                (
                    format!("the loop on line {line} has nothing to go through"),
                    "this never runs".into(),
                    clause,
                )
            }
            StmtKind::Match(subjects, _) => {
                let clause = self.ranges(subjects, &flow);
                return clause.map_or(format!("line {line} never selects it"), |it| {
                    format!("at line {line}, {}", it.text)
                });
            }
            _ => (format!("play never gets into line {line}"), "here".into(), None),
        };
        if !is_own {
            self.point(stmt.span, label);
        }
        self.because(lead, clause)
    }

    pub(super) fn because(&mut self, lead: String, clause: Option<Clause>) -> String {
        let Some(clause) = clause else { return lead };
        self.blame(&clause);
        format!("{lead}, since at that point {}", clause.text)
    }

    fn unchosen(&mut self, stmt: &Stmt, ask: &Ask, block: usize, flow: &Flow) -> String {
        let Some(offer) = ask.offers.get(block) else {
            self.point(stmt.span, "there is always something to choose");
            return format!(
                "the `ask` on line {} always has something to choose",
                self.line_of(stmt.span)
            );
        };
        let clause = self.why_illegal(offer, flow.clone());
        self.because("it is never allowed".into(), clause)
    }

    /// Why an offer has no legal action. An argument that is already bound keeps its value.
    pub(super) fn why_illegal(&mut self, offer: &Offer, mut flow: Flow) -> Option<Clause> {
        for (local, source) in &offer.args {
            let bind = |state: &State| {
                let mut state = state.clone();
                let any = self.found.items(source, &mut state)?.any();
                let values = state.local(*local).map_or(any.clone(), |bound| bound.meet(&any));
                state.with(*local, values)
            };
            let bound: Flow = flow.iter().filter_map(bind).collect();
            if bound.is_empty() {
                return if let Source::Items(set) = source {
                    self.why_nothing(set, &flow)
                } else {
                    None
                };
            }
            flow = bound;
        }
        self.why_not(offer.guard.as_ref()?, true, &flow)
    }
}
