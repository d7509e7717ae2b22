//! The writer's examples.

use playsheet_source::Span;

use super::{Expr, Name, Stmt};

/// `example "title" { ... }`
#[derive(Clone, Debug)]
pub struct Example {
    pub title: String,
    pub title_span: Span,
    pub lines: Vec<(Line, Span)>,
}

/// One line of an [`Example`]. `;` separates several on one line of text.
#[derive(Clone, Debug)]
#[expect(
    clippy::large_enum_variant,
    reason = "examples are short, and a box would hinder matching"
)]
pub enum Line {
    /// `given TARGET = VALUE`, or with `is`.
    Given(Expr, Expr),
    /// `next roll is 6, 2`, or `next rolls are`.
    NextRoll(Vec<Expr>),
    /// `next draw is Hearts 1, Spades K`, or `next draws are`.
    NextDraw(Vec<Expr>),
    /// `choose Falter(Östgota), Pass`
    Choose(Vec<Chosen>),
    /// `play 1 step`, `play 3 steps`
    Play(u32),
    /// `expect CONDITION`
    Expect(Expr),
    /// `expect can choose CHOICE` or `expect cannot choose CHOICE`
    ExpectLegal(Chosen, bool),
    /// `expect SIDE to choose`
    ExpectAsked(Expr),
    /// `expect SIDE wins`, `expect SIDES win`, or `expect nobody wins`
    ExpectWinners(Option<Expr>),
    /// `expect a fault`
    ExpectFault,
    /// Any other statement.
    Stmt(Stmt),
}

/// `Name [(VALUE, ...)]`
#[derive(Clone, Debug)]
pub struct Chosen {
    pub name: Name,
    pub args: Vec<Expr>,
    pub span: Span,
}
