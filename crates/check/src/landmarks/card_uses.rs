//! Marks where the finished program chooses a card or reads one, which brings it into play.
//!
//! The guard of an offer and the filter of a fold look at cards that they may refuse. Such a
//! *candidate* is marked once it has passed, and not where it is looked at. A rule that is handed
//! one is therefore called in a copy that leaves that parameter unmarked.

use std::collections::BTreeSet;

use playsheet_ir::{
    Arena, Ask, Block, DomainId, Expr, ExprKind, Fold, Function, FunctionId, FunctionRole,
    LandmarkKind, Local, LocalId, Offer, Op, Place, Program, Reduce, Source, Span, Stmt, StmtKind,
    Summary, Type, VarId, VarRole, Visibility, walk_stmts,
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::checker::Checker;

struct Marker<'c, 'a> {
    cx: &'c mut Checker<'a>,
    /// The functions as they were before any was marked.
    plain: Arena<FunctionId, Function>,
    summary: Summary,
    /// The piles that cards are drawn or chosen from.
    supplies: FxHashSet<VarId>,
    use_functions: FxHashMap<Type, FunctionId>,
    /// The copy of a rule that leaves some parameters unmarked.
    copies: FxHashMap<(FunctionId, BTreeSet<LocalId>), FunctionId>,
}

/// The marking of one function.
struct Pass<'m, 'c, 'a> {
    marker: &'m mut Marker<'c, 'a>,
    locals: Arena<LocalId, Local>,
    /// The locals whose reading is not marked: candidates, and cards that have been marked.
    unmarked: BTreeSet<LocalId>,
    /// The locals that are given a new value somewhere.
    assigned: BTreeSet<LocalId>,
    /// What is read whenever the expression at hand is evaluated. It is marked just before that,
    /// so that the expression keeps the shape which the lint reasons about.
    pending: Vec<Expr>,
}

impl Checker<'_> {
    pub(crate) fn mark_card_uses(&mut self) {
        if self.landmarks.is_none() || !self.decks.keys().any(|&deck| self.is_judged(deck)) {
            return;
        }
        let (plain, summary) = (self.program.functions.clone(), Summary::new(&self.program));
        let (supplies, bookkeeping) = (self.supplies(&summary), self.bookkeeping());
        let resolved = resolved_cards(&self.program);
        let (use_functions, copies) = Default::default();
        let mut marker = Marker { cx: self, plain, summary, supplies, use_functions, copies };
        for id in marker.plain.ids().filter(|id| !bookkeeping.contains(id)) {
            if marker.plain[id].role != FunctionRole::Script {
                let unmarked = resolved.get(&id).copied().into_iter().collect();
                marker.cx.program.functions[id] = marker.marked(id, unmarked);
            }
        }
    }

    /// The compiler's own functions, whose looking at cards is no part of the rules.
    fn bookkeeping(&self) -> FxHashSet<FunctionId> {
        let program = &self.program;
        let seers = program.vars.values().filter_map(|var| match var.visibility {
            Visibility::All => None,
            Visibility::Some(function) => Some(function),
        });
        let own = self.helpers.values().copied().chain(self.order_functions());
        own.chain(seers).chain(program.resample).chain(program.validate).collect()
    }

    fn supplies(&self, summary: &Summary) -> FxHashSet<VarId> {
        let own = self.decks.values().flat_map(|deck| [deck.stock, deck.discards]);
        let mut supplies: FxHashSet<_> = own.collect();
        let mut note = |stmt: &Stmt| match &stmt.kind {
            StmtKind::Call { function, .. } if self.is_draw(*function) => {
                supplies.extend(summary.of_function(*function).reads.iter());
            }
            StmtKind::Ask(ask) => {
                for (_, source) in ask.offers.iter().flat_map(|offer| &offer.args) {
                    source.exprs(&mut |set| supplies.extend(summary.of_expr(set).reads.iter()));
                }
            }
            _ => {}
        };
        self.program.functions.values().for_each(|it| walk_stmts(&it.body, &mut note));
        supplies
    }
}

