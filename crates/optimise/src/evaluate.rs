//! Runs pure code at compile time, knowing the constants and some locals but none of the state.
//!
//! A value is known or it is not, and where a condition is not known both ways are followed. So a
//! run that ends without trouble shows that no state can make the code fault. Whatever is not worth
//! working out here is simply unknown, and each step burns fuel.

use std::collections::BTreeMap;

use playsheet_ir::{
    Comparison, DomainId, DomainRole, Expr, ExprKind, FunctionId, LocalId, LoopId, Map, Op,
    Overflow, Pattern, Place, Program, Source, Stmt, StmtKind, Summary, Value, VarId,
};
use playsheet_runtime::support::Grid;

/// Why a run gave no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trouble {
    /// It might fault, or it was too hard.
    Unsure,
    /// It broke a promise of the IR, so no game comes to it with these values.
    Impossible,
}

/// A value, if it is known.
type Known = Option<Value>;
type Run<T> = Result<T, Trouble>;

/// The locals of one function that are known.
pub(crate) type Frame = BTreeMap<LocalId, Value>;

/// How some statements ended.
enum Flow {
    Next,
    Break(LoopId),
    Return,
}

pub(crate) struct Evaluator<'p> {
    program: &'p Program,
    summary: &'p Summary,
    /// The steps that are left.
    pub(crate) fuel: u32,
}

impl<'p> Evaluator<'p> {
    pub(crate) fn new(program: &'p Program, summary: &'p Summary, fuel: u32) -> Self {
        Evaluator { program, summary, fuel }
    }

    pub(crate) fn call(&mut self, id: FunctionId, args: Vec<Known>) -> Run<Known> {
        let function = &self.program.functions[id];
        let params = function.params.iter().zip(args);
        let mut frame = params.filter_map(|(param, arg)| Some((param.local, arg?))).collect();
        let mut results = Vec::new();
        match self.block(&function.body, &mut frame, &mut results) {
            Ok(_) if results.iter().all(|result| *result == results[0]) => {
                Ok(results.pop().flatten())
            }
            Ok(_) => Ok(None),
            Err(Trouble::Unsure) if !self.summary.of_function(id).faults => Ok(None),
            Err(trouble) => Err(trouble),
        }
    }

    pub(crate) fn expr(&mut self, expr: &Expr, frame: &mut Frame) -> Run<Known> {
        self.fuel = self.fuel.checked_sub(1).ok_or(Trouble::Unsure)?;
        Ok(match &expr.kind {
            ExprKind::Literal(value) => Some(value.clone()),
            ExprKind::Read(Place::Local(local)) => frame.get(local).cloned(),
            ExprKind::Read(Place::Cell(var, indices)) => {
                let indices = self.each(indices, frame)?;
                self.cell(*var, &indices)
            }
            ExprKind::Call(function, args) => {
                let args = self.each(args, frame)?;
                self.call(*function, args)?
            }
            ExprKind::Apply(op, operands) => {
                let operands = self.each(operands, frame)?;
                self.apply(*op, operands, expr)?
            }
            ExprKind::And(a, b) => self.either(a, b, 0, frame)?,
            ExprKind::Or(a, b) => self.either(a, b, 1, frame)?,
            ExprKind::If(condition, then, otherwise) => match self.expr(condition, frame)? {
                Some(Value::Scalar(0)) => self.expr(otherwise, frame)?,
                Some(_) => self.expr(then, frame)?,
                None => {
                    let then = perhaps(self.expr(then, frame))?;
                    perhaps(self.expr(otherwise, frame))?.filter(|it| Some(it) == then.as_ref())
                }
            },
            ExprKind::Let(local, value, body) => {
                let value = self.expr(value, frame)?;
                store(frame, *local, value);
                self.expr(body, frame)?
            }
            ExprKind::Fold(_) | ExprKind::Where(..) | ExprKind::Reach(_) => {
                if self.summary.faults(expr) {
                    return Err(Trouble::Unsure);
                }
                None
            }
        })
    }

    fn each(&mut self, exprs: &[Expr], frame: &mut Frame) -> Run<Vec<Known>> {
        exprs.iter().map(|expr| self.expr(expr, frame)).collect()
    }

