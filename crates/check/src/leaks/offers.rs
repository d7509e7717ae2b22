//! Keeping decisions from giving secrets away, by what is logged or by being skipped.

use playsheet_ir::{
    Ask, Block, Change, ChoiceId, Expr, ExprKind, FunctionId, LocalId, Offer, Op, Place, Program,
    Secrecy, Source, Span, Stmt, StmtKind, Value, runs_on, walk_stmts, walk_stmts_mut,
};
use playsheet_syntax::ast::Name;
use rustc_hash::{FxHashMap, FxHashSet};

use super::asks::Purpose;
use super::flows::{AllFlows, is_secret_state};
use crate::body::as_local;
use crate::checker::{Checker, unlabelled};

/// What some code does before its first decision.
#[derive(Clone, Copy)]
pub(super) struct Opening {
    pub stores_secret: bool,
    /// Whether it can end without a decision.
    may_not_ask: bool,
}

pub(super) type Openings = FxHashMap<FunctionId, Opening>;

const NOTHING: Opening = Opening { stores_secret: false, may_not_ask: true };

pub(super) fn opening(program: &Program, openings: &Openings, block: &[Stmt]) -> Opening {
    let mut so_far = NOTHING;
    for stmt in block {
        let next = match &stmt.kind {
            StmtKind::Assign(Place::Cell(var, _), _)
            | StmtKind::Change(Change { place: Place::Cell(var, _), .. }) => {
                Opening { stores_secret: is_secret_state(program, *var), ..NOTHING }
            }
            StmtKind::Call { function, .. } => openings.get(function).copied().unwrap_or(NOTHING),
            StmtKind::Ask(_) => Opening { may_not_ask: false, ..NOTHING },
            kind => {
                let branches = matches!(kind, StmtKind::If(..) | StmtKind::Match(..));
                let mut any = Opening { may_not_ask: !branches, ..NOTHING };
                stmt.blocks(&mut |inner| {
                    let inner = opening(program, openings, inner);
                    any.stores_secret |= inner.stores_secret;
                    any.may_not_ask |= inner.may_not_ask;
                });
                any
            }
        };
        so_far = Opening { stores_secret: so_far.stores_secret || next.stores_secret, ..next };
        if !so_far.may_not_ask {
            break;
        }
    }
    so_far
}

/// Whether an ask has a legal action whatever the state.
pub(super) fn is_never_empty(ask: &Ask) -> bool {
    let has_values = |(_, source): &(LocalId, Source)| match source {
        Source::Items(set) => matches!(set.as_literal(), Some(Value::Set(it)) if !it.is_empty()),
        Source::Range(from, to, _) => {
            from.ty.range().zip(to.ty.range()).is_some_and(|(from, to)| from.max <= to.min)
        }
        Source::Points { .. } => false,
    };
    ask.offers.iter().any(|offer| offer.guard.is_none() && offer.args.iter().all(has_values))
}

/// The locals that start as a whole pile and lose only what is chosen from them, one at a time.
/// Their sizes are as public as the pile's.
fn remainders(program: &Program, body: &Block) -> FxHashSet<LocalId> {
    let (mut remainders, mut chosen_from) = (FxHashSet::default(), FxHashMap::default());
    walk_stmts(body, &mut |stmt| match &stmt.kind {
        StmtKind::Let(local, Expr { kind: ExprKind::Read(place), .. }) => {
            let is_whole = match place {
                Place::Cell(var, _) => program.piles.iter().any(|pile| pile.cards == *var),
                Place::Local(other) => remainders.contains(other),
            };
            remainders.extend(is_whole.then_some(*local));
        }
        StmtKind::Ask(ask) => {
            let args = ask.offers.iter().flat_map(|offer| &offer.args);
            chosen_from.extend(args.map(|(local, source)| (*local, local_set(source))));
        }
        StmtKind::Change(Change { place: Place::Local(local), subtract: true, amount, .. })
            if matches!(&amount.kind, ExprKind::Apply(Op::Collect, one) if one.iter().all(|it| {
                as_local(it).and_then(|it| chosen_from.get(&it)) == Some(&Some(*local))
            })) => {}
        StmtKind::Assign(Place::Local(local), _)
        | StmtKind::Change(Change { place: Place::Local(local), .. }) => {
            remainders.remove(local);
        }
        _ => {}
    });
    remainders
}

fn local_set(source: &Source) -> Option<LocalId> {
    if let Source::Items(set) = source { as_local(set) } else { None }
}

