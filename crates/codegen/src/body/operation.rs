//! The strict operations.

use playsheet_ir::{Expr, ExprKind, FaultId, Op, Overflow, Range, Rounding, Type};
use proc_macro2::TokenStream;
use quote::quote;

use super::Body;
use crate::code::{Code, Int, Repr};
use crate::types::some;

impl Body<'_> {
    pub(super) fn operation(&mut self, op: Op, operands: &[Expr], ty: &Type) -> Code {
        let engine = self.engine;
        let (a, b) = (|| &operands[0], || &operands[1]);
        let made = |tokens| Code::of(tokens, ty);
        match op {
            Op::Not => self.test(a(), false),
            Op::Compare(comparison) => self.compare(comparison, a(), b()),
            Op::Add => self.add(false, a(), b(), ty),
            Op::Subtract => self.add(true, a(), b(), ty),
            Op::Multiply => self.multiply(a(), b(), ty),
            Op::Divide(rounding) => self.divide(rounding, a(), b()),
            Op::Remainder => self.remainder(a(), b()),
            Op::Min => self.extreme(quote!(min), a(), b(), ty),
            Op::Max => self.extreme(quote!(max), a(), b(), ty),
            Op::Abs => self.abs(a()),
            Op::Fit(overflow) => self.fit(overflow, a(), ty),
            Op::Cast => {
                let code = self.expr(a());
                let is_whole = matches!((&code.repr, Repr::of(ty)), (Repr::Int(_), Repr::Int(_)));
                if is_whole { code } else { engine.as_type(code, ty) }
            }
            Op::Present => some(&self.typed(a(), ty.required())),
            Op::Unwrap(fault) => self.unwrap(fault, a()),
            Op::Collect => {
                let element = ty.element().unwrap_or(ty);
                engine.collection(operands.iter().map(|it| self.typed(it, element)).collect(), ty)
            }
            Op::Intersect => {
                let (a, b) = (self.expr(a()), self.expr(b()).loose());
                made(quote!(#a & #b))
            }
            Op::Contains => self.contains(a(), b()),
            Op::Count => Code::int(self.method(quote!(len), operands), Int::Usize),
            Op::First => {
                let element = a().ty.element().unwrap_or(ty).clone();
                Code::of(self.method(quote!(first), operands), &element.or_none())
            }
            Op::Item => {
                let (list, position) = (self.expr(a()), self.int(b(), Int::I64).loose());
                let item = a().ty.element().unwrap_or(ty).clone();
                Code::of(quote!(#list.item(#position)), &item.or_none())
            }
            Op::Push => self.with(quote!(with), a(), b()),
            Op::Without => self.with(quote!(without), a(), b()),
            Op::Build(case) => self.build(case, operands, ty),
            Op::Field(field) => self.field(field as usize, a(), ty),
            Op::Point => {
                let (x, y) = (self.exact(a()), self.exact(b()));
                made(quote!(rt::Point::new(#x, #y)))
            }
            Op::X => made(self.method(quote!(x), operands)),
            Op::Y => made(self.method(quote!(y), operands)),
            Op::Distance => made(self.method(quote!(distance), operands)),
            Op::Bearing => Code::int(self.method(quote!(bearing), operands), Int::I64),
            Op::Toward => made(self.method(quote!(toward), operands)),
            Op::StopShort => made(self.method(quote!(stop_short), operands)),
            Op::Adjacent(_) => made(self.method(quote!(adjacent), operands)),
            Op::Links(_) => Code::int(self.method(quote!(links), operands), Int::I64),
            Op::InARow(map) => {
                let space = &engine.names.domains[map].ty;
                let (spaces, length) = (self.expr(a()), self.int(b(), Int::I64).loose());
                made(quote!(#space::in_a_row(#spaces, #length)))
            }
        }
    }

    /// A method of the first operand that takes the others.
    fn method(&mut self, name: TokenStream, operands: &[Expr]) -> TokenStream {
        let operands: Vec<_> = operands.iter().map(|operand| self.exact(operand)).collect();
        let (receiver, args) = (&operands[0], &operands[1..]);
        quote!(#receiver.#name(#(#args),*))
    }

    fn with(&mut self, name: TokenStream, collection: &Expr, element: &Expr) -> Code {
        let receiver = self.expr(collection);
        let element = self.value(element, collection.ty.element().unwrap_or(&element.ty));
        Code::new(quote!(#receiver.#name(#element)), Repr::Other)
    }

    /// Two numbers or lengths in one form that holds both, and `result` too.
    pub(super) fn alike(&mut self, a: &Expr, b: &Expr, result: &Type) -> (Code, Code) {
        let engine = self.engine;
        let (left, right) = (self.expr(a), self.expr(b));
        let own = Repr::of(result);
        let is_own = |operand: &Expr| Repr::of(&operand.ty) == own;
        let repr = if own == Repr::Length && is_own(a) && is_own(b) {
            own
        } else {
            let range = [&a.ty, &b.ty].into_iter().map(|ty| engine.bounds(ty));
            Repr::Int(working(&[&left, &right], range.fold(engine.bounds(result), Range::join)))
        };
        (engine.convert(left, &repr), engine.convert(right, &repr))
    }

    fn add(&mut self, subtract: bool, a: &Expr, b: &Expr, ty: &Type) -> Code {
        if let Some(element) = single(b) {
            return self.with(if subtract { quote!(without) } else { quote!(with) }, a, element);
        }
        let (left, right) = match ty.range() {
            Some(_) => self.alike(a, b, ty),
            None => (self.expr(a), self.expr(b)),
        };
        if subtract && left.constant == Some(0) && self.engine.bounds(ty).min < 0 {
            return Code::new(quote!(-#right), left.repr);
        }
        infix(&left, if subtract { quote!(-) } else { quote!(+) }, &right)
    }

    fn multiply(&mut self, a: &Expr, b: &Expr, ty: &Type) -> Code {
        let is_length = |ty: &Type| matches!(ty, Type::Length(_));
        let (length, times) = if is_length(&a.ty) { (a, b) } else { (b, a) };
        let can_swap = is_length(&a.ty) || !self.engine.faults(a);
        if is_length(ty) && is_length(&length.ty) && !is_length(&times.ty) && can_swap {
            let (length, times) = (self.exact(length), self.int(times, Int::I64).loose());
            return Code::new(quote!(#length * #times), Repr::Length);
        }
        let (left, right) = self.alike(a, b, &whole(self.engine.bounds(ty)));
        infix(&left, quote!(*), &right)
    }

    fn divide(&mut self, rounding: Rounding, a: &Expr, b: &Expr) -> Code {
        let is_plain = self.engine.bounds(&a.ty).min >= 0 && self.engine.bounds(&b.ty).min > 0;
        let function = match rounding {
            Rounding::Down if is_plain => {
                let (left, right) = self.alike(a, b, &Type::whole(0, 0));
                return infix(&left, quote!(/), &right);
            }
            Rounding::Down => quote!(divide_down),
            Rounding::Up => quote!(divide_up),
            Rounding::Nearest => quote!(divide_nearest),
        };
        let (a, b) = (self.int(a, Int::I64).loose(), self.int(b, Int::I64).loose());
        Code::int(quote!(support::#function(#a, #b)), Int::I64)
    }

    fn remainder(&mut self, a: &Expr, b: &Expr) -> Code {
        let (left, right) = self.alike(a, b, &Type::whole(0, 0));
        if self.engine.bounds(&a.ty).min >= 0 {
            return infix(&left, quote!(%), &right);
        }
        let right = right.loose();
        Code::new(quote!(#left.rem_euclid(#right)), left.repr)
    }

    fn extreme(&mut self, method: TokenStream, a: &Expr, b: &Expr, ty: &Type) -> Code {
        let (a, b) = if a.as_literal().is_some() { (b, a) } else { (a, b) };
        let (left, right) = self.alike(a, b, ty);
        let right = right.loose();
        Code::new(quote!(#left.#method(#right)), left.repr)
    }

    fn abs(&mut self, a: &Expr) -> Code {
        let code = self.expr(a);
        let unsigned = match code.repr {
            _ if self.engine.bounds(&a.ty).min >= 0 => return code,
            Repr::Length => return Code::new(quote!(#code.abs()), Repr::Length),
            Repr::Int(Int::I8) => Int::U8,
            Repr::Int(Int::I16) => Int::U16,
            Repr::Int(Int::I32) => Int::U32,
            _ => {
                let raw = self.engine.as_int(code, Int::I64);
                return Code::int(quote!(#raw.unsigned_abs() as i64), Int::I64);
            }
        };
        Code::int(quote!(#code.unsigned_abs()), unsigned)
    }

    fn fit(&mut self, overflow: Overflow, a: &Expr, ty: &Type) -> Code {
        if let Some(code) = self.saturating(overflow, a, ty) {
            return code;
        }
        let (engine, code) = (self.engine, self.expr(a));
        let Some((from, to)) = a.ty.range().zip(ty.range()) else {
            let field = engine.field();
            return match overflow {
                Overflow::Cap => Code::of(quote!(#field.nearest(#code)), ty),
                Overflow::Fault(fault) => {
                    let on_field = quote!(Some(#code).filter(|&point| #field.contains(point)));
                    Code::of(self.or_fault(on_field, fault), ty)
                }
            };
        };
        let code = match code.repr {
            Repr::Int(_) => {
                let int = working(&[&code], from.join(to));
                engine.as_int(code, int)
            }
            _ => code,
        };
        match overflow {
            Overflow::Cap => engine.capped(&code, from, to),
            Overflow::Fault(fault) => {
                let [min, max] = [to.min, to.max].map(|end| engine.scalar(end, &code.repr).loose());
                Code::new(
                    self.or_fault(quote!(support::within(#code, #min..=#max)), fault),
                    code.repr,
                )
            }
        }
    }

    /// A difference that stops at 0, without a detour through a signed type.
    fn saturating(&mut self, overflow: Overflow, a: &Expr, ty: &Type) -> Option<Code> {
        let (ExprKind::Apply(Op::Subtract, operands), Overflow::Cap) = (&a.kind, overflow) else {
            return None;
        };
        let (from, to) = (a.ty.range()?, ty.range()?);
        let given = operands[0].ty.range()?.join(operands[1].ty.range()?).join(to);
        let int = Int::holding(given);
        (to.min == 0 && int.range().min == 0 && matches!(Repr::of(ty), Repr::Int(_))).then(|| {
            let (left, right) = (self.int(&operands[0], int), self.int(&operands[1], int).loose());
            let rest = Code::int(quote!(#left.saturating_sub(#right)), int);
            self.engine.capped(&rest, Range::new(0, from.max), to)
        })
    }

    fn or_fault(&self, optional: TokenStream, fault: FaultId) -> TokenStream {
        let fault = self.engine.fault(fault);
        quote!(#optional.ok_or(#fault)?)
    }

    fn unwrap(&mut self, fault: Option<FaultId>, optional: &Expr) -> Code {
        let (code, ty) = (self.exact(optional), optional.ty.required());
        let tokens = match fault {
            Some(fault) => self.or_fault(quote!(#code), fault),
            None => self.engine.known(&quote!(#code), ty),
        };
        Code::of(tokens, ty)
    }

    fn contains(&mut self, collection: &Expr, element: &Expr) -> Code {
        let (held, wanted) = (collection.ty.element().unwrap_or(&element.ty), &element.ty);
        let borrow = matches!(collection.ty, Type::List(..)).then(|| quote!(&));
        let (collection, element) = (self.expr(collection), self.expr(element));
        if let (Repr::Int(int), Some(range)) = (Repr::of(held), wanted.range())
            && !int.range().covers(range)
        {
            let element = self.engine.as_int(element, Int::I64);
            return Code::flag(quote!(support::holds_number(#collection, #element)));
        }
        let element = self.engine.as_type(element, held).loose();
        Code::flag(quote!(#collection.contains(#borrow #element)))
    }

    fn build(&mut self, case: u32, operands: &[Expr], ty: &Type) -> Code {
        let Type::Record(record) = *ty else { return self.engine.any_literal(ty) };
        let fields = &self.engine.program.records[record].cases[case as usize].fields;
        let values: Vec<_> = operands
            .iter()
            .zip(fields)
            .map(|(value, field)| self.value(value, &field.ty))
            .collect();
        Code::of(self.engine.record(record, case, values), ty)
    }

    fn field(&mut self, field: usize, of: &Expr, ty: &Type) -> Code {
        let Type::Record(record) = of.ty else { return self.engine.any_literal(ty) };
        let (engine, value) = (self.engine, self.expr(of));
        let (names, case) =
            (&engine.names.records[record], &engine.program.records[record].cases[0]);
        let (ty, variant, name) = (&names.ty, &names.cases[0].name, &names.cases[0].fields[field]);
        let tokens = if engine.is_enum(record) {
            quote!(match #value { #ty::#variant { #name, .. } => #name })
        } else {
            quote!(#value.#name)
        };
        Code::of(tokens, &case.fields[field].ty)
    }
}

/// The element of a set that is written with just one.
pub(super) fn single(set: &Expr) -> Option<&Expr> {
    match (&set.kind, &set.ty) {
        (ExprKind::Apply(Op::Collect, elements), Type::Set(_)) if elements.len() == 1 => {
            Some(&elements[0])
        }
        _ => None,
    }
}

fn whole(range: Range) -> Type {
    Type::whole(range.min, range.max)
}

/// The integer to work in: an operand's own if that holds the range, so that it needs no cast.
pub(super) fn working(operands: &[&Code], range: Range) -> Int {
    let own =
        operands.iter().filter(|code| code.constant.is_none()).filter_map(|code| match code.repr {
            Repr::Int(int) => Some(int),
            Repr::Length | Repr::Fixed(_) => Some(Int::I64),
            Repr::Flag | Repr::Member(_) | Repr::Optional(_) | Repr::Other => None,
        });
    let fitting = own.filter(|int| int.range().covers(range));
    fitting.max_by_key(|int| int.range().count()).unwrap_or(Int::holding(range))
}

fn infix(left: &Code, operator: TokenStream, right: &Code) -> Code {
    let (loose_left, loose_right) = (left.loose(), right.loose());
    let tokens = if left.constant.is_some() && right.constant.is_none() {
        quote!(#loose_left #operator #right)
    } else {
        quote!(#left #operator #loose_right)
    };
    Code::new(tokens, left.repr.clone())
}
