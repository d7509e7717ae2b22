//! Small rewrites of the IR, after which each statement has a direct form in Rust.
//!
//! None changes what a game does. Code that cannot be reached goes, since rustc would warn of it.
//! Operands whose order or borrows matter get locals, as does the position of a loop that pauses.

use std::collections::BTreeMap;
use std::mem::{replace, take};

use playsheet_ir::{
    About, Arena, Ask, Block, Expr, ExprKind, Function, FunctionId, FunctionRole, Local, LocalId,
    LoopId, Place, Program, Range, Source, Span, Stmt, StmtKind, Summary, Type, Value, VarId,
    any_stmt, runs_on,
};

use crate::fuse::{defaulting, fuse};
use crate::outline::outline;

/// A program that is ready to be written as Rust.
pub(crate) struct Prepared {
    pub(crate) program: Program,
    pub(crate) summary: Summary,
    /// Runs the set-up and then the sequence.
    pub(crate) play: FunctionId,
    /// The same, with every decision made at random.
    pub(crate) play_at_random: FunctionId,
    /// The function that each [copy](crate::unpaused) was made from.
    pub(crate) originals: BTreeMap<FunctionId, FunctionId>,
    /// The variables that are kept as [planes](crate::planes), and how many each has.
    pub(crate) planes: BTreeMap<VarId, u32>,
    /// For each loop over points that pauses, the local that holds the last point visited.
    pub(crate) counters: Vec<(FunctionId, LoopId, LocalId)>,
}

impl Prepared {
    pub(crate) fn new(program: &Program) -> Self {
        let mut program = program.clone();
        let play = program.functions.push(play(&program));
        program.functions.values_mut().for_each(|function| prune(&mut function.body));
        let unfused = Summary::new(&program);
        let planes = crate::planes::planes(&mut program, &unfused);
        program.functions.values_mut().for_each(|function| fuse(function, &unfused));
        outline(&mut program);
        let originals = crate::unpaused::add_copies(&mut program, play);
        let play_at_random = *originals.keys().last().expect("the game itself is copied last");
        let (summary, counters) = (Summary::new(&program), Vec::new());
        let mut prepared =
            Prepared { program, summary, play, play_at_random, originals, planes, counters };
        for id in prepared.program.functions.ids() {
            let function = &mut prepared.program.functions[id];
            let (mut body, locals) = (take(&mut function.body), take(&mut function.locals));
            let can_pause = prepared.can_pause(id);
            let mut hoister =
                Hoister { prepared: &prepared, can_pause, locals, before: vec![], last: vec![] };
            hoister.block(&mut body);
            let Hoister { locals, last, .. } = hoister;
            prepared.counters.extend(last.into_iter().map(|(label, local)| (id, label, local)));
            let function = &mut prepared.program.functions[id];
            (function.body, function.locals) = (body, locals);
        }
        prepared
    }

    /// Whether a function can pause. The game itself is treated as if it could.
    pub(crate) fn can_pause(&self, function: FunctionId) -> bool {
        let effects = self.summary.of_function(function);
        (effects.asks || effects.steps || function == self.play) && !self.is_at_random(function)
    }

    /// Whether a function makes its decisions at random instead of pausing.
    pub(crate) fn is_at_random(&self, function: FunctionId) -> bool {
        self.originals.contains_key(&function)
    }

    /// Whether dealing the secrets again can leave a waiting ask with nothing legal.
    pub(crate) fn can_lapse(&self, ask: &Ask) -> bool {
        self.program.resample.is_some() && !ask.always_asks()
    }

    /// Whether a statement, or one inside it, can pause.
    pub(crate) fn pauses(&self, stmt: &Stmt) -> bool {
        any_stmt(std::slice::from_ref(stmt), |Stmt { kind, .. }| {
            matches!(kind, StmtKind::Ask(_) | StmtKind::Boundary)
                || matches!(kind, StmtKind::Call { function, .. } if self.can_pause(*function))
        })
    }
}

fn play(program: &Program) -> Function {
    let call = |function| StmtKind::Call { into: None, function, args: Vec::new() };
    let calls = program.setup.into_iter().chain(program.sequence).map(call);
    let doc = "The whole game: its set-up, and then its turn sequence.".into();
    Function {
        about: About { name: "play".into(), doc, ..About::default() },
        role: FunctionRole::Internal,
        params: Vec::new(),
        result: None,
        locals: Arena::default(),
        body: calls.map(|kind| Stmt { kind, span: Span::default() }).collect(),
    }
}

fn prune(block: &mut Block) {
    block.retain(|stmt| !is_idle(stmt));
    for stmt in block.iter_mut() {
        if let StmtKind::Ask(ask) = &mut stmt.kind
            && ask.always_asks()
        {
            ask.otherwise.clear();
        }
        stmt.blocks_mut(&mut prune);
    }
    if let Some(last) = (0..block.len()).find(|&index| !runs_on(&block[index..=index])) {
        block.truncate(last + 1);
    }
}

