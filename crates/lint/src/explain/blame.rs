//! Points at the text that keeps a value where it is.

use playsheet_ir::{LandmarkKind, StmtKind, VarId};

use super::blocker::Blocker;
use super::{Clause, Explainer};
use crate::approximate::{Phases, written};
use crate::outline::SiteId;

impl Explainer<'_, '_> {
    /// Points at the endings that cut a clause's variables short, and at what writes them. Says
    /// whether only the landmark that is being explained could change them.
    pub(super) fn blame(&mut self, clause: &Clause) -> bool {
        let outline = &self.plan.outline;
        for (id, ending) in self.program.landmarks.iter() {
            let mut tests = outline.marks[id].iter().filter_map(|&it| outline.sites[it].parent);
            if ending.kind == LandmarkKind::Ending
                && self.found.notes.passed[id]
                && tests.any(|(test, _)| self.cuts_short(test, clause))
                && self.causes.iter().all(|it| self.line_of(it.span) != self.line_of(ending.span))
            {
                self.point(ending.span, "the game ends here first");
            }
        }
        let own: Vec<_> = clause.vars.iter().map(|&var| self.blame_writers(var, clause)).collect();
        !own.is_empty() && own.into_iter().all(|is_own| is_own)
    }

    /// Whether an `if` tests a clause's variable against the value where it stops, or one beyond.
    pub(super) fn cuts_short(&self, site: SiteId, clause: &Clause) -> bool {
        let StmtKind::If(test, ..) = &self.plan.outline.sites[site].stmt.kind else { return false };
        let reads = self.found.machine.summary().of_expr(test).reads;
        let mut is_at_limit = clause.beyond.is_none();
        test.walk(&mut |part| {
            let limits = part.as_scalar().filter(|_| part.ty.range().is_some()).zip(clause.beyond);
            is_at_limit |= limits.is_some_and(|(limit, beyond)| beyond.contains(limit));
        });
        is_at_limit && clause.vars.iter().any(|&var| reads.contains(var))
    }

    fn blame_writers(&mut self, var: VarId, clause: &Clause) -> bool {
        let (program, outline) = (self.program, &self.plan.outline);
        let (about, target) = (&program.vars[var].about, &program.landmarks[self.target]);
        let span = |site: SiteId| outline.sites[site].stmt.span;
        let writers = outline.sites.iter().filter(|(_, site)| written(site.stmt) == Some(var));
        let (busy, mut idle): (Vec<_>, Vec<_>) =
            writers.map(|it| it.0).partition(|&it| self.is_visited(it));
        if busy.is_empty() && idle.is_empty() {
            self.point(about.span, "nothing changes this");
        }
        let mut tests = busy.iter().filter_map(|&it| outline.sites[it].parent);
        if let Some((test, _)) = tests.find(|(test, _)| self.cuts_short(*test, clause)) {
            self.point(span(test), "this holds it back");
        } else if let ([only], false) = (&busy[..], Some(var) == program.turn) {
            self.point(span(*only), "only this changes it");
        }
        let is_own = |blocker: &Blocker| *blocker == Blocker::Landmark(self.target);
        let blockers = self.blockers(&idle);
        let is_circular = busy.is_empty() && !blockers.is_empty() && blockers.iter().all(is_own);
        // A statement that runs has copies that do not, where an action serves a trigger.
        idle.retain(|&it| busy.iter().all(|&own| span(own) != span(it)));
        idle.retain(|&it| busy.is_empty() || !target.extent.contains(span(it)));
        let when = if self.phases == Phases::ALL { "never runs" } else { "cannot run in time" };
        for &site in idle.iter().take(2) {
            self.point(span(site), format!("this would change {}, but {when}", about.name));
        }
        is_circular
    }
}
