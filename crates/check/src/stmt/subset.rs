//! `some of S`, `2 of S` and `up to 2 of S`: a set that is chosen one member at a time, so that no
//! decision has more choices than the set has members.

use playsheet_ir::{
    Block, Comparison, Expr, LocalId, Offer, Op, Place, Secrecy, Source, StmtKind, Type,
};

use playsheet_syntax::ast::{self, Name, Subset};

use super::ask::asked;
use crate::body::{Binding, Body, combine};
use crate::checker::{Lowered, Reported, unlabelled};

/// A subset while it is being chosen.
struct Picking {
    side: Expr,
    /// All that it is chosen from. Nothing changes between the picks, so this is read afresh.
    pool: Expr,
    /// The most that may be picked, and whether that many must be.
    limit: Option<(Expr, bool)>,
    picked: LocalId,
    /// Whether the picks are all that the `ask` offers, and not what follows one of its choices.
    alone: bool,
    /// Whether the size of the pool is a secret, so that running out must not show.
    veiled: bool,
}

impl Body<'_, '_> {
    /// An `ask` of nothing but a subset, whose picks bear the name of its choice.
    pub(super) fn ask_subset(
        &mut self,
        ask: &ast::Ask,
        offer: &ast::Offer,
        last: bool,
    ) -> Lowered<()> {
        self.pick_subset(ask, offer, true, last)
    }

    /// What follows the choice of an offer that ends in a subset: the picks, and then its body.
    pub(super) fn subset_body(
        &mut self,
        ask: &ast::Ask,
        offer: &ast::Offer,
        last: bool,
    ) -> Lowered<Block> {
        let (block, lowered) = self.capture(|body| body.pick_subset(ask, offer, false, last));
        lowered.map(|()| block)
    }

    /// Whether there is enough to choose a subset from.
    pub(super) fn has_enough(&mut self, arg: &ast::OfferArg) -> Lowered<Expr> {
        self.sealed("what a choice is made from", |body| {
            let least = match &arg.subset {
                Some(Subset::Exactly(count)) => body.how_many(count, "how many are chosen")?,
                Some(Subset::Some | Subset::UpTo(_)) | None => Expr::whole(1),
            };
            let items = body.items(&arg.source, None)?;
            let set = body.as_set(items, arg.source.span)?;
            Ok(body.count_of(set).compare(Comparison::AtLeast, least))
        })
    }

    fn pick_subset(
        &mut self,
        ask: &ast::Ask,
        offer: &ast::Offer,
        alone: bool,
        last: bool,
    ) -> Lowered<()> {
        let arg = offer.args.last().ok_or(Reported)?;
        let picking = self.picking(ask, arg, alone);
        let (body, lowered) = self.capture(|body| {
            body.scoped(|body| {
                match &picking {
                    Ok(picking) => {
                        let local = body.named_local(&arg.name, picking.pool.ty.clone());
                        body.note_origin(local, &arg.source);
                        body.emit(StmtKind::Let(local, body.get(picking.picked)));
                    }
                    Err(_) => body.bind(&arg.name, Binding::Broken),
                }
                body.statements(&offer.body, last)
            })
        });
        if !alone {
            self.picks(ask, offer, &picking?, None)?;
            self.append(body);
            return lowered;
        }
        let otherwise = ask.otherwise.as_ref().map_or(Ok(Block::new()), |it| self.block(it, last));
        let (picking, enough) = (picking?, self.has_enough(arg)?);
        let chosen = self.store_mutable("chosen", Type::Flag, enough);
        let (picks, asked) =
            self.capture(|body| body.picks(ask, offer, &picking, ask.may.then_some(chosen)));
        let too_few =
            if picking.veiled { self.forced_pass(ask, offer, &picking)? } else { Block::new() };
        self.branch(self.get(chosen), picks, too_few);
        let body = self.chosen(offer).into_iter().chain(body).collect();
        self.branch(self.get(chosen), body, otherwise?);
        lowered.and(asked)
    }

