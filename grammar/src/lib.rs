//! Internal to Playsheet: the pest grammar of the rules language.
//!
//! The grammar reads logical lines. As in Python, an earlier pass has blanked the comments, joined
//! each line that continues to the next, and paired the brackets. Start at `file`, in
//! `declarations.pest`.
//!
//! Three habits hold throughout:
//! - A rule in capitals is that word in lower case.
//! - Nothing that can nest is read twice. Alternatives are left-factored, and an optional tail is
//!   written `(WORD ~ tail | !WORD)` wherever an enclosing form could try the same tail again.
//! - A body between braces never fails. A line that fits no form is `broken`, and is read again
//!   alone to learn why.

#![expect(missing_docs, reason = "the rules are explained where they stand, in the grammar")]

/// The parser that pest derives. Its entry points are the variants of [`Rule`].
#[derive(pest_derive::Parser)]
#[grammar = "declarations.pest"]
#[grammar = "statements.pest"]
#[grammar = "expressions.pest"]
#[grammar = "dice.pest"]
#[grammar = "tables.pest"]
#[grammar = "examples.pest"]
#[grammar = "lines.pest"]
#[grammar = "tokens.pest"]
#[grammar = "keywords.pest"]
pub struct Grammar;
