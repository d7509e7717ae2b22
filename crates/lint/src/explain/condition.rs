//! Why a condition cannot hold, from the values that came to it.

use playsheet_ir::{
    Comparison, Expr, ExprKind, Fold, FunctionId, Op, Pattern, Range, Reduce, Source, Stmt,
    StmtKind, Type, VarRole,
};

use super::words::{Words, range_of, show_exact};
use super::{Clause, Explainer};
use crate::approximate::domain::Values;
use crate::approximate::{Flow, State, comparing};

impl Clause {
    fn and(mut self, other: Clause) -> Clause {
        if self.text != other.text {
            self.text = format!("{}, and {}", self.text, other.text);
        }
        self.vars.extend(
            other.vars.into_iter().filter(|it| !self.vars.contains(it)).collect::<Vec<_>>(),
        );
        self
    }
}

impl Explainer<'_, '_> {
    pub(super) fn values(&mut self, expr: &Expr, flow: &Flow) -> Values {
        flow.iter().map(|state| self.found.eval(expr, &mut state.clone())).collect()
    }

    fn words(&self, expr: &Expr) -> Option<String> {
        Words { program: self.program, function: self.found.function() }.expr(expr)
    }

    /// Says something of an expression.
    fn clause(&self, subject: &Expr, predicate: impl std::fmt::Display) -> Option<Clause> {
        let program = self.program;
        let is_own = |var: &_| match program.vars[*var].role {
            VarRole::State => ![program.phase, program.step].contains(&Some(*var)),
            VarRole::Column => !self.found.machine.summary().is_constant(*var),
            VarRole::Option | VarRole::InPlay | VarRole::Pile | VarRole::Internal => false,
        };
        let reads = self.found.machine.summary().of_expr(subject).reads;
        let vars = reads.iter().filter(is_own);
        Some(Clause {
            text: format!("{} {predicate}", self.words(subject)?),
            vars: vars.collect(),
            beyond: None,
        })
    }

    /// The values that each of some expressions has.
    pub(super) fn ranges(&mut self, subjects: &[Expr], flow: &Flow) -> Option<Clause> {
        let each = subjects.iter().filter_map(|subject| {
            let values = self.values(subject, flow);
            self.clause(subject, range_of(self.program, &subject.ty, &values)?)
        });
        each.reduce(Clause::and)
    }

    /// Why a flag is never as wanted. Gives nothing if it is not plain, or if it can be.
    pub(super) fn why_not(&mut self, flag: &Expr, wanted: bool, flow: &Flow) -> Option<Clause> {
        match &flag.kind {
            _ if flow.is_empty() => None,
            ExprKind::Apply(Op::Not, operands) => self.why_not(&operands[0], !wanted, flow),
            ExprKind::And(a, b) | ExprKind::Or(a, b) => {
                let goes_on = matches!(flag.kind, ExprKind::And(..));
                if wanted != goes_on {
                    return Some(
                        self.why_not(a, wanted, flow)?.and(self.why_not(b, wanted, flow)?),
                    );
                }
                let after =
                    std::mem::take(&mut self.found.test_all(a, flow.clone())[usize::from(goes_on)]);
                if after.is_empty() {
                    return self.why_not(a, wanted, flow);
                }
                self.why_not(b, wanted, flow).or_else(|| {
                    let clause = self.why_not(b, wanted, &after)?;
                    Some(Clause {
                        text: format!("{} when the rest is as it must be", clause.text),
                        ..clause
                    })
                })
            }
            ExprKind::Let(local, value, rest) => {
                let flow =
                    self.bound(flow, |this, state| vec![(*local, this.found.eval(value, state))]);
                self.why_not(rest, wanted, &flow)
            }
            ExprKind::Apply(Op::Compare(comparison), sides) => {
                let comparison = if wanted { *comparison } else { comparison.opposite() };
                self.why_unlike(&sides[0], comparison, &sides[1], flow)
            }
            ExprKind::Call(function, args) => {
                let inside = self.inside(*function, args, flow, &mut |this, result, flow| {
                    this.why_not(result, wanted, flow)
                });
                inside.or_else(|| self.why_constant(flag, wanted, flow))
            }
            ExprKind::Fold(fold) if wanted => self.why_no_member(fold, flow),
            ExprKind::Apply(Op::Contains, operands) => {
                (!self.values(flag, flow).can_be(wanted)).then_some(())?;
                let set = self.clause(&operands[0], "")?;
                let how = if wanted { "never" } else { "always" };
                let element =
                    self.clause(&operands[1], format!("is {how} in {}", set.text.trim_end()))?;
                Some(Clause { vars: set.vars, ..element })
            }
            _ => self.why_constant(flag, wanted, flow),
        }
    }

