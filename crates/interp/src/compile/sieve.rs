//! Filters on a column, done a whole set at a time.
//!
//! Rules spend most of their time asking which pieces are of some side, or near some point. Where
//! the first tests of a filter each compare one column with a value that is the same for every
//! piece, one instruction narrows the set, and only what is left is gone through.

use playsheet_ir::{Comparison, Expr, ExprKind, Fold, LocalId, Op, Place, Source, VarId};

use super::Compiler;
use crate::code::Instr;
use crate::memory::Slot;
use crate::walk::Walk;

impl Compiler<'_> {
    /// Begins the walk of a fold. Gives the tests of its filter that are still to be made.
    pub(super) fn begin_sieved<'f>(&mut self, fold: &'f Fold) -> ((Walk, Slot), Vec<&'f Expr>) {
        let (walk, set) = self.begin(&fold.source);
        let mut tests = fold.filter.as_ref().map_or(Vec::new(), Expr::conjuncts);
        if matches!((&fold.source, &walk), (Source::Items(_), Walk::Set(shape)) if shape.is_plain())
        {
            let sieved = tests.iter().map_while(|test| self.sieve(set, fold.binder, test)).count();
            tests.drain(..sieved);
        }
        ((walk, set), tests)
    }

    /// Compiles a test as a sieve, if it can be one.
    fn sieve(&mut self, set: Slot, binder: LocalId, test: &Expr) -> Option<()> {
        let ExprKind::Apply(Op::Compare(comparison), operands) = &test.kind else { return None };
        let (left, value) = (&operands[0], &operands[1]);
        if !is_fixed(value, binder) || self.layout.width(&left.ty) != 1 {
            return None;
        }
        if let (ExprKind::Apply(Op::Distance, points), Comparison::AtMost) =
            (&left.kind, comparison)
        {
            let (centre, var) = [(0, 1), (1, 0)].into_iter().find_map(|(fixed, other)| {
                let centre = is_fixed(&points[fixed], binder).then_some(&points[fixed]);
                centre.zip(column(&points[other], binder))
            })?;
            let (centre, range) = (self.operand(centre), self.operand(value));
            let column = self.column_base(var);
            self.emit(Instr::SieveWithin { set, column, centre, range });
        } else {
            let column = self.column_base(column(left, binder)?);
            let (comparison, value) = (*comparison, self.operand(value));
            self.emit(Instr::Sieve { set, column, comparison, value });
        }
        Some(())
    }

    /// Where the cell for index 0 is, or would be.
    fn column_base(&mut self, var: VarId) -> Slot {
        self.cell(var, &[(Slot::default(), Some(0))]).base
    }
}

/// The variable that an expression reads at the binder.
fn column(expr: &Expr, binder: LocalId) -> Option<VarId> {
    let ExprKind::Read(Place::Cell(var, indices)) = &expr.kind else { return None };
    matches!(&indices[..], [index] if index.as_local() == Some(binder)).then_some(*var)
}

/// Whether an expression is the same for every value, and safe to evaluate even if there is none.
fn is_fixed(expr: &Expr, binder: LocalId) -> bool {
    let is_worked_out =
        |part: &Expr| !matches!(part.kind, ExprKind::Literal(_) | ExprKind::Read(_));
    !expr.has(is_worked_out) && !expr.mentions(binder)
}
