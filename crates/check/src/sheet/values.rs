//! Expressions as noun phrases.
//!
//! Each part of an expression is put into words once, so the cost follows its size. Where English
//! would leave it unclear how far a phrase reaches, it is put in parentheses.

use playsheet_ir::{DomainId, DomainRole, Type};
use playsheet_syntax::ast::{self, BinaryOp, DeclKind, Expr, ExprKind, Literal, Rounding, Unit};

use super::english::{definite, is_noun, listed, plural, possession, words};
use super::writer::{Writer, called};

pub(super) fn unit(unit: Unit) -> &'static str {
    match unit {
        Unit::Millimetres => "mm",
        Unit::Centimetres => "cm",
        Unit::Inches => "″",
    }
}

pub(super) fn literal(literal: &Literal) -> String {
    match literal {
        Literal::Number(digits) | Literal::Odds(digits) => digits.clone(),
        Literal::Length(digits, mark) => format!("{digits}{}", unit(*mark)),
        Literal::Flag(flag) => if *flag { "yes" } else { "no" }.into(),
        Literal::None => "none".into(),
    }
}

fn rounded(rounding: Rounding) -> &'static str {
    match rounding {
        Rounding::Down => "rounded down",
        Rounding::Up => "rounded up",
        Rounding::Nearest => "rounded to the nearest",
    }
}

/// How tightly the words of an expression hold together. 0 runs on into whatever follows.
fn binding(expr: &Expr) -> u8 {
    match &expr.kind {
        ExprKind::Binary(BinaryOp::Add | BinaryOp::Subtract, ..) => 1,
        ExprKind::Binary(BinaryOp::Multiply | BinaryOp::Divide, ..) => 2,
        ExprKind::Roll(roll) if roll.successes.is_some() => 0,
        ExprKind::Binary(..)
        | ExprKind::Round(..)
        | ExprKind::Odds { .. }
        | ExprKind::If(..)
        | ExprKind::Those(_)
        | ExprKind::Quantified { .. }
        | ExprKind::Aggregate { .. }
        | ExprKind::The(_)
        | ExprKind::Not(_)
        | ExprKind::Count(..) => 0,
        _ => 3,
    }
}

impl Writer<'_, '_> {
    pub(super) fn value(&mut self, expr: &Expr) -> String {
        match &expr.kind {
            ExprKind::Literal(it) => literal(it),
            ExprKind::Name(name) => self.name(expr, name),
            ExprKind::Field(owner, name) => self.field(expr, owner, &name.text),
            ExprKind::Call(..) | ExprKind::Index(..) if self.ty(expr) == Some(Type::Flag) => {
                format!("whether {}", self.clause(expr, true))
            }
            ExprKind::Call(callee, args) => self.call(expr, callee, args),
            ExprKind::Index(owner, indices) => self.cell(owner, indices),
            ExprKind::Point(x, y) => format!("({}, {})", self.value(x), self.value(y)),
            ExprKind::List(items) if items.is_empty() => "nothing".into(),
            ExprKind::List(items) => listed(&self.operands(items), "and"),
            ExprKind::Range { low, high, step } => {
                let step = step.as_ref().map(|it| format!(" in steps of {}", self.operand(it)));
                format!(
                    "{} to {}{}",
                    self.term(low, 1),
                    self.term(high, 1),
                    step.unwrap_or_default()
                )
            }
            ExprKind::Negate(inner) => match self.operand(inner) {
                figure if figure.starts_with(|it: char| it.is_ascii_digit()) => {
                    format!("−{figure}")
                }
                phrase => format!("minus {phrase}"),
            },
            ExprKind::Binary(op, a, b) => self.operation(expr, *op, a, b),
            ExprKind::Not(_) | ExprKind::IsEmpty(_) | ExprKind::Quantified { .. } => {
                format!("whether {}", self.clause(expr, true))
            }
            ExprKind::Round(inner, how) => format!("{}, {}", self.term(inner, 1), rounded(*how)),
            ExprKind::Odds { attack, defence, rounding, .. } => {
                let (attack, defence) = (self.term(attack, 1), self.term(defence, 1));
                format!("the odds of {attack} to {defence}, {}", rounded(*rounding))
            }
            ExprKind::If(condition, yes, no) => self.choice(condition, yes, no),
            ExprKind::Those(_) => format!("the {}", self.several_of(expr)),
            ExprKind::Aggregate { function, binders, value } => {
                self.scoped(|it| it.aggregate(&function.text, binders, value.as_deref()))
            }
            ExprKind::The(the) => self.scoped(|it| it.superlative(the)),
            ExprKind::Random { count: None, from } => format!("one random {}", self.one_of(from)),
            ExprKind::Random { count: Some(count), from } => {
                format!("{} random {}", self.operand(count), self.several_of(from))
            }
            ExprKind::Draw(pile) => format!("a card drawn from {}", self.operand(pile)),
            ExprKind::Roll(roll) => self.roll(roll),
            ExprKind::Count(pool, successes) => {
                format!("the number of dice in {} {}", self.operand(pool), self.passing(successes))
            }
            ExprKind::Points { .. } => format!("the {}", self.several_of(expr)),
            ExprKind::Umpire { question, default, .. } => {
                format!("the umpire’s answer to “{question}” (normally {})", self.value(default))
            }
            ExprKind::UmpireCall(call) => format!("{}, as the umpire finds it", self.value(call)),
            ExprKind::Broken => String::new(),
        }
    }

