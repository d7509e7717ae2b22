//! Says, in a designer's words, why an approximation never came to a landmark.
//!
//! Nothing here decides a verdict: the approximation has proved it already. So where no telling
//! reason is found, a plain one is given. What is said must still be true.
//!
//! `blocker` climbs from a statement that never runs to the one that stands in its way. `condition`
//! says why that one's test cannot hold, from the values that came to it, and `blame` points at
//! what keeps those values as they are. Phases, cards and tables each have a file for what is
//! special to them.

mod blame;
mod blocker;
mod card;
mod condition;
mod follows;
mod phase;
mod table;
mod words;

use playsheet_ir::{
    FunctionId, Landmark, LandmarkId, LandmarkKind, Program, Range, Span, StmtKind, VarId,
};
use playsheet_source::{Label, Sources, list};

pub(crate) use self::follows::follows;
use crate::approximate::{Approximation, Flow, Phases, Plan};
use crate::outline::{Outline, SiteId};
use crate::{Method, Proof};

/// The most places that a proof points at.
const MOST_CAUSES: usize = 4;

/// A statement in a designer's words, and the variables that it speaks of.
#[derive(Clone, Default)]
struct Clause {
    text: String,
    vars: Vec<VarId>,
    /// The values that it says a number stops short of, with the last that it reaches.
    beyond: Option<Range>,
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

/// The test in a card's own text that keeps it from doing anything, if there is one.
pub(crate) fn explain_idle(found: &mut Approximation<'_>, target: LandmarkId) -> Option<Proof> {
    let (program, plan) = (found.program, found.plan.clone());
    let LandmarkKind::Effect { phase, .. } = program.landmarks[target].kind else { return None };
    let phases = phase.map_or(Phases::ALL, |phase| Phases::only(phase.into()));
    let mut explainer =
        Explainer { found, program, plan: &plan, target, phases, causes: Vec::new() };
    let (site, _) = plan.outline.sites.iter().find(|(id, site)| {
        let StmtKind::If(_, then, _) = &site.stmt.kind else { return false };
        program.landmarks[target].extent.contains(site.stmt.span)
            && explainer.is_visited(*id)
            && then.first().is_some_and(|it| !explainer.is_visited(plan.outline.site(it)))
    })?;
    let reason = explainer.describe(blocker::Blocker::Branch(site, 0));
    Some(Proof { reason, causes: explainer.causes, method: Method::Approximation, follows: false })
}

/// The proof for a landmark that no game has come to, when all have been tried.
pub(crate) fn explain_exhausted(
    program: &Program,
    outline: &Outline<'_>,
    target: LandmarkId,
) -> Proof {
    let mut tests = Vec::new();
    if let LandmarkKind::Card { deck, .. } = program.landmarks[target].kind {
        let offers = card::offers(program, outline, deck).filter(|it| it.1.guard.is_some());
        tests.extend(offers.map(|(_, offer, _)| first_line(&program.sources, offer.span)));
    }
    tests.sort_unstable();
    tests.dedup();
    tests.truncate(MOST_CAUSES);
    let mut reason = "every possible game was tried, and it happens in none".to_owned();
    if !tests.is_empty() {
        let lines = list(tests.iter().map(|&it| program.sources.line(it).to_string()), "or");
        reason =
            format!("every possible game was tried, and in none is it allowed on line {lines}");
    }
    let cause = |span| Label { span, text: "this never allows it".into() };
    let causes = tests.into_iter().map(cause).collect();
    Proof { reason, causes, method: Method::Exhaustion, follows: false }
}

/// The first line of some text, without the space at its end.
pub(crate) fn first_line(sources: &Sources, span: Span) -> Span {
    let line = sources.text(span).lines().next().unwrap_or_default().trim_end();
    Span { end: span.start + line.len() as u32, ..span }
}

impl Explainer<'_, '_> {
    fn reason(&mut self, landmark: &Landmark) -> String {
        let special = match landmark.kind {
            LandmarkKind::Phase(position) => Some(self.phase(position)),
            LandmarkKind::Card { deck, card, phase }
            | LandmarkKind::Effect { deck, card, phase, .. } => self.card(deck, card.into(), phase),
            LandmarkKind::Row | LandmarkKind::Column => self.row_or_column(landmark),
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
        Some(format!(
            "it fires when {}, but whenever the game settles, {}",
            landmark.name, clause.text
        ))
    }

    /// The states that have come to a statement. Expressions are then read in its function.
    fn arrivals(&mut self, site: SiteId) -> Flow {
        self.found.inspect(self.plan.outline.sites[site].function);
        let by_phase = self.found.notes.arrivals.get(&site).into_iter().flatten();
        by_phase.filter(|(it, _)| it.meets(self.phases)).map(|(_, state)| state.clone()).collect()
    }

    /// Whether the set-up or the sequence calls a function, however indirectly.
    fn is_in_play(&self, function: FunctionId) -> bool {
        self.plan.in_play.contains(&function)
    }

    fn is_visited(&self, site: SiteId) -> bool {
        self.found.notes.visited[site].meets(self.phases)
    }

    /// Points at the first line of some text.
    fn point(&mut self, span: Span, text: impl Into<String>) {
        let span = first_line(&self.program.sources, span);
        let is_new = self.causes.iter().all(|it| it.span != span);
        if is_new && self.causes.len() < MOST_CAUSES && span.start < span.end {
            self.causes.push(Label { span, text: text.into() });
        }
    }

    fn line_of(&self, span: Span) -> u32 {
        self.program.sources.line(span)
    }
}
