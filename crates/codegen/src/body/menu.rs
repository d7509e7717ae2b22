//! What is legal at a decision.
//!
//! Each ask gets two methods, which take the locals that its offers read. One gives the legal
//! actions as an iterator that can count and skip, and one tests an action without listing any.
//! They never fail, because the ask has looked for faults before it paused.

use playsheet_ir::{Ask, Expr, FunctionId, LocalId, Offer, Secrecy, Source, Span, Type};
use proc_macro2::TokenStream;
use quote::quote;

use super::Body;
use crate::code::{Code, Int, Repr, number};
use crate::doc::{Doc, code};
use crate::engine::Engine;
use crate::found::Question;
use crate::naming::Scope;
use crate::types::all;

impl<'a> Body<'a> {
    /// Writes the methods for an ask, unless its copy has had them written, and gives its number.
    pub(super) fn question(engine: &'a Engine<'a>, id: FunctionId, ask: &Ask, span: Span) -> usize {
        let position = engine.ask_positions[&std::ptr::from_ref(ask)];
        let id = engine.prepared.originals.get(&id).copied().unwrap_or(id);
        if let Some(&known) = engine.found.borrow().question_numbers.get(&(id, position)) {
            return known;
        }
        let function = &engine.names.functions[&id].name;
        let choices = ask.offers.iter().map(|offer| &engine.names.choices[offer.choice].name);
        let choices: Vec<_> = choices.map(ToString::to_string).collect();
        let text = choices.first().cloned().unwrap_or_default();
        let name = engine.found.borrow_mut().question_names.camel(&text, &format!("in {function}"));
        let (actions, allows) =
            (engine.method(&format!("{name} actions")), engine.method(&format!("{name} allows")));

        let mut body = Body::new(engine, id);
        let locals: Vec<LocalId> = ask.deciding_locals().into_iter().collect();
        locals.iter().for_each(|&local| body.bind(local));
        let menus: Vec<_> = ask.offers.iter().map(|offer| body.menu(offer, 0)).collect();
        let menu =
            menus.into_iter().rev().reduce(|rest, menu| quote!(support::either(#menu, #rest)));
        let menu = menu.unwrap_or(quote!(iter::empty()));
        let tests: Vec<_> = ask.offers.iter().map(|offer| body.allows(offer)).collect();
        let others = (ask.offers.len() < engine.program.choices.len()).then(|| quote!(_ => false,));
        let params: Vec<_> = locals.iter().map(|&local| body.parameter(local)).collect();

        let listed: Vec<_> = choices.iter().map(|choice| code(choice)).collect();
        let doc = Doc::new(format!("{}, in `{function}`.", listed.join(" or ")));
        let doc = doc.at(engine.program, span);
        let methods = quote! {
            #doc
            #[inline]
            pub(crate) fn #actions(&self #(, #params)*)
                -> impl support::Menu<Item = Action> + '_
            {
                #menu
            }
            #[inline]
            fn #allows(&self #(, #params)*, chosen: Action) -> bool {
                match chosen { #(#tests)* #others }
            }
        };
        let mut scope = Scope::reserving("chosen");
        let fields = locals.iter().map(|&local| &body.function.locals[local]);
        let fields = fields.map(|local| (scope.snake(&local.name, "value"), local.ty.clone()));
        let (fields, secrets) = (fields.collect(), body.secrets(ask));
        let mut found = engine.found.borrow_mut();
        let number = found.questions.len();
        found.question_numbers.insert((id, position), number);
        found.questions.push(Question { name, doc, fields, actions, allows, methods, secrets });
        number
    }

    /// The actions that are kept from the other sides, each with what they hear of it.
    fn secrets(&self, ask: &Ask) -> Vec<(TokenStream, Option<TokenStream>)> {
        let heard = |offer: &Offer| {
            let (name, ty) =
                (&self.engine.names.choices[offer.choice].name, &self.engine.names.own.choice);
            let choice = match offer.secrecy {
                Secrecy::Open => return None,
                Secrecy::Arguments => Some(quote!(Some(#ty::#name))),
                Secrecy::Whole => Some(quote!(None)),
                Secrecy::Silent => None,
            };
            Some((quote!(Action::#name { .. }), choice))
        };
        let mut secrets: Vec<_> = ask.offers.iter().filter_map(heard).collect();
        let is_like_first = |it: &Offer| it.secrecy == ask.offers[0].secrecy;
        if ask.offers.iter().all(|it| it.secrecy >= Secrecy::Whole && is_like_first(it)) {
            secrets = Vec::from_iter(secrets.pop().map(|(_, choice)| (quote!(_), choice)));
        }
        secrets
    }

    /// A value whose faults the ask has ruled out.
    fn assured(&mut self, expr: &Expr) -> Code {
        let code = self.exact(expr);
        if !self.engine.faults(expr) {
            return code;
        }
        let (value, ty) = (code.ok(), self.engine.ty(&expr.ty));
        let checked = quote!(support::checked::<#ty, Fault>(|| #value));
        Code::of(self.engine.known(&checked, &expr.ty), &expr.ty)
    }

    /// The legal actions of an offer, for the values that its earlier arguments have now.
    fn menu(&mut self, offer: &Offer, depth: usize) -> TokenStream {
        let Some((local, source)) = offer.args.get(depth) else {
            let action = self.offered_action(offer);
            return match offer.guard.as_ref().map(|guard| self.assured(guard).loose()) {
                Some(guard) => quote!(support::only_if(#guard, #action)),
                None => quote!(iter::once(#action)),
            };
        };
        let binder = self.local_ty(*local);
        if depth + 1 < offer.args.len() {
            let values = self.choosable(source, binder);
            let inner = self.closure(*local, false, |body| body.menu(offer, depth + 1));
            return quote!(support::offer(#values.flat_map(move #inner), convert::identity));
        }
        let capture = (depth > 0).then(|| quote!(move));
        let action = self.closure(*local, false, |body| body.offered_action(offer));
        let Some(guard) = &offer.guard else {
            let values = self.choosable(source, binder);
            return quote!(support::offer(#values, #capture #action));
        };
        let mask = self.mask(source, binder);
        let guard = self.closure(*local, mask.is_none(), |body| body.assured(guard).loose());
        if let Some(mask) = mask {
            return quote!(support::sieve(#mask, move #guard, #capture #action));
        }
        let values = self.choosable(source, binder);
        quote!(support::offer(#values.filter(move #guard), #capture #action))
    }

    /// The values of a source as a set without copies, if they are one or are a short range.
    fn mask(&mut self, source: &Source, binder: &Type) -> Option<TokenStream> {
        const WIDEST: u64 = 128;
        match source {
            Source::Items(items) if items.ty.element().map(Repr::of) == Some(Repr::of(binder)) => {
                let (set, distinct) = (self.assured(items), self.distinct(items, binder));
                Some(quote!(#set #distinct))
            }
            Source::Range(first, last, 1) if matches!(Repr::of(binder), Repr::Int(_)) => {
                let bounds = self.engine.bounds(binder);
                let is_whole =
                    [first, last].map(Expr::as_scalar) == [bounds.min, bounds.max].map(Some);
                let set = Type::Set(Box::new(binder.clone()));
                let all = || self.engine.constructed(&set, &quote!(full()));
                (is_whole && (1..=WIDEST).contains(&bounds.count()))
                    .then(all)
                    .map(|all| quote!(#all))
            }
            Source::Items(_) | Source::Range(..) | Source::Points { .. } => None,
        }
    }

    /// What makes a set hold each value once, if it might not.
    fn distinct(&self, set: &Expr, binder: &Type) -> Option<TokenStream> {
        let element = set.ty.element().unwrap_or(binder);
        let has_copies =
            self.engine.program.capacity(element) > self.engine.bounds(element).count();
        has_copies.then(|| quote!(.distinct()))
    }

    fn offered_action(&mut self, offer: &Offer) -> TokenStream {
        let fields = &self.engine.program.choices[offer.choice].fields;
        let values = offer.args.iter().zip(fields).map(|((local, _), field)| {
            let value = self.read(*local);
            self.engine.as_type(value, &field.ty).loose()
        });
        let values = values.collect();
        self.action(offer, values)
    }

    /// The values of a source, each once.
    fn choosable(&mut self, source: &Source, binder: &Type) -> TokenStream {
        match source {
            Source::Items(items) => {
                let (set, element) = (self.assured(items), items.ty.element().unwrap_or(binder));
                let distinct = self.distinct(items, binder);
                self.converted(quote!(#set #distinct.iter()), Repr::of(element), binder)
            }
            Source::Range(first, last, step) => {
                let ends = (self.assured(first), self.assured(last));
                self.range(ends, first, last, *step, binder)
            }
            Source::Points { centre, within, every } => {
                let (centre, within) = (self.assured(centre), self.assured(within));
                let lattice = self.lattice(&centre, &within, *every);
                quote!(#lattice.menu())
            }
        }
    }

    /// The arm that says whether an offer has an action.
    fn allows(&mut self, offer: &Offer) -> TokenStream {
        let fields = &self.engine.program.choices[offer.choice].fields;
        let mut names = Vec::new();
        // Each test, and then the conversion that it makes safe.
        let mut steps = Vec::new();
        offer.args.iter().for_each(|(local, _)| self.bind(*local));
        for ((local, source), field) in offer.args.iter().zip(fields) {
            let (ty, name) = (self.local_ty(*local), self.binding(*local).name.clone());
            if Repr::of(ty) != Repr::of(&field.ty) {
                let (bounds, given) = (self.engine.bounds(ty), Code::of(&name, &field.ty));
                let (min, max) = (number(bounds.min), number(bounds.max));
                let (wide, value) =
                    (self.engine.as_int(given.clone(), Int::I64), self.engine.as_type(given, ty));
                steps.push((
                    quote!((#min..=#max).contains(&#wide)),
                    Some(quote!(let #name = #value;)),
                ));
            }
            steps.push((self.is_among(source, Code::of(&name, ty), ty), None));
            names.push(quote!(#name));
        }
        steps.extend(offer.guard.as_ref().map(|guard| (self.assured(guard).loose(), None)));
        offer.args.iter().for_each(|(local, _)| drop(self.unbind(*local)));
        let mut tests: Vec<TokenStream> = Vec::new();
        for (test, conversion) in steps.into_iter().rev() {
            if let Some(conversion) = conversion {
                let rest = all(tests.drain(..).rev());
                tests.push(quote!({ #conversion #rest }));
            }
            tests.push(quote!((#test)));
        }
        let (action, test) = (self.action(offer, names), all(tests.into_iter().rev()));
        quote!(#action => #test,)
    }

    fn is_among(&mut self, source: &Source, value: Code, ty: &Type) -> TokenStream {
        let engine = self.engine;
        match source {
            Source::Items(items) if items.ty.element().map(Repr::of) == Some(Repr::of(ty)) => {
                let set = self.assured(items);
                quote!(#set.contains(#value))
            }
            Source::Items(items) => {
                let (set, value) = (self.assured(items), engine.as_int(value, Int::I64));
                quote!(support::holds_number(#set, #value))
            }
            Source::Range(first, last, step) => {
                let ends = [self.assured(first), self.assured(last), value];
                let range = engine.bounds(&first.ty).join(engine.bounds(&last.ty));
                let int = match Repr::of(ty) {
                    Repr::Int(int) if *step == 1 && int.range().covers(range) => int,
                    _ => Int::I64,
                };
                let [first, last, value] = ends.map(|code| engine.as_int(code, int));
                let (from, to, step_tokens) = (first.loose(), last.loose(), number(*step));
                let offset = if first.constant == Some(0) {
                    quote!(#value)
                } else {
                    quote!((#value - #from))
                };
                let in_step = (*step != 1).then(|| quote!(&& #offset % #step_tokens == 0));
                quote!((#from..=#to).contains(&#value) #in_step)
            }
            Source::Points { centre, within, every } => {
                let (centre, within) = (self.assured(centre), self.assured(within));
                let lattice = self.lattice(&centre, &within, *every);
                quote!(#lattice.contains(#value))
            }
        }
    }
}
