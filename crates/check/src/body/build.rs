//! Short ways to emit the statements that lowerings are made of.

use playsheet_ir::{
    Block, Change, Expr, ExprKind, Fold, FunctionId, Id, LocalId, LoopId, Op, Place, Range, Reduce,
    Source, StmtKind, Type, Value, Var, VarId, VarRole,
};

use super::Body;

impl Body<'_, '_> {
    /// Reads one cell of a variable.
    pub(crate) fn cell(&self, var: VarId, indices: impl Into<Vec<Expr>>) -> Expr {
        let Var { about, role, ty, .. } = &self.cx.program.vars[var];
        // Where a piece stands, and whose it is, are read without the column being named.
        if *role == VarRole::Column {
            self.cx.note_use(about.span, self.span);
        }
        Expr::read(Place::Cell(var, indices.into()), ty.clone())
    }

    /// Stores into one cell of a variable.
    pub(crate) fn set(&mut self, var: VarId, indices: impl Into<Vec<Expr>>, value: Expr) {
        self.emit(StmtKind::Assign(Place::Cell(var, indices.into()), value));
    }

    /// Puts an element into the set in a place.
    pub(crate) fn insert(&mut self, place: Place, element: Expr) {
        self.change_set(place, false, single(element));
    }

    /// Takes an element out of the set in a place.
    pub(crate) fn take(&mut self, place: Place, element: Expr) {
        self.change_set(place, true, single(element));
    }

    /// Adds to or takes from the set in a place.
    pub(crate) fn change_set(&mut self, place: Place, subtract: bool, amount: Expr) {
        self.emit(StmtKind::Change(Change { place, subtract, amount, overflow: None }));
    }

    /// Adds one to the number in a place, or takes one away, as far as its bounds allow.
    pub(crate) fn count_in(&mut self, place: Place, subtract: bool) {
        let (amount, overflow) = (Expr::whole(1), Some(playsheet_ir::Overflow::Cap));
        self.emit(StmtKind::Change(Change { place, subtract, amount, overflow }));
    }

    /// Works a value out now, and reads it later.
    pub(crate) fn store(&mut self, name: &str, value: Expr) -> Expr {
        let local = self.local(name, value.ty.clone());
        self.emit(StmtKind::Let(local, value));
        self.get(local)
    }

    /// A local of a type, which will be assigned again.
    pub(crate) fn store_mutable(&mut self, name: &str, ty: Type, value: Expr) -> LocalId {
        let local = self.mutable_local(name, ty);
        self.emit(StmtKind::Let(local, value));
        local
    }

    /// An expression for the value that may be copied freely, whatever happens in between.
    pub(crate) fn share(&mut self, name: &str, value: Expr) -> Expr {
        if self.is_stable(&value) { value } else { self.store(name, value) }
    }

    /// Whether an expression is a constant, or a local that is never assigned again.
    pub(crate) fn is_stable(&self, value: &Expr) -> bool {
        match value.kind {
            ExprKind::Literal(_) => true,
            ExprKind::Read(Place::Local(local)) => !self.is_mutable(local),
            _ => false,
        }
    }

    /// Calls a function for its effects.
    pub(crate) fn run(&mut self, function: FunctionId, args: impl Into<Vec<Expr>>) {
        self.emit(StmtKind::Call { into: None, function, args: args.into() });
    }

    /// Calls a function that has effects, and reads its result.
    pub(crate) fn run_for(
        &mut self,
        name: &str,
        ty: Type,
        function: FunctionId,
        args: Vec<Expr>,
    ) -> Expr {
        let into = self.local(name, ty);
        self.emit(StmtKind::Call { into: Some(into), function, args });
        self.get(into)
    }

    /// Picks one element of a set that is not empty.
    pub(crate) fn pick(&mut self, name: &str, element: Type, from: Expr) -> Expr {
        let local = self.local(name, element);
        self.emit(StmtKind::Pick(local, from));
        self.get(local)
    }

    /// Takes so many elements at random out of a local set that has enough, each for `each`.
    pub(crate) fn pick_several(
        &mut self,
        count: Expr,
        from: LocalId,
        each: impl FnOnce(&mut Self, Expr),
    ) {
        let set = self.get(from);
        self.times(count, |body, _| {
            let one = body.pick("one", set.ty.element().unwrap_or(&set.ty).clone(), set);
            body.take(Place::Local(from), one.clone());
            each(body, one);
        });
    }

    /// Emits an `if`, or just the branch that a constant condition takes.
    pub(crate) fn branch(&mut self, condition: Expr, then: Block, otherwise: Block) {
        match condition.as_scalar() {
            Some(0) => self.append(otherwise),
            Some(_) => self.append(then),
            None => self.emit(StmtKind::If(condition, then, otherwise)),
        }
    }

    /// Emits an `if` without an `else`.
    pub(crate) fn when(&mut self, condition: Expr, then: impl FnOnce(&mut Self)) {
        let then = self.nested(then);
        self.branch(condition, then, Block::new());
    }

