//! What an approximation passes on its way: its results, and the evidence for explaining them.

use std::collections::{BTreeMap, BTreeSet};

use playsheet_ir::{
    Arena, Block, DomainId, DomainRole, Expr, FaultId, LandmarkId, Program, Stmt, StmtKind, Type,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::domain::Values;
use super::plan::local_of;
use super::{Approximation, State};
use crate::outline::{Outline, SiteId, blocks};

/// Some phases, one to a bit. The last bit stands for all the rest, and a game without phases is
/// always in the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Phases(pub u64);

impl Phases {
    pub(crate) const ALL: Phases = Phases(u64::MAX);

    pub(crate) fn only(position: i64) -> Phases {
        Phases(1 << position.min(63))
    }

    pub(super) fn of(phase: Option<&Values>) -> Phases {
        let bits =
            |values: &Values| values.ints().iter().fold(0, |bits, it| bits | Phases::only(it).0);
        Phases(phase.map_or(1, bits))
    }

    pub(crate) fn meets(self, other: Phases) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) fn each(self) -> impl Iterator<Item = Phases> {
        (0..64).map(Phases::only).filter(move |&one| self.meets(one))
    }
}

/// What some code has done, which a remembered call must be known to do again.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Deeds {
    /// It may have changed the game.
    pub changed: bool,
    /// It has tested, rolled, asked or written something.
    pub tried: bool,
    /// The phases in which it has paused.
    pub paused: Phases,
}

impl Deeds {
    pub(super) fn include(&mut self, other: Deeds) {
        self.changed |= other.changed;
        self.tried |= other.tried;
        self.paused.0 |= other.paused.0;
    }
}

/// What a card's effect may do.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effect {
    pub changes: bool,
    pub tries: bool,
}

pub(crate) struct Notes {
    /// Whether play is over, and nothing more is noted.
    pub(super) closed: bool,
    pub(super) deeds: Deeds,
    /// The landmarks that may be passed.
    pub passed: Arena<LandmarkId, bool>,
    pub effects: FxHashMap<LandmarkId, Effect>,
    pub faults: BTreeSet<FaultId>,
    /// The pieces that something may act with or on.
    pub used_pieces: FxHashSet<(DomainId, i64)>,
    pub meets_prose: bool,
    /// The phases in which the game may end with a result.
    pub endings: Phases,
    /// The phases that may follow each.
    pub successors: BTreeMap<Phases, Phases>,
    /// The phases in which each statement may run.
    pub visited: Arena<SiteId, Phases>,
    /// For each phase, every state in which a step begins or ends or a side decides.
    pub pauses: BTreeMap<Phases, State>,
    /// The states that have come, in each phase, to a statement that is holding something back.
    pub arrivals: FxHashMap<SiteId, BTreeMap<Phases, State>>,
    /// The `let`s that have had a value other than `no`, 0 or an empty set.
    pub(super) eventful: FxHashSet<SiteId>,
}

impl Notes {
    pub(super) fn new(program: &Program, outline: &Outline<'_>) -> Self {
        Notes {
            closed: false,
            deeds: Deeds::default(),
            passed: program.landmarks.ids().map(|_| false).collect(),
            effects: FxHashMap::default(),
            faults: BTreeSet::new(),
            used_pieces: FxHashSet::default(),
            meets_prose: false,
            endings: Phases::default(),
            successors: BTreeMap::new(),
            visited: outline.sites.ids().map(|_| Phases::default()).collect(),
            pauses: BTreeMap::new(),
            arrivals: FxHashMap::default(),
            eventful: FxHashSet::default(),
        }
    }

    /// Whether the game may end, or come to prose, once it is in a phase.
    pub(crate) fn may_end_after(&self, mut phases: Phases) -> bool {
        for _ in 0..self.successors.len() {
            let next = self.successors.iter().filter(|(phase, _)| phase.meets(phases));
            phases = next.fold(phases, |all, (_, next)| Phases(all.0 | next.0));
        }
        self.meets_prose || self.endings.meets(phases)
    }
}

