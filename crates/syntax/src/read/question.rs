//! What is typed on a command line: a question, and the values that it is asked for.

use std::ops::Range;

use playsheet_source::{Diagnostic, Sources, Span};

use super::{Reader, broken};
use crate::ast::{Block, Expr, Stmt, StmtKind};
use crate::explain::Context;
use crate::plain::{Holds, Names, Plain};
use crate::scan::{self, Layout, Scanned};

/// Statements without braces around them.
pub(crate) fn question(sources: &Sources, span: Span, names: &Names) -> (Block, Vec<Diagnostic>) {
    let plain = Plain::new(sources.text(span), span, Holds::Code, names);
    let (scanned, errors) = scan::scan(&plain, Layout::File);
    let mut reader = Reader { in_question: true, ..Reader::new(sources, &scanned, errors) };
    let stmts = parts(&scanned, ";").into_iter().map(|range| {
        match reader.parse(range.clone(), Context::Statement) {
            Some(tree) => reader.stmt(tree.root(), Context::Statement),
            None => Stmt { kind: StmtKind::Broken(None), span: scanned.span(range) },
        }
    });
    (Block { stmts: stmts.collect(), span }, reader.errors)
}

/// Expressions with commas between them.
pub(crate) fn values(sources: &Sources, span: Span, names: &Names) -> (Vec<Expr>, Vec<Diagnostic>) {
    let plain = Plain::new(sources.text(span), span, Holds::Code, names);
    let (scanned, errors) = scan::scan(&plain, Layout::OneLine);
    let mut reader = Reader::new(sources, &scanned, errors);
    let values = parts(&scanned, ",").into_iter().map(|range| {
        let tree = reader.parse(range.clone(), Context::Value);
        tree.map_or(broken(scanned.span(range)), |tree| reader.expr(tree.root()))
    });
    (values.collect(), reader.errors)
}

/// What lies between the separators and line breaks that are outside all brackets.
fn parts(scanned: &Scanned, separator: &str) -> Vec<Range<usize>> {
    let mut parts: Vec<Range<usize>> = Vec::new();
    let (mut depth, mut separated) = (0, true);
    for token in scanned.tokens(0..scanned.text.len()) {
        if depth == 0 && token.is(separator) {
            separated = true;
            continue;
        }
        match parts.last_mut() {
            Some(last) if !separated && (depth > 0 || !token.opens_line) => {
                last.end = token.range().end;
            }
            _ => parts.push(token.range()),
        }
        (depth, separated) = (depth + token.nesting(), false);
    }
    parts
}