    /// Ends the game with a fault at the current statement, if a condition holds.
    pub(crate) fn fault_if(&mut self, condition: Expr, message: impl Into<String>) {
        let fault = self.cx.fault(self.span, message);
        self.when(condition, |body| body.emit(StmtKind::Fault(fault)));
    }

    pub(crate) fn new_loop(&mut self) -> LoopId {
        self.loops += 1;
        LoopId::new(self.loops - 1)
    }

    /// Emits a loop over values of the type `element`.
    pub(crate) fn for_each(
        &mut self,
        name: &str,
        element: Type,
        source: Source,
        each: impl FnOnce(&mut Self, Expr, LoopId),
    ) {
        let (label, binder) = (self.new_loop(), self.local(name, element));
        let body = self.nested(|body| each(body, body.get(binder), label));
        self.emit(StmtKind::For { label, binder, source, body });
    }

    /// Emits a loop that runs a whole number of times.
    pub(crate) fn times(&mut self, count: Expr, each: impl FnOnce(&mut Self, LoopId)) {
        let most = count.ty.range().map_or(1, |range| range.max.max(1));
        let source = Source::Range(Expr::whole(1), count, 1);
        self.for_each("round", Type::whole(1, most), source, |body, _, label| each(body, label));
    }

    /// Emits a loop that runs until something leaves it.
    pub(crate) fn forever(&mut self, each: impl FnOnce(&mut Self, LoopId)) {
        let label = self.new_loop();
        let body = self.nested(|body| each(body, label));
        self.emit(StmtKind::Loop(label, body));
    }

    /// The fullest set of an index type.
    pub(crate) fn every(&self, element: &Type) -> Expr {
        Expr::literal(self.cx.program.every(element), Type::Set(Box::new(element.clone())))
    }

    /// How many a set or a list holds.
    pub(crate) fn count_of(&self, items: Expr) -> Expr {
        let most = self.capacity_of(&items.ty) as i64;
        Expr::apply(Op::Count, [items], Type::Number { range: Range::new(0, most), scale: 1 })
    }

    /// Whether a set or a list holds nothing.
    pub(crate) fn is_empty(&self, items: Expr) -> Expr {
        let nothing = self.cx.blank(&items.ty);
        items.equals(nothing)
    }

    /// The most that a set or a list can hold.
    pub(crate) fn capacity_of(&self, ty: &Type) -> u64 {
        match ty {
            Type::Set(element) => self.cx.program.capacity(element),
            Type::List(_, capacity) => u64::from(*capacity),
            _ => 1,
        }
    }

    /// Reduces the items of a set or list. `each` gives the filter and the reduction.
    pub(crate) fn fold_items(
        &mut self,
        items: Expr,
        ty: Type,
        each: impl FnOnce(&mut Self, Expr) -> (Option<Expr>, Reduce),
    ) -> Expr {
        let binder = self.local("each", items.ty.element().unwrap_or(&items.ty).clone());
        let (filter, reduce) = each(self, self.get(binder));
        let fold = Fold { binder, source: Source::Items(items), filter, reduce };
        Expr { kind: ExprKind::Fold(Box::new(fold)), ty }
    }
}

/// The set of one member.
pub(crate) fn single(element: Expr) -> Expr {
    let ty = Type::Set(Box::new(element.ty.clone()));
    match element.as_scalar() {
        Some(value) => Expr::literal(Value::Set(vec![value]), ty),
        None => Expr::apply(Op::Collect, [element], ty),
    }
}

/// `Add`, `Subtract` or `Intersect` on two sets of one type.
pub(crate) fn combine(op: Op, a: Expr, b: Expr) -> Expr {
    let ty = a.ty.clone();
    Expr::apply(op, [a, b], ty)
}

/// A value as an optional that is present.
pub(crate) fn present(value: Expr) -> Expr {
    let ty = value.ty.clone().or_none();
    match value.kind {
        ExprKind::Literal(value) => Expr::literal(value, ty),
        _ => Expr::apply(Op::Present, [value], ty),
    }
}

/// Whether an optional is `none`.
pub(crate) fn is_none(optional: Expr) -> Expr {
    let none = Expr::literal(Value::None, optional.ty.clone());
    optional.equals(none)
}

/// The value of an optional that is known to be present.
pub(crate) fn unwrap(optional: Expr) -> Expr {
    let ty = optional.ty.required().clone();
    Expr::apply(Op::Unwrap(None), [optional], ty)
}

/// The lowest element of a set, as an optional.
pub(crate) fn first(set: Expr) -> Expr {
    let ty = set.ty.element().unwrap_or(&set.ty).clone().or_none();
    Expr::apply(Op::First, [set], ty)
}

/// The same raw value as one of another scalar type.
pub(crate) fn cast(value: Expr, ty: &Type) -> Expr {
    match value.as_scalar() {
        Some(constant) => Expr::scalar(constant, ty),
        None => Expr::apply(Op::Cast, [value], ty.clone()),
    }
}
