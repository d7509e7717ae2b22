//! How much the other sides hear of a choice, once it is known what the choice does.
//!
//! A card that is played face up is no secret, wherever it came from. The picks of a subset that sets
//! a secret are heard as one secret choice, since even their number would tell.

use playsheet_ir::{
    Ask, Audience, Block, Change, EventRole, FunctionId, LocalId, Offer, Place, Secrecy, Source,
    Span, Stmt, StmtKind, Summary, Type, expand_stmts, walk_stmts, walk_stmts_mut,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::asks::Purpose;
use super::flows::{AllFlows, locals_in};
use super::offers::{Openings, is_stored, opening};
use crate::body::single;
use crate::checker::{Checker, made_up};
use crate::knowledge::{Patience, Told};

/// What is known of the choices so far.
pub(super) struct Choices<'c> {
    /// The offers that are made `secretly`.
    pub secretly: &'c FxHashSet<Span>,
    pub flows: &'c AllFlows,
    pub openings: &'c Openings,
    pub unmet: &'c FxHashSet<Purpose>,
}

struct Judge<'j, 'a> {
    cx: &'j Checker<'a>,
    choices: &'j Choices<'j>,
    summary: &'j Summary,
    told: &'j Told,
    function: FunctionId,
    /// By the local that gathers its picks: each subset, and the body that then runs.
    subsets: FxHashMap<LocalId, (LocalId, Block)>,
}

impl Checker<'_> {
    pub(super) fn judge_discretion(&mut self, choices: &Choices<'_>) {
        let summary = Summary::new(&self.program);
        let told = Told::new(self, &summary);
        for function in self.program.functions.ids().filter(|it| choices.flows.contains_key(it)) {
            if !summary.of_function(function).asks {
                continue;
            }
            let mut body = self.program.functions[function].body.clone();
            let subsets = self.subsets_in(&body);
            let judge =
                Judge { cx: self, choices, summary: &summary, told: &told, function, subsets };
            let mut silent = FxHashSet::default();
            walk_stmts_mut(&mut body, &mut |stmt| {
                let StmtKind::Ask(ask) = &mut stmt.kind else { return };
                match judge.subset_of(ask) {
                    Some(subset) => judge.picks(ask, subset, &mut silent),
                    // The `Pass` that stands for the picks when there are too few.
                    None if silent.contains(&ask.offers[0].span) => {
                        ask.offers[0].secrecy = Secrecy::Silent
                    }
                    None => judge.offers(ask),
                }
            });
            silent.retain(|span| self.subsets[span]);
            self.announce_picks(&mut body, &silent);
            self.program.functions[function].body = body;
        }
    }

    fn subsets_in(&self, body: &Block) -> FxHashMap<LocalId, (LocalId, Block)> {
        let mut picked = FxHashSet::default();
        walk_stmts(body, &mut |stmt| {
            if let StmtKind::Ask(ask) = &stmt.kind {
                picked.extend(self.gathered_by(ask));
            }
        });
        let (mut subsets, mut pending) = (FxHashMap::default(), vec![body]);
        while let Some(block) = pending.pop() {
            for (position, stmt) in block.iter().enumerate() {
                stmt.blocks(&mut |inner| pending.push(inner));
                if let StmtKind::Let(subset, value) = &stmt.kind
                    && let Some(from) = value.as_local().filter(|it| picked.contains(it))
                {
                    subsets.insert(from, (*subset, block[position + 1..].to_vec()));
                }
            }
        }
        subsets
    }

    /// The local that gathers the picks, if an ask is for one member of a subset.
    fn gathered_by(&self, ask: &Ask) -> Option<LocalId> {
        let pick = ask.offers.first().filter(|it| self.subsets.contains_key(&it.span))?;
        match pick.body.first()?.kind {
            StmtKind::Change(Change { place: Place::Local(picked), .. }) => Some(picked),
            _ => None,
        }
    }

    /// Where a side may pick nothing, has the others hear the same when it has nothing to pick.
    pub(super) fn level_empty_subsets(&mut self) {
        for id in self.program.functions.ids() {
            let mut body = std::mem::take(&mut self.program.functions[id].body);
            let (mut passes, mut dones) = (FxHashSet::default(), FxHashSet::default());
            walk_stmts(&body, &mut |stmt| {
                let StmtKind::Ask(ask) = &stmt.kind else { return };
                match &ask.offers[..] {
                    [.., last] if last.secrecy != Secrecy::Open || last.guard.is_some() => {}
                    [pass] if pass.args.is_empty() => passes.extend([pass.span]),
                    [_, done] if self.subsets.contains_key(&done.span) => {
                        dones.insert(done.span);
                    }
                    _ => {}
                }
            });
            walk_stmts_mut(&mut body, &mut |stmt| {
                let StmtKind::Ask(ask) = &mut stmt.kind else { return };
                let is_levelled =
                    |it: &&mut Offer| passes.contains(&it.span) && dones.contains(&it.span);
                let Some(last) = ask.offers.last_mut().filter(is_levelled) else { return };
                let about = made_up("done picking", "A side picked no more.", last.span);
                let side = [Type::Member(self.program.sides)];
                let event =
                    self.shared_event(("done", 0), about, EventRole::Story, "{}: Done.", &side);
                let others = Audience::Others(single(ask.side.clone()));
                let kind = StmtKind::Emit(event, vec![ask.side.clone()], others);
                last.body.insert(0, Stmt { kind, span: last.span });
                last.secrecy = Secrecy::Silent;
            });
            self.program.functions[id].body = body;
        }
    }

    /// Tells the other sides, before picks that they do not hear, that something is chosen.
    fn announce_picks(&mut self, body: &mut Block, silent: &FxHashSet<Span>) {
        let Some(&span) = silent.iter().min() else { return };
        let about = made_up("picked in secret", "A side made several picks in secret.", span);
        let side = [Type::Member(self.program.sides)];
        let event = self.shared_event(
            ("picked", 0),
            about,
            EventRole::Story,
            "{}: a secret choice.",
            &side,
        );
        let chooser = |stmt: &Stmt, is_pick: bool| match &stmt.kind {
            StmtKind::Ask(ask) if silent.contains(&ask.offers[0].span) => {
                (ask.offers[0].args.is_empty() != is_pick).then(|| ask.side.clone())
            }
            _ => None,
        };
        expand_stmts(body, &|stmt| {
            let side = match &stmt.kind {
                StmtKind::Loop(_, rounds) => rounds.iter().find_map(|it| chooser(it, true)),
                _ => chooser(&stmt, false),
            };
            let line = |side: playsheet_ir::Expr| {
                StmtKind::Emit(event, vec![side.clone()], Audience::Others(single(side)))
            };
            side.map(|side| Stmt { kind: line(side), span: stmt.span })
                .into_iter()
                .chain([stmt])
                .collect()
        });
    }
}