    fn picking(&mut self, ask: &ast::Ask, arg: &ast::OfferArg, alone: bool) -> Lowered<Picking> {
        let side = self.side(&ask.side).map(|side| self.share("side", side));
        let limit = match &arg.subset {
            Some(subset @ (Subset::Exactly(count) | Subset::UpTo(count))) => {
                let count = self.how_many(count, "how many are chosen")?;
                Some((self.share("wanted", count), matches!(subset, Subset::Exactly(_))))
            }
            Some(Subset::Some) | None => None,
        };
        let pool = self.sealed("what a choice is made from", |body| {
            let items = body.items(&arg.source, None)?;
            body.as_set(items, arg.source.span)
        })?;
        let picked = self.store_mutable("picked", pool.ty.clone(), self.cx.blank(&pool.ty));
        let veiled = self.cx.has_secret_size(&pool);
        Ok(Picking { side: side?, pool, limit, picked, alone, veiled })
    }

    /// A decision with `Pass` as its only choice.
    fn forced_pass(
        &mut self,
        ask: &ast::Ask,
        offer: &ast::Offer,
        picking: &Picking,
    ) -> Lowered<Block> {
        let name = Name { text: "Pass".into(), span: offer.name.name.span };
        let (side, offers) = (picking.side.clone(), vec![self.plain_offer(&name, Block::new())?]);
        let decision = asked(side, offers, Block::new(), ask);
        Ok(self.nested(|body| body.emit(StmtKind::Ask(Box::new(decision)))))
    }

    /// What has not been picked yet.
    fn pool(&mut self, picking: &Picking) -> Expr {
        let mut pool = picking.pool.clone();
        pool.renew_locals(&mut self.locals);
        combine(Op::Subtract, pool, self.get(picking.picked))
    }

    /// Asks until the subset is complete. If `chosen` is given, `Pass` may clear it at the start.
    fn picks(
        &mut self,
        ask: &ast::Ask,
        offer: &ast::Offer,
        picking: &Picking,
        chosen: Option<LocalId>,
    ) -> Lowered<()> {
        let (span, picked) = (offer.name.name.span, self.get(picking.picked));
        let element = picked.ty.element().unwrap_or(&picked.ty).clone();
        let noun = self.cx.noun(&element);
        let pick = Name {
            text: heck::AsUpperCamelCase(format!(
                "pick {}",
                if self.cx.deck_of(&element).is_some() {
                    self.cx.type_name(&element)
                } else {
                    noun.clone()
                }
            ))
            .to_string(),
            span,
        };
        let name = if picking.alone { offer.name.clone() } else { unlabelled(&pick) };
        let choice = self.cx.choice(&name, &[(noun.clone(), element.clone())])?;
        let (label, one) = (self.new_loop(), self.local(&noun, element));
        let leave = self.nested(|body| body.emit(StmtKind::Break(label)));
        let body = self.nested(|body| body.insert(Place::Local(picking.picked), body.get(one)));
        let args = vec![(one, Source::Items(self.pool(picking)))];
        let mut offers =
            vec![Offer { choice, args, guard: None, secrecy: Secrecy::Open, body, span }];
        if !matches!(picking.limit, Some((_, true))) {
            offers.push(self.plain_offer(&Name { text: "Done".into(), span }, leave.clone())?);
        }
        if let Some(chosen) = chosen {
            let mut declined = self.nested(|body| {
                body.emit(StmtKind::Assign(Place::Local(chosen), Expr::flag(false)))
            });
            declined.extend(leave.clone());
            let pass = self.plain_offer(&Name { text: "Pass".into(), span }, declined)?;
            offers.push(Offer { guard: Some(self.is_empty(picked.clone())), ..pass });
        }
        let full = picking
            .limit
            .clone()
            .map(|(most, _)| self.count_of(picked).compare(Comparison::AtLeast, most));
        self.cx.subsets.insert(span, picking.alone);
        let rest = self.pool(picking);
        let used_up = if picking.veiled { Expr::flag(false) } else { self.is_empty(rest) };
        let body = self.nested(|body| {
            body.branch(full.unwrap_or(Expr::flag(false)).or(used_up), leave.clone(), Block::new());
            let decision = asked(picking.side.clone(), offers, leave, ask);
            body.emit(StmtKind::Ask(Box::new(decision)));
        });
        self.emit(StmtKind::Loop(label, body));
        Ok(())
    }
}
