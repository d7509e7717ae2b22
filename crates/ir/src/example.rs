//! The writer's `example` blocks, as scripts for the interpreter.

use crate::{ChoiceId, Comparison, FunctionId, Span, Type, Value, VarId};

/// A scripted game with expectations.
#[derive(Clone, Debug)]
pub struct Example {
    /// What it shows.
    pub title: String,
    /// Where its title was written.
    pub span: Span,
    /// Options that differ from their defaults.
    pub options: Vec<(VarId, Value)>,
    /// The script, with where each line was written.
    pub lines: Vec<(ExampleLine, Span)>,
}

/// One line of an [`Example`]. The functions take no arguments.
#[derive(Clone, Debug)]
pub enum ExampleLine {
    /// Runs statements, which may roll, ask or end the game.
    Run(FunctionId),
    /// Queues the face of a die that is yet to be thrown.
    NextRoll(ScriptedFace),
    /// Queues the outcome of a draw or another pick, by its type and value.
    NextPick(Type, i64),
    /// Answers the decision that is waiting, or else queues an answer.
    Choose(ScriptedChoice),
    /// Plays so many innermost steps, or until a decision has no answer queued.
    Play(u32),
    /// Expects a condition to hold.
    Expect {
        /// Gives the flag.
        condition: FunctionId,
        /// Parts of the condition to show if it fails, each with its text.
        shown: Vec<(Span, FunctionId)>,
    },
    /// Expects that two probabilities compare in a certain way.
    ExpectChance(ChanceClaim),
    /// Expects that a choice is, or is not, legal in the decision that is waiting.
    ExpectLegal(ScriptedChoice, bool),
    /// Expects that this side is being asked.
    ExpectAsked(i64),
    /// Expects that the game has ended with these winners; none is a draw.
    ExpectWinners(Vec<i64>),
    /// Expects that the game has ended with a fault.
    ExpectFault,
}

/// A comparison of probabilities.
#[derive(Clone, Debug)]
pub struct ChanceClaim {
    /// The left side and the right, with where each was written.
    pub sides: [(Probability, Span); 2],
    /// How the left compares with the right.
    pub comparison: Comparison,
}

/// One side of a [`ChanceClaim`].
#[derive(Clone, Debug)]
pub enum Probability {
    /// That a function gives `yes`, if it is run on a copy of the game.
    Of(FunctionId),
    /// A numerator and a denominator that is not 0, in decimal digits, since they may be any size.
    Written(String, String),
}

/// The face that a scripted die shows.
#[derive(Clone, Debug)]
pub struct ScriptedFace {
    /// A number, or the domain of a die's named faces.
    pub ty: Type,
    /// The face.
    pub value: i64,
}

/// An action that a script names.
#[derive(Clone, Debug)]
pub struct ScriptedChoice {
    /// Which.
    pub choice: ChoiceId,
    /// Gives each argument, when the decision is reached.
    pub args: Vec<FunctionId>,
}
