//! Sources as iterators, and folds over them.
//!
//! A fold is a chain of iterator methods, unless it can fault or run out of budget: `?` cannot leave
//! a closure, so then it is a `for` loop.

use playsheet_ir::{Comparison, Expr, ExprKind, Fold, LocalId, Op, Range, Reduce, Source, Type};
use proc_macro2::TokenStream;
use quote::quote;

use super::Body;
use super::operation::working;
use crate::code::{Code, Int, Repr, number};

impl Body<'_> {
    /// Something for a `for` loop to go through, whose items have the binder's Rust type.
    pub(super) fn iterable(&mut self, source: &Source, binder: &Type) -> TokenStream {
        match source {
            Source::Items(items) if items.ty.element().map(Repr::of) == Some(Repr::of(binder)) => {
                let items = self.expr(items);
                quote!(#items)
            }
            _ => self.iterator(source, binder),
        }
    }

    pub(super) fn iterator(&mut self, source: &Source, binder: &Type) -> TokenStream {
        match source {
            Source::Items(items) => {
                let (code, element) = (self.expr(items), items.ty.element().unwrap_or(binder));
                let iter =
                    if let Type::Set(_) = items.ty { quote!(iter) } else { quote!(into_iter) };
                self.converted(quote!(#code.#iter()), Repr::of(element), binder)
            }
            Source::Range(first, last, step) => {
                let ends = (self.expr(first), self.expr(last));
                self.range(ends, first, last, *step, binder)
            }
            Source::Points { centre, within, every } => {
                let (centre, within) = (self.expr(centre), self.exact(within));
                let lattice = self.lattice(&centre, &within, *every);
                quote!(#lattice.iter())
            }
        }
    }

    pub(super) fn range(
        &self,
        (from, to): (Code, Code),
        first: &Expr,
        last: &Expr,
        step: i64,
        binder: &Type,
    ) -> TokenStream {
        let engine = self.engine;
        let range = engine.bounds(&first.ty).join(engine.bounds(&last.ty));
        let int = match Repr::of(binder) {
            Repr::Int(int) if int.range().covers(range) => int,
            Repr::Int(_) => working(&[&from, &to], range),
            _ => Int::I64,
        };
        let (from, to) = (engine.as_int(from, int), engine.as_int(to, int));
        let (from, to) = match to.constant {
            None => (from.loose(), quote!(#to)),
            Some(_) => (quote!(#from), to.loose()),
        };
        let step = (step != 1).then(|| number(step)).map(|step| quote!(.step_by(#step)));
        self.converted(quote!((#from..=#to)#step), Repr::Int(int), binder)
    }

    pub(super) fn lattice(&self, centre: &Code, within: &Code, every: i64) -> TokenStream {
        let (every, field) = (self.engine.length(every), self.engine.field());
        quote!(support::Lattice::new(#centre, #within, #every, #field))
    }

    pub(super) fn converted(&self, iterator: TokenStream, item: Repr, to: &Type) -> TokenStream {
        if item == Repr::of(to) {
            return iterator;
        }
        let value = self.engine.as_type(Code::new(quote!(value), item), to);
        quote!(#iterator.map(|value| #value))
    }

    /// A closure of a binder, which it takes by value or by reference.
    pub(super) fn closure(
        &mut self,
        binder: LocalId,
        by_reference: bool,
        body: impl FnOnce(&mut Self) -> TokenStream,
    ) -> TokenStream {
        self.bind(binder);
        let body = body(self);
        match self.unbind_used(binder) {
            Some(name) if by_reference => quote!(|&#name| #body),
            Some(name) => quote!(|#name| #body),
            None => quote!(|_| #body),
        }
    }

    /// Whether no value passes, if `all` says that better than `!any`.
    pub(super) fn none(&mut self, fold: &Fold) -> Option<Code> {
        let filter = fold.filter.as_ref().filter(|filter| !self.engine.faults(filter))?;
        let is_negative = matches!(filter.kind, ExprKind::Apply(Op::Not, _));
        (fold.reduce == Reduce::Any && is_negative).then(|| {
            let values = self.iterator(&fold.source, self.local_ty(fold.binder));
            let fails = self.closure(fold.binder, false, |body| body.test(filter, false).loose());
            Code::flag(quote!(#values.all(#fails)))
        })
    }

    pub(super) fn fold(&mut self, fold: &Fold, ty: &Type) -> Code {
        let each = match &fold.reduce {
            Reduce::Any => None,
            Reduce::Collect(each)
            | Reduce::Sum(each)
            | Reduce::Least(each)
            | Reduce::Most(each) => Some(each),
        };
        if fold.filter.iter().chain(each).any(|expr| self.engine.faults(expr)) {
            return self.fold_by_loop(fold, ty);
        }
        let (binder, binder_ty) = (fold.binder, self.local_ty(fold.binder));
        let is_binder = |expr: &Expr| expr.as_local() == Some(binder);
        let filter = |body: &mut Self, by_reference| {
            let filter = fold.filter.as_ref()?;
            Some(body.closure(binder, by_reference, |body| body.expr(filter).loose()))
        };
        if let (Source::Items(set), Reduce::Collect(each)) = (&fold.source, &fold.reduce)
            && set.ty == *ty
            && ty.element() == Some(binder_ty)
            && matches!(ty, Type::Set(_))
            && is_binder(each)
        {
            let method = if self.can_sift(fold) { quote!(sift) } else { quote!(filter) };
            let (set, filter) = (self.expr(set), filter(self, false).into_iter());
            return Code::of(quote!(#set #(.#method(#filter))*), ty);
        }
        if let (Source::Items(set), Reduce::Any) = (&fold.source, &fold.reduce)
            && self.can_sift(fold)
        {
            let (set, filter) = (self.expr(set), filter(self, false));
            return Code::flag(quote!(!#set.sift(#filter).is_empty()));
        }

        let values = self.iterator(&fold.source, binder_ty);
        if fold.reduce == Reduce::Any {
            return Code::flag(match filter(self, false) {
                Some(filter) => quote!(#values.any(#filter)),
                None => quote!(#values.next().is_some()),
            });
        }
        let filter = filter(self, true).into_iter();
        if let Reduce::Least(key) | Reduce::Most(key) = &fold.reduce
            && key.as_literal().is_some()
        {
            let first = filter.last().map_or(quote!(next()), |filter| quote!(find(#filter)));
            return Code::of(quote!(#values.#first), &binder_ty.clone().or_none());
        }
        self.reduce(fold, quote!(#values #(.filter(#filter))*), ty)
    }

    /// Whether a filter is better put to every member of a small type than to those of its set.
    fn can_sift(&self, fold: &Fold) -> bool {
        let (Source::Items(set), Some(filter), &Type::Member(domain)) =
            (&fold.source, &fold.filter, self.local_ty(fold.binder))
        else {
            return false;
        };
        let members = &self.engine.program.domains[domain].members;
        let mut is_quick = true;
        filter.walk(&mut |part| {
            is_quick &= match &part.kind {
                ExprKind::Literal(_) | ExprKind::And(..) | ExprKind::Or(..) | ExprKind::If(..) => {
                    true
                }
                ExprKind::Read(_) => !matches!(part.ty, Type::List(..) | Type::Record(_)),
                ExprKind::Apply(Op::Compare(_), sides) => {
                    let is_root =
                        |side: &Expr| matches!(side.kind, ExprKind::Apply(Op::Distance, _));
                    !sides.iter().any(is_root) || is_range_test(part)
                }
                ExprKind::Apply(op, _) => matches!(op, Op::Not | Op::Present | Op::Distance),
                _ => false,
            };
        });
        is_quick
            && set.ty == Type::set_of(domain)
            && members.len() <= 64
            && members.iter().all(|member| member.copies == 1)
    }

    fn reduce(&mut self, fold: &Fold, values: TokenStream, ty: &Type) -> Code {
        let (binder, binder_ty) = (fold.binder, self.local_ty(fold.binder));
        let mapped = |body: &mut Self, each: &Expr, repr: &Repr| {
            if each.as_local() == Some(binder) && Repr::of(binder_ty) == *repr {
                return values.clone();
            }
            let each = body.closure(binder, false, |body| {
                let each = body.expr(each);
                let each = body.engine.convert(each, repr);
                quote!(#each)
            });
            quote!(#values.map(#each))
        };
        let collected = |values: TokenStream, ty_tokens: TokenStream| {
            let typed = quote!(#values.collect::<#ty_tokens>());
            Code::with_loose(typed, quote!(#values.collect()), Repr::Other)
        };
        match &fold.reduce {
            Reduce::Any => Code::flag(quote!(#values.next().is_some())),
            Reduce::Collect(each) => {
                let element = Repr::of(ty.element().unwrap_or(ty));
                collected(mapped(self, each, &element), self.engine.ty(ty))
            }
            Reduce::Sum(each) if ty.range().is_none() => {
                let each = self.closure(binder, false, |body| {
                    let each = body.expr(each);
                    quote!(#each)
                });
                let empty = self.engine.any_literal(ty);
                Code::of(quote!(#values.map(#each).fold(#empty, |all, more| all + more)), ty)
            }
            Reduce::Sum(each) if each.as_scalar() == Some(1) => {
                Code::int(quote!(#values.count()), Int::Usize)
            }
            Reduce::Sum(each) => {
                let int = self.total_int(each, ty);
                let values = mapped(self, each, &Repr::Int(int));
                Code::int(quote!(#values.sum::<#int>()), int)
            }
            // `max_by_key` would give the last of those that tie.
            Reduce::Least(key) | Reduce::Most(key) => {
                let key = self.closure(binder, true, |body| body.key(&fold.reduce, key));
                Code::of(quote!(#values.min_by_key(#key)), &binder_ty.clone().or_none())
            }
        }
    }

    /// The key of a value, as something whose least is wanted.
    fn key(&mut self, reduce: &Reduce, key: &Expr) -> TokenStream {
        let key = if let ExprKind::Apply(Op::Distance, ends) = &key.kind {
            let (from, to) = (self.expr(&ends[0]), self.expr(&ends[1]));
            quote!(support::Separation::of(#from, #to))
        } else {
            let key = self.expr(key);
            quote!(#key)
        };
        if let Reduce::Most(_) = reduce { quote!(cmp::Reverse(#key)) } else { quote!(#key) }
    }

    fn total_int(&self, each: &Expr, total: &Type) -> Int {
        let range = self.engine.bounds(total).join(self.engine.bounds(&each.ty));
        match Repr::of(total) {
            Repr::Int(_) => Int::holding(range.join(Range::only(0))),
            _ => Int::I64,
        }
    }

    fn fold_by_loop(&mut self, fold: &Fold, ty: &Type) -> Code {
        let (engine, binder_ty) = (self.engine, self.local_ty(fold.binder));
        let values = self.iterable(&fold.source, binder_ty);
        let it = self.temporary(if let Reduce::Sum(_) = fold.reduce { "total" } else { "found" });
        self.bind(fold.binder);
        let (charge, filter) = fold.filter.as_ref().map(|filter| self.charged(filter)).unzip();
        let filter = filter.filter(|it| it.as_scalar() != Some(1)).map(|filter| self.expr(filter));
        let (start, step, end) = match &fold.reduce {
            Reduce::Any => (quote!(false), quote!(#it = true; break;), Code::of(&it, ty)),
            Reduce::Collect(each) => {
                let (empty, each) =
                    (engine.any_literal(ty), self.value(each, ty.element().unwrap_or(ty)));
                (quote!(#empty), quote!(#it = #it.with(#each);), Code::of(&it, ty))
            }
            Reduce::Sum(each) if ty.range().is_none() => {
                let (empty, each) = (engine.any_literal(ty), self.value(each, ty));
                (quote!(#empty), quote!(#it += #each;), Code::of(&it, ty))
            }
            Reduce::Sum(each) => {
                let int = self.total_int(each, ty);
                let (zero, each) = (engine.scalar(0, &Repr::Int(int)), self.int(each, int).loose());
                (quote!(#zero), quote!(#it += #each;), Code::int(&it, int))
            }
            Reduce::Least(key) | Reduce::Most(key) => {
                let (key, value) = (self.key(&fold.reduce, key), self.read(fold.binder));
                let keep =
                    quote!(#it.into_iter().chain([(#key, #value)]).min_by_key(|&(key, _)| key));
                let end = quote!(#it.map(|(_, value)| value));
                (quote!(None), quote!(#it = #keep;), Code::of(end, &binder_ty.clone().or_none()))
            }
        };
        let step = filter.map_or(step.clone(), |filter| quote!(if #filter { #step }));
        let binder = self.unbind(fold.binder);
        self.scope.release(&it);
        let tokens =
            quote!({ let mut #it = #start; for #binder in #values { #charge #step } #end });
        Code::new(tokens, end.repr)
    }
}

/// Whether a test compares a distance with a range, and so takes no square root.
fn is_range_test(test: &Expr) -> bool {
    let ExprKind::Apply(Op::Compare(comparison), sides) = &test.kind else { return false };
    !matches!(comparison, Comparison::Equal | Comparison::NotEqual)
        && matches!(sides[1].kind, ExprKind::Literal(_) | ExprKind::Read(_))
}
