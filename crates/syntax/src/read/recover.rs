//! What becomes of text that fits no form.
//!
//! It is parsed again alone to learn where it goes wrong, and reported unless an earlier message
//! accounts for it. The bodies inside it are then read for their own mistakes, and thrown away.

use std::collections::BTreeSet;
use std::ops::Range;

use playsheet_grammar::Rule;
use playsheet_source::{Code, Diagnostic, Sources, Span};

use super::{Reader, text};
use crate::ast::{Block, DeclKind, Labelled, Name, Stmt, StmtKind};
use crate::explain::{self, Context, Site};
use crate::scan::{self, Kind, Token};
use crate::tree::{Failure, Node, Tree};

/// How many broken lines deep to look for further mistakes. Each level reads its text again.
const MAX_SALVAGE: usize = 4;

/// What keeps one mistake from being reported twice.
#[derive(Default)]
pub(super) struct Recovery {
    /// The line last reported, extended over those that failed because of it.
    last: Option<Range<usize>>,
    /// Reserved words that were used as names, and so will fail again wherever they are read.
    misused: Vec<String>,
    /// The lines on which a bracket has no partner, so that even their division is in doubt.
    unpaired: BTreeSet<u32>,
    salvaging: usize,
}

impl Recovery {
    /// Starts from what the scan has reported.
    pub(super) fn new(sources: &Sources, errors: &[Diagnostic]) -> Self {
        let is_bracket = |code| matches!(code, Code::UnclosedBracket | Code::UnopenedBracket);
        let brackets = errors.iter().filter(|error| is_bracket(error.code));
        let unpaired = brackets.map(|error| sources.line(error.span())).collect();
        Self { unpaired, ..Self::default() }
    }
}

