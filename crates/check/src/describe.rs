//! Types and values in a designer's words, for messages.

use playsheet_ir::{Range, Type, Unit};
use playsheet_runtime::support::text::Decimal;

use crate::checker::Checker;

/// Micrometres in one of a unit.
pub(crate) fn micrometres(unit: Unit) -> i64 {
    match unit {
        Unit::Millimetres => 1_000,
        Unit::Centimetres => 10_000,
        Unit::Inches => 25_400,
    }
}

fn decimal(units: i64, scale: i64) -> String {
    Decimal { units, scale }.to_string()
}

impl Checker<'_> {
    /// How the ruleset writes its unit of length.
    pub(crate) fn unit_mark(&self) -> &'static str {
        match self.program.unit {
            Unit::Millimetres => "mm",
            Unit::Centimetres => "cm",
            Unit::Inches => "\"",
        }
    }

    /// A scalar, as the language writes it.
    pub(crate) fn show(&self, ty: &Type, value: i64) -> String {
        match ty.required() {
            Type::Flag => if value == 0 { "no" } else { "yes" }.into(),
            Type::Number { scale, .. } => decimal(value, *scale),
            Type::Length(_) => decimal(value, micrometres(self.program.unit)) + self.unit_mark(),
            Type::Member(domain) => {
                self.program.domains[*domain].members[value as usize].about.name.clone()
            }
            _ => value.to_string(),
        }
    }

    /// A range of scalars, as the language writes it.
    pub(crate) fn show_range(&self, ty: &Type, range: Range) -> String {
        format!("{}..{}", self.show(ty, range.min), self.show(ty, range.max))
    }

    /// A type, as the language writes it.
    pub(crate) fn type_name(&self, ty: &Type) -> String {
        match ty {
            Type::Flag => "Flag".into(),
            Type::Number { range, scale: 1 } => self.show_range(ty, *range),
            Type::Number { range, .. } => {
                format!("{} by {}", self.show_range(ty, *range), self.show(ty, 1))
            }
            Type::Length(_) => "Length".into(),
            Type::Point => "Point".into(),
            Type::Member(domain) => self.program.domains[*domain].about.name.clone(),
            Type::Record(record) => self.program.records[*record].about.name.clone(),
            Type::Optional(inner) => format!("{} or none", self.type_name(inner)),
            Type::Set(element) => format!("set of {}", self.type_name(element)),
            Type::List(element, _) => format!("list of {}", self.type_name(element)),
        }
    }

    /// A type, as a sentence names one value of it.
    pub(crate) fn describe(&self, ty: &Type) -> String {
        let several = |element: &Type| match element {
            Type::Number { .. } => "numbers".to_owned(),
            Type::Length(_) => "lengths".to_owned(),
            Type::Point => "points".to_owned(),
            _ => self.type_name(element),
        };
        match ty {
            Type::Flag => "yes or no".into(),
            Type::Number { .. } => "a number".into(),
            Type::Length(_) => "a length".into(),
            Type::Point => "a point".into(),
            Type::Optional(inner) => self.describe(inner),
            Type::Set(element) => format!("a set of {}", several(element)),
            Type::List(element, _) => format!("a list of {}", several(element)),
            Type::Member(domain) if self.decks.contains_key(domain) => {
                format!("a card of {}", self.type_name(ty))
            }
            Type::Member(_) | Type::Record(_) => {
                let name = self.type_name(ty);
                let vowel = name.starts_with(['A', 'E', 'I', 'O', 'a', 'e', 'i', 'o']);
                format!("{} {name}", if vowel { "an" } else { "a" })
            }
        }
    }

    /// How to write a value of a type, for help.
    pub(crate) fn sample(&self, ty: &Type) -> String {
        match ty {
            Type::Flag => "a condition, `yes` or `no`".into(),
            Type::Number { range, .. } => {
                format!("a number, such as `{}`", self.show(ty, 1.clamp(range.min, range.max)))
            }
            Type::Length(_) => format!("a length, such as `6{}`", self.unit_mark()),
            Type::Point => format!("a point, such as `(10{0}, 20{0})`", self.unit_mark()),
            Type::Optional(inner) => self.sample(inner),
            Type::Set(_) | Type::List(..) => format!("{}, in square brackets", self.describe(ty)),
            Type::Member(_) | Type::Record(_) => match self.member_names(ty).first() {
                Some(first) => format!("{}, such as `{first}`", self.describe(ty)),
                None => self.describe(ty),
            },
        }
    }
}