    fn why_constant(&mut self, flag: &Expr, wanted: bool, flow: &Flow) -> Option<Clause> {
        (!self.values(flag, flow).can_be(wanted) && flag.as_literal().is_none()).then_some(())?;
        self.clause(flag, if wanted { "is never true" } else { "is always true" })
    }

    fn why_unlike(
        &mut self,
        a: &Expr,
        comparison: Comparison,
        b: &Expr,
        flow: &Flow,
    ) -> Option<Clause> {
        let (left, right) = (self.values(a, flow), self.values(b, flow));
        comparing(&left, comparison, &right).is_never().then_some(())?;
        // The subject is the side that is not a literal, or else the one that varies.
        let fixity =
            |side: &Expr, values: &Values| (side.as_literal().is_some(), values.is_exact());
        if fixity(a, &left) > fixity(b, &right) {
            return self.why_unlike(b, comparison.mirrored(), a, flow);
        }
        let program = self.program;
        let show = |raw| show_exact(program, &a.ty, &Values::only(raw));
        let (own, other) = (left.ints().hull(), right.ints().hull());
        let mut beyond = None;
        let predicate = match (comparison, &a.ty) {
            (Comparison::NotEqual, Type::Set(_)) if right.is_nothing() => {
                return self.why_nothing(a, flow);
            }
            (Comparison::Equal, Type::Set(_)) if right.is_nothing() => "is never empty".into(),
            (_, Type::Number { .. } | Type::Length(_))
                if !left.is_exact() && own.max <= other.min =>
            {
                beyond = Some(Range::new(own.max, i64::MAX));
                format!("never passes {}", show(own.max)?)
            }
            (_, Type::Number { .. } | Type::Length(_))
                if !left.is_exact() && own.min >= other.max =>
            {
                beyond = Some(Range::new(i64::MIN, own.min));
                format!("never falls below {}", show(own.min)?)
            }
            (Comparison::Equal, _) if !left.is_exact() && right.is_exact() => {
                format!("is never {}", show_exact(program, &b.ty, &right)?)
            }
            _ => range_of(program, &a.ty, &left)?,
        };
        let clause = Clause { beyond, ..self.clause(a, predicate)? };
        if b.as_literal().is_some() {
            Some(clause)
        } else {
            Some(clause.and(self.ranges(std::slice::from_ref(b), flow)?))
        }
    }

    /// Why a value is always `no`, 0 or empty.
    pub(super) fn why_nothing(&mut self, expr: &Expr, flow: &Flow) -> Option<Clause> {
        if expr.ty == Type::Flag {
            return self.why_not(expr, true, flow);
        }
        self.values(expr, flow).is_nothing().then_some(())?;
        let deeper = match &expr.kind {
            ExprKind::If(test, then, _) => {
                match std::mem::take(&mut self.found.test_all(test, flow.clone())[1]) {
                    passing if passing.is_empty() => self.why_not(test, true, flow),
                    passing => self.why_nothing(then, &passing),
                }
            }
            ExprKind::Fold(fold) => self.why_no_member(fold, flow),
            ExprKind::Apply(Op::Multiply | Op::Count | Op::Cast, operands) => {
                operands.iter().find_map(|operand| self.why_nothing(operand, flow))
            }
            _ => None,
        };
        deeper.or_else(|| {
            self.clause(
                expr,
                if expr.ty.element().is_some() { "is always empty" } else { "is always 0" },
            )
        })
    }

