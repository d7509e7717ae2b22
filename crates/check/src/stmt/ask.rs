//! Decisions.

use num_integer::Integer;
use playsheet_ir::{
    Ask, Block, Choice, ChoiceId, Expr, Field, LandmarkKind, Offer, Secrecy, Source, Stmt,
    StmtKind, Type, Value,
};
use playsheet_source::{Code, Diagnostic, Span, list, same_letters};
use playsheet_syntax::ast::{self, Labelled, Name};

use crate::body::{Body, Power};
use crate::checker::{Checker, Lowered, Reported, all, made_up, unlabelled};
use crate::expr::Values;
use crate::landmarks::mark;
use crate::types::MAX_MEMBERS;

/// A decision, which is as secret as the `ask` that it is made for.
pub(super) fn asked(side: Expr, mut offers: Vec<Offer>, otherwise: Block, ask: &ast::Ask) -> Ask {
    if ask.secretly {
        offers.iter_mut().for_each(|offer| offer.secrecy = Secrecy::Whole);
    }
    Ask { side, offers, otherwise }
}

impl Checker<'_> {
    /// The choice of this name. Every offer of it shares one, so their arguments must agree.
    pub(crate) fn choice(&mut self, name: &Labelled, args: &[(String, Type)]) -> Lowered<ChoiceId> {
        let span = name.name.span;
        let Some(&id) = self.choices.get(&name.name.text) else {
            let field = |(name, ty): &(String, Type)| Field {
                about: made_up(name, "", span),
                ty: ty.clone(),
            };
            let choice = Choice {
                about: self.about(name, "", span),
                fields: args.iter().map(field).collect(),
            };
            let id = self.program.choices.push(choice);
            self.choices.insert(name.name.text.clone(), id);
            return Ok(id);
        };
        self.note_reference(&name.name, self.program.choices[id].about.span);
        let choice = &mut self.program.choices[id];
        let shared = |(field, (_, ty)): (&Field, &(String, Type))| {
            let wide = field
                .ty
                .range()
                .zip(ty.range())
                .map_or(ty.clone(), |(a, b)| ty.with_range(a.join(b)));
            wide.accepts(&field.ty).then_some(wide)
        };
        let types: Option<Vec<Type>> = choice.fields.iter().zip(args).map(shared).collect();
        if let Some(types) = types.filter(|_| args.len() == choice.fields.len()) {
            choice.fields.iter_mut().zip(types).for_each(|(field, ty)| field.ty = ty);
            choice.about.label = choice.about.label.take().or(name.label.clone());
            return Ok(id);
        }
        let choice = &self.program.choices[id];
        let takes = |types: Vec<&Type>| match types.as_slice() {
            [] => "takes nothing".to_owned(),
            _ => format!("takes {}", list(types.iter().map(|ty| self.describe(ty)), "and")),
        };
        let message = format!("the choice `{}` is offered in two different forms", name.name.text);
        let diagnostic = Diagnostic::error(Code::ChoiceMismatch, span, message)
            .label(takes(args.iter().map(|(_, ty)| ty).collect()))
            .also(choice.about.span, takes(choice.fields.iter().map(|field| &field.ty).collect()))
            .help("give one of them another name");
        Err(self.report(diagnostic))
    }
}

impl Body<'_, '_> {
    pub(super) fn ask(&mut self, ask: &ast::Ask, last: bool) -> Lowered<()> {
        let span = self.span;
        self.act("ask anyone", Span { end: ask.side.span.end, ..span })?;
        self.settle();
        if let [offer @ ast::Offer { args, guard: None, in_any_order: false, .. }] =
            ask.offers.as_slice()
            && let [ast::OfferArg { subset: Some(_), .. }] = args.as_slice()
        {
            return self.ask_subset(ask, offer, last);
        }
        if let Some(offer) = ask.offers.iter().find(|offer| offer.in_any_order) {
            return self.ask_in_any_order(ask, offer);
        }
        let lowered = self.decision(ask, last)?;
        self.emit(StmtKind::Ask(Box::new(lowered)));
        Ok(())
    }

    /// One decision. If it is a `may ask`, its last offer is `Pass`, which runs `otherwise`.
    pub(super) fn decision(&mut self, ask: &ast::Ask, last: bool) -> Lowered<Ask> {
        let span = self.span;
        let side = self.side(&ask.side);
        let pass = Name {
            text: "Pass".into(),
            span: Span { end: span.start + "may".len() as u32, ..span },
        };
        let names =
            ask.may.then_some(&pass).into_iter().chain(ask.offers.iter().map(|it| &it.name.name));
        let distinct = self.cx.distinct(names);
        let offers =
            all(ask.offers.iter().map(|offer| self.scoped(|body| body.offer(ask, offer, last))));
        let otherwise = ask.otherwise.as_ref().map_or(Ok(Block::new()), |it| self.block(it, last));
        let (side, mut offers, mut otherwise) = (distinct.and(side)?, offers?, otherwise?);
        if ask.broken {
            return Err(Reported);
        }
        if ask.may {
            offers.push(self.plain_offer(&pass, std::mem::take(&mut otherwise))?);
        }
        Ok(asked(side, offers, otherwise, ask))
    }

