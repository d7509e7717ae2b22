//! Decisions: nested loops that list the legal actions, the pause, and a body for each offer.

use playsheet_ir::{Ask, Offer, Source, Stmt};

use super::{Compiler, add};
use crate::code::{self, Instr, Pc};
use crate::memory::Slot;
use crate::operate::Kind;
use crate::walk::Walk;

impl Compiler<'_> {
    pub(super) fn ask(&mut self, stmt: &Stmt, ask: &Ask) {
        let side = self.reserve(1);
        self.compute(side, &ask.side);
        // The offers share these slots, since only one is listed or carried out at a time.
        let args =
            self.reserve(ask.offers.iter().map(|offer| offer.args.len() as u32).max().unwrap_or(0));
        let (listing, first) = (self.here(), self.code.offers.len() as u32);
        for offer in &ask.offers {
            let (choice, secrecy, arity) = (offer.choice, offer.secrecy, offer.args.len() as u32);
            let entry =
                code::Offer { choice, side, args, arity, last: None, secrecy, body: Pc::HALT };
            let index = add(&mut self.code.offers, entry);
            self.with_args(offer, args, |this| this.list(offer, index, args, 0));
        }

        let frame = self.frame(stmt, &[(side, 1)]);
        let site = add(&mut self.code.asks, code::Ask { side, listing, frame, span: stmt.span });
        self.skippable(|this, end| {
            this.skippable(|this, otherwise| {
                this.emit(Instr::Ask { ask: site, target: otherwise });
                for (offer, index) in ask.offers.iter().zip(first..) {
                    this.code.offers[index as usize].body = this.here();
                    this.emit(Instr::Chosen { offer: index });
                    this.with_args(offer, args, |this| this.block(&offer.body));
                    this.emit(Instr::Jump(end));
                }
            });
            this.block(&ask.otherwise);
        });
    }

    fn with_args(&mut self, offer: &Offer, args: Slot, body: impl FnOnce(&mut Self)) {
        self.scoped(|this| {
            offer.args.iter().zip(0..).for_each(|((local, _), n)| this.house(*local, args + n));
            body(this);
        });
    }

    /// Lists the actions of an offer, once so many of its arguments have values.
    fn list(&mut self, offer: &Offer, index: u32, args: Slot, given: usize) {
        let Some((_, source)) = offer.args.get(given) else {
            return self.skippable(|this, illegal| {
                offer.guard.iter().for_each(|guard| this.jump_if(guard, false, illegal));
                this.emit(Instr::List { offer: index, state: args });
            });
        };
        let (walk, state) = self.begin_distinct(source);
        if given + 1 == offer.args.len() && offer.guard.is_none() {
            self.code.offers[index as usize].last = Some(walk);
            self.emit(Instr::List { offer: index, state });
        } else {
            self.each(args + given as u32, (walk, state), |this, _| {
                this.list(offer, index, args, given + 1)
            });
        }
    }

    /// Begins a walk in which the copies of a card count once.
    fn begin_distinct(&mut self, source: &Source) -> (Walk, Slot) {
        match self.begin(source) {
            (Walk::Set(shape), all) if shape.has_copies() => {
                let state = self.reserve(shape.width);
                self.clear(state, shape.width);
                self.operate(Kind::Distinct(shape.clone()), state, &[all]);
                (Walk::Set(shape), state)
            }
            walk => walk,
        }
    }
}