impl Approximation<'_> {
    pub(super) fn phases(&self, state: &State) -> Phases {
        Phases::of(self.program.phase.map(|var| &self.column(state, var)[0]))
    }

    /// Notes that some states have come to a statement.
    pub(super) fn visit(&mut self, site: SiteId, flow: &[State]) {
        if self.notes.closed {
            return;
        }
        for state in flow {
            let phases = self.phases(state);
            self.notes.visited[site].0 |= phases.0;
            if self.holds_back(site, phases) {
                let mut arrivals = self.notes.arrivals.remove(&site).unwrap_or_default();
                self.file(&mut arrivals, phases, state);
                self.notes.arrivals.insert(site, arrivals);
            }
        }
    }

    /// Whether the values at a statement may be needed to explain why something never happens.
    fn holds_back(&self, site: SiteId, phases: Phases) -> bool {
        let outline = &self.plan.outline;
        let (stmt, resolved) = (outline.sites[site].stmt, &self.plan.resolved[self.frame.function]);
        let is_unvisited = |block: &Block| match block.first() {
            None | Some(Stmt { kind: StmtKind::Fault(_), .. }) => false,
            Some(first) => !self.notes.visited[outline.site(first)].meets(phases),
        };
        match &stmt.kind {
            StmtKind::If(condition, then, otherwise) => {
                let mut tests_card = false;
                if !resolved.is_empty() {
                    condition.walk(&mut |it| {
                        tests_card |= local_of(it).is_some_and(|it| resolved.contains(&it))
                    });
                }
                tests_card || is_unvisited(then) || is_unvisited(otherwise)
            }
            StmtKind::For { body, .. } => is_unvisited(body),
            StmtKind::Let(..) => !self.notes.eventful.contains(&site),
            StmtKind::Match(..) => true,
            StmtKind::Ask(ask) => {
                let args = ask.offers.iter().flat_map(|offer| &offer.args);
                let locals = &self.program.functions[self.frame.function].locals;
                let mut decks = self.program.piles.iter().map(|pile| Type::Member(pile.deck));
                decks.any(|card| args.clone().any(|(local, _)| locals[*local].ty == card))
                    || blocks(stmt).into_iter().any(is_unvisited)
            }
            _ => false,
        }
    }

    fn file(&mut self, by_phase: &mut BTreeMap<Phases, State>, phases: Phases, state: &State) {
        match by_phase.get_mut(&phases) {
            Some(known) => self.absorb(known, state),
            None => drop(by_phase.insert(phases, state.clone())),
        }
    }

    /// Notes a state in which the game can be looked at, in each of some phases.
    pub(super) fn pause(&mut self, state: &State, phases: Phases) {
        self.notes.deeds.paused.0 |= phases.0;
        if phases.meets(Phases::ALL) && !self.notes.closed {
            let (mut pauses, state) =
                (std::mem::take(&mut self.notes.pauses), state.without_locals());
            phases.each().for_each(|phase| self.file(&mut pauses, phase, &state));
            self.notes.pauses = pauses;
        }
    }

    pub(super) fn may_fault(&mut self, fault: FaultId) {
        self.notes.deeds.changed = true;
        self.notes.faults.extend((!self.notes.closed).then_some(fault));
    }

    /// Notes that something is done with or to the pieces among some values.
    pub(super) fn use_pieces(&mut self, ty: &Type, values: &Values) {
        let (ty, members) = match (ty.required(), values) {
            (ty, Values::Optional(_, present)) => return self.use_pieces(ty, present),
            (Type::List(item, _), Values::List(items, _)) => return self.use_pieces(item, items),
            (ty, _) => (ty.element().unwrap_or(ty), values),
        };
        if let Type::Member(domain) = *ty
            && let DomainRole::Pieces { .. } = self.program.domains[domain].role
            && !self.notes.closed
        {
            let members = members.bag().map_or(members.ints(), |bag| bag.possible());
            self.notes.used_pieces.extend(members.iter().map(|member| (domain, member)));
        }
    }

    /// Notes that some values are counted or compared, so that each piece in a set of them matters.
    pub(super) fn count_pieces(&mut self, operands: &[Expr], values: &[Values]) {
        for (set, values) in operands.iter().zip(values) {
            if set.ty.required().element().is_some() {
                self.use_pieces(&set.ty, values);
            }
        }
    }

    /// Runs something, and says what that alone has done.
    pub(super) fn watching<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> (T, Deeds) {
        let before = std::mem::take(&mut self.notes.deeds);
        let (result, deeds) = (run(self), self.notes.deeds);
        self.notes.deeds.include(before);
        (result, deeds)
    }
}