    /// A value that other words will follow.
    pub(super) fn operand(&mut self, expr: &Expr) -> String {
        self.term(expr, 3)
    }

    pub(super) fn operands(&mut self, exprs: &[Expr]) -> Vec<String> {
        exprs.iter().map(|it| self.operand(it)).collect()
    }

    /// A value, in parentheses if it binds less tightly than `least`.
    pub(super) fn term(&mut self, expr: &Expr, least: u8) -> String {
        let words = self.value(expr);
        match binding(expr) < least {
            true => format!("({words})"),
            // A long label may be a sentence of its own, such as "the defender falls back".
            false if self.is_kind(expr) && words.split(' ').count() > 2 => format!("“{words}”"),
            false => words,
        }
    }

    /// A piece stands for its own position.
    pub(super) fn spot(&mut self, expr: &Expr) -> String {
        match &expr.kind {
            ExprKind::Field(owner, name) if name.text == "at" => self.operand(owner),
            _ => self.operand(expr),
        }
    }

    pub(super) fn draw_pile(&self, deck: DomainId) -> String {
        let about = &self.cx.program.domains[deck].about;
        match &about.label {
            Some(label) => definite(label),
            None if self.cx.decks.len() == 1 => "the deck".into(),
            None => format!("the {} deck", about.name),
        }
    }

    /// Whether an expression names a member of a kind.
    fn is_kind(&self, expr: &Expr) -> bool {
        let (ExprKind::Name(name), Some(ty @ Type::Member(domain))) = (&expr.kind, self.ty(expr))
        else {
            return false;
        };
        self.cx.program.domains[domain].role == DomainRole::Kind
            && self.scope.get(name).is_none()
            && self.cx.names.member_of(name, &ty).is_some()
    }

    fn name(&mut self, expr: &Expr, name: &str) -> String {
        if let Some(words) = self.scope.get(name) {
            return words.clone();
        }
        if let Some(id) = self.domain(expr) {
            return match self.cx.program.domains[id].role {
                DomainRole::Cards => self.draw_pile(id),
                _ => format!("all the {}", plural(&self.noun(Some(&Type::Member(id))))),
            };
        }
        match self.decl(expr).map(|decl| &decl.kind) {
            Some(DeclKind::Option(option)) => self.setting(option),
            Some(DeclKind::State(state)) if self.ty(expr) == Some(Type::Flag) => {
                format!("“{}”", called(&state.name))
            }
            Some(
                DeclKind::State(ast::State { name, .. })
                | DeclKind::Pile(ast::Pile { name, .. })
                | DeclKind::Place { name, .. }
                | DeclKind::Area { name, .. },
            ) => definite(&called(name)),
            Some(_) => self.call(expr, expr, &[]),
            None if self.cx.names.members(name).is_empty() => match name {
                "turn" => "the turn number".into(),
                "step" | "phase" => format!("the {name}"),
                _ => name.replace('_', " "),
            },
            None => self.member(name, self.ty(expr).as_ref()),
        }
    }

