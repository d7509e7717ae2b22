//! Dice that are stored in a secret, or that only decide one, are seen only by those who see it.
//!
//! A function that returns what it rolled may be used openly too, so a call whose result is secret
//! goes to a copy of it, which is told the audience. If the cell is not settled until after the
//! throw, no side sees the dice, and its seers learn only what is stored.

use playsheet_ir::{
    Audience, Expr, ExprKind, FunctionId, FunctionRole, Local, LocalId, Op, Param, Place, Program,
    StmtKind, Summary, Type, Value, Visibility, walk_stmts, walk_stmts_mut,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::flows::{AllFlows, Flows, Sink, is_secret_state};
use crate::body::{as_local, combine};
use crate::events::may_fault;

/// Gives the locals that take a pick, which is not logged, and that a secret comes of.
pub(super) fn hide(program: &mut Program, flows: &AllFlows) -> FxHashSet<(FunctionId, LocalId)> {
    let (summary, mut picks) = (Summary::new(program), FxHashSet::default());
    let mut hider = Hider { flows, throwers: FxHashSet::default(), copies: FxHashMap::default() };
    for id in program.callees_first(program.functions.ids()) {
        let own = &flows[&id];
        let mut audiences = FxHashMap::default();
        walk_stmts(&program.functions[id].body, &mut |stmt| {
            let Some(dice) = hider.dice_of(&stmt.kind) else {
                let picks_one = match stmt.kind {
                    StmtKind::Call { function, .. } => summary.of_function(function).chance,
                    _ => matches!(stmt.kind, StmtKind::Pick(..)),
                };
                let is_secret =
                    |it: &LocalId| own.of_chance(*it).any(|it| is_secret_state(program, it.1.var));
                let pick = stmt.introduced().filter(|it| picks_one && is_secret(it));
                return picks.extend(pick.map(|local| (id, local)));
            };
            if own.returned.contains(&dice) {
                hider.throwers.insert(id);
            }
            let sinks = own.of_chance(dice);
            let seers =
                sinks.filter(|(_, sink)| is_secret_state(program, sink.var)).map(|(at, sink)| {
                    let is_settled = |index: &Expr| is_settled(index, own, dice, &summary, id);
                    let known =
                        own.positions[&dice] < *at && sink.indices.iter().flatten().all(is_settled);
                    let nobody = Expr::literal(Value::Set(Vec::new()), Type::set_of(program.sides));
                    known.then(|| seers(program, sink)).flatten().unwrap_or(nobody)
                });
            audiences
                .extend(seers.reduce(|a, b| combine(Op::Intersect, a, b)).map(|it| (dice, it)));
        });
        hider.restrict(program, id, &audiences);
    }
    picks
}

/// Whether an index already has its value when some dice are thrown, and can be read there.
fn is_settled(
    index: &Expr,
    flows: &Flows,
    dice: LocalId,
    summary: &Summary,
    within: FunctionId,
) -> bool {
    let mut settled = !may_fault(index);
    index.walk(&mut |part| {
        settled &= match &part.kind {
            ExprKind::Read(Place::Local(local)) => {
                !flows.reassigned.contains(local)
                    && flows.positions.get(local) < flows.positions.get(&dice)
            }
            ExprKind::Read(Place::Cell(var, _)) | ExprKind::Where(var, _) => {
                !summary.of_function(within).writes.contains(*var)
            }
            ExprKind::Let(..) | ExprKind::Fold(_) => false,
            _ => true,
        };
    });
    settled
}

/// Those who see a cell once it has been stored into, which ends any `reveal` of it.
fn seers(program: &Program, sink: &Sink) -> Option<Expr> {
    let Visibility::Some(function) = program.vars[sink.var].visibility else { return None };
    let function = &program.functions[function];
    let [only] = function.body.as_slice() else { return None };
    let StmtKind::Return(Some(seers)) = &only.kind else { return None };
    let mut seers = match &seers.kind {
        ExprKind::Apply(Op::Add, with_revealed) => with_revealed[0].clone(),
        ExprKind::Read(_) => return None,
        _ => seers.clone(),
    };
    let mut whole = true;
    seers.walk_mut(&mut |part| {
        let Some(local) = as_local(part) else { return };
        let position = function.params.iter().position(|param| param.local == local);
        match position.zip(sink.indices.as_ref()) {
            Some((position, indices)) => part.clone_from(&indices[position]),
            None => whole = false,
        }
    });
    whole.then_some(seers)
}

struct Hider<'f> {
    flows: &'f AllFlows,
    /// The functions whose result comes from dice.
    throwers: FxHashSet<FunctionId>,
    /// The copy of each that takes an audience.
    copies: FxHashMap<FunctionId, FunctionId>,
}

impl Hider<'_> {
    /// The local in which a statement leaves what dice gave.
    fn dice_of(&self, stmt: &StmtKind) -> Option<LocalId> {
        match stmt {
            StmtKind::Roll(roll) => Some(roll.into),
            StmtKind::Call { into, function, .. } if self.throwers.contains(function) => *into,
            _ => None,
        }
    }

    /// Keeps the dice behind some locals of a function from all but these sides.
    fn restrict(
        &mut self,
        program: &mut Program,
        id: FunctionId,
        audiences: &FxHashMap<LocalId, Expr>,
    ) {
        let narrow = |sides: &mut Expr, to: &Expr| {
            *sides = combine(Op::Intersect, sides.clone(), to.clone())
        };
        let mut body = std::mem::take(&mut program.functions[id].body);
        walk_stmts_mut(&mut body, &mut |stmt| {
            let Some(sides) = self.dice_of(&stmt.kind).and_then(|it| audiences.get(&it)) else {
                return;
            };
            match &mut stmt.kind {
                StmtKind::Roll(roll) => match &mut roll.audience {
                    Audience::Only(earlier) => narrow(earlier, sides),
                    audience => *audience = Audience::Only(sides.clone()),
                },
                StmtKind::Call { function, args, .. } if self.flows.contains_key(function) => {
                    *function = self.copy(program, *function);
                    args.push(sides.clone());
                }
                StmtKind::Call { args, .. } => {
                    args.last_mut().into_iter().for_each(|it| narrow(it, sides))
                }
                _ => {}
            }
        });
        program.functions[id].body = body;
    }

    fn copy(&mut self, program: &mut Program, original: FunctionId) -> FunctionId {
        if let Some(&copy) = self.copies.get(&original) {
            return copy;
        }
        let mut function = program.functions[original].clone();
        function.about.name += "_in_secret";
        function.role = FunctionRole::Internal;
        let ty = Type::set_of(program.sides);
        let local = function.locals.push(Local { name: "audience".into(), ty: ty.clone() });
        function.params.push(Param { local, default: None, capped: false });
        let copy = program.functions.push(function);
        self.copies.insert(original, copy);
        self.throwers.insert(copy);
        let audience = Expr::read(Place::Local(local), ty);
        let audiences = self.flows[&original].returned.iter().map(|&it| (it, audience.clone()));
        self.restrict(program, copy, &audiences.collect());
        copy
    }
}