/// The local that holds the card in each function that carries out effects, and in its tables.
fn resolved_cards(program: &Program) -> FxHashMap<FunctionId, LocalId> {
    let mut resolved = FxHashMap::default();
    for (id, function) in program.functions.iter() {
        walk_stmts(&function.body, &mut |stmt| match &stmt.kind {
            StmtKind::Mark(landmarks, card)
                if matches!(program.landmarks[landmarks[0]].kind, LandmarkKind::Effect { .. }) =>
            {
                resolved.extend(card.as_local().map(|card| (id, card)));
            }
            StmtKind::Call { function, args, .. } if let [card] = &args[..] => {
                let callee = &program.functions[*function];
                let is_resolved = card.as_local().is_some_and(|it| resolved.get(&id) == Some(&it));
                if is_resolved && callee.role == FunctionRole::Internal {
                    resolved.insert(*function, callee.params[0].local);
                }
            }
            _ => {}
        });
    }
    resolved
}

impl Marker<'_, '_> {
    fn marked(&mut self, id: FunctionId, unmarked: BTreeSet<LocalId>) -> Function {
        let (mut function, mut assigned) = (self.plain[id].clone(), BTreeSet::new());
        walk_stmts(&function.body, &mut |stmt| {
            if let Some(&Place::Local(local)) = stmt.stored() {
                assigned.insert(local);
            }
        });
        let locals = std::mem::take(&mut function.locals);
        let mut pass = Pass { marker: self, locals, unmarked, assigned, pending: Vec::new() };
        pass.block(&mut function.body);
        Function { locals: pass.locals, ..function }
    }

    fn copy(&mut self, id: FunctionId, unmarked: BTreeSet<LocalId>) -> FunctionId {
        let key = (id, unmarked);
        if let Some(&copy) = self.copies.get(&key) {
            return copy;
        }
        let function = self.marked(id, key.1.clone());
        let copy = self.cx.program.functions.push(function);
        self.copies.insert(key, copy);
        copy
    }

    /// The deck of the cards that a value holds, if they get verdicts.
    fn deck_in(&self, ty: &Type) -> Option<DomainId> {
        let ty = ty.required();
        self.cx.deck_of(ty.element().unwrap_or(ty)).filter(|&deck| self.cx.is_judged(deck))
    }

    fn use_function(&mut self, ty: &Type) -> FunctionId {
        let deck = self.deck_in(ty).expect("only cards are marked");
        *self.use_functions.entry(ty.clone()).or_insert_with(|| self.cx.use_function(deck, ty))
    }

    /// A flag that marks some cards, and always holds.
    fn mark(&mut self, cards: Expr) -> Expr {
        Expr { kind: ExprKind::Call(self.use_function(&cards.ty), vec![cards]), ty: Type::Flag }
    }

    fn mark_stmt(&mut self, cards: Expr, span: Span) -> Stmt {
        let function = self.use_function(&cards.ty);
        Stmt { kind: StmtKind::Call { into: None, function, args: vec![cards] }, span }
    }

    /// The pile that an expression reads whole.
    fn pile(&self, set: &Expr) -> Option<VarId> {
        let ExprKind::Read(Place::Cell(var, _)) = set.kind else { return None };
        self.cx.piles.contains_key(&var).then_some(var)
    }

    /// Whether it is something that the compiler keeps: a note, a pile's order, or the cards aside.
    fn is_internal(&self, expr: &Expr) -> bool {
        let ExprKind::Read(Place::Cell(var, _)) = expr.kind else { return false };
        match self.cx.program.vars[var].role {
            VarRole::Internal => true,
            VarRole::Pile if self.pile(expr).is_none() => true,
            _ => self.cx.decks.values().any(|deck| deck.drawn == var),
        }
    }
}