impl Judge<'_, '_> {
    fn subset_of(&self, ask: &Ask) -> Option<&(LocalId, Block)> {
        self.subsets.get(&self.cx.gathered_by(ask)?)
    }

    fn shows(&self, body: &[Stmt], local: LocalId, patience: Patience) -> bool {
        self.told.shows(&self.cx.program, self.summary, body, local, patience)
    }

    fn is_face_up(&self, body: &[Stmt], local: LocalId) -> bool {
        let ty = &self.cx.program.functions[self.function].locals[local].ty;
        self.cx.deck_of(ty.element().unwrap_or(ty)).is_some()
            && self.shows(body, local, Patience::Waits)
    }

    fn sets_secret(&self, body: &[Stmt]) -> bool {
        opening(&self.cx.program, self.choices.openings, body).stores_secret
    }

    fn picks(
        &self,
        ask: &mut Ask,
        (subset, body): &(LocalId, Block),
        silent: &mut FxHashSet<Span>,
    ) {
        let span = ask.offers[0].span;
        let is_secret = self.sets_secret(body) && !self.is_face_up(body, *subset);
        if is_secret || self.choices.secretly.contains(&span) {
            ask.offers.iter_mut().for_each(|offer| offer.secrecy = Secrecy::Silent);
            silent.insert(span);
        } else if self.shows(body, *subset, Patience::Resolves) {
            ask.offers[0].secrecy = Secrecy::Open;
        }
    }

    /// Whether an offer shows all its arguments, or plays face up a card or the subset that it picks.
    fn plays_face_up(&self, offer: &Offer) -> bool {
        let picked = offer.body.iter().find_map(|stmt| match stmt.kind {
            StmtKind::Let(local, _) => self.subsets.get(&local),
            _ => None,
        });
        let is_shown = |(local, _): &(LocalId, _)| self.shows(&offer.body, *local, Patience::None);
        offer.args.iter().any(|(local, _)| self.is_face_up(&offer.body, *local))
            || (!offer.args.is_empty() && offer.args.iter().all(is_shown))
            || picked.is_some_and(|(subset, body)| self.is_face_up(body, *subset))
    }

    fn offers(&self, ask: &mut Ask) {
        if ask.offers.iter().any(|offer| self.choices.secretly.contains(&offer.span)) {
            return;
        }
        if ask.offers.iter().any(|offer| offer.secrecy == Secrecy::Whole) {
            let (up, down): (Vec<_>, Vec<_>) =
                ask.offers.iter_mut().partition(|it| self.plays_face_up(it));
            let any_secret =
                |offers: &[&mut Offer]| offers.iter().any(|it| self.sets_secret(&it.body));
            // Of two that look alike, the name would tell which had set a secret.
            if up.len() == 1 || !any_secret(&up) {
                let rest = (!any_secret(&down)).then_some(down).into_iter().flatten();
                up.into_iter().chain(rest).for_each(|offer| offer.secrecy = Secrecy::Arguments);
            }
        }
        for offer in ask.offers.iter_mut().filter(|it| it.secrecy == Secrecy::Arguments) {
            if !offer.args.iter().any(|arg| self.is_hidden(offer, arg)) {
                offer.secrecy = Secrecy::Open;
            }
        }
    }

    fn is_hidden(&self, offer: &Offer, (local, source): &(LocalId, Source)) -> bool {
        let mut may_be_secret = false;
        source.exprs(&mut |expr| {
            let reads = self.summary.of_expr(expr).reads;
            may_be_secret |=
                !locals_in(expr).is_empty() || reads.iter().any(|it| self.cx.is_secret(it));
        });
        let is_secret = (may_be_secret
            && self.choices.unmet.contains(&Purpose::Arguments(offer.span)))
            || is_stored(&self.cx.program, self.choices.flows, self.function, *local)
            || self.sets_secret(&offer.body);
        is_secret && !self.shows(&offer.body, *local, Patience::Resolves)
    }
}
