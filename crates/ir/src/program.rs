//! A whole checked ruleset.

use std::collections::BTreeMap;

use playsheet_source::Sources;

use crate::{
    Allowance, Arena, Block, ChoiceId, Declaration, Domain, DomainId, EventId, Example, Expr,
    FaultId, Field, FunctionId, Landmark, LandmarkId, LocalId, Pile, Record, RecordId, Secrecy,
    Span, Stmt, StmtKind, Type, VarId, any_stmt,
};

/// A checked ruleset.
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// The game's title, as its name, and the comment that opens the file.
    pub about: About,
    /// The text that every span points into.
    pub sources: Sources,
    /// The unit that lengths are shown in.
    pub unit: Unit,
    /// The width and depth of the field, if there is one. Its corner is the origin.
    pub field: Option<(i64, i64)>,

    /// The lists of named things.
    pub domains: Arena<DomainId, Domain>,
    /// The types that have fields.
    pub records: Arena<RecordId, Record>,
    /// The options and the state.
    pub vars: Arena<VarId, Var>,
    /// The variables that are piles of cards.
    pub piles: Vec<Pile>,
    /// The code.
    pub functions: Arena<FunctionId, Function>,
    /// What a side can choose.
    pub choices: Arena<ChoiceId, Choice>,
    /// What can be logged, besides throws, choices and the end of the game.
    pub events: Arena<EventId, Event>,
    /// The event that follows the effect of each card, in a program that watches for waste.
    pub card_done: Option<EventId>,
    /// The event that follows each removal of a piece, in the same.
    pub piece_removed: Option<EventId>,
    /// What can go wrong in play.
    pub faults: Arena<FaultId, Fault>,

    /// The sides. There may be none, and at most 32.
    pub sides: DomainId,
    /// The member of the phases that the game is in, if it has phases.
    pub phase: Option<VarId>,
    /// The step that was last entered, as an optional member, if the game has steps.
    pub step: Option<VarId>,
    /// The number of the turn, if the rules read it.
    pub turn: Option<VarId>,
    /// A flag that stops the game from settling as a turn begins, if it would. No function writes
    /// it: it is set before play, for a save that was made without that settling.
    pub late_turns: Option<VarId>,
    /// Each side's score, if the game keeps one.
    pub score: Option<VarId>,
    /// A flag that holds while a private branch runs, if the game has any.
    pub in_branch: Option<VarId>,
    /// In a program for a table: for each secret that is ever revealed to all, a set for each cell,
    /// which is empty unless onlookers see that cell.
    pub shown_to_all: BTreeMap<VarId, VarId>,
    /// Optionals that only save work, and may be emptied at any pause. They are the last of the
    /// variables, and no part of a position: a game is compared, hashed and saved without them.
    pub memos: Vec<VarId>,

    /// Runs first, when a new game is first advanced.
    pub setup: Option<FunctionId>,
    /// Runs next, and never returns. A game without one ends unfinished after its set-up.
    pub sequence: Option<FunctionId>,
    /// Whether the writer gave no sequence, and the one here only draws from the decks.
    pub only_draws: bool,
    /// Takes a side, and deals again what that side does not know. Never pauses or faults. Only a
    /// program that is checked to be played has one.
    pub resample: Option<FunctionId>,
    /// Says whether a state that was loaded makes sense, beyond each value being of its type.
    pub validate: Option<FunctionId>,

    /// The writer's examples.
    pub examples: Vec<Example>,
    /// Everything marked `assumed`, in file order.
    pub assumptions: Vec<Assumption>,
    /// What the lint gives verdicts on, if the rules were checked for it.
    pub landmarks: Arena<LandmarkId, Landmark>,
    /// Every `allow`, in file order.
    pub allowances: Vec<Allowance>,
    /// What could go unused, in file order, if the rules were checked for the lint.
    pub declarations: Vec<Declaration>,
    /// The rules in a player's words, if they were checked for printing.
    pub sheet: Option<crate::sheet::Sheet>,
}

impl Program {
    /// The flag that keeps a variable's changes from being announced, if there is one.
    pub fn silencer(&self, var: VarId) -> Option<VarId> {
        self.vars[var].before_branch.and(self.in_branch)
    }

    /// Whether some state, or some choice, is kept from a side.
    pub fn has_secrets(&self) -> bool {
        let is_secret = |stmt: &Stmt| match &stmt.kind {
            StmtKind::Ask(ask) => ask.offers.iter().any(|offer| offer.secrecy != Secrecy::Open),
            _ => false,
        };
        self.vars.values().any(|var| var.visibility != Visibility::All)
            || self.functions.values().any(|function| any_stmt(&function.body, is_secret))
    }

    /// The pile that a variable holds the cards or the order of.
    pub fn pile_behind(&self, var: VarId) -> Option<VarId> {
        let mut piles = self.piles.iter();
        piles.find(|it| [Some(it.cards), it.top, it.bottom].contains(&Some(var))).map(|it| it.cards)
    }
}

/// The name of something, and what the writer said of it. Any of it may be any text at all.
#[derive(Clone, Debug, Default)]
pub struct About {
    /// The name. It is not unique: made-up names may repeat the writer's.
    pub name: String,
    /// What sentences call it.
    pub label: Option<String>,
    /// The writer's comment, and why it is `assumed` if it is.
    pub doc: String,
    /// Where it was declared.
    pub span: Span,
}

/// A unit of length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Unit {
    Millimetres,
    #[default]
    Centimetres,
    Inches,
}

