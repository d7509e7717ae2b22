//! Which dead landmarks only follow from others, so that one mistake gives one warning.

use playsheet_ir::{Arena, FunctionId, LandmarkId, LandmarkKind, Program, Span, StmtKind};
use rustc_hash::FxHashMap;

use crate::outline::{Outline, SiteId};

/// How a statement can be come to, going by the text alone.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Way {
    /// Nothing calls it.
    Unused,
    /// Only through something dead.
    Blocked,
    Open,
}

/// For each landmark, whether all ways to it lead through another that is dead.
pub(crate) fn follows(
    program: &Program,
    outline: &Outline<'_>,
    is_dead: &dyn Fn(LandmarkId) -> bool,
) -> Arena<LandmarkId, bool> {
    let mut rows: FxHashMap<Span, bool> = FxHashMap::default();
    for (id, card) in
        program.landmarks.iter().filter(|it| matches!(it.1.kind, LandmarkKind::Effect { .. }))
    {
        *rows.entry(card.extent).or_insert(true) &= is_dead(id);
    }
    let dead_rows: Vec<_> = rows.into_iter().filter(|row| row.1).map(|row| row.0).collect();
    let way = |site: SiteId, entries: &Arena<FunctionId, Way>| {
        let before = outline.out_from(site).flat_map(|outer| outline.back_from(outer).skip(1));
        let is_dead_mark = |site: SiteId| match &outline.sites[site].stmt.kind {
            StmtKind::Mark(landmarks, _) => landmarks.iter().all(|&it| is_dead(it)),
            _ => false,
        };
        let span = outline.sites[site].stmt.span;
        let is_blocked =
            before.into_iter().any(is_dead_mark) || dead_rows.iter().any(|row| row.contains(span));
        entries[outline.sites[site].function].min(if is_blocked { Way::Blocked } else { Way::Open })
    };
    let mut entries: Arena<FunctionId, _> = program.functions.ids().map(|_| Way::Unused).collect();
    for function in program.callees_first(program.functions.ids()).into_iter().rev() {
        let is_root = program.sequence.is_none()
            || [program.setup, program.sequence].contains(&Some(function));
        let ways = outline.callers[function].iter().map(|&caller| way(caller, &entries));
        entries[function] = if is_root { Way::Open } else { ways.max().unwrap_or(Way::Unused) };
    }
    let follows = |(id, landmark): (LandmarkId, &playsheet_ir::Landmark)| {
        let best = || outline.all_marks(id).map(|mark| way(mark, &entries)).max();
        is_dead(id)
            && (landmark.within.is_some_and(is_dead)
                || match landmark.kind {
                    // The way into a phase may be through its own cards.
                    LandmarkKind::Phase(_) => false,
                    // Cards that nothing resolves are the lint's main business.
                    LandmarkKind::Card { .. } | LandmarkKind::Effect { .. } => {
                        best() == Some(Way::Blocked)
                    }
                    _ => best().is_some_and(|best| best != Way::Open),
                })
    };
    program.landmarks.iter().map(follows).collect()
}
