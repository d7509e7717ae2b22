//! What the cost of a `reach` asks about every piece is worked out once for the whole search.
//!
//! A cost asks whether any piece stands in a space, or next to it. Turned round, that is whether
//! the space is in a set that does not depend on the step. A copy of the cost takes each such set
//! as another argument, with the rules that asked written into it.

use std::mem::take;

use playsheet_ir::{
    Comparison, Expr, ExprKind, Fold, Function, FunctionRole, Id, Local, LocalId, Op, Param, Place,
    Program, Reach, Reduce, Source, Summary, Type,
};

use crate::tables::Tables;
use crate::terms::{
    Locals, changes_params, each_expr, each_root, edit_each, formula, is_total, read, transplant,
};

/// How many rules may be looked into for one cost.
const MOST_CALLS: u32 = 32;

pub(crate) fn hoist(program: &mut Program) {
    let mut tables = Tables::new();
    edit_each(program, |program, summary, _, function| {
        each_expr(&mut function.body, &mut |expr| {
            if let ExprKind::Reach(reach) = &mut expr.kind {
                let cost = program.functions[reach.cost].clone();
                let (sets, calls) = (Vec::new(), MOST_CALLS);
                let tables = &mut tables;
                Hoister { program, summary, tables, cost, sets, calls }
                    .rewrite(reach, &mut function.locals);
            }
        });
    });
}

struct Hoister<'a> {
    program: &'a mut Program,
    summary: &'a Summary,
    tables: &'a mut Tables,
    /// The copy.
    cost: Function,
    /// Each new parameter, with its value in terms of the first ones.
    sets: Vec<(LocalId, Expr)>,
    calls: u32,
}

impl Hoister<'_> {
    fn rewrite(mut self, reach: &mut Reach, locals: &mut Locals) -> Option<()> {
        (!changes_params(&self.cost)).then_some(())?;
        let (mut body, name) = (take(&mut self.cost.body), self.cost.about.name.clone());
        each_root(&mut body, &mut |root| _ = self.expr(root, &name));
        let Hoister { program, mut cost, sets, .. } = self;
        let args = sets.iter().map(|(_, set)| transplant(set, &cost, &reach.args, locals));
        let args = args.collect::<Option<Vec<_>>>().filter(|args| !args.is_empty())?;

        let params = sets.iter().map(|&(local, _)| Param { local, default: None, capped: false });
        cost.params.splice(reach.args.len()..reach.args.len(), params);
        cost.about.name = format!("{name} in search");
        cost.about.doc = format!("`{name}`, given what is the same for every step of a search.");
        (cost.role, cost.body) = (FunctionRole::Internal, body);
        reach.cost = program.functions.push(cost);
        reach.args.extend(args);
        Some(())
    }

    /// Says whether anything was hoisted. `rule` names the rule that the expression came from.
    fn expr(&mut self, expr: &mut Expr, rule: &str) -> bool {
        if let Some(better) = self.invert(expr, rule).or_else(|| self.open(expr)) {
            *expr = better;
            return true;
        }
        let mut hoisted = false;
        expr.exprs_mut(&mut |part| hoisted |= self.expr(part, rule));
        hoisted
    }

    /// The body of a rule that is called, if something can be hoisted out of it.
    fn open(&mut self, call: &Expr) -> Option<Expr> {
        let ExprKind::Call(id, args) = &call.kind else { return None };
        let function = &self.program.functions[*id];
        let formula = formula(function).filter(|formula| formula.ty == call.ty)?;
        // An argument that the rule ignores is dropped, so none may fault.
        args.iter().all(|arg| !self.summary.faults(arg)).then_some(())?;
        self.calls = self.calls.checked_sub(1)?;
        let name = function.about.name.clone();
        let mut body = transplant(formula, function, args, &mut self.cost.locals)?;
        self.expr(&mut body, &name).then_some(body)
    }

    /// `any` of a fixed set, where just one test reads a space of the step.
    fn invert(&mut self, expr: &Expr, rule: &str) -> Option<Expr> {
        let ExprKind::Fold(fold) = &expr.kind else { return None };
        let (Reduce::Any, Source::Items(_), Some(filter)) =
            (&fold.reduce, &fold.source, &fold.filter)
        else {
            return None;
        };
        let params: Vec<_> = self.cost.params.iter().map(|param| param.local).collect();
        let (firsts, step) = params.split_at(params.len() - 2);
        let space = *step.iter().find(|&&space| filter.mentions(space))?;
        let (tests, others): (Vec<_>, Vec<_>) =
            filter.conjuncts().into_iter().partition(|test| test.mentions(space));
        let [test] = &tests[..] else { return None };
        is_total(self.program, self.summary, expr).then_some(())?;

        let reduce = match equated(test, space) {
            Some(held) => Reduce::Collect(held.clone()),
            None => Reduce::Sum(self.tables.passing(
                self.program,
                self.summary,
                &self.cost,
                test,
                space,
            )?),
        };
        let filter = others.into_iter().cloned().reduce(Expr::and);
        let ty = Type::Set(Box::new(self.cost.locals[space].ty.clone()));
        let fold = Fold { binder: fold.binder, source: fold.source.clone(), filter, reduce };
        let set = Expr { kind: ExprKind::Fold(Box::new(fold)), ty: ty.clone() };
        set.free_locals().iter().all(|local| firsts.contains(local)).then_some(())?;

        let same = self.sets.iter().find(|(_, other)| anonymous(other) == anonymous(&set));
        let local = same.map(|&(local, _)| local).unwrap_or_else(|| {
            let local = self.cost.locals.push(Local { name: format!("spaces for {rule}"), ty });
            self.sets.push((local, set));
            local
        });
        Some(read(local, &self.cost.locals).contains(read(space, &self.cost.locals)))
    }
}

/// What a test says that a local is.
fn equated(test: &Expr, local: LocalId) -> Option<&Expr> {
    let ExprKind::Apply(Op::Compare(Comparison::Equal), sides) = &test.kind else { return None };
    let pairs = [(&sides[0], &sides[1]), (&sides[1], &sides[0])];
    let is_pair = |(one, other): &(&Expr, &Expr)| {
        one.as_local() == Some(local) && one.ty == other.ty && !other.mentions(local)
    };
    pairs.into_iter().find(is_pair).map(|(_, other)| other)
}

/// An expression with its own locals numbered in order, so that two copies are equal.
fn anonymous(expr: &Expr) -> Expr {
    let (mut expr, mut own) = (expr.clone(), Vec::new());
    expr.walk_mut(&mut |part| own.extend(part.introduced_mut().copied()));
    let number = |local: &mut LocalId| {
        if let Some(position) = own.iter().position(|own| own == local) {
            *local = LocalId::new(u32::MAX as usize - position);
        }
    };
    expr.walk_mut(&mut |part| match &mut part.kind {
        ExprKind::Read(Place::Local(local)) => number(local),
        _ => part.introduced_mut().into_iter().for_each(number),
    });
    expr
}