impl<'a> Reader<'a> {
    /// The lines of a body that parsed, and whether any did not.
    pub(super) fn sound_lines<'t>(
        &mut self,
        body: Node<'t>,
        owner: Span,
        context: Context,
    ) -> (Vec<Node<'t>>, bool) {
        let lines = self.lines(body, owner).into_iter();
        let is_broken = |line: &Node| matches!(line.rule(), Rule::broken | Rule::broken_item);
        let (broken, sound): (Vec<_>, _) = lines.partition(is_broken);
        broken.iter().for_each(|&line| self.recover(line, context));
        (sound, !broken.is_empty())
    }

    /// Reports a line that the grammar passed over.
    pub(super) fn recover(&mut self, line: Node, context: Context) {
        let range = line.range();
        if let Some(last) = self.recovery.last.clone().filter(|last| self.hangs_on(last, &range)) {
            self.recovery.last = Some(last.start..range.end);
            return;
        }
        self.parse(range.clone(), context);
        self.recovery.last = Some(range);
    }

    /// Whether a line comes straight after a broken one, and is indented under it or is one more
    /// row of a table that is out of place.
    fn hangs_on(&self, last: &Range<usize>, line: &Range<usize>) -> bool {
        let first = |range: &Range<usize>| self.scanned.tokens(range.clone()).first();
        let (Some(above), Some(below)) = (first(last), first(line)) else { return false };
        last.end <= line.start
            && self.scanned.tokens(last.end..line.start).is_empty()
            && (below.indent > above.indent || (below.is("|") && above.is("|")))
    }

    /// Parses part of the text as what `context` wants, and reports it if it is not that.
    pub(super) fn parse(&mut self, range: Range<usize>, context: Context) -> Option<Tree<'a>> {
        match Tree::parse(context.rule(), &self.scanned.text, range.clone()) {
            Ok(tree) => {
                self.note_names(&tree);
                return Some(tree);
            }
            Err(Failure::OutOfStack) => {
                self.errors.push(scan::too_deep(self.scanned.span(range.start..range.start)));
            }
            Err(Failure::Stuck { at, expected }) => {
                let tokens = outermost(self.scanned.tokens(range.clone()));
                let at = tokens.partition_point(|token| token.range().end <= at);
                let (sources, scanned, expected) = (self.sources, self.scanned, &expected);
                self.report(&Site {
                    sources,
                    scanned,
                    tokens: &tokens,
                    at,
                    expected,
                    context,
                    range,
                });
                self.salvage(&tokens, context);
            }
        }
        None
    }

    fn report(&mut self, site: &Site) {
        let near = site.found().into_iter().chain(site.back(1));
        if site.tokens.iter().any(|token| token.kind == Kind::Spoiled)
            || near.into_iter().any(|token| self.recovery.misused.iter().any(|word| token.is(word)))
        {
            return;
        }
        let error = explain::explain(site);
        let start = self.scanned.span(site.range.clone());
        if [start, error.span()]
            .iter()
            .any(|&at| self.recovery.unpaired.contains(&self.sources.line(at)))
        {
            return;
        }
        if error.code == Code::ReservedWord {
            self.recovery.misused.push(self.sources.text(error.span()).to_owned());
        }
        self.errors.push(error);
    }

    /// Reads each body in a broken line, for the mistakes in it.
    fn salvage(&mut self, tokens: &[Token], context: Context) {
        if self.recovery.salvaging == MAX_SALVAGE {
            return;
        }
        self.recovery.salvaging += 1;
        let word = explain::opening_word(tokens, context);
        for window in tokens.windows(3) {
            let [before, open, close] = window else { continue };
            // After an operator, braces were meant as a set.
            if open.is("{") && (before.is("else") || !scan::is_operator(before)) {
                let word = if before.is("otherwise") { None } else { word };
                self.salvage_body(open.range().start..close.range().end, word, context);
            }
        }
        self.recovery.salvaging -= 1;
    }

    fn salvage_body(&mut self, range: Range<usize>, word: Option<&str>, context: Context) {
        let rules: &[Rule] = match word {
            Some("kind") => &[Rule::members],
            Some("die") => &[Rule::faces],
            Some("pieces") => &[Rule::roster],
            Some("deck") => &[Rule::deck_body],
            Some("phase") => &[Rule::phase_body],
            Some("cards" | "results") => &[Rule::rows],
            Some("modifiers") => &[Rule::modifier_rows],
            Some("example") => &[Rule::script],
            Some("ask" | "may") => &[Rule::block, Rule::menu],
            // How these are read depends on the part that is broken.
            Some("table" | "priorities" | "map") => &[],
            None if !matches!(context, Context::Offer | Context::Effect | Context::Statement) => {
                &[]
            }
            _ => &[Rule::block],
        };
        let text = &self.scanned.text;
        let trees = rules.iter().filter_map(|&rule| Tree::parse(rule, text, range.clone()).ok());
        let Some(tree) = trees.min_by_key(|tree| tree.root().all(Rule::broken).count()) else {
            return;
        };
        let (body, span) = (tree.root(), self.scanned.span(range));
        let unnamed = Labelled { name: Name { text: String::new(), span }, label: None };
        match body.rule() {
            Rule::members => drop(self.members(body, span)),
            Rule::faces => drop(self.faces(body, span)),
            Rule::roster => drop(self.pieces(body, span)),
            Rule::deck_body => drop(self.deck(unnamed, body, span)),
            Rule::phase_body => drop(self.phase(unnamed, Some(body), span)),
            Rule::rows => drop(self.effect_rows(body, span)),
            Rule::modifier_rows => drop(self.modifier_rows(body, span)),
            Rule::script => drop(self.script(body, span)),
            Rule::menu => drop(self.menu(body, span)),
            // Rows under a word that is not known say nothing that its own message does not.
            _ if word.is_none() && body.children().any(|line| line.text().starts_with('|')) => {}
            _ => drop(self.block(body, span)),
        }
    }

    /// A broken `let` still binds its name, and a broken `step` still declares its own.
    pub(super) fn broken_stmt(&mut self, node: Node, context: Context) -> Stmt {
        self.recover(node, context);
        let span = self.span(node);
        let tokens = self.scanned.tokens(node.range());
        let name = tokens.get(1).filter(|name| name.kind == Kind::Word).map(|t| self.word(t));
        let kind = match (explain::opening_word(tokens, context), name) {
            (Some("let"), name) => StmtKind::Broken(name),
            (Some("step"), Some(name)) => StmtKind::Step {
                name: Labelled { name, label: None },
                body: Block { stmts: vec![Stmt { kind: StmtKind::Broken(None), span }], span },
            },
            _ => StmtKind::Broken(None),
        };
        Stmt { kind, span }
    }

    pub(super) fn broken_decl(&self, node: Node) -> DeclKind {
        let tokens = self.scanned.tokens(node.range());
        let keyword = explain::opening_word(tokens, Context::Declaration);
        let lists =
            matches!(keyword, None | Some("sides" | "kind" | "die" | "pieces" | "deck" | "map"));
        let head = usize::from(tokens.first().is_some_and(|first| first.is("replace"))) + 1;
        let words = tokens.iter().enumerate().filter(|&(index, token)| {
            let declared = lists || index == head || (index > 0 && tokens[index - 1].is("step"));
            token.kind == Kind::Word && declared
        });
        let mut names: Vec<_> = words.map(|(_, token)| self.word(token)).collect();
        // A string that was left open may have swallowed some of a list.
        for token in tokens.iter().filter(|token| lists && token.kind == Kind::Spoiled) {
            let span = self.scanned.span(token.range());
            let words = token.text.split(|c| !scan::is_letter(c)).filter(|word| !word.is_empty());
            names.extend(words.map(|word| Name { text: text::normal(word), span }));
        }
        DeclKind::Broken { keyword: keyword.map(str::to_owned), names }
    }

    fn word(&self, token: &Token) -> Name {
        let span = self.scanned.span(token.range());
        Name { text: text::normal(self.sources.text(span)), span }
    }
}

/// The tokens that are not inside braces, and those braces.
fn outermost<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let mut depth = 0;
    let outside = tokens.iter().filter(|token| {
        depth -= isize::from(token.is("}"));
        let outside = depth == 0;
        depth += isize::from(token.is("{"));
        outside
    });
    outside.copied().collect()
}
