//! `if` and `match`.

use playsheet_ir::{Arm, Expr, LocalId, Pattern, Range, Stmt, StmtKind, Type};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::{Body, Flow};
use crate::code::{Code, Repr};
use crate::prepare::{presence, unwraps};

/// What one arm needs beyond its Rust pattern: lengths and fractions are matched by a guard.
#[derive(Default)]
struct Extras {
    guards: Vec<TokenStream>,
    temporaries: Vec<Ident>,
}

impl<'a> Body<'a> {
    pub(super) fn branch(&mut self, test: &Expr, then: &'a [Stmt], otherwise: &'a [Stmt]) -> Flow {
        if let Some((optional, is_present)) = presence(test) {
            let (present, absent) = if is_present { (then, otherwise) } else { (otherwise, then) };
            if let Some((StmtKind::Let(local, value), rest)) =
                present.split_first().map(|(first, rest)| (&first.kind, rest))
                && unwraps(value, optional)
            {
                return self.if_let(*local, optional, rest, absent);
            }
        }
        let is_turned = then.is_empty() && !otherwise.is_empty();
        let (then, otherwise) = if is_turned { (otherwise, then) } else { (then, otherwise) };
        let test = self.test(test, !is_turned);
        let (then, otherwise) = (self.block(then), self.block(otherwise));
        let leaves = then.leaves && otherwise.leaves;
        Flow { tokens: quote!(if #test { #then } else { #otherwise }), leaves }
    }

    fn if_let(&mut self, local: LocalId, from: &Expr, then: &'a [Stmt], or: &'a [Stmt]) -> Flow {
        let optional = self.typed(from, &self.local_ty(local).clone().or_none());
        self.bind(local);
        let then = self.block(then);
        let test = match self.unbind_used(local) {
            Some(name) => quote!(let Some(#name) = #optional),
            None => quote!(#optional.is_some()),
        };
        let or = self.block(or);
        Flow { leaves: then.leaves && or.leaves, tokens: quote!(if #test { #then } else { #or }) }
    }

    pub(super) fn select(&mut self, subjects: &[Expr], arms: &'a [Arm]) -> Flow {
        let values: Vec<_> = subjects.iter().map(|subject| self.exact(subject)).collect();
        let is_total = |arm: &Arm| arm.patterns.iter().all(|pattern| *pattern == Pattern::Any);
        let arms = &arms[..arms.iter().position(is_total).map_or(arms.len(), |last| last + 1)];

        // Some arm always matches, but rustc does not know the bounds of a number.
        let is_proved = arms.last().is_some_and(is_total) || self.covers(subjects, arms);
        let last_binds = arms.last().is_some_and(|arm| arm.binders().next().is_some());
        let mut flow = Flow::away(TokenStream::new());
        for (index, arm) in arms.iter().enumerate() {
            let is_rest = index + 1 == arms.len() && !is_proved && !last_binds;
            let (head, body) = self.arm(subjects, arm, is_rest || is_total(arm));
            flow.leaves &= body.leaves;
            flow.tokens.extend(quote!(#head => { #body }));
        }
        if !is_proved && (last_binds || arms.is_empty()) {
            let rest = if flow.leaves { self.finish() } else { Flow::default() };
            flow.tokens.extend(quote!(_ => { #rest }));
        }
        let subject = tuple(values.iter().map(|value| quote!(#value)).collect());
        Flow { tokens: quote!(match #subject { #flow }), leaves: flow.leaves }
    }

    /// Whether rustc will see that the arms take every value.
    fn covers(&self, subjects: &[Expr], arms: &[Arm]) -> bool {
        let [subject] = subjects else { return false };
        let count = match subject.ty.required() {
            Type::Record(record) => self.engine.program.records[*record].cases.len(),
            ty @ (Type::Flag | Type::Member(_)) => self.engine.bounds(ty).count() as usize,
            _ => return false,
        };
        let mut taken = vec![false; count];
        let mut takes_none = !matches!(subject.ty, Type::Optional(_));
        for arm in arms {
            match &arm.patterns[0] {
                Pattern::Any => return true,
                Pattern::None => takes_none = true,
                Pattern::Among(ranges) => {
                    values(ranges).for_each(|value| taken[value as usize] = true);
                }
                Pattern::Case(case, _) => taken[*case as usize] = true,
            }
        }
        takes_none && !taken.contains(&false)
    }

    fn arm(&mut self, subjects: &[Expr], arm: &'a Arm, is_rest: bool) -> (TokenStream, Flow) {
        if is_rest {
            return (quote!(_), self.block(&arm.body));
        }
        arm.binders().for_each(|local| self.bind(local));
        let mut extras = Extras::default();
        let holders: Vec<_> = (subjects.iter().zip(&arm.patterns))
            .map(|(subject, pattern)| self.guarded(pattern, subject.ty.required(), &mut extras))
            .collect();
        let body = self.block(&arm.body);
        let mut lets = TokenStream::new();
        let patterns = (subjects.iter().zip(&arm.patterns).zip(holders)).map(
            |((subject, pattern), holder)| self.pattern(pattern, &subject.ty, holder, &mut lets),
        );
        let pattern = tuple(patterns.collect());
        extras.temporaries.iter().for_each(|name| self.scope.release(name));
        let guard = (!extras.guards.is_empty()).then(|| crate::types::all(extras.guards));
        let guard = guard.map(|guard| quote!(if #guard));
        (quote!(#pattern #guard), Flow::on(lets).then(body))
    }

    /// Names a subject that only a guard can test, and adds the guard.
    fn guarded(&mut self, pattern: &Pattern, ty: &Type, extras: &mut Extras) -> Option<Ident> {
        let (Pattern::Among(ranges), repr @ (Repr::Length | Repr::Fixed(_))) =
            (pattern, Repr::of(ty))
        else {
            return None;
        };
        let name = self.temporary(if repr == Repr::Length { "length" } else { "number" });
        let (engine, bounds) = (self.engine, self.engine.bounds(ty));
        let test = |range: &Range| {
            let [below, min, max] = [range.min.saturating_sub(1), range.min, range.max]
                .map(|end| engine.scalar(end, &repr));
            // A band starts just above the round figure at which the one before it ends.
            let is_band = repr == Repr::Length && range.min % 100 == 1;
            let from = if is_band { quote!(#name > #below) } else { quote!(#name >= #min) };
            match (range.min > bounds.min, range.max < bounds.max) {
                _ if range.min == range.max => quote!(#name == #min),
                (true, true) if !is_band => quote!((#min..=#max).contains(&#name)),
                (true, true) => quote!(#from && #name <= #max),
                (true, false) => from,
                (false, _) => quote!(#name <= #max),
            }
        };
        let tests = ranges.iter().map(test);
        extras.guards.push(quote!((#(#tests)||*)));
        extras.temporaries.push(name.clone());
        Some(name)
    }

    /// A pattern whose binders have been used. `lets` receives any conversion that they need.
    fn pattern(
        &mut self,
        pattern: &Pattern,
        ty: &Type,
        holder: Option<Ident>,
        lets: &mut TokenStream,
    ) -> TokenStream {
        let present = match (pattern, ty.required()) {
            (Pattern::Any, _) => return quote!(_),
            (Pattern::None, _) => return quote!(None),
            (Pattern::Among(_), _) if holder.is_some() => quote!(#holder),
            (Pattern::Among(ranges), ty) => self.engine.among(ranges, ty),
            (Pattern::Case(case, locals), &Type::Record(record)) => {
                let fields = &self.engine.program.records[record].cases[*case as usize].fields;
                let patterns: Vec<_> = (locals.iter().zip(fields))
                    .map(|(local, field)| {
                        local.map_or(quote!(_), |local| self.unbind_from(local, &field.ty, lets))
                    })
                    .collect();
                self.engine.record(record, *case, patterns)
            }
            (Pattern::Case(..), _) => quote!(_),
        };
        if let Type::Optional(_) = ty { quote!(Some(#present)) } else { present }
    }

    /// Ends the scope of a local that a pattern takes from a field of a type that may differ.
    pub(super) fn unbind_from(
        &mut self,
        local: LocalId,
        field: &Type,
        lets: &mut TokenStream,
    ) -> TokenStream {
        let (ty, name) = (self.local_ty(local), self.binding(local).name.clone());
        let Some(pattern) = self.unbind_used(local) else { return quote!(_) };
        if Repr::of(field) == Repr::of(ty) {
            return pattern;
        }
        let value = self.engine.as_type(Code::of(&name, field), ty);
        lets.extend(quote!(let #pattern = #value;));
        quote!(#name)
    }
}

impl crate::engine::Engine<'_> {
    /// The pattern for some flags, whole numbers or members.
    pub(crate) fn among(&self, ranges: &[Range], ty: &Type) -> TokenStream {
        let repr = Repr::of(ty);
        let one = |value| self.scalar(value, &repr).bare();
        if !matches!(repr, Repr::Int(_)) {
            let each = values(ranges).map(one);
            return quote!(#(#each)|*);
        }
        let each = ranges.iter().map(|range| {
            let (min, max) = (one(range.min), one(range.max));
            if range.min == range.max { min } else { quote!(#min..=#max) }
        });
        quote!(#(#each)|*)
    }
}

fn values(ranges: &[Range]) -> impl Iterator<Item = i64> {
    ranges.iter().flat_map(|range| range.min..=range.max)
}

/// One thing, or a tuple of several.
pub(crate) fn tuple(mut items: Vec<TokenStream>) -> TokenStream {
    if items.len() == 1 { items.remove(0) } else { quote!((#(#items),*)) }
}
