//! Every action and rule spelt out, so that each name that the sheet quotes can be looked up.

use playsheet_ir::Type;
use playsheet_ir::sheet::{Line, Text};
use playsheet_syntax::ast::{self, Decl, DeclKind, StmtKind};

use super::english::{capital, listed, paragraph, sentence, spaced, words};
use super::outline::{Point, lines};
use super::writer::{Scope, Writer};
use crate::names::Symbol;

impl<'a> Writer<'_, 'a> {
    pub(super) fn procedure(&mut self, decl: &'a Decl) -> Option<Line> {
        let DeclKind::Action(action) = &decl.kind else { return None };
        Some(self.scoped(|it| {
            let call = it.itself(decl, &action.signature);
            let summary = action.signature.sentence.as_ref().map(|written| {
                let mut blanks = Scope::default();
                for input in &call.inputs {
                    let noun = input.words.trim_start_matches("the ").trim_matches(['“', '”']);
                    blanks.bind(&input.name, format!("[{noun}]"));
                }
                sentence(&it.within(blanks, |it| it.spell(written)))
            });
            let summary = summary.unwrap_or_default();
            let main = [sentence(&call.particulars()), it.defaults(&action.signature)].join(" ");
            let lead = [summary, paragraph(&decl.doc)].join(" ").trim().to_owned();
            let mut parts = lines(it.block(&action.body));
            if !lead.is_empty() {
                parts.insert(0, Line { text: Text { lead, ..Text::default() }, ..Line::default() });
            }
            Line {
                name: capital(&words(&call.name)),
                is_step: false,
                text: main.trim().into(),
                parts,
            }
        }))
    }

    /// The inputs that a call may leave out. A flag that is normally off goes without saying.
    fn defaults(&mut self, signature: &ast::Signature) -> String {
        let mut defaults = Vec::new();
        for param in &signature.params {
            let value = param.default.as_ref().map(|it| self.value(it)).filter(|it| it != "no");
            defaults.extend(value.map(|it| format!("{}: {it}", words(&param.name.text))));
        }
        if defaults.is_empty() {
            String::new()
        } else {
            format!("Unless stated, {}.", defaults.join("; "))
        }
    }

    pub(super) fn term_defined(&mut self, decl: &'a Decl) -> Option<Line> {
        let (name, point) = match &decl.kind {
            DeclKind::Rule(rule) => self.scoped(|it| it.definition(decl, rule)),
            DeclKind::Kind { name, members } => {
                let ty = match self.cx.names.symbol(&name.text) {
                    Some(&Symbol::Domain(domain)) => Some(Type::Member(domain)),
                    Some(&Symbol::Record(record)) => Some(Type::Record(record)),
                    _ => None,
                };
                let member = |it: &ast::KindMember| {
                    let fields: Vec<_> = it.fields.iter().map(|it| words(&it.name.text)).collect();
                    let name = self.member(&it.name.name.text, ty.as_ref());
                    if fields.is_empty() { name } else { format!("{name} ({})", fields.join("/")) }
                };
                (
                    words(&name.text),
                    members.iter().map(member).collect::<Vec<_>>().join("; ").into(),
                )
            }
            DeclKind::Die { name, faces } => {
                let face =
                    |it: &ast::Labelled| it.label.clone().unwrap_or_else(|| spaced(&it.name.text));
                let faces: Vec<_> = faces.iter().map(face).collect();
                (
                    format!("{} die", words(&name.text)),
                    format!("its faces are {}", listed(&faces, "and")).into(),
                )
            }
            _ => return None,
        };
        let mut line = Point { name, ..point }.into_line();
        line.text.detail = paragraph(&decl.doc);
        Some(line)
    }

    /// A rule under the very words that a call of it is given.
    fn definition(&mut self, decl: &'a Decl, rule: &ast::Rule) -> (String, Point) {
        let call = self.itself(decl, &rule.signature);
        let only = match &rule.body.stmts[..] {
            [ast::Stmt { kind: StmtKind::Expr(value), .. }] => Some(value),
            _ => None,
        };
        let declared = rule.signature.result.as_ref().and_then(|it| self.declared_type(it));
        let last = rule.body.stmts.last().map(|it| &it.kind);
        let ty = declared
            .or_else(|| if let StmtKind::Expr(value) = last? { self.ty(value) } else { None });
        let is_flag = ty == Some(Type::Flag);
        let name = if is_flag { self.holds(&call, true) } else { self.gives(&call, ty.as_ref()) };
        let mut point: Point = match only {
            Some(test) if is_flag => format!("when {}", self.clause(test, true)).into(),
            Some(value) => self.value(value).into(),
            None => Point { parts: self.block(&rule.body), ..Point::default() },
        };
        point.words = [sentence(&point.words), self.defaults(&rule.signature)].join(" ");
        (name, point)
    }
}
