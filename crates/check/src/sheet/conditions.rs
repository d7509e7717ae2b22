//! Tests as clauses. A `not` is carried inward, to the verb that it denies.

use playsheet_ir::Type;
use playsheet_syntax::ast::{self, Arg, BinaryOp, Binder, DeclKind, Expr, ExprKind, Literal};

use super::english::{denied, indefinite, is_adjective, is_clause, is_plural, listed, words};
use super::writer::{Writer, called};

fn not(truth: bool) -> &'static str {
    if truth { "" } else { " not" }
}

/// A flag that is known only by its name or label.
fn flag(words: &str, truth: bool) -> String {
    match (words.starts_with('“'), truth) {
        (true, true) => format!("{words} applies"),
        (true, false) => format!("{words} does not apply"),
        (false, true) => words.to_owned(),
        (false, false) => denied(words).unwrap_or_else(|| format!("“{words}” does not apply")),
    }
}

/// A comparison that is denied is the opposite comparison.
pub(super) fn comparison(op: BinaryOp, truth: bool) -> Option<&'static str> {
    let [plain, denied] = match op {
        BinaryOp::Less => ["less than", "at least"],
        BinaryOp::AtMost => ["at most", "more than"],
        BinaryOp::Greater => ["more than", "at most"],
        BinaryOp::AtLeast => ["at least", "less than"],
        _ => return None,
    };
    Some(if truth { plain } else { denied })
}

/// Collects the names in a test, and says whether it is one statement about them and no more.
fn is_simple<'e>(expr: &'e Expr, names: &mut Vec<&'e str>) -> bool {
    match &expr.kind {
        ExprKind::Literal(_) => true,
        ExprKind::Name(name) => {
            names.push(name);
            true
        }
        ExprKind::Field(owner, _) => is_simple(owner, names),
        ExprKind::Call(_, args) => args.iter().all(|arg| is_simple(&arg.value, names)),
        _ => false,
    }
}

/// The clauses that `and` joins, or `or`, with whether each is asserted.
pub(super) fn joined<'e>(expr: &'e Expr, truth: bool, all: bool, into: &mut Vec<(&'e Expr, bool)>) {
    match &expr.kind {
        ExprKind::Not(inner) => joined(inner, !truth, all, into),
        ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), a, b)
            if ((*op == BinaryOp::And) == truth) == all =>
        {
            joined(a, truth, all, into);
            joined(b, truth, all, into);
        }
        _ => into.push((expr, truth)),
    }
}

