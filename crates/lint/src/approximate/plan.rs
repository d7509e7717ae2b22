//! What every approximation of a program needs to know of its text.

use std::collections::BTreeSet;

use playsheet_interp::Machine;
use playsheet_ir::{
    Arena, EventRole, Expr, ExprKind, FunctionId, Id, LandmarkKind, Liveness, LocalId, Op, Pattern,
    Place, Program, Range, Stmt, StmtKind, Summary, Type, Value, VarId, VarRole, walk_stmts,
};

use super::implication::Denials;
use crate::outline::{Outline, SiteId};

pub(crate) struct Plan<'p> {
    pub outline: Outline<'p>,
    /// The functions that the set-up and the sequence can come to.
    pub in_play: BTreeSet<FunctionId>,
    pub(super) cell_counts: Arena<VarId, u64>,
    /// The locals that are needed after each statement.
    pub(super) live: Arena<SiteId, Vec<LocalId>>,
    /// The locals of each function that hold a card which will be resolved.
    pub resolved: Arena<FunctionId, Vec<LocalId>>,
    /// The variables that each function's outcome depends on or changes.
    pub(super) touched: Arena<FunctionId, Vec<VarId>>,
    /// The variables that each function writes other than by taking from them.
    pub(super) grows: Arena<FunctionId, BTreeSet<VarId>>,
    /// What prose may change.
    pub(super) prose_writes: Vec<VarId>,
    /// The values that each variable is compared with, and their neighbours, in rising order.
    pub(super) stops: Arena<VarId, Vec<i64>>,
    /// The coordinates of the points that the rules name, and of the field's edges.
    pub(super) places: Vec<i64>,
    pub(super) edges: Vec<i64>,
    /// The scalar variables that conditions read, those that change the phase or end the game first.
    pub(super) pivots: Vec<VarId>,
    pub denials: Denials,
}

impl<'p> Plan<'p> {
    pub(crate) fn new(machine: &'p Machine) -> Self {
        let (program, summary) = (machine.program(), machine.summary());
        let outline = Outline::new(program);
        let liveness: Arena<FunctionId, _> =
            program.functions.values().map(|function| Liveness::new(&function.body)).collect();
        let live = outline.sites.values().map(|it| liveness[it.function].after(it.stmt).collect());
        let (width, depth) = program.field.unwrap_or_default();
        let mut plan = Plan {
            in_play: program
                .callees_first(program.setup.into_iter().chain(program.sequence))
                .into_iter()
                .collect(),
            live: live.collect(),
            cell_counts: program.vars.ids().map(|var| program.cell_count(var)).collect(),
            resolved: program.functions.ids().map(|_| Vec::new()).collect(),
            touched: program.functions.ids().map(|_| Vec::new()).collect(),
            grows: program.functions.ids().map(|_| BTreeSet::new()).collect(),
            prose_writes: prose_writes(program, summary),
            stops: stops(program, summary, &outline),
            places: places(&outline, [0, width, depth]),
            edges: BTreeSet::from([0, width, depth]).into_iter().collect(),
            pivots: pivots(program, summary, &outline),
            denials: Denials::new(program, summary, &outline),
            outline,
        };
        let mut has_prose = vec![false; program.functions.len()];
        for id in program.callees_first(program.functions.ids()) {
            let body = &program.functions[id].body;
            walk_stmts(body, &mut |stmt| {
                has_prose[id.index()] |= is_prose(program, stmt);
                stmt.callees(&mut |callee| has_prose[id.index()] |= has_prose[callee.index()]);
            });
            plan.resolved[id] = plan.resolved_in(program, body);
            plan.grows[id] = plan.grown_by(program, body);
            let effects = summary.of_function(id);
            let mut touched: BTreeSet<_> =
                effects.reads.iter().chain(effects.writes.iter()).collect();
            touched.extend(plan.prose_writes.iter().filter(|_| has_prose[id.index()]));
            touched.extend(program.phase);
            // What is learnt of one pile tells of the others.
            let piles = || program.piles.iter();
            let decks: Vec<_> = piles().filter(|it| touched.contains(&it.cards)).collect();
            let related = piles().filter(|pile| decks.iter().any(|it| it.deck == pile.deck));
            touched.extend(related.map(|pile| pile.cards));
            plan.touched[id] = touched.into_iter().collect();
        }
        plan
    }

    /// Follows each card back from its mark, through calls and `let`s.
    fn resolved_in(&self, program: &Program, body: &[Stmt]) -> Vec<LocalId> {
        let (mut cards, mut aliases) = (BTreeSet::new(), Vec::new());
        walk_stmts(body, &mut |stmt| {
            if let StmtKind::Mark(landmarks, card) = &stmt.kind {
                let kind = program.landmarks[landmarks[0]].kind;
                cards
                    .extend(local_of(card).filter(|_| matches!(kind, LandmarkKind::Effect { .. })));
            } else if let StmtKind::Let(local, value) = &stmt.kind {
                aliases.extend(local_of(value).map(|source| (*local, source)));
            } else if let StmtKind::Call { function, args, .. } = &stmt.kind {
                let params = program.functions[*function].params.iter().zip(args);
                let passed = params.filter(|(it, _)| self.resolved[*function].contains(&it.local));
                cards.extend(passed.filter_map(|(_, arg)| local_of(arg)));
            }
        });
        for (local, source) in aliases.into_iter().rev() {
            if cards.contains(&local) {
                cards.insert(source);
            }
        }
        cards.into_iter().collect()
    }

