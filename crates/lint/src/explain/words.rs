//! Expressions and values, written as the designer would write them.

use playsheet_interp::show;
use playsheet_ir::{
    DomainRole, Expr, ExprKind, FunctionId, Landmark, LandmarkKind, Op, Place, Program, Source,
    Type, Value, VarId, VarRole,
};
use playsheet_source::list;

use crate::approximate::domain::Values;

/// The most values that are named one by one.
const MOST_NAMED: u64 = 5;

/// Writes the expressions of one function.
pub(super) struct Words<'p> {
    pub program: &'p Program,
    pub function: FunctionId,
}

impl Words<'_> {
    /// Gives nothing for what has no short form.
    pub(super) fn expr(&self, expr: &Expr) -> Option<String> {
        let program = self.program;
        match &expr.kind {
            ExprKind::Literal(value) => Some(show(program, &expr.ty, value)),
            ExprKind::Read(Place::Local(local)) => {
                Some(program.functions[self.function].locals[*local].name.clone())
            }
            ExprKind::Read(Place::Cell(var, indices)) => self.cell(*var, indices),
            ExprKind::Call(function, args) => {
                let (name, args) = (&program.functions[*function].about.name, self.all(args)?);
                // The function of a column is named after its roster and then itself.
                Some(match (name.split_once(' '), &args[..]) {
                    (Some((_, column)), [owner, args @ ..]) => {
                        format!("{owner}.{}", called(column, args))
                    }
                    _ => called(name, &args),
                })
            }
            ExprKind::Apply(op, operands) => self.operation(*op, operands),
            ExprKind::Let(_, _, rest) => self.expr(rest),
            ExprKind::Fold(fold) => {
                let Source::Items(set) = &fold.source else { return None };
                let binder = &program.functions[self.function].locals[fold.binder].name;
                let set = self.expr(set)?;
                match expr.ty.range() {
                    Some(_) => Some(format!("sum({binder} in {set} …)")),
                    None => expr.ty.element().map(|_| format!("those {binder} in {set} …")),
                }
            }
            ExprKind::And(..)
            | ExprKind::Or(..)
            | ExprKind::If(..)
            | ExprKind::Where(..)
            | ExprKind::Reach(_) => None,
        }
    }

    fn all(&self, exprs: &[Expr]) -> Option<Vec<String>> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    fn cell(&self, id: VarId, indices: &[Expr]) -> Option<String> {
        let (var, indices) = (&self.program.vars[id], self.all(indices)?);
        let name = &var.about.name;
        Some(match (var.role, &indices[..]) {
            (VarRole::Internal, _) => return None,
            (VarRole::InPlay, _) => {
                let mut rosters = self.program.domains.values();
                rosters.find(|it| it.role == DomainRole::Pieces { in_play: id })?.about.name.clone()
            }
            (_, []) => name.clone(),
            (role, [owner]) if role == VarRole::Column || self.program.score == Some(id) => {
                format!("{owner}.{name}")
            }
            _ => format!("{name}[{}]", indices.join(", ")),
        })
    }

    fn operation(&self, op: Op, operands: &[Expr]) -> Option<String> {
        let each = self.all(operands)?;
        let joined = |sign: &str| {
            let is_sum = |it: &Expr| matches!(it.kind, ExprKind::Apply(Op::Add | Op::Subtract, _));
            let operand =
                |at: usize| match is_sum(&operands[at]) && (at == 1 || !"+-".contains(sign)) {
                    true => format!("({})", each[at]),
                    false => each[at].clone(),
                };
            format!("{} {sign} {}", operand(0), operand(1))
        };
        Some(match op {
            Op::Add => joined("+"),
            Op::Subtract => joined("-"),
            Op::Multiply => joined("*"),
            Op::Divide(_) => joined("/"),
            Op::Min => called("min", &each),
            Op::Max => called("max", &each),
            Op::Abs => called("abs", &each),
            Op::Count => called("count", &each),
            Op::Distance | Op::Links(_) => called("distance", &each),
            Op::Bearing => called("bearing", &each),
            Op::Adjacent(_) => called("adjacent", &each),
            Op::X => format!("{}.x", each[0]),
            Op::Y => format!("{}.y", each[0]),
            Op::Point => format!("({})", each.join(", ")),
            Op::Collect => format!("[{}]", each.join(", ")),
            Op::Fit(_) | Op::Cast | Op::Present | Op::Unwrap(_) | Op::Field(0) => each[0].clone(),
            Op::Not
            | Op::Compare(_)
            | Op::Remainder
            | Op::Intersect
            | Op::Contains
            | Op::First
            | Op::Item
            | Op::Push
            | Op::Without
            | Op::Build(_)
            | Op::Field(_)
            | Op::Toward
            | Op::StopShort
            | Op::InARow(_) => return None,
        })
    }
}

fn called(name: &str, args: &[String]) -> String {
    if args.is_empty() { name.to_owned() } else { format!("{name}({})", args.join(", ")) }
}

/// A scalar or `none`, if it is just one.
pub(super) fn show_exact(program: &Program, ty: &Type, values: &Values) -> Option<String> {
    match values {
        Values::Optional(true, present) => present.is_never().then(|| "none".into()),
        Values::Optional(false, present) => show_exact(program, ty.required(), present),
        _ => Some(show(program, ty, &Value::Scalar(values.exact()?))),
    }
}

/// What some scalars can be: `is always from 2 to 12`.
pub(super) fn range_of(program: &Program, ty: &Type, values: &Values) -> Option<String> {
    let (none, ints) = match values {
        Values::Optional(none, present) => (*none, present.ints()),
        _ => (false, values.ints()),
    };
    let (hull, name) = (ints.hull(), |raw| show(program, ty, &Value::Scalar(raw)));
    let gaps = if ints.count() < hull.count() { " with gaps" } else { "" };
    let or_none = none.then(|| "none".to_owned());
    let is_run = ty.required().range().is_some()
        && (ints.count() > MOST_NAMED || ints.count() == hull.count() && ints.count() > 2);
    let names: Vec<_> = match ints.count() {
        0 if !values.is_exact() => return None,
        _ if is_run => [format!("from {} to {}{gaps}", name(hull.min), name(hull.max))]
            .into_iter()
            .chain(or_none)
            .collect(),
        0..=MOST_NAMED => ints.iter().map(name).chain(or_none).collect(),
        _ => return None,
    };
    (!names.is_empty()).then(|| format!("is always {}", list(names, "or")))
}

/// What a sentence calls a landmark.
pub(super) fn landmark(landmark: &Landmark) -> String {
    let name = &landmark.name;
    match landmark.kind {
        LandmarkKind::Phase(_) => format!("phase {name}"),
        LandmarkKind::Step => format!("step {name}"),
        LandmarkKind::Card { .. } => format!("the card {name}"),
        LandmarkKind::Effect { .. } => format!("the effect of {name}"),
        LandmarkKind::Choice => format!("the choice {name}"),
        LandmarkKind::Trigger => format!("`when {name}`"),
        LandmarkKind::Ending => format!("the ending `{name}`"),
        LandmarkKind::Row | LandmarkKind::Modifier => format!("the row `{name}`"),
        LandmarkKind::Column => format!("the column `{name}`"),
        LandmarkKind::Table | LandmarkKind::Tie => format!("`{name}`"),
    }
}
