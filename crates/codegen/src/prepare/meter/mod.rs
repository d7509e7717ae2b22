//! Makes code that could run very long charge its work to the budget.
//!
//! The interpreter counts every instruction, which an engine cannot afford. So this works out from
//! the types how often each piece of code can run, and adds a charge only where that is very often.
//! Most games get none. A charge is about the least that the interpreter counts for the same code,
//! so that an engine does not give up on a game that the interpreter finishes.
//!
//! A charge is a call of the function [`meter`] returns, which is written as `budget.spend`. That
//! function ticks, and so whatever calls it is handed the budget and can fail. A rule is also
//! called where nothing may fail, such as in a menu or from outside the game, so it is left as it
//! is, and the game calls a copy.

mod bounds;
mod charge;
mod expr;
mod menu;

use std::collections::HashMap;

use playsheet_ir::{
    About, Arena, Expr, Function, FunctionId, FunctionRole, Local, MAX_OPERATIONS, Param, Program,
    Span, Stmt, StmtKind, Summary, Type,
};

use self::bounds::{Calls, Work, add_calls};
use self::charge::{Charger, SMALL};

const _: () = assert!(MAX_OPERATIONS == playsheet_runtime::Budget::OPERATIONS);

/// What the functions of a program share while they are charged.
struct Meter {
    /// The function that charges.
    spend: FunctionId,
    summary: Summary,
    runs: Calls,
    /// The whole work of each rule that is [`SMALL`].
    small: HashMap<FunctionId, Work>,
    /// The work of one call that the function leaves to its caller to charge.
    uncharged: HashMap<FunctionId, Work>,
    /// The copy of each rule that charges.
    charging: HashMap<FunctionId, FunctionId>,
}

/// Adds the charges to a game that begins with `play`, and gives the function that they call.
pub(super) fn meter(program: &mut Program, play: FunctionId) -> FunctionId {
    let (summary, order) = (Summary::new(program), program.callees_first([play]));
    let spend = program.functions.push(spend());
    let (runs, small, uncharged, charging) = Default::default();
    let mut meter = Meter { spend, summary, runs, small, uncharged, charging };
    // While nothing is known to run, nothing is charged, and so all of its work is left.
    for &id in &order {
        let work = Charger::charge(program, &meter, id).uncharged;
        meter.uncharged.insert(id, work);
        if work.most <= SMALL && meter.summary.of_function(id).is_pure() {
            meter.small.insert(id, work);
        }
    }
    meter.runs.insert(play, 1);
    // How often a function runs depends on its callers, and what a call costs on its callees.
    for &id in order.iter().rev() {
        let calls = Charger::charge(program, &meter, id).calls;
        add_calls(&mut meter.runs, calls);
    }
    for id in order {
        let charged = Charger::charge(program, &meter, id);
        meter.uncharged.insert(id, charged.uncharged);
        let Some(mut function) = charged.function else { continue };
        if id != play && meter.summary.of_function(id).is_pure() {
            function.about.name.insert_str(0, "metered ");
            function.role = FunctionRole::Internal;
            meter.charging.insert(id, program.functions.push(function));
        } else {
            program.functions[id] = function;
        }
    }
    spend
}

/// `spend(operations, logged)`, where the second count only if there is a log. It has a result, so
/// that a `Let` can put it before an expression.
fn spend() -> Function {
    let mut locals = Arena::default();
    let ty = Type::whole(0, MAX_OPERATIONS as i64 + 1);
    let params = ["operations", "logged"].map(|name| {
        let local = locals.push(Local { name: name.into(), ty: ty.clone() });
        Param { local, default: None, capped: false }
    });
    let body = [StmtKind::Tick, StmtKind::Return(Some(Expr::flag(true)))];
    Function {
        about: About { name: "spend".into(), ..About::default() },
        role: FunctionRole::Internal,
        params: params.into(),
        result: Some(Type::Flag),
        locals,
        body: body.map(|kind| Stmt { kind, span: Span::default() }).into(),
    }
}