    pub(super) fn field(&mut self, whole: &Expr, owner: &Expr, name: &str) -> String {
        let ty = self.ty(whole);
        // `Cover.Light`
        if let ExprKind::Name(kind) = &owner.kind
            && self.scope.get(kind).is_none()
            && self.column(owner, name).is_none()
            && ty.as_ref().is_some_and(|ty| self.cx.names.member_of(name, ty).is_some())
        {
            return self.member(name, ty.as_ref());
        }
        let label = self.column(owner, name).and_then(|it| it.about.label.clone());
        let thing = match (label, name) {
            (label, _) if ty == Some(Type::Flag) => {
                format!("“{}” mark", label.unwrap_or_else(|| words(name)))
            }
            (Some(label), _) => label,
            (None, "at") => "position".into(),
            (None, "total")
                if self.column(owner, name).is_none()
                    && matches!(self.ty(owner), Some(Type::Number { .. } | Type::Length(_))) =>
            {
                return self.operand(owner);
            }
            (None, _) if !is_noun(name) && name.len() > 2 => format!("“{}”", words(name)),
            (None, "top") if self.element(owner).is_some() => "top card".into(),
            (None, _) => words(name),
        };
        possession(&self.operand(owner), &thing)
    }

    /// `state[a, b]`, or a die of a pool.
    pub(super) fn cell(&mut self, owner: &Expr, indices: &[Expr]) -> String {
        let name = match self.decl(owner).map(|decl| &decl.kind) {
            Some(DeclKind::State(state)) => match self.declared_type(&state.ty) {
                Some(Type::Flag) => format!("“{}” mark", called(&state.name)),
                _ => called(&state.name),
            },
            Some(DeclKind::Pile(pile)) => called(&pile.name),
            _ => {
                let place = self.operands(indices).concat();
                return format!("die {place} of {}, highest first", self.operand(owner));
            }
        };
        let mut text = definite(&name);
        for (position, index) in indices.iter().enumerate() {
            let (ty, index) = (self.ty(index), self.operand(index));
            let role = if let Some(Type::Member(it)) = ty {
                Some(&self.cx.program.domains[it].role)
            } else {
                None
            };
            text = match role {
                Some(DomainRole::Spaces(_)) => format!("{text} in {index}"),
                Some(_) if position == 0 => possession(&index, &name),
                _ => format!("{text} for {index}"),
            };
        }
        text
    }

    fn operation(&mut self, whole: &Expr, op: BinaryOp, a: &Expr, b: &Expr) -> String {
        let is_set = self.ty(whole).or_else(|| self.ty(a)).is_some_and(|it| it.element().is_some());
        let (sign, left, right) = match op {
            BinaryOp::Add if is_set => ("together with", 1, 3),
            BinaryOp::Subtract if is_set => ("except", 3, 3),
            BinaryOp::Add => ("+", 1, 2),
            BinaryOp::Subtract => ("−", 1, 2),
            BinaryOp::Multiply => ("×", 2, 3),
            BinaryOp::Divide => ("÷", 2, 3),
            BinaryOp::Else => ("or, failing that,", 1, 0),
            BinaryOp::Shifted => ("shifted along by", 1, 3),
            BinaryOp::Remainder => {
                return format!("the remainder of {} ÷ {}", self.term(a, 2), self.operand(b));
            }
            _ => return format!("whether {}", self.clause(whole, true)),
        };
        format!("{} {sign} {}", self.term(a, left), self.term(b, right))
    }

    fn choice(&mut self, condition: &ast::Condition, yes: &Expr, no: &Expr) -> String {
        if let Some(passes) = self.settled(&condition.value) {
            return self.value(if passes { yes } else { no });
        }
        let (test, yes) = self.scoped(|it| (it.condition(condition), it.term(yes, 1)));
        format!("{yes} if {test}, otherwise {}", self.value(no))
    }
}
