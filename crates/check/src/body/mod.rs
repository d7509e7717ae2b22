//! One function while it is being lowered.
//!
//! IR expressions have no effects, so lowering an expression may first emit statements: a roll
//! becomes a statement, and the expression reads its result.

mod build;
mod cells;
mod locals;
mod order;
mod outline;
mod possible;
mod result;
mod scope;

use playsheet_ir::{
    About, Arena, Block, DomainId, Function, FunctionId, FunctionRole, Local, LocalId, LoopId,
    Param, Stmt, StmtKind, Type,
};
use playsheet_source::{Code, Span};
use rustc_hash::FxHashSet;

pub(crate) use build::{cast, combine, first, is_none, present, single, unwrap};
pub(crate) use locals::{as_local, last_uses};
pub(crate) use order::Deferred;
pub(crate) use outline::Outlined;
pub(crate) use result::Results;
pub(crate) use scope::Binding;

use crate::checker::{Checker, Lowered, Made};
use crate::piles::Origins;

/// What the code being lowered may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Power {
    /// Anything.
    Acts,
    /// Read the game. The text says what it is, such as "a rule".
    Reads(&'static str),
    /// Read the options, because it is worked out before play.
    Fixed(&'static str),
}

pub(crate) struct Body<'c, 'a> {
    pub cx: &'c mut Checker<'a>,
    /// What the function's events are named after.
    pub name: String,
    /// The statement being lowered.
    pub span: Span,
    pub power: Power,
    /// Whether anything so far rolls, asks, writes or logs.
    pub acted: bool,
    /// Whether this is the sequence, where steps may stand.
    pub in_sequence: bool,
    /// In the sequence, the side that the innermost loop over sides has reached.
    pub acting_side: Option<LocalId>,
    /// The deck, if this is one of its card tables.
    pub table_of: Option<DomainId>,
    /// Whether this is a row, whose calls log their actions' sentences.
    pub in_row: bool,
    /// Whether this is a table, which only reads unless it rolls, and so logs no modifiers.
    pub in_table: bool,
    /// The parameters that hold a piece which is brought back into play.
    pub revived: FxHashSet<LocalId>,
    /// The loops that `stop repeating` can leave, the innermost last.
    pub repeats: Vec<LoopId>,
    pub origins: Origins,
    pub definitions: possible::Definitions,
    pub results: Results,
    pub params: Vec<Param>,
    pub locals: Arena<LocalId, Local>,
    scope: scope::Scope,
    loops: usize,
    out: Block,
}

impl<'c, 'a> Body<'c, 'a> {
    pub(crate) fn new(cx: &'c mut Checker<'a>, name: impl Into<String>, span: Span) -> Self {
        Body {
            cx,
            name: name.into(),
            span,
            power: Power::Acts,
            acted: false,
            in_sequence: false,
            acting_side: None,
            table_of: None,
            in_row: false,
            in_table: false,
            revived: FxHashSet::default(),
            repeats: Vec::new(),
            origins: Origins::default(),
            definitions: possible::Definitions::default(),
            results: Results::Nothing,
            params: Vec::new(),
            locals: Arena::default(),
            scope: scope::Scope::default(),
            loops: 0,
            out: Block::new(),
        }
    }

    /// A body for a value that is worked out before play. `what` names it in messages.
    pub(crate) fn fixed(cx: &'c mut Checker<'a>, what: &'static str, span: Span) -> Self {
        Body { power: Power::Fixed(what), ..Body::new(cx, "", span) }
    }

    pub(crate) fn emit(&mut self, kind: StmtKind) {
        self.definitions.note(&kind);
        self.out.push(Stmt { kind, span: self.span });
    }

    /// Carries on from the end of a function that is finished.
    pub(crate) fn reopen(&mut self, function: Function) {
        playsheet_ir::walk_stmts(&function.body, &mut |stmt| {
            let next = stmt.label().map_or(0, |label| playsheet_ir::Id::index(label) + 1);
            self.loops = self.loops.max(next);
        });
        (self.params, self.locals) = (function.params, function.locals);
        self.append(function.body);
    }

    pub(crate) fn append(&mut self, block: Block) {
        self.out.extend(block);
    }

    /// Runs `lower`, and gives the statements that it emitted instead of keeping them.
    pub(crate) fn capture<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> (Block, T) {
        let outer = std::mem::take(&mut self.out);
        let result = lower(self);
        (std::mem::replace(&mut self.out, outer), result)
    }

    /// Runs `lower` in a scope of its own, and gives its statements.
    pub(crate) fn nested(&mut self, lower: impl FnOnce(&mut Self)) -> Block {
        self.capture(|body| body.scoped(lower)).0
    }

    /// Notes that the code does something, such as "roll dice", and refuses if it may not.
    pub(crate) fn act(&mut self, doing: &str, span: Span) -> Lowered<()> {
        let (what, help) = match self.power {
            Power::Acts => {
                self.acted = true;
                return Ok(());
            }
            Power::Reads(what @ "a rule") => (what, "declare it as an `action` instead"),
            Power::Reads(what) => (what, "do that in an action first, and read its result here"),
            Power::Fixed(what) => (what, "give it a plain value here, and change it in `setup`"),
        };
        Err(self.cx.error(Code::EffectInRule, span, format!("{what} cannot {doing}"), help))
    }

    /// Notes that the code reads the game, and refuses if it runs before play.
    pub(crate) fn read_game(&mut self, span: Span) -> Lowered<()> {
        let Power::Fixed(what) = self.power else { return Ok(()) };
        let message =
            format!("{what} is fixed before play, so it cannot use `{}`", self.cx.quote(span));
        let help = "write the value out, or use an option; state can be worked out in `setup`";
        Err(self.cx.error(Code::NotConstant, span, message, help))
    }

    /// Adds the function to the program.
    pub(crate) fn finish(
        self,
        about: About,
        role: FunctionRole,
        result: Option<Type>,
    ) -> FunctionId {
        let Body { cx, params, locals, out: body, .. } = self;
        cx.program.functions.push(Function { about, role, params, result, locals, body })
    }
}

impl<'a> Checker<'a> {
    /// Makes a function of the compiler's own. `build` gives the type of its result.
    pub(crate) fn function(
        &mut self,
        about: About,
        build: impl FnOnce(&mut Body<'_, 'a>) -> Option<Type>,
    ) -> FunctionId {
        let mut body = Body::new(self, &about.name, about.span);
        let result = build(&mut body);
        body.finish(about, FunctionRole::Internal, result)
    }

    /// Like [`Self::function`], for one that is made when it is first needed and then shared.
    pub(crate) fn helper(
        &mut self,
        key: Made,
        about: About,
        build: impl FnOnce(&mut Body<'_, 'a>) -> Option<Type>,
    ) -> FunctionId {
        if let Some(&function) = self.helpers.get(&key) {
            return function;
        }
        let function = self.function(about, build);
        self.helpers.insert(key, function);
        function
    }
}
