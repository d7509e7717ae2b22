//! Loops that can pause.
//!
//! An iterator cannot be saved, so such a loop keeps its position in ordinary locals: what is left
//! of a set or a list, the next number, or the last point.

use playsheet_ir::{Change, Comparison, Expr, LocalId, LoopId, Place, Source, StmtKind, Type};
use proc_macro2::TokenStream;
use quote::quote;

use super::{Body, Flow};

/// The next value of a loop, if it has one, and what is then done to pass it.
struct NextValue {
    /// Whether there is one. Without this, the value is an `Option`.
    is_due: Option<TokenStream>,
    value: TokenStream,
    ty: Type,
    advance: TokenStream,
}

impl Body<'_> {
    /// A loop, from the start of its next pass.
    pub(super) fn pass(&mut self, label: LoopId) -> Flow {
        let stmt = self.machine().cut.looping(label);
        let mut body = &[][..];
        stmt.blocks(&mut |block| body = block);
        let StmtKind::For { binder, source, .. } = &stmt.kind else {
            let body = self.block(body);
            return if body.leaves { body } else { Flow::away(quote!(loop { #body })) };
        };
        self.bind(*binder);
        let next = self.next_value(label, *binder, source);
        let body = self.block(body);
        let (mut lets, NextValue { is_due, value, ty, advance }) = (quote!(), next);
        let pattern = self.unbind_from(*binder, &ty, &mut lets);
        let (test, take) = match (is_due, pattern.to_string() == "_") {
            (Some(is_due), true) => (is_due, None),
            (Some(is_due), false) => (is_due, Some(quote!(let #pattern = #value;))),
            (None, true) => (quote!(#value.is_some()), None),
            (None, false) => (quote!(let Some(#pattern) = #value), None),
        };
        let keyword = if body.leaves { quote!(if) } else { quote!(while) };
        self.and_after(Flow::on(quote!(#keyword #test { #take #advance #lets #body })), stmt)
    }

    /// How a loop moves on, given that its operands are locals of its own.
    fn next_value(&mut self, label: LoopId, binder: LocalId, source: &Source) -> NextValue {
        let cursor = |operand: &Expr| operand.as_local().expect("the operand has been hoisted");
        match source {
            Source::Items(rest) => {
                let ty = rest.ty.element().unwrap_or(&rest.ty).clone();
                let rest = self.write(cursor(rest));
                NextValue { is_due: None, value: quote!(#rest.pop_first()), ty, advance: quote!() }
            }
            Source::Range(first, last, step) => {
                let is_due = self.expr(&first.clone().compare(Comparison::AtMost, last.clone()));
                let (place, amount) = (Place::Local(cursor(first)), Expr::scalar(*step, &first.ty));
                let advance =
                    self.change(&Change { place, subtract: false, amount, overflow: None });
                let (is_due, value) = (Some(is_due.loose()), self.expr(first).loose());
                NextValue { is_due, value, ty: first.ty.clone(), advance }
            }
            Source::Points { centre, within, every } => {
                let last = self.machine().cut.counter(label);
                let (last, point) = (self.write(last), self.read(binder));
                let (centre, within) = (self.expr(centre), self.exact(within));
                let lattice = self.lattice(&centre, &within, *every);
                let (value, advance) =
                    (quote!(#lattice.after(#last)), quote!(#last = Some(#point);));
                NextValue { is_due: None, value, ty: Type::Point, advance }
            }
        }
    }
}
