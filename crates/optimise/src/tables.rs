//! Turns a test of constants into a table of the members that pass it.
//!
//! The test is of one local. Each largest part that varies but does not read that local becomes an
//! index of the table, so `e.side is not r.side` has a set for each side, and not for each `r`.

use playsheet_ir::{
    About, DomainId, DomainRole, Expr, ExprKind, Function, Id, LocalId, Op, Place, Program,
    Summary, Type, Value, Var, VarId, VarRole, Visibility,
};

use crate::evaluate::{Evaluator, Frame, Trouble, neighbours};
use crate::terms::{is_plain_member, is_simple, is_total};

/// A table is written out in a generated crate, so it is held to a few pages.
const MOST_CELLS: u64 = 128;
const MOST_ENTRIES: usize = 1024;
/// The steps that one pass may spend on all of its tables.
const FUEL: u32 = 4_000_000;

/// The tables of one pass.
pub(crate) struct Tables {
    made: Vec<VarId>,
    fuel: u32,
}

impl Tables {
    pub(crate) fn new() -> Self {
        Tables { made: Vec::new(), fuel: FUEL }
    }

    /// The set of the values of a local for which a test in a function holds, as a lookup that is
    /// [total](is_total) and does not read that local.
    pub(crate) fn passing(
        &mut self,
        program: &mut Program,
        summary: &Summary,
        function: &Function,
        test: &Expr,
        local: LocalId,
    ) -> Option<Expr> {
        let element = &function.locals[local].ty;
        let by = looked_up(program, test, local).filter(|_| !summary.faults(test))?;
        let (mut skeleton, mut keys) = (test.clone(), Vec::new());
        Self::cut_keys(program, summary, &mut skeleton, local, &mut keys)?;
        let indices: Vec<_> = keys.iter().map(|key| key.ty.clone()).collect();
        let initial = self.fill(program, summary, &skeleton, local, element, &indices)?;

        let ty = Type::Set(Box::new(element.clone()));
        if let Some(map) = adjacency(program, &indices, &initial) {
            return Some(Expr::apply(Op::Adjacent(map), keys, ty));
        }
        let is_same = |&&id: &&VarId| {
            let var = &program.vars[id];
            (&var.indices, &var.ty, &var.initial) == (&indices, &ty, &initial)
        };
        let var = self.made.iter().find(is_same).copied().unwrap_or_else(|| {
            let var = program.vars.push(Var {
                about: describe(function, &by, local),
                role: VarRole::Internal,
                indices,
                ty: ty.clone(),
                initial,
                visibility: Visibility::All,
                announce: None,
                before_branch: None,
            });
            self.made.push(var);
            var
        });
        Some(Expr::read(Place::Cell(var, keys), ty))
    }

    /// Puts a stand-in for each key. It fails if what is left is not all constants.
    fn cut_keys(
        program: &Program,
        summary: &Summary,
        expr: &mut Expr,
        local: LocalId,
        keys: &mut Vec<Expr>,
    ) -> Option<()> {
        let varies = |part: &Expr| match &part.kind {
            ExprKind::Read(Place::Cell(var, _)) => !summary.is_fixed(*var),
            ExprKind::Call(function, _) => {
                let reads = &summary.of_function(*function).reads;
                reads.iter().any(|var| !summary.is_fixed(var))
            }
            ExprKind::Read(Place::Local(read)) => *read != local,
            ExprKind::Let(..) | ExprKind::Fold(_) | ExprKind::Where(..) | ExprKind::Reach(_) => {
                true
            }
            ExprKind::Literal(_)
            | ExprKind::Apply(..)
            | ExprKind::And(..)
            | ExprKind::Or(..)
            | ExprKind::If(..) => false,
        };
        if !expr.mentions(local) && expr.has(varies) {
            // A flag that is worked out may be slow, and the rules may seldom come to it.
            let is_key =
                matches!(expr.ty, Type::Member(_)) || (expr.ty == Type::Flag && is_simple(expr));
            (is_key && is_total(program, summary, expr)).then_some(())?;
            let position = keys.iter().position(|key| key == expr).unwrap_or_else(|| {
                keys.push(expr.clone());
                keys.len() - 1
            });
            expr.kind = ExprKind::Read(Place::Local(stand_in(position)));
            return Some(());
        }
        let mut cut = (!varies(expr)).then_some(());
        expr.exprs_mut(&mut |part| {
            cut = cut.and_then(|()| Self::cut_keys(program, summary, part, local, keys))
        });
        cut
    }