    /// Why the filter that makes a set never lets one member through.
    pub(super) fn why_left_out(&mut self, set: &Expr, member: i64, flow: &Flow) -> Option<Clause> {
        match &set.kind {
            ExprKind::Call(function, args) => {
                self.inside(*function, args, flow, &mut |this, set, flow| {
                    this.why_left_out(set, member, flow)
                })
            }
            ExprKind::Fold(fold) if matches!(&fold.reduce, Reduce::Collect(it) if it.as_local() == Some(fold.binder)) =>
            {
                let Source::Items(from) = &fold.source else { return None };
                let bound = self.bound(flow, |_, _| vec![(fold.binder, Values::only(member))]);
                let own = fold.filter.as_ref().and_then(|test| self.why_not(test, true, &bound));
                own.or_else(|| self.why_left_out(from, member, flow))
            }
            _ => None,
        }
    }

    /// Why nothing passes a fold's filter.
    fn why_no_member(&mut self, fold: &Fold, flow: &Flow) -> Option<Clause> {
        let any = |this: &mut Self, state: &mut State| {
            let items = this.found.items(&fold.source, state);
            vec![(fold.binder, items.map_or(Values::Never, |items| items.any()))]
        };
        match (self.bound(flow, any), &fold.source, &fold.reduce) {
            (bound, Source::Items(set), _) if bound.is_empty() => self.why_nothing(set, flow),
            (bound, _, Reduce::Any | Reduce::Collect(_) | Reduce::Sum(_)) => {
                self.why_not(fold.filter.as_ref()?, true, &bound)
            }
            (.., Reduce::Least(_) | Reduce::Most(_)) => None,
        }
    }

    /// Some states with more locals.
    fn bound(
        &mut self,
        flow: &Flow,
        mut locals: impl FnMut(&mut Self, &mut State) -> Vec<(playsheet_ir::LocalId, Values)>,
    ) -> Flow {
        let bind = |mut state: State| {
            let locals = locals(self, &mut state);
            locals.into_iter().try_fold(state, |state, (local, values)| state.with(local, values))
        };
        flow.iter().cloned().filter_map(bind).collect()
    }

    /// Explains the expression that a call returns, if it is plain which that is.
    fn inside(
        &mut self,
        id: FunctionId,
        args: &[Expr],
        flow: &Flow,
        explain: &mut dyn FnMut(&mut Self, &Expr, &Flow) -> Option<Clause>,
    ) -> Option<Clause> {
        let (function, caller) = (&self.program.functions[id], self.found.function());
        let flow = self.bound(flow, |this, state| {
            let values: Vec<_> = args.iter().map(|arg| this.found.eval(arg, state)).collect();
            *state = state.without_locals();
            function.params.iter().map(|param| param.local).zip(values).collect()
        });
        self.found.enter(id);
        let clause = self
            .returned(&function.body, flow)
            .and_then(|(result, flow)| explain(self, result, &flow));
        self.found.enter(caller);
        clause
    }

    fn returned<'s>(&mut self, block: &'s [Stmt], mut flow: Flow) -> Option<(&'s Expr, Flow)> {
        for stmt in block {
            match &stmt.kind {
                StmtKind::Return(result) => return Some((result.as_ref()?, flow)),
                StmtKind::Let(local, value) => {
                    flow = self
                        .bound(&flow, |this, state| vec![(*local, this.found.eval(value, state))])
                }
                StmtKind::Match(subjects, arms) if subjects.len() == 1 => {
                    let subject = self.values(&subjects[0], &flow).exact()?;
                    let takes = |pattern: &Pattern| match pattern {
                        Pattern::Among(ranges) => ranges.iter().any(|it| it.contains(subject)),
                        Pattern::Any | Pattern::None | Pattern::Case(..) => true,
                    };
                    return self
                        .returned(&arms.iter().find(|arm| takes(&arm.patterns[0]))?.body, flow);
                }
                _ => return None,
            }
        }
        None
    }
}
