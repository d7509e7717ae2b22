//! A Rust expression, and how it holds its value.
//!
//! A number lives in the narrowest integer that its bounds allow, and an operation works in one
//! that holds its operands and its result. So no cast loses anything, and most need none.

use playsheet_ir::{DomainId, Range, Type, Unit};
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use crate::engine::Engine;
use crate::naming::ident;

/// A Rust integer type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Int {
    U8,
    I8,
    U16,
    I16,
    U32,
    I32,
    I64,
    /// Only for counts and positions.
    Usize,
}

impl Int {
    pub(crate) fn holding(range: Range) -> Int {
        let narrow = [Int::U8, Int::I8, Int::U16, Int::I16, Int::U32, Int::I32];
        narrow.into_iter().find(|int| int.range().covers(range)).unwrap_or(Int::I64)
    }

    pub(crate) fn range(self) -> Range {
        match self {
            Int::U8 => Range::new(0, u8::MAX.into()),
            Int::I8 => Range::new(i8::MIN.into(), i8::MAX.into()),
            Int::U16 => Range::new(0, u16::MAX.into()),
            Int::I16 => Range::new(i16::MIN.into(), i16::MAX.into()),
            Int::U32 | Int::Usize => Range::new(0, u32::MAX.into()),
            Int::I32 => Range::new(i32::MIN.into(), i32::MAX.into()),
            Int::I64 => Range::new(i64::MIN, i64::MAX),
        }
    }

    fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// Whether `From` converts this to the other on every platform.
    fn widens_to(self, other: Int) -> bool {
        match (self, other) {
            (Int::Usize, _) | (Int::U32, Int::Usize) => false,
            _ => other.range().covers(self.range()),
        }
    }
}

impl ToTokens for Int {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        ident(&self.name()).to_tokens(tokens);
    }
}

/// The Rust type of a value, as far as conversions care.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Repr {
    Flag,
    Int(Int),
    Fixed(i64),
    Length,
    Member(DomainId),
    Optional(Box<Repr>),
    /// A point, set, list or record, each of which has just one form.
    Other,
}

impl Repr {
    /// How a type is stored and passed.
    pub(crate) fn of(ty: &Type) -> Repr {
        match ty {
            Type::Flag => Repr::Flag,
            Type::Number { range, scale: 1 } => Repr::Int(Int::holding(*range)),
            Type::Number { scale, .. } => Repr::Fixed(*scale),
            Type::Length(_) => Repr::Length,
            Type::Member(domain) => Repr::Member(*domain),
            Type::Optional(inner) => Repr::Optional(Box::new(Repr::of(inner))),
            Type::Point | Type::Set(_) | Type::List(..) | Type::Record(_) => Repr::Other,
        }
    }
}

/// An expression. As tokens it is in parentheses, and says its own type.
#[derive(Clone, Debug)]
pub(crate) struct Code {
    typed: TokenStream,
    /// A shorter form, for where rustc knows the type already.
    loose: TokenStream,
    pub(crate) repr: Repr,
    /// The raw value of a constant scalar.
    pub(crate) constant: Option<i64>,
}

impl Code {
    pub(crate) fn new(tokens: TokenStream, repr: Repr) -> Code {
        Code::with_loose(tokens.clone(), tokens, repr)
    }

    pub(crate) fn with_loose(typed: TokenStream, loose: TokenStream, repr: Repr) -> Code {
        Code { typed, loose, repr, constant: None }
    }

    pub(crate) fn of(tokens: impl ToTokens, ty: &Type) -> Code {
        Code::new(tokens.into_token_stream(), Repr::of(ty))
    }

    pub(crate) fn int(tokens: impl ToTokens, int: Int) -> Code {
        Code::new(tokens.into_token_stream(), Repr::Int(int))
    }

    pub(crate) fn flag(tokens: TokenStream) -> Code {
        Code::new(tokens, Repr::Flag)
    }

