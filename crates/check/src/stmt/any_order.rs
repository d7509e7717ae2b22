//! `for each in any order`: one decision, asked again until its set is used up.

use playsheet_ir::{Expr, ExprKind, Fold, Op, Place, Reduce, Source, StmtKind, Type};
use playsheet_source::Code;
use playsheet_syntax::ast;

use crate::body::{Body, combine};
use crate::checker::Lowered;

impl Body<'_, '_> {
    pub(super) fn ask_in_any_order(&mut self, ask: &ast::Ask, offer: &ast::Offer) -> Lowered<()> {
        let name = &offer.name.name;
        if ask.offers.len() > 1
            || ask.otherwise.is_some()
            || offer.args.first().is_none_or(|arg| arg.subset.is_some())
        {
            let message = "`for each in any order` needs one choice from a set, and no `otherwise`";
            let help = format!(
                "write `ask side {}(x from things) for each in any order {{ … }}`",
                name.text
            );
            return Err(self.cx.error(Code::Misplaced, name.span, message, help));
        }
        let (before, decision) = self.capture(|body| body.decision(ask, false));
        let mut decision = decision?;
        let (chosen, source) = decision.offers[0].args[0].clone();
        let element = self.locals[chosen].ty.clone();
        self.cx.listable(&element, offer.args[0].source.span)?;

        let all = self.set_from(source, &element);
        let left = self.store_mutable("left", all.ty.clone(), all);
        decision.offers[0].args[0].1 = Source::Items(match self.cx.in_play(&element) {
            Some(in_play) => combine(Op::Intersect, self.get(left), self.cell(in_play, [])),
            None => self.get(left),
        });
        self.forever(|body, label| {
            let done = body.nested(|body| body.emit(StmtKind::Break(label)));
            let taken = body.nested(|body| body.take(Place::Local(left), body.get(chosen)));
            decision.offers[0].body.splice(..0, taken);
            decision.offers[1..].iter_mut().for_each(|pass| pass.body.clone_from(&done));
            decision.otherwise.clone_from(&done);
            if ask.may {
                let any = decision.offers[0].is_available(&mut body.locals);
                decision.offers[1].guard = Some(any);
            }
            body.append(before);
            body.emit(StmtKind::Ask(Box::new(decision)));
            body.settle();
        });
        Ok(())
    }

    /// The set of the values of a source.
    pub(crate) fn set_from(&mut self, source: Source, element: &Type) -> Expr {
        if let Source::Items(set) = source {
            return set;
        }
        let binder = self.local("each", element.clone());
        let fold = Fold { binder, source, filter: None, reduce: Reduce::Collect(self.get(binder)) };
        Expr { kind: ExprKind::Fold(Box::new(fold)), ty: Type::Set(Box::new(element.clone())) }
    }
}