/// Something that the writer supplied and the source does not say.
#[derive(Clone, Debug)]
pub struct Assumption {
    /// Why.
    pub reason: String,
    /// What it is attached to.
    pub span: Span,
}

/// An option or a piece of state: one cell for each combination of its indices.
///
/// A variable that no function writes is a constant, and need not be stored with a game.
#[derive(Clone, Debug)]
pub struct Var {
    /// Its name and documentation.
    pub about: About,
    /// Where it comes from.
    pub role: VarRole,
    /// The index types. Cells are in rising order, the first index varying slowest.
    pub indices: Vec<Type>,
    /// The type of a cell.
    pub ty: Type,
    /// The first value of every cell if there is one expression, or else of each cell. These use
    /// no locals, read only options and cannot fault. An option's is a literal.
    pub initial: Vec<Expr>,
    /// Who sees it.
    pub visibility: Visibility,
    /// Logged whenever a store changes a cell, to those who then see the cell. Its fields are
    /// the indices and then the new value. A variable with `before_branch` is not announced while
    /// [`Program::in_branch`] holds.
    pub announce: Option<EventId>,
    /// What views show instead while [`Program::in_branch`] holds, to all but the side deciding.
    pub before_branch: Option<VarId>,
}

/// Where a [`Var`] comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VarRole {
    /// An `option`, fixed when a game starts. It has no indices.
    Option,
    /// A `state`, the score, the phase or the step.
    State,
    /// A column of the domain that is its only index.
    Column,
    /// Which pieces of a roster are in play.
    InPlay,
    /// Part of a [`Pile`].
    Pile,
    /// The compiler's own bookkeeping. It is in no view and no public interface.
    Internal,
}

/// Who sees the cells of a [`Var`]. The size of a pile is always seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    /// Everyone.
    All,
    /// The set of sides that this function gives for the cell's indices. It cannot fault.
    Some(FunctionId),
}

/// A function. No function calls itself, however indirectly.
#[derive(Clone, Debug)]
pub struct Function {
    /// Its name and documentation.
    pub about: About,
    /// Where it comes from.
    pub role: FunctionRole,
    /// Its parameters.
    pub params: Vec<Param>,
    /// The type of its result, if it has one.
    pub result: Option<Type>,
    /// Its parameters and other locals.
    pub locals: Arena<LocalId, Local>,
    /// What it does.
    pub body: Block,
}

/// Where a [`Function`] comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FunctionRole {
    /// A `rule` or `priorities`.
    Rule,
    /// An `action`.
    Action,
    /// A `table`.
    Table,
    /// A `modifiers` chart. Its result is an itemised record.
    Chart,
    /// Made by the compiler, for a trigger, a card table, the sequence and so on.
    Internal,
    /// Part of an example or of a question, and not of the game.
    Script,
}

/// A parameter of a [`Function`].
#[derive(Clone, Debug)]
pub struct Param {
    /// The local that receives the argument.
    pub local: LocalId,
    /// What a caller from outside the rules gets by default, if that is a constant.
    pub default: Option<crate::Value>,
    /// Whether an argument from outside the rules stops at the bounds instead of being refused.
    pub capped: bool,
}

/// A parameter or another local of a [`Function`].
#[derive(Clone, Debug)]
pub struct Local {
    /// Its name, which other locals may share.
    pub name: String,
    /// Its type.
    pub ty: Type,
}

/// Something that a side can choose: one variant of an engine's `Action`.
#[derive(Clone, Debug)]
pub struct Choice {
    /// Its name and documentation.
    pub about: About,
    /// Its arguments, each wide enough for every offer of it.
    pub fields: Vec<Field>,
}

/// Something that can be logged: one variant of an engine's `Event`.
#[derive(Clone, Debug)]
pub struct Event {
    /// Its name and documentation.
    pub about: About,
    /// What it means to tools that read a log.
    pub role: EventRole,
    /// What it carries.
    pub fields: Vec<Field>,
    /// How it reads. Members are shown by their labels.
    pub sentence: Vec<Phrase>,
}

impl Event {
    /// The deck, if this says that a card is about to be resolved.
    pub fn deck(&self) -> Option<DomainId> {
        let (EventRole::Card, Type::Member(deck)) = (self.role, &self.fields.first()?.ty) else {
            return None;
        };
        Some(*deck)
    }
}

/// What an [`Event`] means to tools that read a log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventRole {
    /// A phase begins. The first field is the phase.
    Phase,
    /// A step begins. The first field is the step.
    Step,
    /// A card is about to be resolved. The first field is the card.
    Card,
    /// A call was skipped because a piece in it is out of play.
    Wasted,
    /// Words for the people at the table to carry out. The engine changes nothing.
    Prose,
    /// A cell changed.
    Change,
    /// An action consulted a chart of modifiers. The field is its rows.
    Chart,
    /// The viewers in the field may have learnt something that was hidden from them. It is only in a
    /// program for a table, where it bars them from undoing, and is no line of the log.
    Disclosure,
    /// Anything else that the log tells.
    Story,
}

/// Part of an [`Event`]'s sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Phrase {
    /// Words.
    Text(String),
    /// The value of a field.
    Field(usize),
}

/// Something that can go wrong in play, and ends the game.
#[derive(Clone, Debug)]
pub struct Fault {
    /// What sort of thing went wrong.
    pub kind: FaultKind,
    /// What happened, without the line.
    pub message: String,
    /// Where.
    pub span: Span,
}

/// What sort of thing a [`Fault`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// An `always` does not hold.
    Claim,
    /// A value does not fit its range.
    Range,
    /// A value that is needed is `none`.
    Missing,
    /// Anything else.
    Other,
}
