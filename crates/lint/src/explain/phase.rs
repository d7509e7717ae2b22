//! Why a phase never begins.

use playsheet_ir::{Expr, ExprKind, LandmarkId, LandmarkKind, Op, Place, StmtKind};

use super::Explainer;
use crate::approximate::Phases;
use crate::outline::{SiteId, blocks};

impl<'p> Explainer<'_, 'p> {
    pub(super) fn phase(&mut self, position: u32) -> String {
        let (outline, name) = (&self.plan.outline, &self.program.landmarks[self.target].name);
        let marks = &outline.marks[self.target];
        let trigger = marks.iter().find_map(|&mark| Some((mark, self.trigger_around(mark)?)));
        let jumps: Vec<_> =
            marks.iter().copied().filter(|&it| Some(it) != trigger.map(|it| it.0)).collect();
        jumps
            .iter()
            .take(2)
            .for_each(|&it| self.point(outline.sites[it].stmt.span, "this never runs"));
        let Some((_, (site, test))) = trigger else {
            return match jumps.is_empty() {
                true => format!("{name} has no `begins when`, and nothing says `go to {name}`"),
                false => format!("only `go to` begins {name}, and {}", self.why_never(&jumps)),
            };
        };
        let span = outline.sites[site].stmt.span;
        self.phases = Phases((1_u64 << position.min(63)) - 1);
        self.point(span, "this never holds in time");
        format!(
            "{name} begins when {}, but {}",
            self.program.sources.text(span).split_whitespace().collect::<Vec<_>>().join(" "),
            self.why_untriggered(site, test)
        )
    }

    /// The `if` that a mark is in and the writer's part of its test, if it is a phase's trigger.
    fn trigger_around(&self, mark: SiteId) -> Option<(SiteId, &'p Expr)> {
        let outline = &self.plan.outline;
        let (site, _) = outline.sites[mark].parent?;
        let StmtKind::If(test, ..) = &outline.sites[site].stmt.kind else { return None };
        let (earlier, own) =
            if let ExprKind::And(a, b) = &test.kind { (&**a, &**b) } else { (test, test) };
        let ExprKind::Apply(Op::Compare(_), sides) = &earlier.kind else { return None };
        let reads_phase = matches!(sides[0].kind, ExprKind::Read(Place::Cell(var, _)) if Some(var) == self.program.phase);
        (reads_phase && outline.sites[mark].stmt.span == outline.sites[site].stmt.span)
            .then_some((site, own))
    }

    fn why_untriggered(&mut self, site: SiteId, test: &Expr) -> String {
        let (plan, flow) = (self.plan, self.arrivals(site));
        let rivals = plan.outline.back_from(site).skip(1);
        let rivals: Vec<_> = rivals.filter_map(|it| Some((it, self.entered_by(it)?))).collect();
        if !self.is_visited(site) {
            return match rivals.iter().find(|(rival, _)| self.is_visited(*rival)) {
                Some(&(rival, phase)) => self.overtaken(rival, phase, "before it is looked at"),
                None => format!("no step ends before then: {}", self.why_never(&[site])),
            };
        }
        let Some(clause) = self.why_not(test, true, &flow) else { return self.why_refuted(site) };
        if let Some(&(rival, phase)) =
            rivals.iter().find(|(rival, _)| self.cuts_short(*rival, &clause))
        {
            return format!(
                "{} before then, since {}",
                clause.text,
                self.overtaken(rival, phase, "first")
            );
        }
        match self.blame(&clause) {
            true => format!(
                "{} before then: only {} itself could change that",
                clause.text, self.program.landmarks[self.target].name
            ),
            false => format!("{} before then", clause.text),
        }
    }

    /// The landmark that an `if` opens with, if it may be passed.
    fn entered_by(&self, site: SiteId) -> Option<LandmarkId> {
        let first = blocks(self.plan.outline.sites[site].stmt).first()?.first()?;
        let StmtKind::Mark(landmarks, _) = &first.kind else { return None };
        Some(landmarks[0]).filter(|&it| self.found.notes.passed[it])
    }

    fn overtaken(&mut self, rival: SiteId, phase: LandmarkId, when: &str) -> String {
        self.point(
            self.plan.outline.sites[rival].stmt.span,
            "of two triggers that hold, the later phase's wins",
        );
        format!("the later phase {} begins {when}", self.program.landmarks[phase].name)
    }

    /// Names the weaker test that has always just failed, if there is one.
    fn why_refuted(&mut self, site: SiteId) -> String {
        let denials = &self.plan.denials;
        let bits = denials.refuted_by.get(&site).copied().unwrap_or(0);
        let mut weaker = (0..).zip(&denials.sites).filter(|(bit, _)| bits >> bit & 1 == 1);
        let Some((rival, landmark)) = weaker.find_map(|(_, &it)| Some((it, self.entered_by(it)?)))
        else {
            return "that never holds at the end of a step before then".into();
        };
        if let LandmarkKind::Phase(_) = self.program.landmarks[landmark].kind {
            return format!("whenever that holds, {}", self.overtaken(rival, landmark, "instead"));
        }
        self.point(self.program.landmarks[landmark].span, "the game ends here first");
        "whenever that holds, the game has already ended".into()
    }
}
