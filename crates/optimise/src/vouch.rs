//! Proves that the cost of a `reach` cannot fault, by trying it on every step of the map.
//!
//! Most costs seem able to, since `edge(from, to)` needs neighbours. A search that can fault must
//! be run in full, even before an `ask` that only wants to know whether it finds anything.

use std::collections::BTreeMap;

use playsheet_ir::{
    DomainId, ExprKind, FunctionId, FunctionRole, Op, Overflow, Program, Summary, Type, Value,
};

use crate::evaluate::{Evaluator, neighbours};
use crate::terms::{each_expr, edit_each};

/// The steps that all the proofs may take.
const FUEL: u32 = 4_000_000;
/// How many combinations of a cost's first arguments are tried. The rest stay unknown.
const MOST_COMBINATIONS: usize = 64;

pub(crate) fn vouch(program: &mut Program) {
    let (mut proved, mut fuel) = (BTreeMap::new(), FUEL);
    edit_each(program, |program, summary, _, function| {
        each_expr(&mut function.body, &mut |expr| {
            let ExprKind::Reach(reach) = &mut expr.kind else { return };
            reach.cost = *proved.entry(reach.cost).or_insert_with(|| {
                let is_safe = is_candidate(program, summary, reach.cost)
                    && never_faults(program, summary, reach.cost, reach.map, &mut fuel);
                if is_safe { unchecked(program, reach.cost) } else { reach.cost }
            });
        });
    });
}

/// A cost that reads no state is left alone: its callers are public, with the results they have.
fn is_candidate(program: &Program, summary: &Summary, cost: FunctionId) -> bool {
    let (effects, calls) = (summary.of_function(cost), program.functions[cost].calls());
    effects.faults
        && effects.reads.iter().any(|var| !summary.is_constant(var))
        && calls.iter().all(|&(callee, _)| !summary.of_function(callee).faults)
}

fn never_faults(
    program: &Program,
    summary: &Summary,
    cost: FunctionId,
    map: DomainId,
    fuel: &mut u32,
) -> bool {
    let function = &program.functions[cost];
    let mut firsts = vec![Vec::new()];
    for param in &function.params[..function.params.len() - 2] {
        let ty = &function.locals[param.local].ty;
        let values: Vec<_> = match (ty, program.bounds(ty)) {
            (Type::Flag | Type::Member(_), Some(bounds))
                if bounds.count() as usize * firsts.len() <= MOST_COMBINATIONS =>
            {
                (bounds.min..=bounds.max).map(|value| Some(Value::Scalar(value))).collect()
            }
            _ => vec![None],
        };
        let extend = |first: Vec<_>| {
            values.iter().map(move |value| [&first[..], std::slice::from_ref(value)].concat())
        };
        firsts = firsts.into_iter().flat_map(extend).collect();
    }
    let mut evaluator = Evaluator::new(program, summary, *fuel);
    let is_safe = (0..program.domains[map].members.len()).all(|from| {
        neighbours(program, map, from).into_iter().all(|to| {
            let step = [from as i64, to].map(|space| Some(Value::Scalar(space)));
            firsts.iter().all(|first| evaluator.call(cost, [&first[..], &step].concat()).is_ok())
        })
    });
    *fuel = evaluator.fuel;
    is_safe
}

/// A copy without the checks. The rules may still call the original for spaces that are far apart.
fn unchecked(program: &mut Program, cost: FunctionId) -> FunctionId {
    let mut copy = program.functions[cost].clone();
    copy.role = FunctionRole::Internal;
    each_expr(&mut copy.body, &mut |expr| {
        if let ExprKind::Apply(Op::Unwrap(fault), _) = &mut expr.kind {
            *fault = None;
        } else if let ExprKind::Apply(Op::Fit(overflow), _) = &mut expr.kind {
            *overflow = Overflow::Cap;
        }
    });
    program.functions.push(copy)
}
