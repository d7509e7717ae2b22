//! Dealing again the locals that waiting rules hold. A card is taken from the pile where it lay.

use std::collections::BTreeMap;

use playsheet_ir::{Comparison, DomainId, Expr, LocalId, Op, Place, Type, VarId};

use crate::body::{Body, combine, is_none, present};
use crate::knowledge::plan::{FACETS, Shadow};
use crate::knowledge::track::Store;

impl Body<'_, '_> {
    pub(super) fn redraw_locals(&mut self, store: &Store, viewer: &Expr) {
        // The cards that have been handed out, so that two names do not come to mean one card.
        let mut named = BTreeMap::<DomainId, LocalId>::new();
        for (&local, &var) in store.held.iter().rev() {
            let [value, size, home] = FACETS.map(|it| store.vars.get(&Shadow::Local(local, it)));
            let ty = self.cx.program.vars[var].ty.clone();
            let deck = self.cx.hidden_deck(&ty).filter(|_| !matches!(ty, Type::List(..)));
            let named = deck.map(|deck| {
                let (ty, none) = (Type::set_of(deck), self.cx.blank(&Type::set_of(deck)));
                (deck, *named.entry(deck).or_insert_with(|| self.store_mutable("named", ty, none)))
            });
            self.when(self.is_among(viewer, value), |body| {
                let is_size_hidden = body.is_among(viewer, size);
                let from = match (named, &ty) {
                    (Some((deck, named)), _) => body.cards_for(var, deck, home, named),
                    (None, Type::Set(element)) => body.every(element),
                    (None, _) => {
                        let any = body.any_value(&ty);
                        return body.set(var, [], any);
                    }
                };
                body.draw_into(var, from, is_size_hidden, named.map(|it| it.1));
            });
        }
    }

    /// The cards of a local's pile that no other names, or more if those are too few.
    fn cards_for(
        &mut self,
        var: VarId,
        deck: DomainId,
        home: Option<&VarId>,
        named: LocalId,
    ) -> Expr {
        let home = home.map_or(Expr::whole(0), |&it| self.cell(it, []));
        let pile = self.cx.cards_at(deck, home);
        let pile = self.store("pile", pile);
        let free = self.store("free", combine(Op::Subtract, pile.clone(), self.get(named)));
        let all = self.every(&Type::Member(deck));
        let is_set = self.cx.program.vars[var].ty.element().is_some();
        let wider = self.is_empty(pile.clone()).choose(all.clone(), pile.clone(), all.ty.clone());
        let wider = if is_set { pile } else { wider };
        self.is_empty(free.clone()).choose(wider, free, all.ty)
    }

    /// Fills a variable from a set. It keeps its size, or stays `none`, unless that is hidden too.
    fn draw_into(&mut self, var: VarId, from: Expr, is_size_hidden: Expr, named: Option<LocalId>) {
        let (old, element) = (self.cell(var, []), from.ty.element().unwrap_or(&from.ty).clone());
        let from = self.store_mutable("candidates", from.ty.clone(), from);
        let note = |body: &mut Self, one: &Expr| {
            named.into_iter().for_each(|named| body.insert(Place::Local(named), one.clone()));
        };
        if old.ty.element().is_none() {
            let one = self.pick("one", element, self.get(from));
            note(self, &one);
            let value = match &old.ty {
                Type::Optional(_) => {
                    let is_absent = is_size_hidden.choose(
                        self.uniform(Type::Flag),
                        is_none(old.clone()),
                        Type::Flag,
                    );
                    is_absent.choose(self.cx.blank(&old.ty), present(one), old.ty)
                }
                _ => one,
            };
            return self.set(var, [], value);
        }
        let (most, room) = (self.count_of(old.clone()), self.count_of(self.get(from)));
        let ty = most.ty.clone();
        let any = match is_size_hidden.as_scalar() {
            Some(0) => most.clone(),
            _ => self.any_up_to(room.clone()),
        };
        let count = is_size_hidden.choose(any, most, ty.clone());
        let count = self.store("count", Expr::apply(Op::Min, [count, room], ty));
        self.clear(var, []);
        self.when(count.clone().compare(Comparison::Greater, Expr::whole(0)), |body| {
            body.pick_several(count, from, |body, one| {
                note(body, &one);
                body.insert(Place::Cell(var, Vec::new()), one);
            });
        });
    }

    /// A number from 0 to this, as from tossing a coin so many times.
    fn any_up_to(&mut self, most: Expr) -> Expr {
        let heads = self.store_mutable("heads", most.ty.clone(), Expr::whole(0));
        self.times(most, |body, _| {
            let is_head = body.uniform(Type::Flag);
            body.when(is_head, |body| body.count_in(Place::Local(heads), false));
        });
        self.get(heads)
    }
}
