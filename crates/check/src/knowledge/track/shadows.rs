//! Working out, reading and writing shadows.

use playsheet_ir::{
    Audience, Change, EventRole, Expr, ExprKind, Local, LocalId, Op, Place, Stmt, StmtKind, Type,
    VarId, VarRole,
};

use super::Tracker;
use crate::body::combine;
use crate::checker::made_up;
use crate::knowledge::plan::{Facet, Hidden, Shadow};
use crate::knowledge::reads::{Reads, copied, measured};
use crate::knowledge::source::source_of;
use crate::knowledge::told::{Patience, plain};
use crate::knowledge::viewers::union;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Put {
    /// It is introduced here, or is a variable that is blank.
    New,
    Replace,
    Add,
}

impl Tracker<'_, '_> {
    pub(super) fn shadow(&self, local: LocalId, facet: Facet) -> Shadow {
        Shadow::Local((self.id, local), facet)
    }

    pub(super) fn keeps(&self, shadow: Shadow) -> bool {
        self.plan.is_some_and(|plan| plan.keeps(shadow))
    }

    /// Those who do not know all of some values.
    pub(super) fn value_of<'e>(&self, exprs: impl IntoIterator<Item = &'e Expr>) -> Hidden {
        let mut hidden = Hidden::default();
        for expr in exprs {
            self.shadows_in(expr, &mut hidden.shadows);
            hidden.reads.extend(self.facts.reads_secret(expr).then(|| expr.clone()));
        }
        hidden
    }

    fn shadows_in(&self, expr: &Expr, shadows: &mut Vec<Shadow>) {
        match (measured(expr).and_then(Expr::as_local), expr.as_local()) {
            // Reading one of these is what shows it.
            (_, Some(local)) if self.facts.unread.contains(&(self.id, local)) => {}
            (_, Some(local)) => shadows.push(self.shadow(local, Facet::Value)),
            (Some(set), _) => shadows.push(self.shadow(set, Facet::Size)),
            (None, None) => expr.exprs(&mut |operand| self.shadows_in(operand, shadows)),
        }
    }

    /// What a shadow of a value holds.
    pub(super) fn facet(&self, expr: &Expr, facet: Facet) -> Hidden {
        let source = || source_of(&self.cx.program, expr);
        match facet {
            Facet::Value => self.value_of([expr]),
            Facet::Size if matches!(expr.kind, ExprKind::Apply(Op::Present, _)) => {
                Hidden::default()
            }
            Facet::Size => match source() {
                Some((ref read, true)) if let Some(at) = self.facts.pile_indices(read) => {
                    self.value_of(at)
                }
                Some((read, true)) if let Some(local) = read.as_local() => {
                    Hidden::shadow(self.shadow(local, Facet::Size))
                }
                _ => self.value_of([expr]),
            },
            Facet::Home => {
                source().map_or_else(Hidden::default, |(read, _)| self.home(&read, false))
            }
        }
    }

    /// The same, for a value that is stored or returned only if the branches around were taken.
    pub(super) fn facet_here(&self, expr: &Expr, facet: Facet) -> Hidden {
        match facet {
            Facet::Value | Facet::Size => self.facet(expr, facet).and(self.at.veil.within()),
            Facet::Home => self.facet(expr, facet),
        }
    }

    /// The number of the pile that is read, or that a local's cards lie in.
    pub(super) fn home(&self, read: &Expr, even_if_open: bool) -> Hidden {
        match &read.kind {
            ExprKind::Read(Place::Local(local)) => Hidden::shadow(self.shadow(*local, Facet::Home)),
            ExprKind::Read(Place::Cell(var, at))
                if let Some(pile) = self.cx.program.pile_behind(*var)
                    && (even_if_open || self.cx.secret_behind(pile).is_some())
                    && !self.facts.summary.faults(read) =>
            {
                Hidden::set(self.cx.pile_number(pile, at))
            }
            _ => Hidden::default(),
        }
    }

    /// Introduces the shadows of a local. `rest` is the code in its scope.
    pub(super) fn define(
        &mut self,
        local: LocalId,
        rest: &[Stmt],
        of: impl Fn(&Self, Facet) -> Hidden,
    ) {
        self.at.changing.extend(self.at.reassigned.get(&local));
        let value = match self.facts.unread.contains(&(self.id, local)) {
            true => Hidden::set(self.cx.all_viewers()),
            false => of(self, Facet::Value),
        };
        let (program, facts) = (&self.cx.program, self.facts);
        let is_shown = self.rough.is_some_and(|plan| plan.may_hide(&value))
            && facts.told.shows(program, &facts.summary, rest, local, Patience::None);
        if is_shown {
            self.disclose(value.clone(), None);
        }
        for facet in self.facets_of(&self.locals[local].ty) {
            let hidden = match facet {
                Facet::Value | Facet::Size if is_shown => Hidden::default(),
                Facet::Value => value.clone(),
                Facet::Size | Facet::Home => of(self, facet),
            };
            self.put(self.shadow(local, facet), hidden, Put::New);
        }
    }

    pub(super) fn put(&mut self, shadow: Shadow, hidden: Hidden, how: Put) {
        self.survey.feed(shadow, &hidden);
        if !self.keeps(shadow) {
            return;
        }
        let (ty, value) = (self.type_of(shadow), self.work_out(&hidden));
        let (is_blank, value) = (value.is_none(), value.unwrap_or(self.cx.blank(&ty)));
        let Some(place) = self.place(shadow) else {
            let local = self.locals.push(Local { name: self.name_of(shadow), ty });
            self.at.shadows.insert(shadow, local);
            return self.push(StmtKind::Let(local, value));
        };
        match how {
            Put::New | Put::Add if is_blank => {}
            Put::New | Put::Replace => self.push(StmtKind::Assign(place, value)),
            Put::Add => self.change_set(place, false, value),
        }
    }

    pub(super) fn change_set(&mut self, place: Place, subtract: bool, amount: Expr) {
        self.push(StmtKind::Change(Change { place, subtract, amount, overflow: None }));
    }

    pub(super) fn clear(&mut self, shadow: Shadow) {
        if self.place(shadow).is_some() {
            self.put(shadow, Hidden::default(), Put::Replace);
        }
    }

    /// Where a shadow is kept, if it is kept and has been introduced.
    pub(super) fn place(&mut self, shadow: Shadow) -> Option<Place> {
        let is_local = match shadow {
            _ if !self.keeps(shadow) => return None,
            Shadow::Remembered(due, _) => return self.remembered(due, &self.at.due.clone()?.1),
            Shadow::Local(named @ (function, local), _) => {
                let is_param = self.store.params[&function].iter().any(|it| it.0 == local);
                !is_param && !self.store.held.contains_key(&named)
            }
            Shadow::Branch(..) => true,
            Shadow::Result(..) | Shadow::Call(_) | Shadow::Due(_) => false,
        };
        if is_local {
            return self.at.shadows.get(&shadow).map(|&local| Place::Local(local));
        }
        if !self.store.vars.contains_key(&shadow) {
            let (ty, doc) =
                (self.type_of(shadow), "Follows who knows a value that may be a secret.");
            let about = made_up(self.name_of(shadow), doc, self.at.span);
            self.store
                .vars
                .insert(shadow, self.cx.add_var(about, VarRole::Internal, Vec::new(), ty));
        }
        Some(Place::Cell(self.store.vars[&shadow], Vec::new()))
    }

    fn name_of(&self, shadow: Shadow) -> String {
        let functions = &self.cx.program.functions;
        let (owner, facet) = match shadow {
            Shadow::Local((id, local), facet) => (functions[id].locals[local].name.clone(), facet),
            Shadow::Result(id, facet) => (format!("{} result", functions[id].about.name), facet),
            Shadow::Call(id) => (functions[id].about.name.clone(), Facet::Value),
            Shadow::Branch(..) => ("branch".into(), Facet::Value),
            Shadow::Due(var) | Shadow::Remembered(var, _) => {
                (self.cx.program.vars[var].about.name.clone(), Facet::Value)
            }
        };
        match facet {
            Facet::Value => format!("{owner} hidden from"),
            Facet::Size => format!("{owner} size hidden from"),
            Facet::Home => format!("{owner} pile"),
        }
    }

    fn type_of(&self, shadow: Shadow) -> Type {
        let functions = &self.cx.program.functions;
        let cards = match shadow {
            Shadow::Local((id, local), Facet::Home) => Some(&functions[id].locals[local].ty),
            Shadow::Result(id, Facet::Home) => functions[id].result.as_ref(),
            _ => None,
        };
        let deck = cards.and_then(|ty| self.cx.hidden_deck(ty));
        deck.map_or(self.cx.viewers_type(), |deck| self.cx.home_type(deck))
    }

    /// The expression for some viewers, or for a home, unless it is sure to be blank.
    pub(super) fn work_out(&mut self, hidden: &Hidden) -> Option<Expr> {
        self.plan?;
        let mut parts = Vec::new();
        for &shadow in &hidden.shadows {
            parts.extend(self.place(shadow).map(|place| Expr::read(place, self.type_of(shadow))));
        }
        parts.extend(hidden.sets.iter().map(|set| copied(set, &mut self.locals)));
        let mut reads = Reads { cx: self.cx, facts: self.facts, locals: &mut self.locals };
        parts.extend(hidden.reads.iter().filter_map(|expr| reads.hidden(expr)));
        union(parts)
    }

    /// As [`work_out`](Self::work_out), for the log, which can read nothing that might fault.
    pub(super) fn for_log(&mut self, hidden: &Hidden) -> Option<Expr> {
        self.survey.want(hidden);
        let viewers = self.work_out(hidden)?;
        if !hidden.reads.iter().any(|it| self.facts.summary.faults(it)) {
            return Some(viewers);
        }
        Some(self.keep("hidden from", viewers))
    }

    pub(super) fn keep(&mut self, name: &str, value: Expr) -> Expr {
        let local = self.locals.push(Local { name: name.into(), ty: value.ty.clone() });
        self.push(StmtKind::Let(local, value));
        self.get(local)
    }

    /// Some sides as viewers. A survey makes no functions, and does not look into the answer.
    pub(super) fn viewers(&mut self, sides: &Expr) -> Expr {
        match self.plan {
            Some(_) => self.cx.as_viewers(copied(sides, &mut self.locals)),
            None => self.cx.no_viewers(),
        }
    }

    /// Those who see a cell, or `None` if all do.
    pub(super) fn seers(&mut self, var: VarId, at: &[Expr]) -> Option<Expr> {
        let seers = self.cx.seers_of(self.cx.secret_behind(var)?, at)?;
        Some(self.viewers(&seers))
    }

    /// Has a value known to some viewers, or else to all, if it is a local.
    pub(super) fn tell(&mut self, value: &Expr, viewers: Option<Expr>) {
        let Some(local) = plain(value) else { return };
        self.survey.touched.insert((self.id, local));
        for facet in [Facet::Value, Facet::Size] {
            self.subtract(self.shadow(local, facet), viewers.as_ref());
        }
    }

    pub(super) fn subtract(&mut self, shadow: Shadow, viewers: Option<&Expr>) {
        match (self.place(shadow), viewers) {
            (Some(place), Some(viewers)) => {
                let viewers = copied(viewers, &mut self.locals);
                self.change_set(place, true, viewers);
            }
            (Some(_), None) => self.clear(shadow),
            (None, _) => {}
        }
    }

    /// The same, where it may be a card that stays in a hidden pile, or a secret that undo must mind.
    pub(super) fn show(&mut self, value: &Expr, viewers: Option<Expr>) {
        self.disclose(self.value_of([value]), viewers.clone());
        let is_held = |local| self.rough.is_some_and(|plan| plan.held.contains(&(self.id, local)));
        if plain(value).is_some_and(is_held) {
            self.note_sight(value, viewers.as_ref());
        }
        self.tell(value, viewers);
    }

    /// At a table, logs that some viewers, or else all, may here learn of what was hidden from them.
    pub(super) fn disclose(&mut self, hidden: Hidden, viewers: Option<Expr>) {
        if !self.cx.is_for_table() {
            return;
        }
        let Some(mut learners) = self.for_log(&hidden) else { return };
        if let Some(viewers) = viewers {
            let viewers = copied(&viewers, &mut self.locals);
            learners = self.keep("learners", combine(Op::Intersect, learners, viewers));
        }
        let doc = "Those who may have learnt something of a secret.";
        let (about, fields) = (made_up("disclosed", doc, self.at.span), [learners.ty.clone()]);
        let event =
            self.cx.shared_event(("disclosed", 0), about, EventRole::Disclosure, "", &fields);
        self.push(StmtKind::Emit(event, vec![learners], Audience::All));
    }

    /// The same, for those who are blind to any cell of some secrets.
    pub(super) fn disclose_any(&mut self, secrets: &[VarId]) {
        if self.plan.is_some() && self.cx.is_for_table() {
            let sets = secrets.iter().map(|&var| self.cx.blind_to_any(var)).collect();
            self.disclose(Hidden { sets, ..Hidden::default() }, None);
        }
    }
}
