//! Which choices and dice are secret, and the proof that neither a list of legal actions nor the
//! skipping of a decision tells a side what it does not know. `knowledge` does the rest in play.
//!
//! These passes run on the finished program. [`flows`] follows values into secrets, which hides
//! [`dice`] and some [`offers`], and [`discretion`] opens those that are played face up. [`trace`]
//! runs the game on [`terms`], noting what each side is told and what [`asks`] need them to know, and
//! [`sight`] judges each need.

mod asks;
mod calls;
mod delays;
mod dice;
mod discretion;
mod flows;
mod forget;
mod history;
mod loops;
mod offers;
mod prove;
mod relevance;
mod sets;
mod sight;
mod simplify;
mod terms;
mod trace;
mod values;

use std::collections::BTreeMap;

use playsheet_ir::{
    FunctionId, FunctionRole, Program, Secrecy, StmtKind, Summary, Visibility, walk_stmts,
};
use playsheet_source::{Code, Diagnostic, Span};
use rustc_hash::FxHashSet;

use crate::checker::Checker;
use crate::knowledge::Signs;
use crate::time::Schedules;
use asks::Purpose;
use discretion::Choices;
use sight::{Blame, Cause};
use trace::{Stage, State, Tracer};

/// The needs that are not met, and why.
fn unmet_needs(
    program: &Program,
    schedules: &Schedules,
    seers: &[FunctionId],
    stage: Stage,
) -> BTreeMap<Purpose, Blame> {
    let summary = Summary::new(program);
    let mut tracer = Tracer::new(program, &summary, schedules, stage);
    let game: Vec<FunctionId> = program.setup.into_iter().chain(program.sequence).collect();
    let asking = program.functions.iter().filter(|(id, function)| {
        function.role != FunctionRole::Script && summary.of_function(*id).asks
    });
    let asking: Vec<FunctionId> = asking.map(|(id, _)| id).collect();
    tracer.outline_all(&program.callees_first([seers, &game, &asking].concat()));

    tracer.state = State::default();
    game.iter().all(|&function| tracer.call(None, function, &[]));
    let mut needs = std::mem::take(&mut tracer.needs);

    // A decision that the game does not reach yet is judged from the outermost action that does.
    let mut played = FxHashSet::default();
    for function in program.callees_first(game) {
        walk_stmts(&program.functions[function].body, &mut |stmt| {
            if let StmtKind::Ask(ask) = &stmt.kind {
                played.extend(ask.offers.iter().map(|offer| offer.span).chain([stmt.span]));
            }
        });
    }
    let called: FxHashSet<FunctionId> =
        asking.iter().flat_map(|&it| program.functions[it].calls()).map(|(it, _)| it).collect();
    let outermost = asking.iter().filter(|it| !called.contains(it));
    let unplayed = outermost.flat_map(|it| &tracer.outlines[it].needs);
    needs.extend(unplayed.filter(|need| !played.contains(&need.purpose.span())).cloned());

    let mut unmet = BTreeMap::new();
    for need in needs {
        if !unmet.contains_key(&need.purpose) {
            unmet.extend(tracer.judge(&need, true).err().map(|blame| (need.purpose, blame)));
        }
    }
    unmet
}

impl Checker<'_> {
    pub(crate) fn keep_secrets(&mut self) {
        let seers = self.program.vars.values().filter_map(|var| match var.visibility {
            Visibility::All => None,
            Visibility::Some(seers) => Some(seers),
        });
        let seers: Vec<FunctionId> = seers.collect();
        if !self.program.has_secrets() || self.has_errors() {
            return;
        }
        let mut secretly = FxHashSet::default();
        for function in self.program.functions.values() {
            walk_stmts(&function.body, &mut |stmt| {
                let StmtKind::Ask(ask) = &stmt.kind else { return };
                secretly.extend(
                    ask.offers.iter().filter(|it| it.secrecy == Secrecy::Whole).map(|it| it.span),
                );
            });
        }
        let flows = flows::follow(&self.program, &self.clock.schedules, &Signs::new(self));
        let openings = self.hide_stored_choices(&flows);
        self.knowledge.secret_picks = dice::hide(&mut self.program, &flows);
        let trace = |cx: &Self, stage| unmet_needs(&cx.program, &cx.clock.schedules, &seers, stage);
        let unmet = trace(self, Stage::Guarding).into_keys().collect();
        let passes = self.guard_asks(&unmet);
        self.judge_discretion(&Choices {
            secretly: &secretly,
            flows: &flows,
            openings: &openings,
            unmet: &unmet,
        });
        for (purpose, blame) in trace(self, Stage::Proving) {
            // Such a `Pass` is legal just when nothing else is, so it has no mistake of its own.
            if !matches!(purpose, Purpose::Legality(span) if passes.contains(&span)) {
                self.report_leak(purpose, blame);
            }
        }
        self.level_empty_subsets();
    }

    /// A statement or an offer without its body.
    fn heading(&self, span: Span) -> Span {
        let text = &self.program.sources.file(span.file).text[span.start as usize..];
        let heading = text.split(['{', '#', '\n']).next().unwrap_or(text).trim_end();
        Span { end: span.start + heading.len() as u32, ..span }
    }

    fn report_leak(&mut self, purpose: Purpose, blame: Blame) {
        let sides = &self.program.domains[self.program.sides].members;
        let side = blame.side.and_then(|side| sides.get(side as usize));
        let side = side.map_or("the chooser", |side| &side.about.name);
        let subject = match purpose {
            Purpose::Chooser(_) => format!("whether {side} is asked"),
            Purpose::Legality(_) => format!("what {side} may choose"),
            Purpose::Availability(_) | Purpose::Arguments(_) => return,
        };
        let (secret, place, label, help) = match blame.cause {
            Cause::Var(var) => {
                let about = &self.program.vars[self.program.pile_behind(var).unwrap_or(var)].about;
                let help = format!(
                    "`reveal` it to {side} first, pick with `random` instead of asking, \
                     or let {side} see `{}` with `seen by`",
                    about.name
                );
                (format!("something in `{}`", about.name), about.span, "it is hidden here", help)
            }
            Cause::Moment(span) => (
                "a secret result".to_owned(),
                self.heading(span),
                "it is settled in secret here",
                format!("`reveal` it to {side} first, or pick with `random` instead of asking"),
            ),
            Cause::Param => return,
        };
        let message = format!("{subject} depends on {secret} that {side} cannot see");
        let diagnostic =
            Diagnostic::error(Code::LeakedSecret, self.heading(purpose.span()), message)
                .label("offering this would give it away")
                .also(place, label)
                .help(help);
        self.report(diagnostic);
    }
}