    /// `and` or `or`, by the value that decides it.
    fn either(&mut self, a: &Expr, b: &Expr, decisive: i64, frame: &mut Frame) -> Run<Known> {
        let decisive = Value::Scalar(decisive);
        match self.expr(a, frame)? {
            Some(first) if first == decisive => Ok(Some(first)),
            Some(_) => self.expr(b, frame),
            None => Ok(perhaps(self.expr(b, frame))?.filter(|second| *second == decisive)),
        }
    }

    fn cell(&self, id: VarId, indices: &[Known]) -> Known {
        let (program, var) = (self.program, &self.program.vars[id]);
        if !self.summary.is_fixed(id) {
            return None;
        }
        let mut position = 0;
        for (index, ty) in indices.iter().zip(&var.indices) {
            let (Some(Value::Scalar(index)), Some(bounds)) = (index, program.bounds(ty)) else {
                return None;
            };
            let offset = bounds.contains(*index).then(|| index.abs_diff(bounds.min))?;
            position = bounds.count().checked_mul(position)?.checked_add(offset)?;
        }
        let position = if var.initial.len() == 1 { 0 } else { position as usize };
        var.initial.get(position)?.as_literal().cloned()
    }

    fn apply(&self, op: Op, operands: Vec<Known>, whole: &Expr) -> Run<Known> {
        use Value::{Record, Scalar, Set};
        let faults = op.faults();
        let unknown = if faults { Err(Trouble::Unsure) } else { Ok(None) };
        let Some(operands) = operands.into_iter().collect::<Option<Vec<_>>>() else {
            return unknown;
        };
        let scalar = |value: Option<i64>| match (value, self.program.bounds(&whole.ty)) {
            (Some(value), Some(bounds)) if bounds.contains(value) => Ok(Scalar(value)),
            _ if faults => Err(Trouble::Unsure),
            _ => Err(Trouble::Impossible),
        };
        Ok(Some(match (op, &operands[..]) {
            (Op::Not, [Scalar(flag)]) => Scalar(1 - flag),
            (Op::Compare(how), [Scalar(a), Scalar(b)]) => Scalar(how.holds(*a, *b).into()),
            (Op::Compare(how), [a, b]) => Scalar(((a == b) == (how == Comparison::Equal)).into()),
            (Op::Add, [Scalar(a), Scalar(b)]) => scalar(a.checked_add(*b))?,
            (Op::Subtract, [Scalar(a), Scalar(b)]) => scalar(a.checked_sub(*b))?,
            (Op::Multiply, [Scalar(a), Scalar(b)]) => scalar(a.checked_mul(*b))?,
            (Op::Min, [Scalar(a), Scalar(b)]) => Scalar(*a.min(b)),
            (Op::Max, [Scalar(a), Scalar(b)]) => Scalar(*a.max(b)),
            (Op::Abs, [Scalar(a)]) => scalar(a.checked_abs())?,
            (Op::Cast | Op::Fit(Overflow::Fault(_)), [Scalar(a)]) => scalar(Some(*a))?,
            (Op::Unwrap(_), [Value::None]) => scalar(None)?,
            (Op::Present | Op::Unwrap(_), [value]) => value.clone(),
            (Op::Contains, [Set(held), Scalar(value)]) => Scalar(held.contains(value).into()),
            (Op::Field(field), [Record(_, fields)]) => fields[field as usize].clone(),
            (Op::Links(map), &[Scalar(from), Scalar(to)]) => match grid(self.program, map) {
                Some(grid) => Scalar(grid.links(from as usize, to as usize)),
                None => return unknown,
            },
            _ => return unknown,
        }))
    }

    fn block(&mut self, block: &[Stmt], frame: &mut Frame, results: &mut Vec<Known>) -> Run<Flow> {
        for stmt in block {
            match self.stmt(stmt, frame, results)? {
                Flow::Next => {}
                flow @ (Flow::Break(_) | Flow::Return) => return Ok(flow),
            }
        }
        Ok(Flow::Next)
    }

