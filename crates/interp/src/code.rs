//! The bytecode.
//!
//! What is common in play has an instruction of its own. The rest is an index into a table, which
//! keeps instructions small and the core loop short.

use std::ops::Range;

use playsheet_ir::{self as ir, ChoiceId, EventId, FaultId, Span, Type};
use playsheet_runtime::Audience;

use crate::memory::Slot;
use crate::operate::Operation;
use crate::walk::Walk;

/// A place in the code. Until the code is finished, the target of a jump is a label's number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Pc(pub(crate) u32);

impl Pc {
    /// Holds [`Instr::Halt`]: where a function that was called from outside returns to.
    pub(crate) const HALT: Pc = Pc(0);
}

/// The frame of an instruction in which the game cannot pause.
pub(crate) const NO_FRAME: u32 = u32::MAX;

/// One instruction. The slot that it writes comes first.
#[derive(Clone, Copy, Debug)]
#[rustfmt::skip]
pub(crate) enum Instr {
    Move(Slot, Slot),
    Copy { to: Slot, from: Slot, width: u32 },
    /// Reads the word that lies as far past `base` as `offset` says.
    Load { to: Slot, base: Slot, offset: Slot },
    LoadWide { to: Slot, base: Slot, offset: Slot, width: u32 },
    Store { base: Slot, offset: Slot, from: Slot, width: u32 },

    Add(Slot, Slot, Slot),
    Subtract(Slot, Slot, Slot),
    Multiply(Slot, Slot, Slot),
    Min(Slot, Slot, Slot),
    Max(Slot, Slot, Slot),
    And(Slot, Slot, Slot),
    Or(Slot, Slot, Slot),
    AndNot(Slot, Slot, Slot),
    /// Adds a value to a plain set.
    Insert(Slot, Slot),
    /// Counts a set of one word.
    Count(Slot, Slot),
    /// Keeps the values of a plain set whose cells in a column compare like this with a value.
    Sieve { set: Slot, column: Slot, comparison: ir::Comparison, value: Slot },
    /// Keeps the values of a plain set whose points in a column are within range of a centre.
    SieveWithin { set: Slot, column: Slot, centre: Slot, range: Slot },
    Operate(u32),
    Reach(u32),
    /// Faults unless the value is within the bounds.
    Check { value: Slot, min: Slot, max: Slot, fault: FaultId },

    Jump(Pc),
    JumpEqual(Slot, Slot, Pc),
    JumpNotEqual(Slot, Slot, Pc),
    JumpLess(Slot, Slot, Pc),
    JumpAtMost(Slot, Slot, Pc),
    /// Jumps if whether a plain set holds the value is as `when` says.
    JumpHolds { set: Slot, value: Slot, when: bool, target: Pc },
    /// Jumps if whether two points are within range is as `when` says.
    JumpWithin { a: Slot, b: Slot, range: Slot, when: bool, target: Pc },
    /// Jumps if nothing is being logged.
    JumpQuiet(Pc),
    /// Jumps to the entry of [`Code::targets`] that lies as far past `base` as the value says.
    Switch { value: Slot, base: u32 },
    /// Takes the lowest value out of a plain set and jumps, unless it is empty.
    NextPlain { to: Slot, rest: Slot, target: Pc },
    /// Takes the next value of a walk and jumps, unless there is none.
    Next { to: Slot, state: Slot, walk: u32, target: Pc },
    /// `frame` is what the caller needs after the call, if the game can pause in it.
    Call { entry: Pc, link: Slot, frame: u32 },
    Return { link: Slot },
    Halt,

    /// Adds to the legal actions: one, or a run of them that differ in their last argument.
    List { offer: u32, state: Slot },
    /// Waits for a decision, or jumps if no action is legal.
    Ask { ask: u32, target: Pc },
    /// Begins the body of an offer.
    Chosen { offer: u32 },
    Chance(u32),
    Boundary { frame: u32 },

    Emit { event: EventId, args: Slot, width: u32, hearers: Hearers, sides: Slot },
    /// Takes the owner, or `none`.
    Branch(Slot),
    Merge,
    /// Passes the entry of [`Code::landmarks`] that lies as far past `first` as `which` says.
    Mark { first: u32, which: Slot },
    Tick,
    End(Slot),
    Unfinished,
    Fault(FaultId),
}

