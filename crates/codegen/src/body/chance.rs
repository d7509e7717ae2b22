//! Dice, draws and the umpire.

use playsheet_ir::{Comparison, Expr, LocalId, Reading, Roll, Success, Type};
use proc_macro2::TokenStream;
use quote::quote;

use super::Body;
use super::stmt::Line;
use crate::code::{Code, Int, Repr, number};
use crate::naming::ident;

const RAW: Repr = Repr::Int(Int::I64);

impl Body<'_> {
    pub(super) fn roll(&mut self, roll: &Roll) -> Line {
        let (engine, ty) = (self.engine, self.local_ty(roll.into));
        let die = engine.die(&roll.die);
        let throw = self.throw(roll, &die);
        let drawn = self.naming_outcomes(&roll.die.ty, RAW);
        let (rolled, pool) = (self.temporary("rolled"), self.temporary("pool"));
        let sorts = roll.keep.is_some() || roll.reading == Reading::Pool;
        let room = number(engine.bounds(&roll.count.ty).max);
        let (declare, lend) = if sorts {
            (quote!(let mut #pool = [0; #room];), quote!(#pool))
        } else {
            (quote!(), quote!([]))
        };
        let tell = self.tell(quote!(Event::Rolled { die: #die, rolled: #rolled }), &roll.audience);
        [&rolled, &pool].into_iter().for_each(|name| self.scope.release(name));

        let value = match ty.element() {
            Some(face) => {
                let kept = quote!(#pool.into_iter().take(#rolled.value as usize));
                let (faces, list) = (self.converted(kept, RAW, face), engine.ty(ty));
                Code::of(quote!(#faces.collect::<#list>()), ty)
            }
            None => Code::new(quote!(#rolled.value), RAW),
        };
        let before = quote!(#declare let #rolled = #throw.roll(chance, #drawn, &mut #lend); #tell);
        Line::Let { before, local: roll.into, value }
    }

    fn throw(&mut self, roll: &Roll, die: &TokenStream) -> TokenStream {
        let count = self.int(&roll.count, Int::U32).loose();
        let mut fields = Vec::new();
        let faces = |faces: &[i64]| faces.iter().map(|&face| number(face)).collect::<Vec<_>>();
        if !roll.reroll.is_empty() {
            let faces = faces(&roll.reroll);
            fields.push(quote!(reroll: &[#(#faces),*]));
        }
        if !roll.explode.is_empty() {
            let (faces, explosions) = (faces(&roll.explode), number(roll.explosions));
            fields.push(quote!(explode: &[#(#faces),*], explosions: #explosions));
        }
        if let Some(keep) = &roll.keep {
            let end = if keep.highest { quote!(Highest) } else { quote!(Lowest) };
            let count = self.int(&keep.count, Int::U32).loose();
            fields.push(quote!(keep: support::Keep::#end(#count)));
        }
        match &roll.reading {
            Reading::Total => {}
            Reading::Pool => fields.push(quote!(reading: support::Reading::Pool)),
            Reading::Successes(success) => {
                let success = self.success(success);
                fields.push(quote!(reading: support::Reading::Successes(#success)));
            }
        }
        let plain = quote!(support::Throw::new(#count, #die.faces()));
        if fields.is_empty() { plain } else { quote!((support::Throw { #(#fields,)* ..#plain })) }
    }

    fn success(&mut self, success: &Success) -> TokenStream {
        let mut fields = Vec::new();
        if success.modifier.as_scalar() != Some(0) {
            let modifier = self.int(&success.modifier, Int::I64).loose();
            fields.push(quote!(modifier: #modifier));
        }
        for (field, natural) in [("always", success.always), ("never", success.never)] {
            let field = ident(field);
            fields.extend(natural.map(number).map(|natural| quote!(#field: Some(#natural))));
        }
        let comparison = match success.comparison {
            Comparison::Equal => quote!(Equal),
            Comparison::NotEqual => quote!(NotEqual),
            Comparison::Less => quote!(Less),
            Comparison::AtMost => quote!(AtMost),
            Comparison::Greater => quote!(Greater),
            Comparison::AtLeast => quote!(AtLeast),
        };
        let target = self.int(&success.target, Int::I64).loose();
        let plain = quote!(support::Success::new(support::Comparison::#comparison, #target));
        if fields.is_empty() { plain } else { quote!(support::Success { #(#fields,)* ..#plain }) }
    }

    /// The function that tells a source of chance what a value of some form stands for.
    fn naming_outcomes(&self, ty: &Type, given: Repr) -> TokenStream {
        let (variant, held) = self.engine.drawn(ty);
        let value = self.engine.convert(Code::new(quote!(value), given), &held);
        quote!(|value| #variant(#value))
    }

    pub(super) fn pick(&mut self, local: LocalId, set: &Expr) -> Line {
        let element = set.ty.element().unwrap_or(self.local_ty(local));
        let (set, drawn) = (self.expr(set), self.naming_outcomes(element, Repr::of(element)));
        Line::introducing(
            local,
            Code::of(quote!(support::pick_from(chance, #set, #drawn)), element),
        )
    }

    pub(super) fn uniform(&mut self, local: LocalId) -> Line {
        let (bounds, drawn) = self.any_of(local);
        Line::introducing(local, Code::new(quote!(support::uniform(chance, #bounds, #drawn)), RAW))
    }

    pub(super) fn umpire(&mut self, local: LocalId, question: &str, default: &Expr) -> Line {
        let ((bounds, drawn), default) = (self.any_of(local), self.int(default, Int::I64).loose());
        let answer = quote!(support::umpire(chance, #question, (#bounds), #default, #drawn));
        Line::introducing(local, Code::new(answer, RAW))
    }

    /// The bounds of a scalar local, and the function that names each value between them.
    fn any_of(&self, local: LocalId) -> (TokenStream, TokenStream) {
        let ty = self.local_ty(local);
        let bounds = self.engine.bounds(ty);
        let (min, max) = (number(bounds.min), number(bounds.max));
        (quote!(#min, #max), self.naming_outcomes(ty, RAW))
    }
}
