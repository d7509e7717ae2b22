//! The values that an expression can have, where that is fewer than its type allows.
//!
//! A d66 has no 17, so it needs no row for one. `if mud then 4 else 1` never divides by 3, and
//! `[Ogre, Lich]` holds no other card of its deck. The answer may hold too many values but never too
//! few: whatever is not understood, or is too scattered to list, counts as all that its type allows.

use playsheet_ir::{
    Change, Expr, ExprKind, FunctionId, LocalId, Op, Place, Program, Range, Reading, Reduce, Roll,
    Rounding, Source, StmtKind, Type, Value, walk_stmts,
};
use rustc_hash::FxHashMap;

use super::Body;
use crate::patterns::{merged, shared};

/// The most pairs of ranges that one operation may combine.
const MAX_PAIRS: usize = 4096;
/// The most expressions that one question looks into. It also ends a search that goes round a loop.
const FUEL: u32 = 400;

/// What the locals of one function are given.
#[derive(Default)]
pub(crate) struct Definitions {
    /// Every expression that a local is set to, or is taken out of.
    values: FxHashMap<LocalId, Vec<Expr>>,
    /// The throw that a local holds the reading of.
    rolls: FxHashMap<LocalId, Roll>,
}

impl Definitions {
    /// Takes in one statement, without its blocks.
    pub(super) fn note(&mut self, stmt: &StmtKind) {
        match stmt {
            StmtKind::Let(local, value) | StmtKind::Pick(local, value) => {
                self.define(*local, vec![value.clone()]);
            }
            StmtKind::Roll(roll) => {
                self.rolls.insert(roll.into, (**roll).clone());
            }
            StmtKind::For { binder, source, .. } => self.bind(*binder, source),
            StmtKind::Change(Change { place: Place::Local(local), amount, .. })
                if amount.ty.element().is_none() =>
            {
                self.forget(*local);
            }
            StmtKind::Assign(Place::Local(local), value)
            | StmtKind::Change(Change {
                place: Place::Local(local),
                amount: value,
                subtract: false,
                ..
            }) => {
                self.values.entry(*local).and_modify(|values| values.push(value.clone()));
            }
            _ => {}
        }
    }

    pub(super) fn define(&mut self, local: LocalId, values: Vec<Expr>) {
        self.values.insert(local, values);
    }

    /// Notes that a local goes through some values.
    pub(crate) fn bind(&mut self, local: LocalId, source: &Source) {
        if let Source::Items(items) = source {
            self.define(local, vec![items.clone()]);
        }
    }

    /// Leaves a local to its type, as one must be that a later line of a loop may assign.
    pub(crate) fn forget(&mut self, local: LocalId) {
        self.values.remove(&local);
    }
}

impl Body<'_, '_> {
    /// The raw values that a scalar can have, or that a set, a list or an optional can hold.
    pub(crate) fn possible(&self, expr: &Expr) -> Vec<Range> {
        let (program, mut fuel) = (&self.cx.program, FUEL);
        let values = Search::new(program, &self.definitions, &mut fuel).values(expr);
        if values.is_empty() { allowed(program, &expr.ty) } else { values }
    }
}

fn allowed(program: &Program, ty: &Type) -> Vec<Range> {
    let ty = ty.required();
    program.bounds(ty.element().unwrap_or(ty)).into_iter().collect()
}

/// One question, within one function.
struct Search<'s> {
    program: &'s Program,
    definitions: &'s Definitions,
    /// The parameters, and the locals that expressions introduce.
    bound: FxHashMap<LocalId, Vec<Range>>,
    fuel: &'s mut u32,
}

impl<'s> Search<'s> {
    fn new(program: &'s Program, definitions: &'s Definitions, fuel: &'s mut u32) -> Self {
        Search { program, definitions, bound: FxHashMap::default(), fuel }
    }

    fn values(&mut self, expr: &Expr) -> Vec<Range> {
        let allowed = allowed(self.program, &expr.ty);
        self.traced(expr).map(|values| shared(&values, &allowed)).unwrap_or(allowed)
    }

    fn any_of<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> Vec<Range> {
        merged(exprs.into_iter().flat_map(|expr| self.values(expr)))
    }

    fn traced(&mut self, expr: &Expr) -> Option<Vec<Range>> {
        *self.fuel = self.fuel.checked_sub(1)?;
        let definitions = self.definitions;
        match &expr.kind {
            ExprKind::Literal(value) => Some(written_out(value)),
            ExprKind::Read(Place::Local(local)) => (self.bound.get(local).cloned())
                .or_else(|| totals(definitions.rolls.get(local)?))
                .or_else(|| Some(self.any_of(definitions.values.get(local)?))),
            ExprKind::If(_, a, b) => Some(self.any_of([&**a, &**b])),
            ExprKind::Let(local, value, rest) => {
                let values = self.values(value);
                self.bound.insert(*local, values);
                Some(self.values(rest))
            }
            ExprKind::Fold(fold) => {
                let Source::Items(items) = &fold.source else { return None };
                let values = self.values(items);
                self.bound.insert(fold.binder, values.clone());
                match &fold.reduce {
                    Reduce::Least(_) | Reduce::Most(_) => Some(values),
                    Reduce::Collect(each) => Some(self.values(each)),
                    Reduce::Any | Reduce::Sum(_) => None,
                }
            }
            ExprKind::Call(function, args) => self.returned(*function, args),
            ExprKind::Apply(op, operands) => self.applied(*op, operands, &expr.ty),
            _ => None,
        }
    }

