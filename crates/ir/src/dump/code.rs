//! Statements, one to a line and nested by indentation, and expressions.

use super::commas;
use crate::{
    Arena, Ask, Audience, Comparison, Expr, ExprKind, Fold, Id, Local, LocalId, Offer, Op, Pattern,
    Place, Program, Range, Reading, Reduce, Roll, Source, Stmt, StmtKind, Type,
};

/// Writes the code of one function.
pub(crate) struct Printer<'a> {
    pub program: &'a Program,
    pub locals: &'a Arena<LocalId, Local>,
}

/// Writes something that may be absent.
fn maybe<T>(part: Option<T>, write: impl FnOnce(T) -> String) -> String {
    part.map(write).unwrap_or_default()
}

fn line(text: &str, depth: usize, out: &mut String) {
    out.extend([&"  ".repeat(depth), text, "\n"]);
}

impl Printer<'_> {
    pub(super) fn block(&self, block: &[Stmt], depth: usize, out: &mut String) {
        for stmt in block {
            line(&self.heading(&stmt.kind), depth, out);
            if let StmtKind::If(_, then, otherwise) = &stmt.kind {
                self.block(then, depth + 1, out);
                self.fallback("else", otherwise, depth, out);
            } else if let StmtKind::Match(subjects, arms) = &stmt.kind {
                for arm in arms {
                    let patterns = arm.patterns.iter().zip(subjects);
                    let patterns =
                        commas(patterns, |(one, subject)| self.pattern(one, &subject.ty));
                    line(&format!("{patterns} =>"), depth + 1, out);
                    self.block(&arm.body, depth + 2, out);
                }
            } else if let StmtKind::Ask(ask) = &stmt.kind {
                self.offers(ask, depth + 1, out);
            } else {
                stmt.blocks(&mut |body| self.block(body, depth + 1, out));
            }
        }
    }

    fn offers(&self, ask: &Ask, depth: usize, out: &mut String) {
        for offer in &ask.offers {
            line(&self.offer(offer), depth, out);
            self.block(&offer.body, depth + 1, out);
        }
        self.fallback("otherwise", &ask.otherwise, depth, out);
    }

    fn fallback(&self, word: &str, block: &[Stmt], depth: usize, out: &mut String) {
        if !block.is_empty() {
            line(word, depth, out);
            self.block(block, depth + 1, out);
        }
    }

    /// A statement without its blocks.
    pub(crate) fn heading(&self, kind: &StmtKind) -> String {
        let bind = |local: &LocalId| format!("let {} = ", self.declared(*local));
        let operand =
            |value: &Option<Expr>| maybe(value.as_ref(), |v| format!(" {}", self.expr(v)));
        match kind {
            StmtKind::Let(local, value) => bind(local) + &self.expr(value),
            StmtKind::Assign(place, value) => {
                format!("{} = {}", self.place(place), self.expr(value))
            }
            StmtKind::Change(change) => {
                let sign = if change.subtract { '-' } else { '+' };
                let overflow = maybe(change.overflow, |overflow| format!(" or {overflow:?}"));
                let (place, amount) = (self.place(&change.place), self.expr(&change.amount));
                format!("{place} {sign}= {amount}{overflow}")
            }
            StmtKind::Call { into, function, args } => {
                let name = self.program.function_name(*function);
                format!("{}call {name}({})", maybe(into.as_ref(), bind), self.exprs(args))
            }
            StmtKind::If(condition, ..) => format!("if {}", self.expr(condition)),
            StmtKind::Match(subjects, _) => format!("match {}", self.exprs(subjects)),
            StmtKind::For { label, binder, source, .. } => {
                format!("for '{} {}", label.index(), self.binder(*binder, source))
            }
            StmtKind::Loop(label, _) => format!("loop '{}", label.index()),
            StmtKind::Break(label) => format!("break '{}", label.index()),
            StmtKind::Return(value) => format!("return{}", operand(value)),
            StmtKind::Roll(roll) => bind(&roll.into) + &self.roll(roll),
            StmtKind::Pick(local, set) => format!("{}pick {}", bind(local), self.expr(set)),
            StmtKind::Uniform(local) => bind(local) + "uniform",
            StmtKind::Ask(ask) => format!("ask {}", self.expr(&ask.side)),
            StmtKind::Umpire { into, question, default } => {
                format!("{}umpire {question:?} else {}", bind(into), self.expr(default))
            }
            StmtKind::Emit(event, args, audience) => {
                let (name, args) = (&self.program.events[*event].about.name, self.exprs(args));
                format!("emit {} {name}({args}){}", event.index(), self.audience(audience))
            }
            StmtKind::Branch(side) => format!("branch{}", operand(side)),
            StmtKind::Merge => "merge".into(),
            StmtKind::Mark(landmarks, which) => {
                let numbers: Vec<_> = landmarks.iter().map(|it| it.index()).collect();
                format!("mark {numbers:?}[{}]", self.expr(which))
            }
            StmtKind::Tick => "tick".into(),
            StmtKind::Boundary => "boundary".into(),
            StmtKind::End(winners) => format!("end {}", self.expr(winners)),
            StmtKind::Fault(fault) => format!("fault {}", fault.index()),
        }
    }

    pub(crate) fn offer(&self, offer: &Offer) -> String {
        let name = &self.program.choices[offer.choice].about.name;
        let args = commas(&offer.args, |(local, source)| self.binder(*local, source));
        let secrecy = match offer.secrecy {
            crate::Secrecy::Open => "",
            crate::Secrecy::Arguments => " with secret arguments",
            crate::Secrecy::Whole => " secretly",
            crate::Secrecy::Silent => " silently",
        };
        format!("{name}({args}){secrecy}{} =>", self.filter(offer.guard.as_ref()))
    }

    fn pattern(&self, pattern: &Pattern, ty: &Type) -> String {
        let scalar = |raw| self.program.scalar_text(raw, ty.required());
        let range = |range: &Range| match range.count() {
            1 => scalar(range.min),
            _ => format!("{}..{}", scalar(range.min), scalar(range.max)),
        };
        match pattern {
            Pattern::Any => "_".into(),
            Pattern::None => "none".into(),
            Pattern::Among(ranges) => ranges.iter().map(range).collect::<Vec<_>>().join(" | "),
            Pattern::Case(case, locals) => {
                let field =
                    |local: &Option<LocalId>| local.map_or("_".into(), |l| self.declared(l));
                format!("case {case}({})", commas(locals, field))
            }
        }
    }

    fn roll(&self, roll: &Roll) -> String {
        let mut text = format!("roll {} {}", self.expr(&roll.count), roll.die.name);
        if !roll.reroll.is_empty() {
            text += &format!(" reroll {:?}", roll.reroll);
        }
        if !roll.explode.is_empty() {
            text += &format!(" explode {:?} up to {}", roll.explode, roll.explosions);
        }
        if let Some(keep) = &roll.keep {
            let which = if keep.highest { "highest" } else { "lowest" };
            text += &format!(" keep {which} {}", self.expr(&keep.count));
        }
        text += &match &roll.reading {
            Reading::Total => " total".into(),
            Reading::Pool => " pool".into(),
            Reading::Successes(test) => format!(
                " count + {} {} {}{}{}",
                self.expr(&test.modifier),
                sign(test.comparison),
                self.expr(&test.target),
                maybe(test.always, |face| format!(", {face} always")),
                maybe(test.never, |face| format!(", {face} never")),
            ),
        };
        text + &self.audience(&roll.audience)
    }

    fn audience(&self, audience: &Audience) -> String {
        match audience {
            Audience::All => String::new(),
            Audience::Only(sides) => format!(" to {}", self.expr(sides)),
            Audience::Others(sides) => format!(" to all but {}", self.expr(sides)),
        }
    }

    pub(super) fn exprs(&self, exprs: &[Expr]) -> String {
        commas(exprs, |expr| self.expr(expr))
    }

    pub(crate) fn expr(&self, expr: &Expr) -> String {
        let program = self.program;
        match &expr.kind {
            ExprKind::Literal(value) => program.value_text(value, &expr.ty),
            ExprKind::Read(place) => self.place(place),
            ExprKind::Call(function, args) => {
                format!("{}({})", program.function_name(*function), self.exprs(args))
            }
            ExprKind::Apply(op, operands) => self.apply(*op, operands, &expr.ty),
            ExprKind::And(a, b) => self.infix(a, "and", b),
            ExprKind::Or(a, b) => self.infix(a, "or", b),
            ExprKind::If(condition, a, b) => {
                format!("(if {} then {} else {})", self.expr(condition), self.expr(a), self.expr(b))
            }
            ExprKind::Let(local, value, body) => {
                let local = self.declared(*local);
                format!("(let {local} = {} in {})", self.expr(value), self.expr(body))
            }
            ExprKind::Fold(fold) => self.fold(fold),
            ExprKind::Where(var, value) => {
                format!("where({} == {})", program.var_name(*var), self.expr(value))
            }
            ExprKind::Reach(reach) => {
                let (start, budget) = (self.expr(&reach.start), self.expr(&reach.budget));
                let cost = program.function_name(reach.cost);
                format!("reach({start}, {budget}, {cost}({}))", self.exprs(&reach.args))
            }
        }
    }

    /// The result's type is shown where it is the point of the operation.
    fn apply(&self, op: Op, operands: &[Expr], ty: &Type) -> String {
        match (op, operands) {
            (Op::Compare(comparison), [a, b]) => self.infix(a, sign(comparison), b),
            (Op::Add, [a, b]) => self.infix(a, "+", b),
            (Op::Subtract, [a, b]) => self.infix(a, "-", b),
            (Op::Multiply, [a, b]) => self.infix(a, "*", b),
            (Op::Fit(_) | Op::Cast | Op::Collect | Op::Build(_), _) => {
                format!("{op:?}<{}>({})", self.program.type_name(ty), self.exprs(operands))
            }
            _ => format!("{op:?}({})", self.exprs(operands)),
        }
    }

    fn infix(&self, a: &Expr, sign: &str, b: &Expr) -> String {
        format!("({} {sign} {})", self.expr(a), self.expr(b))
    }

    fn fold(&self, fold: &Fold) -> String {
        let (name, each) = match &fold.reduce {
            Reduce::Any => ("any", None),
            Reduce::Collect(each) => ("collect", Some(each)),
            Reduce::Sum(each) => ("sum", Some(each)),
            Reduce::Least(key) => ("least", Some(key)),
            Reduce::Most(key) => ("most", Some(key)),
        };
        let (binder, filter) =
            (self.binder(fold.binder, &fold.source), self.filter(fold.filter.as_ref()));
        format!("{name}({binder}{filter}{})", maybe(each, |each| format!(": {}", self.expr(each))))
    }

    fn filter(&self, filter: Option<&Expr>) -> String {
        maybe(filter, |filter| format!(" if {}", self.expr(filter)))
    }

    fn binder(&self, binder: LocalId, source: &Source) -> String {
        let source = match source {
            Source::Items(items) => self.expr(items),
            Source::Range(low, high, step) => {
                format!("{}..{} by {step}", self.expr(low), self.expr(high))
            }
            Source::Points { centre, within, every } => {
                format!("points({}, {}, {every}um)", self.expr(centre), self.expr(within))
            }
        };
        format!("{} in {source}", self.declared(binder))
    }

    fn place(&self, place: &Place) -> String {
        match place {
            Place::Local(local) => self.local(*local),
            Place::Cell(var, indices) if indices.is_empty() => self.program.var_name(*var),
            Place::Cell(var, indices) => {
                format!("{}[{}]", self.program.var_name(*var), self.exprs(indices))
            }
        }
    }

    pub(crate) fn local(&self, local: LocalId) -> String {
        format!("{}#{}", self.find(local).map_or("?", |found| &found.name), local.index())
    }

    /// A local with its type.
    pub(super) fn declared(&self, local: LocalId) -> String {
        let ty =
            maybe(self.find(local), |found| format!(": {}", self.program.type_name(&found.ty)));
        self.local(local) + &ty
    }

    fn find(&self, local: LocalId) -> Option<&Local> {
        self.locals.values().nth(local.index())
    }
}

fn sign(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Equal => "==",
        Comparison::NotEqual => "!=",
        Comparison::Less => "<",
        Comparison::AtMost => "<=",
        Comparison::Greater => ">",
        Comparison::AtLeast => ">=",
    }
}