/// Whether a statement only stores in a place what is there already.
fn is_idle(stmt: &Stmt) -> bool {
    let StmtKind::Assign(place, Expr { kind: ExprKind::Read(read), .. }) = &stmt.kind else {
        return false;
    };
    let mut is_plain = true;
    place.exprs(&mut |index| is_plain &= is_atom(index));
    place == read && is_plain
}

/// Moves operands into `Let`s before their statements.
struct Hoister<'a> {
    prepared: &'a Prepared,
    can_pause: bool,
    locals: Arena<LocalId, Local>,
    before: Vec<StmtKind>,
    last: Vec<(LoopId, LocalId)>,
}

impl Hoister<'_> {
    fn block(&mut self, block: &mut Block) {
        for mut stmt in take(block) {
            stmt.blocks_mut(&mut |inner| self.block(inner));
            self.stmt(&mut stmt);
            block.extend(self.before.drain(..).map(|kind| Stmt { kind, span: stmt.span }));
            block.push(stmt);
        }
    }

    fn stmt(&mut self, stmt: &mut Stmt) {
        let pauses = self.can_pause && self.prepared.pauses(stmt);
        if let StmtKind::Roll(_) = stmt.kind {
            // A throw is written as a struct, whose fields come in another order.
            stmt.exprs_mut(&mut |operand| self.hoist_fault(operand, "operand"));
        } else if let StmtKind::Ask(ask) = &mut stmt.kind {
            self.hoist_fault(&mut ask.side, "side");
        } else if let StmtKind::Assign(place, value) = &mut stmt.kind {
            self.indices(place);
            self.unnest(value);
        } else if let StmtKind::Change(change) = &mut stmt.kind {
            self.indices(&mut change.place);
        } else if let StmtKind::For { label, binder, source, .. } = &mut stmt.kind
            && pauses
        {
            self.cursor(*label, *binder, source);
        } else if let StmtKind::Let(_, value)
        | StmtKind::If(value, ..)
        | StmtKind::Return(Some(value)) = &mut stmt.kind
        {
            self.unnest(value);
        }
    }

    /// Rust works out an index after the value, and while the variable is borrowed.
    fn indices(&mut self, place: &mut Place) {
        place.exprs_mut(&mut |index| {
            if !is_atom(index) {
                let domains = &self.prepared.program.domains;
                let name = if let Type::Member(domain) = index.ty {
                    domains[domain].about.name.as_str()
                } else {
                    "index"
                };
                self.hoist(index, name, index.ty.clone());
            }
        });
    }

    fn cursor(&mut self, label: LoopId, binder: LocalId, source: &mut Source) {
        match source {
            Source::Items(items) => self.hoist(items, "rest", items.ty.clone()),
            Source::Range(first, last, step) => {
                let bounds = first.ty.range().zip(last.ty.range());
                let bounds = bounds.map(|(a, b)| a.join(Range::only(b.max.saturating_add(*step))));
                let ty = bounds.map_or(first.ty.clone(), |bounds| first.ty.with_range(bounds));
                self.hoist(first, &format!("next {}", self.locals[binder].name), ty);
                self.hoist_unless_literal(last, "last");
            }
            Source::Points { centre, within, .. } => {
                self.hoist_unless_literal(centre, "centre");
                self.hoist_unless_literal(within, "within");
                let ty = Type::Point.or_none();
                let last = self.locals.push(Local { name: "last".into(), ty: ty.clone() });
                self.before.push(StmtKind::Let(last, Expr::literal(Value::None, ty)));
                self.last.push((label, last));
            }
        }
    }

    fn unnest(&mut self, expr: &mut Expr) {
        while defaulting(expr).is_none()
            && let ExprKind::Let(local, value, body) = &mut expr.kind
        {
            self.before.push(StmtKind::Let(*local, replace(value, Expr::flag(false))));
            *expr = replace(body, Expr::flag(false));
        }
    }

    fn hoist_fault(&mut self, expr: &mut Expr, name: &str) {
        if self.prepared.summary.faults(expr) {
            self.hoist(expr, name, expr.ty.clone());
        }
    }

    fn hoist_unless_literal(&mut self, expr: &mut Expr, name: &str) {
        if expr.as_literal().is_none() {
            self.hoist(expr, name, expr.ty.clone());
        }
    }

    fn hoist(&mut self, expr: &mut Expr, name: &str, ty: Type) {
        let local = self.locals.push(Local { name: name.into(), ty: ty.clone() });
        let value = replace(expr, Expr::read(Place::Local(local), ty));
        self.before.push(StmtKind::Let(local, value));
    }
}

/// Whether an expression is a constant or a local, and so may be written twice.
pub(crate) fn is_atom(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Literal(_) | ExprKind::Read(Place::Local(_)))
}