    /// The variables that a block writes other than by taking from them.
    pub(super) fn grown_by(&self, program: &Program, block: &[Stmt]) -> BTreeSet<VarId> {
        let mut vars = BTreeSet::new();
        walk_stmts(block, &mut |stmt| {
            let takes = matches!(&stmt.kind, StmtKind::Change(change) if change.subtract);
            vars.extend(written(stmt).filter(|_| !takes));
            vars.extend(self.prose_writes.iter().filter(|_| is_prose(program, stmt)));
            stmt.callees(&mut |callee| vars.extend(&self.grows[callee]));
        });
        vars
    }
}

/// The variable that a statement itself writes.
pub(crate) fn written(stmt: &Stmt) -> Option<VarId> {
    let place = if let StmtKind::Change(change) = &stmt.kind {
        &change.place
    } else if let StmtKind::Assign(place, _) = &stmt.kind {
        place
    } else {
        return None;
    };
    if let Place::Cell(var, _) = place { Some(*var) } else { None }
}

pub(super) fn is_prose(program: &Program, stmt: &Stmt) -> bool {
    matches!(stmt.kind, StmtKind::Emit(event, ..) if program.events[event].role == EventRole::Prose)
}

/// The local that an expression only reads.
pub(crate) fn local_of(expr: &Expr) -> Option<LocalId> {
    if let ExprKind::Read(Place::Local(local)) = expr.kind { Some(local) } else { None }
}

/// The people at the table may change any state, any pile, which pieces are in play, and any
/// column that the rules assign. They leave the clock alone.
fn prose_writes(program: &Program, summary: &Summary) -> Vec<VarId> {
    let clock = [program.phase, program.step, program.turn];
    let open = program.vars.iter().filter(|&(id, var)| match var.role {
        VarRole::State => !clock.contains(&Some(id)),
        VarRole::Column => !summary.is_constant(id),
        VarRole::InPlay | VarRole::Pile => true,
        VarRole::Option | VarRole::Internal => false,
    });
    let piles = program.piles.iter().flat_map(|pile| [Some(pile.cards), pile.top, pile.bottom]);
    let mut vars: BTreeSet<VarId> = open.map(|(id, _)| id).chain(piles.flatten()).collect();
    // What is done at the table is not undone when a private branch closes.
    vars.extend(vars.clone().into_iter().filter_map(|var| program.vars[var].before_branch));
    vars.into_iter().collect()
}

fn stops(program: &Program, summary: &Summary, outline: &Outline<'_>) -> Arena<VarId, Vec<i64>> {
    let mut stops: Arena<VarId, _> = program.vars.ids().map(|_| BTreeSet::new()).collect();
    let mut note = |subject: &Expr, range: Range| {
        let near =
            [range.min, range.max].map(|end| [end.saturating_sub(1), end, end.saturating_add(1)]);
        for var in summary.of_expr(subject).reads.iter() {
            stops[var].extend(near.as_flattened());
        }
    };
    let range = |it: &Expr| it.as_scalar().map(Range::only).or(it.ty.range());
    for site in outline.sites.values() {
        site.stmt.exprs(&mut |expr| {
            expr.walk(&mut |expr| {
                if let ExprKind::Apply(Op::Compare(_) | Op::Min | Op::Max, sides) = &expr.kind
                    && sides[0].ty.range().is_some()
                {
                    range(&sides[1]).into_iter().for_each(|it| note(&sides[0], it));
                    range(&sides[0]).into_iter().for_each(|it| note(&sides[1], it));
                }
            });
        });
        if let StmtKind::Match(subjects, arms) = &site.stmt.kind {
            for (pattern, subject) in arms.iter().flat_map(|arm| arm.patterns.iter().zip(subjects))
            {
                if let (Pattern::Among(ranges), Some(_)) = (pattern, subject.ty.range()) {
                    ranges.iter().for_each(|&range| note(subject, range));
                }
            }
        }
    }
    stops.values().map(|stops| stops.iter().copied().collect()).collect()
}

fn places(outline: &Outline<'_>, edges: [i64; 3]) -> Vec<i64> {
    let mut places = BTreeSet::from(edges);
    for site in outline.sites.values() {
        site.stmt.exprs(&mut |expr| {
            expr.walk(&mut |expr| {
                if let Some(&Value::Point(x, y)) = expr.as_literal() {
                    places.extend([x, y]);
                }
            });
        });
    }
    places.into_iter().collect()
}

fn pivots(program: &Program, summary: &Summary, outline: &Outline<'_>) -> Vec<VarId> {
    let mut ranked = Vec::new();
    for site in outline.sites.values() {
        let mut reads = BTreeSet::new();
        let rank = match &site.stmt.kind {
            StmtKind::If(_, then, _) => {
                let effects = summary.of_block(then);
                let enters = program.phase.is_some_and(|phase| effects.writes.contains(phase));
                if enters { 0 } else { 2 - u8::from(effects.ends) }
            }
            StmtKind::Let(_, value) if value.ty != Type::Flag => continue,
            StmtKind::Let(..) | StmtKind::Ask(_) | StmtKind::Match(..) => 2,
            _ => continue,
        };
        site.stmt.exprs(&mut |expr| reads.extend(summary.of_expr(expr).reads.iter()));
        let size = |var: VarId| program.bounds(&program.vars[var].ty).map(|it| it.count());
        ranked.extend(reads.into_iter().filter_map(|var| Some((rank, size(var)?, var))));
    }
    ranked.sort_unstable();
    let mut seen = BTreeSet::from_iter(program.phase);
    let is_plain = |&var: &VarId| {
        let declared = &program.vars[var];
        declared.role == VarRole::State && declared.indices.is_empty() && !summary.is_constant(var)
    };
    ranked
        .into_iter()
        .map(|(.., var)| var)
        .filter(is_plain)
        .filter(|&var| seen.insert(var))
        .collect()
}
