//! What some code does that everyone can see.
//!
//! When a secret picks one of several branches, what is logged in a branch would tell which it was.
//! That is harmless only where the branches leave different signs, since then everyone can tell.

use std::collections::BTreeSet;

use playsheet_ir::{
    Ask, Audience, EventId, EventRole, Expr, ExprKind, FunctionId, Id, Offer, Op, Place, Program,
    Secrecy, Stmt, StmtKind, Value, VarId, VarRole, Visibility, any_stmt,
};
use rustc_hash::FxHashMap;

use crate::checker::Checker;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Act {
    Set(VarId),
    Gain(VarId),
    Lose(VarId),
    Log(EventId),
    Ask,
    End,
}

/// Something that is seen to happen, with those of its details that are constants.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Sign(Act, Vec<Option<Value>>);

impl Sign {
    fn of<'e>(act: Act, details: impl IntoIterator<Item = &'e Expr>) -> Self {
        Sign(act, details.into_iter().map(|it| it.as_literal().cloned()).collect())
    }

    fn offered(ask: &Ask, offer: &Offer) -> Self {
        let name = Value::Scalar(offer.choice.index() as i64);
        let name = (offer.secrecy <= Secrecy::Arguments).then_some(name);
        Sign(Act::Ask, vec![ask.side.as_literal().cloned(), name])
    }

    fn may_be(&self, other: &Sign) -> bool {
        let alike = |(a, b): (&Option<Value>, &Option<Value>)| a.is_none() || b.is_none() || a == b;
        self.0 == other.0 && self.1.iter().zip(&other.1).all(alike)
    }
}

/// The signs that some code is sure to leave, and all that it can.
#[derive(Clone, Default)]
pub(crate) struct Trail {
    sure: BTreeSet<Sign>,
    possible: BTreeSet<Sign>,
}

impl Trail {
    pub(crate) fn is_sure_to_show(&self) -> bool {
        !self.sure.is_empty()
    }

    fn can_show(&self) -> bool {
        !self.possible.is_empty()
    }

    /// Whether it is sure to leave a sign that none of some others can.
    pub(crate) fn stands_out<'t>(&self, others: impl Iterator<Item = &'t Trail> + Clone) -> bool {
        let can_leave = |other: &Trail, sign: &Sign| {
            let alike = other.possible.range(Sign(sign.0, Vec::new())..);
            alike.take_while(|it| it.0 == sign.0).any(|it| it.may_be(sign))
        };
        self.sure.iter().any(|sign| !others.clone().any(|other| can_leave(other, sign)))
    }

    /// Whether anyone can tell this code from that by what it does.
    pub(crate) fn differs_from(&self, other: &Trail) -> bool {
        self.stands_out([other].into_iter()) || other.stands_out([self].into_iter())
    }

    pub(super) fn then(mut self, next: &Trail) -> Trail {
        self.sure.extend(next.sure.iter().cloned());
        self.possible.extend(next.possible.iter().cloned());
        self
    }

    fn or(mut self, other: Trail) -> Trail {
        self.sure.retain(|sign| other.sure.contains(sign));
        self.possible.extend(other.possible);
        self
    }

    fn of(sign: Sign) -> Trail {
        Trail { sure: [sign.clone()].into(), possible: [sign].into() }
    }
}

/// Whether an event only describes what the rules are doing. The others, such as a `reveal` or the
/// move of a card, show their values to those who hear them.
pub(crate) fn is_sentence(program: &Program, event: EventId) -> bool {
    let event = &program.events[event];
    event.about.label.is_some() || matches!(event.role, EventRole::Wasted | EventRole::Chart)
}

/// Whether a statement is the test by which an action is skipped when its piece is out of play.
pub(super) fn is_waste_check(program: &Program, stmt: &Stmt) -> bool {
    let StmtKind::If(_, then, _) = &stmt.kind else { return false };
    matches!(then.first(), Some(Stmt { kind: StmtKind::Emit(event, ..), .. })
        if program.events[*event].role == EventRole::Wasted)
}

/// Whether a statement can leave the block that it stands in, other than by ending the game.
pub(super) fn escapes(stmt: &Stmt) -> bool {
    let mut inner = Vec::new();
    any_stmt(std::slice::from_ref(stmt), |it| {
        inner.extend(it.label());
        matches!(it.kind, StmtKind::Return(_))
            || matches!(it.kind, StmtKind::Break(label) if !inner.contains(&label))
    })
}

/// The [`Trail`] of every function.
pub(crate) struct Signs(FxHashMap<FunctionId, Trail>);