    /// An offer with no arguments that is always legal.
    pub(super) fn plain_offer(&mut self, name: &Name, body: Block) -> Lowered<Offer> {
        let choice = self.cx.choice(&unlabelled(name), &[])?;
        Ok(Offer {
            choice,
            args: Vec::new(),
            guard: None,
            secrecy: Secrecy::Open,
            body,
            span: name.span,
        })
    }

    /// An offer's subset, which is picked once the offer has been chosen, and its other arguments.
    fn split_subset<'o>(
        &mut self,
        offer: &'o ast::Offer,
    ) -> Lowered<(&'o [ast::OfferArg], Option<&'o ast::OfferArg>)> {
        let Some(at) = offer.args.iter().position(|arg| arg.subset.is_some()) else {
            return Ok((&offer.args, None));
        };
        let name = &offer.args[at].name;
        let in_guard = |guard: &ast::Expr| {
            self.cx
                .program
                .sources
                .text(guard.span)
                .split(|it: char| !it.is_alphanumeric() && it != '_')
                .any(|word| word == name.text || self.is_only_like(word, name))
        };
        if at + 1 < offer.args.len() || offer.guard.as_ref().is_some_and(in_guard) {
            let message = format!(
                "`{}` is picked one at a time afterwards, so it must come last, and the `if` cannot read it",
                name.text
            );
            let help = "to narrow what can be picked, write `those x in … where …`";
            return Err(self.cx.error(Code::Misplaced, name.span, message, help));
        }
        Ok((&offer.args[..at], offer.args.last()))
    }

    /// Whether a word means nothing yet, and would mean `name` once that is bound.
    fn is_only_like(&self, word: &str, name: &Name) -> bool {
        same_letters(word, &name.text) && self.values_spelt(word, None).is_empty()
    }

    fn offer(&mut self, ask: &ast::Ask, offer: &ast::Offer, last: bool) -> Lowered<Offer> {
        let (plain, subset) = self.split_subset(offer)?;
        let distinct = self.cx.distinct(offer.args.iter().map(|arg| &arg.name));
        let mut guard = Expr::flag(true);
        let args = all(plain.iter().map(|arg| {
            let (values, listed) = match self.offered(&arg.source) {
                Ok((values, listed)) => (Ok(values), listed),
                Err(reported) => (Err(reported), None),
            };
            let local = self.bind_values(&arg.name, &values)?;
            self.note_origin(local, &arg.source);
            guard = listed
                .into_iter()
                .fold(guard.clone(), |all, list| all.and(list.contains(self.get(local))));
            Ok((local, values?.source))
        }));
        let condition = offer
            .guard
            .as_ref()
            .map(|it| self.sealed("the `if` of a choice", |body| body.flag(it)));
        let body = match subset {
            Some(arg) => {
                guard = guard.and(self.has_enough(arg)?);
                self.subset_body(ask, offer, last)
            }
            None => self.block(&offer.body, last),
        };
        let args = distinct.and(args)?;
        let fields: Vec<_> = args
            .iter()
            .map(|(local, _)| (self.locals[*local].name.clone(), self.locals[*local].ty.clone()))
            .collect();
        let choice = self.cx.choice(&offer.name, &fields)?;
        let guard = Some(guard.and(condition.unwrap_or(Ok(Expr::flag(true)))?))
            .filter(|it| it.as_scalar() != Some(1));
        let body = self.chosen(offer).into_iter().chain(body?).collect();
        Ok(Offer { choice, args, guard, secrecy: Secrecy::Open, body, span: offer.span })
    }

    /// The mark that opens the body of an offer.
    pub(super) fn chosen(&mut self, offer: &ast::Offer) -> Option<Stmt> {
        let name = &offer.name.name;
        let spans = [name.span, offer.span];
        mark(self.cx.landmark(LandmarkKind::Choice, &name.text, spans, None), offer.span)
    }

    /// The values of one argument, whose source may read the arguments before it and so must be
    /// whole in itself. A written list of lengths becomes a range, and a list to check it against.
    fn offered(&mut self, written: &ast::Expr) -> Lowered<(Values, Option<Expr>)> {
        let outer = std::mem::replace(&mut self.power, Power::Reads("what a choice is made from"));
        let (before, offered) = self.capture(|body| {
            let values = body.values(written)?;
            match values.source {
                Source::Items(list @ Expr { ty: Type::List(..), .. }) => {
                    body.offered_list(list, written.span)
                }
                _ => Ok((values, None)),
            }
        });
        self.power = outer;
        let (mut values, listed) = offered?;
        self.enclose(before, &mut values.source);
        Ok((values, listed))
    }

    fn offered_list(&mut self, list: Expr, span: Span) -> Lowered<(Values, Option<Expr>)> {
        let element = list.ty.element().unwrap_or(&list.ty).clone();
        let (Some(Value::List(items)), Some(range)) = (list.as_literal(), element.range()) else {
            let set = self.as_set(list, span)?;
            return Ok((self.values_of(set), None));
        };
        let offsets =
            items.iter().map(|it| if let Value::Scalar(it) = it { it - range.min } else { 0 });
        let step = offsets.fold(0, |step: i64, offset| step.gcd(&offset)).max(1);
        let capacity = range.count() / step as u64;
        self.cx.within_limit(capacity, MAX_MEMBERS, "steps between listed values", span)?;
        let [from, to] = [range.min, range.max].map(|end| Expr::scalar(end, &element));
        Ok((Values { source: Source::Range(from, to, step), element, capacity }, Some(list)))
    }
}