impl Writer<'_, '_> {
    /// Says that a test passes, or that it fails.
    pub(super) fn clause(&mut self, expr: &Expr, truth: bool) -> String {
        match &expr.kind {
            ExprKind::Literal(Literal::Flag(flag)) => {
                if *flag == truth { "always" } else { "never" }.into()
            }
            ExprKind::Not(inner) => self.clause(inner, !truth),
            ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), ..) => {
                let (all, mut parts) = ((*op == BinaryOp::And) == truth, Vec::new());
                joined(expr, truth, all, &mut parts);
                self.subclauses(&parts).join(if all { " and " } else { " or " })
            }
            ExprKind::Binary(BinaryOp::Is, a, b) => self.identity(a, b, truth),
            ExprKind::Binary(BinaryOp::IsNot, a, b) => self.identity(a, b, !truth),
            ExprKind::Binary(BinaryOp::In, a, b) => self.membership(a, b, truth),
            ExprKind::Binary(op, a, b) if let Some(relation) = comparison(*op, truth) => {
                format!("{} {relation} {}", self.subject(a), self.term(b, 1))
            }
            ExprKind::IsEmpty(set) => {
                format!("there is {} {}", if truth { "no" } else { "some" }, self.one_of(set))
            }
            ExprKind::Quantified { all, binders, condition } => {
                self.scoped(|it| it.quantified(*all, binders, condition.as_deref(), truth))
            }
            ExprKind::If(condition, yes, no) => {
                let (test, yes) =
                    self.scoped(|it| (it.condition(condition), it.clause(yes, truth)));
                format!("if {test}, then {yes}; otherwise {}", self.clause(no, truth))
            }
            ExprKind::Name(name) => {
                match (self.scope.get(name), self.decl(expr).map(|it| &it.kind)) {
                    (Some(words), _) => flag(words, truth),
                    (_, Some(DeclKind::Option(option))) => {
                        let name = option.label.clone().unwrap_or_else(|| words(name));
                        format!("the option “{name}” is {}", if truth { "on" } else { "off" })
                    }
                    (_, Some(DeclKind::State(state))) => match called(&state.name) {
                        label if is_clause(&label) => flag(&label, truth),
                        name => flag(&format!("“{name}”"), truth),
                    },
                    _ => self.predicate(expr, &[], truth),
                }
            }
            ExprKind::Field(owner, name) => {
                let label = self.column(owner, &name.text).and_then(|it| it.about.label.clone());
                self.marked(owner, &name.text, label, truth)
            }
            ExprKind::Index(state, indices) => {
                match (self.decl(state).map(|it| &it.kind), &indices[..]) {
                    (Some(DeclKind::State(ast::State { name, .. })), [owner]) => {
                        self.marked(owner, &name.name.text, name.label.clone(), truth)
                    }
                    _ => format!("{} is{} set", self.cell(state, indices), not(truth)),
                }
            }
            ExprKind::Call(callee, args) => self.predicate(callee, args, truth),
            _ => format!("{} is {}", self.operand(expr), if truth { "yes" } else { "no" }),
        }
    }

    /// Clauses that stand side by side. One that would swallow the next is put in parentheses.
    pub(super) fn subclauses(&mut self, parts: &[(&Expr, bool)]) -> Vec<String> {
        let clause = |(at, &(part, truth)): (usize, &(&Expr, bool))| {
            let is_open = match &part.kind {
                ExprKind::Binary(BinaryOp::And | BinaryOp::Or, ..) | ExprKind::If(..) => true,
                ExprKind::Quantified { .. } => at + 1 < parts.len(),
                ExprKind::IsEmpty(set) => matches!(set.kind, ExprKind::Those(_)),
                _ => false,
            };
            let clause = self.clause(part, truth);
            if is_open && parts.len() > 1 { format!("({clause})") } else { clause }
        };
        parts.iter().enumerate().map(clause).collect()
    }

    /// What an `if` tests. It binds the name of an `if let`.
    pub(super) fn condition(&mut self, condition: &ast::Condition) -> String {
        let Some(name) = &condition.binding else { return self.clause(&condition.value, true) };
        let (value, ty) = (self.value(&condition.value), self.ty(&condition.value));
        format!("there is {}, namely {value}", indefinite(&self.introduce(&name.text, ty.as_ref())))
    }

    /// A value and its verb.
    fn subject(&mut self, expr: &Expr) -> String {
        let words = self.term(expr, 1);
        let head =
            [" of ", " in ", " for ", " between "].iter().filter_map(|it| words.find(it)).min();
        let head = &words[..head.unwrap_or(words.len())];
        let counts = matches!(self.ty(expr), Some(Type::Number { .. } | Type::Set(_)));
        let is_thing = !matches!(expr.kind, ExprKind::Binary(..) | ExprKind::Aggregate { .. });
        let is_many = counts && is_thing && is_plural(head);
        format!("{words} {}", if is_many { "are" } else { "is" })
    }

    fn identity(&mut self, a: &Expr, b: &Expr, truth: bool) -> String {
        format!("{}{} {}", self.subject(a), not(truth), self.term(b, 1))
    }

    fn membership(&mut self, item: &Expr, set: &Expr, truth: bool) -> String {
        let (item, ty) = (self.subject(item), self.domain(set).map(Type::Member));
        let is_pile = matches!(self.element(set), Some(ty) if self.cx.deck_of(&ty).is_some());
        let place = match &set.kind {
            ExprKind::List(items) if !items.is_empty() => {
                let items = self.operands(items);
                return match (truth, items.len()) {
                    (false, 2..) => format!("{item} neither {}", items.join(" nor ")),
                    _ => format!("{item}{} {}", not(truth), listed(&items, "or")),
                };
            }
            ExprKind::Range { .. } => format!("from {}", self.value(set)),
            _ if ty.is_some_and(|it| self.cx.in_play(&it).is_some()) => "in play".into(),
            _ if is_pile => format!("in {}", self.operand(set)),
            _ => format!("among {}", self.operand(set)),
        };
        format!("{item}{} {place}", not(truth))
    }

    /// A flag that belongs to something.
    fn marked(&mut self, owner: &Expr, name: &str, label: Option<String>, truth: bool) -> String {
        let is_row = matches!(self.ty(owner), Some(Type::Record(_)));
        let (owner, not) = (self.operand(owner), not(truth));
        match label {
            None if is_row => {
                format!("{owner} says {} under “{}”", if truth { "yes" } else { "no" }, words(name))
            }
            None if is_adjective(name) => format!("{owner} is{not} {}", words(name)),
            label => format!("{owner} is{not} marked “{}”", label.unwrap_or_else(|| words(name))),
        }
    }

    /// A call that gives a flag.
    fn predicate(&mut self, callee: &Expr, args: &[Arg], truth: bool) -> String {
        if let (None, ExprKind::Name(name)) = (self.decl(callee), &callee.kind) {
            match (name.as_str(), args) {
                ("inside", [what, area]) => {
                    let (what, area) = (self.spot(&what.value), self.operand(&area.value));
                    return format!("{what} is{} inside {area}", not(truth));
                }
                ("in_a_row", [cells, value, count]) => {
                    let [cells, value, count] =
                        [cells, value, count].map(|it| self.operand(&it.value));
                    let some = if truth { "a" } else { "no" };
                    return format!("{cells} shows {some} straight line of {count} with {value}");
                }
                _ => {}
            }
        }
        let call = self.filled(callee, args);
        self.holds(&call, truth)
    }

    fn quantified(
        &mut self,
        all: bool,
        binders: &[Binder],
        test: Option<&Expr>,
        truth: bool,
    ) -> String {
        // Denying `all` asserts that some member fails.
        let (word, asserts) = match (all, truth) {
            (true, true) => ("every", true),
            (true, false) => ("some", false),
            (false, true) => ("some", true),
            (false, false) => ("no", true),
        };
        if let Some(test) =
            test.filter(|it| word == "some" && asserts && mentions_once(it, binders))
        {
            for binder in binders {
                let words = format!("some {}", self.one_of(&binder.source));
                self.scope.bind(&binder.name.text, words);
            }
            return self.clause(test, true);
        }
        let members: Vec<_> = binders.iter().map(|it| self.binder(it, false)).collect();
        let members =
            members.join(&if word == "no" { " and ".into() } else { format!(" and {word} ") });
        match test {
            Some(test) if word == "every" => {
                format!("for every {members}, {}", self.clause(test, true))
            }
            Some(test) => {
                let noun = self.scope.get(&binders[0].name.text).cloned().unwrap_or_default();
                let is_bare = matches!(binders, [Binder { filter: None, .. }]);
                let noun = if is_bare { noun.as_str() } else { "" };
                format!("there is {word} {members} {}", self.relative(noun, test, asserts, false))
            }
            None => format!("there is {word} {members}"),
        }
    }
}

/// Whether "some regiment" can stand in the test in place of each name, with the same meaning.
fn mentions_once(test: &Expr, binders: &[Binder]) -> bool {
    let mut names = Vec::new();
    let is_plain = match &test.kind {
        ExprKind::Binary(op, a, b) if *op == BinaryOp::Is || comparison(*op, true).is_some() => {
            is_simple(a, &mut names) && is_simple(b, &mut names)
        }
        _ => is_simple(test, &mut names),
    };
    let sources = binders.iter().all(|it| it.filter.is_none() && is_simple(&it.source, &mut names));
    let once = |it: &Binder| names.iter().filter(|name| **name == it.name.text).count() == 1;
    is_plain && sources && binders.len() <= 2 && binders.iter().all(once)
}
