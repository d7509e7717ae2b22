//! Small rewrites of the IR, after which each statement has a direct form in Rust.
//!
//! None changes what a game does within its budget. Code that cannot be reached goes first, since
//! rustc would warn of it. Each other rewrite has a file here.

mod fuse;
mod hoist;
mod meter;
mod outline;
mod planes;
mod unpaused;

use std::collections::BTreeMap;

use playsheet_ir::{
    About, Arena, Ask, Block, Expr, ExprKind, Function, FunctionId, FunctionRole, LocalId, LoopId,
    Place, Program, Span, Stmt, StmtKind, Summary, VarId, any_stmt, runs_on,
};

pub(crate) use self::fuse::{defaulting, presence, unwraps};
pub(crate) use self::unpaused::ask_positions;

/// A program that is ready to be written as Rust.
pub(crate) struct Prepared {
    pub(crate) program: Program,
    pub(crate) summary: Summary,
    /// Runs the set-up and then the sequence.
    pub(crate) play: FunctionId,
    /// The same, with every decision made at random.
    pub(crate) play_at_random: FunctionId,
    /// Stands for `budget.spend`; see [`meter`].
    pub(crate) spend: FunctionId,
    /// The function that each [copy](unpaused) was made from.
    pub(crate) originals: BTreeMap<FunctionId, FunctionId>,
    /// The variables that are kept as [planes](planes), and how many each has.
    pub(crate) planes: BTreeMap<VarId, u32>,
    /// For each loop over points that pauses, the local that holds the last point visited.
    pub(crate) counters: Vec<(FunctionId, LoopId, LocalId)>,
}

impl Prepared {
    pub(crate) fn new(program: &Program) -> Self {
        let mut program = program.clone();
        let play = program.functions.push(play(&program));
        program.functions.values_mut().for_each(|function| prune(&mut function.body));
        let spend = meter::meter(&mut program, play);
        let unfused = Summary::new(&program);
        let planes = planes::planes(&mut program, &unfused);
        program.functions.values_mut().for_each(|function| fuse::fuse(function, &unfused));
        outline::outline(&mut program);
        let originals = unpaused::add_copies(&mut program, play);
        let play_at_random = *originals.keys().last().expect("the game itself is copied last");
        let (summary, counters) = (Summary::new(&program), Vec::new());
        let mut prepared =
            Prepared { program, summary, play, play_at_random, spend, originals, planes, counters };
        prepared.program.functions.ids().for_each(|id| hoist::hoist(&mut prepared, id));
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

/// Whether an expression is a constant or a local, and so may be written twice.
pub(crate) fn is_atom(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Literal(_) | ExprKind::Read(Place::Local(_)))
}
