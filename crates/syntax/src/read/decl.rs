//! Declarations, but for the tables and rosters inside them.

use playsheet_grammar::Rule;
use playsheet_source::Span;

use super::{Reader, text};
use crate::ast::{
    self, Action, Block, Cards, Decl, DeclKind, KindMember, Labelled, Name, Phase, Pile, State,
    Stmt, StmtKind, Trigger, Type,
};
use crate::explain::Context;
use crate::tree::Node;

impl Reader<'_> {
    pub(super) fn declarations(&mut self, file: Node) -> Vec<Decl> {
        let lines = self.lines(file, self.scanned.span(0..0));
        lines.into_iter().map(|line| self.declaration(line)).collect()
    }

    fn declaration(&mut self, node: Node) -> Decl {
        self.too_tall = false;
        let kind = match node.rule() {
            Rule::declaration => self.declared(node.last()),
            _ => {
                self.recover(node, Context::Declaration);
                None
            }
        };
        let kind = kind.unwrap_or_else(|| self.broken_decl(node));
        let replace = self.scanned.tokens(node.range()).first().is_some_and(|t| t.is("replace"));
        let span = self.span(node);
        Decl { kind, replace, doc: self.doc(span), span }
    }

    /// `None` if part of it did not parse, and its node has no way to say so.
    fn declared(&mut self, node: Node) -> Option<DeclKind> {
        let owner = self.span(node);
        Some(match node.rule() {
            Rule::format => DeclKind::Format(self.whole(node.last().text(), node.last())),
            Rule::game => DeclKind::Game(text::string(node.last())),
            Rule::import => DeclKind::Use(text::string(node.last())),
            Rule::sides => DeclKind::Sides(self.all_labelled(node)),
            Rule::field => {
                let [width, depth] = node.several(Rule::amount).map(|side| self.expr(side));
                DeclKind::Field { width, depth }
            }
            Rule::score => DeclKind::Score {
                ty: self.ty(node.get(Rule::value_type)),
                initial: self.expr_after(node, Rule::equals),
            },
            Rule::option => DeclKind::Option(self.param(node.last())),
            Rule::kind => {
                let members = self.members(node.last(), owner)?;
                DeclKind::Kind { name: self.name_in(node), members }
            }
            Rule::die => {
                DeclKind::Die { name: self.name_in(node), faces: self.faces(node.last(), owner)? }
            }
            Rule::place => DeclKind::Place { name: self.title(node), at: self.expr_in(node) },
            Rule::area => {
                let [from, to] = node.several(Rule::expr).map(|corner| self.expr(corner));
                DeclKind::Area { name: self.title(node), from, to }
            }
            Rule::pieces => {
                DeclKind::Pieces { name: self.title(node), roster: self.pieces(node.last(), owner) }
            }
            Rule::deck => DeclKind::Deck(self.deck(self.title(node), node.last(), owner)),
            Rule::map => DeclKind::Map(self.map(node)),
            Rule::state => DeclKind::State(self.state(node)),
            Rule::pile => DeclKind::Pile(self.pile(node)),
            Rule::formula => DeclKind::Rule(self.rule(node)),
            Rule::action => DeclKind::Action(Action {
                signature: self.signature_in(node),
                body: self.block_in(node),
            }),
            Rule::table => DeclKind::Table(self.table(node)),
            Rule::modifiers => DeclKind::Modifiers(self.modifiers(node)),
            Rule::priorities => DeclKind::Priorities(self.priorities(node)),
            Rule::trigger if node.has(Rule::END) => DeclKind::EndWhen(self.trigger(node)),
            Rule::trigger => DeclKind::When(self.trigger(node)),
            Rule::phase => {
                DeclKind::Phase(self.phase(self.title(node), node.find(Rule::phase_body), owner))
            }
            Rule::cards => DeclKind::Cards(self.cards(node)),
            Rule::setup => DeclKind::Setup(self.block_in(node)),
            Rule::sequence => {
                DeclKind::Sequence { once: node.has(Rule::ONCE), body: self.block_in(node) }
            }
            Rule::invariant => DeclKind::Always {
                claim: text::string(node.get(Rule::string)),
                condition: self.expr_in(node),
            },
            _ => DeclKind::Example(self.example(node)),
        })
    }

    /// The name and label of a declaration.
    fn title(&self, node: Node) -> Labelled {
        self.labelled(node.get(Rule::labelled))
    }

    pub(super) fn all_labelled(&self, node: Node) -> Vec<Labelled> {
        node.all(Rule::labelled).map(|item| self.labelled(item)).collect()
    }

    pub(super) fn members(&mut self, body: Node, owner: Span) -> Option<Vec<KindMember>> {
        let (lines, broken) = self.sound_lines(body, owner, Context::Member);
        let members = lines.into_iter().map(|member| KindMember {
            name: self.labelled(member),
            fields: self.params_in(member).unwrap_or_default(),
        });
        Some(members.collect()).filter(|_| !broken)
    }

    pub(super) fn faces(&mut self, body: Node, owner: Span) -> Option<Vec<Labelled>> {
        let (lines, broken) = self.sound_lines(body, owner, Context::Face);
        let faces = lines.into_iter().map(|node| {
            let mut face = self.labelled(node);
            if let Some(digits) = node.after(Rule::sign) {
                let text = face.name.text.replace('+', "") + digits.text();
                face.name = Name { text, span: face.name.span.to(self.span(digits)) };
            }
            face
        });
        (!broken).then(|| faces.collect())
    }

    fn state(&mut self, node: Node) -> State {
        State {
            name: Labelled { name: self.name_in(node), label: text::label(node) },
            indices: self.indices(node),
            ty: self.ty(node.get(Rule::value_type)),
            initial: self.expr_after(node, Rule::equals),
            seen_by: self.seen_by_in(node),
        }
    }

    fn pile(&mut self, node: Node) -> Pile {
        let [name, deck] = node.several(Rule::name).map(|name| self.name(name));
        Pile {
            name: Labelled { name, label: text::label(node) },
            indices: self.indices(node),
            deck,
            holds: self.expr_after(node, Rule::HOLDS),
            seen_by: self.seen_by_in(node),
        }
    }

    fn indices(&mut self, node: Node) -> Vec<Type> {
        let types = node.all(Rule::indices).flat_map(|list| list.all(Rule::value_type));
        types.map(|ty| self.ty(ty)).collect()
    }

    fn rule(&mut self, node: Node) -> ast::Rule {
        let signature = self.signature_in(node);
        self.notes_in(node);
        let body = match node.find(Rule::expr).map(|value| self.expr(value)) {
            Some(value) => {
                let span = value.span;
                Block { stmts: vec![Stmt { kind: StmtKind::Expr(value), span }], span }
            }
            None => self.block_in(node),
        };
        ast::Rule { signature, body }
    }

    fn trigger(&mut self, node: Node) -> Trigger {
        Trigger {
            condition: self.expr_in(node),
            binders: self.binders_in(node),
            body: self.block_in(node),
        }
    }

    pub(super) fn phase(&mut self, name: Labelled, body: Option<Node>, owner: Span) -> Phase {
        let (lines, broken) =
            body.map(|body| self.sound_lines(body, owner, Context::Phase)).unwrap_or_default();
        let mut phase = Phase { name, begins: None, cards: Vec::new(), broken };
        for line in lines {
            if line.rule() == Rule::cards {
                phase.cards.push(self.cards(line));
            } else {
                let condition = self.expr_in(line);
                self.once(&mut phase.begins, condition, line, "begins when");
            }
        }
        phase
    }

    fn cards(&mut self, node: Node) -> Cards {
        Cards { deck: self.name_in(node), rows: self.rows_in(node) }
    }
}