    fn fill(
        &mut self,
        program: &Program,
        summary: &Summary,
        skeleton: &Expr,
        local: LocalId,
        element: &Type,
        indices: &[Type],
    ) -> Option<Vec<Expr>> {
        let counts: Vec<_> =
            indices.iter().filter_map(|ty| Some(program.bounds(ty)?.count())).collect();
        let cells = counts.iter().fold(1, |cells: u64, &count| cells.saturating_mul(count));
        if !(1..=MOST_CELLS).contains(&cells) || !is_plain_member(program, element) {
            return None;
        }
        let mut evaluator = Evaluator::new(program, summary, self.fuel);
        let (mut frame, mut entries) = (Frame::new(), 0);
        let sets = (0..cells).map(|mut cell| {
            for (position, count) in counts.iter().enumerate().rev() {
                frame.insert(stand_in(position), Value::Scalar((cell % count) as i64));
                cell /= count;
            }
            let mut set = Vec::new();
            for member in 0..program.bounds(element)?.count() as i64 {
                frame.insert(local, Value::Scalar(member));
                match evaluator.expr(skeleton, &mut frame) {
                    Ok(Some(Value::Scalar(0))) | Err(Trouble::Impossible) => {}
                    Ok(Some(_)) => set.push(member),
                    Ok(None) | Err(Trouble::Unsure) => return None,
                }
            }
            entries += set.len();
            let ty = Type::Set(Box::new(element.clone()));
            (entries <= MOST_ENTRIES).then(|| Expr::literal(Value::Set(set), ty))
        });
        let sets = sets.collect();
        self.fuel = evaluator.fuel;
        sets
    }
}

/// A local that no function has.
fn stand_in(position: usize) -> LocalId {
    LocalId::new(u32::MAX as usize - position)
}

/// The name of the last thing that a test looks up about a local. Without one it is quick already.
fn looked_up(program: &Program, test: &Expr, local: LocalId) -> Option<String> {
    let mut last = None;
    test.walk(&mut |part| {
        let name = match &part.kind {
            ExprKind::Read(Place::Cell(var, _)) => &program.vars[*var].about.name,
            ExprKind::Call(called, _) => &program.functions[*called].about.name,
            ExprKind::Apply(Op::Links(_), _) => "distance",
            _ => return,
        };
        last = part.mentions(local).then_some(name).or(last);
    });
    last.map(str::to_owned)
}

fn describe(function: &Function, by: &str, local: LocalId) -> About {
    let (owner, local) = (&function.about, &function.locals[local].name);
    let doc = format!("Each `{local}` that passes the test of `{by}` in `{}`.", owner.name);
    About { name: format!("{} by {by}", owner.name), label: None, doc, span: owner.span }
}

/// The map of which a table gives each space's neighbours, if that is all it does.
fn adjacency(program: &Program, indices: &[Type], sets: &[Expr]) -> Option<DomainId> {
    let &[Type::Member(map)] = indices else { return None };
    let is_around = |(space, set): (usize, &Expr)| {
        *set == Expr::literal(Value::Set(neighbours(program, map, space)), Type::set_of(map))
    };
    let is_map = matches!(program.domains[map].role, DomainRole::Spaces(_));
    (is_map && sets.iter().enumerate().all(is_around)).then_some(map)
}