impl Signs {
    pub(crate) fn new(cx: &Checker<'_>) -> Self {
        let mut signs = Signs(FxHashMap::default());
        let movers = cx.movers();
        for id in cx.program.callees_first(cx.program.functions.ids()) {
            let mut trail = signs.of_block(&cx.program, &cx.program.functions[id].body);
            // It does nothing only if the card or the piece is where it should be already.
            if let Some(&var) = movers.get(&id) {
                let of_var = |sign: &&Sign| [Act::Gain(var), Act::Lose(var)].contains(&sign.0);
                trail.sure.extend(trail.possible.iter().find(of_var).cloned());
            }
            signs.0.insert(id, trail);
        }
        signs
    }

    pub(crate) fn of_block(&self, program: &Program, block: &[Stmt]) -> Trail {
        let (mut trail, mut is_reached) = (Trail::default(), true);
        for stmt in block {
            let mut next = self.of_stmt(program, stmt);
            next.sure.retain(|_| is_reached);
            trail = trail.then(&next);
            is_reached = is_reached && (is_waste_check(program, stmt) || !escapes(stmt));
        }
        trail
    }

    /// Whether a statement can leave a sign, apart from what is in its blocks.
    pub(crate) fn shows_itself(&self, program: &Program, stmt: &Stmt) -> bool {
        match &stmt.kind {
            StmtKind::Ask(_) | StmtKind::Emit(_, _, Audience::Only(_)) => true,
            StmtKind::Call { function, .. } => self.0[function].can_show(),
            StmtKind::If(..) | StmtKind::Match(..) | StmtKind::For { .. } | StmtKind::Loop(..) => {
                false
            }
            _ => self.of_stmt(program, stmt).can_show(),
        }
    }

    /// That of choosing an offer, and what follows.
    pub(super) fn of_offer(&self, program: &Program, ask: &Ask, offer: &Offer) -> Trail {
        Trail::of(Sign::offered(ask, offer)).then(&self.of_block(program, &offer.body))
    }

    fn of_stmt(&self, program: &Program, stmt: &Stmt) -> Trail {
        let mut arms = Vec::new();
        match &stmt.kind {
            StmtKind::Assign(place, value) => return stored(program, Act::Set, place, value),
            StmtKind::Change(change) => {
                let act = if change.subtract { Act::Lose } else { Act::Gain };
                return stored(program, act, &change.place, &change.amount);
            }
            StmtKind::Emit(event, args, Audience::All)
                if !is_sentence(program, *event)
                    && program.events[*event].role != EventRole::Card =>
            {
                return Trail::of(Sign::of(Act::Log(*event), args));
            }
            StmtKind::End(winners) => return Trail::of(Sign::of(Act::End, [winners])),
            StmtKind::Call { function, .. } => {
                return self.0.get(function).cloned().unwrap_or_default();
            }
            StmtKind::Ask(ask) => {
                let offers = ask.offers.iter().map(|offer| self.of_offer(program, ask, offer));
                let mut trail = offers.reduce(Trail::or).unwrap_or_default();
                trail.possible.extend(self.of_block(program, &ask.otherwise).possible);
                trail.sure.extend(ask.offers.iter().map(|offer| Sign::offered(ask, offer)));
                return trail;
            }
            StmtKind::For { .. } => arms.push(Trail::default()),
            _ => {}
        }
        stmt.blocks(&mut |block| arms.push(self.of_block(program, block)));
        arms.into_iter().reduce(Trail::or).unwrap_or_default()
    }
}

fn stored(program: &Program, act: fn(VarId) -> Act, place: &Place, value: &Expr) -> Trail {
    let Place::Cell(id, indices) = place else { return Trail::default() };
    let var = &program.vars[*id];
    let is_open = var.visibility == Visibility::All;
    // The size of a hidden pile is seen to change, but not by which card.
    if var.role == VarRole::Internal || !(is_open || var.role == VarRole::Pile) {
        return Trail::default();
    }
    let value = match &value.kind {
        ExprKind::Apply(Op::Fit(_), inner) => &inner[0],
        _ => value,
    };
    Trail::of(Sign::of(act(*id), indices.iter().chain(is_open.then_some(value))))
}

impl Checker<'_> {
    /// The functions that fetch a card from wherever it is, or remove or return a piece, each with
    /// the variable that it goes to or leaves. The card or the piece is their last parameter.
    pub(super) fn movers(&self) -> FxHashMap<FunctionId, VarId> {
        let is_mover =
            |verb: &str| verb.starts_with("fetch") || ["remove", "return"].contains(&verb);
        let movers = self.helpers.iter().filter(|((verb, _), _)| is_mover(verb));
        movers.map(|(&(_, var), &function)| (function, VarId::new(var))).collect()
    }
}