impl Instr {
    pub(crate) fn target_mut(&mut self) -> Option<&mut Pc> {
        match self {
            Instr::Jump(target)
            | Instr::JumpEqual(.., target)
            | Instr::JumpNotEqual(.., target)
            | Instr::JumpLess(.., target)
            | Instr::JumpAtMost(.., target)
            | Instr::JumpHolds { target, .. }
            | Instr::JumpWithin { target, .. }
            | Instr::JumpQuiet(target)
            | Instr::NextPlain { target, .. }
            | Instr::Next { target, .. }
            | Instr::Ask { target, .. } => Some(target),
            _ => None,
        }
    }
}

/// An [`Audience`] without its sides.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Hearers {
    All,
    Only,
    Others,
}

impl Hearers {
    pub(crate) fn among(self, sides: i64) -> Audience {
        match self {
            Hearers::All => Audience::All,
            Hearers::Only => Audience::Only(sides as u32),
            Hearers::Others => Audience::Others(sides as u32),
        }
    }
}

/// The instructions, and the tables that they index.
#[derive(Debug, Default)]
pub(crate) struct Code {
    pub(crate) instrs: Vec<Instr>,
    pub(crate) constants: Vec<u64>,
    pub(crate) targets: Vec<Pc>,
    pub(crate) landmarks: Vec<ir::LandmarkId>,
    pub(crate) operations: Vec<Operation>,
    pub(crate) reaches: Vec<Reach>,
    pub(crate) walks: Vec<Walk>,
    pub(crate) frames: Vec<Frame>,
    pub(crate) asks: Vec<Ask>,
    pub(crate) offers: Vec<Offer>,
    pub(crate) chances: Vec<ChanceSite>,
    /// The place after each [`Instr::Tick`], with its text.
    pub(crate) ticks: Vec<(Pc, Span)>,
}

/// Where a function's code and frame are.
#[derive(Clone, Debug, Default)]
pub(crate) struct Callable {
    pub(crate) entry: Pc,
    /// Holds the place to return to.
    pub(crate) link: Slot,
    pub(crate) result: Slot,
    pub(crate) params: Vec<Slot>,
    /// The slot after its frame. The frames of its callers begin no lower.
    pub(crate) end: Slot,
}

/// What one function still needs while the game is paused in it.
#[derive(Debug)]
pub(crate) struct Frame {
    pub(crate) link: Slot,
    /// The slots, in rising order.
    pub(crate) live: Vec<Range<usize>>,
}

#[derive(Debug)]
pub(crate) struct Reach {
    pub(crate) to: Slot,
    pub(crate) width: u32,
    pub(crate) map: ir::DomainId,
    pub(crate) start: Slot,
    pub(crate) budget: Slot,
    pub(crate) cost: ir::FunctionId,
    /// Each argument with its width.
    pub(crate) args: Vec<(Slot, u32)>,
}

#[derive(Debug)]
pub(crate) struct Ask {
    pub(crate) side: Slot,
    /// Where the listing of the legal actions begins.
    pub(crate) listing: Pc,
    pub(crate) frame: u32,
    pub(crate) span: Span,
}

#[derive(Debug)]
pub(crate) struct Offer {
    pub(crate) choice: ChoiceId,
    pub(crate) side: Slot,
    /// The arguments, one word each.
    pub(crate) args: Slot,
    pub(crate) arity: u32,
    /// If there is no guard, the last argument is listed as a whole walk and not value by value.
    pub(crate) last: Option<Walk>,
    pub(crate) secrecy: ir::Secrecy,
    pub(crate) body: Pc,
}

/// A chance statement.
#[derive(Debug)]
pub(crate) struct ChanceSite {
    pub(crate) into: Slot,
    pub(crate) ty: Type,
    pub(crate) kind: ChanceKind,
    pub(crate) frame: u32,
    pub(crate) span: Span,
}

#[derive(Debug)]
pub(crate) enum ChanceKind {
    Roll(Box<RollSite>),
    Pick(Slot, crate::layout::SetShape),
    Uniform(ir::Range),
    Umpire { question: String, answers: ir::Range, default: Slot },
}

/// A roll, and where the values of its expressions are.
#[derive(Debug)]
pub(crate) struct RollSite {
    pub(crate) roll: ir::Roll,
    pub(crate) count: Slot,
    pub(crate) keep: Slot,
    pub(crate) modifier: Slot,
    pub(crate) target: Slot,
    pub(crate) hearers: Hearers,
    pub(crate) sides: Slot,
}