    fn applied(&mut self, op: Op, operands: &[Expr], ty: &Type) -> Option<Vec<Range>> {
        let is_set = ty.element().is_some();
        match (op, operands) {
            (
                Op::Cast | Op::Present | Op::Unwrap(_) | Op::First | Op::Item | Op::Intersect,
                [from, ..],
            ) => Some(self.values(from)),
            (Op::Subtract, [from, _]) if is_set => Some(self.values(from)),
            (Op::Add, _) if is_set => Some(self.any_of(operands)),
            (Op::Collect | Op::Min | Op::Max, _) => Some(self.any_of(operands)),
            (Op::Abs, [value]) => {
                let values = self.values(value).into_iter();
                Some(merged(values.flat_map(|it| [it, Range::new(-it.max, -it.min)])))
            }
            (Op::Fit(_), [value]) => {
                let Range { min, max } = ty.range()?;
                let fit = |it: Range| Range::new(it.min.clamp(min, max), it.max.clamp(min, max));
                Some(merged(self.values(value).into_iter().map(fit)))
            }
            (_, [a, b]) if ty.range().is_some() => arithmetic(op, &self.values(a), &self.values(b)),
            _ => None,
        }
    }

    fn returned(&mut self, function: FunctionId, args: &[Expr]) -> Option<Vec<Range>> {
        let function = &self.program.functions[function];
        let params = function.params.iter().zip(args);
        let bound = params.map(|(param, arg)| (param.local, self.values(arg))).collect();
        let (mut definitions, mut results) = (Definitions::default(), Vec::new());
        walk_stmts(&function.body, &mut |stmt| match &stmt.kind {
            StmtKind::Return(result) => results.extend(result.clone()),
            other => definitions.note(other),
        });
        let mut inside = Search { bound, ..Search::new(self.program, &definitions, self.fuel) };
        // A function whose body is still to be lowered has no result yet.
        (!results.is_empty()).then(|| inside.any_of(&results))
    }
}

fn written_out(value: &Value) -> Vec<Range> {
    match value {
        Value::Scalar(one) => vec![Range::only(*one)],
        Value::Set(members) => merged(members.iter().map(|it| Range::only(*it))),
        Value::List(items) => merged(items.iter().flat_map(written_out)),
        Value::None | Value::Point(..) | Value::Record(..) => Vec::new(),
    }
}

fn arithmetic(op: Op, a: &[Range], b: &[Range]) -> Option<Vec<Range>> {
    match op {
        Op::Add => sums(a, b),
        Op::Subtract => pairs(a, b, |x, y| Range::new(x.min - y.max, x.max - y.min)),
        Op::Multiply => pairs(&singles(a)?, &singles(b)?, |x, y| Range::only(x.min * y.min)),
        Op::Divide(Rounding::Down) if b.first()?.min > 0 => {
            pairs(&singles(a)?, &singles(b)?, |x, y| Range::only(x.min.div_euclid(y.min)))
        }
        _ => None,
    }
}

/// What a throw can add up to.
fn totals(roll: &Roll) -> Option<Vec<Range>> {
    let all = roll.count.as_scalar().filter(|_| roll.reading == Reading::Total)?;
    let kept = roll.keep.as_ref().map_or(Some(all), |keep| keep.count.as_scalar())?.min(all);
    let faces = |explodes: bool| {
        let faces = roll.die.faces.iter().filter(|face| roll.explode.contains(face) == explodes);
        merged(faces.map(|face| Range::only(*face)))
    };
    let (plain, exploding) = (faces(false), faces(true));
    let last_throw = merged(plain.iter().chain(&exploding).copied());
    let one = (0..roll.explosions).try_fold(last_throw, |later, _| {
        Some(merged(sums(&exploding, &later)?.into_iter().chain(plain.iter().copied())))
    })?;
    (0..kept).try_fold(vec![Range::only(0)], |total, _| sums(&total, &one))
}

fn sums(a: &[Range], b: &[Range]) -> Option<Vec<Range>> {
    pairs(a, b, |x, y| Range::new(x.min + y.min, x.max + y.max))
}

fn pairs(a: &[Range], b: &[Range], combine: fn(Range, Range) -> Range) -> Option<Vec<Range>> {
    let all = a.iter().flat_map(|&x| b.iter().map(move |&y| combine(x, y)));
    (a.len() * b.len() <= MAX_PAIRS).then(|| merged(all))
}

/// A range for each value.
fn singles(ranges: &[Range]) -> Option<Vec<Range>> {
    let values = ranges.iter().flat_map(|range| range.min..=range.max).map(Range::only);
    Some(values.take(MAX_PAIRS + 1).collect::<Vec<_>>()).filter(|it| it.len() <= MAX_PAIRS)
}
