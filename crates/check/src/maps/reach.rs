//! `reach(start, budget, cost)`.

use playsheet_ir::{
    DomainId, Expr, ExprKind, FunctionId, FunctionRole, Op, Range, Reach, Rounding, StmtKind, Type,
};
use playsheet_source::{Code, Span};
use playsheet_syntax::ast::{self, Name};

use crate::body::{Body, Power};
use crate::checker::{Checker, Lowered, made_up};
use crate::routine::Callable;

const HELP: &str = "name a rule whose last two inputs are the space left and the space entered";

impl Checker<'_> {
    /// A rule's function, or else one that makes its result the optional `price` that the IR needs.
    fn priced(&mut self, rule: &Callable, name: &Name, price: Type) -> Lowered<FunctionId> {
        let ty = price.or_none();
        if rule.result.clone()?.is_some_and(|result| ty.accepts(&result)) {
            return Ok(rule.function);
        }
        let doc = format!("What `{}` makes a step cost.", name.text);
        let about = made_up(format!("{}_of_step", name.text), doc, name.span);
        let mut body = Body::new(self, &name.text, name.span);
        body.power = Power::Reads("a cost");
        let params = rule.params.iter();
        let args = params.map(|it| body.param(&it.name.text, it.declared.ty.clone())).collect();
        let cost = body.invoke_for_value(rule, name, args, name.span)?;
        let cost = body.convert(body.totalled(cost), &ty.clone().into(), name.span, "a cost")?;
        body.emit(StmtKind::Return(Some(cost)));
        Ok(body.finish(about, FunctionRole::Internal, Some(ty)))
    }
}

impl Body<'_, '_> {
    pub(crate) fn reach(
        &mut self,
        start: &ast::Expr,
        budget: &ast::Expr,
        cost: &ast::Expr,
    ) -> Lowered<Expr> {
        let (from, limit) =
            self.both(|body| body.locatable(start), |body| body.required(budget, None))?;
        let (map, from) = self.space_of(from, start.span)?;
        let mark = self.mark();
        let (routine, name, args) = self.passed_routine(cost, HELP)?;
        let rule = self.cx.callable(routine, name.span)?;
        let (range, scale) = self.step_cost(&rule, map, &name)?;
        let args =
            self.single_arguments(&name, &rule.params[..rule.params.len() - 2], args, cost.span)?;
        let limit = self.hold(limit, mark);
        let start = self.hold(from, mark);
        let range = Range::new(range.min.max(0), range.max.max(0));
        let price = Type::Number { range, scale };
        let budget = self.spendable(limit, &price, budget.span)?;
        let cost = self.cx.priced(&rule, &name, price)?;
        let reach = Reach { map, start, budget, cost, args };
        Ok(Expr { kind: ExprKind::Reach(Box::new(reach)), ty: Type::set_of(map) })
    }

    /// The bounds and the scale of what a rule gives, if it can price a step on a map.
    fn step_cost(&mut self, rule: &Callable, map: DomainId, name: &Name) -> Lowered<(Range, i64)> {
        let ends = rule.params.last_chunk::<2>();
        let result = rule.result.clone()?.map(|ty| self.cx.total_type(&ty).required().clone());
        let (code, problem) = match result {
            _ if !ends
                .is_some_and(|ends| ends.iter().all(|it| it.declared.ty == Type::Member(map))) =>
            {
                (Code::WrongArguments, "does not take the two spaces of a step")
            }
            _ if !rule.pure => (Code::EffectInRule, "may roll, ask or change things"),
            Some(Type::Number { range, scale }) => return Ok((range, scale)),
            _ => (Code::TypeMismatch, "does not give a number"),
        };
        let message = format!("`{}` cannot be a cost, because it {problem}", name.text);
        let help = format!("{HELP}, and which gives a number, or `none` to bar the way");
        Err(self.cx.error(code, name.span, message, help))
    }

    /// A budget in the units of a price. A part of a unit buys nothing, and so is dropped.
    fn spendable(&mut self, budget: Expr, price: &Type, span: Span) -> Lowered<Expr> {
        let (&Type::Number { scale: given, .. }, &Type::Number { scale, .. }) = (&budget.ty, price)
        else {
            return Err(self.mismatch(&budget, price, span, "a budget"));
        };
        let units = self.scaled(budget, scale, price, span)?;
        let divide = Op::Divide(Rounding::Down);
        self.compute(divide, units, Expr::whole(given), price, span)
    }
}
