//! Types, parameters and signatures.

use playsheet_grammar::Rule;

use super::{Reader, text};
use crate::ast::{Expr, ExprKind, Param, SeenBy, Signature, Type, TypeKind, Viewers};
use crate::tree::Node;

impl Reader<'_> {
    pub(super) fn ty(&mut self, node: Node) -> Type {
        let (capped, optional) = (node.has(Rule::CAPPED), node.has(Rule::NONE));
        Type { capped, optional, span: self.span(node), ..self.plain_type(node.first()) }
    }

    /// The type among a node's children, if it has one.
    pub(super) fn type_in(&mut self, node: Node) -> Option<Type> {
        node.find(Rule::value_type).map(|ty| self.ty(ty))
    }

    fn plain_type(&mut self, node: Node) -> Type {
        let kind = match node.first().rule() {
            Rule::SET => TypeKind::Set(Box::new(self.plain_type(node.last()))),
            Rule::name => TypeKind::Named(self.name_in(node)),
            _ => self.range_type(node),
        };
        Type { kind, capped: false, optional: false, span: self.span(node) }
    }

    fn range_type(&mut self, node: Node) -> TypeKind {
        let [low, high] = node.several(Rule::bound).map(|bound| self.bound(bound));
        TypeKind::Range { low, high, step: node.after(Rule::BY).map(|step| self.bound(step)) }
    }

    fn bound(&mut self, node: Node) -> Expr {
        let value = self.expr(node.last());
        let negative = node.text().starts_with('-');
        let kind = if negative { ExprKind::Negate(Box::new(value)) } else { value.kind };
        Expr { kind, span: self.span(node) }
    }

    /// The parameters among a node's children, if it has parentheses for them.
    pub(super) fn params_in(&mut self, node: Node) -> Option<Vec<Param>> {
        Some(node.find(Rule::params)?.all(Rule::param).map(|param| self.param(param)).collect())
    }

    pub(super) fn param(&mut self, node: Node) -> Param {
        Param {
            name: self.name_in(node),
            label: text::label(node),
            ty: self.ty(node.get(Rule::value_type)),
            default: self.expr_after(node, Rule::equals),
        }
    }

    /// The signature of a declaration.
    pub(super) fn signature_in(&mut self, declaration: Node) -> Signature {
        let node = declaration.get(Rule::signature);
        Signature {
            name: self.name_in(node),
            params: self.params_in(node).unwrap_or_default(),
            result: self.type_in(node),
            sentence: node.find(Rule::string).map(|string| self.sentence(string)),
        }
    }

    /// The `seen by` among a node's children, if it has one.
    pub(super) fn seen_by_in(&mut self, node: Node) -> Option<SeenBy> {
        node.find(Rule::seen_by).map(|seen_by| self.seen_by(seen_by))
    }

    pub(super) fn seen_by(&mut self, node: Node) -> SeenBy {
        let who = match node.last().rule() {
            Rule::ALL => Viewers::All,
            Rule::NOBODY => Viewers::Nobody,
            Rule::OWNER => Viewers::Owner,
            _ => Viewers::Sides(self.expr_in(node)),
        };
        SeenBy { who, span: self.span(node) }
    }
}
