//! Comparisons.

use playsheet_ir::{Comparison, Expr, ExprKind, Op, Type, Value};
use quote::quote;

use super::Body;
use super::expr::common_type;
use crate::code::{Code, Repr};

impl Body<'_> {
    pub(super) fn compare(&mut self, comparison: Comparison, a: &Expr, b: &Expr) -> Code {
        if a.as_literal().is_some() && b.as_literal().is_none() {
            return self.compare(comparison.mirrored(), b, a);
        }
        if let Some(code) = self.compare_shortly(comparison, a, b) {
            return code;
        }
        let ty = common_type(&a.ty, &b.ty);
        let (left, right) = if matches!(Repr::of(&ty), Repr::Int(_)) {
            self.alike(a, b, &ty)
        } else {
            (self.typed(a, &ty), self.typed(b, &ty))
        };
        let operator = match comparison {
            Comparison::Equal => quote!(==),
            Comparison::NotEqual => quote!(!=),
            Comparison::Less => quote!(<),
            Comparison::AtMost => quote!(<=),
            Comparison::Greater => quote!(>),
            Comparison::AtLeast => quote!(>=),
        };
        let right = right.loose();
        Code::flag(quote!(#left #operator #right))
    }

    /// The comparisons that Rust has a better way to write.
    fn compare_shortly(&mut self, comparison: Comparison, a: &Expr, b: &Expr) -> Option<Code> {
        let is_equal = comparison == Comparison::Equal;
        let unless = |holds: bool, test| Code::flag(if holds { test } else { quote!(!#test) });
        if let ExprKind::Apply(Op::Distance, ends) = &a.kind
            && !matches!(comparison, Comparison::Equal | Comparison::NotEqual)
            && !self.engine.faults(b)
        {
            let (from, range, to) = (self.expr(&ends[0]), self.exact(b), self.expr(&ends[1]));
            let is_open = matches!(comparison, Comparison::Less | Comparison::AtLeast);
            let range = if is_open { quote!(#range - rt::Length::um(1)) } else { quote!(#range) };
            let is_near = matches!(comparison, Comparison::Less | Comparison::AtMost);
            return Some(unless(is_near, quote!(#from.is_within(#range, #to))));
        }
        match (&a.kind, b.as_literal()?) {
            (_, Value::None) => {
                let (a, test) =
                    (self.expr(a), if is_equal { quote!(is_none) } else { quote!(is_some) });
                Some(Code::flag(quote!(#a.#test())))
            }
            (_, Value::Set(held)) if held.is_empty() && a.ty.element().is_some() => {
                let a = self.expr(a);
                Some(unless(is_equal, quote!(#a.is_empty())))
            }
            (_, &Value::Scalar(flag)) if a.ty == Type::Flag => {
                let [no, yes] = [0, 1].map(|value| comparison.holds(value, flag));
                (no != yes).then(|| self.test(a, yes))
            }
            (ExprKind::Apply(Op::Remainder, parts), Value::Scalar(0))
                if is_equal || comparison == Comparison::NotEqual =>
            {
                let (whole, part) = self.alike(&parts[0], &parts[1], &Type::whole(0, 0));
                let divisor = part.loose();
                Some(match whole.repr {
                    Repr::Int(int) if int.range().min == 0 => {
                        unless(is_equal, quote!(#whole.is_multiple_of(#divisor)))
                    }
                    _ if is_equal => Code::flag(quote!(#whole % #divisor == 0)),
                    _ => Code::flag(quote!(#whole % #divisor != 0)),
                })
            }
            (ExprKind::Apply(Op::Count, counted), &Value::Scalar(limit @ (0 | 1))) => {
                let [none, one, two] = [0, 1, 2].map(|count| comparison.holds(count, limit));
                (none != one && one == two).then(|| {
                    let counted = self.expr(&counted[0]);
                    unless(none, quote!(#counted.is_empty()))
                })
            }
            _ => None,
        }
    }
}
