//! Secrets stay secret: neither the list of legal actions, nor the skipping of a decision, nor the
//! log may tell a side what it cannot see. Branching on a secret is the rules acting on it, and is
//! the writer's own affair.
//!
//! These passes run on the finished program. [`flows`] follows values into secrets, which hides
//! [`dice`] and some [`offers`]. Then [`trace`] runs the game on [`terms`], noting what each side is
//! told and what [`asks`] need them to know, and [`sight`] judges each need.

mod asks;
mod calls;
mod delays;
mod dice;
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
    FunctionId, FunctionRole, Program, StmtKind, Summary, VarId, Visibility, walk_stmts,
};
use playsheet_source::{Code, Diagnostic, Span};
use rustc_hash::FxHashSet;

use crate::checker::Checker;
use crate::time::Schedules;
use asks::Purpose;
use sight::{Blame, Cause};
use trace::{State, Tracer};

/// The needs that are not met, and why.
fn unmet_needs(
    program: &Program,
    schedules: &Schedules,
    seers: &[FunctionId],
) -> BTreeMap<Purpose, Blame> {
    let summary = Summary::new(program);
    let mut tracer = Tracer::new(program, &summary, schedules);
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
        let mut asks_secretly = false;
        for function in self.program.functions.values() {
            walk_stmts(&function.body, &mut |stmt| {
                asks_secretly |= matches!(&stmt.kind, StmtKind::Ask(ask) if ask.secret);
            });
        }
        if (seers.is_empty() && !asks_secretly) || self.has_errors() {
            return;
        }
        let flows = flows::follow(&self.program, &self.clock.schedules);
        self.hide_stored_choices(&flows);
        dice::hide(&mut self.program, &flows);
        let unmet = unmet_needs(&self.program, &self.clock.schedules, &seers);
        for (&purpose, &blame) in &unmet {
            self.report_leak(purpose, blame);
        }
        self.guard_asks(&unmet.into_keys().collect());
    }

    /// A statement or an offer without its body.
    fn heading(&self, span: Span) -> Span {
        let text = &self.program.sources.file(span.file).text[span.start as usize..];
        let heading = text.split(['{', '#', '\n']).next().unwrap_or(text).trim_end();
        Span { end: span.start + heading.len() as u32, ..span }
    }

    /// The variable that the writer knows a hidden one as.
    fn as_written(&self, var: VarId) -> VarId {
        let pile = self.program.piles.iter().find(|it| [it.top, it.bottom].contains(&Some(var)));
        pile.map_or(var, |pile| pile.cards)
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
                let about = &self.program.vars[self.as_written(var)].about;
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
