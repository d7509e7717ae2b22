//! Says, in a designer's words, why an approximation never came to a landmark.
//!
//! Nothing here decides a verdict: the approximation has proved it already. So where no telling
//! reason is found, a plain one is given. What is said must still be true.
//!
//! `blocker` climbs from a statement that never runs to the one that stands in its way. `condition`
//! says why that one's test cannot hold, from the values that came to it. Phases, cards and tables
//! each have a file for what is special to them.

mod blocker;
mod card;
mod condition;
mod follows;
mod phase;
mod table;
mod words;

use playsheet_ir::{Landmark, LandmarkId, LandmarkKind, Program, Span, StmtKind, VarId};
use playsheet_source::Label;

use self::blocker::Blocker;
pub(crate) use self::follows::follows;
use crate::approximate::{Approximation, Flow, Phases, Plan, written};
use crate::outline::SiteId;
use crate::{Method, Proof};

/// The most places that a proof points at.
const MOST_CAUSES: usize = 4;

/// A statement in a designer's words, and the variables that it speaks of.
#[derive(Clone, Default)]
struct Clause {
    text: String,
    vars: Vec<VarId>,
}

struct Explainer<'a, 'p> {
    found: &'a mut Approximation<'p>,
    program: &'p Program,
    plan: &'a Plan<'p>,
    /// The landmark that is being explained.
    target: LandmarkId,
    /// The phases that matter to it.
    phases: Phases,
    causes: Vec<Label>,
}

/// The proof that a landmark which an approximation has not passed is unreachable.
pub(crate) fn explain(found: &mut Approximation<'_>, target: LandmarkId) -> Proof {
    let (program, plan) = (found.program, found.plan.clone());
    let mut explainer =
        Explainer { found, program, plan: &plan, target, phases: Phases::ALL, causes: Vec::new() };
    let reason = explainer.reason(&program.landmarks[target]);
    Proof { reason, causes: explainer.causes, method: Method::Approximation, follows: false }
}

impl Explainer<'_, '_> {
    fn reason(&mut self, landmark: &Landmark) -> String {
        let special = match landmark.kind {
            LandmarkKind::Phase(position) => Some(self.phase(position)),
            LandmarkKind::Card { deck, card, phase, .. } => self.card(deck, card.into(), phase),
            LandmarkKind::Row | LandmarkKind::Column => self.line(landmark),
            LandmarkKind::Modifier => self.modifier(),
            LandmarkKind::Trigger => self.trigger(landmark),
            LandmarkKind::Step
            | LandmarkKind::Choice
            | LandmarkKind::Ending
            | LandmarkKind::Table
            | LandmarkKind::Tie => None,
        };
        special.unwrap_or_else(|| self.why_never(&self.plan.outline.marks[self.target]))
    }

    /// Why none of some statements ever runs.
    fn why_never(&mut self, sites: &[SiteId]) -> String {
        let blockers = self.blockers(sites);
        let reasons: Vec<_> = blockers.iter().take(2).map(|&it| self.describe(it)).collect();
        match reasons.len() {
            0 => "nothing leads to it".into(),
            _ if blockers.len() > 2 => format!("{}; and no other way is open", reasons.join("; ")),
            _ => reasons.join("; and "),
        }
    }

    /// A `when` keeps its test in a `let`, in a function that is declared at the test.
    fn trigger(&mut self, landmark: &Landmark) -> Option<String> {
        let (program, outline) = (self.program, &self.plan.outline);
        let (site, test) = outline.sites.iter().find_map(|(id, site)| {
            let StmtKind::Let(_, test) = &site.stmt.kind else { return None };
            let is_look = program.functions[site.function].about.span == landmark.span
                && outline.marks[self.target]
                    .iter()
                    .all(|&it| outline.sites[it].function != site.function);
            is_look.then_some((id, test))
        })?;
        let flow = self.arrivals(site);
        let clause = self.why_nothing(test, &flow)?;
        self.blame(&clause);
        Some(format!("it fires when {}, but {}", landmark.name, clause.text))
    }

    /// The states that have come to a statement. Expressions are then read in its function.
    fn arrivals(&mut self, site: SiteId) -> Flow {
        self.found.inspect(self.plan.outline.sites[site].function);
        let by_phase = self.found.notes.arrivals.get(&site).into_iter().flatten();
        by_phase.filter(|(it, _)| it.meets(self.phases)).map(|(_, state)| state.clone()).collect()
    }

    fn is_visited(&self, site: SiteId) -> bool {
        self.found.notes.visited[site].meets(self.phases)
    }

    /// Points at the first line of some text.
    fn point(&mut self, span: Span, text: impl Into<String>) {
        let line = self.program.sources.text(span).lines().next().unwrap_or_default().trim_end();
        let span = Span { end: span.start + line.len() as u32, ..span };
        let is_new = self.causes.iter().all(|it| it.span != span);
        if is_new && self.causes.len() < MOST_CAUSES && !line.is_empty() {
            self.causes.push(Label { span, text: text.into() });
        }
    }

    /// Points at what keeps the variables of a clause as they are, and gives what stands in the way
    /// of each statement that would change them.
    fn blame(&mut self, clause: &Clause) -> Vec<Blocker> {
        let (program, outline, mut all) = (self.program, &self.plan.outline, Vec::new());
        for &var in &clause.vars {
            let about = &program.vars[var].about;
            let writers = outline.sites.iter().filter(|(_, site)| written(site.stmt) == Some(var));
            let (busy, idle): (Vec<_>, Vec<_>) =
                writers.map(|it| it.0).partition(|&it| self.is_visited(it));
            // A statement that runs has copies that do not, where an action serves a trigger.
            let span = |site: SiteId| outline.sites[site].stmt.span;
            let idle: Vec<_> = idle
                .into_iter()
                .filter(|&it| busy.iter().all(|&own| span(own) != span(it)))
                .collect();
            if busy.is_empty() && idle.is_empty() {
                self.point(about.span, "nothing changes this");
            } else if idle.is_empty() && Some(var) != program.turn {
                self.point(
                    span(busy[0]),
                    if busy.len() == 1 {
                        "only this changes it"
                    } else {
                        "this is one of the lines that change it"
                    },
                );
            }
            let when = if self.phases == Phases::ALL { "never runs" } else { "cannot run in time" };
            idle.iter().take(2).for_each(|&it| {
                self.point(span(it), format!("this would change {}, but {when}", about.name))
            });
            all.extend(self.blockers(&idle));
        }
        all
    }

    /// Points at each `end when` that reads the variables of a clause, and may end the game.
    fn blame_endings(&mut self, clause: &Clause) {
        let (outline, summary) = (&self.plan.outline, self.found.machine.summary());
        for (id, ending) in self.program.landmarks.iter() {
            let tests = outline.marks[id].iter().filter_map(|&it| outline.sites[it].parent);
            let mut tests = tests.filter_map(|(parent, _)| {
                let StmtKind::If(test, ..) = &outline.sites[parent].stmt.kind else { return None };
                Some(summary.of_expr(test).reads)
            });
            if ending.kind == LandmarkKind::Ending
                && self.found.notes.passed[id]
                && tests.any(|reads| clause.vars.iter().any(|var| reads.contains(var)))
                && self.causes.iter().all(|it| self.line_of(it.span) != self.line_of(ending.span))
            {
                self.point(ending.span, "the game ends here first");
            }
        }
    }

    fn line_of(&self, span: Span) -> u32 {
        self.program.sources.line(span)
    }
}
