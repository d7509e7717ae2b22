//! The spanned tree. Each node's comment shows how it is written; `[...]` is optional.
//!
//! What did not parse stays in the tree as a `Broken` node. Its error has been reported, and later
//! stages keep quiet about whatever depends on it.

#![expect(missing_docs, reason = "a field is explained by the syntax in its node's comment")]

mod chart;
mod decl;
mod dice;
mod example;
mod expr;
mod roster;
mod stmt;

pub use chart::*;
pub use decl::*;
pub use dice::*;
pub use example::*;
pub use expr::*;
use playsheet_source::Span;
pub use roster::*;
pub use stmt::*;

/// One parsed file.
#[derive(Clone, Debug, Default)]
pub struct File {
    /// The comment that opens the file, without its `#`s.
    pub doc: String,
    pub decls: Vec<Decl>,
    /// Every `assumed` in the file, in order.
    pub assumptions: Vec<Assumed>,
    /// Every `allow` in the file.
    pub allowances: Vec<Allow>,
}

/// `assumed "why"`, after a declaration, column, row or statement, after the `{` that opens one, or
/// after the `=` of a rule.
#[derive(Clone, Debug)]
pub struct Assumed {
    pub reason: String,
    /// What it is attached to.
    pub subject: Span,
}

/// `allow code "why"`, wherever an [`Assumed`] can stand.
#[derive(Clone, Debug)]
pub struct Allow {
    pub code: Name,
    /// The text in which it silences warnings.
    pub subject: Span,
    pub span: Span,
}

/// A word, in NFC. Where a member is declared it may also be digits (`10`) or odds (`3:2`).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

/// `Name ["label"]`
#[derive(Clone, Debug)]
pub struct Labelled {
    pub name: Name,
    pub label: Option<String>,
}

/// A string in which `{expression}` stands for a value. `\"`, `\\`, `\{` and `\}` are escapes.
#[derive(Clone, Debug)]
pub struct Sentence {
    pub parts: Vec<Part>,
    pub span: Span,
}

/// Part of a [`Sentence`].
#[derive(Clone, Debug)]
pub enum Part {
    Words(String),
    Value(Expr),
}

/// A type: `KIND [capped] [or none]`.
#[derive(Clone, Debug)]
pub struct Type {
    pub kind: TypeKind,
    pub capped: bool,
    pub optional: bool,
    pub span: Span,
}

/// A [`Type`] without its suffixes.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "the large variant is also the commonest")]
pub enum TypeKind {
    /// `Flag`, `Length`, `Regiment`
    Named(Name),
    /// `-3..3`, `0..6 by 0.5`, `0cm..30cm`; each is a literal with an optional sign.
    Range { low: Expr, high: Expr, step: Option<Expr> },
    /// `set of T`
    Set(Box<Type>),
}

/// `name ["label"]: Type [= default]`
#[derive(Clone, Debug)]
pub struct Param {
    pub name: Name,
    pub label: Option<String>,
    pub ty: Type,
    pub default: Option<Expr>,
}

/// `seen by all`, `seen by nobody`, `seen by owner`, or `seen by` a side or a set of sides.
#[derive(Clone, Debug)]
pub struct SeenBy {
    pub who: Viewers,
    pub span: Span,
}

/// Who a [`SeenBy`] names.
#[derive(Clone, Debug)]
pub enum Viewers {
    All,
    Nobody,
    Owner,
    Sides(Expr),
}
