//! Sets of viewers: the sides and, at a table, one more member that stands for every onlooker.

use playsheet_ir::{Expr, ExprKind, FunctionId, Op, Reduce, StmtKind, Type, Value};

use crate::body::{cast, combine};
use crate::checker::{Checker, made_up};

/// Whose knowledge a program follows.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Viewers {
    /// Nobody's: the program is for odds, the lint or print, and is never shown to a side.
    #[default]
    Nobody,
    Sides,
    /// The sides' and the onlookers'. Such a program also says when a choice can be taken back.
    Table,
}

impl Checker<'_> {
    pub(super) fn side_count(&self) -> i64 {
        self.program.domains[self.program.sides].members.len() as i64
    }

    pub(crate) fn is_for_table(&self) -> bool {
        self.knowledge.viewers == Viewers::Table
    }

    pub(super) fn viewers_type(&self) -> Type {
        match self.is_for_table() {
            true => Type::Set(Box::new(Type::whole(0, self.side_count()))),
            false => Type::set_of(self.program.sides),
        }
    }

    pub(super) fn all_viewers(&self) -> Expr {
        let count = self.side_count() + i64::from(self.is_for_table());
        Expr::literal(Value::Set((0..count).collect()), self.viewers_type())
    }

    pub(super) fn no_viewers(&self) -> Expr {
        self.blank(&self.viewers_type())
    }

    /// The viewers outside a set.
    pub(super) fn all_but(&self, viewers: Expr) -> Expr {
        match viewers.kind {
            ExprKind::Literal(Value::Set(it)) if it.is_empty() => self.all_viewers(),
            ExprKind::Apply(Op::Subtract, mut parts) if parts[0] == self.all_viewers() => {
                parts.remove(1)
            }
            kind => combine(Op::Subtract, self.all_viewers(), Expr { kind, ty: viewers.ty }),
        }
    }

    fn viewer(&self, side: Expr) -> Expr {
        match self.is_for_table() {
            true => cast(side, &Type::whole(0, self.side_count())),
            false => side,
        }
    }

    /// The set of one side.
    pub(super) fn only_viewer(&self, side: Expr) -> Expr {
        Expr::apply(Op::Collect, [self.viewer(side)], self.viewers_type())
    }

    pub(super) fn includes(&self, viewers: Expr, side: &Expr) -> Expr {
        viewers.contains(self.viewer(side.clone()))
    }

    /// A set of sides as a set of viewers, which has no onlooker.
    pub(super) fn as_viewers(&mut self, sides: Expr) -> Expr {
        let ty = self.viewers_type();
        if sides.ty == ty {
            return sides;
        }
        let about = made_up("as viewers", "Some sides, as viewers.", self.program.about.span);
        let function = self.helper(("as viewers", 0), about, |body| {
            let given = body.param("sides", sides.ty.clone());
            let viewers = body.fold_items(given, ty.clone(), |body, side| {
                (None, Reduce::Collect(body.cx.viewer(side)))
            });
            body.emit(StmtKind::Return(Some(viewers)));
            Some(ty)
        });
        self.viewers_from(function, vec![sides])
    }

    /// Calls a function that gives viewers.
    pub(super) fn viewers_from(&self, function: FunctionId, args: Vec<Expr>) -> Expr {
        Expr { kind: ExprKind::Call(function, args), ty: self.viewers_type() }
    }
}

/// Some sets together, each taken once, or `None` if there are none.
pub(super) fn union(sets: impl IntoIterator<Item = Expr>) -> Option<Expr> {
    let mut distinct = Vec::new();
    for set in sets {
        if !distinct.contains(&set) {
            distinct.push(set);
        }
    }
    distinct.into_iter().reduce(|a, b| combine(Op::Add, a, b))
}
