//! Expressions and stores, as terms.

use playsheet_ir::{
    Change, Expr, ExprKind, Fold, Op, Place, Reach, Reduce, Source, Type, Value, VarId, VarRole,
    Visibility,
};

use super::terms::{Kind, Tag, Term};
use super::trace::Tracer;

impl Tracer<'_> {
    pub(super) fn value(&mut self, expr: &Expr) -> Term {
        let term = match &expr.kind {
            ExprKind::Literal(value) => self.terms.constant(value.clone()),
            ExprKind::Read(place) => self.read(place),
            ExprKind::Call(function, args) => {
                let args = self.values(args);
                self.result_of(*function, &args)
            }
            ExprKind::Apply(op, operands) => {
                let operands = self.values(operands);
                self.terms.make(Kind::Apply(*op), operands)
            }
            ExprKind::And(a, b) => {
                let (a, b) = (self.value(a), self.value(b));
                self.terms.and(a, b)
            }
            ExprKind::Or(a, b) => {
                let (a, b) = (self.value(a), self.value(b));
                self.terms.or(a, b)
            }
            ExprKind::If(condition, then, otherwise) => {
                let operands = [condition, then, otherwise].map(|it| self.value(it));
                self.terms.make(Kind::If, operands)
            }
            ExprKind::Let(local, value, rest) => {
                let value = self.value(value);
                self.state.locals.insert(*local, value);
                self.value(rest)
            }
            ExprKind::Fold(fold) => self.fold(fold),
            ExprKind::Where(var, value) => self.holders(*var, value),
            ExprKind::Reach(reach) => self.reach(reach),
        };
        self.typed(term, &expr.ty)
    }

    pub(super) fn values(&mut self, exprs: &[Expr]) -> Vec<Term> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }

    pub(super) fn is_side(&self, ty: &Type) -> bool {
        *ty.required() == Type::Member(self.program.sides)
    }

    /// Marks a side as one, so that a proof can try each in its place.
    fn typed(&mut self, term: Term, ty: &Type) -> Term {
        let optional = matches!(ty, Type::Optional(_));
        if self.is_side(ty) { self.terms.make(Kind::Side { optional }, [term]) } else { term }
    }

    /// The set of a source's values.
    pub(super) fn source(&mut self, source: &Source) -> Term {
        let mut parts = Vec::new();
        source.exprs(&mut |expr| parts.push(self.value(expr)));
        if let Source::Items(_) = source { parts[0] } else { self.terms.mixed(parts) }
    }

    fn fold(&mut self, fold: &Fold) -> Term {
        let mut set = self.source(&fold.source);
        let element = |tracer: &mut Self, set| {
            let tag = tracer.terms.tag(false);
            let element = tracer.terms.make(Kind::One(tag), [set]);
            tracer.state.locals.insert(fold.binder, element);
            element
        };
        if let Some(filter) = &fold.filter {
            let operands = [set, element(self, set), self.value(filter)];
            set = self.terms.make(Kind::Filter, operands);
        }
        element(self, set);
        let (kind, each): (fn(Tag) -> Kind, _) = match &fold.reduce {
            Reduce::Any => return self.terms.mixed([set]),
            Reduce::Collect(each) if each.kind == ExprKind::Read(Place::Local(fold.binder)) => {
                return set;
            }
            Reduce::Collect(each) | Reduce::Sum(each) => (Kind::Mixed, each),
            Reduce::Least(key) | Reduce::Most(key) => (Kind::One, key),
        };
        let (tag, each) = (self.terms.tag(false), self.value(each));
        self.terms.make(kind(tag), [set, each])
    }

    /// The indices at which a variable holds a value.
    fn holders(&mut self, var: VarId, value: &Expr) -> Term {
        let ty = &self.program.vars[var].indices[0];
        let (every, tag) = (self.terms.constant(self.program.every(ty)), self.terms.tag(false));
        let each = self.terms.make(Kind::One(tag), [every]);
        let index = self.typed(each, ty);
        let (held, value) = (self.cell(var, &[index]), self.value(value));
        let holds = self.terms.equal(held, value);
        self.terms.make(Kind::Filter, [every, each, holds])
    }

    fn reach(&mut self, reach: &Reach) -> Term {
        let mut args = self.values(&reach.args);
        args.extend([self.terms.mixed([]), self.terms.mixed([])]);
        let cost = self.result_of(reach.cost, &args);
        let parts = [self.value(&reach.start), self.value(&reach.budget), cost];
        self.terms.mixed(parts)
    }

    fn read(&mut self, place: &Place) -> Term {
        match place {
            Place::Local(local) => self.state.locals[local],
            Place::Cell(var, indices) => {
                let indices = self.values(indices);
                self.cell(*var, &indices)
            }
        }
    }

    fn cell(&mut self, var: VarId, indices: &[Term]) -> Term {
        let whole = self.fixed(var).unwrap_or_else(|| self.state.var(&mut self.terms, var));
        let value = self.terms.select(whole, indices);
        let cell = if self.program.vars[var].visibility == Visibility::All {
            self.terms.make(Kind::Shown, [&[value], indices].concat())
        } else {
            let pile = self.program.piles.iter().any(|pile| pile.cards == var);
            let seers = self.seers(var, indices);
            self.terms.make(Kind::Hidden { var, pile }, [&[value, seers], indices].concat())
        };
        self.typed(cell, &self.program.vars[var].ty)
    }

    /// The cells of a column of sides that never changes.
    fn fixed(&mut self, id: VarId) -> Option<Term> {
        let var = &self.program.vars[id];
        let [index @ Type::Member(_)] = var.indices.as_slice() else { return None };
        if !self.is_followed(id) || !self.summary.is_constant(id) {
            return None;
        }
        let cells = var.initial.iter().cycle().take(self.program.bounds(index)?.count() as usize);
        let cells: Option<Vec<Value>> = cells.map(|it| it.as_literal().cloned()).collect();
        Some(self.terms.constant(Value::List(cells?)))
    }

    pub(super) fn everyone(&mut self) -> Term {
        self.terms.constant(self.program.every(&Type::Member(self.program.sides)))
    }

    fn seers(&mut self, var: VarId, indices: &[Term]) -> Term {
        match self.program.vars[var].visibility {
            Visibility::All => self.everyone(),
            Visibility::Some(seers) => self.result_of(seers, indices),
        }
    }

    /// Whether what is stored in a variable is remembered. Only sides settle who sees what.
    pub(super) fn is_followed(&self, var: VarId) -> bool {
        let var = &self.program.vars[var];
        var.visibility == Visibility::All && self.is_side(var.ty.element().unwrap_or(&var.ty))
    }

    pub(super) fn change(&mut self, change: &Change) {
        let op = if change.subtract { Op::Subtract } else { Op::Add };
        let operands = [self.read(&change.place), self.value(&change.amount)];
        let value = self.terms.make(Kind::Apply(op), operands);
        self.store(&change.place, value);
    }

    pub(super) fn store(&mut self, place: &Place, value: Term) {
        let (var, indices) = match place {
            Place::Local(local) => {
                self.state.locals.insert(*local, value);
                return;
            }
            Place::Cell(var, indices) => (*var, self.values(indices)),
        };
        let after = if self.is_followed(var) {
            let before = self.state.var(&mut self.terms, var);
            self.terms.make(Kind::Store, [vec![before, value], indices.clone()].concat())
        } else {
            self.terms.unknown([])
        };
        self.state.vars.insert(var, after);
        if let VarRole::State | VarRole::Column = self.program.vars[var].role {
            let seers = self.seers(var, &indices);
            indices.into_iter().chain([value]).for_each(|it| self.tell(it, seers));
        }
    }
}