    pub(crate) fn loose(&self) -> TokenStream {
        let loose = &self.loose;
        quote!((#loose))
    }

    /// Without parentheses, for a pattern.
    pub(crate) fn bare(self) -> TokenStream {
        self.loose
    }

    /// As the `Result<_, Fault>` that a function or a closure gives.
    pub(crate) fn ok(&self) -> TokenStream {
        let mut tokens: Vec<_> = self.loose.clone().into_iter().collect();
        if matches!(tokens.pop(), Some(TokenTree::Punct(last)) if last.as_char() == '?') {
            return tokens.into_iter().collect();
        }
        let loose = &self.loose;
        quote!(Ok(#loose))
    }
}

impl ToTokens for Code {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let typed = &self.typed;
        tokens.extend(quote!((#typed)));
    }
}

/// A whole number without a type.
pub(crate) fn number(value: impl TryInto<i64>) -> TokenStream {
    suffixed(value.try_into().unwrap_or(i64::MAX), "")
}

fn suffixed(value: i64, suffix: &str) -> TokenStream {
    let mut digits = value.unsigned_abs().to_string();
    if digits.len() > 4 {
        (1..digits.len()).rev().skip(2).step_by(3).for_each(|at| digits.insert(at, '_'));
    }
    let literal = syn::LitInt::new(&(digits + suffix), Span::call_site());
    if value < 0 { quote!(-#literal) } else { quote!(#literal) }
}

impl Engine<'_> {
    /// A constant scalar.
    pub(crate) fn scalar(&self, value: i64, repr: &Repr) -> Code {
        let loose = match repr {
            Repr::Flag => (value != 0).into_token_stream(),
            Repr::Length => self.length(value),
            Repr::Fixed(scale) => {
                let (whole, units, scale) = (number(value / scale), number(value), *scale);
                let ty = number(scale);
                match value % scale {
                    0 => quote!(rt::Fixed::<#ty>::whole(#whole)),
                    _ => quote!(rt::Fixed::<#ty>::from_units(#units)),
                }
            }
            Repr::Member(domain) => {
                let names = &self.names.domains[*domain];
                let (ty, member) = (&names.ty, &names.members[value as usize]);
                quote!(#ty::#member)
            }
            Repr::Int(_) | Repr::Optional(_) | Repr::Other => number(value),
        };
        let typed = match repr {
            Repr::Int(int) => suffixed(value, &format!("_{}", int.name())),
            _ => loose.clone(),
        };
        Code { typed, loose, repr: repr.clone(), constant: Some(value) }
    }

    /// A length in the game's own unit if it is whole in that, or else in the largest that it is.
    pub(crate) fn length(&self, micrometres: i64) -> TokenStream {
        if micrometres == 0 {
            return quote!(rt::Length::ZERO);
        }
        let (mm, cm, inches) = (("mm", 1_000), ("cm", 10_000), ("inches", 25_400));
        let units = match self.program.unit {
            Unit::Millimetres => [mm, inches, cm],
            Unit::Centimetres => [cm, mm, inches],
            Unit::Inches => [inches, cm, mm],
        };
        let whole = units.into_iter().find(|(_, size)| micrometres % size == 0);
        let (unit, size) = whole.unwrap_or(("um", 1));
        let (unit, count) = (ident(unit), number(micrometres / size));
        quote!(rt::Length::#unit(#count))
    }

    /// The same raw value in another form, which is known to hold it.
    pub(crate) fn convert(&self, code: Code, to: &Repr) -> Code {
        if code.repr == *to || *to == Repr::Other {
            return code;
        }
        if let Some(value) = code.constant {
            return self.scalar(value, to);
        }
        let as_i64 = |code| self.convert(code, &Repr::Int(Int::I64)).loose();
        let tokens = match (&code.repr, to) {
            (Repr::Optional(from), Repr::Optional(inner)) => {
                let value = self.convert(Code::new(quote!(value), (**from).clone()), inner);
                quote!(#code.map(|value| #value))
            }
            (Repr::Int(from), Repr::Int(int)) if from.widens_to(*int) => quote!(#int::from(#code)),
            (Repr::Flag, Repr::Int(int)) => quote!(#int::from(#code)),
            (Repr::Int(_) | Repr::Member(_), Repr::Int(int)) => quote!(#code as #int),
            (Repr::Length | Repr::Fixed(_), Repr::Int(_) | Repr::Flag) => {
                return self.convert(self.raw(code), to);
            }
            (_, Repr::Flag) => {
                let raw = self.raw(code);
                quote!(#raw != 0)
            }
            (_, Repr::Length) => {
                let raw = as_i64(code);
                quote!(rt::Length::um(#raw))
            }
            (_, Repr::Fixed(scale)) => {
                let (scale, raw) = (number(*scale), as_i64(code));
                quote!(rt::Fixed::<#scale>::from_units(#raw))
            }
            (_, Repr::Member(domain)) => {
                let ty = &self.names.domains[*domain].ty;
                let index = self.convert(code, &Repr::Int(Int::Usize));
                quote!(#ty::ALL[#index])
            }
            (_, Repr::Int(_) | Repr::Optional(_) | Repr::Other) => return code,
        };
        Code::new(tokens, to.clone())
    }

    /// A scalar as some integer.
    pub(crate) fn raw(&self, code: Code) -> Code {
        let int = match (&code.repr, code.constant) {
            (Repr::Length, None) => return Code::int(quote!(#code.micrometres()), Int::I64),
            (Repr::Fixed(_), None) => return Code::int(quote!(#code.units()), Int::I64),
            (Repr::Int(int), _) => *int,
            (Repr::Length | Repr::Fixed(_), Some(_)) => Int::I64,
            (Repr::Flag | Repr::Member(_) | Repr::Optional(_) | Repr::Other, _) => Int::Usize,
        };
        self.convert(code, &Repr::Int(int))
    }

    /// A value as the type that is wanted.
    pub(crate) fn as_type(&self, code: Code, ty: &Type) -> Code {
        self.convert(code, &Repr::of(ty))
    }

    /// A scalar as one integer type.
    pub(crate) fn as_int(&self, code: Code, int: Int) -> Code {
        self.convert(code, &Repr::Int(int))
    }
}