/// Whether a local ends up in a secret, or as a card in a hidden pile.
pub(super) fn is_stored(
    program: &Program,
    flows: &AllFlows,
    id: FunctionId,
    local: LocalId,
) -> bool {
    let ty = &program.functions[id].locals[local].ty;
    let mut sinks = flows[&id].sinks.get(&local).into_iter().flatten();
    sinks.any(|(_, it)| {
        is_secret_state(program, it.var) || program.vars[it.var].ty.element() == Some(ty)
    })
}

impl Checker<'_> {
    /// Makes a choice secret if it sets a secret, and its arguments if they end up in one.
    pub(super) fn hide_stored_choices(&mut self, flows: &AllFlows) -> Openings {
        let mut openings = Openings::default();
        for id in self.program.callees_first(self.program.functions.ids()) {
            let mut body = std::mem::take(&mut self.program.functions[id].body);
            let program = &self.program;
            walk_stmts_mut(&mut body, &mut |stmt| {
                let StmtKind::Ask(ask) = &mut stmt.kind else { return };
                let sets_secret =
                    ask.offers.iter().any(|it| opening(program, &openings, &it.body).stores_secret);
                for offer in &mut ask.offers {
                    if sets_secret {
                        offer.secrecy = Secrecy::Whole;
                    } else if offer.args.iter().any(|arg| is_stored(program, flows, id, arg.0)) {
                        offer.secrecy = offer.secrecy.max(Secrecy::Arguments);
                    }
                }
            });
            // What triggers do is not part of the choice before them.
            if id != self.clock.settle {
                openings.insert(id, opening(program, &openings, &body));
            }
            self.program.functions[id].body = body;
        }
        openings
    }

    /// Hides the arguments that not all could know, and adds `Pass` where a skip would tell. Gives
    /// the places of those.
    pub(super) fn guard_asks(&mut self, unmet: &FxHashSet<Purpose>) -> FxHashSet<Span> {
        let mut passes = FxHashSet::default();
        for id in self.program.functions.ids() {
            let mut body = std::mem::take(&mut self.program.functions[id].body);
            let remainders = remainders(&self.program, &body);
            let is_telling = |offer: &Offer| {
                let is_remainder = matches!(offer.args.as_slice(), [(_, source)]
                    if local_set(source).is_some_and(|it| remainders.contains(&it)));
                unmet.contains(&Purpose::Availability(offer.span))
                    && !(is_remainder && offer.guard.is_none())
            };
            walk_stmts_mut(&mut body, &mut |stmt| {
                let StmtKind::Ask(ask) = &mut stmt.kind else { return };
                for offer in ask.offers.iter_mut().filter(|offer| !offer.args.is_empty()) {
                    if unmet.contains(&Purpose::Arguments(offer.span)) {
                        offer.secrecy = offer.secrecy.max(Secrecy::Arguments);
                    }
                }
                let is_subset = ask.offers.iter().any(|it| self.subsets.contains_key(&it.span));
                if ask.offers.iter().any(is_telling) && !is_never_empty(ask) && !is_subset {
                    passes.insert(self.heading(stmt.span));
                    self.offer_pass(id, ask, self.heading(stmt.span));
                }
            });
            self.program.functions[id].body = body;
        }
        passes
    }

    fn offer_pass(&mut self, function: FunctionId, ask: &mut Ask, span: Span) {
        let name = unlabelled(&Name { text: "Pass".into(), span });
        let is_offered = |choice: &ChoiceId| ask.offers.iter().any(|it| it.choice == *choice);
        if self.choices.get(&name.name.text).is_some_and(is_offered) {
            return;
        }
        let Ok(choice) = self.choice(&name, &[]) else { return };
        let locals = &mut self.program.functions[function].locals;
        let any = ask.offers.iter().map(|offer| offer.is_available(locals)).reduce(Expr::or);
        let body = std::mem::take(&mut ask.otherwise);
        if !runs_on(&body) {
            // Never reached, but the code after the ask may count on not being reached either.
            let kind = StmtKind::Fault(self.fault(span, "there is nothing to choose"));
            ask.otherwise.push(Stmt { kind, span });
        }
        let guard = any.map(Expr::negated);
        let is_secret = ask.offers.iter().any(|it| it.secrecy == Secrecy::Whole);
        let secrecy = if is_secret { Secrecy::Whole } else { Secrecy::Open };
        ask.offers.push(Offer { choice, args: Vec::new(), guard, secrecy, body, span });
    }
}
