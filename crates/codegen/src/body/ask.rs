//! Decisions: pausing for one or making it at random, and carrying out what was chosen.

use playsheet_ir::{Ask, Offer, Stmt};
use proc_macro2::TokenStream;
use quote::quote;

use super::{Body, Flow};
use crate::found::{Question, heard};
use crate::prepare::is_atom;
use crate::types::with_fields;

impl<'a> Body<'a> {
    /// The statement itself: pauses, unless nothing is legal.
    pub(super) fn ask(&mut self, stmt: &'a Stmt, ask: &'a Ask) -> Flow {
        let checks: TokenStream = ask.offers.iter().map(|offer| self.check(offer, 0)).collect();
        let side = self.expr(&ask.side);
        let ((at, question), stop) = (self.asking(stmt, ask), &self.engine.names.own.stop);
        let pause = quote!(return Err(#stop::Ask(#side, #at)););
        if ask.always_asks() {
            return Flow::away(quote!(#checks #pause));
        }
        let actions = self.engine.found.borrow().questions[question].actions.clone();
        let args: Vec<_> =
            ask.deciding_locals().into_iter().map(|local| self.read(local)).collect();
        let asked = quote!(#checks if self.#actions(#(#args),*).next().is_some() { #pause });
        Flow::on(asked).then(self.block(&ask.otherwise))
    }

    /// The statement in a function that does not pause: chooses, and goes on.
    pub(super) fn ask_at_random(&mut self, stmt: &'a Stmt, ask: &'a Ask) -> Flow {
        let checks: TokenStream = ask.offers.iter().map(|offer| self.check(offer, 0)).collect();
        let number = Body::question(self.engine, self.id, ask, stmt.span);
        let args: Vec<_> =
            ask.deciding_locals().into_iter().map(|local| self.read(local)).collect();
        let (name, side) = (self.temporary("decider"), self.expr(&ask.side));
        self.scope.release(&name);
        let (naming, decider) = match is_atom(&ask.side) {
            true => (None, quote!(#side)),
            false => (Some(quote!(let #name = #side;)), quote!(#name)),
        };
        let found = self.engine.found.borrow();
        let Question { actions, secrets, .. } = &found.questions[number];
        let patterns: Vec<_> = secrets.iter().map(|(pattern, _)| pattern).collect();
        let events: Vec<_> = secrets.iter().map(|(_, it)| heard(&decider, it.as_ref())).collect();
        let disguise = match (&patterns[..], &events[..]) {
            ([], _) => quote!(story::Heard::Openly),
            ([any], [event]) if any.to_string() == "_" => event.clone(),
            _ => {
                let others = (events.len() < self.engine.program.choices.len())
                    .then(|| quote!(_ => story::Heard::Openly,));
                quote!(match action { #(#patterns => #events,)* #others })
            }
        };
        let choose = quote! {
            #checks
            #naming
            let chosen = support::choose(self.#actions(#(#args),*), chance);
            if let Some(action) = chosen {
                counts.decided(budget);
                story::log_choice(log, #decider as usize, Event::Chose { side: #decider, action }, #disguise);
            }
        };
        drop(found);
        Flow::on(choose).then(self.chosen(ask))
    }

    /// Works out the sources of an offer from one argument on, and its guard, for their faults.
    fn check(&mut self, offer: &Offer, depth: usize) -> TokenStream {
        let mut faults = offer.guard.as_ref().is_some_and(|guard| self.engine.faults(guard));
        for (_, source) in &offer.args[depth..] {
            source.exprs(&mut |operand| faults |= self.engine.faults(operand));
        }
        match (offer.args.get(depth), &offer.guard) {
            _ if !faults => TokenStream::new(),
            (None, guard) => {
                let guard = guard.as_ref().map(|guard| self.expr(guard));
                quote!(let _ = #guard;)
            }
            (Some((local, source)), _) => {
                let values = self.iterable(source, self.local_ty(*local));
                self.bind(*local);
                let inner = self.check(offer, depth + 1);
                let pattern = self.unbind(*local);
                if inner.is_empty() {
                    quote!(let _ = #values;)
                } else {
                    quote!(for #pattern in #values { #inner })
                }
            }
        }
    }

    /// Carries out the action that was chosen.
    pub(super) fn chosen(&mut self, ask: &'a Ask) -> Flow {
        let mut arms = Vec::new();
        let mut leaves = true;
        for offer in &ask.offers {
            offer.args.iter().for_each(|(local, _)| self.bind(*local));
            let body = self.block(&offer.body);
            leaves &= body.leaves;
            let fields = &self.engine.program.choices[offer.choice].fields;
            let mut lets = TokenStream::new();
            let patterns: Vec<_> = (offer.args.iter().zip(fields))
                .map(|((local, _), field)| self.unbind_from(*local, &field.ty, &mut lets))
                .collect();
            arms.push((self.action(offer, patterns), quote!(#lets #body)));
        }
        // `apply` lets no other action through, so the last arm is only for a choice of none.
        let lapses = match self.machine {
            Some(_) => self.engine.prepared.can_lapse(ask),
            None => !ask.always_asks(),
        };
        let other = match (lapses, leaves) {
            (true, _) => self.block(&ask.otherwise),
            (false, true) => self.end(quote!(Outcome::Unfinished)),
            (false, false) => Flow::default(),
        };
        if other.tokens.is_empty() {
            arms.retain(|(_, body)| !body.is_empty());
        }
        let tokens = match &arms[..] {
            [] => other.tokens,
            [(action, body)] => quote!(if let Some(#action) = chosen { #body } else { #other }),
            _ => {
                let (actions, bodies): (Vec<_>, Vec<_>) = arms.into_iter().unzip();
                quote!(match chosen { #(Some(#actions) => { #bodies })* _ => { #other } })
            }
        };
        Flow { tokens, leaves: leaves && other.leaves }
    }

    pub(super) fn action(&self, offer: &Offer, fields: Vec<TokenStream>) -> TokenStream {
        let choice = &self.engine.names.choices[offer.choice];
        let name = &choice.name;
        with_fields(&quote!(Action::#name), &choice.fields, fields)
    }
}
