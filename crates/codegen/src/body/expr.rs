//! Expressions, other than operations and folds.

use playsheet_ir::{
    Expr, ExprKind, Function, FunctionId, LocalId, Op, Place, Reach, StmtKind, Type, Value, VarId,
    walk_stmts,
};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::Body;
use crate::code::{Code, Int, Repr, number};
use crate::engine::{Failure, Home};
use crate::prepare::{defaulting, is_atom};

impl Body<'_> {
    /// In whatever form is nearest to hand: a number may be in a wider integer than its type's.
    pub(super) fn expr(&mut self, expr: &Expr) -> Code {
        let ty = &expr.ty;
        if let Some((optional, default)) = defaulting(expr)
            && !self.engine.faults(default)
        {
            return self.or_default(optional, default, ty);
        }
        match &expr.kind {
            ExprKind::Literal(value) => self.engine.literal(value, ty),
            ExprKind::Read(Place::Local(local)) => self.read(*local),
            ExprKind::Read(Place::Cell(var, indices)) => {
                Code::of(self.cell(*var, indices), &self.engine.program.vars[*var].ty)
            }
            ExprKind::Call(function, args) => self.call(*function, args),
            ExprKind::Apply(op, operands) => self.operation(*op, operands, ty),
            ExprKind::And(a, b) => {
                let (a, b) = (self.expr(a), self.expr(b));
                Code::flag(quote!(#a && #b))
            }
            ExprKind::Or(a, b) => {
                let (a, b) = (self.expr(a), self.expr(b));
                Code::flag(quote!(#a || #b))
            }
            ExprKind::If(condition, then, otherwise) => self.choice(condition, then, otherwise, ty),
            ExprKind::Let(local, value, body) => match self.charged(expr) {
                (charge, _) if charge.is_empty() => self.naming(*local, value, body, ty),
                (charge, body) => {
                    let body = self.typed(body, ty);
                    Code::of(quote!({ #charge #body }), ty)
                }
            },
            ExprKind::Fold(fold) => self.fold(fold, ty),
            ExprKind::Where(var, value) => self.holding(*var, value, ty),
            ExprKind::Reach(reach) => self.reach(reach),
        }
    }

    /// In the form of a type that accepts it.
    pub(super) fn typed(&mut self, expr: &Expr, ty: &Type) -> Code {
        if let ExprKind::Literal(value) = &expr.kind {
            return self.engine.literal(value, ty);
        }
        if let (ExprKind::Apply(Op::Present, value), Type::Optional(inner)) = (&expr.kind, ty) {
            return crate::types::some(&self.typed(&value[0], inner));
        }
        if let ExprKind::If(condition, then, otherwise) = &expr.kind
            && ty.accepts(&expr.ty)
            && defaulting(expr).is_none()
        {
            return self.choice(condition, then, otherwise, ty);
        }
        let code = self.expr(expr);
        self.engine.as_type(code, ty)
    }

    /// In the form of its own type.
    pub(super) fn exact(&mut self, expr: &Expr) -> Code {
        self.typed(expr, &expr.ty)
    }

    /// For a place whose Rust type is known to be that of `ty`.
    pub(super) fn value(&mut self, expr: &Expr, ty: &Type) -> TokenStream {
        self.typed(expr, ty).loose()
    }

    /// A scalar as one integer type.
    pub(super) fn int(&mut self, expr: &Expr, int: Int) -> Code {
        let code = self.expr(expr);
        self.engine.as_int(code, int)
    }

    /// A flag, or its opposite.
    pub(super) fn test(&mut self, flag: &Expr, wanted: bool) -> Code {
        if wanted {
            return self.expr(flag);
        }
        if let ExprKind::Apply(Op::Compare(_) | Op::Not, _) | ExprKind::Literal(_) = flag.kind {
            return self.expr(&flag.clone().negated());
        }
        if let ExprKind::Fold(fold) = &flag.kind
            && let Some(none) = self.none(fold)
        {
            return none;
        }
        let flag = self.expr(flag);
        Code::flag(quote!(!#flag))
    }

    pub(super) fn cell(&mut self, var: VarId, indices: &[Expr]) -> TokenStream {
        let indices = self.indices(var, indices);
        self.engine.cell(&self.base, var, &indices)
    }

    pub(super) fn indices(&mut self, var: VarId, indices: &[Expr]) -> Vec<TokenStream> {
        let types = &self.engine.program.vars[var].indices;
        indices.iter().zip(types).map(|(index, ty)| self.value(index, ty)).collect()
    }

    pub(super) fn arguments(&mut self, function: FunctionId, args: &[Expr]) -> Vec<TokenStream> {
        let function = &self.engine.program.functions[function];
        let types = function.params.iter().map(|param| &function.locals[param.local].ty);
        args.iter().zip(types).map(|(arg, ty)| self.value(arg, ty)).collect()
    }

    /// A call of a function that cannot pause.
    pub(super) fn call(&mut self, function: FunctionId, args: &[Expr]) -> Code {
        let args = self.arguments(function, args);
        let call = self.engine.call(&self.base, function, args);
        let result = self.engine.program.functions[function].result.as_ref();
        let repr = result.map_or(Repr::Other, Repr::of);
        match self.engine.plan.signatures[function].failure {
            Failure::Never => Code::new(call, repr),
            Failure::Fault | Failure::Outcome | Failure::Stop => Code::new(quote!(#call?), repr),
        }
    }

    fn choice(&mut self, condition: &Expr, then: &Expr, otherwise: &Expr, ty: &Type) -> Code {
        if *ty == Type::Flag && then.as_scalar().zip(otherwise.as_scalar()) == Some((1, 0)) {
            return self.expr(condition);
        }
        let condition = self.expr(condition);
        let (then, otherwise) = (self.typed(then, ty), self.typed(otherwise, ty));
        let (loose, otherwise) = (then.loose(), otherwise.loose());
        Code::with_loose(
            quote!(if #condition { #then } else { #otherwise }),
            quote!(if #condition { #loose } else { #otherwise }),
            Repr::of(ty),
        )
    }

    fn or_default(&mut self, optional: &Expr, default: &Expr, ty: &Type) -> Code {
        let optional = self.typed(optional, &ty.clone().or_none());
        let value = self.value(default, ty);
        if is_atom(default) {
            Code::of(quote!(#optional.unwrap_or(#value)), ty)
        } else {
            Code::of(quote!(#optional.unwrap_or_else(|| #value)), ty)
        }
    }

    /// The charge to the budget that an expression may begin with, and the rest of it.
    pub(super) fn charged<'e>(&mut self, expr: &'e Expr) -> (TokenStream, &'e Expr) {
        if let ExprKind::Let(_, value, rest) = &expr.kind
            && let ExprKind::Call(function, args) = &value.kind
            && *function == self.engine.prepared.spend
        {
            return (self.spend(args), rest);
        }
        (TokenStream::new(), expr)
    }

    fn naming(&mut self, local: LocalId, value: &Expr, body: &Expr, ty: &Type) -> Code {
        let value = self.typed(value, self.local_ty(local));
        self.bind(local);
        let body = self.typed(body, ty);
        let (pattern, loose) = (self.unbind(local), body.loose());
        let (typed, loose) =
            (quote!({ let #pattern = #value; #body }), quote!({ let #pattern = #value; #loose }));
        Code::with_loose(typed, loose, Repr::of(ty))
    }

    fn holding(&mut self, var: VarId, value: &Expr, ty: &Type) -> Code {
        let cell_ty = &self.engine.program.vars[var].ty;
        if self.engine.plan.homes[var] == Home::State && cell_ty.accepts(&value.ty) {
            let (cells, value) = (self.cell(var, &[]), self.value(value, cell_ty));
            return Code::of(quote!(#cells.holding(#value)), ty);
        }
        let common = common_type(cell_ty, &value.ty);
        let value = self.typed(value, &common);
        let (wanted, index) = (self.temporary("wanted"), self.temporary("index"));
        let cell = Code::of(self.engine.cell(&self.base, var, &[quote!(#index)]), cell_ty);
        let (cell, every) =
            (self.engine.as_type(cell, &common), self.engine.constructed(ty, &quote!(full())));
        [&wanted, &index].into_iter().for_each(|name| self.scope.release(name));
        let filter = quote!(#every.distinct().filter(|#index| #cell == #wanted));
        Code::of(quote!({ let #wanted = #value; #filter }), ty)
    }

    fn reach(&mut self, reach: &Reach) -> Code {
        let engine = self.engine;
        let (space, count) = (
            &engine.names.domains[reach.map].ty,
            number(engine.program.domains[reach.map].members.len()),
        );
        let mut operands = vec![self.expr(&reach.start).loose()];
        operands.push(self.int(&reach.budget, Int::I64).loose());
        operands.extend(self.arguments(reach.cost, &reach.args));

        // The cost is asked for many times, but its first arguments are worked out once.
        let mut names = vec![self.temporary("from"), self.temporary("to")];
        let mut lets = TokenStream::new();
        if !reach.args.iter().all(is_atom) {
            let exprs = [&reach.start, &reach.budget].into_iter().chain(&reach.args);
            let cost = &engine.program.functions[reach.cost];
            let params = cost.params.iter().map(|param| cost.locals[param.local].name.as_str());
            let named = exprs.zip(["start", "allowance"].into_iter().chain(params));
            for (operand, (_, name)) in
                operands.iter_mut().zip(named).filter(|(_, (expr, _))| !is_atom(expr))
            {
                let name = self.temporary(name);
                lets.extend(quote!(let #name = #operand;));
                *operand = name.to_token_stream();
                names.push(name);
            }
        }
        names.iter().for_each(|name| self.scope.release(name));

        let (start, budget, from, to) = (&operands[0], &operands[1], &names[0], &names[1]);
        let args = operands[2..].iter().cloned().chain([quote!(#from), quote!(#to)]).collect();
        let (call, signature) =
            (engine.call(&self.base, reach.cost, args), engine.plan.signatures[reach.cost]);
        let result = engine.program.functions[reach.cost].result.as_ref();
        let price = |call| {
            let price = Code::new(call, result.map_or(Repr::Other, Repr::of));
            engine.convert(price, &Repr::Optional(Box::new(Repr::Int(Int::I64))))
        };
        let (limits, adjacent) = (quote!(#start, #budget), quote!(#space::adjacent));
        let reached = if signature.failure == Failure::Never {
            let (price, least) = (price(call), least_price(&engine.program.functions[reach.cost]));
            let least = number(least);
            quote!(support::reachable::<_, #count>(#limits, #least, #adjacent, |#from, #to| #price))
        } else {
            let price = price(quote!(#call?)).ok();
            let error = if signature.budget { quote!(Outcome) } else { quote!(Fault) };
            quote!(support::try_reachable::<_, #count, #error>(#limits, #adjacent, |#from, #to| #price)?)
        };
        Code::new(if lets.is_empty() { reached } else { quote!({ #lets #reached }) }, Repr::Other)
    }
}

/// What every step that a cost allows costs at least.
fn least_price(cost: &Function) -> i64 {
    fn least(price: &Expr) -> Option<i64> {
        match &price.kind {
            ExprKind::Literal(Value::None) => None,
            ExprKind::Literal(Value::Scalar(price)) => Some(*price),
            ExprKind::Apply(Op::Present, price) => least(&price[0]),
            ExprKind::If(_, a, b) => least(a).into_iter().chain(least(b)).min(),
            _ => Some(price.ty.required().range().map_or(0, |range| range.min)),
        }
    }
    let mut prices = Vec::new();
    walk_stmts(&cost.body, &mut |stmt| {
        if let StmtKind::Return(Some(price)) = &stmt.kind {
            prices.extend(least(price));
        }
    });
    prices.into_iter().min().unwrap_or(0).max(0)
}

/// A type that accepts two which differ only in their bounds.
pub(super) fn common_type(a: &Type, b: &Type) -> Type {
    if let (Type::Optional(a), Type::Optional(b)) = (a, b) {
        return common_type(a, b).or_none();
    }
    a.range().zip(b.range()).map_or(a.clone(), |(first, second)| a.with_range(first.join(second)))
}