impl Pass<'_, '_, '_> {
    fn block(&mut self, block: &mut Block) {
        for mut stmt in std::mem::take(block) {
            self.own_exprs(&mut stmt);
            let read = std::mem::take(&mut self.pending);
            block.extend(read.into_iter().map(|cards| self.marker.mark_stmt(cards, stmt.span)));
            stmt.blocks_mut(&mut |inner| self.block(inner));
            if let StmtKind::Ask(ask) = &mut stmt.kind {
                ask.offers.iter_mut().for_each(|offer| self.chosen(offer));
            }
            block.push(stmt);
        }
    }

    fn own_exprs(&mut self, stmt: &mut Stmt) {
        match &mut stmt.kind {
            // An `always` and the compiler's checks only watch the game.
            StmtKind::If(_, then, otherwise)
                if otherwise.is_empty()
                    && matches!(then[..], [Stmt { kind: StmtKind::Fault(_), .. }]) => {}
            // Of the log, only the writer's own sentences read a card out.
            StmtKind::Emit(event, args, _) => {
                if self.marker.cx.program.events[*event].about.label.is_some() {
                    args.iter_mut().filter(|it| is_plain(it)).for_each(|it| self.read(it));
                }
            }
            StmtKind::Let(local, value)
                if self.is_unmarked(value) && !self.assigned.contains(local) =>
            {
                self.unmarked.insert(*local);
            }
            StmtKind::Match(subjects, _) => subjects.iter_mut().for_each(|subject| {
                self.expr(subject, false);
                self.read(subject);
            }),
            StmtKind::Call { function, args, .. } => self.call(function, args),
            StmtKind::Ask(ask) => self.ask(ask),
            _ => stmt.exprs_mut(&mut |expr| self.expr(expr, false)),
        }
    }

    fn ask(&mut self, ask: &mut Ask) {
        self.expr(&mut ask.side, false);
        for offer in &mut ask.offers {
            for (local, source) in &mut offer.args {
                source.exprs_mut(&mut |expr| self.apart(expr));
                self.candidate(*local);
            }
            offer.guard.iter_mut().for_each(|guard| self.apart(guard));
        }
    }

    /// Marks the cards that an offer is chosen with, after the mark of the choice itself.
    fn chosen(&mut self, offer: &mut Offer) {
        let is_mark = |stmt: &Stmt| matches!(stmt.kind, StmtKind::Mark(..));
        let start = offer.body.iter().position(is_mark).map_or(0, |at| at + 1);
        for (local, _) in &offer.args {
            if let Some(card) = self.candidate(*local) {
                offer.body.insert(start, self.marker.mark_stmt(card, offer.span));
            }
        }
    }

    /// Leaves a local unmarked, and gives the card in it if it holds one.
    fn candidate(&mut self, local: LocalId) -> Option<Expr> {
        let ty = self.locals[local].ty.clone();
        self.marker.deck_in(&ty)?;
        self.unmarked.insert(local);
        Some(Expr::read(Place::Local(local), ty))
    }

    fn is_unmarked(&self, expr: &Expr) -> bool {
        bare(expr).as_local().is_some_and(|local| self.unmarked.contains(&local))
    }

    fn call(&mut self, function: &mut FunctionId, args: &mut [Expr]) {
        args.iter_mut().for_each(|arg| self.expr(arg, false));
        if !self.marker.summary.of_function(*function).is_pure() {
            return;
        }
        let params = self.marker.plain[*function].params.iter().zip(&*args);
        let unmarked = params.filter(|(_, arg)| self.is_unmarked(arg)).map(|it| it.0.local);
        let unmarked: BTreeSet<_> = unmarked.collect();
        if !unmarked.is_empty() {
            *function = self.marker.copy(*function, unmarked);
        }
    }

    /// Marks a part that may go unevaluated, or that has locals of its own.
    fn apart(&mut self, expr: &mut Expr) {
        let outer = std::mem::take(&mut self.pending);
        self.expr(expr, false);
        for cards in std::mem::replace(&mut self.pending, outer) {
            let mark = self.marker.mark(cards);
            *expr = self.after(mark, expr.clone());
        }
    }

    /// The value of the second expression, once the first has been evaluated.
    fn after(&mut self, first: Expr, second: Expr) -> Expr {
        let local = self.locals.push(Local { name: "marked".into(), ty: first.ty.clone() });
        Expr { ty: second.ty.clone(), kind: ExprKind::Let(local, first.into(), second.into()) }
    }

    /// `is_threshold` says that a number is compared with one that counts no cards.
    fn expr(&mut self, expr: &mut Expr, is_threshold: bool) {
        match &mut expr.kind {
            ExprKind::Read(Place::Cell(var, indices)) => {
                let is_own = self.marker.cx.program.vars[*var].role != VarRole::Internal;
                indices.iter_mut().for_each(|index| self.expr(index, false));
                indices.iter_mut().filter(|_| is_own).for_each(|index| self.read(index));
            }
            ExprKind::Call(function, args) => self.call(function, args),
            ExprKind::Reach(reach) => {
                self.expr(&mut reach.start, false);
                self.expr(&mut reach.budget, false);
                self.call(&mut reach.cost, &mut reach.args);
            }
            ExprKind::Apply(_, operands)
                if operands.iter().any(|it| self.marker.is_internal(it)) =>
            {
                operands.iter_mut().for_each(|operand| self.expr(operand, false));
            }
            ExprKind::Apply(Op::Compare(_), sides) => self.comparison(sides),
            ExprKind::Apply(Op::Count, set) => {
                self.expr(&mut set[0], false);
                self.count(&mut set[0], is_threshold);
            }
            ExprKind::Apply(Op::Contains, operands) => {
                operands.iter_mut().for_each(|operand| self.expr(operand, false));
                // That a card is not in a pile does not bring it into play.
                if operands[0].as_literal().is_some() || !is_plain(&operands[1]) {
                    self.read(&mut operands[1]);
                } else if self.is_to_mark(&operands[1]) {
                    let found = self.marker.mark(operands[1].clone());
                    *expr = expr.clone().and(found);
                }
            }
            ExprKind::Let(local, value, rest) => {
                self.expr(value, false);
                self.unmarked.extend(self.is_unmarked(value).then_some(*local));
                self.apart(rest);
            }
            ExprKind::And(first, second) | ExprKind::Or(first, second) => {
                self.expr(first, false);
                self.apart(second);
            }
            ExprKind::If(condition, then, otherwise) => {
                self.expr(condition, false);
                self.apart(then);
                self.apart(otherwise);
            }
            ExprKind::Fold(fold) => {
                if let Some(marking) = self.fold(fold) {
                    *expr = self.after(marking, expr.clone());
                }
            }
            ExprKind::Literal(_)
            | ExprKind::Read(Place::Local(_))
            | ExprKind::Apply(..)
            | ExprKind::Where(..) => expr.exprs_mut(&mut |it| self.expr(it, is_threshold)),
        }
    }

    fn comparison(&mut self, sides: &mut [Expr]) {
        let holds_cards = |it: &Expr| self.marker.deck_in(&it.ty).is_some();
        let is_threshold =
            sides.iter().any(|side| side.as_literal().is_some() || !side.has(holds_cards));
        for side in sides.iter_mut().filter(|side| bare(side).as_literal().is_none()) {
            self.expr(side, is_threshold);
            match side.ty.element() {
                Some(_) => self.count(side, is_threshold),
                None => self.read(side),
            }
        }
    }

    /// Notes that the size of a set matters. Asking whether a supply has enough left reads none of
    /// its cards, and nor does counting a draw pile.
    fn count(&mut self, set: &mut Expr, is_threshold: bool) {
        let marker = &self.marker;
        let is_supply = marker.pile(set).is_some_and(|pile| {
            (is_threshold && marker.supplies.contains(&pile))
                || marker.cx.decks.values().any(|deck| deck.stock == pile)
        });
        match &mut set.kind {
            ExprKind::Apply(Op::Add, parts) => {
                parts.iter_mut().for_each(|part| self.count(part, is_threshold));
            }
            ExprKind::Literal(_) => {}
            _ if is_supply => {}
            _ => self.read(set),
        }
    }

    /// Gives what must be evaluated before the fold to mark its cards, if it cannot do so itself.
    fn fold(&mut self, fold: &mut Fold) -> Option<Expr> {
        fold.source.exprs_mut(&mut |expr| self.expr(expr, false));
        let card = self.candidate(fold.binder);
        let may_fault = fold.filter.as_ref().is_some_and(|it| self.marker.summary.faults(it));
        fold.filter.iter_mut().for_each(|filter| self.apart(filter));
        let is_count = matches!(&fold.reduce, Reduce::Sum(Expr { kind: ExprKind::If(_, _, rest), .. })
            if rest.as_scalar() == Some(0));
        match &mut fold.reduce {
            // Cards that are only gathered may be about to be put away.
            Reduce::Collect(each) if each.as_local() == Some(fold.binder) => return None,
            Reduce::Any => {}
            Reduce::Collect(it) | Reduce::Sum(it) | Reduce::Least(it) | Reduce::Most(it) => {
                self.apart(it);
            }
        }
        let card = card?;
        if let Source::Items(set) = &mut fold.source {
            if self.marker.is_internal(set) {
                return None;
            } else if self.marker.pile(set).is_some_and(|it| !self.marker.supplies.contains(&it)) {
                self.read(set);
                return None;
            }
        }
        let mark = self.marker.mark(card);
        let passed = |filter: Option<Expr>, mark| filter.unwrap_or(Expr::flag(true)).and(mark);
        match &mut fold.reduce {
            Reduce::Sum(Expr { kind: ExprKind::If(counts, ..), .. }) if is_count => {
                **counts = passed(Some(*counts.clone()), mark);
            }
            // It stops at the first that passes, so a copy that never stops marks them all.
            Reduce::Any if !may_fault => {
                let filter = Some(passed(fold.filter.clone(), mark.negated()));
                let kind = ExprKind::Fold(Box::new(Fold { filter, ..fold.clone() }));
                let mut marking = Expr { kind, ty: Type::Flag };
                marking.renew_locals(&mut self.locals);
                return Some(marking);
            }
            _ => fold.filter = Some(passed(fold.filter.take(), mark)),
        }
        None
    }

    fn is_to_mark(&self, value: &Expr) -> bool {
        self.marker.deck_in(&value.ty).is_some() && !self.is_unmarked(value)
    }

    /// Marks the cards in a value, if it has any.
    fn read(&mut self, value: &mut Expr) {
        if !self.is_to_mark(value) {
            return;
        }
        if is_plain(bare(value)) {
            if !self.pending.contains(bare(value)) {
                self.pending.push(bare(value).clone());
            }
            return;
        }
        let ty = value.ty.clone();
        let local = self.locals.push(Local { name: "cards".into(), ty: ty.clone() });
        let cards = Expr::read(Place::Local(local), ty.clone());
        let mark = self.marker.mark(cards.clone());
        let marked = self.after(mark, cards);
        *value = Expr { kind: ExprKind::Let(local, value.clone().into(), marked.into()), ty };
    }
}

/// A value without what only makes it optional, or no longer so.
fn bare(expr: &Expr) -> &Expr {
    match &expr.kind {
        ExprKind::Apply(Op::Present | Op::Unwrap(_), operands) => bare(&operands[0]),
        _ => expr,
    }
}

/// Whether it can be evaluated a second time, at no cost and without a fault.
fn is_plain(expr: &Expr) -> bool {
    !expr.has(|part| !matches!(part.kind, ExprKind::Literal(_) | ExprKind::Read(_)))
}