    fn stmt(&mut self, stmt: &Stmt, frame: &mut Frame, results: &mut Vec<Known>) -> Run<Flow> {
        match &stmt.kind {
            StmtKind::Let(local, value) | StmtKind::Assign(Place::Local(local), value) => {
                let value = self.expr(value, frame)?;
                store(frame, *local, value);
            }
            StmtKind::If(condition, then, otherwise) => {
                return match self.expr(condition, frame)? {
                    Some(Value::Scalar(0)) => self.block(otherwise, frame, results),
                    Some(_) => self.block(then, frame, results),
                    None => self.any_of(&[then, otherwise], frame, results),
                };
            }
            StmtKind::Match(subjects, arms) => {
                let subjects = self.each(subjects, frame)?;
                let mut bodies = Vec::new();
                for arm in arms {
                    let fits = || arm.patterns.iter().zip(&subjects).map(|(a, b)| matches(a, b));
                    if fits().all(|fits| fits != Some(false)) {
                        bodies.push(&arm.body[..]);
                    }
                    if fits().all(|fits| fits == Some(true)) {
                        break;
                    }
                }
                return match bodies[..] {
                    [only] => self.block(only, frame, results),
                    _ => self.any_of(&bodies, frame, results),
                };
            }
            StmtKind::For { label, binder, source: Source::Range(first, last, step), body } => {
                let ends = (self.expr(first, frame)?, self.expr(last, frame)?);
                let (Some(Value::Scalar(first)), Some(Value::Scalar(last))) = ends else {
                    return Err(Trouble::Unsure);
                };
                for value in (first..=last).step_by(*step as usize) {
                    self.fuel = self.fuel.checked_sub(1).ok_or(Trouble::Unsure)?;
                    frame.insert(*binder, Value::Scalar(value));
                    match self.block(body, frame, results)? {
                        Flow::Next => {}
                        Flow::Break(left) if left == *label => break,
                        flow @ (Flow::Break(_) | Flow::Return) => return Ok(flow),
                    }
                }
            }
            StmtKind::Break(label) => return Ok(Flow::Break(*label)),
            StmtKind::Return(Some(value)) => {
                results.push(self.expr(value, frame)?);
                return Ok(Flow::Return);
            }
            _ => return Err(Trouble::Unsure),
        }
        Ok(Flow::Next)
    }

    /// Follows every way, and keeps the locals on which those that run on agree.
    fn any_of(
        &mut self,
        ways: &[&[Stmt]],
        frame: &mut Frame,
        results: &mut Vec<Known>,
    ) -> Run<Flow> {
        let mut agreed: Option<Frame> = None;
        for way in ways {
            let mut own = frame.clone();
            match perhaps(self.block(way, &mut own, results))? {
                Flow::Next => {
                    own.retain(|local, value| {
                        agreed.as_ref().is_none_or(|agreed| agreed.get(local) == Some(value))
                    });
                    agreed = Some(own);
                }
                Flow::Break(_) => return Err(Trouble::Unsure),
                Flow::Return => {}
            }
        }
        let Some(agreed) = agreed else { return Ok(Flow::Return) };
        *frame = agreed;
        Ok(Flow::Next)
    }
}

/// For a way that may not be taken: that it is impossible says nothing of the others.
fn perhaps<T>(run: Run<T>) -> Run<T> {
    run.map_err(|_| Trouble::Unsure)
}

fn store(frame: &mut Frame, local: LocalId, value: Known) {
    match value {
        Some(value) => frame.insert(local, value),
        None => frame.remove(&local),
    };
}

/// Whether a pattern matches, if that is known. The fields of a case stay unknown.
fn matches(pattern: &Pattern, subject: &Known) -> Option<bool> {
    Some(match (pattern, subject) {
        (Pattern::Any, _) => true,
        (_, None) => return None,
        (Pattern::None, Some(value)) => *value == Value::None,
        (Pattern::Among(ranges), Some(value)) => {
            matches!(value, Value::Scalar(value) if ranges.iter().any(|it| it.contains(*value)))
        }
        (Pattern::Case(case, _), Some(value)) => {
            matches!(value, Value::Record(it, _) if it == case)
        }
    })
}

fn grid(program: &Program, map: DomainId) -> Option<Grid> {
    match program.domains[map].role {
        DomainRole::Spaces(Map::Squares { columns, rows, diagonals }) => {
            Some(Grid::squares(columns, rows, diagonals))
        }
        DomainRole::Spaces(Map::Hexes { columns, rows }) => Some(Grid::hexes(columns, rows)),
        _ => None,
    }
}

/// The spaces next to one.
pub(crate) fn neighbours(program: &Program, map: DomainId, space: usize) -> Vec<i64> {
    if let DomainRole::Spaces(Map::Areas(neighbours)) = &program.domains[map].role {
        return neighbours[space].iter().map(|&other| other.into()).collect();
    }
    grid(program, map).iter().flat_map(|grid| grid.adjacent(space)).map(|it| it as i64).collect()
}
