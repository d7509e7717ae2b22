//! Runs the grammar, and keeps its result as a flat list of nodes that are cheap to pass about.

use std::ops::Range;

use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};
use playsheet_grammar::{Grammar, Rule};

/// What one rule matched in part of a text.
pub(crate) struct Tree<'a> {
    text: &'a str,
    /// In preorder.
    entries: Vec<Entry>,
}

struct Entry {
    rule: Rule,
    start: u32,
    end: u32,
    /// The first entry that is not inside this one.
    next: u32,
}

/// Why a rule did not match.
pub(crate) enum Failure {
    /// The furthest that it came, and what would have let it go on.
    Stuck { at: usize, expected: Vec<Rule> },
    /// pest gave up for want of stack, which the limits prevent on all but a very small one.
    OutOfStack,
}

impl<'a> Tree<'a> {
    /// Matches `rule` against `text[range]`. Positions count from the start of `text`.
    pub(crate) fn parse(rule: Rule, text: &'a str, range: Range<usize>) -> Result<Self, Failure> {
        let base = range.start;
        let pairs = Grammar::parse(rule, &text[range]).map_err(|error| {
            let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
            match error.variant {
                ErrorVariant::ParsingError { positives, .. } => {
                    Failure::Stuck { at: base + at, expected: positives }
                }
                ErrorVariant::CustomError { .. } => Failure::OutOfStack,
            }
        })?;
        let mut entries: Vec<Entry> = Vec::new();
        let mut open = Vec::new();
        for token in pairs.tokens() {
            match token {
                pest::Token::Start { rule, pos } => {
                    open.push(entries.len());
                    entries.push(Entry { rule, start: (base + pos.pos()) as u32, end: 0, next: 0 });
                }
                pest::Token::End { pos, .. } => {
                    let index = open.pop().expect("pest pairs its tokens");
                    entries[index].end = (base + pos.pos()) as u32;
                    entries[index].next = entries.len() as u32;
                }
            }
        }
        Ok(Self { text, entries })
    }

    /// The first of the outermost nodes.
    pub(crate) fn root(&self) -> Node<'_> {
        Node { tree: self, index: 0 }
    }

    /// All the outermost nodes, which are several if the rule is silent.
    pub(crate) fn roots(&self) -> impl Iterator<Item = Node<'_>> + Clone {
        self.siblings(0..self.entries.len() as u32)
    }

    /// Every node, at any depth.
    pub(crate) fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        (0..self.entries.len() as u32).map(|index| Node { tree: self, index })
    }

    fn siblings(&self, mut range: Range<u32>) -> impl Iterator<Item = Node<'_>> + Clone {
        std::iter::from_fn(move || {
            let index = range.next()?;
            range.start = self.entries[index as usize].next;
            Some(Node { tree: self, index })
        })
    }
}

/// One match of one rule.
#[derive(Clone, Copy)]
pub(crate) struct Node<'t> {
    tree: &'t Tree<'t>,
    index: u32,
}

impl<'t> Node<'t> {
    fn entry(self) -> &'t Entry {
        &self.tree.entries[self.index as usize]
    }

    pub(crate) fn rule(self) -> Rule {
        self.entry().rule
    }

    /// Where it is, with any spaces at its ends.
    pub(crate) fn padded(self) -> Range<usize> {
        self.entry().start as usize..self.entry().end as usize
    }

    /// Where it is.
    pub(crate) fn range(self) -> Range<usize> {
        let padded = self.padded();
        let trimmed = self.tree.text[padded.clone()].trim_ascii_end();
        let end = padded.start + trimmed.len();
        end - trimmed.trim_ascii_start().len()..end
    }

    pub(crate) fn text(self) -> &'t str {
        &self.tree.text[self.range()]
    }

    pub(crate) fn children(self) -> impl Iterator<Item = Node<'t>> + Clone {
        self.tree.siblings(self.index + 1..self.entry().next)
    }

    /// The children that match `rule`.
    pub(crate) fn all(self, rule: Rule) -> impl Iterator<Item = Node<'t>> {
        self.children().filter(move |child| child.rule() == rule)
    }

    /// The first child that matches `rule`.
    pub(crate) fn find(self, rule: Rule) -> Option<Node<'t>> {
        self.all(rule).next()
    }

    pub(crate) fn has(self, rule: Rule) -> bool {
        self.find(rule).is_some()
    }

    /// The child that follows the first to match `rule`.
    pub(crate) fn after(self, rule: Rule) -> Option<Node<'t>> {
        self.children().skip_while(|child| child.rule() != rule).nth(1)
    }

    /// A child that the grammar demands.
    pub(crate) fn get(self, rule: Rule) -> Node<'t> {
        let [child] = self.several(rule);
        child
    }

    /// The first `N` children to match `rule`, which the grammar demands.
    pub(crate) fn several<const N: usize>(self, rule: Rule) -> [Node<'t>; N] {
        let mut found = self.all(rule);
        std::array::from_fn(|_| found.next().expect("the grammar demands this child"))
    }

    /// The first child, of a rule that always has one.
    pub(crate) fn first(self) -> Node<'t> {
        self.children().next().expect("the grammar demands a child")
    }

    /// The last child, of a rule that always has one.
    pub(crate) fn last(self) -> Node<'t> {
        self.children().last().expect("the grammar demands a child")
    }
}
