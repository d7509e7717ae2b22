//! Numbers the statements of a game, and knows what surrounds each.

use playsheet_ir::{
    Arena, Block, FunctionId, FunctionRole, Id, LandmarkId, LandmarkKind, Program, Stmt, StmtKind,
};
use rustc_hash::FxHashMap;

/// A statement of the [`Outline`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct SiteId(u32);

impl Id for SiteId {
    fn new(index: usize) -> Self {
        SiteId(index as u32)
    }

    fn index(self) -> usize {
        self.0 as usize
    }
}

/// A statement in its place.
pub(crate) struct Site<'p> {
    pub stmt: &'p Stmt,
    pub function: FunctionId,
    /// The statement that it is inside, and which of that one's blocks it is in.
    pub parent: Option<(SiteId, usize)>,
    /// Its neighbours in its block.
    pub previous: Option<SiteId>,
    pub next: Option<SiteId>,
}

/// Every statement but those of examples.
pub(crate) struct Outline<'p> {
    pub sites: Arena<SiteId, Site<'p>>,
    /// The statements that call each function.
    pub callers: Arena<FunctionId, Vec<SiteId>>,
    /// The statements that can pass each landmark.
    pub marks: Arena<LandmarkId, Vec<SiteId>>,
    /// The effects of each card.
    effects: Arena<LandmarkId, Vec<LandmarkId>>,
    by_address: FxHashMap<*const Stmt, SiteId>,
}

impl<'p> Outline<'p> {
    pub(crate) fn new(program: &'p Program) -> Self {
        let mut outline = Outline {
            sites: Arena::default(),
            callers: program.functions.ids().map(|_| Vec::new()).collect(),
            marks: program.landmarks.ids().map(|_| Vec::new()).collect(),
            effects: program.landmarks.ids().map(|_| Vec::new()).collect(),
            by_address: FxHashMap::default(),
        };
        for (id, landmark) in program.landmarks.iter() {
            if let (LandmarkKind::Effect { .. }, Some(card)) = (landmark.kind, landmark.within) {
                outline.effects[card].push(id);
            }
        }
        for (id, function) in program.functions.iter() {
            if function.role != FunctionRole::Script {
                outline.add(id, &function.body, None);
            }
        }
        outline
    }

    fn add(&mut self, function: FunctionId, block: &'p Block, parent: Option<(SiteId, usize)>) {
        let mut previous = None;
        for stmt in block {
            let site = self.sites.push(Site { stmt, function, parent, previous, next: None });
            if let Some(previous) = previous.replace(site) {
                self.sites[previous].next = Some(site);
            }
            self.by_address.insert(stmt, site);
            stmt.callees(&mut |callee| self.callers[callee].push(site));
            if let StmtKind::Mark(landmarks, _) = &stmt.kind {
                landmarks.iter().for_each(|&landmark| self.marks[landmark].push(site));
            }
            for (number, inner) in blocks(stmt).into_iter().enumerate() {
                self.add(function, inner, Some((site, number)));
            }
        }
    }

    /// The landmarks by which play comes to this one: a card's effects, and then itself.
    pub(crate) fn ways(&self, landmark: LandmarkId) -> impl Iterator<Item = LandmarkId> {
        self.effects[landmark].iter().copied().chain([landmark])
    }

    /// The statements that can pass any of those.
    pub(crate) fn all_marks(&self, landmark: LandmarkId) -> impl Iterator<Item = SiteId> {
        self.ways(landmark).flat_map(|way| self.marks[way].iter().copied())
    }

    pub(crate) fn site(&self, stmt: &Stmt) -> SiteId {
        self.by_address[&std::ptr::from_ref(stmt)]
    }

    /// A statement, and those before it in its block, nearest first.
    pub(crate) fn back_from(&self, site: SiteId) -> impl Iterator<Item = SiteId> {
        std::iter::successors(Some(site), |&site| self.sites[site].previous)
    }

    /// A statement, and those that it is inside, innermost first.
    pub(crate) fn out_from(&self, site: SiteId) -> impl Iterator<Item = SiteId> {
        std::iter::successors(Some(site), |&site| Some(self.sites[site].parent?.0))
    }
}

/// The blocks directly inside a statement.
pub(crate) fn blocks(stmt: &Stmt) -> Vec<&Block> {
    let mut blocks = Vec::new();
    stmt.blocks(&mut |block| blocks.push(block));
    blocks
}
