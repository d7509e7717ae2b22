//! Builds the tree from what the grammar matched, one file for each family of nodes.
//!
//! Reading never fails. What the grammar passed over goes to `recover`, and leaves a `Broken` node.

mod chart;
mod decl;
mod dice;
mod effect;
mod example;
mod lone_die;
mod note;
mod operator;
mod pattern;
mod question;
mod recover;
mod roster;
mod row;
mod signature;
mod spelling;
mod stmt;
mod table;
mod term;
mod text;

use playsheet_source::{Code, Diagnostic, Sources, Span};
pub(crate) use question::{question, values};
pub(crate) use spelling::is_tight_comma;
pub(crate) use text::composed;

use crate::ast::{Allow, Assumed, Expr, ExprKind, File};
use crate::explain::Context;
use crate::plain::{Edit, Holds, Names, Plain};
use crate::scan::{self, Layout, Scanned};
use crate::tree::Node;

/// The most levels of blocks and operations that a tree may have.
pub(crate) const MAX_HEIGHT: usize = 250;

/// What comes of reading a text.
pub(crate) struct Read<T> {
    pub(crate) tree: T,
    pub(crate) errors: Vec<Diagnostic>,
    /// What would give the text its plain spelling, in order.
    pub(crate) edits: Vec<Edit>,
}

pub(crate) fn file(sources: &Sources, span: Span, names: &Names) -> Read<File> {
    let plain = Plain::new(sources.text(span), span, Holds::Declarations, names);
    let (scanned, errors) = scan::scan(&plain, Layout::File);
    let mut reader = Reader::new(sources, &scanned, errors);
    let tree = reader.parse(0..scanned.text.len(), Context::File);
    let decls = tree.map(|tree| reader.declarations(tree.root())).unwrap_or_default();
    let doc = reader.opening_comment();
    let edits = reader.edits();
    reader.assumptions.sort_by_key(|&(place, _)| place);
    let assumptions = reader.assumptions.into_iter().map(|(_, assumed)| assumed).collect();
    let tree = File { doc, decls, assumptions, allowances: reader.allowances };
    Read { tree, errors: reader.errors, edits }
}

/// Reads the expression under `span`, which has `height` levels of tree above it.
pub(crate) fn lone_expr(sources: &Sources, span: Span, height: usize, names: &Names) -> Read<Expr> {
    let plain = Plain::new(sources.text(span), span, Holds::Code, names);
    let (scanned, errors) = scan::scan(&plain, Layout::OneLine);
    let mut reader = Reader { height, ..Reader::new(sources, &scanned, errors) };
    let tree = reader.parse(0..scanned.text.len(), Context::Value);
    let tree = tree.map_or(broken(span), |tree| reader.expr(tree.root()));
    Read { tree, edits: reader.edits(), errors: reader.errors }
}

struct Reader<'a> {
    sources: &'a Sources,
    scanned: &'a Scanned<'a>,
    errors: Vec<Diagnostic>,
    /// Each with the place of its own words.
    assumptions: Vec<(Span, Assumed)>,
    allowances: Vec<Allow>,
    /// No fewer than the levels of tree above what is being read.
    height: usize,
    /// Whether this declaration has been reported as too tall.
    too_tall: bool,
    /// The result of a table that is being read, in which dice need no `roll`.
    result: Option<lone_die::ResultCell>,
    /// Whether this is a question, in which dice need no `roll` either.
    in_question: bool,
    recovery: recover::Recovery,
    spelling: spelling::Spelling,
}

impl<'a> Reader<'a> {
    fn new(sources: &'a Sources, scanned: &'a Scanned<'a>, errors: Vec<Diagnostic>) -> Self {
        Self {
            sources,
            scanned,
            recovery: recover::Recovery::new(sources, &errors),
            errors,
            assumptions: Vec::new(),
            allowances: Vec::new(),
            height: 0,
            too_tall: false,
            result: None,
            in_question: false,
            spelling: spelling::Spelling::default(),
        }
    }

    fn span(&self, node: Node) -> Span {
        self.scanned.span(node.range())
    }

    /// Fills a slot that may be filled only once.
    fn once<T>(&mut self, slot: &mut Option<T>, value: T, node: Node, words: &str) {
        if slot.is_none() {
            return *slot = Some(value);
        }
        let span = self.span(node.first());
        let error = Diagnostic::error(Code::SaidTwice, span, format!("`{words}` is said twice"));
        self.errors.push(error.label("the second time").help("keep one of the two"));
    }

    /// Reads an expression that stands `levels` lower in the tree, unless that is too low.
    fn lower(&mut self, levels: usize, node: Node, read: impl FnOnce(&mut Self) -> Expr) -> Expr {
        if levels > 0 && self.height + levels > MAX_HEIGHT {
            if !std::mem::replace(&mut self.too_tall, true) {
                let first = self.scanned.tokens(node.range())[0].range();
                self.errors.push(scan::too_long(self.scanned.span(first), MAX_HEIGHT));
            }
            return broken(self.span(node));
        }
        self.height += levels;
        let expr = read(self);
        self.height -= levels;
        expr
    }
}

fn broken(span: Span) -> Expr {
    Expr { kind: ExprKind::Broken, span }
}
