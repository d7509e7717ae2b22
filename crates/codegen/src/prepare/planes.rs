//! Finds the variables that are best kept as bit planes, and turns searches of them into masks.
//!
//! `those s in Board where mark[s] is none` visits every square. Written as the squares that are
//! in both `Board` and "where `mark` is none", it is two or three operations on words.

use std::collections::BTreeMap;

use playsheet_ir::{
    Comparison, Expr, ExprKind, Fold, Op, Place, Program, Source, Summary, Type, VarId, Visibility,
    walk_stmts_mut,
};

/// With more values than this, reading one cell costs more than searching saves.
const MOST_VALUES: u64 = 8;
/// With fewer cells than this, there is nothing to save.
const FEWEST_CELLS: u64 = 4;

/// Rewrites the searches, and gives the number of planes of each variable that is searched.
pub(super) fn planes(program: &mut Program, summary: &Summary) -> BTreeMap<VarId, u32> {
    let fit: BTreeMap<_, _> =
        program.vars.ids().filter_map(|var| Some((var, bits(program, var)?))).collect();
    let types: BTreeMap<_, _> =
        fit.keys().map(|&var| (var, program.vars[var].ty.clone())).collect();
    let mut searched = BTreeMap::new();
    for function in program.functions.values_mut() {
        walk_stmts_mut(&mut function.body, &mut |stmt| {
            stmt.exprs_mut(&mut |expr| {
                expr.walk_mut(&mut |part| {
                    if let ExprKind::Fold(fold) = &mut part.kind {
                        while let Some(var) = mask_filter(fold, &types, summary) {
                            searched.insert(var, fit[&var]);
                        }
                    } else if let ExprKind::Where(var, _) = part.kind {
                        searched.extend(fit.get_key_value(&var));
                    }
                });
            });
        });
    }
    searched
}

/// How many planes a variable would need, if it can have them. Only its setter may write it, and
/// views must be able to copy it whole.
fn bits(program: &Program, id: VarId) -> Option<u32> {
    let var = &program.vars[id];
    let [key @ Type::Member(_)] = &var.indices[..] else { return None };
    let (Type::Flag | Type::Member(_)) = var.ty.required() else { return None };
    let values =
        program.bounds(var.ty.required())?.count() + u64::from(var.ty != *var.ty.required());
    let is_plain =
        var.announce.is_some() && var.visibility == Visibility::All && var.before_branch.is_none();
    let cells = program.cell_count(id);
    let is_worth_it = (2..=MOST_VALUES).contains(&values) && cells >= FEWEST_CELLS;
    (is_plain && is_worth_it && program.capacity(key) == cells)
        .then(|| values.next_power_of_two().ilog2())
}

/// Moves one test of a cell out of a fold's filter and into its source, and gives the variable.
fn mask_filter(fold: &mut Fold, types: &BTreeMap<VarId, Type>, summary: &Summary) -> Option<VarId> {
    let (Source::Items(set @ Expr { ty: Type::Set(_), .. }), Some(filter)) =
        (&mut fold.source, &fold.filter)
    else {
        return None;
    };
    let mut tests = filter.conjuncts();
    let is_binder = |index: &Expr| index.as_local() == Some(fold.binder);
    let cell = |expr: &Expr| match &expr.kind {
        ExprKind::Read(Place::Cell(var, at)) if types.contains_key(var) && is_binder(&at[0]) => {
            Some(*var)
        }
        _ => None,
    };
    let search = |test: &Expr| {
        let (var, op, value) = match &test.kind {
            ExprKind::Apply(Op::Not, flag) => (cell(&flag[0])?, Op::Subtract, Expr::flag(true)),
            ExprKind::Apply(Op::Compare(Comparison::Equal), sides) => {
                (cell(&sides[0])?, Op::Intersect, sides[1].clone())
            }
            ExprKind::Apply(Op::Compare(Comparison::NotEqual), sides) => {
                (cell(&sides[0])?, Op::Subtract, sides[1].clone())
            }
            _ => (cell(test)?, Op::Intersect, Expr::flag(true)),
        };
        (!value.mentions(fold.binder) && types[&var] == value.ty).then_some((var, op, value))
    };
    // A test that can fault must still be put to all that it was.
    let safe = tests.iter().take_while(|test| !summary.faults(test));
    let (at, (var, op, value)) =
        safe.enumerate().find_map(|(at, test)| Some((at, search(test)?)))?;
    tests.remove(at);
    let rest = tests.into_iter().cloned().reduce(Expr::and);
    let holders = Expr { kind: ExprKind::Where(var, Box::new(value)), ty: set.ty.clone() };
    *set = Expr::apply(op, [set.clone(), holders], set.ty.clone());
    fold.filter = rest;
    Some(var)
}
